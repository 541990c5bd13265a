//! What an edited building runs into. Only the ground that it covers is looked at, so this keeps up with a drag.

use std::cmp::Ordering;

use geo::{Area, BooleanOps, Centroid, Contains, MultiPolygon};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::changes::is_edited;
use crate::campus::{
    Bounded, Building, Campus, Rect, Surface, Way,
    ground::strips,
    plane::{at_height, coord, vec2},
    routes::is_inside,
};

/// Less than this many square metres is a shared wall or a loosely drawn shore.
const SLIVER: f64 = 0.5;
/// Metres between the points of a way that are tried.
const STRIDE: f32 = 0.5;

/// What an edited building runs into. Each number is an index. A tree's is into the campus as mapped, since a plan
/// clears the trees in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstruction {
    Building(usize),
    Road(usize),
    Path(usize),
    Water(usize),
    /// A square or a car park.
    Paving(usize),
    Tree(usize),
}

/// An overlap between an edited building and something else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conflict {
    pub(crate) building: usize,
    pub with: Obstruction,
    /// Square metres of a building, water or paving, metres of a road or path, and 1 for a tree.
    pub amount: f32,
    /// Whether it covers the middle of the road or path, and not only its edge.
    pub cuts: bool,
    pub at: Vec2,
}

/// Leaves out whatever a building already touched on the map.
pub fn conflicts(campus: &Campus, buildings: &[usize]) -> Vec<Conflict> {
    let mut found = Vec::new();
    for &i in buildings.iter().filter(|&&i| campus.buildings[i].stands()) {
        let finder = ConflictFinder {
            campus,
            i,
            now: &campus.buildings[i],
            mapped: campus.mapped_buildings.get(i).map(AsRef::as_ref),
        };
        let rect = finder.now.rect();
        found.extend(campus.ways.indices_in(rect).filter_map(|way| finder.way(way)));
        if is_edited(campus, i) {
            let told_there = |other: usize| other > i && is_edited(campus, other) && buildings.contains(&other);
            let others = campus.buildings.indices_in(rect).filter(|&other| other != i && !told_there(other));
            found.extend(others.filter_map(|other| finder.building(other)));
            found.extend(campus.areas.indices_in(rect).filter_map(|area| finder.area(area)));
            found.extend(campus.as_mapped().trees.indices_in(rect).filter_map(|tree| finder.tree(tree)));
        }
    }
    found.sort_by_key(|conflict| (conflict.building, conflict.with));
    found
}

struct ConflictFinder<'a> {
    campus: &'a Campus,
    i: usize,
    now: &'a Building,
    mapped: Option<&'a Building>,
}

impl ConflictFinder<'_> {
    fn conflict(&self, with: Obstruction, amount: f32, at: Vec2) -> Conflict {
        Conflict { building: self.i, with, amount, cuts: false, at }
    }

    /// `excused` is square metres that the map already had.
    fn overlap(&self, with: Obstruction, shared: &MultiPolygon, excused: f64) -> Option<Conflict> {
        let (area, middle) = (shared.unsigned_area() - excused, shared.centroid()?);
        (area > SLIVER).then(|| self.conflict(with, area as f32, vec2(middle.0)))
    }

    fn building(&self, other: usize) -> Option<Conflict> {
        let on_the_map = self.mapped.zip(self.campus.mapped_buildings.get(other));
        let excused = on_the_map.map_or(0.0, |(a, b)| shared_ground(a, b).unsigned_area());
        self.overlap(Obstruction::Building(other), &shared_ground(self.now, &self.campus.buildings[other]), excused)
    }

    fn area(&self, index: usize) -> Option<Conflict> {
        let area = &self.campus.areas[index];
        let with = match area.surface.cmp(&Surface::Water) {
            Ordering::Less => return None,
            Ordering::Equal => Obstruction::Water(index),
            Ordering::Greater => Obstruction::Paving(index),
        };
        let mut covered = self.now.outline.0.intersection(&area.outline);
        if let Some(mapped) = self.mapped {
            covered = covered.difference(&mapped.outline.0);
        }
        self.overlap(with, &covered, 0.0)
    }

    fn tree(&self, tree: usize) -> Option<Conflict> {
        let at = self.campus.as_mapped().trees[tree].at;
        let covers = |building: &Building| building.outline.0.contains(&coord(at));
        (covers(self.now) && !self.mapped.is_some_and(covers)).then(|| self.conflict(Obstruction::Tree(tree), 1.0, at))
    }

    fn way(&self, index: usize) -> Option<Conflict> {
        let (way, terrain) = (&self.campus.ways[index], &self.campus.terrain);
        let mapped = self.mapped.filter(|_| index < self.campus.as_mapped().ways.len());
        let blocks =
            |feet| is_inside(self.now, terrain, feet) && !mapped.is_some_and(|was| is_inside(was, terrain, feet));
        let (mut metres, mut cuts, mut spots) = (0.0, false, Vec::new());
        for (feet, side, length) in stations(way, self.now.rect().grown(way.width)) {
            let in_the_middle = blocks(feet);
            if in_the_middle || blocks(feet + side) || blocks(feet - side) {
                (metres, cuts) = (metres + length, cuts || in_the_middle);
                spots.push(feet.xz());
            }
        }
        let with = if way.kind.is_road() { Obstruction::Road } else { Obstruction::Path };
        Some(Conflict { cuts, ..self.conflict(with(index), metres, *spots.get(spots.len() / 2)?) })
    }
}

/// None where one stands clear above the other, as a bridge between buildings does.
fn shared_ground(a: &Building, b: &Building) -> MultiPolygon {
    let is_above = |upper: &Building, lower: &Building| {
        upper.parts.iter().all(|part| part.bottom > 0.0 && upper.base + part.bottom >= lower.base + lower.height)
    };
    if is_above(a, b) || is_above(b, a) { MultiPolygon(Vec::new()) } else { a.outline.0.intersection(&b.outline.0) }
}

/// Points along the part of a way that is in `rect`, each with the step to its edge and the length that it stands for.
fn stations(way: &Way, rect: Rect) -> impl Iterator<Item = (Vec3, Vec3, f32)> {
    let near = strips::segments(&way.points).filter(move |&ends| Rect::of_points(strips::plan(ends)).overlaps(rect));
    near.flat_map(move |[a, b]| {
        let (along, length) = (b - a).xz().normalize_and_length();
        // Widths are mostly guessed, so a wall that grazes the very edge is let be.
        let (side, count) = (at_height(along.perp() * way.width * 0.4, 0.0), (length / STRIDE).ceil());
        let points = (0..count as u32).map(move |i| a.lerp(b, (i as f32 + 0.5) / count));
        points.filter(move |feet| rect.contains(feet.xz())).map(move |feet| (feet, side, length / count))
    })
}
