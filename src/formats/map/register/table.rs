//! A register as its file has it: rows of fields, each perhaps with a geometry.

use std::collections::BTreeMap;

use anyhow::Result;
use geo::Geometry;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{Properties, shapes};
use crate::formats::map::{Feature, Shape, data::tidied};

pub(super) const NO_GEOMETRY: &str = "it has no geometry";

/// One layer of a GeoPackage, one shapefile, one folder of KML, or a whole CSV or GeoJSON file.
#[derive(Default)]
pub(crate) struct Table {
    pub(crate) name: String,
    /// Another name, which GeoJSON may give itself.
    pub(crate) title: String,
    pub(crate) records: Vec<Record>,
    /// The coordinate system that the file names, as WKT or a code.
    pub(crate) system: Option<String>,
    pub(crate) credit: Option<String>,
    pub(crate) joined: Joined,
}

/// What other tables have given to one.
#[derive(Default)]
pub(crate) struct Joined {
    /// The names of their columns.
    pub(super) columns: Vec<String>,
    /// Their field mappings.
    pub(super) fields: BTreeMap<String, String>,
    /// Their outlines, as parts of its buildings.
    pub(super) parts: Vec<Feature>,
}

/// A feature as the file has it.
pub(crate) struct Record {
    /// The feature's own `id` member, or its row's number in a database.
    pub(crate) id: Value,
    pub(crate) properties: Properties,
    /// In the file's coordinates until the table is placed, and then in degrees.
    pub(crate) shapes: Result<Vec<Shape>, String>,
}

impl Record {
    pub(crate) fn new(properties: Properties, geometry: Option<Result<Geometry>>) -> Self {
        let shapes = match geometry {
            Some(Ok(geometry)) => shapes::of(geometry),
            Some(Err(error)) => Err(format!("its geometry is malformed: {error}")),
            None => Err(NO_GEOMETRY.into()),
        };
        Self { id: Value::Null, properties, shapes }
    }

    pub(super) fn shape(&self) -> Option<&Shape> {
        self.shapes.as_ref().ok()?.last()
    }
}

impl Table {
    pub(crate) fn new(name: &str, records: Vec<Record>) -> Self {
        Self { name: tidied(name).into(), records, ..Self::default() }
    }

    pub(crate) fn has_shapes(&self) -> bool {
        self.records.iter().any(|record| record.shapes.is_ok())
    }

    /// Each once, in the file's order.
    pub(super) fn columns(&self) -> Vec<&str> {
        let mut seen = FxHashSet::default();
        let keys = self.records.iter().flat_map(|record| &record.properties.0).map(|(key, _)| key.as_str());
        keys.filter(|key| seen.insert(*key)).collect()
    }

    /// Whether a word of its names is a form of one of `stems`, which are parted by spaces.
    pub(super) fn is_named(&self, stems: &str) -> bool {
        words(&format!("{} {}", self.name, self.title))
            .iter()
            .any(|word| stems.split_whitespace().any(|stem| is_form_of(word, stem)))
    }
}

/// The words of `MainEntrance` or `main_entrance`, in lower case.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in text.chars() {
        spaced.extend((follows_lower_case && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        follows_lower_case = letter.is_lowercase();
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// A stem of under five letters begins too many other words, so it stands only for itself and its plural.
pub(super) fn is_form_of(word: &str, stem: &str) -> bool {
    word.strip_prefix(stem).is_some_and(|rest| stem.len() > 4 || matches!(rest, "" | "s"))
}
