//! What goes into the report, and the writing of it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Ui};
use jiff::civil::Date;

use crate::{
    campus::tours,
    formats::{
        names,
        plan::{Plan, ReportView},
    },
    io::{self, page::Report, scene::Scene},
    plugins::{
        editing::PlanEdit,
        offscreen::Offscreen,
        shared::{ActiveScene, CameraMode, Eye, Job, Notice},
    },
    ui::native::theme,
};

/// The report that is being written in the background, if any.
#[derive(Resource, Default)]
pub(crate) struct ReportJob(Job<Result<PathBuf>>);

/// The planner's text, the views, the other plans, and the button that writes it all.
#[derive(SystemParam)]
pub(crate) struct ReportPanel<'w, 's> {
    job: ResMut<'w, ReportJob>,
    eye: Res<'w, Eye>,
    mode: Res<'w, State<CameraMode>>,
    compared: Local<'s, Vec<String>>,
}

impl ReportPanel<'_, '_> {
    /// `plans` are the names of all the scene's plans.
    pub(super) fn draw(&mut self, ui: &mut Ui, scene: &ActiveScene, plans: &[String], date: Date) -> Option<PlanEdit> {
        let is_running = self.job.0.is_running();
        let button = egui::Button::new(if is_running { "Writing the report…" } else { "Write a report" });
        if ui.add_enabled(!is_running, button).on_hover_text("One web page, which prints on A4").clicked() {
            let (scene, others) = (Scene::clone(scene), self.compared.clone());
            self.job.0 = Job::start(move || write_report(scene, &others, date));
        }
        let contents = egui::CollapsingHeader::new("Its text, views and other plans");
        contents.show_unindented(ui, |ui| self.contents(ui, scene, plans)).body_returned.flatten()
    }

    fn contents(&mut self, ui: &mut Ui, scene: &ActiveScene, plans: &[String]) -> Option<PlanEdit> {
        let (mut plan, mut field) = (Plan::clone(&scene.campus.plan), None);
        let mut notes = plan.notes.clone().unwrap_or_default();
        let entry = egui::TextEdit::multiline(&mut notes).hint_text("Your own text, for the top of the report");
        if ui.add(entry.desired_rows(4).desired_width(f32::INFINITY)).changed() {
            (plan.notes, field) = (Some(notes).filter(|text| !text.is_empty()), Some("notes".to_owned()));
        }
        theme::note(ui, "Before and after are shown from the air, and from:");
        let mut number = 0;
        plan.views.retain_mut(|view| {
            number += 1;
            let row = ui.horizontal(|ui| {
                if ui.add(theme::field(&mut view.name).desired_width(220.0).char_limit(200)).changed() {
                    field = Some(format!("view {number}"));
                }
                !theme::cross(ui)
            });
            row.inner
        });
        if ui.add_enabled(plan.views.len() < ReportView::MOST, egui::Button::new("Add this view")).clicked() {
            plan.views.push(self.present_view(scene, &plan));
        }
        self.choose_others(ui, scene, plans);
        (plan != *scene.campus.plan).then_some(PlanEdit { plan, field })
    }

    fn present_view(&self, scene: &Scene, plan: &Plan) -> ReportView {
        let view = tours::view_of(&scene.campus, self.eye.pose, *self.mode == CameraMode::Walk);
        let tenths = |number: f32| (number * 10.0).round() / 10.0;
        ReportView {
            name: names::numbered(
                |number| format!("View {number}"),
                |name| plan.views.iter().any(|own| own.name == name),
            ),
            at: view.at.rounded(),
            heading: tenths(view.heading),
            pitch: tenths(view.pitch),
            height: view.height.map(tenths),
        }
    }

    fn choose_others(&mut self, ui: &mut Ui, scene: &Scene, plans: &[String]) {
        self.compared.retain(|name| *name != scene.plan_name && plans.contains(name));
        for name in plans.iter().filter(|name| **name != scene.plan_name) {
            let mut is_chosen = self.compared.contains(name);
            let has_room = is_chosen || self.compared.len() + 1 < Report::MOST_PLANS;
            if ui
                .add_enabled(has_room, egui::Checkbox::new(&mut is_chosen, format!("Side by side with {name}")))
                .changed()
            {
                self.compared.retain(|other| other != name);
                self.compared.extend(is_chosen.then(|| name.clone()));
            }
        }
    }
}

/// In the scene's folder, or else the current one.
fn write_report(scene: Scene, others: &[String], date: Date) -> Result<PathBuf> {
    let folder = std::path::absolute(scene.folder().unwrap_or(".".as_ref())).context("the folder has gone")?;
    let stem = format!("report-{}", scene.plan_name);
    let page = Report::new(scene, others, date)?.page(&[], Offscreen::stills)?;
    let path = io::files::free_path(&folder, &stem, "html");
    io::files::write(&path, page.as_bytes())?;
    Ok(path)
}

pub(crate) fn announce_report(mut reporting: ResMut<ReportJob>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(reporting.0.finished().map(|outcome| match outcome {
        Ok(path) => Notice::news(format!("Saved {}", path.display())),
        Err(error) => Notice::failure("No report", &error),
    }));
}
