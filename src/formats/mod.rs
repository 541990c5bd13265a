//! Bytes to plain data and back.

pub mod calibration;
mod colour_names;
pub mod crs;
pub mod dictionary;
pub mod document;
pub mod geodesy;
pub mod glb;
pub mod gpx;
pub mod guard;
pub mod length;
pub mod limits;
pub mod link;
pub mod map;
pub mod model;
pub mod mp4;
pub mod names;
pub mod photo;
pub mod plan;
pub mod raster;
pub mod scene;
pub mod settings;
pub mod style;
pub mod suggest;
pub mod table;
pub mod text;
pub mod typeface;
mod unpack;
