//! A tour as a page: its route on a map, and each stop's text, photo and panorama.

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;

use super::{
    frame::Page,
    html::{self, Escaped},
    map::PageMap,
};
use crate::{
    campus::{
        Campus, Rect, compass,
        routes::Polyline,
        tours::{Itinerary, TourLeg, TourStop},
    },
    formats::photo,
    io::scene::Scene,
};

const STYLE: &str = include_str!("../../../assets/page/tour.css");
const SCRIPT: &str = include_str!("../../../assets/page/tour.js");

/// Each stop adds about a megabyte.
const MOST_STOPS: usize = 100;
/// Pixels. A phone's browser holds no larger panorama.
const PANORAMA_ROOM: [u32; 2] = [6144, 2048];
const PHOTO_ROOM: [u32; 2] = [1400, 1400];
const QUALITY: u8 = 80;

/// How many times [`tour`] will ask for a panorama.
pub(crate) fn panoramas_needed(itinerary: &Itinerary) -> Result<usize> {
    let stops = itinerary.visits.len();
    ensure!(
        stops <= MOST_STOPS,
        "the tour has {stops} stops and a page holds {MOST_STOPS}; split it into several tours"
    );
    Ok(itinerary.visits.iter().filter(|visit| visit.panorama.is_none()).count())
}

/// `panorama` gives the equirectangular view from a point, with north in the middle.
pub(crate) fn tour(
    scene: &Scene,
    itinerary: &Itinerary,
    mut panorama: impl FnMut(Vec3) -> Result<RgbaImage>,
) -> Result<String> {
    let (campus, visits) = (&scene.campus, &itinerary.visits);
    let mut stops = String::new();
    for (i, visit) in visits.iter().enumerate() {
        let (number, title) = (i + 1, Escaped(&visit.title));
        let viewer = match &visit.panorama {
            Some(name) => own_panorama(scene, name, &visit.title)?,
            None => {
                let (heading, pitch) = (visit.pose.heading, visit.pose.pitch);
                let facing = format!(r#" data-heading="{heading:.3}" data-pitch="{pitch:.3}""#);
                viewer(&html::jpeg(&panorama(visit.pose.eye)?, QUALITY)?, &visit.title, &facing)
            }
        };
        let photo = visit.photo.as_ref().map(|name| embedded(scene, name, PHOTO_ROOM)).transpose()?;
        let photo = photo.map(|address| format!(r#"<img class="photo" alt="Photo: {title}" src="{address}">"#));
        let paragraphs = visit.text.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty());
        let text: String =
            paragraphs.map(|text| format!(r#"<p class="text" dir="auto">{}</p>"#, Escaped(text))).collect();
        let onward = itinerary.journeys.get(i).map(|journey| onward(journey, number + 1, &visits[number]));
        stops += &format!(
            r#"<section class="stop" id="stop-{number}" tabindex="-1" aria-labelledby="title-{number}">
<h2 id="title-{number}"><span class="number">{number}</span> <span dir="auto">{title}</span></h2>
{text}{viewer}{}{}{}</section>
"#,
            nearby(campus, visit.pose.eye.xz()),
            photo.unwrap_or_default(),
            onward.unwrap_or_default(),
        );
    }
    for (title, view) in &scene.file.views {
        let unseen = |name: &&String| visits.iter().all(|visit| visit.panorama.as_ref() != Some(name));
        if let Some(name) = view.panorama.as_ref().filter(unseen) {
            let (viewer, title) = (own_panorama(scene, name, title)?, Escaped(title));
            stops += &format!("<section class=\"view\"><h2>Viewpoint: <bdi>{title}</bdi></h2>{viewer}</section>\n");
        }
    }

    let walked: f32 = itinerary.journeys.iter().filter(|journey| journey.on_foot).map(length).sum();
    let count = if visits.len() == 1 { "One stop".to_owned() } else { format!("{} stops", visits.len()) };
    let on_foot = if walked < 1.0 { String::new() } else { format!(", {} on foot", distance(walked)) };
    let main = format!(
        r#"{}<div class="stops">{stops}</div>
<p id="keys" hidden>Arrow keys look around, plus and minus zoom, and Home returns to the first view.</p>
<p id="spoken" class="unseen" role="status"></p>"#,
        route(campus, itinerary)?
    );
    let title = if itinerary.name.trim().is_empty() { "Tour" } else { &itinerary.name };
    let lead = format!("{count}{on_foot}. Drag any view to look all around.");
    Ok(Page { scene, language: &itinerary.language, title, lead: &lead, style: STYLE, script: SCRIPT, main: &main }
        .to_string())
}

fn route(campus: &Campus, itinerary: &Itinerary) -> Result<String> {
    let mut map = PageMap::new(campus, itinerary.ground().fitted_within(0.9, 1.3))?;
    for journey in &itinerary.journeys {
        map.line(if journey.on_foot { "route" } else { "route dashed" }, &journey.points);
    }
    let mut list = String::new();
    for (number, visit) in (1..).zip(&itinerary.visits) {
        map.pin(visit.pose.eye.xz(), number, &format!("stop-{number}"), &visit.title);
        list += &format!(r##"<li><a href="#stop-{number}" dir="auto">{}</a></li>"##, Escaped(&visit.title));
    }
    let map = map.finish(campus, "Map of the route, north at the top");
    Ok(format!(r#"<nav aria-label="Route">{map}<ol>{list}</ol></nav>"#))
}

/// With no script this is a wide picture to scroll along.
fn viewer(address: &str, title: &str, attributes: &str) -> String {
    format!(
        r#"<div class="panorama"{attributes}><img alt="360-degree view: {}" src="{address}"></div>"#,
        Escaped(title)
    )
}

fn own_panorama(scene: &Scene, name: &str, title: &str) -> Result<String> {
    Ok(viewer(&embedded(scene, name, PANORAMA_ROOM)?, title, ""))
}

fn embedded(scene: &Scene, name: &str, room: [u32; 2]) -> Result<String> {
    html::jpeg(&photo::shrunk(scene.picture(name)?, room), QUALITY)
}

/// What stands around, for those who cannot see the panorama or read its signs.
fn nearby(campus: &Campus, at: Vec2) -> String {
    const REACH: f32 = 160.0;
    let standing = campus.buildings.within(Rect::around(at, REACH));
    let mut named: Vec<(&String, Vec2)> =
        standing.filter_map(|building| Some((building.names.name.as_ref()?, building.centre - at))).collect();
    named.sort_by_key(|&(name, line)| (line.length().to_bits(), name));
    let phrase = |&(name, line): &(&String, Vec2)| format!("<bdi>{}</bdi> to the {}", Escaped(name), compass(line));
    let phrases: Vec<String> = named.iter().take(4).map(phrase).collect();
    if phrases.is_empty() { String::new() } else { format!(r#"<p class="note">Nearby: {}.</p>"#, phrases.join(", ")) }
}

fn onward(journey: &TourLeg, number: usize, next: &TourStop) -> String {
    let (title, far) = (Escaped(&next.title), distance(length(journey)));
    let way = if journey.on_foot { "on foot" } else { "through the air" };
    format!(
        r##"<p class="onward"><a href="#stop-{number}">Next: <bdi>{title}</bdi></a> <span class="note">{far} {way}</span></p>"##
    )
}

fn length(journey: &TourLeg) -> f32 {
    Polyline::new(journey.points.clone()).length()
}

fn distance(metres: f32) -> String {
    if metres < 995.0 {
        format!("{:.0} m", (metres / 10.0).round().max(1.0) * 10.0)
    } else {
        format!("{:.1} km", metres / 1000.0)
    }
}
