//! The consequences of the whole plan, and the report of them.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use jiff::civil::Date;

use crate::{
    campus::search::Target,
    io::{self, scene::Scene},
    plugins::{
        consequences::Consequences,
        shared::{ActiveScene, Job, Notice},
        visitor::Go,
    },
    ui::native::theme,
};

/// Of each table; the report has them all.
const MOST_ROWS: usize = 30;

/// The report that is being written in the background, if any.
#[derive(Resource, Default)]
pub(crate) struct ReportJob(Job<Result<PathBuf>>);

impl ReportJob {
    pub(crate) fn draw(
        &mut self,
        ui: &mut Ui,
        scene: &ActiveScene,
        consequences: &Consequences,
        date: Date,
        orders: &mut MessageWriter<Go>,
    ) {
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
        let job = &mut self.0;
        let text = if job.is_running() { "Writing the report…" } else { "Write a report" };
        if ui.add_enabled(!job.is_running(), egui::Button::new(text)).on_hover_text("One web page, with maps").clicked()
        {
            let scene = Scene::clone(scene);
            *job = Job::start(move || write_report(&scene, date));
        }
    }
}

/// In the scene's folder, or else the current one.
fn write_report(scene: &Scene, date: Date) -> Result<PathBuf> {
    let page = io::page::report(scene, date)?;
    let folder = std::path::absolute(scene.folder().unwrap_or(".".as_ref())).context("the folder has gone")?;
    let path = io::files::free_path(&folder, &format!("report-{}", scene.plan_name), "html");
    io::files::write(&path, page.as_bytes())?;
    Ok(path)
}

pub(crate) fn announce_report(mut reporting: ResMut<ReportJob>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(reporting.0.finished().map(|outcome| match outcome {
        Ok(path) => Notice::news(format!("Saved {}", path.display())),
        Err(error) => Notice::failure("No report", &error),
    }));
}
