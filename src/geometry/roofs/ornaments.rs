//! What stands on a roof: plant, chimneys and finials.

use glam::{Affine3A, DVec2, DVec3, Vec3, Vec3Swizzles};

use super::{
    RoofBuilder,
    facet::{self, Facet},
    flat::upright,
    footprint::{pairs, span},
    mesher::RoofMesher,
};
use crate::{
    campus::seed,
    formats::style::{Colour, RoofMaterial, roof::Ornament},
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
pub(crate) fn add_plant(mesher: &mut RoofMesher, builder: &RoofBuilder) {
    let footprint = &builder.footprint;
    if matches!(builder.roof.material, RoofMaterial::Glass | RoofMaterial::Grass) {
        return;
    }
    let wanted = ((footprint.area / AREA_SERVED) as usize).min(MOST_PLANT);
    let axes = [footprint.axis, footprint.axis.perp()];
    let spans = axes.map(|axis| span(&footprint.rings[0], axis));
    let casing = Skin::Plain.paint(seed::pick(builder.seed, 1, &CASINGS));
    let mut placed: Vec<(DVec2, f64)> = Vec::new();
    for attempt in 1..=6 * wanted as u32 {
        let between = |salt: u32, [low, high]: [f64; 2]| low + (high - low) * builder.random(8 * attempt + salt);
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
        add_box(mesher, builder, centre, size, if is_lift { [builder.wall, builder.cover] } else { [casing; 2] });
        if !is_lift && builder.detail == Detail::Near {
            let fans = (size.x / size.y) as u32;
            for fan in 0..fans {
                let at = centre + axes[0] * size.x * ((f64::from(fan) + 0.5) / f64::from(fans) - 0.5);
                let place = Affine3A::from_translation(mesher.world(at.extend(size.z)));
                mesher.mesh.lathe(place, &[[0.0, -0.1], [0.33 * size.y as f32, 0.03], [0.0, 0.1]], 6, SOOT);
            }
        }
    }
}

/// A stack near the ridge of most houses.
pub(crate) fn add_chimney(mesher: &mut RoofMesher, builder: &RoofBuilder, facets: &[Facet]) {
    let is_house = (45.0..260.0).contains(&builder.footprint.area)
        && (1.2..6.0).contains(&builder.height)
        && builder.spec.ornament == Ornament::Chimney
        && matches!(builder.roof.material, RoofMaterial::Tiles | RoofMaterial::Slate);
    if !is_house || builder.random(2) > 0.75 {
        return;
    }
    let ridges = facets.iter().flat_map(|facet| pairs(facet));
    let Some([a, b]) = ridges.max_by(|p, q| p[0].z.min(p[1].z).total_cmp(&q[0].z.min(q[1].z))) else { return };
    let at = a.lerp(b, 0.15 + 0.7 * builder.random(3)).xy()
        + builder.footprint.axis.perp() * (2.0 * builder.random(4) - 1.0);
    if let Some(roof) = facet::height_at(facets, at).filter(|_| builder.footprint.holds(at, 0.8)) {
        add_box(
            mesher,
            builder,
            at,
            DVec3::new(0.85, 0.55, (roof + 1.3).min(builder.height + 0.7)),
            [builder.wall, SOOT],
        );
    }
}

/// A ball and spike on a dome or a spire.
pub(crate) fn add_finial(mesher: &mut RoofMesher, builder: &RoofBuilder, facets: &[Facet]) {
    let girth = builder.footprint.girth;
    let is_crowned = match builder.spec.ornament {
        Ornament::Finial => true,
        Ornament::SpireFinial => builder.height > 1.5 * girth,
        Ornament::Bare | Ornament::Chimney => false,
    };
    let Some(&apex) = facets.iter().flatten().max_by(|a, b| a.z.total_cmp(&b.z)) else { return };
    if is_crowned && girth > 0.8 && builder.footprint.holds(apex.xy(), 0.5) {
        let size = (0.35 * girth).clamp(0.7, 2.5).min(builder.height) as f32;
        let place = Affine3A::from_translation(mesher.world(apex)) * Affine3A::from_scale(Vec3::splat(size));
        let profile = [[0.0, -0.3], [0.05, 0.1], [0.13, 0.2], [0.13, 0.3], [0.03, 0.4], [0.0, 1.0]];
        mesher.mesh.lathe(place, &profile, 6, GILT);
    }
}

/// A box that stands at the level of the eaves, in line with the building.
fn add_box(mesher: &mut RoofMesher, builder: &RoofBuilder, centre: DVec2, size: DVec3, [sides, top]: [Paint; 2]) {
    let (along, across) = (builder.footprint.axis * size.x / 2.0, builder.footprint.axis.perp() * size.y / 2.0);
    let corners = [-along - across, along - across, along + across, across - along].map(|corner| centre + corner);
    for side in pairs(&corners) {
        mesher.face(&upright(side, [0.0, size.z]), sides).iter_mut().take(2).for_each(|foot| foot.openness = 0.6);
    }
    mesher.face(&corners.map(|corner| corner.extend(size.z)), top);
}
