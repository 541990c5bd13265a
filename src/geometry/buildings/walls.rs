//! Walls, divided so that every window is whole and clear of the ground, of doors and of lower roofs.

use geo::{Contains, Polygon};
use glam::{Vec2, Vec3Swizzles};

use super::{doors, mouldings, upright};
use crate::{
    campus::{
        Bounded, Building, BuildingPart, Campus, FloorTriangle, Layer, Rect, Terrain,
        plane::{coord, outward, rings, vec2},
        seed,
    },
    formats::style::{Colour, FacadeStyle, RoofShape},
    geometry::{Detail, MeshData, Skin, textures::SKIN_METRES},
};

/// The share of a storey that lies under every window.
const SILL: f32 = 0.2;
/// Edges that turn by less than the angle with this cosine are one curved wall.
const SMOOTH: f32 = 0.94;
const PLINTH_HEIGHT: f32 = 0.5;
/// At each level of detail, how far a bay may widen to fill its wall, and how many bays are fitted to the ground as one.
const MOST_BAY_STRETCH: [f32; 3] = [2.0, 1.15, 1.15];
const BAYS_AT_A_TIME: [usize; 3] = [6, 1, 1];

/// What a building's walls meet.
pub(crate) struct WallContext<'a> {
    terrain: &'a Terrain,
    floor_triangles: &'a Layer<FloorTriangle>,
    building: &'a Building,
    detail: Detail,
    /// Parts that stand on the ground near by, the building's own among them.
    neighbours: Layer<Abutment<'a>>,
    doorways: Layer<Doorway>,
}

/// A part that may stand against a wall, and the elevation of its top.
struct Abutment<'a> {
    part: &'a BuildingPart,
    top: f32,
}

impl Bounded for Abutment<'_> {
    fn rect(&self) -> Rect {
        self.part.rect()
    }
}

/// The stretch of wall that a door keeps free of windows, and the elevation of its top.
struct Doorway {
    at: Vec2,
    half_width: f32,
    top: f32,
}

impl Bounded for Doorway {
    fn rect(&self) -> Rect {
        Rect::around(self.at, self.half_width)
    }
}

impl<'a> WallContext<'a> {
    pub(crate) fn new(campus: &'a Campus, building: &'a Building, detail: Detail) -> Self {
        let (mut neighbours, mut doorways) = (Vec::new(), Vec::new());
        if detail > Detail::Far {
            let others = campus.buildings.within(building.rect().grown(0.5)).map(|other| &**other);
            for other in others.filter(|other| other.id != building.id).chain([building]) {
                for part in other.built_parts().iter().filter(|part| part.bottom <= 0.0 && !part.canopy) {
                    let roof = part.roof.filter(|roof| roof.shape != RoofShape::Flat).map_or(0.0, |roof| roof.height);
                    neighbours.push(Abutment { part, top: other.base + part.eaves + roof * 0.7 });
                }
            }
            doorways.extend(building.doors.iter().map(|door| {
                let size = doors::clearance(building, door);
                Doorway { at: door.at.xz(), half_width: size.x / 2.0, top: door.at.y + size.y }
            }));
        }
        Self {
            terrain: &campus.terrain,
            floor_triangles: &campus.floor_triangles,
            building,
            detail,
            neighbours: Layer::new(neighbours),
            doorways: Layer::new(doorways),
        }
    }

    /// The top of whatever stands against a wall of `part` at `point`.
    fn abutment(&self, part: &BuildingPart, point: Vec2) -> f32 {
        self.neighbours.within(Rect::around(point, 0.0)).fold(f32::MIN, |top, other| {
            let is_higher = other.top > top && !std::ptr::eq(other.part, part);
            if is_higher && other.part.outline.contains(&coord(point)) { other.top } else { top }
        })
    }
}

/// The height of a storey that the style's texture was drawn for, and a bay's width as a share of it.
fn proportions(style: FacadeStyle) -> (f32, f32) {
    match style {
        FacadeStyle::House => (2.9, 1.1),
        FacadeStyle::Residence => (3.1, 1.05),
        FacadeStyle::Shed => (4.2, 1.15),
        FacadeStyle::CarPark => (3.0, 1.8),
        FacadeStyle::Stone | FacadeStyle::Classical => (4.3, 0.92),
        _ => (3.7, 0.92),
    }
}

pub(crate) fn add(mesh: &mut MeshData, context: &WallContext, part: &BuildingPart, outline: &Polygon, seed: u32) {
    let (usual, aspect) = proportions(part.style);
    let height = part.eaves - part.bottom;
    if height <= 0.0 {
        return;
    }
    let plausible = (0.7 * usual..1.6 * usual).contains(&(height / f32::from(part.floors)));
    let rows = if plausible { f32::from(part.floors) } else { (height / usual).round().max(1.0) };
    let storey = height / rows;
    let bottom = context.building.base + part.bottom;
    let glazed = part.style != FacadeStyle::Blank && storey > 2.0;
    let wall = Wall { context, part, bottom, storey, rows, bay: storey.max(2.0) * aspect, glazed };
    for ring in rings(outline) {
        let points: Vec<Vec2> = ring.0.iter().copied().map(vec2).collect();
        for (i, run) in runs(&points).iter().enumerate() {
            wall.add_run(mesh, run, (seed::mix(seed, i as u32) % 256) as f32);
        }
        if context.detail > Detail::Far && glazed {
            mouldings::add(mesh, part, &points, bottom, storey, context.detail);
        }
    }
}

/// A closed ring, broken at its corners.
fn runs(ring: &[Vec2]) -> Vec<Vec<Vec2>> {
    let count = ring.len().saturating_sub(1);
    let heading = |i: usize| (ring[i % count + 1] - ring[i % count]).normalize_or_zero();
    let corner = |i: usize| heading(i + count - 1).dot(heading(i)) < SMOOTH;
    let first = (0..count).find(|&i| corner(i)).unwrap_or(0);
    let mut runs: Vec<Vec<Vec2>> = Vec::new();
    for i in first..first + count {
        match runs.last_mut() {
            Some(run) if !corner(i) => run.push(ring[i % count + 1]),
            _ => runs.push(vec![ring[i % count], ring[i % count + 1]]),
        }
    }
    runs
}

struct Wall<'a> {
    context: &'a WallContext<'a>,
    part: &'a BuildingPart,
    /// The elevation of the lowest floor.
    bottom: f32,
    storey: f32,
    rows: f32,
    bay: f32,
    glazed: bool,
}

/// Neighbouring bays that are alike.
struct Panel {
    /// Metres along the run.
    span: [f32; 2],
    /// The lowest storey with windows.
    first_row: f32,
    ground: [f32; 2],
}

impl Wall<'_> {
    /// `shift` is a whole number of bays, which varies the blinds and lights from wall to wall.
    fn add_run(&self, mesh: &mut MeshData, run: &[Vec2], shift: f32) {
        let length: f32 = run.windows(2).map(|edge| edge[0].distance(edge[1])).sum();
        let bays = if self.glazed { (length / self.bay + 0.15).floor() } else { 0.0 };
        let widest = self.context.detail.pick(MOST_BAY_STRETCH);
        let bay = if bays > 0.0 { (length / bays).min(self.bay * widest) } else { self.bay };
        let margin = (length - bays * bay) / 2.0;
        let panels = self.panels(run, length, margin, bays as usize, bay);

        let mut start = 0.0;
        for edge in run.windows(2) {
            let end = start + edge[0].distance(edge[1]);
            for panel in &panels {
                let span = [panel.span[0].max(start), panel.span[1].min(end)];
                if span[1] - span[0] > 1e-4 {
                    let ends = span.map(|along| edge[0].lerp(edge[1], (along - start) / (end - start)));
                    self.add_panel(mesh, panel, ends, [1, 0].map(|i| shift + bays - (span[i] - margin) / bay));
                }
            }
            start = end;
        }
        if self.context.detail == Detail::Near && self.part.style == FacadeStyle::Stone && self.part.bottom <= 0.0 {
            for (at, facing) in (1..bays as usize).map(|i| locate(run, margin + i as f32 * bay)) {
                let free = self.context.abutment(self.part, at + facing * 0.3) == f32::MIN;
                if free && self.doorway(at, 0.5) == f32::MIN {
                    let heights = [self.context.terrain.height(at), self.bottom + self.storey * (self.rows - 0.3)];
                    mouldings::add_buttress(mesh, self.part, at, facing, heights);
                }
            }
        }
    }

    fn panels(&self, run: &[Vec2], length: f32, margin: f32, bays: usize, bay: f32) -> Vec<Panel> {
        let mut panels: Vec<Panel> = Vec::new();
        let mut add = |span: [f32; 2], glazed: bool| {
            if span[1] - span[0] < 1e-3 {
                return;
            }
            let samples = [0.15, 0.5, 0.85].map(|t| locate(run, span[0] + (span[1] - span[0]) * t));
            let heights = samples.map(|(at, _)| self.context.terrain.height(at));
            let ground = [heights[0].min(heights[1]).min(heights[2]), heights[0].max(heights[1]).max(heights[2])];
            let first_row = if glazed {
                let hidden = samples.map(|(at, facing)| self.context.abutment(self.part, at + facing * 0.3));
                let hidden = hidden.into_iter().fold(ground[1].max(self.doorway(samples[1].0, bay * 0.4)), f32::max);
                let lowest = if self.part.bottom > 0.0 { 0.0 } else { -8.0 };
                ((hidden - self.bottom) / self.storey - SILL).ceil().clamp(lowest, self.rows)
            } else {
                self.rows
            };
            match panels.last_mut() {
                Some(last) if last.first_row == first_row && (last.ground[1] - ground[1]).abs() < 1.0 => {
                    last.span[1] = span[1];
                    last.ground[0] = last.ground[0].min(ground[0]);
                }
                _ => panels.push(Panel { span, first_row, ground }),
            }
        };
        add([0.0, margin], false);
        let step = self.context.detail.pick(BAYS_AT_A_TIME);
        for i in (0..bays).step_by(step) {
            add([i, (i + step).min(bays)].map(|i| margin + i as f32 * bay), true);
        }
        add([length - margin, length], false);
        panels
    }

    /// The top of a doorway within `reach` of `point`.
    fn doorway(&self, point: Vec2, reach: f32) -> f32 {
        let near = self.context.doorways.within(Rect::around(point, reach));
        near.filter(|door| door.at.distance(point) < reach + door.half_width)
            .map(|door| door.top)
            .fold(f32::MIN, f32::max)
    }

    /// From the bottom up: plinth, blank wall, ground storey, upper storeys.
    fn add_panel(&self, mesh: &mut MeshData, panel: &Panel, ends: [Vec2; 2], u: [f32; 2]) {
        let BuildingPart { style, colour, .. } = *self.part;
        let row = |row: f32| self.bottom + row * self.storey;
        let (top, grounded, far) = (row(self.rows), self.part.bottom <= 0.0, self.context.detail == Detail::Far);
        // Distant ground is drawn coarsely, and may lie lower than the real one.
        let mut y = if grounded { panel.ground[0].min(self.bottom) - if far { 4.0 } else { 2.0 } } else { self.bottom };
        // A tunnel's ceiling lies close under the ground.
        if grounded && self.context.floor_triangles.within(Rect::of_points(ends)).any(|floor| floor.tier.is_sunken()) {
            y = y.max(panel.ground[0].min(self.bottom) - 0.3);
        }
        let mut rise = |to: f32, skin: Skin, colour: Colour| {
            let to = to.min(top);
            if to > y + 1e-3 {
                let (heights, scale) = ([y, to], if matches!(skin, Skin::Wall(_)) { SKIN_METRES } else { 1.0 });
                let v = heights.map(|y| (y - self.bottom) / self.storey * scale);
                for vertex in upright(mesh, ends, heights, skin.paint(colour), u.map(|u| u * scale), v) {
                    let above_ground = vertex.position.y - panel.ground[1];
                    vertex.openness = (0.8 + above_ground * 0.04).clamp(0.65, 1.0);
                }
                y = to;
            }
        };
        if grounded && !far && self.glazed {
            let level = row((((panel.ground[1] - self.bottom) / self.storey - SILL).ceil()).min(0.0));
            let plinth = (level + PLINTH_HEIGHT).max(panel.ground[1] + 0.15).min(row(panel.first_row + SILL));
            rise(plinth, Skin::Wall(FacadeStyle::Classical), plinth_colour(colour));
        }
        if !far || panel.first_row > 0.0 {
            rise(row(panel.first_row), Skin::Wall(style), colour);
        }
        if grounded && !far && panel.first_row < 1.0 {
            rise(row(1.0), Skin::GroundStorey(style), colour);
        }
        rise(top, Skin::UpperStorey(style), colour);
    }
}

/// A dark stone that takes a little of the wall's hue.
fn plinth_colour(wall: Colour) -> Colour {
    Colour(std::array::from_fn(|i| wall.0[i] / 4 + [0x76, 0x73, 0x6b][i]))
}

/// The point `along` metres into a run, and the way that the wall faces there.
fn locate(run: &[Vec2], mut along: f32) -> (Vec2, Vec2) {
    let mut found = (run[0], Vec2::X);
    for edge in run.windows(2) {
        let length = edge[0].distance(edge[1]);
        found = (edge[0].lerp(edge[1], (along / length.max(1e-6)).min(1.0)), outward([edge[0], edge[1]]));
        along -= length;
        if along <= 0.0 {
            break;
        }
    }
    found
}
