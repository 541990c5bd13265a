//! The viewer's panel.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};

use super::{Playback, Shading, Subdivision, Viewpoints, WorldNavigation, tree::NodeTree};
use crate::{
    demos::orbit::{Orbit, OrbitControls},
    formats::model::{Model, NavigationMode},
    plugins::shared::{Action, Actions, ActiveScene, ModelInstance, ModelStyle, Pointer, Wireframe},
    ui::native::{Gui, UiSystems, theme},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Extra));
}

fn draw(
    gui: Res<Gui>,
    scene: Res<ActiveScene>,
    pointer: Res<Pointer>,
    mut actions: ResMut<Actions>,
    viewer: Single<(
        &mut ModelInstance,
        &mut Playback,
        &mut Subdivision,
        &mut WorldNavigation,
        &mut Viewpoints,
        &mut NodeTree,
        &mut Orbit,
    )>,
) {
    let (mut shown, mut playback, mut reshaping, mut roaming, mut views, mut tree, mut orbit) = viewer.into_inner();
    let is_wide = gui.content_rect().width() > 4.0 * theme::COLUMN_WIDTH;
    theme::side_panel(&gui, "Model viewer", |ui| {
        ui.horizontal(|ui| {
            if ui.button("Open…").clicked() {
                actions.trigger(Action::Open);
            }
            ui.add(egui::Label::new(&scene.campus.name).truncate());
        });
        theme::section(ui, "View", |ui| {
            theme::options(
                ui,
                &mut roaming.gait,
                [(NavigationMode::Examine, "Examine"), (NavigationMode::Walk, "Walk"), (NavigationMode::Fly, "Fly")],
            );
            if orbit.scheme != OrbitControls::External {
                theme::options(
                    ui,
                    &mut orbit.scheme,
                    [(OrbitControls::Orbit, "Orbit"), (OrbitControls::Classic, "Classic")],
                );
            }
            theme::note(ui, advice(orbit.scheme));
            if let Some(up) = framing(ui, orbit.up) {
                let scheme =
                    if orbit.scheme == OrbitControls::Classic { OrbitControls::Classic } else { OrbitControls::Orbit };
                (*orbit, views.bound) = (Orbit { scheme, ..views.framing(up, pointer.window_size) }, None);
                roaming.gait = NavigationMode::Examine;
            }
            if let Some(viewpoint) = viewpoints(ui, &shown.model, views.bound) {
                playback.player.bind(viewpoint);
                views.go_to(viewpoint);
            }
        });
        if playback.player.has_motion() {
            theme::section(ui, "Animation", |ui| animation(ui, &mut playback));
        }
        theme::section(ui, "Surface", |ui| {
            let style = surface(ui, shown.style, &mut reshaping);
            if style != shown.style {
                shown.style = style;
            }
        });
        if !is_wide {
            theme::section(ui, "Scene tree", |ui| tree.draw(ui, &mut shown, 200.0));
        }
        theme::warnings(ui, &shown.model.warnings);
    });
    if is_wide {
        let place = theme::place("tree", egui::Align2::RIGHT_TOP, [-theme::GAP, theme::GAP]);
        let height = gui.content_rect().height() - 140.0;
        theme::sheet(&gui, place, theme::COLUMN_WIDTH - 24.0, |ui| {
            theme::section(ui, "Scene tree", |ui| tree.draw(ui, &mut shown, height))
        });
    }
    if actions.pressed(Action::Undo) {
        reshaping.level = reshaping.level.saturating_sub(1);
    }
}

fn advice(scheme: OrbitControls) -> &'static str {
    match scheme {
        OrbitControls::Orbit => "Drag to orbit, right drag to pan, wheel to zoom.",
        OrbitControls::Classic => "Drag for x and y, right drag for z, both to rotate.",
        OrbitControls::External => "Keys to move, drag to look, Shift+click to pick.",
    }
}

/// The axis to hold upright, when the whole model is asked for.
fn framing(ui: &mut Ui, up: Vec3) -> Option<Vec3> {
    let mut z_is_up = up == Vec3::Z;
    let asked = ui.horizontal(|ui| ui.button("Show it all").clicked() | ui.checkbox(&mut z_is_up, "Z is up").changed());
    asked.inner.then_some(if z_is_up { Vec3::Z } else { Vec3::Y })
}

fn viewpoints(ui: &mut Ui, model: &Model, bound: Option<usize>) -> Option<usize> {
    let names: Vec<&str> = model.viewpoints.iter().map(|viewpoint| &*viewpoint.name).collect();
    list(ui, "Viewpoints", &names, bound)
}

/// The index of the name that is chosen, even if it already was.
fn list(ui: &mut Ui, title: &str, names: &[&str], chosen: Option<usize>) -> Option<usize> {
    names.first()?;
    let menu = egui::ComboBox::from_id_salt(title).width(ui.available_width()).truncate();
    let menu = menu.selected_text(chosen.and_then(|i| names.get(i).copied()).unwrap_or(title));
    let rows =
        |ui: &mut Ui| (0..names.len()).filter(|&i| ui.selectable_label(chosen == Some(i), names[i]).clicked()).max();
    menu.show_ui(ui, rows).inner?
}

fn animation(ui: &mut Ui, Playback { player, paused, speed }: &mut Playback) {
    let (clips, (clip, mut seconds)) = (player.clips(), player.position());
    let names: Vec<&str> = clips.iter().map(|(name, _)| &**name).collect();
    if let Some(clip) = list(ui, "Clips", &names, Some(clip)) {
        player.seek(clip, 0.0);
    }
    ui.horizontal(|ui| {
        *paused ^= theme::primary(ui, if *paused { "Play" } else { "Pause" }).clicked();
        if ui.button("Restart").clicked() {
            player.seek(clip, 0.0);
        }
        ui.add(egui::DragValue::new(speed).range(0.05..=20.0).speed(0.02).max_decimals(2).suffix("×"));
    });
    if let Some((_, length)) = clips.get(clip)
        && ui.add(egui::Slider::new(&mut seconds, 0.0..=*length).suffix(" s")).changed()
    {
        player.seek(clip, seconds);
    }
}

fn surface(ui: &mut Ui, mut style: ModelStyle, reshaping: &mut Subdivision) -> ModelStyle {
    let shadings = [(Shading::AsModelled, "As modelled"), (Shading::Flat, "Flat"), (Shading::Smooth, "Smooth")];
    theme::options(ui, &mut reshaping.shading, shadings);
    let wires = [(Wireframe::None, "Faces"), (Wireframe::Alone, "Wireframe"), (Wireframe::Superimposed, "Both")];
    theme::options(ui, &mut style.wires, wires);
    ui.horizontal(|ui| {
        ui.label("Cull backs");
        theme::options(ui, &mut style.culling, [(None, "File"), (Some(true), "On"), (Some(false), "Off")]);
    });
    ui.horizontal(|ui| {
        if ui.add_enabled(!reshaping.is_busy(), egui::Button::new("Subdivide")).clicked() {
            (reshaping.level, reshaping.refusal) = (reshaping.level + 1, None);
        }
        if ui.add_enabled(reshaping.level > 0, egui::Button::new("Undo")).clicked() {
            (reshaping.level, reshaping.refusal) = (reshaping.level - 1, None);
        }
        theme::note(ui, if reshaping.is_busy() { "Working…".to_owned() } else { format!("Level {}", reshaping.level) });
    });
    theme::warnings(ui, reshaping.refusal.as_slice());
    style
}
