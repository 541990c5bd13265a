//! What runs round a building: cornices and string courses.

use glam::Vec2;

use super::{facade::Facade, schemes::Order};
use crate::{
    campus::plane::{at_height, outward},
    formats::style::{BuildingForm, FacadeStyle, RoofShape},
    geometry::{Detail, MeshData, Paint},
};

/// `ring` is closed.
pub(super) fn add(mesh: &mut MeshData, facade: &Facade, ring: &[Vec2]) {
    let (scheme, detail, top) = (&facade.scheme, facade.context.detail, facade.top());
    let is_flat = facade.part.roof.is_some_and(|roof| roof.shape == RoofShape::Flat);
    let is_house = scheme.form == BuildingForm::House;
    // Its depth and its reach.
    let cornice = match scheme.style {
        FacadeStyle::Classical => Some((0.55, 0.42)),
        _ if scheme.is_formal() && is_flat => Some(if is_house { (0.22, 0.16) } else { (0.4, 0.3) }),
        FacadeStyle::Brutalist | FacadeStyle::Concrete if is_flat => Some((0.4, 0.2)),
        _ if scheme.order == Order::Functional && is_flat && scheme.chance(43) < 0.3 => Some((0.25, 0.5)),
        _ => None,
    };
    if let Some((depth, reach)) = cornice.filter(|_| facade.part.roof.is_some()) {
        add_band(mesh, ring, [top - depth, top - 0.02], reach, scheme.dressing(), detail);
    }
    if scheme.is_formal()
        && !is_house
        && facade.is_grounded()
        && detail == Detail::Near
        && facade.context.photographed.is_empty()
    {
        let over_base = (facade.rows > 1.0 && facade.hall.is_none_or(|[from, _]| from > 0.0)).then_some(1.0);
        let under_attic = (facade.rows > 3.0 && facade.hall.is_none()).then_some(facade.rows - 1.0);
        for floor in over_base.into_iter().chain(under_attic).map(|row| facade.level(row)) {
            add_band(mesh, ring, [floor - 0.14, floor + 0.1], 0.17, scheme.dressing(), Detail::Middle);
        }
    }
}

/// A wedge round the ring: a splayed underside, then when near an upright face, then a top.
pub(super) fn add_band(
    mesh: &mut MeshData,
    ring: &[Vec2],
    [low, high]: [f32; 2],
    reach: f32,
    paint: Paint,
    detail: Detail,
) {
    let count = ring.len().saturating_sub(1);
    let normal = |i: usize| outward([ring[i % count], ring[i % count + 1]]);
    let mitre = |i: usize| {
        let (before, after) = (normal(i + count - 1), normal(i));
        (before + after) / (1.0 + before.dot(after)).max(0.4) * reach
    };
    let profile: &[(f32, f32)] = match detail {
        Detail::Near => &[(0.0, 0.0), (1.0, 0.55), (1.0, 1.0), (0.0, 1.0)],
        _ => &[(0.0, 0.0), (1.0, 1.0), (0.0, 1.0)],
    };
    for i in 0..count {
        let point = |i: usize, (out, up): (f32, f32)| at_height(ring[i] + mitre(i) * out, low + (high - low) * up);
        for step in profile.windows(2) {
            mesh.face(&[point(i + 1, step[0]), point(i, step[0]), point(i, step[1]), point(i + 1, step[1])], paint);
        }
    }
}
