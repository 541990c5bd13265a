//! The parts of a tower, a spire, a dome, a portico or an arcade, fitted to a building.

use std::f32::consts::TAU;

use geo::{Contains, LineString, Orient, Polygon, orient::Direction};
use glam::{Vec2, Vec3Swizzles};

use crate::{
    campus::{
        Building, BuildingPart, Roof, Terrain,
        plane::{coord, depth, distance_to_segment, edges, nearest_on_segment, outward},
    },
    formats::style::{Addition, AdditionKind, BuildingForm, Colour, FacadeStyle, RoofMaterial, RoofShape},
};

/// Metres inside a wall within which a point is taken to be on it, and outside it beyond which nothing is added.
const ON_WALL: f32 = 1.5;
const FARTHEST: f32 = 30.0;
/// Metres within which a tower goes to a corner, and a porch to a door.
const SNAP: f32 = 4.0;
/// Metres that a portico or an arcade reaches out.
const PORCH_DEPTH: f32 = 3.4;
const COPPER: Colour = Colour::hex(0x7aa896);
const DRESSED_STONE: Colour = Colour::hex(0xe2dac6);

/// The width and the height of an addition that gives neither.
pub(crate) fn usual_size(building: &Building, kind: AdditionKind) -> [f32; 2] {
    let Some(main) = building.main_part() else { return [*Addition::METRES.start(); 2] };
    let dome = (depth(&main.outline) * 0.8).clamp(4.0, 18.0);
    let size = match kind {
        AdditionKind::Tower => [7.0, main.top() * 1.25 + 7.0],
        AdditionKind::Spire => [4.2, main.top().max(main.eaves + 4.0) + 7.0],
        AdditionKind::Dome => [dome, main.top() + 2.0 + dome * 0.9],
        AdditionKind::Portico => [(main.eaves * 1.1).clamp(6.0, 18.0), (main.eaves * 1.1).clamp(5.0, 17.0)],
        AdditionKind::Arcade => [3.0 * BuildingForm::ARCH_SPAN, 7.0],
    };
    size.map(|metres| metres.round().min(*Addition::METRES.end()))
}

/// None if `at` is far from the building.
pub(super) fn parts(building: &Building, addition: &Addition, at: Vec2, terrain: &Terrain) -> Vec<BuildingPart> {
    let walled = || building.parts.iter().filter(|part| !part.canopy);
    let walls = walled().flat_map(|part| edges(&part.outline));
    // A short jog in a wall does not say which way the wall runs.
    let nearest = walls
        .min_by_key(|&wall| (distance_to_segment(at, wall) + (4.0 - wall[0].distance(wall[1])).max(0.0)).to_bits());
    let (Some(wall), Some(main)) = (nearest, building.main_part()) else { return Vec::new() };
    let (out, on_wall) = (outward(wall), nearest_on_segment(at, wall));
    let under = walled().filter(|part| part.outline.contains(&coord(at))).max_by(|a, b| a.eaves.total_cmp(&b.eaves));
    if under.is_none() && on_wall.distance(at) > FARTHEST || out == Vec2::ZERO {
        return Vec::new();
    }
    let usual = usual_size(building, addition.kind);
    let (width, height) = (addition.width.unwrap_or(usual[0]), addition.height.unwrap_or(usual[1]));
    let snapped = |points: &mut dyn Iterator<Item = Vec2>| {
        points.filter(|point| point.distance(on_wall) < SNAP).min_by_key(|point| point.distance(on_wall).to_bits())
    };
    let (centre, bottom) = match (addition.kind, under) {
        (AdditionKind::Portico | AdditionKind::Arcade, _) => {
            let door = snapped(&mut building.doors.iter().map(|door| door.at.xz()));
            (door.map_or(on_wall, |door| nearest_on_segment(door, wall)), 0.0)
        }
        _ if on_wall.distance(at) < ON_WALL => match snapped(&mut wall.into_iter()) {
            Some(corner) => {
                (corner + ((wall[0].midpoint(wall[1]) - corner).normalize_or_zero() - out) * width * 0.15, 0.0)
            }
            None => (on_wall - out * (width / 2.0 - 0.9), 0.0),
        },
        (_, under) => (at, under.map_or(0.0, |part| part.eaves)),
    };
    let site = Site { main, centre, out, width, ground: terrain.height(centre + out * 2.0) - building.base };
    match addition.kind {
        AdditionKind::Tower => vec![site.tower(bottom, height)],
        AdditionKind::Spire => vec![site.round(8, bottom, height, RoofShape::Cone, (width * 2.3).min(height * 0.5))],
        AdditionKind::Dome => vec![site.round(24, bottom, height, RoofShape::Dome, width * 0.52)],
        AdditionKind::Portico => site.portico(height),
        AdditionKind::Arcade => site.arcade(height),
    }
}

/// Where an addition stands.
struct Site<'a> {
    /// The part whose style and colours it takes.
    main: &'a BuildingPart,
    centre: Vec2,
    /// The way that the nearest wall faces.
    out: Vec2,
    width: f32,
    /// Metres from the base to the ground there.
    ground: f32,
}

impl Site<'_> {
    /// `corners` are metres out and along from the centre.
    fn part(
        &self,
        corners: impl IntoIterator<Item = Vec2>,
        [bottom, eaves]: [f32; 2],
        roof: Option<Roof>,
    ) -> BuildingPart {
        let ring: LineString = corners.into_iter().map(|corner| coord(self.centre + self.out.rotate(corner))).collect();
        let (outline, eaves) = (Polygon::new(ring, Vec::new()).orient(Direction::Default), eaves.max(bottom + 0.5));
        let BuildingPart { style, colour, .. } = *self.main;
        let floors = ((eaves - bottom) / 4.0).round().max(1.0) as u16;
        BuildingPart {
            outline,
            bottom,
            eaves,
            floors,
            canopy: false,
            form: BuildingForm::Block,
            style,
            colour,
            roof,
            roof_faces: None,
        }
    }

    /// In the building's own covering, unless that is only fit for a flat roof.
    fn roof(&self, shape: RoofShape, height: f32) -> Option<Roof> {
        let own = self
            .main
            .roof
            .filter(|own| shape != RoofShape::Dome && (own.shape == RoofShape::Flat) == (shape == RoofShape::Flat));
        let (material, colour) = own.map_or((RoofMaterial::Metal, COPPER), |own| (own.material, own.colour));
        Some(Roof { shape, height, material, colour, ..Roof::default() })
    }

    fn tower(&self, bottom: f32, height: f32) -> BuildingPart {
        let is_capped =
            self.main.style != FacadeStyle::Gothic && self.main.roof.is_some_and(|roof| roof.shape != RoofShape::Flat);
        let (shape, rise) = if is_capped { (RoofShape::Pyramidal, self.width * 0.6) } else { (RoofShape::Flat, 0.9) };
        let part =
            self.part(rectangle(Vec2::ZERO, Vec2::splat(self.width)), [bottom, height - rise], self.roof(shape, rise));
        BuildingPart { form: BuildingForm::BellTower, ..part }
    }

    fn round(&self, sides: u32, bottom: f32, height: f32, shape: RoofShape, rise: f32) -> BuildingPart {
        let form = if shape == RoofShape::Dome { BuildingForm::Block } else { BuildingForm::BellTower };
        let corners = circle(Vec2::ZERO, self.width / 2.0, sides);
        BuildingPart { form, ..self.part(corners, [bottom, height - rise], self.roof(shape, rise)) }
    }

    /// An even number of columns, so that none stands before the door.
    fn portico(&self, height: f32) -> Vec<BuildingPart> {
        let rise = self.width * 0.19;
        let eaves = (height - rise).max(self.ground + 4.0);
        let (lintel, radius) = (eaves - (0.6 + height * 0.05), (height * 0.036).clamp(0.22, 0.7));
        let count = ((self.width / (radius * 12.0)).round() * 2.0).clamp(2.0, 12.0);
        let columns = (0..count as u32).map(|i| {
            let along = (i as f32 / (count - 1.0) - 0.5) * (self.width - 3.0 * radius).max(1.6);
            self.part(circle(Vec2::new(PORCH_DEPTH - 1.5 * radius, along), radius, 12), [0.0, lintel], None)
        });
        let size = Vec2::new(PORCH_DEPTH + 0.3, self.width);
        let roof = self.roof(RoofShape::Gabled, rise).map(|roof| Roof { across: size.y > size.x, ..roof });
        let head = self.part(rectangle(Vec2::X * (PORCH_DEPTH - 0.3) / 2.0, size), [lintel, eaves], roof);
        let colour = self.main.colour.mixed(DRESSED_STONE, 0.8);
        columns.chain([head]).map(|part| BuildingPart { style: FacadeStyle::Blank, colour, ..part }).collect()
    }

    fn arcade(&self, height: f32) -> Vec<BuildingPart> {
        const PIER: f32 = 0.6;
        let ceiling = (height - 1.1).max(self.ground + 5.0);
        let count = (self.width / BuildingForm::ARCH_SPAN).round().max(1.0);
        let piers = (0..=count as u32).map(|i| {
            let along =
                ((i as f32 / count - 0.5) * self.width).clamp((PIER - self.width) / 2.0, (self.width - PIER) / 2.0);
            let corners = rectangle(Vec2::new(PORCH_DEPTH - PIER / 2.0, along), Vec2::splat(PIER + 0.06));
            self.part(corners, [0.0, ceiling], None)
        });
        let corners = rectangle(Vec2::X * (PORCH_DEPTH - 0.6) / 2.0, Vec2::new(PORCH_DEPTH + 0.6, self.width));
        let head = self.part(corners, [ceiling, ceiling + 0.6], self.roof(RoofShape::Flat, 0.5));
        piers.chain([BuildingPart { form: BuildingForm::Arcade, ..head }]).collect()
    }
}

fn rectangle(centre: Vec2, size: Vec2) -> [Vec2; 4] {
    [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|corner| centre + size * Vec2::from(corner))
}

fn circle(centre: Vec2, radius: f32, sides: u32) -> impl Iterator<Item = Vec2> {
    (0..sides).map(move |i| centre + Vec2::from_angle((i as f32 + 0.5) * TAU / sides as f32) * radius)
}
