use campus_roam::formats::geodesy::GeoBounds;
use geo::Area;

use super::sketch::{Sketch, assert_near};

fn street() -> Sketch {
    let house = |sketch: Sketch, i| sketch.rect([i as f64 * 20.0, 0.0, i as f64 * 20.0 + 10.0, 10.0], "building=house");
    let mut sketch = (0..6).fold(Sketch::new(), house);
    sketch.map.bounds = None;
    sketch
}

#[test]
fn strays_do_not_stretch_undeclared_bounds() {
    let campus = street()
        .point([20_000.0, 0.0], "natural=tree")
        .line(&[[0.0, 20.0], [100.0, 20.0], [100.0, 20_000.0]], "highway=residential")
        .rect([-20_000.0, 0.0, -19_990.0, 10.0], "building=yes")
        .build();
    assert!(campus.extent.size().max_element() < 300.0);
    assert_eq!(campus.buildings.len(), 6);
    assert!(campus.report.skipped.iter().any(|skipped| skipped.id == "way/9"));
}

#[test]
fn a_building_across_the_bounds_is_whole_and_one_outside_is_left_out() {
    let sketch = Sketch::new().rect([190.0, 0.0, 230.0, 10.0], "building=yes");
    let campus = sketch.rect([240.0, 0.0, 260.0, 10.0], "building=yes").build();
    assert_eq!(campus.buildings.len(), 1);
    assert_near(campus.buildings[0].outline.0.unsigned_area() as f32, 400.0, 0.1);
}

#[test]
fn empty_oversized_and_missed_maps_are_refused_with_the_cause() {
    let error = |sketch: Sketch| sketch.try_build().unwrap_err().to_string();
    let cropped = |east| {
        let mut sketch = street();
        sketch.scene.bounds = Some(GeoBounds { west: 2.0, south: 52.0, east, north: 52.01 });
        sketch
    };
    assert!(error(Sketch::new()).contains("nothing to show"));
    assert!(error(cropped(4.0)).contains("crop it"));
    assert!(error(cropped(2.01)).contains("nothing in the map lies within"));
}
