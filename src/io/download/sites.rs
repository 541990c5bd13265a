//! The separate sites of a university whose outline has many parts.

use geo::{BoundingRect, ChamberlainDuquetteArea, MultiPolygon};

use crate::formats::geodesy::GeoBounds;

/// Metres between parts of one site, which is about ten minutes on foot.
const GAP: f64 = 800.0;
/// Grouping takes time by the square of this, so smaller parts are passed over.
const MOST_PARTS: usize = 500;

/// Parts of an outline that lie near each other.
#[derive(Clone, Copy)]
pub(crate) struct Cluster {
    pub(crate) bounds: GeoBounds,
    /// Square metres within the parts.
    pub(crate) land: f64,
}

/// Largest first. Parts are not joined into a box that `fits` refuses.
pub(crate) fn clusters(outline: &MultiPolygon, fits: impl Fn(GeoBounds) -> bool) -> Vec<Cluster> {
    let largest_first = |clusters: &mut Vec<Cluster>| clusters.sort_by(|a, b| b.land.total_cmp(&a.land));
    let parts = outline.iter().filter_map(|part| {
        Some(Cluster { bounds: part.bounding_rect()?.into(), land: part.chamberlain_duquette_unsigned_area() })
    });
    let mut parts: Vec<Cluster> = parts.collect();
    largest_first(&mut parts);
    let mut clusters: Vec<Cluster> = Vec::new();
    for mut part in parts.into_iter().take(MOST_PARTS) {
        let joins = |a: GeoBounds, b: GeoBounds| a.grown(GAP).intersection(b).is_some() && fits(a.union(b));
        while let Some(i) = clusters.iter().position(|other| joins(part.bounds, other.bounds)) {
            let other = clusters.remove(i);
            part = Cluster { bounds: part.bounds.union(other.bounds), land: part.land + other.land };
        }
        clusters.push(part);
    }
    largest_first(&mut clusters);
    clusters
}
