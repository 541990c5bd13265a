//! The buildings, and the places in them, as a plan has them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{RigidTransform, drawn, modelled, sizing};
use crate::campus::remodel::restyle;
use crate::campus::seat;
use crate::{
    campus::{Building, Campus, Names, Place, landmarks},
    formats::{
        plan::{BuildingEdit, Plan},
        scene::Landmark,
    },
};

/// Catches up with `campus.plan`, from `last`.
pub(crate) fn follow(campus: &mut Campus, mapped: &Campus, last: &Plan) {
    let plan = campus.plan.clone();
    let differs = |id: &&String| plan.buildings.get(*id) != last.buildings.get(*id);
    let ids = plan.buildings.keys().chain(last.buildings.keys());
    let changed: FxHashSet<&str> = ids.filter(differs).map(String::as_str).collect();
    if changed.is_empty() {
        return;
    }
    let mut additions: FxHashSet<&str> =
        plan.buildings.iter().filter(|(_, edit)| edit.is_new() && !edit.demolished).map(|(id, _)| &**id).collect();
    let unchanged = BuildingEdit::default();
    for (i, building) in mapped.buildings.iter().enumerate() {
        additions.remove(&*building.id);
        if changed.contains(&*building.id) {
            let edit = plan.buildings.get(&building.id).unwrap_or(&unchanged);
            let body = if edit.is_new() { new_body(campus, mapped, &building.id, edit) } else { None };
            let edited = edited(body.as_ref().unwrap_or(building), edit, campus, mapped);
            Arc::make_mut(&mut campus.buildings).replace(i, edited);
            move_places(campus, mapped, i, edit);
        }
    }

    // In this order `new/10` follows `new/9`, so adding a building moves no other.
    let mut additions: Vec<&str> = additions.into_iter().collect();
    additions.sort_unstable_by_key(|id| (id.len(), *id));
    let first = mapped.buildings.len();
    let added = additions.into_iter().filter_map(|id| {
        let kept = campus.buildings[first..].iter().find(|old| old.id == id).filter(|_| !changed.contains(id));
        let edit = &plan.buildings[id];
        kept.cloned().or_else(|| Some(edited(&new_body(campus, mapped, id, edit)?, edit, campus, mapped)))
    });
    let added: Vec<Arc<Building>> = added.collect();
    let layer = Arc::make_mut(&mut campus.buildings);
    (first..layer.len()).rev().for_each(|i| layer.swap_remove(i));
    added.into_iter().for_each(|building| layer.push(building));
}

/// A copied, drawn or modelled building before its other edits; none if its original or its outline is not on the map.
fn new_body(campus: &Campus, mapped: &Campus, id: &str, edit: &BuildingEdit) -> Option<Arc<Building>> {
    if let Some(landmark) = edit.landmark.as_ref().filter(|own| own.at.is_some()) {
        mapped.holds(landmark.at.as_slice()).then_some(())?;
        return with_model(&landmarks::bare(id.to_owned(), None), landmark, campus, mapped);
    }
    let Some(original) = &edit.copy_of else {
        return mapped.holds(&edit.outline).then(|| Arc::new(drawn::building(mapped, id, edit)));
    };
    let original = mapped.buildings.iter().find(|building| building.id == *original)?;
    let names = Names { kinds: original.names.kinds.clone(), ..Names::default() };
    Some(Arc::new(Building { id: id.to_owned(), names, prominence: drawn::PROMINENCE, ..(**original).clone() }))
}

fn with_model(body: &Building, landmark: &Landmark, campus: &Campus, mapped: &Campus) -> Option<Arc<Building>> {
    let mut building = body.clone();
    modelled::apply_model(&mut building, landmark, campus, mapped)?;
    Some(Arc::new(building))
}

fn edited(body: &Arc<Building>, edit: &BuildingEdit, campus: &Campus, mapped: &Campus) -> Arc<Building> {
    if *edit == BuildingEdit::default() {
        return body.clone();
    }
    if edit.demolished {
        return Arc::new(Building { id: body.id.clone(), centre: body.centre, base: body.base, ..Building::default() });
    }
    let replaced =
        edit.landmark.as_ref().filter(|own| own.at.is_none()).and_then(|own| with_model(body, own, campus, mapped));
    let mut building = Arc::unwrap_or_clone(replaced.unwrap_or_else(|| body.clone()));
    if let Some(name) = edit.name.as_ref().filter(|name| !name.trim().is_empty()) {
        building.names.rename(name);
    }
    let was_stepped = seat::unstep(&mut building);
    if building.fitted_model.is_none() {
        restyle::apply(&mut building, edit);
        sizing::set_height(&mut building, edit);
    }
    building.accommodation = sizing::accommodation(&building, body, edit);
    let is_moved = [edit.east, edit.north, edit.turn] != [0.0; 3];
    if is_moved {
        RigidTransform::of(body.centre, edit).carry(&mut building, &mapped.terrain);
    }
    if is_moved || was_stepped || building.floors < body.floors || edit.height.is_some() {
        seat::settle(&mut building, &mapped.terrain);
    }
    Arc::new(building)
}

fn move_places(campus: &mut Campus, mapped: &Campus, building: usize, edit: &BuildingEdit) {
    let motion = RigidTransform::of(mapped.buildings[building].centre, edit);
    for (i, place) in mapped.places.iter().enumerate().filter(|(_, place)| place.building == Some(building)) {
        Arc::make_mut(&mut campus.places)[i] = if edit.demolished {
            Place { names: Names::default(), prominence: 0.0, ..place.clone() }
        } else if *edit == BuildingEdit::default() {
            place.clone()
        } else {
            Place { at: motion.point(place.at), ..place.clone() }
        };
    }
}
