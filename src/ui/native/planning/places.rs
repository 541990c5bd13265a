//! The list of the places that a plan adds, and the form that describes one.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::choice;
use crate::{
    campus::{Campus, search::Target},
    formats::{
        language::LocalText,
        place::{self, NewPlace, WebLink, Wheelchair},
    },
    plugins::{
        editing::{PlaceEdit, Planner},
        shared::ActiveScene,
        visitor::Go,
    },
    ui::native::{Gui, theme},
};

pub(crate) fn list(
    ui: &mut Ui,
    campus: &Campus,
    planner: &Planner,
    edits: &mut MessageWriter<PlaceEdit>,
    orders: &mut MessageWriter<Go>,
) {
    for (i, (entry, place)) in campus.plan.places.iter().zip(campus.planned_places()).enumerate() {
        if theme::row(ui, planner.place == Some(i), entry.name.first(), "New place").clicked() {
            edits.write(PlaceEdit::Open(i));
            orders.write(Go::Above(Target::Point(place.at)));
        }
    }
}

pub(crate) fn draw_form(
    mut gui: ResMut<Gui>,
    scene: Res<ActiveScene>,
    mut planner: ResMut<Planner>,
    mut edits: MessageWriter<PlaceEdit>,
    mut categories: Local<String>,
) {
    let campus = &scene.campus;
    let Some((index, old)) = planner.place.and_then(|i| Some((i, campus.plan.places.get(i)?))) else { return };
    // A comma that has just been typed is in no list yet.
    if !gui.text_edit_focused() {
        *categories = old.categories.join(", ");
    }
    let (mut new, is_typing) = (old.clone(), gui.text_edit_focused());
    gui.column = gui.column_sheet("place", |ui| {
        if theme::title(ui, "Place") {
            planner.place = None;
        }
        if let Some(host) = campus.planned_places()[index].building {
            theme::note(ui, format!("In {}", Target::Building(host).name(campus)));
        }
        text(ui, "Name", "Such as Admissions", &mut new.name);
        optional(ui, "Kind", "Such as office or cafe", &mut new.kind);
        if field(ui, "Category", "Such as food", &mut categories) {
            new.categories = place::split_list(&categories);
        }
        text(ui, "About", "A sentence or two", &mut new.description);
        text(ui, "Links", "Apply https://…; 555 0100", &mut new.links);
        optional(ui, "Hours", "Mo-Fr 09:00-17:00", &mut new.hours);
        theme::labelled(ui, "Wheelchair", |ui| {
            let choices = [None, Some(Wheelchair::Yes), Some(Wheelchair::Limited), Some(Wheelchair::No)];
            choice(ui, "wheelchair", 110.0, &mut new.wheelchair, choices, |own| {
                own.map_or("not known".to_owned(), String::from)
            })
        });
        text(ui, "Access", "Such as where the ramp is", &mut new.accessibility);
        optional(ui, "Photo", "A file in the scene's folder", &mut new.photo);
        if new.photo.is_some() {
            text(ui, "It shows", "For those who cannot see it", &mut new.photo_alt);
        }
        if !is_typing {
            theme::warnings(ui, &doubts(&new, &scene));
        }
        ui.horizontal(|ui| {
            if theme::primary(ui, "Done").clicked() {
                planner.place = None;
            }
            if ui.button("Remove").clicked() {
                edits.write(PlaceEdit::Remove(index));
            }
        });
    });
    if new != *old {
        edits.write(PlaceEdit::Change(index, Box::new(new)));
    }
}

fn doubts(place: &NewPlace, scene: &ActiveScene) -> Vec<String> {
    let links = WebLink::read(place.links.first()).filter_map(Result::err);
    let hours = place.hours.as_ref().filter(|hours| !hours.is_readable());
    let hours = hours.map(|_| "These hours are shown as written, with no \"open now\".".to_owned());
    let photo = place.photo.as_ref().filter(|name| !scene.has_photo(name));
    links.chain(hours).chain(photo.map(|name| format!("The scene's folder has no {name}."))).collect()
}

/// True when it is changed.
fn field(ui: &mut Ui, name: &str, hint: &str, value: &mut String) -> bool {
    let field: egui::TextEdit = theme::field(value).char_limit(2000).hint_text(hint);
    theme::labelled(ui, name, |ui| ui.add(field).changed())
}

/// Its translations are kept.
fn text(ui: &mut Ui, name: &str, hint: &str, value: &mut LocalText) {
    let mut typed = value.first().to_owned();
    if field(ui, name, hint, &mut typed) {
        value.set_first(typed);
        if value.is_empty() {
            *value = LocalText::default();
        }
    }
}

fn optional<T: Clone + From<String> + Into<String>>(ui: &mut Ui, name: &str, hint: &str, value: &mut Option<T>) {
    let mut typed = value.clone().map(Into::into).unwrap_or_default();
    if field(ui, name, hint, &mut typed) {
        *value = (!typed.is_empty()).then(|| typed.into());
    }
}
