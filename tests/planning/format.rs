use campus_roam::formats::plan;

use super::*;

fn with_plan(text: &str) -> TempDir {
    let folder = site();
    fs::create_dir(folder.path().join("plans")).unwrap();
    fs::write(folder.path().join("plans/default.toml"), text).unwrap();
    folder
}

#[test]
fn the_example_in_the_manual_is_a_plan() {
    let example = include_str!("../../docs/plans.md").split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let plan = plan::read("plans.md", example.as_bytes()).unwrap();
    assert_eq!([plan.buildings.len(), plan.paths.len(), plan.trees.len(), plan.props.len()], [4, 1, 1, 1]);
}

#[test]
fn a_mistake_is_told_with_its_line_and_cure() {
    for (entry, told) in [
        ("[buildings.a]\nfloors = 0", "from 1 to 200"),
        ("[buildings.a]\nroof = \"gabeld\"", "gabled"),
        ("[buildings.a]\ndemolish = true", "demolished"),
        ("[buildings.a]\noutline = [[0, 0], [0, 0.001]]", "3 to 1000 corners"),
        ("[buildings.a]\noutline = [[0, 0], [1e-3, 1e-3], [0, 1e-3], [1e-3, 0]]", "cross"),
        ("[buildings.a]\noutline = [[0, 0], [1, 1], [0, 1]]", "at most"),
        ("[buildings.a]\ndoor = [0, 0]", "drawn"),
        ("[[paths]]\npoints = [[0, 0], [0, 0]]", "long"),
        ("[[trees]]\nkind = \"conifr\"\nat = [0, 0]", "conifer"),
        ("[[trees]]\nat = [122, 47]", "latitude"),
    ] {
        let error = plan::read("p.toml", format!("version = 1\n{entry}\n").as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with("p.toml:3") && error.contains(told), "{error}");
    }
}

#[test]
fn an_outline_may_repeat_its_corners() {
    let corners = "[0.001, 0], [0.001, 0.0002], [0.0012, 0.0002], [0.0012, 0]";
    let drawn = |corners: &str| {
        let folder = with_plan(&format!("version = 1\n[buildings.lab]\noutline = [{corners}]"));
        open(&folder).campus.buildings[2].clone()
    };
    assert_eq!(drawn(corners), drawn(&format!("[0.001, 0], {corners}, [0.001, 0]")));
}

#[test]
fn what_is_off_the_map_or_has_lost_its_original_is_reported_and_kept() {
    let written = "version = 1\n\n[buildings.twin]\ncopy_of = \"way/9\"\n\n[[trees]] # swapped\nat = [0, 50]\n";
    let folder = with_plan(written);
    let mut scene = open(&folder);
    let warnings = scene.campus.report.warnings.join("\n");
    assert!(warnings.contains("tree 1 is outside the map") && warnings.contains("way/9"), "{warnings}");
    assert_eq!((scene.campus.buildings.len(), scene.campus.trees.len()), (2, 1));
    scene.campus.apply(scene.campus.without(&[HALL]));
    scene.save().unwrap();
    let saved = fs::read_to_string(folder.path().join("plans/default.toml")).unwrap();
    assert_eq!(saved.replace("\n[buildings.\"way/3\"] # Hall\ndemolished = true\n", ""), written);
}

#[test]
fn comments_stay_with_their_trees_when_one_before_them_goes() {
    let trees = "\n# Jubilee\n[[trees]]\nat = [0.001, 0] # surveyed\nheight = 4\n";
    let folder = with_plan(&format!("version = 1\n\n[[trees]]\nat = [0.001, 0.001]\n{trees}"));
    let mut scene = open(&folder);
    scene.campus.apply(scene.campus.without(&[CampusObject::Tree(0)]));
    scene.save().unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("plans/default.toml")).unwrap(), format!("version = 1\n{trees}"));
}
