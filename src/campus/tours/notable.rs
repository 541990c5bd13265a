//! What is worth seeing.

use geo::Intersects;

use super::viewpoint::ground_of;
use crate::campus::{Campus, PropKind, Rect, Surface, plane::coord, search::Target};

/// The kinds of place that are worth a stop: indoors, green, and otherwise in the open.
const INDOORS: [&str; 4] = ["library", "museum", "theatre", "arts centre"];
const GREEN: [&str; 3] = ["garden", "lawn", "park"];
const OPEN: [&str; 10] =
    ["artwork", "attraction", "fountain", "lake", "memorial", "monument", "pond", "square", "stadium", "water"];
/// The kinds of building that are not.
const DULL: [&str; 8] = ["bicycle parking", "car park", "garage", "garages", "roof", "service", "shed", "toilets"];

/// Each sight with its worth, in points of prominence. Nameless ones count only on a map that names almost nothing,
/// and those of the neighbours only if the campus has none.
pub(crate) fn all(campus: &Campus) -> Vec<(f32, Target)> {
    let is_there = |target: &Target| !target.is_demolished(campus) && campus.extent.contains(target.at(campus));
    let is_named = |target: Target| target.names(campus).is_some_and(|names| names.name.is_some());
    let mut sights: Vec<_> =
        Target::all(campus).filter(is_there).filter_map(|target| Some((worth(campus, target)?, target))).collect();
    let is_own =
        |target: Target| campus.tour_area.as_ref().is_some_and(|area| area.intersects(&coord(target.at(campus))));
    if sights.iter().any(|sight| is_own(sight.1)) {
        sights.retain(|sight| is_own(sight.1));
    }
    if sights.iter().filter(|sight| is_named(sight.1)).count() >= 2 {
        sights.retain(|sight| is_named(sight.1));
    }
    sights
}

fn worth(campus: &Campus, target: Target) -> Option<f32> {
    let own = target.prominence(campus);
    match (target, target.building(campus).map(Target::Building)) {
        (Target::Building(_), _) => (!is_of(campus, target, &DULL)).then_some(own),
        // Many maps give a library as a point, in a building that has only a number.
        (_, Some(host)) => (is_of(campus, target, &INDOORS) && !is_of(campus, host, &INDOORS))
            .then(|| host.prominence(campus).max(own.min(9.0) + 5.0) + 1.0),
        _ if !is_of(campus, target, &GREEN) && !is_of(campus, target, &OPEN) => None,
        // Prominence goes by size, which does a fountain no justice. A name with nothing drawn there is no sight.
        _ => match ground_of(campus, target) {
            Some(area) => Some(own + if area.surface == Surface::Water { 4.0 } else { 1.0 }),
            None => has_monument(campus, target).then_some(own + 2.0),
        },
    }
}

/// Whether seeing one makes the other less of a novelty.
pub(crate) fn are_alike(campus: &Campus, a: Target, b: Target) -> bool {
    a.kind(campus) == b.kind(campus) || (is_of(campus, a, &GREEN) && is_of(campus, b, &GREEN))
}

fn is_of(campus: &Campus, target: Target, kinds: &[&str]) -> bool {
    target.kind(campus).is_some_and(|kind| kinds.contains(&kind))
}

fn has_monument(campus: &Campus, place: Target) -> bool {
    let mut props = campus.props.within(Rect::around(place.at(campus), 0.0));
    props.any(|prop| matches!(prop.kind, PropKind::Statue | PropKind::Sculpture | PropKind::Fountain))
}
