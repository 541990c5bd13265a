//! Climates, seasons, rain and snow.

use campus_roam::plugins::shared::{ActiveScene, Clock, UserSettings};

use super::*;

const JULY: &str = "2027-07-20T12:00Z";
const JANUARY: &str = "2027-01-20T12:00Z";

/// The tower's map, with a tree 50 m to the east and a square 50 m to the west.
fn scene(look: &str, weather: &str) -> TempDir {
    let folder = tower_scene("");
    let more = r#"<node id="5" lat="45" lon="0.000634"><tag k="natural" v="tree"/><tag k="genus" v="Acer"/><tag k="height" v="16"/></node>
        <node id="6" lat="44.9998" lon="-0.0009"/> <node id="7" lat="44.9998" lon="-0.0004"/>
        <node id="8" lat="45.0002" lon="-0.0004"/> <node id="9" lat="45.0002" lon="-0.0009"/>
        <way id="2"><nd ref="6"/><nd ref="7"/><nd ref="8"/><nd ref="9"/><nd ref="6"/><tag k="place" v="square"/></way></osm>"#;
    let scene = format!(
        "version = 1\nlayers = [{{ file = \"map.osm\" }}]\nsky.weather = \"{weather}\"\n[look]\nplanting = false\n{look}"
    );
    std::fs::write(folder.path().join("map.osm"), MAP.replace("</osm>", more)).unwrap();
    std::fs::write(folder.path().join("scene.toml"), scene).unwrap();
    folder
}

/// Of the ground `east` metres from the tower and 10 m to the south.
fn ground_colour(offscreen: &mut Offscreen, east: f32) -> [u8; 3] {
    middle(&look(offscreen, Vec3::new(east, 60.0, 10.0), 0.0, -90.0))
}

#[test]
fn open_ground_is_green_dry_or_white_by_climate_and_date() {
    let colour = |look, time| ground_colour(&mut open(scene(look, "clear").path(), time, Quality::Low), 100.0);
    let [lawn, desert, watered, snow] = [
        colour("climate = 'Dfb'", JULY),
        colour("climate = 'BWh'", JULY),
        colour("climate = 'BWh'\nground = 'lawn'", JULY),
        colour("climate = 'Dfb'", JANUARY),
    ];
    assert!(
        lawn[1] > lawn[0] + 10 && watered[1] > watered[0] + 10 && desert[0] > desert[1],
        "{lawn:?} {watered:?} {desert:?}"
    );
    assert!(snow.iter().all(|&channel| channel > 190), "{snow:?}");
}

#[test]
fn a_tree_turns_and_loses_its_leaves_as_the_clock_moves() {
    let mut offscreen = open(scene("", "clear").path(), JULY, Quality::Low);
    let [summer, autumn, winter] = [JULY, "2027-11-01T12:00Z", JANUARY].map(|time| {
        let time = offscreen.world().resource::<ActiveScene>().time(Some(time)).unwrap();
        offscreen.world().resource_mut::<Clock>().0 = time;
        let picture = look(&mut offscreen, Vec3::new(50.0, 10.0, 25.0), 0.0, 0.0);
        let crown =
            Vec::from_iter((0..900).map(|i| picture.get_pixel(SIDE / 2 - 15 + i % 30, SIDE / 2 - 35 + i / 30).0));
        // The shares of it that are mostly red, green and blue.
        [0, 1, 2]
            .map(|own| crown.iter().filter(|pixel| pixel[..3].iter().all(|&other| other <= pixel[own])).count() / 9)
    });
    assert!(summer[1] > 80 && autumn[0] > 60 && winter[2] > 25, "{summer:?}, {autumn:?}, {winter:?}");
}

#[test]
fn rain_darkens_paving_and_snow_covers_roofs() {
    let mut scenes = ["overcast", "rain", "snow"].map(|weather| open(scene("", weather).path(), JULY, Quality::Low));
    scenes.iter_mut().for_each(|own| own.world().resource_mut::<UserSettings>().reduced_motion = true);
    let [dry, wet, _] =
        scenes.each_mut().map(|own| f32::from(ground_colour(own, -50.0)[1]) / f32::from(ground_colour(own, 100.0)[1]));
    assert!(wet < 0.92 * dry, "paving is {wet} times as light as grass in rain, and {dry} times when dry");
    let [bare, _, white] = scenes.each_mut().map(|own| mean_brightness(&look(own, Vec3::Y * 43.5, 0.0, -90.0)));
    assert!(white > bare + 30.0, "{white} and {bare}");
}

#[test]
fn rain_and_snow_fall_unless_motion_is_reduced() {
    for weather in ["rain", "snow"] {
        let mut offscreen = open(scene("", weather).path(), JULY, Quality::Low);
        let [falling, calm] = [false, true].map(|reduced| {
            offscreen.world().resource_mut::<UserSettings>().reduced_motion = reduced;
            look(&mut offscreen, Vec3::new(0.0, 5.0, 20.0), 0.0, 0.0)
        });
        let lighter = falling.pixels().zip(calm.pixels()).filter(|(own, other)| own[1] > other[1].saturating_add(3));
        assert!((200..30_000).contains(&lighter.count()), "{weather}");
    }
}
