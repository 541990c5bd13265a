//! What places say of themselves, the places that staff add, and categories.

mod adding;
mod cards;
mod categories;
mod formats;

use std::fs;

use campus_roam::{
    campus::{
        Campus,
        places::PlaceProfile,
        search::{SearchIndex, Target},
    },
    formats::language::Language,
};
use tempfile::TempDir;

use crate::play::game::park_scene;

/// The park, with tags added to its library and to its cafe, a table, and `more` in its scene file.
pub fn described(table: &str, more: &str) -> TempDir {
    let folder = park_scene();
    let change = |name: &str, edit: &dyn Fn(String) -> String| {
        let path = folder.path().join(name);
        fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
    };
    let library = r#"<tag k="name" v="Library"/><tag k="amenity" v="library"/><tag k="wheelchair" v="limited"/>
        <tag k="website" v="https://library.example.edu/;javascript:alert(1)"/><tag k="phone" v="+44 (0)1632 960100"/>
        <tag k="opening_hours" v="Mo-Fr 09:00-17:00"/><tag k="description" v="Books."/><tag k="description:fr" v="Des livres."/>"#;
    let inside = r#"<node id="40" lat="0.00033" lon="0"><tag k="amenity" v="cafe"/><tag k="name" v="Footnote"/><tag k="level" v="2"/></node>
        <node id="41" lat="0.00035" lon="0.00005"><tag k="amenity" v="toilets"/><tag k="wheelchair" v="yes"/></node></osm>"#;
    change("map.osm", &|map| map.replace(r#"<tag k="name" v="Library"/>"#, library).replace("</osm>", inside));
    change("scene.toml", &|scene| format!("{scene}time_zone = \"Asia/Tokyo\"\ncorrections = \"table.csv\"\n{more}"));
    fs::write(folder.path().join("table.csv"), if table.is_empty() { "id,name\n" } else { table }).unwrap();
    image::RgbImage::from_pixel(64, 36, image::Rgb([200, 90, 40])).save(folder.path().join("front.png")).unwrap();
    folder
}

fn find(campus: &Campus, name: &str) -> Target {
    SearchIndex::new(campus).resolve(campus, name).unwrap()
}

fn profile(campus: &Campus, name: &str, code: &str) -> PlaceProfile {
    PlaceProfile::new(campus, find(campus, name), &Language::of(code)).unwrap()
}
