//! The game, as sibling plugins. They meet through components, messages and states, and through what is [`shared`].

pub mod banners;
pub mod buildings;
pub mod collision;
pub mod consequences;
pub mod editing;
pub mod files;
pub mod free_camera;
mod groups;
pub mod guide;
pub mod input;
pub mod joints;
pub mod kiosk;
pub mod lighting;
pub mod loading;
pub mod meshes;
pub mod models;
pub mod navigation;
pub mod offscreen;
pub mod picking;
pub mod precipitation;
pub mod preferences;
pub mod projector;
pub mod props;
pub mod shared;
pub mod skybox;
pub mod sun_study;
pub mod terrain;
pub mod tiles;
pub mod tour_camera;
pub mod vegetation;
pub mod view;
pub mod visitor;
pub mod web_page;
pub mod window;

pub use groups::*;
