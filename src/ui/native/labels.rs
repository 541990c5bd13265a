//! Names over buildings and places. A label that is showing keeps its place, so that none flickers.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use unicode_normalization::char::is_combining_mark;

use super::{Gui, UiSystems, panels::Panels, photos::Panorama, theme};
use crate::{
    campus::{Building, Campus, edit::CampusObject, search::Target},
    formats::plan::Plan,
    plugins::{
        collision::{CollisionWorld, Solid},
        editing::{Handles, Planner},
        shared::{
            ActiveScene, CameraMode, Eye, Highlights, InputCapture, Pointer, SceneOpened, Selection, UserSettings,
        },
        visitor::Visitor,
    },
};

/// Labels at once, from eye level and from above.
const MOST: [usize; 2] = [7, 16];
/// Metres at eye level; it grows with height.
const REACH: f32 = 260.0;
/// Metres of height from which nothing hides a label, and a ray would be long.
const ABOVE_ALL: f32 = 600.0;
/// Newcomers that are tried in one frame, and how many of them may cost a ray.
const TRIES: usize = 60;
const RAYS: usize = 3;
/// Seconds before a label that was hidden may come back, and between looks at whether one is still in sight.
const REST: f32 = 1.2;
const RECHECK: f32 = 0.12;
const FADE: f32 = 0.25;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Labels>()
        .add_systems(EguiPrimaryContextPass, (list_names, draw_labels, draw_marks).chain().in_set(UiSystems::Labels));
}

/// The names that are shown over the campus and on its map.
#[derive(Resource, Default)]
pub(crate) struct Labels {
    /// Most prominent first.
    pub(crate) all: Vec<Label>,
    /// Indices into `all`, the longest shown first.
    shown: Vec<usize>,
    /// Where the search for newcomers has got to.
    next: usize,
}

/// The name of one building or place, and where it stands.
pub(crate) struct Label {
    pub(crate) target: Target,
    pub(crate) text: String,
    /// When it last appeared or was last hidden, and when it was last found to be in sight.
    changed: f32,
    checked: f32,
}

fn list_names(
    mut opened: MessageReader<SceneOpened>,
    scene: Res<ActiveScene>,
    mut labels: ResMut<Labels>,
    mut listed: Local<Arc<Plan>>,
) {
    let campus = &scene.campus;
    if opened.read().count() == 0 && listed.has_names_of(&campus.plan) {
        return;
    }
    *listed = campus.plan.clone();
    // What the plan adds comes first.
    let rank = |i: usize, own: &Building| if i < campus.mapped_buildings.len() { own.prominence } else { f32::MAX };
    let buildings = campus.standing().map(|(i, own)| (Target::Building(i), &own.names, rank(i, own)));
    let outdoors = campus
        .places
        .iter()
        .enumerate()
        .filter(|(_, place)| place.building.is_none() && place.names.name.as_ref() != Some(&campus.name));
    let places = outdoors.map(|(i, place)| (Target::Place(i), &place.names, place.prominence));
    let mut named: Vec<_> = buildings
        .chain(places)
        .filter_map(|(target, names, rank)| Some((target, names.name.as_ref()?, rank)))
        .collect();
    named.sort_by(|a, b| b.2.total_cmp(&a.2));
    let label = |(target, name, _): (Target, &String, f32)| Label {
        target,
        text: shortened(name),
        changed: -REST,
        checked: 0.0,
    };
    *labels = Labels { all: named.into_iter().map(label).collect(), ..default() };
}

fn shortened(name: &str) -> String {
    // Chinese, Japanese and Korean letters are twice as wide, and a mark stays with its letter.
    let mut width = 0;
    let mut letters = name.char_indices();
    match letters.find(|&(_, letter)| {
        width += if is_combining_mark(letter) {
            0
        } else if letter >= '\u{2e80}' {
            2
        } else {
            1
        };
        width > 38
    }) {
        Some((end, _)) => format!("{}…", name[..end].trim_end()),
        None => name.to_owned(),
    }
}

/// On the roof, or lower on a building so near that its roof is out of the picture.
fn anchor(target: Target, campus: &Campus, eye: Vec3) -> Vec3 {
    let Target::Building(index) = target else { return campus.terrain.point(target.at(campus)) + Vec3::Y * 2.5 };
    let building = &campus.buildings[index];
    let highest = eye.y.max(building.base) + eye.xz().distance(building.centre) * 0.3;
    Vec3::new(building.centre.x, (building.base + building.height).min(highest), building.centre.y)
}

/// Whether nothing but the thing itself, or something slender, lies before either end of its label.
fn in_sight(target: Target, anchor: Vec3, half_width: f32, eye: &Eye, collision: &mut CollisionWorld) -> bool {
    let across = eye.pose.rotation() * Vec3::X * half_width * anchor.distance(eye.pose.eye);
    [anchor - Vec3::Y * 0.5, anchor - across, anchor + across].into_iter().all(|point| {
        let (ray, length) = (point - eye.pose.eye).normalize_and_length();
        collision.cast_ray(eye.pose.eye, ray, length).is_none_or(|hit| match hit.solid {
            Solid::Building(index) => target == Target::Building(index) || hit.distance > length - 12.0,
            Solid::Ground => hit.distance > length - 12.0,
            _ => true,
        })
    })
}

pub(crate) fn draw_labels(
    gui: Res<Gui>,
    time: Res<Time>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    (settings, panels, panorama, planner): (Res<UserSettings>, Res<Panels>, Res<Panorama>, Res<Planner>),
    (overlay, highlights, selection): (Res<InputCapture>, Res<Highlights>, Res<Selection>),
    mut labels: ResMut<Labels>,
    mut collision: CollisionWorld,
) {
    let Labels { all, shown, next } = &mut *labels;
    if !settings.labels || panels.hides_campus() || panorama.is_open() || all.is_empty() {
        return shown.clear();
    }
    let (campus, now, screen) = (&scene.campus, time.elapsed_secs(), gui.content_rect());
    let size = Vec2::new(screen.width(), screen.height());
    let altitude = (eye.pose.eye.y - campus.terrain.height(eye.pose.eye.xz())).max(0.0);
    let reach = (REACH + altitude * 3.0).min(scene.file.look.visibility + altitude * 2.0);
    let painter = gui.layer_painter(egui::LayerId::background());
    let points = |pixel: Vec2| egui::pos2(pixel.x, pixel.y) / gui.zoom_factor();
    let mut taken: Vec<egui::Rect> =
        overlay.areas.iter().map(|own| [points(own.min), points(own.max)].into()).collect();
    let handles = Handles::of(&planner, selection.things(), campus, &eye, size * gui.zoom_factor());
    taken.extend(
        handles.map(|own| [own.centre - Handles::RING, own.centre + Handles::RING].map(points)).map(egui::Rect::from),
    );

    // A newcomer has to clear its neighbours and the limits by `margin`, which one that is showing need not.
    let lay_out = |label: &Label, margin: f32, taken: &[egui::Rect]| {
        let anchor = anchor(label.target, campus, eye.pose.eye);
        let reach = if matches!(label.target, Target::Building(_)) { reach } else { reach / 3.0 };
        let foot = eye.project(size, anchor).filter(|_| anchor.distance(eye.pose.eye) < reach - margin)?;
        let foot = Some(egui::pos2(foot.x, foot.y)).filter(|&foot| screen.contains(foot))?;
        let text =
            painter.layout_no_wrap(label.text.clone(), egui::FontId::proportional(13.0), egui::Color32::PLACEHOLDER);
        let plate =
            egui::Align2::CENTER_BOTTOM.anchor_size(foot - egui::vec2(0.0, 7.0), text.size() + egui::vec2(14.0, 6.0));
        let room = plate.expand(margin);
        let free = screen.contains_rect(room) && !taken.iter().any(|other| other.intersects(room));
        free.then_some((anchor, plate, text))
    };
    let mut is_seen = |label: &Label, anchor: Vec3, plate: egui::Rect| {
        altitude > ABOVE_ALL
            || in_sight(label.target, anchor, plate.width() * 0.4 / eye.focal_length(size), &eye, &mut collision)
    };

    shown.retain(|&index| {
        let label = &mut all[index];
        let due = now - label.checked > RECHECK;
        let laid = lay_out(label, 0.0, &taken).filter(|&(anchor, plate, _)| !due || is_seen(label, anchor, plate));
        let Some((_, plate, text)) = laid else {
            label.changed = now;
            return false;
        };
        label.checked = if due { now } else { label.checked };
        let lit =
            selection.target() == Some(label.target) || highlights.hovered.map(Target::Building) == Some(label.target);
        let opacity = ((now - label.changed) / FADE).min(1.0);
        let [paper, ink] = if lit { [theme::ACCENT, theme::PAPER] } else { [theme::PAPER, theme::INK] }
            .map(|colour| colour.gamma_multiply(opacity));
        painter.rect_filled(plate, 5, paper);
        painter.vline(plate.center().x, plate.bottom()..=plate.bottom() + 6.0, (1.5, paper));
        painter.galley(plate.min + egui::vec2(7.0, 3.0), text, ink);
        taken.push(plate);
        true
    });

    let mut rays = 0;
    for _ in 0..TRIES.min(all.len()) {
        if shown.len() >= MOST[usize::from(altitude > 30.0)] || rays == RAYS {
            *next = if rays == RAYS { *next } else { 0 };
            break;
        }
        let index = std::mem::replace(next, (*next + 1) % all.len());
        let label = &mut all[index];
        if now - label.changed < REST || shown.contains(&index) {
            continue;
        }
        let Some((anchor, plate, _)) = lay_out(label, 16.0, &taken) else { continue };
        rays += 1;
        (label.changed, label.checked) = (now, now);
        if is_seen(label, anchor, plate) {
            taken.push(plate);
            shown.push(index);
        }
    }
}

/// The walker and a picked place as seen from above, and the middle of the window while the mouse is captured.
fn draw_marks(
    gui: Res<Gui>,
    scene: Res<ActiveScene>,
    eye: Res<Eye>,
    visitor: Single<&Visitor>,
    mode: Res<State<CameraMode>>,
    pointer: Res<Pointer>,
    selection: Res<Selection>,
    highlights: Res<Highlights>,
) {
    let (painter, screen) = (gui.layer_painter(egui::LayerId::background()), gui.content_rect());
    let dot = |point: Vec3, colour: egui::Color32| {
        if let Some(at) = eye.project(Vec2::new(screen.width(), screen.height()), point) {
            painter.circle(egui::pos2(at.x, at.y), 6.0, colour, (2.0, theme::PAPER));
        }
    };
    if *mode == CameraMode::Overview && !visitor.is_gliding() {
        dot(visitor.walker.feet, theme::ACCENT);
        if let Some(place @ Target::Place(_)) = selection.target() {
            dot(scene.campus.terrain.point(place.at(&scene.campus)), theme::ROUTE);
        }
    }
    if pointer.captured {
        painter.circle(screen.center(), 2.5, theme::PAPER, (1.0, theme::INK));
    } else if let Some(hovered) = highlights.hovered.filter(|_| gui.output(|own| own.cursor_icon == default())) {
        let movable = selection.has(CampusObject::Building(hovered));
        gui.set_cursor_icon(if movable { egui::CursorIcon::Move } else { egui::CursorIcon::PointingHand });
    }
}
