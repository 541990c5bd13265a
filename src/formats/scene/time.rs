//! The time in a scene.

use anyhow::Result;
use jiff::{
    SignedDuration, Timestamp, ZonedDateTime,
    civil::{Date, DateTime, Time, date},
    tz::TimeZone,
};
use serde::{Deserialize, Deserializer};

use crate::formats::geodesy::LatLon;

pub(crate) const HELP: &str =
    "write it as 2027-06-21T15:00, with an offset such as +02:00 if it is not the scene's local time";

/// 15:00 by the sun on midsummer day. The year is fixed so that pictures repeat.
pub fn summer_afternoon(at: LatLon, zone: TimeZone) -> Result<ZonedDateTime> {
    let day = if at.lat >= 0.0 { date(2027, 6, 21) } else { date(2027, 12, 21) };
    let at_greenwich = day.at(15, 0, 0, 0).to_zoned_datetime(TimeZone::UTC)?;
    Ok(at_greenwich.checked_sub(SignedDuration::from_mins((at.lon * 4.0).round() as i64))?.with_time_zone(zone))
}

/// A date, a time of day or both. `usual` supplies what is left out, and the zone.
pub(crate) fn parse(text: &str, usual: &ZonedDateTime) -> Option<ZonedDateTime> {
    let (text, zone) = (text.trim(), usual.time_zone().clone());
    let local = || -> Option<DateTime> {
        if !text.contains([':', 'T', 't', ' ']) {
            return Some(text.parse::<Date>().ok()?.to_datetime(usual.time()));
        }
        // Parsing a time alone would drop an offset without a word.
        let time_of_day = || format!("{text:0>5}").parse::<Time>().ok().filter(|_| !text.contains(['+', '-']));
        text.parse().ok().or_else(|| Some(usual.date().to_datetime(time_of_day()?)))
    };
    let time = match text.parse::<Timestamp>() {
        Ok(instant) => instant.to_zoned_datetime(zone),
        Err(_) => local()?.to_zoned_datetime(zone).ok()?,
    };
    (1000..=3000).contains(&time.year()).then_some(time)
}

/// TOML has dates of its own, so people leave the quotes off.
pub(crate) fn quoted_or_bare<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "this is not a time; write it as \"2027-06-21T15:00\"")]
    enum Written {
        Quoted(String),
        Bare(toml_edit::Datetime),
    }
    Ok(Some(match Written::deserialize(deserializer)? {
        Written::Quoted(text) => text,
        Written::Bare(time) => time.to_string(),
    }))
}

/// For want of a real zone, the one in which noon is nearest the sun's.
pub(crate) fn solar_zone(at: LatLon) -> TimeZone {
    TimeZone::fixed(jiff::tz::Offset::constant((at.lon / 15.0).round() as i8))
}
