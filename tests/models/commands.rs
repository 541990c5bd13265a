use std::fs;

use campus_roam::io;
use serde_json::{Value, json};

use super::subdivision::TETRAHEDRON;
use crate::support::campus;

#[test]
fn info_gives_a_model_s_triangles_bounds_and_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.obj");
    fs::write(&path, "mtllib gone.mtl\nv 0 0 0\nv 0.1 0 0\nv 0 2 -3\nf 1 2 3\nf 1 1 1\n").unwrap();
    let info: Value = serde_json::from_slice(&campus(&[&"info", &path, &"--json"]).stdout).unwrap();
    assert_eq!(
        (&info["triangles"], &info["bounds"]),
        (&json!(2), &json!({ "min": [0.0, 0.0, -3.0], "max": [0.1, 2.0, 0.0] }))
    );
    let output = campus(&[&"info", &path]);
    assert!(String::from_utf8_lossy(&output.stdout).contains("0.100 by 2.000 by 3.000"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("gone.mtl"));
}

#[test]
fn export_subdivides_a_model_or_refuses_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [path, output, outlines] = ["a.obj", "a.glb", "a.geojson"].map(|name| folder.path().join(name));
    fs::write(&path, TETRAHEDRON).unwrap();
    for (to, levels, said) in
        [(&output, "12", "room for 11 levels"), (&outlines, "0", "as .glb"), (&outlines, "1", "--subdivide")]
    {
        let refused = campus(&[&"export", &path, &"-o", to, &"--subdivide", &levels]);
        assert!(
            refused.status.code() == Some(1) && String::from_utf8_lossy(&refused.stderr).contains(said) && !to.exists()
        );
    }
    assert!(campus(&[&"export", &path, &"-o", &output, &"--subdivide", &"2"]).status.success());
    assert_eq!(campus(&[&"export", &output, &"-o", &output, &"--subdivide", &"1"]).status.code(), Some(1));
    assert_eq!(io::model::open(&output).unwrap().triangle_count(), 64);
}
