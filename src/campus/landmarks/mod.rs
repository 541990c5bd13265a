//! Buildings that are shown by a model of their own.

mod footprint;
mod sculpture;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use anyhow::{Context, Result, ensure};
use geo::{MultiPolygon, Translate};
use glam::{Affine3A, Quat, Vec2, Vec3};
pub use sculpture::Sculpture;

use super::{Building, Campus, Frame, HeightSource, Names, Outline, Terrain, edit::seat, plane::at_height};
use crate::formats::{model::Model, names, scene::Landmark};

/// That of a notable building, so that labels and tours take it in.
const PROMINENCE: f32 = 14.0;

/// A scene's models, by the names of their files.
pub type Sculptures = BTreeMap<String, Arc<Sculpture>>;

/// How a building wears its model.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub sculpture: Arc<Sculpture>,
    /// From the model to metres from the middle of the building's ground floor.
    pub fit: Affine3A,
}

impl Building {
    /// Its model, and where that stands in the world.
    pub fn sculpted(&self) -> Option<(&Arc<Sculpture>, Affine3A)> {
        let figure = self.figure.as_ref()?;
        Some((&figure.sculpture, Affine3A::from_translation(at_height(self.centre, self.base)) * figure.fit))
    }
}

impl Campus {
    /// Changes every model. Each landmark keeps its place.
    pub fn reshape_models(&mut self, change: impl Fn(&Model) -> Result<Model>) -> Result<()> {
        for sculpture in Arc::make_mut(&mut self.sculptures).values_mut() {
            let changed = Arc::new(Sculpture::new(Arc::new(change(&sculpture.source)?)));
            for i in 0..self.buildings.len() {
                if let Some(figure) = self.buildings[i].figure.as_ref().filter(|own| own.sculpture == *sculpture) {
                    let figure = Some(Figure { sculpture: changed.clone(), fit: figure.fit });
                    let building = Arc::new(Building { figure, ..Building::clone(&self.buildings[i]) });
                    Arc::make_mut(&mut self.buildings).replace(i, building);
                }
            }
            *sculpture = changed;
        }
        Ok(())
    }
}

/// Metres along x, y and z before it is turned. Fails if it has no faces, or a size that must be a mistake.
pub fn size(landmark: &Landmark, sculptures: &Sculptures) -> Result<Vec3> {
    let name = &landmark.model;
    let bounds = sculptures.get(name).and_then(|sculpture| sculpture.bounds());
    let [least, most] = bounds.with_context(|| format!("{name} has no faces to show"))?;
    let size = landmark.fitting().transform_vector3(most - least).abs();
    let (metres, [smallest, largest]) = (size.max_element(), [Landmark::SIZE.start(), Landmark::SIZE.end()]);
    ensure!(
        Landmark::SIZE.contains(&metres),
        "{name} would be {metres} m across, and a landmark is from {smallest} to {largest} m; give its `units` or a `scale`"
    );
    Ok(size)
}

/// A building that is nothing but a name, for [`dress`] to give a body.
pub fn bare(id: String, name: Option<String>) -> Building {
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
pub fn dress(
    building: &mut Building,
    landmark: &Landmark,
    sculptures: &Sculptures,
    frame: &Frame,
    terrain: &Terrain,
) -> Option<()> {
    let (size, sculpture) = (size(landmark, sculptures).ok()?, Arc::clone(&sculptures[&landmark.model]));
    let [least, most] = sculpture.bounds()?;
    let fit = Affine3A::from_rotation_translation(
        Quat::from_rotation_y(-landmark.heading.to_radians()),
        Vec3::Y * (size.y / 2.0 + landmark.height),
    ) * landmark.fitting()
        * Affine3A::from_translation(-least.midpoint(most));
    let centre: Vec2 = landmark.at.map_or(building.centre, |at| frame.local(at));
    let (mut outline, mut parts) = sculpture.footprint(fit, size.max_element());
    for shape in parts.iter_mut().map(|part| &mut part.outline).chain([&mut outline]) {
        shape.translate_mut(centre.x.into(), centre.y.into());
    }
    *building = Building {
        outline: Outline(MultiPolygon(vec![outline])),
        centre,
        height: (size.y + landmark.height).max(0.1),
        height_source: HeightSource::Model,
        roof_guessed: false,
        facade_guessed: false,
        parts,
        figure: Some(Figure { sculpture, fit }),
        ..std::mem::take(building)
    };
    building.base = seat::of(building, terrain);
    Some(())
}

/// Gives the scene's landmarks their places among the mapped buildings, and tells of each that has none.
pub fn add(
    buildings: &mut Vec<Building>,
    landmarks: &[Landmark],
    sculptures: &Sculptures,
    frame: &Frame,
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
        dress(building, landmark, sculptures, frame, terrain);
    }
    warnings
}
