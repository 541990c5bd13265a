//! Mistakes in a scene file that its types alone do not catch.

use anyhow::{Result, ensure};
use jiff::tz;

use super::{Kind, SceneFile, View, time};
use crate::formats::{
    document::{Document, KeyPath},
    names, suggest,
};

pub(crate) fn scene(file: &SceneFile, document: &Document) -> Result<()> {
    let help = "add a [[layers]] heading with `file = \"map.osm\"` under it";
    let mapped = file.kind != Kind::Campus || !file.layers.is_empty();
    ensure!(mapped, document.mistake(&[&"layers"], "the scene has no map", help));
    let help =
        "a viewer scene has `kind = \"viewer\"` at the top, and a [viewer] heading with `model = \"FILE\"` under it";
    let whole = (file.kind == Kind::Viewer) == file.viewer.is_some();
    ensure!(whole, document.mistake(&[&"viewer"], "this is half of a viewer scene", help));
    if let Some(Err(error)) = file.plan.as_deref().map(names::check_plan_name) {
        let help = "give the name of a file in plans/, without its folder or .toml";
        return Err(document.mistake(&[&"plan"], &error.to_string(), help));
    }
    super::ar::check(file, document)?;
    let mut views = Ok(());
    file.clone().for_each_view(|key, seen| {
        if views.is_ok() {
            views = view(key, seen, document);
        }
    });
    views?;
    super::projector::check(file, document)?;
    super::arm::check(file, document)?;
    super::brand::check(file, document)?;
    [download, clock, ground, visitor, look, sky, categories, tours, landmarks]
        .iter()
        .try_for_each(|check| check(file, document))
}

fn view(key: KeyPath, view: &View, document: &Document) -> Result<()> {
    let within = document.members_within(key);
    within("heading", view.heading, -3600.0..=3600.0, "degrees")?;
    within("pitch", view.pitch, -90.0..=90.0, "degrees")?;
    within("height", view.height.unwrap_or(0.0), 0.0..=50_000.0, "metres")
}

fn download(file: &SceneFile, document: &Document) -> Result<()> {
    let help = "add `bounds = [west, south, east, north]` at the top, or remove [download]";
    let bounded = file.download.is_none() || file.bounds.is_some();
    ensure!(bounded, document.mistake(&[&"download"], "a downloaded scene needs bounds", help));
    Ok(())
}

fn clock(file: &SceneFile, document: &Document) -> Result<()> {
    // On a system with no list of zones, every name would be a mistake.
    if let Some(name) =
        file.time_zone.as_deref().filter(|name| tz::db().get(name).is_err() && !tz::db().is_definitively_empty())
    {
        let known: Vec<String> = tz::db().available().map(|zone| zone.to_string()).collect();
        let help = match suggest::nearest(&name.replace(' ', "_"), known.iter().map(String::as_str)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => {
                "give a name such as \"Europe/London\", or remove the line to have it found from the map".to_owned()
            }
        };
        return Err(document.mistake(&[&"time_zone"], &format!("unknown time zone `{name}`"), &help));
    }
    if let Some(text) = &file.look.time {
        let parsed = time::parse(text, &time::summer_afternoon(Default::default(), tz::TimeZone::UTC)?);
        ensure!(parsed.is_some(), document.mistake(&[&"look", &"time"], "this is not a time", time::HELP));
    }
    Ok(())
}

fn ground(file: &SceneFile, document: &Document) -> Result<()> {
    let Some(hills) = &file.hills else { return Ok(()) };
    document.within(&[&"hills", &"height"], hills.height, 0.0..=1000.0, "metres")?;
    document.within(&[&"hills", &"spacing"], hills.spacing, 10.0..=50_000.0, "metres")?;
    for (i, knoll) in hills.knolls.iter().enumerate() {
        document.within(&[&"hills", &"knolls", &i, &"radius"], knoll.radius, 1.0..=50_000.0, "metres")?;
        document.within(&[&"hills", &"knolls", &i, &"height"], knoll.height, -1000.0..=1000.0, "metres")?;
    }
    Ok(())
}

fn visitor(file: &SceneFile, document: &Document) -> Result<()> {
    let help = "list at least one of \"walk\", \"fly\" and \"overview\"";
    ensure!(!file.visitor.modes.is_empty(), document.mistake(&[&"visitor", &"modes"], "no mode is allowed", help));
    document.within(&[&"visitor", &"walking_speed"], file.visitor.walking_speed, 0.1..=30.0, "metres a second")
}

fn look(file: &SceneFile, document: &Document) -> Result<()> {
    if let Some((style, _)) = file.look.palette.iter().find(|(_, colours)| colours.is_empty()) {
        let help = "list at least one, or remove the line";
        return Err(document.mistake(&[&"look", &"palette", style], "this style has no colours", help));
    }
    document.within(&[&"look", &"haze"], file.look.haze.unwrap_or(1.0), 0.0..=10.0, "times the usual")?;
    document.within(&[&"look", &"visibility"], file.look.visibility, 20.0..=50_000.0, "metres")
}

fn sky(file: &SceneFile, document: &Document) -> Result<()> {
    let sky = &file.sky;
    let kinds =
        [("colours", !sky.colours.is_empty()), ("images", sky.images.is_some()), ("panorama", sky.panorama.is_some())];
    if let Some((second, _)) = kinds.iter().filter(|(_, given)| *given).nth(1) {
        let help = "keep one of `colours`, `images` and `panorama`";
        return Err(document.mistake(&[&"sky", second], "the sky is given in two ways", help));
    }
    for (i, band) in sky.colours.iter().enumerate() {
        document.within(&[&"sky", &"colours", &i, &"angle"], band.angle, -90.0..=90.0, "degrees")?;
    }
    Ok(())
}

fn categories(file: &SceneFile, document: &Document) -> Result<()> {
    let Some(i) = file.categories.iter().position(|category| category.name.first().trim().is_empty()) else {
        return Ok(());
    };
    Err(document.mistake(&[&"categories", &i], "this category has no name", "give it one, such as \"Museums\""))
}

fn tours(file: &SceneFile, document: &Document) -> Result<()> {
    for (i, tour) in file.tours.iter().enumerate() {
        for (j, stop) in tour.stops.iter().enumerate() {
            let placed = stop.view.is_some() || stop.place.as_ref().is_some_and(|place| !place.trim().is_empty());
            let help = "add `place = \"NAME\"` or a `view`";
            ensure!(placed, document.mistake(&[&"tours", &i, &"stops", &j], "this stop is nowhere", help));
            document.within(
                &[&"tours", &i, &"stops", &j, &"pause"],
                stop.pause.unwrap_or(0.0),
                0.0..=3600.0,
                "seconds",
            )?;
        }
    }
    Ok(())
}

fn landmarks(file: &SceneFile, document: &Document) -> Result<()> {
    for (i, landmark) in file.landmarks.iter().enumerate() {
        let help = "add `at = [latitude, longitude]`, or the id of the `building` that it replaces";
        let placed = landmark.at.is_some() || landmark.building.is_some();
        ensure!(placed, document.mistake(&[&"landmarks", &i], "this landmark is nowhere", help));
        landmark.check(&[&"landmarks", &i], document)?;
    }
    Ok(())
}
