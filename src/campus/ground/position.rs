//! Which surface someone on foot stands on, where several lie one above another.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{DECK_STEP, HEADROOM, TUNNEL_HEIGHT, WALKER_HEIGHT, floors_at, strips};
use crate::campus::{Campus, Rect, Tier, plane::at_height};

/// A surface to stand on. Numbers are indices of the campus's ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    Ground,
    Deck(usize),
    /// A tunnel, or a cutting that leads down to one.
    Underpass(usize),
}

impl Footing {
    /// The way whose own floor this is.
    pub(crate) fn way(self) -> Option<usize> {
        match self {
            Self::Ground => None,
            Self::Deck(way) | Self::Underpass(way) => Some(way),
        }
    }
}

/// A point on foot, and the surface that it lies on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub(crate) feet: Vec3,
    pub footing: Footing,
}

impl Position {
    /// On the surface that someone whose feet are about at `near` stands on.
    pub fn of(campus: &Campus, near: Vec3) -> Self {
        let base = Self::below_decks(campus, near);
        let gap = |feet: Vec3| (feet.y - near.y).abs();
        let deck = decks_at(campus, near.xz()).min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)));
        match deck.filter(|&(_, deck)| gap(deck) < gap(base.feet) || deck.y < base.feet.y + HEADROOM) {
            Some((way, feet)) => Self { feet, footing: Footing::Deck(way) },
            None => base,
        }
    }

    /// On the floor of the underpass that `point` is in or above the open part of, or else on the ground.
    pub(crate) fn below_decks(campus: &Campus, point: Vec3) -> Self {
        /// Metres under the ground that feet may seem to be, one stride up a steep bank.
        const STRIDE_RISE: f32 = 0.3;
        let ground = campus.terrain.point(point.xz());
        let floors = floors_at(campus, point.xz()).filter(|&(floor, y)| match floor.tier {
            Tier::Cutting => true,
            Tier::Tunnel => point.y < (y + TUNNEL_HEIGHT).min(ground.y - STRIDE_RISE),
            Tier::Ground | Tier::Deck => false,
        });
        match floors.filter(|&(_, y)| y <= point.y + DECK_STEP).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((floor, y)) => Self { feet: point.with_y(y), footing: Footing::Underpass(floor.way) },
            None => Self { feet: ground, footing: Footing::Ground },
        }
    }
}

/// Whether someone in an underpass has their head below the ground, and so meets nothing that stands on it.
pub fn is_underground(campus: &Campus, feet: Vec3) -> bool {
    feet.y + WALKER_HEIGHT < campus.terrain.height(feet.xz())
        && Position::below_decks(campus, feet).footing != Footing::Ground
}

/// The cutting that takes the place of the ground at a point, with the spot on its floor.
pub(crate) fn cutting_at(campus: &Campus, point: Vec2) -> Option<(usize, Vec3)> {
    let cuttings = floors_at(campus, point).filter(|(floor, _)| floor.tier == Tier::Cutting);
    cuttings.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(floor, y)| (floor.way, at_height(point, y)))
}

/// The ways with floors of their own that a point on the map may mean: decks and cuttings, but no tunnel.
pub(crate) fn open_floors_at(campus: &Campus, point: Vec2) -> impl Iterator<Item = (usize, Vec3)> {
    decks_at(campus, point).chain(cutting_at(campus, point))
}

/// The bridges over a point, each with the spot on its deck there. One that winds over itself comes once a level.
pub fn decks_at(campus: &Campus, point: Vec2) -> impl Iterator<Item = (usize, Vec3)> {
    let decks = campus.ways.indices_in(Rect::around(point, 0.0)).filter(|&i| campus.ways[i].is_deck());
    let strips = decks.flat_map(move |i| {
        let way = &campus.ways[i];
        let spots = strips::segments(&way.points).enumerate().filter_map(|(place, [a, b])| {
            let middle = strips::nearest([a, b], point);
            let onward = (point - middle.xz()).dot((b - a).xz().normalize_or_zero());
            let past_the_end = (place == 0 && onward < -0.01) || (place + 2 == way.points.len() && onward > 0.01);
            (middle.xz().distance(point) < way.width / 2.0).then_some((middle, past_the_end))
        });
        let mut spots: Vec<(Vec3, bool)> = spots.collect();
        spots.sort_by_key(|(middle, _)| middle.xz().distance(point).to_bits());
        let mut levels: Vec<(f32, bool)> = Vec::new();
        for (middle, past_the_end) in spots {
            if levels.iter().all(|level| (level.0 - middle.y).abs() > HEADROOM) {
                levels.push((middle.y, past_the_end));
            }
        }
        levels.into_iter().filter(|level| !level.1).map(move |(y, _)| (i, at_height(point, y)))
    });
    let infill = floors_at(campus, point).filter(|(floor, _)| floor.tier == Tier::Deck);
    strips.chain(infill.map(move |(floor, y)| (floor.way, at_height(point, y))))
}
