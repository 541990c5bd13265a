//! What stands against a building's walls.

use geo::Contains;
use glam::{Vec2, Vec3Swizzles};

use super::doors;
use crate::{
    campus::{
        Bounded, Building, BuildingPart, Campus, FloorTriangle, Layer, Rect, Terrain,
        plane::{coord, distance_to_segment},
        seed,
    },
    formats::style::RoofShape,
    geometry::Detail,
};

/// What a building's walls meet.
pub(super) struct WallContext<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) floor_triangles: &'a Layer<FloorTriangle>,
    pub(super) building: &'a Building,
    pub(super) detail: Detail,
    /// The building's own, which all its parts share.
    pub(super) seed: u32,
    /// The edges of the walls that wear photos, and so are left blank.
    pub(super) photographed: Vec<[Vec2; 2]>,
    /// Parts that stand on the ground near by, the building's own among them.
    neighbours: Layer<Abutment<'a>>,
    doorways: Layer<Doorway>,
}

/// A part that may stand against a wall, and the elevation of its top.
struct Abutment<'a> {
    part: &'a BuildingPart,
    top: f32,
}

impl Bounded for Abutment<'_> {
    fn rect(&self) -> Rect {
        self.part.rect()
    }
}

/// The stretch of wall that a door keeps free of windows, and the elevation of its top.
struct Doorway {
    at: Vec2,
    half_width: f32,
    top: f32,
}

impl Bounded for Doorway {
    fn rect(&self) -> Rect {
        Rect::around(self.at, self.half_width)
    }
}

impl<'a> WallContext<'a> {
    pub(super) fn new(campus: &'a Campus, building: &'a Building, detail: Detail) -> Self {
        let (mut neighbours, mut doorways) = (Vec::new(), Vec::new());
        if detail > Detail::Far {
            let others = campus.buildings.within(building.rect().grown(0.5)).map(|other| &**other);
            for other in others.filter(|other| other.id != building.id).chain([building]) {
                for part in other.built_parts().iter().filter(|part| part.bottom <= 0.0 && !part.canopy) {
                    let roof = part.roof.filter(|roof| roof.shape != RoofShape::Flat).map_or(0.0, |roof| roof.height);
                    neighbours.push(Abutment { part, top: other.base + part.eaves + roof * 0.7 });
                }
            }
            doorways.extend(building.doors.iter().map(|door| {
                let size = doors::clearance(building, door);
                Doorway { at: door.at.xz(), half_width: size.x / 2.0, top: door.at.y + size.y }
            }));
        }
        Self {
            terrain: &campus.terrain,
            floor_triangles: &campus.floor_triangles,
            building,
            detail,
            seed: seed::of_id(&building.id),
            photographed: Vec::new(),
            neighbours: Layer::new(neighbours),
            doorways: Layer::new(doorways),
        }
    }

    /// The top of whatever stands against a wall of `part` at `point`.
    pub(super) fn abutment(&self, part: &BuildingPart, point: Vec2) -> f32 {
        self.neighbours.within(Rect::around(point, 0.0)).fold(f32::MIN, |top, other| {
            let is_higher = other.top > top && !std::ptr::eq(other.part, part);
            if is_higher && other.part.outline.contains(&coord(point)) { other.top } else { top }
        })
    }

    pub(super) fn is_photographed(&self, point: Vec2) -> bool {
        self.photographed.iter().any(|&edge| distance_to_segment(point, edge) < 0.1)
    }

    /// The top of a doorway within `reach` of `point`.
    pub(super) fn doorway(&self, point: Vec2, reach: f32) -> f32 {
        let near = self.doorways.within(Rect::around(point, reach));
        near.filter(|door| door.at.distance(point) < reach + door.half_width)
            .map(|door| door.top)
            .fold(f32::MIN, f32::max)
    }
}
