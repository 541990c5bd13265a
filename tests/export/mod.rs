//! The scene, written for other tools.

mod geojson;
mod glb;
mod model;
mod validator;
