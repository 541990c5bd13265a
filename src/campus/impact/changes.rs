//! What a plan changes, and where.

use std::sync::Arc;

use geo::Contains;
use glam::{Vec2, Vec3Swizzles};

use super::{BuildingTotals, words::count};
use crate::{
    campus::{
        Bounded, Building, Campus, Figure, Rect, Surface, Way, access::ClosedSite, compass, plane::coord,
        routes::Polyline,
    },
    formats::suggest::some_of,
};

/// An edited building, a new path or a closure, or all the planting.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub(crate) id: String,
    pub name: String,
    /// Such as "moved 40 m east, turned 15° clockwise".
    pub what: String,
    pub(crate) building: Option<usize>,
    /// Where it is now, then where it was, if that is elsewhere.
    pub(crate) spots: Vec<Vec2>,
    /// Before and after.
    pub areas: [BuildingTotals; 2],
    pub heights: [Figure; 2],
}

pub(super) fn is_edited(campus: &Campus, i: usize) -> bool {
    let now = &campus.buildings[i];
    campus.mapped_buildings.get(i).is_none_or(|mapped| !Arc::ptr_eq(mapped, now) && mapped != now)
}

pub(super) fn edited(campus: &Campus) -> impl Iterator<Item = usize> {
    (0..campus.buildings.len()).filter(|&i| is_edited(campus, i))
}

pub(super) fn new_ways(campus: &Campus) -> &[Way] {
    &campus.ways[campus.as_mapped().ways.len()..]
}

/// Those that are edited, and those that a new path may run into.
pub(super) fn buildings_involved(campus: &Campus) -> Vec<usize> {
    let near_paths = new_ways(campus).iter().flat_map(|way| campus.buildings.indices_in(way.rect()));
    let mut involved: Vec<usize> = edited(campus).chain(near_paths).collect();
    involved.sort_unstable();
    involved.dedup();
    involved
}

/// The name, or else the id, of a building that may have been demolished.
pub(super) fn name_of(campus: &Campus, i: usize) -> String {
    let (now, mapped) = (&campus.buildings[i], campus.mapped_buildings.get(i));
    let name = now.names.name.as_ref().or_else(|| mapped?.names.name.as_ref());
    name.cloned().unwrap_or_else(|| format!("Building {}", now.id))
}

pub(super) fn list(campus: &Campus) -> Vec<Change> {
    let buildings = edited(campus).map(|i| of_building(campus, i));
    let paths = new_ways(campus).iter().map(|way| of_path(campus, way));
    buildings.chain(paths).chain(campus.closures.iter().map(of_closure)).chain(of_planting(campus)).collect()
}

fn of_closure(closure: &ClosedSite) -> Change {
    Change {
        id: format!("closure/{}", closure.index + 1),
        name: closure.title(),
        what: format!("closed{}", closure.terms()),
        building: None,
        spots: vec![closure.middle()],
        areas: Default::default(),
        heights: Default::default(),
    }
}

fn of_building(campus: &Campus, i: usize) -> Change {
    let (now, mapped) = (&*campus.buildings[i], campus.mapped_buildings.get(i).map(AsRef::as_ref));
    let what = match mapped {
        None if now.fitted_model.is_some() => "a new landmark".to_owned(),
        None => {
            let usage = now.accommodation.usage.map(|usage| format!(" ({})", usage.word())).unwrap_or_default();
            format!("new{usage}, with {}", count(now.floors.into(), "floor"))
        }
        Some(_) if !now.stands() => {
            let inside = campus.as_mapped().places.iter().filter(|place| place.building == Some(i));
            let names: Vec<&String> = inside.filter_map(|place| place.names.name.as_ref()).collect();
            if names.is_empty() { "demolished".to_owned() } else { format!("demolished, with {}", some_of(&names)) }
        }
        Some(_) if campus.plan.buildings.get(&now.id).is_some_and(|edit| edit.landmark.is_some()) => {
            "replaced by a model".to_owned()
        }
        Some(mapped) => difference(mapped, now),
    };
    let left = mapped.map(|mapped| mapped.centre).filter(|&centre| centre.distance(now.centre) > 1.0);
    Change {
        id: now.id.clone(),
        name: name_of(campus, i),
        what,
        building: Some(i),
        spots: [now.centre].into_iter().chain(left).collect(),
        areas: [mapped.map(BuildingTotals::of).unwrap_or_default(), BuildingTotals::of(now)],
        heights: [mapped.map(Building::height_figure).unwrap_or_default(), now.height_figure()],
    }
}

fn difference(mapped: &Building, now: &Building) -> String {
    let (shift, mut facts) = (now.centre - mapped.centre, Vec::new());
    if shift.length() >= 0.05 {
        facts.push(format!("moved {:.*} m {}", usize::from(shift.length() < 10.0), shift.length(), compass(shift)));
    }
    let [before, after] = [mapped, now].map(|building| building.outline.edges().map(|[a, b]| b - a));
    let longest = before.zip(after).max_by(|a, b| a.0.length().total_cmp(&b.0.length()));
    let turn = longest.map_or(0.0, |(before, after)| before.angle_to(after).to_degrees());
    if turn.abs() >= 0.5 {
        facts.push(format!("turned {:.0}° {}clockwise", turn.abs(), if turn < 0.0 { "anti" } else { "" }));
    }
    if mapped.floors != now.floors {
        facts.push(format!("from {} to {}", mapped.floors, count(now.floors.into(), "floor")));
    }
    if (mapped.height - now.height).abs() >= 0.5 {
        facts.push(format!("from {:.0} to {:.0} m tall", mapped.height, now.height));
    }
    let usage = now.accommodation.usage.filter(|&usage| Some(usage) != mapped.accommodation.usage);
    facts.extend(usage.map(|usage| format!("a new use ({})", usage.word())));
    match mapped.parts == now.parts {
        _ if !facts.is_empty() => facts.join(", "),
        true if mapped.names != now.names => "renamed".to_owned(),
        true if mapped.accommodation != now.accommodation => "given other figures".to_owned(),
        _ => "restyled".to_owned(),
    }
}

fn of_path(campus: &Campus, way: &Way) -> Change {
    let line = Polyline::new(way.points.clone());
    let waters: Vec<_> = campus.areas.within(way.rect()).filter(|area| area.surface == Surface::Water).collect();
    let wet =
        line.resampled(1.0).filter(|at| waters.iter().any(|water| water.outline.contains(&coord(at.xz())))).count();
    let over_water = if wet > 0 { format!(", {wet} m of it over water") } else { String::new() };
    Change {
        id: way.id.clone(),
        name: way.name.clone().unwrap_or_else(|| "Path".to_owned()),
        what: format!("new, {:.0} m long{over_water}", line.length()),
        building: None,
        spots: vec![line.at(line.length() / 2.0).xz()],
        areas: Default::default(),
        heights: Default::default(),
    }
}

fn of_planting(campus: &Campus) -> Option<Change> {
    let placed = [(campus.plan.trees.len(), "tree"), (campus.plan.props.len(), "prop")];
    let placed: Vec<String> = placed.into_iter().filter(|kind| kind.0 > 0).map(|(n, kind)| count(n, kind)).collect();
    (!placed.is_empty()).then(|| Change {
        id: "planting".to_owned(),
        name: "Trees and props".to_owned(),
        what: format!("{} placed", placed.join(" and ")),
        building: None,
        spots: Vec::new(),
        areas: Default::default(),
        heights: Default::default(),
    })
}

/// The ground round each group of edits, as far as most of their shadows reach. None overlaps another.
pub(super) fn sites(campus: &Campus) -> Vec<Rect> {
    const MOST: usize = 6;
    let versions =
        edited(campus).flat_map(|i| campus.mapped_buildings.get(i).into_iter().chain([&campus.buildings[i]]));
    let standing = versions.filter(|building| building.stands());
    let shaded = standing.map(|building| building.rect().grown((40.0 + 4.0 * building.height).min(500.0)));
    let mut sites: Vec<Rect> = Vec::new();
    let flat = new_ways(campus).iter().map(Way::rect).chain(campus.closures.iter().map(|it| it.shape.rect()));
    for mut site in shaded.chain(flat.map(|rect| rect.grown(50.0))) {
        loop {
            site = site.fitted_within(0.7, 1.8);
            let Some(other) = sites.iter().position(|other| other.overlaps(site)) else { break };
            site = site.union(sites.remove(other));
        }
        sites.push(site);
    }
    if sites.len() > MOST { vec![sites.into_iter().fold(Rect::EMPTY, Rect::union)] } else { sites }
}
