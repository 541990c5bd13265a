//! Moving without changing shape.

use geo::{Coord, MapCoordsInPlace};
use glam::{Affine3A, DVec2, Vec2, Vec3Swizzles};

use crate::{
    campus::{
        Building, Terrain,
        plane::{coord, vec2},
    },
    formats::plan::BuildingEdit,
};

/// A turn about a pivot, then a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RigidTransform {
    pub pivot: Vec2,
    /// Degrees clockwise, seen from above.
    pub turn: f64,
    /// Metres east and south.
    pub shift: DVec2,
}

impl RigidTransform {
    pub fn by(shift: Vec2) -> Self {
        Self { shift: shift.as_dvec2(), ..Self::default() }
    }

    pub fn about(pivot: Vec2, turn: f64) -> Self {
        Self { pivot, turn, shift: DVec2::ZERO }
    }

    /// What takes a building whose centre is `centre` to where `edit` puts it.
    pub(super) fn of(centre: Vec2, edit: &BuildingEdit) -> Self {
        Self { pivot: centre, turn: edit.turn % 360.0, shift: DVec2::new(edit.east, -edit.north) }
    }

    pub(crate) fn point(&self, point: Vec2) -> Vec2 {
        vec2(self.coord(coord(point)))
    }

    pub(super) fn coord(&self, Coord { x, y }: Coord) -> Coord {
        // With z pointing south, the usual anticlockwise rotation looks clockwise from above.
        let (pivot, turn) = (self.pivot.as_dvec2(), DVec2::from_angle(self.turn.to_radians()));
        (turn.rotate(DVec2::new(x, y) - pivot) + pivot + self.shift).to_array().into()
    }

    pub(super) fn carry(&self, building: &mut Building, terrain: &Terrain) {
        let turn = self.turn.to_radians() as f32;
        building.outline.0.map_coords_in_place(|corner| self.coord(corner));
        building.centre = self.point(building.centre);
        for part in &mut building.parts {
            part.outline.map_coords_in_place(|corner| self.coord(corner));
            if let Some(faces) = &mut part.roof_faces {
                std::sync::Arc::make_mut(faces).carry(|corner| self.point(corner));
            }
            if let Some(direction) = part.roof.as_mut().and_then(|roof| roof.direction.as_mut()) {
                *direction += turn;
            }
        }
        if let Some(fitted_model) = &mut building.fitted_model {
            fitted_model.fit = Affine3A::from_rotation_y(-turn) * fitted_model.fit;
        }
        building.doors.retain(|door| !door.borrowed);
        for door in &mut building.doors {
            door.at = terrain.point(self.point(door.at.xz()));
            door.facing = Vec2::from_angle(turn).rotate(door.facing);
        }
    }
}
