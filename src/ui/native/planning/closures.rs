//! The list of a plan's closures, and the reason and dates of one.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use crate::{
    campus::{Campus, access::ClosedSite, search::Target},
    formats::plan::{Closure, ClosureDate},
    plugins::{
        editing::{ClosureEdit, Planner, Tool},
        shared::{ActiveScene, Clock},
        visitor::Go,
    },
    ui::native::{Gui, theme},
};

/// None for an entry that closes nothing on this map.
fn site_of(campus: &Campus, index: usize) -> Option<&ClosedSite> {
    campus.closures.iter().find(|site| site.index == index)
}

fn name_of(campus: &Campus, index: usize) -> String {
    let Some(site) = site_of(campus, index) else { return "Nothing on this map".to_owned() };
    let neighbour =
        site.name.is_none().then(|| Target::Point(site.middle()).neighbours(campus, 150.0).into_iter().next());
    site.title() + &neighbour.flatten().map(|(_, own)| format!(" near {}", own.name(campus))).unwrap_or_default()
}

pub(crate) fn list(
    ui: &mut Ui,
    campus: &Campus,
    planner: &mut Planner,
    edits: &mut MessageWriter<ClosureEdit>,
    orders: &mut MessageWriter<Go>,
) {
    if campus.plan.closures.is_empty() {
        theme::note(ui, "This plan closes nothing. A closure is fenced off, and routes go round it.");
    }
    for (i, closure) in campus.plan.closures.iter().enumerate() {
        ui.horizontal(|ui| {
            let size = egui::vec2(ui.available_width() - 76.0, ui.spacing().interact_size.y);
            if ui
                .allocate_ui(size, |ui| theme::row(ui, planner.closure == Some(i), &name_of(campus, i), ""))
                .inner
                .clicked()
            {
                edits.write(ClosureEdit::Open(i));
                orders.write_batch(site_of(campus, i).map(|site| Go::Above(Target::Point(site.middle()))));
            }
            if ui.add(theme::quiet(egui::RichText::new("Remove").small())).clicked() {
                edits.write(ClosureEdit::Remove(i));
            }
        });
        ui.add_space(-6.0);
        theme::detail(ui, &format!("Closed{}", closure.terms()));
    }
    if ui.button("Close something").clicked() {
        planner.choose(Tool::Close);
    }
}

/// The dates as they are typed, which may not be dates yet.
#[derive(Default)]
pub(crate) struct TypedDates {
    texts: [String; 2],
    /// The closure that they are of, and the dates that it had when they were last read from it.
    read_from: Option<(usize, [Option<ClosureDate>; 2])>,
}

pub(crate) fn draw_form(
    mut gui: ResMut<Gui>,
    scene: Res<ActiveScene>,
    clock: Res<Clock>,
    mut planner: ResMut<Planner>,
    mut edits: MessageWriter<ClosureEdit>,
    mut typed: Local<TypedDates>,
) {
    let campus = &scene.campus;
    let Some((index, closure)) = planner.closure.and_then(|i| Some((i, campus.plan.closures.get(i)?))) else {
        return *typed = default();
    };
    let dates = [closure.from, closure.until];
    // An undo changes the dates under the fields. What is being typed is left as it is written.
    if typed
        .read_from
        .replace((index, dates))
        .is_none_or(|last| last.0 != index || last.1 != dates && !gui.text_edit_focused())
    {
        typed.texts = dates.map(|date| date.map(|date| date.to_string()).unwrap_or_default());
    }
    gui.column = gui.column_sheet("closure", |ui| {
        if theme::title(ui, &name_of(campus, index)) {
            planner.closure = None;
        }
        let mut reason = closure.reason.clone();
        let field = theme::field(&mut reason).char_limit(200).hint_text("Such as resurfacing");
        if theme::labelled(ui, "Reason", |ui| ui.add(field).changed()) {
            edits.write(ClosureEdit::Reason(index, reason));
        }
        let (example, mut is_changed, mut is_typing) = (clock.date().to_string(), false, false);
        for (name, text) in ["From", "Until"].into_iter().zip(&mut typed.texts) {
            let field = theme::labelled(ui, name, |ui| ui.add(theme::field(text).hint_text("No date")));
            (is_changed, is_typing) = (is_changed || field.changed(), is_typing || field.has_focus());
        }
        match Closure::dates_from(&typed.texts) {
            Ok(dates) if is_changed => _ = edits.write(ClosureEdit::Dates(index, dates)),
            Err(error) if !is_typing => _ = ui.colored_label(theme::ALARM, format!("The dates are not kept: {error}.")),
            _ => {}
        }
        theme::note(ui, format!("A date is {example}, or {example} 18:00."));
        if !closure.is_in_force(Some(clock.datetime())) {
            theme::note(ui, format!("It is not in force at the scene's time, {}.", clock.strftime("%Y-%m-%d %H:%M")));
        }
        ui.horizontal(|ui| {
            if theme::primary(ui, "Done").clicked() {
                planner.closure = None;
            }
            if ui.button("Remove").clicked() {
                edits.write(ClosureEdit::Remove(index));
            }
        });
    });
}
