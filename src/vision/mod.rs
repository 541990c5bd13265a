//! Square markers and their poses, from a picture.
//!
//! Conventions are OpenCV's. Pixel centres are at whole numbers. The camera has x right, y down and z forward. A marker
//! has its origin in the middle, x right, y up and z out of the paper, and its corners go clockwise from the top left.

mod detect;
mod grey;
mod homography;
mod lens;
mod pose;
mod printable;
mod straighten;
mod synthetic;
mod tracker;

pub use detect::{Detector, Marker};
pub use grey::grey;
pub use lens::{Lens, USUAL_FIELD_OF_VIEW};
pub use pose::MarkerPose;
pub(crate) use printable::PrintableMarker;
pub use straighten::{is_upright_quad, straightened};
pub use synthetic::SyntheticFeed;
pub use tracker::Tracker;
