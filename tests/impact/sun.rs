//! Sun hours, against cases that can be worked by hand and against rays cast one at a time.

use campus_roam::{
    campus::{
        Campus, LocalFrame, Rect,
        impact::{SunHours, SunStudy},
        plane::coord,
        sun,
    },
    formats::geodesy::LatLon,
};
use geo::Contains;
use glam::{Vec2, Vec3Swizzles};
use jiff::{
    SignedDuration, Timestamp,
    civil::{Date, date},
};

use super::{assert_within, edited, moved};
use crate::walking::site::Site;

const EQUINOX: Date = date(2027, 3, 20);

fn at_latitude(lat: f64, site: Site) -> Campus {
    Campus { frame: LocalFrame::new(LatLon { lat, lon: 0.0 }), ..site.build() }
}

fn hours(campus: &Campus, day: Date) -> SunHours {
    SunHours::new(campus, Rect::around(Vec2::ZERO, 50.0), day)
}

/// At the equator on an equinox the sun passes from east to west overhead at 15 degrees an hour.
#[test]
fn a_wall_at_the_equator_takes_an_hour_for_each_15_degrees() {
    let wall = Site::default().with_box("building=yes height=20 roof:shape=flat", [-10.0, -140.0, 0.0, 140.0]);
    let map = hours(&at_latitude(0.0, wall), EQUINOX);
    assert_within(map.daylight, 12.0, 0.1);
    for (east, from_wall) in [(5.25, 5.25_f32), (20.25, 20.25), (45.25, 45.25), (-30.25, 20.25)] {
        assert_within(
            map.at(Vec2::new(east, 0.0)).unwrap(),
            12.0 - (20.0 / from_wall).atan().to_degrees() / 15.0,
            0.12,
        );
    }
    assert_eq!([map.at(Vec2::new(-5.0, 0.0)), map.at(Vec2::new(60.0, 0.0))], [None; 2]);
}

/// On an equinox the tip of a shadow runs straight from west to east, its height times tan(latitude) to the pole.
#[test]
fn an_equinox_shadow_keeps_its_depth_all_day() {
    for (lat, poleward) in [(50.0, -1.0), (-50.0, 1.0)] {
        let wall = Site::default().with_box("building=yes height=10 roof:shape=flat", [-149.0, -3.0, 149.0, 3.0]);
        let map = hours(&at_latitude(lat, wall), EQUINOX);
        let at = |from_wall: f32| map.at(Vec2::new(0.0, poleward * (3.0 + from_wall))).unwrap();
        // The shadow is 11.9 m deep. Inside it, the sun comes round each end of the wall for
        // atan(10.5 / (149 sin 50°)), which is 5.25 degrees or 0.35 h.
        assert_within(at(10.5), 0.7, 0.17);
        assert_within(at(13.5), 12.0, 0.25);
        assert_within(at(-7.0), 12.0, 0.25);
    }
}

#[test]
fn a_hillside_hides_the_low_sun() {
    let slope =
        Site::default().on_tile([-900.0, -900.0, 900.0, 900.0], 10.0, |at| 600.0 + at.x * 30_f32.to_radians().tan());
    assert_within(hours(&at_latitude(0.0, slope), EQUINOX).at(Vec2::ZERO).unwrap(), 10.0, 0.15);
}

#[test]
fn days_have_their_true_length() {
    // 2 acos(-tan(latitude) tan(23.44 degrees)) / 15 degrees.
    for (lat, day, expected) in
        [(50.0, date(2027, 6, 21), 16.15), (80.0, date(2027, 6, 21), 24.0), (80.0, date(2027, 12, 21), 0.0)]
    {
        let campus = at_latitude(lat, Site::default().with("highway=footway", &[[0.0, 0.0], [9.0, 0.0]]));
        assert_within(
            SunHours::new(&campus, Rect::around(Vec2::ZERO, 2.0), day).at(Vec2::ZERO).unwrap(),
            expected,
            0.1,
        );
    }
}

#[test]
fn hours_agree_with_rays_cast_one_at_a_time() {
    let site = Site::default()
        .with(
            "building=yes height=18 roof:shape=flat",
            &[[-30.0, 0.0], [0.0, -12.0], [6.0, 20.0], [-4.0, 22.0], [-8.0, 2.0], [-28.0, 9.0], [-30.0, 0.0]],
        )
        .with_box("building=yes height=14 min_height=8 roof:shape=flat", [15.0, -20.0, 35.0, -8.0])
        .with_box("building=yes height=60 roof:shape=flat", [20.0, 70.0, 45.0, 90.0]);
    let (campus, day) = (at_latitude(50.0, site), date(2027, 10, 20));
    let midnight: Timestamp = "2027-10-20T00:00Z".parse().unwrap();
    let suns =
        (0..288).map(|i| sun::direction(campus.frame.origin, midnight + SignedDuration::from_secs(i * 300 + 150)));
    let suns: Vec<_> = suns.filter(|sun| sun.y > 0.0).collect();
    let is_solid = |point: glam::Vec3| {
        let mut parts = campus.buildings.within(Rect::around(point.xz(), 0.0)).flat_map(|building| &building.parts);
        parts.any(|part| {
            (part.bottom..part.eaves + part.roof.unwrap().height).contains(&point.y)
                && part.outline.contains(&coord(point.xz()))
        })
    };
    let map = hours(&campus, day);
    for at in (0..36).map(|i| Vec2::new((i % 6) as f32, (i / 6) as f32) * 13.0 - 40.25) {
        let Some(found) = map.at(at) else { continue };
        let lit = suns
            .iter()
            .filter(|&&sun| !(1..700).any(|step| is_solid(campus.terrain.point(at) + sun * step as f32 / 4.0)));
        assert_within(found, lit.count() as f32 / 12.0, 0.26);
    }
}

#[test]
fn a_study_counts_what_is_lost_and_gained() {
    let campus =
        Site::default().with_box("building=yes building:levels=2 roof:shape=flat", [-10.0, -10.0, 10.0, 10.0]).build();
    let study = |campus: Campus| SunStudy::of_plan(&campus, EQUINOX).pop().unwrap();
    let taller = study(edited(&campus, 0, |edit| edit.floors = Some(6)));
    assert!(taller.losing > 400.0 && taller.gaining == 0.0 && taller.greatest_loss > 3.0);
    let gone = study(edited(&campus, 0, |edit| edit.demolished = true));
    assert!(gone.gaining > 200.0 && gone.losing + gone.darkened + gone.greatest_loss == 0.0);
    // What one end of a long move loses, the other gains.
    let both = SunStudy::of_plan(&moved(&campus, 0, 0.0, 280.0), EQUINOX);
    assert_within(both[1].losing / both[0].gaining, 1.0, 0.05);
}
