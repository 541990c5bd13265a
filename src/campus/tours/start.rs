//! Where a visit begins.

use glam::{IVec2, Vec2, Vec3Swizzles};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    notable,
    occluders::Occluders,
    viewpoint::{Viewpoint, best_few, viewpoint},
};
use crate::campus::{
    Campus, Pose, Rect, heading_of,
    routes::{Obstacles, building_at},
    search::Target,
};

/// How many of the most prominent buildings are considered, and how many of those are looked at.
const CONSIDERED: usize = 40;
const LOOKED_AT: usize = 6;
/// Metres between the points at which open ground is tried for a way out.
const STRIDE: f32 = 3.0;

/// In the open, facing something worth seeing.
pub fn start(campus: &Campus) -> Pose {
    opening(campus).0
}

/// The first view, and the building in it.
pub(crate) fn opening(campus: &Campus) -> (Pose, Option<Target>) {
    let views = |(worth, building): (f32, Target)| {
        let views = best_few(campus, building, 12).into_iter().filter(|view| !view.faces_wall);
        views.map(move |view| (worth + 0.6 * view.score, view, building))
    };
    let mut views: Vec<_> = subjects(campus).into_par_iter().flat_map_iter(views).collect();
    views.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut shut_in = FxHashSet::default();
    let open = views.iter().find(|(_, view, _)| leads_away(campus, view, &mut shut_in));
    open.map_or_else(|| (open_view(campus), None), |&(_, view, building)| (view.pose, Some(building)))
}

/// With no building to show: from a path near the middle of the map, along it or turned away from any wall.
fn open_view(campus: &Campus) -> Pose {
    const TRIED: usize = 40;
    let centre = campus.extent.centre();
    let segments = campus.ways.iter().filter(|way| way.is_public()).flat_map(|way| way.points.array_windows());
    // Each is a point and the heading of the path there.
    let mut spots: Vec<(Vec2, f32)> =
        segments.flat_map(|&[a, b]| [[a, b], [b, a]]).map(|[a, b]| (a.xz(), heading_of((b - a).xz()))).collect();
    spots.sort_by(|a, b| a.0.distance(centre).total_cmp(&b.0.distance(centre)));
    spots.truncate(TRIED);
    spots.push((centre, 0.0));
    let clear = |&(spot, along): &(Vec2, f32)| {
        let pose = viewpoint(campus, Target::Point(spot));
        let has_buildings = campus.buildings.within(Rect::around(spot, 200.0)).next().is_some();
        let pose = Pose { heading: if has_buildings { pose.heading } else { along }, ..pose };
        let occluders = Occluders::new(campus, Rect::around(pose.eye.xz(), 50.0));
        let turns = (0..=36_u8).flat_map(|i| [1.0, -1.0].map(|side| side * (f32::from(i) * 5.0).to_radians()));
        let heading =
            turns.map(|turn| pose.heading + turn).find(|&heading| !occluders.faces_wall(pose.eye, heading))?;
        Some(Pose { heading, ..pose })
    };
    spots.iter().find_map(clear).unwrap_or_else(|| viewpoint(campus, Target::Point(spots[0].0)))
}

/// Prominent buildings among other named ones, well inside the map, each with its worth.
fn subjects(campus: &Campus) -> Vec<(f32, Target)> {
    let best = |mut subjects: Vec<(f32, Target)>, count: usize| {
        subjects.sort_by(|a, b| b.0.total_cmp(&a.0));
        subjects.into_iter().take(count)
    };
    let in_its_setting = |(worth, target): (f32, Target)| {
        let centre = target.at(campus);
        let around = campus.buildings.within(Rect::around(centre, 200.0));
        let company = around.filter(|other| other.names.name.is_some()).count();
        let edge: Vec2 = (centre - campus.extent.min).min(campus.extent.max - centre);
        (0.7 * worth + 0.6 * (1.0 + company as f32).ln() + (edge.min_element() / 200.0).min(1.0), target)
    };
    let mut buildings = notable::all(campus);
    buildings.retain(|(_, target)| target.building(campus).is_some());
    best(best(buildings, CONSIDERED).map(in_its_setting).collect(), LOOKED_AT).collect()
}

/// Whether one can walk away from a viewpoint. `shut_in` holds the points of earlier searches that failed.
pub(crate) fn leads_away(campus: &Campus, view: &Viewpoint, shut_in: &mut FxHashSet<IVec2>) -> bool {
    let far = (campus.extent.size().min_element() / 3.0).min(250.0);
    ways_lead_away(campus, view, far) || ground_leads_away(campus, view.pose.eye.xz(), far, shut_in)
}

/// Whether the ways from a viewpoint lead `far` metres away from it, as those of a closed courtyard do not.
fn ways_lead_away(campus: &Campus, view: &Viewpoint, far: f32) -> bool {
    let mut waiting: Vec<usize> = view.way.into_iter().collect();
    let mut seen: FxHashSet<usize> = view.way.into_iter().collect();
    while let Some(way) = waiting.pop() {
        let points = &campus.ways[way].points;
        if points.windows(2).any(|pair| building_at(campus, pair[0].midpoint(pair[1])).is_some())
            && Some(way) != view.way
        {
            continue;
        }
        for point in points {
            if point.xz().distance(view.pose.eye.xz()) > far {
                return true;
            }
            let near = campus.ways.indices_in(Rect::around(point.xz(), 0.0));
            waiting.extend(near.filter(|&other| campus.ways[other].points.contains(point) && seen.insert(other)));
        }
    }
    false
}

/// The same over open ground. `tried` holds the points of earlier searches, none of which led anywhere.
fn ground_leads_away(campus: &Campus, from: Vec2, far: f32, tried: &mut FxHashSet<IVec2>) -> bool {
    let obstacles = Obstacles::new(campus, Rect::around(from, far + 2.0 * STRIDE));
    let mut waiting = vec![(from, (from / STRIDE).round().as_ivec2())];
    while let Some((at, cell)) = waiting.pop() {
        if at.distance(from) > far {
            return true;
        }
        for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step) {
            let line = [at, next.as_vec2() * STRIDE].map(|end| campus.terrain.point(end));
            if !tried.contains(&next) && obstacles.walk(line, None, false).is_ok() {
                tried.insert(next);
                waiting.push((line[1].xz(), next));
            }
        }
    }
    false
}
