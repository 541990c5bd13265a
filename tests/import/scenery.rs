use campus_roam::campus::{Campus, PropKind, TreeKind, direction_of, ground};
use glam::{Vec2, Vec3Swizzles};

use super::sketch::{Sketch, assert_near, solid_at, surface_at};

fn path() -> Sketch {
    Sketch::new().line(&[[-190.0, 0.0], [190.0, 0.0]], "highway=footway, width=4")
}

fn no_trunk_is_in_a_way(campus: &Campus) -> bool {
    campus.trees.iter().all(|tree| ground::way_at(campus, tree.at, 0.5).is_none())
}

#[test]
fn a_mapped_tree_keeps_its_kind_and_size_and_steps_off_the_path() {
    let campus = path()
        .point([0.0, 0.5], "natural=tree, genus=Prunus, height=6")
        .point([30.0, 20.0], "natural=tree, leaf_type=needleleaved, diameter_crown=5")
        .build();
    let [cherry, fir] = &campus.trees[..] else { panic!("expected two trees") };
    assert_eq!(
        (cherry.species.kind(), cherry.height, fir.species.kind(), fir.radius),
        (TreeKind::Blossom, 6.0, TreeKind::Conifer, 2.5)
    );
    assert!(no_trunk_is_in_a_way(&campus) && cherry.at.y > 0.0 && cherry.at.length() < 4.0);
}

#[test]
fn rows_and_woods_are_filled() {
    let sketch = path().line(&[[0.0, 100.0], [80.0, 100.0]], "natural=tree_row");
    let campus = sketch.rect([-100.0, -45.0, -10.0, 45.0], "natural=wood").build();
    assert_eq!(campus.trees.iter().filter(|tree| tree.at.y > 90.0).count(), 11);
    assert_near(campus.trees.iter().filter(|tree| tree.at.y < 90.0).count() as f32, 100.0, 25.0);
    assert!(no_trunk_is_in_a_way(&campus) && campus.trees.iter().all(|tree| !tree.invented));
}

#[test]
fn invented_planting_is_optional_repeatable_and_keeps_clear() {
    let sketch = || {
        path()
            .rect([-30.0, -50.0, 30.0, -30.0], "building=university, name=Main Hall")
            .rect([-150.0, 10.0, -50.0, 80.0], "leisure=pitch")
            .rect([50.0, 10.0, 150.0, 80.0], "natural=water")
    };
    let bare = sketch().build();
    assert!(bare.trees.is_empty() && bare.props.is_empty());
    let campus = sketch().planted().build();
    assert!(campus.trees.len() > 40 && campus.trees[..] == sketch().planted().build().trees[..]);
    assert!(no_trunk_is_in_a_way(&campus));
    let door = campus.buildings[0].doors[0];
    for tree in campus.trees.iter() {
        assert!(tree.invented && surface_at(&campus, tree.at.into()).is_none());
        assert!(solid_at(&campus.buildings[0], tree.at.into(), 1.0).is_none());
        assert!(tree.at.distance(door.at.xz() + door.facing * 12.0) > 8.0, "the main facade is in view");
    }
    assert!(campus.report.invented_lamps >= 8 && campus.report.invented_lamps == campus.props.len());
}

#[test]
fn props_stand_beside_the_path_and_face_it_unless_told_otherwise() {
    let kinds = [
        ("highway=street_lamp", PropKind::Lamp),
        ("amenity=bench", PropKind::Bench),
        ("amenity=waste_basket", PropKind::Bin),
        ("amenity=bicycle_parking", PropKind::BikeRack),
        ("barrier=bollard", PropKind::Bollard),
        ("highway=bus_stop", PropKind::BusStop),
        ("man_made=flagpole", PropKind::Flagpole),
        ("amenity=fountain", PropKind::Fountain),
        ("tourism=artwork, artwork_type=statue", PropKind::Statue),
    ];
    let sketch =
        kinds.iter().zip(0..).fold(path(), |sketch, ((tags, _), i)| sketch.point([f64::from(i) * 15.0, 1.0], tags));
    let campus = sketch.point([-50.0, 5.0], "amenity=bench, direction=E").build();
    assert_eq!(campus.props.len(), kinds.len() + 1);
    for (prop, (_, kind)) in campus.props.iter().zip(kinds) {
        assert!(prop.kind == kind && prop.at.y >= 2.0 + ground::prop_radius(kind), "{prop:?}");
        assert!(direction_of(prop.heading).abs_diff_eq(Vec2::NEG_Y, 0.01), "{prop:?}");
    }
    assert_near(campus.props[kinds.len()].heading.to_degrees(), 90.0, 0.01);
}
