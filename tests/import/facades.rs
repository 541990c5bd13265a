//! How walls are composed.

use std::collections::HashSet;

use campus_roam::{
    campus::Campus,
    formats::style::FacadeStyle,
    geometry::{Bay, Detail, MeshData, Skin, Vertex, buildings},
};
use proptest::{prelude::*, sample::select};

use super::sketch::Sketch;
use crate::support::seeded;

fn mesh_of(campus: &Campus, detail: Detail) -> MeshData {
    let mut mesh = MeshData::default();
    buildings::add(&mut mesh, campus, &campus.buildings[0], detail);
    mesh
}

/// A wing 70 by 14 m, with its door in the middle of the south side.
fn wing(tags: &str) -> Sketch {
    Sketch::new().rect([0.0, 0.0, 70.0, 14.0], tags).point([35.0, 14.0], "entrance=main")
}

fn bays(mesh: &MeshData, wanted: impl Fn(&Vertex) -> bool) -> HashSet<Bay> {
    let bay = |vertex: &Vertex| if let Skin::Bay(bay, ..) = vertex.paint.skin { Some(bay) } else { None };
    mesh.vertices.iter().filter(|vertex| wanted(vertex)).filter_map(bay).collect()
}

#[test]
fn no_long_front_is_one_window_repeated_and_its_door_stands_out() {
    for style in ["brick", "stone", "gothic", "classical", "shuttered", "modern-brick", "concrete", "tiled", "gallery"]
    {
        let campus = wing(&format!("building=university, building:levels=4, building:facade={style}")).build();
        let mesh = mesh_of(&campus, Detail::Near);
        assert!(bays(&mesh, |vertex| vertex.normal.z > 0.9).len() >= 3, "{style}");
        let porch =
            mesh.vertices.iter().map(|vertex| vertex.position).filter(|at| at.z > 14.6 && (at.x - 35.0).abs() < 3.5);
        assert!(porch.filter(|at| (3.2..6.0).contains(&at.y)).count() >= 8, "{style}");
    }
}

#[test]
fn a_shop_has_a_shopfront_on_the_front_alone() {
    let plain = || wing("building=apartments, building:levels=4");
    assert!(!bays(&mesh_of(&plain().build(), Detail::Near), |_| true).contains(&Bay::Shop));
    let mesh = mesh_of(&plain().point([10.0, 10.0], "shop=bakery").build(), Detail::Near);
    assert!(bays(&mesh, |vertex| vertex.normal.z > 0.9).contains(&Bay::Shop));
    assert!(!bays(&mesh, |vertex| vertex.normal.z < 0.9).contains(&Bay::Shop));
}

#[test]
fn a_hall_has_one_row_of_tall_windows() {
    let campus = wing("building=university, amenity=theatre, height=20, building:facade=concrete").build();
    let mesh = mesh_of(&campus, Detail::Near);
    let tall =
        Vec::from_iter(mesh.vertices.iter().filter(|own| matches!(own.paint.skin, Skin::Bay(Bay::TallGlass, ..))));
    assert!(!tall.is_empty() && tall.iter().all(|corner| (-0.01..1.01).contains(&corner.uv.y)));
}

#[test]
fn a_slender_stack_has_no_windows_and_a_bell_tower_has_a_belfry() {
    let tower = |tags| mesh_of(&Sketch::new().rect([0.0, 0.0, 4.5, 3.2], tags).build(), Detail::Near);
    assert_eq!(
        bays(&tower("building=yes, height=42, building:levels=15, building:material=brick"), |_| true),
        [].into()
    );
    assert!(bays(&tower("building=bell_tower, height=25"), |_| true).contains(&Bay::Belfry));
}

#[test]
fn what_stands_clear_of_the_ground_has_columns_but_none_in_a_path() {
    let campus = Sketch::new()
        .rect([0.0, 0.0, 42.0, 14.0], "building=university, building:levels=3, building:min_level=1")
        .line(&[[14.5, -20.0], [14.5, 40.0]], "highway=footway, width=4")
        .build();
    let mesh = mesh_of(&campus, Detail::Middle);
    let feet = Vec::from_iter(mesh.vertices.iter().map(|vertex| vertex.position).filter(|at| at.y < 0.1));
    assert!([0.0, 28.0, 42.0].iter().all(|x| feet.iter().any(|at| (at.x - x).abs() < 1.5)));
    assert!(feet.iter().all(|at| (at.x - 14.5).abs() > 2.0));
}

#[test]
fn detail_is_only_for_what_is_near() {
    let campus = wing("building=university, building:levels=4, building:facade=classical, roof:shape=flat").build();
    let [far, middle, near] =
        [Detail::Far, Detail::Middle, Detail::Near].map(|own| mesh_of(&campus, own).triangles.len());
    assert!(far < 60 && far < middle && middle < near, "{far}, {middle}, {near}");
    assert!(!buildings::fittings(&campus, &campus.buildings[0]).triangles.is_empty());
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_window_is_whole_and_nothing_strays(
        style in select(&FacadeStyle::ALL),
        kind in select(&["university", "apartments", "house", "church", "theatre", "clock_tower"][..]),
        size in [1.0..90.0, 1.0..40.0],
        floors in 1..9,
        door in 0.0..1.0,
        is_sloping: bool,
    ) {
        let tags = format!("building={kind}, building:levels={floors}, building:facade={style}");
        let sketch = Sketch::new().rect([0.0, 0.0, size[0], size[1]], &tags).point([size[0] * door, 0.0], "entrance=main");
        let campus = if is_sloping { sketch.on_a_slope() } else { sketch }.build();
        let mut vertices = mesh_of(&campus, Detail::Near).vertices;
        vertices.extend(buildings::fittings(&campus, &campus.buildings[0]).vertices);
        for Vertex { position, uv, paint, .. } in vertices {
            prop_assert!((-2.1..size[0] as f32 + 2.1).contains(&position.x), "{position}");
            prop_assert!((-2.1..size[1] as f32 + 2.1).contains(&position.z) && position.y.is_finite(), "{position}");
            let is_whole = |share: f32| (share - share.round()).abs() < 0.02;
            prop_assert!(!matches!(paint.skin, Skin::Bay(..)) || is_whole(uv.x), "{paint:?} is cut at {uv}");
        }
    }
}
