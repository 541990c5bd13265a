//! Directions: both ends, what is left to walk, and the steps.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    ViewModel,
    actions::{RouteEnd, UiAction},
    audience::Audience,
    places::PlaceOrders,
    widgets::{ButtonView, Icon},
    words::{distance_text, place_name},
};
use crate::{
    campus::{
        routes::Route,
        search::{Target, capitalised},
    },
    formats::language::Language,
    plugins::{
        guide::Guide,
        shared::{Action, ActiveScene, CameraMode},
        visitor::Visitor,
    },
};

/// Metres within which a spot is where the visitor is.
const UNDERFOOT: f32 = 2.0;

/// The way from one place to another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DirectionsView {
    pub ends: [EndView; 2],
    pub(crate) swap: ButtonView,
    /// What is left, such as "6 min · 420 m"; none while there is no route.
    pub remaining: Option<String>,
    /// What the whole route is like, or why there is none.
    pub note: String,
    pub warnings: Vec<String>,
    /// Starts or stops the walk.
    pub walk: Option<ButtonView>,
    pub(crate) copy_link: Option<ButtonView>,
    /// Whether the visitor is being led, and so wants to see the campus more than the panel.
    pub leading: bool,
    pub steps: Vec<StepView>,
    /// For a screen reader.
    #[serde(skip)]
    pub(super) summary: String,
}

/// One end of the route, which can be changed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EndView {
    pub(crate) label: String,
    pub name: String,
    pub(crate) action: UiAction,
}

/// One instruction.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StepView {
    pub(crate) text: String,
    /// To the next step, from the visitor if this is the present one. The last has none.
    pub(crate) distance: String,
    pub state: StepState,
}

/// Where a step is, as the visitor sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum StepState {
    Done,
    Present,
    Ahead,
}

fn is_underfoot(end: Target, feet: Vec3) -> bool {
    matches!(end, Target::Point(at) if at.distance(feet.xz()) < UNDERFOOT)
}

pub(super) fn obey(
    mut asked: MessageReader<UiAction>,
    mut places: PlaceOrders,
    scene: Res<ActiveScene>,
    visitor: Single<&Visitor>,
    mode: Res<State<CameraMode>>,
) {
    let feet = visitor.feet(**mode, &scene.campus);
    for action in asked.read() {
        let Some(to) = places.guide.target else { continue };
        match action {
            UiAction::SwapEnds => {
                let from = places.guide.from().unwrap_or(Target::Point(feet.xz()));
                places.guide.directions(Some(to).filter(|&to| !is_underfoot(to, feet)), from);
                // Its card would otherwise come back, now that it is not the destination.
                if places.selection.target() == Some(to) {
                    places.selection.clear();
                }
            }
            UiAction::StartWalk => {
                places.guide.walk();
                places.panels.reveal_campus();
            }
            UiAction::StopWalk => places.guide.halt(),
            UiAction::CloseDirections => places.guide.dismiss(),
            _ => {}
        }
    }
}

pub(super) fn fill(
    scene: Res<ActiveScene>,
    audience: Audience,
    mode: Res<State<CameraMode>>,

    visitor: Single<(&Visitor, &Guide)>,
    mut view: ResMut<ViewModel>,
) {
    let ((visitor, guide), campus) = (*visitor, &scene.campus);
    let Some(to) = guide.target else { return view.directions = None };
    let language = &audience.language;
    let end = |label: &str, which, end: Option<Target>| {
        let elsewhere = end.filter(|&end| !is_underfoot(end, visitor.feet(**mode, campus)));
        let name = elsewhere.map_or_else(|| audience.text("spot-here"), |end| place_name(end, campus, language));
        EndView { label: audience.text(label), name, action: UiAction::ChangeEnd(which) }
    };
    let (route, leading) = (guide.route.as_deref(), guide.is_leading() && guide.stroll_end().is_none());
    let start = audience.button("walk-there", UiAction::StartWalk).with_hint(audience.hint(Action::WalkThere));
    let stop = audience.button("directions-stop", UiAction::StopWalk).with_hint(audience.hint(Action::Back));
    let directions = view.directions.insert(DirectionsView {
        summary: String::new(),
        ends: [end("directions-from", RouteEnd::From, guide.from()), end("directions-to", RouteEnd::To, Some(to))],
        swap: audience.button("directions-swap", UiAction::SwapEnds).with_icon(Icon::Swap),
        remaining: route.map(|route| remaining(route, guide.walked().unwrap_or(0.0), language)),
        note: match (route, &guide.refusal) {
            (Some(route), _) => capitalised(&route.going()),
            (None, Some(reason)) => language.format("directions-none", &[("reason", reason.as_str().into())]),
            (None, None) => audience.text("directions-working"),
        },
        warnings: route.map(|route| route.warnings.clone()).unwrap_or_default(),
        walk: if leading { Some(stop) } else { route.map(|_| start.primary()) },
        copy_link: audience.copy_link(),
        leading,
        steps: route.map(|route| steps(route, guide.walked(), language)).unwrap_or_default(),
    });
    // The whole route's figures, since what is left of it changes with each stride.
    let figures = route.map(|route| remaining(route, 0.0, language));
    let summary = [directions.ends[1].name.clone()].into_iter().chain(figures).chain([directions.note.clone()]);
    directions.summary = summary.chain(directions.warnings.clone()).collect::<Vec<_>>().join("\n");
}

fn remaining(route: &Route, walked: f32, language: &Language) -> String {
    let metres = (route.metres - walked).max(0.0);
    let minutes = route.minutes * metres / route.metres.max(1.0);
    format!("{} · {}", language.minutes(minutes), distance_text(metres, language))
}

/// None is the present one until the visitor is on the route.
fn steps(route: &Route, walked: Option<f32>, language: &Language) -> Vec<StepView> {
    let (mut end, mut is_found) = (0.0, false);
    let steps = route.directions.iter().enumerate().map(|(i, step)| {
        end += step.metres;
        let is_last = i + 1 == route.directions.len();
        let (state, metres) = match walked {
            Some(walked) if !is_found && walked >= end && !is_last => (StepState::Done, step.metres),
            Some(walked) if !is_found => (StepState::Present, end - walked),
            _ => (StepState::Ahead, step.metres),
        };
        is_found |= state == StepState::Present;
        let distance = if step.metres < 1.0 { String::new() } else { distance_text(metres.max(1.0), language) };
        StepView { text: step.text.clone(), distance, state }
    });
    steps.collect()
}
