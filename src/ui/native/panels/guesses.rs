//! The list of the buildings about which something was guessed.

use std::sync::{Arc, Weak};

use bevy::prelude::*;

use super::Panels;
use crate::{
    campus::{
        Building, Layer,
        import::{GuessedAttributes, guesses},
        search::Target,
    },
    plugins::{
        shared::{ActiveScene, Selection},
        visitor::Go,
    },
    ui::native::{Gui, theme},
};

pub(crate) fn draw(
    gui: Res<Gui>,
    scene: Res<ActiveScene>,
    selection: Res<Selection>,
    mut panels: ResMut<Panels>,
    mut orders: MessageWriter<Go>,
    mut listed: Local<(Weak<Layer<Arc<Building>>>, Vec<GuessedAttributes>)>,
) {
    let campus = &scene.campus;
    if listed.0.as_ptr() != Arc::as_ptr(&campus.buildings) {
        *listed = (Arc::downgrade(&campus.buildings), guesses(campus));
    }
    let list = &listed.1;
    panels.show(&gui, "What was guessed", |ui, height| {
        let (count, all) = (list.len(), campus.standing().count());
        ui.label(format!("The map leaves something out for {count} of {all} buildings, listed most prominent first."));
        theme::note(ui, "To correct them in a spreadsheet: campus export SCENE -o buildings.csv");
        let trees = campus.trees.iter().filter(|tree| tree.invented).count();
        if trees > 0 {
            theme::note(ui, format!("{trees} trees are invented."));
        }
        campus.report.warnings.iter().for_each(|warning| theme::note(ui, warning));
        ui.separator();
        ui.spacing_mut().item_spacing.y = 2.0;
        let row = ui.spacing().interact_size.y + 1.0;
        theme::scrolling("guesses", height - ui.min_rect().height()).show_rows(ui, row, count, |ui, rows| {
            for guess in &list[rows] {
                let target = Target::Building(guess.building);
                if theme::row(ui, selection.target() == Some(target), &target.name(campus), &guess.to_string())
                    .clicked()
                {
                    orders.write(Go::Show(target));
                }
            }
        });
    });
}
