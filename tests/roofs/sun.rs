use campus_roam::{
    campus::{heading_of, sun},
    formats::geodesy::LatLon,
};
use glam::{Vec3, Vec3Swizzles};
use jiff::Timestamp;

fn sun_at(lat: f64, lon: f64, time: &str) -> Vec3 {
    sun::direction(LatLon { lat, lon }, time.parse().unwrap())
}

fn assert_stands_at(sun: Vec3, azimuth: f32, elevation: f32) {
    let found = [heading_of(sun.xz()).to_degrees().rem_euclid(360.0), sun.y.asin().to_degrees()];
    assert!((found[0] - azimuth).abs() < 0.1 && (found[1] - elevation).abs() < 0.1, "{found:?}");
}

#[test]
fn sun_matches_the_worked_example_of_nrel() {
    assert_stands_at(sun_at(39.742_476, -105.178_6, "2003-10-17T12:30:30-07:00"), 194.340, 90.0 - 50.112);
}

#[test]
fn sun_matches_the_spreadsheet_of_noaa_at_night() {
    assert_stands_at(sun_at(40.0, -105.0, "2010-06-21T00:06:00-07:00"), 1.099, -26.554);
}

#[test]
fn midwinter_sun_in_sydney_is_low_in_the_north() {
    let noon = sun_at(-33.87, 151.21, "2024-06-21T11:57:00+10:00");
    assert_stands_at(noon * Vec3::new(-1.0, 1.0, -1.0), 180.0, 90.0 - 33.87 - 23.44);
}

#[test]
fn sun_keeps_its_hours_in_any_year() {
    assert!(sun_at(0.0, 0.0, "9000-03-20T00:00:00Z").y < -0.9);
    assert!(sun::direction(LatLon { lat: 90.0, lon: 180.0 }, Timestamp::MIN).is_normalized());
}
