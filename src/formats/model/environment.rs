//! A model's viewpoints, lights and surroundings. Colours are sRGB, from 0 to 1.

use glam::{Quat, Vec3};

/// A camera that a model defines. Looks along its node's -z.
#[derive(Clone, Debug, PartialEq)]
pub struct Viewpoint {
    pub name: String,
    pub node: usize,
    /// Radians from the bottom of the picture to the top.
    pub field_of_view: f32,
}

/// A lamp that a model defines. Stands at its node's origin, and shines along its -z.
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    pub node: usize,
    pub beam: LightKind,
    /// With its intensity; zero when it is off.
    pub colour: Vec3,
    pub ambient: Vec3,
    /// It is divided by these times 1, the distance and its square, where that is more than 1.
    pub attenuation: Vec3,
    pub radius: f32,
    /// It lights only what is below this node; everything, without one.
    pub scope: Option<usize>,
}

/// How a light spreads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LightKind {
    Parallel,
    Point,
    /// Radians from its axis: whole within the first, and nothing past the second.
    Spot([f32; 2]),
}

/// What a model says of its surroundings, and of how to move about in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Environment {
    pub fog: Option<Fog>,
    pub background: Option<Background>,
    /// None where the file says nothing of how it is to be seen.
    pub navigation: Option<Navigation>,
}

/// Haze that hides what is distant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub colour: Vec3,
    /// Where nothing more can be seen.
    pub range: f32,
    pub exponential: bool,
}

/// The bands of colour, or the box of pictures, behind a model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Background {
    /// Radians above the horizon, from the zenith down, each with its colour.
    pub colours: Vec<(f32, Vec3)>,
    /// Textures towards -z, +x, +z, -x, up and down.
    pub faces: [Option<usize>; 6],
    /// From its own axes to the model's.
    pub turn: Quat,
}

/// How a model asks to be explored, as VRML's NavigationInfo has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Navigation {
    pub gait: NavigationMode,
    /// Metres a second.
    pub speed: f32,
    /// The walker's radius, eye height and highest step.
    pub avatar: [f32; 3],
    pub headlight: bool,
    pub visibility: Option<f32>,
}

/// Whether a visitor turns a model about, walks in it or flies through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NavigationMode {
    #[default]
    Examine,
    Walk,
    Fly,
}
