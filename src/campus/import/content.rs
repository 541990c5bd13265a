//! What cards say: from the map's tags, and then from the table.

use geo::Intersects;
use rustc_hash::FxHashMap;

use crate::{
    campus::{Building, ImportReport, Layer, LocalFrame, Names, Place, Rect, plane::coord},
    formats::{
        language::{self, LocalText},
        map::Tags,
        place::{PlaceContent, WebLink, override_text},
        suggest,
        table::Correction,
    },
};

const LINK_KEYS: [&str; 7] = ["website", "contact:website", "url", "phone", "contact:phone", "email", "contact:email"];

pub(super) fn of(tags: &Tags) -> PlaceContent {
    let values = LINK_KEYS.iter().filter_map(|key| tags.get(key)).flat_map(|values| values.split(';')).map(str::trim);
    let links: Vec<&str> = values.filter(|value| !WebLink::all_in(value).is_empty()).collect();
    PlaceContent {
        links: links.join("\n").into(),
        hours: tags.get("opening_hours").filter(|text| !text.trim().is_empty()).map(|text| text.to_owned().into()),
        wheelchair: tags.get("wheelchair").and_then(|text| text.parse().ok()),
        accessibility: by_language(tags, "wheelchair:description"),
        ..PlaceContent::default()
    }
}

/// The value of `key`, and that of each `key:CODE`.
pub(super) fn by_language(tags: &Tags, key: &str) -> LocalText {
    let mut text = LocalText::from(tags.get(key).unwrap_or_default().trim());
    for (own, value) in tags.iter().filter(|(_, value)| !value.trim().is_empty()) {
        let code = own.strip_prefix(key).and_then(|rest| rest.strip_prefix(':')).filter(|code| language::is_code(code));
        code.into_iter().for_each(|code| text.set(code, value.trim()));
    }
    text
}

/// The words of a row, for a building or a place.
pub(super) fn correct(names: &mut Names, row: &Correction) {
    if let Some(name) = &row.name {
        names.rename(name);
    }
    names.translate(&row.place.names);
    let mut description = row.description.clone().map(LocalText::from).or(names.description.take()).unwrap_or_default();
    override_text(&mut description, &row.place.descriptions);
    names.description = Some(description).filter(|text| !text.is_empty());
    names.content.override_with(&row.place.content);
}

/// Corrects the mapped places that the table lists, and adds those that it gives a position.
pub(super) fn correct_places(
    places: &mut Vec<Place>,
    rows: &[Correction],
    buildings: &Layer<Building>,
    (frame, extent): (&LocalFrame, Rect),
    report: &mut ImportReport,
) {
    if rows.is_empty() {
        return;
    }
    let built = buildings.iter().map(|building| (building.id.clone(), None));
    let mapped: FxHashMap<String, Option<usize>> =
        places.iter().enumerate().map(|(i, place)| (place.id.clone(), Some(i))).chain(built).collect();
    for row in rows {
        match mapped.get(&row.id) {
            Some(&Some(i)) => correct(&mut places[i].names, row),
            None if row.place.has_position() => match new_place(row, buildings, frame, extent) {
                Ok(place) => places.push(place),
                Err(reason) => report.warnings.push(format!("the table's {} is left out: {reason}", row.id)),
            },
            _ => {}
        }
    }
}

fn new_place(row: &Correction, buildings: &Layer<Building>, frame: &LocalFrame, extent: Rect) -> Result<Place, String> {
    let host = row.place.inside.as_ref().map(|name| building_called(name, buildings)).transpose()?;
    let at = row.place.at.map(|at| frame.local(at)).or(host.map(|i| buildings[i].centre));
    let at = at.filter(|&at| host.is_some() || extent.contains(at));
    let at =
        at.ok_or_else(|| format!("it is outside the map, whose centre is {}; latitude comes first", frame.origin))?;
    let holders =
        buildings.indices_in(Rect::around(at, 0.1)).filter(|&i| buildings[i].outline.0.intersects(&coord(at)));
    let mut names = Names { kinds: row.place.kind.iter().cloned().collect(), ..Names::default() };
    correct(&mut names, row);
    Ok(Place::added(row.id.clone(), names, at, host.or(holders.min())))
}

fn building_called(text: &str, buildings: &Layer<Building>) -> Result<usize, String> {
    let wanted = text.to_lowercase();
    let is_called = |Building { id, names, .. }: &Building| {
        [id].into_iter()
            .chain(&names.name)
            .chain(&names.others)
            .chain(&names.codes)
            .any(|own| own.to_lowercase() == wanted)
    };
    match Vec::from_iter((0..buildings.len()).filter(|&i| is_called(&buildings[i])))[..] {
        [only] => Ok(only),
        [] => {
            let meant = suggest::nearest(text, buildings.iter().filter_map(|own| own.names.name.as_deref()));
            Err(format!(
                "no building is called `{text}`{}",
                meant.map(|own| format!("; did you mean `{own}`?")).unwrap_or_default()
            ))
        }
        ref several => {
            let ids: Vec<&str> = several.iter().map(|&i| &*buildings[i].id).collect();
            Err(format!("several buildings are called `{text}`; give one of their ids: {}", suggest::some_of(&ids)))
        }
    }
}
