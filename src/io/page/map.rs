//! A map on a page: a picture of the campus under lines, names and numbered pins.

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;

use super::html::{self, Escaped};
use crate::{
    campus::{
        Building, Campus, Rect, direction_of,
        plane::{rings, round_length, vec2},
    },
    formats::{language::Language, typeface::estimate},
    geometry::map_picture,
};

/// Across the drawing, in its own units.
const WIDTH: f32 = 400.0;
const PIXELS_PER_UNIT: f32 = 2.5;
/// CSS pixels: across a pin with the space round it, and the size of a name.
const PIN: f32 = 30.0;
const TEXT: f32 = 12.0;
/// CSS pixels across the map. Names keep their size, so more of them show from each of these on. page.css has the same.
const WIDTHS: [f32; 3] = [272.0, 400.0, 528.0];

/// A map that is being drawn for a page.
pub(crate) struct PageMap {
    ground: Rect,
    size: Vec2,
    layers: String,
    pins: String,
    /// The middles of the pins.
    spots: Vec<Vec2>,
    /// The ids of buildings that are named before any other.
    outlined: Vec<String>,
}

/// A building's name on a map.
pub(super) struct MapName {
    /// With a line break wherever it wraps.
    pub(super) text: String,
    /// Its middle, on the ground.
    pub(super) at: Vec2,
}

impl MapName {
    /// Those of the buildings on `ground`, with the `first` ids and then the most notable first.
    pub(super) fn all(campus: &Campus, ground: Rect, first: &[String], language: &Language) -> Vec<Self> {
        let mut buildings: Vec<&Building> = campus.buildings.within(ground).map(AsRef::as_ref).collect();
        buildings.sort_by(|a, b| b.prominence.total_cmp(&a.prominence).then(a.id.cmp(&b.id)));
        buildings.sort_by_key(|building| !first.contains(&building.id));
        let name = |building: &Building| {
            let text = estimate::wrapped(&estimate::shortened(building.names.name_in(language)?), 8.5);
            Some(Self { text, at: building.centre })
        };
        buildings.into_iter().filter_map(name).collect()
    }

    /// Takes room for it on `ground`, if that is clear of what is `taken`. `em` is in metres.
    pub(super) fn claim(&self, ground: Rect, em: f32, taken: &mut Vec<Rect>) -> bool {
        let half = estimate::size(&self.text) * em / 2.0;
        let room = Rect { min: self.at - half, max: self.at + half };
        let is_free = ground.union(room) == ground && !taken.iter().any(|other| other.overlaps(room));
        taken.extend(is_free.then(|| room.grown(em * 0.6)));
        is_free
    }
}

impl PageMap {
    pub(crate) fn new(campus: &Campus, ground: Rect) -> Result<Self> {
        let pixels = (ground.size() / ground.size().x * WIDTH).round() * PIXELS_PER_UNIT;
        Ok(Self::over(ground, &html::jpeg(&map_picture::draw(campus, ground, pixels.as_uvec2().into()), 85)?))
    }

    /// With a picture of that ground which is made already.
    pub(super) fn over(ground: Rect, address: &str) -> Self {
        let size = (ground.size() / ground.size().x * WIDTH).round();
        let mut map =
            Self { ground, size, layers: String::new(), pins: String::new(), spots: Vec::new(), outlined: Vec::new() };
        map.image(address);
        map
    }

    fn place(&self, point: Vec2) -> Vec2 {
        self.ground.share(point) * self.size
    }

    fn image(&mut self, address: &str) {
        let Vec2 { x, y } = self.size;
        self.layers += &format!(r#"<image width="{x}" height="{y}" preserveAspectRatio="none" href="{address}"/>"#);
    }

    /// Lays a picture of the same ground over the map.
    pub(crate) fn tint(&mut self, picture: &RgbaImage) -> Result<()> {
        self.image(&html::png(picture)?);
        Ok(())
    }

    fn path(&self, points: impl Iterator<Item = Vec2>) -> String {
        let mut points: Vec<Vec2> = points.map(|point| self.place(point)).collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.5);
        points.iter().fold("M".to_owned(), |path, Vec2 { x, y }| format!("{path} {x:.1} {y:.1}"))
    }

    pub(crate) fn line(&mut self, class: &str, points: &[Vec3]) {
        let path = self.path(points.iter().map(|point| point.xz()));
        self.layers += &format!(r#"<path class="casing" d="{path}"/><path class="{class}" d="{path}"/>"#);
    }

    pub(crate) fn outline(&mut self, class: &str, building: &Building) {
        self.outlined.push(building.id.clone());
        let shape = &building.outline.0;
        let closed =
            shape.iter().flat_map(rings).map(|ring| self.path(ring.coords().map(|&corner| vec2(corner))) + "Z");
        self.layers += &format!(r#"<path class="{class}" d="{}"/>"#, closed.collect::<String>());
    }

    /// A link to the element `id`. Where another pin is in the way it stands aside, on a leader.
    pub(crate) fn pin(&mut self, at: Vec2, number: usize, id: &str, title: &str) {
        let room = PIN * WIDTH / WIDTHS[0];
        let (at, sheet) = (self.place(at), Rect { min: Vec2::ZERO, max: self.size }.grown(-room / 2.0));
        let mut spiral = (0..2000).map(|i| sheet.clamp(at + direction_of(i as f32 * 2.4) * 6.0 * (i as f32).sqrt()));
        let is_free = |spot: &Vec2| self.spots.iter().all(|other| other.distance(*spot) >= room);
        // A full map takes no more, and the list beside it has them all.
        let Some(spot) = spiral.find(is_free) else { return };
        self.spots.push(spot);
        self.layers += &format!(r#"<path class="leader" d="M{:.1} {:.1} {:.1} {:.1}"/>"#, at.x, at.y, spot.x, spot.y);
        let (place, title) = (standing_at(spot / self.size), Escaped(title));
        self.pins += &format!(
            r##"<a class="pin" href="#{id}" style="{place}" title="{title}" aria-label="{number}: {title}">{number}</a>"##
        );
    }

    /// The most notable buildings that there is room for, at each width.
    fn names(&self, campus: &Campus, language: &Language) -> String {
        let (mut waiting, mut shown) = (MapName::all(campus, self.ground, &self.outlined, language), Vec::new());
        let mut html = String::new();
        for (tier, width) in WIDTHS.into_iter().enumerate() {
            let pixel = self.ground.size().x / width;
            let ground = Rect { max: self.ground.max - Vec2::Y * 26.0 * pixel, ..self.ground };
            let pin =
                |&spot: &Vec2| Rect::around(self.ground.min + spot / self.size * self.ground.size(), PIN / 2.0 * pixel);
            let mut taken: Vec<Rect> = self.spots.iter().map(pin).collect();
            shown.iter().for_each(|name: &MapName| _ = name.claim(ground, TEXT * pixel, &mut taken));
            for name in waiting.extract_if(.., |name| name.claim(ground, TEXT * pixel, &mut taken)) {
                let place = standing_at(self.ground.share(name.at));
                html +=
                    &format!(r#"<span class="tier-{tier}" dir="auto" style="{place}">{}</span>"#, Escaped(&name.text));
                shown.push(name);
            }
        }
        html
    }

    /// `description` is what a screen reader says of it.
    pub(crate) fn finish(self, campus: &Campus, description: &str, language: &Language) -> String {
        let (metres, names) = (round_length(self.ground.size().x / 4.0), self.names(campus, language));
        let (Self { size: Vec2 { x, y }, layers, pins, .. }, bar) = (&self, metres / self.ground.size().x * 100.0);
        format!(
            r#"<div class="map"><svg viewBox="0 0 {x} {y}" role="img" aria-label="{}">{layers}</svg><div class="names" aria-hidden="true">{names}<span class="scale" style="width:{bar:.1}%">{}</span><span class="north">↑ {}</span></div>{pins}</div>"#,
            Escaped(description),
            Escaped(&language.distance(metres)),
            Escaped(&language.text("map-north")),
        )
    }
}

/// A style, for shares of the map's width and height.
fn standing_at(share: Vec2) -> String {
    format!("left:{:.2}%;top:{:.2}%", share.x * 100.0, share.y * 100.0)
}
