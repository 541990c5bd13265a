//! What is measured from points and from rasters.

use campus_roam::{
    campus::{Campus, HeightSource, Source},
    formats::style::RoofShape,
    io::scene::{self, OpenRequest, SurveyFiles},
};
use geo::Area;
use glam::DVec2;
use las::point::Classification;
use serde_json::json;

use super::{
    assert_near, assert_says, building, open,
    town::{self, DATUM, ORIGIN, PLOTS, SYSTEM, TREES, Town},
    try_open,
};

/// The campus has the town's bases, tops, parts, roofs, ground and trees.
#[track_caller]
fn assert_is_the_town(campus: &Campus) {
    for (&(id, [west, ..]), top) in PLOTS.iter().zip([30.0, 10.0, 16.0, 6.0, 7.2]) {
        let own = building(campus, id);
        assert_eq!(own.height_source, HeightSource::Survey, "{id}");
        assert_near(own.base, town::ground(DVec2::splat(west)) as f32, 0.2);
        assert_near(own.base + own.height, DATUM as f32 + top, 0.45);
        assert_eq!(own.parts.len(), if id == "tower" { 2 } else { 1 }, "{id}");
    }
    let [tower, podium] = [true, false].map(|is_tall| {
        building(campus, "tower").parts.iter().find(|part| (part.eaves > 20.0) == is_tall).unwrap().clone()
    });
    assert_near(tower.outline.unsigned_area() as f32, 144.0, 15.0);
    assert_near(podium.outline.unsigned_area() as f32, 456.0, 15.0);
    assert_near(podium.eaves, 7.9, 0.3);

    let roofs = ["tower", "barn", "dome", "shaded", "lean-to"].map(|id| building(campus, id).parts[0].roof.unwrap());
    use RoofShape::*;
    assert_eq!(roofs.map(|roof| roof.shape), [Flat, Gabled, Dome, Flat, Skillion]);
    assert_near(roofs[1].height, 4.0, 0.4);
    assert_near(roofs[1].direction.unwrap().sin(), 0.0, 0.05);
    assert_near(roofs[4].height, 3.2, 0.4);
    assert_near(roofs[4].direction.unwrap().to_degrees(), 180.0, 3.0);
    let report = campus.report.survey.as_ref().unwrap();
    assert!(report.roof_rms.unwrap() < 0.5 && report.flat_rms.unwrap() > 5.0, "{report:?}");

    for at in [DVec2::new(45.0, 37.0), DVec2::new(100.0, 37.0)] {
        assert_near(campus.terrain.height(town::local(campus, at)), town::ground(at) as f32, 0.15);
    }
    let surveyed = campus.trees.iter().filter(|tree| tree.at.x < town::local(campus, DVec2::new(108.0, 0.0)).x);
    let is_inside = |y: f32| (town::local(campus, DVec2::Y * 68.0).y..town::local(campus, DVec2::ZERO).y).contains(&y);
    let is_east = |x: f32| x > town::local(campus, DVec2::ZERO).x;
    let trees = Vec::from_iter(surveyed.filter(|tree| is_inside(tree.at.y) && is_east(tree.at.x)));
    assert_eq!(trees.len(), TREES.len(), "{trees:?}");
    for (at, height, radius) in TREES {
        let tree = trees.iter().find(|tree| tree.at.distance(town::local(campus, at)) < 1.5).unwrap();
        assert_eq!(tree.source, Source::Measured);
        assert_near(tree.height, height as f32, 1.0);
        assert_near(tree.radius, radius as f32, 1.5);
    }
}

fn from_points(points: &[las::Point]) -> Campus {
    let town = Town::new();
    open(town.map(json!({})), &[town.put_placed("town.las", town::cloud(points, 0, false, None))])
}

#[test]
fn a_classified_cloud_gives_buildings_ground_and_trees() {
    assert_is_the_town(&from_points(&town::points()));
}

#[test]
fn a_cloud_with_no_classes_gives_the_same() {
    let unclassed = |point| las::Point { classification: Classification::CreatedNeverClassified, ..point };
    assert_is_the_town(&from_points(&Vec::from_iter(town::points().into_iter().map(unclassed))));
}

#[test]
fn noise_and_withheld_points_are_passed_over() {
    let mut points = town::points();
    for point in Vec::from_iter(points.iter().step_by(3).cloned()) {
        points.push(las::Point { z: point.z - 20.0, classification: Classification::LowPoint, ..point.clone() });
        points.push(las::Point { z: point.z + 20.0, is_withheld: true, ..point });
    }
    assert_is_the_town(&from_points(&points));
}

#[test]
fn a_surface_model_gives_the_same_with_the_ground_given_either_way_or_not_at_all() {
    let town = Town::new();
    let surface = town.put_placed("a.asc", town::raster(town::surface));
    let (map, ground) = (town.map(json!({})), town.put_placed("b.asc", town::raster(town::bare_ground)));
    assert_is_the_town(&open(&map, &[ground.clone(), surface.clone()]));
    assert_is_the_town(&open(&map, std::slice::from_ref(&surface)));
    let survey = SurveyFiles { files: vec![surface], ..SurveyFiles::default() };
    let request = OpenRequest { path: map, dem: vec![ground], survey, plan: None };
    assert_is_the_town(&scene::load(&request, &|_, _| {}).unwrap().campus);
}

#[test]
fn the_format_the_packing_the_tiles_and_the_order_of_the_points_make_no_difference() {
    let (town, points) = (Town::new(), town::points());
    let (map, expected) = (town.map(json!({})), from_points(&points));
    let backwards = Vec::from_iter(points.iter().rev().cloned());
    let (west, east): (Vec<_>, Vec<_>) = points.iter().cloned().partition(|point| point.x < ORIGIN.x + 30.0);
    let cases = [
        vec![town::cloud(&points, 3, true, None)],
        vec![town::cloud(&backwards, 6, false, None)],
        vec![town::cloud(&east, 7, true, None), town::cloud(&west, 1, false, None)],
    ];
    for tiles in cases {
        let files = Vec::from_iter((0..).zip(tiles).map(|(i, tile)| town.put_placed(&format!("{i}.laz"), tile)));
        let campus = open(&map, &files);
        for (found, expected) in campus.buildings.iter().zip(expected.buildings.iter()) {
            assert_eq!((found.parts.len(), found.height_source), (expected.parts.len(), expected.height_source));
            assert_near(found.base + found.height, expected.base + expected.height, 0.1);
        }
    }
}

#[test]
fn a_cloud_in_feet_is_read_by_the_system_in_its_header() {
    const WKT: &str = r#"PROJCS["UTM 31N (ft)",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],
        PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],
        PARAMETER["latitude_of_origin",0],PARAMETER["central_meridian",3],PARAMETER["scale_factor",0.9996],
        PARAMETER["false_easting",1640419.947506562],PARAMETER["false_northing",0],UNIT["foot",0.3048]]"#;
    let in_feet =
        |point: las::Point| las::Point { x: point.x / 0.3048, y: point.y / 0.3048, z: point.z / 0.3048, ..point };
    let (town, points) = (Town::new(), Vec::from_iter(town::points().into_iter().map(in_feet)));
    assert_is_the_town(&open(town.map(json!({})), &[town.put("feet.laz", town::cloud(&points, 6, true, Some(WKT)))]));
}

#[test]
fn a_cloud_that_names_no_system_takes_the_given_one_or_says_which_is_assumed() {
    let town = Town::new();
    let (map, cloud) = (town.map(json!({})), [town.put("town.las", town::cloud(&town::points(), 0, false, None))]);
    let [given, assumed] = [Some(SYSTEM), None].map(|crs| try_open(&map, &cloud, crs).unwrap().campus);
    assert_eq!(building(&given, "barn"), building(&assumed, "barn"));
    assert!(!given.report.warnings.concat().contains("EPSG"));
    assert_says(
        &assumed.report.warnings.concat(),
        "town.las: it names no coordinate system, and EPSG:32631 puts it by",
    );
}
