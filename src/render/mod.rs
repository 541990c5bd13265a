//! The renderer: the graphics device, materials, passes and quality levels. It knows meshes and lights, not campuses.
//!
//! Plugins keep their meshes on the GPU and add them to the [`DrawList`] in every frame. That is culled and sorted into
//! the [`RenderFrame`], which the [`Renderer`] draws from near to far. That order, and shaders that do little, are what
//! make a software driver quick enough.
//!
//! It uses wgpu directly. Bevy's own renderer copies the whole picture at the end of each frame and insists on an sRGB
//! target, which together take a software driver a third of the time that a frame may have.

mod context;
mod culling;
mod device;
mod draw_list;
mod early_flush;
#[cfg(not(target_family = "wasm"))]
mod egui_painter;
mod frame;
mod gpu;
mod material;
mod occlusion;
mod passes;
mod pipelines;
mod post;
mod readback;
mod renderer;
mod settings;
mod shadows;
pub mod solid;
mod uniforms;
pub mod vertices;
mod view;

use bevy::prelude::*;
pub(crate) use context::DEPTH_FORMAT;
pub use context::RenderContext;
pub(crate) use culling::{cull, frustum_test};
pub(crate) use device::{GraphicsDevice, device_failed};
pub use device::{SOFTWARE_BLOCK_SIZE, on_software_driver};
pub use draw_list::{DrawItem, DrawList, Instance};
#[cfg(not(target_family = "wasm"))]
pub(crate) use egui_painter::EguiPainter;
pub(crate) use frame::RenderFrame;
pub use gpu::Gpu;
pub(crate) use gpu::GpuMesh;
pub(crate) use material::with_flags;
pub use material::{Material, MaterialDescriptor, ProjectionSurface, RegisterMaterial, ShadowCasting, SortLayer};
pub(crate) use occlusion::OcclusionCuller;
pub(crate) use passes::depth_pass;
pub use passes::{CustomDraw, overlay_pass};
pub(crate) use pipelines::depth_test;
pub use pipelines::pipeline_descriptor;
pub(crate) use readback::Readback;
pub(crate) use renderer::Renderer;
pub(crate) use settings::LoadingMode;
pub(crate) use settings::Optimisations;
pub use settings::Quality;
pub(crate) use shadows::{ShadowCascades, ShadowCoverage};
pub(crate) use uniforms::{FrameUniforms, LensDistortion, LocalLight, LocalLights};
pub use view::{View, Viewport};

/// Registers the renderer's resources and the order of its work. Nothing runs until there is a [`RenderContext`].
pub(crate) struct RenderPlugin;

impl Plugin for RenderPlugin {
    fn build(&self, app: &mut App) {
        use RenderSystems::{Aim, Cull, Light, Prepare, Queue, QueuePasses};
        app.init_resource::<View>()
            .init_resource::<Viewport>()
            .init_resource::<LoadingMode>()
            .init_resource::<Optimisations>()
            .init_resource::<OcclusionCuller>()
            .init_resource::<DrawList>()
            .init_resource::<RenderFrame>()
            .configure_sets(
                Update,
                (Prepare, Aim, (Light, Queue, QueuePasses, Cull).chain().run_if(|view: Res<View>| view.is_aimed()))
                    .chain()
                    .in_set(RenderSystems::All),
            )
            .configure_sets(Update, RenderSystems::All.run_if(resource_exists::<RenderContext>))
            .add_systems(Update, (frame::clear.in_set(Prepare), frame::cull_and_sort.in_set(Cull)));
        for material in [&solid::SOLID, &solid::PICTURED, &solid::FAR_SOLID, &solid::DISTANT_SOLID] {
            app.register_material(material);
        }
    }
}

/// The steps by which a [`RenderFrame`] is put together, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RenderSystems {
    /// Holds all the others.
    All,
    /// The last frame's list is cleared, and plugins catch up with the scene.
    Prepare,
    /// The [`View`] is worked out.
    Aim,
    /// The light is worked out.
    Light,
    /// Each plugin adds its items to the [`DrawList`]. They may run in any order, since the list is then sorted.
    Queue,
    /// Passes that draw those items again, such as shadow maps and projected light, choose theirs.
    QueuePasses,
    /// The list is cut down to what the eye sees, and sorted.
    Cull,
}
