//! A window in which nothing changes is not drawn again, and the game then runs only a few times a second.

use std::time::Duration;

use bevy::{
    prelude::*,
    time::TimeSystems,
    window::{PrimaryWindow, WindowEvent},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use crate::render::{RenderFrame, Viewport};

/// For how long clouds, water and far flags move on after the last other change.
const IDLE_AFTER: Duration = Duration::from_millis(1500);
/// The same with a flag or a fountain close by.
const IDLE_AFTER_WITH_ANIMATION: Duration = Duration::from_secs(8);
/// How often the game runs once it has been idle for so long. Background work is noticed no sooner.
const WAITS: [(Duration, Duration); 2] =
    [(Duration::from_secs(3), Duration::from_millis(250)), (Duration::ZERO, Duration::from_millis(40))];
/// How often an idle picture is shown again on X11, where another window can wipe it with no word to the game.
const REFRESH: Duration = Duration::from_millis(450);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IdleState>()
        .add_message::<KeepAwake>()
        .insert_resource(WinitSettings::continuous())
        .add_systems(First, (wake.before(TimeSystems), advance_animations.after(TimeSystems)))
        .add_systems(Last, choose_action);
}

#[derive(Resource, Default)]
pub(super) struct IdleState {
    pub(crate) action: FrameAction,
    /// Since the last change.
    still_for: Duration,
    /// Since the last frame that was not skipped.
    skipped_for: Duration,
    is_covered: bool,
    had_event: bool,
    picture: Option<(u64, UVec2)>,
}

/// The interface has changed or been used, which the picture alone would not show.
#[derive(Message)]
pub(crate) struct KeepAwake;

/// What is to be done with this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum FrameAction {
    #[default]
    Draw,
    /// Show the picture that stands while the window is idle. It can take its time, and is drawn only once.
    ShowStill,
    Skip,
}

fn wake(mut events: MessageReader<WindowEvent>, mut idle: ResMut<IdleState>, mut time: ResMut<Time<Virtual>>) {
    idle.had_event = false;
    for event in events.read() {
        idle.had_event |= !matches!(event, WindowEvent::RequestRedraw(_) | WindowEvent::MouseMotion(_));
        match event {
            WindowEvent::WindowOccluded(change) => idle.is_covered = change.occluded,
            WindowEvent::KeyboardInput(_) | WindowEvent::CursorMoved(_) => idle.is_covered = false,
            _ => {}
        }
    }
    // A key that ends an idle time has not been held all through it.
    let woken = idle.had_event && idle.action != FrameAction::Draw;
    time.set_max_delta(Duration::from_millis(if woken { 16 } else { 300 }));
}

/// While the window is idle the clouds and the water stand still, so that they do not jump when drawing goes on.
fn advance_animations(idle: Res<IdleState>, time: Res<Time>, mut frame: ResMut<RenderFrame>) {
    if idle.action == FrameAction::Draw {
        frame.advance(time.delta_secs());
    }
}

pub(super) fn choose_action(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut changes: MessageReader<KeepAwake>,
    viewport: Res<Viewport>,
    time: Res<Time<Real>>,
    frame: Res<RenderFrame>,
    mut idle: ResMut<IdleState>,
    mut settings: ResMut<WinitSettings>,

    _main_thread: bevy::ecs::system::NonSendMarker,
) {
    let picture = frame.fingerprint().map(|own| (own, viewport.0));
    let same = picture.is_some() && std::mem::replace(&mut idle.picture, picture) == picture;
    let changed = changes.read().count() > 0 || !same || idle.had_event;

    let is_minimised = || WINIT_WINDOWS.with_borrow(|all| all.get_window(window.0)?.is_minimized()) == Some(true);
    let is_hidden = idle.is_covered || (!window.1.focused && is_minimised());
    idle.still_for = if changed && !is_hidden { Duration::ZERO } else { idle.still_for + time.delta() };
    idle.skipped_for = time.delta() + if idle.action == FrameAction::Skip { idle.skipped_for } else { Duration::ZERO };
    idle.action = match idle.action {
        _ if is_hidden => FrameAction::Skip,
        _ if idle.still_for < if frame.has_animation_nearby { IDLE_AFTER_WITH_ANIMATION } else { IDLE_AFTER } => {
            FrameAction::Draw
        }
        FrameAction::Draw => FrameAction::ShowStill,
        _ if cfg!(target_os = "linux") && idle.skipped_for >= REFRESH => FrameAction::ShowStill,
        _ => FrameAction::Skip,
    };
    let wait = WAITS.into_iter().find(|(after, _)| idle.action != FrameAction::Draw && idle.still_for >= *after);
    let mode = wait.map_or(UpdateMode::Continuous, |(_, wait)| UpdateMode::reactive(wait));
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
