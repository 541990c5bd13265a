//! The places from which a report shows before and after.

use glam::{Vec2, Vec3};

use super::changes::{edited, new_ways};
use crate::{
    campus::{Bounded, Campus, Pose, Rect, compass, direction_of, plane::at_height, tours::pose_of},
    formats::scene::View,
};

/// Edits more than twice this many metres apart get a picture each, up to so many pictures.
const APART: f32 = 120.0;
const MOST_SITES: usize = 3;
/// Radians below the level at which a site is seen from the air.
const TILT: f32 = 0.6;

/// Each view with its title: from the air, then those that the plans choose, then the `others`. All plans share them.
pub(crate) fn views(plans: &[&Campus], others: &[(String, View)]) -> Vec<(String, Pose)> {
    let Some(first) = plans.first() else { return Vec::new() };
    let chosen = plans.iter().flat_map(|campus| campus.plan.views.iter().map(move |own| (campus, own)));
    let chosen = chosen.map(|(campus, own)| {
        (
            campus,
            &own.name,
            View { at: own.at, heading: own.heading, pitch: own.pitch, height: own.height, ..View::default() },
        )
    });
    let mut views: Vec<(String, Pose)> = sites(plans).into_iter().map(|site| from_the_air(first, site)).collect();
    let mut seen = Vec::new();
    for (campus, name, view) in chosen.chain(others.iter().map(|(name, view)| (first, name, view.clone()))) {
        // A draft begins with the views of the plan that it was made from.
        if !seen.contains(&view) && campus.airspace().contains(campus.frame.local(view.at)) {
            views.push((name.clone(), pose_of(campus, &view)));
            seen.push(view);
        }
    }
    views
}

/// The ground of each group of edits, with the height of its tallest building.
fn sites(plans: &[&Campus]) -> Vec<(Rect, f32)> {
    let joined = |a: (Rect, f32), b: (Rect, f32)| (a.0.union(b.0), a.1.max(b.1));
    let mut sites: Vec<(Rect, f32)> = Vec::new();
    for campus in plans {
        let versions =
            edited(campus).flat_map(|i| campus.mapped_buildings.get(i).into_iter().chain([&campus.buildings[i]]));
        let buildings = versions.filter(|own| own.stands()).map(|own| (own.rect(), own.height));
        let planted = campus.plan.trees.iter().map(|tree| tree.at).chain(campus.plan.props.iter().map(|prop| prop.at));
        let planted =
            planted.map(|at| Rect::around(campus.frame.local(at), 1.0)).filter(|own| own.overlaps(campus.extent));
        let flat = new_ways(campus).iter().map(Bounded::rect).chain(campus.closures.iter().map(|it| it.shape.rect()));
        for mut site in buildings.chain(flat.chain(planted).map(|rect| (rect, 0.0))) {
            while let Some(near) = sites.iter().position(|other| other.0.grown(2.0 * APART).overlaps(site.0)) {
                site = joined(site, sites.remove(near));
            }
            sites.push(site);
        }
    }
    if sites.len() > MOST_SITES { Vec::from_iter(sites.into_iter().reduce(joined)) } else { sites }
}

/// From the side that the afternoon sun lights.
fn from_the_air(campus: &Campus, (ground, height): (Rect, f32)) -> (String, Pose) {
    let heading = if campus.frame.origin.lat >= 0.0 { 25_f32 } else { 155.0 }.to_radians();
    let back: Vec2 = -direction_of(heading);
    let distance = 1.7 * (ground.size().length() / 2.0).max(height) + 45.0;
    let target = campus.terrain.point(ground.centre()) + Vec3::Y * height / 3.0;
    let over = ground.centre() + back * distance * TILT.cos();
    let roofs = campus.buildings.within(Rect::around(over, 30.0)).map(|own| own.base + own.height);
    let clear = roofs.fold(campus.terrain.height(over), f32::max) + 30.0;
    let eye = at_height(over, (target.y + distance * TILT.sin()).max(clear));
    (format!("From the air, looking {}", compass(-back)), Pose::looking_at(eye, target))
}
