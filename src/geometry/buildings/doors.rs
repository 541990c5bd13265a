//! Doorways, the porches that mark the main ones, and the signs over them.

use geo::{Distance, Euclidean, Point};
use glam::{Vec2, Vec3Swizzles};

use super::{
    context::WallContext,
    frame::{WallFrame, pictured},
    schemes::{Order, Scheme},
};
use crate::{
    campus::{
        Building, BuildingPart, Door,
        plane::{coord, distance_to_segment, edges},
        seed,
    },
    formats::style::{BuildingForm, Colour, FacadeStyle},
    geometry::{Bay, Detail, MeshData, Skin, Trim},
};

const JAMB: f32 = 0.26;
/// Metres before the wall that the leaves hang, which clears a frontispiece.
const LEAVES_OUT: f32 = 0.16;
/// Metres that a modern canopy and a stone porch reach out.
const CANOPY_OUT: f32 = 1.9;
const PORCH_OUT: f32 = 0.75;
const SIGN_HEIGHT: f32 = 0.5;
/// Signs go on no more doors than this.
const MOST_SIGNS: usize = 3;

/// How a door is marked.
#[derive(Clone, Copy, PartialEq)]
enum Porch {
    /// Jambs and a hood.
    Plain,
    /// Piers under a pediment.
    Pedimented,
    /// A moulded arch under a gable.
    Arched(Bay),
    /// A glazed screen under a canopy.
    Canopied,
}

struct Doorway {
    frame: WallFrame,
    /// The elevation of the threshold.
    sill: f32,
    scheme: Scheme,
    porch: Porch,
    /// The width and height of the leaves, and of the wall that the whole takes up.
    leaves: Vec2,
    size: Vec2,
}

/// The part that a door opens into.
fn host<'a>(building: &'a Building, door: &Door) -> Option<&'a BuildingPart> {
    let inside = Point(coord(door.at.xz() - door.facing * 0.2));
    let mut walled = building.built_parts().iter().filter(|part| !part.canopy && part.bottom <= 0.0);
    match building.parts.len() {
        1 => walled.next(),
        _ => walled.min_by_key(|part| (Euclidean.distance(&part.outline, &inside) * 10.0) as u32),
    }
}

impl Doorway {
    /// None where the wall is too low for a door, or is another building's.
    fn of(building: &Building, door: &Door) -> Option<Self> {
        let part = host(building, door).filter(|_| !door.borrowed)?;
        let (scheme, at) = (Scheme::of(part, seed::of_id(&building.id)), door.at.xz());
        let is_main = door.main || building.doors.first() == Some(door);
        let is_humble = scheme.form == BuildingForm::House
            || part.form.is_tower()
            || matches!(part.style, FacadeStyle::Shed | FacadeStyle::Blank | FacadeStyle::Glasshouse);
        let leaves = match (is_humble, is_main) {
            (true, _) => Vec2::new(1.3, 2.2),
            (false, true) => Vec2::new(2.2, 2.8),
            (false, false) => Vec2::new(1.7, 2.4),
        };
        let headroom = building.base + part.eaves - door.at.y;
        let leaves = leaves * ((headroom - JAMB) / leaves.y).min(1.0);
        let wall = edges(&part.outline).min_by_key(|&edge| distance_to_segment(at, edge).to_bits())?;
        let room = 2.0 * at.distance(wall[0]).min(at.distance(wall[1]));
        // A portico or an arcade that is already there is porch enough.
        let before = coord(at + door.facing * 1.5);
        let is_sheltered = building.parts.iter().any(|own| geo::Contains::contains(&own.outline, &before));
        let (porch, size) = match part.style {
            FacadeStyle::Stone | FacadeStyle::Gothic => (Porch::Arched(Bay::PointedPortal), Vec2::new(4.6, 5.4)),
            FacadeStyle::Romanesque => (Porch::Arched(Bay::RoundPortal), Vec2::new(4.6, 5.4)),
            _ if scheme.order == Order::Gabled && scheme.chance(44) < 0.5 => {
                (Porch::Arched(Bay::RoundPortal), Vec2::new(4.6, 5.4))
            }
            _ if scheme.is_formal() => (Porch::Pedimented, Vec2::new(4.0, 4.4)),
            _ => (Porch::Canopied, Vec2::new(room.clamp(3.0, 6.0), 3.3)),
        };
        let fits = is_main && !is_humble && !is_sheltered && size.x <= room + 0.5 && size.y + 0.2 < headroom;
        let (porch, size) = if fits { (porch, size) } else { (Porch::Plain, leaves + Vec2::new(2.0 * JAMB, JAMB)) };
        let frame = WallFrame::new(at, door.facing);
        (headroom > 1.7 + JAMB).then_some(Self { frame, sill: door.at.y, scheme, porch, leaves, size })
    }

    fn add(&self, mesh: &mut MeshData, detail: Detail) {
        let Self { frame, sill, ref scheme, leaves, size, .. } = *self;
        let colours: &[u32] = if scheme.is_formal() {
            &[0x6b4528, 0x57351f, 0x2f4a3c, 0x2c3e57, 0x6e2b28]
        } else {
            &[0x3b4045, 0x4b5258]
        };
        let (paint, whole) = (Skin::Door.paint(Colour::hex(seed::pick(scheme.seed, 1, colours))), [0.0, 1.0]);
        let about = |half: f32| [-half, half];
        pictured(mesh, frame.edge(about(leaves.x / 2.0), LEAVES_OUT), [sill, sill + leaves.y], paint, whole, whole);
        let (half, foot, top, stone) = (size.x / 2.0, sill - 1.0, sill + size.y, scheme.dressing());
        let sides = |width: f32| [[-half, width - half], [half - width, half]];
        let behind = |mesh: &mut MeshData, bay, trim, half: f32, bays: f32| {
            let paint = scheme.accent.bay(bay, trim);
            pictured(mesh, frame.edge(about(half), LEAVES_OUT - 0.02), [sill - 0.02, top], paint, [0.0, bays], whole);
        };
        match self.porch {
            Porch::Plain => {
                let frame_paint = if scheme.is_formal() { stone } else { Skin::Plain.paint(Trim::Charcoal.colour()) };
                for jamb in sides(JAMB).into_iter().filter(|_| detail == Detail::Near) {
                    frame.pier(mesh, jamb, [foot, top - JAMB], 0.25, frame_paint);
                }
                frame.block(mesh, about(half + JAMB / 2.0), [top - JAMB, top], self.sign_out() - 0.02, frame_paint);
            }
            Porch::Pedimented => {
                behind(mesh, Bay::Lobby, Trim::Stone, half - 0.5, 1.0);
                sides(0.6)
                    .into_iter()
                    .for_each(|pier| frame.pier(mesh, pier, [foot, top - 0.8], PORCH_OUT - 0.1, stone));
                frame.block(mesh, about(half + 0.1), [top - 0.8, top], PORCH_OUT, stone);
                frame.gable(mesh, about(half + 0.3), [top, top + 0.9], [0.0, PORCH_OUT + 0.15], [stone; 2]);
            }
            Porch::Arched(arch) => {
                behind(mesh, arch, Trim::Stone, half - 0.4, 1.0);
                sides(0.45).into_iter().for_each(|pier| frame.pier(mesh, pier, [foot, top], PORCH_OUT, stone));
                let rise = if arch == Bay::PointedPortal { 1.9 } else { 1.0 };
                frame.gable(mesh, about(half + 0.1), [top, top + rise], [0.0, PORCH_OUT + 0.05], [stone; 2]);
            }
            Porch::Canopied => {
                behind(mesh, Bay::Curtain, Trim::Charcoal, half - 0.3, (half * 0.6).round());
                let hue = if scheme.trim == Trim::Aluminium { Trim::White } else { scheme.trim };
                let metal = Skin::Plain.paint(hue.colour());
                sides(0.3).into_iter().for_each(|fin| frame.pier(mesh, fin, [foot, top], PORCH_OUT, metal));
                frame.block(mesh, about(half + 0.3), [top, top + 0.56], CANOPY_OUT, metal);
            }
        }
        if detail == Detail::Near {
            let threshold = [(0.35, foot), (0.35, sill + 0.03), (0.0, sill + 0.03)];
            frame.extrude(mesh, about(half - 0.2), &threshold, stone);
            for lamp in about(half - 0.22).into_iter().filter(|_| self.porch != Porch::Plain) {
                let front = WallFrame::new(frame.ground(lamp, PORCH_OUT - 0.1), frame.out);
                front.block(mesh, about(0.07), [sill + 2.2, sill + 2.6], 0.22, Skin::Glow.paint(Colour::hex(0xffe9c4)));
            }
        }
    }

    /// Metres before the wall that a sign hangs.
    fn sign_out(&self) -> f32 {
        0.02 + match self.porch {
            Porch::Plain if self.scheme.is_formal() => 0.36,
            Porch::Plain => 0.9,
            Porch::Pedimented => PORCH_OUT,
            Porch::Arched(_) => LEAVES_OUT,
            Porch::Canopied => CANOPY_OUT,
        }
    }

    /// The elevation of the foot of a sign, and the most that it may be wide.
    fn sign_place(&self) -> (f32, f32) {
        match self.porch {
            Porch::Plain => (self.sill + self.leaves.y + 0.03, 3.4),
            Porch::Pedimented => (self.sill + self.size.y - 0.65, self.size.x),
            Porch::Arched(_) => (self.sill + self.leaves.y + 0.03, 2.8),
            Porch::Canopied => (self.sill + self.size.y + 0.03, self.size.x),
        }
    }
}

/// The width and height of wall that a doorway keeps free of windows.
pub(super) fn clearance(building: &Building, door: &Door) -> Vec2 {
    Doorway::of(building, door).map_or(Vec2::ZERO, |doorway| doorway.size)
}

pub(super) fn add(mesh: &mut MeshData, context: &WallContext) {
    let shown = context.building.doors.iter().filter(|door| !context.is_photographed(door.at.xz()));
    shown.filter_map(|door| Doorway::of(context.building, door)).for_each(|doorway| doorway.add(mesh, context.detail));
}

/// The building's name, and the doorways to show it on.
pub(crate) struct Sign {
    pub(crate) text: String,
    doorways: Vec<Doorway>,
}

/// None for a building with no name or no door.
pub(crate) fn signs(building: &Building) -> Option<Sign> {
    let doors = building.doors.iter().enumerate().filter(|(i, door)| *i == 0 || door.main).take(MOST_SIGNS);
    let doorways: Vec<_> = doors.filter_map(|(_, door)| Doorway::of(building, door)).collect();
    Some(Sign { text: building.names.name.clone()?, doorways }).filter(|sign| !sign.doorways.is_empty())
}

impl Sign {
    /// The boards, for lettering of `aspect` (width over height).
    pub(crate) fn faces(&self, aspect: f32) -> MeshData {
        let mut mesh = MeshData::default();
        for doorway in &self.doorways {
            let (bottom, widest) = doorway.sign_place();
            let width = (SIGN_HEIGHT * aspect).min(widest);
            let edge = doorway.frame.edge([-width / 2.0, width / 2.0], doorway.sign_out());
            let paint = Skin::Door.paint(Colour::hex(0xffffff));
            pictured(&mut mesh, edge, [bottom, bottom + width / aspect], paint, [0.0, 1.0], [1.0, 0.0]);
        }
        mesh
    }
}
