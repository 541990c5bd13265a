//! What gives a wall its depth and its skyline: piers, ledges, balconies, gables and stair heads.

use super::{
    facade::{Facade, Wall},
    frame::{WallFrame, pictured},
    layout::{Role, Stretch, WallClass},
    schemes::{Order, Relief},
    walls::{self, PROUD},
};
use crate::{
    formats::style::{BuildingForm, RoofShape, roof::Section},
    geometry::{Detail, MeshData, Skin},
};

/// Metres before the wall that a gable stands, which clears the eaves.
const GABLE_OUT: f32 = 0.5;
/// Ledges and balconies are left to the texture above so many storeys.
const MOST_ROWS: f32 = 14.0;

pub(super) fn add(mesh: &mut MeshData, facade: &Facade, wall: &Wall) {
    for stretch in &wall.stretches {
        if let Some(frame) = walls::projection(facade, wall, stretch) {
            add_crown(mesh, facade, wall, stretch, frame);
        }
        let is_near = facade.context.detail == Detail::Near;
        match stretch.role {
            Role::Windows => {
                add_ledges(mesh, facade, wall, stretch);
                if is_near || facade.scheme.relief == Relief::Pinnacles {
                    add_piers(mesh, facade, wall, stretch);
                }
            }
            Role::Centre if is_near && facade.scheme.is_formal() => add_piers(mesh, facade, wall, stretch),
            Role::Balconies if is_near => add_ledges(mesh, facade, wall, stretch),
            _ => {}
        }
    }
}

/// What a stretch that stands forward ends in: a gable, a pediment, or a block above the parapet.
fn add_crown(mesh: &mut MeshData, facade: &Facade, wall: &Wall, stretch: &Stretch, frame: WallFrame) {
    let (Some(roof), scheme, top) = (facade.part.roof, &facade.scheme, facade.top()) else { return };
    let half = (stretch.span[1] - stretch.span[0]) / 2.0;
    let (span, finish) = ([-half, half], facade.bay_at(wall, stretch, 1.0).1);
    let cover = Skin::Roof(roof.material).paint(roof.colour);
    let spec = roof.shape.spec();
    let is_own_gable = (spec.has_gables() || spec.section != Section::Straight) && wall.length < 1.5 * facade.depth;
    let is_flat = roof.shape == RoofShape::Flat;
    let has_pediment = scheme.order == Order::Pedimented && stretch.role == Role::Centre && stretch.bays > 1;
    if scheme.is_formal() && (is_flat || !is_own_gable) && (has_pediment || scheme.order == Order::Gabled && !is_flat) {
        let slope = if has_pediment { 0.42 } else { 0.95 };
        let rise = (half * slope).min(if is_flat { 3.0 } else { roof.height * 0.95 });
        let back = if is_flat { 0.6 } else { facade.depth / 2.0 * (rise / roof.height + 0.1).min(1.0) };
        let (span, heights) = ([-half - 0.1, half + 0.1], [top, top + rise]);
        frame.gable(mesh, span, heights, [-back, GABLE_OUT], [finish.wall(), cover]);
        frame.extrude(
            mesh,
            span,
            &[(PROUD, top - 0.6), (GABLE_OUT + 0.08, top - 0.15), (GABLE_OUT + 0.08, top + 0.1)],
            scheme.dressing(),
        );
        frame.coping(mesh, span, heights, GABLE_OUT, scheme.dressing());
        if rise > 3.4 && facade.context.detail == Detail::Near {
            let (side, paint) = (rise * 0.5, finish.bay(scheme.storeys[3], scheme.trim));
            let edge = frame.edge([-side / 2.0, side / 2.0], GABLE_OUT + 0.02);
            pictured(mesh, edge, [top + 0.15, top + 0.15 + side], paint, [0.0, 1.0], [0.0, 1.0]);
        }
    } else if is_flat && roof.height > 0.3 && facade.depth > 6.0 {
        let (rise, back) = match stretch.role {
            Role::Stair if facade.rows > 1.0 => (roof.height + 1.5, 3.5),
            _ => (roof.height + 0.55, 0.6),
        };
        let behind = WallFrame::new(frame.ground(0.0, -back), frame.out);
        let profile = [(back + PROUD, top), (back + PROUD, top + rise), (0.0, top + rise), (0.0, top)];
        behind.extrude(mesh, span, &profile, finish.wall());
    } else {
        frame.extrude(mesh, span, &[(PROUD, top), (0.0, top + 0.1)], finish.wall());
    }
}

/// Uprights between the bays.
fn add_piers(mesh: &mut MeshData, facade: &Facade, wall: &Wall, stretch: &Stretch) {
    let (context, scheme, top) = (facade.context, &facade.scheme, facade.top());
    let is_centre = stretch.role == Role::Centre;
    let relief = match scheme.relief {
        Relief::Flat if is_centre && facade.rows > 1.0 => Relief::Pilasters,
        Relief::Flat | Relief::Pilasters if facade.hall.is_some() && scheme.order == Order::Gabled => {
            Relief::Buttresses
        }
        Relief::Flat | Relief::Ledges if facade.hall.is_some() => Relief::Piers,
        Relief::Galleries if !facade.has_galleries(wall) => Relief::Flat,
        relief => relief,
    };
    if matches!(relief, Relief::Flat | Relief::Ledges) || wall.class == WallClass::Rear && relief == Relief::Pilasters {
        return;
    }
    let step = if relief == Relief::Buttresses && facade.hall.is_none() || relief == Relief::Galleries { 2 } else { 1 };
    for i in (0..=stretch.bays).step_by(step) {
        let along = stretch.span[0] + i as f32 * stretch.bay();
        let frame = wall.frame_at(along.clamp(0.3, wall.length.max(0.6) - 0.3));
        let (at, out) = (frame.ground(0.0, 0.0), if is_centre { PROUD } else { 0.0 });
        let hidden = context.abutment(facade.part, frame.ground(0.0, 0.3)).max(context.doorway(at, 0.3));
        let ground = if facade.is_grounded() { context.terrain.height(at) - 1.0 } else { facade.bottom };
        let first_floor = if facade.is_grounded() && facade.rows > 1.0 { facade.level(1.0) } else { ground };
        let foot = ground.max(hidden);
        if foot.max(first_floor) > top - 2.0 {
            continue;
        }
        match relief {
            Relief::Buttresses | Relief::Pinnacles if hidden == f32::MIN && facade.is_grounded() => {
                let is_great = relief == Relief::Pinnacles || facade.hall.is_some();
                let (half, reach) = if is_great { (0.42, 0.85) } else { (0.27, 0.4) };
                let head = top - if relief == Relief::Pinnacles { 0.0 } else { facade.storey * 0.3 };
                let shoulder = foot + (head - foot) * 0.6;
                let (span, slim) = ([-half, half], reach * 0.6 + out);
                if is_great {
                    frame.extrude(
                        mesh,
                        span,
                        &[(reach + out, foot), (reach + out, shoulder), (slim, shoulder + 0.6)],
                        scheme.body.wall(),
                    );
                }
                let (from, reach) = if is_great { (shoulder + 0.6, slim) } else { (foot, reach + out) };
                frame.pier(mesh, span, [from, head - 0.7], reach, scheme.body.wall());
                if relief == Relief::Pinnacles && facade.part.roof.is_some() {
                    add_pinnacle(mesh, facade, frame.point(0.0, reach - half, head - 0.7), half);
                } else {
                    frame.extrude(mesh, span, &[(reach, head - 0.7), (0.0, head)], scheme.dressing());
                }
            }
            Relief::Pilasters => {
                let from = foot.max(first_floor);
                let paint = if is_centre { scheme.dressing() } else { scheme.body.wall() };
                frame.extrude(mesh, [-0.3, 0.3], &[(0.0, from), (0.16 + out, from), (0.16 + out, top - 0.3)], paint);
            }
            Relief::Piers => {
                frame.extrude(mesh, [-0.2, 0.2], &[(0.32, foot), (0.32, top), (0.0, top)], scheme.body.wall());
            }
            Relief::Screens => {
                frame.pier(mesh, [-0.09, 0.09], [foot.max(first_floor), top - 0.1], 0.68, scheme.dressing())
            }
            Relief::Galleries => {
                frame.pier(mesh, [-0.16, 0.16], [foot.max(first_floor), top - 0.1], 0.95, scheme.accent.wall())
            }
            _ => {}
        }
    }
}

pub(super) fn add_pinnacle(mesh: &mut MeshData, facade: &Facade, foot: glam::Vec3, half: f32) {
    let height = ((foot.y - facade.bottom) * 0.3).clamp(2.2, 4.8);
    let profile = [[half * 1.2, 0.0], [half, height * 0.42], [half * 1.3, height * 0.45], [0.0, height]];
    mesh.lathe(glam::Affine3A::from_translation(foot), &profile, 5, facade.scheme.dressing());
}

/// Sunshades over the windows, or the parapets of galleries and balconies, at each floor.
fn add_ledges(mesh: &mut MeshData, facade: &Facade, wall: &Wall, stretch: &Stretch) {
    let scheme = &facade.scheme;
    let is_near = facade.context.detail == Detail::Near;
    let is_gallery = scheme.relief == Relief::Galleries && facade.has_galleries(wall);
    // How far each reaches, and its underside and top from the floor.
    let (reach, [low, high], paint) = match scheme.relief {
        _ if facade.hall.is_some() || scheme.form == BuildingForm::House => return,
        _ if stretch.role == Role::Balconies => {
            let paint =
                if scheme.chance(42) < 0.6 { scheme.dressing() } else { Skin::Plain.paint(scheme.trim.colour()) };
            (1.0, [-0.12, 1.05], paint)
        }
        _ if is_gallery => (0.9, [-0.25, 1.0], scheme.dressing()),
        Relief::Screens | Relief::Galleries if is_near => (0.72, [-0.3, -0.12], scheme.dressing()),
        Relief::Ledges if is_near => (0.6, [-0.34, -0.16], scheme.dressing()),
        _ => return,
    };
    for panel in facade.panels(wall, stretch) {
        let lowest = (panel.first_row.max(0.0) + f32::from(high < 0.0)).max(1.0);
        let highest = if stretch.role == Role::Balconies { facade.rows - 1.0 } else { facade.rows };
        for (ends, span) in wall.pieces(panel.span) {
            let (frame, half) = (WallFrame::of(ends), (span[1] - span[0]) / 2.0 - if reach == 1.0 { 0.2 } else { 0.0 });
            for row in (lowest as i32..=highest.min(MOST_ROWS) as i32).filter(|_| half > 0.2) {
                let floor = facade.level(row as f32);
                let high = if row as f32 == facade.rows { f32::min(high, 0.0) } else { high };
                frame.block(mesh, [-half, half], [floor + low, floor + high], reach, paint);
            }
        }
    }
}
