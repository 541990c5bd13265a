//! The scene files, as they are built in and as people get them wrong.

use campus_roam::{
    formats::scene,
    plugins::shared::{ActiveScene, SceneScoped},
    render::DrawList,
};

use super::*;

#[test]
fn mistakes_are_named_with_their_line() {
    let room = "kind = \"projector\"\n[room]\n";
    let arm = "kind = \"arm\"\n[arm]\n";
    for (text, said) in [
        (format!("{room}projector = {{ at = [1, 1], throw_ratio = 0 }}"), "`throw_ratio` is out of range"),
        (format!("{room}projector = {{ at = [1, 1], aspect = \"16:0\" }}"), "such as \"16:9\""),
        (format!("{room}lamp = [1, 0, 1]"), "`lamp` is out of range"),
        (format!("{room}view = {{ from = [1, 1, 1], to = [1, 1, 1] }}"), "no direction"),
        (format!("{room}objects = [{{ shape = \"box\", size = [1, 1, 1], repeat.count = 5000 }}]"), "at most 1000"),
        (format!("{arm}links = []"), "from 1 to 8 links"),
        (format!("{arm}links = [{{ angle = 100, limits = [0, 90] }}]"), "`angle` is out of range"),
        (format!("{arm}links = [{{ lenght = 1 }}]"), "length"),
        ("kind = \"arm\"\n\n[room]".to_owned(), "only a projector scene"),
        ("kind = \"arm\"\n\n[[projectors]]\nat = [0, 0]".to_owned(), "not a campus"),
    ] {
        let error = format!("{:#}", scene::read("scene.toml", format!("version = 1\n{text}").as_bytes()).unwrap_err());
        assert!(error.contains(said) && error.contains("scene.toml:4"), "{error}");
    }
}

#[test]
fn an_aspect_is_read_however_it_is_written() {
    for written in ["\"16:8\"", "\"2 : 1\"", "\"1920x960\"", "\"2\"", "2", "2.0"] {
        let text = format!("version = 1\nkind = \"projector\"\nroom.projector = {{ at = [1, 1], aspect = {written} }}");
        let (file, _) = scene::read("scene.toml", text.as_bytes()).unwrap();
        assert_eq!(file.room.unwrap().projector.aspect.unwrap().ratio(), 2.0);
    }
}

#[test]
fn a_picture_that_cannot_be_read_fails_the_render_by_name() {
    let folder = folder("kind = \"projector\"\nroom.projector = { at = [1, 1], file = \"broken.png\" }");
    std::fs::write(folder.path().join("broken.png"), b"\x89PNG\r\n\x1a\nand no more").unwrap();
    let output = support::campus(&[&"render", &folder.path(), &"-o", &folder.path().join("out.png")]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("broken.png"));
}

#[test]
fn going_from_one_scene_to_the_other_and_back_leaves_nothing_behind() {
    let mut offscreen = open(Path::new("projector"), Quality::Low);
    let mut visit = |name: &str| {
        let scene = support::open(name, &[]);
        let time = scene.time(None).unwrap();
        ActiveScene::open(offscreen.world(), scene, time);
        let picture = Shot::take(&mut offscreen, Eye::default(), 0.0).picture;
        let world = offscreen.world();
        (picture, world.query::<&SceneScoped>().iter(world).count(), world.resource::<DrawList>().items.len())
    };
    let [room, arm, room_again, arm_again] = ["projector", "arm", "projector", "arm"].map(&mut visit);
    assert!(room == room_again && arm == arm_again && room != arm);
}
