//! The heads of towers and chimneys.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{
    facade::Facade,
    frame::{WallFrame, pictured},
    mouldings::add_band,
    relief::add_pinnacle,
    schemes::Relief,
};
use crate::{
    campus::{
        Bounded,
        plane::{at_height, edges, vec2},
    },
    formats::style::{BuildingForm, Colour, FacadeStyle},
    geometry::{Bay, Detail, MeshData, Skin, Trim},
};

pub(super) fn add(mesh: &mut MeshData, facade: &Facade) {
    let (part, scheme, top, detail) = (facade.part, &facade.scheme, facade.top(), facade.context.detail);
    let ring: Vec<Vec2> = part.outline.exterior().0.iter().copied().map(vec2).collect();
    let height = top - facade.bottom;
    match part.form {
        _ if height < 6.0 => {}
        BuildingForm::Chimney if detail > Detail::Far => {
            add_band(
                mesh,
                &ring,
                [top - 0.9, top],
                0.12,
                Skin::Wall(part.style).paint(part.colour.scaled(0.7)),
                detail,
            );
        }
        BuildingForm::WaterTower => {
            let radius = part.rect().size().min_element() / 2.0;
            let (wide, deep) = (radius + (radius * 0.6).clamp(1.2, 2.0), (height * 0.3).min(9.0));
            let profile = [[radius * 0.7, -deep * 1.3], [wide, -deep * 0.8], [wide, 0.3], [0.0, 1.0 + radius * 0.2]];
            let place = Affine3A::from_translation(at_height(part.rect().centre(), top));
            mesh.lathe(place, &profile, detail.pick([10, 16, 24]), Skin::Plain.paint(part.colour.scaled(1.08)));
        }
        BuildingForm::Tower | BuildingForm::BellTower | BuildingForm::ClockTower
            if part.style != FacadeStyle::Blank =>
        {
            let side = edges(&part.outline).map(|[a, b]| a.distance(b)).fold(0.0, f32::max);
            let stage = (side * 1.1).clamp(3.0, 8.0).min(height / 2.0);
            edges(&part.outline).for_each(|edge| add_face(mesh, facade, edge, stage));
            for y in [top - stage - 0.5, top - 0.4].into_iter().filter(|_| detail > Detail::Far) {
                add_band(mesh, &ring, [y, y + 0.38], 0.22, scheme.dressing(), detail);
            }
            if scheme.relief == Relief::Pinnacles && ring.len() == 5 {
                ring[1..].iter().for_each(|&corner| add_pinnacle(mesh, facade, at_height(corner, top), 0.45));
            }
        }
        _ => {}
    }
}

/// Openings in the top `stage` metres of one side, and slits below.
fn add_face(mesh: &mut MeshData, facade: &Facade, edge: [Vec2; 2], stage: f32) {
    let (scheme, top, frame) = (&facade.scheme, facade.top(), WallFrame::of(edge));
    let half = edge[0].distance(edge[1]).min(stage) / 2.0;
    if half < 0.7 {
        return;
    }
    let mut open = |bay, half: f32, heights| {
        pictured(
            mesh,
            frame.edge([-half, half], 0.04),
            heights,
            scheme.body.bay(bay, Trim::Stone),
            [0.0, 1.0],
            [0.0, 1.0],
        );
    };
    let has_clock = facade.part.form == BuildingForm::ClockTower;
    let head = match facade.part.form {
        // A side of a turret has room for one narrow light.
        _ if half < 1.2 => scheme.hall,
        BuildingForm::Tower => scheme.storeys[1],
        _ => Bay::Belfry,
    };
    open(head, half, [top - stage, top - 0.4]);
    let shaft_top = top - stage * if has_clock { 2.0 } else { 1.0 } - 1.0;
    let hidden = facade.context.abutment(facade.part, frame.ground(0.0, 0.3)).max(facade.bottom + 5.0);
    let slit = if scheme.is_formal() { scheme.storeys[2] } else { Bay::Stair };
    for high in (0..8).map(|i| shaft_top - i as f32 * 6.5).take_while(|high| high - 3.6 > hidden && half >= 1.2) {
        open(slit, half.min(1.5), [high - 3.6, high]);
    }
    if has_clock {
        add_clock(mesh, frame, top - stage * 1.5, half * 0.75);
    }
}

/// Its hands stand at ten past ten.
fn add_clock(mesh: &mut MeshData, frame: WallFrame, y: f32, radius: f32) {
    let turn = Quat::from_rotation_y(frame.out.x.atan2(frame.out.y));
    let place = Affine3A::from_scale_rotation_translation(Vec3::splat(radius), turn, frame.point(0.0, 0.0, y));
    let (flat, iron) = (place * Affine3A::from_rotation_x(FRAC_PI_2), Skin::Plain.paint(Colour::hex(0x2f3438)));
    mesh.lathe(flat, &[[1.0, 0.0], [1.0, 0.05], [0.0, 0.05]], 20, iron);
    mesh.lathe(flat, &[[0.88, 0.07], [0.0, 0.07]], 20, Skin::Glow.paint(Colour::hex(0xf2ecdc)));
    for (angle, length) in [(1.0, 0.5), (-1.05, 0.78)] {
        let hand = Affine3A::from_scale_rotation_translation(
            Vec3::new(0.08, length, 0.02),
            Quat::IDENTITY,
            Vec3::new(0.0, length / 2.0, 0.09),
        );
        mesh.cuboid(place * Affine3A::from_rotation_z(angle) * hand, iron);
    }
}
