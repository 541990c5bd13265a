//! The consequences of the whole plan.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    campus::search::Target,
    plugins::{consequences::Consequences, visitor::Go},
    ui::native::theme,
};

/// Of each table; the report has them all.
const MOST_ROWS: usize = 30;

pub(super) fn draw(ui: &mut Ui, consequences: &Consequences, orders: &mut MessageWriter<Go>) {
    let Some(assessment) = &consequences.assessment else { return theme::note(ui, "Working it out…") };
    ui.add_enabled_ui(consequences.current, |ui| {
        assessment.summary.iter().for_each(|line| _ = ui.label(line));
        // The first table is of the changes, which have a tab of their own.
        for table in assessment.tables.iter().skip(1).filter(|table| !table.rows.is_empty()) {
            egui::CollapsingHeader::new(&table.title).show_unindented(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for row in table.rows.iter().take(MOST_ROWS) {
                    if theme::row(ui, false, &row.cells[0], "").clicked() {
                        orders.write_batch(row.at.map(|at| Go::Show(Target::Point(at))));
                    }
                    let cells = table.columns.iter().zip(&row.cells).skip(1).filter(|(_, cell)| !cell.is_empty());
                    let facts: Vec<String> = cells.map(|(column, cell)| format!("{column}: {cell}")).collect();
                    theme::detail(ui, &facts.join(" · "));
                }
                if table.rows.len() > MOST_ROWS {
                    theme::detail(ui, &format!("and {} more in the report", table.rows.len() - MOST_ROWS));
                }
            });
        }
    });
}
