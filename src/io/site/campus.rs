//! A built campus as plain data. The map that it came from, with its tags and its mappers, stays behind.

use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Affine3A;
use serde::{Deserialize, Serialize};

use super::terrain::PackedTerrain;
use crate::{
    campus::{
        Area, Barrier, Building, Campus, FittedModel, FloorTriangle, ImportReport, Landscape, Layer, LocalFrame,
        Marking, ModelLibrary, Place, Prism, Prop, Railway, Rect, Tree, Vehicle, Way,
        access::{AccessMap, ClosedSite},
    },
    formats::{climate::Climate, geodesy::LatLon, language::LocalText},
};

/// A campus as a site stores it.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedCampus {
    name: String,
    local_names: LocalText,
    origin: LatLon,
    climate: Climate,
    landscape: Arc<Landscape>,
    extent: Rect,
    ground: PackedTerrain,
    buildings: Vec<Arc<Building>>,
    /// The buildings that wear a model, with its name and how it fits.
    fitted_models: Vec<(usize, String, Affine3A)>,
    areas: Vec<Area>,
    ways: Vec<Way>,
    floor_triangles: Vec<FloorTriangle>,
    barriers: Vec<Barrier>,
    access: Arc<AccessMap>,
    closures: Arc<Vec<ClosedSite>>,
    markings: Vec<Marking>,
    trees: Vec<Tree>,
    props: Vec<Prop>,
    railways: Vec<Railway>,
    vehicles: Vec<Vehicle>,
    blocks: Vec<Prism>,
    places: Vec<Place>,
    credits: Vec<String>,
}

impl From<&Campus> for PackedCampus {
    fn from(campus: &Campus) -> Self {
        let fitted_models = campus.buildings.iter().enumerate().filter_map(|(i, building)| {
            let FittedModel { lod_model, fit } = building.fitted_model.as_ref()?;
            Some((i, campus.model_library.iter().find(|(_, own)| *own == lod_model)?.0.clone(), *fit))
        });
        Self {
            name: campus.name.clone(),
            local_names: campus.local_names.clone(),
            origin: campus.frame.origin,
            climate: campus.climate,
            landscape: campus.landscape.clone(),
            extent: campus.extent,
            ground: PackedTerrain::from(&*campus.terrain),
            buildings: campus.buildings.to_vec(),
            fitted_models: fitted_models.collect(),
            areas: campus.areas.to_vec(),
            ways: campus.ways.to_vec(),
            floor_triangles: campus.floor_triangles.to_vec(),
            barriers: campus.barriers.to_vec(),
            access: campus.access.clone(),
            closures: campus.closures.clone(),
            markings: campus.markings.to_vec(),
            trees: campus.trees.to_vec(),
            props: campus.props.to_vec(),
            railways: campus.railways.to_vec(),
            vehicles: campus.vehicles.to_vec(),
            blocks: campus.blocks.to_vec(),
            places: campus.places.to_vec(),
            credits: campus.report.credits.clone(),
        }
    }
}

impl PackedCampus {
    pub(crate) fn campus(mut self, model_library: ModelLibrary) -> Result<Campus> {
        for (i, name, fit) in self.fitted_models {
            let lod_model = model_library.get(&name).context("a landmark's model is missing")?.clone();
            Arc::make_mut(&mut self.buildings[i]).fitted_model = Some(FittedModel { lod_model, fit });
        }
        Ok(Campus {
            local_names: self.local_names,
            model_library: Arc::new(model_library),
            frame: LocalFrame::new(self.origin),
            climate: self.climate,
            landscape: self.landscape,
            extent: self.extent,
            terrain: Arc::new(self.ground.into()),
            mapped_buildings: self.buildings.as_slice().into(),
            buildings: Arc::new(Layer::new(self.buildings)),
            areas: Arc::new(Layer::new(self.areas)),
            ways: Arc::new(Layer::new(self.ways)),
            floor_triangles: Arc::new(Layer::new(self.floor_triangles)),
            barriers: Arc::new(Layer::new(self.barriers)),
            access: self.access,
            closures: self.closures,
            markings: Arc::new(Layer::new(self.markings)),
            trees: Arc::new(Layer::new(self.trees)),
            props: Arc::new(Layer::new(self.props)),
            railways: Arc::new(Layer::new(self.railways)),
            vehicles: Arc::new(Layer::new(self.vehicles)),
            blocks: Arc::new(Layer::new(self.blocks)),
            places: Arc::new(self.places),
            report: Arc::new(ImportReport { credits: self.credits, ..ImportReport::default() }),
            ..Campus::blank(self.name)
        })
    }
}
