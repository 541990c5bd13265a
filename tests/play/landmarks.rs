//! Models on the campus.

use std::{fs, path::Path};

use bevy::prelude::*;
use campus_roam::{
    campus::{
        Bounded,
        routes::{RouteNetwork, RouteOptions},
        search::Target,
    },
    io::{self, scene},
    plugins::{
        collision::{HeadlessWorld, Solid},
        files::FileCommand,
        joints::JointSimulation,
        shared::DroppedFiles,
    },
};
use tempfile::TempDir;

use super::game::{Game, index_of, small_scene};
use crate::support;

/// Two piers 2 m square and 4 m apart, under a lintel, 8 m across and 6 m high in all; in centimetres, with z up.
const ARCH: &str = r#"#VRML V2.0 utf8
Transform { translation 4700 0 250 children DEF Pier Shape {
  appearance Appearance { texture ImageTexture { url "../maps/Stone.PNG" } }
  geometry Box { size 200 200 500 } } }
Transform { translation 5300 0 250 children USE Pier }
DEF Lintel Transform { translation 5000 0 550 children Shape { geometry Box { size 800 200 100 } } }
"#;

const ON_THE_LAWN: &str = "[[landmarks]]\nmodel = \"models/arch.wrl\"\nat = [0.00009, 0]\nunits = \"cm\"\nup = \"z\"\n";

fn add_arch(folder: &Path) {
    ["models", "maps"].iter().for_each(|name| fs::create_dir(folder.join(name)).unwrap());
    fs::write(folder.join("models/arch.wrl"), ARCH).unwrap();
    image::RgbImage::new(2, 2).save(folder.join("maps/stone.png")).unwrap();
}

fn with_arch(more: &str) -> TempDir {
    let folder = small_scene(more);
    add_arch(folder.path());
    folder
}

fn refusal(more: &str) -> String {
    let folder = with_arch(more);
    let request = scene::OpenRequest { path: folder.path().into(), ..default() };
    format!("{:#}", scene::load(&request, &|_, _| {}).unwrap_err())
}

fn drop_on(game: &mut Game, path: &Path) {
    let landmarks = game.scene().campus.plan.landmarks().count();
    game.app.world_mut().resource_mut::<DroppedFiles>().0.push(path.to_owned());
    game.until(|game| game.scene().campus.plan.landmarks().count() > landmarks);
}

#[test]
fn a_landmark_takes_its_units_its_up_axis_and_its_heading() {
    for (heading, size) in [(0, Vec2::new(8.0, 2.0)), (90, Vec2::new(2.0, 8.0))] {
        let scene = support::open(with_arch(&format!("{ON_THE_LAWN}heading = {heading}\n")).path(), &[]);
        let arch = &scene.campus.buildings[index_of(&scene.campus, "arch")];
        assert_eq!(arch.id, "landmark/arch");
        assert!((arch.height - 6.0).abs() < 1e-3 && arch.rect().size().abs_diff_eq(size, 0.4), "{:?}", arch.rect());
        assert!(arch.rect().centre().abs_diff_eq(Vec2::new(0.0, -9.95), 0.2));
    }
}

#[test]
fn a_landmark_is_named_by_all_of_its_file_s_name_but_the_ending() {
    let folder = with_arch(&ON_THE_LAWN.replace("arch", "St. Mary's arch"));
    fs::rename(folder.path().join("models/arch.wrl"), folder.path().join("models/St. Mary's arch.wrl")).unwrap();
    let campus = support::open(folder.path(), &[]).campus;
    assert_eq!(campus.buildings[index_of(&campus, "St. Mary's arch")].id, "landmark/St");
    assert_eq!(campus_roam::campus::landmarks::stem("models/tower.WRL.GZ"), "tower");
}

#[test]
fn a_walker_passes_through_an_arch_but_not_through_its_pier() {
    let folder = with_arch(ON_THE_LAWN);
    let mut game = Game::open(folder.path());
    game.hold(&[KeyCode::KeyW], 5.0);
    assert!(game.feet().z < -14.0, "{}", game.feet());
    game.hold(&[KeyCode::KeyD], 1.0);
    game.hold(&[KeyCode::KeyS], 3.0);
    assert!((-11.6..-10.9).contains(&game.feet().z), "{}", game.feet());
}

#[test]
fn routes_lead_to_a_landmark() {
    let scene = support::open(with_arch(ON_THE_LAWN).path(), &[]);
    let [hall, arch] = ["Hall", "arch"].map(|name| Target::Building(index_of(&scene.campus, name)));
    assert!(RouteNetwork::new(&scene.campus).between(hall, arch, RouteOptions::ON_FOOT).is_ok());
}

#[test]
fn a_landmark_that_replaces_a_building_keeps_its_id_and_name_and_is_exported_under_them() {
    let folder =
        with_arch("[[landmarks]]\nmodel = \"models/arch.wrl\"\nbuilding = \"way/2\"\nscale = 0.02\nup = \"z\"\n");
    let scene = support::open(folder.path(), &[]);
    let library = &scene.campus.buildings[index_of(&scene.campus, "Library")];
    assert_eq!((&*library.id, library.height.round(), scene.campus.buildings.len()), ("way/2", 12.0, 2));

    fs::write(folder.path().join("out.glb"), io::glb::write(&scene).unwrap()).unwrap();
    let mut model = io::model::open(&folder.path().join("out.glb")).unwrap();
    let own = model.inherited(|i| model.nodes[i].id.as_deref() == Some("way/2"));
    model.nodes.iter_mut().zip(own).for_each(|(node, own)| node.mesh = node.mesh.filter(|_| own));
    let (stats, middle) = (model.stats(), library.centre.as_dvec2());
    let [least, most] = stats.bounds.unwrap();
    assert_eq!((stats.triangles, (most - least).round().to_array()), (36, [16.0, 12.0, 4.0]));
    assert!(least.midpoint(most).xz().distance(middle) < 0.01);
}

#[test]
fn a_landmark_is_picked_and_moved_like_any_building() {
    let folder = with_arch(ON_THE_LAWN);
    let mut game = Game::open(folder.path());
    let pier = game.pixel_of(Vec3::new(3.0, 1.0, -9.0));
    game.click(pier);
    game.tap(&[KeyCode::KeyV]);
    game.drag(MouseButton::Left, pier, Vec2::new(200.0, 0.0));
    let (index, centre) = (index_of(&game.scene().campus, "arch"), game.building("arch").centre);
    assert!(centre.x > 1.5, "{centre}");
    let hit = HeadlessWorld::new(&game.scene().campus)
        .collision()
        .cast_ray(Vec3::new(centre.x, 20.0, centre.y), Vec3::NEG_Y, 50.0)
        .unwrap();
    assert_eq!((hit.solid, hit.distance.round()), (Solid::Building(index), 14.0));
}

#[test]
fn a_dropped_model_is_undone_and_redone_and_saved_with_its_texture() {
    let (folder, elsewhere) = (small_scene(""), TempDir::new().unwrap());
    add_arch(elsewhere.path());
    let mut game = Game::open(folder.path());
    drop_on(&mut game, &elsewhere.path().join("models/arch.wrl"));
    assert!((game.building("arch").rect().size().x - 8.0).abs() < 0.4, "centimetres are guessed");
    game.tap(&[KeyCode::ControlLeft, KeyCode::KeyZ]);
    assert_eq!(game.scene().campus.buildings.len(), 2);
    game.tap(&[KeyCode::ControlLeft, KeyCode::KeyY]);
    game.tap(&[KeyCode::ControlLeft, KeyCode::KeyS]);
    drop(elsewhere);

    let copy = TempDir::new().unwrap();
    game.send(FileCommand::Save { folder: Some(copy.path().into()), then: None });
    game.step();
    for saved in [folder.path(), copy.path()] {
        let campus = support::open(saved, &[]).campus;
        assert_eq!((&campus.report.warnings, campus.buildings[2].centre), (&vec![], game.building("arch").centre));
        assert_eq!(campus.buildings[2].placed_model().unwrap().0.finest().textures.len(), 1);
    }
}

#[test]
fn a_model_dropped_while_a_building_is_picked_replaces_it() {
    let folder = with_arch("");
    let mut game = Game::open(folder.path());
    game.click(game.pixel_of(Vec3::new(0.0, 5.0, -30.0)));
    drop_on(&mut game, &folder.path().join("models/arch.wrl"));
    assert_eq!(game.scene().campus.plan.buildings.keys().collect::<Vec<_>>(), ["way/2"]);
    assert!(game.building("Library").fitted_model.is_some() && game.scene().campus.buildings.len() == 2);
}

#[test]
fn a_dense_model_gets_simpler_with_distance() {
    let folder = small_scene("landmarks = [{ model = \"dome.obj\", at = [0.0001, 0] }]");
    let point = |i: u32| {
        Quat::from_rotation_y((i % 101) as f32 * 0.06) * Vec2::from_angle((i / 101) as f32 * 0.015).extend(0.0) * 5.0
    };
    let points = (0..101 * 101).map(point).map(|at| format!("v {} {} {}\n", at.x, at.y, at.z));
    let faces = (1..100 * 101).filter(|i| i % 101 > 0).map(|i| format!("f {i} {} {} {}\n", i + 1, i + 102, i + 101));
    fs::write(folder.path().join("dome.obj"), points.chain(faces).collect::<String>()).unwrap();
    let dome = support::open(folder.path(), &[]).campus.model_library["dome.obj"].clone();
    let counts = [0.001, 0.02, 1.0].map(|error| dome.level(dome.level_within(error)).stats().triangles);
    assert!(counts[0] == 20_000 && counts[1] < 5_000 && (8..counts[1] / 4).contains(&counts[2]), "{counts:?}");
}

#[test]
fn a_joint_moves_one_node_of_a_model_with_its_collider() {
    let piece = "model = \"models/arch.wrl\", units = \"cm\", up = \"z\", offset = [-50, 0, 0]";
    let joint = "joint = { kind = \"slide\", axis = \"y\", limits = [0, 3], drive = \"click\" }";
    let folder = with_arch(&format!(
        "[[props]]\nat = [0.00009, 0]\npieces = [{{ {piece} }}, {{ {piece}, node = \"Lintel\", {joint} }}]\n"
    ));
    let scene = support::open(folder.path(), &[]);
    let (mut world, mut joints) =
        (HeadlessWorld::new(&scene.campus), JointSimulation::new(&scene.campus, &scene.file.props));
    let above = Vec3::new(0.0, 20.0, -9.95);
    assert!(joints.click(&mut world.collision(), above, Vec3::NEG_Y));
    (0..60).for_each(|_| joints.step(&scene.campus, &mut world.collision(), Vec3::ZERO, 0.05));
    assert_eq!(world.collision().cast_ray(above, Vec3::NEG_Y, 50.0).unwrap().distance.round(), 11.0);
    assert_eq!(world.collision().cast_ray(above.with_y(1.0), Vec3::Y, 50.0).unwrap().distance.round(), 7.0);
}

#[test]
fn mistakes_in_a_landmark_are_shown_at_their_lines() {
    let huge = refusal(&format!("{ON_THE_LAWN}scale = 1000\n"));
    assert!(huge.contains("8000 m across") && huge.contains("scene.toml:6"), "{huge}");
    assert!(refusal("[[landmarks]]\nmodel = \"models/arch.wrl\"\n").contains("this landmark is nowhere"));
    assert!(refusal(&ON_THE_LAWN.replace("0.00009", "47")).contains("latitude comes first"));
    let node = refusal("[[props]]\nat = [0, 0]\npieces = [{ model = \"models/arch.wrl\", node = \"lintel\" }]\n");
    assert!(node.contains("did you mean `Lintel`"), "{node}");
}
