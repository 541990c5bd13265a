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
        for way in self.campus.ways.within(Rect::of_points(kerb).grown(0.5)) {
            let on_foot = !way.kind.is_road() && !way.crossing;
            let grounded = strips::segments(&way.points).filter(|ends| !way.bridge || self.above_ground(ends[0]) < 1.0);
            let across =
                grounded.map(strips::plan).filter(|&centre| !on_foot || strips::alignment(kerb, centre) < 0.85);
            openings.extend(across.filter_map(|centre| strips::in_strip(kerb, centre, way.width / 2.0 + 0.02, 0.5)));
        }
        openings
    }
}
