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
mod tagged;
mod types;

use image::RgbaImage;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(crate) use self::footprints::is_building;
use self::{defaults::BuildingDefaults, footprints::Footprint};
pub(crate) use self::{regions::Region, types::CROWDED};
use super::{content, grounds::UniversityGrounds, names};
use crate::{
    campus::{Accommodation, Building, BuildingPart, HeightSource, ImportReport, Layer, Outline, Rect, Source},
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
}

/// Each building, with whether it stands in a town centre. Bases and doors wait for the ground.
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
        let building = building(footprint, &defaults, correction, setting.look, &fields);
        let only_floors = correction.floors.is_some() && correction.height.is_none();
        let accommodation = Accommodation { height_source: only_floors.then_some(Source::Guessed), ..accommodation };
        (Building { has_shops, accommodation, ..building }, defaults.in_town)
    };
    Ok(footprints.par_iter().zip(stated).map(build).collect())
}

fn building(
    footprint: &Footprint,
    defaults: &BuildingDefaults,
    correction: &Correction,
    look: &Look,
    fields: &Layer<stands::Field>,
) -> Building {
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
    let known_height = (height_source != HeightSource::Default).then(|| BuildingPart::top_of(&parts));
    let usual = parts.first().filter(|_| correction.roof.is_none());
    let parts = usual.and_then(|usual| stands::raked(footprint, fields, usual, known_height)).unwrap_or(parts);
    let height = BuildingPart::top_of(&parts);
    let counted = said().take(if footprint.tagged.exported { 1 } else { usize::MAX });
    let tagged_floors = counted.filter_map(|tagged| tagged.floors).reduce(f32::max).filter(|&floors| floors >= 1.0);
    Building {
        id: footprint.feature.id.clone(),
        prominence: names::prominence(&names, tags, footprint.area, defaults.on_campus) + height.max(1.0).ln() * 0.6,
        names,
        outline: Outline(footprint.outline.clone()),
        centre: footprint.centre,
        base: 0.0,
        height,
        height_source,
        floors: correction
            .floors
            .or(tagged_floors.map(|floors| floors.round() as u16))
            .unwrap_or(parts::floors(&parts)),
        accommodation: Default::default(),
        roof_guessed: correction.roof.is_none() && said().all(|tagged| tagged.roof_shape.is_none()),
        facade_guessed: correction.facade.is_none() && said().all(|tagged| tagged.facade.is_none()),
        parts,
        unstepped: Vec::new(),
        added_parts: 0,
        fitted_model: None,
        has_shops: false,
        doors: Vec::new(),
    }
}

/// An export gives every building a height, and a guess is still a guess when it is opened again.
fn exported_source(tags: &Tags) -> Option<HeightSource> {
    match tags.get("height_source")? {
        "default" => Some(HeightSource::Default),
        "floors" => Some(HeightSource::Floors),
        "corrected" => Some(HeightSource::Corrected),
        _ => None,
    }
}
