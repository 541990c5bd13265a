//! What covers one tile, as two textures that the ground's shader reads.
//!
//! A channel holds two surfaces that seldom touch: one above 0.5 with its edge at 0.75, one below with its edge at 0.25.
//! The second texture is filtered only on tiles that have its rare surfaces, since its other channels are smooth.
//!
//! | | Red | Green | Blue | Alpha |
//! | --- | --- | --- | --- | --- |
//! | First | asphalt, bed | paving, pitch | brick, sand | white paint, gravel |
//! | Second | water, court | sky light | track, long grass | lamp light |

use std::iter::zip;

use glam::Vec3Swizzles;
use image::RgbaImage;

use super::{
    field::{DistanceField, TexelGrid, dab},
    scenery,
};
use crate::{
    campus::{Campus, PropKind, Rect, Surface, Tier, VehicleKind, Way, direction_of, doors},
    formats::landscape::OpenGround,
};

pub(crate) const TILE_TEXELS: usize = 256;
/// Texels either side of an edge over which its distance is kept.
const REACH: f32 = 2.5;
/// Metres over which a wall shades the ground at its foot.
const CONTACT: f32 = 2.2;
const LAMP_REACH: f32 = 13.0;
const FLOOD_REACH: f32 = 70.0;
const SURFACES: usize = Surface::Asphalt as usize + 1;

/// The textures that say which surface covers each texel of a tile.
pub(crate) struct SplatMap {
    pub(crate) textures: [RgbaImage; 2],
    grid: TexelGrid,
    /// Where the map may have painted anything.
    mapped: Rect,
    has_rare: bool,
}

/// The surfaces of the second texture, which cost more to draw. Water costs most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RareSurfaces {
    Sport,
    Water,
}

impl SplatMap {
    pub(crate) fn is_mapped(&self, place: Rect) -> bool {
        place.overlaps(self.mapped)
    }

    /// The costliest that lies in `place`, or near enough to be filtered into it.
    pub(crate) fn rarest(&self, place: Rect) -> Option<RareSurfaces> {
        let [columns, rows] = self.grid.within(place, REACH).map(|all| if self.has_rare { all } else { 0..0 });
        let texels: &[[u8; 4]] = self.textures[1].as_chunks().0;
        let rare = |&[red, _, blue, _]: &[u8; 4]| {
            if red > 156 { Some(RareSurfaces::Water) } else { (red < 100 || blue > 156).then_some(RareSurfaces::Sport) }
        };
        rows.flat_map(|y| &texels[y * self.grid.side..][columns.clone()]).filter_map(rare).max()
    }
}

pub(crate) fn paint(campus: &Campus, tile: Rect) -> SplatMap {
    let water = scenery::water_beyond(campus, tile);
    let mapped = campus.extent.grown(LAMP_REACH);
    let bare = water.is_empty() && !(tile.overlaps(mapped) && has_any(campus, tile.grown(LAMP_REACH)));
    let grid = TexelGrid { tile, side: if bare { TILE_TEXELS / 4 } else { TILE_TEXELS } };
    let near = tile.grown(grid.step() * (REACH + 1.0));

    let mut surfaces: [DistanceField; SURFACES] = std::array::from_fn(|_| DistanceField::new(grid, REACH));
    for area in campus.areas.within(near) {
        surfaces[area.surface as usize].fill(&area.outline);
    }
    for polygon in &water {
        surfaces[Surface::Water as usize].fill(polygon);
    }
    // From so far that a bridge is not built, it is painted.
    let is_drawn = |way: &Way| {
        (way.is_on_ground() || (way.tier != Tier::Tunnel && tile.size().x >= 1024.0)) && way.width > grid.step() * 0.3
    };
    for way in campus.ways.within(near).filter(|way| is_drawn(way) && !way.crossing) {
        for ends in way.points.windows(2) {
            surfaces[way.surface as usize].stroke([ends[0].xz(), ends[1].xz()], way.width);
        }
    }
    let entered = campus.buildings.within(near.grown(doors::LONGEST_APPROACH)).filter(|_| grid.step() < 0.5);
    for line in entered.filter_map(|building| doors::approach(campus, building)) {
        surfaces[Surface::Paving as usize].stroke(line, 2.2);
    }
    // A crossing shows wherever no road covers it, so that it joins the paths at its ends.
    for way in campus.ways.within(near).filter(|way| way.is_on_ground() && way.crossing) {
        for ends in way.points.windows(2) {
            surfaces[Surface::Paving as usize].stroke([ends[0].xz(), ends[1].xz()], way.width);
        }
    }
    let mut white = DistanceField::new(grid, REACH);
    for marking in campus.markings.within(near).filter(|marking| marking.width > grid.step() * 0.2) {
        white.bar(marking.ends, marking.width);
    }

    let has_rare =
        [Surface::Water, Surface::Court, Surface::Track].iter().any(|&rare| !surfaces[rare as usize].is_empty());
    let (surfaces, white) = (surfaces.map(DistanceField::into_levels), white.into_levels());
    let of = |surface: Surface| &*surfaces[surface as usize];
    let [patchy, beyond] = scenery::wildness(campus, grid);
    let mut wild = beyond;
    let grasses = zip(zip(of(Surface::Meadow), of(Surface::Wood)), of(Surface::Lawn));
    let bareness = campus.biome().traits().bareness;
    let is_wild = campus.landscape.open_ground == OpenGround::Wild;
    for ((wild, patchy), ((meadow, wood), lawn)) in zip(zip(&mut wild, &patchy), grasses) {
        let rough = ((meadow * 0.6).max(*wood) * (1.0 - lawn)).max(*wild);
        let mown = (0.16 + 0.22 * patchy) * (1.0 - 0.7 * bareness) + 0.7 * rough;
        // Where nothing is watered but the lawns, they have sharp edges, and woods are little darker than the rest.
        let unwatered = (0.61 + 0.24 * patchy * (1.0 - 0.45 * bareness)).max(0.43 + 0.13 * bareness) + 0.1 * rough;
        let watered = if is_wild { (lawn * 3.0 - 1.0).clamp(0.0, 1.0) } else { 1.0 };
        *wild = (unwatered + (mown - unwatered) * watered).clamp(0.0, 1.0);
    }
    let open = zip(shade(campus, grid), patchy).map(|(shade, patchy)| (1.0 - shade) * (0.93 + 0.07 * patchy));
    let first = [
        paired(of(Surface::Asphalt), of(Surface::Bed)),
        paired(of(Surface::Paving), of(Surface::Pitch)),
        paired(of(Surface::Brick), of(Surface::Sand)),
        paired(&white, of(Surface::Gravel)),
    ];
    let second = [
        paired(of(Surface::Water), of(Surface::Court)),
        open.map(byte).collect(),
        paired(of(Surface::Track), &wild),
        lamp_light(campus, grid).into_iter().map(byte).collect(),
    ];
    let image = |[red, green, blue, alpha]: [Vec<u8>; 4]| {
        let texels: Vec<_> = zip(zip(red, green), zip(blue, alpha)).map(|((r, g), (b, a))| [r, g, b, a]).collect();
        RgbaImage::from_raw(grid.side as u32, grid.side as u32, texels.into_flattened()).expect("a square of texels")
    };
    SplatMap { textures: [first, second].map(image), grid, mapped, has_rare }
}

/// Whether anything that marks the ground lies in `place`.
fn has_any(campus: &Campus, place: Rect) -> bool {
    let Campus { areas, ways, markings, buildings, trees, props, .. } = campus;
    let laid = areas.indices_in(place).chain(ways.indices_in(place)).chain(markings.indices_in(place));
    let standing = buildings.indices_in(place).chain(trees.indices_in(place)).chain(props.indices_in(place));
    laid.chain(standing).next().is_some()
}

/// For a share. The sum leaves it in the last bits, which unlike a cast can be done for many at once.
#[inline]
fn byte(value: f32) -> u8 {
    (value.clamp(0.0, 1.0) * 255.0 + 8_388_608.0).to_bits() as u8
}

/// One channel that holds two surfaces.
fn paired(above: &[f32], below: &[f32]) -> Vec<u8> {
    zip(above, below).map(|(over, under)| byte(0.5 + (over - under * (1.0 - over * 2.5).max(0.0)) / 2.0)).collect()
}

/// How much sky light walls, canopies, trees and props keep from each texel.
fn shade(campus: &Campus, grid: TexelGrid) -> Vec<f32> {
    let near = grid.tile.grown(CONTACT);
    let [mut walls, mut roofs] = [(); 2].map(|()| DistanceField::new(grid, (CONTACT / grid.step()).max(1.0)));
    for building in campus.buildings.within(near) {
        for part in building.built_parts().iter() {
            if part.bottom < 6.0 && !part.canopy {
                walls.fill(&part.outline);
            } else if part.canopy {
                roofs.fill(&part.outline);
            }
        }
    }
    let mut shade: Vec<f32> = walls.into_levels().iter().map(|level| 0.45 * (level * 2.0).min(1.0).powi(2)).collect();
    if !roofs.is_empty() {
        zip(&mut shade, roofs.into_levels().iter()).for_each(|(shade, level)| *shade = shade.max(0.35 * level));
    }
    for tree in campus.trees.within(near) {
        dab(&mut shade, grid, tree.at, tree.radius * 1.25, 0.24);
        dab(&mut shade, grid, tree.at, 0.5 + tree.height / 25.0, 0.35);
    }
    if grid.step() < 0.6 {
        campus.props.within(near).for_each(|prop| dab(&mut shade, grid, prop.at, 0.8, 0.28));
        for car in campus.vehicles.within(near).filter(|vehicle| vehicle.kind == VehicleKind::Car) {
            for end in [-1.0, 1.0] {
                dab(&mut shade, grid, car.at + direction_of(car.heading) * end, 1.9, 0.6);
            }
        }
    }
    shade
}

fn lamp_light(campus: &Campus, grid: TexelGrid) -> Vec<f32> {
    let mut light = vec![0.0; grid.side * grid.side];
    let near = grid.tile.grown(LAMP_REACH);
    for lamp in campus.props.within(near).filter(|prop| prop.kind == PropKind::Lamp) {
        dab(&mut light, grid, lamp.at, LAMP_REACH, 0.45);
        dab(&mut light, grid, lamp.at, LAMP_REACH * 0.45, 0.6);
    }
    for mast in campus.props.within(grid.tile.grown(2.0 * FLOOD_REACH)).filter(|prop| prop.kind == PropKind::Floodlight)
    {
        dab(&mut light, grid, mast.at + direction_of(mast.heading) * FLOOD_REACH * 0.8, FLOOD_REACH, 0.7);
    }
    for door in campus.buildings.within(near).filter_map(|building| building.doors.first()) {
        dab(&mut light, grid, door.at.xz() + door.facing, 5.0, 0.55);
    }
    light
}
