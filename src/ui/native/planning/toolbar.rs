//! The tools along the top, with what the one in hand offers.

use bevy::prelude::*;
use bevy_egui::egui;

use super::{area_text, choice, in_words};
use crate::{
    campus::{
        PropKind, TreeKind,
        edit::{Measurement, snap::Snap},
    },
    plugins::{
        editing::{ClosureKind, Planner, Tool},
        shared::{ActiveScene, UserSettings},
    },
    ui::native::{Gui, theme},
};

const WIDTH: f32 = 500.0;
/// Points across; in a narrower window the tools stand above the bar, clear of the panels at either side.
const NARROWEST_WINDOW: f32 = 1200.0;

pub(crate) fn draw(
    mut gui: ResMut<Gui>,
    scene: Res<ActiveScene>,
    settings: Res<UserSettings>,
    mut planner: ResMut<Planner>,
) {
    let is_on_top = gui.content_rect().width() >= NARROWEST_WINDOW;
    let place = if is_on_top {
        theme::place("tools", egui::Align2::CENTER_TOP, [0.0, theme::GAP])
    } else {
        gui.standing("tools", egui::Align::Center)
    };
    let shown = place.show(&gui, |ui| {
        theme::paper().inner_margin(egui::Margin::symmetric(8, 6)).show(ui, |ui| {
            ui.set_width(theme::fitted(&gui, WIDTH));
            ui.spacing_mut().interact_size.y = 26.0;
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            ui.spacing_mut().button_padding.x = 6.0;
            ui.horizontal_wrapped(|ui| {
                let keyed = Tool::KEYS.map(|(tool, action)| (tool, action.hint(&settings)));
                for (tool, key) in [(Tool::Select, "Esc".to_owned())]
                    .into_iter()
                    .chain(keyed)
                    .chain([(Tool::Place, "Add a place for visitors to find".to_owned())])
                {
                    let name = match tool {
                        Tool::Prop => "Furniture".to_owned(),
                        Tool::Close => "Closure".to_owned(),
                        _ => in_words(tool),
                    };
                    let button = egui::Button::selectable(planner.tool() == tool, name).min_size(egui::vec2(44.0, 0.0));
                    if ui.add(button).on_hover_text(key).clicked() {
                        planner.choose(tool);
                    }
                }
            });
            ui.separator();
            ui.horizontal_wrapped(|ui| options(ui, &mut planner, &scene));
            theme::note(ui, advice(&planner));
        })
    });
    if is_on_top {
        gui.top = shown.response.rect.bottom() + theme::GAP / 2.0;
    } else {
        gui.foot.push(shown.response.rect);
    }
}

fn options(ui: &mut egui::Ui, planner: &mut Planner, scene: &ActiveScene) {
    match planner.tool() {
        Tool::Tree => _ = choice(ui, "tree", 110.0, &mut planner.tree, TreeKind::ALL, in_words),
        Tool::Prop => _ = choice(ui, "prop", 110.0, &mut planner.prop, PropKind::ALL, in_words),
        Tool::Close => {
            let mut kind = planner.closing;
            ui.label("Close");
            let kinds = [(ClosureKind::Path, "a path"), (ClosureKind::Door, "a door"), (ClosureKind::Area, "an area")];
            theme::options(ui, &mut kind, kinds);
            if kind != std::mem::replace(&mut planner.closing, kind) {
                planner.choose(Tool::Close);
            }
            if kind != ClosureKind::Area {
                return;
            }
        }
        Tool::Add(kind) => {
            ui.label(format!("Add: {kind}"));
            return;
        }
        Tool::Place => return,
        Tool::Measure => {
            let points: Vec<Vec3> = planner.points.iter().copied().chain(planner.next).collect();
            ui.label(Measurement::of(&points, &scene.campus.terrain).map_or("Point at something".to_owned(), reading));
            return;
        }
        _ => {}
    }
    let has_angles = matches!(planner.tool(), Tool::Select | Tool::Building);
    let Snap { grid, angle, walls } = &mut planner.snap;
    ui.label("Snap to");
    let grids = [None, Some(0.5), Some(1.0), Some(2.0), Some(5.0), Some(10.0)];
    choice(ui, "grid", 100.0, grid, grids, |own| own.map_or("no grid".to_owned(), |metres| format!("{metres} m grid")));
    if has_angles {
        let angles = [None, Some(1.0), Some(5.0), Some(15.0), Some(45.0), Some(90.0)];
        choice(ui, "angle", 100.0, angle, angles, |own| {
            own.map_or("no angle".to_owned(), |step| format!("{step}° steps"))
        });
        ui.checkbox(walls, "neighbours' walls");
    }
}

fn reading(measured: Measurement) -> String {
    let parts = [
        (measured.distance >= 0.05).then(|| format!("Distance {:.1} m", measured.distance)),
        (measured.rise.abs() >= 0.05).then(|| format!("Rise {:.1} m", measured.rise)),
        (measured.height >= 0.05).then(|| format!("Height {:.1} m", measured.height)),
        measured.area.map(|area| format!("Area {}", area_text(area.into()))),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "On the ground".to_owned() } else { parts.join(" · ") }
}

fn advice(planner: &Planner) -> &'static str {
    match (planner.tool(), planner.points.is_empty()) {
        (Tool::Select, _) => "Click to pick, then drag to move. Shift+click or Shift+drag picks several.",
        (Tool::Add(_), _) => "Click the wall or the roof where it stands. Esc puts the tool down.",
        (Tool::Building, true) => "Click the ground at each corner of the new building.",
        (Tool::Close, true) => match planner.closing {
            ClosureKind::Path => "Click a path. It is closed as far as the next junction each way.",
            ClosureKind::Door => "Click a door. Each one near the pointer is marked.",
            ClosureKind::Area => "Click the ground at each corner of the area to fence off.",
        },
        (Tool::Building | Tool::Close, false) => "Click the first corner again to finish. Backspace takes one back.",
        (Tool::Path, true) => "Click along the new path. It joins the paths and doors that you click near.",
        (Tool::Path, false) => "Click the last point again to finish. Backspace takes one back.",
        (Tool::Tree | Tool::Prop, _) => "Click the ground for each one. Esc puts the tool down.",
        (Tool::Place, _) => "Click the ground, or the building that the place is in.",
        (Tool::Measure, true) => "Click the ground or a building. Three points or more give an area.",
        (Tool::Measure, false) => "Click the last point again to finish. Esc clears.",
    }
}
