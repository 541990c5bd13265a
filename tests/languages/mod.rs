//! What a visitor reads, in each language.

mod choosing;
mod files;
mod scenes;
mod wording;

use std::fs;

use tempfile::TempDir;

/// A lane with a name in two languages, which leads to a library whose sign is in Chinese, and a cafe.
const MAP: &str = r#"<osm version="0.6"><bounds minlat="-0.002" minlon="-0.002" maxlat="0.002" maxlon="0.002"/>
  <node id="1" lat="0" lon="-0.0015"/> <node id="2" lat="0" lon="0"/> <node id="7" lat="0.0007" lon="0"/>
  <node id="3" lat="0.0008" lon="-0.0001"/> <node id="4" lat="0.0008" lon="0.0001"/>
  <node id="5" lat="0.001" lon="0.0001"/> <node id="6" lat="0.001" lon="-0.0001"/>
  <node id="8" lat="0.00003" lon="-0.0014"><tag k="amenity" v="cafe"/></node>
  <way id="1"><nd ref="1"/><nd ref="2"/><nd ref="7"/>
    <tag k="highway" v="footway"/><tag k="name" v="学堂路"/><tag k="name:en" v="School Lane"/></way>
  <way id="2"><nd ref="3"/><nd ref="4"/><nd ref="5"/><nd ref="6"/><nd ref="3"/>
    <tag k="building" v="university"/><tag k="name" v="老馆"/><tag k="name:en" v="Old Hall"/><tag k="name:de" v="Altbau"/>
    <tag k="building:levels" v="3"/><tag k="start_date" v="1910s"/><tag k="architect" v="Lin;Yang"/></way>
</osm>"#;

/// `more` is added to its scene file, and `files` to its folder.
fn scene(more: &str, files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let text = format!("version = 1\nlayers = [{{ file = \"map.osm\" }}]\n{more}");
    for (name, text) in [("map.osm", MAP), ("scene.toml", &text)].iter().chain(files) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}
