//! A tour as a page: its route on a map, and each stop's text, photo and panorama.

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;
use serde_json::json;

use super::{
    directory::anchor,
    frame::Page,
    html::{self, Escaped},
    map::PageMap,
    site_map::{SiteMap, SitePage},
};
use crate::{
    campus::{
        Building, Campus, Rect, compass, direction_of,
        routes::Polyline,
        search::Target,
        tours::{Itinerary, TourLeg, TourStop},
    },
    formats::{language::Language, link::DeepLink, photo},
    io::scene::Scene,
};

const STYLE: &str = include_str!("../../../assets/page/tour.css");
const SCRIPT: &str =
    concat!(include_str!("../../../assets/page/tour.js"), include_str!("../../../assets/page/site.js"));

/// Each stop adds about a megabyte.
const MOST_STOPS: usize = 100;
/// Pixels. A phone's browser holds no larger panorama.
const PANORAMA_ROOM: [u32; 2] = [6144, 2048];
const PHOTO_ROOM: [u32; 2] = [1400, 1400];
const QUALITY: u8 = 80;
/// Stands in a message for HTML, which is put in once the rest has been escaped.
const SLOT: &str = "\u{fffc}";

/// How many times [`tour`] will ask for a panorama, at most.
pub(crate) fn panoramas_needed(itinerary: &Itinerary) -> Result<usize> {
    let stops = itinerary.visits.len();
    ensure!(
        stops <= MOST_STOPS,
        "the tour has {stops} stops and a page holds {MOST_STOPS}; split it into several tours"
    );
    Ok(itinerary.visits.iter().filter(|visit| visit.panorama.is_none()).count())
}

/// The views from stops. Each is drawn once, however many pages show it.
pub(crate) struct Panoramas<'a> {
    draw: &'a mut dyn FnMut(Vec3) -> Result<RgbaImage>,
    /// Each with its `data:` address.
    drawn: Vec<(Vec3, String)>,
}

impl<'a> Panoramas<'a> {
    /// `draw` gives the equirectangular view from a point, with north in the middle.
    pub(crate) fn new(draw: &'a mut dyn FnMut(Vec3) -> Result<RgbaImage>) -> Self {
        Self { draw, drawn: Vec::new() }
    }

    fn from(&mut self, eye: Vec3) -> Result<&str> {
        if self.drawn.iter().all(|(own, _)| *own != eye) {
            self.drawn.push((eye, html::jpeg(&(self.draw)(eye)?, QUALITY)?));
        }
        Ok(self.drawn.iter().find(|(own, _)| *own == eye).map_or("", |(_, address)| address))
    }
}

/// In the itinerary's language. As a page of a `site`, with the tour's index there, it links to the others.
pub(crate) fn tour(
    scene: &Scene,
    itinerary: &Itinerary,
    site: Option<(&SiteMap, usize)>,
    panoramas: &mut Panoramas,
) -> Result<String> {
    let (campus, visits, language) = (&scene.campus, &itinerary.visits, &itinerary.language);
    let mut stops = String::new();
    for (i, visit) in visits.iter().enumerate() {
        let (number, title) = (i + 1, Escaped(&visit.title));
        let viewer = match &visit.panorama {
            Some(name) => viewer(&embedded(scene, name, PANORAMA_ROOM)?, &visit.title, "", language),
            None => {
                let (heading, pitch) = (visit.pose.heading, visit.pose.pitch);
                let facing = format!(r#" data-heading="{heading:.3}" data-pitch="{pitch:.3}""#);
                viewer(panoramas.from(visit.pose.eye)?, &visit.title, &facing, language)
            }
        };
        let alt = language.format("card-photo-of", &[("name", visit.title.as_str().into())]);
        let photo = visit.photo.as_ref().map(|name| embedded(scene, name, PHOTO_ROOM)).transpose()?;
        let photo = photo.map(|address| format!(r#"<img class="photo" alt="{}" src="{address}">"#, Escaped(&alt)));
        let paragraphs = visit.text.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty());
        let text: String =
            paragraphs.map(|text| format!(r#"<p class="text" dir="auto">{}</p>"#, Escaped(text))).collect();
        let onward = itinerary.journeys.get(i).map(|journey| onward(journey, number + 1, &visits[number], language));
        let in_game = site.map(|(site, index)| {
            let tour = site.tours.iter().find(|own| own.0 == index).map(|own| own.1.clone());
            site.game_link(
                &DeepLink { tour, stop: Some(visit.stop as u16 + 1), ..DeepLink::default() },
                "page-see-in-3d",
            )
        });
        let links: String = onward.into_iter().chain(in_game).collect();
        stops += &format!(
            r#"<section class="stop" id="stop-{number}" data-stop="{}" tabindex="-1" aria-labelledby="title-{number}">
<h2 id="title-{number}"><span class="number">{number}</span> <span dir="auto">{title}</span></h2>
{text}{viewer}{}{}<p class="onward">{links}</p></section>
"#,
            visit.stop + 1,
            nearby(campus, visit, site.map(|(site, _)| site), language),
            photo.unwrap_or_default(),
        );
    }
    for (title, view) in &scene.file.views {
        let unseen = |name: &&String| visits.iter().all(|visit| visit.panorama.as_ref() != Some(name));
        if let Some(name) = view.panorama.as_ref().filter(unseen) {
            let viewer = viewer(&embedded(scene, name, PANORAMA_ROOM)?, title, "", language);
            let heading = with_html(&language.format("page-viewpoint", &[("name", SLOT.into())]), &isolated(title));
            stops += &format!("<section class=\"view\"><h2>{heading}</h2>{viewer}</section>\n");
        }
    }

    let main = format!(
        r#"{}<div class="tour">{}<div class="stops" data-words="{}">{stops}</div></div>
<p id="keys" hidden>{}</p>
<p id="spoken" class="unseen" role="status"></p>"#,
        site.map(|(site, index)| site.navigation(SitePage::Tour(index))).unwrap_or_default(),
        route(campus, itinerary)?,
        Escaped(&script_words(language)),
        Escaped(&language.text("page-panorama-keys")),
    );
    let (title, lead) = (title(itinerary), lead(itinerary));
    Ok(Page { scene, language, title: &title, lead: &lead, style: STYLE, script: SCRIPT, main: &main }.to_string())
}

pub(crate) fn title(itinerary: &Itinerary) -> String {
    if itinerary.name.trim().is_empty() { itinerary.language.text("page-tour") } else { itinerary.name.clone() }
}

fn lead(itinerary: &Itinerary) -> String {
    let language = &itinerary.language;
    let walked: f32 = itinerary.journeys.iter().filter(|journey| journey.on_foot).map(length).sum();
    let mut size = language.format("page-stops", &[("count", itinerary.visits.len().into())]);
    if walked >= 1.0 {
        size = language
            .format("page-stops-on-foot", &[("stops", size.into()), ("distance", distance(walked, language).into())]);
    }
    language.format("page-tour-lead", &[("length", size.into())])
}

/// What tour.js says, as JSON.
fn script_words(language: &Language) -> String {
    let point = |eighth: u8| compass(direction_of(f32::from(eighth) * std::f32::consts::FRAC_PI_4));
    let facing =
        Vec::from_iter((0..8).map(|eighth| language.format("page-facing", &[("point", point(eighth).into())])));
    json!({
        "role": language.text("page-panorama-role"),
        "left": language.text("page-turn-left"),
        "right": language.text("page-turn-right"),
        "out": language.text("map-zoom-out"),
        "in": language.text("map-zoom-in"),
        "fullScreen": language.text("page-full-screen"),
        "photo": language.text("page-photo-360"),
        "turned": language.format("page-photo-turned", &[("degrees", "#".into())]),
        "facing": facing,
    })
    .to_string()
}

fn route(campus: &Campus, itinerary: &Itinerary) -> Result<String> {
    let (mut map, language) = (PageMap::new(campus, itinerary.ground().fitted_within(0.9, 1.3))?, &itinerary.language);
    for journey in &itinerary.journeys {
        map.line(if journey.on_foot { "route" } else { "route dashed" }, &journey.points);
    }
    let mut list = String::new();
    for (number, visit) in (1..).zip(&itinerary.visits) {
        map.pin(visit.pose.eye.xz(), number, &format!("stop-{number}"), &visit.title);
        list += &format!(r##"<li><a href="#stop-{number}" dir="auto">{}</a></li>"##, Escaped(&visit.title));
    }
    let map = map.finish(campus, &language.text("page-route-map"), language);
    Ok(format!(
        r#"<nav class="route" aria-label="{}">{map}<ol>{list}</ol></nav>"#,
        Escaped(&language.text("page-route"))
    ))
}

/// With no script this is a wide picture to scroll along.
fn viewer(address: &str, title: &str, attributes: &str, language: &Language) -> String {
    let alt = language.format("page-panorama", &[("name", title.into())]);
    format!(r#"<div class="panorama"{attributes}><img alt="{}" src="{address}"></div>"#, Escaped(&alt))
}

fn embedded(scene: &Scene, name: &str, room: [u32; 2]) -> Result<String> {
    html::jpeg(&photo::shrunk(scene.picture(name)?, room), QUALITY)
}

fn isolated(text: &str) -> String {
    format!("<bdi>{}</bdi>", Escaped(text))
}

/// A plain `message` as HTML, with `html` in its [`SLOT`].
fn with_html(message: &str, html: &str) -> String {
    Escaped(message).to_string().replacen(SLOT, html, 1)
}

/// What stands around, for those who cannot see the panorama or read its signs.
fn nearby(campus: &Campus, visit: &TourStop, site: Option<&SiteMap>, language: &Language) -> String {
    const REACH: f32 = 160.0;
    let (at, own) = (visit.pose.eye.xz(), visit.place.and_then(|place| place.building(campus)));
    let is_other = |&i: &usize| Some(i) != own && !is_named_in(&campus.buildings[i], &visit.title);
    let others = campus.buildings.indices_in(Rect::around(at, REACH)).filter(is_other);
    let mut named: Vec<(usize, &str, Vec2)> = others
        .filter_map(|i| Some((i, campus.buildings[i].names.name_in(language)?, campus.buildings[i].centre - at)))
        .collect();
    named.sort_by_key(|&(_, name, line)| (line.length().to_bits(), name));
    named.truncate(4);
    let phrase = |&(.., line): &(usize, &str, Vec2)| {
        language.format("caption-neighbour", &[("name", SLOT.into()), ("point", compass(line).into())])
    };
    let sentence = language.format("page-nearby", &[("places", language.list(named.iter().map(phrase)).into())]);
    let names = named.iter().map(|&(i, name, _)| match site {
        Some(site) => format!(
            r#"<a href="{}#{}">{}</a>"#,
            site.file(SitePage::Places),
            anchor(campus, Target::Building(i)),
            isolated(name)
        ),
        None => isolated(name),
    });
    let parts = sentence.split(SLOT).zip(names.chain([String::new()]));
    let html: String = parts.map(|(words, name)| format!("{}{name}", Escaped(words))).collect();
    if named.is_empty() { String::new() } else { format!(r#"<p class="note">{html}</p>"#) }
}

/// Whether a stop with this title is of that building, as "The Cloister" and "Library steps" are.
fn is_named_in(building: &Building, title: &str) -> bool {
    // A space on either side keeps to whole words, in scripts that have them.
    let spaced = |text: &str| {
        let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let text = Vec::from_iter(words).join(" ").to_lowercase();
        if text.chars().any(|letter| letter.is_ascii_alphanumeric()) { format!(" {text} ") } else { text }
    };
    let (title, names) = (spaced(title), building.names.name.iter().chain(&building.names.others));
    names.map(|name| spaced(name)).any(|name| name == title || name.len() > 4 && title.contains(&name))
}

fn onward(journey: &TourLeg, number: usize, next: &TourStop, language: &Language) -> String {
    let words = with_html(&language.format("page-next", &[("name", SLOT.into())]), &isolated(&next.title));
    let id = if journey.on_foot { "page-on-foot" } else { "page-by-air" };
    let way = language.format(id, &[("distance", distance(length(journey), language).into())]);
    format!(r##"<span><a href="#stop-{number}">{words}</a> <span class="note">{}</span></span>"##, Escaped(&way))
}

fn length(journey: &TourLeg) -> f32 {
    Polyline::new(journey.points.clone()).length()
}

fn distance(metres: f32, language: &Language) -> String {
    language.distance((metres / 10.0).round().max(1.0) * 10.0)
}
