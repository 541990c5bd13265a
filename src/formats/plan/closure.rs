//! A path, a door or an area that a plan closes.

use std::{fmt, str::FromStr};

use anyhow::{Error, Result, anyhow, ensure};
use jiff::civil::{Date, DateTime, Time};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::formats::{geodesy::LatLon, scene::time};

/// Exactly one of `path`, `door` and `area` says what is closed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Closure {
    /// A point on a path, which is closed as far as the next junction each way.
    pub path: Option<LatLon>,
    /// Where the door is before its building is moved.
    pub door: Option<LatLon>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub area: Vec<LatLon>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
    pub(crate) from: Option<ClosureDate>,
    /// A day with no time is closed to its end.
    pub until: Option<ClosureDate>,
}

/// A day in the scene's time zone, with or without a time: `2027-03-01` or `2027-03-01T18:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClosureDate {
    pub(crate) date: Date,
    pub(crate) time: Option<Time>,
}

impl Closure {
    /// With no time in particular, every closure counts.
    pub(crate) fn is_in_force(&self, time: Option<DateTime>) -> bool {
        time.is_none_or(|time| {
            self.from.is_none_or(|from| from.start() <= time) && self.until.is_none_or(|until| time < until.end())
        })
    }

    /// The first and last dates as they are typed, where an empty text is no date.
    pub fn dates_from(texts: &[String; 2]) -> Result<[Option<ClosureDate>; 2]> {
        let [from, until] = texts.each_ref().map(|text| (!text.trim().is_empty()).then(|| text.parse()).transpose());
        let [from, until]: [Option<ClosureDate>; 2] = [from?, until?];
        ensure!(
            from.zip(until).is_none_or(|(from, until)| from.start() < until.end()),
            "the closure ends before it begins"
        );
        Ok([from, until])
    }

    pub(crate) fn points(&self) -> &[LatLon] {
        self.path.as_ref().or(self.door.as_ref()).map_or(&self.area, std::slice::from_ref)
    }

    /// Such as " from 2027-03-01 until 2027-03-14: Resurfacing", to follow the word "closed".
    pub fn terms(&self) -> String {
        let dates = [("from", self.from), ("until", self.until)].map(|(word, date)| Some(format!(" {word} {}", date?)));
        let reason = (!self.reason.is_empty()).then(|| format!(": {}", self.reason));
        dates.into_iter().chain([reason]).flatten().collect()
    }
}

impl ClosureDate {
    pub(crate) fn start(self) -> DateTime {
        self.date.to_datetime(self.time.unwrap_or(Time::MIN))
    }

    pub(crate) fn end(self) -> DateTime {
        self.date.to_datetime(self.time.unwrap_or(Time::MAX))
    }
}

impl FromStr for ClosureDate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (date, time) = text.trim().split_once(['T', 't', ' ']).map_or((text.trim(), None), |(a, b)| (a, Some(b)));
        // Parsing a time would drop an offset without a word.
        let local = |time: &str| time.parse().ok().filter(|_| !time.contains(['+', '-']));
        let parsed =
            || Some(Self { date: date.parse().ok()?, time: time.map_or(Some(None), |it| local(it).map(Some))? });
        parsed().ok_or_else(|| anyhow!("this is not a date; write it as 2027-03-01 or 2027-03-01T18:00, in local time"))
    }
}

impl fmt::Display for ClosureDate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.time {
            None => write!(f, "{}", self.date),
            Some(time) if time.second() == 0 && time.subsec_nanosecond() == 0 => {
                write!(f, "{} {:02}:{:02}", self.date, time.hour(), time.minute())
            }
            Some(time) => write!(f, "{} {time}", self.date),
        }
    }
}

impl Serialize for ClosureDate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for ClosureDate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match deserializer.is_human_readable() {
            true => time::quoted_or_bare(deserializer)?.unwrap_or_default(),
            false => String::deserialize(deserializer)?,
        };
        text.parse().map_err(de::Error::custom)
    }
}
