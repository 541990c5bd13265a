//! Web pages that are one file each, and that ask nothing of any server.

mod html;
mod map;
mod report;
mod tour;

pub use html::{Escaped, head, with_fonts};
pub use report::{report, report_of};
pub use tour::{panoramas_needed, tour};
