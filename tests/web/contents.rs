//! What a site holds, and what it does not.

use std::{collections::BTreeMap, fs, io::Read, sync::LazyLock};

use ab_glyph::{Font, FontRef};
use campus_roam::{
    campus::{Campus, fixtures::Rig},
    io::{scene::Scene, site},
};
use lzma_rust2::LzmaReader;
use tempfile::TempDir;

use super::{files_in, publish};
use crate::{sharing::stderr, support};

/// Whatever holds the word "secret" must stay behind.
const MAP: &str = r#"<osm version="0.6"><bounds minlat="-0.001" minlon="-0.001" maxlat="0.001" maxlon="0.001"/>
  <node id="1" lat="0" lon="-0.0009" user="secret mapper" uid="87654321"/> <node id="2" lat="0" lon="0.0009"/>
  <node id="3" lat="0.0002" lon="-0.0001"/> <node id="4" lat="0.0002" lon="0.0001"/> <node id="5" lat="0.0004" lon="0"/>
  <node id="6" lat="0.0002" lon="0.0005"/> <node id="7" lat="0.0002" lon="0.0007"/> <node id="8" lat="0.0004" lon="0.0006"/>
  <node id="9" lat="0.00025" lon="0.0006"><tag k="amenity" v="cafe"/><tag k="name" v="Secret Cafe"/></node>
  <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="footway"/></way>
  <way id="2" user="secret mapper" uid="87654321"><nd ref="3"/><nd ref="4"/><nd ref="5"/><nd ref="3"/>
    <tag k="building" v="university"/><tag k="name" v="图书馆"/><tag k="fixme" v="secret note"/></way>
  <way id="3"><nd ref="6"/><nd ref="7"/><nd ref="8"/><nd ref="6"/><tag k="building" v="yes"/><tag k="name" v="Secret Hall"/></way>
</osm>"#;
const SCENE: &str = r#"version = 1 # A secret remark.
name = "Quay <b>College</b>"
plan = "secret-choice"
credits = ["Survey by Estates"]
layers = [{ file = "secret/map.osm" }]
corrections = "secret/table.csv"
hills = { height = 12, spacing = 150 }
facade_photos = { "way/2" = "secret/photo.jpg" }
tours = [{ name = "Walk", stops = [{ place = "图书馆", photo = "secret/stop.jpg" }, { place = "Secret Hall", text = "secret" }] }]
landmarks = [{ model = "secret/model.wrl", name = "Obelisk", at = [-0.0003, 0] }]
props = [{ at = [-0.0003, 0.0005], pieces = [{ model = "secret/parts.wrl", node = "Top" }] }]
"#;
const PLAN: &str = r#"version = 1
notes = "A secret reason."
views = [{ name = "Secret view", at = [0, 0] }]
[buildings]
"way/2" = { east = 5, floor_area = 1234567 }
"way/3" = { demolished = true }
"way/99" = { name = "Secret orphan" }
"#;
const MODEL: &str = r#"#VRML V2.0 utf8
WorldInfo { title "secret" }
DEF Secret Transform { children Shape {
  appearance Appearance { texture ImageTexture { url "C:/secret/photo.jpg" } } geometry Box { size 2 8 2 } } }
DEF Top Transform { translation 0 5 0 children Shape { geometry Box { size 1 2 1 } } }
"#;

struct Published {
    original: Scene,
    /// Unpacked.
    files: BTreeMap<String, Vec<u8>>,
    folder: String,
    text: String,
}

static SITE: LazyLock<Published> = LazyLock::new(|| {
    let (scene, site) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let photo = |shade: u8| {
        let mut bytes = Vec::new();
        let encoder = image::codecs::jpeg::JpegEncoder::new(&mut bytes);
        image::RgbImage::from_pixel(32, 32, image::Rgb([shade, 90, 40])).write_with_encoder(encoder).unwrap();
        [&bytes[..2], b"\xff\xfe\x00\x08secret", &bytes[2..]].concat()
    };
    let files: [(&str, &[u8]); 9] = [
        ("scene.toml", SCENE.as_bytes()),
        ("plans/secret-choice.toml", PLAN.as_bytes()),
        ("plans/default.toml", b"version = 1\n[buildings.\"way/2\"]\nname = \"Secret draft\"\n"),
        ("secret/map.osm", MAP.as_bytes()),
        ("secret/table.csv", b"id,description,Keyholder\nway/2,Open all night,Secret Person\n"),
        ("secret/model.wrl", MODEL.as_bytes()),
        ("secret/parts.wrl", MODEL.as_bytes()),
        ("secret/photo.jpg", &photo(200)),
        ("secret/stop.jpg", &photo(20)),
    ];
    ["plans", "secret"].iter().for_each(|name| fs::create_dir(scene.path().join(name)).unwrap());
    files.iter().for_each(|(name, bytes)| fs::write(scene.path().join(name), bytes).unwrap());
    let output = publish(scene.path(), site.path());
    assert!(output.status.success(), "{}", stderr(&output));
    let mut files = files_in(site.path());
    for (_, bytes) in files.iter_mut().filter(|(name, _)| name.ends_with(".bin") && !name.starts_with("unpacker")) {
        LzmaReader::new_mem_limit(&std::mem::take(bytes)[..], u32::MAX, None).unwrap().read_to_end(bytes).unwrap();
    }
    let original = support::open(scene.path(), &[]);
    Published { text: original.sign_text(), original, files, folder: scene.path().display().to_string() }
});

fn data() -> &'static [u8] {
    SITE.files.iter().find(|(name, _)| name.starts_with("campus-")).unwrap().1
}

#[test]
fn a_site_holds_only_what_a_visitor_sees() {
    for (name, bytes) in &SITE.files {
        let text = format!("{name} {}", String::from_utf8_lossy(bytes));
        for private in ["secret", "Secret", "87654321", "1234567", "Keyholder", &SITE.folder] {
            assert!(!text.contains(private), "{name} holds {private}");
        }
    }
    assert!(String::from_utf8_lossy(data()).contains("Open all night"));
    for page in ["index.html", "tour.html"].map(|name| String::from_utf8_lossy(&SITE.files[name])) {
        assert!(page.contains("OpenStreetMap") && page.contains("Survey by Estates") && !page.contains("<b>"));
    }
}

#[test]
fn a_site_opens_as_the_campus_that_was_published() {
    let (original, (scene, fetched)) = (&SITE.original, site::unpack(data()).unwrap());
    let (before, after) = (&original.campus, &scene.campus);
    assert_eq!((&before.ways[..], before.frame), (&after.ways[..], after.frame));
    let mut trees = before.trees.to_vec();
    trees.iter_mut().for_each(|tree| tree.source = Default::default());
    assert_eq!(trees, after.trees[..]);
    assert!(before.terrain.heights.iter().zip(&after.terrain.heights).all(|(a, b)| (a - b).abs() < 0.008));
    assert_eq!(before.standing().count(), after.standing().count());
    for ((_, before), (_, after)) in before.standing().zip(after.standing()) {
        assert_eq!((&before.names, &before.parts, before.centre), (&after.names, &after.parts, after.centre));
    }
    assert_eq!(scene.time(None).unwrap(), original.time(None).unwrap());
    assert!(scene.picture(&scene.file.facade_photos["way/2"]).unwrap()[(9, 9)][0] > 180);

    // A tour's photo is fetched only when it is wanted.
    let photo = scene.file.tours[0].stops[0].photo.as_ref().unwrap();
    assert!(scene.awaits(photo));
    fetched.put(photo.clone(), SITE.files[photo].clone());
    assert!(scene.picture(photo).unwrap()[(9, 9)][0] < 40);
}

#[test]
fn landmarks_and_the_parts_of_models_reach_the_site() {
    let (scene, _) = site::unpack(data()).unwrap();
    let obelisk = |campus: &Campus| {
        let (lod_model, place) = campus.standing().find_map(|(_, building)| building.placed_model()).unwrap();
        (place, lod_model.bounds(), lod_model.finest().textures[0].picture.dimensions())
    };
    assert_eq!(obelisk(&scene.campus), obelisk(&SITE.original.campus));
    let rig = Rig::new(&scene.campus, &scene.file.props[0]);
    let parts: Vec<_> =
        rig.links.iter().flat_map(|link| &link.fitted_models).map(|figure| figure.lod_model.bounds()).collect();
    assert_eq!(parts, [Some([[-0.5, 4.0, -0.5], [0.5, 6.0, 0.5]].map(glam::Vec3::from))]);
}

#[test]
fn a_site_carries_just_the_chinese_letters_of_its_signs_in_a_file_that_comes_later() {
    let (fonts, missing) = site::letters(&SITE.text).unwrap();
    assert_eq!((fonts.len(), &*missing), (1, ""));
    assert!(fonts[0].bytes.len() < 20_000 && memchr::memmem::find(data(), &fonts[0].bytes).is_none());
    assert!(SITE.files.values().all(|bytes| memchr::memmem::find(bytes, b"data:font").is_none()));
    let carried = Vec::from_iter(SITE.files.iter().filter(|(name, _)| name.starts_with("font-")));
    let has = |font: &[u8]| carried.iter().any(|(_, bytes)| *bytes == font);
    assert!(carried.len() == 2 && has(&fonts[0].bytes) && has(epaint_default_fonts::UBUNTU_LIGHT));
    let (scene, fetched) = site::unpack(data()).unwrap();
    assert!(scene.sign_typeface().is_none());
    carried.into_iter().for_each(|(name, bytes)| fetched.put(name.clone(), bytes.clone()));
    assert!(campus_roam::geometry::lettering::sign(&scene.sign_typeface().unwrap(), "图书馆").is_some());
    let font = FontRef::try_from_slice(&fonts[0].bytes).unwrap();
    assert!(
        "图书馆".chars().all(|letter| font.glyph_id(letter).0 > 0 && font.outline(font.glyph_id(letter)).is_some())
    );
    assert_eq!(font.glyph_id('学').0, 0);
}
