//! Any one of the plugins that draw can be left out: its own share of the picture goes, and the rest stays.

use std::{sync::LazyLock, time::Duration};

use bevy::{app::PluginGroupBuilder, math::Affine3A, prelude::*};
use campus_roam::{
    campus::Pose,
    formats::{plan, style::Colour},
    geometry::{MeshData, Skin},
    plugins::{
        PicturePlugins,
        buildings::BuildingsPlugin,
        lighting::LightingPlugin,
        meshes::MeshesPlugin,
        models::ModelsPlugin,
        offscreen::Offscreen,
        projector::ProjectorPlugin,
        props::PropsPlugin,
        shared::{ActiveScene, Eye, MeshInstance},
        skybox::SkyboxPlugin,
        terrain::TerrainPlugin,
        tiles::TilesPlugin,
        vegetation::VegetationPlugin,
        view::ViewPlugin,
    },
    render::Quality,
};
use image::RgbaImage;

use crate::support;

const SIZE: [u32; 2] = [480, 320];

/// A tower 10 m square at the centre, with a tree and a wall to its west.
const MAP: &str = r#"<osm version="0.6">
  <bounds minlat="44.998" minlon="-0.003" maxlat="45.002" maxlon="0.003"/>
  <node id="1" lat="44.999955" lon="-0.0000634"/> <node id="2" lat="44.999955" lon="0.0000634"/>
  <node id="3" lat="45.000045" lon="0.0000634"/> <node id="4" lat="45.000045" lon="-0.0000634"/>
  <way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="4"/><nd ref="1"/>
    <tag k="building" v="silo"/><tag k="height" v="30"/><tag k="roof:shape" v="flat"/></way>
  <node id="5" lat="45" lon="-0.0002536"><tag k="natural" v="tree"/><tag k="height" v="16"/></node>
  <node id="6" lat="44.99982" lon="-0.0001902"/> <node id="7" lat="44.99982" lon="-0.0000634"/>
  <way id="2"><nd ref="6"/><nd ref="7"/><tag k="barrier" v="wall"/><tag k="height" v="3"/></way>
</osm>"#;
/// A landmark stands east of the tower, and a projector shines on the tower's top. The sun is in the south-east.
const SCENE: &str = r#"version = 1
layers = [{ file = "map.osm" }]
look = { planting = false, season = "summer", time = "2027-03-20T10:00Z" }
landmarks = [{ model = "slab.wrl", at = [45, 0.0002536] }]
projectors = [{ at = [44.99982, 0], height = 24, throw_ratio = 2, spotlight = true }]"#;
const SLAB: &str =
    "#VRML V2.0 utf8\nShape { appearance Appearance { material Material {} } geometry Box { size 8 8 2 } }";

/// A point on each thing in the picture.
const FEATURES: [(&str, [f32; 3]); 9] = [
    ("sky", [-30.0, 40.0, 0.0]),
    ("ground", [5.0, 0.0, 25.0]),
    ("tower", [0.0, 10.0, 5.0]),
    ("tower's shadow", [-12.0, 0.0, -12.0]),
    ("projected light", [0.0, 24.0, 5.0]),
    ("tree", [-20.0, 10.0, 0.0]),
    ("wall", [-10.0, 1.5, 20.0]),
    ("landmark", [20.0, 4.0, 1.0]),
    ("mesh", MESH_AT),
];
const MESH_AT: [f32; 3] = [15.0, 2.0, 20.0];

static COMPLETE: LazyLock<RgbaImage> = LazyLock::new(|| picture(&mut open(PicturePlugins.build())));

fn eye() -> Eye {
    Eye { pose: Pose::looking_at(Vec3::new(0.0, 20.0, 65.0), Vec3::Y * 14.0), ..default() }
}

fn open(plugins: PluginGroupBuilder) -> Offscreen {
    let folder = tempfile::TempDir::new().unwrap();
    for (name, text) in [("map.osm", MAP), ("scene.toml", SCENE), ("slab.wrl", SLAB)] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let scene = support::open(folder.path(), &[]);
    let time = scene.time(None).unwrap();
    let mut offscreen = Offscreen::with_plugins(plugins, Some(Quality::Low), || Ok((scene, time))).unwrap();
    let mut cube = MeshData::default();
    let place = Affine3A::from_translation(MESH_AT.into()) * Affine3A::from_scale(Vec3::splat(4.0));
    cube.cuboid(place, Skin::Plain.paint(Colour::hex(0xd02020)));
    offscreen.world().spawn(MeshInstance(cube));
    offscreen
}

fn without<P: Plugin>() -> Offscreen {
    open(PicturePlugins.build().disable::<P>())
}

fn picture(offscreen: &mut Offscreen) -> RgbaImage {
    offscreen.picture(eye(), SIZE, Duration::ZERO).unwrap()
}

/// The 25 pixels round a feature.
fn patch(picture: &RgbaImage, feature: &str) -> Vec<Vec3> {
    let (_, point) = FEATURES.into_iter().find(|(name, _)| *name == feature).unwrap();
    let middle = eye().project(UVec2::from(SIZE).as_vec2(), point.into()).unwrap().as_uvec2();
    let pixel = |i: u32| picture.get_pixel(middle.x - 2 + i % 5, middle.y - 2 + i / 5).0.map(f32::from);
    (0..25).map(|i| Vec4::from(pixel(i)).xyz()).collect()
}

fn mean(picture: &RgbaImage, feature: &str) -> Vec3 {
    patch(picture, feature).into_iter().sum::<Vec3>() / 25.0
}

/// The features most of whose pixels are not as in the complete picture.
fn changed(picture: &RgbaImage) -> Vec<&'static str> {
    let differs = |name: &&str| {
        patch(picture, name).into_iter().zip(patch(&COMPLETE, name)).filter(|(own, usual)| own != usual).count() > 12
    };
    FEATURES.into_iter().map(|(name, _)| name).filter(differs).collect()
}

#[test]
fn each_plugin_takes_only_its_own_share_of_the_picture_with_it() {
    let cases: [(fn() -> Offscreen, &[&str]); 8] = [
        (without::<SkyboxPlugin>, &["sky"]),
        (without::<TerrainPlugin>, &["ground", "tower's shadow"]),
        (without::<BuildingsPlugin>, &["tower", "tower's shadow", "projected light"]),
        (without::<VegetationPlugin>, &["tree"]),
        (without::<PropsPlugin>, &["wall"]),
        (without::<ModelsPlugin>, &["landmark"]),
        (without::<MeshesPlugin>, &["mesh"]),
        (without::<ProjectorPlugin>, &["projected light"]),
    ];
    for (open, missing) in cases {
        assert_eq!(changed(&picture(&mut open())), missing);
    }
}

#[test]
fn without_lighting_things_keep_their_colours_and_cast_no_shadows() {
    let unlit = picture(&mut without::<LightingPlugin>());
    let shade = |picture| mean(picture, "tower's shadow").y / mean(picture, "ground").y;
    assert!(shade(&COMPLETE) < 0.85 && shade(&unlit) > 0.93, "{} and {}", shade(&COMPLETE), shade(&unlit));
    let [ground, mesh] = ["ground", "mesh"].map(|feature| mean(&unlit, feature));
    assert!(ground.y > ground.z + 20.0 && mesh.x > mesh.y + 80.0, "{ground} and {mesh}");
}

#[test]
fn without_the_tiles_plugin_a_moved_building_leaves_its_shadow_behind() {
    let move_tower = |mut offscreen: Offscreen| {
        assert!(picture(&mut offscreen) == *COMPLETE);
        let moved = plan::read("plan", b"version = 1\n[buildings.\"way/1\"]\neast = 100\n").unwrap();
        offscreen.world().resource_mut::<ActiveScene>().campus.apply(moved);
        changed(&picture(&mut offscreen))
    };
    assert_eq!(move_tower(open(PicturePlugins.build())), ["tower", "tower's shadow", "projected light"]);
    assert_eq!(move_tower(without::<TilesPlugin>()), ["tower", "projected light"]);
}

#[test]
fn without_a_view_the_picture_is_blank() {
    let blank = picture(&mut without::<ViewPlugin>());
    assert!(blank.pixels().all(|pixel| pixel == blank.get_pixel(0, 0)));
}
