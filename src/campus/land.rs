//! Everything that lies or stands on the ground, other than buildings.

use geo::{MultiPolygon, Polygon};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    Bounded, Figure, Names, Rect, Source,
    access::{Access, Permission},
    seed,
};
pub use crate::formats::{landscape::Species, plan::TreeKind, scene::PropKind};

/// What the ground is made of. Where two overlap, the later one shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Surface {
    Meadow,
    Wood,
    Lawn,
    Bed,
    Sand,
    Track,
    Pitch,
    Court,
    Water,
    Gravel,
    Paving,
    Brick,
    Asphalt,
}

/// A patch of ground with one surface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub(crate) id: String,
    pub surface: Surface,
    /// Clipped to the map, in `geo`'s default orientation.
    pub outline: Polygon,
    /// A river or stream, whose surface falls; other water is level.
    pub flowing: bool,
}

/// Parking in the open. A building's own is in its accommodation.
#[derive(Clone, Debug, PartialEq)]
pub struct CarPark {
    pub id: String,
    pub name: Option<String>,
    pub outline: MultiPolygon,
    pub spaces: Figure,
}

impl CarPark {
    /// Gross square metres for each space, with its share of the aisles.
    pub(crate) const AREA_PER_SPACE: f64 = 28.0;
}

/// The class of a road or a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WayKind {
    /// Too fast to walk along.
    Motorway,
    Road,
    /// A drive, a car park aisle or a track.
    Service,
    Path,
    Steps,
}

impl WayKind {
    /// Whether vehicles use it.
    pub(crate) fn is_road(self) -> bool {
        !matches!(self, Self::Path | Self::Steps)
    }
}

/// Where a way lies in relation to the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tier {
    Ground,
    /// On a bridge, a ramp up to one or a pier.
    Deck,
    /// Below the ground and open to the sky, as the ramp or the steps down to a tunnel are.
    Cutting,
    Tunnel,
}

impl Tier {
    /// Whether it is part of an underpass.
    pub(crate) fn is_sunken(self) -> bool {
        matches!(self, Self::Cutting | Self::Tunnel)
    }
}

/// A road or path, or the piece of one that lies on one tier. Ways that meet have an equal point there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Way {
    pub id: String,
    pub name: Option<String>,
    /// Its names in other languages, each after its code.
    pub(crate) translations: Vec<(String, String)>,
    pub kind: WayKind,
    pub surface: Surface,
    pub width: f32,
    /// The centre line, at the height that one walks on; at least two points.
    pub points: Vec<Vec3>,
    pub tier: Tier,
    /// Of two bridges that cross, the one with the greater layer is above.
    pub(crate) layer: i8,
    /// Under or through a building.
    pub passage: bool,
    pub access: Access,
    /// A path across a road; the road's surface shows.
    pub crossing: bool,
    /// A pier or a jetty, which leads out over water and not across it.
    pub pier: bool,
    /// The number of risers in a flight of steps, if the map gives it.
    pub(crate) step_count: Option<u16>,
}

impl Way {
    /// Whether it is part of the ground. Any other way has a floor of its own, at the heights of its points.
    pub fn is_on_ground(&self) -> bool {
        self.tier == Tier::Ground
    }

    pub fn is_public(&self) -> bool {
        self.access.permission == Permission::Public
    }

    pub(crate) fn is_deck(&self) -> bool {
        self.tier == Tier::Deck
    }

    /// The segment of its centre line that begins at point `i`.
    pub(crate) fn segment(&self, i: usize) -> [Vec3; 2] {
        [self.points[i], self.points[i + 1]]
    }
}

/// What a barrier is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BarrierKind {
    Wall,
    Hedge,
    Fence,
    /// A gate that is shut.
    Gate,
    /// The fencing of a closure.
    Works,
}

/// A wall, a hedge or a fence. One unbroken run: the gaps for gates and paths are already cut.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Barrier {
    pub(crate) id: String,
    pub kind: BarrierKind,
    pub(crate) height: f32,
    pub(crate) thickness: f32,
    pub points: Vec<Vec2>,
    /// The elevation of the deck or the underpass that it stands across, if it is not on the ground.
    pub floor: Option<f32>,
}

/// A straight stroke of white paint, with square ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Marking {
    pub ends: [Vec2; 2],
    pub width: f32,
}

/// A tree, whether mapped, planned or invented.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub at: Vec2,
    pub species: Species,
    pub height: f32,
    /// Of the crown.
    pub radius: f32,
    pub(crate) seed: u32,
    /// Planted by us, where the map shows no tree, row or wood.
    pub invented: bool,
    /// How it is known to stand just here. A tree of a mapped wood or row is a guess. No site holds it.
    #[serde(skip)]
    pub source: Source,
}

impl Tree {
    /// `maturity` runs from 0 for a young tree to 1 for an old one; each tree differs a little from it.
    pub(crate) fn grown(at: Vec2, species: Species, maturity: f32, seed: u32) -> Self {
        Self::of_height(at, species, species.height(maturity) * (0.88 + 0.24 * seed::unit(seed, 1)), seed)
    }

    pub(crate) fn of_height(at: Vec2, species: Species, height: f32, seed: u32) -> Self {
        let radius = species.crown_radius(height) * (0.9 + 0.2 * seed::unit(seed, 2));
        Self { at, species, height, radius, seed, invented: false, source: Source::Guessed }
    }

    pub(crate) fn trunk_radius(&self) -> f32 {
        self.species.trunk_radius(self.height)
    }
}

/// A piece of street furniture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub at: Vec2,
    pub kind: PropKind,
    /// The way that its front faces, in radians clockwise from north.
    pub heading: f32,
    pub seed: u32,
    /// A lamp is then a steel post with a flat head, and not an iron lantern.
    pub is_modern: bool,
}

/// Something to search for that is not itself a building: a cafe, a square, a lake.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub id: String,
    pub names: Names,
    /// Inside a moved building it moves too.
    pub at: Vec2,
    /// The index of the building that it is in.
    pub building: Option<usize>,
    /// The floor or floors of that building, as the map gives them.
    pub(crate) level: Option<String>,
    /// On the same scale as a building's.
    pub(crate) prominence: f32,
}

impl Place {
    /// One that staff have added. They did so for visitors to find, so it ranks with a large named building.
    pub(crate) fn added(id: String, names: Names, at: Vec2, building: Option<usize>) -> Self {
        Self { id, names, at, building, level: None, prominence: 12.0 }
    }
}

impl Area {
    /// The id of the water beyond a coastline, which is no element of the map.
    pub(crate) const SEA: &str = "sea";

    pub(crate) fn is_sea(&self) -> bool {
        self.id == Self::SEA
    }
}

impl Bounded for Area {
    fn rect(&self) -> Rect {
        Rect::of_shape(&self.outline)
    }
}

impl Bounded for CarPark {
    fn rect(&self) -> Rect {
        Rect::of_shape(&self.outline)
    }
}

impl Bounded for Way {
    fn rect(&self) -> Rect {
        Rect::of_points(self.points.iter().map(|point| point.xz())).grown(self.width / 2.0)
    }

    fn parts(&self) -> impl Iterator<Item = Rect> {
        self.points.array_windows().map(|[a, b]| Rect::of_points([a.xz(), b.xz()]).grown(self.width / 2.0))
    }
}

impl Bounded for Barrier {
    fn rect(&self) -> Rect {
        Rect::of_points(self.points.iter().copied()).grown(self.thickness / 2.0)
    }
}

impl Bounded for Marking {
    fn rect(&self) -> Rect {
        Rect::of_points(self.ends).grown(self.width / 2.0)
    }
}

impl Bounded for Tree {
    fn rect(&self) -> Rect {
        Rect::around(self.at, self.radius)
    }
}

impl Bounded for Prop {
    fn rect(&self) -> Rect {
        Rect::around(self.at, 3.0)
    }
}
