//! From a city object's nested lists of indices to its faces.

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

const MISSHAPEN: &str = "its geometry is not laid out as CityJSON's is";

/// A flat polygon.
#[derive(Clone, Debug)]
pub struct Face {
    /// The outer ring, then the holes, as longitude, latitude and metres of elevation.
    pub rings: Vec<Vec<DVec3>>,
    pub kind: FaceKind,
}

/// What a face says that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceKind {
    Ground,
    Roof,
    Wall,
    Unsaid,
}

/// Most are of a coarser level than the one that is used, so their lists are left unparsed until then.
#[derive(Deserialize)]
pub(super) struct Geometry<'a> {
    #[serde(rename = "type")]
    kind: String,
    #[serde(default)]
    lod: Value,
    #[serde(borrow)]
    boundaries: &'a RawValue,
    #[serde(borrow)]
    semantics: Option<&'a RawValue>,
}

impl Geometry<'_> {
    /// How many lists lie round each face; none for points, lines and instances.
    fn depth(&self) -> Option<usize> {
        match &*self.kind {
            "MultiSurface" | "CompositeSurface" => Some(1),
            "Solid" => Some(2),
            "MultiSolid" | "CompositeSolid" => Some(3),
            _ => None,
        }
    }

    /// Level 2 comes first, since the windows and doors of level 3 are not used; then the finer before the coarser.
    fn rank(&self) -> Option<(u32, u32)> {
        let level = self.lod.as_f64().or_else(|| self.lod.as_str()?.parse().ok()).filter(|level| *level >= 1.0)?;
        let tenths = (level * 10.0).round() as u32;
        self.depth().map(|_| (if tenths / 10 == 2 { u32::MAX } else { tenths / 10 }, tenths))
    }
}

/// The faces of the best geometry of each object. `place` gives the vertex of an index.
pub(super) fn of(
    objects: &[&[Geometry]],
    most_corners: usize,
    place: &dyn Fn(usize) -> Result<DVec3>,
) -> Result<Vec<Face>> {
    let best = Vec::from_iter(objects.iter().filter_map(|own| own.iter().max_by_key(|geometry| geometry.rank())));
    let level = |geometry: &Geometry| geometry.rank().map(|(level, _)| level);
    let finest = best.iter().filter_map(|own| level(own)).max().context("it has no solid or surfaces with heights")?;
    let (mut faces, mut placed, mut corners) = (Vec::new(), FxHashMap::default(), 0);
    for geometry in best.into_iter().filter(|own| level(own) == Some(finest)) {
        let too_many = || format!("it is past the limit of {most_corners} corners");
        corners += geometry.boundaries.get().matches(',').count();
        ensure!(corners <= most_corners, too_many());
        let boundaries: Value = serde_json::from_str(geometry.boundaries.get()).context(MISSHAPEN)?;
        let semantics: Value =
            geometry.semantics.and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or_default();
        let mut level = vec![(&boundaries, &semantics["values"])];
        for _ in 0..geometry.depth().unwrap_or(0) {
            let mut inner = Vec::new();
            for (list, values) in level {
                inner
                    .extend(list.as_array().context(MISSHAPEN)?.iter().enumerate().map(|(i, item)| (item, &values[i])));
            }
            level = inner;
        }
        for (face, value) in level {
            let kind = match value.as_u64().and_then(|i| semantics["surfaces"][i as usize]["type"].as_str()) {
                Some("GroundSurface") => FaceKind::Ground,
                Some("RoofSurface" | "OuterFloorSurface") => FaceKind::Roof,
                Some("WallSurface" | "OuterCeilingSurface" | "Window" | "Door") => FaceKind::Wall,
                _ => FaceKind::Unsaid,
            };
            let mut vertex = |index: usize| match placed.get(&index) {
                Some(&point) => Ok(point),
                None => place(index).inspect(|&point| _ = placed.insert(index, point)),
            };
            let rings = Vec::<Vec<usize>>::deserialize(face).ok().context(MISSHAPEN)?;
            if rings.first().is_some_and(|outer| outer.len() > 2) {
                let rings = rings.into_iter().filter(|ring| ring.len() > 2);
                let rings = rings.map(|ring| ring.into_iter().map(&mut vertex).collect()).collect::<Result<_>>()?;
                faces.push(Face { rings, kind });
            }
        }
    }
    ensure!(!faces.is_empty(), "it has no faces");
    Ok(faces)
}
