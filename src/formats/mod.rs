//! Bytes to plain data and back.

pub mod crs;
pub mod geodesy;
pub mod gpx;
mod guard;
pub mod length;
pub mod limits;
pub mod map;
pub mod plan;
pub mod raster;
pub mod scene;
pub mod settings;
pub mod style;
pub mod table;
pub mod text;
mod unpack;
