//! Values as people type them, in OpenStreetMap's words.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{
    Table,
    fields::find_field,
    table::{is_form_of, words},
};

/// What databases and spreadsheets write where there is no value.
const BLANKS: [&str; 6] = ["<null>", "(null)", "null", "n/a", "#n/a", "nan"];

/// Each row is a meaning, and the words that give it. The first row with any word of a value wins.
pub(super) type Meanings = [(&'static str, &'static str)];

pub(super) const ENTRANCES: &Meanings = &[
    ("emergency", "emergency fire"),
    ("exit", "exit egress"),
    ("garage", "garage parkade vehic"),
    ("service", "service loading deliver goods mechanical"),
    ("main", "main primary principal front haupt"),
    ("secondary", "secondary tertiary side rear back minor"),
    ("staircase", "stair"),
    ("shop", "shop retail"),
    ("yes", "entrance entry door public accessible other standard home"),
];

const BARS: &Meanings = &[
    ("no", "closed locked prohibited"),
    ("private", "private restricted staff card keycard key fob resident student permit authori member non not"),
];

pub(super) const WAYS: &Meanings = &[
    ("steps", "step stepped stair treppe escalier"),
    ("footway", "foot footway footpath sidewalk pavement walk walkway pedestrian ramp cross"),
    ("cycleway", "cycle bike bikeway bicycle"),
    ("service", "service drive driveway lane alley"),
    ("residential", "road roadway street avenue local collector arterial"),
    ("path", "trail track"),
    ("footway", "path pathway"),
];

pub(super) const SURFACES: &Meanings = &[
    ("unpaved", "unpaved"),
    ("gravel", "gravel crush"),
    ("cobblestone", "cobble"),
    ("grass", "grass turf"),
    ("dirt", "dirt earth soil"),
    ("woodchips", "mulch bark woodchip"),
    ("asphalt", "asphalt tarmac bitum"),
    ("concrete", "concrete"),
    ("paving_stones", "paver paving brick flagstone"),
];

pub(super) const LEAVES: &Meanings = &[
    ("leaf_type=needleleaved", "conifer gymnosperm needle"),
    ("leaf_type=palm", "palm"),
    ("leaf_type=broadleaved", "broad angiosperm"),
    ("leaf_cycle=deciduous", "deciduous"),
    ("leaf_cycle=evergreen", "evergreen"),
];

pub(super) const PLACES: &Meanings = &[
    ("natural=tree", "tree"),
    ("entrance=yes", "entrance door"),
    ("amenity=toilets", "toilet washroom restroom wc"),
    ("amenity=cafe", "cafe café coffee"),
    ("amenity=restaurant", "restaurant dining canteen food"),
    ("amenity=pub", "pub bar"),
    ("amenity=library", "librar"),
    ("amenity=bicycle_parking", "bike bicycle cycle"),
    ("amenity=charging_station", "charg"),
    ("amenity=parking", "parking parkade"),
    ("highway=bus_stop", "bus"),
    ("highway=street_lamp", "lamp lamppost streetlight"),
    ("highway=elevator", "lift elevator"),
    ("amenity=bench", "bench"),
    ("amenity=waste_basket", "bin litter"),
    ("amenity=drinking_water", "drinking"),
    ("amenity=fountain", "fountain"),
    ("amenity=atm", "atm"),
    ("amenity=bank", "bank"),
    ("amenity=pharmacy", "pharmac"),
    ("tourism=museum", "museum"),
    ("tourism=artwork", "art artwork sculpture statue"),
    ("tourism=information", "information"),
    ("leisure=fitness_centre", "gym fitness"),
    ("shop=yes", "shop store retail"),
];

/// The words of a status that mean that the thing is not there.
const ABSENT: &str = "removed felled dead stump snag missing vacant demolished retired deleted inactive abandoned \
                      pending planned proposed future";

/// Blanks what stands for no value, and applies a layer's `values`: for each field, what to read for what.
pub(super) fn replace(table: &mut Table, values: &BTreeMap<String, BTreeMap<String, String>>) -> Result<()> {
    let columns = if values.is_empty() { Vec::new() } else { table.columns() };
    let own_name = |(field, pairs): (&String, _)| Ok((find_field(&columns, field, "values")?.to_owned(), pairs));
    let values: BTreeMap<String, &BTreeMap<String, String>> = values.iter().map(own_name).collect::<Result<_>>()?;
    for (field, value) in table.records.iter_mut().flat_map(|record| &mut record.properties.0) {
        let mut pairs = values.get(field).copied().into_iter().flatten();
        match pairs.find(|(typed, _)| typed.trim().to_lowercase() == value.to_lowercase()) {
            Some((_, meant)) => value.clone_from(meant),
            None if is_blank(value) => value.clear(),
            None => {}
        }
    }
    Ok(())
}

pub(super) fn is_blank(value: &str) -> bool {
    value.is_empty() || BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(value))
}

/// Whether the value says that nobody knows, which needs no warning.
pub(super) fn is_unknown(value: &str) -> bool {
    ["unknown", "unk", "u", "?", "-", "tbd", "tbc", "na", "not surveyed"].contains(&&*value.to_lowercase())
}

pub(super) fn yes_or_no(value: &str) -> Option<bool> {
    match &*value.to_lowercase() {
        "1" | "1.0" | "y" | "yes" | "t" | "true" | "ja" | "j" | "oui" | "sí" | "si" | "是" | "✓" | "✔" => {
            Some(true)
        }
        "0" | "0.0" | "n" | "no" | "f" | "false" | "nein" | "nee" | "non" | "否" => Some(false),
        _ => None,
    }
}

/// Only a whole value counts, since one more word can turn a yes into a no.
pub(super) fn wheelchair(value: &str) -> Option<&'static str> {
    tick(value).or(match &*words(value).concat() {
        "accessible" | "fullyaccessible" | "wheelchairaccessible" | "stepfree" | "designated" => Some("yes"),
        "inaccessible" | "notaccessible" | "nonaccessible" | "steps" | "stairs" | "stepped" => Some("no"),
        "limited" | "partial" | "partly" | "partiallyaccessible" | "assisted" => Some("limited"),
        _ => None,
    })
}

/// Likewise only a whole value opens a way: "open to contractors" does not.
pub(super) fn right(value: &str) -> Option<&'static str> {
    let is_open = matches!(&*words(value).concat(), "public" | "open" | "unrestricted" | "publicaccess" | "permissive");
    tick(value).or(is_open.then_some("yes")).or_else(|| meaning(BARS, value))
}

pub(super) fn tick(value: &str) -> Option<&'static str> {
    yes_or_no(value).map(|yes| if yes { "yes" } else { "no" })
}

pub(super) fn meaning(meanings: &Meanings, value: &str) -> Option<&'static str> {
    let words = words(value);
    let is_said = |stem| words.iter().any(|word| is_form_of(word, stem));
    meanings.iter().find(|(_, stems)| stems.split_whitespace().any(is_said)).map(|(meaning, _)| *meaning)
}

/// By the first word, since a note such as "dead branch removed" may follow it.
pub(super) fn is_absent(status: &str) -> bool {
    words(status).first().is_some_and(|word| ABSENT.split_whitespace().any(|absent| absent == word))
}

/// The year of a date as databases write it, such as `19680101` or `1968/01/01`.
pub(super) fn year(date: &str) -> Option<&str> {
    let (year, rest) = date.split_at_checked(4)?;
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    (is_number(year) && (rest.starts_with('/') || rest.len() >= 4 && is_number(rest))).then_some(year)
}
