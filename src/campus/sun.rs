//! Where the sun stands.

use glam::Vec3;
use jiff::Timestamp;
use solar_positioning::{Location, SolarPositions, time::JulianDate};

use super::{direction_of, plane::at_height};
use crate::formats::geodesy::LatLon;

const JULIAN_DAY_OF_1970: f64 = 2_440_587.5;
/// The algorithm covers the years -2000 to 6000. Dates past that wrap by 3,600 years, which keeps season and hour.
const WRAP_DAYS: f64 = 9.0 * 146_097.0;
/// Seconds by which the Earth's rotation lags atomic time. A minute's error moves the sun by 0.001 degrees.
const DELTA_T: f64 = 69.0;

/// The unit vector towards the sun; straight up for a place that is not on the Earth.
///
/// Refraction is left out: its formula stops just under the horizon, where the sun would jump.
pub fn direction(at: LatLon, time: Timestamp) -> Vec3 {
    let day = JULIAN_DAY_OF_1970 + (time.as_duration().as_secs_f64() / 86_400.0) % WRAP_DAYS;
    let place = Location { latitude: at.lat, longitude: at.lon };
    JulianDate::new(day, DELTA_T).and_then(|date| SolarPositions::new().at_from_julian(date, place, 0.0, None)).map_or(
        Vec3::Y,
        |sun| {
            let (up, level) = (sun.elevation_angle().to_radians() as f32).sin_cos();
            at_height(direction_of(sun.azimuth().to_radians() as f32) * level, up)
        },
    )
}
