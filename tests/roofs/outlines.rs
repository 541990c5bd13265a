//! Footprints, and roofs built on them.

use campus_roam::{
    campus::Roof,
    formats::style::{Colour, FacadeStyle, RoofMaterial, RoofShape},
    geometry::{Detail, MeshData, Paint, Skin, roofs},
};
use geo::{LineString, Orient, Polygon, orient::Direction};

pub const EAVES: f32 = 10.0;
pub const WALL: Paint = Skin::Wall(FacadeStyle::Brick).paint(Colour::hex(0xa0522d));
pub const DETAILS: [Detail; 3] = [Detail::Far, Detail::Middle, Detail::Near];

pub fn polygon(rings: &[&[[i32; 2]]]) -> Polygon {
    let line = |ring: &&[[i32; 2]]| ring.iter().map(|point| point.map(f64::from)).collect::<LineString>();
    Polygon::new(line(&rings[0]), rings[1..].iter().map(line).collect()).orient(Direction::Default)
}

/// 20 m from west to east, and 10 m wide.
pub fn oblong() -> Polygon {
    polygon(&[&[[0, 0], [20, 0], [20, 10], [0, 10]]])
}

pub fn ell() -> Polygon {
    polygon(&[&[[0, 0], [30, 0], [30, 8], [8, 8], [8, 24], [0, 24]]])
}

pub fn tee() -> Polygon {
    polygon(&[&[[0, 0], [32, 0], [32, 8], [20, 8], [20, 24], [12, 24], [12, 8], [0, 8]]])
}

pub fn horseshoe() -> Polygon {
    polygon(&[&[[0, 0], [32, 0], [32, 24], [24, 24], [24, 8], [8, 8], [8, 24], [0, 24]]])
}

pub fn courtyard() -> Polygon {
    polygon(&[&[[0, 0], [32, 0], [32, 28], [0, 28]], &[[8, 8], [24, 8], [24, 20], [8, 20]]])
}

/// A regular polygon about the origin.
pub fn tower(radius: f64, corners: u32) -> Polygon {
    let angles = (0..corners).map(|i| f64::from(i) * std::f64::consts::TAU / f64::from(corners));
    Polygon::new(angles.map(|angle| [radius * angle.cos(), radius * angle.sin()]).collect(), Vec::new())
}

pub fn roof(shape: RoofShape, height: f32) -> Roof {
    Roof { shape, height, material: RoofMaterial::Tiles, colour: Colour::hex(0x884433), ..Roof::default() }
}

pub fn build(outline: &Polygon, roof: &Roof, detail: Detail) -> MeshData {
    let mut mesh = MeshData::default();
    roofs::add(&mut mesh, outline, EAVES, roof, WALL, 7, detail);
    mesh
}
