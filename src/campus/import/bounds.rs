//! How much of the Earth a map covers.

use anyhow::{Context, Result, ensure};
use geo::{BoundingRect, Coord, Intersects, coord};

use super::shapes::coords;
use crate::formats::{
    geodesy::{GeoBounds, metres_per_degree},
    limits::MAX_EXTENT,
    map::MapData,
};

/// Metres of emptiness that part a stray feature from the rest.
const STRAY_GAP: f64 = 5000.0;
/// Metres that roads and land may lie beyond the outermost buildings of a small map.
const SURROUNDINGS: f64 = 800.0;
/// Metres of room to walk round whatever lies at the edge.
const BORDER: f64 = 40.0;

/// The crop, else the declared bounds, else what the features cover. Fails on an empty or oversized map.
pub fn bounds_of(map: &MapData, crop: Option<GeoBounds>) -> Result<GeoBounds> {
    let covered = || covered(map).context("the map has nothing to show: no buildings, paths or land");
    let bounds = match crop.or(map.bounds) {
        Some(bounds) => bounds,
        None => covered()?,
    };
    let [width, height] = bounds.size_metres();
    ensure!(
        width.max(height) <= MAX_EXTENT,
        "the map is {:.0} by {:.0} km, past the limit of {:.0} km a side; crop it with `bounds = [W, S, E, N]` in \
         scene.toml, or with `osmium extract -b W,S,E,N --set-bounds`",
        width / 1000.0,
        height / 1000.0,
        MAX_EXTENT / 1000.0
    );
    let window = geo::Rect::new((bounds.west, bounds.south), (bounds.east, bounds.north));
    let mut boxes = map.features.iter().filter_map(|feature| around(coords(&feature.shape)));
    ensure!(
        boxes.any(|rect| rect.intersects(&window)),
        "nothing in the map lies within the bounds {bounds}; its features cover {}",
        covered()?
    );
    Ok(bounds)
}

/// Buildings say where a campus is; roads and boundaries can run on for miles.
fn covered(map: &MapData) -> Option<GeoBounds> {
    let points = |buildings_only: bool| {
        let features = map.features.iter().filter(move |feature| !buildings_only || feature.tags.has("building"));
        features.flat_map(|feature| coords(&feature.shape))
    };
    let core = without_strays(points(true).collect()).or_else(|| without_strays(points(false).collect()))?;
    let [east, north] = metres_per_degree(core.center().y);
    let metres = |metres: f64| coord! { x: metres / east.max(1.0), y: metres / north };
    let reach = metres(SURROUNDINGS.max((core.width() * east).max(core.height() * north) / 4.0));
    let near = geo::Rect::new(core.min() - reach, core.max() + reach);
    let all = around(points(false).filter(|point| near.intersects(point)))?;
    let (min, max) = (all.min() - metres(BORDER), all.max() + metres(BORDER));
    Some(GeoBounds { west: min.x.max(-180.0), south: min.y.max(-90.0), east: max.x.min(180.0), north: max.y.min(90.0) })
}

fn around(points: impl Iterator<Item = Coord>) -> Option<geo::Rect> {
    points.collect::<geo::LineString>().bounding_rect()
}

fn without_strays(points: Vec<Coord>) -> Option<geo::Rect> {
    let [east, north] = metres_per_degree(points.get(points.len() / 2)?.y);
    let [west, east] = main_range(points.iter().map(|point| point.x).collect(), STRAY_GAP / east.max(1.0));
    let [south, north] = main_range(points.iter().map(|point| point.y).collect(), STRAY_GAP / north);
    Some(geo::Rect::new((west, south), (east, north)))
}

/// The range of the values, less any small cluster that a gap parts from the others.
fn main_range(mut values: Vec<f64>, gap: f64) -> [f64; 2] {
    values.sort_unstable_by(f64::total_cmp);
    let clusters: Vec<&[f64]> = values.chunk_by(|a, b| b - a < gap).collect();
    let largest = clusters.iter().map(|cluster| cluster.len()).max().unwrap_or(0);
    let kept = clusters.into_iter().filter(|cluster| cluster.len() * 4 > largest).flatten();
    kept.fold([f64::MAX, f64::MIN], |[low, high], &value| [low.min(value), high.max(value)])
}
