//! The report as JSON.

use glam::Vec2;
use serde_json::{Value, json};

use crate::{
    campus::{
        Campus, Figure, Tree,
        impact::{AccessChange, BuildingTotals, Change, Conflict, Obstruction, ParkingLoss, SunStudy, WalkChange},
    },
    io::page::{AssessedPlan, Report},
};

/// The first plan's fields, with the other plans under `compared`.
pub(crate) fn report(report: &Report) -> Value {
    let mut first = plan(&report.plans[0]);
    first["compared"] = report.plans[1..].iter().map(plan).collect();
    first
}

fn plan(plan: &AssessedPlan) -> Value {
    let (impact, studies, campus) = (&plan.impact, plan.studies(), &plan.scene.campus);
    let change = |it: &Change| {
        let [before, after] = [0, 1].map(|i| with_figure(areas(it.areas[i]), "height_m", it.heights[i]));
        json!({ "id": it.id, "name": it.name, "change": it.what, "before": before, "after": after })
    };
    let tree = |it: &Tree| {
        let entry = json!({ "kind": it.species.kind(), "height_m": round(it.height), "source": it.source, "invented": it.invented });
        placed(entry, campus, it.at)
    };
    let parking = |it: &ParkingLoss| {
        let own = &campus.car_parks[it.car_park];
        let entry = with_figure(json!({ "id": own.id, "name": own.name }), "spaces_before", own.spaces);
        placed(with_figure(entry, "spaces_lost", it.spaces), campus, it.at)
    };
    let [cut, fill] = impact.earth_moved().map(round);
    let access = |it: &AccessChange| {
        let id = it.target.id(campus);
        let entry = json!({ "id": id, "name": it.name, "before": it.before, "after": it.after, "reason": it.reason });
        placed(entry, campus, it.target.at(campus))
    };
    let total = |of: fn(&SunStudy) -> f32| round(studies.iter().map(of).sum::<f32>());
    let most = |of: fn(&SunStudy) -> f32| round(studies.iter().map(of).fold(0.0, f32::max));
    json!({
        "plan": plan.scene.plan_name,
        "notes": campus.plan.notes,
        "summary": impact.summary(),
        "changes": Vec::from_iter(impact.changes.iter().map(change)),
        "conflicts": Vec::from_iter(impact.conflicts.iter().map(|it| conflict(campus, it))),
        "access": Vec::from_iter(impact.access.iter().map(access)),
        "walks_compared": impact.walks_compared,
        "walks": Vec::from_iter(impact.walks.iter().map(|it| walk(campus, it))),
        "areas": { "before": areas(impact.areas[0]), "after": areas(impact.areas[1]) },
        "trees_lost": Vec::from_iter(impact.trees_lost.iter().map(tree)),
        "parking_lost": Vec::from_iter(impact.parking_lost.iter().map(parking)),
        "earthworks": { "cut_m3": cut, "fill_m3": fill },
        "sun": {
            "date": plan.date.to_string(),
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

fn areas(areas: BuildingTotals) -> Value {
    let BuildingTotals { footprint, floor, beds, parking_spaces } = areas;
    let all = [("footprint_m2", footprint), ("floor_m2", floor), ("beds", beds), ("parking_spaces", parking_spaces)];
    all.into_iter().fold(json!({}), |entry, (key, figure)| with_figure(entry, key, figure))
}

/// Adds the amount, and under `sources` how much of it is from each.
fn with_figure(mut entry: Value, key: &str, figure: Figure) -> Value {
    entry[key] = round(figure.total()).into();
    entry["sources"][key] = figure.parts().map(|(source, amount)| (source.to_string(), round(amount))).collect();
    entry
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
