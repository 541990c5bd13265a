//! The directory: every named place by category, each with its card and its spot on the map. It needs no script.

use base64::{Engine, engine::general_purpose::STANDARD};
use glam::Vec2;
use image::RgbaImage;

use rustc_hash::FxHashSet;

use super::{
    frame::Page,
    html::Escaped,
    map::{MapName, PageMap},
    site_map::{SiteMap, SitePage},
};
use crate::{
    campus::{
        Campus, Rect,
        places::{Category, PlaceProfile},
        search::{Target, capitalised, location},
    },
    formats::{language::Language, link::DeepLink},
    geometry::map_picture,
    io::scene::Scene,
};

const STYLE: &str = include_str!("../../../assets/page/places.css");
const SCRIPT: &str =
    concat!(include_str!("../../../assets/page/site.js"), include_str!("../../../assets/page/places.js"));
/// Along the longer side of the one picture that every card shows a part of.
const MOST_PIXELS: f32 = 2560.0;
/// Metres in a CSS pixel of a card's map, unless the campus is too large for that to be sharp.
const SCALE: f32 = 1.0;

/// The places of a campus, for a page in any language.
pub(crate) struct Directory<'a> {
    campus: &'a Campus,
    categories: Vec<Category>,
    /// What has a name and is in no category: buildings, and then other places.
    others: [Vec<Target>; 2],
    /// What the map shows.
    ground: Rect,
}

/// The id of a place's card. It is also the game's link to it, so that either can be followed with no script.
pub(super) fn anchor(campus: &Campus, target: Target) -> String {
    DeepLink { place: Some(target.id(campus)), ..DeepLink::default() }.to_string()
}

impl<'a> Directory<'a> {
    pub(crate) fn new(campus: &'a Campus, categories: Vec<Category>) -> Self {
        let sorted: FxHashSet<String> =
            categories.iter().flat_map(|own| &own.members).map(|own| own.id(campus)).collect();
        // A place with its building's name is on that building's card.
        let is_named = |target: &Target| {
            let name = |target: Target| target.names(campus).and_then(|names| names.name.as_ref());
            let host = target.building(campus).map(Target::Building).filter(|host| host != target);
            name(*target).is_some() && name(*target) != host.and_then(name)
        };
        let others = Target::all(campus).filter(is_named).filter(|own| !sorted.contains(&own.id(campus)));
        let others: [Vec<Target>; 2] = others.partition(|own| matches!(own, Target::Building(_))).into();
        let all = categories.iter().flat_map(|own| &own.members).chain(others.iter().flatten());
        let spots = Rect::of_points(all.map(|own| own.at(campus)).chain([campus.extent.centre()]));
        let [min, max] =
            [spots.min - 180.0, spots.max + 180.0].map(|corner| campus.extent.union(spots).grown(10.0).clamp(corner));
        Self { campus, categories, others, ground: Rect { min, max }.fitted_within(0.8, 1.6) }
    }

    /// The map that the page expects at the address that it is given.
    pub(crate) fn picture(&self) -> RgbaImage {
        let size = self.ground.size();
        map_picture::draw(
            self.campus,
            self.ground,
            (size * (1.5 / SCALE).min(MOST_PIXELS / size.max_element())).as_uvec2().into(),
        )
    }

    fn scale(&self) -> f32 {
        SCALE.max(self.ground.size().max_element() / MOST_PIXELS)
    }

    fn pixel(&self, at: Vec2) -> Vec2 {
        ((at - self.ground.min) / self.scale()).round()
    }

    /// `scene` gives the brand and the time zone.
    pub(crate) fn html(&self, scene: &Scene, site: &SiteMap, picture: &str) -> String {
        let (campus, language) = (self.campus, site.language);
        let words = |id: &str| Escaped(&language.text(id)).to_string();
        let categories = self.categories.iter().map(|own| (own.name(language), &own.members));
        let others = ["places-buildings", "places-others"].map(|id| language.text(id)).into_iter().zip(&self.others);
        let (mut chips, mut sections, mut written) = (String::new(), String::new(), FxHashSet::default());
        for (number, (name, members)) in (1..).zip(categories.chain(others).filter(|(_, own)| !own.is_empty())) {
            let profile = |&target: &Target| Some((target, PlaceProfile::new(campus, target, language)?));
            let mut profiles: Vec<_> = members.iter().filter_map(profile).collect();
            profiles.sort_by_cached_key(|(target, own)| {
                let is_unnamed = target.names(campus).is_some_and(|names| names.name.is_none());
                (is_unnamed, deunicode::deunicode(&own.title).to_lowercase())
            });
            let (name, count, mut cards, mut also) = (Escaped(&name), profiles.len(), String::new(), Vec::new());
            for (target, profile) in profiles {
                match written.insert(target.id(campus)) {
                    true => cards += &self.card(site, target, &profile),
                    false => also.push(self.link(target, &profile.title)),
                }
            }
            let also = listed(&words("places-also"), also);
            chips += &format!(r##"<a href="#category-{number}"><bdi>{name}</bdi> <span>{count}</span></a>"##);
            sections += &format!(
                "<section id=\"category-{number}\"><h2><bdi>{name}</bdi></h2>{also}<div class=\"cards\">\n{cards}</div></section>\n"
            );
        }
        let map = PageMap::over(self.ground, picture).finish(campus, &language.text("map"), language);
        let main = format!(
            r#"{}<div class="top"><div><search hidden><label>{}<input type="search" dir="auto"></label><p role="status" class="note" data-found="{}"></p></search>
<nav class="chips" aria-label="{}">{chips}</nav></div>{map}</div>
<div id="places" data-zone="{}" data-open="{}" data-closed="{}">
{sections}</div>"#,
            site.navigation(SitePage::Places),
            words("places-find"),
            Escaped(&language.format("places-found", &[("count", "#".into())])),
            words("categories"),
            Escaped(scene.time_zone.iana_name().unwrap_or_default()),
            words("hours-open"),
            words("hours-closed"),
        );
        let Vec2 { x, y } = self.pixel(self.ground.max);
        let names = STANDARD.encode(self.names(language));
        let style = format!(
            "{STYLE}.spot::before {{ background-image: url(data:image/svg+xml;base64,{names}), url({picture}); background-size: {x}px {y}px; }}"
        );
        let (title, lead) =
            (language.text("places"), language.format("places-lead", &[("count", written.len().into())]));
        Page { scene, language, title: &title, lead: &lead, style: &style, script: SCRIPT, main: &main }.to_string()
    }

    /// A clear sheet with the buildings' names, to lie over the picture.
    fn names(&self, language: &Language) -> String {
        const TEXT: f32 = 12.0;
        let (mut texts, mut taken) = (String::new(), Vec::new());
        for mut name in MapName::all(self.campus, self.ground, &[], language) {
            // Under the middle of its building, where that building's own card has its pin.
            name.at.y += TEXT * self.scale() * name.text.lines().count() as f32 * 0.6;
            if name.claim(self.ground, TEXT * self.scale(), &mut taken) {
                let Vec2 { x, y } = self.pixel(name.at) - Vec2::Y * (name.text.lines().count() as f32 * 7.0 - 12.0);
                let line = |(i, line): (usize, &str)| {
                    format!(r#"<text x="{x}" y="{}">{}</text>"#, y + 14.0 * i as f32, Escaped(line))
                };
                texts.extend(name.text.lines().enumerate().map(line));
            }
        }
        let Vec2 { x, y } = self.pixel(self.ground.max);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{x}" height="{y}" font-family="sans-serif" font-size="{TEXT}" text-anchor="middle" fill="#24201b" stroke="#fbf7ee" stroke-width="3" stroke-linejoin="round" paint-order="stroke">{texts}</svg>"##
        )
    }

    fn link(&self, target: Target, words: &str) -> String {
        format!(r##"<a href="#{}" dir="auto">{}</a>"##, anchor(self.campus, target), Escaped(words))
    }

    fn card(&self, site: &SiteMap, target: Target, profile: &PlaceProfile) -> String {
        let (campus, language) = (self.campus, site.language);
        let paragraph = |class: &str, text: &str| match text {
            "" => String::new(),
            _ => format!(r#"<p{class} dir="auto">{}</p>"#, Escaped(text)),
        };
        let place = match &profile.host {
            Some((host, words)) => self.link(*host, words),
            None => Escaped(&capitalised(&location(campus, target, false, language))).to_string(),
        };
        let mut body = paragraph(r#" class="note""#, &profile.subtitle) + &format!(r#"<p class="note">{place}</p>"#);
        if let Some((file, alt)) = &profile.photo {
            body += &format!(r#"<img src="{}" alt="{}" loading="lazy">"#, Escaped(file), Escaped(alt));
        }
        body += &paragraph("", &profile.description);
        let links = profile
            .links
            .iter()
            .map(|own| format!(r#"<a href="{}" dir="auto">{}</a>"#, Escaped(own.address()), Escaped(own.label())));
        body += &listed("", links.collect());
        if let Some(hours) = &profile.hours {
            let changes =
                hours.weekly_changes().map(|minutes| format!(r#" data-changes="{minutes:?}""#).replace(", ", ","));
            body += &format!("<p{}>{}</p>", changes.unwrap_or_default(), Escaped(&hours.lines(language).join("\n")));
        }
        body += &paragraph("", &profile.accessibility.join("\n"));
        let inside =
            profile.inside.iter().map(|(own, name)| match own.names(campus).is_some_and(|it| it.name.is_some()) {
                true => self.link(*own, name),
                false => format!("<span>{}</span>", Escaped(name)),
            });
        body += &listed(&Escaped(&language.text("card-inside")).to_string(), inside.collect());
        body += &paragraph(r#" class="note""#, profile.size.as_deref().unwrap_or_default());

        // A link may know it by any of these.
        let names =
            target.names(campus).into_iter().flat_map(|own| own.name.iter().chain(&own.others).chain(&own.codes));
        let names = Vec::from_iter(names.map(String::as_str).filter(|name| *name != profile.title)).join("\n");
        let names = if names.is_empty() { names } else { format!(r#" data-names="{}""#, Escaped(&names)) };
        let (Vec2 { x, y }, id) = (self.pixel(target.at(campus)), Some(target.id(campus)));
        format!(
            "<article id=\"{}\"{names}><div class=\"spot\" style=\"--x:{x}px;--y:{y}px\"></div><h3 dir=\"auto\">{}</h3>{body}<p class=\"links game\">{}{}</p></article>\n",
            anchor(campus, target),
            Escaped(&profile.title),
            site.game_link(&DeepLink { place: id.clone(), ..DeepLink::default() }, "page-see-in-3d"),
            site.game_link(&DeepLink { to: id, ..DeepLink::default() }, "directions"),
        )
    }
}

/// Elements in a row after a heading, or nothing if there are none. Both are HTML.
fn listed(heading: &str, items: Vec<String>) -> String {
    let heading = if heading.is_empty() { String::new() } else { format!("<strong>{heading}</strong>") };
    if items.is_empty() { String::new() } else { format!(r#"<p class="links">{heading}{}</p>"#, items.concat()) }
}
