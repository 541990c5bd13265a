//! Walls, hedges and fences.

use glam::Vec3;

use super::{
    TileBuilder,
    parts::{CrossSection, DRESSED_STONE, IRON, MASONRY, slab},
};
use crate::{
    campus::{Barrier, BarrierKind, ground},
    formats::style::Colour,
    geometry::{Detail, Paint, Skin},
};

const LEAVES: Paint = Skin::Hedge.paint(Colour::hex(0x4c6b38));
/// Metres below the ground, so that no gap shows on a slope or over coarsely drawn land.
const BURIED: f32 = 0.8;
/// Metres of height below which a wall or a hedge is left out when it is far away.
const LOWEST_SEEN_FROM_AFAR: f32 = 1.2;

impl TileBuilder<'_> {
    pub(super) fn barrier(&mut self, barrier: &Barrier) {
        if self.detail == Detail::Far && (barrier.kind == BarrierKind::Fence || barrier.height < LOWEST_SEEN_FROM_AFAR)
        {
            return;
        }
        let flanks = ground::flanks(barrier, &self.campus.terrain);
        for (i, pair) in flanks.windows(2).enumerate() {
            let (ends, closed) = ([pair[0], pair[1]], [i == 0, i + 2 == flanks.len()]);
            let foot = ends.map(|[left, right]| left.midpoint(right));
            match barrier.kind {
                _ if !self.holds(foot[0], foot[1]) => {}
                BarrierKind::Wall => self.wall(barrier, ends, closed),
                BarrierKind::Hedge => self.hedge(barrier, ends, closed),
                BarrierKind::Fence => self.fence(foot, barrier.height),
            }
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
    fn fence(&mut self, foot: [Vec3; 2], height: f32) {
        const PITCH: f32 = 0.25;
        if height < LOWEST_SEEN_FROM_AFAR {
            return self.railing(foot, &[height, height * 0.5], BURIED);
        }
        self.railing(foot, &[height, 0.2], BURIED);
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
