//! The whole campus.

use std::sync::Arc;

use jiff::civil::DateTime;
use serde::Serialize;

use super::{
    Area, Barrier, Biome, Building, CarPark, Earthwork, FloorTriangle, Landscape, Layer, LocalFrame, Marking,
    ModelLibrary, Place, Prism, Prop, Railway, Rect, TERRAIN_MARGIN, Terrain, Tree, Vehicle, Way,
    access::{AccessMap, ClosedSite},
};
use crate::{
    formats::language::LocalText,
    formats::{climate::Climate, geodesy::LatLon, map::SkippedElement, plan::Plan},
};

/// Everything that stands or lies on a map, with a plan applied. Cheap to clone, so that background work can keep a
/// snapshot while the campus is edited.
#[derive(Clone, Debug)]
pub struct Campus {
    pub name: String,
    /// Its name as the scene file gives it, which may be in several languages.
    pub local_names: LocalText,
    pub frame: LocalFrame,
    pub climate: Climate,
    pub landscape: Arc<Landscape>,
    /// The map's bounds, which a visitor cannot leave.
    pub extent: Rect,
    pub terrain: Arc<Terrain>,
    /// Where the plan has reshaped the terrain.
    pub earthworks: Arc<Vec<Earthwork>>,
    /// As the plan has them. A mapped building keeps its index, even when demolished, and new ones follow.
    pub buildings: Arc<Layer<Arc<Building>>>,
    /// The same buildings as the map has them.
    pub mapped_buildings: Arc<[Arc<Building>]>,
    pub plan: Arc<Plan>,
    /// The campus before any plan was applied; see [`Self::as_mapped`].
    pub unplanned: Option<Arc<Campus>>,
    pub areas: Arc<Layer<Area>>,
    /// As mapped. They are for reports, and no site holds them.
    pub car_parks: Arc<Layer<CarPark>>,
    pub ways: Arc<Layer<Way>>,
    /// The floors of underpasses, and of wide bridges beside the ways that they carry.
    pub floor_triangles: Arc<Layer<FloorTriangle>>,
    pub barriers: Arc<Layer<Barrier>>,
    pub access: Arc<AccessMap>,
    /// Whether or not they are in force.
    pub closures: Arc<Vec<ClosedSite>>,
    /// The closures in force at this time are fenced off, among the barriers; see [`Self::fence_for`].
    pub fenced_at: Option<DateTime>,
    pub markings: Arc<Layer<Marking>>,
    pub trees: Arc<Layer<Tree>>,
    pub props: Arc<Layer<Prop>>,
    pub railways: Arc<Layer<Railway>>,
    pub vehicles: Arc<Layer<Vehicle>>,
    /// What the scene's own props put in a walker's way. Their heights are elevations.
    pub blocks: Arc<Layer<Prism>>,
    pub places: Arc<Vec<Place>>,
    /// Where a visit starts and a tour is made, if the scene says which of the map's places is its campus.
    pub tour_area: Option<Arc<geo::MultiPolygon>>,
    /// Every model that the scene has read.
    pub model_library: Arc<ModelLibrary>,
    pub report: Arc<ImportReport>,
}

impl Campus {
    /// Metres past the edge of a map, with this longer side, that a view may lie. The overview goes no farther.
    pub(crate) fn view_reach(side: f32) -> f32 {
        (1.5 * side + 400.0).max(2000.0)
    }

    /// Where a view may lie.
    pub(crate) fn airspace(&self) -> Rect {
        self.extent.grown(Self::view_reach(self.extent.size().max_element()))
    }

    /// Level ground with nothing on it, at latitude and longitude zero: the campus of a scene with no map.
    pub(crate) fn blank(name: String) -> Self {
        Self {
            name,
            local_names: LocalText::default(),
            frame: LocalFrame::new(Default::default()),
            climate: Climate::default(),
            landscape: Arc::default(),
            extent: Rect::around(Default::default(), 20_000.0),
            terrain: Arc::new(Terrain::flat()),
            earthworks: Arc::default(),
            buildings: Arc::default(),
            mapped_buildings: Arc::new([]),
            plan: Arc::default(),
            unplanned: None,
            areas: Arc::default(),
            car_parks: Arc::default(),
            ways: Arc::default(),
            floor_triangles: Arc::default(),
            barriers: Arc::default(),
            access: Arc::default(),
            closures: Arc::default(),
            fenced_at: None,
            markings: Arc::default(),
            trees: Arc::default(),
            props: Arc::default(),
            railways: Arc::default(),
            vehicles: Arc::default(),
            blocks: Arc::default(),
            places: Arc::default(),
            tour_area: None,
            model_library: Arc::default(),
            report: Arc::default(),
        }
    }

    pub fn biome(&self) -> Biome {
        self.landscape.biome
    }

    pub fn as_mapped(&self) -> &Self {
        self.unplanned.as_deref().unwrap_or(self)
    }

    /// The buildings that are not demolished, with their indices.
    pub fn standing(&self) -> impl Iterator<Item = (usize, &Building)> {
        self.buildings.iter().map(Arc::as_ref).enumerate().filter(|(_, building)| building.stands())
    }

    /// Whether the points lie on the map or the land round it.
    pub(super) fn holds(&self, points: &[LatLon]) -> bool {
        points.iter().all(|&at| self.extent.grown(TERRAIN_MARGIN).contains(self.frame.local(at)))
    }

    pub(super) fn warning_if_astray(&self, what: &str, points: &[LatLon]) -> Option<String> {
        let centre = self.frame.origin;
        (!self.holds(points))
            .then(|| format!("{what} is outside the map, whose centre is {centre}; latitude comes first"))
    }
}

/// What the import has to tell its user.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ImportReport {
    pub credits: Vec<String>,
    /// Elements left out.
    pub skipped: Vec<SkippedElement>,
    /// Values that made no sense and gave way to a default.
    pub replaced: Vec<SkippedElement>,
    /// About the scene as a whole, such as elevation that covers only a part.
    pub warnings: Vec<String>,
    /// Lamps that we stood along the paths of a map with almost none.
    pub invented_lamps: usize,
    /// None if the scene has no survey.
    pub survey: Option<SurveyReport>,
}

/// How much of the campus a survey measured, and how well.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SurveyReport {
    /// The names of the files that were measured.
    pub sources: Vec<String>,
    /// Buildings that it shows as the map has them.
    pub measured: usize,
    /// Metres, as a root mean square, between the measured heights and the fitted roofs; and the same for flat tops.
    pub roof_rms: Option<f64>,
    pub flat_rms: Option<f64>,
    /// Buildings that it lacks, and those whose mapped height is far from the measured one.
    pub missing: Vec<SkippedElement>,
    pub disagreeing: Vec<SkippedElement>,
}

impl SurveyReport {
    /// For the moment when the survey is measured.
    pub(crate) fn warning(&self) -> Option<String> {
        let (missing, disagreeing) = (self.missing.len(), self.disagreeing.len());
        let all = self.measured + missing + disagreeing;
        let counts = [(missing, "not in the survey"), (disagreeing, "whose mapped height is at odds with the survey")];
        let said = Vec::from_iter(counts.iter().filter(|own| own.0 > 0).map(|(count, how)| format!("{count} {how}")));
        (!said.is_empty()).then(|| format!("{all} buildings, with {}; `campus info` lists them", said.join(" and ")))
    }
}

impl ImportReport {
    pub fn credit_line(&self) -> String {
        self.credits.join("; ")
    }
}
