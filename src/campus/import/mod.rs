//! From a map and its elevation to a campus.

mod access;
mod areas;
mod barriers;
mod bounds;
mod bridge_areas;
mod buildings;
mod car_parks;
mod content;
mod crowding;
mod entrances;
mod free_space;
mod grounds;
mod guesses;
mod markings;
mod names;
mod places;
mod railways;
mod restricted;
mod scenery;
pub(crate) mod shapes;
mod survey;
mod values;
mod ways;

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use self::bounds::bounds_of;
pub(crate) use self::guesses::{GuessedAttributes, guesses};
use self::{access::AccessReader, free_space::FreeSpace, grounds::UniversityGrounds, survey::LocalSurvey};
use super::{
    Building, Campus, ImportReport, Landscape, Layer, LocalFrame, ModelLibrary, Rect, TERRAIN_MARGIN, Terrain, Tier,
    Way,
    access::AccessMap,
    doors::DoorPlacer,
    ground::{self, Surroundings, TerrainSources},
    landmarks, remodel, seat,
};
use crate::formats::{
    climate::Climate,
    geodesy::GeoBounds,
    map::{Feature, MapData, SkippedElement},
    raster::{Drape, Elevation},
    scene::SceneFile,
    survey::Survey,
    table::Correction,
};

/// Everything that a campus is built from.
pub struct ImportSources<'a> {
    /// For want of a name in the scene file or on the university's outline.
    pub name: String,
    pub map: MapData,
    /// From [`bounds_of`].
    pub bounds: GeoBounds,
    pub elevation: &'a [Elevation],
    pub survey: Option<&'a Survey>,
    /// Gives roofs their colours.
    pub drape: Option<&'a Drape>,
    pub scene: &'a SceneFile,
    pub corrections: &'a [Correction],
    pub model_library: Arc<ModelLibrary>,
}

/// The campus as mapped, with an empty plan.
pub fn build(
    ImportSources { name, map, bounds, elevation, survey, drape, scene, corrections, model_library }: ImportSources,
) -> anyhow::Result<Campus> {
    let frame = LocalFrame::new(bounds.centre());
    let extent = frame.rect(bounds);
    let climate = scene.look.climate.unwrap_or_else(|| Climate::at(frame.origin));
    let credits = map.credit.into_iter().chain(scene.credits.iter().cloned()).collect();
    let mut report = ImportReport { credits, skipped: map.skipped, warnings: map.warnings, ..ImportReport::default() };

    let bounds_are_ours = map.bounds.or(scene.bounds).is_none();
    let features = nearby(map.features, &frame, extent, bounds_are_ours.then_some(&mut report));
    let grounds = UniversityGrounds::find(&features, extent, chosen_place(&features, scene, &mut report));
    let survey = survey.map(|survey| LocalSurvey::new(survey, frame));
    let setting = buildings::Setting {
        region: buildings::Region::of(frame.origin, climate),
        look: &scene.look,
        aerial: drape.map(|drape| (frame.rect(drape.bounds), &drape.image)),
        survey: survey.as_ref(),
    };
    let (buildings, in_town) = buildings::read(&features, extent, &grounds, corrections, &setting, &mut report)?;
    let buildings = Layer::new(buildings);
    let areas = Layer::new(areas::read(&features, extent, &buildings, &in_town, &mut report)?);
    let mut places = places::read(&features, extent, &grounds, &buildings);
    content::correct_places(&mut places, corrections, &buildings, (&frame, extent), &mut report);

    let access = AccessReader::new(&features);
    let mut ways = ways::read(&features, extent, &access, &mut report);
    crowding::check_junctions(&ways)?;
    let bridges = bridge_areas::read(&features, extent, &access, &mut ways, &mut report);
    let tunnels = ways.extract_if(.., |way| way.tier == Tier::Tunnel).collect();
    let relief = TerrainSources { frame, extent, elevation, hills: scene.hills.as_ref() };
    let terrain = ground::shape(relief, &mut ways, &areas, &buildings, &mut report)?;
    let tracks = &ways::tracks(&features);
    ground::dig(
        tunnels,
        &mut ways,
        Surroundings { terrain: &terrain, areas: &areas, buildings: &buildings, tracks },
        &mut report,
    );
    let ways = Layer::new(ways);
    let mut floor_triangles = ground::sunken_floors(&ways);
    floor_triangles.extend(bridges.iter().flat_map(|bridge| bridge.infill(&ways, &terrain)));
    let barriers = Layer::new(barriers::read(&features, extent, &ways, &access, &mut report));

    let mut buildings = seated(buildings.into_items(), &terrain, &ways);
    report.warnings.extend(landmarks::add(&mut buildings, &scene.landmarks, &model_library, &frame, &terrain));
    let buildings = Layer::new(buildings);
    let around = DoorPlacer {
        extent,
        terrain: &terrain,
        buildings: &buildings,
        areas: &areas,
        ways: &ways,
        barriers: &barriers,
        runs: Default::default(),
    };
    let doors = entrances::doors(&features, &around, &access, &mut report);
    let remodelled: FxHashMap<&str, &Correction> =
        corrections.iter().filter(|row| row.remodels()).map(|row| (&*row.id, row)).collect();
    let with_doors = |(building, doors)| {
        let building = Building { doors, ..building };
        let corrected = remodelled.get(&*building.id).map(|row| remodel::corrected(&building, row, &frame, &terrain));
        Arc::new(corrected.unwrap_or(building))
    };
    let buildings: Vec<Arc<Building>> = buildings.into_items().into_iter().zip(doors).map(with_doors).collect();

    let access = AccessMap {
        sites: restricted::read(&features, extent, &ways, &barriers, &access),
        opening_hours: access.opening_hours,
        slopes: restricted::slope_source(elevation, scene.hills.is_some()),
    };
    let mut campus = Campus {
        frame,
        climate,
        landscape: Arc::new(Landscape::new(climate, frame.origin, &scene.look)),
        extent,
        terrain: Arc::new(terrain),
        mapped_buildings: buildings.as_slice().into(),
        buildings: Arc::new(Layer::new(buildings)),
        areas: Arc::new(areas),
        car_parks: Arc::new(Layer::new(car_parks::read(&features, extent, &mut report))),
        ways: Arc::new(ways),
        floor_triangles: Arc::new(Layer::new(floor_triangles)),
        barriers: Arc::new(barriers),
        access: Arc::new(access),
        places: Arc::new(places),
        tour_area: grounds.tour_area.clone().map(Arc::new),
        model_library,
        local_names: scene.name.clone().unwrap_or_default(),
        ..Campus::blank(scene.name.as_deref().map(str::to_owned).or(grounds.name.clone()).unwrap_or(name))
    };
    campus.blocks = Arc::new(super::fixtures::blocks(&campus, &scene.props));

    campus.railways = Arc::new(Layer::new(railways::read(&features, &campus)));

    let space = FreeSpace::new(&campus);
    let mut props = scenery::props::read(&features, &space, scene.look.planting, &mut report);
    props.iter_mut().for_each(|prop| prop.is_modern = !setting.region.has_lanterns);
    let (markings, trees) = rayon::join(
        || Layer::new(markings::paint(&features, &space)),
        || {
            Layer::new(scenery::trees::read(
                &features,
                &space,
                &props,
                &grounds,
                survey.as_ref(),
                scene.look.planting,
                &mut report,
            ))
        },
    );
    (campus.markings, campus.trees, campus.props) = (Arc::new(markings), Arc::new(trees), Arc::new(Layer::new(props)));
    if scene.look.planting {
        campus.vehicles = Arc::new(Layer::new(scenery::vehicles::park(&features, &campus)));
    }
    campus.report = Arc::new(without_repeats(report));
    Ok(campus)
}

/// The id and the outline of each building that the map has within `bounds`, in the campus's metres.
pub(crate) fn outlines(mut map: MapData, bounds: GeoBounds) -> anyhow::Result<Vec<(String, geo::MultiPolygon)>> {
    let frame = LocalFrame::new(bounds.centre());
    map.features.retain(buildings::is_building);
    buildings::outlines(&nearby(map.features, &frame, frame.rect(bounds), None), frame.rect(bounds))
}

/// The features in and around the map, in local metres. `strays` hears of the buildings that are left out.
fn nearby(
    mut features: Vec<Feature>,
    frame: &LocalFrame,
    extent: Rect,
    mut strays: Option<&mut ImportReport>,
) -> Vec<Feature> {
    features.par_iter_mut().for_each(|feature| {
        shapes::project(&mut feature.shape, frame);
        shapes::thin(&mut feature.shape);
    });
    features.retain(|feature| {
        let is_near = shapes::rect_of(&feature.shape).overlaps(extent.grown(TERRAIN_MARGIN));
        if let Some(report) = strays.as_mut().filter(|_| !is_near && buildings::is_building(feature)) {
            let reason = "the building lies far from the rest of the map; set `bounds` in scene.toml to include it";
            report.skipped.push(SkippedElement { id: feature.id.clone(), reason: reason.to_owned() });
        }
        is_near
    });
    features
}

/// The place that the scene was downloaded for.
fn chosen_place<'a>(features: &'a [Feature], scene: &SceneFile, report: &mut ImportReport) -> Option<&'a Feature> {
    let id = scene.download.as_ref()?.place.as_ref()?;
    let found = features.iter().find(|feature| feature.id == *id);
    if found.is_none() {
        report.warnings.push(format!(
            "the scene's place, {id}, is not in the map, so the largest university is taken for the campus; \
             choose again with `campus new --refresh --place`, or remove `place` from [download]"
        ));
    }
    found
}

fn seated(mut buildings: Vec<Building>, terrain: &Terrain, ways: &Layer<Way>) -> Vec<Building> {
    buildings.par_iter_mut().for_each(|building| {
        let measured = Some(building.base).filter(|&base| survey::stands_on(building, base, terrain));
        building.base = measured.unwrap_or_else(|| seat::base(&building.parts, terrain));
        buildings::passages::cut(building, ways);
        // Measured roofs are already where they belong.
        if measured.is_none() {
            seat::step(building, terrain);
        }
    });
    buildings
}

/// The reader and a later stage may both give up on one element; the first reason is the cause.
fn without_repeats(mut report: ImportReport) -> ImportReport {
    let mut seen = rustc_hash::FxHashSet::default();
    report.skipped.retain(|skipped| seen.insert(skipped.id.clone()));
    seen.clear();
    report.credits.retain(|credit| seen.insert(credit.clone()));
    report
}
