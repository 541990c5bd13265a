//! From the heights over an outline to the parts of a building.

use geo::{Area, Centroid, MultiPolygon, Polygon};
use glam::Vec2;

use super::{
    fit, levels, partition,
    roof_heights::{INSET, Sighting},
};
use crate::{
    campus::{
        Terrain,
        import::shapes::straightened,
        plane::{rings, vec2},
    },
    formats::survey::{FitError, SurveyedBuilding, SurveyedPart},
};

/// Metres of wall under the lowest eaves.
pub(super) const LOWEST_WALL: f32 = 0.5;

/// `look` tells what the survey has within each piece of the outline. None if it has too little of the building.
pub(super) fn building(
    outline: &MultiPolygon,
    base: f32,
    look: impl Fn(&Polygon) -> Sighting,
) -> Option<SurveyedBuilding> {
    let (mut parts, mut unmeasured, mut errors) = (Vec::new(), Vec::new(), Errors::default());
    let (mut roofed, mut open) = (0.0, 0.0);
    for polygon in outline {
        match look(polygon) {
            Sighting::Roofs(heights) => {
                roofed += polygon.unsigned_area();
                add_parts(polygon, &heights, base, &mut parts, &mut unmeasured, &mut errors);
                continue;
            }
            Sighting::OpenGround => open += polygon.unsigned_area(),
            Sighting::Nothing => {}
        }
        unmeasured.push(polygon.clone());
    }
    let half = outline.unsigned_area() / 2.0;
    let Some(eaves) = parts.iter().map(|part| part.eaves).reduce(f32::min).filter(|_| roofed > half) else {
        return (open > half).then(|| on_outline(outline, base, Vec::new()));
    };
    parts.extend(unmeasured.iter().map(|piece| SurveyedPart { rings: rings_of(piece), eaves, ..Default::default() }));
    Some(SurveyedBuilding { fit: Some(errors.summary()), ..on_outline(outline, base, parts) })
}

fn add_parts(
    outline: &Polygon,
    heights: &Terrain,
    base: f32,
    parts: &mut Vec<SurveyedPart>,
    unmeasured: &mut Vec<Polygon>,
    errors: &mut Errors,
) {
    let inside = heights.well_inside(outline, INSET);
    let levels = levels::find(heights, &inside);
    let placed = inside.iter().map(|&i| (heights.position(i), levels.of[i])).filter(|own| own.1 < levels.count);
    let is_usable = |&i: &usize| !levels.is_stray[i] && !heights.heights[i].is_nan();
    for (piece, level) in partition::of(outline, placed.collect(), levels.count, heights.cell) {
        let piece = straightened(&piece);
        let all = Vec::from_iter(heights.inside(&piece).into_iter().filter(is_usable));
        let own = all.iter().filter(|&&i| levels.of[i] == level).map(|&i| (heights.position(i), heights.heights[i]));
        let samples = Vec::from_iter(own);
        if samples.is_empty() {
            unmeasured.push(piece);
            continue;
        }
        let roof = fit::roof(&piece, &samples, heights.cell);
        errors.add(samples.iter().map(|&(_, z)| z - base), roof.squared_error);
        let eaves = (roof.eaves - base).max(LOWEST_WALL);
        parts.push(SurveyedPart {
            rings: rings_of(&piece),
            eaves: rounded(eaves),
            roof: roof.shape,
            rise: rounded((roof.eaves + roof.rise - base - eaves).max(0.0)),
            direction: roof.direction.map(|heading| rounded(heading.to_degrees().rem_euclid(360.0))),
            faces: None,
        });
    }
}

/// Sums over all of a building's samples.
#[derive(Default)]
struct Errors {
    count: f64,
    heights: f64,
    squares: f64,
    squared_errors: f64,
}

impl Errors {
    fn add(&mut self, heights: impl Iterator<Item = f32>, squared_error: f32) {
        for height in heights.map(f64::from) {
            self.count += 1.0;
            self.heights += height;
            self.squares += height * height;
            self.squared_errors += f64::from(squared_error);
        }
    }

    fn summary(&self) -> FitError {
        let variance = self.squares / self.count - (self.heights / self.count).powi(2);
        let [fitted, flat] =
            [self.squared_errors / self.count, variance].map(|own| rounded(own.max(0.0).sqrt() as f32));
        FitError { fitted, flat }
    }
}

pub(super) fn on_outline(outline: &MultiPolygon, base: f32, parts: Vec<SurveyedPart>) -> SurveyedBuilding {
    let centre = outline.centroid().map_or(Vec2::ZERO, |centre| vec2(centre.0).map(rounded));
    SurveyedBuilding { centre, area: rounded(outline.unsigned_area() as f32), base: rounded(base), parts, fit: None }
}

pub(super) fn rings_of(polygon: &Polygon) -> Vec<Vec<Vec2>> {
    let open = rings(polygon).map(|ring| Vec::from_iter(ring.coords().skip(1).map(|&at| vec2(at).map(rounded))));
    open.filter(|ring| ring.len() > 2).collect()
}

/// To the millimetre, which keeps the file small.
pub(super) fn rounded(metres: f32) -> f32 {
    (metres * 1000.0).round() / 1000.0
}
