//! A few buildings and trees of known shapes, and the files that a survey of them would give.
//!
//! Positions are metres east and north of [`ORIGIN`].

use std::{fs, io::Cursor, path::PathBuf};

use campus_roam::{campus::Campus, formats::crs::Crs};
use glam::{DVec2, DVec3, Vec2};
use las::point::{Classification, Format};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const SYSTEM: &str = "EPSG:32631";
/// On the zone's middle meridian, where its north is the true one.
pub const ORIGIN: DVec2 = DVec2::new(500_000.0, 5_760_000.0);
/// The elevation that the roofs are measured from. The ground rises eastwards from it.
pub const DATUM: f64 = 30.0;
/// The survey covers this far from the origin.
const SIZE: DVec2 = DVec2::new(110.0, 70.0);

/// Each building's id, and its west, south, east and north. `razed` is not there, and `beyond` is not surveyed.
pub const PLOTS: [(&str, [f64; 4]); 7] = [
    ("tower", [10.0, 10.0, 40.0, 30.0]),
    ("barn", [50.0, 10.0, 70.0, 20.0]),
    ("dome", [80.0, 10.0, 96.0, 26.0]),
    ("shaded", [10.0, 45.0, 24.0, 55.0]),
    ("lean-to", [50.0, 45.0, 62.0, 53.0]),
    ("razed", [75.0, 45.0, 85.0, 55.0]),
    ("beyond", [125.0, 10.0, 135.0, 20.0]),
];
/// Each tree's place, height and radius. The first hangs over `shaded`.
pub const TREES: [(DVec2, f64, f64); 2] = [(DVec2::new(26.5, 50.0), 16.0, 6.0), (DVec2::new(98.0, 55.0), 11.0, 4.0)];

pub fn ground(at: DVec2) -> f64 {
    DATUM + 0.01 * at.x
}

fn roof(at: DVec2) -> Option<f64> {
    let holds = |[west, south, east, north]: [f64; 4]| (west..east).contains(&at.x) && (south..north).contains(&at.y);
    let height = match PLOTS.iter().find(|(_, plot)| holds(*plot))?.0 {
        "tower" if holds([28.0, 10.0, 40.0, 22.0]) => 30.0,
        "tower" => 8.0,
        "barn" => 10.0 - 0.8 * (at.y - 15.0).abs(),
        "dome" => 9.0 + 7.0 * (1.0 - at.distance_squared(DVec2::new(88.0, 18.0)) / 64.0).sqrt(),
        "shaded" => 6.0,
        "lean-to" => 4.0 + 0.4 * (at.y - 45.0),
        _ => return None,
    };
    (!height.is_nan()).then_some(DATUM + height)
}

/// From 0 to 1, and the same on every run.
fn noise(at: DVec2, salt: f64) -> f64 {
    ((at.x * 12.9898 + at.y * 78.233 + salt).sin() * 43_758.545).rem_euclid(1.0)
}

fn crown(at: DVec2) -> Option<f64> {
    let &(centre, height, radius) = TREES.iter().find(|(centre, _, radius)| centre.distance(at) < *radius)?;
    Some(ground(centre) + height * (1.0 - 0.35 * (centre.distance(at) / radius).powi(2)) - 1.5 * noise(at, 3.0))
}

/// The highest thing at a place.
pub fn surface(at: DVec2) -> Option<f64> {
    crown(at).or(roof(at)).or(Some(ground(at)))
}

/// As a ground model has it, with nothing under the buildings.
pub fn bare_ground(at: DVec2) -> Option<f64> {
    roof(at).is_none().then(|| ground(at))
}

/// Six pulses to the square metre, as a classified cloud has them.
pub fn points() -> Vec<las::Point> {
    let (steps, mut points) = ((SIZE / 0.4).as_uvec2(), Vec::new());
    for step in (0..steps.element_product()).map(|i| DVec2::new((i % steps.x).into(), (i / steps.x).into())) {
        let at = (step + DVec2::new(noise(step, 1.0), noise(step, 2.0))) * 0.4;
        let solid = roof(at).map_or((ground(at), Classification::Ground), |z| (z, Classification::Building));
        let returns = Vec::from_iter(crown(at).map(|z| (z, Classification::HighVegetation)).into_iter().chain([solid]));
        points.extend((1..).zip(&returns).map(|(return_number, &(z, classification))| las::Point {
            x: ORIGIN.x + at.x,
            y: ORIGIN.y + at.y,
            z: z + 0.04 * (noise(at, 4.0) - 0.5),
            classification,
            return_number,
            number_of_returns: returns.len() as u8,
            ..las::Point::default()
        }));
    }
    points
}

/// A LAS file in a point format. `system` is its WKT.
pub fn cloud(points: &[las::Point], format: u8, is_packed: bool, system: Option<&str>) -> Vec<u8> {
    let mut header = las::Builder::from((1, if format > 5 || system.is_some() { 4 } else { 2 }));
    header.point_format = Format { is_compressed: is_packed, ..Format::new(format).unwrap() };
    (header.transforms.x.offset, header.transforms.y.offset) = (points[0].x.round(), points[0].y.round());
    let mut header = header.into_header().unwrap();
    system.iter().for_each(|wkt| header.set_wkt_crs(wkt.as_bytes().to_vec()).unwrap());
    let format = *header.point_format();
    let mut writer = las::Writer::new(Cursor::new(Vec::new()), header).unwrap();
    for point in points {
        let (gps_time, color) = (format.has_gps_time.then_some(0.0), format.has_color.then(Default::default));
        writer.write_point(las::Point { gps_time, color, ..point.clone() }).unwrap();
    }
    writer.into_inner().unwrap().into_inner()
}

/// An ASCII grid with cells of half a metre.
pub fn raster(height: fn(DVec2) -> Option<f64>) -> String {
    let size = (SIZE * 2.0).as_uvec2();
    let cell = |x: u32, y: u32| height((DVec2::new(x.into(), y.into()) + 0.5) / 2.0).unwrap_or(-9999.0);
    let rows = (0..size.y).rev().map(|y| String::from_iter((0..size.x).map(|x| format!("{:.2} ", cell(x, y)))) + "\n");
    let corner = format!("xllcorner {}\nyllcorner {}", ORIGIN.x, ORIGIN.y);
    format!(
        "ncols {}\nnrows {}\n{corner}\ncellsize 0.5\nnodata_value -9999\n{}",
        size.x,
        size.y,
        String::from_iter(rows)
    )
}

/// A house on the barn's plot, with a ridge 10 m over [`DATUM`] that is off its middle, and eaves at 6 m.
pub fn city_model() -> Value {
    let plan = [[50.0, 10.0], [70.0, 10.0], [70.0, 20.0], [50.0, 20.0]];
    let corners = [0.0, 6.0].into_iter().flat_map(|z| plan.map(|[x, y]| DVec3::new(x, y, z)));
    let ridge = [DVec3::new(50.0, 13.0, 10.0), DVec3::new(70.0, 13.0, 10.0)];
    let vertices = Vec::from_iter(corners.chain(ridge).map(|corner| (corner * 100.0).as_ivec3()));
    let faces = json!([
        [[3, 2, 1, 0]],
        [[0, 1, 5, 4]],
        [[1, 2, 6, 9, 5]],
        [[2, 3, 7, 6]],
        [[3, 0, 4, 8, 7]],
        [[4, 5, 9, 8]],
        [[6, 7, 8, 9]]
    ]);
    let surfaces = ["GroundSurface", "WallSurface", "RoofSurface"].map(|kind| json!({ "type": kind }));
    let semantics = json!({ "surfaces": surfaces, "values": [[0, 1, 1, 1, 1, 2, 2]] });
    let block = json!({ "type": "MultiSurface", "lod": "1.2", "boundaries": [[[0, 1, 2, 3]], [[4, 5, 6, 7]]] });
    let solid = json!({ "type": "Solid", "lod": "2.2", "boundaries": [faces], "semantics": semantics });
    json!({
        "type": "CityJSON",
        "version": "2.0",
        "transform": { "scale": [0.01, 0.01, 0.01], "translate": [ORIGIN.x, ORIGIN.y, DATUM] },
        "metadata": { "referenceSystem": "https://www.opengis.net/def/crs/EPSG/0/32631" },
        "CityObjects": {
            "house": { "type": "Building", "attributes": { "name": "Long House" }, "children": ["house-0"] },
            "house-0": { "type": "BuildingPart", "parents": ["house"], "geometry": [block, solid] },
        },
        "vertices": vertices,
    })
}

/// Where a place of the town is on a campus.
pub fn local(campus: &Campus, at: DVec2) -> Vec2 {
    campus.frame.local(Crs::from_text(SYSTEM).unwrap().unproject(ORIGIN + at).unwrap())
}

/// A folder for the town's files.
pub struct Town(pub TempDir);

impl Town {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn put(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, content).unwrap();
        path
    }

    /// With a `.prj` beside it.
    pub fn put_placed(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.put(name, content);
        fs::write(path.with_extension("prj"), SYSTEM).unwrap();
        path
    }

    pub fn cloud(&self) -> PathBuf {
        self.put_placed("town.laz", cloud(&points(), 1, true, None))
    }

    /// `tags` holds more properties for some of the buildings, by id.
    pub fn map(&self, tags: Value) -> PathBuf {
        let feature = |(id, [west, south, east, north]): (&str, [f64; 4])| {
            let round = |i: u16| DVec2::new(88.0, 18.0) + DVec2::from_angle(f64::from(i % 24 * 15).to_radians()) * 8.0;
            let ring = match id {
                "dome" => Vec::from_iter((0..=24).map(round)),
                _ => {
                    [[west, south], [east, south], [east, north], [west, north], [west, south]].map(DVec2::from).into()
                }
            };
            let ring = Vec::from_iter(ring.into_iter().map(|corner| ORIGIN + corner));
            let mut properties = tags[id].clone();
            properties["building"] = "university".into();
            let geometry = json!({ "type": "Polygon", "coordinates": [ring] });
            json!({ "type": "Feature", "id": id, "properties": properties, "geometry": geometry })
        };
        let crs = json!({ "type": "name", "properties": { "name": SYSTEM } });
        let map = json!({ "type": "FeatureCollection", "crs": crs, "features": PLOTS.map(feature) });
        self.put("map.geojson", map.to_string())
    }
}
