//! Web pages that need no 3D: a tour, a report and the directory of places.

pub(crate) mod brand;
mod directory;
mod frame;
mod html;
mod map;
mod report;
mod site_map;
mod tour;

pub(crate) use directory::Directory;
pub(crate) use html::Escaped;
pub(crate) use html::head;
pub(crate) use report::{AssessedPlan, Report};
pub(crate) use site_map::{SiteMap, SitePage, ending};
pub(crate) use tour::{Panoramas, panoramas_needed, title as tour_title, tour};
