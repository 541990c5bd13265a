//! The ground's tiles, and the several shaders that draw each.

use super::*;

/// The sun is then too low to glint in a view straight down.
const EVENING: &str = "2027-06-21T17:00Z";

/// A square pond, from 22 to 78 m east and as far south.
pub(super) const POND: &str = r#"<node id="5" lat="44.9993" lon="0.00028"/> <node id="6" lat="44.9993" lon="0.00099"/>
  <node id="7" lat="44.9998" lon="0.00099"/> <node id="8" lat="44.9998" lon="0.00028"/>
  <way id="2"><nd ref="5"/><nd ref="6"/><nd ref="7"/><nd ref="8"/><nd ref="5"/><tag k="natural" v="water"/></way>
</osm>"#;

fn with_pond() -> Offscreen {
    let folder = tower_scene("");
    std::fs::write(folder.path().join("map.osm"), MAP.replace("</osm>", POND)).unwrap();
    open(folder.path(), EVENING, Quality::Low)
}

#[test]
fn a_pond_is_whole_from_any_height() {
    let mut offscreen = with_pond();
    for height in [45.0, 150.0, 900.0] {
        let picture = look(&mut offscreen, Vec3::new(50.0, height, 50.0), 0.0, -90.0);
        for (x, y, pixel) in picture.enumerate_pixels() {
            let offset = (Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
            let (out, margin) = (offset.abs().max_element() * height - 28.0, 2.0 + height / 100.0);
            let is_blue = pixel[2] > pixel[0];
            let is_judged = out < -margin || (margin..margin + 3.0).contains(&out);
            assert!(!is_judged || is_blue == (out < 0.0), "{pixel:?} at {out} m from the shore, from {height} m");
        }
    }
}

#[test]
fn a_picture_owes_nothing_to_those_before_it() {
    let (mut offscreen, eye) = (with_pond(), Vec3::new(20.0, 2.0, 90.0));
    let first = look(&mut offscreen, eye, 0.0, 5.0);
    look(&mut offscreen, Vec3::new(-200.0, 3000.0, 0.0), 90.0, -60.0);
    assert!(look(&mut offscreen, eye, 0.0, 5.0) == first);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn real_paving_has_no_dark_blot_where_its_patches_are_brightest() {
    let folder = TempDir::new().unwrap();
    let (map, file) = (support::data("climates/san-marcos-lima.osm.gz"), folder.path().join("paving.png"));
    let view = "--at=-12.057901,-77.081347 --heading 3 --pitch 5 --size 320x180 --quality low".split(' ');
    assert!(
        support::command().arg("render").arg(map).args(view).arg("-o").arg(&file).output().unwrap().status.success()
    );
    let picture = image::open(file).unwrap().into_luma8();
    let row = Vec::from_iter((0..140).map(|x| u32::from(picture[(x, 178)][0])));
    assert!(10 * row.iter().min().unwrap() > 8 * row.iter().max().unwrap(), "{row:?}");
}
