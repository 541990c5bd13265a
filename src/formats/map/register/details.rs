//! The tags of a register's entrances, trees, paths and places, and the values that could not be understood.

use std::collections::BTreeMap;

use super::{
    Properties, Table, UNRECOGNISED,
    fields::{FieldMapping, named},
    kinds,
    properties::settles_kind,
    values::{self, Meanings},
};
use crate::formats::{
    length,
    map::{REGISTERED, Shape, Tags},
    scene::LayerKind::{self, *},
    suggest,
};

/// What a field holds, the kinds that have it, and its usual names, best first.
const FIELDS: [(&str, &[LayerKind], &str); 17] = [
    (
        "wheelchair",
        &[Buildings, Entrances, Paths, Places],
        "wheelchair wheelchairaccessible wheelchairaccess accessible isaccessible stepfree ada adaaccessible \
         adacompliant dda accessibility barrierefrei pmr",
    ),
    ("access", &[Entrances, Paths], "access public publicaccess ispublic"),
    ("status", &[Entrances, Trees, Paths, Places], "status treestatus doorstatus lifecycle condition"),
    ("alive", &[Trees], "livetree alive live"),
    ("entrance", &[Entrances], "entrancetype entrytype entrance type doortype category class kind"),
    ("main", &[Entrances], "main ismain mainentrance primary isprimary"),
    ("exit", &[Entrances], "exitonly emergencyonly emergencyexit emergency fireexit"),
    (
        "species",
        &[Trees],
        "species taxa taxon scientificname botanicalname latinname treespecies baumart espece especie boomsoort",
    ),
    ("genus", &[Trees], "genus gattung"),
    ("species:en", &[Trees], "commonname speciescommon common name"),
    ("leaves", &[Trees], "treetype leaftype type"),
    (
        "diameter_crown",
        &[Trees],
        "diametercrown crowndiameter crownwidth crownwidthm crownwidth1 crownwidth2 crownwid1 crownspread crownspreadm \
         crown spread canopywidth canopydiameter canopyspread kronendurchmesser crownwidthft crownspreadft spreadft \
         crownradius",
    ),
    ("highway", &[Paths], "highway pathtype walktype roadtype roadclass pathclass type class category kind"),
    ("steps", &[Paths], "steps stairs hassteps hasstairs"),
    ("surface", &[Paths], "surface surfacetype material"),
    ("width", &[Paths], "width widthm pathwidth widthft"),
    ("category", &[Places], "category type class kind use usage assettype poitype"),
];

/// Completes the tags of one table's features.
pub(super) struct Details<'a> {
    mapping: &'a FieldMapping,
    /// Best first.
    pub(super) kinds: Vec<LayerKind>,
    /// Whether the scene gave the kind.
    is_told: bool,
    /// For each of [`FIELDS`], the table's own that hold it.
    fields: Vec<Vec<String>>,
    /// Whether lines are roads unless they say otherwise.
    are_roads: bool,
    /// For each field and what was done about it, how often each value was not understood.
    doubts: BTreeMap<(String, &'static str), BTreeMap<String, usize>>,
}

/// A feature's properties, and its kind.
#[derive(Clone, Copy)]
struct Row<'a>(&'a Properties, LayerKind);

impl<'a> Details<'a> {
    pub(super) fn new(table: &Table, mapping: &'a FieldMapping, kind: Option<LayerKind>) -> Self {
        let columns = table.columns();
        let own = |(target, _, names): &(&str, _, &str)| match mapping.maps(target) {
            true => mapping.fields_for(target),
            false => named(&columns, names),
        };
        Self {
            mapping,
            kinds: kind.map_or_else(|| kinds::recognise(table, mapping), |kind| vec![kind]),
            is_told: kind.is_some(),
            fields: FIELDS.iter().map(own).collect(),
            are_roads: table.is_named("road roadway street"),
            doubts: BTreeMap::new(),
        }
    }

    /// What a field is read as, in a layer of this kind.
    pub(super) fn target_of(&self, field: &str, kind: LayerKind) -> Option<&'static str> {
        let mut found = FIELDS.iter().zip(&self.fields);
        found.find(|((_, kinds, _), own)| kinds.contains(&kind) && own.iter().any(|own| own == field)).map(|it| it.0.0)
    }

    /// Fails with the reason to leave the feature out.
    pub(super) fn complete(&mut self, tags: &mut Tags, properties: &Properties, shape: &Shape) -> Result<(), String> {
        let is_area = matches!(shape, Shape::Area(_));
        let is_settled = tags.iter().any(|(key, value)| settles_kind(key, value) && (is_area || key != "building"));
        let of_table = self.kinds.iter().copied().find(|&kind| kinds::suits(kind, shape));
        let kind = match shape {
            Shape::Area(_) if self.is_told && self.kinds == [Places] => {
                tags.remove("building");
                Some(Places)
            }
            Shape::Area(_) => Some(Buildings),
            Shape::Point(_) if tags.get("entrance").is_some() => Some(Entrances),
            Shape::Point(_) if tags.is("natural", "tree") => Some(Trees),
            Shape::Line(_) if tags.get("highway").is_some() => Some(Paths),
            _ if is_settled => None,
            Shape::Point(_) => of_table.or(Some(Places)),
            _ => of_table,
        };
        let row = Row(properties, kind.unwrap_or(Places));
        let gone = self.cells(row, "status").find(|(_, status)| values::is_absent(status));
        let is_dead = |(_, alive): &(&str, &str)| values::is_absent(alive) || values::yes_or_no(alive) == Some(false);
        if let Some((field, value)) = gone.or(self.cells(row, "alive").find(is_dead)) {
            return Err(format!("its {field} is {value:?}, so it is taken not to be there"));
        }
        match kind {
            Some(Entrances) => self.entrance(tags, row),
            Some(Trees) => self.tree(tags, row),
            Some(Paths) => self.path(tags, row),
            Some(Places) => self.place(tags, row),
            Some(Buildings) | None => {}
        }
        self.translate(tags, row, "wheelchair", values::wheelchair, (None, "unknown, and never as step-free"));
        if let Some(year) = tags.get("start_date").and_then(values::year).map(String::from) {
            tags.set("start_date", &year);
        }
        let says_what = |(key, value)| settles_kind(key, value) || key == "name" && !matches!(shape, Shape::Line(_));
        let is_known = match kind {
            Some(Places) | None if !self.mapping.tagged => tags.iter().any(says_what) || self.mapping.maps_a_kind(),
            _ => !tags.0.is_empty(),
        };
        if is_known || tags.has("entrance") { Ok(()) } else { Err(UNRECOGNISED.into()) }
    }

    fn entrance(&mut self, tags: &mut Tags, row: Row) {
        let read = |value: &str| values::tick(value).or_else(|| values::meaning(values::ENTRANCES, value));
        self.translate(tags, row, "entrance", read, (Some("secondary"), "a side door"));
        match () {
            _ if self.is_ticked(row, "exit") => tags.set("entrance", "emergency"),
            _ if self.is_ticked(row, "main") => tags.set("entrance", "main"),
            _ if tags.get("entrance").is_none() => tags.set("entrance", "yes"),
            _ => {}
        }
        // Beside a door, `building` names the one that it leads into.
        tags.remove("building");
        tags.set(REGISTERED, "yes");
        self.right(tags, row);
    }

    fn tree(&mut self, tags: &mut Tags, row: Row) {
        for target in ["species", "genus", "species:en"] {
            self.cells(row, target).take(1).for_each(|(_, name)| tags.set(target, name));
        }
        // A crown is often measured twice, at right angles.
        let widths: Vec<f32> = self.cells(row, "diameter_crown").filter_map(metres).filter(|&it| it > 0.0).collect();
        tags.remove("diameter_crown");
        if !widths.is_empty() {
            tags.set("diameter_crown", &format!("{:.2}", widths.iter().sum::<f32>() / widths.len() as f32));
        }
        self.set_pair(tags, row, "leaves", values::LEAVES);
        // A named tree is a place to go to, which thousands called "oak" are not.
        if !self.mapping.maps("name") && !tags.is("natural", "tree") {
            tags.remove("name");
        }
        tags.set("natural", "tree");
        tags.set(REGISTERED, "yes");
    }

    fn path(&mut self, tags: &mut Tags, row: Row) {
        let (usual, said) = if self.are_roads { ("residential", "a road") } else { ("footway", "a footpath") };
        self.translate(tags, row, "highway", |value| values::meaning(values::WAYS, value), (Some(usual), said));
        // The field may be a tick or a count.
        if self.is_ticked(row, "steps")
            || self.cells(row, "steps").any(|(_, count)| count.parse().is_ok_and(|n: u32| n > 0))
        {
            tags.set("highway", "steps");
        } else if tags.get("highway").is_none() {
            tags.set("highway", usual);
        }
        self.translate(tags, row, "surface", |value| values::meaning(values::SURFACES, value), (None, "unknown"));
        if let Some(width) = self.cells(row, "width").find_map(metres).filter(|&width| width > 0.0) {
            tags.set("width", &width.to_string());
        }
        self.right(tags, row);
    }

    fn place(&mut self, tags: &mut Tags, row: Row) {
        let is_named = tags.has("name");
        self.set_pair(tags, row, "category", values::PLACES);
        // "Tree Top Café" may be filed under anything, and must still be found.
        if is_named && tags.has("entrance") {
            tags.remove("entrance");
        }
    }

    fn right(&mut self, tags: &mut Tags, row: Row) {
        // To a column that asks whether it is public, "no" means private rather than shut.
        let asks_public =
            self.cells(row, "access").next().is_some_and(|(field, _)| field.to_lowercase().contains("public"));
        self.translate(tags, row, "access", values::right, (Some("private"), "private"));
        if asks_public && tags.is("access", "no") {
            tags.set("access", "private");
        }
    }

    /// Sets the tag from its field. For a value that `read` does not know, `fallback` has the tag and words for it.
    fn translate(
        &mut self,
        tags: &mut Tags,
        row: Row,
        key: &str,
        read: impl Fn(&str) -> Option<&'static str>,
        fallback: (Option<&str>, &'static str),
    ) {
        let Some((field, value)) = self.cells(row, key).next() else { return };
        // Under OpenStreetMap's own key or a mapping to it, a value in its spelling is its word, and needs no reading.
        let is_plain = value.bytes().all(|byte| byte.is_ascii_lowercase() || b"_;:".contains(&byte));
        let is_free_text = matches!(key, "highway" | "surface") || field == key && self.mapping.tagged;
        if tags.is(key, value) && is_plain && is_free_text && values::tick(value).is_none() {
            return;
        }
        let (field, value) = (field.to_owned(), value.to_owned());
        tags.remove(key);
        if let Some(meant) = read(&value) {
            tags.set(key, meant);
        } else if !values::is_unknown(&value) {
            fallback.0.into_iter().for_each(|meant| tags.set(key, meant));
            *self.doubts.entry((field, fallback.1)).or_default().entry(value).or_default() += 1;
        }
    }

    /// Sets the `key=value` that the field means, if it means any.
    fn set_pair(&self, tags: &mut Tags, row: Row, target: &str, meanings: &Meanings) {
        let pair = self.cells(row, target).find_map(|(_, value)| values::meaning(meanings, value)?.split_once('='));
        if let Some((key, value)) = pair.filter(|(key, _)| tags.get(key).is_none()) {
            tags.set(key, value);
        }
    }

    fn is_ticked(&self, row: Row, target: &str) -> bool {
        self.cells(row, target).any(|(_, value)| values::yes_or_no(value) == Some(true))
    }

    /// The fields that hold `target` for this row, with their values, best first.
    fn cells<'b>(&'b self, Row(properties, kind): Row<'b>, target: &str) -> impl Iterator<Item = (&'b str, &'b str)> {
        let index = FIELDS.iter().position(|(own, kinds, _)| *own == target && kinds.contains(&kind));
        let fields = index.into_iter().flat_map(|index| &self.fields[index]);
        fields.filter_map(move |field| Some((field.as_str(), properties.get(field)?)))
    }

    pub(super) fn warnings(self) -> Vec<String> {
        let warning = |((field, taken), counts): ((String, &str), BTreeMap<String, usize>)| {
            let list: Vec<String> = counts.iter().map(|(value, count)| format!("{value:?} on {count}")).collect();
            let first = counts.keys().next().map_or("", String::as_str);
            format!(
                "{field} has values that are not understood ({}), which are taken as {taken}; say what they mean \
                 under the layer, as with `values = {{ {field:?} = {{ {first:?} = \"...\" }} }}`",
                suggest::some_of(&list)
            )
        };
        self.doubts.into_iter().map(warning).collect()
    }
}

/// A width, in the unit and the measure that the field's name gives.
fn metres((field, value): (&str, &str)) -> Option<f32> {
    let words = super::table::words(field);
    let has = |word: &str| words.iter().any(|own| own.ends_with(word));
    let is_in_feet = (has("ft") || has("feet")) && value.ends_with(|c: char| c.is_ascii_digit());
    let scale = if is_in_feet { length::FOOT as f32 } else { 1.0 } * if has("radius") { 2.0 } else { 1.0 };
    Some(length::metres(value)? * scale)
}
