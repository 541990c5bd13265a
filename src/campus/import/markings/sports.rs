//! The lines of pitches, courts and running tracks.

use std::f32::consts::{FRAC_PI_2, PI};

use geo::Polygon;
use glam::{Vec2, vec2};

use crate::campus::{
    Marking,
    import::shapes::{holds, offset},
    plane::{OrientedRect, edges},
};

/// Metres.
const LINE: f32 = 0.12;
const LANE: f64 = 1.22;

/// Lines that follow the outer edge inwards, for as long as they stay on the track.
pub(crate) fn lanes(track: &Polygon) -> Vec<Marking> {
    let oval = Polygon::new(track.exterior().clone(), Vec::new());
    let rings = (0..=8).flat_map(|lane| offset(&oval, -0.15 - f64::from(lane) * (LANE - 0.04)));
    let lines = rings.flat_map(|ring| edges(&ring).collect::<Vec<_>>());
    lines.filter(|[a, b]| holds(track, a.midpoint(*b))).map(|ends| Marking { ends, width: LINE * 0.7 }).collect()
}

/// One end of a court, in metres from its centre, x along it. The other end is the same, turned about.
#[derive(Default)]
struct CourtEnd(Vec<[Vec2; 2]>);

impl CourtEnd {
    fn line(&mut self, from: Vec2, to: Vec2) {
        self.0.push([from, to]);
    }

    /// Three sides of a box that stands on the line at `x` and reaches `depth` towards the centre.
    fn open_box(&mut self, x: f32, depth: f32, half_width: f32) {
        for y in [-half_width, half_width] {
            self.line(vec2(x, y), vec2(x - depth, y));
        }
        self.across(x - depth, half_width);
    }

    fn across(&mut self, x: f32, half_width: f32) {
        self.line(vec2(x, -half_width), vec2(x, half_width));
    }

    /// An arc that bulges towards the centre, `spread` radians to each side.
    fn arc(&mut self, x: f32, radius: f32, spread: f32) {
        let point = |i: u8| vec2(x, 0.0) + Vec2::from_angle(PI + spread * (f32::from(i) / 6.0 - 1.0)) * radius;
        self.0.extend((0..12).map(|i| [point(i), point(i + 1)]));
    }
}

/// A sport's full size in metres, and how to draw an end of it.
fn court(sport: &str) -> Option<(Vec2, fn(&mut CourtEnd, Vec2))> {
    Some(match sport.split(';').next()? {
        "soccer" | "football" | "field_hockey" | "multi" | "" => (vec2(105.0, 68.0), |end, half| {
            let scale = (half.x / 52.5).min(half.y / 34.0);
            end.arc(0.0, 9.15 * scale, FRAC_PI_2);
            end.open_box(half.x, 16.5 * scale, 20.16 * scale);
            end.open_box(half.x, 5.5 * scale, 9.16 * scale);
            end.arc(half.x - 11.0 * scale, 9.15 * scale, 0.926);
        }),
        "american_football" | "canadian_football" => (vec2(109.7, 48.8), |end, half| {
            (1..=10).for_each(|i| end.across(half.x * i as f32 / 12.0, half.y));
        }),
        "rugby" | "rugby_union" | "rugby_league" => (vec2(120.0, 70.0), |end, half| {
            [10.0, 28.0, 50.0].into_iter().for_each(|x| end.across(half.x * x / 60.0, half.y));
        }),
        "tennis" | "padel" => (vec2(23.77, 10.97), |end, half| {
            end.line(vec2(-half.x, half.y * 0.75), vec2(half.x, half.y * 0.75));
            end.across(half.x * 0.538, half.y * 0.75);
            end.line(Vec2::ZERO, vec2(half.x * 0.538, 0.0));
        }),
        "basketball" | "netball" => (vec2(28.0, 15.0), |end, half| {
            let scale = (half.x / 14.0).min(half.y / 7.5);
            end.arc(0.0, 1.8 * scale, FRAC_PI_2);
            end.open_box(half.x, 5.8 * scale, 2.45 * scale);
            end.arc(half.x - 5.8 * scale, 1.8 * scale, FRAC_PI_2);
            end.arc(half.x - 1.575 * scale, 6.75 * scale, 1.8);
        }),
        "handball" | "futsal" => (vec2(40.0, 20.0), |end, half| end.arc(half.x, half.y * 0.7, FRAC_PI_2)),
        "volleyball" | "badminton" => (vec2(18.0, 9.0), |end, half| end.across(half.x / 3.0, half.y)),
        _ => return None,
    })
}

/// As many courts as fit side by side, in whichever direction holds more.
pub(crate) fn pitch(outline: &Polygon, sport: &str) -> Vec<Marking> {
    let plot = OrientedRect::of(outline).filter(|plot| plot.size.y > 4.0);
    let Some((plot, (full, draw))) = plot.zip(court(sport)) else { return Vec::new() };
    let layout = |size: Vec2| (size / (full + vec2(2.0, 2.5))).floor().min(Vec2::splat(20.0));
    let turned = OrientedRect { along: plot.along.perp(), size: vec2(plot.size.y, plot.size.x), ..plot };
    let plot = if layout(turned.size).element_product() > layout(plot.size).element_product() { turned } else { plot };
    let count = layout(plot.size).max(Vec2::ONE);
    let cell = plot.size / count;
    let half = (cell - (cell.y * 0.06).clamp(0.5, 3.0)).min(full) / 2.0;

    let mut end = CourtEnd::default();
    end.across(half.x, half.y);
    end.line(vec2(-half.x, half.y), half);
    end.line(Vec2::ZERO, vec2(0.0, half.y));
    draw(&mut end, half);
    let width = if full.x > 50.0 { LINE * 1.3 } else { LINE * 0.7 };
    let cells = (0..count.x as u32).flat_map(|x| (0..count.y as u32).map(move |y| vec2(x as f32, y as f32)));
    let corners = [half, -half, half.with_x(-half.x), half.with_y(-half.y)].map(|corner| corner * 0.92);
    let centres = cells.map(|index| (index + 0.5) * cell - plot.size / 2.0);
    let fitting = centres.filter(|&centre| corners.iter().all(|&corner| holds(outline, plot.point(centre + corner))));
    let ends = fitting.flat_map(|centre| [(centre, 1.0), (centre, -1.0)]);
    let lines = ends.flat_map(|(centre, turn)| end.0.iter().map(move |line| line.map(|point| centre + point * turn)));
    lines.map(|line| Marking { ends: line.map(|point| plot.point(point)), width }).collect()
}
