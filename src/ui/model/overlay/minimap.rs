//! The small map in the corner.

use bevy::prelude::*;

use super::{
    chart::{ChartOptions, MapViewport},
    marks::ChartMaker,
    screen::Screen,
    views::OverlayView,
};
use crate::{
    plugins::{
        guide::Guide,
        shared::{ActiveScene, CameraMode, TourState, UserSettings},
        visitor::Visitor,
    },
    ui::model::{
        ViewModel,
        actions::{MapAction, UiAction},
        panels::Panels,
    },
};

/// Points; a face may show less.
const SIDE: f32 = 148.0;
const METRES_PER_POINT: f32 = 2.0;
/// Points across and down, under which a window has no room for it beside a panel or a caption.
const ROOMY: Vec2 = Vec2::new(660.0, 640.0);

pub(super) fn obey(
    mut asked: MessageReader<UiAction>,
    (scene, mode): (Res<ActiveScene>, Res<State<CameraMode>>),
    visitor: Single<&Visitor>,
    mut guide: Single<&mut Guide>,
    view: Res<ViewModel>,
) {
    for action in asked.read() {
        // A click that closes the search's list does nothing else.
        if let (&UiAction::Map(MapAction::Stroll(at)), false) = (action, view.search.open) {
            guide.stroll_to(visitor.feet(**mode, &scene.campus).xz() + at * METRES_PER_POINT);
        }
    }
}

pub(super) fn fill(
    (settings, tour, screen): (Res<UserSettings>, Res<State<TourState>>, Screen),
    (panels, model): (Res<Panels>, Res<ViewModel>),
    mut maker: ChartMaker,
    mut view: ResMut<OverlayView>,
) {
    let is_busy = panels.takes_corner() || model.search.open || maker.planner.is_open() || *tour == TourState::Playing;
    let is_crowded = is_busy && screen.size().cmplt(ROOMY).any();
    view.minimap = (settings.minimap && !panels.hides_campus() && !is_crowded).then(|| {
        let framing = MapViewport { size: Vec2::splat(SIDE), centre: maker.here(), metres_per_point: METRES_PER_POINT };
        maker.view("map-small", framing, ChartOptions { margin: 100.0, density: screen.density(), is_changing: false })
    });
}
