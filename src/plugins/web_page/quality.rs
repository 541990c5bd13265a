//! The quality level of a site, chosen by how long frames take. Browsers disguise the names of their adapters.

use crate::render::Quality;

/// The levels from the best down, each with its name in an address, and the longest that the page's test frame may take
/// for it, in seconds. That frame costs about what the pixels of the low level do.
const LEVELS: [(Quality, &str, f32); 3] =
    [(Quality::High, "high", 0.001), (Quality::Medium, "medium", 0.004), (Quality::Low, "low", f32::INFINITY)];
/// Seconds that a frame may take, and for how long more than that is borne.
const UNBEARABLE: f32 = 0.08;
const PATIENCE: f32 = 5.0;
/// One frame counts for no more than this, since the page may have been hidden or building something.
const LONGEST: f32 = 0.5;

/// The level that `?quality=` names.
pub fn quality_named(name: &str) -> Option<Quality> {
    LEVELS.into_iter().find(|&(_, own, _)| own == name).map(|(quality, ..)| quality)
}

/// The best level for a device whose test frame took so many seconds. A phone would grow hot at the highest.
pub fn quality_for(test_frame: f32, is_handheld: bool) -> Quality {
    let mut levels = LEVELS.into_iter().skip(is_handheld.into());
    levels.find(|&(.., longest)| test_frame <= longest).map_or(Quality::Low, |(quality, ..)| quality)
}

/// Watches the game's own frames, in case the test frame flattered the device.
#[derive(Default)]
pub struct Patience {
    spent: f32,
}

impl Patience {
    /// Hears of a frame that was drawn; true once the level has proved too much.
    pub fn runs_out(&mut self, seconds: f32) -> bool {
        self.spent = if seconds > UNBEARABLE { self.spent + seconds.min(LONGEST) } else { self.spent * 0.8 };
        self.spent > PATIENCE
    }
}
