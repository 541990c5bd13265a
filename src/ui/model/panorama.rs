//! The scene's photos that go all the way round, and looking about in one.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use serde::Serialize;

use super::{
    ViewModel,
    actions::UiAction,
    audience::Audience,
    widgets::{ButtonView, Icon},
};
use crate::{
    formats::scene::View,
    plugins::{
        kiosk::KioskReset,
        shared::{Action, Actions, ActiveScene, Eye, Notice, SceneOpened, VisitorLanguage},
        tour_camera::TourPlayer,
        visitor::{Visitor, key_turn},
    },
};

/// Metres from a viewpoint within which its panorama is on offer.
const NEAR: f32 = 8.0;
const ZOOM_STEP: f32 = 1.25;

/// A photo that fills the window. The face reads it, and answers with [`UiAction::PanoramaRead`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PanoramaView {
    pub(crate) file: String,
    pub(crate) name: String,
    /// In radians. Heading 0 is the middle of the photo.
    pub heading: f32,
    pub pitch: f32,
    pub(crate) field_of_view: f32,
    /// Its height over its radius if it is a cylinder; none if it is equirectangular.
    pub(crate) cylinder: Option<f32>,
    /// For whoever cannot drag or pinch.
    pub(crate) controls: Vec<ButtonView>,
    pub(crate) close: ButtonView,
}

/// The panorama photo that is on offer, or open over the campus.
#[derive(Resource, Default)]
pub(crate) struct Panorama {
    /// The photo that was taken where the visitor is.
    on_offer: Option<String>,
    shown: Option<OpenPanorama>,
}

#[derive(Default)]
struct OpenPanorama {
    name: String,
    eye: Eye,
    cylinder: Option<f32>,
    resume_tour: bool,
}

impl Panorama {
    pub(super) fn open(&mut self, name: String) {
        self.shown = Some(OpenPanorama { name, ..default() });
    }
}

impl OpenPanorama {
    /// Turns rightward and upward, and stays within the photo.
    fn look(&mut self, by: Vec2, zoom: f32) {
        let (eye, highest) = (&mut self.eye, self.cylinder.map_or(FRAC_PI_2, |height| (height / 2.0).atan()));
        eye.field_of_view = (eye.field_of_view / zoom).clamp(0.3, 1.4).min(highest * 1.96);
        let limit = highest - eye.field_of_view / 2.0;
        (eye.pose.heading, eye.pose.pitch) = (eye.pose.heading + by.x, (eye.pose.pitch + by.y).clamp(-limit, limit));
    }
}

pub(super) fn obey(
    (time, scene, language): (Res<Time>, Res<ActiveScene>, Res<VisitorLanguage>),
    visitor: Single<&Visitor>,
    (mut asked, mut opened, mut resets): (
        MessageReader<UiAction>,
        MessageReader<SceneOpened>,
        MessageReader<KioskReset>,
    ),
    mut actions: ResMut<Actions>,
    mut panorama: ResMut<Panorama>,
    mut player: Single<&mut TourPlayer>,
    mut notices: MessageWriter<Notice>,
) {
    let is_near = |view: &&View| scene.campus.frame.local(view.at).distance(visitor.pose.eye.xz()) < NEAR;
    panorama.on_offer = match &player.playing {
        Some(playing) => playing.visit().1.panorama.clone().filter(|_| playing.is_stopped()),
        None => {
            scene.file.views.values().chain(&scene.file.start).filter(is_near).find_map(|view| view.panorama.clone())
        }
    };
    let mut is_left = opened.read().count() + resets.read().count() > 0;
    let Some(shown) = &mut panorama.shown else {
        if let Some(name) = panorama.on_offer.clone().filter(|_| actions.pressed(Action::Panorama)) {
            panorama.open(name);
        }
        return asked.clear();
    };
    for action in asked.read() {
        match *action {
            UiAction::PanoramaRead(Some(aspect)) if aspect.is_normal() && aspect > 0.0 => {
                shown.cylinder = ((aspect - 2.0).abs() >= 0.05).then_some(TAU / aspect);
            }
            UiAction::PanoramaRead(_) => {
                notices.write(Notice::news(language.text("photo-failed")));
                is_left = true;
            }
            UiAction::LookRound { by, zoom } if by.is_finite() && zoom.is_normal() => {
                shown.look(by / shown.eye.focal_length(Vec2::ONE), zoom);
            }
            _ => {}
        }
    }
    shown.resume_tour |= !std::mem::replace(&mut player.paused, true);
    let zoom = ZOOM_STEP.powf(actions.count(Action::Faster) - actions.count(Action::Slower));
    shown.look((key_turn(&actions) + actions.stride()) * time.delta_secs(), zoom);
    if is_left || actions.take(Action::Back) || actions.pressed(Action::Panorama) {
        player.paused = !shown.resume_tour;
        panorama.shown = None;
    }
    actions.hold_back(|action| !matches!(action, Action::Screenshot | Action::FullScreen | Action::Quit));
}

pub(super) fn fill(
    audience: Audience,
    panorama: Res<Panorama>,
    player: Single<&TourPlayer>,
    mut view: ResMut<ViewModel>,
) {
    // A tour's player has a button of its own.
    let is_offered = panorama.on_offer.is_some() && panorama.shown.is_none() && !player.is_running();
    view.panorama_offer = is_offered.then(|| audience.key("photo-open", Action::Panorama).primary());
    let look =
        |id, icon, right, zoom| audience.button(id, UiAction::LookRound { by: Vec2::X * right, zoom }).with_icon(icon);
    view.panorama = panorama.shown.as_ref().map(|shown| PanoramaView {
        file: shown.name.clone(),
        name: audience.text("key-panorama"),
        heading: shown.eye.pose.heading,
        pitch: shown.eye.pose.pitch,
        field_of_view: shown.eye.field_of_view,
        cylinder: shown.cylinder,
        controls: vec![
            look("key-turn-left", Icon::RotateLeft, -0.5, 1.0),
            look("key-turn-right", Icon::RotateRight, 0.5, 1.0),
            look("photo-zoom-out", Icon::Minus, 0.0, ZOOM_STEP.recip()),
            look("photo-zoom-in", Icon::Plus, 0.0, ZOOM_STEP),
        ],
        close: audience.key("photo-close", Action::Panorama).primary(),
    });
}
