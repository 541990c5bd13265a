//! Models: reading glTF, 3DS and OBJ, subdividing them, and writing them as GLB.

mod commands;
mod files;
mod gltf;
mod obj;
mod random;
mod real;
mod subdivision;
mod three_ds;
mod writing;

use std::{collections::BTreeMap, io::Cursor};

use anyhow::{Context, Result};
use campus_roam::formats::{
    glb,
    model::{self, Folder, Model},
};
use glam::{DVec3, Vec3};
use image::{ImageFormat, RgbaImage};

struct Memory<'a>(BTreeMap<&'a str, &'a [u8]>);

impl Folder for Memory<'_> {
    fn read(&self, name: &str) -> Result<Vec<u8>> {
        Ok(self.0.get(name).context("no such file")?.to_vec())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.keys().filter_map(|name| Some(name.strip_prefix(folder)?.split('/').next()?.to_owned())).collect()
    }
}

/// The first of the files, with the others beside it.
pub fn read(files: &[(&str, &[u8])]) -> Result<Model> {
    model::read(files[0].0, &Memory(files.iter().copied().collect()))
}

fn obj(text: &str) -> Model {
    read(&[("a.obj", text.as_bytes())]).unwrap()
}

fn refusal(name: &str, bytes: &[u8]) -> String {
    format!("{:#}", read(&[(name, bytes)]).map(|model| model.stats()).unwrap_err())
}

fn rewritten(model: &Model) -> Model {
    read(&[("a.glb", &glb::write(model).unwrap())]).unwrap()
}

pub fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let picture = RgbaImage::from_raw(width, pixels.len() as u32 / width, pixels.concat()).unwrap();
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Every triangle that is drawn, in the file's coordinates, wound as its front is seen.
fn triangles(model: &Model) -> Vec<[DVec3; 3]> {
    let (places, mut all) = (model.places(None), Vec::new());
    for (mesh, place) in model.drawn(&places, None).into_iter().filter_map(|node| model.posed(node, &places)) {
        let order = if place.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        let corner = |i: u32| place.transform_point3(mesh.positions[i as usize]).as_dvec3() + model.origin;
        all.extend(mesh.triangles().map(|triangle| order.map(|nth| corner(triangle[nth]))));
    }
    all
}

fn area([a, b, c]: &[DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

#[track_caller]
pub fn assert_bounds(model: &Model, expected: [[f64; 3]; 2], tolerance: f64) {
    let bounds = model.stats().bounds.unwrap();
    let is_near = bounds.iter().zip(expected).all(|(corner, expected)| corner.abs_diff_eq(expected.into(), tolerance));
    assert!(is_near, "{bounds:?}, not {expected:?}");
}

/// What the scene graph promises to those who draw it.
pub fn assert_sound(model: &Model) {
    for (i, node) in model.nodes.iter().enumerate() {
        assert!(node.parent.is_none_or(|parent| parent < i) && node.place.is_finite());
        assert!(node.mesh.is_none_or(|mesh| model.meshes[mesh].morphs.len() == node.weights.len()));
    }
    for mesh in &model.meshes {
        let count = mesh.positions.len();
        let morphs = mesh.morphs.iter().flat_map(|morph| [morph.positions.len(), morph.normals.len()]);
        let lengths = [mesh.normals.len(), mesh.uvs.len(), mesh.colours.len(), mesh.influences.len()];
        assert!(lengths.into_iter().chain(morphs).all(|length| length == 0 || length == count));
        assert!(mesh.positions.iter().all(|at| at.is_finite()) && mesh.uvs.iter().all(|uv| uv.is_finite()));
        assert!(mesh.normals.iter().copied().all(Vec3::is_normalized));
        for part in &mesh.parts {
            assert!(part.material < model.materials.len() && part.indices.len() % part.topology.corners() == 0);
            assert!(part.indices.iter().all(|&index| (index as usize) < count));
        }
    }
    for material in &model.materials {
        assert!(material.colour.is_finite() && material.emissive.is_finite() && material.uv_transform.is_finite());
        let textures =
            [material.texture, material.emissive_texture, material.normal_texture, material.roughness_texture];
        assert!(textures.iter().flatten().all(|&it| it < model.textures.len()));
    }
}
