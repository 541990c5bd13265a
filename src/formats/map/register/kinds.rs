//! What a table's features are, from its name and its fields.

use super::{
    Record, Table,
    fields::{FieldMapping, named},
    properties::settles_kind,
};
use crate::formats::{map::Shape, scene::LayerKind};

/// The words of a layer's name that tell each kind, and the fields that only that kind has. The first to match holds.
const SIGNS: [(LayerKind, &str, &str); 4] = [
    (
        LayerKind::Entrances,
        "entrance entry entries door doorway eingang eingänge entrée entrada ingang 入口",
        "entrance entrancetype entranceid entrytype doortype doorid doorno doornumber mainentrance",
    ),
    (
        LayerKind::Trees,
        "tree arbre arbol árbol baum bäume baeume boom bomen 树木",
        "species taxa taxon genus scientificname botanicalname latinname treespecies treeid treetype treeheight dbh \
         crownwidth crownspread crowndiameter baumart espece especie boomsoort",
    ),
    (
        LayerKind::Paths,
        "path pathway footpath footway sidewalk pavement walk walkway pedestrian trail steps stair road roadway \
         street cycle bikeway weg wege chemin sentier camino",
        "pathtype pathid pathclass walktype roadtype roadclass roadname streetname surface surfacetype",
    ),
    (LayerKind::Places, "place poi pois amenit", "name placename poiname category"),
];

pub(super) fn suits(kind: LayerKind, shape: &Shape) -> bool {
    match shape {
        Shape::Point(_) => matches!(kind, LayerKind::Entrances | LayerKind::Trees | LayerKind::Places),
        Shape::Line(_) | Shape::Cut(_) => kind == LayerKind::Paths,
        Shape::Area(_) => kind == LayerKind::Buildings,
    }
}

/// Whether the record's own OpenStreetMap tags say what it is. On a point, `building` only says where.
pub(super) fn is_tagged(record: &Record) -> bool {
    let is_area = matches!(record.shape(), Some(Shape::Area(_)));
    let is_place = |key: &str| key.to_lowercase().starts_with("building") && !is_area;
    record.properties.iter().any(|(key, value)| settles_kind(key, value) && !is_place(key))
}

/// The kinds that the table's points and lines are, where they have no tags to say so.
pub(super) fn recognise(table: &Table, mapping: &FieldMapping) -> Vec<LayerKind> {
    let columns = table.columns();
    let evidence = |&(kind, words, fields): &(LayerKind, &str, &str)| {
        let suited = || table.records.iter().filter(|record| record.shape().is_some_and(|shape| suits(kind, shape)));
        let (count, untagged) = (suited().count(), suited().filter(|record| !is_tagged(record)).count());
        let fields = named(&columns, fields);
        let has_sign = |record: &&Record| fields.iter().any(|field| record.properties.get(field).is_some());
        let is_mapped = match kind {
            LayerKind::Entrances => mapping.maps("entrance"),
            LayerKind::Trees => mapping.maps("species") || mapping.maps("diameter_crown"),
            _ => false,
        };
        // Any layer may have names, so they are the weakest sign.
        let strength = match () {
            _ if count == 0 => None,
            _ if is_mapped => Some(0),
            _ if 2 * untagged <= count => None,
            _ if kind != LayerKind::Places && 4 * suited().filter(has_sign).count() > count => Some(1),
            _ if kind != LayerKind::Places && table.is_named(words) => Some(2),
            _ => (kind == LayerKind::Places && (table.is_named(words) || !fields.is_empty())).then_some(3),
        };
        Some((strength?, kind))
    };
    let mut found: Vec<(u8, LayerKind)> = SIGNS.iter().filter_map(evidence).collect();
    found.sort_by_key(|(strength, _)| *strength);
    found.into_iter().map(|(_, kind)| kind).collect()
}

/// What most of the table is.
pub(super) fn main_kind(table: &Table, mapping: &FieldMapping) -> Option<LayerKind> {
    let count = |kind| table.records.iter().filter_map(Record::shape).filter(|shape| suits(kind, shape)).count();
    let kinds = [LayerKind::Buildings].into_iter().chain(recognise(table, mapping));
    kinds.map(|kind| (count(kind), kind)).filter(|(count, _)| *count > 0).min_by_key(|(count, _)| !count).map(|it| it.1)
}
