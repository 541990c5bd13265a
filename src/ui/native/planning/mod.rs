//! The planner's tools, panels and marks.

mod closures;
mod correction;
mod effects;
mod fields;
mod inspector;
mod marks;
mod panel;
mod places;
mod report;
mod sun;
mod toolbar;
mod wall_photo;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{UiSystems, layout::FooterSystems, panels::Panels};
use crate::plugins::{
    editing::{CorrectionEdit, Planner},
    guide::Guide,
};

pub(crate) fn plugin(app: &mut App) {
    let planning = |planner: Res<Planner>| planner.is_open();
    let in_view = |panels: Res<Panels>| !panels.hides_campus();
    // The directions then need the column.
    let is_led = |guides: Query<&Guide>| guides.iter().any(Guide::is_leading);
    app.add_message::<CorrectionEdit>()
        .add_plugins(wall_photo::plugin)
        .init_resource::<report::ReportJob>()
        .add_systems(
            EguiPrimaryContextPass,
            (
                marks::draw.before(super::labels::draw_labels).in_set(UiSystems::Labels).run_if(in_view),
                (inspector::draw, closures::draw_form, places::draw_form)
                    .chain()
                    .before(super::card::draw_card)
                    .in_set(UiSystems::Card)
                    .run_if(planning.and_then(super::card::has_room).and_then(not(is_led))),
                toolbar::draw.in_set(FooterSystems::Tools).run_if(planning.and_then(in_view)),
                (panel::draw.run_if(planning), report::announce_report).chain().in_set(UiSystems::Bars),
            ),
        );
}

/// A drop-down list; true when `value` was changed.
fn choice<T: Copy + PartialEq>(
    ui: &mut egui::Ui,
    name: &str,
    width: f32,
    value: &mut T,
    choices: impl IntoIterator<Item = T>,
    text: impl Fn(T) -> String,
) -> bool {
    let before = *value;
    egui::ComboBox::from_id_salt(name).width(width).height(420.0).truncate().selected_text(text(before)).show_ui(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            choices.into_iter().for_each(|choice| _ = ui.selectable_value(value, choice, text(choice)));
        },
    );
    *value != before
}

/// `BikeRack` as "Bike rack".
fn in_words(variant: impl std::fmt::Debug) -> String {
    let spaced = |(i, letter): (usize, char)| match letter.is_uppercase() && i > 0 {
        true => format!(" {}", letter.to_lowercase()),
        false => letter.to_string(),
    };
    format!("{variant:?}").char_indices().map(spaced).collect()
}

fn area_text(square_metres: f64) -> String {
    format!("{} m²", indicatif::HumanCount(square_metres.round() as u64))
}
