//! What is where: the one truth that the picture, the colliders, routes and exports derive from.
//!
//! Positions are local metres: x east, y up, z south. A `Vec2` or a `geo` coordinate is (x, z).

pub mod access;

pub mod bounds;
mod building;
pub(crate) mod doors;
pub mod edit;
mod figure;
pub mod fixtures;
mod floor_triangle;
mod frame;
pub mod ground;
pub mod impact;
pub mod import;
mod land;
pub mod landmarks;
mod landscape;
mod layer;
mod lod_model;
mod model;
pub(crate) mod palette;
pub mod places;
pub mod plane;
pub mod polyline;
mod pose;
mod prism;
pub(crate) mod remodel;
pub mod routes;
pub mod search;
mod seat;
pub mod seed;
pub mod slices;
pub mod sun;
mod terrain;
pub mod tours;
mod translation;
mod transport;

pub use building::*;
pub use figure::*;
pub use floor_triangle::*;
pub use frame::*;
pub use land::*;
pub use landscape::*;
pub use layer::*;
pub use lod_model::*;
pub use model::*;
pub use plane::Rect;
pub use pose::*;
pub use prism::*;
pub use terrain::*;
pub use transport::*;
