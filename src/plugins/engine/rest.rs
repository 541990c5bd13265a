//! A window in which nothing changes is not drawn again, and the game then runs only a few times a second.

use std::time::Duration;

use bevy::{
    prelude::*,
    time::TimeSystems,
    window::{PrimaryWindow, RequestRedraw, WindowEvent},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};
use bevy_egui::{
    EguiContext, EguiRenderOutput,
    egui::{ClippedPrimitive, Rect, epaint::Primitive},
};

use crate::plugins::picture::{Frame, Viewport};

/// For how long clouds, water and far flags move on after the last other change.
const LINGERING: Duration = Duration::from_millis(1500);
/// The same with a flag or a fountain close by.
const STIRRING: Duration = Duration::from_secs(8);
/// How often the game runs once it has rested for so long. Background work is noticed no sooner.
const WAITS: [(Duration, Duration); 2] =
    [(Duration::from_secs(3), Duration::from_millis(250)), (Duration::ZERO, Duration::from_millis(40))];
/// How often a resting picture is shown again on X11, where another window can wipe it with no word to the game.
const REFRESH: Duration = Duration::from_millis(450);

pub fn plugin(app: &mut App) {
    app.init_resource::<Rest>()
        .insert_resource(WinitSettings::continuous())
        .add_systems(First, wake.before(TimeSystems))
        .add_systems(Last, decide.before(super::screen::draw_screen));
}

#[derive(Resource, Default)]
pub struct Rest {
    pub duty: Duty,
    /// Since the last change.
    still_for: Duration,
    /// Since the last frame that was not skipped.
    skipped_for: Duration,
    is_covered: bool,
    is_poked: bool,
    picture: Option<(u64, UVec2)>,
    interface: Vec<(Rect, Primitive)>,
}

/// What is to be done with this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Duty {
    #[default]
    Draw,
    /// Show the picture that stands during a rest. It can take its time, and is drawn only once.
    Still,
    Skip,
}

fn wake(mut events: MessageReader<WindowEvent>, mut rest: ResMut<Rest>, mut time: ResMut<Time<Virtual>>) {
    rest.is_poked = false;
    for event in events.read() {
        rest.is_poked |= !matches!(event, WindowEvent::RequestRedraw(_) | WindowEvent::MouseMotion(_));
        match event {
            WindowEvent::WindowOccluded(change) => rest.is_covered = change.occluded,
            WindowEvent::KeyboardInput(_) | WindowEvent::CursorMoved(_) => rest.is_covered = false,
            _ => {}
        }
    }
    // A key that ends a rest has not been held all through it.
    let woken = rest.is_poked && rest.duty != Duty::Draw;
    time.set_max_delta(Duration::from_millis(if woken { 16 } else { 300 }));
}

fn decide(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    interface: Single<(&EguiRenderOutput, &mut EguiContext)>,
    viewport: Res<Viewport>,
    time: Res<Time<Real>>,
    mut frame: ResMut<Frame>,
    mut rest: ResMut<Rest>,
    mut settings: ResMut<WinitSettings>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    _main_thread: bevy::ecs::system::NonSendMarker,
) {
    let (interface, mut context) = interface.into_inner();
    let picture = frame.fingerprint().map(|own| (own, viewport.0));
    let parts = || interface.paint_jobs.iter().map(|ClippedPrimitive { clip_rect, primitive }| (clip_rect, primitive));
    let alike = |((clip, now), (was_clip, was)): ((&Rect, &Primitive), &(Rect, Primitive))| {
        clip == was_clip && matches!((now, was), (Primitive::Mesh(now), Primitive::Mesh(was)) if now == was)
    };
    let same_interface = parts().len() == rest.interface.len() && parts().zip(&rest.interface).all(alike);
    if !same_interface {
        rest.interface = parts().map(|(clip, primitive)| (*clip, primitive.clone())).collect();
    }
    let same = picture.is_some() && std::mem::replace(&mut rest.picture, picture) == picture && same_interface;
    let changed = !same || rest.is_poked || !interface.textures_delta.is_empty();

    let is_minimised = || WINIT_WINDOWS.with_borrow(|all| all.get_window(window.0)?.is_minimized()) == Some(true);
    let is_hidden = rest.is_covered || (!window.1.focused && is_minimised());
    rest.still_for = if changed && !is_hidden { Duration::ZERO } else { rest.still_for + time.delta() };
    rest.skipped_for = time.delta() + if rest.duty == Duty::Skip { rest.skipped_for } else { Duration::ZERO };
    rest.duty = match rest.duty {
        _ if is_hidden => Duty::Skip,
        _ if rest.still_for < if frame.stirs { STIRRING } else { LINGERING } => Duty::Draw,
        Duty::Draw => Duty::Still,
        _ if cfg!(target_os = "linux") && rest.skipped_for >= REFRESH => Duty::Still,
        _ => Duty::Skip,
    };
    frame.is_frozen = rest.duty != Duty::Draw;
    let wait = WAITS.into_iter().find(|(after, _)| frame.is_frozen && rest.still_for >= *after);
    // bevy_egui asks for another frame after every frame, in two ways.
    redraws.clear();
    context.get_mut().set_request_repaint_callback(|_| {});
    let mode = wait.map_or(UpdateMode::Continuous, |(_, wait)| UpdateMode::reactive(wait));
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
