//! Models that other programs wrote.

use std::{fs, path::PathBuf};

use campus_roam::{formats::glb, geometry::subdivision::subdivide, io};
use glam::DVec3;

use super::{assert_bounds, assert_sound, rewritten};
use crate::support::{data, validation};

/// Each file, with the triangles and bounds that other tools give it.
fn expected() -> Vec<(PathBuf, Option<usize>, [[f64; 3]; 2])> {
    let table = fs::read_to_string(data("models/expected.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| {
        let cells = Vec::from_iter(row.split('\t'));
        let corner = |first: usize| [0, 1, 2].map(|axis| cells[first + axis].parse().unwrap());
        (data("models").join(cells[0]), cells[1].parse().ok(), [corner(2), corner(5)])
    });
    rows.collect()
}

fn paths() -> impl Iterator<Item = PathBuf> {
    let modes = data("models/gltf/via-cesium/MeshPrimitiveModes/MeshPrimitiveModes.gltf");
    expected().into_iter().map(|(path, ..)| path).chain([modes])
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn counts_and_bounds_are_those_of_other_tools_before_and_after_export() {
    for (path, triangles, mut bounds) in expected() {
        // The one tool that measured this aircraft scatters it. These are the bounds that its own keyframer gives.
        if path.ends_with("p47d.3ds") {
            bounds = [[-207.5, -77.504, -161.96], [134.287, 49.162, 148.764]];
        }
        let model = io::model::open(&path).unwrap();
        assert!(model.warnings.iter().all(|warning| warning.contains("BERETTA_.JPG")), "{:?}", model.warnings);
        for model in [rewritten(&model), model] {
            assert_sound(&model);
            assert!(triangles.is_none_or(|count| count == model.stats().triangles), "{}", path.display());
            assert_bounds(&model, bounds, 1e-5 * DVec3::from(bounds[0]).distance(bounds[1].into()));
        }
    }
}

#[test]
#[ignore = "needs GLTF_VALIDATOR and CAMPUS_TEST_DATA"]
fn real_models_are_written_validly_as_they_are_and_subdivided() {
    for path in paths() {
        let model = io::model::open(&path).unwrap();
        for model in [subdivide(&model).unwrap(), model] {
            let mut issues = validation(&glb::write(&model).unwrap());
            // Nodes and pictures stay as the source has them.
            let inherited =
                ["NODE_SKINNED_MESH_NON_ROOT", "NODE_SKINNED_MESH_LOCAL_TRANSFORMS", "IMAGE_FEATURES_UNSUPPORTED"];
            issues.retain(|issue| !inherited.iter().any(|code| issue["code"] == *code));
            assert!(issues.is_empty(), "{}: {}", path.display(), issues[0]);
        }
    }
}
