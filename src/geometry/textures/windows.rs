//! One window, with its frame, sill and surround.

use glam::{Vec2, Vec4};

use super::{SIZE, canvas::Canvas, glass, shaded, tinted, trim};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WindowHead {
    Square,
    Segment,
    Round,
    Pointed,
}

/// Lengths are shares of the bay. No sill is lower than `walls::SILL`, except in a bay that reaches the floor.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// Openings side by side, and the middle of them all.
    pub(super) lights: u8,
    pub(super) middle: f32,
    pub(super) half_width: f32,
    pub(crate) y: [f32; 2],
    pub(super) head: WindowHead,
    pub(super) columns: u8,
    pub(super) rows: u8,
    /// The height of a bar across, as a share of the opening; 0 for none.
    pub(super) transom: f32,
    /// Half the width of the bars, which may be of dark lead and not of the trim.
    pub(super) bar: f32,
    pub(super) leaded: bool,
    pub(super) surround: f32,
    pub(crate) lintel: f32,
    /// Whether the sill, surround and lintel are of the trim, and not a paler shade of the wall.
    pub(crate) dressed: bool,
    /// The height of the bay over its width.
    pub(super) aspect: f32,
}

impl Window {
    pub(super) const SASH: Self = Self {
        lights: 1,
        middle: 0.5,
        half_width: 0.21,
        y: [0.25, 0.83],
        head: WindowHead::Square,
        columns: 3,
        rows: 4,
        transom: 0.0,
        bar: 0.0045,
        leaded: false,
        surround: 0.0,
        lintel: 0.06,
        dressed: true,
        aspect: 1.0,
    };

    /// From the left of its surround to the right.
    pub(crate) fn across(&self) -> [f32; 2] {
        let reach = f32::from(self.lights - 1) * self.pitch() / 2.0 + self.half_width + self.surround;
        [self.middle - reach, self.middle + reach]
    }

    fn pitch(&self) -> f32 {
        2.0 * self.half_width + (self.surround * 1.2).max(0.03)
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) {
        let ([bottom, top], [left, right], up) = (self.y, self.across(), 1.0 / self.aspect);
        let middles =
            (0..self.lights).map(|i| self.middle + (f32::from(i) - f32::from(self.lights - 1) / 2.0) * self.pitch());
        let bounds = [Vec2::new(left, bottom), Vec2::new(right, top + self.surround)];
        let depth = |at: Vec2| middles.clone().map(|x| self.depth(at - Vec2::X * x)).fold(f32::MIN, f32::max);
        let dressing =
            |light: f32, relief| if self.dressed { trim(light, relief) } else { tinted(light * 1.12, relief) };

        let (across, sill) = ([left - 0.015, right + 0.015], bottom - 0.028 * up);
        if right - left < 0.95 {
            canvas.rect(across, [sill - 0.04 * up, sill], |at, old| {
                shaded(old, 0.72 + (sill - at.y) * self.aspect * 7.0)
            });
            canvas.rect(across, [sill, bottom], |_, _| dressing(0.98, 1.0));
        }
        if self.lintel > 0.0 {
            canvas.rect(across, [top + self.surround, top + self.surround + self.lintel], |_, _| dressing(0.95, 0.85));
        }
        canvas.paint(bounds, |at| depth(at) + self.surround, |_, _| dressing(0.97, 0.85));
        for middle in middles.clone() {
            let local = |at: Vec2| at - Vec2::X * middle;
            canvas.paint(bounds, |at| self.depth(local(at)), |at, _| self.opening(local(at)));
        }
    }

    /// The distance inside an opening whose middle is at x = 0.
    pub(super) fn depth(&self, at: Vec2) -> f32 {
        let ([bottom, top], half) = (self.y.map(|y| y * self.aspect), self.half_width);
        let at = Vec2::new(at.x.abs(), at.y * self.aspect);
        let arch = |centre: Vec2, radius: f32| if at.y > centre.y { radius - at.distance(centre) } else { f32::MAX };
        let head = match self.head {
            WindowHead::Square => top - at.y,
            WindowHead::Segment => arch(Vec2::new(0.0, top - 2.2 * half), 2.2 * half),
            WindowHead::Round => arch(Vec2::new(0.0, top - half), half),
            WindowHead::Pointed => arch(Vec2::new(-half, top - 3_f32.sqrt() * half), 2.0 * half),
        };
        head.min(half - at.x).min(at.y - bottom)
    }

    fn opening(&self, at: Vec2) -> Vec4 {
        let [bottom, top] = self.y;
        let to_bar = |along: f32, span: f32, count: u8| {
            let pane = span / f32::from(count);
            (along - (along / pane).round() * pane).abs()
        };
        let upright = to_bar(at.x + self.half_width, 2.0 * self.half_width, self.columns);
        let level =
            to_bar(at.y - bottom, top - bottom, self.rows).min((at.y - bottom - self.transom * (top - bottom)).abs());
        let to_frame = (upright.min(level) - self.bar).min(self.depth(at) - 0.014);
        let pane = (to_frame * SIZE as f32 + 0.5).clamp(0.0, 1.0);
        // The head and jambs of the opening keep sky light from its edges, which reads as depth.
        let under_head = (self.depth(at + Vec2::Y * 0.05 / self.aspect) / 0.04 + 0.4).clamp(0.0, 1.0);
        let light = (0.6 + 0.4 * under_head) * (0.62 + self.depth(at) * 30.0).min(1.0);
        let frame = if self.leaded { glass(0.5, 0.1) } else { trim(1.0, 0.1) };
        shaded(frame.lerp(glass(1.0, 0.0), pane), light)
    }
}
