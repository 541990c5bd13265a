//! What the map says about a building or one of its parts.

use super::forms;
use crate::campus::palette::{toned_roof, toned_wall};
use crate::{
    campus::import::values::{TagReader, degrees, first_known},
    formats::{
        map::Tags,
        style::{BuildingForm, Colour, FacadeStyle, RoofMaterial, RoofShape},
        table::Correction,
    },
};

/// Metres; a little over the tallest building.
const TALLEST: f32 = 1000.0;
/// What has no windows, whatever it is made of.
const SOLID: [&str; 11] = [
    "column",
    "pillar",
    "chimney",
    "steps",
    "buttress",
    "wall",
    "silo",
    "storage_tank",
    "cooling_tower",
    "gasometer",
    "obelisk",
];

/// The parsed tags of a building or a part.
#[derive(Clone, Copy, Default)]
pub(crate) struct BuildingTags {
    pub(crate) height: Option<f32>,
    pub(crate) floors: Option<f32>,
    pub(crate) min_height: Option<f32>,
    pub(crate) min_floor: Option<f32>,
    pub(crate) canopy: bool,
    /// Whether it is mapped as a roof, which is a canopy unless it turns out to lie on walls.
    pub(crate) roof_only: bool,
    /// The `level` that it lies on.
    pub(crate) level: Option<f32>,
    pub(crate) facade: Option<FacadeStyle>,
    pub(crate) form: Option<BuildingForm>,
    pub(crate) windowless: bool,
    pub(crate) colour: Option<Colour>,
    pub(crate) roof_shape: Option<RoofShape>,
    pub(crate) roof_height: Option<f32>,
    pub(crate) roof_floors: Option<f32>,
    /// Radians.
    pub(crate) roof_angle: Option<f32>,
    pub(crate) roof_direction: Option<f32>,
    pub(crate) roof_across: bool,
    pub(crate) roof_material: Option<RoofMaterial>,
    pub(crate) roof_colour: Option<Colour>,
    /// Whether its date or style is from before modernism.
    pub(crate) traditional: Option<bool>,
    pub(crate) year: Option<u32>,
    /// Whether `campus export` wrote it, so that it is already as it should be drawn.
    pub(crate) exported: bool,
}

impl BuildingTags {
    pub(crate) fn read(mut values: TagReader) -> Self {
        let tags = &values.feature.tags;
        let pitch = |text: &str| degrees(text).filter(|angle| (0.0..89.0).contains(angle));
        let exported = tags.has("height_source") || tags.has("part_of");
        let toned = |tone: fn(Colour) -> Colour| move |colour| if exported { colour } else { tone(colour) };
        let mut tagged = Self {
            height: values.metres(&["height", "building:height", "est_height"], 0.1..=TALLEST),
            floors: values.floors(&["building:levels", "levels"]),
            min_height: values.metres(&["min_height", "building:min_height"], 0.0..=TALLEST),
            min_floor: values.floors(&["building:min_level"]),
            canopy: is_canopy(tags),
            roof_only: tags.is("building", "roof") || tags.is("building:part", "roof") && !tags.is("wall", "no"),
            level: tags.get("level").and_then(|level| level.parse().ok()).filter(|level| (1.0..=200.0).contains(level)),
            facade: facade(tags)
                .map(|style| if exported || is_traditional(tags) != Some(false) { style } else { modernised(style) }),
            form: forms::tagged(tags),
            windowless: tags.is("window", "no")
                || tags.is("barrier", "city_wall")
                || ["building", "building:part", "man_made"]
                    .iter()
                    .filter_map(|key| tags.get(key))
                    .any(|kind| SOLID.contains(&kind)),
            colour: values
                .colour(&["building:colour", "building:facade:colour", "building:color"])
                .map(toned(toned_wall)),
            roof_shape: values.read(&["roof:shape", "building:roof:shape"], "a known roof shape", first_known),
            roof_height: values.metres(&["roof:height"], 0.0..=200.0),
            roof_floors: values.floors(&["roof:levels"]),
            roof_angle: values.read(&["roof:angle"], "a roof's pitch in degrees", pitch).map(f32::to_radians),
            roof_direction: values.heading(&["roof:direction", "roof:slope:direction"]),
            roof_across: tags.is("roof:orientation", "across"),
            roof_material: tags.get("roof:material").and_then(first_known),
            roof_colour: values.colour(&["roof:colour", "roof:color"]).map(toned(toned_roof)),
            traditional: is_traditional(tags),
            year: year_built(tags),
            exported,
        };
        // A whole building whose highest level is its count of levels has them numbered from 1, and stands on the ground.
        let counts_from_one = tags.has("building")
            && tags.has("building:max_level")
            && tags.get("building:max_level") == tags.get("building:levels");
        tagged.min_floor.take_if(|floor| counts_from_one && *floor == 1.0);
        tagged.settle_contradictions(&mut values);
        if tags.is("building", "bridge") || tags.has("bridge") {
            tagged.lift();
        }
        tagged
    }

    /// A skyway that does not say where its underside is clears one floor.
    fn lift(&mut self) {
        if self.min_height.or(self.min_floor).or(self.height).is_none() && !self.canopy {
            (self.min_floor, self.floors) = (Some(1.0), Some(self.floors.unwrap_or(0.0).max(2.0)));
        }
    }

    fn settle_contradictions(&mut self, values: &mut TagReader) {
        if let Some((low, high)) = self.min_height.zip(self.height).filter(|(low, high)| low >= high) {
            values.reject(format!("min_height={low} is not below height={high}"));
            self.min_height = None;
        }
        if let Some((low, high)) = self.min_floor.zip(self.floors).filter(|(low, high)| low > high) {
            // The mapper has counted only the floors that are there, as in a bridge between two blocks.
            values.reject(format!("building:levels={high} is below building:min_level={low}, so it is added to it"));
            self.floors = Some(low + high.max(1.0));
        }
        if let Some((roof, all)) = self.roof_height.zip(self.height).filter(|(roof, all)| roof > all) {
            values.reject(format!("roof:height={roof} is more than height={all}"));
            self.roof_height = None;
        }
    }

    pub(crate) fn has_height(&self) -> bool {
        self.height.is_some() || self.floors.is_some()
    }

    /// A part takes from its building whatever it does not say itself, except the shape of the roof.
    pub(crate) fn within(self, whole: &Self) -> Self {
        let is_above = self.min_height.zip(whole.height).is_some_and(|(underside, top)| underside >= top);
        let measured = if self.has_height() || is_above { &self } else { whole };
        Self {
            height: measured.height,
            floors: measured.floors,
            canopy: self.canopy || whole.canopy,
            // A part that repeats its building's stone is as classical as the building.
            facade: match (self.facade, whole.facade) {
                (Some(FacadeStyle::Stone), Some(FacadeStyle::Classical)) | (None, _) => whole.facade,
                (own, _) => own,
            },
            // The parts of a tower already give it its head.
            form: self.form.or(whole.form.filter(|&form| !form.is_tower() || form == BuildingForm::Chimney)),
            colour: self.colour.or(whole.colour),
            roof_material: self.roof_material.or(whole.roof_material),
            roof_colour: self.roof_colour.or(whole.roof_colour),
            ..self
        }
    }

    pub(crate) fn correct_look(&mut self, correction: &Correction) {
        self.facade = correction.facade.or(self.facade);
        self.colour = correction.colour.or(self.colour);
        if correction.roof.is_some_and(|shape| Some(shape) != self.roof_shape) {
            (self.roof_shape, self.roof_height, self.roof_angle) = (correction.roof, None, None);
        }
    }

    pub(crate) fn correct_size(&mut self, correction: &Correction) {
        if correction.height.is_some() || correction.floors.is_some() {
            self.height = correction.height;
            self.floors = correction.floors.map(f32::from).or(self.floors);
        }
    }
}

fn facade(tags: &Tags) -> Option<FacadeStyle> {
    let keys = ["building:facade", "building:facade:material", "building:material", "material"];
    let material = keys.iter().find_map(|key| first_known(tags.get(key)?));
    let is_styled = |words: &[&str]| {
        tags.get("building:architecture").is_some_and(|style| words.iter().any(|word| style.contains(word)))
    };
    match material {
        None | Some(FacadeStyle::Stone) if is_styled(&["classic", "baroque", "renaissance", "beaux", "palladian"]) => {
            Some(FacadeStyle::Classical)
        }
        None if is_styled(&["gothic", "tudor"]) => Some(FacadeStyle::Stone),
        None | Some(FacadeStyle::Stone) if is_styled(&["romanesque"]) => Some(FacadeStyle::Romanesque),
        None | Some(FacadeStyle::Concrete) if is_styled(&["brutal"]) => Some(FacadeStyle::Brutalist),
        material => material,
    }
}

/// The style of a building of that material that is known to be modern.
fn modernised(style: FacadeStyle) -> FacadeStyle {
    match style {
        FacadeStyle::Brick => FacadeStyle::ModernBrick,
        FacadeStyle::Rendered => FacadeStyle::Modernist,
        other => other,
    }
}

fn is_canopy(tags: &Tags) -> bool {
    let roof_only = |key| matches!(tags.get(key), Some("roof" | "canopy" | "carport"));
    roof_only("building") || roof_only("building:part") || tags.is("wall", "no")
}

fn is_traditional(tags: &Tags) -> Option<bool> {
    const MODERN: [&str; 6] = ["modern", "contemporary", "brutal", "functional", "international", "constructiv"];
    let by_style = tags.get("building:architecture").map(|style| !MODERN.iter().any(|word| style.contains(word)));
    let by_date = year_built(tags).map(|year| year < 1945);
    by_style.or(by_date).or((tags.has("historic") || tags.has("heritage")).then_some(true))
}

fn year_built(tags: &Tags) -> Option<u32> {
    ["start_date", "construction_date", "year_of_construction"].iter().find_map(|key| tags.get(key)).and_then(year)
}

/// From `1926`, `1926-10-01`, `19261001`, `~1890s` or `C17`.
fn year(date: &str) -> Option<u32> {
    if let Some(century) = date.split_once('C').and_then(|(_, rest)| rest.get(..2)?.parse::<u32>().ok()) {
        return Some((century * 100).saturating_sub(50));
    }
    date.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.get(..4)?.parse().ok())
}
