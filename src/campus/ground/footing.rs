//! Where one can stand: the rules that the walker and the routes share.

use geo::Contains;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{HEADROOM, cutting_at, floors_at, height_on, piers, strips};
use crate::campus::{Area, Campus, Layer, PropKind, Railway, Rect, Surface, Tier, Way, plane::coord};

pub const WALKER_RADIUS: f32 = 0.25;
pub const WALKER_HEIGHT: f32 = 1.8;
/// The highest ledge that the walker steps onto.
pub const STEP_HEIGHT: f32 = 0.45;
/// Rise over run of the steepest open ground that the walker climbs. Ways can be climbed at any slope.
pub(crate) const STEEPEST: f32 = 1.2;

/// Whether the ground here is water. A way or a paved area makes it dry, but a bridge above it does not.
pub fn is_water(campus: &Campus, at: Vec2) -> bool {
    is_in(&campus.areas, at, |surface| surface == Surface::Water)
        && !is_paved(&campus.areas, at)
        && way_at(campus, at, 0.0).is_none()
}

/// Whether a square, a car park or a pier covers the ground here.
pub(crate) fn is_paved(areas: &Layer<Area>, at: Vec2) -> bool {
    is_in(areas, at, |surface| surface > Surface::Water)
}

pub(super) fn is_in(areas: &Layer<Area>, at: Vec2, wanted: impl Fn(Surface) -> bool) -> bool {
    areas.within(Rect::around(at, 0.0)).any(|area| wanted(area.surface) && area.outline.contains(&coord(at)))
}

/// For each segment of a way whose edge is no more than `margin` away: the way's index, and its centre line's nearest spot.
pub(crate) fn ways_at(campus: &Campus, at: Vec2, margin: f32) -> impl Iterator<Item = (usize, Vec3)> {
    campus.ways.parts_in(Rect::around(at, margin)).filter_map(move |(index, i)| {
        let way = &campus.ways[index];
        let spot = strips::nearest(way.segment(i), at);
        (spot.xz().distance(at) <= way.width / 2.0 + margin).then_some((index, spot))
    })
}

/// A way on the ground whose edge is no more than `margin` away.
pub fn way_at(campus: &Campus, at: Vec2, margin: f32) -> Option<&Way> {
    ways_at(campus, at, margin).map(|(index, _)| &campus.ways[index]).find(|way| way.is_on_ground())
}

/// The height of the ground, of a cutting in it, or of a deck too low to walk under.
pub fn floor_height(campus: &Campus, at: Vec2) -> f32 {
    let ground = cutting_at(campus, at).map_or_else(|| campus.terrain.height(at), |(_, floor)| floor.y);
    let infill = floors_at(campus, at).filter(|(floor, _)| floor.tier == Tier::Deck).map(|(_, y)| y);
    let decks =
        campus.ways.within(Rect::around(at, 0.0)).filter(|way| way.is_deck()).filter_map(|way| height_on(way, at, 0.0));
    decks.chain(infill).filter(|deck| *deck < ground + HEADROOM).fold(ground, f32::max)
}

pub fn prop_radius(kind: PropKind) -> f32 {
    prop_size(kind).0
}

/// The radius and height of a prop's solid part.
fn prop_size(kind: PropKind) -> (f32, f32) {
    match kind {
        PropKind::Lamp | PropKind::BusStop | PropKind::Flagpole => (0.1, 3.0),
        PropKind::Bollard => (0.1, 0.9),
        PropKind::Bin => (0.28, 0.9),
        PropKind::Bench | PropKind::BikeRack => (0.6, 0.8),
        PropKind::Statue | PropKind::Sculpture => (0.9, 3.0),
        PropKind::Floodlight => (0.5, 30.0),
        PropKind::Fountain => (2.4, 1.5),
    }
}

/// What a post belongs to, by its index in the campus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PostOwner {
    Tree(usize),
    Prop(usize),
    Way(usize),
    Railway(usize),
}

/// An upright cylinder on the ground that one must walk round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    pub at: Vec2,
    pub(crate) radius: f32,
    /// The elevation of its top.
    pub(crate) top: f32,
    pub(crate) owner: PostOwner,
}

/// The trunks, props and piers that touch `rect`. One that stands on a path is not solid, as maps place them loosely.
pub fn posts(campus: &Campus, rect: Rect) -> impl Iterator<Item = Post> {
    let standing = |at, (radius, height), owner| Post { at, radius, top: campus.terrain.height(at) + height, owner };
    let trunks = campus.trees.indices_in(rect).map(move |i| {
        let tree = &campus.trees[i];
        standing(tree.at, (tree.trunk_radius(), tree.height * 0.6), PostOwner::Tree(i))
    });
    let props = (campus.props.indices_in(rect))
        .map(move |i| standing(campus.props[i].at, prop_size(campus.props[i].kind), PostOwner::Prop(i)));
    let piers = campus.ways.indices_in(rect).flat_map(move |i| {
        let post = move |pier: super::Pier| Post {
            at: pier.top.xz(),
            radius: pier.radius,
            top: pier.top.y,
            owner: PostOwner::Way(i),
        };
        piers(campus, &campus.ways[i], rect).into_iter().map(post)
    });
    let viaducts = campus.railways.indices_in(rect).flat_map(move |i| {
        let post = move |top: &Vec3| Post {
            at: top.xz(),
            radius: Railway::PIER_RADIUS,
            top: top.y,
            owner: PostOwner::Railway(i),
        };
        campus.railways[i].piers.iter().map(post)
    });
    let touches = move |post: &Post| rect.overlaps(Rect::around(post.at, post.radius));
    trunks
        .chain(props)
        .filter(touches)
        .filter(|post| !is_on_path(campus, post))
        .chain(piers.chain(viaducts).filter(touches))
}

/// Whether a post stands on a way or would brush someone who keeps to the middle of it.
fn is_on_path(campus: &Campus, post: &Post) -> bool {
    let room = post.radius + WALKER_RADIUS + 0.2;
    ways_at(campus, post.at, room).any(|(index, spot)| {
        let way = &campus.ways[index];
        let is_level = matches!(way.tier, Tier::Ground | Tier::Cutting) || (way.is_deck() && spot.y < post.top);
        is_level && spot.xz().distance(post.at) <= room.max(way.width / 2.0)
    })
}
