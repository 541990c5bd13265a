use campus_roam::io::scene::{RecoveredWork, RecoveryJournal};

use super::*;

fn east_of(scene: &Scene, id: &str) -> f64 {
    scene.campus.plan.buildings.get(id).map_or(0.0, |edit| edit.east)
}

fn move_east(scene: &mut Scene, id: &str, east: f64) {
    change(&mut scene.campus, id, |edit| edit.east = east);
}

#[test]
fn a_draft_takes_the_edits_and_comes_into_force_only_when_told() {
    let folder = site();
    let mut scene = open(&folder);
    move_east(&mut scene, "way/2", 1.0);
    scene.save().unwrap();
    move_east(&mut scene, "way/2", 2.0);
    scene.start_draft("Phase two").unwrap();
    move_east(&mut scene, "way/3", 3.0);
    scene.save().unwrap();
    assert!(scene.is_draft() && east_of(&open(&folder), "way/2") == 1.0);
    assert_eq!(scene.plan_names(), ["default", "Phase two"]);
    for taken in ["DEFAULT", "phase two", "../up"] {
        assert!(scene.start_draft(taken).is_err(), "{taken}");
    }

    let copy = TempDir::new().unwrap();
    scene.clone().save_as(copy.path()).unwrap();
    assert_eq!(east_of(&open(&copy), "way/2"), 1.0);

    scene.open_plan("default").unwrap();
    assert_eq!((east_of(&scene, "way/2"), east_of(&scene, "way/3"), scene.unsaved()), (1.0, 0.0, false));
    scene.open_plan("Phase two").unwrap();
    scene.put_in_force().unwrap();
    assert!(!scene.is_draft() && open(&folder).campus.plan == scene.campus.plan);
    assert!(fs::read_to_string(folder.path().join("scene.toml")).unwrap().starts_with("version = 1 # ours\n"));
}

#[test]
fn a_plan_that_cannot_be_read_leaves_the_open_one() {
    let folder = site();
    let mut scene = open(&folder);
    move_east(&mut scene, "way/2", 1.0);
    scene.save().unwrap();
    fs::write(folder.path().join("plans/broken.toml"), "version = 1\n[buildings").unwrap();
    assert!(scene.open_plan("broken").is_err() && scene.open_plan("missing").is_err());
    assert_eq!((&*scene.plan_name, east_of(&scene, "way/2")), ("default", 1.0));
}

#[test]
fn a_draft_rescues_edits_to_a_plan_that_someone_else_has_changed() {
    let folder = site();
    let [mut ours, mut theirs] = [(); 2].map(|()| open(&folder));
    move_east(&mut theirs, "way/2", 1.0);
    theirs.save().unwrap();
    move_east(&mut ours, "way/2", 2.0);
    assert!(ours.save().unwrap_err().to_string().contains("draft"));
    ours.start_draft("ours").unwrap();
    theirs.open_plan("ours").unwrap();
    assert_eq!((east_of(&open(&folder), "way/2"), east_of(&theirs, "way/2")), (1.0, 2.0));
}

#[test]
fn unsaved_work_is_offered_only_once_its_window_has_gone_and_only_to_its_scene() {
    let (folder, other, kept) = (site(), site(), TempDir::new().unwrap());
    let mut scene = open(&folder);
    scene.start_draft("idea").unwrap();
    move_east(&mut scene, "way/2", 7.0);
    let journal = RecoveryJournal::begin(kept.path(), &scene).unwrap();
    journal.write(&scene).unwrap();
    assert!(RecoveredWork::find(kept.path(), &scene).is_none());
    drop(journal);
    assert!(RecoveredWork::find(kept.path(), &open(&other)).is_none());

    let mut again = support::open(folder.path().join("scene.toml"), &[]);
    let leftover = found(kept.path(), &again);
    leftover.open_plan(&mut again).unwrap();
    leftover.restore(&mut again);
    assert_eq!((&*again.plan_name, east_of(&again, "way/2"), again.unsaved()), ("idea", 7.0, true));
    leftover.into_journal().discard();
    assert_eq!(fs::read_dir(kept.path()).unwrap().count(), 0);
}

#[test]
fn restoring_keeps_what_others_have_saved_since() {
    let (folder, kept) = (site(), TempDir::new().unwrap());
    let [mut ours, mut theirs] = [(); 2].map(|()| open(&folder));
    move_east(&mut ours, "way/2", 7.0);
    ours.campus.duplicate(&[LIBRARY], Vec2::NEG_Y * 50.0);
    RecoveryJournal::begin(kept.path(), &ours).unwrap().write(&ours).unwrap();
    move_east(&mut theirs, "way/3", 1.0);
    theirs.campus.duplicate(&[HALL], Vec2::NEG_Y * 50.0);
    theirs.save().unwrap();

    let mut again = open(&folder);
    found(kept.path(), &again).restore(&mut again);
    assert_eq!((east_of(&again, "way/2"), east_of(&again, "way/3"), again.campus.buildings.len()), (7.0, 1.0, 4));
}

/// A process that another test is starting shares this one's locks for a moment.
fn found(kept: &std::path::Path, scene: &Scene) -> RecoveredWork {
    let mut tries = (0..500).map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        RecoveredWork::find(kept, scene)
    });
    tries.find_map(|found| found).unwrap()
}
