//! The choices that trade the picture against time.

use bevy::prelude::*;
use wgpu::DeviceType;

/// A quality level, which is fixed when the graphics device starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
pub enum Quality {
    Low,
    Medium,
    High,
}

impl Quality {
    /// The best level at which an adapter of this kind and name is sure to keep the frame rate.
    pub fn suited_to(kind: DeviceType, name: &str) -> Self {
        match kind {
            DeviceType::DiscreteGpu => Self::High,
            DeviceType::IntegratedGpu if name.starts_with("Apple") => Self::High,
            DeviceType::IntegratedGpu => Self::Medium,
            DeviceType::VirtualGpu | DeviceType::Cpu | DeviceType::Other => Self::Low,
        }
    }

    /// The one of three values that is for this level, from low to high.
    pub(crate) fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }

    /// Samples in each pixel.
    pub(crate) fn samples(self) -> u32 {
        self.pick([1, 4, 4])
    }

    /// Texels along the side of a shadow map.
    pub(crate) fn shadow_texels(self) -> u32 {
        self.pick([1536, 2048, 4096])
    }
}

/// Whether a frame waits for what it shows, such as tiles and video frames.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LoadingMode {
    /// Tiles are built in the background, and coarser or finer ones stand in.
    #[default]
    Background,
    /// Every frame is complete.
    Blocking,
}

impl LoadingMode {
    pub(crate) fn is_blocking(self) -> bool {
        self == Self::Blocking
    }
}

/// The ways in which the picture saves work. Only the benchmark turns any off.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Optimisations {
    /// Street furniture of one kind is modelled once.
    pub(crate) shared_meshes: bool,
    pub(crate) visibility_limit: bool,
    /// Of buildings, trees and props. The ground always has them, since at its finest it would take gigabytes.
    pub(crate) levels_of_detail: bool,
}

impl Default for Optimisations {
    fn default() -> Self {
        Self { shared_meshes: true, visibility_limit: true, levels_of_detail: true }
    }
}
