//! Roofs.
//!
//! A pitched roof is made in three steps: a `Rim` is drawn around the walls, it is covered with facets, and the gap
//! between the facets' edge and the walls is closed with fascias, soffits and gables.
//!
//! The work is done in plan space: `f64` metres from the outline's first point, with x east, y south and z above the
//! eaves. Rings keep the roof on their left, and faces run anticlockwise about their normals.

mod eaves;
mod facet;
mod flat;
mod footprint;
mod mesher;
mod modelled;
mod ornaments;
mod radial;
mod ridged;
mod rim;
mod skeleton;
mod winged;

use geo::Polygon;

use self::{footprint::Footprint, mesher::RoofMesher, rim::Rim};
use super::{Detail, MeshData, Paint, Skin};
use crate::{
    campus::{BuildingPart, Roof, seed},
    formats::style::{
        Colour, RoofMaterial,
        roof::{RoofSpec, Section},
    },
};

/// Metres by which the eaves of a building of ordinary size overhang its walls.
const OVERHANG: f64 = 0.45;
/// No part of a roof lies farther than this many metres outside its outline.
pub const REACH: f32 = 2.0 * OVERHANG as f32;
/// A roof or parapet lower than this many metres is a plain lid.
const LOWEST: f32 = 0.05;

const PALE_TRIM: Colour = Colour::hex(0xdcd6c8);
const NORTH_LIGHT: Paint = Skin::Roof(RoofMaterial::Glass).paint(Colour::hex(0x8fa6b4));

/// As [`add`], for a part of a building whose base is at the elevation `base`. `outline` may be simpler than its own.
pub(crate) fn add_part(
    mesh: &mut MeshData,
    part: &BuildingPart,
    outline: &Polygon,
    base: f32,
    wall: Paint,
    seed: u32,
    detail: Detail,
) {
    match (&part.roof, &part.roof_faces) {
        (Some(roof), Some(faces)) => modelled::add(mesh, faces, base + part.eaves, roof, wall, seed),
        (Some(roof), None) => add(mesh, outline, base + part.eaves, roof, wall, seed, detail),
        (None, _) => {}
    }
}

/// Adds everything above the elevation `eaves`, gables included, which wear `wall`. With the walls below it is closed.
pub fn add(mesh: &mut MeshData, outline: &Polygon, eaves: f32, roof: &Roof, wall: Paint, seed: u32, detail: Detail) {
    let Some(footprint) = Footprint::new(outline) else { return };
    let cover = Skin::Roof(roof.material).paint(roof.colour);
    let builder =
        RoofBuilder { footprint, roof, spec: roof.shape.spec(), height: roof.height.into(), cover, wall, seed, detail };
    let mesher = &mut RoofMesher { mesh, origin: builder.footprint.origin, eaves };
    if !(LOWEST..f32::INFINITY).contains(&roof.height) {
        mesher.level(&builder.footprint.rings, 0.0, cover);
    } else if builder.spec.section == Section::Level {
        flat::add(mesher, &builder);
    } else if let Some(rim) = builder.rim() {
        add_pitched(mesher, &builder, &rim);
    } else {
        flat::add_block(mesher, &builder);
    }
}

/// One roof to build.
struct RoofBuilder<'a> {
    footprint: Footprint,
    roof: &'a Roof,
    spec: RoofSpec,
    height: f64,
    cover: Paint,
    wall: Paint,
    seed: u32,
    detail: Detail,
}

impl RoofBuilder<'_> {
    fn random(&self, salt: u32) -> f64 {
        seed::unit(self.seed, salt).into()
    }

    /// The widest overhang that does not run into itself.
    fn rim(&self) -> Option<Rim> {
        let girth = self.footprint.girth;
        let (overhang, tolerance) = if self.spec.is_curved() { (0.05, 0.022) } else { (0.13, 0.06) };
        let overhang = (overhang * girth).min(OVERHANG);
        let tolerance = (tolerance * girth).min(OVERHANG / 2.0);
        let widest = if self.detail == Detail::Far { 0.0 } else { overhang };
        let narrower = [0.5, 0.1].into_iter().filter(|&share| widest > 0.0 || share < 0.5);
        Rim::new(&self.footprint, tolerance, widest)
            .or_else(|| narrower.into_iter().find_map(|k| Rim::new(&self.footprint, tolerance * k, overhang * k)))
            .or_else(|| Rim::of_walls(&self.footprint))
    }
}

fn add_pitched(mesher: &mut RoofMesher, builder: &RoofBuilder, rim: &Rim) {
    let fascia = if builder.detail == Detail::Near { (0.45 * rim.offset).min(0.3 * builder.height) } else { 0.0 };
    // The eaves of terraced houses overlap, and would flicker if they lay in exactly one plane.
    let top = builder.height - builder.random(0) * (0.1 * rim.offset).min(0.02 * builder.height);
    let pointed = radial::facets(builder, rim);
    let has_apex = pointed.is_some();
    // Each kind covers the rim with heights from 0 to 1.
    let mut facets = pointed.or_else(|| winged::facets(builder, rim)).unwrap_or_else(|| ridged::facets(builder, rim));
    facets.iter_mut().flatten().for_each(|point| point.z = fascia + point.z * (top - fascia));

    let first = mesher.mesh.vertices.len();
    for facet in &facets {
        let glazed = builder.spec.section == Section::Teeth && ridged::faces_back(builder, facet);
        mesher.slope(facet, if glazed { NORTH_LIGHT } else { builder.cover });
    }
    if builder.spec.is_curved() {
        mesher.smooth_from(first);
    }
    eaves::close(mesher, builder, rim, &facets, fascia);
    match (builder.detail, has_apex) {
        (Detail::Near, true) => ornaments::add_finial(mesher, builder, &facets),
        (Detail::Near, false) => ornaments::add_chimney(mesher, builder, &facets),
        _ => {}
    }
}
