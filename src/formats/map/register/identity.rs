//! Ids that stay the same when a file is sorted, edited or exported again.

use geo::{Coord, CoordsIter};
use rustc_hash::FxHashSet;

use super::{Record, fields::FieldMapping};
use crate::formats::map::{Feature, Shape, json::text_of, layers::is_osm_id};

/// Row numbers come last, because the next export may count differently.
pub(crate) fn given(record: &Record, register: &FieldMapping) -> Option<String> {
    let field = |target| register.value(&record.properties, target).map(String::from);
    let own = text_of(&record.id);
    (register.mapped_id(&record.properties).map(String::from))
        .or_else(|| osm_id(record))
        .or_else(|| own.clone().filter(|id| id.parse::<u64>().is_err()))
        .or_else(|| field("id"))
        .or(own)
        .or_else(|| field("row"))
}

/// As osmtogeojson, Overpass Turbo, osmium, OSMnx, GDAL and the HOT export tool write it.
fn osm_id(record: &Record) -> Option<String> {
    let get = |key| record.properties.get(key);
    let is_area = matches!(record.shapes.as_deref(), Ok([Shape::Area(_)]));
    let whole =
        [record.id.as_str(), get("@id"), get("id"), get("full_id")].into_iter().flatten().find(|id| is_osm_id(id));
    let typed = || {
        let kind = ["@type", "osm_type", "element_type", "element", "type"].into_iter().find_map(get)?;
        let number = ["@id", "osm_id", "osmid", "id"].into_iter().find_map(get)?;
        Some(format!("{}/{number}", kind.split('_').next()?.trim_end_matches('s'))).filter(|id| is_osm_id(id))
    };
    // A register's own `w12` is no OpenStreetMap id, so the short form counts only beside OpenStreetMap tags.
    let tagged = record.properties.iter().any(|(key, value)| super::properties::says_kind(key, value));
    let short = || [record.id.as_str(), get("full_id")].into_iter().flatten().find_map(expand).filter(|_| tagged);
    let gdal = || match (get("osm_way_id"), get("osm_id"), &record.shapes) {
        (Some(way), ..) => Some(format!("way/{way}")),
        (_, Some(id), Ok(shapes)) if matches!(shapes[..], [Shape::Point(_)]) => Some(format!("node/{id}")),
        (_, Some(id), _) if is_area && record.properties.get("type") == Some("multipolygon") => {
            Some(format!("relation/{id}"))
        }
        (_, Some(id), _) => Some(id.strip_prefix('-').map_or(format!("way/{id}"), |id| format!("relation/{id}"))),
        _ => None,
    };
    whole.map(String::from).or_else(typed).or_else(short).or_else(gdal)
}

/// `w12`; or osmium's `a24`, an area whose number is twice a way's, or twice a relation's and one.
fn expand(short: &str) -> Option<String> {
    let (letter, number) = short.split_at_checked(1)?;
    let number: u64 = number.parse().ok()?;
    Some(match letter {
        "n" => format!("node/{number}"),
        "w" => format!("way/{number}"),
        "r" => format!("relation/{number}"),
        "a" if number.is_multiple_of(2) => format!("way/{}", number / 2),
        "a" => format!("relation/{}", number / 2),
        _ => return None,
    })
}

/// The same for the same points, whatever their order. Saved plans hold it, so it must never change.
pub(crate) fn fingerprint(shape: &Shape) -> String {
    let points: Vec<Coord> = match shape {
        Shape::Point(point) => vec![*point],
        Shape::Line(line) => line.0.clone(),
        Shape::Area(area) => area.coords_iter().collect(),
        Shape::Cut(runs) => runs.iter().flat_map(|run| run.0.iter().copied()).collect(),
    };
    let mut points: Vec<[i32; 2]> = points.iter().map(|at| [at.x, at.y].map(|v| (v * 1e7).round() as i32)).collect();
    points.sort_unstable();
    points.dedup();
    let bytes = points.into_iter().flatten().flat_map(i32::to_le_bytes);
    // FNV-1a.
    let hash =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("{:012x}", hash >> 16)
}

/// Sorts by id, drops repeats, and tells apart different features that share an id.
pub(crate) fn make_unique(features: &mut Vec<Feature>) {
    // osmium exports a closed way twice, as a line and as an area. The line lets its tags decide.
    let is_loop = |feature: &&Feature| matches!(&feature.shape, Shape::Line(line) if line.is_closed());
    let twin = |feature: &Feature| (fingerprint(&feature.shape), feature.tags.0.clone());
    let loops: FxHashSet<_> = features.iter().filter(is_loop).map(twin).collect();
    if !loops.is_empty() {
        features.retain(|feature| !matches!(feature.shape, Shape::Area(_)) || !loops.contains(&twin(feature)));
    }

    features.sort_by(|a, b| a.id.cmp(&b.id));
    let mut repeats = FxHashSet::default();
    for group in features.chunk_by_mut(|a, b| a.id == b.id).filter(|group| group.len() > 1) {
        group.sort_by_cached_key(|feature| (!matches!(feature.shape, Shape::Area(_)), twin(feature)));
        let mut seen = FxHashSet::from_iter([twin(&group[0])]);
        let mut previous = (String::new(), 0);
        for feature in &mut group[1..] {
            let print = fingerprint(&feature.shape);
            previous = (print.clone(), if previous.0 == print { previous.1 + 1 } else { 1 });
            feature.id = match previous.1 {
                1 => format!("{}#{print}", feature.id),
                count => format!("{}#{print}-{count}", feature.id),
            };
            if !seen.insert(twin(feature)) {
                repeats.insert(feature.id.clone());
            }
        }
    }
    features.retain(|feature| !repeats.contains(&feature.id));
}
