//! Decks, with their abutments, railings and piers.

use glam::{Vec3, Vec3Swizzles};

use super::{
    TileBuilder,
    parts::{CrossSection, DRESSED_STONE, MASONRY, PAVING, slab},
};
use crate::{
    campus::{
        Bounded, FloorTriangle, Surface, Tier, Way, WayKind,
        ground::{self, DECK_DEPTH, HEADROOM, RAILING_HEIGHT, strips},
    },
    formats::style::Colour,
    geometry::{Detail, Paint, Skin},
};

const SOFFIT: Paint = Skin::Plain.paint(Colour::hex(0xa29c90));
const PLANKS: Paint = Skin::Planks.paint(Colour::hex(0x9c8465));
/// Faces round a pier, at each level of detail.
const PIER_SIDES: [u32; 3] = [5, 5, 10];

impl TileBuilder<'_> {
    pub(super) fn bridge(&mut self, index: usize) {
        let campus = self.campus;
        let way = &campus.ways[index];
        let (paint, lift) = self.surfacing(way);
        for (pair, [from, to]) in ground::sections(way).windows(2).zip(strips::segments(&way.points)) {
            if self.holds(from, to) {
                let ends = [pair[0], pair[1]];
                // Treads cover a flight, except from afar.
                let lift = if way.kind == WayKind::Steps && self.detail > Detail::Far { 0.0 } else { lift };
                self.extrude(ends, &[[0.0, lift], [1.0, lift]], [false; 2], paint);
                self.substructure(ends, lift);
            }
        }
        for floor in ground::floors_of(campus, index, self.tile) {
            if self.holds(floor.centre(), floor.centre()) {
                self.infill(floor);
            }
        }
        for joint in ground::joints(&campus.ways, index) {
            if self.holds(joint.centre, joint.centre) {
                // Just under the decks, so that it shows only in the gaps between them.
                let (top, bottom) = (Vec3::Y * (lift - 0.015), Vec3::Y * (0.015 - DECK_DEPTH));
                for [a, b] in joint.sides() {
                    self.mesh.face(&[joint.centre + top, b + top, a + top], paint);
                    self.mesh.face(&[joint.centre + bottom, a + bottom, b + bottom], SOFFIT);
                    self.mesh.face(&[a + top, b + top, b + bottom, a + bottom], DRESSED_STONE);
                }
            }
        }
        if self.detail > Detail::Far {
            ground::railings(campus, index, self.tile).into_iter().for_each(|foot| self.parapet(foot));
        }
        for pier in ground::piers(campus, way, self.tile) {
            if self.holds(pier.top, pier.top) {
                let foot = campus.terrain.point(pier.top.xz()) - Vec3::Y;
                let sides = self.detail.pick(PIER_SIDES);
                self.mesh.rod([foot, pier.top + Vec3::Y * DECK_DEPTH / 2.0], [pier.radius; 2], sides, DRESSED_STONE);
            }
        }
    }

    /// A piece of a wide bridge, just under the ways that it carries.
    fn infill(&mut self, floor: &FloorTriangle) {
        let top = Vec3::Y * 0.025;
        let [a, b, c] = floor.corners;
        self.mesh.face(&[a + top, c + top, b + top], PAVING);
        self.mesh.face(&floor.corners.map(|corner| corner + Vec3::Y * (0.01 - DECK_DEPTH)), SOFFIT);
        for [a, b] in ground::unshared_sides(self.campus, floor) {
            let drop = self.above_ground(a).max(self.above_ground(b));
            let is_solid = drop < HEADROOM && !ground::is_water(self.campus, a.midpoint(b).xz());
            let (depth, paint) = if is_solid { (drop + 0.5, MASONRY) } else { (DECK_DEPTH, DRESSED_STONE) };
            self.mesh.face(&[a + top, b + top, b - Vec3::Y * depth, a - Vec3::Y * depth], paint);
        }
    }

    /// The paint of a deck, and the metres that it is drawn above its line, so that no two paints share a plane.
    fn surfacing(&self, way: &Way) -> (Paint, f32) {
        let on_water = way.points.iter().any(|point| ground::is_water(self.campus, point.xz()));
        let is_wide = || self.campus.floor_triangles.within(way.rect()).any(|floor| floor.tier == Tier::Deck);
        match way.surface {
            _ if on_water && way.kind == WayKind::Path && !is_wide() => (PLANKS, 0.02),
            Surface::Asphalt => (Skin::Asphalt.paint(Colour::hex(0x68686a)), 0.05),
            Surface::Brick => (Skin::Paving.paint(Colour::hex(0xa5705a)), 0.04),
            _ => (PAVING, 0.03),
        }
    }

    /// A beam where there is water or room to pass beneath, and otherwise masonry down to the ground.
    fn substructure(&mut self, ends: [CrossSection; 2], lift: f32) {
        let corners = ends.as_flattened();
        let drop = corners.iter().map(|&corner| self.above_ground(corner)).fold(0.0, f32::max);
        let over_water = || ends.iter().any(|[left, right]| ground::is_water(self.campus, left.midpoint(*right).xz()));
        let (depth, paint) =
            if drop < HEADROOM && !over_water() { (drop + 0.5, MASONRY) } else { (DECK_DEPTH, DRESSED_STONE) };
        self.extrude(ends, &[[1.0, lift], [1.0, -depth]], [false; 2], paint);
        self.extrude(ends, &[[0.0, -depth], [0.0, lift]], [false; 2], paint);
        if depth == DECK_DEPTH {
            self.extrude(ends, &[[1.0, -depth], [0.0, -depth]], [false; 2], SOFFIT);
        } else {
            for [a, b] in [ends[0], [ends[1][1], ends[1][0]]] {
                self.mesh.face(&[b, a, a - Vec3::Y * depth, b - Vec3::Y * depth], MASONRY);
            }
        }
    }

    fn parapet(&mut self, foot: [Vec3; 2]) {
        if self.holds(foot[0], foot[1]) {
            self.extrude(
                [0, 1].map(|end| strips::section(&foot, 0.2, end)),
                &slab(-0.12, 0.2),
                [true; 2],
                DRESSED_STONE,
            );
            self.railing(foot, &[RAILING_HEIGHT, 0.62, 0.84, 0.4], 0.0);
        }
    }
}
