//! Web pages that are one file each, and that ask nothing of any server.

pub(crate) mod brand;
mod frame;
mod html;
mod map;
mod report;
mod tour;

pub(crate) use html::head;
pub(crate) use html::{Escaped, with_fonts};
pub(crate) use report::report;
pub(crate) use report::report_of;
pub(crate) use tour::panoramas_needed;
pub(crate) use tour::tour;
