//! The route, drawn on the ground.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Guide, leading::Lead};
use crate::{
    campus::{Campus, ground, routes::Route},
    formats::style::Colour,
    geometry::{MeshData, Paint, Skin},
    plugins::shared::{ActiveScene, MeshInstance, SceneScoped},
};

const PAINT: Paint = Skin::Glow.paint(Colour::hex(0xe8743b));
/// Metres above the ground, enough to stay clear of it between the corners of an arrow.
const LIFT: f32 = 0.08;
const SPACING: f32 = 1.6;

#[derive(Component)]
#[require(SceneScoped)]
pub(super) struct RouteMarker(Arc<Route>);

pub(super) fn draw_route(
    guide: Single<&Guide>,
    scene: Res<ActiveScene>,
    shown: Option<Single<(Entity, &RouteMarker)>>,
    mut commands: Commands,
) {
    let stroll = if let Lead::Stroll(stroll) = &guide.lead { stroll.route.as_ref() } else { None };
    let route = guide.route.as_ref().or(stroll);
    if shown.as_ref().map(|own| Arc::as_ptr(&own.1.0)) == route.map(Arc::as_ptr) {
        return;
    }
    if let Some(old) = shown {
        commands.entity(old.0).try_despawn();
    }
    if let Some(route) = route.cloned() {
        commands.spawn((MeshInstance(arrows(&route.points, &scene.campus)), RouteMarker(route)));
    }
}

/// Chevrons along the line, and a ring at its end.
fn arrows(line: &[Vec3], campus: &Campus) -> MeshData {
    let mut mesh = MeshData::default();
    let mut patch = |middle: Vec3, offsets: [Vec2; 4]| {
        let lay = |offset: Vec2| {
            let at = middle.xz() + offset;
            let floor = ground::Position::of(campus, Vec3::new(at.x, middle.y, at.y)).feet;
            floor.with_y(floor.y.max(middle.y) + LIFT)
        };
        mesh.face(&offsets.map(lay), PAINT);
    };
    let mut due = SPACING;
    for &[from, to] in line.array_windows() {
        let (length, ahead) = (from.distance(to), (to - from).xz().normalize_or(Vec2::X));
        while due < length {
            let (tip, thickness) = (ahead * 0.2, ahead * 0.26);
            let [left, right] = [-0.3, 0.3].map(|side| ahead.perp() * side - ahead * 0.1);
            let middle = from.lerp(to, due / length);
            patch(middle, [tip, left, left - thickness, tip - thickness]);
            patch(middle, [right, tip, tip - thickness, right - thickness]);
            due += SPACING;
        }
        due -= length;
    }
    if let Some(&end) = line.last() {
        for i in 0..20 {
            let [a, b] = [i, i + 1].map(|i| Vec2::from_angle(i as f32 / 20.0 * std::f32::consts::TAU));
            patch(end, [a * 0.5, b * 0.5, b * 0.7, a * 0.7]);
        }
    }
    mesh
}
