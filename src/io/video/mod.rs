//! A tour as a video: its timing, what is drawn over the picture, its sound and captions, and the encoder.

mod cards;
mod encoder;
mod overlay;
mod paint;
mod soundtrack;
mod subtitles;
mod timeline;
mod titles;

pub(crate) use encoder::Encoder;
pub(crate) use overlay::Overlay;
pub(crate) use soundtrack::Soundtrack;
pub(crate) use subtitles::write_subtitles;
pub use timeline::{Pacing, Timeline};
