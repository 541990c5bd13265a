//! Tunnels with their lights, and the walled cuttings that lead down to them.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::{
    TileBuilder,
    parts::{DRESSED_STONE, MASONRY, PAVING},
};
use crate::{
    campus::{
        FloorTriangle, Tier, Way,
        ground::{self, RAILING_HEIGHT, TUNNEL_HEIGHT, UnderpassWall, strips},
        plane::at_height,
        polyline::Polyline,
    },
    formats::style::Colour,
    geometry::{Detail, Paint, Skin},
};

const TILES: Paint = Skin::Paving.paint(Colour::hex(0xe6e0d0));
const DADO: Paint = Skin::Paving.paint(Colour::hex(0x5f8a86));
const CEILING: Paint = Skin::Paving.paint(Colour::hex(0xd8d4ca));
const LAMP: Paint = Skin::Glow.paint(Colour::hex(0xfffaf0));
/// The share of a tunnel's wall that the darker tiles cover.
const DADO_SHARE: f32 = 0.38;
/// Metres between a tunnel's lamps, and between the points at which their light is worked out.
const LAMP_SPACING: f32 = 5.0;
const LIGHT_SPACING: f32 = 1.3;
/// Metres across the stones on top of a cutting's wall.
const COPING: f32 = 0.28;
/// Metres that a wall runs past its corners, so that no crack shows there.
const LAP: f32 = 0.02;

impl TileBuilder<'_> {
    pub(super) fn underpass(&mut self, index: usize) {
        let campus = self.campus;
        let way = &campus.ways[index];
        for floor in ground::floors_of(campus, index, self.tile) {
            if self.holds(floor.centre(), floor.centre()) {
                self.floor_and_ceiling(floor);
            }
        }
        for wall in ground::walls(campus, index, self.tile) {
            match way.tier {
                _ if !self.holds(wall.foot[0], wall.foot[1]) => {}
                Tier::Tunnel => self.tunnel_wall(wall.foot),
                _ => self.retaining_wall(&wall),
            }
        }
    }

    /// Lights what has been built of a tunnel, from the vertex `first` on, with lamps of its own instead of the sky.
    pub(super) fn light_tunnel(&mut self, way: &Way, first: usize) {
        let line = Polyline::new(way.points.clone());
        let count = (line.length() / LAMP_SPACING).ceil();
        let distances = (0..count as u32).map(|i| (i as f32 + 0.5) / count * line.length());
        let lamps = distances.map(|at| (line.at(at) + Vec3::Y * TUNNEL_HEIGHT, line.direction(at - 0.5, at + 0.5)));
        let reach = self.tile.grown(LAMP_SPACING + way.width);
        let lamps: Vec<_> = lamps.filter(|(at, _)| reach.contains(at.xz())).collect();
        for vertex in &mut self.mesh.vertices[first..] {
            let nearest = lamps.iter().map(|(at, _)| at.distance_squared(vertex.position)).fold(f32::MAX, f32::min);
            // The triangles of floors and ceilings are too long to show pools of light.
            let light = match vertex.normal.y {
                0.7.. => 0.5,
                ..-0.7 => 0.4,
                _ => (0.26 + 0.9 / (1.0 + 0.5 * nearest)) * (0.9 + 0.1 * vertex.normal.x.abs()),
            };
            vertex.light_by_lamps(light);
        }
        let first = self.mesh.vertices.len();
        for (at, along) in lamps {
            if self.holds(at, at) && self.detail > Detail::Far && !self.is_open_to_the_sky(at) {
                let turn = Quat::from_rotation_y(-along.to_angle());
                let place = Affine3A::from_scale_rotation_translation(Vec3::new(0.2, 0.14, 0.9), turn, at);
                self.mesh.cuboid(place, LAMP);
            }
        }
        self.mesh.vertices[first..].iter_mut().for_each(|vertex| vertex.light_by_lamps(1.0));
    }

    fn floor_and_ceiling(&mut self, floor: &FloorTriangle) {
        let is_tunnel = floor.tier == Tier::Tunnel;
        // Where the two overlap, the floor in daylight shows.
        let sink = |tier: Tier| Vec3::Y * if tier == Tier::Tunnel { 0.01 } else { 0.0 };
        let [a, b, c] = floor.corners.map(|corner| corner - sink(floor.tier));
        self.mesh.face(&[a, c, b], PAVING).iter_mut().for_each(|vertex| vertex.openness = 0.85);
        if is_tunnel {
            self.mesh.face(&floor.corners.map(|corner| corner + Vec3::Y * TUNNEL_HEIGHT), CEILING);
        }
        // Floors that overlap on a slope differ a little in height, and the ledge between them must be closed.
        for side in ground::unshared_sides(self.campus, floor).filter(|_| self.detail > Detail::Far).collect::<Vec<_>>()
        {
            for (stretch, other) in ground::continuations(self.campus, floor.tier, side) {
                let own = strips::part(side, &stretch).map(|end| end - sink(floor.tier));
                let beyond = own.map(|end| end.with_y(other.height(end.xz())) - sink(other.tier));
                if (0..2).any(|end| (own[end].y - beyond[end].y).abs() > 0.005) {
                    self.ledge([own[0], own[1], beyond[1], beyond[0]], 0.0, PAVING);
                    if is_tunnel && other.tier == Tier::Tunnel && !own.iter().any(|&end| self.is_open_to_the_sky(end)) {
                        self.ledge([own[0], own[1], beyond[1], beyond[0]], TUNNEL_HEIGHT + sink(floor.tier).y, CEILING);
                    }
                }
            }
        }
    }

    /// A cutting may overlap the first metres of a tunnel.
    fn is_open_to_the_sky(&self, point: Vec3) -> bool {
        ground::cutting_at(self.campus, point.xz()).is_some()
    }

    fn ledge(&mut self, corners: [Vec3; 4], lift: f32, paint: Paint) {
        let [a, b, c, d] = corners.map(|corner| corner + Vec3::Y * lift);
        self.mesh.face(&[a, b, c, d], paint);
        self.mesh.face(&[d, c, b, a], paint);
    }

    fn tunnel_wall(&mut self, foot: [Vec3; 2]) {
        let spacing = if self.detail == Detail::Near { LIGHT_SPACING } else { f32::MAX };
        let stops: Vec<Vec3> = Polyline::new(lapped(foot).into()).resampled(spacing).collect();
        let dado = TUNNEL_HEIGHT * DADO_SHARE;
        for [a, b] in strips::segments(&stops) {
            for (low, high, paint) in [(-0.05, dado, DADO), (dado, TUNNEL_HEIGHT + 0.05, TILES)] {
                let [low, high] = [Vec3::Y * low, Vec3::Y * high];
                self.mesh.face(&[a + low, b + low, b + high, a + high], paint);
            }
        }
    }

    /// Closes the slit between the straight top of a wall and the cut edge of uneven ground, above it or below.
    fn meet_the_ground(&mut self, top: [Vec3; 2]) {
        const SPACING: f32 = 0.3;
        /// Metres that it runs past the ground's edge, which may bend between two samples.
        const MARGIN: f32 = 0.04;
        let stops: Vec<Vec3> = Polyline::new(top.into()).resampled(SPACING).collect();
        for ends in strips::segments(&stops) {
            let gaps = ends.map(|end| -self.above_ground(end));
            if gaps.iter().any(|gap| gap.abs() > 0.02) {
                let [c, d] = [1, 0].map(|i| ends[i] + Vec3::Y * (gaps[i] + MARGIN.copysign(gaps[i])));
                self.ledge([ends[0], ends[1], c, d], 0.0, MASONRY);
            }
        }
    }

    fn retaining_wall(&mut self, wall: &UnderpassWall) {
        let ([a, b], top) = (lapped(wall.foot), lapped(wall.top));
        if self.detail > Detail::Far {
            self.meet_the_ground(top);
        }
        if top[0].y - a.y < 0.03 && top[1].y - b.y < 0.03 {
            return;
        }
        let face = self.mesh.face(&[a - Vec3::Y * 0.02, b - Vec3::Y * 0.02, top[1], top[0]], MASONRY);
        face[..2].iter_mut().for_each(|foot| foot.openness = 0.7);
        let outward = at_height((a - b).xz().normalize_or_zero().perp() * COPING, 0.0);
        let height = if wall.railed { 0.14 } else { 0.03 };
        let profile = [[0.0, -0.3], [0.0, height], [1.0, height], [1.0, 0.0]];
        self.extrude(top.map(|end| [end + outward, end]), &profile, [self.detail == Detail::Near; 2], DRESSED_STONE);
        if wall.railed && self.detail > Detail::Far {
            self.railing(wall.top.map(|end| end + outward * 0.3), &[RAILING_HEIGHT, 0.62, 0.84, 0.4], 0.0);
        }
    }
}

fn lapped([a, b]: [Vec3; 2]) -> [Vec3; 2] {
    let lap = at_height((b - a).xz().normalize_or_zero() * LAP, 0.0);
    [a - lap, b + lap]
}
