//! Who may pass, from the tags of a way, a node or an area.

use std::borrow::Cow;

use crate::{
    campus::access::{Access, Hindrance, OneWay, Permission, Wheelchair},
    formats::{
        length,
        map::{Feature, Tags},
        opening_hours::OpeningHours,
    },
};

/// Metres that a wheelchair needs along a path, and through a gate or a door.
const NARROWEST_PATH: f32 = 0.9;
const NARROWEST_OPENING: f32 = 0.75;
/// Metres of kerb that a wheelchair rolls over.
const HIGHEST_KERB: f32 = 0.031;

/// Reads an [`Access`] from tags, and holds the opening hours that those refer to.
pub(crate) struct AccessReader {
    pub(crate) opening_hours: Vec<OpeningHours>,
}

impl AccessReader {
    pub(crate) fn new(features: &[Feature]) -> Self {
        let mut texts: Vec<Cow<str>> = features.iter().filter_map(|feature| hours(&feature.tags)).collect();
        texts.sort_unstable();
        texts.dedup();
        Self { opening_hours: texts.into_iter().map(|text| text.into_owned().into()).collect() }
    }

    pub(crate) fn way(&self, tags: &Tags) -> Access {
        let highway = tags.get("highway").unwrap_or_default();
        let for_vehicles =
            matches!(highway, "motorway" | "motorway_link" | "raceway" | "busway") || tags.has("motorroad");
        let barred_both_ways = tags.is("foot:forward", "no") && tags.is("foot:backward", "no");
        let is_steps = highway == "steps";
        let wheelchair = match mapped_wheelchair(tags) {
            _ if is_steps && tags.has("conveying") => Wheelchair::No(Hindrance::Escalator),
            Some(Wheelchair::No(_)) if is_steps => Wheelchair::No(Hindrance::Steps),
            _ if is_steps && !tags.is("ramp:wheelchair", "yes") => Wheelchair::No(Hindrance::Steps),
            mapped => mapped.unwrap_or_else(|| going(tags).max(hindrance(tags)).max(width(tags, NARROWEST_PATH))),
        };
        let access = self.common(tags, wheelchair);
        Access {
            // `access=yes` opens a motorway only to those whom its class allows.
            permission: match for_vehicles && tags.get("foot").is_none() || barred_both_ways {
                true => Permission::Closed,
                false => access.permission,
            },
            one_way: one_way(tags),
            // The incline of steps is not that of a ramp beside them.
            incline: tags.get("incline").and_then(incline).filter(|_| !is_steps),
            ..access
        }
    }

    /// A gate, a kerb, a lift or a door.
    pub(crate) fn node(&self, tags: &Tags) -> Access {
        let by_kind = match tags.get("barrier").unwrap_or_default() {
            "stile" | "horse_stile" | "turnstile" | "full-height_turnstile" | "kissing_gate" => {
                Wheelchair::No(Hindrance::Stile)
            }
            "step" | "log" => Wheelchair::No(Hindrance::Steps),
            "debris" => Wheelchair::No(Hindrance::Rough),
            "cycle_barrier" | "motorcycle_barrier" | "cattle_grid" => Wheelchair::Limited,
            _ if tags.is("door", "revolving") => Wheelchair::Limited,
            _ => Wheelchair::Unknown,
        };
        let inferred = by_kind.max(hindrance(tags)).max(width(tags, NARROWEST_OPENING));
        let access = match mapped_wheelchair(tags) {
            Some(Wheelchair::No(_)) if matches!(inferred, Wheelchair::No(_)) => self.common(tags, inferred),
            mapped => self.common(tags, mapped.unwrap_or(inferred)),
        };
        let is_solid = matches!(tags.get("barrier"), Some("wall" | "fence" | "hedge")) && permission(tags).is_none();
        let is_way_out = matches!(tags.get("entrance"), Some("emergency" | "exit"));
        let is_shut = is_solid || is_way_out;
        Access { permission: if is_shut { Permission::Closed } else { access.permission }, ..access }
    }

    /// A square, a garden or a car park.
    pub(crate) fn area(&self, tags: &Tags) -> Access {
        let usual = if tags.has("highway") || tags.has("area:highway") { going(tags) } else { Wheelchair::Unknown };
        self.common(tags, mapped_wheelchair(tags).unwrap_or(usual))
    }

    fn common(&self, tags: &Tags, wheelchair: Wheelchair) -> Access {
        let index = |text: Cow<str>| self.opening_hours.binary_search_by(|hours| hours.text().cmp(&*text)).ok();
        let is_shut = tags.is("locked", "yes") || matches!(tags.get("opening_hours"), Some("closed" | "off"));
        Access {
            permission: match condition(tags) {
                Some((key, true, _)) if key.starts_with("locked") => permission(tags).unwrap_or_default(),
                _ if is_shut => Permission::Closed,
                Some((_, true, _)) => Permission::Public,
                _ => permission(tags).unwrap_or_default(),
            },
            hours: hours(tags).and_then(index).map(|i| i as u32),
            wheelchair,
            lift: tags.is("highway", "elevator"),
            ..Access::default()
        }
    }
}

/// Those of a shop or an office say when it serves, and not when one may pass.
fn hours(tags: &Tags) -> Option<Cow<'_, str>> {
    if !["highway", "area:highway", "barrier", "entrance", "man_made"].iter().any(|key| tags.has(key)) {
        return None;
    }
    match condition(tags) {
        Some((_, true, times)) => Some(times.into()),
        Some((_, false, times)) => Some(format!("{} off", times.replace(';', " off;")).into()),
        None => tags.get("opening_hours").filter(|text| *text != "24/7").map(Cow::from),
    }
}

/// The key of a rule such as `access:conditional=no @ (22:00-06:00)`, whether it opens the way, and its times. There
/// is none where it changes nothing, where it depends on something else than the time, or where hours are given too.
fn condition(tags: &Tags) -> Option<(&'static str, bool, &str)> {
    let keys = ["locked:conditional", "foot:conditional", "access:conditional"];
    let (key, text) = keys.into_iter().find_map(|key| Some((key, tags.get(key)?)))?;
    let (value, times) = text.split_once('@')?;
    let times = times.trim().trim_start_matches('(').trim_end_matches(')').trim();
    let (usually, then) = match key {
        "locked:conditional" => (!tags.is("locked", "yes"), value.trim() == "no"),
        "access:conditional" if tags.get("foot").is_some() => return None,
        _ => (permission(tags).unwrap_or_default() == Permission::Public, right(value)? == Permission::Public),
    };
    let applies = usually != then && !tags.has("opening_hours") && OpeningHours::from(times.to_owned()).is_readable();
    applies.then_some((key, then, times))
}

/// `foot` overrides `access`. Of several values, the most lenient holds.
fn permission(tags: &Tags) -> Option<Permission> {
    ["foot", "access"].iter().find_map(|key| tags.get(key)?.split(';').filter_map(right).min())
}

fn right(value: &str) -> Option<Permission> {
    match value.trim() {
        "yes" | "designated" | "official" | "permissive" | "public" | "discouraged" => Some(Permission::Public),
        "no" | "use_sidepath" | "military" | "emergency" => Some(Permission::Closed),
        "private" | "destination" | "customers" | "delivery" | "permit" | "residents" | "employees" | "members"
        | "agricultural" | "forestry" => Some(Permission::Private),
        _ => None,
    }
}

fn one_way(tags: &Tags) -> Option<OneWay> {
    // Elsewhere a plain `oneway` is meant for vehicles and bicycles.
    let plain = tags.get("oneway").filter(|_| tags.is("highway", "steps"));
    match (tags.get("conveying"), tags.get("oneway:foot").or(plain)) {
        (Some("forward"), _) => Some(OneWay::Forward),
        (Some("backward"), _) | (_, Some("-1" | "reverse")) => Some(OneWay::Backward),
        (_, Some("yes" | "true" | "1")) => Some(OneWay::Forward),
        _ if tags.is("foot:backward", "no") => Some(OneWay::Forward),
        _ => tags.is("foot:forward", "no").then_some(OneWay::Backward),
    }
}

/// A percentage, degrees or a ratio such as 1:12. `up` and `down` give no figure.
fn incline(text: &str) -> Option<f32> {
    let number = |text: &str| text.trim().replace(',', ".").parse::<f32>().ok();
    let slope = match (text.strip_suffix('°'), text.split_once(':')) {
        (Some(degrees), _) => number(degrees)?.to_radians().tan(),
        (_, Some((rise, run))) => number(rise)? / number(run)?,
        _ => number(text.trim_end_matches('%'))? / 100.0,
    };
    slope.is_finite().then(|| slope.abs().min(1.0))
}

fn mapped_wheelchair(tags: &Tags) -> Option<Wheelchair> {
    match tags.get("wheelchair")? {
        "yes" | "designated" => Some(Wheelchair::Yes),
        "limited" => Some(Wheelchair::Limited),
        "no" => Some(Wheelchair::No(Hindrance::Marked)),
        _ => None,
    }
}

/// By the smoothness where that is given, else by the surface.
fn going(tags: &Tags) -> Wheelchair {
    const ROUGH: Wheelchair = Wheelchair::No(Hindrance::Rough);
    let by_surface = |surface: &str| match surface.trim() {
        "grass" | "grass_paver" | "dirt" | "earth" | "ground" | "mud" | "clay" | "sand" | "gravel" | "pebblestone"
        | "unpaved" | "woodchips" | "rock" | "stepping_stones" | "cobblestone" | "unhewn_cobblestone" => ROUGH,
        "sett" | "cobblestone:flattened" => Wheelchair::Limited,
        _ => Wheelchair::Unknown,
    };
    let is_farm_track = matches!(tags.get("highway"), Some("track" | "bridleway")) && !tags.is("tracktype", "grade1");
    match (tags.get("smoothness"), tags.get("surface")) {
        (Some("excellent" | "good" | "intermediate"), _) => Wheelchair::Unknown,
        (Some("bad" | "very_bad" | "horrible" | "very_horrible" | "impassable"), _) => ROUGH,
        (_, Some(surfaces)) => surfaces.split(';').map(by_surface).max().unwrap_or_default(),
        _ if is_farm_track || tags.has("sac_scale") => ROUGH,
        _ => Wheelchair::Unknown,
    }
}

/// What may be tagged on a way as well as at one point of it.
fn hindrance(tags: &Tags) -> Wheelchair {
    let has_steps = tags.is("highway", "steps") || tags.get("step_count").is_some_and(|count| count != "0");
    match () {
        _ if has_steps && !tags.is("ramp:wheelchair", "yes") => Wheelchair::No(Hindrance::Steps),
        _ if tags.has("ford") => Wheelchair::No(Hindrance::Rough),
        _ => kerb(tags),
    }
}

/// A kerb of unknown height counts as raised.
fn kerb(tags: &Tags) -> Wheelchair {
    let height = tags
        .get("kerb:height")
        .or(tags.get("height").filter(|_| tags.is("barrier", "kerb") && tags.get("kerb").is_none()));
    let is_raised = match (height.and_then(length::metres), tags.get("kerb")) {
        (Some(height), _) => height > HIGHEST_KERB,
        (_, Some(kind)) => !["lowered", "flush", "no"].iter().any(|low| kind.starts_with(low)) || kind == "normal",
        _ => tags.is("barrier", "kerb"),
    };
    if is_raised { Wheelchair::No(Hindrance::Kerb) } else { Wheelchair::Unknown }
}

fn width(tags: &Tags, narrowest: f32) -> Wheelchair {
    let mut widths = ["maxwidth:physical", "maxwidth", "opening", "width", "est_width", "door:width"]
        .iter()
        .filter_map(|key| tags.get(key));
    let is_narrow = widths.any(|text| length::metres(text).is_some_and(|metres| metres > 0.0 && metres < narrowest));
    if is_narrow { Wheelchair::No(Hindrance::Narrow) } else { Wheelchair::Unknown }
}
