//! Where the sun stands.

use glam::Vec3;
use jiff::Timestamp;

use crate::formats::geodesy::LatLon;

/// The unit vector towards the sun.
pub fn direction(_at: LatLon, _time: Timestamp) -> Vec3 {
    Vec3::new(-0.5, 0.7, 0.5).normalize()
}
