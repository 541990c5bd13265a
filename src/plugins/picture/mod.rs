//! Draws the stage as the eye sees it.
//!
//! Each plugin here keeps its meshes on the GPU and lists them in the [`Frame`], which one pass then draws from near
//! to far. That order, and shaders that do little, are what make a software renderer quick enough.

mod buildings;
mod frame;
mod gpu;
mod horizon;
mod lens;
mod materials;
mod models;
mod pass;
mod pipelines;
mod props;
mod readback;
mod relay;
mod shadows;
mod sight;
mod sky;
mod terrain;
mod tiles;
mod trees;
mod vertices;

use bevy::prelude::*;
pub use frame::{Frame, Listed, Piece};
pub use gpu::Gpu;
pub use lens::OwnLens;
pub use materials::{DEPTH_FORMAT, Material, Materials};
pub use models::{Finish, Store};
pub use pass::{Painter, Painting, depth_pass, pass_over};
pub use pipelines::{depth_test, pipeline};
pub use props::solid;
pub use readback::Readback;
pub use relay::Relay;
pub use sight::{Economies, Patience, Sight, Viewport};

use crate::plugins::shared::{ActiveScene, FrameSystems};

pub fn plugin(app: &mut App) {
    use PictureSystems::{Begin, Finish, List};
    app.configure_sets(
        Update,
        (Begin, List, Finish).chain().in_set(FrameSystems::Draw).run_if(resource_exists::<ActiveScene>),
    )
    .add_plugins((
        frame::plugin,
        sight::plugin,
        lens::plugin,
        horizon::plugin,
        sky::plugin,
        terrain::plugin,
        buildings::plugin,
        trees::plugin,
        props::plugin,
        models::plugin,
        shadows::plugin,
    ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PictureSystems {
    /// The view and the light are worked out.
    Begin,
    /// Each plugin lists its pieces. They may run in any order, since the list is then sorted.
    List,
    /// The list is cut down to what the eye and the light see.
    Finish,
}
