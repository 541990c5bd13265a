//! Hands the overlay to assets/site/overlay.js.

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use crate::ui::model::overlay::{OverlayView, TextScale};

#[wasm_bindgen]
extern "C" {
    pub type Overlay;
    #[wasm_bindgen(method, getter)]
    fn scale(overlay: &Overlay) -> f32;
    #[wasm_bindgen(method)]
    fn picture(overlay: &Overlay, key: u32, width: u32, bytes: &[u8]);
    /// An [`OverlayView`], as JSON.
    #[wasm_bindgen(method)]
    fn draw(overlay: &Overlay, view: &str);
}

/// In the frame of the picture itself, so that labels keep up with it.
pub(super) fn draw(overlay: &Overlay, view: &OverlayView, drawn: &mut OverlayView, scale: &mut TextScale) {
    scale.0 = overlay.scale();
    if view == drawn {
        return;
    }
    for picture in view.pictures().filter(|new| drawn.pictures().all(|old| old.key != new.key)) {
        overlay.picture(picture.key, picture.image.width(), &picture.image);
    }
    serde_json::to_string(view).iter().for_each(|json| overlay.draw(json));
    drawn.clone_from(view);
}
