//! The campus as a printed map, north up and without lettering.

use geo::Polygon;
use glam::{Vec2, Vec3Swizzles};
use image::{Rgba, RgbaImage};

use crate::{
    campus::{BarrierKind, Campus, Rect, Surface, Way, WayKind, access::SiteShape, direction_of, plane::edges},
    formats::style::Colour,
};

/// The colour of all that lies past the map's bounds.
pub const BEYOND: Colour = Colour::hex(0xe9e4d8);
const LAND: Colour = Colour::hex(0xe2e6cb);
const TREE: Colour = Colour::hex(0xb5c99a);
const NAMED: Colour = Colour::hex(0xcf9f80);
const UNNAMED: Colour = Colour::hex(0xd5c3ae);
/// The colour of what a plan closes.
pub const CLOSED: Colour = Colour::hex(0xd0402b);
/// Samples along each side of a pixel.
const SAMPLES: usize = 2;

/// The part of the campus in `rect`, which should have the same shape as the picture.
pub fn draw(campus: &Campus, rect: Rect, [width, height]: [u32; 2]) -> RgbaImage {
    let mut sheet = MapCanvas::new(rect, width as usize * SAMPLES, height as usize * SAMPLES);
    let pixel = rect.size().x / width as f32;
    let Rect { min, max } = campus.extent;
    sheet.fill_corners(&[min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], LAND);

    let mut areas: Vec<usize> = campus.areas.indices_in(rect).collect();
    areas.sort_unstable_by_key(|&i| (campus.areas[i].surface, i));
    for area in areas.into_iter().map(|i| &campus.areas[i]) {
        sheet.fill(edges(&area.outline), colour_of(area.surface));
    }
    for tree in campus.trees.within(rect).filter(|tree| tree.radius > pixel) {
        sheet.dot(tree.at, tree.radius * 0.7, TREE);
    }
    draw_ways(&mut sheet, campus.ways.within(rect).collect(), pixel);
    let is_drawn = |kind| pixel < 1.0 && !matches!(kind, BarrierKind::Fence | BarrierKind::Works);
    for barrier in campus.barriers.within(rect).filter(|barrier| is_drawn(barrier.kind)) {
        sheet.stroke(barrier.points.iter().copied(), barrier.thickness.max(pixel), Colour::hex(0x9aa583));
    }
    for building in campus.buildings.within(rect) {
        let colour = if building.names.name.is_some() { NAMED } else { UNNAMED };
        for polygon in &building.outline.0 {
            sheet.fill(edges(polygon), colour);
            if pixel < 3.0 {
                sheet.outline(polygon, pixel * 0.8, colour.scaled(0.78));
            }
        }
    }
    for closure in campus.closures_in_force() {
        draw_closure(&mut sheet, &closure.shape, pixel);
    }
    sheet.into_image()
}

/// Wide enough to be seen at any scale.
fn draw_closure(sheet: &mut MapCanvas, shape: &SiteShape, pixel: f32) {
    match shape {
        SiteShape::Point { at, radius } => sheet.dot(*at, radius.max(3.0 * pixel), CLOSED),
        SiteShape::Strip { points, width } => sheet.stroke(points.iter().copied(), width.max(3.0 * pixel), CLOSED),
        SiteShape::Area(outline) => {
            sheet.fill(edges(outline), Colour::hex(0xf0b9aa));
            sheet.outline(outline, 2.0 * pixel, CLOSED);
        }
    }
}

/// Every casing goes down before any surface, so that junctions are open.
fn draw_ways(sheet: &mut MapCanvas, mut ways: Vec<&Way>, pixel: f32) {
    ways.sort_by_key(|way| way.kind == WayKind::Steps);
    let line = |way: &Way| way.points.iter().map(|point| point.xz()).collect::<Vec<_>>();
    for way in ways.iter().filter(|way| way.width > pixel * 1.5) {
        sheet.stroke(line(way), way.width + pixel * 1.4, Colour::hex(0xcbc4b0));
    }
    for way in ways {
        let colour = match way.kind {
            WayKind::Motorway => 0xf0dcae,
            WayKind::Steps => 0xdcbfa6,
            WayKind::Road | WayKind::Service | WayKind::Path => 0xfffcf4,
        };
        sheet.stroke(line(way), way.width.max(pixel * 0.7), Colour::hex(colour));
    }
}

fn colour_of(surface: Surface) -> Colour {
    Colour::hex(match surface {
        Surface::Meadow => 0xdae2bd,
        Surface::Wood => 0xbdd0a4,
        Surface::Lawn => 0xcfdfb0,
        Surface::Bed => 0xc6d3a2,
        Surface::Sand => 0xefe3bd,
        Surface::Track => 0xe0b5a0,
        Surface::Pitch | Surface::Court => 0xb7d5ae,
        Surface::Water => 0xa9cbd9,
        Surface::Gravel | Surface::Paving | Surface::Brick => 0xf5efe1,
        Surface::Asphalt => 0xe0dcd3,
    })
}

/// Samples that polygons are painted on, in the campus's own metres.
struct MapCanvas {
    origin: Vec2,
    scale: Vec2,
    width: usize,
    height: usize,
    samples: Vec<Colour>,
    /// The row and x of each place where the polygon being filled crosses the middle of a row.
    crossings: Vec<(usize, f32)>,
}

impl MapCanvas {
    fn new(rect: Rect, width: usize, height: usize) -> Self {
        let scale = Vec2::new(width as f32, height as f32) / rect.size();
        Self { origin: rect.min, scale, width, height, samples: vec![BEYOND; width * height], crossings: Vec::new() }
    }

    fn fill(&mut self, edges: impl Iterator<Item = [Vec2; 2]>, colour: Colour) {
        let first_past = |at: f32, count: usize| ((at + 0.5) as usize).min(count);
        self.crossings.clear();
        for edge in edges {
            let [a, b] = edge.map(|point| (point - self.origin) * self.scale);
            let rows = first_past(a.y.min(b.y), self.height)..first_past(a.y.max(b.y), self.height);
            self.crossings.extend(rows.map(|row| (row, a.x + (b.x - a.x) * (row as f32 + 0.5 - a.y) / (b.y - a.y))));
        }
        self.crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(row, from), (_, to)] in self.crossings.as_chunks::<2>().0 {
            let span = first_past(from, self.width)..first_past(to, self.width);
            self.samples[row * self.width..][span].fill(colour);
        }
    }

    fn fill_corners(&mut self, corners: &[Vec2], colour: Colour) {
        self.fill((0..corners.len()).map(|i| [corners[i], corners[(i + 1) % corners.len()]]), colour);
    }

    fn dot(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let corner = |i| centre + direction_of(i as f32 / 16.0 * std::f32::consts::TAU) * radius;
        self.fill_corners(&std::array::from_fn::<_, 16, _>(corner), colour);
    }

    fn segment(&mut self, [a, b]: [Vec2; 2], width: f32, colour: Colour) {
        let side = (b - a).normalize_or_zero().perp() * width / 2.0;
        self.fill_corners(&[a + side, b + side, b - side, a - side], colour);
    }

    fn stroke(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, colour: Colour) {
        let mut last = None;
        for point in points {
            if let Some(last) = last.replace(point) {
                self.segment([last, point], width, colour);
            }
            if width * self.scale.x > 4.0 {
                self.dot(point, width / 2.0, colour);
            }
        }
    }

    fn outline(&mut self, polygon: &Polygon, width: f32, colour: Colour) {
        edges(polygon).for_each(|edge| self.segment(edge, width, colour));
    }

    fn into_image(self) -> RgbaImage {
        RgbaImage::from_fn((self.width / SAMPLES) as u32, (self.height / SAMPLES) as u32, |x, y| {
            let first = (y as usize * self.width + x as usize) * SAMPLES;
            let mean = |channel: usize| {
                let sample =
                    |i: usize| usize::from(self.samples[first + i / SAMPLES * self.width + i % SAMPLES].0[channel]);
                ((0..SAMPLES * SAMPLES).map(sample).sum::<usize>() / (SAMPLES * SAMPLES)) as u8
            };
            Rgba([mean(0), mean(1), mean(2), 255])
        })
    }
}
