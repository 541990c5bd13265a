//! The game, as sibling plugins. They meet through components, messages and states, and through what is [`shared`].

pub mod collision;
pub mod consequences;
pub mod editing;
pub mod engine;
pub mod files;
pub mod free_camera;
mod groups;
pub mod guide;
pub mod input;
pub mod joints;
pub mod kiosk;
pub mod loading;
pub mod navigation;
pub mod picking;
pub mod picture;
pub mod preferences;
pub mod projector;
pub mod shared;
pub mod sun_study;
pub mod tour_camera;
pub mod visitor;
pub mod web_page;

pub use groups::*;
