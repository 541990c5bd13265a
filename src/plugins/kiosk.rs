//! An unattended screen: nothing can be changed, and the tour comes back when nobody is there.

use bevy::{prelude::*, window::WindowEvent};

use crate::{
    formats::scene::Kind,
    plugins::{
        shared::{Action, Actions, Kiosk, PlaySystems, showing},
        tour_camera::TourPlayer,
    },
};

/// Seconds with no input before the tour takes over.
pub const IDLE_SECONDS: f32 = 45.0;

/// Starts the tour on a [`Kiosk`], at first and whenever it is left alone.
pub struct KioskPlugin;

impl Plugin for KioskPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<KioskReset>().add_systems(
            Update,
            return_to_tour.in_set(PlaySystems::Kiosk).run_if(resource_exists::<Kiosk>.and_then(showing(Kind::Campus))),
        );
    }
}

#[derive(Default)]
struct IdleTimer {
    /// Seconds until the tour takes over; none once it has.
    countdown: Option<f32>,
    begun: bool,
}

/// The last visitor has gone, so whatever they left open should close.
#[derive(Message)]
pub(crate) struct KioskReset;

fn return_to_tour(
    time: Res<Time>,
    actions: Res<Actions>,
    mut events: MessageReader<WindowEvent>,
    mut timer: Local<IdleTimer>,
    mut player: Single<&mut TourPlayer>,
    mut resets: MessageWriter<KioskReset>,
) {
    use WindowEvent::*;
    let is_input = |event: &&WindowEvent| {
        matches!(event, KeyboardInput(_) | CursorMoved(_) | MouseButtonInput(_) | MouseWheel(_) | TouchInput(_))
    };
    let attended = events.read().filter(is_input).count() > 0 || actions.held(Action::Forward);
    timer.countdown = if attended { Some(IDLE_SECONDS) } else { timer.countdown.map(|left| left - time.delta_secs()) };
    if !std::mem::replace(&mut timer.begun, true) || timer.countdown.take_if(|left| *left <= 0.0).is_some() {
        (player.speed, player.paused) = (1.0, false);
        if !player.is_on() {
            player.start(0);
        }
        resets.write(KioskReset);
    }
}
