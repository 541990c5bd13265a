//! The card of what is picked.

use bevy::prelude::*;
use serde::Serialize;

use super::{
    ViewModel,
    actions::{PlaceOrder, UiAction},
    places::PlaceOrders,
    widgets::{ButtonView, Icon},
};
use crate::{
    campus::{
        Building, HeightSource,
        search::{Target, capitalised},
    },
    plugins::{
        consequences::Consequences,
        guide::Guide,
        shared::{Action, ActiveScene, CameraMode, EditMode, Kiosk, Pointer, Published, Selection, UserSettings},
    },
};

/// A building or a place, and what can be done with it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CardView {
    pub title: String,
    /// Its kind, its codes and another name.
    pub(crate) subtitle: String,
    /// A building's size, or the building that a place is in.
    pub fact: Option<String>,
    pub(crate) description: Option<String>,
    /// The ways of getting there.
    pub buttons: Vec<ButtonView>,
    /// Moving it, editing it and sharing it.
    pub(crate) tools: Vec<ButtonView>,
    pub(crate) notes: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

pub(super) fn obey(mut asked: MessageReader<UiAction>, mut places: PlaceOrders) {
    for action in asked.read() {
        match (action, places.selection.target()) {
            (&UiAction::Card(order), Some(target)) => places.carry_out(order, target),
            (UiAction::CloseCard, _) => places.selection.clear(),
            _ => {}
        }
    }
}

/// The planner's own panel, or the directions there, take the card's place.
pub(super) fn fill(
    (scene, selection, settings): (Res<ActiveScene>, Res<Selection>, Res<UserSettings>),
    (camera, editing, pointer): (Res<State<CameraMode>>, Res<State<EditMode>>, Res<Pointer>),
    (kiosk, published): (Option<Res<Kiosk>>, Option<Res<Published>>),
    consequences: Res<Consequences>,
    guide: Option<Single<&Guide>>,
    mut view: ResMut<ViewModel>,
) {
    view.card = None;
    let is_planned = editing.is_planning() && !selection.things().is_empty();
    let destination = guide.and_then(|guide| guide.target);
    let Some(target) = selection.target().filter(|&target| !is_planned && destination != Some(target)) else { return };
    let campus = &scene.campus;
    let Some(names) = target.names(campus) else { return };
    let (kind, is_building) = (target.kind(campus).map(capitalised), matches!(target, Target::Building(_)));
    let about: Vec<&str> = kind.iter().chain(&names.codes).chain(names.others.first()).map(String::as_str).collect();
    let button = |label, order| ButtonView::new(label, UiAction::Card(order));
    let card = view.card.insert(CardView {
        title: if is_building && names.name.is_none() { "Unnamed building".to_owned() } else { target.name(campus) },
        subtitle: about.join(" · "),
        fact: match target {
            Target::Building(index) => Some(size_of(&campus.buildings[index])),
            _ => target.host(campus).map(|host| format!("In {}", host.name(campus))),
        },
        description: names.description.clone(),
        buttons: vec![
            button("Walk there", PlaceOrder::Walk).with_hint(Action::WalkThere.hint(&settings)).primary(),
            button("Directions", PlaceOrder::Directions),
            button("Go there", PlaceOrder::Go),
        ],
        ..default()
    });
    let (is_moving, key) = (selection.is_moving(), |label, action| ButtonView::of_key(label, action, &settings));
    if is_building && kiosk.is_none() {
        if is_moving {
            card.tools.extend([
                key("Done", Action::Move).primary(),
                key("Rotate anticlockwise", Action::RotateLeft).with_icon(Icon::RotateLeft),
                key("Rotate clockwise", Action::RotateRight).with_icon(Icon::RotateRight),
            ]);
        } else {
            card.tools.push(key("Move", Action::Move));
        }
        let edit = ButtonView::new("Edit", UiAction::Edit).with_hint(Action::Plan.hint(&settings));
        card.tools.extend(published.is_none().then_some(edit));
        if selection.is_draggable(**camera, **editing, pointer.by_touch) {
            let keys = [Action::NudgeAway, Action::NudgeLeft, Action::NudgeCloser, Action::NudgeRight];
            let by_keys = format!(", or use {}", keys.map(|own| own.hint(&settings)).join(" "));
            card.notes
                .push(format!("Drag it to move it{}", if is_moving && !pointer.by_touch { &by_keys } else { "" }));
        }
        let edit = campus.plan.buildings.get(&target.id(campus));
        let moved = edit.map(|edit| (edit.east.hypot(edit.north), edit.turn)).filter(|&own| own != (0.0, 0.0));
        card.notes.extend(moved.map(|(far, turn)| format!("Moved {far:.0} m, {turn:.0}°")));
        if published.is_some() && moved.is_some() && scene.unsaved() {
            card.notes.push("Only you see this, until you leave the page.".to_owned());
        }
        card.warnings.clone_from(&consequences.warnings);
    }
    card.tools.extend((published.is_some() && !is_moving).then(ButtonView::copy_link));
}

fn size_of(building: &Building) -> String {
    let floors = if building.floors == 1 { "1 floor".to_owned() } else { format!("{} floors", building.floors) };
    match building.height_source {
        HeightSource::Height | HeightSource::Corrected => format!("{:.0} m high · {floors}", building.height),
        HeightSource::Model => format!("{:.0} m high", building.height),
        HeightSource::Floors => format!("About {:.0} m high · {floors}", building.height),
        HeightSource::Default => format!("About {:.0} m high · {floors} (guessed)", building.height),
    }
}
