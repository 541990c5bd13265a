//! The arches of an arcade.

use super::{facade::Facade, frame::WallFrame};
use crate::{
    campus::plane::edges,
    formats::style::{BuildingForm, FacadeStyle},
    geometry::MeshData,
};

/// Metres through an arch.
const THICKNESS: f32 = 0.6;

const STEPS: u32 = 10;

/// They hang from the part's underside, along each of its sides.
pub(super) fn add(mesh: &mut MeshData, facade: &Facade) {
    let (wall, top) = (facade.scheme.body.wall(), facade.bottom);
    let is_pointed = matches!(facade.part.style, FacadeStyle::Gothic | FacadeStyle::Stone);
    let rise = if is_pointed { 2.8 } else { 1.8 };
    // The height of the curve, from 0 to 1, at a share of the way from its crown to its foot.
    let curve = |x: f32| if is_pointed { ((4.0 - (x + 1.0).powi(2)) / 3.0).sqrt() } else { (1.0 - x * x).sqrt() };
    for edge in edges(&facade.part.outline) {
        let (frame, length) = (WallFrame::of(edge), edge[0].distance(edge[1]));
        let count = (length / BuildingForm::ARCH_SPAN).round().clamp(1.0, 60.0);
        for middle in (0..count as u32).map(|i| ((i as f32 + 0.5) / count - 0.5) * length) {
            let point = |step: u32| {
                let x = -(step as f32 / STEPS as f32 * std::f32::consts::PI).cos();
                (middle + x * (length / count - THICKNESS) / 2.0, top - rise + (rise - 0.05) * curve(x.abs().min(1.0)))
            };
            for [(from, low), (to, high)] in (0..STEPS).map(|step| [point(step), point(step + 1)]) {
                let [front, back] = [0.0, -THICKNESS].map(|out| {
                    [(to, high), (from, low), (from, top), (to, top)].map(|(along, y)| frame.point(along, out, y))
                });
                mesh.face(&front, wall);
                mesh.face(&[back[3], back[2], back[1], back[0]], wall);
                mesh.face(&[back[0], back[1], front[1], front[0]], facade.scheme.dressing());
            }
        }
    }
}
