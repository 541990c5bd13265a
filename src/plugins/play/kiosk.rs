//! An unattended screen: nothing can be changed, and the tour comes back when nobody is there.

use bevy::{prelude::*, window::WindowEvent};

use super::{input::{Action, Actions}, tour::TourPlayer};
use crate::{formats::scene::Kind, plugins::shared::{PlaySystems, showing}};

/// Seconds with no input before the tour takes over.
pub const PATIENCE: f32 = 45.0;

pub fn plugin(app: &mut App) {
    app.add_message::<Abandoned>().add_systems(
        Update,
        return_to_tour
            .after(PlaySystems::Read)
            .before(PlaySystems::Intercept)
            .run_if(resource_exists::<Kiosk>.and_then(showing(Kind::Campus))),
    );
}

#[derive(Resource, Default)]
pub struct Kiosk {
    /// Seconds until the tour takes over; none once it has.
    countdown: Option<f32>,
    begun: bool,
}

/// The last visitor has gone, so whatever they left open should close.
#[derive(Message)]
pub struct Abandoned;

pub(super) fn return_to_tour(
    time: Res<Time>,
    actions: Res<Actions>,
    mut events: MessageReader<WindowEvent>,
    mut kiosk: ResMut<Kiosk>,
    mut player: ResMut<TourPlayer>,
    mut abandoned: MessageWriter<Abandoned>,
) {
    use WindowEvent::*;
    let is_input = |event: &&WindowEvent| {
        matches!(event, KeyboardInput(_) | CursorMoved(_) | MouseButtonInput(_) | MouseWheel(_) | TouchInput(_))
    };
    let attended = events.read().filter(is_input).count() > 0 || actions.held(Action::Forward);
    kiosk.countdown = if attended { Some(PATIENCE) } else { kiosk.countdown.map(|left| left - time.delta_secs()) };
    if !std::mem::replace(&mut kiosk.begun, true) || kiosk.countdown.take_if(|left| *left <= 0.0).is_some() {
        (player.speed, player.paused) = (1.0, false);
        if !player.is_on() {
            player.start(0);
        }
        abandoned.write(Abandoned);
    }
}
