//! Buildings that are shown by a model of their own.

mod footprint;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Result, ensure};
use geo::{MultiPolygon, Translate};
use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{
    Building, Campus, FittedModel, Footprint, HeightSource, LocalFrame, LodModel, ModelLibrary, Names, Outline,
    Terrain, plane::at_height, seat,
};
use crate::formats::{model::Model, names, scene::Landmark};

/// That of a notable building, so that labels and tours take it in.
const PROMINENCE: f32 = 14.0;

impl Building {
    /// Its model, and where that stands in the world.
    pub fn placed_model(&self) -> Option<(&Arc<LodModel>, Affine3A)> {
        let fitted_model = self.fitted_model.as_ref()?;
        Some((
            &fitted_model.lod_model,
            Affine3A::from_translation(at_height(self.centre, self.base)) * fitted_model.fit,
        ))
    }
}

impl Campus {
    /// Changes every model. Each landmark keeps its place.
    pub(crate) fn reshape_models(&mut self, change: impl Fn(&Model) -> Result<Model>) -> Result<()> {
        for lod_model in Arc::make_mut(&mut self.model_library).values_mut() {
            let changed = Arc::new(LodModel::new(Arc::new(change(&lod_model.source)?)));
            for i in 0..self.buildings.len() {
                if let Some(fitted_model) =
                    self.buildings[i].fitted_model.as_ref().filter(|own| own.lod_model == *lod_model)
                {
                    let fitted_model = Some(FittedModel { lod_model: changed.clone(), fit: fitted_model.fit });
                    let building = Arc::new(Building { fitted_model, ..Building::clone(&self.buildings[i]) });
                    Arc::make_mut(&mut self.buildings).replace(i, building);
                }
            }
            *lod_model = changed;
        }
        Ok(())
    }
}

/// Metres along x, y and z before it is turned. Fails if it has no faces, or a size that must be a mistake.
pub(crate) fn size(landmark: &Landmark, model_library: &ModelLibrary) -> Result<Vec3> {
    let name = &landmark.model;
    let bounds = model_library.get(name).and_then(|lod_model| lod_model.bounds());
    let [least, most] = bounds.with_context(|| format!("{name} has no faces to show"))?;
    let size = landmark.fitting().transform_vector3(most - least).abs();
    let (metres, [smallest, largest]) = (size.max_element(), [Landmark::SIZE.start(), Landmark::SIZE.end()]);
    ensure!(
        Landmark::SIZE.contains(&metres),
        "{name} would be {metres} m across, and a landmark is from {smallest} to {largest} m; give its `units` or a `scale`"
    );
    Ok(size)
}

/// A building that is nothing but a name, for [`apply_model`] to give a body.
pub(crate) fn bare(id: String, name: Option<String>) -> Building {
    let names = Names { name, kinds: vec!["landmark".to_owned()], ..Names::default() };
    Building { id, names, floors: 1, prominence: PROMINENCE, ..Building::default() }
}

/// What a landmark is called unless it is given a name.
pub fn stem(model: &str) -> String {
    let mut path = PathBuf::from(model.replace('\\', "/"));
    if names::ending(&path) == "gz" {
        path.set_extension("");
    }
    path.file_stem().unwrap_or_default().to_string_lossy().trim_end_matches('.').to_owned()
}

/// Gives `building` the model's shape in place of its own. Its doors are left for the caller to place again.
pub(crate) fn apply_model(
    building: &mut Building,
    landmark: &Landmark,
    model_library: &ModelLibrary,
    frame: &LocalFrame,
    terrain: &Terrain,
) -> Option<()> {
    let (size, lod_model) = (size(landmark, model_library).ok()?, Arc::clone(&model_library[&landmark.model]));
    let [least, most] = lod_model.bounds()?;
    let fit = Affine3A::from_rotation_translation(
        Quat::from_rotation_y(-landmark.heading.to_radians()),
        Vec3::Y * (size.y / 2.0 + landmark.height),
    ) * landmark.fitting()
        * Affine3A::from_translation(-least.midpoint(most));
    let centre: Vec2 = landmark.at.map_or(building.centre, |at| frame.local(at));
    let Footprint { mut outline, prisms } =
        lod_model.footprint(fit, || footprint::of(lod_model.corners(fit), size.max_element()));
    let mut parts: Vec<_> = prisms.into_iter().map(footprint::part).collect();
    for shape in parts.iter_mut().map(|part| &mut part.outline).chain([&mut outline]) {
        shape.translate_mut(centre.x.into(), centre.y.into());
    }
    *building = Building {
        added_parts: 0,
        outline: Outline(MultiPolygon(vec![outline])),
        centre,
        height: (size.y + landmark.height).max(0.1),
        height_source: HeightSource::Model,
        roof_guessed: false,
        facade_guessed: false,
        parts,
        unstepped: Vec::new(),
        fitted_model: Some(FittedModel { lod_model, fit }),
        ..std::mem::take(building)
    };
    seat::settle(building, terrain);
    Some(())
}

/// Gives the scene's landmarks their places among the mapped buildings, and tells of each that has none.
pub(crate) fn add(
    buildings: &mut Vec<Building>,
    landmarks: &[Landmark],
    model_library: &ModelLibrary,
    frame: &LocalFrame,
    terrain: &Terrain,
) -> Vec<String> {
    let mut warnings = Vec::new();
    for landmark in landmarks {
        let replaced = buildings.iter().position(|building| Some(&building.id) == landmark.building.as_ref());
        if let Some(id) = landmark.building.as_ref().filter(|_| replaced.is_none()) {
            warnings
                .push(format!("{} replaces nothing, because the map has no building with the id {id}", landmark.model));
            if landmark.at.is_none() {
                continue;
            }
        }
        let index = replaced.unwrap_or_else(|| {
            let name = landmark.name.clone().unwrap_or_else(|| stem(&landmark.model));
            let key = landmark.name.as_deref().or(name.split('.').next()).unwrap_or_default();
            let (plain, is_taken) = (format!("landmark/{key}"), |id: &str| buildings.iter().any(|own| own.id == id));
            let id = names::unique(&plain, |number| format!("{plain} {number}"), is_taken);
            buildings.push(bare(id, Some(name)));
            buildings.len() - 1
        });
        let building = &mut buildings[index];
        if let Some(name) = &landmark.name {
            building.names.rename(name);
        }
        apply_model(building, landmark, model_library, frame, terrain);
    }
    warnings
}
