//! The paths, trees and props that a plan adds, and the mapped ones that have to make way.

use std::{collections::BTreeSet, sync::Arc};

use geo::{Distance, Euclidean, Point};
use glam::Vec2;

use crate::{
    campus::{
        Barrier, Bounded, Building, Campus, Layer, Prop, Species, Surface, Tier, Tree, Way, WayKind,
        ground::{height_on, opened, strips},
        plane::coord,
        seed,
    },
    formats::plan::{NewPath, NewProp, NewTree, PathSurface, Plan},
};

/// Metres from a new wall, and from the edge of a new path, within which nothing is left standing.
const WALL_CLEARANCE: f32 = 1.5;
const PATH_CLEARANCE: f32 = 0.4;

/// Catches up with `campus.plan`, from `last`. The buildings and the terrain are already in place.
pub(crate) fn follow(campus: &mut Campus, mapped: &Campus, last: &Plan, is_reshaped: bool) {
    let plan = campus.plan.clone();
    if plan.paths != last.paths || is_reshaped {
        let on_map = (1..).zip(&plan.paths).filter(|(_, path)| mapped.holds(&path.points));
        let paths: Vec<Way> = on_map.map(|(number, path)| way(campus, number, path)).collect();
        campus.barriers = with_gaps(&mapped.barriers, &paths);
        campus.ways = changed(&mapped.ways, BTreeSet::new(), paths);
    }
    let trees = plan.trees.iter().enumerate().filter(|(_, new)| mapped.holds(&[new.at]));
    let trees = trees.map(|(i, new)| tree(mapped, i, new)).collect();
    let felled = in_the_way(campus, &mapped.trees, |tree| tree.at);
    refit(&mut campus.trees, &mapped.trees, felled, trees);

    let props = plan.props.iter().enumerate().filter(|(_, new)| mapped.holds(&[new.at]));
    let props = props.map(|(i, new)| prop(mapped, i, new)).collect();
    let removed = in_the_way(campus, &mapped.props, |prop| prop.at);
    refit(&mut campus.props, &mapped.props, removed, props);

    let towed = in_the_way(campus, &mapped.vehicles, |vehicle| vehicle.at);
    refit(&mut campus.vehicles, &mapped.vehicles, towed, Vec::new());
}

fn way(campus: &Campus, number: usize, path: &NewPath) -> Way {
    let mut line: Vec<Vec2> = path.points.iter().map(|&at| campus.frame.local(at)).collect();
    line.dedup();
    Way {
        translations: Vec::new(),
        id: format!("path/{number}"),
        name: path.name.clone(),
        kind: WayKind::Path,
        surface: match path.surface {
            PathSurface::Paving => Surface::Paving,
            PathSurface::Brick => Surface::Brick,
            PathSurface::Gravel => Surface::Gravel,
            PathSurface::Asphalt => Surface::Asphalt,
        },
        width: path.width,
        points: strips::draped(&line, &campus.terrain, 0.03),
        tier: Tier::Ground,
        layer: 0,
        passage: false,
        access: Default::default(),
        crossing: false,
        pier: false,
        step_count: None,
    }
}

fn tree(campus: &Campus, index: usize, new: &NewTree) -> Tree {
    Tree::of_height(campus.frame.local(new.at), Species::of_kind(new.kind), new.height(), seed::mix(index as u32, 0))
}

fn prop(campus: &Campus, index: usize, new: &NewProp) -> Prop {
    let (at, heading) = (campus.frame.local(new.at), new.heading.to_radians());
    let is_modern = campus.props.iter().any(|own| own.is_modern);
    Prop { at, kind: new.kind, heading, seed: seed::mix(index as u32, 1), is_modern }
}

fn with_gaps(mapped: &Arc<Layer<Barrier>>, paths: &[Way]) -> Arc<Layer<Barrier>> {
    let (mut cut, mut pieces, paths) = (BTreeSet::new(), Vec::new(), Layer::new(paths.to_vec()));
    for i in paths.iter().flat_map(|path| mapped.indices_in(path.rect())).collect::<BTreeSet<_>>() {
        let left = opened(&mapped[i], &paths);
        if left != mapped[i..=i] {
            cut.insert(i);
            pieces.extend(left);
        }
    }
    changed(mapped, cut, pieces)
}

/// The indices of the `mapped` things that stand where the plan has put a building or a path.
pub(crate) fn in_the_way<T: Bounded>(campus: &Campus, mapped: &Layer<T>, at: impl Fn(&T) -> Vec2) -> BTreeSet<usize> {
    let (before, mut found) = (campus.as_mapped(), BTreeSet::new());
    for (i, building) in campus.buildings.iter().enumerate() {
        let stays = |old: &Arc<Building>| Arc::ptr_eq(old, building) || old.outline == building.outline;
        if building.stands() && !before.buildings.get(i).is_some_and(stays) {
            let gap = |j: &usize| Euclidean.distance(&building.outline.0, &Point(coord(at(&mapped[*j])))) as f32;
            found.extend(mapped.indices_in(building.rect().grown(WALL_CLEARANCE)).filter(|j| gap(j) < WALL_CLEARANCE));
        }
    }
    for path in &campus.ways[before.ways.len()..] {
        let near = mapped.indices_in(path.rect().grown(PATH_CLEARANCE));
        found.extend(near.filter(|&j| height_on(path, at(&mapped[j]), PATH_CLEARANCE).is_some()));
    }
    found
}

/// Like [`changed`], but keeps `layer` if it is already so, which spares copying its index during most of a drag.
fn refit<T>(layer: &mut Arc<Layer<T>>, mapped: &Arc<Layer<T>>, removed: BTreeSet<usize>, added: Vec<T>)
where
    T: Bounded + Clone + PartialEq,
{
    let mut items = mapped.to_vec();
    removed.iter().rev().for_each(|&i| drop(items.swap_remove(i)));
    items.extend_from_slice(&added);
    if layer[..] != items {
        *layer = changed(mapped, removed, added);
    }
}

fn changed<T: Bounded + Clone>(mapped: &Arc<Layer<T>>, removed: BTreeSet<usize>, added: Vec<T>) -> Arc<Layer<T>> {
    let mut layer = mapped.clone();
    removed.into_iter().rev().for_each(|i| Arc::make_mut(&mut layer).swap_remove(i));
    added.into_iter().for_each(|item| Arc::make_mut(&mut layer).push(item));
    layer
}
