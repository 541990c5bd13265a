//! The card of what is picked.

use bevy::prelude::*;

use super::{
    ViewModel,
    actions::{PlaceOrder, UiAction},
    blocks::{Block, PanelView},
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
    let title = if is_building && names.name.is_none() { "Unnamed building".to_owned() } else { target.name(campus) };
    let fact = match target {
        Target::Building(index) => Some(size_of(&campus.buildings[index])),
        _ => target.host(campus).map(|host| format!("In {}", host.name(campus))),
    };
    let mut blocks: Vec<Block> = fact.into_iter().chain(names.description.clone()).map(Block::Text).collect();
    // The directions, if there are any, have this choice already.
    blocks.extend(destination.is_none().then(|| Block::Row(view.step_free.controls.clone())));
    let ways = vec![
        button("Walk there", PlaceOrder::Walk).with_hint(Action::WalkThere.hint(&settings)).primary(),
        button("Directions", PlaceOrder::Directions),
        button("Go there", PlaceOrder::Go),
    ];
    let mut tools = Vec::new();
    let (is_moving, key) = (selection.is_moving(), |label, action| ButtonView::of_key(label, action, &settings));
    if is_building && kiosk.is_none() {
        if is_moving {
            tools.extend([
                key("Done", Action::Move).primary(),
                key("Rotate anticlockwise", Action::RotateLeft).with_icon(Icon::RotateLeft),
                key("Rotate clockwise", Action::RotateRight).with_icon(Icon::RotateRight),
            ]);
        } else if scene.file.visitor.move_buildings {
            tools.push(key("Move", Action::Move));
        }
        let edit = ButtonView::new("Edit", UiAction::Edit).with_hint(Action::Plan.hint(&settings));
        tools.extend(published.is_none().then_some(edit));
        if scene.file.visitor.move_buildings && selection.is_draggable(**camera, **editing, pointer.by_touch) {
            let keys = [Action::NudgeAway, Action::NudgeLeft, Action::NudgeCloser, Action::NudgeRight];
            let by_keys = format!(", or use {}", keys.map(|own| own.hint(&settings)).join(" "));
            let by_keys = if is_moving && !pointer.by_touch { &by_keys } else { "" };
            blocks.push(Block::Note(format!("Drag it to move it{by_keys}")));
        }
        let edit = campus.plan.buildings.get(&target.id(campus));
        let moved = edit.map(|edit| (edit.east.hypot(edit.north), edit.turn)).filter(|&own| own != (0.0, 0.0));
        blocks.extend(moved.map(|(far, turn)| Block::Note(format!("Moved {far:.0} m, {turn:.0}°"))));
        if published.is_some() && moved.is_some() && scene.unsaved() {
            blocks.push(Block::Note("Only you see this, until you leave the page.".to_owned()));
        }
        blocks.extend(consequences.warnings.iter().cloned().map(Block::Warning));
    }
    tools.extend((published.is_some() && !is_moving).then(ButtonView::copy_link));
    let footer = [ways, tools].into_iter().filter(|row| !row.is_empty()).map(Block::Buttons).collect();
    view.card =
        Some(PanelView { subtitle: about.join(" · "), footer, ..PanelView::new(title, UiAction::CloseCard, blocks) });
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
