//! What stands on a roof: plant, chimneys and finials.

use glam::{Affine3A, DVec2, DVec3, Vec3, Vec3Swizzles};

use super::{
    Job,
    canvas::Canvas,
    facet::{self, Facet},
    flat::upright,
    footprint::{pairs, span},
};
use crate::{
    campus::seed,
    formats::style::{Colour, RoofMaterial, RoofShape::*},
    geometry::{Detail, Paint, Skin},
};

const SOOT: Paint = Skin::Plain.paint(Colour::hex(0x45423f));
const GILT: Paint = Skin::Plain.paint(Colour::hex(0xc9a551));
const CASINGS: [Colour; 3] = [Colour::hex(0xb4b8b8), Colour::hex(0x9aa0a3), Colour::hex(0xc6c4bc)];

/// Square metres of flat roof for each piece of plant.
const AREA_SERVED: f64 = 220.0;
const MOST_PLANT: usize = 9;
/// Metres kept clear round each piece.
const WALKWAY: f64 = 1.0;

/// A lift housing on a large roof, and air handlers in line with the walls.
pub fn add_plant(canvas: &mut Canvas, job: &Job) {
    let footprint = &job.footprint;
    if matches!(job.roof.material, RoofMaterial::Glass | RoofMaterial::Grass) {
        return;
    }
    let wanted = ((footprint.area / AREA_SERVED) as usize).min(MOST_PLANT);
    let axes = [footprint.axis, footprint.axis.perp()];
    let spans = axes.map(|axis| span(&footprint.rings[0], axis));
    let casing = Skin::Plain.paint(seed::pick(job.seed, 1, &CASINGS));
    let mut placed: Vec<(DVec2, f64)> = Vec::new();
    for attempt in 1..=6 * wanted as u32 {
        let between = |salt: u32, [low, high]: [f64; 2]| low + (high - low) * job.random(8 * attempt + salt);
        let is_lift = placed.is_empty() && wanted > 1 && attempt < 8;
        let sizes = if is_lift { [[4.0, 6.5], [3.0, 4.0], [2.4, 3.0]] } else { [[1.8, 4.6], [1.3, 2.2], [0.9, 1.6]] };
        let size = DVec3::from_array([0, 1, 2].map(|i| between(i, sizes[i as usize])));
        let centre = axes[0] * between(3, spans[0]) + axes[1] * between(4, spans[1]);
        let radius = size.xy().length() / 2.0 + WALKWAY / 2.0;
        let is_clear = placed.iter().all(|&(other, reach)| other.distance(centre) > radius + reach);
        if placed.len() == wanted || !is_clear || !footprint.holds(centre, radius + WALKWAY) {
            continue;
        }
        placed.push((centre, radius));
        add_box(canvas, job, centre, size, if is_lift { [job.wall, job.cover] } else { [casing; 2] });
        if !is_lift && job.detail == Detail::Near {
            let fans = (size.x / size.y) as u32;
            for fan in 0..fans {
                let at = centre + axes[0] * size.x * ((f64::from(fan) + 0.5) / f64::from(fans) - 0.5);
                let place = Affine3A::from_translation(canvas.world(at.extend(size.z)));
                canvas.mesh.lathe(place, &[[0.0, -0.1], [0.33 * size.y as f32, 0.03], [0.0, 0.1]], 6, SOOT);
            }
        }
    }
}

/// A stack near the ridge of most houses.
pub fn add_chimney(canvas: &mut Canvas, job: &Job, facets: &[Facet]) {
    let is_house = (45.0..260.0).contains(&job.footprint.area)
        && (1.2..6.0).contains(&job.height)
        && matches!(job.roof.shape, Gabled | Hipped | HalfHipped | SideHipped | Saltbox | Gambrel | Mansard)
        && matches!(job.roof.material, RoofMaterial::Tiles | RoofMaterial::Slate);
    if !is_house || job.random(2) > 0.75 {
        return;
    }
    let ridges = facets.iter().flat_map(|facet| pairs(facet));
    let Some([a, b]) = ridges.max_by(|p, q| p[0].z.min(p[1].z).total_cmp(&q[0].z.min(q[1].z))) else { return };
    let at = a.lerp(b, 0.15 + 0.7 * job.random(3)).xy() + job.footprint.axis.perp() * (2.0 * job.random(4) - 1.0);
    if let Some(roof) = facet::height_at(facets, at).filter(|_| job.footprint.holds(at, 0.8)) {
        add_box(canvas, job, at, DVec3::new(0.85, 0.55, (roof + 1.3).min(job.height + 0.7)), [job.wall, SOOT]);
    }
}

/// A ball and spike on a dome or a spire.
pub fn add_finial(canvas: &mut Canvas, job: &Job, facets: &[Facet]) {
    let girth = job.footprint.girth;
    let is_spire = matches!(job.roof.shape, Pyramidal | Cone) && job.height > 1.5 * girth;
    let Some(&apex) = facets.iter().flatten().max_by(|a, b| a.z.total_cmp(&b.z)) else { return };
    if (is_spire || matches!(job.roof.shape, Dome | Onion)) && girth > 0.8 && job.footprint.holds(apex.xy(), 0.5) {
        let size = (0.35 * girth).clamp(0.7, 2.5).min(job.height) as f32;
        let place = Affine3A::from_translation(canvas.world(apex)) * Affine3A::from_scale(Vec3::splat(size));
        let profile = [[0.0, -0.3], [0.05, 0.1], [0.13, 0.2], [0.13, 0.3], [0.03, 0.4], [0.0, 1.0]];
        canvas.mesh.lathe(place, &profile, 6, GILT);
    }
}

/// A box that stands at the level of the eaves, in line with the building.
fn add_box(canvas: &mut Canvas, job: &Job, centre: DVec2, size: DVec3, [sides, top]: [Paint; 2]) {
    let (along, across) = (job.footprint.axis * size.x / 2.0, job.footprint.axis.perp() * size.y / 2.0);
    let corners = [-along - across, along - across, along + across, across - along].map(|corner| centre + corner);
    for side in pairs(&corners) {
        canvas.face(&upright(side, [0.0, size.z]), sides).iter_mut().take(2).for_each(|foot| foot.openness = 0.6);
    }
    canvas.face(&corners.map(|corner| corner.extend(size.z)), top);
}
