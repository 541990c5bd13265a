//! The local frame: metres east and south of the map's centre.

use geo::Coord;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::plane::{Rect, coord, vec2};
use crate::formats::geodesy::{GeoBounds, LatLon, metres_per_degree};

/// Converts between latitude and longitude and the campus's own metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalFrame {
    pub origin: LatLon,
    metres_per_degree: [f64; 2],
}

impl LocalFrame {
    pub fn new(origin: LatLon) -> Self {
        Self { origin, metres_per_degree: metres_per_degree(origin.lat) }
    }

    /// From longitude (x) and latitude (y).
    pub(crate) fn project(&self, degrees: Coord) -> Coord {
        let [east, north] = self.metres_per_degree;
        Coord { x: (degrees.x - self.origin.lon) * east, y: (self.origin.lat - degrees.y) * north }
    }

    /// To longitude (x) and latitude (y).
    pub fn unproject(&self, metres: Coord) -> Coord {
        let [east, north] = self.metres_per_degree;
        Coord { x: self.origin.lon + metres.x / east, y: self.origin.lat - metres.y / north }
    }

    pub fn local(&self, at: LatLon) -> Vec2 {
        vec2(self.project(Coord { x: at.lon, y: at.lat }))
    }

    pub(crate) fn rect(&self, bounds: GeoBounds) -> Rect {
        let corners = [(bounds.north, bounds.west), (bounds.south, bounds.east)];
        Rect::of_points(corners.map(|(lat, lon)| self.local(LatLon { lat, lon })))
    }

    /// Longitude, latitude and elevation, as GeoJSON has them, to about a centimetre.
    pub(crate) fn position(&self, point: Vec3) -> [f64; 3] {
        let at = self.lat_lon(point.xz()).rounded();
        [at.lon, at.lat, (f64::from(point.y) * 100.0).round() / 100.0]
    }

    pub fn lat_lon(&self, point: Vec2) -> LatLon {
        let degrees = self.unproject(coord(point));
        LatLon { lat: degrees.y, lon: degrees.x }
    }
}
