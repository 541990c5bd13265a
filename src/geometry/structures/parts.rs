//! The pieces and paints that structures share.

use glam::Vec3;

use super::TileBuilder;
use crate::{
    formats::style::{Colour, FacadeStyle},
    geometry::{Detail, Paint, Skin},
};

pub(crate) const IRON: Paint = Skin::Plain.paint(Colour::hex(0x3b4244));
pub(crate) const DRESSED_STONE: Paint = Skin::Plain.paint(Colour::hex(0xbdb6a6));
pub(crate) const PAVING: Paint = Skin::Paving.paint(Colour::hex(0xbab2a2));
pub(crate) const MASONRY: Paint = Skin::Wall(FacadeStyle::Stone).paint(Colour::hex(0xb0a58f));

/// The left and right ends of a cut across something long.
pub(crate) type CrossSection = [Vec3; 2];

/// The profile of an upright slab, from its left foot over the top to its right foot.
pub(crate) fn slab(bottom: f32, top: f32) -> [[f32; 2]; 4] {
    [[0.0, bottom], [0.0, top], [1.0, top], [1.0, bottom]]
}

impl TileBuilder<'_> {
    /// Sweeps a convex profile, of shares of the width and metres up, between two sections. `closed` ends get a face.
    pub(super) fn extrude(&mut self, ends: [CrossSection; 2], profile: &[[f32; 2]], closed: [bool; 2], paint: Paint) {
        let place = |[left, right]: CrossSection| -> Vec<Vec3> {
            profile.iter().map(|&[across, up]| left.lerp(right, across) + Vec3::Y * up).collect()
        };
        let [mut start, end] = ends.map(place);
        for i in 1..profile.len() {
            self.mesh.face(&[start[i - 1], start[i], end[i], end[i - 1]], paint);
        }
        start.reverse();
        for (corners, _) in [start, end].iter().zip(closed).filter(|(_, closed)| *closed) {
            self.mesh.face(corners, paint);
        }
    }

    /// Iron posts along `foot`, with a rail at each of `rails`, of which the first is the top one.
    pub(super) fn railing(&mut self, foot: [Vec3; 2], rails: &[f32], buried: f32) {
        const BAY: f32 = 2.2;
        let near = self.detail == Detail::Near;
        let bays = (foot[0].distance(foot[1]) / BAY).ceil().max(1.0);
        for post in (0..=bays as usize).map(|i| foot[0].lerp(foot[1], i as f32 / bays)) {
            let ends = [post - Vec3::Y * buried, post + Vec3::Y * rails[0]];
            self.mesh.rod(ends, [0.035; 2], if near { 4 } else { 3 }, IRON);
        }
        for (i, height) in rails.iter().enumerate().take(if near { rails.len() } else { 2 }) {
            let radius = if i == 0 { 0.04 } else { 0.02 };
            self.mesh.rod(foot.map(|end| end + Vec3::Y * *height), [radius; 2], if near { 4 } else { 3 }, IRON);
        }
    }
}
