//! Whole buildings: walls, roofs, doors and signs.

pub mod distant;
mod doors;
mod mouldings;
mod walls;

pub(crate) use doors::signs;
use geo::{Polygon, Simplify};
use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{Detail, MeshData, Skin, roofs};
use crate::{
    campus::{
        Building, BuildingPart, Campus,
        plane::{at_height, edges, outward},
        seed,
    },
    formats::style::{Colour, FacadeStyle},
};

/// Dressed stone, for cornices and door surrounds.
const DRESSED_STONE: Colour = Colour::hex(0xddd4c0);
/// Metres by which an outline may stray when it is far away.
const FAR_OUTLINE_ERROR: f64 = 0.4;
/// Metres across the narrowest outline that is simplified.
const NARROWEST_SIMPLIFIED: f32 = 6.0;
/// Points in a closed ring of four corners, which cannot be made simpler.
const QUADRILATERAL: usize = 5;

pub fn add(mesh: &mut MeshData, campus: &Campus, building: &Building, detail: Detail) {
    let seed = seed::of_id(&building.id);
    let context = walls::WallContext::new(campus, building, detail);
    for (i, part) in building.built_parts().iter().enumerate() {
        let outline = simplified(&part.outline, detail);
        let (seed, eaves) = (seed::mix(seed, i as u32), building.base + part.eaves);
        let wall = Skin::Wall(part.style).paint(part.colour);
        if part.canopy {
            add_canopy(mesh, campus, part, &outline, eaves, detail);
        } else {
            walls::add(mesh, &context, part, &outline, seed);
            if part.bottom > 0.0 {
                add_soffit(mesh, &outline, building.base + part.bottom);
            }
        }
        if let Some(roof) = &part.roof {
            roofs::add(mesh, &outline, eaves, roof, wall, seed, detail);
        }
    }
    if detail > Detail::Far {
        doors::add(mesh, building);
    }
}

/// The building with blank walls, and the faces that a photo of `aspect` (width over height) covers, a whole number
/// of times each.
pub(crate) fn photographed(building: &Building, aspect: f32) -> (Building, MeshData) {
    let mut blank = Building { doors: Vec::new(), ..building.clone() };
    let mut faces = MeshData::default();
    for part in blank.parts.iter_mut().filter(|part| !part.canopy && building.fitted_model.is_none()) {
        part.style = FacadeStyle::Blank;
        let [bottom, top] = [part.bottom, part.eaves].map(|height| building.base + height);
        for edge in edges(&part.outline) {
            let repeats = (edge[0].distance(edge[1]) / ((top - bottom) * aspect)).max(1.0).round();
            let shown = (edge[0].distance(edge[1]) / ((top - bottom) * aspect)).min(1.0);
            let span = if repeats > 1.0 { [0.0, repeats] } else { [0.5 - shown / 2.0, 0.5 + shown / 2.0] };
            let lifted = edge.map(|end| end + outward(edge) * 0.06);
            upright(&mut faces, lifted, [bottom, top], Skin::Door.paint(Colour::hex(0xffffff)), span, [1.0, 0.0]);
        }
    }
    (blank, faces)
}

/// A vertical face on an edge of an outline, facing out, with `u` and `v` at its ends.
fn upright(
    mesh: &mut MeshData,
    [a, b]: [Vec2; 2],
    [bottom, top]: [f32; 2],
    paint: super::Paint,
    u: [f32; 2],
    v: [f32; 2],
) -> &mut [super::Vertex] {
    // Seen from outside, an outline runs from right to left.
    let corners = [at_height(b, bottom), at_height(a, bottom), at_height(a, top), at_height(b, top)];
    let vertices = mesh.face(&corners, paint);
    for (vertex, [i, j]) in vertices.iter_mut().zip([[0, 0], [1, 0], [1, 1], [0, 1]]) {
        vertex.uv = Vec2::new(u[i], v[j]);
    }
    vertices
}

fn simplified(outline: &Polygon, detail: Detail) -> std::borrow::Cow<'_, Polygon> {
    // Small round things, such as columns and drums, would lose their shape.
    let large = crate::campus::Rect::of_shape(outline).size().min_element() > NARROWEST_SIMPLIFIED;
    if detail == Detail::Far && large && outline.exterior().0.len() > QUADRILATERAL {
        std::borrow::Cow::Owned(outline.simplify(FAR_OUTLINE_ERROR))
    } else {
        std::borrow::Cow::Borrowed(outline)
    }
}

fn add_soffit(mesh: &mut MeshData, outline: &Polygon, y: f32) {
    mesh.cap(outline, y, false, Skin::Plain.paint(DRESSED_STONE));
}

fn add_canopy(
    mesh: &mut MeshData,
    campus: &Campus,
    part: &BuildingPart,
    outline: &Polygon,
    eaves: f32,
    detail: Detail,
) {
    const THICKNESS: f32 = 0.3;
    const POST_SPACING: f32 = 4.0;
    let paint = Skin::Plain.paint(part.colour);
    add_soffit(mesh, outline, eaves - THICKNESS);
    let mut last_post = Vec2::MAX;
    for edge in edges(outline) {
        upright(mesh, edge, [eaves - THICKNESS, eaves], paint, [0.0, 1.0], [0.0, 1.0]);
        let along = (edge[1] - edge[0]).normalize_or_zero();
        let at = edge[0] + (along - outward(edge)) * 0.25;
        let ground = campus.terrain.height(at) - 0.5;
        if detail > Detail::Far
            && eaves > ground
            && at.distance(last_post) > POST_SPACING.min(edge[0].distance(edge[1]) + 1.0)
        {
            last_post = at;
            let (size, turn) = (Vec3::new(0.16, eaves - ground - 0.1, 0.16), Quat::from_rotation_y(-along.to_angle()));
            let place = Affine3A::from_scale_rotation_translation(size, turn, at_height(at, ground + size.y / 2.0));
            mesh.cuboid(place, Skin::Plain.paint(Colour::hex(0x55595c)));
        }
    }
}
