use std::{
    collections::BTreeSet,
    fs,
    sync::{Arc, LazyLock},
};

use campus_roam::{
    campus::{Campus, Rect, Surface, Tier, ground, plane::coord, tours},
    formats::{
        geodesy::GeoBounds,
        plan::{BuildingEdit, Plan},
        raster::Drape,
    },
    io::{self, scene::Scene},
};
use geo::{
    Area, Buffer, Contains, LineString,
    buffer::{BufferStyle, LineCap},
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::{Rgba, RgbaImage};

use super::model::{Model, index, list, place};
use crate::support::{campus, open, real_campus};

static DEMO: LazyLock<(Scene, Model)> = LazyLock::new(|| {
    let scene = open("demo", &[]);
    let model = exported(&scene);
    (scene, model)
});

const SHED: &str = r#"{"type": "Feature", "id": "shed", "properties": {"building": "shed"},
  "geometry": {"type": "Polygon", "coordinates": [[[1, 52], [1.0001, 52], [1.0001, 52.0001], [1, 52]]]}}"#;

fn exported(scene: &Scene) -> Model {
    Model::read(&io::glb::write(scene).unwrap())
}

fn ground_of(model: &Model) -> Vec<(&str, [Vec3; 3])> {
    model.group("Ground").into_iter().flat_map(|tile| model.triangles(tile)).collect()
}

/// Seen from above; negative for a triangle that faces down.
fn area([a, b, c]: [Vec3; 3]) -> f64 {
    f64::from((b - a).cross(c - a).y) / 2.0
}

fn assert_buildings_are_in_place(campus: &Campus, model: &Model) {
    let nodes = model.group("Buildings");
    assert_eq!(nodes.len(), campus.standing().count());
    for (node, (_, building)) in nodes.into_iter().zip(campus.standing()) {
        assert_eq!(node["extras"]["id"], building.id);
        assert_eq!(node["name"], *building.names.name.as_ref().unwrap_or(&building.id));
        let points: Vec<Vec3> = model.triangles(node).into_iter().flat_map(|(_, corners)| corners).collect();
        let drawn = Rect::of_points(points.iter().map(|point| point.xz()));
        let parts = building.parts.iter().fold(Rect::EMPTY, |rect, part| rect.union(Rect::of_shape(&part.outline)));
        // Eaves, porches and chimneys stand a little proud.
        assert!(drawn.min.distance(parts.min).max(drawn.max.distance(parts.max)) < 3.0, "{}", building.id);
        let top = points.iter().map(|point| point.y).fold(f32::MIN, f32::max) - building.base;
        assert!((-1.0..6.0).contains(&(top - building.height)), "{}: {top} m, not {}", building.id, building.height);
    }
}

/// The ground is open over the ramps and steps that lead down to an underpass.
fn area_of_cuttings(campus: &Campus) -> f64 {
    let strips = campus.ways.iter().filter(|way| way.tier == Tier::Cutting).flat_map(|way| {
        let line = LineString::from_iter(way.points.iter().map(|point| coord(point.xz())));
        line.buffer_with_style(BufferStyle::new(f64::from(way.width) / 2.0).line_cap(LineCap::Butt))
    });
    geo::unary_union(&strips.collect::<Vec<_>>()).unsigned_area()
}

fn assert_ground_is_the_campus_s(campus: &Campus, model: &Model) {
    let (paint, triangles): (Vec<_>, Vec<_>) =
        ground_of(model).into_iter().partition(|(name, _)| *name == "White paint");
    assert!(paint.len() >= 2 * campus.markings.len() * 9 / 10 && paint.iter().all(|&(_, corners)| area(corners) > 0.0));
    let covered = Rect::of_points(triangles.iter().flat_map(|(_, corners)| corners.map(|corner| corner.xz())));
    assert!(covered.contains(campus.extent.min) && covered.contains(campus.extent.max));
    let total: f64 = triangles.iter().map(|&(_, corners)| area(corners)).sum();
    let expected = f64::from(covered.size().element_product()) - area_of_cuttings(campus);
    assert!((total / expected - 1.0).abs() < 1e-5, "a gap or an overlap: {total} m², not {expected}");

    let (mut astray, mut miscovered) = (0.0, 0.0);
    for (material, corners) in triangles {
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        let areas = campus.areas.within(Rect::around(middle.xz(), 0.0));
        let areas = areas.filter(|area| area.outline.contains(&coord(middle.xz()))).map(|area| area.surface);
        let way = ground::way_at(campus, middle.xz(), 0.0).filter(|way| way.is_on_ground() && !way.crossing);
        let surface = areas.chain(way.map(|way| way.surface)).max().unwrap_or(Surface::Lawn);
        if material != format!("{surface:?}") && campus.extent.contains(middle.xz()) {
            miscovered += area(corners);
        }
        if (middle.y - campus.terrain.height(middle.xz())).abs() > 0.25 {
            astray += area(corners);
        }
    }
    assert!(astray < total * 0.002 && miscovered < total * 0.01, "{astray} and {miscovered} of {total} m²");
}

#[test]
fn each_building_is_a_named_node_in_its_place() {
    assert_buildings_are_in_place(&DEMO.0.campus, &DEMO.1);
}

#[test]
fn the_ground_is_one_surface_with_the_campus_s_shape_and_covers() {
    assert_ground_is_the_campus_s(&DEMO.0.campus, &DEMO.1);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn the_real_campus_is_whole_credited_and_the_same_every_time() {
    let scene = real_campus();
    let bytes = io::glb::write(&scene).unwrap();
    assert!(bytes == io::glb::write(&scene).unwrap());
    let model = Model::read(&bytes);
    assert_buildings_are_in_place(&scene.campus, &model);
    assert_ground_is_the_campus_s(&scene.campus, &model);
    assert!(model.json["asset"]["copyright"].as_str().unwrap().contains("OpenStreetMap"));
}

#[test]
fn the_origin_is_given_and_the_first_camera_is_the_start_view() {
    let (Scene { campus, file, .. }, model) = &*DEMO;
    let origin = &model.json["scenes"][0]["extras"]["origin"];
    assert_eq!(
        [&origin["lat"], &origin["lon"], &origin["elevation"]],
        [campus.frame.origin.lat, campus.frame.origin.lon, 0.0]
    );
    let start = tours::pose_of(campus, file.start.as_ref().unwrap());
    let camera = place(model.nodes().iter().find(|node| node["camera"] == 0).unwrap());
    assert!(camera.transform_point3(Vec3::ZERO).abs_diff_eq(start.eye, 0.002));
    assert!(camera.transform_vector3(Vec3::NEG_Z).abs_diff_eq(start.forward(), 0.002));
}

#[test]
fn trees_and_props_share_a_few_meshes() {
    let (Scene { campus, .. }, model) = &*DEMO;
    let meshes =
        |nodes: &[&serde_json::Value]| BTreeSet::from_iter(nodes.iter().map(|node| index(&node["mesh"]))).len();
    let (trees, mut lamps) = (model.group("Trees"), model.group("Props"));
    lamps.retain(|node| node["name"] == "Lamp");
    assert!(trees.len() == campus.trees.len() && trees.len() > 500 && meshes(&trees) <= 18);
    assert!(lamps.len() > 20 && meshes(&lamps) == 1);
    for (node, tree) in trees.into_iter().zip(campus.trees.iter()).step_by(50) {
        let top = model.triangles(node).into_iter().flat_map(|(_, corners)| corners).map(|at| at.y).fold(0.0, f32::max);
        assert!(((top - campus.terrain.height(tree.at)) / tree.height - 1.0).abs() < 0.2);
    }
}

#[test]
fn walls_have_windows_and_leaves_are_cut_out() {
    let model = &DEMO.1;
    let named = |start: &str| {
        list(&model.json["materials"]).iter().find(|material| material["name"].as_str().unwrap().starts_with(start))
    };
    let wall = model.texture_of(named("Bay(Sash, Brick").unwrap());
    let is_bluish = |pixel: &Rgba<u8>| pixel[2] > pixel[0];
    assert!(wall.pixels().any(is_bluish) && !is_bluish(wall.get_pixel(5, 128)));
    let leaves = named("Leaves").unwrap();
    assert!(leaves["alphaMode"] == "MASK" && model.texture_of(leaves).pixels().any(|pixel| pixel[3] == 0));
}

#[test]
fn a_plan_s_moves_and_demolitions_are_exported() {
    let mut scene = DEMO.0.clone();
    let [first, second] = [0, 1].map(|i| scene.campus.buildings[i].id.clone());
    let moved = BuildingEdit { east: 30.0, turn: 40.0, ..BuildingEdit::default() };
    let gone = BuildingEdit { demolished: true, ..BuildingEdit::default() };
    scene.campus.apply(Plan { buildings: [(first, moved), (second.clone(), gone)].into(), ..Plan::default() });
    let model = exported(&scene);
    assert_buildings_are_in_place(&scene.campus, &model);
    let centre = |model: &Model| place(model.group("Buildings")[0]).translation.xz();
    assert!((centre(&model) - centre(&DEMO.1)).abs_diff_eq(Vec2::X * 30.0, 0.01));
    assert!(model.nodes().iter().all(|node| node["extras"]["id"] != second));
}

#[test]
fn a_facade_photo_and_a_drape_are_textures() {
    let folder = tempfile::tempdir().unwrap();
    let text = "version = 1\n[[layers]]\nfile = \"map.geojson\"\n[facade_photos]\nshed = \"wall.png\"\n";
    fs::write(folder.path().join("scene.toml"), text).unwrap();
    fs::write(folder.path().join("map.geojson"), SHED).unwrap();
    RgbaImage::from_pixel(8, 8, Rgba([250, 0, 0, 255])).save(folder.path().join("wall.png")).unwrap();
    let mut scene = open(folder.path(), &[]);
    for (opacity, lawn_shows) in [(255, false), (0, true)] {
        let mut image = RgbaImage::from_pixel(8, 8, Rgba([0, 0, 250, 255]));
        image.put_pixel(7, 7, Rgba([0, 0, 250, opacity]));
        let bounds = GeoBounds { west: 0.999, south: 51.999, east: 1.001, north: 52.001 };
        scene.drape = Some(Arc::new(Drape { bounds, image }));
        let model = exported(&scene);
        let corner = |name| *model.texture_of(model.material(name)).get_pixel(0, 0);
        assert!(corner("Photo 1")[0] > 240 && corner("Drape")[2] > 240);
        assert_eq!(ground_of(&model).iter().any(|(material, _)| *material == "Lawn"), lawn_shows);
    }
}

#[test]
fn the_command_writes_a_model_but_never_over_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let [map, output] = ["map.geojson", "out.GLB"].map(|name| folder.path().join(name));
    fs::write(&map, SHED).unwrap();
    assert_eq!([&map, &output].map(|to| campus(&[&"export", &map, &"-o", to]).status.code()), [Some(1), Some(0)]);
    assert_eq!(fs::read_to_string(&map).unwrap(), SHED);
    assert_eq!(Model::read(&fs::read(output).unwrap()).group("Buildings")[0]["extras"]["id"], "shed");
}
