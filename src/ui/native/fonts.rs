//! Makes any script readable. System fonts are added when, and only when, there is text that the built-in ones lack.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{
        self, FontFamily, FontId, Shape,
        epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    },
};

use super::{Gui, UiSystems, bidi};
use crate::{
    io::fonts::{self, Font},
    plugins::shared::{ActiveScene, Job, SceneOpened, VisitorLanguage},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (add_missing_fonts, bidi::reorder).chain().in_set(UiSystems::End));
}

#[derive(Default)]
struct FontCoverage {
    /// Each character is looked for only once.
    seen: BTreeSet<char>,
    unchecked: String,
    job: Job<Vec<Font>>,
    /// Whether a scene's own font comes before the built-in ones.
    is_branded: bool,
}

impl FontCoverage {
    fn notice(&mut self, text: &str) {
        if !text.is_ascii() {
            self.unchecked.extend(text.chars().filter(|&c| !c.is_ascii() && self.seen.insert(c)));
        }
    }
}

fn add_missing_fonts(
    gui: Res<Gui>,
    scene: Option<Res<ActiveScene>>,
    language: Res<VisitorLanguage>,
    mut opened: MessageReader<SceneOpened>,
    mut coverage: Local<FontCoverage>,
) {
    // Names are looked at before they are shown; anything else, such as typed text, as it is drawn.
    if let Some(scene) = scene.filter(|_| opened.read().count() > 0) {
        if coverage.is_branded || scene.artwork.font.is_some() {
            gui.set_fonts(with_first(scene.artwork.font.clone()));
            *coverage = FontCoverage { is_branded: scene.artwork.font.is_some(), ..default() };
        }
        coverage.notice(&language.name());
        let campus = &scene.campus;
        let names = campus.buildings.iter().map(|own| &own.names).chain(campus.places.iter().map(|own| &own.names));
        names.filter_map(|names| names.name.as_deref()).for_each(|name| coverage.notice(name));
        // New fonts take effect in the next frame, and only then can it be told what they lack.
        return;
    }
    let layers: Vec<egui::LayerId> = gui.memory(|memory| memory.areas().visible_layer_ids().into_iter().collect());
    gui.graphics(|graphics| {
        for drawn in layers.iter().filter_map(|&layer| graphics.get(layer)).flat_map(|list| list.all_entries()) {
            if let Shape::Text(text) = &drawn.shape {
                coverage.notice(text.galley.text());
            }
        }
    });

    if let Some(found) = coverage.job.finished() {
        for Font { name, bytes, index } in found {
            let families = vec![InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest }];
            gui.add_font(FontInsert::new(
                &name,
                egui::FontData { index, ..egui::FontData::from_owned(bytes) },
                families,
            ));
        }
    } else if !coverage.job.is_running() && !coverage.unchecked.is_empty() {
        let mut missing = std::mem::take(&mut coverage.unchecked);
        gui.fonts_mut(|fonts| missing.retain(|c| !fonts.has_glyph(&FontId::default(), c)));
        coverage.job = Job::start(move || fonts::covering(&missing));
    }
}

/// The built-in fonts, after this one if there is one.
fn with_first(font: Option<Font>) -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    if let Some(Font { name, bytes, .. }) = font {
        fonts.font_data.insert(name.clone(), egui::FontData::from_owned(bytes).into());
        fonts.families.entry(FontFamily::Proportional).or_default().insert(0, name);
    }
    fonts
}
