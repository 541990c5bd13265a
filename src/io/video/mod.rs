//! A tour as a video: its timing, what is drawn over the picture, and the encoder.

mod cards;
mod encoder;
mod overlay;
mod paint;
mod timeline;

pub(crate) use encoder::Encoder;
pub(crate) use overlay::Overlay;
pub use timeline::Timeline;
