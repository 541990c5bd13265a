//! Captions from what the map knows.

use crate::campus::{
    Campus, HeightSource,
    search::{Target, capitalised},
};

pub fn title(campus: &Campus, target: Target) -> String {
    let name = target.name(campus);
    if matches!(target, Target::Building(_)) && name == target.id(campus) { "Building".to_owned() } else { name }
}

/// Its description; else what it is, what else it is called and what is inside. Guessed figures are left out.
pub fn caption(campus: &Campus, target: Target) -> Option<String> {
    let names = target.names(campus)?;
    if names.description.is_some() {
        return names.description.clone();
    }
    let mut facts: Vec<String> = names.kinds.first().into_iter().cloned().collect();
    let mut inside = Vec::new();
    if let Target::Building(i) = target {
        let building = &campus.buildings[i];
        facts.extend(match building.height_source {
            HeightSource::Default => None,
            HeightSource::Floors => (building.floors > 1).then(|| format!("{} floors", building.floors)),
            _ => Some(format!("{:.0} m tall", building.height)),
        });
        let mut places: Vec<_> = campus.places.iter().filter(|place| place.building == Some(i)).collect();
        places.sort_by(|a, b| b.prominence.total_cmp(&a.prominence));
        inside.extend(places.iter().filter_map(|place| place.names.name.as_deref()));
        inside.retain(|&name| Some(name) != names.name.as_deref());
        inside.dedup();
        inside.truncate(3);
    }
    let mut sentences = Vec::new();
    sentences.extend((!facts.is_empty()).then(|| capitalised(&facts.join(", ")) + "."));
    sentences.extend(names.also.as_ref().map(|other| format!("Also known as {other}.")));
    sentences.extend((!inside.is_empty()).then(|| format!("Inside: {}.", inside.join("; "))));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}
