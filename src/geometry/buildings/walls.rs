//! The faces of a composed wall.

use glam::Vec2;

use super::{
    facade::{Facade, Panel, SILL, Wall},
    frame::{WallFrame, upright},
    layout::{Role, Stretch},
    schemes::Finish,
};
use crate::{
    campus::{Rect, plane::outward},
    formats::style::{Colour, FacadeStyle},
    geometry::{Bay, Detail, MeshData, Paint, Skin},
};

const PLINTH_HEIGHT: f32 = 0.5;
/// Metres by which a centre or a stair stands forward. A walker's eye stays outside that.
pub(super) const PROUD: f32 = 0.12;

/// A band across a panel, up to an elevation.
struct Course {
    top: f32,
    paint: Paint,
    /// The elevation at which a bay begins, and its height.
    bay: (f32, f32),
}

pub(super) fn add(mesh: &mut MeshData, facade: &Facade, wall: &Wall) {
    // A whole number of bays, which varies the rooms and lights from wall to wall.
    let mut count = (wall.seed % 256) as f32;
    for stretch in &wall.stretches {
        let frame = projection(facade, wall, stretch);
        let panels = facade.panels(wall, stretch);
        for panel in &panels {
            let courses = courses(facade, wall, stretch, panel);
            for (ends, span) in wall.pieces(panel.span) {
                let u = [1, 0].map(|i| count + (stretch.span[1] - span[i]) / stretch.bay());
                let ends = ends.map(|end| end + outward(ends) * if frame.is_some() { PROUD } else { 0.0 });
                add_courses(mesh, facade, panel, &courses, ends, u, stretch.bay());
            }
        }
        if let Some(frame) = frame {
            let foot = panels.iter().map(|panel| panel.ground[0]).fold(facade.bottom, f32::min) - 0.3;
            let (half, finish) = ((stretch.span[1] - stretch.span[0]) / 2.0, facade.bay_at(wall, stretch, 1.0).1);
            for cheek in [[(-half, 0.0), (-half, PROUD)], [(half, PROUD), (half, 0.0)]] {
                let ends = cheek.map(|(along, out)| frame.ground(along, out));
                upright(mesh, ends, [foot, facade.top()], finish.wall())
                    .iter_mut()
                    .for_each(|corner| corner.openness = 0.7);
            }
        }
        count += stretch.bays as f32;
    }
}

/// The frame of a stretch that stands forward of its wall.
pub(super) fn projection(facade: &Facade, wall: &Wall, stretch: &Stretch) -> Option<WallFrame> {
    let stands_out = matches!(stretch.role, Role::Centre | Role::Pavilion | Role::Stair);
    // It would end in a gable or a block that a modelled roof does not have.
    let has_usual_roof = facade.part.roof.is_some() && facade.part.roof_faces.is_none();
    let is_free = facade.is_grounded() && has_usual_roof && facade.context.detail > Detail::Far;
    (stands_out && is_free).then(|| facade.open_frame(wall, stretch.span)).flatten()
}

/// From the bottom up: plinth, blank wall, and storeys, of which those that are alike are one course.
fn courses(facade: &Facade, wall: &Wall, stretch: &Stretch, panel: &Panel) -> Vec<Course> {
    let (mut courses, is_far) = (Vec::<Course>::new(), facade.context.detail == Detail::Far);
    let mut add = |top: f32, paint: Paint, bay: (f32, f32)| match courses.last_mut() {
        Some(last) if top <= last.top + 1e-3 => {}
        Some(last) if last.paint == paint => last.top = top,
        _ => courses.push(Course { top, paint, bay }),
    };
    let (trim, usual) = (facade.scheme.trim, (facade.bottom, facade.storey));
    let first = panel.first_row - f32::from(panel.has_basement);
    if facade.is_grounded() && facade.is_glazed && facade.context.detail == Detail::Near {
        let level = facade.level((((panel.ground[1] - facade.bottom) / facade.storey - SILL).ceil()).min(0.0));
        let sill = facade.level(first + if panel.has_basement { 0.55 } else { SILL });
        let is_glass = matches!(facade.bay_at(wall, stretch, first).0, Some(Bay::Lobby | Bay::Shop | Bay::Curtain));
        let plinth = (level + if is_glass { 0.12 } else { PLINTH_HEIGHT }).max(panel.ground[1] + 0.1).min(sill);
        add(plinth.min(facade.top()), plinth_of(facade.scheme.body).wall(), usual);
    }
    // From far away the lowest windows run on into the ground, which saves a face.
    if !is_far || first > 0.0 {
        add(facade.level(first.min(1.0)), facade.bay_at(wall, stretch, 0.0).1.wall(), usual);
        add(facade.level(first), facade.bay_at(wall, stretch, 1.0).1.wall(), usual);
    }
    for row in (first as i32..facade.rows as i32).map(|row| row as f32) {
        let (bay, finish) = facade.bay_at(wall, stretch, row);
        let (bay, span) = match (bay, facade.hall) {
            (Some(_), _) if row < panel.first_row => {
                (Some(if facade.scheme.is_formal() { Bay::Service } else { Bay::Clerestory }), usual)
            }
            (Some(Bay::Tracery | Bay::TallRound | Bay::TallGlass), Some([from, to])) => {
                // Less than half of a tall window would be a squat one.
                let rows = to - from.max(panel.first_row);
                (bay.filter(|_| rows >= (to - from) / 2.0), (facade.level(to - rows), rows * facade.storey))
            }
            _ => (bay, usual),
        };
        add(facade.level(row + 1.0), bay.map_or(finish.wall(), |bay| finish.bay(bay, trim)), span);
    }
    courses
}

/// `u` counts bays, which are `width` metres wide.
fn add_courses(
    mesh: &mut MeshData,
    facade: &Facade,
    panel: &Panel,
    courses: &[Course],
    ends: [Vec2; 2],
    u: [f32; 2],
    width: f32,
) {
    let context = facade.context;
    let is_over_tunnel = || context.floor_triangles.within(Rect::of_points(ends)).any(|floor| floor.tier.is_sunken());
    let mut y = match panel.ground[0].min(facade.bottom) {
        _ if !facade.is_grounded() => facade.bottom,
        // A tunnel's ceiling lies close under the ground.
        ground if is_over_tunnel() => ground - 0.3,
        // Distant ground is drawn coarsely, and may lie lower than the real one.
        ground => ground - if context.detail == Detail::Far { 4.0 } else { 2.0 },
    };
    for &Course { top, paint, bay: (floor, height) } in courses {
        if top > y + 1e-3 {
            for (vertex, u) in upright(mesh, ends, [y, top], paint).iter_mut().zip([u[0], u[1], u[1], u[0]]) {
                vertex.openness = (0.8 + (vertex.position.y - panel.ground[1]) * 0.04).clamp(0.65, 1.0);
                if matches!(paint.skin, Skin::Bay(..)) {
                    // Several ordinary windows fit under one of a hall's.
                    vertex.uv = Vec2::new(u * (width / height).round().max(1.0), (vertex.position.y - floor) / height);
                }
            }
            y = top;
        }
    }
}

/// A dark stone that takes a little of the wall's hue.
fn plinth_of(Finish(_, wall): Finish) -> Finish {
    Finish(FacadeStyle::Classical, wall.mixed(Colour::hex(0x9d998f), 0.7))
}
