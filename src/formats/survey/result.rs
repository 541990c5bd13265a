//! What a scene keeps of its survey. Positions are metres east and south of the origin.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::formats::{geodesy::LatLon, limits, style::RoofShape, text};

/// Of the file's format.
pub const VERSION: u32 = 1;
/// Metres along each side of the squares in [`Survey::cover`].
pub(crate) const COVER_CELL: f32 = 8.0;
/// Metres; a little over the tallest building.
pub(crate) const TALLEST: f32 = 1000.0;

/// The buildings and trees that were measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    pub version: u32,
    pub origin: LatLon,
    /// The names of the files that were measured.
    pub sources: Vec<String>,
    /// By id. One that the survey does not cover is left out.
    pub buildings: BTreeMap<String, SurveyedBuilding>,
    pub trees: Vec<SurveyedTree>,
    /// Where a tree would have been seen, as runs of squares in order: the row, the first column and the last.
    pub cover: Vec<[i32; 3]>,
}

/// What stands on one outline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SurveyedBuilding {
    /// Those of the outline that was measured, which tell whether the map has changed since.
    pub centre: Vec2,
    pub area: f32,
    /// The elevation of the ground at its walls.
    pub base: f32,
    /// Empty where the survey saw open ground.
    pub parts: Vec<SurveyedPart>,
    /// None for the shapes of a city model, which are not fitted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fit: Option<FitError>,
}

/// How far, as a root mean square in metres, the measured heights lie above or below a building's roofs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FitError {
    pub fitted: f32,
    /// The same for one flat top at their mean height.
    pub flat: f32,
}

/// An upright prism under a roof.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SurveyedPart {
    /// The outer ring, then the holes; none repeats its first point.
    pub rings: Vec<Vec<Vec2>>,
    /// Metres above the base.
    pub eaves: f32,
    pub roof: RoofShape,
    /// Metres from the eaves to the top.
    pub rise: f32,
    /// The heading that the main slope faces, in degrees.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub direction: Option<f32>,
    /// A city model's own faces, which are drawn in place of `roof`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faces: Option<RoofFaces>,
}

/// Triangles, whose y is metres above the eaves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoofFaces {
    pub roofs: Vec<[Vec3; 3]>,
    /// Gables, dormers and other walls that the part's own do not cover.
    pub walls: Vec<[Vec3; 3]>,
}

impl RoofFaces {
    /// The cosine of the slope, 8 degrees, up to which a roof counts as flat.
    pub(crate) const LEVEL: f32 = 0.99;

    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.roofs.iter().chain(&self.walls).flatten().copied()
    }

    /// Moves each corner on the ground plane.
    pub(crate) fn carry(&mut self, to: impl Fn(Vec2) -> Vec2) {
        for corner in self.roofs.iter_mut().chain(&mut self.walls).flatten() {
            [corner.x, corner.z] = to(Vec2::new(corner.x, corner.z)).to_array();
        }
    }
}

/// A crown in the canopy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SurveyedTree {
    pub at: Vec2,
    pub height: f32,
    pub radius: f32,
}

impl Survey {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        const DAMAGED: &str = "this is not the result of a survey, or it is damaged; \
                               measure again with `campus new FOLDER --refresh --survey FILE`";
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let text = text::decode(bytes).context(DAMAGED)?;
        let survey = serde_json::from_str::<Self>(&text);
        let version = match &survey {
            Ok(survey) => survey.version,
            Err(_) => serde_json::from_str::<Versioned>(&text).context(DAMAGED)?.version,
        };
        ensure!(
            version <= VERSION,
            "this file is format version {version}, from a newer Campus Roam; this one reads up to {VERSION}"
        );
        let survey = survey.context(DAMAGED)?;
        for (id, building) in &survey.buildings {
            ensure!(building.is_sound(), "the measures of {id} are impossible; {DAMAGED}");
        }
        let is_tree = |tree: &SurveyedTree| {
            is_near(tree.at) && (0.5..=150.0).contains(&tree.height) && (0.2..=30.0).contains(&tree.radius)
        };
        ensure!(survey.trees.iter().all(is_tree), "the measures of a tree are impossible; {DAMAGED}");
        Ok(survey)
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(self)?)
    }

    /// Whether a tree at this point would have been seen.
    pub(crate) fn covers(&self, point: Vec2) -> bool {
        let square = (point / COVER_CELL).floor().as_ivec2();
        let after = self.cover.partition_point(|&[row, first, _]| (row, first) <= (square.y, square.x));
        self.cover[..after].last().is_some_and(|&[row, _, last]| row == square.y && square.x <= last)
    }
}

impl SurveyedBuilding {
    /// Metres from the base to the highest point.
    pub fn height(&self) -> f32 {
        self.parts.iter().map(|part| part.eaves + part.rise).fold(0.0, f32::max)
    }

    pub(crate) fn is_sound(&self) -> bool {
        /// Metres from a building's centre that no part of it reaches.
        const WIDEST: f32 = 5000.0;
        let is_own = |point: Vec2| point.distance(self.centre) < WIDEST;
        let is_part = |part: &SurveyedPart| {
            let mut corners = part.faces.iter().flat_map(RoofFaces::corners);
            !part.rings.is_empty()
                && part.rings.iter().all(|ring| ring.len() > 2 && ring.iter().all(|&point| is_own(point)))
                && part.rings.iter().map(Vec::len).sum::<usize>() <= limits::MAX_OUTLINE_POINTS
                && (0.1..=TALLEST).contains(&part.eaves)
                && (0.0..=TALLEST).contains(&part.rise)
                && part.direction.is_none_or(f32::is_finite)
                && corners.all(|corner| is_own(Vec2::new(corner.x, corner.z)) && corner.y.abs() <= TALLEST)
        };
        is_near(self.centre)
            && (-500.0..9000.0).contains(&self.base)
            && self.parts.len() <= limits::MAX_PARTS
            && self.parts.iter().all(is_part)
    }
}

fn is_near(point: Vec2) -> bool {
    f64::from(point.length()) < 2.0 * limits::MAX_EXTENT
}

/// The name of the elevation that was measured with the result of this name.
pub(crate) fn ground_file(result: &str) -> String {
    format!("{}-ground.tif", result.strip_suffix(".json").unwrap_or(result))
}
