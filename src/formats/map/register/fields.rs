//! From a register's own fields to OpenStreetMap tags.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::{
    Table,
    properties::{Properties, kind_key, says_kind, settles_kind},
};
use crate::formats::{
    length,
    map::{Shape, Tags},
};

/// What a field holds, and its usual names, best first: in lower case, without punctuation or one of `PREFIXES`.
const OBVIOUS: [(&str, &str); 17] = [
    ("id", "uid id uuid guid globalid uniqueid identifier treeid"),
    ("row", "objectid fid gid ogcfid"),
    (
        "name",
        "name fullname longname officialname placename title label labelname nom nombre naam bezeichnung building 名称",
    ),
    ("short_name", "shortname"),
    ("alt_name", "altname alias aka othername commonname"),
    ("ref", "code abbr abbrev abbreviation acronym ref number num no"),
    (
        "height",
        "height heightm heightmetres heightmeters maxheight hgt ht treeheight theight totalheight hauteur hoehe höhe altura hoogte 高度",
    ),
    ("height_ft", "heightft heightfeet heightinfeet maxheightft hgtft htft treeheightft"),
    (
        "building:levels",
        "floorsaboveground floors maxfloors numfloors nofloors nooffloors numberoffloors floorcount countfloors totalfloors \
         storeys numstoreys numberofstoreys stories numstories numberofstories levels numlevels etagen geschosse 层数",
    ),
    ("usage", "usage use primaryuse usetype function purpose type category"),
    ("description", "description desc"),
    ("start_date", "yearbuilt builtyear constructionyear datebuilt built"),
    ("min_height", "minheight"),
    (
        "floor_area",
        "floorarea floorareasqm grossfloorarea grossbuildingarea grossarea grossareasqm gba gfa gea \
         gia grossexternalarea grossinternalarea totalfloorarea gsm bgf bvo 建筑面积",
    ),
    (
        "floor_area_ft",
        "floorareaft floorareasqft gsf grosssqft grosssf grosssquarefeet grosssquarefootage gfasqft gbasqft",
    ),
    ("beds", "beds numbeds bedcount bedspaces numberofbeds"),
    ("parking_spaces", "parkingspaces parkingstalls carspaces stalls"),
];
const PREFIXES: [&str; 7] = ["building", "bldg", "bld", "blg", "facility", "property", "asset"];

/// Our names for OpenStreetMap's keys, in a layer's `fields`.
const ALIASES: [(&str, &str); 7] = [
    ("accessible", "wheelchair"),
    ("crown", "diameter_crown"),
    ("code", "ref"),
    ("floors", "building:levels"),
    ("roof", "roof:shape"),
    ("colour", "building:colour"),
    ("material", "building:material"),
];

/// A kind of building, and the beginnings of words that suggest it. The first that matches holds.
const USES: [(&str, &str); 13] = [
    ("dormitory", "studenthous studentresid studentaccom dorm residence accommodation"),
    ("parking", "parking parkade carpark garage"),
    ("library", "librar"),
    ("hospital", "hospital clinic"),
    ("church", "church chapel worship"),
    ("sports_centre", "athletic sport gym recreation"),
    ("greenhouse", "greenhouse glasshouse"),
    ("residential", "housing residential apartment"),
    ("university", "academic teaching research lab lecture classroom education universit"),
    ("office", "admin office"),
    ("retail", "commercial retail shop"),
    ("service", "operation utilit plant maintenance"),
    ("warehouse", "storage warehouse"),
];

enum TagSource {
    Field(String),
    /// Written `=footway` in `fields`.
    Constant(String),
}

/// How one file's properties become tags.
pub(crate) struct FieldMapping {
    mapped: Vec<(String, TagSource)>,
    /// For each target that is not mapped, the file's fields that may hold it, best first.
    obvious: Vec<(&'static str, Vec<String>)>,
    /// The fields that came from a joined table.
    joined: Vec<String>,
    /// Whether most features say what they are in OpenStreetMap's terms.
    pub(super) tagged: bool,
}

impl FieldMapping {
    pub(crate) fn new(table: &Table, fields: &BTreeMap<String, String>) -> Result<Self> {
        let (records, mut keys) = (&table.records, table.columns());
        keys.sort_unstable();
        let mut mapped = Vec::new();
        for (target, field) in table.joined.fields.iter().chain(fields) {
            let target = ALIASES.iter().find(|(ours, _)| ours == target).map_or(target.as_str(), |(_, key)| key);
            let origin = match field.strip_prefix('=') {
                Some(value) => TagSource::Constant(value.trim().into()),
                None => TagSource::Field(find_field(&keys, field, "fields")?.into()),
            };
            mapped.push((target.to_owned(), origin));
        }
        // With a colon, or spelled `maxheight`, a key is OpenStreetMap's and means something else.
        keys.retain(|key| !key.contains(':') && *key != "maxheight");
        let (joined, own): (Vec<&str>, _) =
            keys.iter().partition(|key| table.joined.columns.iter().any(|it| it == *key));
        let is_mapped = |target: &str| mapped.iter().any(|(other, _)| same_target(other, target));
        let obvious = OBVIOUS.iter().filter(|(target, _)| !is_mapped(target)).map(|(target, names)| {
            // A feature's id must not change when a table is joined to it.
            let joined = if matches!(*target, "id" | "row") { &[][..] } else { &joined };
            (*target, [named(&own, names), named(joined, names)].concat())
        });
        let tagged =
            records.iter().filter(|r| r.properties.iter().any(|(key, value)| settles_kind(key, value))).count();
        Ok(Self {
            obvious: obvious.collect(),
            mapped,
            joined: table.joined.columns.clone(),
            tagged: 2 * tagged > records.len(),
        })
    }

    /// Whether the layer's `fields` has this target.
    pub(super) fn maps(&self, target: &str) -> bool {
        self.mapped.iter().any(|(own, _)| own == target)
    }

    pub(super) fn maps_a_kind(&self) -> bool {
        self.mapped.iter().any(|(target, _)| kind_key(target).is_some())
    }

    /// The fields that are mapped to `target`, or are obviously it.
    pub(super) fn fields_for(&self, target: &str) -> Vec<String> {
        self.pairs().filter(|(own, _)| *own == target).map(|(_, field)| field.to_owned()).collect()
    }

    /// What a field is read as, by its name in `fields`.
    pub(super) fn target_of(&self, field: &str) -> Option<&str> {
        let (target, _) = self.pairs().find(|(target, own)| *own == field && *target != "row")?;
        Some(ALIASES.iter().find(|(_, key)| *key == target).map_or(target, |(ours, _)| ours))
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        let mapped = self.mapped.iter().filter_map(|(target, origin)| match origin {
            TagSource::Field(field) => Some((target.as_str(), field.as_str())),
            TagSource::Constant(_) => None,
        });
        mapped.chain(self.obvious.iter().flat_map(|(target, fields)| fields.iter().map(|field| (*target, &**field))))
    }

    /// Whether a feature has a height or a number of floors.
    pub(super) fn has_size(&self, properties: &Properties) -> bool {
        let sizes = ["height", "height_ft", "building:levels"].into_iter().filter_map(|it| self.value(properties, it));
        sizes.filter_map(length::metres).any(|size| size > 0.0)
    }

    pub(crate) fn mapped_id<'a>(&'a self, properties: &'a Properties) -> Option<&'a str> {
        self.mapped_values(properties).find(|(target, _)| *target == "id").map(|(_, id)| id)
    }

    /// From the best of the obvious fields for `target`.
    pub(crate) fn value<'a>(&self, properties: &'a Properties, target: &str) -> Option<&'a str> {
        let (_, fields) = self.obvious.iter().find(|(other, _)| *other == target)?;
        fields.iter().find_map(|field| properties.get(field).filter(|value| !says_kind(field, value)))
    }

    pub(crate) fn tags(&self, properties: &Properties, shape: &Shape, from_osm: bool) -> Tags {
        let mut tags = Tags::default();
        for (key, value) in properties.iter() {
            let key = match kind_key(key) {
                Some(known) if says_kind(key, value) || from_osm => known,
                // A joined table's `name` waits its turn behind the register's own fields.
                None if self.joined.iter().any(|own| own == key) && self.is_obvious(key) => continue,
                None if is_tag_key(key) && !self.mapped.iter().any(|(target, _)| same_target(target, key)) => key,
                _ => continue,
            };
            tags.0.push((key.into(), value.into()));
        }
        let own_tags = tags.0.iter().filter(|(key, _)| !self.is_obvious(key)).count();
        let obvious = self.obvious.iter().filter_map(|(target, _)| Some((*target, self.value(properties, target)?)));
        let mut usage = None;
        let mut apply = |tags: &mut Tags, target: &str, value: &'_ str| match target {
            "id" | "row" | "x" | "y" | "wkt" => {}
            "usage" => usage = use_of(value),
            "height_ft" if value.ends_with(|c: char| c.is_ascii_digit()) => tags.set("height", &format!("{value} ft")),
            "height_ft" => tags.set("height", value),
            "floor_area_ft" if length::number(value).is_some() => tags.set("floor_area", &format!("{value} sq ft")),
            "floor_area_ft" => tags.set("floor_area", value),
            _ => tags.set(target, value),
        };
        for (target, value) in obvious {
            if tags.get(target.trim_end_matches("_ft")).is_none() {
                apply(&mut tags, target, value);
            }
        }
        self.mapped_values(properties).for_each(|(target, value)| apply(&mut tags, target, value));

        let of_known_kind = tags.iter().any(|(key, value)| settles_kind(key, value));
        let has_floors = tags.get("building:levels").and_then(length::floors).is_some_and(|floors| floors > 0.0);
        let said = tags.get("building").or(tags.get("building:part")).is_some();
        // Among tagged features, a polygon with tags of some other kind is not taken for a building.
        let may_be_building = !self.tagged || !from_osm && own_tags == 0;
        if matches!(shape, Shape::Area(_)) && !said && (!of_known_kind && may_be_building || has_floors && !from_osm) {
            tags.set("building", "yes");
        }
        if let Some(kind) = usage.filter(|_| tags.is("building", "yes")) {
            tags.set("building", kind);
        }
        if !from_osm {
            // Registers write 0 for "not surveyed".
            let measure = |key: &str| matches!(key, "height" | "building:levels");
            tags.0.retain(|(key, value)| !measure(key) || length::metres(value) != Some(0.0));
        }
        tags
    }

    fn mapped_values<'a>(&'a self, properties: &'a Properties) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.mapped.iter().filter_map(|(target, origin)| match origin {
            TagSource::Field(field) => Some((target.as_str(), properties.get(field)?)),
            TagSource::Constant(value) => Some((target.as_str(), value.as_str())),
        })
    }

    fn is_obvious(&self, key: &str) -> bool {
        self.obvious.iter().any(|(_, fields)| fields.iter().any(|field| field == key))
    }
}

fn same_target(a: &str, b: &str) -> bool {
    a.trim_end_matches("_ft") == b.trim_end_matches("_ft")
}

/// OpenStreetMap's keys begin in lower case. An exporter's own notes are left out.
fn is_tag_key(key: &str) -> bool {
    const NOTES: [&str; 8] = ["id", "fid", "osm_id", "osm_way_id", "osm_type", "timestamp", "version", "changeset"];
    key.starts_with(|c: char| c.is_ascii_lowercase()) && !NOTES.contains(&key) && !key.contains('.')
}

/// The keys that have one of the `names`, in the order of those. A shapefile cuts a key off after ten letters.
pub(super) fn named(keys: &[&str], names: &str) -> Vec<String> {
    let keys: Vec<_> = keys.iter().filter(|key| !key.contains('.')).map(|key| (*key, simplified(key))).collect();
    let is_cut = |key: &str, simple: &str, name: &str| {
        key.len() == 10 && simple.len() >= 5 && name.strip_prefix(simple).is_some_and(|lost| lost.len() <= 3)
    };
    let mut found: Vec<String> = Vec::new();
    for name in names.split_whitespace() {
        for (key, simple) in &keys {
            // What is cut off must not be taken for a unit.
            if (simple == name || is_cut(key, simple, name) && !name.ends_with("ft"))
                && !found.iter().any(|it| it == key)
            {
                found.push(key.to_string());
            }
        }
    }
    found
}

pub(super) fn simplified(key: &str) -> String {
    let key: String = key.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let rest = PREFIXES.iter().find_map(|prefix| key.strip_prefix(prefix));
    rest.filter(|rest| !rest.is_empty()).unwrap_or(&key).into()
}

/// `setting` is the layer's key that names the field.
pub(super) fn find_field<'a>(keys: &[&'a str], field: &str, setting: &str) -> Result<&'a str> {
    let wanted = field.trim().to_lowercase();
    if let Some(key) =
        keys.iter().find(|key| **key == field).or_else(|| keys.iter().find(|key| key.to_lowercase() == wanted))
    {
        return Ok(key);
    }
    let mut nearest: Vec<&str> = keys.to_vec();
    nearest.sort_by_cached_key(|key| strsim::levenshtein(&key.to_lowercase(), &wanted));
    nearest.truncate(5);
    bail!("the layer's `{setting}` names {field:?}, which no feature has; the nearest are {nearest:?}")
}

fn use_of(usage: &str) -> Option<&'static str> {
    let usage = usage.to_lowercase();
    let mut words: Vec<&str> = usage.split(|c: char| !c.is_alphabetic()).collect();
    let joined = words.concat();
    words.push(&joined);
    let suggests = |stems: &str| stems.split(' ').any(|stem| words.iter().any(|word| word.starts_with(stem)));
    USES.iter().find(|(_, stems)| suggests(stems)).map(|(kind, _)| *kind)
}
