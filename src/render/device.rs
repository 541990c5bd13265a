//! Finding and starting a graphics device.

use std::{
    fmt::Display,
    sync::{Arc, OnceLock},
};

use anyhow::{Context, Result};
use bevy::{
    prelude::{App, default},
    tasks::block_on,
};
use wgpu::{
    Adapter, AdapterInfo, DeviceType, Features, Instance, InstanceDescriptor, InstanceFlags, MemoryHints,
    PowerPreference, TextureFormatFeatureFlags as Abilities, TextureUsages,
};

use super::{
    context::{FLOAT_FORMAT, RenderContext},
    early_flush::EarlyFlush,
    gpu::Gpu,
    settings::Quality,
};

const NO_ADAPTER: &str = "no graphics adapter was found. Install your GPU's Vulkan driver or, with no GPU, Mesa's software one \
    (on Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)";

/// Bytes in each block of a software driver's memory. Small blocks empty sooner, and go back to the system.
pub const SOFTWARE_BLOCK_SIZE: u64 = 4 << 20;

static SOFTWARE_DRIVER_PLUGIN: OnceLock<fn(&mut App)> = OnceLock::new();

/// Has `plugin` added to every app of this process that draws with a software driver. Only the first call counts.
pub fn on_software_driver(plugin: fn(&mut App)) {
    SOFTWARE_DRIVER_PLUGIN.get_or_init(|| plugin);
}

/// A started graphics device, with what a window needs to make a surface for it.
pub(crate) struct GraphicsDevice {
    pub(crate) context: RenderContext,
    pub(crate) adapter: Adapter,
    pub(crate) instance: Instance,
}

impl GraphicsDevice {
    /// The adapter chooses the quality unless it is given.
    pub(crate) fn start(quality: Option<Quality>) -> Result<Self> {
        let flags = InstanceFlags::empty().with_env();
        let descriptor = InstanceDescriptor { flags, ..InstanceDescriptor::new_without_display_handle_from_env() };
        block_on(Self::request(Instance::new(descriptor), None, quality))
    }

    /// WebGL has an adapter only for a `surface`.
    pub(crate) async fn request(
        instance: Instance,
        surface: Option<wgpu::Surface<'_>>,
        quality: Option<Quality>,
    ) -> Result<Self> {
        let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
        let options =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface.as_ref(), ..default() };
        let adapter = instance.request_adapter(&options).await.ok().context(NO_ADAPTER)?;
        let (features, memory_hints) = if adapter.get_info().device_type == DeviceType::Cpu {
            let suballocated_device_memory_block_size = SOFTWARE_BLOCK_SIZE..SOFTWARE_BLOCK_SIZE;
            (EarlyFlush::FEATURES, MemoryHints::Manual { suballocated_device_memory_block_size })
        } else {
            (Features::empty(), MemoryHints::MemoryUsage)
        };
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & (features | Features::POLYGON_MODE_LINE),
            memory_hints,
            required_limits: adapter.limits(),
            ..default()
        };
        let (device, queue) =
            adapter.request_device(&descriptor).await.context("the graphics adapter would not start")?;
        device.on_uncaptured_error(Arc::new(|error| device_failed(error)));
        let AdapterInfo { device_type, name, .. } = adapter.get_info();
        let quality = quality.unwrap_or(Quality::suited_to(device_type, &name));
        let context = RenderContext::new(Gpu { device, queue }, quality, has_float_targets(&adapter));
        Ok(Self { context, adapter, instance })
    }

    /// An app that has this device to draw with, and nothing else yet.
    pub(crate) fn new_app(&self) -> App {
        let mut app = App::new();
        app.insert_resource(self.context.clone());
        if self.adapter.get_info().device_type == DeviceType::Cpu {
            SOFTWARE_DRIVER_PLUGIN.get().into_iter().for_each(|plugin| plugin(&mut app));
        }
        app
    }
}

/// Ends the program after a failure that nothing can be drawn past. Unsaved edits are offered back at the next start.
pub(crate) fn device_failed(error: impl Display) -> ! {
    // A web page hears of a panic, and of nothing that is printed.
    if cfg!(target_family = "wasm") {
        panic!("the graphics device failed: {error}");
    }
    eprintln!("error: the graphics device failed: {error}");
    std::process::exit(1)
}

/// WebGL2 has them only with the extension `EXT_color_buffer_float`.
fn has_float_targets(adapter: &Adapter) -> bool {
    let features = adapter.get_texture_format_features(FLOAT_FORMAT);
    let needed =
        Abilities::FILTERABLE | Abilities::BLENDABLE | Abilities::MULTISAMPLE_X4 | Abilities::MULTISAMPLE_RESOLVE;
    features.allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT) && features.flags.contains(needed)
}
