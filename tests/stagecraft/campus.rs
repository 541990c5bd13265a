//! Projectors on a campus.

use campus_roam::{
    campus::Pose,
    formats::scene::{Aspect, Projector},
    plugins::shared::{ActiveScene, Clock},
    render::DrawList,
};

use super::*;

/// A windowless block 40 m square and 30 m high, whose south wall is at z = 20.
const MAP: &str = r##"<osm version="0.6">
  <bounds minlat="44.997" minlon="-0.004" maxlat="45.003" maxlon="0.004"/>
  <node id="1" lat="44.99982" lon="-0.0002536"/> <node id="2" lat="44.99982" lon="0.0002536"/>
  <node id="3" lat="45.00018" lon="0.0002536"/> <node id="4" lat="45.00018" lon="-0.0002536"/>
  <way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/><tag k="building" v="silo"/>
    <tag k="height" v="30"/><tag k="roof:shape" v="flat"/><tag k="building:colour" v="#dddddd"/></way>
</osm>"##;
/// 40 m south of that wall, on which its picture is 20 m square.
const PROJECTOR: &str = "[[projectors]]\nat = [44.99946, 0]\nheight = 14\nthrow_ratio = 2\nfile = \"quarters.png\"\n";
const ON_THE_WALL: [[f32; 3]; 4] = [[-5.0, 19.0, 20.0], [5.0, 19.0, 20.0], [-5.0, 9.0, 20.0], [5.0, 9.0, 20.0]];

fn campus(more: &str) -> TempDir {
    let look = "look = { planting = false, time = \"2027-03-20T23:00Z\" }";
    let folder = folder(&format!("layers = [{{ file = \"map.osm\" }}]\n{look}\n{more}"));
    std::fs::write(folder.path().join("map.osm"), MAP).unwrap();
    folder
}

fn from(offscreen: &mut Offscreen, eye: [f32; 3]) -> Shot {
    Shot::take(offscreen, Eye { pose: Pose::looking_at(eye.into(), Vec3::Y * 10.0), ..Eye::default() }, 0.0)
}

/// The channels that the projector raises, over the 2 m round a point.
fn gain(lit: &Shot, dark: &Shot, point: [f32; 3]) -> [u8; 3] {
    let points = (0..25).map(|i| Vec3::from(point) + Vec3::new((i % 5 - 2) as f32, (i / 5 - 2) as f32, 0.0) * 0.4);
    let mean =
        |shot: &Shot| points.clone().map(|point| Vec3::from(shot.colour(point).map(f32::from))).sum::<Vec3>() / 25.0;
    (mean(lit) - mean(dark)).to_array().map(|gain| if gain > 35.0 { 255 } else { 0 })
}

/// With the scene's projectors, and then with none.
fn on_and_off(offscreen: &mut Offscreen, eye: [f32; 3]) -> [Shot; 2] {
    let lit = from(offscreen, eye);
    let projectors = std::mem::take(&mut offscreen.world().resource_mut::<ActiveScene>().file.projectors);
    let dark = from(offscreen, eye);
    assert!(offscreen.world().resource::<DrawList>().custom_draws.is_empty());
    offscreen.world().resource_mut::<ActiveScene>().file.projectors = projectors;
    [lit, dark]
}

#[test]
fn a_picture_shows_on_the_near_wall_at_night_and_hardly_by_day() {
    let folder = campus(PROJECTOR);
    for quality in [Quality::Low, Quality::High] {
        let mut offscreen = open(folder.path(), quality);
        let [lit, dark] = on_and_off(&mut offscreen, [25.0, 12.0, 70.0]);
        assert_eq!(ON_THE_WALL.map(|point| gain(&lit, &dark, point)), QUARTERS);
        assert_eq!([9.0, 11.2].map(|x| gain(&lit, &dark, [x, 19.0, 20.0])), [QUARTERS[1], [0; 3]]);
        let [lit, dark] = on_and_off(&mut offscreen, [0.0, 12.0, -70.0]);
        assert!(lit.picture == dark.picture, "light came through the building");

        let noon = offscreen.scene().time(Some("2027-03-20T12:00Z")).unwrap();
        offscreen.world().insert_resource(Clock(noon));
        let [lit, dark] = on_and_off(&mut offscreen, [25.0, 12.0, 70.0]);
        assert_eq!(ON_THE_WALL.map(|point| gain(&lit, &dark, point)), [[0; 3]; 4]);
    }
}

#[test]
fn a_thing_in_the_way_shades_the_wall_and_the_ground_is_lit() {
    let board = "pieces = [{ shape = \"box\", size = [3, 3, 0.2], offset = [2.5, 16.5, 0] }]";
    let folder = campus(&format!("{PROJECTOR}[[props]]\nat = [44.99964, 0]\nheading = 180\n{board}"));
    let mut offscreen = open(folder.path(), Quality::Low);
    let [lit, dark] = on_and_off(&mut offscreen, [25.0, 12.0, 70.0]);
    assert_eq!(ON_THE_WALL.map(|point| gain(&lit, &dark, point)), [QUARTERS[0], [0; 3], QUARTERS[2], QUARTERS[3]]);

    offscreen.world().resource_mut::<ActiveScene>().file.projectors[0].pitch = -30.0;
    let [lit, dark] = on_and_off(&mut offscreen, [25.0, 40.0, 90.0]);
    assert_eq!(gain(&lit, &dark, [3.0, 0.0, 27.0]), QUARTERS[1]);
}

#[test]
fn a_landmark_takes_the_picture_and_shades_the_wall() {
    let folder = campus(&format!("{PROJECTOR}[[landmarks]]\nmodel = \"sheet.obj\"\nat = [44.99964, 0]\nheight = 15"));
    std::fs::write(folder.path().join("sheet.obj"), "v 0 0 0\nv 9 0 0\nv 9 3 0\nv 0 3 0\nf 1 2 3 4\n").unwrap();
    let [lit, dark] = on_and_off(&mut open(folder.path(), Quality::Low), [25.0, 12.0, 70.0]);
    assert_eq!([-2.5, 2.5].map(|x| gain(&lit, &dark, [x, 16.5, 40.0])), QUARTERS[..2]);
    assert_eq!(ON_THE_WALL.map(|point| gain(&lit, &dark, point)), [[0; 3], [0; 3], QUARTERS[2], QUARTERS[3]]);
}

#[test]
fn a_placed_projector_is_unsaved_work_until_it_is_saved_with_its_picture() {
    let (folder, elsewhere) = (campus("# Mine\n"), folder(""));
    let mut scene = support::open(folder.path(), &[]);
    assert_eq!(scene.name_for(&folder.path().join("quarters.png")).unwrap(), "quarters.png");
    std::fs::rename(elsewhere.path().join("quarters.png"), elsewhere.path().join("poster.png")).unwrap();
    let file = scene.name_for(&elsewhere.path().join("poster.png")).ok();
    let placed = Projector { file, aspect: Some(Aspect(16.0, 9.0)), ..Projector::new(scene.campus.frame.origin) };
    scene.file.projectors.push(placed.clone());
    assert!(scene.unsaved());
    scene.save().unwrap();
    assert!(!scene.unsaved());
    assert_eq!(support::open(folder.path(), &[]).file.projectors, [placed]);
    assert!(std::fs::read_to_string(folder.path().join("scene.toml")).unwrap().contains("# Mine"));

    let copy = elsewhere.path().join("copy");
    scene.save_as(&copy).unwrap();
    assert_eq!(support::open(&copy, &[]).file.projectors[0].file.as_deref(), Some("poster.png"));
    assert!(copy.join("poster.png").exists());
}
