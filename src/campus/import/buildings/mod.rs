//! Buildings, from their outlines, their parts and what is likely.

mod accommodation;
mod aerial;
mod defaults;
mod footprints;
mod forms;
mod grouping;
mod massing;
mod overlaps;
mod parts;
pub mod passages;
mod regions;
mod roof_parts;
mod shops;
mod stands;
mod surveyed;
mod tagged;
mod types;

use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(crate) use self::footprints::is_building;
use self::{defaults::BuildingDefaults, footprints::Footprint, surveyed::Finding};
pub(crate) use self::{regions::Region, types::CROWDED};
use super::{content, grounds::UniversityGrounds, names, survey::LocalSurvey};
use crate::{
    campus::{
        Accommodation, Building, BuildingPart, HeightSource, ImportReport, Layer, Outline, Rect, Source, SurveyReport,
    },
    formats::{
        map::{Feature, Tags},
        scene::Look,
        table::Correction,
    },
};

/// What decides the look of a building wherever its own tags do not.
pub(crate) struct Setting<'a> {
    pub(crate) region: &'static Region,
    pub(crate) look: &'a Look,
    /// A picture from above, and what it covers.
    pub(crate) aerial: Option<(Rect, &'a RgbaImage)>,
    pub(crate) survey: Option<&'a LocalSurvey<'a>>,
}

/// The id and the outline of each building that [`read`] would give.
pub(crate) fn outlines(features: &[Feature], extent: Rect) -> anyhow::Result<Vec<(String, geo::MultiPolygon)>> {
    let footprints = grouping::buildings(footprints::read(features, extent, &mut ImportReport::default())?, extent)?;
    Ok(footprints.into_items().into_iter().map(|own| (own.feature.id.clone(), own.outline)).collect())
}

/// Each building, with whether it stands in a town centre. Doors wait for the ground, and so does a base, which is NaN
/// unless it was measured.
pub(crate) fn read(
    features: &[Feature],
    extent: Rect,
    grounds: &UniversityGrounds,
    corrections: &[Correction],
    setting: &Setting,
    report: &mut ImportReport,
) -> anyhow::Result<(Vec<Building>, Vec<bool>)> {
    let footprints = grouping::buildings(footprints::read(features, extent, report)?, extent)?;
    let corrections: FxHashMap<&str, &Correction> = corrections.iter().map(|row| (row.id.as_str(), row)).collect();
    let (unchanged, shops) = (Correction::default(), shops::holders(features, &footprints));
    let fields = stands::fields(features);
    let stated = accommodation::of_all(&footprints, report);
    let build = |(footprint, accommodation): (&Footprint, Accommodation)| {
        let correction = corrections.get(footprint.feature.id.as_str()).copied().unwrap_or(&unchanged);
        let defaults = BuildingDefaults::of(footprint, &footprints, grounds, setting);
        // A cafe in a library has no shopfront.
        let has_shops =
            shops.contains(footprint.feature.id.as_str()) && (!defaults.on_campus || footprint.area < 500.0);
        let (building, finding) = building(footprint, &defaults, correction, setting, &fields);
        let only_floors = correction.floors.is_some() && correction.height.is_none();
        let accommodation = Accommodation { height_source: only_floors.then_some(Source::Guessed), ..accommodation };
        (Building { has_shops, accommodation, ..building }, defaults.in_town, finding)
    };
    let (buildings, in_town, findings): (Vec<Building>, _, Vec<_>) =
        footprints.par_iter().zip(stated).map(build).collect::<Vec<_>>().into_iter().collect();
    let findings = buildings.iter().map(|building| building.id.as_str()).zip(findings.into_iter().flatten());
    report.survey = setting.survey.map(|survey| SurveyReport::of(survey, findings));
    Ok((buildings, in_town))
}

fn building<'a>(
    footprint: &Footprint,
    defaults: &BuildingDefaults,
    correction: &Correction,
    &Setting { look, survey, .. }: &Setting<'a>,
    fields: &Layer<stands::Field>,
) -> (Building, Option<Finding<'a>>) {
    let tags = &footprint.feature.tags;
    let mut names = names::names(tags);
    content::correct(&mut names, correction);

    let parts = parts::of(footprint, defaults, correction, look);

    let said = || std::iter::once(footprint).chain(&footprint.parts).map(|footprint| &footprint.tagged);
    let height_source = if correction.height.is_some() || correction.floors.is_some() {
        HeightSource::Corrected
    } else if let Some(exported) = exported_source(tags) {
        exported
    } else if said().any(|tagged| tagged.height.is_some()) {
        HeightSource::Height
    } else if said().any(|tagged| tagged.floors.is_some()) {
        HeightSource::Floors
    } else {
        HeightSource::Default
    };
    let mapped_height = (height_source == HeightSource::Height).then(|| BuildingPart::top_of(&parts));
    let finding = survey.map(|survey| surveyed::find(survey, footprint, mapped_height));
    let measured = survey.zip(finding.as_ref().and_then(Finding::measured));
    let measured_parts = measured.and_then(|measured| surveyed::parts(measured, footprint, defaults, correction, look));
    let is_measured = measured_parts.is_some();
    let height_source =
        if is_measured && height_source != HeightSource::Corrected { HeightSource::Survey } else { height_source };
    let parts = measured_parts.unwrap_or(parts);
    let known_height = (height_source != HeightSource::Default).then(|| BuildingPart::top_of(&parts));
    let usual = parts.first().filter(|_| correction.roof.is_none());
    let parts = usual.and_then(|usual| stands::raked(footprint, fields, usual, known_height)).unwrap_or(parts);
    let height = BuildingPart::top_of(&parts);
    let counted = said().take(if footprint.tagged.exported { 1 } else { usize::MAX });
    let tagged_floors = counted.filter_map(|tagged| tagged.floors).reduce(f32::max).filter(|&floors| floors >= 1.0);
    let building = Building {
        id: footprint.feature.id.clone(),
        prominence: names::prominence(&names, tags, footprint.area, defaults.on_campus) + height.max(1.0).ln() * 0.6,
        names,
        outline: Outline(footprint.outline.clone()),
        centre: footprint.centre,
        base: measured.map_or(f32::NAN, |(_, measured)| measured.base),
        height,
        height_source,
        floors: correction
            .floors
            .or(tagged_floors.map(|floors| floors.round() as u16))
            .unwrap_or(parts::floors(&parts)),
        accommodation: Default::default(),
        roof_guessed: !is_measured && correction.roof.is_none() && said().all(|tagged| tagged.roof_shape.is_none()),
        facade_guessed: correction.facade.is_none() && said().all(|tagged| tagged.facade.is_none()),
        parts,
        unstepped: Vec::new(),
        added_parts: 0,
        fitted_model: None,
        has_shops: false,
        doors: Vec::new(),
    };
    (building, finding)
}

/// An export gives every building a height, and a guess is still a guess when it is opened again.
fn exported_source(tags: &Tags) -> Option<HeightSource> {
    match tags.get("height_source")? {
        "default" => Some(HeightSource::Default),
        "floors" => Some(HeightSource::Floors),
        "survey" => Some(HeightSource::Survey),
        "corrected" => Some(HeightSource::Corrected),
        _ => None,
    }
}
