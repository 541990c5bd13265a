//! One bay of one storey, for each style of facade.

use glam::{Vec2, Vec4};

use super::{
    FACE, SIZE,
    canvas::{Canvas, bond, mottle, ripple},
    glass, shaded, tinted, trim,
};
use crate::formats::style::FacadeStyle;

/// The plain wall, an upper storey and the ground storey.
pub(crate) fn paint(style: FacadeStyle) -> [Canvas; 3] {
    let wall = wall(style);
    let (mut upper, mut ground) = (wall.clone(), wall.clone());
    let sash = Window::SASH;
    let modern = Window { surround: 0.0, lintel: 0.0, frame: 0.34, ..sash };
    let [above, below] = match style {
        FacadeStyle::Brick => {
            [sash, Window { rows: 4, y: [0.24, 0.86], head: WindowHead::Segment, lintel: 0.0, surround: 0.03, ..sash }]
        }
        FacadeStyle::Stone => {
            let lights = Window { half_width: 0.075, lights: 3, columns: 1, rows: 4, frame: 0.3, bar: 0.004, ..sash };
            let lights = Window { surround: 0.035, lintel: 0.0, ..lights };
            [
                Window { head: WindowHead::Round, ..lights },
                Window {
                    head: WindowHead::Pointed,
                    y: [0.24, 0.88],
                    lights: 2,
                    half_width: 0.115,
                    columns: 2,
                    ..lights
                },
            ]
        }
        FacadeStyle::Rendered => {
            rusticate(&mut ground);
            let window = Window { half_width: 0.18, surround: 0.035, columns: 2, rows: 3, ..sash };
            [window, Window { lintel: 0.0, half_width: 0.22, ..window }]
        }
        FacadeStyle::Classical => {
            rusticate(&mut ground);
            pilasters(&mut upper);
            let window = Window { half_width: 0.17, surround: 0.04, rows: 4, y: [0.22, 0.78], ..sash };
            [window, Window { head: WindowHead::Round, lintel: 0.0, half_width: 0.2, y: [0.24, 0.86], ..window }]
        }
        FacadeStyle::Concrete => {
            upper.rect([0.0, 1.0], [0.0, 0.2], |_, old| shaded(old, 1.06));
            let ribbon = Window { half_width: 0.41, y: [0.3, 0.84], columns: 3, rows: 1, ..modern };
            [ribbon, Window { y: [0.24, 0.88], columns: 2, rows: 2, ..ribbon }]
        }
        FacadeStyle::CurtainWall => {
            curtain(&mut upper, 0.24);
            curtain(&mut ground, 0.0);
            return [wall, upper, ground];
        }
        FacadeStyle::Residence => {
            upper
                .rect([0.24, 0.76], [0.0, 0.3], |at, _| trim(0.72 - 0.1 * bond(at, 10, 1, 0.0).joint(2.0, SIZE), FACE));
            let window = Window { half_width: 0.26, y: [0.3, 0.86], columns: 2, rows: 1, ..modern };
            [window, Window { half_width: 0.32, y: [0.24, 0.86], columns: 3, lintel: 0.05, ..window }]
        }
        FacadeStyle::House => {
            let window =
                Window { half_width: 0.16, y: [0.32, 0.8], columns: 2, rows: 2, surround: 0.03, lintel: 0.0, ..sash };
            [window, Window { half_width: 0.25, columns: 3, ..window }]
        }
        FacadeStyle::Shed => [Window { half_width: 0.3, y: [0.62, 0.82], columns: 4, rows: 1, ..modern }; 2],
        FacadeStyle::CarPark => {
            for canvas in [&mut upper, &mut ground] {
                canvas.rect([0.06, 0.94], [0.38, 0.88], |at, _| tinted(0.5 - 0.32 * at.y, 0.0));
                canvas.rect([0.06, 0.94], [0.45, 0.465], |_, _| trim(0.6, FACE));
            }
            return [wall, upper, ground];
        }
        FacadeStyle::Blank => return [wall, upper, ground],
    };
    above.paint(&mut upper);
    below.paint(&mut ground);
    [wall, upper, ground]
}

fn wall(style: FacadeStyle) -> Canvas {
    Canvas::from_fn(SIZE, |at| {
        let masonry = |columns, rows, stagger, variety: f32, mortar: Vec4, joint| {
            let unit = bond(at, columns, rows, stagger);
            let face = tinted(1.0 + unit.tone * variety + ripple(at, 64, 1) * 0.02, FACE);
            face.lerp(mortar, unit.joint(joint, SIZE))
        };
        match style {
            FacadeStyle::Brick | FacadeStyle::Residence => masonry(13, 32, 0.5, 0.085, trim(0.72, 0.6), 0.7),
            FacadeStyle::Stone => masonry(6, 12, 0.5, 0.06, tinted(0.74, 0.58), 1.2),
            FacadeStyle::Classical => masonry(3, 8, 0.5, 0.02, tinted(0.86, 0.62), 1.0),
            FacadeStyle::Concrete | FacadeStyle::CarPark => masonry(2, 2, 0.0, 0.012, tinted(0.78, 0.6), 1.5),
            FacadeStyle::CurtainWall => masonry(2, 3, 0.0, 0.015, tinted(0.6, 0.6), 2.0),
            FacadeStyle::House => {
                let board = bond(at, 1, 16, 0.0).within.y;
                tinted(if board > 0.86 { 0.84 } else { 1.03 - 0.04 * board }, FACE - 0.1 * board)
            }
            FacadeStyle::Shed => {
                let rib = (at.x * 16.0 * std::f32::consts::TAU).sin();
                tinted(1.0 + 0.05 * rib, FACE + 0.08 * rib)
            }
            FacadeStyle::Rendered | FacadeStyle::Blank => tinted(1.0 + mottle(at, 32, 2, 2) * 0.018, FACE),
        }
    })
}

fn rusticate(canvas: &mut Canvas) {
    for course in 0..8 {
        let y = course as f32 / 8.0;
        canvas.rect([0.0, 1.0], [y, y + 0.012], |_, old| shaded(old, 0.72).with_w(0.55));
    }
}

/// Half a pilaster at each side of the bay.
fn pilasters(canvas: &mut Canvas) {
    canvas.rect([-0.085, 0.085], [0.0, 1.0], |_, old| shaded(old, 0.8));
    canvas.rect([-0.07, 0.07], [0.0, 1.0], |_, _| tinted(1.05, 0.95).with_y(0.4));
}

fn curtain(canvas: &mut Canvas, spandrel: f32) {
    canvas.rect([0.0, 1.0], [0.0, 1.0], |at, old| {
        if at.y < spandrel { old.with_z(0.4) } else { glass(1.25 - 0.2 * at.y, FACE - 0.1) }
    });
    let bar = |_, _| trim(0.56, 0.9);
    for x in [0.0, 0.5] {
        canvas.rect([x - 0.011, x + 0.011], [0.0, 1.0], bar);
    }
    for y in [0.0, spandrel, 0.8] {
        canvas.rect([0.0, 1.0], [y - 0.009, y + 0.009], bar);
    }
}

#[derive(Clone, Copy)]
enum WindowHead {
    Square,
    Segment,
    Round,
    Pointed,
}

/// Lengths are shares of the bay. No sill is lower than `walls::SILL`.
#[derive(Clone, Copy)]
struct Window {
    /// Openings side by side.
    lights: u8,
    half_width: f32,
    y: [f32; 2],
    head: WindowHead,
    columns: u8,
    rows: u8,
    /// The lightness of the frame, and the half width of its bars.
    frame: f32,
    bar: f32,
    surround: f32,
    lintel: f32,
}

impl Window {
    const SASH: Self = Self {
        lights: 1,
        half_width: 0.22,
        y: [0.26, 0.82],
        head: WindowHead::Square,
        columns: 3,
        rows: 4,
        frame: 1.08,
        bar: 0.005,
        surround: 0.0,
        lintel: 0.065,
    };

    fn paint(&self, canvas: &mut Canvas) {
        let [bottom, top] = self.y;
        let pitch = 2.0 * self.half_width + self.surround * 1.2;
        let middles = (0..self.lights).map(|i| 0.5 + (f32::from(i) - f32::from(self.lights - 1) / 2.0) * pitch);
        let reach = f32::from(self.lights - 1) * pitch / 2.0 + self.half_width + self.surround;
        let bounds = [Vec2::new(0.5 - reach, bottom), Vec2::new(0.5 + reach, top + self.surround)];
        let depth = |at: Vec2| middles.clone().map(|x| self.depth(at - Vec2::X * x)).fold(f32::MIN, f32::max);

        let across = [0.48 - reach, 0.52 + reach];
        canvas
            .rect(across, [bottom - 0.075, bottom - 0.03], |at, old| shaded(old, 0.62 + (bottom - 0.03 - at.y) * 8.5));
        canvas.rect(across, [bottom - 0.035, bottom], |_, _| trim(0.97, 1.0));
        if self.lintel > 0.0 {
            canvas.rect(across, [top + self.surround, top + self.surround + self.lintel], |_, _| trim(0.93, 0.85));
        }
        canvas.paint(bounds, |at| depth(at) + self.surround, |_, _| trim(0.95, 0.85));
        for middle in middles.clone() {
            let local = |at: Vec2| at - Vec2::X * middle;
            canvas.paint(bounds, |at| self.depth(local(at)), |at, _| self.opening(local(at)));
        }
    }

    /// The distance inside an opening whose middle is at x = 0.
    fn depth(&self, at: Vec2) -> f32 {
        let ([bottom, top], half) = (self.y, self.half_width);
        let arch = |centre: Vec2, radius: f32| {
            if at.y > centre.y { radius - Vec2::new(at.x.abs(), at.y).distance(centre) } else { f32::MAX }
        };
        let head = match self.head {
            WindowHead::Square => top - at.y,
            WindowHead::Segment => arch(Vec2::new(0.0, top - 2.2 * half), 2.2 * half),
            WindowHead::Round => arch(Vec2::new(0.0, top - half), half),
            WindowHead::Pointed => arch(Vec2::new(-half, top - 3_f32.sqrt() * half), 2.0 * half),
        };
        head.min(half - at.x.abs()).min(at.y - bottom)
    }

    fn opening(&self, at: Vec2) -> Vec4 {
        let [bottom, top] = self.y;
        let to_bar = |along: f32, span: f32, count: u8| {
            let pane = span / f32::from(count);
            (along - (along / pane).round() * pane).abs()
        };
        let upright = to_bar(at.x + self.half_width, 2.0 * self.half_width, self.columns);
        let to_frame =
            (upright.min(to_bar(at.y - bottom, top - bottom, self.rows)) - self.bar).min(self.depth(at) - 0.018);
        let pane = (to_frame * SIZE as f32 + 0.5).clamp(0.0, 1.0);
        // The head and jambs of the opening keep sky light from its edges, which reads as depth.
        let under_head = (self.depth(at + Vec2::Y * 0.05) / 0.04 + 0.4).clamp(0.0, 1.0);
        let light = (0.55 + 0.45 * under_head) * (0.62 + self.depth(at) * 26.0).min(1.0);
        shaded(trim(self.frame, 0.1).lerp(glass(1.0, 0.0), pane), light)
    }
}
