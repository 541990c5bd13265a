//! The card of what is picked.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use jiff::Timestamp;

use super::{
    ViewModel,
    actions::{PlaceOrder, UiAction},
    audience::Audience,
    blocks::{Block, ImageView, LinkView, PanelView},
    places::PlaceOrders,
    widgets::{ButtonView, Icon},
};
use crate::{
    campus::{places::PlaceProfile, search::Target},
    formats::{language::Language, plan::Plan},
    io::scene::Scene,
    plugins::{
        consequences::Consequences,
        guide::Guide,
        shared::{Action, ActiveScene, CameraMode, EditMode, Selection},
    },
};

/// The present, if it is not to be read from the system's clock. The scene's own clock only sets the light.
#[derive(Resource)]
pub struct FixedPresent(pub Timestamp);

/// What the card says of its place, and the place, minute and plan that this was made for.
#[derive(Default)]
pub(super) struct Described {
    made_for: Option<(Target, i64)>,
    plan: Weak<Plan>,
    panel: Option<PanelView>,
}

pub(super) fn obey(mut asked: MessageReader<UiAction>, scene: Res<ActiveScene>, mut places: PlaceOrders) {
    for action in asked.read() {
        match (action, places.selection.target()) {
            (&UiAction::OpenCard(target), _) if target.exists(&scene.campus) => places.selection.set(target),
            (&UiAction::Card(order), Some(target)) => places.carry_out(order, target),
            (UiAction::CloseCard, _) => places.selection.clear(),
            _ => {}
        }
    }
}

/// The planner's own panel, or the directions there, take the card's place.
pub(super) fn fill(
    (scene, selection, audience): (Res<ActiveScene>, Res<Selection>, Audience),
    (camera, editing): (Res<State<CameraMode>>, Res<State<EditMode>>),
    (consequences, present): (Res<Consequences>, Option<Res<FixedPresent>>),
    guide: Option<Single<&Guide>>,
    mut view: ResMut<ViewModel>,
    mut described: Local<Described>,
) {
    let language = &audience.language;
    view.card = None;
    described.made_for.take_if(|_| language.is_changed());
    let is_planned = editing.is_planning() && !selection.things().is_empty();
    let destination = guide.and_then(|guide| guide.target);
    let Some(target) = selection.target().filter(|&target| !is_planned && destination != Some(target)) else { return };
    let (campus, now) = (&scene.campus, present.map_or_else(Timestamp::now, |present| present.0));
    let (made_for, plan) = (Some((target, now.as_second() / 60)), Arc::downgrade(&campus.plan));
    if described.made_for != made_for || !described.plan.ptr_eq(&plan) {
        let profile = PlaceProfile::new(campus, target, language);
        *described =
            Described { made_for, plan, panel: profile.map(|profile| describe(profile, &scene, now, language)) };
    }
    let Some(mut card) = described.panel.clone() else { return };
    let blocks = &mut card.blocks;
    // The directions, if there are any, have this choice already.
    blocks.extend(destination.is_none().then(|| Block::Row(view.step_free.controls.clone())));
    let button = |id, order| audience.button(id, UiAction::Card(order));
    let ways = vec![
        button("walk-there", PlaceOrder::Walk).with_hint(audience.hint(Action::WalkThere)).primary(),
        button("directions", PlaceOrder::Directions),
        button("go-there", PlaceOrder::Go),
    ];
    let (mut tools, mut notes, is_moving) = (Vec::new(), Vec::new(), selection.is_moving());
    let key = |id, action| audience.key(id, action);
    if matches!(target, Target::Building(_)) && !audience.is_at_kiosk() {
        if is_moving {
            tools.extend([
                key("card-done", Action::Move).primary(),
                key("card-rotate-left", Action::RotateLeft).with_icon(Icon::RotateLeft),
                key("card-rotate-right", Action::RotateRight).with_icon(Icon::RotateRight),
            ]);
        } else if scene.file.visitor.move_buildings {
            tools.push(key("card-move", Action::Move));
        }
        let edit = audience.button("card-edit", UiAction::Edit).with_hint(audience.hint(Action::Plan));
        tools.extend(audience.is_staff().then_some(edit));
        if scene.file.visitor.move_buildings && selection.is_draggable(**camera, **editing, audience.by_touch()) {
            let keys = [Action::NudgeAway, Action::NudgeLeft, Action::NudgeCloser, Action::NudgeRight];
            let keys = keys.map(|own| audience.hint(own)).join(" ");
            notes.push(Block::Note(match is_moving && !audience.by_touch() {
                true => language.format("card-drag-or-keys", &[("keys", keys.into())]),
                false => language.text("card-drag"),
            }));
        }
        let edit = campus.plan.buildings.get(&target.id(campus));
        let moved = edit.map(|edit| (edit.east.hypot(edit.north), edit.turn)).filter(|&own| own != (0.0, 0.0));
        if let Some((far, turn)) = moved {
            let figures = [("metres", far.round().into()), ("degrees", (turn.round() + 0.0).into())];
            notes.push(Block::Note(language.format("card-moved", &figures)));
            notes.extend(
                (audience.is_on_site() && scene.unsaved()).then(|| Block::Note(language.text("card-only-you"))),
            );
        }
        notes.extend(consequences.warnings.iter().cloned().map(Block::Warning));
    }
    // Whoever is moving it needs these in sight.
    let place = if is_moving { 0 } else { blocks.len() };
    blocks.splice(place..place, notes);
    tools.extend(audience.copy_link().filter(|_| !is_moving));
    card.footer = [ways, tools].into_iter().filter(|row| !row.is_empty()).map(Block::Buttons).collect();
    view.card = Some(card);
}

fn describe(profile: PlaceProfile, scene: &Scene, now: Timestamp, language: &Language) -> PanelView {
    let open = |(target, label): (Target, String)| ButtonView::new(label, UiAction::OpenCard(target));
    let photo = profile.photo.filter(|(file, _)| scene.has_photo(file));
    let mut blocks = Vec::from_iter(photo.map(|(file, alt)| Block::Image(ImageView { file, alt })));
    blocks.extend(profile.host.map(|host| Block::Buttons(vec![open(host)])));
    blocks.extend((!profile.description.is_empty()).then_some(Block::Text(profile.description)));
    let links: Vec<LinkView> =
        profile.links.iter().filter_map(|link| LinkView::new(link.label(), link.address())).collect();
    blocks.extend((!links.is_empty()).then_some(Block::Links(links)));
    if let Some(hours) = &profile.hours {
        let status = hours.status(scene.time_zone.to_datetime(now), scene.campus.frame.origin.lat as f32, language);
        blocks.extend(status.map(|(good, text)| Block::Status { text, good }));
        blocks.push(Block::Note(hours.lines(language).join("\n")));
    }
    blocks.extend((!profile.accessibility.is_empty()).then(|| Block::Text(profile.accessibility.join("\n"))));
    if !profile.inside.is_empty() {
        blocks.push(Block::Heading(language.text("card-inside")));
        blocks.push(Block::Buttons(profile.inside.into_iter().map(open).collect()));
    }
    blocks.extend(profile.size.map(Block::Note));
    PanelView { subtitle: profile.subtitle, ..PanelView::new(profile.title, UiAction::CloseCard, blocks) }
}
