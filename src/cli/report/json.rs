//! The report as JSON.

use glam::Vec2;
use jiff::civil::Date;
use serde_json::{Value, json};

use crate::campus::{
    Campus,
    impact::{AccessChange, AreaTotals, Change, Conflict, Impact, Obstruction, SunStudy, WalkChange},
};

pub(crate) fn report(plan: &str, impact: &Impact, studies: &[SunStudy], date: Date) -> Value {
    let campus = &impact.campus;
    let change = |it: &Change| json!({ "id": it.id, "name": it.name, "change": it.what, "before": areas(it.areas[0]), "after": areas(it.areas[1]) });
    let access = |it: &AccessChange| {
        let id = it.target.id(campus);
        let entry = json!({ "id": id, "name": it.name, "before": it.before, "after": it.after, "reason": it.reason });
        placed(entry, campus, it.target.at(campus))
    };
    let total = |of: fn(&SunStudy) -> f32| round(studies.iter().map(of).sum::<f32>());
    let most = |of: fn(&SunStudy) -> f32| round(studies.iter().map(of).fold(0.0, f32::max));
    json!({
        "plan": plan,
        "summary": impact.summary(),
        "changes": Vec::from_iter(impact.changes.iter().map(change)),
        "conflicts": Vec::from_iter(impact.conflicts.iter().map(|it| conflict(campus, it))),
        "access": Vec::from_iter(impact.access.iter().map(access)),
        "walks_compared": impact.walks_compared,
        "walks": Vec::from_iter(impact.walks.iter().map(|it| walk(campus, it))),
        "areas": { "before": areas(impact.areas[0]), "after": areas(impact.areas[1]) },
        "sun": {
            "date": date.to_string(),
            "daylight_hours": most(|study| study.maps[0].daylight),
            "losing_an_hour_m2": total(|study| study.losing),
            "gaining_an_hour_m2": total(|study| study.gaining),
            "newly_under_two_hours_m2": total(|study| study.darkened),
            "greatest_loss_hours": most(|study| study.greatest_loss),
        },
        "credits": campus.report.credits,
    })
}

fn round(value: impl Into<f64>) -> f64 {
    (value.into() * 100.0).round() / 100.0
}

fn areas(areas: AreaTotals) -> Value {
    json!({ "footprint_m2": round(areas.footprint), "floor_m2": round(areas.floor) })
}

fn placed(mut entry: Value, campus: &Campus, at: Vec2) -> Value {
    let at = campus.frame.lat_lon(at).rounded();
    (entry["lat"], entry["lon"]) = (at.lat.into(), at.lon.into());
    entry
}

fn conflict(campus: &Campus, conflict: &Conflict) -> Value {
    let (kind, id, name) = conflict.with.identity(campus);
    let mut entry = json!({ "building": campus.buildings[conflict.building].id, "kind": kind, "id": id, "name": name });
    let amount = round(conflict.amount).into();
    match conflict.with {
        Obstruction::Building(_) | Obstruction::Water(_) | Obstruction::Paving(_) => entry["m2"] = amount,
        Obstruction::Road(_) | Obstruction::Path(_) => (entry["metres"], entry["cut"]) = (amount, conflict.cuts.into()),
        Obstruction::Tree(i) => entry["invented"] = campus.as_mapped().trees[i].invented.into(),
    }
    placed(entry, campus, conflict.at)
}

fn walk(campus: &Campus, walk: &WalkChange) -> Value {
    let [from, to] = [0, 1].map(|end| json!({ "id": campus.buildings[walk.ends[end]].id, "name": walk.names[end] }));
    let [before, after] =
        walk.routes.each_ref().map(|route| json!({ "metres": round(route.metres), "minutes": round(route.minutes) }));
    json!({ "from": from, "to": to, "step_free": walk.step_free, "before": before, "after": after })
}
