//! The buildings that are entities, and what drawing tells the visitor.

use bevy::prelude::*;
use campus_roam::plugins::{buildings::BuildingInstance, shared::Notice};

use super::*;

#[test]
fn a_building_is_an_entity_only_while_the_eye_is_near() {
    let mut offscreen = open(tower_scene("").path(), "12:00", Quality::Low);
    let mut entities_from = |z: f32| {
        look(&mut offscreen, Vec3::new(0.0, 2.0, z), 0.0, 0.0);
        let world = offscreen.world();
        let mut query = world.query::<(Entity, &BuildingInstance)>();
        Vec::from_iter(query.iter(world).map(|(entity, own)| (entity, own.index, own.id.clone())))
    };
    let near = entities_from(30.0);
    assert!(matches!(&near[..], [(_, 0, id)] if id == "way/1"), "{near:?}");
    assert_eq!(entities_from(40.0), near);
    assert_eq!(entities_from(300.0), []);
    assert_eq!(entities_from(30.0).len(), 1);
}

#[derive(Resource, Default)]
struct Told(Vec<String>);

#[test]
fn a_picture_that_cannot_be_drawn_is_a_notice_or_with_no_window_a_warning() {
    let folder = tower_scene("sky.panorama = \"sky.png\"\nfacade_photos = { \"way/1\" = \"wall.png\" }\n");
    let names = ["sky.png", "wall.png"];
    for name in names {
        std::fs::write(folder.path().join(name), b"\x89PNG\r\n\x1a\nand no more").unwrap();
    }
    let listen = |mut notices: MessageReader<Notice>, mut told: ResMut<Told>| {
        told.0.extend(notices.read().map(|notice| notice.text.clone()));
    };
    let mut offscreen = open(folder.path(), "12:00", Quality::Low)
        .with(move |app: &mut App| _ = app.init_resource::<Told>().add_systems(Last, listen));
    for z in [30.0, 31.0] {
        look(&mut offscreen, Vec3::new(0.0, 2.0, z), 0.0, 0.0);
    }
    let told = &offscreen.world().resource::<Told>().0;
    assert_eq!(names.map(|name| told.iter().filter(|text| text.contains(name)).count()), [1, 1], "{told:?}");

    let output =
        support::campus(&[&"render", &folder.path(), &"--size", &"64x64", &"-o", &folder.path().join("out.png")]);
    let printed = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && names.iter().all(|name| printed.contains(name)), "{printed}");
}
