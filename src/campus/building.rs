//! Buildings, and the solid parts that they are made of.

use std::sync::Arc;

use geo::{Area, BooleanOps, MultiPolygon, Polygon};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Bounded, Figure, FittedModel, Rect, Source, access::Access, plane::edges};
use crate::formats::{
    language::{Language, LocalText},
    place::{NewPlace, PlaceContent},
    plan::BuildingUse,
    style::{BuildingForm, Colour, FacadeStyle, RoofMaterial, RoofShape},
    survey::RoofFaces,
};

/// One building, as it is drawn, searched for and walked round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Building {
    /// Such as `way/123`.
    pub id: String,
    pub names: Names,
    /// The whole outline, even where it passes the map's bounds.
    pub outline: Outline,
    /// The centroid of the outline.
    pub centre: Vec2,
    /// The elevation of the ground floor; of its highest step, where it steps down a slope.
    pub base: f32,
    /// Metres from the base to the highest point.
    pub height: f32,
    pub height_source: HeightSource,
    pub floors: u16,
    /// It is for planners, and no site holds it.
    #[serde(skip)]
    pub accommodation: Accommodation,
    /// Whether neither the map nor a correction gives the roof's shape, or the style of the facade.
    pub(crate) roof_guessed: bool,
    pub(crate) facade_guessed: bool,
    /// What is drawn and collides. Empty only when it is demolished.
    pub parts: Vec<BuildingPart>,
    /// The parts as they would stand on level ground, if `parts` steps down a slope; otherwise empty.
    pub unstepped: Vec<BuildingPart>,
    /// How many of the parts, the last in both lists, a correction has added.
    pub(crate) added_parts: usize,
    /// A model that is drawn and collides in place of the parts, which then only stand in for it.
    #[serde(skip)]
    pub fitted_model: Option<FittedModel>,
    /// Whether the map has a shop or a cafe on its ground floor.
    pub has_shops: bool,
    /// Best first.
    pub doors: Vec<Door>,
    /// How notable it is among its neighbours; only the order means anything.
    pub prominence: f32,
}

impl Building {
    /// False once it is demolished, which leaves it only its id, centre and base.
    pub fn stands(&self) -> bool {
        !self.parts.is_empty()
    }

    /// The parts that are really there, which a landmark's are not.
    pub(crate) fn built_parts(&self) -> &[BuildingPart] {
        if self.fitted_model.is_some() { &[] } else { &self.parts }
    }

    /// The parts as they would stand on level ground.
    pub fn level_parts(&self) -> &[BuildingPart] {
        if self.unstepped.is_empty() { &self.parts } else { &self.unstepped }
    }

    /// Those of them that no correction has added.
    pub(crate) fn own_parts(&self) -> &[BuildingPart] {
        let parts = self.level_parts();
        &parts[..parts.len().saturating_sub(self.added_parts)]
    }

    /// Metres from the base to the highest point, leaving out what a correction has added.
    pub(crate) fn own_height(&self) -> f32 {
        if self.added_parts == 0 { self.height } else { BuildingPart::top_of(self.own_parts()) }
    }

    pub fn height_figure(&self) -> Figure {
        Figure::new(self.height, self.accommodation.height_source.unwrap_or(self.height_source.source()))
    }

    /// The largest part that has a roof.
    pub fn main_part(&self) -> Option<&BuildingPart> {
        let roofed = self.own_parts().iter().filter(|part| part.roof.is_some());
        roofed.max_by_key(|part| part.outline.unsigned_area().to_bits())
    }
}

/// What a building is for and what it holds, as far as a register or a plan says.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Accommodation {
    pub usage: Option<BuildingUse>,
    /// Gross square metres.
    pub floor_area: Option<Figure>,
    pub beds: Option<Figure>,
    pub parking_spaces: Option<Figure>,
    /// Where [`HeightSource`] does not tell it: a plan states the height, or a correction gives only the floors.
    pub(crate) height_source: Option<Source>,
}

/// A building's footprint. Rings are in `geo`'s default orientation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline(pub MultiPolygon);

impl Outline {
    /// Those of its courtyards too.
    pub(crate) fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.0.iter().flat_map(edges)
    }
}

impl Default for Outline {
    fn default() -> Self {
        Self(MultiPolygon(Vec::new()))
    }
}

impl Bounded for Building {
    fn rect(&self) -> Rect {
        self.parts.iter().fold(Rect::of_shape(&self.outline.0), |rect, part| rect.union(part.rect()))
    }
}

/// What something is called and what it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Names {
    pub name: Option<String>,
    /// Names in other languages, and alternative, short and former ones.
    pub others: Vec<String>,
    /// Those of the others that are in a known language, each after its code.
    pub translations: Vec<(String, String)>,
    /// The one of those that a caption gives: the English name, else a familiar one.
    pub(crate) also: Option<String>,
    /// Building codes, such as `CSE`.
    pub codes: Vec<String>,
    /// In plain words, most telling first: `library`, `cafe`, `toilets`.
    pub kinds: Vec<String>,
    pub description: Option<LocalText>,
    pub content: PlaceContent,
    pub(crate) built: Option<BuildDate>,
    /// Its architects or artists.
    pub(crate) makers: Vec<String>,
}

/// When something was built, as exactly as the map says.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum BuildDate {
    Year(Nearness, u16),
    Decade(Nearness, u16),
    Between(u16, u16),
}

/// How a date stands to the one that is given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Nearness {
    In,
    About,
    Before,
    After,
}

impl Names {
    pub(crate) fn of_added(entry: &NewPlace) -> Self {
        let mut names = Self {
            name: Some(entry.name.first().trim().to_owned()).filter(|name| !name.is_empty()),
            kinds: entry.kind.iter().map(|kind| kind.trim().to_lowercase()).collect(),
            description: Some(entry.description.clone()).filter(|text| !text.is_empty()),
            content: entry.content(),
            ..Self::default()
        };
        names.translate(&entry.name);
        names
    }

    /// Takes the names that are in a known language, in place of any that it has in those languages.
    pub(crate) fn translate(&mut self, names: &LocalText) {
        for (code, name) in names.iter().filter(|(code, _)| !code.is_empty()) {
            self.translations.retain(|(own, _)| own != code);
            self.translations.push((code.to_owned(), name.to_owned()));
            if self.name.iter().chain(&self.others).all(|own| own != name) {
                self.others.push(name.to_owned());
            }
        }
    }

    /// Whether there is nothing to call it by, as when its building has been demolished.
    pub(crate) fn is_blank(&self) -> bool {
        self.name.is_none() && self.kinds.is_empty()
    }
    /// Its name for a reader of that language.
    pub fn name_in(&self, language: &Language) -> Option<&str> {
        language.name_among(self.name.as_deref(), &self.translations)
    }
    /// The old name becomes one of the others, since tours and visitors may still know it.
    pub(crate) fn rename(&mut self, name: &str) {
        // The translations are of the old name.
        if self.name.as_deref().is_some_and(|old| old != name) {
            self.translations.clear();
        }
        self.others.extend(self.name.replace(name.to_owned()));
        self.others.retain(|other| other != name);
        self.also.take_if(|also| also == name);
    }
}

/// Where a building's height came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HeightSource {
    Height,
    Floors,
    /// From the table of corrections.
    Corrected,
    /// That of a landmark's model.
    Model,
    /// Measured from a point cloud, a surface model or a city model.
    Survey,
    /// Guessed from the type and size.
    #[default]
    Default,
}

impl HeightSource {
    /// A height that follows from a count of floors is a guess at the height of each.
    pub fn source(self) -> Source {
        match self {
            Self::Height | Self::Corrected => Source::Registered,
            Self::Floors | Self::Default => Source::Guessed,
            Self::Survey | Self::Model => Source::Measured,
        }
    }
}

/// An upright prism under a roof.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BuildingPart {
    /// In `geo`'s default orientation.
    pub outline: Polygon,
    /// Metres from the base to the underside. At 0 the walls reach down into the ground, wherever that lies. So they do
    /// below 0, which is the lowest floor of a step down a slope.
    pub bottom: f32,
    /// Metres from the base to the top of the walls.
    pub eaves: f32,
    /// Storeys between `bottom` and `eaves`; at least 1.
    pub floors: u16,
    /// A roof on posts, with no walls.
    pub canopy: bool,
    pub form: BuildingForm,
    pub style: FacadeStyle,
    pub colour: Colour,
    /// None where another part covers this one, as beside a passage.
    pub roof: Option<Roof>,
    /// A city model's own faces, for which `roof` then only gives the height and the covering.
    pub roof_faces: Option<Arc<RoofFaces>>,
}

impl BuildingPart {
    /// Metres from the base to the top of its roof.
    pub fn top(&self) -> f32 {
        self.eaves + self.roof.map_or(0.0, |roof| roof.height)
    }

    /// Metres from the base to the highest point of any.
    pub(crate) fn top_of(parts: &[Self]) -> f32 {
        parts.iter().map(Self::top).fold(0.0, f32::max)
    }

    /// Metres from the base to where it begins to be solid.
    pub(crate) fn underside(&self) -> f32 {
        if self.canopy { self.eaves } else { self.bottom }
    }

    /// Metres from floor to floor.
    pub(crate) fn storey(&self) -> f32 {
        (self.eaves - self.bottom) / f32::from(self.floors)
    }

    /// Whether the two share more than an edge, seen from above.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.rect().overlaps(other.rect()) && self.outline.intersection(&other.outline).unsigned_area() > 0.05
    }
}

impl Bounded for BuildingPart {
    fn rect(&self) -> Rect {
        Rect::of_shape(&self.outline)
    }
}

/// The top of one part of a building.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roof {
    pub shape: RoofShape,
    /// Metres from the eaves to the top; for a flat roof, the parapet's height.
    pub height: f32,
    /// The heading that the main slope faces, in radians.
    pub direction: Option<f32>,
    /// Whether the ridge runs across the longer side.
    pub across: bool,
    pub material: RoofMaterial,
    pub colour: Colour,
}

/// An entrance to a building.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    /// The middle of the threshold, on a wall and at the height of the ground outside.
    pub at: Vec3,
    /// The unit vector pointing out of the building.
    pub facing: Vec2,
    pub main: bool,
    pub access: Access,
    /// False for a door that we invented.
    pub mapped: bool,
    /// True where it is another building's door, through which one reaches a building that the other encloses.
    pub borrowed: bool,
}
