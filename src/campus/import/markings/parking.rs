//! Parking bays.

use glam::{Vec2, Vec3Swizzles};

use crate::campus::{
    Area, Bounded, Marking, WayKind,
    import::{
        free_space::{FreeSpace, SpacedPoints},
        shapes::{holds, stations},
    },
    plane::OrientedRect,
};

/// Metres.
pub(crate) const BAY_WIDTH: f32 = 2.5;
const BAY_DEPTH: f32 = 4.6;
const AISLE: f32 = 6.0;

/// Bays line the mapped aisles; a car park with none gets rows along its length.
pub(crate) fn bays(area: &Area, space: &FreeSpace) -> Vec<Marking> {
    let mut taken = SpacedPoints::default();
    let mut fitting = |dividers: Vec<[Vec2; 2]>| -> Vec<Marking> {
        let fits = |&[a, b]: &[Vec2; 2]| {
            [0.05, 0.5, 0.8].map(|share| a.lerp(b, share)).into_iter().all(|at| {
                holds(&area.outline, at)
                    && space.reaches_near(at, 0.1).next().is_none()
                    && !space.is_near_building(at, 0.5, false)
            })
        };
        let apart = dividers.into_iter().filter(fits).filter(|[a, b]| taken.claim(a.midpoint(*b), BAY_WIDTH * 0.9));
        let shortened = apart.map(|[a, b]| if holds(&area.outline, b) { [a, b] } else { [a, a.lerp(b, 0.8)] });
        shortened.map(|ends| Marking { ends, width: 0.12 }).collect()
    };
    let beside_aisles = fitting(beside_aisles(area, space));
    if beside_aisles.len() > 3 { beside_aisles } else { fitting(in_rows(area)) }
}

fn beside_aisles(area: &Area, space: &FreeSpace) -> Vec<[Vec2; 2]> {
    let ways = &space.campus.ways;
    let mut aisles: Vec<usize> = ways.indices_in(area.rect()).filter(|&i| ways[i].kind == WayKind::Service).collect();
    aisles.sort_unstable();
    let dividers = aisles.into_iter().flat_map(|i| {
        let (way, edge) = (&ways[i], (ways[i].width / 2.0).max(AISLE / 2.0 - 0.3));
        let stations = stations(way.points.iter().map(|point| point.xz()), 1.0, BAY_WIDTH);
        stations.into_iter().filter(|(at, _)| area.rect().grown(AISLE).contains(*at)).flat_map(move |(at, along)| {
            [along.perp(), -along.perp()].map(|out| [at + out * edge, at + out * (edge + BAY_DEPTH)])
        })
    });
    dividers.collect()
}

fn in_rows(area: &Area) -> Vec<[Vec2; 2]> {
    let Some(plot) = OrientedRect::of(&area.outline).filter(|plot| plot.size.y > 4.0 && plot.size.x < 1000.0) else {
        return Vec::new();
    };
    // Two rows face each other across an aisle, and back on to the next pair.
    let module = 2.0 * BAY_DEPTH + AISLE;
    let starts =
        (0..=(plot.size.y / module) as u32).flat_map(|i| [0.0, BAY_DEPTH + AISLE].map(|row| i as f32 * module + row));
    let rows = starts.map(|start| start + 0.2 - plot.size.y / 2.0);
    let count = (plot.size.x / BAY_WIDTH).floor();
    let dividers = rows.flat_map(|across| {
        let along = (1..count as u32).map(move |i| (i as f32 - count / 2.0) * BAY_WIDTH);
        along.map(move |along| [across, across + BAY_DEPTH].map(|across| plot.point(Vec2::new(along, across))))
    });
    dividers.collect()
}
