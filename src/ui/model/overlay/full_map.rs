//! The map that fills the window, to pan, zoom and walk from.

use bevy::prelude::*;
use geo::Contains;

use super::{
    chart::{ChartOptions, MapViewport},
    marks::ChartMaker,
    names::RankedNames,
    pins::Pins,
    screen::{Screen, overlap},
    views::{Cursor, Form, Ink, LabelView, MapView, OverlayView, Shape},
};
use crate::{
    campus::{self, Campus, Surface, edit::CampusObject, ground, plane::coord, search::Target},
    formats::typeface::estimate,
    plugins::shared::{Action, Actions, ActiveScene, Pointer, UserSettings},
    ui::model::{
        ViewModel,
        actions::{MapAction, UiAction},
        panels::{Panel, Panels},
        places::PlaceOrders,
        widgets::{ButtonView, Icon},
        words::{distance_text, place_name},
    },
};

/// Metres in a point.
const CLOSEST: f32 = 0.15;
const USUAL: f32 = 1.6;
const MOST_NAMES: usize = 70;
/// How many of a category's places it is fitted to.
const FITTED: usize = 12;
/// Points.
const TEXT: f32 = 12.0;
/// Seconds for which it must stand still before it is drawn again. In a browser, drawing holds up the page.
const SETTLING: f32 = 0.12;

/// Where the full map is panned and zoomed to.
#[derive(Resource, Default)]
pub(super) struct FullMap {
    /// None while the map is shut.
    framing: Option<MapViewport>,
    /// Where the mouse is over it.
    pointed: Option<Vec2>,
    /// Whether it was last moved by keys, so that its middle is what Enter walks to.
    by_keys: bool,
    /// The ends of the route that it was last fitted to.
    fitted_to: Option<(Option<Target>, Target)>,
    /// The category that it was last fitted to.
    category: Option<String>,
    /// The ground that it keeps in view as panels come and go, until the visitor moves it.
    wanted: Option<campus::Rect>,
    /// When the visitor last moved it.
    moved: f32,
    /// Where the names are.
    plates: Vec<(Rect, Target)>,
}

impl FullMap {
    fn plate_at(&self, at: Vec2, slack: f32) -> Option<Target> {
        let near = self.plates.iter().filter(|(plate, _)| plate.inflate(slack).contains(at));
        near.min_by_key(|(plate, _)| at.clamp(plate.min, plate.max).distance(at).to_bits()).map(|&(_, target)| target)
    }

    fn target_at(&self, campus: &Campus, at: Vec2, slack: f32) -> Option<Target> {
        self.plate_at(at, slack).or(self.framing.map(|framing| ground_at(campus, framing.on_campus(at))))
    }
}

/// Metres in a point when all of the campus shows.
fn whole(campus: &Campus, size: Vec2) -> f32 {
    (campus.extent.size() / size).max_element().max(CLOSEST) * 1.1
}

/// While the map is open, the keys that would move the visitor move it.
pub(super) fn obey(
    mut asked: MessageReader<UiAction>,
    (time, scene, pointer, model): (Res<Time>, Res<ActiveScene>, Res<Pointer>, Res<ViewModel>),
    view: Res<OverlayView>,
    mut places: PlaceOrders,
    mut actions: ResMut<Actions>,
    mut map: ResMut<FullMap>,
) {
    let (map, campus) = (&mut *map, &scene.campus);
    if !places.panels.is_open(Panel::Map) {
        *map = FullMap::default();
    }
    let Some(mut framing) = map.framing else { return asked.clear() };
    let way = actions.stride() * Vec2::new(1.0, -1.0) + Vec2::X * actions.axis(Action::TurnLeft, Action::TurnRight);
    let steps = actions.count(Action::Faster) - actions.count(Action::Slower);
    let by_keys = [
        (way != Vec2::ZERO).then(|| MapAction::Pan(-way * 420.0 * time.delta_secs())),
        (steps != 0.0).then(|| MapAction::Zoom { by: 1.5_f32.powf(steps), at: Vec2::ZERO }),
        actions.pressed(Action::Pick).then_some(MapAction::Choose(Vec2::ZERO)),
    ];
    map.by_keys |= way != Vec2::ZERO;
    actions
        .hold_back(|action| action.is_positional() || matches!(action, Action::Pick | Action::Faster | Action::Slower));

    let by_face = asked.read().filter_map(|action| if let UiAction::Map(own) = action { Some(*own) } else { None });
    for action in by_face.chain(by_keys.into_iter().flatten()) {
        match action {
            MapAction::Pan(by) => framing.centre -= by * framing.metres_per_point,
            MapAction::Zoom { by, at } => {
                let (held, farthest) = (framing.on_campus(at), whole(campus, framing.size) * 1.5);
                framing.metres_per_point = (framing.metres_per_point / by).max(CLOSEST).min(farthest);
                framing.centre += held - framing.on_campus(at);
            }
            MapAction::Point(at) => (map.pointed, map.by_keys) = (at, map.by_keys && at.is_none()),
            MapAction::Choose(at) if let Some(target) = view.pin_at(at + framing.size / 2.0) => {
                places.selection.set(target)
            }
            // A click that closes the search's list does nothing else.
            MapAction::Choose(at) if !model.search.open => {
                let Some(target) = map.target_at(campus, at, if pointer.by_touch { 10.0 } else { 2.0 }) else { return };
                match target {
                    Target::Building(index) => places.selection.set_things([CampusObject::Building(index)]),
                    Target::Place(_) => places.selection.set(target),
                    Target::Point(_) => places.selection.clear(),
                }
                places.guide.walk_to(target);
                places.panels.reveal_campus();
            }
            MapAction::Choose(_) | MapAction::Stroll(_) => {}
        }
        if matches!(action, MapAction::Pan(_) | MapAction::Zoom { .. }) {
            framing.centre = campus.extent.clamp(framing.centre);
            (map.framing, map.wanted, map.moved) = (Some(framing), None, time.elapsed_secs());
        }
    }
}

pub(super) fn fill(
    (time, settings, screen): (Res<Time>, Res<UserSettings>, Screen),
    (panels, model, ranked): (Res<Panels>, Res<ViewModel>, Res<RankedNames>),
    pins: Pins,
    mut maker: ChartMaker,
    mut map: ResMut<FullMap>,
    mut view: ResMut<OverlayView>,
) {
    if !panels.is_open(Panel::Map) {
        view.map = None;
        return maker.forget_picture();
    }
    let (map, size, guide) = (&mut *map, screen.size(), &maker.guide);
    let framing = map.framing.get_or_insert_with(|| {
        let (whole, extent) = (whole(&maker.scene.campus, size), maker.scene.campus.extent);
        let centre = if whole <= USUAL { extent.centre() } else { maker.here() };
        MapViewport { size, centre, metres_per_point: whole.min(USUAL) }
    });
    framing.size = size;
    if let Some((route, to)) = guide.route.as_ref().zip(guide.target)
        && map.fitted_to.replace((guide.from(), to)) != Some((guide.from(), to))
    {
        map.wanted = Some(campus::Rect::of_points(route.points.iter().map(|point| point.xz())).grown(15.0));
    }
    let nearest = &pins.browsing.nearest;
    if std::mem::replace(&mut map.category, pins.browsing.chosen.clone()) != map.category && guide.route.is_none() {
        let spots = nearest.iter().take(FITTED).map(|target| target.at(&maker.scene.campus)).chain([maker.here()]);
        map.wanted = (!nearest.is_empty()).then(|| campus::Rect::of_points(spots).grown(40.0));
    }
    if let Some(wanted) = map.wanted.filter(|_| !model.search.open) {
        let free = screen.free();
        framing.metres_per_point = ((wanted.size() / free.size().max(Vec2::ONE)).max_element() * 1.25).max(0.5);
        framing.centre += wanted.centre() - framing.on_campus(free.center() - size / 2.0);
    }
    let (framing, is_changing) = (*framing, time.elapsed_secs() - map.moved < SETTLING);
    let mut chart = maker.view("map", framing, ChartOptions { margin: 48.0, density: screen.density(), is_changing });

    let (campus, language) = (&maker.scene.campus, &maker.language);
    view.pins = pins.lay_out(&screen, true, |target| Some(framing.on_map(target.at(campus)) + size / 2.0));
    let is_pinned = |plate: Rect| view.pins.iter().any(|pin| overlap(pin.rect(), plate.translate(size / 2.0)));
    let mut labels = Vec::new();
    map.plates.clear();
    for (key, (target, name)) in ranked.iter().enumerate() {
        let at = framing.on_map(target.at(campus));
        if !framing.shows(at, 0.0) || map.plates.iter().any(|(other, _)| other.inflate(12.0).contains(at)) {
            continue;
        }
        let text = estimate::wrapped(name, 10.5);
        let plate = Rect::from_center_size(at, estimate::size(&text) * TEXT + Vec2::new(6.0, 2.0));
        if !is_pinned(plate) && !map.plates.iter().any(|(other, _)| overlap(other.inflate(6.0), plate)) {
            let lit = map.by_keys.then_some(Vec2::ZERO).or(map.pointed).is_some_and(|at| plate.contains(at));
            labels.push(LabelView { key, text, at, lit, opacity: 1.0 });
            map.plates.push((plate, *target));
        }
        if labels.len() == MOST_NAMES {
            break;
        }
    }
    if map.by_keys {
        chart.shapes.push(Shape { form: Form::Circle(Vec2::ZERO, 7.0), fill: None, stroke: Some((2.0, Ink::Text)) });
    }
    let pin_at = |at: Vec2| view.pin_at(at + size / 2.0);
    let aimed_at = (map.by_keys && !is_changing)
        .then(|| pin_at(Vec2::ZERO).or_else(|| map.target_at(campus, Vec2::ZERO, 2.0)))
        .flatten();
    view.cursor =
        map.pointed.and_then(|at| pin_at(at).or(map.plate_at(at, 0.0))).map_or(Cursor::Auto, |_| Cursor::Pointer);

    let button = |id, action, icon| ButtonView::of_key(&language.text(id), action, &settings).with_icon(icon);
    let metres = campus::plane::round_length(140.0 * framing.metres_per_point);
    view.map = Some(MapView {
        chart,
        labels,
        scale: (metres / framing.metres_per_point, distance_text(metres, language)),
        buttons: vec![
            button("map-zoom-in", Action::Faster, Icon::Plus),
            button("map-zoom-out", Action::Slower, Icon::Minus),
            button("map-close", Action::Map, Icon::Close),
        ],
        keys: language.text("map-keys"),
        aimed_at: aimed_at.map(|target| place_name(target, campus, language)).unwrap_or_default(),
    });
}

/// The building or the named water at a point, or else the point itself.
fn ground_at(campus: &Campus, point: Vec2) -> Target {
    let (here, inside) = (campus::Rect::around(point, 0.0), coord(point));
    let building = campus.buildings.indices_in(here).find(|&i| campus.buildings[i].outline.0.contains(&inside));
    let mut waters =
        campus.areas.within(here).filter(|area| area.surface == Surface::Water && area.outline.contains(&inside));
    let water = waters.find_map(|water| campus.places.iter().position(|place| place.id == water.id));
    let is_bridged = ground::way_at(campus, point, 1.0).is_some();
    building.map(Target::Building).or(water.filter(|_| !is_bridged).map(Target::Place)).unwrap_or(Target::Point(point))
}
