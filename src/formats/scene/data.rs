//! Every key of the scene file. File names are relative to the scene's folder.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::formats::{
    climate::Climate,
    document::is_default,
    geodesy::{GeoBounds, LatLon},
    landscape::{OpenGround, SeasonName, Species},
    language::LocalText,
    place::CategoryEntry,
    style::{Colour, FacadeStyle, Weather},
};

/// The contents of `scene.toml`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SceneFile {
    pub version: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Kind,
    pub ar: Option<super::Ar>,
    pub name: Option<LocalText>,
    /// A sentence for search engines and for the preview of a shared link.
    pub description: Option<LocalText>,
    /// An IANA name; found from the place unless given.
    pub time_zone: Option<String>,
    /// The plan in force, `plans/NAME.toml`; `default` unless given.
    pub plan: Option<String>,
    /// Shown after the credits that the layers carry themselves.
    pub credits: Vec<String>,
    /// Crops the map.
    pub bounds: Option<GeoBounds>,
    pub layers: Vec<MapLayer>,
    /// Present in a scene that was downloaded.
    pub download: Option<Download>,
    pub elevation: Vec<String>,
    /// The result of measuring a survey.
    pub survey: Option<String>,
    /// Invented ground, for an invented campus.
    pub hills: Option<Hills>,
    /// An aerial picture or site plan, as a GeoTIFF.
    pub drape: Option<String>,
    /// The table of buildings and places.
    pub corrections: Option<String>,
    pub categories: Vec<CategoryEntry>,
    pub start: Option<View>,
    pub views: BTreeMap<String, View>,
    #[serde(skip_serializing_if = "is_default")]
    pub brand: super::Brand,
    #[serde(skip_serializing_if = "is_default")]
    pub languages: super::LanguageSettings,
    pub visitor: Visitor,
    pub look: Look,
    pub sky: Sky,
    /// Photos of facades, by building id.
    pub facade_photos: BTreeMap<String, String>,
    pub wall_photos: Vec<WallPhoto>,
    pub tours: Vec<Tour>,
    #[serde(deserialize_with = "super::fixture::limited_props")]
    pub props: Vec<super::Fixture>,
    pub landmarks: Vec<super::Landmark>,
    pub projectors: Vec<super::Projector>,
    pub room: Option<super::Room>,
    pub arm: Option<super::Arm>,
    pub viewer: Option<Viewer>,
}

/// A straightened photo that covers one wall of a building.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WallPhoto {
    /// Its id.
    pub building: String,
    /// A point on the wall, where the map has it.
    pub at: LatLon,
    pub file: String,
}

impl SceneFile {
    /// The ids of the buildings that wear photos, some perhaps more than once.
    pub(crate) fn photographed(&self) -> impl Iterator<Item = &String> {
        self.facade_photos.keys().chain(self.wall_photos.iter().map(|photo| &photo.building))
    }
}

/// What a scene shows. Only a campus needs a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    Campus,
    Viewer,
    Ar,
    Projector,
    Arm,
}

impl Kind {
    /// Whether it has the ground, the sky and the sun.
    pub(crate) fn is_outdoors(self) -> bool {
        matches!(self, Self::Campus | Self::Arm)
    }
}

/// The settings of a scene that shows one model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Viewer {
    pub(crate) model: String,
    /// The name of the model's viewpoint to begin at.
    pub(crate) viewpoint: Option<String>,
    #[serde(default)]
    pub(crate) up: super::UpAxis,
}

/// One of the map files that a scene combines.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a layer, such as { file = \"map.osm\" }")]
pub struct MapLayer {
    pub(crate) file: String,
    /// Which of the file's layers to read; the evident ones unless given.
    pub(crate) layer: Option<String>,
    /// The coordinate system, for a file that names none that can be used.
    pub(crate) crs: Option<String>,
    /// Recognised from the layer's name and fields unless given.
    pub(crate) kind: Option<LayerKind>,
    /// Makes this a table whose columns go to another layer's features. It is the field that holds their key.
    pub(crate) join: Option<String>,
    /// That layer's field for the key, if it has another name.
    pub(crate) to: Option<String>,
    /// For a register: our name or an OSM key, then the register's field that holds it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fields: BTreeMap<String, String>,
    /// For each of a register's fields, its values and what to read in their place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) values: BTreeMap<String, BTreeMap<String, String>>,
}

/// What the features of a register are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LayerKind {
    Buildings,
    Entrances,
    Trees,
    Paths,
    Places,
}

/// What was downloaded, and so what a refresh replaces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Download {
    pub(crate) map: String,
    pub(crate) elevation: Option<String>,
    /// The id of the place that was asked for, such as `way/123`, which tells the campus from its neighbours.
    pub(crate) place: Option<String>,
}

/// Generated relief, for a scene with no elevation data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hills {
    #[serde(default)]
    pub seed: u32,
    /// Metres from the low ground to the high.
    pub height: f32,
    /// Metres from one hill to the next.
    pub spacing: f32,
    #[serde(default)]
    pub knolls: Vec<Knoll>,
}

/// A hill, or with a negative height a hollow, at a chosen place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Knoll {
    pub at: LatLon,
    pub radius: f32,
    pub height: f32,
}

/// A place to look from, and a direction.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a view, such as { at = [47.6555, -122.3085], heading = 90 }")]
pub struct View {
    pub at: LatLon,
    /// Degrees clockwise from north.
    #[serde(default)]
    pub heading: f32,
    /// Degrees upward.
    #[serde(default)]
    pub pitch: f32,
    /// Metres above the ground; without it the visitor is on foot.
    pub height: Option<f32>,
    /// What visitors know a named view by; its name unless given.
    pub title: Option<LocalText>,
    /// A cylindrical or equirectangular photo taken here.
    pub panorama: Option<String>,
}

/// A way of moving about the campus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    #[default]
    Walk,
    Fly,
    Overview,
}

/// How a visitor may move in this scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Visitor {
    /// Metres a second.
    pub(crate) walking_speed: f32,
    pub(crate) modes: Vec<Mode>,
    /// Outside planning, that is.
    pub(crate) move_buildings: bool,
}

impl Default for Visitor {
    fn default() -> Self {
        Self { walking_speed: 3.0, modes: vec![Mode::Walk, Mode::Fly, Mode::Overview], move_buildings: true }
    }
}

/// A scene's choices of light, planting and colours.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// Metres, at eye level; nothing is drawn past it.
    pub(crate) visibility: f32,
    /// Such as `2027-06-21T15:00`; a summer afternoon unless given.
    #[serde(deserialize_with = "super::time::quoted_or_bare")]
    pub(crate) time: Option<String>,
    /// Found from the place unless given.
    pub climate: Option<Climate>,
    /// Follows the date unless given.
    pub season: Option<SeasonName>,
    /// The trees to choose from where the map does not say, in place of the climate's.
    #[serde(skip_serializing_if = "is_default")]
    pub trees: Vec<Species>,
    /// The climate's unless given.
    pub ground: Option<OpenGround>,
    /// How thick the air is, where 1 is a fair day in a mild climate. The climate's unless given.
    pub haze: Option<f32>,
    /// Whether a map with few trees gets invented ones.
    pub planting: bool,
    /// As `planting`, unless given.
    pub(crate) shrubs: Option<bool>,
    /// Wall colours to choose from, in place of a style's own.
    pub palette: BTreeMap<FacadeStyle, Vec<Colour>>,
}

impl Look {
    pub(crate) fn has_shrubs(&self) -> bool {
        self.shrubs.unwrap_or(self.planting)
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            visibility: 1500.0,
            time: None,
            climate: None,
            season: None,
            trees: Vec::new(),
            ground: None,
            haze: None,
            planting: true,
            shrubs: None,
            palette: BTreeMap::new(),
        }
    }
}

/// What a scene shows overhead. At most one of `colours`, `images` and `panorama` replaces the computed sky.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sky {
    pub(crate) weather: Weather,
    pub(crate) colours: Vec<SkyColour>,
    pub(crate) images: Option<SkyImages>,
    pub panorama: Option<String>,
}

/// The sky's colour at one angle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SkyColour {
    /// Degrees above the horizon: 90 overhead, negative for the ground.
    pub(crate) angle: f32,
    pub(crate) colour: Colour,
}

/// The six pictures of a skybox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SkyImages {
    pub(crate) north: String,
    pub(crate) east: String,
    pub(crate) south: String,
    pub(crate) west: String,
    pub(crate) up: String,
    pub(crate) down: String,
}

/// A named list of stops.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tour {
    pub name: LocalText,
    /// A recording that plays once from the start.
    pub narration: Option<String>,
    /// A recording that repeats for as long as the tour lasts.
    pub music: Option<String>,
    pub stops: Vec<Stop>,
}

/// Somewhere that a tour pauses. A stop needs a `place`, a `view` or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a stop, such as { place = \"Library\" }")]
pub struct Stop {
    /// A name, an id or `LAT,LON`.
    pub place: Option<String>,
    /// Where to stand and look; chosen from the place unless given.
    pub view: Option<View>,
    pub title: Option<LocalText>,
    pub text: Option<LocalText>,
    pub photo: Option<String>,
    pub panorama: Option<String>,
    /// A recording that plays on arrival. The stop lasts at least as long.
    pub narration: Option<String>,
    /// Seconds; long enough to read the text unless given.
    pub pause: Option<f32>,
    /// How the tour gets here.
    #[serde(skip_serializing_if = "is_default")]
    pub travel: Travel,
    /// Points to pass on the way here.
    #[serde(skip_serializing_if = "is_default")]
    pub via: Vec<LatLon>,
}

/// How a tour reaches a stop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Travel {
    #[default]
    Walk,
    Fly,
}
