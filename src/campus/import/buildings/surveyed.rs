//! What a survey says of each building, and whether that is used.

use std::sync::Arc;

use geo::{Area, LineString, MultiPolygon, Polygon};
use glam::Vec2;

use super::{Footprint, defaults::BuildingDefaults, massing, parts, tagged::BuildingTags};
use crate::{
    campus::{
        BuildingPart, SurveyReport,
        import::{shapes::enclosed, survey::LocalSurvey},
        plane::coord,
    },
    formats::{
        map::{Shape, SkippedElement},
        scene::Look,
        style::{BuildingForm, RoofShape},
        survey::{SurveyedBuilding, SurveyedPart},
        table::Correction,
    },
};

/// A mapped height disagrees badly with a measured one past this many metres, and this share of it.
const DISAGREEMENT: (f32, f32) = (3.0, 0.25);
/// An outline is no longer the one that was measured once its centre has moved these metres, or its area by this share.
const CHANGE: (f32, f32) = (1.0, 0.1);

/// What came of looking for a building in the survey.
pub(super) enum Finding<'a> {
    Measured(&'a SurveyedBuilding),
    Missing(&'static str),
    /// The mapped height, then the measured one.
    Disagrees(f32, f32),
}

impl<'a> Finding<'a> {
    pub(super) fn measured(&self) -> Option<&'a SurveyedBuilding> {
        if let Self::Measured(measured) = self { Some(measured) } else { None }
    }
}

/// `mapped` is the height that the map gives, if it gives one outright.
pub(super) fn find<'a>(survey: &LocalSurvey<'a>, footprint: &Footprint, mapped: Option<f32>) -> Finding<'a> {
    let Some(own) = survey.data.buildings.get(&footprint.feature.id) else {
        return Finding::Missing("the survey does not show its roof");
    };
    let height = own.height();
    if survey.local(own.centre).distance(footprint.centre) > CHANGE.0
        || (own.area - footprint.area).abs() > CHANGE.1 * footprint.area
    {
        Finding::Missing("its outline has changed since the survey was measured")
    } else if own.parts.is_empty() {
        Finding::Missing("the survey shows open ground there")
    } else if let Some(mapped) =
        mapped.filter(|mapped| (mapped - height).abs() > DISAGREEMENT.0.max(DISAGREEMENT.1 * height))
    {
        Finding::Disagrees(mapped, height)
    } else {
        Finding::Measured(own)
    }
}

/// The measured parts, with the look that the map and the correction give. None where a mapper has modelled the building
/// with heights, since such parts hold what a survey from above cannot see.
pub(super) fn parts(
    (survey, measured): (&LocalSurvey, &SurveyedBuilding),
    footprint: &Footprint,
    defaults: &BuildingDefaults,
    correction: &Correction,
    look: &Look,
) -> Option<Vec<BuildingPart>> {
    if !footprint.tagged.exported && footprint.parts.iter().any(|part| part.tagged.height.is_some()) {
        return None;
    }
    let is_open = |part: &Footprint| part.tagged.canopy || part.tagged.min_height.or(part.tagged.min_floor) > Some(0.0);
    let mut built = if footprint.parts.iter().any(is_open) {
        // Its arches and overhangs are kept, and only its height is taken.
        parts::of(footprint, defaults, &Correction { height: Some(measured.height()), ..correction.clone() }, look)
    } else {
        let highest = measured.parts.iter().map(|part| part.eaves).fold(0.0, f32::max);
        let pieces =
            measured.parts.iter().flat_map(|part| outline(survey, part).into_iter().map(move |own| (part, own)));
        let build = |(part, outline): (&SurveyedPart, Polygon)| {
            let mut tagged = tags(part, footprint.tagged, highest);
            tagged.correct_look(correction);
            let mut built = massing::part(&outline, footprint.depth, &tagged, defaults, look);
            if measured.parts.len() > 1 && built.form == BuildingForm::Chimney && tagged.form.is_none() {
                // A slender step in a roof is a stair or a lift, and of a piece with the rest.
                (built.form, built.style) = (BuildingForm::Block, tagged.facade.unwrap_or(defaults.facade));
            }
            if let Some((faces, roof)) =
                part.faces.as_ref().zip(built.roof.as_mut().filter(|_| correction.roof.is_none()))
            {
                let mut faces = faces.clone();
                faces.carry(|point| survey.local(point));
                (built.eaves, roof.height, built.roof_faces) = (part.eaves, part.rise, Some(Arc::new(faces)));
            }
            built
        };
        pieces.map(build).collect()
    };
    parts::resize(&mut built, correction);
    Some(built).filter(|built| !built.is_empty())
}

fn tags(part: &SurveyedPart, whole: BuildingTags, highest: f32) -> BuildingTags {
    let is_modelled_flat = part.faces.is_some() && part.roof == RoofShape::Flat;
    let rise = if is_modelled_flat { 0.0 } else { part.rise };
    BuildingTags {
        height: Some(part.eaves + rise),
        // A count of floors is that of the highest part, and the others have storeys as high.
        floors: whole.floors.map(|floors| (floors * part.eaves / highest).round().max(1.0)),
        roof_shape: Some(part.roof),
        roof_height: Some(rise),
        roof_direction: part.direction.map(f32::to_radians),
        roof_across: false,
        roof_angle: None,
        roof_floors: None,
        roof_only: false,
        ..whole
    }
}

fn outline(survey: &LocalSurvey, part: &SurveyedPart) -> MultiPolygon {
    let ring = |points: &Vec<Vec2>| LineString::from_iter(points.iter().map(|&point| coord(survey.local(point))));
    let polygon = Polygon::new(ring(&part.rings[0]), part.rings[1..].iter().map(ring).collect());
    let mut valid = enclosed(&Shape::Area(polygon.into())).unwrap_or_else(MultiPolygon::empty);
    valid.0.retain(|piece| piece.unsigned_area() > 0.05);
    valid
}

impl SurveyReport {
    /// From the finding for each building on the map.
    pub(super) fn of<'a>(survey: &LocalSurvey, findings: impl Iterator<Item = (&'a str, Finding<'a>)>) -> Self {
        let mut report = Self { sources: survey.data.sources.clone(), ..Self::default() };
        let (mut area, mut squares) = (0.0, Vec2::ZERO);
        for (id, finding) in findings {
            match finding {
                Finding::Missing(reason) => report.missing.push(SkippedElement::new(id, reason)),
                Finding::Disagrees(mapped, measured) => {
                    let reason = format!("the map's {mapped:.1} m is kept, and the survey has {measured:.1} m");
                    report.disagreeing.push(SkippedElement::new(id, reason));
                }
                Finding::Measured(own) => {
                    report.measured += 1;
                    if let Some(fit) = own.fit {
                        area += own.area;
                        squares += Vec2::new(fit.fitted, fit.flat).powf(2.0) * own.area;
                    }
                }
            }
        }
        let rms = |squares: f32| (area > 0.0).then(|| (f64::from(squares / area).sqrt() * 100.0).round() / 100.0);
        Self { roof_rms: rms(squares.x), flat_rms: rms(squares.y), ..report }
    }
}
