//! The scene's brand in the window.

use std::sync::Arc;

use bevy_egui::egui::{self, Color32, RichText, Ui};

use crate::{
    formats::{language::Language, scene::Brand, style::Colour},
    io::scene::Artwork,
    plugins::shared::ActiveScene,
};

/// Points.
const LOGO_ROOM: egui::Vec2 = egui::vec2(120.0, 40.0);

fn colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn accent(scene: Option<&ActiveScene>) -> Color32 {
    colour(scene.map_or(&Brand::default(), |scene| &scene.file.brand).colours().text)
}

/// The logo and the name on the brand's colour.
#[derive(Default)]
pub(crate) struct Masthead {
    /// With the artwork that it was made of.
    logo: Option<(Arc<Artwork>, egui::TextureHandle)>,
}

impl Masthead {
    /// Draws nothing for a scene with no brand.
    pub(super) fn draw(&mut self, ui: &mut Ui, scene: &ActiveScene, language: &Language) {
        if !scene.file.brand.shows() {
            return;
        }
        self.logo.take_if(|(artwork, _)| !Arc::ptr_eq(artwork, &scene.artwork));
        if let (None, Some(logo)) = (&self.logo, &scene.artwork.logo) {
            // egui makes no smaller copies of a picture, and so a large one would sparkle.
            let logo =
                crate::formats::photo::shrunk(logo.clone(), [LOGO_ROOM.x, LOGO_ROOM.y].map(|side| 2 * side as u32));
            let picture = egui::ColorImage::from_rgba_unmultiplied(
                [logo.width(), logo.height()].map(|side| side as usize),
                &logo,
            );
            self.logo = Some((scene.artwork.clone(), ui.ctx().load_texture("logo", picture, Default::default())));
        }
        let colours = scene.file.brand.colours();
        egui::Frame::new().fill(colour(colours.brand)).corner_radius(6).inner_margin(6).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal(|ui| {
                if let Some((_, logo)) = &self.logo {
                    ui.add(egui::Image::new(logo).fit_to_exact_size(LOGO_ROOM).corner_radius(4));
                }
                let name = RichText::new(scene.campus.name_in(language)).size(16.0).color(colour(colours.on_brand));
                ui.add(egui::Label::new(name).wrap());
            });
        });
    }
}
