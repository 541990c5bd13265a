//! Rails and sleepers, and the banks, decks and piers under them.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::{
    TileBuilder,
    parts::{CrossSection, PAVING, slab},
};
use crate::{
    campus::{
        Railway, RailwayKind,
        ground::{self, strips},
    },
    formats::style::Colour,
    geometry::{Detail, Paint, Skin},
};

const STEEL: Paint = Skin::Plain.paint(Colour::hex(0x6f6a68));
const SLEEPER: Paint = Skin::Plain.paint(Colour::hex(0x6b5f54));
const BALLAST: Paint = Skin::Asphalt.paint(Colour::hex(0x918a80));
const CONCRETE: Paint = Skin::Asphalt.paint(Colour::hex(0xc2bdb2));
/// Metres between the middles of the rails, between sleepers, and through a deck.
const GAUGE: f32 = 1.5;
const SLEEPER_SPACING: f32 = 0.7;
const DECK: f32 = 1.2;

impl TileBuilder<'_> {
    /// The piece that begins at point `i`.
    pub(super) fn railway(&mut self, railway: &Railway, i: usize) {
        let [a, b] = [railway.points[i], railway.points[i + 1]];
        if !self.holds(a, b) {
            return;
        }
        let ends = |width: f32| [i, i + 1].map(|i| strips::section(&railway.points, width, i));
        let lift = self.above_ground(a).max(self.above_ground(b));
        let is_raised = lift > 0.15;
        // A street's bridge has a deck of its own.
        let decks = || ground::ways_at(self.campus, a.xz(), 0.0).any(|(_, spot)| (spot.y - a.y).abs() < 0.3);
        if is_raised && !(railway.kind == RailwayKind::Tram && decks()) {
            let depth = if lift > Railway::HIGHEST_BANK { DECK } else { lift + 1.0 };
            let top = if railway.kind == RailwayKind::Platform { PAVING } else { BALLAST };
            let closed = [i == 0, i + 2 == railway.points.len()].map(|is_end| is_end || depth > DECK);
            let underside = [[1.0, 0.0], [1.0, -0.5], [0.8, -depth], [0.2, -depth], [0.0, -0.5], [0.0, 0.0]];
            let bank = [[1.0, 0.0], [1.0, -depth], [0.0, -depth], [0.0, 0.0]];
            self.extrude(ends(railway.width), if depth > DECK { &bank } else { &underside }, closed, CONCRETE);
            self.extrude(ends(railway.width), &[[0.0, 0.0], [1.0, 0.0]], [false; 2], top);
        }
        let last = (i + 2 == railway.points.len()).then_some(b);
        for top in [a].into_iter().chain(last).filter(|top| railway.piers.contains(top)) {
            let (height, turn) = (self.above_ground(top) + 1.0, Quat::from_rotation_y(-(b - a).xz().to_angle()));
            let size = Vec3::new(1.1, height, 2.0 * Railway::PIER_RADIUS);
            self.mesh.cuboid(
                Affine3A::from_scale_rotation_translation(size, turn, top - Vec3::Y * (height / 2.0 + 0.3)),
                CONCRETE,
            );
        }
        if railway.kind != RailwayKind::Platform {
            self.rails(railway.kind, ends(GAUGE), is_raised);
        }
    }

    fn rails(&mut self, kind: RailwayKind, ends: [CrossSection; 2], is_raised: bool) {
        let [a, b] = ends.map(|[left, right]| left.midpoint(right));
        let campus = self.campus;
        let is_paved =
            |at: Vec3| kind == RailwayKind::Tram || !is_raised && ground::way_at(campus, at.xz(), 0.2).is_some();
        let is_flush = [a, a.midpoint(b), b].into_iter().any(is_paved);
        // Far ones are bolder, or they would break up.
        let half = self.detail.pick([0.09, 0.05, 0.025]);
        let height = self.detail.pick([0.25, 0.12, if is_flush { 0.035 } else { 0.16 }]);
        for middle in [0.0, 1.0] {
            let profile = slab(-0.1, height).map(|[side, up]| [middle + (2.0 * side - 1.0) * half, up]);
            self.extrude(ends, if self.detail == Detail::Near { &profile } else { &profile[1..3] }, [false; 2], STEEL);
        }
        if self.detail == Detail::Far {
            return;
        }
        let count = (a.distance(b) / SLEEPER_SPACING).round().max(1.0);
        for shares in (0..count as u32).map(|i| [0.3, 0.7].map(|side| (i as f32 + side) / count)) {
            if !is_paved(a.lerp(b, shares[0])) {
                let edges = shares.map(|t| [0, 1].map(|side| ends[0][side].lerp(ends[1][side], t)));
                self.extrude(edges, &[[-0.33, 0.06], [1.33, 0.06]], [false; 2], SLEEPER);
            }
        }
    }
}
