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
/// Metres that a flight must climb to have treads, and to have handrails.
const LEAST_CLIMB: f32 = 0.12;
const HANDRAIL_CLIMB: f32 = 0.5;
/// Metres that a tread stands above the ramp at its back.
const PROUD: f32 = 0.035;

impl TileBuilder<'_> {
    pub(super) fn steps(&mut self, flight: &Way) {
        let climb: f32 = strips::segments(&flight.points).map(|[a, b]| (a.y - b.y).abs()).sum();
        let sections = ground::sections(flight);
        for (ends, centre) in sections.windows(2).zip(strips::segments(&flight.points)) {
            for stretch in strips::without(self.landings(flight, centre)) {
                let goings = ((stretch.end - stretch.start) * centre[0].xz().distance(centre[1].xz()) / GOING).round();
                let cut = |i: usize| {
                    let t = stretch.start + (stretch.end - stretch.start) * i as f32 / goings.max(1.0);
                    self.on_floor(flight, [0, 1].map(|side| ends[0][side].lerp(ends[1][side], t)))
                };
                let cuts: Vec<CrossSection> = (0..=goings.max(1.0) as usize).map(cut).collect();
                if climb < LEAST_CLIMB && !flight.bridge {
                    self.nosings(&cuts);
                } else {
                    self.treads(&cuts, (climb / 5.0).clamp(0.04, 0.15));
                }
                if climb > HANDRAIL_CLIMB && !flight.bridge && goings > 1.0 {
                    self.handrails([cuts[0], cuts[cuts.len() - 1]]);
                }
            }
        }
    }

    /// Where a flight lies on a way that it leaves sideways, as the map draws it to that way's middle.
    fn landings(&self, flight: &Way, centre: [Vec3; 2]) -> Vec<strips::Interval> {
        let line = strips::plan(centre);
        let others = self.campus.ways.within(Rect::of_points(line));
        let paths = others.filter(|way| !flight.bridge && !way.bridge && way.kind != WayKind::Steps);
        let on_path = |way: &Way| -> Vec<_> {
            let across =
                strips::segments(&way.points).map(strips::plan).filter(|&other| strips::alignment(line, other) < 0.85);
            across.filter_map(|other| strips::in_strip(line, other, way.width / 2.0, 0.1)).collect()
        };
        paths.flat_map(on_path).collect()
    }

    /// A cut across a flight, level at the highest ground under it.
    fn on_floor(&self, flight: &Way, [left, right]: CrossSection) -> CrossSection {
        let ground = [left, left.midpoint(right), right].map(|point| self.campus.terrain.height(point.xz()));
        let y = if flight.bridge { left.y } else { Vec3::from(ground).max_element() };
        [left.with_y(y), right.with_y(y)]
    }

    /// Each tread runs on until the floor has climbed by `riser`.
    fn treads(&mut self, cuts: &[CrossSection], riser: f32) {
        let mut first = 0;
        for last in 1..cuts.len() {
            let (from, to) = (cuts[first], cuts[last]);
            // The tread stops at whichever of this cut and the next is nearer to a whole riser.
            if cuts.get(last + 1).is_some_and(|next| (from[0].y - to[0].y.midpoint(next[0].y)).abs() < riser) {
                continue;
            }
            if self.holds(from[0], to[1]) {
                let top = cuts[first..=last].iter().map(|cut| cut[0].y).fold(f32::MIN, f32::max) + PROUD;
                let lowest = [from, to].as_flattened().iter().map(|&corner| self.foot(corner)).fold(top, f32::min);
                let [[a, b], [d, c]] = [from, to].map(|cut| cut.map(|corner| corner.with_y(top)));
                // From above no riser shows, so the treads differ in tone.
                let tone = 0.86 + 0.06 * (last % 2) as f32 + 0.08 * seed::unit(top.to_bits(), 0);
                self.mesh.face(&[a, b, c, d], Paint { colour: DRESSED_STONE.colour.scaled(tone), ..DRESSED_STONE });
                for [p, q] in [[a, b], [b, c], [c, d], [d, a]] {
                    let riser = self.mesh.face(&[q, p, p.with_y(lowest), q.with_y(lowest)], RISER);
                    // Lit as if rounded, or from below a flight would be one flat colour.
                    for (corner, tilt) in riser.iter_mut().zip([1.5, 1.5, -3.0, -3.0]) {
                        corner.normal = (corner.normal + Vec3::Y * tilt).normalize();
                    }
                }
            }
            first = last;
        }
    }

    /// How far down the side of a tread reaches: into the ground if that is close, else to the deck that carries it.
    fn foot(&self, corner: Vec3) -> f32 {
        let drop = self.above_ground(corner);
        corner.y - if drop < 0.8 { drop + 0.2 } else { 0.0 }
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
