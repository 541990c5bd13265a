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

    /// How many times dearer a slope is in a wheelchair. It is easy up to half of the limit, and double at the limit.
    #[inline]
    pub(crate) fn strain(self, slope: f32) -> f32 {
        if !self.step_free {
            return 1.0;
        }
        let excess = (200.0 * slope / self.max_slope.max(0.1) - 1.0).max(0.0);
        1.0 + (excess * excess).min(20.0)
    }
}

impl Default for RouteOptions {
    fn default() -> Self {
        Self::ON_FOOT
    }
}
