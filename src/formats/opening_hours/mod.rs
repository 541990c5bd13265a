//! OpenStreetMap's `opening_hours`: months and dates, weekdays, and times of day by the clock or the sun.

mod words;

use std::f32::consts::TAU;

use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS: [&str; 7] = ["mo", "tu", "we", "th", "fr", "sa", "su"];
/// Minutes.
const DAY: i32 = 24 * 60;
const TWILIGHT: i32 = 30;
/// When the sun is highest, midway between its usual times in winter and under summer time.
const SOLAR_NOON: i32 = 12 * 60 + 30;

/// When something is open. Text that cannot be read is kept, to be shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct OpeningHours {
    text: String,
    rules: Option<Vec<Rule>>,
}

/// An empty list selects everything.
#[derive(Clone, Debug, Default, PartialEq)]
struct Rule {
    /// The first and last month and day of each season.
    dates: Vec<[(i8, i8); 2]>,
    /// From 0 for Monday.
    weekdays: Vec<[i8; 2]>,
    on_holidays: bool,
    times: Vec<[TimeOfDay; 2]>,
    closed: bool,
    /// After a comma, it adds to the rules before it rather than replacing them on its days.
    additional: bool,
}

/// Minutes after midnight, or after an event of the sun.
#[derive(Clone, Copy, Debug, PartialEq)]
enum TimeOfDay {
    Clock(i32),
    Sunrise(i32),
    Sunset(i32),
}

impl From<String> for OpeningHours {
    fn from(text: String) -> Self {
        let plain = text.to_lowercase().replace('–', "-");
        // Every other piece between quotation marks is a comment.
        let plain: String = plain.split('"').step_by(2).collect();
        Self { rules: Parser(&plain).rules(), text }
    }
}

impl From<OpeningHours> for String {
    fn from(hours: OpeningHours) -> Self {
        hours.text
    }
}

impl OpeningHours {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn is_readable(&self) -> bool {
        self.rules.is_some()
    }

    /// None if the text cannot be read. No day counts as a holiday, and the sun's times are estimated from `latitude`.
    pub fn is_open(&self, time: DateTime, latitude: f32) -> Option<bool> {
        let rules = self.rules.as_ref()?;
        let minute = i32::from(time.hour()) * 60 + i32::from(time.minute());
        let is_open = |date: Date, minute: i32, before: bool| {
            rules.iter().filter(|rule| rule.selects(date)).fold(before, |open, rule| {
                let now = if rule.times.is_empty() { minute < DAY } else { rule.covers(date, minute, latitude) };
                match rule.closed {
                    true => open && !now && !rule.times.is_empty(),
                    false => now || (open && rule.additional) || before,
                }
            })
        };
        let yesterday = time.date().yesterday().ok();
        let since_yesterday = yesterday.is_some_and(|date| is_open(date, minute + DAY, false));
        let is_still_shut = yesterday.is_some_and(|date| {
            rules.iter().any(|rule| rule.closed && rule.selects(date) && rule.covers(date, minute + DAY, latitude))
        });
        Some(!is_still_shut && is_open(time.date(), minute, since_yesterday))
    }
}

impl Rule {
    /// Whether its times hold a `minute` that is counted from the start of `date`, and may be on the next day.
    fn covers(&self, date: Date, minute: i32, latitude: f32) -> bool {
        self.times.iter().any(|span| {
            let [from, to] = span.map(|time| time.minute(date, latitude));
            (from..if to <= from { to + DAY } else { to }).contains(&minute)
        })
    }

    fn selects(&self, date: Date) -> bool {
        fn within<T: Ord + Copy>(ranges: &[[T; 2]], it: T) -> bool {
            ranges.iter().any(|&[from, to]| if from <= to { from <= it && it <= to } else { from <= it || it <= to })
        }
        let any_day = self.weekdays.is_empty() && !self.on_holidays;
        (self.dates.is_empty() || within(&self.dates, (date.month(), date.day())))
            && (any_day || within(&self.weekdays, date.weekday().to_monday_zero_offset()))
    }
}

impl TimeOfDay {
    fn minute(self, date: Date, latitude: f32) -> i32 {
        let half_day = || {
            let declination = -23.44_f32.to_radians() * (TAU * f32::from(date.day_of_year() + 10) / 365.0).cos();
            let hour_angle = (-latitude.to_radians().tan() * declination.tan()).clamp(-0.999, 0.999).acos();
            (hour_angle / TAU * DAY as f32) as i32
        };
        match self {
            Self::Clock(minute) => minute,
            Self::Sunrise(later) => SOLAR_NOON - half_day() + later,
            Self::Sunset(later) => SOLAR_NOON + half_day() + later,
        }
    }
}

/// The text that has yet to be read, in lower case.
#[derive(Clone, Copy)]
struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn rules(mut self) -> Option<Vec<Rule>> {
        let (mut rules, mut additional) = (Vec::new(), false);
        while !self.0.trim().is_empty() {
            rules.push(Rule { additional, ..self.rule()? });
            additional = self.eat(",") || self.eat("||");
            (additional || self.eat(";") || self.0.trim().is_empty()).then_some(())?;
        }
        // Rules that only say when it is shut leave it open at other times.
        if rules.first()?.closed {
            rules.insert(0, Rule::default());
        }
        Some(rules)
    }

    fn rule(&mut self) -> Option<Rule> {
        let unread = self.0.trim_start().len();
        self.eat("24/7");
        let dates = self.list(Self::season);
        self.eat(":");
        let days = self.list(Self::days);
        self.eat(":");
        let times = self.list(|parser| Some([parser.time()?, parser.eat("-").then(|| parser.time())??]));
        let closed = self.eat("off") || self.eat("closed");
        self.eat("open");
        let (on_holidays, weekdays) = (days.contains(&None), days.into_iter().flatten().collect());
        let rule = Rule { dates, weekdays, on_holidays, times, closed, additional: false };
        (self.0.trim_start().len() < unread).then_some(rule)
    }

    fn season(&mut self) -> Option<[(i8, i8); 2]> {
        let (month, day) = (self.one_of(&MONTHS)? + 1, self.day());
        let last = match self.eat("-").then(|| self.one_of(&MONTHS)) {
            None => (month, day.unwrap_or(31)),
            Some(None) => (month, self.day()?),
            Some(Some(other)) => (other + 1, self.day().unwrap_or(31)),
        };
        Some([(month, day.unwrap_or(1)), last])
    }

    /// A day of the month, which the hour of a time must not be taken for.
    fn day(&mut self) -> Option<i8> {
        let is_time = self.clone().time().is_some();
        self.attempt(|parser| parser.number(31).filter(|_| !is_time)).map(|day| day as i8)
    }

    /// A range of weekdays, or none for holidays.
    fn days(&mut self) -> Option<Option<[i8; 2]>> {
        if self.one_of(&["ph", "sh"]).is_some() {
            return Some(None);
        }
        // "sunrise" and "sunset" begin as Sunday does.
        let is_time = self.clone().time().is_some();
        let first = self.one_of(&WEEKDAYS).filter(|_| !is_time)?;
        Some(Some([first, if self.eat("-") { self.one_of(&WEEKDAYS)? } else { first }]))
    }

    fn time(&mut self) -> Option<TimeOfDay> {
        Some(match self.one_of(&["dawn", "sunrise", "sunset", "dusk"]) {
            Some(0) => TimeOfDay::Sunrise(-TWILIGHT),
            Some(1) => TimeOfDay::Sunrise(0),
            Some(2) => TimeOfDay::Sunset(0),
            Some(_) => TimeOfDay::Sunset(TWILIGHT),
            None => {
                let hour = self.number(48)?;
                self.0 = self.0.strip_prefix(':').filter(|rest| !rest.starts_with(' '))?;
                TimeOfDay::Clock(hour * 60 + self.number(59)?)
            }
        })
    }

    fn number(&mut self, greatest: i32) -> Option<i32> {
        let text = self.0.trim_start();
        self.0 = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
        text[..text.len() - self.0.len()].parse().ok().filter(|&number| number <= greatest)
    }

    /// As many items as follow, with commas between them.
    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Vec<T> {
        let mut items = Vec::new();
        while let Some(next) = self.attempt(|parser| (items.is_empty() || parser.eat(",")).then(|| item(parser))?) {
            items.push(next);
        }
        items
    }

    /// Reads nothing unless `read` succeeds.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    fn one_of(&mut self, words: &[&str]) -> Option<i8> {
        words.iter().position(|word| self.eat(word)).map(|i| i as i8)
    }

    fn eat(&mut self, word: &str) -> bool {
        self.0.trim_start().strip_prefix(word).map(|rest| self.0 = rest).is_some()
    }
}
