//! Bytes to plain data and back.

pub mod geodesy;
pub mod gpx;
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
