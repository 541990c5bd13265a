//! VRML97, from text to a model and its motion.

mod appearance;
mod behaviour;
mod damage;
mod geometry;
mod groups;
mod limits;
mod real;
mod sensors;
mod surroundings;
mod syntax;

use anyhow::Result;
use campus_roam::formats::model::{Animator, Material, Mesh, Model};
use glam::{Affine3A, DVec3, Vec3};

use crate::models;

const HEADER: &str = "#VRML V2.0 utf8\n";
const BOX: &str = "Shape { geometry Box {} }";

fn read_bytes(bytes: &[u8]) -> Result<Model> {
    models::read(&[("a.wrl", bytes)])
}

/// `text` follows the header in `a.wrl`.
fn read_beside(text: &str, others: &[(&str, &[u8])]) -> Result<Model> {
    models::read(&[&[("a.wrl", &file(text)[..])], others].concat())
}

fn file(text: &str) -> Vec<u8> {
    format!("{HEADER}{text}").into()
}

/// Reads with no warning.
#[track_caller]
fn world(text: &str) -> Model {
    let model = read_beside(text, &[]).unwrap();
    assert_eq!(model.warnings, [""; 0]);
    model
}

#[track_caller]
fn refusal(text: &str) -> String {
    format!("{:#}", read_beside(text, &[]).map(drop).unwrap_err())
}

#[track_caller]
fn mesh(geometry: &str) -> Mesh {
    Mesh::clone(&world(&format!("Shape {{ geometry {geometry} }}")).meshes[0])
}

/// Of the first Shape.
fn material(model: &Model) -> &Material {
    &model.materials[model.nodes.iter().find_map(|node| node.material).unwrap()]
}

fn named(model: &Model, name: &str) -> usize {
    model.nodes.iter().position(|node| node.name.as_deref() == Some(name)).unwrap()
}

fn position(model: &Model, name: &str) -> Vec3 {
    model.places(None)[named(model, name)].translation.into()
}

#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 1e-4), "{found} is not {expected:?}");
}

#[track_caller]
fn assert_bounds(model: &Model, least: [f64; 3], most: [f64; 3]) {
    models::assert_bounds(model, [least, most], 1e-4);
}

/// What the rest of the program relies on.
#[track_caller]
fn assert_sound(model: &Model) {
    models::assert_sound(model);
    assert!(model.nodes.iter().filter_map(|node| node.material).all(|material| material < model.materials.len()));
    assert!(model.textures.iter().all(|texture| !texture.picture.is_empty()));
    assert!(model.lights.iter().all(|light| light.node < model.nodes.len() && light.colour.is_finite()));
    assert!(model.viewpoints.iter().all(|view| view.node < model.nodes.len() && view.field_of_view > 0.0));
    let bands = model.environment.background.iter().flat_map(|background| &background.colours);
    assert!(bands.clone().all(|band| band.1.is_finite()) && bands.is_sorted_by(|a, b| a.0 >= b.0 - 1e-5));
    assert!(model.origin.is_finite() && model.environment.navigation.is_some_and(|way| way.speed.is_finite()));
}

/// A model in play.
struct Visit {
    model: Model,
    player: Animator,
    eye: Affine3A,
}

impl Visit {
    fn new(model: Model) -> Self {
        Self { player: Animator::new(&model), model, eye: Affine3A::from_translation(Vec3::Z * 100.0) }
    }

    /// Tells whether the model changed.
    fn wait(&mut self, seconds: f32) -> bool {
        self.player.advance(&mut self.model, seconds, self.eye)
    }

    fn point(&mut self, name: Option<&str>, pressed: bool) {
        self.player.point_at(&self.model, name.map(|name| named(&self.model, name)), pressed);
    }

    fn click(&mut self, name: &str) {
        self.point(Some(name), true);
        self.point(Some(name), false);
        self.wait(0.0);
    }

    fn stand(&mut self, at: [f32; 3]) {
        self.eye.translation = at.into();
        self.wait(0.0);
    }

    #[track_caller]
    fn assert_at(&self, name: &str, expected: [f32; 3]) {
        assert_near(position(&self.model, name), expected);
    }
}
