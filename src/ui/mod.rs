//! What the visitor is shown: one view model, and the egui face that draws it in a window. The other face is the web
//! page in assets/site. They show the state of play and ask for changes to it, but hold none of it.

pub mod model;
#[cfg(not(target_family = "wasm"))]
pub mod native;
