//! Trees: those mapped one by one and in rows, those of woods, and those that we plant.

use glam::Vec2;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    planting,
    species::{MappedSpecies, stand_seed},
    woods,
};
use crate::{
    campus::{
        ImportReport, Landscape, Prop, Setting, Source, Surface, Tree,
        import::{
            free_space::{Clearance, FreeSpace, SpacedPoints, nudged},
            grounds::UniversityGrounds,
            shapes::{lines, stations},
            survey::LocalSurvey,
            values::TagReader,
        },
        plane::vec2,
        seed,
    },
    formats::map::{Feature, REGISTERED, Shape, SkippedElement},
};

/// Mapped trees to the hectare, below which a map has few.
const FEW_TREES: f32 = 8.0;
/// Metres between the trees of a row.
const ROW_SPACING: f32 = 8.0;
/// Metres round a registered tree within which the register is taken to be complete: in the open, and in a wood.
const REGISTERED_GROUND: f32 = 60.0;
const REGISTERED_WOOD: f32 = 12.0;
/// What a mapped tree needs: only that its trunk is out of the way.
const TRUNK_ROOM: Clearance = Clearance { from_ways: 0.7, from_walls: 1.0 };

pub(crate) fn read(
    features: &[Feature],
    space: &FreeSpace,
    props: &[Prop],
    grounds: &UniversityGrounds,
    survey: Option<&LocalSurvey>,
    may_invent: bool,
    report: &mut ImportReport,
) -> Vec<Tree> {
    let furniture: SpacedPoints = props.iter().map(|prop| prop.at).collect();
    let mapped = features.iter().flat_map(|feature| {
        let trees = mapped(TagReader { feature, replaced: &mut report.replaced }, &space.campus.landscape, survey);
        trees.into_iter().filter(|tree| space.campus.extent.contains(tree.at)).map(move |tree| (feature, tree))
    });
    let fits = |at: Vec2| {
        space.has_room(at, TRUNK_ROOM, true)
            && !furniture.is_near(at, 0.9)
            && !matches!(space.surface(at, Surface::Track), Some(Surface::Water | Surface::Court | Surface::Track))
    };
    let mapped: Vec<(&Feature, Tree)> = mapped.collect();
    let places: Vec<Option<Vec2>> = mapped.par_iter().map(|(_, tree)| nudged(tree.at, 4.6, fits)).collect();
    let (mut trees, mut taken) = (Vec::new(), SpacedPoints::default());
    let is_registered = |(feature, _): &&(&Feature, Tree)| feature.tags.has(REGISTERED);
    let registered: Vec<Vec2> = mapped.iter().filter(is_registered).map(|(_, tree)| tree.at).collect();
    for ((feature, tree), at) in mapped.into_iter().zip(places) {
        match at {
            Some(at) if taken.claim(at, 0.8) => trees.push(Tree { at, ..tree }),
            None if matches!(feature.shape, Shape::Point(_)) => {
                let reason = "the tree is in a building, a road or water, with no room near by".to_owned();
                report.skipped.push(SkippedElement { id: feature.id.clone(), reason });
            }
            _ => {}
        }
    }

    let hectares = space.campus.extent.size().element_product() / 1e4;
    let has_few = (trees.len().saturating_sub(registered.len()) as f32) < hectares * FEW_TREES;
    let registered: SpacedPoints = registered.into_iter().collect();
    trees.extend(survey.map(|survey| surveyed(survey, &trees, &space.campus.landscape, fits)).unwrap_or_default());
    // Where a survey has looked, it has found every tree.
    let is_unknown = |at| survey.is_none_or(|survey| !survey.covers(at));
    let woodland = woods::fill(features, space, |at| {
        is_unknown(at)
            && !taken.is_near(at, 5.0)
            && !furniture.is_near(at, 2.5)
            && !registered.is_near(at, REGISTERED_WOOD)
    });
    if may_invent && has_few {
        // Where a mapper has drawn trees, the gaps between them are real.
        let is_free = |at| {
            is_unknown(at)
                && !taken.is_near(at, 16.0)
                && !furniture.is_near(at, 3.0)
                && !registered.is_near(at, REGISTERED_GROUND)
        };
        trees.extend(planting::plant(space, grounds, is_free));
    }
    trees.extend(woodland);
    trees
}

/// The trees of a survey's canopy that none of `mapped` stands for.
fn surveyed(
    survey: &LocalSurvey,
    mapped: &[Tree],
    landscape: &Landscape,
    fits: impl Fn(Vec2) -> bool + Sync,
) -> Vec<Tree> {
    let known: FxHashSet<usize> = mapped.iter().filter_map(|tree| survey.tree_over(tree.at)).collect();
    let unsaid = MappedSpecies::read(&Default::default());
    let tree = |i: usize| {
        let own = survey.trees[i];
        let (at, seed) = (nudged(own.at, own.radius.min(4.6), &fits)?, seed::mix(own.height.to_bits(), i as u32));
        let species = unsaid.choose(landscape, Setting::Avenue, stand_seed(at, seed));
        Some(Tree { radius: own.radius, source: Source::Measured, ..Tree::of_height(at, species, own.height, seed) })
    };
    (0..survey.trees.len()).into_par_iter().filter(|i| !known.contains(i)).filter_map(tree).collect()
}

fn mapped(mut values: TagReader, landscape: &Landscape, survey: Option<&LocalSurvey>) -> Vec<Tree> {
    let Feature { id, tags, shape } = values.feature;
    let points = match (tags.get("natural"), shape) {
        (Some("tree"), Shape::Point(at)) => vec![vec2(*at)],
        (Some("tree_row"), _) => lines(shape).iter().flat_map(row).collect(),
        _ => return Vec::new(),
    };
    let (shared, is_row) = (seed::of_id(id), points.len() > 1);
    let said = MappedSpecies::read(tags);
    let height = values.metres(&["height", "est_height"], 0.5..=120.0);
    let crown = values.metres(&["diameter_crown"], 0.5..=60.0);
    let tree = |(at, i)| {
        let seed = seed::mix(shared, i);
        let species = said.choose(landscape, Setting::Avenue, if is_row { shared } else { stand_seed(at, seed) });
        let measured = survey.and_then(|survey| Some(survey.trees[survey.tree_over(at)?]));
        let (height, crown) =
            (height.or(measured.map(|own| own.height)), crown.or(measured.map(|own| 2.0 * own.radius)));
        let likely = Tree::grown(at, species, 0.15 + 0.6 * seed::unit(shared, 3), seed);
        let height = height.or(crown.map(|crown| (likely.height * crown / 2.0 / likely.radius).clamp(3.0, 35.0)));
        let height = height.unwrap_or(likely.height);
        let usual = Tree::of_height(at, species, height, seed);
        let source = if is_row { Source::Guessed } else { Source::Registered };
        Tree { radius: crown.map_or(usual.radius, |crown| crown / 2.0), source, ..usual }
    };
    points.into_iter().zip(0..).map(tree).collect()
}

/// Evenly spaced, with a tree at each end.
fn row(line: &geo::LineString) -> Vec<Vec2> {
    let length = geo::Length::length(&geo::Euclidean, line) as f32;
    let spacing = (length - 0.01).max(1.0) / (length / ROW_SPACING).round().max(1.0);
    stations(line.coords().copied().map(vec2), 0.0, spacing).into_iter().map(|(at, _)| at).collect()
}
