//! Sun, shade, night and weather.

use campus_roam::{formats::plan, plugins::shared::ActiveScene};

use super::*;

/// Solar noon at the equinox, when the sun stands due south and 45° high.
const EQUINOX: &str = "2027-03-20T12:07Z";
/// Solar noon at midsummer, when it stands 68.44° high.
const MIDSUMMER: &str = "2027-06-21T12:02Z";

/// Metres from the tower's north wall to the end of its shadow.
fn shadow_length(picture: &Overhead) -> f32 {
    let lit = picture.brightness(Vec2::new(0.0, -90.0));
    let tip =
        (0..170).map(|i| 90.0 - i as f32 / 2.0).find(|north| picture.brightness(Vec2::new(0.0, -north)) < lit * 0.82);
    tip.expect("a shadow") - 5.0
}

#[test]
fn a_towers_shadow_is_as_long_as_the_suns_height_implies() {
    let folder = tower_scene("");
    for (time, altitude, quality) in [(EQUINOX, 44.86_f32, Quality::Low), (MIDSUMMER, 68.44, Quality::High)] {
        let length = shadow_length(&Overhead::new(&mut open(folder.path(), time, quality)));
        let implied = TOWER_HEIGHT / altitude.to_radians().tan();
        assert!((length - implied).abs() < 1.0, "{length} m at {time}, where {implied} m is right");
    }
}

#[test]
fn a_shadow_follows_its_building() {
    let mut offscreen = open(tower_scene("").path(), EQUINOX, Quality::Low);
    let (old, new) = (Vec2::new(0.0, -30.0), Vec2::new(40.0, -30.0));
    let before = Overhead::new(&mut offscreen);
    let moved = plan::read("plan", b"version = 1\n[buildings.\"way/1\"]\neast = 40\n").unwrap();
    offscreen.world().resource_mut::<ActiveScene>().campus.apply(moved);
    let after = Overhead::new(&mut offscreen);
    assert!(before.brightness(old) < 0.8 * after.brightness(old));
    assert!(after.brightness(new) < 0.8 * before.brightness(new));
}

#[test]
fn night_is_dark_but_for_some_windows() {
    let folder = tower_scene("");
    let [day, night] = [EQUINOX, "2027-03-20T23:00Z"]
        .map(|time| look(&mut open(folder.path(), time, Quality::Low), Vec3::new(0.0, 20.0, 25.0), 0.0, 0.0));
    assert!(mean_brightness(&night) < 0.45 * mean_brightness(&day));
    let glowing = night.pixels().filter(|pixel| pixel[0] > 150 && pixel[0] > pixel[2].saturating_add(40)).count();
    assert!(glowing > 300, "{glowing} pixels of lit window");
}

#[test]
fn fog_hides_what_a_clear_day_shows() {
    let [clear, foggy] = ["clear", "foggy"].map(|weather| {
        let folder = tower_scene(&format!("sky.weather = \"{weather}\"\n"));
        let picture = look(&mut open(folder.path(), EQUINOX, Quality::Low), Vec3::new(0.0, 38.0, 320.0), 0.0, 0.0);
        let beside = picture.get_pixel(SIDE / 2 + 30, SIDE / 2);
        middle(&picture)[2].abs_diff(beside[2])
    });
    assert!(foggy < 6 && clear > 25, "the tower's contrast is {clear} when clear and {foggy} in fog");
}
