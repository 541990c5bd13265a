//! Stadiums, pitches, railways, parked vehicles and artworks.

use campus_roam::{
    campus::{Campus, PropKind, RailwayKind, Rect, Surface, VehicleKind, direction_of, ground, plane::coord},
    formats::style::BuildingForm,
    geometry::{Detail, MeshData, buildings, structures},
};
use geo::{Centroid, Contains};
use glam::{Vec2, Vec3Swizzles};

use super::sketch::{Sketch, surface_at};
use crate::support::case;

#[test]
fn a_stadium_is_open_to_the_sky_with_stands_that_rise_away_from_its_pitch() {
    let campus = case("stadium.osm").campus;
    let stadium = &campus.buildings[0];
    assert_eq!(stadium.parts.len(), 4);
    for part in &stadium.parts {
        let (centre, roof) = (part.outline.centroid().unwrap(), part.roof.unwrap());
        let to_pitch = -Vec2::new(centre.x() as f32, centre.y() as f32).normalize();
        assert!(part.form == BuildingForm::Grandstand && !part.outline.contains(&coord(Vec2::ZERO)));
        assert!(direction_of(roof.direction.unwrap()).dot(to_pitch) > 0.95 && roof.height > 8.0, "{roof:?}");
    }
    let mut mesh = MeshData::default();
    buildings::add(&mut mesh, &campus, stadium, Detail::Near);
    // Every face that looks up at all is a tread or a seat, and so is seen from the pitch or from above.
    let seats = mesh.vertices.iter().filter(|vertex| (0.2..0.99).contains(&vertex.normal.y));
    assert!(seats.clone().count() > 500 && seats.clone().all(|own| own.normal.xz().dot(own.position.xz()) < 0.0));

    let masts = Vec::from_iter(campus.props.iter().filter(|prop| prop.kind == PropKind::Floodlight));
    assert_eq!(masts.len(), 4);
    assert!(masts.iter().all(|mast| direction_of(mast.heading).dot(-mast.at.normalize()) > 0.99));
}

#[test]
fn a_lone_stand_faces_its_pitch_and_an_arena_keeps_its_roof() {
    let campus = Sketch::new()
        .rect([-50.0, -30.0, 50.0, 30.0], "leisure=pitch")
        .rect([-40.0, 35.0, 40.0, 50.0], "building=grandstand, height=9")
        .rect([100.0, 100.0, 170.0, 160.0], "building=yes, leisure=stadium")
        .rect([120.0, 120.0, 148.0, 135.0], "leisure=pitch, sport=basketball")
        .build();
    let [stand, arena] = [0, 1].map(|i| &campus.buildings[i].parts[0]);
    assert!(direction_of(stand.roof.unwrap().direction.unwrap()).abs_diff_eq(Vec2::NEG_Y, 0.01));
    assert!((stand.top() - 9.0).abs() < 0.01 && arena.form != BuildingForm::Grandstand);
}

#[test]
fn pitches_and_courts_are_level_on_a_hillside() {
    for (sides, tags) in
        [([-20.0, -30.0, 20.0, 30.0], "leisure=pitch"), ([10.0, 60.0, 34.0, 72.0], "leisure=pitch, sport=tennis")]
    {
        let fall = |tags| {
            let campus = Sketch::new().on_a_slope().rect(sides, tags).build();
            let heights =
                [[0, 1], [2, 1], [2, 3], [0, 3]].map(|at| campus.terrain.height(at.map(|i| sides[i] as f32).into()));
            heights.into_iter().fold(f32::MIN, f32::max) - heights.into_iter().fold(f32::MAX, f32::min)
        };
        assert!(fall("landuse=grass") > 3.0 && fall(tags) < 0.01, "{tags} falls {} m", fall(tags));
    }
}

#[test]
fn every_track_has_rails_and_a_viaduct_has_solid_piers() {
    let campus = case("railways.osm").campus;
    let found =
        Vec::from_iter(campus.railways.iter().map(|own| (own.kind, own.points[3].y > 5.0, !own.piers.is_empty())));
    let (train, tram) = (RailwayKind::Train, RailwayKind::Tram);
    assert_eq!(found, [(train, false, false), (tram, false, false), (train, true, true), (train, false, false)]);
    for railway in campus.railways.iter() {
        let (mut mesh, point) = (MeshData::default(), railway.points[5]);
        structures::add(&mut mesh, &campus, Rect::around(point.xz(), 7.0), Detail::Near);
        let offsets = mesh.vertices.iter().map(|vertex| vertex.position - point);
        assert!(offsets.filter(|offset| (offset.z.abs() - 0.75).abs() < 0.05 && offset.y > 0.0).count() >= 8);
        assert!(campus.trees.iter().all(|tree| (tree.at.y - point.z).abs() > 1.3));
    }
    let pier = campus.railways[2].piers[1].xz();
    assert!(ground::posts(&campus, Rect::around(pier, 1.0)).any(|post| post.at == pier));
}

#[test]
fn a_railway_climbs_over_a_road_and_is_down_again_by_a_level_crossing() {
    let campus = Sketch::new()
        .line(&[[0.0, -190.0], [0.0, 190.0]], "highway=residential")
        .line(&[[90.0, -190.0], [90.0, 190.0]], "highway=footway")
        .line(&[[-190.0, 0.0], [-20.0, 0.0]], "railway=rail")
        .line(&[[-20.0, 0.0], [20.0, 0.0]], "railway=rail, bridge=yes, layer=1")
        .line(&[[20.0, 0.0], [190.0, 0.0]], "railway=rail")
        .rect([120.0, 3.0, 180.0, 7.0], "railway=platform")
        .build();
    let points = || campus.railways.iter().flat_map(|own| &own.points);
    let height = |x: f32| points().min_by_key(|point| (point.x - x).abs().to_bits()).unwrap().y;
    assert!(height(0.0) > 6.0 && height(-60.0) > 2.0 && height(90.0) < 0.05 && height(-190.0) < 0.05);
    assert!(
        campus.railways.iter().flat_map(|own| &own.piers).all(|pier| ground::way_at(&campus, pier.xz(), 0.7).is_none())
    );
    assert_eq!(surface_at(&campus, [150.0, 5.0]), Some(Surface::Paving));
}

#[test]
fn cars_and_bicycles_are_parked_clear_of_ways_unless_nothing_is_to_be_invented() {
    let sketch = || {
        let sketch = Sketch::new()
            .rect([-60.0, -20.0, 60.0, 20.0], "amenity=parking")
            .line(&[[-70.0, 0.0], [70.0, 0.0]], "highway=service, service=parking_aisle")
            .line(&[[0.0, -60.0], [0.0, 60.0]], "highway=footway");
        (0..4).fold(sketch, |sketch, i| sketch.point([4.0, 30.0 + 5.0 * f64::from(i)], "amenity=bicycle_parking"))
    };
    let campus = sketch().planted().build();
    let count = |campus: &Campus, kind| campus.vehicles.iter().filter(|own| own.kind == kind).count();
    assert!((20..80).contains(&count(&campus, VehicleKind::Car)) && count(&campus, VehicleKind::Bicycle) > 2);
    assert!(campus.vehicles.iter().all(|own| ground::way_at(&campus, own.at, 0.8).is_none()));
    assert!(sketch().build().vehicles.is_empty());
}

#[test]
fn no_car_is_parked_on_a_bank() {
    let campus = Sketch::new().on_a_slope().planted().rect([-150.0, -20.0, 60.0, 20.0], "amenity=parking");
    let campus = campus.line(&[[-160.0, 0.0], [70.0, 0.0]], "highway=service, service=parking_aisle").build();
    let slope = |at: Vec2| (campus.terrain.height(at + Vec2::X) - campus.terrain.height(at - Vec2::X)).abs() / 2.0;
    assert!(slope(Vec2::new(20.0, 5.0)) > 0.25);
    assert!(!campus.vehicles.is_empty() && campus.vehicles.iter().all(|car| slope(car.at) < 0.22));
}

#[test]
fn street_lamps_are_lanterns_only_where_the_region_has_them() {
    let is_modern = |lat, lon| {
        let street = Sketch::new().line(&[[-90.0, 0.0], [90.0, 0.0]], "highway=residential");
        let campus = street.rect([0.0, 20.0, 30.0, 40.0], "building=yes").planted().moved_to(lat, lon).build();
        campus.props.iter().find(|prop| prop.kind == PropKind::Lamp).unwrap().is_modern
    };
    assert_eq!([is_modern(52.2, 0.1), is_modern(40.0, 116.3), is_modern(-12.1, -77.1)], [false, true, true]);
}

#[test]
fn a_large_plain_building_beside_the_pitch_in_a_stadiums_grounds_is_a_stand() {
    let campus = Sketch::new()
        .rect([-90.0, -70.0, 90.0, 70.0], "leisure=stadium")
        .rect([-50.0, -30.0, 50.0, 30.0], "leisure=pitch")
        .rect([-40.0, 35.0, 40.0, 55.0], "building=yes")
        .rect([-40.0, -55.0, 40.0, -35.0], "building=yes, name=Sports Institute")
        .rect([56.0, -5.0, 66.0, 5.0], "building=yes")
        .build();
    let stands = [0, 1, 2].map(|i| campus.buildings[i].parts[0].form == BuildingForm::Grandstand);
    assert_eq!(stands, [true, false, false]);
}

#[test]
fn only_a_statue_is_a_person() {
    let kind = |tags| Sketch::new().point([0.0, 0.0], tags).build().props.first().map(|prop| prop.kind);
    for tags in ["tourism=artwork", "tourism=artwork, artwork_type=sculpture", "historic=monument"] {
        assert_eq!(kind(tags), Some(PropKind::Sculpture), "{tags}");
    }
    assert_eq!(kind("tourism=artwork, artwork_type=statue"), Some(PropKind::Statue));
    assert_eq!(kind("tourism=artwork, artwork_type=mural"), None);
}
