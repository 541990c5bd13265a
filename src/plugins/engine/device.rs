//! Finding and starting a graphics device.

use std::{fmt::Display, sync::Arc};

use anyhow::{Context, Result};
use bevy::{prelude::default, tasks::block_on};
use wgpu::{
    Adapter, AdapterInfo, DeviceType, Features, Instance, InstanceDescriptor, InstanceFlags, MemoryHints,
    PowerPreference,
};

use crate::plugins::{
    picture::{Gpu, Materials, Relay},
    shared::Quality,
};

const CURE: &str = "no graphics adapter was found. Install your GPU's Vulkan driver or, with no GPU, Mesa's software one \
    (on Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)";

/// With no desktop session, Mesa's layer for choosing a GPU prints errors about Wayland that are no fault at all.
///
/// # Safety
/// No other thread may be running.
pub unsafe fn quieten_driver() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: with no other thread, nothing else can be reading the environment.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

pub struct Graphics {
    pub materials: Materials,
    pub adapter: Adapter,
    pub instance: Instance,
}

impl Graphics {
    /// The adapter chooses the quality unless it is given.
    pub fn start(quality: Option<Quality>) -> Result<Self> {
        let flags = InstanceFlags::empty().with_env();
        let descriptor = InstanceDescriptor { flags, ..InstanceDescriptor::new_without_display_handle_from_env() };
        block_on(Self::request(Instance::new(descriptor), None, quality))
    }

    /// WebGL has an adapter only for a `surface`.
    pub async fn request(
        instance: Instance,
        surface: Option<wgpu::Surface<'_>>,
        quality: Option<Quality>,
    ) -> Result<Self> {
        let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
        let options =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface.as_ref(), ..default() };
        let adapter = instance.request_adapter(&options).await.ok().context(CURE)?;
        let (features, memory_hints) = if adapter.get_info().device_type == DeviceType::Cpu {
            // Small blocks of memory empty sooner, and go back to the system.
            (Relay::FEATURES, MemoryHints::Manual { suballocated_device_memory_block_size: 4 << 20..4 << 20 })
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
        device.on_uncaptured_error(Arc::new(|error| fail(error)));
        let quality = quality.unwrap_or_else(|| suited_quality(&adapter.get_info()));
        Ok(Self { materials: Materials::new(Gpu { device, queue }, quality), adapter, instance })
    }
}

/// Ends the program after a failure that nothing can be drawn past. Unsaved edits are offered back at the next start.
pub fn fail(error: impl Display) -> ! {
    // A web page hears of a panic, and of nothing that is printed.
    if cfg!(target_family = "wasm") {
        panic!("the graphics device failed: {error}");
    }
    eprintln!("error: the graphics device failed: {error}");
    std::process::exit(1)
}

/// Only a GPU of its own, or Apple's, is sure to keep the frame rate at the high level.
fn suited_quality(info: &AdapterInfo) -> Quality {
    let apple = info.device_type == DeviceType::IntegratedGpu && info.name.starts_with("Apple");
    if info.device_type == DeviceType::DiscreteGpu || apple { Quality::High } else { Quality::Low }
}
