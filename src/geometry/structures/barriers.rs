//! Walls, hedges, fences, shut gates and the fencing of closures.

use glam::{Vec3, Vec3Swizzles};

use super::{
    TileBuilder,
    parts::{CrossSection, DRESSED_STONE, IRON, MASONRY, slab},
};
use crate::{
    campus::{
        Barrier, BarrierKind, Tier,
        ground::{self, Position},
    },
    formats::style::Colour,
    geometry::{Detail, Paint, Skin},
};

const LEAVES: Paint = Skin::Hedge.paint(Colour::hex(0x4c6b38));
const WARNING_RED: Paint = Skin::Plain.paint(Colour::hex(0xd0402b));
const WARNING_WHITE: Paint = Skin::Plain.paint(Colour::hex(0xf4f1ea));
/// Metres below the ground, so that no gap shows on a slope or over coarsely drawn land.
const BURIED: f32 = 0.8;
/// Metres of height below which a wall or a hedge is left out when it is far away.
const LOWEST_SEEN_FROM_AFAR: f32 = 1.2;

impl TileBuilder<'_> {
    pub(super) fn barrier(&mut self, barrier: &Barrier) {
        let is_ironwork = matches!(barrier.kind, BarrierKind::Fence | BarrierKind::Gate);
        if self.detail == Detail::Far && (is_ironwork || barrier.height < LOWEST_SEEN_FROM_AFAR) {
            return;
        }
        let (flanks, first_vertex) = (ground::flanks(barrier, &self.campus.terrain), self.mesh.vertices.len());
        let buried = if barrier.floor.is_some() { 0.1 } else { BURIED };
        for (i, pair) in flanks.windows(2).enumerate() {
            let (ends, closed) = ([pair[0], pair[1]], [i == 0, i + 2 == flanks.len()]);
            let foot = ends.map(|[left, right]| left.midpoint(right));
            match barrier.kind {
                _ if !self.holds(foot[0], foot[1]) => {}
                BarrierKind::Wall => self.wall(barrier, ends, closed),
                BarrierKind::Hedge => self.hedge(barrier, ends, closed),
                BarrierKind::Fence => self.fence(foot, barrier.height, buried),
                BarrierKind::Gate => self.gate_leaf(self.on_decks(barrier, foot), barrier.height, buried),
                BarrierKind::Works => self.works_fence(self.on_decks(barrier, foot), barrier.height, buried),
            }
        }
        let middle = flanks[0][0].midpoint(flanks[flanks.len() - 1][1]);
        let underpass = barrier.floor.and_then(|_| Position::below_decks(self.campus, middle).footing.way());
        if underpass.is_some_and(|way| self.campus.ways[way].tier == Tier::Tunnel) {
            self.mesh.vertices[first_vertex..].iter_mut().for_each(|vertex| vertex.light_by_lamps(0.6));
        }
    }

    /// A gate or a closure at the foot of a ramp stands on the ramp.
    fn on_decks(&self, barrier: &Barrier, foot: [Vec3; 2]) -> [Vec3; 2] {
        if barrier.floor.is_some() {
            return foot;
        }
        let floor = ground::floor_height(self.campus, foot[0].midpoint(foot[1]).xz());
        let lift = floor - self.campus.terrain.height(foot[0].midpoint(foot[1]).xz());
        foot.map(|end| end + Vec3::Y * lift)
    }

    /// Bars between stout posts, with a brace and a red band.
    fn gate_leaf(&mut self, foot: [Vec3; 2], height: f32, buried: f32) {
        self.fence(foot, height, buried);
        for post in foot {
            self.mesh.rod([post - Vec3::Y * buried, post + Vec3::Y * (height + 0.15)], [0.07; 2], 6, IRON);
        }
        self.mesh.rod([foot[0] + Vec3::Y * 0.2, foot[1] + Vec3::Y * height], [0.025; 2], 4, IRON);
        let band = foot.map(|end| end + Vec3::Y * (height * 0.6));
        self.mesh.rod(band, [0.06; 2], 4, WARNING_RED);
    }

    /// Boards in red and white stripes, on posts.
    fn works_fence(&mut self, foot: [Vec3; 2], height: f32, buried: f32) {
        const BOARD: f32 = 0.24;
        let stripe = if self.detail == Detail::Near { 0.45 } else { 1.8 };
        self.railing(foot, &[height], buried);
        let count = (foot[0].distance(foot[1]) / stripe).round().max(1.0);
        for (i, top) in (0..count as usize).flat_map(|i| [(i, height - 0.1), (i, height * 0.45)]) {
            let [a, b] = [i, i + 1].map(|i| foot[0].lerp(foot[1], i as f32 / count) + Vec3::Y * top);
            let (down, paint) = (Vec3::NEG_Y * BOARD, if i % 2 == 0 { WARNING_RED } else { WARNING_WHITE });
            self.mesh.face(&[a, b, b + down, a + down], paint);
            self.mesh.face(&[b, a, a + down, b + down], paint);
        }
    }

    fn wall(&mut self, wall: &Barrier, ends: [CrossSection; 2], closed: [bool; 2]) {
        if self.detail < Detail::Near {
            return self.extrude(ends, &slab(-BURIED, wall.height), closed, MASONRY);
        }
        let (top, under, lip) = (wall.height, wall.height - 0.1, 0.04 / wall.thickness);
        self.extrude(ends, &slab(-BURIED, under), closed, MASONRY);
        let (left, right) = (-lip, 1.0 + lip);
        let coping =
            [[left, under], [left, top - 0.03], [0.5, top], [right, top - 0.03], [right, under], [left, under]];
        self.extrude(ends, &coping, closed, DRESSED_STONE);
    }

    fn hedge(&mut self, hedge: &Barrier, ends: [CrossSection; 2], closed: [bool; 2]) {
        let (top, shoulder) = (hedge.height, hedge.height - (hedge.height * 0.15).min(0.25));
        let clipped = [[0.0, -BURIED], [0.0, shoulder], [0.22, top], [0.78, top], [1.0, shoulder], [1.0, -BURIED]];
        let plain = slab(-BURIED, top);
        self.extrude(ends, if self.detail == Detail::Far { &plain } else { &clipped }, closed, LEAVES);
    }

    /// A low fence is a railing; a tall one has pickets too.
    fn fence(&mut self, foot: [Vec3; 2], height: f32, buried: f32) {
        const PITCH: f32 = 0.25;
        if height < LOWEST_SEEN_FROM_AFAR {
            return self.railing(foot, &[height, height * 0.5], buried);
        }
        self.railing(foot, &[height, 0.2], buried);
        let (along, length) = (foot[1] - foot[0]).normalize_and_length();
        let count = if self.detail == Detail::Near { (length / PITCH).round() } else { 0.0 };
        for picket in (0..count as usize).map(|i| foot[0].lerp(foot[1], (i as f32 + 0.5) / count)) {
            let [a, b] = [-0.02, 0.02].map(|side| picket + along * side + Vec3::Y * 0.2);
            let up = Vec3::Y * (height - 0.2);
            self.mesh.face(&[a, b, b + up, a + up], IRON);
            self.mesh.face(&[b, a, a + up, b + up], IRON);
        }
    }
}
