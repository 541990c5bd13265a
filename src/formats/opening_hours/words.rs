//! Opening hours as a visitor is told them.

use jiff::{ToSpan, civil::DateTime};

use super::{DAY, MONTHS, OpeningHours, Rule, TWILIGHT, TimeOfDay, WEEKDAYS};
use crate::formats::language::Language;

impl OpeningHours {
    /// A line for each rule, such as "Mon–Fri: 08:00–17:00", and then the comments. What cannot be read is as written.
    pub fn lines(&self, language: &Language) -> Vec<String> {
        let Some(rules) = &self.rules else { return vec![self.text.clone()] };
        // The first may stand for the times that the others leave open, and then says nothing itself.
        let implied = usize::from(rules[0] == Rule::default() && rules.get(1).is_some_and(Rule::is_always_closed));
        let comments = self.text.split('"').skip(1).step_by(2).map(str::to_owned);
        rules[implied..].iter().map(|rule| rule.line(language)).chain(comments).collect()
    }

    /// Whether it is open at `time`, with words such as "Open now, until 17:00". None if the hours cannot be read.
    pub fn status(&self, time: DateTime, latitude: f32, language: &Language) -> Option<(bool, String)> {
        let is_open = self.is_open(time, latitude)?;
        let state = if is_open { "hours-open" } else { "hours-closed" };
        let Some(change) = self.changes(time, latitude).next() else { return Some((is_open, language.text(state))) };
        let clock = clock(i32::from(change.hour()) * 60 + i32::from(change.minute()));
        let day = weekday(change.weekday().to_monday_zero_offset(), language);
        // Closing in the small hours is still tonight.
        let is_today = change.date() == time.date() || is_open && change.duration_since(time).as_hours() < 18;
        let when = if is_today {
            clock
        } else {
            language.format("hours-on-day", &[("day", day.into()), ("time", clock.into())])
        };
        Some((is_open, language.format(&format!("{state}-until"), &[("time", when.into())])))
    }

    /// When it opens or closes in the week after `time`, in order.
    fn changes(&self, time: DateTime, latitude: f32) -> impl Iterator<Item = DateTime> {
        let times = || self.rules.iter().flatten().flat_map(|rule| rule.times.iter().flatten());
        let days = (-1..=7).filter_map(|day| time.date().checked_add(day.days()).ok());
        let moments = days.flat_map(|date| {
            let minutes = times().map(move |own| own.minute(date, latitude)).chain([0]);
            minutes.filter_map(move |minute| DateTime::from(date).checked_add(minute.minutes()).ok())
        });
        let mut moments: Vec<DateTime> = moments.filter(|&moment| moment > time).collect();
        moments.sort_unstable();
        let mut state = self.is_open(time, latitude);
        moments.into_iter().filter(move |&moment| {
            let now = self.is_open(moment, latitude);
            std::mem::replace(&mut state, now) != now
        })
    }

    /// The minutes from Monday's start at which it opens and closes by turns, if every week is the same.
    pub(crate) fn weekly_changes(&self) -> Option<Vec<i64>> {
        let is_by_clock = |time: &TimeOfDay| matches!(time, TimeOfDay::Clock(_));
        let is_weekly = |rule: &Rule| rule.dates.is_empty() && rule.times.iter().flatten().all(is_by_clock);
        self.rules.as_ref()?.iter().all(is_weekly).then_some(())?;
        let monday = DateTime::constant(2024, 1, 1, 0, 0, 0, 0);
        let changes = self.changes(monday, 0.0).map(|moment| moment.duration_since(monday).as_mins());
        let first = self.is_open(monday, 0.0)?.then_some(0);
        Some(first.into_iter().chain(changes.filter(|&minute| minute < i64::from(7 * DAY))).collect())
    }
}

impl Rule {
    fn is_always_closed(&self) -> bool {
        *self == Self { closed: true, ..Self::default() }
    }

    fn line(&self, language: &Language) -> String {
        let range = |[from, to]: [String; 2]| match from == to {
            true => from,
            false => language.format("hours-range", &[("from", from.into()), ("to", to.into())]),
        };
        let season = |ends: &[(i8, i8); 2]| {
            range(ends.map(|(month, day)| {
                let month = language.text(&format!("month-{}", MONTHS[month as usize - 1]));
                let is_whole = ends[0].1 == 1 && ends[1].1 == 31;
                if is_whole {
                    month
                } else {
                    language.format("hours-date", &[("month", month.into()), ("day", day.into())])
                }
            }))
        };
        let weekdays = self.weekdays.iter().map(|ends| range(ends.map(|day| weekday(day, language))));
        let holidays = self.on_holidays.then(|| language.text("hours-holidays"));
        let days = language.list(self.dates.iter().map(season).chain(weekdays).chain(holidays));
        let times = language.list(self.times.iter().map(|span| range(span.map(|time| time.words(language)))));
        let is_all_day = self.times.is_empty() || self.times == [[TimeOfDay::Clock(0), TimeOfDay::Clock(DAY)]];
        let times = match (self.closed, is_all_day) {
            (true, true) => language.text("hours-shut"),
            (true, false) => language.format("hours-shut-at", &[("times", times.into())]),
            (false, true) => language.text("hours-all-day"),
            (false, false) => times,
        };
        let days = if days.is_empty() { language.text("hours-daily") } else { days };
        language.format("hours-line", &[("days", days.into()), ("times", times.into())])
    }
}

impl TimeOfDay {
    fn words(self, language: &Language) -> String {
        match self {
            Self::Clock(minute) => clock(if minute > DAY { minute - DAY } else { minute }),
            Self::Sunrise(0) => language.text("hours-sunrise"),
            Self::Sunrise(_) => language.text("hours-dawn"),
            Self::Sunset(TWILIGHT) => language.text("hours-dusk"),
            Self::Sunset(_) => language.text("hours-sunset"),
        }
    }
}

fn clock(minute: i32) -> String {
    format!("{:02}:{:02}", minute / 60, minute % 60)
}

/// From 0 for Monday.
fn weekday(day: i8, language: &Language) -> String {
    language.text(&format!("weekday-{}", WEEKDAYS[day as usize]))
}
