//! A mistake in a hand-edited file gets the file, the line and a suggestion.

use campus_roam::formats::{
    names, plan,
    style::{Colour, FacadeStyle, RoofShape},
};

use super::*;

#[test]
fn each_mistake_in_a_scene_file_is_placed_and_explained() {
    // The mistake is on the last line of each.
    for (lines, said) in [
        ("nmae = \"X\"", "did you mean `name`?"),
        ("timezone = \"UTC\"", "did you mean `time_zone`?"),
        ("time_zone = \"Europe/Londn\"", "did you mean `Europe/London`?"),
        ("time_zone = \"New York\"", "did you mean `America/New_York`?"),
        ("name = Oxford", "text in \"quotes\""),
        ("name\u{a0}= \"X\"", "non-breaking space"),
        ("name = “Oxford”", "straight quotes"),
        ("name = \"A\"\nname = \"B\"", "once"),
        ("drape = \"C:\\maps\\air.tif\"", "write / between folders"),
        ("corrections = \"map.jsn\"", "did you mean `map.json`?"),
        ("elevation = [\"ground.tif\"]", "there is no file `ground.tif`"),
        ("elevation = \"ground.tif\"", "a list in [brackets]"),
        ("bounds = [1, 52, -1, 53]", "west, south, east and north"),
        ("plan = \"../other\"", "cannot name a plan"),
        ("plan = \"draft\"", "there is no plan `draft`"),
        ("start = { at = [-1.0, 52.0] }", "latitude comes first"),
        ("start = { at = [152.0, 1.0] }", "not on the Earth"),
        ("start = { heading = 3 }", "`at` is missing"),
        ("[views.top]\nat = [52, -1]\npitch = 120", "from -90 to 90 degrees"),
        ("[visitor]\nwalking_speed = \"fast\"", "a number"),
        ("[visitor]\nwalking_speed = 0", "from 0.1 to 30"),
        ("[visitor]\nwalking_speed = nan", "not a number"),
        ("[visitor]\nmodes = [\"wakl\"]", "did you mean `walk`?"),
        ("[visitor]\nmodes = []", "at least one"),
        ("[visitor]\ncredits = []", "nearest [heading]"),
        ("[look]\nvisibility = 1e300", "out of range"),
        ("[look]\ntime = \"teatime\"", "2027-06-21T15:00"),
        ("[look.palette]\nbrick = [\"#12\"]", "not a colour"),
        ("[sky]\nweather = \"clowdy\"", "did you mean `cloudy`?"),
        ("[sky]\ncolours = [{ angle = 0, colour = \"red\" }]\npanorama = \"map.json\"", "two ways"),
        ("[[tours]]\n[[tours.stops]]", "place ="),
        ("[[tours]]\n[[tours.stops]]\nplace = \"Hall 1\"\npause = -1", "from 0 to 3600 seconds"),
        ("[[tours]]\n[[tours.stops]]\nplace = \"Hall 1\"\nphoto = \"hall.jpg\"", "there is no file"),
    ] {
        let folder = folder_with(&format!("version = 1\nlayers = [{{ file = \"map.json\" }}]\n{lines}\n"));
        let place = format!("scene.toml:{}:", 2 + lines.lines().count());
        assert_mentions(&refusal(&request(&folder)), &[&place, said, "help:"]);
    }
}

#[test]
fn a_newer_format_is_refused_before_its_unknown_keys() {
    let folder = folder_with("hologram = true\nversion = 2\n");
    assert_mentions(&refusal(&request(&folder)), &["scene.toml:2:", "newer Campus Roam", "update"]);

    let folder = folder_with(SCENE);
    put(&folder, "plans/default.toml", "version = 7\nlevitate = 1\n");
    assert_mentions(&refusal(&request(&folder)), &["default.toml:1:", "version 7"]);
}

#[test]
fn a_file_with_no_version_or_no_map_says_what_to_add() {
    assert_mentions(&refusal(&request(folder_with("").path())), &["scene.toml:1:", "version = 1"]);
    assert_mentions(&refusal(&request(folder_with("version = 1").path())), &["[[layers]]"]);
}

#[test]
fn a_mistake_in_a_plan_is_placed() {
    for (line, said) in
        [("eats = 3", "did you mean `east`?"), ("north = 1e9", "out of range"), ("turn = inf", "not a number")]
    {
        let folder = folder_with(SCENE);
        put(&folder, "plans/default.toml", format!("version = 1\n[buildings.\"way/1\"]\n{line}\n"));
        assert_mentions(&refusal(&request(&folder)), &["default.toml:3:", said]);
    }
}

#[test]
fn plan_names_are_safe_file_names() {
    for name in ["default", "Option B", "phase-2.1", "方案一"] {
        names::check_plan_name(name).unwrap();
    }
    for name in ["", "..", "../x", "a/b", "a\\b", ".hidden", "end.", "c:d", "NUL", "com1.x", &"x".repeat(61)] {
        assert!(names::check_plan_name(name).is_err(), "{name}");
    }
}

#[test]
fn a_wrong_path_or_plan_gets_the_likely_one() {
    let folder = folder_with(SCENE);
    put(&folder, "plans/phase-two.toml", plan::EMPTY);
    assert_mentions(&refusal(&request(folder.path().join("mpa.json"))), &["does not exist", "map.json?"]);
    assert_mentions(&refusal(&request(folder.path().join("plans"))), &["has no scene.toml"]);
    assert_mentions(&refusal(&request(put(&folder, "empty.osm", ""))), &["empty.osm"]);
    assert_mentions(&refusal(&OpenRequest { plan: Some("phase-too".into()), ..request(&folder) }), &["`phase-two`?"]);
}

#[test]
fn styles_read_as_mappers_spell_them_and_as_they_are_written() {
    assert_eq!("Light_Grey".parse(), Ok(Colour::hex(0xd3d3d3)));
    assert_eq!("#F80".parse(), Ok(Colour::hex(0xff8800)));
    assert_eq!("b5651d".parse::<Colour>().unwrap().to_string(), "#b5651d");
    for nonsense in ["", "#", "bad", "#12345", "+12345", "re", "#ééé"] {
        assert!(nonsense.parse::<Colour>().is_err(), "{nonsense}");
    }
    assert_eq!("half_hipped".parse(), Ok(RoofShape::HalfHipped));
    assert_eq!("Sandstone".parse(), Ok(FacadeStyle::Stone));
    assert!(RoofShape::ALL.iter().all(|shape| shape.to_string().parse() == Ok(*shape)));
    assert!(FacadeStyle::ALL.iter().all(|style| style.to_string().parse() == Ok(*style)));
}

#[test]
fn old_mac_line_ends_are_read_and_pasted_or_generated_slips_are_named() {
    let folder = folder_with(&format!("name = 'North'\n{SCENE}").replace('\n', "\r"));
    assert_eq!(crate::support::open(folder.path(), &[]).campus.name, "North");
    assert_mentions(&refusal(&request(folder_with(&format!("```toml\n{SCENE}```\n")).path())), &["backticks"]);
    for number in ["NaN", "Infinity", "-Infinity"] {
        put(&folder, "map.json", map_of(&[1]).replace("51.9995", number));
        assert_mentions(&refusal(&request(&folder)), &["write `null`"]);
    }
}
