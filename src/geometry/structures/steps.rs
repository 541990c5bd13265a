//! Treads and handrails. The walker takes a flight as the ramp that lies just under its treads.

use glam::{Vec3, Vec3Swizzles};

use super::{
    TileBuilder,
    parts::{CrossSection, DRESSED_STONE, slab},
};
use crate::{
    campus::{
        Rect, Way, WayKind,
        ground::{self, strips},
        seed,
    },
    formats::style::Colour,
    geometry::{Detail, Paint, Skin},
};

const RISER: Paint = Skin::Plain.paint(Colour::hex(0xa8a191));
/// Metres from the front of the shortest tread to its back.
const GOING: f32 = 0.3;
/// Metres of a comfortable riser, and of the tallest that is guessed.
const RISE: f32 = 0.15;
const STEEPEST_RISE: f32 = 0.24;
/// Metres that a flight must climb to have treads, and to have handrails.
const LEAST_CLIMB: f32 = 0.12;
const HANDRAIL_CLIMB: f32 = 0.5;
/// Metres that a tread stands above the ramp at its back.
const PROUD: f32 = 0.035;

/// The equal rises into which a flight is divided.
#[derive(Clone, Copy)]
struct Risers {
    /// The elevation of the flight's foot.
    bottom: f32,
    height: f32,
}

impl Risers {
    /// As many as the map counts, unless they would be too tall to step up; else as many as are comfortable.
    fn of(runs: &[Vec<CrossSection>], mapped: Option<u16>) -> Self {
        let heights = || runs.iter().flatten().map(|cut| cut[0].y);
        let bottom = heights().fold(f32::MAX, f32::min);
        let rise = (heights().fold(bottom, f32::max) - bottom).max(1e-3);
        let goings = runs.iter().map(|cuts| cuts.len() - 1).sum::<usize>() as f32;
        let comfortable =
            (rise / (rise / 5.0).clamp(0.04, RISE)).round().min(goings).max((rise / STEEPEST_RISE).ceil());
        let count = mapped.map(f32::from).filter(|count| rise / count <= ground::STEP_HEIGHT);
        Self { bottom, height: rise / count.unwrap_or(comfortable) }
    }

    /// The elevation of a tread. They are numbered upward from 0.
    fn top(self, number: i32) -> f32 {
        self.bottom + (number + 1) as f32 * self.height
    }

    /// The treads over a floor that runs straight from one elevation to another, in order, each with its share of the run.
    fn between(self, from: f32, to: f32) -> Vec<(i32, strips::Interval)> {
        /// A share of a riser that is only rounding.
        const SLACK: f32 = 0.01;
        let [from, to] = [from, to].map(|y| (y - self.bottom) / self.height);
        let highest = ((from.max(to) - SLACK).ceil() as i32 - 1).max(0);
        let mut numbers: Vec<i32> = (((from.min(to) + SLACK) as i32).min(highest)..=highest).collect();
        if to < from {
            numbers.reverse();
        }
        let changes = numbers.array_windows().map(|&[a, b]| (a.max(b) as f32 - from) / (to - from));
        let stops: Vec<f32> = [0.0].into_iter().chain(changes).chain([1.0]).collect();
        numbers.iter().zip(stops.array_windows()).map(|(&number, &[start, end])| (number, start..end)).collect()
    }
}

impl TileBuilder<'_> {
    pub(super) fn steps(&mut self, flight: &Way) {
        let climb: f32 = strips::segments(&flight.points).map(|[a, b]| (a.y - b.y).abs()).sum();
        let runs = self.runs(flight);
        let risers = Risers::of(&runs, flight.step_count);
        for cuts in &runs {
            if climb < LEAST_CLIMB && !flight.is_deck() {
                self.nosings(cuts);
            } else {
                self.treads(cuts, risers);
            }
            if climb > HANDRAIL_CLIMB && flight.is_on_ground() && cuts.len() > 2 {
                self.handrails([cuts[0], cuts[cuts.len() - 1]]);
            }
        }
    }

    /// Cuts across each straight part of a flight, a going apart.
    fn runs(&self, flight: &Way) -> Vec<Vec<CrossSection>> {
        let length = |[a, b]: [Vec3; 2]| a.xz().distance(b.xz());
        let whole: f32 = strips::segments(&flight.points).map(length).sum();
        let going = flight.step_count.map_or(GOING, |count| (whole / f32::from(count)).max(GOING));
        let mut runs = Vec::new();
        for (ends, centre) in ground::sections(flight).windows(2).zip(strips::segments(&flight.points)) {
            for stretch in strips::without(self.landings(flight, centre)) {
                let cut = |share: f32| {
                    let t = stretch.start + (stretch.end - stretch.start) * share;
                    self.on_floor(flight, [0, 1].map(|side| ends[0][side].lerp(ends[1][side], t)))
                };
                let goings = ((stretch.end - stretch.start) * length(centre) / going).round().max(1.0);
                runs.push((0..=goings as usize).map(|i| cut(i as f32 / goings)).collect());
            }
        }
        runs
    }

    /// Where a flight lies on a way that it leaves sideways, as the map draws it to that way's middle.
    fn landings(&self, flight: &Way, centre: [Vec3; 2]) -> Vec<strips::Interval> {
        let line = strips::plan(centre);
        let on_path = |(index, i): (usize, usize)| {
            let way = &self.campus.ways[index];
            let other = strips::plan(way.segment(i));
            let is_landing = flight.is_on_ground() && way.is_on_ground() && way.kind != WayKind::Steps;
            let across = is_landing && strips::alignment(line, other) < 0.85;
            strips::in_strip(line, other, way.width / 2.0, 0.1).filter(|_| across)
        };
        self.campus.ways.parts_in(Rect::of_points(line).grown(0.1)).filter_map(on_path).collect()
    }

    /// A cut across a flight, level at the highest ground under it.
    fn on_floor(&self, flight: &Way, [left, right]: CrossSection) -> CrossSection {
        let ground = [left, left.midpoint(right), right].map(|point| self.campus.terrain.height(point.xz()));
        let y = if flight.is_on_ground() { Vec3::from(ground).max_element() } else { left.y };
        [left.with_y(y), right.with_y(y)]
    }

    /// A tread runs on until the floor has climbed to the next whole riser.
    fn treads(&mut self, cuts: &[CrossSection], risers: Risers) {
        let mut pieces: Vec<(i32, [CrossSection; 2])> = Vec::new();
        for &[from, to] in cuts.array_windows() {
            for (number, stretch) in risers.between(from[0].y, to[0].y) {
                let ends = [stretch.start, stretch.end].map(|t| [0, 1].map(|side| from[side].lerp(to[side], t)));
                match pieces.last_mut() {
                    Some(last) if last.0 == number => last.1[1] = ends[1],
                    _ => pieces.push((number, ends)),
                }
            }
        }
        for (number, [from, to]) in pieces {
            if self.holds(from[0], to[1]) {
                self.tread([from, to], risers.top(number) + PROUD, number);
            }
        }
    }

    fn tread(&mut self, ends: [CrossSection; 2], top: f32, number: i32) {
        let lowest = ends.as_flattened().iter().map(|&corner| self.foot(corner)).fold(top, f32::min);
        let [[a, b], [d, c]] = ends.map(|cut| cut.map(|corner| corner.with_y(top)));
        // From above no riser shows, so the treads differ in tone.
        let tone = 0.86 + 0.06 * (number & 1) as f32 + 0.08 * seed::unit(top.to_bits(), 0);
        self.mesh.face(&[a, b, c, d], Paint { colour: DRESSED_STONE.colour.scaled(tone), ..DRESSED_STONE });
        for [p, q] in [[a, b], [b, c], [c, d], [d, a]] {
            let riser = self.mesh.face(&[q, p, p.with_y(lowest), q.with_y(lowest)], RISER);
            // Lit as if rounded, or from below a flight would be one flat colour.
            for (corner, tilt) in riser.iter_mut().zip([1.5, 1.5, -3.0, -3.0]) {
                corner.normal = (corner.normal + Vec3::Y * tilt).normalize();
            }
        }
    }

    /// How far down the side of a tread reaches: into the ground if that is close, else to the deck that carries it.
    fn foot(&self, corner: Vec3) -> f32 {
        let drop = self.above_ground(corner);
        corner.y - if (-0.1..0.8).contains(&drop) { drop + 0.2 } else { 0.0 }
    }

    /// On level ground a flight shows as the edges of its treads.
    fn nosings(&mut self, cuts: &[CrossSection]) {
        for pair in cuts.windows(2) {
            if self.detail == Detail::Near && self.holds(pair[0][0], pair[1][1]) {
                let back = [0, 1].map(|side| pair[0][side].lerp(pair[1][side], 0.25));
                self.extrude([pair[0], back], &slab(-0.1, PROUD), [true; 2], RISER);
            }
        }
    }

    fn handrails(&mut self, ends: [CrossSection; 2]) {
        if self.holds(ends[0][0], ends[1][1]) {
            for across in [0.03, 0.97] {
                self.railing(ends.map(|[left, right]| left.lerp(right, across)), &[1.0], 0.5);
            }
        }
    }
}
