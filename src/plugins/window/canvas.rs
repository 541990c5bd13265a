//! The game on a web page's canvas.

use anyhow::Result;
use bevy::{prelude::*, window::PrimaryWindow};
use web_sys::HtmlCanvasElement;
use wgpu::{Instance, InstanceDescriptor, InstanceFlags, SurfaceTarget, rwh};

use super::{DynamicResolution, RenderScale, in_window};
use crate::render::{GraphicsDevice, Quality};

/// Picture pixels along a CSS pixel. No eye tells more apart in a moving picture.
const SHARPEST: f32 = 2.0;

/// wgpu asks for a display, even where there is only one.
#[derive(Debug)]
struct Browser;

impl rwh::HasDisplayHandle for Browser {
    fn display_handle(&self) -> Result<rwh::DisplayHandle<'_>, rwh::HandleError> {
        Ok(rwh::DisplayHandle::web())
    }
}

/// An app with a canvas and a graphics device, to which the caller adds the game. With no `scale`, the resolution
/// follows the frame rate.
pub(crate) async fn on_canvas(canvas: HtmlCanvasElement, quality: Quality, scale: Option<f32>) -> Result<App> {
    let window = Window {
        canvas: Some(format!("#{}", canvas.id())),
        // Otherwise the first frame, which builds all that is in sight, would do so for another size.
        resolution: (canvas.client_width().max(1) as u32, canvas.client_height().max(1) as u32).into(),
        fit_canvas_to_parent: true,
        // Taking the focus would scroll a page that has the campus in a frame.
        focused: false,
        // The page chooses which keys to keep from the browser.
        prevent_default_event_handling: false,
        ..default()
    };
    let (flags, usual) = (InstanceFlags::empty(), InstanceDescriptor::new_with_display_handle(Box::new(Browser)));
    let instance = Instance::new(InstanceDescriptor { flags, ..usual });
    let surface = instance.create_surface(SurfaceTarget::Canvas(canvas))?;
    let graphics = GraphicsDevice::request(instance, Some(surface), Some(quality)).await?;
    let mut app = in_window(window, graphics, scale.unwrap_or(1.0));
    if scale.is_none() {
        app.init_resource::<DynamicResolution>().add_systems(PostUpdate, limit_sharpness);
    }
    Ok(app)
}

fn limit_sharpness(window: Single<&Window, With<PrimaryWindow>>, mut scale: ResMut<RenderScale>) {
    scale.0 = (SHARPEST / window.scale_factor()).min(1.0);
}
