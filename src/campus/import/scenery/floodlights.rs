//! Invented floodlights at the corners of stadiums.

use geo::{Area as _, ConvexHull};
use glam::Vec2;

use crate::{
    campus::{
        Bounded, Prop, PropKind, Rect, Surface, heading_of,
        import::{
            free_space::{Clearance, FreeSpace},
            shapes::{enclosed, holds},
        },
        plane::OrientedRect,
    },
    formats::map::Feature,
};

/// Square metres of the smallest field that has them, and metres from its corner that one may stand.
const SMALLEST_FIELD: f32 = 4000.0;
const FURTHEST: u8 = 140;
const ROOM: Clearance = Clearance { from_ways: 1.5, from_walls: 1.5 };

/// A stadium that has some among the `mapped` props gets no more.
pub(crate) fn erect(features: &[Feature], space: &FreeSpace, mapped: &[Prop]) -> Vec<Prop> {
    let is_stadium = |own: &&Feature| own.tags.is("leisure", "stadium") || own.tags.is("building", "stadium");
    let mut fields: Vec<OrientedRect> = Vec::new();
    for ground in features.iter().filter(is_stadium).filter_map(|own| Some(enclosed(&own.shape)?.convex_hull())) {
        let rect = Rect::of_shape(&ground);
        let played =
            space.campus.areas.within(rect).filter(|area| matches!(area.surface, Surface::Pitch | Surface::Track));
        let largest = played
            .filter(|area| holds(&ground, area.rect().centre()))
            .max_by_key(|area| area.outline.convex_hull().unsigned_area() as u64);
        let is_lit = mapped.iter().any(|prop| prop.kind == PropKind::Floodlight && rect.grown(20.0).contains(prop.at));
        let field = largest.and_then(|area| OrientedRect::of(&area.outline)).filter(|field| {
            let is_open = !space.is_near_building(field.centre, 0.0, true);
            field.size.element_product() > SMALLEST_FIELD
                && is_open
                && !is_lit
                && fields.iter().all(|other| other.centre != field.centre)
        });
        fields.extend(field);
    }
    let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(Vec2::from);
    fields.iter().flat_map(|field| corners.map(|corner| mast(space, field, corner))).flatten().collect()
}

/// At the first free spot on the diagonal from a corner, behind any stands.
fn mast(space: &FreeSpace, field: &OrientedRect, corner: Vec2) -> Option<Prop> {
    let mut spots = (2..FURTHEST).map(|out| field.point(corner * (field.size / 2.0 + f32::from(out) * 0.7)));
    let is_played_on = |at| space.surface(at, Surface::Track).is_some_and(|surface| surface <= Surface::Water);
    let is_before_seats = |at| {
        space
            .campus
            .buildings
            .within(Rect::around(at, 0.0))
            .any(|building| holds(&building.outline.0.convex_hull(), at))
    };
    let at = spots.find(|&at| space.has_room(at, ROOM, true) && !is_played_on(at) && !is_before_seats(at))?;
    Some(Prop { at, kind: PropKind::Floodlight, heading: heading_of(field.centre - at), seed: 0, is_modern: false })
}
