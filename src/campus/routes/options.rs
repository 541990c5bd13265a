//! What is asked of a route.

use jiff::civil::DateTime;

/// Who is walking, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RouteOptions {
    /// Whether it has to be usable in a wheelchair.
    pub step_free: bool,
    /// The steepest slope of a step-free route, in percent.
    pub max_slope: f32,
    /// In the scene's time zone. With none, every closure is avoided, and opening hours are told but not applied.
    pub time: Option<DateTime>,
}

impl RouteOptions {
    pub const ON_FOOT: Self = Self { step_free: false, max_slope: 8.0, time: None };
    pub const STEP_FREE: Self = Self { step_free: true, ..Self::ON_FOOT };

    /// With the usual slope, at no time in particular.
    pub fn new(step_free: bool) -> Self {
        Self { step_free, ..Self::ON_FOOT }
    }
}

impl Default for RouteOptions {
    fn default() -> Self {
        Self::ON_FOOT
    }
}
