//! What stands in the room.

use std::sync::Arc;

use bevy::{math::Affine3A, prelude::*};

use crate::{
    campus::{Campus, Pose, bounds, fixtures::Rig},
    formats::{
        model::Model,
        scene::{self, Fixture, Room, RoomModel},
        style::Colour,
    },
    geometry::{self, MeshData, Skin},
    plugins::{models::ModelUploader, projector},
    render::{DrawItem, RenderContext, solid::SOLID},
};

/// Of the floor and the walls.
const THICKNESS: f32 = 0.14;

pub(crate) fn lens(room: &Room) -> Pose {
    projector::pose(&room.projector, Vec3::new(room.projector.at[0], 0.0, room.projector.at[1]))
}

/// All that casts shadows.
pub(crate) fn draw_items(
    context: &RenderContext,
    uploader: &mut ModelUploader,
    campus: &Campus,
    room: &Room,
    models: &[Arc<Model>],
) -> Vec<DrawItem> {
    let mut objects = Fixture { heading: 180.0, pieces: room.objects.clone(), ..default() };
    round_off(&mut objects.pieces);
    let Rig { links, places, .. } = Rig::new(campus, &objects);
    let mut mesh = projector::stand(lens(room).eye, room.projector.height);
    for (link, place) in links.iter().zip(places) {
        mesh.append_placed(&geometry::fixtures::link(link, true), place);
    }
    let models = models.iter().zip(&room.models).flat_map(|(model, own)| uploader.draw_items(model, place(model, own)));
    context.upload(&mesh, &SOLID).into_iter().chain(models).collect()
}

/// Things are seen from much nearer here than on a campus.
fn round_off(pieces: &mut [scene::FixturePiece]) {
    for piece in pieces {
        piece.sides = piece.sides.or(piece.size.map(|[x, _, z]| (x.max(z).sqrt() * 40.0).clamp(10.0, 40.0) as u32));
        round_off(&mut piece.pieces);
    }
}

fn place(model: &Model, own: &RoomModel) -> Affine3A {
    let [least, most] = bounds::of(model).unwrap_or_default();
    let scale = own.size.map_or(1.0, |size| size / (most - least).max_element().max(1e-9));
    let turn = Quat::from_rotation_y(-own.turn.to_radians());
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, own.at.into())
        * Affine3A::from_translation(-bounds::foot([least, most]))
}

/// The lamp, and the cut edges of the floor and the walls. Those have no backs, so the room can be seen from any side.
pub(crate) fn fittings(room: &Room) -> MeshData {
    let (mut mesh, [x, y, z], lamp) = (MeshData::default(), room.size, Vec3::from(room.lamp));
    let (edge, t) = (Skin::Plain.paint(Colour::hex(0xfaf6ee)), -THICKNESS);
    let edges = [
        [[t, y, t], [t, y, z], [0.0, y, z], [0.0, y, 0.0]],
        [[t, y, t], [0.0, y, 0.0], [x, y, 0.0], [x, y, t]],
        [[t, t, z], [0.0, 0.0, z], [0.0, y, z], [t, y, z]],
        [[t, t, z], [x, t, z], [x, 0.0, z], [0.0, 0.0, z]],
        [[x, t, t], [x, y, t], [x, y, 0.0], [x, 0.0, 0.0]],
        [[x, t, t], [x, 0.0, 0.0], [x, 0.0, z], [x, t, z]],
    ];
    edges.iter().for_each(|corners| _ = mesh.face(&corners.map(Vec3::from), edge));
    let globe = Affine3A::from_scale_rotation_translation(Vec3::splat(0.16), Quat::IDENTITY, lamp);
    mesh.sphere(globe, 16, Skin::Glow.paint(Colour::hex(0xffe9c0)));
    let hanger = [[0.0, 0.02], [0.19, 0.02], [0.14, 0.1], [0.04, 0.16], [0.007, 0.2], [0.007, 3.0]];
    mesh.lathe(Affine3A::from_translation(lamp), &hanger, 24, Skin::Glow.paint(Colour::hex(0xa87c42)));
    mesh
}
