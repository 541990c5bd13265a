//! The time of day, the date and the weather.

use bevy::prelude::*;

use super::{
    ViewModel,
    actions::{Dial, UiAction},
    audience::Audience,
    blocks::{Block, ChoiceView, PanelView, SliderView},
    panels::{Panel, Panels},
    widgets::ButtonView,
};
use crate::{
    formats::{landscape::SeasonName, language::Language, style::Weather},
    plugins::shared::{ActiveScene, Clock},
};

const MINUTE_STEP: f32 = 5.0;
const SEASONS: [(SeasonName, &str); 4] = [
    (SeasonName::Spring, "season-spring"),
    (SeasonName::Summer, "season-summer"),
    (SeasonName::Autumn, "season-autumn"),
    (SeasonName::Winter, "season-winter"),
];

pub(super) fn obey(mut asked: MessageReader<UiAction>, mut clock: ResMut<Clock>, mut scene: ResMut<ActiveScene>) {
    for action in asked.read() {
        let time = match *action {
            UiAction::Set(Dial::Minute, minute) => {
                clock.with().hour((minute / 60.0) as i8).minute((minute % 60.0) as i8)
            }
            UiAction::Set(Dial::Day, day) => clock.with().day_of_year(day as i16),
            UiAction::SetWeather(weather) => {
                scene.file.sky.weather = weather;
                continue;
            }
            _ => continue,
        };
        if let Ok(time) = time.build() {
            clock.0 = time;
        }
    }
}

pub(super) fn fill(
    audience: Audience,
    (panels, clock, scene): (Res<Panels>, Res<Clock>, Res<ActiveScene>),
    mut view: ResMut<ViewModel>,
) {
    if !panels.is_open(Panel::Light) {
        return;
    }
    let mut blocks = vec![Block::Slider(SliderView {
        label: audience.text("clock-time"),
        dial: Dial::Minute,
        value: f32::from(clock.hour()) * 60.0 + f32::from(clock.minute()),
        range: [0.0, 24.0 * 60.0 - MINUTE_STEP],
        step: MINUTE_STEP,
        reading: format!("{:02}:{:02}", clock.hour(), clock.minute()),
    })];
    blocks.extend(date_blocks(&clock, &audience.language));
    let seasons = Vec::from_iter(SEASONS.into_iter().filter_map(|(name, id)| {
        let day = scene.campus.landscape.day_of(name)?;
        Some(audience.button(id, UiAction::Set(Dial::Day, day.into())).pressed(day == clock.day_of_year()))
    }));
    if !seasons.is_empty() {
        blocks.push(Block::Chips(ChoiceView { label: audience.text("season"), options: seasons }));
    }
    let options = Weather::ALL.into_iter().map(|weather| {
        audience
            .button(&format!("weather-{weather}"), UiAction::SetWeather(weather))
            .pressed(weather == scene.file.sky.weather)
    });
    blocks.extend([
        Block::Rule,
        Block::Chips(ChoiceView { label: audience.text("weather"), options: options.collect() }),
    ]);
    view.panel = Some(PanelView::new(audience.text("menu-time"), UiAction::ClosePanel, blocks));
}

/// A slider, with the solstices and an equinox a click away.
pub(crate) fn date_blocks(clock: &Clock, language: &Language) -> [Block; 2] {
    let words = |month: i8, day: i8| language.format("clock-day", &[("month", month.into()), ("day", day.into())]);
    let shortcut = |month| {
        let day = clock.date().with().month(month).day(21).build().ok()?.day_of_year();
        Some(
            ButtonView::new(words(month, 21), UiAction::Set(Dial::Day, day.into())).pressed(day == clock.day_of_year()),
        )
    };
    let label = language.text("clock-date");
    let options = [3, 6, 12].into_iter().filter_map(shortcut).collect();
    let slider = SliderView {
        label: label.clone(),
        dial: Dial::Day,
        value: clock.day_of_year().into(),
        range: [1.0, clock.days_in_year().into()],
        step: 1.0,
        reading: words(clock.month(), clock.day()),
    };
    [Block::Slider(slider), Block::Chips(ChoiceView { label, options })]
}
