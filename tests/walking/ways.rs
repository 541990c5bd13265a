use campus_roam::campus::{Surface, WayKind};
use glam::Vec3Swizzles;

use super::site::{HALF, Site, Stroll, pieces};

const EASTWARD: [[f32; 2]; 2] = [[-50.0, 0.0], [50.0, 0.0]];
const SOUTHWARD: [[f32; 2]; 2] = [[0.0, -50.0], [0.0, 50.0]];

#[test]
fn tags_give_kind_surface_and_width() {
    let campus = Site::default()
        .with("highway=residential lanes=2", &EASTWARD)
        .with("highway=footway surface=bricks width=3,5", &EASTWARD)
        .with("highway=steps", &EASTWARD)
        .with("highway=motorway", &EASTWARD)
        .build();
    let [road, path, steps, motorway] = [0, 1, 2, 3].map(|i| pieces(&campus, i).next().unwrap());
    assert_eq!((road.kind, road.surface, road.width), (WayKind::Road, Surface::Asphalt, 7.0));
    assert_eq!((path.kind, path.surface, path.width), (WayKind::Path, Surface::Brick, 3.5));
    assert!(path.access.is_step_free() && !steps.access.is_step_free());
    assert!(road.is_public() && !motorway.is_public());
}

#[test]
fn a_nonsense_width_is_reported_and_replaced() {
    let campus = Site::default().with("highway=footway width=9000", &EASTWARD).build();
    assert!(campus.ways[0].width < 3.0);
    assert_eq!(campus.report.replaced[0].id, "way/0");
}

#[test]
fn hidden_and_unbuilt_ways_stay_off_the_surface() {
    let hidden = [
        "tunnel=yes indoor=yes",
        "tunnel=yes level=-2",
        "indoor=yes",
        "location=underground",
        "layer=-1 level=-1",
        "area=yes",
    ];
    let site =
        hidden.iter().fold(Site::default(), |site, tags| site.with(&format!("highway=footway {tags}"), &EASTWARD));
    let campus =
        site.with("highway=proposed", &EASTWARD).with("highway=footway tunnel=building_passage", &EASTWARD).build();
    assert_eq!(campus.ways.len(), 1);
    assert!(campus.ways[0].passage);
}

#[test]
fn a_way_that_leaves_the_map_and_returns_is_two_ways() {
    let campus = Site::default().with("highway=path", &[[0.0, 0.0], [300.0, 0.0], [300.0, 20.0], [0.0, 20.0]]).build();
    assert_eq!(campus.ways.len(), 2);
    assert!(campus.ways.iter().flat_map(|way| &way.points).all(|point| point.xz().abs().max_element() < HALF + 0.01));
}

#[test]
fn barriers_are_solid_except_at_a_crossing_path() {
    for kind in ["wall", "hedge", "fence", "retaining_wall"] {
        let campus =
            Site::default().with(&format!("barrier={kind}"), &SOUTHWARD).with("highway=path", &EASTWARD).build();
        assert!(Stroll::from(&campus, [-5.0, 0.0]).to([5.0, 0.0]).is_ok(), "{kind}");
        assert!(Stroll::from(&campus, [-5.0, 9.0]).to([5.0, 9.0]).is_err(), "{kind}");
    }
}

#[test]
fn a_gate_opens_a_fence() {
    let fence = [[0.0, -50.0], [0.0, 0.0], [0.0, 50.0]];
    let campus = Site::default().with("barrier=fence", &fence).with("barrier=gate", &[fence[1]]).build();
    assert_eq!(campus.barriers.len(), 2);
    assert!(Stroll::from(&campus, [-5.0, 0.0]).to([5.0, 0.0]).is_ok());
}

#[test]
fn a_wall_beside_a_path_stands_and_a_wall_along_its_middle_yields() {
    let beside =
        |z| Site::default().with("highway=footway", &EASTWARD).with("barrier=retaining_wall", &[[-40.0, z], [40.0, z]]);
    assert_eq!(beside(1.0).build().barriers.len(), 1);
    assert_eq!(beside(0.2).build().barriers.len(), 0);
}
