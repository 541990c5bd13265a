//! Nothing is lost in a save.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Duration,
};

use campus_roam::{
    campus::seed,
    formats::{
        geodesy::LatLon,
        plan::{self, Plan},
        scene::{Stop, Tour, Travel, View},
    },
};

use super::*;
use crate::support::open;

const PLAN: &str = "plans/default.toml";

const TOURED: &str = r#"version = 1 # as sent
layers = [{ file = "map.json" }]

# For open days.
[[tours]]
name = 'Day'

# Begin here.
[[tours.stops]]
place = "Hall 1"
pause = 4 # not longer

[tours.stops.view]
at = [52.0, -1.0]

# Mind the step.
[[tours.stops]]
place = "Hall 2"

[look] # keep
visibility = 9_00
"#;

#[test]
fn a_move_is_there_on_reopening_and_only_the_plan_is_written() {
    let folder = folder_with(SCENE);
    let before = contents(&folder);
    let mut scene = open(folder.path(), &[]);
    scene.save().unwrap();
    assert_eq!(contents(&folder), before);

    move_east(&mut scene, "way/2", 1.0 / 3.0);
    assert!(scene.unsaved());
    scene.save().unwrap();
    assert!(!scene.unsaved());
    assert_eq!(**open(folder.path(), &[]).campus.buildings, **scene.campus.buildings);
    assert_mentions(&text_of(&folder, PLAN), &["version = 1", "[buildings.\"way/2\"] # Hall 2"]);
    let mut after = contents(&folder);
    after.retain(|path, _| !path.starts_with(folder.path().join("plans")));
    assert_eq!(after, before);
}

#[test]
fn a_plan_keeps_its_comments_order_and_line_ends() {
    let written = "# Ours\r\nversion = 1\r\n\r\n# Agreed in May\r\n[buildings.\"way/3\"]\r\nturn = 1_5\r\neast = 2 # roughly\r\n\r\n\
                   [buildings.'way/1']\r\nnorth = 7\r\n# The end\r\n";
    let folder = folder_with(SCENE);
    put(&folder, PLAN, written);
    let mut scene = open(folder.path(), &[]);
    move_east(&mut scene, "way/3", 9.5);
    scene.save().unwrap();
    assert_eq!(text_of(&folder, PLAN), written.replace("east = 2", "east = 9.5"));
}

#[test]
fn edits_go_to_the_plan_in_force() {
    let folder = folder_with(&format!("plan = \"b\"\n{SCENE}"));
    put(&folder, "plans/b.toml", "version = 1\nbuildings = { \"way/1\" = { east = 1 } }\n");
    put(&folder, "plans/c.toml", plan::EMPTY);
    let mut scene = open(folder.path(), &[]);
    move_east(&mut scene, "way/2", 5.0);
    scene.save().unwrap();
    let edits = |plan: &str| {
        scene::load(&OpenRequest { plan: Some(plan.into()), ..request(&folder) }, &|_, _| {})
            .unwrap()
            .campus
            .plan
            .buildings
            .len()
    };
    assert_eq!([edits("b"), edits("c"), edits("default")], [2, 0, 0]);
}

#[test]
fn comments_follow_stops_that_are_reordered_and_edited() {
    let folder = folder_with(TOURED);
    let mut scene = open(folder.path(), &[]);
    let stops = &mut scene.file.tours[0].stops;
    stops[0].pause = Some(2.1);
    stops.reverse();
    let view = Some(View { at: LatLon { lat: 52.0, lon: -1.001 }, heading: 0.1, ..View::default() });
    stops.insert(1, Stop { view, text: Some("Two\n\"lines\"".into()), travel: Travel::Fly, ..Stop::default() });
    let other = Tour { name: "Night".into(), stops: stops.clone(), ..Tour::default() };
    scene.file.tours.insert(0, other);
    scene.save().unwrap();

    assert_eq!(open(folder.path(), &[]).file, scene.file);
    let kept = [
        "version = 1 # as sent",
        "# For open days.\n[[tours]]\nname = 'Day'\n\n# Mind the step.\n[[tours.stops]]\nplace = \"Hall 2\"",
        "# Begin here.\n[[tours.stops]]\nplace = \"Hall 1\"\npause = 2.1 # not longer",
        "heading = 0.1\n",
        "[look] # keep\nvisibility = 9_00\n",
    ];
    assert_mentions(&text_of(&folder, "scene.toml"), &kept);
}

#[test]
fn a_tour_that_would_not_open_is_not_saved() {
    let folder = folder_with(TOURED);
    for stop in
        [Stop::default(), Stop { place: Some("Hall 1".into()), photo: Some("none.jpg".into()), ..Stop::default() }]
    {
        let mut scene = open(folder.path(), &[]);
        scene.file.tours[0].stops.push(stop);
        assert!(scene.save().is_err());
        assert_eq!(text_of(&folder, "scene.toml"), TOURED);
    }
}

#[test]
fn someone_elses_change_is_kept_and_so_are_ours() {
    let folder = folder_with(SCENE);
    let [mut ours, mut theirs] = [(); 2].map(|()| open(folder.path(), &[]));
    move_east(&mut theirs, "way/1", 1.0);
    theirs.save().unwrap();
    let before = contents(&folder);
    move_east(&mut ours, "way/2", 2.0);
    assert_mentions(&ours.save().unwrap_err().to_string(), &["default.toml", "someone else"]);
    assert_eq!(contents(&folder), before);

    let elsewhere = TempDir::new().unwrap();
    ours.save_as(elsewhere.path()).unwrap();
    assert_eq!(open(elsewhere.path(), &[]).campus.plan.buildings.keys().collect::<Vec<_>>(), ["way/2"]);
}

#[test]
#[cfg(unix)]
fn a_read_only_folder_or_plan_keeps_the_edits_for_another_try() {
    use std::os::unix::fs::PermissionsExt;
    for protected in ["plans", PLAN] {
        let folder = folder_with(SCENE);
        put(&folder, PLAN, plan::EMPTY);
        let mut scene = open(folder.path(), &[]);
        move_east(&mut scene, "way/1", 3.0);
        let set_mode =
            |mode| fs::set_permissions(folder.path().join(protected), fs::Permissions::from_mode(mode)).unwrap();
        set_mode(0o555);
        assert_mentions(&scene.save().unwrap_err().to_string(), &["read-only", "still open"]);
        assert_eq!(text_of(&folder, PLAN), plan::EMPTY);
        set_mode(0o755);
        scene.save().unwrap();
        assert_eq!(open(folder.path(), &[]).campus.plan, scene.campus.plan);
    }
}

#[test]
fn a_built_in_scene_becomes_a_folder_that_takes_later_saves() {
    let place = TempDir::new().unwrap();
    let mut scene = open("demo", &[]);
    let id = scene.campus.buildings[0].id.clone();
    move_east(&mut scene, &id, 3.0);
    assert!(scene.save().is_err() && !scene.suggested_folder().exists());
    scene.save_as(&place.path().join("mine")).unwrap();
    move_east(&mut scene, &id, 4.0);
    scene.save().unwrap();
    let reopened = open(place.path().join("mine"), &[]);
    assert_eq!((&reopened.file, &reopened.campus.plan), (&scene.file, &scene.campus.plan));
    assert_mentions(&scene.save_as(place.path()).unwrap_err().to_string(), &["not empty"]);
}

#[test]
fn a_copy_gathers_outside_files_and_every_plan() {
    let (old, new) = (folder_with(SCENE), TempDir::new().unwrap());
    let scene = "version = 1\nlayers = [\n  { file = \"../map.json\" }, # shared\n  { file = \"map.json\" },\n]\n";
    put(&old, "inner/scene.toml", scene);
    put(&old, "inner/map.json", map_of(&[4]));
    put(&old, "inner/plans/draft.toml", "version = 1 # draft\n");
    open(old.path().join("inner"), &[]).gather_as(new.path()).unwrap();
    drop(old);
    assert_eq!(open(new.path(), &[]).campus.buildings.len(), 4);
    assert_eq!(text_of(&new, "scene.toml"), scene.replace("../", "2/"));
    assert_eq!(text_of(&new, "plans/draft.toml"), "version = 1 # draft\n");
}

/// Names the scene folder for a test that is running as its own child.
const CHILD_FOLDER: &str = "CAMPUS_TEST_CHILD_FOLDER";

/// The command line that runs just `test`, of this module.
fn as_child(test: &str) -> [std::ffi::OsString; 4] {
    let name = format!("{}::{test}", module_path!().split_once("::").unwrap().1);
    [std::env::current_exe().unwrap().into(), name.into(), "--exact".into(), "--nocapture".into()]
}

/// A plan whose every entry has the same move, so that a mixture of two would show.
fn uniform_plan(east: f64) -> Plan {
    let edits = (1..=40).map(|id| (format!("way/{id}"), BuildingEdit { east, ..Default::default() }));
    Plan { buildings: edits.collect(), ..Plan::default() }
}

#[test]
fn saves_killed_at_random_never_leave_a_half_written_plan() {
    if let Some(folder) = std::env::var_os(CHILD_FOLDER) {
        let mut scene = open(folder, &[]);
        let first = scene.campus.plan.buildings["way/1"].east + 1.0;
        for step in 0..1000 {
            scene.campus.apply(uniform_plan((first + f64::from(step)) % 1000.0));
            eprintln!("saving");
            scene.save().unwrap();
        }
        return;
    }
    let folder = folder_with(&format!("time_zone = \"UTC\"\n{SCENE}"));
    put(&folder, PLAN, plan::rewrite(PLAN, plan::EMPTY.as_bytes(), &uniform_plan(1.0), |_| None).unwrap());
    let mut seen = std::collections::BTreeSet::new();
    for round in 0..200 {
        let [program, args @ ..] = as_child("saves_killed_at_random_never_leave_a_half_written_plan");
        let mut child = Command::new(program)
            .args(args)
            .env(CHILD_FOLDER, folder.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        // The kill comes during the second save or soon after.
        assert_eq!(lines.nth(1).unwrap().unwrap(), "saving");
        std::thread::sleep(Duration::from_micros((seed::unit(round, 0) * 4000.0) as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        let found = plan::read(PLAN, text_of(&folder, PLAN).as_bytes()).unwrap();
        let east = found.buildings["way/1"].east;
        assert_eq!(found, uniform_plan(east));
        seen.insert(east as u32);
    }
    assert!(seen.len() > 20, "the saves did not take: {seen:?}");

    let mut scene = open(folder.path(), &[]);
    scene.campus.apply(uniform_plan(0.5));
    scene.save().unwrap();
    assert_eq!(Vec::from_iter(contents(folder.path().join("plans")).into_keys()), [folder.path().join(PLAN)]);
}

/// A limit on the size of files stands in for a full disk.
#[test]
#[cfg(unix)]
fn running_out_of_room_keeps_the_old_file_and_leaves_nothing_behind() {
    if let Some(folder) = std::env::var_os(CHILD_FOLDER) {
        let mut scene = open(&folder, &[]);
        scene.campus.apply(uniform_plan(5.0));
        assert_mentions(&scene.save().unwrap_err().to_string(), &["cannot write", "still open"]);
        assert!(scene.save_as(&Path::new(&folder).join("a/copy")).is_err() && scene.unsaved());
        return;
    }
    let folder = folder_with(SCENE);
    put(&folder, PLAN, plan::EMPTY);
    let before = contents(&folder);
    let test = as_child("running_out_of_room_keeps_the_old_file_and_leaves_nothing_behind");
    let limited = ["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh"];
    let output = Command::new("sh").args(limited).args(test).env(CHILD_FOLDER, folder.path()).output().unwrap();
    assert_mentions(&String::from_utf8_lossy(&output.stdout), &["1 passed"]);
    assert_eq!(contents(&folder), before);
}

#[test]
fn models_of_one_name_are_copied_to_folders_of_their_own() {
    let elsewhere = tempfile::TempDir::new().unwrap();
    let landmark = |name: &str, text: &str| {
        format!("[[landmarks]]\nmodel = '{}'\nat = [52, -1]\n", put(&elsewhere, name, text).display())
    };
    let first = landmark("old/hall.obj", "v 0 0 0\nv 4 0 0\nv 0 4 4\nf 1 2 3\n");
    let second = landmark("new/hall.wrl", "#VRML V2.0 utf8\nShape { geometry Box {} }");
    let folder = folder_with(&[SCENE, &first, &second].concat());
    let copy = folder.path().join("copy");
    scene::load(&request(&folder), &|_, _| {}).unwrap().gather_as(&copy).unwrap();
    assert_eq!(open(&copy, &[]).file.models(), ["models/hall-2/hall.obj", "models/hall/hall.wrl"]);
}

#[test]
fn a_renamed_folder_is_not_made_again_and_takes_the_edits_under_its_new_name() {
    let place = TempDir::new().unwrap();
    let [old, new] = ["old", "new"].map(|name| place.path().join(name));
    fs::rename(folder_with(SCENE).path(), &old).unwrap();
    let mut scene = open(&old, &[]);
    fs::rename(&old, &new).unwrap();
    assert!(scene.save().is_err(), "even with no edits, the scene is not there");
    move_east(&mut scene, "way/1", 3.0);
    for outcome in [scene.save(), scene.start_draft("b"), scene.put_in_force(), scene.save_as(&old)] {
        assert_mentions(&outcome.unwrap_err().to_string(), &["renamed, moved or removed", "still open"]);
    }
    assert!(!old.exists() && scene.unsaved());
    scene.save_as(&new).unwrap();
    assert_eq!((scene.folder(), open(&new, &[]).campus.plan), (Some(&*new), scene.campus.plan.clone()));
}

#[test]
fn a_plan_that_was_removed_is_saved_again_though_it_has_no_new_edits() {
    let folder = folder_with(SCENE);
    let written = "version = 1\nbuildings = { \"way/1\" = { east = 1 } }\n";
    let path = put(&folder, PLAN, written);
    let mut scene = open(folder.path(), &[]);
    fs::remove_file(path).unwrap();
    scene.save().unwrap();
    assert_eq!(text_of(&folder, PLAN), written);
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_permissions_and_work_in_progress_beside_it_stays() {
    use std::os::unix::fs::PermissionsExt;

    use campus_roam::io::{files, staging::StagingFolder};
    let folder = TempDir::new().unwrap();
    let (path, in_use) = (put(&folder, "a", "old"), StagingFolder::new_in(folder.path()).unwrap());
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    files::write(&path, b"new").unwrap();
    assert_eq!((text_of(&folder, "a"), path.metadata().unwrap().permissions().mode() & 0o777), ("new".into(), 0o640));
    assert!(in_use.path().exists());
}

#[test]
fn edits_outlive_a_folder_that_has_gone_for_good() {
    let (folder, rescue) = (folder_with(TOURED), TempDir::new().unwrap());
    let mut scene = open(folder.path(), &[]);
    move_east(&mut scene, "way/1", 3.0);
    scene.file.tours[0].stops.pop();
    drop(folder);
    scene.save_as(rescue.path()).unwrap();
    assert_mentions(&scene.ensure_whole().unwrap_err().to_string(), &["will not open", "map.json"]);
    put(&rescue, "map.json", map_of(&[1, 2, 3]));
    scene.ensure_whole().unwrap();
    let reopened = open(rescue.path(), &[]);
    assert_eq!((&reopened.file, &reopened.campus.plan), (&scene.file, &scene.campus.plan));
}
