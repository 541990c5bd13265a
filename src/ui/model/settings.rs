//! The visitor's own settings.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::{
    ViewModel,
    actions::{Dial, Switch, UiAction},
    audience::Audience,
    blocks::{Block, PanelView, SliderView},
    panels::{Panel, Panels},
};
use crate::{
    formats::settings::Settings,
    plugins::{kiosk::KioskReset, shared::UserSettings},
};

/// Each with the messages for its name and its reading, and its step.
const SLIDERS: [(Dial, &str, &str, f32); 6] = [
    (Dial::TextSize, "setting-text-size", "setting-times", 0.05),
    (Dial::FieldOfView, "setting-field-of-view", "setting-degrees", 1.0),
    (Dial::Sensitivity, "setting-sensitivity", "setting-times", 0.1),
    (Dial::Speed, "setting-speed", "setting-times", 0.1),
    (Dial::EyeHeight, "setting-eye-height", "setting-metres", 0.05),
    (Dial::MaxSlope, "slope-limit", "setting-percent", 0.5),
];
const SWITCHES: [(Switch, &str); 4] = [
    (Switch::Invert, "setting-invert"),
    (Switch::ReducedMotion, "setting-reduced-motion"),
    (Switch::Labels, "setting-labels"),
    (Switch::Minimap, "setting-minimap"),
];

fn number(settings: &mut Settings, dial: Dial) -> Option<(&mut f32, RangeInclusive<f32>)> {
    Some(match dial {
        Dial::FieldOfView => (&mut settings.field_of_view, Settings::FIELD_OF_VIEW),
        Dial::Sensitivity => (&mut settings.sensitivity, Settings::SENSITIVITY),
        Dial::Speed => (&mut settings.speed, Settings::SPEED),
        Dial::EyeHeight => (&mut settings.eye_height, Settings::EYE_HEIGHT),
        Dial::TextSize => (&mut settings.ui_scale, Settings::UI_SCALE),
        Dial::MaxSlope => (&mut settings.max_slope, Settings::MAX_SLOPE),
        Dial::Minute | Dial::Day => return None,
    })
}

fn flag(settings: &mut Settings, switch: Switch) -> &mut bool {
    match switch {
        Switch::Invert => &mut settings.invert,
        Switch::ReducedMotion => &mut settings.reduced_motion,
        Switch::Labels => &mut settings.labels,
        Switch::Minimap => &mut settings.minimap,
    }
}

fn hundredths(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

pub(super) fn obey(
    mut asked: MessageReader<UiAction>,
    mut resets: MessageReader<KioskReset>,
    mut settings: ResMut<UserSettings>,
    mut staffs_choice: Local<Option<Option<String>>>,
) {
    // A kiosk's next visitor does not get the last one's language.
    if let Some(language) = staffs_choice.take_if(|_| resets.read().count() > 0) {
        settings.language = language;
    }
    resets.clear();
    for action in asked.read() {
        match *action {
            UiAction::Set(Dial::Minute | Dial::Day, _) => {}
            UiAction::Set(dial, value) if value.is_finite() => {
                if let Some((own, range)) = number(&mut settings, dial) {
                    *own = hundredths(value).clamp(*range.start(), *range.end());
                }
            }
            UiAction::SetLanguage(ref code) => {
                let before = settings.language.replace(code.clone());
                staffs_choice.get_or_insert(before);
            }
            UiAction::Turn(switch, on) => *flag(&mut settings, switch) = on,
            UiAction::RestoreSettings => {
                settings.0 = Settings {
                    keys: std::mem::take(&mut settings.keys),
                    language: settings.language.take(),
                    ..default()
                }
            }
            _ => {}
        }
    }
}

pub(super) fn fill(audience: Audience, panels: Res<Panels>, mut view: ResMut<ViewModel>) {
    if !panels.is_open(Panel::Settings) {
        return;
    }
    let mut settings = audience.settings.0.clone();
    let [sliders @ .., slope] = SLIDERS.map(|(dial, name, reading, step)| {
        let (&mut value, range) = number(&mut settings, dial)?;
        let reading = audience.language.format(reading, &[("value", hundredths(value).into())]);
        let range = [*range.start(), *range.end()];
        Some(Block::Slider(SliderView { label: audience.text(name), dial, value, range, step, reading }))
    });
    let toggle = |id, on, action| Block::Toggle(audience.button(id, action).pressed(on));
    let mut blocks: Vec<Block> = sliders.into_iter().flatten().collect();
    for (switch, id) in SWITCHES {
        let on = *flag(&mut settings, switch);
        blocks.push(toggle(id, on, UiAction::Turn(switch, !on)));
    }
    let step_free = settings.step_free;
    blocks.extend([Block::Rule, toggle("setting-step-free", step_free, UiAction::SetStepFree(!step_free))]);
    blocks.extend(slope.filter(|_| step_free));
    let keys = (!audience.by_touch()).then(|| audience.button("setting-keys", UiAction::TogglePanel(Panel::Help)));
    let buttons = keys.into_iter().chain([audience.button("setting-restore", UiAction::RestoreSettings)]);
    blocks.extend([Block::Rule, Block::Buttons(buttons.collect())]);
    view.panel = Some(PanelView::new(audience.text("menu-settings"), UiAction::ClosePanel, blocks));
}
