//! What a face can ask for.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    campus::{edit::CampusObject, search::Target},
    formats::style::Weather,
    plugins::{
        shared::{Action, Actions, Selection},
        web_page::CopyLink,
    },
};

/// Something that the visitor has done in the interface. One that no longer applies is passed over.
#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", tag = "do", content = "with")]
pub enum UiAction {
    /// As its key would.
    Key(Action),
    CopyLink,
    /// All that the search field now holds.
    Type(String),
    /// Rows to move the choice down by.
    StepResult(isize),
    ChooseResult(usize),
    /// On the chosen result, as soon as there is one.
    Result(PlaceOrder),
    CloseSearch,
    /// On the place of the card.
    Card(PlaceOrder),
    /// Opens the planning tools on the building of the card.
    Edit,
    CloseCard,
    /// Has the search field ask for another end of the route.
    ChangeEnd(RouteEnd),
    SwapEnds,
    StartWalk,
    StopWalk,
    CloseDirections,
    SetStepFree(bool),
    /// In percent.
    SetMaxSlope(f32),
    /// From 0 to 1.
    SeekTour(f32),
    ChangeTourSpeed,
    /// Whether a stop's narration is being played, for which the tour waits.
    Narrating(bool),
    /// Begins one of the scene's tours at its first stop.
    StartTour(usize),
    CloseResume,
    FollowLink(String),
    CloseSuggestions,
    /// A slider has been moved.
    Set(Dial, f32),
    Map(MapAction),
    Turn(Switch, bool),
    RestoreSettings,
    /// By its code.
    SetLanguage(String),
    SetWeather(Weather),
    TogglePanel(Panel),
    ClosePanel,
    /// By its place among the scene's viewpoints.
    GoToView(usize),
    PlaceModel,
    /// Has the next key bound to it.
    Rebind(Action),
    RestoreKeys,
    /// Takes the failure away.
    Dismiss,
    CloseWelcome,
    /// The open panorama's width over its height, or none if it cannot be read.
    PanoramaRead(Option<f32>),
    /// Turns in the panorama, rightward and upward by shares of the window's height, and enlarges it.
    LookRound {
        by: Vec2,
        zoom: f32,
    },
    /// Picks a place, from a list or by its pin.
    OpenCard(Target),
    /// Lists the category with this id, or none.
    Category(Option<String>),
    /// Lengthens that list.
    MorePlaces,
}

/// Something done to a map. Positions and lengths are points from its middle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MapAction {
    Pan(Vec2),
    /// It grows by this factor, about a position.
    Zoom {
        by: f32,
        at: Vec2,
    },
    /// Where the mouse now is over it.
    Point(Option<Vec2>),
    /// Walks to what is there.
    Choose(Vec2),
    /// Walks to a spot on the minimap.
    Stroll(Vec2),
}

/// A setting that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Switch {
    Invert,
    ReducedMotion,
    Labels,
    Minimap,
}

/// One of the panels that open on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Panel {
    Menu,
    Help,
    Map,
    Views,
    Light,
    /// The tours to choose from.
    TourList,
    /// The editor of tours.
    Tours,
    Projectors,
    Guesses,
    Settings,
    Scenes,
}

/// What a slider sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Dial {
    /// Of the day.
    Minute,
    /// Of the year.
    Day,
    FieldOfView,
    Sensitivity,
    Speed,
    EyeHeight,
    TextSize,
    MaxSlope,
}

/// What can be done with a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PlaceOrder {
    Walk,
    Directions,
    /// Puts the visitor in front of it.
    Go,
    /// Looks down on it.
    Show,
}

impl PlaceOrder {
    /// What Enter asks for, given whether Ctrl and Shift are down.
    pub(crate) fn of_enter(modifiers: [bool; 2]) -> Self {
        match modifiers {
            [true, _] => Self::Show,
            [_, true] => Self::Go,
            _ => Self::Walk,
        }
    }
}

/// One end of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RouteEnd {
    From,
    To,
}

/// Before the keys are read, so that a site bars from a button whatever it bars from a key.
pub(super) fn press_keys(
    mut asked: MessageReader<UiAction>,
    mut actions: ResMut<Actions>,
    mut selection: ResMut<Selection>,
    mut copies: MessageWriter<CopyLink>,
) {
    for action in asked.read() {
        match action {
            UiAction::Key(action) => actions.trigger(*action),
            UiAction::CopyLink => _ = copies.write(CopyLink),
            UiAction::Edit => {
                // Whoever asks to edit it means to, however it was picked.
                let picked: Vec<CampusObject> = selection.things().to_vec();
                selection.set_things(picked);
                actions.trigger(Action::Plan);
            }
            _ => {}
        }
    }
}
