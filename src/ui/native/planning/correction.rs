//! Making a mapped building look as it really does.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Ui};

use super::{choice, fields::number, in_words};
use crate::{
    campus::{Building, remodel},
    formats::{
        style::{Addition, AdditionKind, Colour, FacadeStyle, RoofMaterial, RoofShape},
        table::Correction,
    },
    io::scene::Scene,
    plugins::editing::{CorrectionEdit, Planner, Tool},
    ui::native::theme,
};

const FIELD: f32 = 170.0;

/// The inspector's page for corrections.
#[derive(SystemParam)]
pub(crate) struct CorrectionPanel<'w, 's> {
    planner: ResMut<'w, Planner>,
    edits: MessageWriter<'w, CorrectionEdit>,
    is_open: Local<'s, bool>,
}

impl CorrectionPanel<'_, '_> {
    /// Offers the two pages, if the building can be corrected.
    pub(super) fn is_chosen(&mut self, ui: &mut Ui, scene: &Scene, building: usize) -> bool {
        let can_be = scene.campus.mapped_buildings.get(building).is_some_and(|own| own.fitted_model.is_none());
        if can_be {
            theme::options(ui, &mut *self.is_open, [(false, "Plan a change"), (true, "Correct its look")]);
        }
        can_be && *self.is_open
    }

    /// `attempt` tells one drag of a number from the next.
    pub(super) fn draw(&mut self, ui: &mut Ui, scene: &Scene, building: usize, attempt: u32) {
        let (mapped, old) = (&scene.campus.mapped_buildings[building], scene.correction(building));
        let mut correction = old.clone();
        egui::Grid::new("look").min_col_width(84.0).show(ui, |ui| look(ui, mapped, &mut correction));
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 5.0;
            for kind in AdditionKind::ALL {
                let button = egui::Button::new(in_words(kind)).selected(self.planner.tool() == Tool::Add(kind));
                if ui.add(button).on_hover_text("Then click where it stands").clicked() {
                    self.planner.choose(Tool::Add(kind));
                }
            }
        });
        if !correction.additions.is_empty() {
            egui::Grid::new("additions").show(ui, |ui| {
                ["", "Width", "Height"].into_iter().for_each(|heading| theme::note(ui, heading));
                ui.end_row();
                correction.additions.retain_mut(|own| addition(ui, mapped, own));
            });
        }
        theme::note(ui, "Drop a photo of a wall on that wall to fit it there. Corrections show in every plan.");
        if scene.file.wall_photos.iter().any(|photo| photo.building == old.id) && ui.button("Remove photos").clicked() {
            self.edits.write(CorrectionEdit::RemovePhotos { building });
        }
        if correction != old {
            let field = Some(format!("look of {building}, {attempt}"));
            self.edits.write(CorrectionEdit::Set { building, correction: Box::new(correction), field });
        }
    }
}

/// Shows a value as it is, and gives it to the correction once it has been changed.
fn row<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    now: T,
    corrected: &mut Option<T>,
    field: impl FnOnce(&mut Ui, &mut T),
) {
    let mut value = now;
    ui.label(name);
    field(ui, &mut value);
    ui.end_row();
    if value != now {
        *corrected = Some(value);
    }
}

fn look(ui: &mut Ui, building: &Building, correction: &mut Correction) {
    fn list<T: Copy + PartialEq + std::fmt::Debug>(name: &str, all: &[T]) -> impl FnOnce(&mut Ui, &mut T) {
        move |ui, value| _ = choice(ui, name, FIELD, value, all.iter().copied(), in_words)
    }
    let Some((main, roof)) = building.main_part().and_then(|main| Some((main, main.roof?))) else { return };
    let colour = |ui: &mut Ui, value: &mut Colour| _ = ui.color_edit_button_srgb(&mut value.0);
    let metres = |most: f32| {
        move |ui: &mut Ui, value: &mut f32| {
            if ui.add_sized([FIELD, 24.0], number(value, 0.5..=most, " m").max_decimals(1)).changed() {
                *value = (*value * 10.0).round() / 10.0;
            }
        }
    };
    row(ui, "Style", main.style, &mut correction.facade, list("style", &FacadeStyle::ALL));
    row(ui, "Colour", main.colour, &mut correction.colour, colour);
    row(ui, "Height", building.own_height(), &mut correction.height, metres(1000.0));
    row(ui, "Roof", roof.shape, &mut correction.roof, list("shape", &RoofShape::ALL));
    row(ui, "Covering", roof.material, &mut correction.roof_material, list("covering", &RoofMaterial::ALL));
    row(ui, "Roof colour", roof.colour, &mut correction.roof_colour, colour);
    row(ui, "Roof height", roof.height, &mut correction.roof_height, metres(200.0));
}

/// One row of sizes; false once it is removed.
fn addition(ui: &mut Ui, building: &Building, addition: &mut Addition) -> bool {
    ui.label(in_words(addition.kind));
    let usual = remodel::usual_size(building, addition.kind);
    for ((size, usual), word) in
        [&mut addition.width, &mut addition.height].into_iter().zip(usual).zip(["Width", "Height"])
    {
        let mut metres = size.unwrap_or(usual);
        if ui.add(number(&mut metres, Addition::METRES, " m").max_decimals(1)).on_hover_text(word).changed() {
            *size = Some((metres * 10.0).round() / 10.0);
        }
    }
    let is_kept = !theme::cross(ui);
    ui.end_row();
    is_kept
}
