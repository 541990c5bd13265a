//! Hours of direct sun on the ground in one day, under a clear sky. Buildings and hills cast shade; trees do not.

mod shade;

use geo::Contains;
use glam::{UVec2, Vec2, Vec3};
use jiff::{SignedDuration, civil::Date, tz::TimeZone};
use rayon::prelude::*;

use self::shade::ShadeMap;
use super::changes::sites;
use crate::campus::{Campus, Rect, plane::coord, sun};

const STEP_MINUTES: i64 = 5;
/// The ground is divided into squares of at least this many metres, and at most this many of them along a side.
const FINEST_CELL: f32 = 0.5;
const MOST_CELLS: f32 = 480.0;

/// A grid of the hours of direct sun on the ground.
#[derive(Clone, Debug, PartialEq)]
pub struct SunHours {
    pub(crate) rect: Rect,
    /// Cells from west to east, and from north to south.
    pub(crate) size: UVec2,
    /// Hours for which the sun is above a level horizon.
    pub daylight: f32,
    /// Row by row; none where a building stands.
    pub(crate) hours: Vec<Option<f32>>,
}

impl SunHours {
    pub fn new(campus: &Campus, rect: Rect, date: Date) -> Self {
        let cell = (rect.size().max_element() / MOST_CELLS).max(FINEST_CELL);
        let size = (rect.size() / cell).round().max(Vec2::ONE).as_uvec2();
        let open_ground = |i: u32| {
            let at = rect.min + rect.size() * (UVec2::new(i % size.x, i / size.x).as_vec2() + 0.5) / size.as_vec2();
            (!is_built_on(campus, at)).then(|| campus.terrain.point(at))
        };
        let points: Vec<Option<Vec3>> = (0..size.element_product()).into_par_iter().map(open_ground).collect();
        let (suns, mut steps) = (suns(campus, date), vec![0_u16; points.len()]);
        for some in suns.chunks(8) {
            let shades: Vec<ShadeMap> = some.par_iter().map(|&sun| ShadeMap::new(campus, rect, cell, sun)).collect();
            steps.par_iter_mut().zip(&points).for_each(|(steps, point)| {
                *steps += point.map_or(0, |point| shades.iter().filter(|shade| !shade.covers(point)).count() as u16);
            });
        }
        let in_hours = |steps: usize| (steps as i64 * STEP_MINUTES) as f32 / 60.0;
        let hours = points.iter().zip(steps).map(|(point, steps)| point.map(|_| in_hours(steps.into()))).collect();
        Self { rect, size, daylight: in_hours(suns.len()), hours }
    }

    /// None under a building, and outside `rect`.
    pub fn at(&self, point: Vec2) -> Option<f32> {
        let cell = (self.rect.share(point) * self.size.as_vec2()).as_uvec2().min(self.size - 1);
        self.hours[(cell.y * self.size.x + cell.x) as usize].filter(|_| self.rect.contains(point))
    }

    /// For each cell that is open ground in both, the hours more that it has in `after`.
    pub(crate) fn gains<'a>(&'a self, after: &'a Self) -> impl Iterator<Item = Option<f32>> + 'a {
        self.hours.iter().zip(&after.hours).map(|(before, after)| Some((*after)? - (*before)?))
    }
}

fn is_built_on(campus: &Campus, at: Vec2) -> bool {
    let mut parts = campus.buildings.within(Rect::around(at, 0.0)).flat_map(|building| &building.parts);
    parts.any(|part| part.bottom <= 0.0 && !part.canopy && part.outline.contains(&coord(at)))
}

/// Towards the sun, in the middle of each step of the day for which it is up. The day is the sun's, whatever clocks say.
fn suns(campus: &Campus, date: Date) -> Vec<Vec3> {
    let origin = campus.frame.origin;
    let Ok(at_greenwich) = TimeZone::UTC.to_timestamp(date.into()) else { return Vec::new() };
    let steps = (0..24 * 60 / STEP_MINUTES).filter_map(|step| {
        let seconds = (2 * step + 1) * STEP_MINUTES * 30 - (origin.lon * 240.0) as i64;
        Some(sun::direction(origin, at_greenwich.checked_add(SignedDuration::from_secs(seconds)).ok()?))
    });
    steps.filter(|sun| sun.y > 0.0).collect()
}

/// The sun on one site, before and after.
pub struct SunStudy {
    pub(crate) maps: [SunHours; 2],
    /// Square metres of open ground that lose an hour or more, and that gain as much.
    pub losing: f32,
    pub gaining: f32,
    /// Square metres that had two hours or more, and now have less.
    pub darkened: f32,
    /// Hours.
    pub greatest_loss: f32,
}

impl SunStudy {
    /// One for each of the [`sites`]; with no sites, one of the whole map.
    pub fn of_plan(campus: &Campus, date: Date) -> Vec<Self> {
        let sites = Some(sites(campus)).filter(|sites| !sites.is_empty()).unwrap_or(vec![campus.extent]);
        sites.into_iter().map(|site| Self::new(campus, site, date)).collect()
    }

    fn new(campus: &Campus, site: Rect, date: Date) -> Self {
        // Hours are whole steps, so half a step keeps rounding from deciding.
        const SLACK: f32 = STEP_MINUTES as f32 / 120.0;
        let [before, after] = [campus.as_mapped(), campus].map(|campus| SunHours::new(campus, site, date));
        let cell = site.size().element_product() / before.hours.len() as f32;
        let gains = || before.gains(&after).flatten();
        let both = before.hours.iter().zip(&after.hours).filter_map(|(before, after)| before.zip(*after));
        Self {
            losing: cell * gains().filter(|&gain| -gain > 1.0 - SLACK).count() as f32,
            gaining: cell * gains().filter(|&gain| gain > 1.0 - SLACK).count() as f32,
            darkened: cell * both.filter(|&(was, now)| was > 2.0 - SLACK && now < 2.0 - SLACK).count() as f32,
            greatest_loss: gains().fold(0.0, f32::min).abs(),
            maps: [before, after],
        }
    }
}
