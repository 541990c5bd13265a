//! Real surveys, against what other tools measure in them.

use campus_roam::campus::HeightSource;

use super::{building, open, try_open};
use crate::support::data;

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn delft_has_its_tops_and_bases_from_the_points_and_from_the_rasters() {
    let mut table = csv::Reader::from_path(data("survey/delft-expected.csv")).unwrap();
    let rows = Vec::from_iter(table.records().map(Result::unwrap));
    for names in [["delft-ahn3-1.laz", "delft-ahn3-2.laz"], ["delft-dsm.tif", "delft-dtm.tif"]] {
        let files = names.map(|name| data("survey").join(name));
        let campus = try_open(data("survey/delft-footprints.gpkg"), &files, Some("EPSG:28992")).unwrap().campus;
        let share = |column: usize, tolerance: f32, height: f32| {
            let known = Vec::from_iter(rows.iter().filter_map(|row| Some((&row[0], row[column].parse::<f32>().ok()?))));
            let is_near = |(id, expected): &&(&str, f32)| {
                let own = building(&campus, id);
                (own.base + height * own.height - expected).abs() <= tolerance
            };
            known.iter().filter(is_near).count() as f32 / known.len() as f32
        };
        let (tops, bases) = (share(6, 1.0, 1.0), share(2, 0.5, 0.0));
        assert!(tops >= 0.9 && bases >= 0.95, "{names:?}: {tops}, {bases}");
        let report = campus.report.survey.as_ref().unwrap();
        assert!(report.roof_rms.unwrap() < 0.5 * report.flat_rms.unwrap(), "{report:?}");
    }
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn every_building_of_a_real_city_model_has_its_own_roof() {
    for (name, count) in [("zurich-lod2.city.json", 49), ("3dbag-small.city.jsonl", 3)] {
        let campus = open(data("survey").join(name), &[]);
        assert_eq!(campus.buildings.len(), count, "{name}");
        for own in campus.buildings.iter() {
            let is_modelled = own.parts.iter().all(|part| part.roof_faces.is_some());
            assert!(own.height_source == HeightSource::Survey && is_modelled, "{}", own.id);
        }
    }
}
