//! Making a building look as it really does, in the window.

use std::{fs, path::Path, sync::Arc};

use bevy::prelude::{KeyCode::*, *};
use campus_roam::{
    campus::{Building, plane::coord},
    formats::{
        style::{Addition, AdditionKind, BuildingForm, Colour, FacadeStyle, RoofShape},
        table::{self, Correction},
    },
    io::{
        self,
        scene::{self, RecoveredWork, RecoveryJournal, Scene},
    },
    plugins::editing::{CorrectionEdit, Planner, Tool},
};
use geo::Contains;
use image::{Rgba, RgbaImage};
use tempfile::TempDir;

use super::game::{Game, index_of, small_scene};

fn open(path: &Path) -> Scene {
    scene::load(&scene::OpenRequest { path: path.into(), ..default() }, &|_, _| {}).unwrap()
}

fn library(scene: &Scene) -> (usize, &Building) {
    let index = index_of(&scene.campus, "Library");
    (index, &scene.campus.buildings[index])
}

fn change(scene: &mut Scene, change: impl FnOnce(&mut Correction)) {
    let index = library(scene).0;
    let mut correction = scene.correction(index);
    change(&mut correction);
    scene.correct(index, correction).unwrap();
}

/// In the middle of the library's south wall.
fn on_the_front(kind: AdditionKind) -> Addition {
    Addition { kind, at: [0.00027, 0.0].try_into().unwrap(), width: None, height: None }
}

#[test]
fn a_click_adds_a_tower_to_the_campus_as_it_is_and_undo_takes_it_away() {
    let mut game = Game::small("");
    let before = game.building("Library").clone();
    game.tap(&[Digit4]);
    game.settle();
    game.app.world_mut().resource_mut::<Planner>().choose(Tool::Add(AdditionKind::Tower));
    game.click(game.pixel_of(before.centre.extend(14.5).xzy()));
    game.step();
    let tower = game.building("Library").parts.last().unwrap().clone();
    assert!(
        tower.form == BuildingForm::BellTower && tower.top() > 20.0 && tower.outline.contains(&coord(before.centre))
    );
    assert!(*game.scene().campus.plan == default() && game.scene().unsaved());
    let (index, _) = library(game.scene());
    game.tap(&[ControlLeft, KeyZ]);
    assert!(*game.building("Library") == before && !game.scene().unsaved());

    let correction = Box::new(Correction { facade: Some(FacadeStyle::Gothic), ..game.scene().correction(index) });
    game.send(CorrectionEdit::Set { building: index, correction, field: None });
    game.step();
    assert_eq!(game.building("Library").parts[0].style, FacadeStyle::Gothic);
}

#[test]
fn corrections_open_again_as_they_were_made_and_move_with_a_plan() {
    let folder = small_scene("");
    let mut scene = open(folder.path());
    change(&mut scene, |own| own.facade = Some(FacadeStyle::Romanesque));
    change(&mut scene, |own| own.roof = Some(RoofShape::Gabled));
    change(&mut scene, |own| own.roof_height = Some(5.0));
    change(&mut scene, |own| own.roof_colour = Some(Colour::hex(0x336655)));
    change(&mut scene, |own| own.additions = AdditionKind::ALL.map(on_the_front).into());
    scene.save().unwrap();
    assert!(!scene.unsaved() && !folder.path().join("plans").exists());

    let mut again = open(folder.path());
    assert_eq!(again.campus.report.warnings, [""; 0]);
    let (made, (index, opened)) = (library(&scene).1, library(&again));
    assert!(made.parts.len() > 10 && made.parts.len() == opened.parts.len());
    for (made, opened) in made.parts.iter().zip(&opened.parts) {
        assert_eq!(
            (made.style, made.colour, made.form, made.roof),
            (opened.style, opened.colour, opened.form, opened.roof)
        );
        assert!((made.eaves - opened.eaves).abs() < 0.06, "{made:?} and {opened:?}");
    }
    let roof = opened.main_part().unwrap().roof.unwrap();
    assert_eq!((roof.shape, roof.height, roof.colour), (RoofShape::Gabled, 5.0, Colour::hex(0x336655)));

    let mut plan = (*again.campus.plan).clone();
    plan.change("way/2", |edit| edit.east = 30.0);
    again.campus.apply(plan);
    change(&mut again, |own| own.additions.truncate(1));
    let moved = &again.campus.buildings[index];
    assert!(moved.parts.len() == 2 && moved.parts[1].outline.contains(&coord(Vec2::new(30.0, -32.0))));
}

#[test]
fn saving_keeps_the_rest_of_a_table_and_refuses_one_that_has_changed() {
    let folder = small_scene("corrections = 'ours.csv'\n");
    let path = folder.path().join("ours.csv");
    fs::write(&path, "Estate list\nOwner;ID;Height (ft)\nPhysics;way/3;50\n\"Arts; Letters\";way/2;\n").unwrap();
    let mut scene = open(folder.path());
    change(&mut scene, |own| (own.height, own.roof_colour) = (Some(20.0), Some(Colour::hex(0x112233))));
    scene.save().unwrap();
    let expected = "\u{feff}Estate list;;;\nOwner;ID;Height (ft);roof colour\nPhysics;way/3;50;\n\"Arts; Letters\";way/2;20 m;#112233\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
    assert!((library(&open(folder.path())).1.height - 20.0).abs() < 0.01);

    fs::write(&path, "id,name\nway/3,Theirs\n").unwrap();
    change(&mut scene, |own| own.height = Some(22.0));
    assert!(format!("{:#}", scene.save().unwrap_err()).contains("changed by someone else") && scene.unsaved());
}

#[test]
fn an_addition_that_makes_no_sense_is_a_warning_that_shows_how_to_write_one() {
    for cell in ["tower", "tower 99,0", "tower 0,0 height 5000", "tower 0,0 depth 3", "moat 0,0"] {
        let read = table::read("t.csv", format!("id,additions\nway/2,\"{cell}\"\n").as_bytes()).unwrap();
        assert!(read.corrections.is_empty() && read.warnings[0].contains("tower"), "{cell}: {:?}", read.warnings);
    }
    let read = table::read("", b"id;additions\nway/2;\"Dome -12.5, 77 width 9 m; spire 1,2 height 40\"\n").unwrap();
    let written = Vec::from_iter(read.corrections[0].additions.iter().map(Addition::to_string));
    assert_eq!(written, ["dome -12.500000,77.000000 width 9", "spire 1.000000,2.000000 height 40"]);
}

/// A wall seen at a slant against the sky: its left third is dark blue and the rest is brick red.
fn slanted_wall() -> (Arc<RgbaImage>, [Vec2; 4]) {
    let photo = RgbaImage::from_fn(200, 200, |x, y| {
        let (x, y) = (x as f32 / 200.0, y as f32 / 200.0);
        // The wall is half as high at its far end, so a third of its length takes up half of the photo.
        let is_wall = (0.1..0.9).contains(&x) && (y - 0.5).abs() < 0.4 - (x - 0.1) / 4.0;
        Rgba(if !is_wall {
            [255; 4]
        } else if x < 0.5 {
            [20, 20, 90, 255]
        } else {
            [160, 100, 80, 255]
        })
    });
    (Arc::new(photo), [[0.1, 0.1], [0.9, 0.3], [0.9, 0.7], [0.1, 0.9]].map(Vec2::from))
}

#[test]
fn a_photo_is_straightened_onto_one_wall_and_colours_the_others() {
    let (folder, new) = (small_scene(""), TempDir::new().unwrap());
    let mut scene = open(folder.path());
    let ((photo, corners), index) = (slanted_wall(), library(&scene).0);
    let crossed = [corners[1], corners[0], corners[2], corners[3]];
    assert!(scene.photograph_wall(index, Vec2::new(0.0, -29.9), &photo, crossed).is_err() && !scene.unsaved());
    for x in [0.0, 5.0] {
        scene.photograph_wall(index, Vec2::new(x, -29.9), &photo, corners).unwrap();
    }
    scene.save_as(new.path()).unwrap();

    let scene = open(new.path());
    let [worn] = &scene.file.wall_photos[..] else { panic!("the second photo replaces the first") };
    let straight = scene.picture(&worn.file).unwrap();
    let at = |x: f32, y: f32| straight[((x * straight.width() as f32) as u32, (y * straight.height() as f32) as u32)];
    assert!([0.05, 0.95].iter().all(|&y| at(0.3, y)[0] < 40 && at(0.37, y)[0] > 140 && at(0.95, y)[2] < 100));
    let Colour(wall) = library(&scene).1.parts[0].colour;
    assert!(wall.iter().zip([160, 100, 80]).all(|(own, seen)| own.abs_diff(seen) < 6), "{wall:?}");
    assert!(io::glb::write(&scene).unwrap().windows(7).any(|text| text == b"Photo 1"));
}

#[test]
fn unsaved_corrections_and_photos_outlive_a_crash() {
    let (folder, journals) = (small_scene(""), TempDir::new().unwrap());
    let mut scene = open(folder.path());
    let ((photo, corners), index) = (slanted_wall(), library(&scene).0);
    change(&mut scene, |own| own.additions.push(on_the_front(AdditionKind::Spire)));
    scene.photograph_wall(index, Vec2::new(0.0, -29.9), &photo, corners).unwrap();
    RecoveryJournal::begin(journals.path(), &scene).unwrap().write(&scene).unwrap();

    let mut later = open(folder.path());
    RecoveredWork::find(journals.path(), &later).unwrap().restore(&mut later);
    later.save().unwrap();
    let saved = open(folder.path());
    assert_eq!((library(&saved).1.parts.len(), &saved.file.wall_photos), (2, &scene.file.wall_photos));
}
