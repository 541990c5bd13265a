//! Roofs.
//!
//! A pitched roof is made in three steps: a `Rim` is drawn around the walls, it is covered with facets, and the gap
//! between the facets' edge and the walls is closed with fascias, soffits and gables.
//!
//! The work is done in plan space: `f64` metres from the outline's first point, with x east, y south and z above the
//! eaves. Rings keep the roof on their left, and faces run anticlockwise about their normals.

mod canvas;
mod eaves;
mod facet;
mod flat;
mod footprint;
mod ornaments;
mod radial;
mod ridged;
mod rim;
mod skeleton;
mod winged;

use geo::Polygon;

use self::{canvas::Canvas, footprint::Footprint, rim::Rim};
use super::{Detail, MeshData, Paint, Skin};
use crate::{
    campus::{Roof, seed},
    formats::style::{Colour, RoofMaterial, RoofShape},
};

/// Metres by which the eaves of a building of ordinary size overhang its walls.
const OVERHANG: f64 = 0.45;
/// No part of a roof lies farther than this many metres outside its outline.
pub const REACH: f32 = 2.0 * OVERHANG as f32;
/// A roof or parapet lower than this many metres is a plain lid.
const LOWEST: f32 = 0.05;

const PALE_TRIM: Colour = Colour::hex(0xdcd6c8);
const NORTH_LIGHT: Paint = Skin::Roof(RoofMaterial::Glass).paint(Colour::hex(0x8fa6b4));

/// Adds everything above the elevation `eaves`, gables included, which wear `wall`. With the walls below it is closed.
pub fn add(mesh: &mut MeshData, outline: &Polygon, eaves: f32, roof: &Roof, wall: Paint, seed: u32, detail: Detail) {
    let Some(footprint) = Footprint::new(outline) else { return };
    let cover = Skin::Roof(roof.material).paint(roof.colour);
    let job = Job { footprint, roof, height: roof.height.into(), cover, wall, seed, detail };
    let canvas = &mut Canvas { mesh, origin: job.footprint.origin, eaves };
    if !(LOWEST..f32::INFINITY).contains(&roof.height) {
        canvas.level(&job.footprint.rings, 0.0, cover);
    } else if roof.shape == RoofShape::Flat {
        flat::add(canvas, &job);
    } else if let Some(rim) = job.rim() {
        add_pitched(canvas, &job, &rim);
    } else {
        flat::add_block(canvas, &job);
    }
}

/// One roof to build.
struct Job<'a> {
    footprint: Footprint,
    roof: &'a Roof,
    height: f64,
    cover: Paint,
    wall: Paint,
    seed: u32,
    detail: Detail,
}

impl Job<'_> {
    fn random(&self, salt: u32) -> f64 {
        seed::unit(self.seed, salt).into()
    }

    fn is_curved(&self) -> bool {
        use RoofShape::{Cone, Dome, HalfDome, Onion, Round};
        matches!(self.roof.shape, Round | Dome | HalfDome | Onion | Cone)
    }

    /// The widest overhang that does not run into itself.
    fn rim(&self) -> Option<Rim> {
        let girth = self.footprint.girth;
        let (overhang, tolerance) = if self.is_curved() { (0.05, 0.022) } else { (0.13, 0.06) };
        let overhang = (overhang * girth).min(OVERHANG);
        let tolerance = (tolerance * girth).min(OVERHANG / 2.0);
        let widest = if self.detail == Detail::Far { 0.0 } else { overhang };
        let narrower = [0.5, 0.1].into_iter().filter(|&share| widest > 0.0 || share < 0.5);
        Rim::new(&self.footprint, tolerance, widest)
            .or_else(|| narrower.into_iter().find_map(|k| Rim::new(&self.footprint, tolerance * k, overhang * k)))
            .or_else(|| Rim::of_walls(&self.footprint))
    }
}

fn add_pitched(canvas: &mut Canvas, job: &Job, rim: &Rim) {
    let fascia = if job.detail == Detail::Near { (0.45 * rim.offset).min(0.3 * job.height) } else { 0.0 };
    // The eaves of terraced houses overlap, and would flicker if they lay in exactly one plane.
    let top = job.height - job.random(0) * (0.1 * rim.offset).min(0.02 * job.height);
    let pointed = radial::facets(job, rim);
    let has_apex = pointed.is_some();
    // Each kind covers the rim with heights from 0 to 1.
    let mut facets = pointed.or_else(|| winged::facets(job, rim)).unwrap_or_else(|| ridged::facets(job, rim));
    facets.iter_mut().flatten().for_each(|point| point.z = fascia + point.z * (top - fascia));

    let first = canvas.mesh.vertices.len();
    for facet in &facets {
        let glazed = job.roof.shape == RoofShape::Sawtooth && ridged::faces_back(job, facet);
        canvas.slope(facet, if glazed { NORTH_LIGHT } else { job.cover });
    }
    if job.is_curved() {
        canvas.smooth_from(first);
    }
    eaves::close(canvas, job, rim, &facets, fascia);
    match (job.detail, has_apex) {
        (Detail::Near, true) => ornaments::add_finial(canvas, job, &facets),
        (Detail::Near, false) => ornaments::add_chimney(canvas, job, &facets),
        _ => {}
    }
}
