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
    geometry::map_picture,
};

/// Across the drawing, in its own units.
const WIDTH: f32 = 400.0;
const PIXELS_PER_UNIT: f32 = 2.5;
/// Units between the middles of two pins, which keeps them apart on a phone.
const PIN_ROOM: f32 = 31.0;

/// A map that is being drawn for a page.
pub(crate) struct PageMap {
    ground: Rect,
    size: Vec2,
    layers: String,
    pins: String,
    /// What names must keep clear of.
    taken: Vec<Rect>,
    /// The ids of buildings that are named before any other.
    outlined: Vec<String>,
}

impl PageMap {
    pub(crate) fn new(campus: &Campus, ground: Rect) -> Result<Self> {
        let size = (ground.size() / ground.size().x * WIDTH).round();
        let picture = map_picture::draw(campus, ground, (size * PIXELS_PER_UNIT).as_uvec2().into());
        let mut map =
            Self { ground, size, layers: String::new(), pins: String::new(), taken: Vec::new(), outlined: Vec::new() };
        map.image(&html::jpeg(&picture, 85)?);
        Ok(map)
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
        let (at, sheet) = (self.place(at), Rect { min: Vec2::ZERO, max: self.size }.grown(-PIN_ROOM / 2.0));
        let mut spiral = (0..200).map(|i| sheet.clamp(at + direction_of(i as f32 * 2.4) * 6.0 * (i as f32).sqrt()));
        let is_free = |spot: &Vec2| self.taken.iter().all(|other| other.centre().distance(*spot) >= PIN_ROOM);
        let spot = spiral.find(is_free).unwrap_or(sheet.clamp(at));
        self.taken.push(Rect::around(spot, PIN_ROOM * 0.36));
        self.layers += &format!(r#"<path class="leader" d="M{:.1} {:.1} {:.1} {:.1}"/>"#, at.x, at.y, spot.x, spot.y);
        let (Vec2 { x, y }, title) = (spot / self.size * 100.0, Escaped(title));
        self.pins += &format!(
            r##"<a class="pin" href="#{id}" style="left:{x:.2}%;top:{y:.2}%" title="{title}" aria-label="{number}: {title}">{number}</a>"##
        );
    }

    /// Names the most notable buildings that there is room for.
    fn name_buildings(&mut self, campus: &Campus) {
        const LETTER: f32 = 8.5;
        let mut buildings: Vec<&Building> = campus.buildings.within(self.ground).map(AsRef::as_ref).collect();
        buildings.sort_by(|a, b| b.prominence.total_cmp(&a.prominence).then(a.id.cmp(&b.id)));
        buildings.sort_by_key(|building| !self.outlined.contains(&building.id));
        let sheet = Rect { min: Vec2::ZERO, max: self.size - Vec2::Y * 22.0 };
        for (name, at) in buildings.iter().filter_map(|building| Some((building.names.name.as_ref()?, building.centre)))
        {
            let letters: f32 = name.chars().map(|letter| if letter.len_utf8() > 2 { 1.0 } else { 0.56 }).sum();
            let (at, half) = (self.place(at), Vec2::new(letters, 1.2) * LETTER / 2.0);
            let room = Rect { min: at - half, max: at + half };
            let is_free = !self.taken.iter().any(|other| other.overlaps(room));
            if is_free && sheet.union(room) == sheet && half.x < WIDTH / 5.0 {
                self.taken.push(room.grown(LETTER * 1.3));
                self.layers += &format!(r#"<text x="{:.1}" y="{:.1}">{}</text>"#, at.x, at.y + 3.0, Escaped(name));
            }
        }
    }

    /// `description` is what a screen reader says of it.
    pub(crate) fn finish(mut self, campus: &Campus, description: &str) -> String {
        self.name_buildings(campus);
        let quarter = self.ground.size().x / 4.0;
        let metres = round_length(quarter);
        let (Self { size: Vec2 { x, y }, layers, pins, .. }, bar) = (&self, metres / quarter * WIDTH / 4.0);
        format!(
            r#"<div class="map"><svg viewBox="0 0 {x} {y}" role="img" aria-label="{}">{layers}<g transform="translate(10 {})"><path class="scale" d="M0 -4V0H{bar:.1}V-4"/><text x="{:.1}" y="-4">{metres} m</text><text x="{}" y="-2">↑ N</text></g></svg>{pins}</div>"#,
            Escaped(description),
            y - 9.0,
            bar / 2.0,
            x - 28.0,
        )
    }
}
