//! Opening a frozen file and saving it loses nothing, and neither does a crash of the version that wrote it.

use std::{fs, path::Path};

use campus_roam::{
    formats::plan::BuildingEdit,
    io::{scene::RecoveredWork, settings, table},
};
use serde_json::json;
use tempfile::TempDir;

use super::{Format, assert_model, documents, east_north, files_in, footprint, frozen, open, plain, style, word};

/// A copy of all the frozen files, to write in.
fn copy() -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in files_in(&frozen("")) {
        fs::create_dir_all(folder.path().join(&name).parent().unwrap()).unwrap();
        fs::copy(frozen(&name), folder.path().join(name)).unwrap();
    }
    folder
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_scene_saved_as_a_new_one_has_the_same_text_and_files() {
    for (name, _) in documents().into_iter().filter(|(_, format)| *format == Format::Scene) {
        let (mut scene, folder) = (open(frozen(&name), None), TempDir::new().unwrap());
        scene.save_as(folder.path()).unwrap();
        let saved = open(folder.path().to_owned(), None);
        assert_eq!(text(folder.path().join("scene.toml")), text(frozen(&name)), "{name}");
        assert_eq!(saved.plan_names(), scene.plan_names(), "{name}");
        for file in files_in(folder.path()).into_iter().filter(|file| file != "scene.toml") {
            let original = frozen(&name).with_file_name("").join(&file);
            assert_eq!(fs::read(folder.path().join(&file)).unwrap(), fs::read(original).unwrap(), "{name}: {file}");
        }
    }
}

#[test]
fn saving_an_edit_changes_nothing_else() {
    let folder = copy();
    let mut scene = open(folder.path().join("campus"), None);
    let mut plan = (*scene.campus.plan).clone();
    plan.change("way/2", |edit: &mut BuildingEdit| edit.east = 14.5);
    scene.campus.apply(plan);
    scene.file.tours[0].stops[0].pause = Some(9.5);
    scene.save().unwrap();

    let mut own = settings::load_from(&folder.path().join("settings.toml")).unwrap();
    own.speed = 3.5;
    settings::save_to(&folder.path().join("settings.toml"), &own).unwrap();

    for (name, old, new) in [
        ("campus/plans/proposal.toml", "east = 12.5", "east = 14.5"),
        ("campus/scene.toml", "pause = 7.5", "pause = 9.5"),
        ("settings.toml", "speed = 2.0", "speed = 3.5"),
    ] {
        assert_eq!(text(folder.path().join(name)), text(frozen(name)).replace(old, new));
    }
}

#[test]
fn a_table_that_is_exported_again_keeps_its_corrections() {
    let folder = copy();
    let before = open(folder.path().join("campus"), None);
    fs::write(folder.path().join("campus/buildings.csv"), table::write(&before).unwrap()).unwrap();
    assert_eq!(open(folder.path().join("campus"), None).corrections, before.corrections);
}

/// Leaves the frozen work where its run would have, had `home` been the home folder that it names.
fn leave_work(home: &Path) {
    let quoted = json!(home).to_string();
    let work = text(frozen("unsaved/work.json")).replace("/home/ann", quoted.trim_matches('"'));
    // A run's folder is found by the FNV-1a hash of the scene file's path.
    let scene = home.join("campus/scene.toml").display().to_string();
    let hash = scene.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let run = home.join(format!("unsaved/{hash:08x}-a1B2c3"));
    fs::create_dir(&run).unwrap();
    fs::write(run.join("lock"), "").unwrap();
    fs::write(run.join("work.json"), work).unwrap();
}

#[test]
#[cfg_attr(not(unix), ignore = "the frozen work names its files as Unix does")]
fn work_left_by_a_crash_is_restored_and_can_be_saved() {
    let folder = copy();
    let home = folder.path().canonicalize().unwrap();
    leave_work(&home);
    let mut scene = open(home.join("campus"), None);
    let leftover = RecoveredWork::find(&home.join("unsaved"), &scene).unwrap();
    leftover.open_plan(&mut scene).unwrap();
    leftover.restore(&mut scene);
    scene.save().unwrap();

    let scene = open(home.join("campus"), Some("default"));
    let campus = &scene.campus;
    assert_eq!(footprint(campus, "way/5").1, [80.0, 30.0]);
    assert_eq!(footprint(campus, "way/7").1, [-40.0, -45.0]);
    assert!(style(campus, "way/7").starts_with("4 dome"));
    assert_model(campus, "new/1", "Kiosk", [50.0, -20.0], [4.0, 4.0, 3.0]);
    assert!(campus.ways.iter().any(|way| way.name.as_deref() == Some("Short cut") && way.width == 3.0));
    assert!(
        campus.trees.iter().any(|tree| east_north(tree.at) == [-20.0, 60.0] && word(&tree.species.kind()) == "conifer")
    );
    assert!(campus.props.iter().any(|prop| east_north(prop.at) == [5.0, 8.0] && word(&prop.kind) == "bin"));
    let file = plain(&scene.file);
    assert_eq!([&file["tours"][0]["name"], &file["tours"][0]["stops"][0]["text"]], ["Evening", "Open until ten."]);
    assert_eq!([&file["projectors"][0]["heading"], &file["projectors"][0]["aspect"]], [&json!(20.0), &json!("16:9")]);
}
