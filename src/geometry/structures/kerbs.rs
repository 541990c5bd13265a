//! Kerbs along roads, open at crossings and junctions.

use glam::{Vec2, Vec3Swizzles};

use super::{
    TileBuilder,
    parts::{DRESSED_STONE, slab},
};
use crate::campus::{
    Rect, Way,
    ground::{self, strips},
};

const WIDTH: f32 = 0.2;
const HEIGHT: f32 = 0.1;
/// Metres; a shorter piece between two openings would look like litter.
const SHORTEST: f32 = 1.0;

impl TileBuilder<'_> {
    pub(super) fn kerbs(&mut self, road: &Way) {
        let campus = self.campus;
        let sections = strips::sections(&road.points, road.width + WIDTH);
        for side in 0..2 {
            let line: Vec<Vec2> = sections.iter().map(|section| section[side].xz()).collect();
            let runs = strips::runs(&line, |segment| strips::without(self.openings(segment)));
            for run in runs.iter().filter(|run| strips::length(run) >= SHORTEST) {
                let line = strips::draped(run, &campus.terrain, 0.04);
                for (i, [from, to]) in strips::segments(&line).enumerate() {
                    if self.holds(from, to) && !ground::is_paved(&campus.areas, from.midpoint(to).xz()) {
                        let ends = [i, i + 1].map(|i| strips::section(&line, WIDTH, i));
                        self.extrude(ends, &slab(-0.3, HEIGHT), [i == 0, i + 2 == line.len()], DRESSED_STONE);
                    }
                }
            }
        }
    }

    /// Where other ways cross a kerb. A pavement alongside it does not.
    fn openings(&self, kerb: [Vec2; 2]) -> Vec<strips::Interval> {
        let mut openings = Vec::new();
        for (index, i) in self.campus.ways.parts_in(Rect::of_points(kerb).grown(1.0)) {
            let way = &self.campus.ways[index];
            let (on_foot, centre) = (!way.kind.is_road() && !way.crossing, strips::plan(way.segment(i)));
            let is_level = way.is_on_ground() || self.above_ground(way.points[i]).abs() < 1.0;
            if is_level && (!on_foot || strips::alignment(kerb, centre) < 0.85) {
                openings.extend(strips::in_strip(kerb, centre, way.width / 2.0 + 0.02, 0.5));
            }
        }
        openings
    }
}
