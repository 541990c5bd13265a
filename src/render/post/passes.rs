//! The list of post passes, and the pictures that they hand on.

use bevy::prelude::UVec2;

/// A float picture that passes draw and read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Picture {
    /// What the main pass drew. It is drawn over once it has been read.
    Scene,
    /// What one pass measures, for the next to blur and apply.
    Raw,
    Shaded,
    /// The brightest light, in so many rows. Those are fixed, so that a glow is as wide at any resolution.
    Bright(u32),
    Bloom,
}

impl Picture {
    pub(super) fn size(self, scene: UVec2) -> UVec2 {
        let rows = match self {
            Self::Scene | Self::Raw | Self::Shaded => return scene,
            Self::Bright(rows) => rows.min(scene.y),
            Self::Bloom => FINEST_BLOOM.min(scene.y),
        };
        UVec2::new((scene.x * rows).div_ceil(scene.y), rows)
    }
}

/// One fragment shader, run over the whole of a picture.
pub(super) struct PostPass {
    /// WGSL, which may use all that lighting.wgsl and post/depth.wgsl declare.
    pub(super) shader: &'static str,
    pub(super) entry: &'static str,
    /// The shader has these as `first`, `second` and `third`.
    pub(super) inputs: &'static [Picture],
    /// None for the frame's own target.
    pub(super) output: Option<Picture>,
    pub(super) only_at_night: bool,
}

const FINEST_BLOOM: u32 = 256;
const OCCLUSION: &str = include_str!("../../../assets/shaders/post/occlusion.wgsl");
const REFLECTIONS: &str = include_str!("../../../assets/shaders/post/reflections.wgsl");
const BLOOM: &str = include_str!("../../../assets/shaders/post/bloom.wgsl");
const TONE: &str = include_str!("../../../assets/shaders/post/tone.wgsl");

/// In the order that they run.
pub(super) const PASSES: [PostPass; 9] = {
    use Picture::*;
    const FINE: Picture = Bright(FINEST_BLOOM);
    const MIDDLE: Picture = Bright(FINEST_BLOOM / 3);
    const WIDE: Picture = Bright(FINEST_BLOOM / 9);
    [
        pass(OCCLUSION, "measure", &[], Some(Raw)),
        pass(OCCLUSION, "darken", &[Scene, Raw], Some(Shaded)),
        pass(REFLECTIONS, "search", &[Shaded], Some(Raw)),
        pass(REFLECTIONS, "mirror", &[Shaded, Raw], Some(Scene)),
        bloom("extract", &[Scene], FINE),
        bloom("shrink", &[FINE], MIDDLE),
        bloom("shrink", &[MIDDLE], WIDE),
        bloom("gather", &[FINE, MIDDLE, WIDE], Bloom),
        pass(TONE, "tone_map", &[Scene, Bloom], None),
    ]
};

const fn pass(
    shader: &'static str,
    entry: &'static str,
    inputs: &'static [Picture],
    output: Option<Picture>,
) -> PostPass {
    PostPass { shader, entry, inputs, output, only_at_night: false }
}

const fn bloom(entry: &'static str, inputs: &'static [Picture], output: Picture) -> PostPass {
    PostPass { only_at_night: true, ..pass(BLOOM, entry, inputs, Some(output)) }
}
