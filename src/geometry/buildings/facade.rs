//! Composing a part's walls into panels, so that every window is whole and clear of the ground, of doors and of
//! lower roofs.

use geo::Polygon;
use glam::{Vec2, Vec3Swizzles};

use super::{
    context::WallContext,
    frame::WallFrame,
    layout::{self, Role, Stretch, WallClass, WallPlan},
    schemes::{Finish, Order, Relief, Scheme},
};
use crate::{
    campus::{
        BuildingPart,
        plane::{distance_to_segment, edges, outward, rings, vec2},
        seed,
    },
    formats::style::{BuildingForm, FacadeStyle},
    geometry::{Bay, Detail},
};

/// The share of a storey that lies under every window.
pub(super) const SILL: f32 = 0.2;
/// Edges that turn by less than the angle with this cosine are one curved wall.
const SMOOTH: f32 = 0.94;
/// At each level of detail, how many bays are fitted to the ground as one.
const BAYS_AT_A_TIME: [usize; 3] = [6, 2, 1];
/// Metres up the tallest window of a hall.
const TALLEST_WINDOW: f32 = 16.0;

/// The walls of one part, and their division into storeys.
pub(super) struct Facade<'a> {
    pub(super) context: &'a WallContext<'a>,
    pub(super) part: &'a BuildingPart,
    pub(super) scheme: Scheme,
    /// The elevation of the lowest floor.
    pub(super) bottom: f32,
    pub(super) storey: f32,
    pub(super) rows: f32,
    /// The storeys that a hall's tall windows run through.
    pub(super) hall: Option<[f32; 2]>,
    pub(super) is_glazed: bool,
    bay: f32,
    /// Metres across the part's wings, roughly.
    pub(super) depth: f32,
}

/// A wall from corner to corner, which may curve.
pub(super) struct Wall {
    pub(super) points: Vec<Vec2>,
    pub(super) class: WallClass,
    pub(super) length: f32,
    pub(super) stretches: Vec<Stretch>,
    pub(super) seed: u32,
}

/// Neighbouring bays of a stretch that are alike.
pub(super) struct Panel {
    /// Metres along the wall.
    pub(super) span: [f32; 2],
    /// The lowest storey with windows, and whether the one below has room for small, high ones.
    pub(super) first_row: f32,
    pub(super) has_basement: bool,
    /// The lowest and the highest ground.
    pub(super) ground: [f32; 2],
}

impl<'a> Facade<'a> {
    /// None if the part has no height.
    pub(super) fn of(context: &'a WallContext<'a>, part: &'a BuildingPart) -> Option<Self> {
        let (scheme, height) =
            (Scheme::of(part, context.seed), Some(part.eaves - part.bottom).filter(|&own| own > 0.0)?);
        let plausible = (0.7 * scheme.storey..1.6 * scheme.storey).contains(&part.storey());
        let rows = if plausible { f32::from(part.floors) } else { (height / scheme.storey).round().max(1.0) };
        let storey = height / rows;
        let is_hall = matches!(scheme.form, BuildingForm::Hall | BuildingForm::Chapel)
            || scheme.relief == Relief::Pinnacles && rows >= 3.0;
        let hall = (is_hall && scheme.order != Order::Uniform && height > 5.5).then(|| {
            let from = f32::from(rows >= 3.0 && part.bottom <= 0.0 && scheme.form != BuildingForm::Chapel);
            [from, rows.min(from + (TALLEST_WINDOW / storey).round())]
        });
        let bay = match hall {
            Some([from, to]) => ((to - from) * storey / Bay::TALL).max(3.0),
            None => storey.max(2.0) * scheme.aspect,
        };
        let is_glazed = part.style != FacadeStyle::Blank && storey > 2.0 && !part.form.is_tower();
        let quarter = edges(&part.outline).map(|[a, b]| a.distance(b)).sum::<f32>() / 4.0;
        let area = geo::Area::unsigned_area(&part.outline) as f32;
        let depth = quarter - (quarter * quarter - area).max(0.0).sqrt();
        let bottom = context.building.base + part.bottom;
        Some(Self { context, part, scheme, bottom, storey, rows, hall, is_glazed, bay, depth })
    }

    /// The elevation of a storey's floor.
    pub(super) fn level(&self, row: f32) -> f32 {
        self.bottom + row * self.storey
    }

    pub(super) fn top(&self) -> f32 {
        self.level(self.rows)
    }

    pub(super) fn is_grounded(&self) -> bool {
        self.part.bottom <= 0.0
    }

    pub(super) fn walls(&self, outline: &Polygon) -> Vec<Wall> {
        (0..).zip(wall_lines(outline)).map(|(i, points)| self.wall(points, seed::mix(self.context.seed, i))).collect()
    }

    fn wall(&self, points: Vec<Vec2>, seed: u32) -> Wall {
        let length: f32 = points.array_windows().map(|[a, b]| a.distance(*b)).sum();
        let doors = &self.context.building.doors;
        let mut mains = doors.iter().enumerate().filter(|(i, door)| (*i == 0 || door.main) && !door.borrowed);
        let door = mains.find_map(|(_, door)| distance_along(&points, door.at.xz())).filter(|_| self.is_grounded());
        let facing = outward([points[0], points[points.len() - 1]]);
        let class = match doors.first().map_or(0.0, |door| door.facing.dot(facing)) {
            _ if door.is_some() => WallClass::Front,
            _ if (0.6..1.3).contains(&(length / self.depth)) && self.is_long() => WallClass::End,
            0.7.. => WallClass::Front,
            ..-0.7 => WallClass::Rear,
            _ => WallClass::Side,
        };
        let (chance, is_far) = (seed::unit(seed, 1), self.context.detail == Detail::Far);
        let stretches = if self.is_glazed && !self.context.is_photographed(points[0].midpoint(points[1])) {
            layout::stretches(
                &self.scheme,
                &WallPlan { length, bay: self.bay, class, door, rows: self.rows, chance, is_far },
            )
        } else {
            vec![Stretch { span: [0.0, length], role: Role::Blank, bays: 1 }]
        };
        Wall { points, class, length, stretches, seed }
    }

    fn is_long(&self) -> bool {
        self.depth < 24.0 && geo::Area::unsigned_area(&self.part.outline) as f32 > 1.8 * self.depth * self.depth
    }

    pub(super) fn panels(&self, wall: &Wall, stretch: &Stretch) -> Vec<Panel> {
        let (context, mut panels) = (self.context, Vec::<Panel>::new());
        let step = context.detail.pick(BAYS_AT_A_TIME);
        for i in (0..stretch.bays).step_by(step) {
            let span = [i, (i + step).min(stretch.bays)].map(|i| stretch.span[0] + i as f32 * stretch.bay());
            let samples = [0.15, 0.5, 0.85].map(|t| wall.locate(span[0] + (span[1] - span[0]) * t));
            let heights = samples.map(|(at, _)| context.terrain.height(at));
            let ground = [heights[0].min(heights[1]).min(heights[2]), heights[0].max(heights[1]).max(heights[2])];
            let (first_row, has_basement) = if stretch.role == Role::Blank {
                (self.rows, false)
            } else {
                let abutting = samples.map(|(at, facing)| context.abutment(self.part, at + facing * 0.3));
                let doorway = context.doorway(samples[1].0, (span[1] - span[0]) / 2.0 - stretch.bay() * 0.22);
                let hidden = abutting.into_iter().fold(ground[1].max(doorway), f32::max);
                let (hidden_rows, lowest) =
                    ((hidden - self.bottom) / self.storey, if self.is_grounded() { -8.0 } else { 0.0 });
                let first_row = (hidden_rows - SILL).ceil().clamp(lowest, self.rows);
                let is_half_buried = hidden == ground[1] && self.is_grounded() && first_row - hidden_rows > 0.47;
                (
                    first_row,
                    is_half_buried
                        && context.detail > Detail::Far
                        && self.hall.is_none_or(|[from, _]| first_row <= from),
                )
            };
            match panels.last_mut() {
                Some(last)
                    if (last.first_row, last.has_basement) == (first_row, has_basement)
                        && (last.ground[1] - ground[1]).abs() < 1.0 =>
                {
                    last.span[1] = span[1];
                    last.ground[0] = last.ground[0].min(ground[0]);
                }
                _ => panels.push(Panel { span, first_row, has_basement, ground }),
            }
        }
        panels
    }

    /// What fills a bay of `stretch` at a storey, and what the wall round it is faced with.
    pub(super) fn bay_at(&self, wall: &Wall, stretch: &Stretch, row: f32) -> (Option<Bay>, Finish) {
        let Scheme { storeys: [base, odd, even, top], body, accent, relief, style, .. } = self.scheme;
        let is_far = self.context.detail == Detail::Far;
        let is_base = row < 1.0 && self.is_grounded() && !is_far;
        let is_formal = self.scheme.is_formal();
        let finish = match stretch.role {
            Role::Centre | Role::Stair if !(is_formal && is_base && accent == body) => accent,
            _ if is_base && self.rows > 2.0 && self.hall.is_none() => self.scheme.base,
            _ => body,
        };
        let has_shops = self.context.building.has_shops && wall.class == WallClass::Front && self.hall.is_none();
        let bay = match stretch.role {
            Role::Blank => return (None, finish),
            Role::Stair if matches!(style, FacadeStyle::Gallery | FacadeStyle::Screened) => Bay::Lattice,
            Role::Stair => Bay::Stair,
            Role::Service => Bay::Service,
            Role::Centre if !is_formal => Bay::Curtain,
            _ if self.hall.is_some_and(|[_, to]| row >= to) => return (None, finish),
            _ if self.hall.is_some_and(|[from, _]| row >= from) => self.scheme.hall,
            _ if is_base && row == 0.0 && has_shops => Bay::Shop,
            Role::Balconies if !is_base => Bay::Loggia,
            _ if relief == Relief::Galleries && self.has_galleries(wall) => Bay::Gallery,
            // Glass down to the floor is for the sides that visitors come to.
            _ if is_base && base == Bay::Lobby && (row < 0.0 || wall.class == WallClass::Rear) => odd,
            _ if is_base => base,
            _ if is_far => {
                if is_formal {
                    even
                } else {
                    odd
                }
            }
            _ if row == self.rows - 1.0 && self.rows > 3.0 && top != odd => top,
            // A formal front has one grand floor, and a staggered one alternates all the way up.
            _ if row == 1.0 && self.is_grounded() || !is_formal && row % 2.0 == 1.0 => odd,
            _ => even,
        };
        (Some(bay), finish)
    }

    /// Corridors run along one side of a wing.
    pub(super) fn has_galleries(&self, wall: &Wall) -> bool {
        wall.length > 12.0 && matches!(wall.class, WallClass::Front | WallClass::Side) && self.hall.is_none()
    }

    /// The frame at the middle of a straight stretch of wall with nothing against it.
    pub(super) fn open_frame(&self, wall: &Wall, span: [f32; 2]) -> Option<WallFrame> {
        let [start, middle, end] = [0.0, 0.5, 1.0].map(|t| wall.locate(span[0] + (span[1] - span[0]) * t).0);
        let frame = WallFrame::of([start, end]);
        let half = (span[1] - span[0]) * 0.45;
        let is_clear = [-half, 0.0, half]
            .iter()
            .all(|&along| self.context.abutment(self.part, frame.ground(along, 0.4)) == f32::MIN);
        (distance_to_segment(middle, [start, end]) < 0.08 && frame.out != Vec2::ZERO && is_clear).then_some(frame)
    }
}

impl Stretch {
    /// Metres along one bay.
    pub(super) fn bay(&self) -> f32 {
        (self.span[1] - self.span[0]) / self.bays as f32
    }
}

impl Wall {
    /// The point `along` metres into it, and the way that it faces there.
    pub(super) fn locate(&self, mut along: f32) -> (Vec2, Vec2) {
        let mut found = (self.points[0], Vec2::X);
        for &[a, b] in self.points.array_windows() {
            let length = a.distance(b);
            found = (a.lerp(b, (along / length.max(1e-6)).min(1.0)), outward([a, b]));
            along -= length;
            if along <= 0.0 {
                break;
            }
        }
        found
    }

    pub(super) fn frame_at(&self, along: f32) -> WallFrame {
        let (at, facing) = self.locate(along);
        WallFrame::new(at, facing)
    }

    /// The straight pieces of a span: the ends of each, and how far along the wall those are.
    pub(super) fn pieces(&self, span: [f32; 2]) -> impl Iterator<Item = ([Vec2; 2], [f32; 2])> {
        let mut end = 0.0;
        self.points.array_windows().filter_map(move |&[a, b]| {
            let start = end;
            end += a.distance(b);
            let span = [span[0].max(start), span[1].min(end)];
            (span[1] - span[0] > 1e-4).then(|| (span.map(|along| a.lerp(b, (along - start) / (end - start))), span))
        })
    }
}

/// Metres along a line to a point that lies on it.
fn distance_along(line: &[Vec2], point: Vec2) -> Option<f32> {
    let on = line.array_windows().position(|&edge| distance_to_segment(point, edge) < 0.1)?;
    Some(line[..=on].array_windows().map(|[a, b]| a.distance(*b)).sum::<f32>() + line[on].distance(point))
}

/// The line of each wall, from corner to corner.
pub(super) fn wall_lines(outline: &Polygon) -> impl Iterator<Item = Vec<Vec2>> {
    rings(outline).flat_map(|ring| runs(&Vec::from_iter(ring.0.iter().copied().map(vec2))))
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
