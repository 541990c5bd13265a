//! Landmarks that a plan adds.

use anyhow::Result;
use glam::{Vec2, Vec3Swizzles};

use super::CampusObject;
use crate::campus::doors::DoorPlacer;
use crate::{
    campus::{Bounded, Building, Campus, Door, landmarks},
    formats::scene::{Landmark, Units},
};

/// Gives `building` the shape of a model, and doors in that.
pub(crate) fn apply_model(
    building: &mut Building,
    landmark: &Landmark,
    campus: &Campus,
    mapped: &Campus,
) -> Option<()> {
    landmarks::apply_model(building, landmark, &campus.model_library, &mapped.frame, &mapped.terrain)?;
    let (around, old) = (DoorPlacer::of(mapped), std::mem::take(&mut building.doors));
    let kept = |door: &Door| {
        Some(Door { main: door.main, access: door.access, ..around.mapped_door(building, door.at.xz())? })
    };
    let doors: Vec<Door> = old.iter().filter(|door| door.mapped).filter_map(kept).collect();
    building.doors = if doors.is_empty() { around.invented_door(building).into_iter().collect() } else { doors };
    Some(())
}

impl Campus {
    /// Has one of the [`Self::model_library`] replace a building, or else stand at `spot`, which is told the metres across.
    pub(crate) fn add_landmark(
        &mut self,
        model: &str,
        replaced: Option<usize>,
        spot: impl Fn(f32) -> Vec2,
    ) -> Result<CampusObject> {
        let mut plan = (*self.plan).clone();
        let wanted = replaced.map(|i| self.buildings[i].rect().size().max_element().max(self.buildings[i].height));
        let mut landmark = sized(model, self.model_library.get(model).map_or(0.0, |own| own.size()), wanted);
        let size = landmarks::size(&landmark, &self.model_library)?;
        let id = replaced.map_or_else(|| self.free_id(&plan), |i| self.buildings[i].id.clone());
        let name = replaced.is_none().then(|| self.free_name(&plan, &landmarks::stem(model)));
        plan.change(&id, |edit| {
            let old = edit.landmark.as_ref().and_then(|old| old.at);
            landmark.at =
                if replaced.is_some() { old } else { Some(self.planned(self.extent.clamp(spot(size.xz().length())))) };
            (edit.landmark, edit.name) = (Some(landmark), name.or(edit.name.take()));
        });
        self.apply(plan);
        Ok(CampusObject::Building(self.index_of(&id).unwrap_or_default()))
    }
}

/// Few formats say what their units are. Metres are taken if they give a likely size, near to that `wanted` if one
/// is; else the first units that do; else a scale that does.
fn sized(model: &str, size: f32, wanted: Option<f32>) -> Landmark {
    let likely = wanted.map_or(1.0..400.0, |metres| metres / 2.0..metres * 3.0);
    let units = Units::ALL.into_iter().find(|units| likely.contains(&(size * units.metres())));
    let scale =
        || format!("{:.1e}", wanted.unwrap_or(6.0) / size).parse().ok().filter(|own| Landmark::SCALE.contains(own));
    let scale = if units.is_none() { scale() } else { None };
    Landmark { model: model.to_owned(), units: units.unwrap_or_default(), scale, ..Landmark::default() }
}
