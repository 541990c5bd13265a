//! What covers one tile, as two textures that the ground's shader reads.
//!
//! A channel holds two surfaces that seldom touch: one above 0.5 with its edge at 0.75, one below with its edge at 0.25.
//! The second texture is filtered only on tiles that have its rare surfaces, since its other channels are smooth.
//!
//! | | Red | Green | Blue | Alpha |
//! | --- | --- | --- | --- | --- |
//! | First | asphalt, bed | paving, pitch | brick, sand | white paint, gravel |
//! | Second | water, court | sky light | track, long grass | lamp light |

use glam::{Vec2, Vec3Swizzles};
use image::RgbaImage;

use super::{
    field::{Field, Grid, dab},
    scenery,
};
use crate::campus::{Campus, PropKind, Rect, Surface, Way};

pub const TILE_TEXELS: usize = 256;
/// Texels either side of an edge over which its distance is kept.
const REACH: f32 = 2.5;
/// Metres over which a wall shades the ground at its foot.
const CONTACT: f32 = 2.2;
const LAMP_REACH: f32 = 13.0;
const SURFACES: usize = Surface::Asphalt as usize + 1;

pub struct Cover {
    pub textures: [RgbaImage; 2],
    /// Whether there is any water.
    pub wet: bool,
    /// Whether there is any court or track.
    pub sporting: bool,
}

pub fn paint(campus: &Campus, tile: Rect) -> Cover {
    let water = scenery::water_beyond(campus, tile);
    let bare = water.is_empty() && !tile.overlaps(campus.extent.grown(LAMP_REACH));
    let grid = Grid { tile, side: if bare { TILE_TEXELS / 4 } else { TILE_TEXELS } };
    let near = tile.grown(grid.step() * (REACH + 1.0));

    let mut surfaces: [Field; SURFACES] = std::array::from_fn(|_| Field::new(grid, REACH));
    for area in campus.areas.within(near) {
        surfaces[area.surface as usize].fill(&area.outline);
    }
    for polygon in &water {
        surfaces[Surface::Water as usize].fill(polygon);
    }
    // From so far that a bridge is not built, it is painted.
    let is_drawn = |way: &Way| (!way.bridge || tile.size().x >= 1024.0) && way.width > grid.step() * 0.3;
    for way in campus.ways.within(near).filter(|way| is_drawn(way) && !way.crossing) {
        for ends in way.points.windows(2) {
            surfaces[way.surface as usize].stroke([ends[0].xz(), ends[1].xz()], way.width);
        }
    }
    // A crossing shows wherever no road covers it, so that it joins the paths at its ends.
    for way in campus.ways.within(near).filter(|way| !way.bridge && way.crossing) {
        for ends in way.points.windows(2) {
            surfaces[Surface::Paving as usize].stroke([ends[0].xz(), ends[1].xz()], way.width);
        }
    }
    let mut white = Field::new(grid, REACH);
    for marking in campus.markings.within(near).filter(|marking| marking.width > grid.step() * 0.2) {
        white.bar(marking.ends, marking.width);
    }

    let of = |surface: Surface| &surfaces[surface as usize];
    let (shade, lamps) = (shade(campus, grid), lamp_light(campus, grid));
    let wildness = scenery::Wildness::new(campus, tile);
    let texels = grid.side * grid.side;
    let (mut first, mut second) = (vec![[128; 4]; texels], vec![[128; 4]; texels]);
    let byte = |value: f32| (value * 255.0 + 0.5) as u8;
    let pair = |texture: &mut [[u8; 4]], channel: usize, above: &Field, below: &Field| {
        if !(above.is_empty() && below.is_empty()) {
            for (i, texel) in texture.iter_mut().enumerate() {
                let over = above.level(i);
                texel[channel] = byte(0.5 + (over - below.level(i) * (1.0 - over * 2.5).max(0.0)) / 2.0);
            }
        }
    };
    pair(&mut first, 0, of(Surface::Asphalt), of(Surface::Bed));
    pair(&mut first, 1, of(Surface::Paving), of(Surface::Pitch));
    pair(&mut first, 2, of(Surface::Brick), of(Surface::Sand));
    pair(&mut first, 3, &white, of(Surface::Gravel));
    pair(&mut second, 0, of(Surface::Water), of(Surface::Court));
    for (i, texel) in second.iter_mut().enumerate() {
        let (patchy, beyond) =
            wildness.at(Vec2::new((i % grid.side) as f32, (i / grid.side) as f32) / (grid.side - 1) as f32);
        let rough =
            (of(Surface::Meadow).level(i) * 0.6).max(of(Surface::Wood).level(i)) * (1.0 - of(Surface::Lawn).level(i));
        let wild = (0.16 + 0.22 * patchy + 0.7 * rough.max(beyond)).clamp(0.0, 1.0);
        let track = of(Surface::Track).level(i);
        texel[1] = byte((1.0 - shade[i]) * (0.93 + 0.07 * patchy));
        texel[2] = byte(0.5 + (track - wild * (1.0 - track * 2.5).max(0.0)) / 2.0);
        texel[3] = byte(lamps[i]);
    }
    let side = grid.side as u32;
    let wet = second.iter().any(|texel| texel[0] > 156);
    let sporting = second.iter().any(|texel| texel[0] < 100 || texel[2] > 156);
    let image =
        |texels: Vec<[u8; 4]>| RgbaImage::from_raw(side, side, texels.into_flattened()).expect("a square of texels");
    Cover { textures: [first, second].map(image), wet, sporting }
}

/// How much sky light buildings, barriers, trees and props keep from each texel.
fn shade(campus: &Campus, grid: Grid) -> Vec<f32> {
    let near = grid.tile.grown(CONTACT);
    let mut walls = Field::new(grid, (CONTACT / grid.step()).max(1.0));
    for building in campus.buildings.within(near) {
        building
            .built_parts()
            .iter()
            .filter(|part| part.bottom < 6.0 && !part.canopy)
            .for_each(|part| walls.fill(&part.outline));
    }
    let at_foot = |i| 0.45 * (walls.level(i) * 2.0).min(1.0).powi(2);
    let mut shade: Vec<f32> = (0..grid.side * grid.side).map(at_foot).collect();
    for tree in campus.trees.within(near) {
        dab(&mut shade, grid, tree.at, tree.radius * 1.25, 0.24);
        dab(&mut shade, grid, tree.at, 0.5 + tree.height / 25.0, 0.35);
    }
    if grid.step() < 0.6 {
        campus.props.within(near).for_each(|prop| dab(&mut shade, grid, prop.at, 0.8, 0.28));
    }
    shade
}

fn lamp_light(campus: &Campus, grid: Grid) -> Vec<f32> {
    let mut light = vec![0.0; grid.side * grid.side];
    let near = grid.tile.grown(LAMP_REACH);
    for lamp in campus.props.within(near).filter(|prop| prop.kind == PropKind::Lamp) {
        dab(&mut light, grid, lamp.at, LAMP_REACH, 0.45);
        dab(&mut light, grid, lamp.at, LAMP_REACH * 0.45, 0.6);
    }
    for door in campus.buildings.within(near).filter_map(|building| building.doors.first()) {
        dab(&mut light, grid, door.at.xz() + door.facing, 5.0, 0.55);
    }
    light
}
