//! Draws the picture with fewer pixels where a machine cannot hold 30 frames a second. The interface stays sharp.

use bevy::prelude::*;

/// Seconds a frame. It is a little over a thirtieth, which a screen that refreshes so often also gives.
const TOO_SLOW: f32 = 0.035;
/// Each step halves the pixels. A smaller one would save less than stretching the picture costs a software driver.
const STEP: f32 = std::f32::consts::FRAC_1_SQRT_2;
/// A frame takes about so much longer a step up.
const STEP_COST: f32 = 1.5;
const FEWEST_ROWS: f32 = 340.0;
/// Seconds of frames that are judged together.
const PERIOD: f32 = 1.5;

/// How far the picture is scaled down. It is absent where the user has chosen a scale.
#[derive(Resource, Default)]
pub(crate) struct DynamicResolution {
    steps: i32,
    frames: Vec<f32>,
    /// The median before the last step down, until that has been judged.
    before: Option<f32>,
    /// Periods to let pass before the next change, and how many that was last time.
    held: u32,
    last_hold: u32,
}

impl DynamicResolution {
    pub(crate) fn size(&self, full: UVec2) -> UVec2 {
        (full.as_vec2() * STEP.powi(self.steps)).round().as_uvec2().max(UVec2::ONE)
    }

    /// Hears how long each frame took, of a picture whose `full` size is given.
    pub(crate) fn record(&mut self, seconds: f32, full: UVec2) {
        self.frames.push(seconds);
        if self.frames.len() < 5 || self.frames.iter().sum::<f32>() < PERIOD {
            return;
        }
        self.frames.sort_by(f32::total_cmp);
        let median = self.frames[self.frames.len() / 2];
        self.frames.clear();
        let has_room = full.y as f32 * STEP.powi(self.steps + 1) >= FEWEST_ROWS;
        self.held = self.held.saturating_sub(1);
        if self.before.take().is_some_and(|before| median > before * 0.93) {
            // Pixels were not what took the time.
            self.steps -= 1;
            self.hold();
        } else if self.held == 0 && median > TOO_SLOW && has_room {
            (self.steps, self.before) = (self.steps + 1, Some(median));
        } else if self.held == 0
            && self.steps > 0
            && (median * STEP_COST < TOO_SLOW * 0.9 || self.size(full).y < FEWEST_ROWS as u32)
        {
            self.steps -= 1;
            self.hold();
        }
    }

    /// For twice as long each time, so that the picture does not keep changing.
    fn hold(&mut self) {
        self.last_hold = (self.last_hold * 2).clamp(2, 16);
        self.held = self.last_hold;
    }
}
