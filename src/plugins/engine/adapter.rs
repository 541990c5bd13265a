//! Finding a graphics adapter.

use anyhow::{Context, Result};
use bevy::{prelude::default, tasks::block_on};
use wgpu::{Adapter, AdapterInfo, DeviceType, Instance, InstanceDescriptor, InstanceFlags, PowerPreference};

use crate::plugins::stage::Quality;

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

pub fn instance_flags() -> InstanceFlags {
    InstanceFlags::empty().with_env()
}

pub fn find() -> Result<Adapter> {
    let descriptor =
        InstanceDescriptor { flags: instance_flags(), ..InstanceDescriptor::new_without_display_handle_from_env() };
    let power_preference = PowerPreference::from_env().unwrap_or(PowerPreference::HighPerformance);
    let options = wgpu::RequestAdapterOptions { power_preference, ..default() };
    block_on(Instance::new(descriptor).request_adapter(&options)).ok().context(CURE)
}

/// Only a GPU of its own, or Apple's, is sure to keep the frame rate at the high level.
pub fn suited_quality(info: &AdapterInfo) -> Quality {
    let apple = info.device_type == DeviceType::IntegratedGpu && info.name.starts_with("Apple");
    if info.device_type == DeviceType::DiscreteGpu || apple { Quality::High } else { Quality::Low }
}
