//! One small map in every format: a tree, a path and a hall with a courtyard.

use std::io::Write;

use serde_json::{Value, json};

/// Id, then latitude and longitude in steps of 0.0001 degrees from 50 north, 8 east.
const NODES: [(i64, i64, i64); 9] =
    [(1, 0, 0), (2, 0, 6), (3, 6, 6), (4, 6, 0), (5, 2, 2), (6, 2, 4), (7, 4, 4), (8, 4, 2), (9, 9, 9)];
const WAYS: [(i64, &[i64]); 4] = [(10, &[1, 2, 3]), (11, &[1, 4, 3]), (12, &[5, 6, 7, 8, 5]), (13, &[3, 9])];
const MEMBERS: [(i64, &str); 3] = [(10, "outer"), (11, "outer"), (12, "inner")];

fn tags(id: i64) -> &'static [(&'static str, &'static str)] {
    match id {
        9 => &[("natural", "tree")],
        13 => &[("highway", "footway")],
        20 => &[("type", "multipolygon"), ("building", "yes"), ("name", "Łoś & 图书馆")],
        _ => &[],
    }
}

fn position(node: i64) -> [f64; 2] {
    let (_, north, east) = NODES[node as usize - 1];
    [(500_000 + north) as f64 / 1e4, (80_000 + east) as f64 / 1e4]
}

pub fn xml() -> String {
    let tags = |id| -> String {
        tags(id).iter().map(|(key, value)| format!("<tag k='{key}' v='{}'/>", value.replace('&', "&amp;"))).collect()
    };
    let mut text = String::from("<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n");
    text += "<bounds minlat='50' minlon='8' maxlat='50.001' maxlon='8.001'/>\n";
    for (id, ..) in NODES {
        let [lat, lon] = position(id);
        text += &format!("<node id='{id}' lat='{lat}' lon='{lon}'>{}</node>\n", tags(id));
    }
    for (id, nodes) in WAYS {
        let nodes: String = nodes.iter().map(|node| format!("<nd ref='{node}'/>")).collect();
        text += &format!("<way id='{id}'>{nodes}{}</way>\n", tags(id));
    }
    let members = MEMBERS.map(|(way, role)| format!("<member type='way' ref='{way}' role='{role}'/>")).concat();
    text + &format!("<relation id='20'>{members}{}</relation>\n</osm>", tags(20))
}

/// With `geometry`, as `out geom` gives it: only what has tags, each with its own points.
pub fn overpass(geometry: bool) -> String {
    let points = |way: i64| -> Value {
        let nodes = WAYS[way as usize - 10].1.iter().filter(|_| geometry);
        nodes.map(|&node| json!({"lat": position(node)[0], "lon": position(node)[1]})).collect()
    };
    let nodes = NODES.map(|(id, ..)| json!({"type": "node", "id": id, "lat": position(id)[0], "lon": position(id)[1]}));
    let ways = WAYS.map(|(id, nodes)| json!({"type": "way", "id": id, "nodes": nodes, "geometry": points(id)}));
    let members = MEMBERS.map(|(way, role)| json!({"type": "way", "ref": way, "role": role, "geometry": points(way)}));
    let relation = json!({"type": "relation", "id": 20, "members": members});
    let elements = nodes.into_iter().chain(ways).chain([relation]).filter_map(|mut element| {
        let tags = tags(element["id"].as_i64().unwrap());
        element["tags"] = tags.iter().copied().collect();
        (!geometry || !tags.is_empty()).then_some(element)
    });
    json!({"version": 0.6, "elements": elements.collect::<Value>()}).to_string()
}

fn varint(mut value: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 128 {
        bytes.push(value as u8 | 128);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}

fn number(field: u64, value: u64) -> Vec<u8> {
    [varint(field << 3), varint(value)].concat()
}

fn nested(field: u64, bytes: &[u8]) -> Vec<u8> {
    [&varint(field << 3 | 2), &varint(bytes.len() as u64), bytes].concat()
}

fn packed(field: u64, values: impl IntoIterator<Item = u64>) -> Vec<u8> {
    nested(field, &values.into_iter().flat_map(varint).collect::<Vec<_>>())
}

fn deltas(field: u64, values: impl IntoIterator<Item = i64>) -> Vec<u8> {
    let steps = values.into_iter().scan(0, |last, value| Some(value - std::mem::replace(last, value)));
    packed(field, steps.map(|step| (step << 1 ^ step >> 63) as u64))
}

fn blob(kind: &str, content: &[u8]) -> Vec<u8> {
    let blob = nested(1, content);
    let header = [nested(1, kind.as_bytes()), number(3, blob.len() as u64)].concat();
    [(header.len() as u32).to_be_bytes().to_vec(), header, blob].concat()
}

/// Not compressed, so that damage reaches the decoder. A way is member type 1.
pub fn pbf(member_type: u64) -> Vec<u8> {
    let pairs = [9, 13, 20].into_iter().flat_map(tags).flat_map(|&(key, value)| [key, value]);
    let words: Vec<&str> = ["", "outer", "inner"].into_iter().chain(pairs).collect();
    let word = |text: &str| words.iter().position(|word| *word == text).unwrap() as u64;
    let head = |id: i64| {
        let (keys, values) = (tags(id).iter().map(|tag| word(tag.0)), tags(id).iter().map(|tag| word(tag.1)));
        [number(1, id as u64), packed(2, keys), packed(3, values)].concat()
    };
    let node_tags = NODES.iter().flat_map(|node| tags(node.0).iter().flat_map(|t| [word(t.0), word(t.1)]).chain([0]));
    let dense = [
        deltas(1, NODES.map(|node| node.0)),
        deltas(8, NODES.map(|node| (500_000 + node.1) * 1000)),
        deltas(9, NODES.map(|node| (80_000 + node.2) * 1000)),
        packed(10, node_tags),
    ];
    let ways = WAYS.map(|(id, nodes)| nested(3, &[head(id), deltas(8, nodes.iter().copied())].concat()));
    let relation = [
        head(20),
        packed(8, MEMBERS.map(|member| word(member.1))),
        deltas(9, MEMBERS.map(|member| member.0)),
        packed(10, [member_type; 3]),
    ];
    let table: Vec<u8> = words.iter().flat_map(|word| nested(1, word.as_bytes())).collect();
    let groups = [nested(2, &dense.concat()), ways.concat(), nested(4, &relation.concat())];
    let block = [nested(1, &table), groups.map(|group| nested(2, &group)).concat()].concat();
    let edges = [(1, 8_000), (2, 8_001), (3, 50_001), (4, 50_000)].map(|(field, edge)| number(field, edge * 2_000_000));
    let header = [nested(1, &edges.concat()), nested(4, b"OsmSchema-V0.6")].concat();
    [blob("OSMHeader", &header), blob("OSMData", &block)].concat()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A GeoJSON square, placed and sized in steps of 0.0001 degrees.
pub fn square(east: u32, side: u32, properties: Value) -> Value {
    let corners = [(0, 0), (side, 0), (side, side), (0, side), (0, 0)];
    let ring = corners.map(|(x, y)| [f64::from(80_000 + east + x) / 1e4, f64::from(500_000 + y) / 1e4]);
    json!({"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": [ring]}})
}

pub fn collection(features: &[Value]) -> String {
    json!({"type": "FeatureCollection", "features": features}).to_string()
}
