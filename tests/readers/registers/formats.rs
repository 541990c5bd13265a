//! Each format gives what the same register gives as GeoJSON.

use std::f64::consts::PI;

use campus_roam::formats::map::{Feature, MapData};
use geo::Centroid;
use serde_json::json;

use super::{file, geopackage_after, points, zipped_shapefile};
use crate::readers::{
    assert_says, assert_tags, feature, ids, outline, read, refusal,
    samples::{collection, square, zip},
    skipped, square_metres,
};

/// Each building's id, the given tags, its area and its centre.
fn buildings(map: &MapData, keys: &[&str]) -> Vec<String> {
    let buildings = map.features.iter().filter(|feature| feature.tags.has("building"));
    let describe = |own: &Feature| {
        let tags: Vec<_> = keys.iter().map(|key| own.tags.get(key)).collect();
        format!("{} {tags:?} {:.1} {:.7?}", own.id, square_metres(own), outline(own).centroid().unwrap().x_y())
    };
    buildings.map(describe).collect()
}

#[test]
fn a_shapefile_and_a_kml_give_the_same_buildings_as_geojson() {
    let keys = ["name", "height", "building:levels"];
    let expected = buildings(&read(file("halls.geojson")), &keys);
    assert!(expected.len() == 3 && expected[0].contains("Café Müller & Co"));
    let kmz = zip(&[("doc.kml", &file("halls.kml")), ("files/icon.png", b"\x89PNG")]);
    let linking = zip(&[("doc.kml", b"<kml><NetworkLink/></kml>"), ("layers/halls.kml", &file("halls.kml"))]);
    let with_no_index = zipped_shapefile(|name, bytes| (name != "halls.shx").then_some(bytes));
    for other in [zipped_shapefile(|_, bytes| Some(bytes)), with_no_index, file("halls.kml"), kmz, linking] {
        assert_eq!(buildings(&read(other), &keys), expected);
    }
}

#[test]
fn a_geopackage_gives_its_evident_layers_and_lists_the_rest() {
    let as_qgis_leaves_it = geopackage_after("PRAGMA journal_mode = WAL");
    let zipped = zip(&[("__MACOSX/._estate.gpkg", b"\0"), ("data/estate.gpkg", &file("estate.gpkg"))]);
    for map in [file("estate.gpkg"), as_qgis_leaves_it, zipped].map(read) {
        assert_eq!(buildings(&map, &["name"]), buildings(&read(file("halls.geojson")), &["name"]));
        assert_eq!(points(&map), [[-0.9996, 52.0], [-0.9996, 52.0005]]);
        assert_tags(&map, "OQ", &[("building:levels", "3")]);
        assert_tags(&map, "TW", &[("building:levels", "9")]);
        for words in ["buildings (3, taken)", "records (4, joined by BLDG_ID)", "proposed_buildings (4)"] {
            assert_says(&map.warnings[0], words);
        }
    }
}

#[test]
fn a_round_building_in_a_geopackage_keeps_its_arc() {
    // A header with no envelope, and a curve polygon of one circular string.
    let mut blob = b"GP\0\x01\0\0\0\0\x01\x0a\0\0\0\x01\0\0\0\x01\x08\0\0\0\x03\0\0\0".to_vec();
    blob.extend([637_400.0, 637_420.0, 637_400.0].iter().flat_map(|&x| [x, 5_763_000.0]).flat_map(f64::to_le_bytes));
    let hex: String = blob.iter().map(|byte| format!("{byte:02x}")).collect();
    let map = read(geopackage_after(&format!("UPDATE buildings SET geom = x'{hex}' WHERE BLDG_ID = 'CM'")));
    assert!((square_metres(feature(&map, "CM")) / (PI * 100.0) - 1.0).abs() < 0.01);
}

#[test]
fn a_shapefile_s_encoding_and_system_are_never_guessed() {
    let without = |missing: &str| zipped_shapefile(|name, bytes| (name != missing).then_some(bytes));
    assert_says(&refusal(without("halls.cpg")), "put a .cpg file beside it");
    assert_says(&refusal(without("halls.prj")), "--crs");
    assert_says(&refusal(without("halls.dbf")), ".dbf, which holds its fields, is missing");
}

#[test]
fn kml_is_read_as_google_earth_and_arcgis_write_it() {
    let polygon = |west: u32| {
        format!(
            "<Polygon><outerBoundaryIs><LinearRing><coordinates>8.00{west}, 50 8.00{west}5,50,0\n\
             8.00{west}5,50.0002</coordinates></LinearRing></outerBoundaryIs></Polygon>"
        )
    };
    let [first, second] = [1, 2].map(polygon);
    let map = read(format!(
        "<kml><Document><Folder><name>Teaching buildings</name><Placemark id='a'><name>Arts &amp; Law</name>\
         <ExtendedData><Data name='Floors'><value><![CDATA[4]]></value></Data></ExtendedData>\
         <MultiGeometry><Point><coordinates>8.001,50</coordinates></Point>{first}</MultiGeometry></Placemark></Folder>\
         <Folder><name>Residential buildings</name><Placemark id='b'><name>7</name><description><![CDATA[<table>\
         <tr><td>NAME</td><td>Moor&nbsp;Hall</td></tr><tr><td>FLOORS</td><td>7</td></tr></table>]]></description>\
         {second}</Placemark><Placemark id='c'><Point><coordinates>here</coordinates></Point></Placemark></Folder>\
         </Document></kml>"
    ));
    assert_tags(&map, "a", &[("name", "Arts & Law"), ("building:levels", "4")]);
    assert_tags(&map, "b", &[("name", "Moor Hall"), ("building:levels", "7")]);
    assert_eq!((map.features.len(), skipped(&map)), (2, vec!["c"]));
    assert_says(&refusal("<kml><NetworkLink/></kml>"), "never fetched");
}

#[test]
fn a_table_of_points_is_read_however_it_was_saved() {
    for text in [
        "name,lat,lon\nKiosk,52.5,-1.25\n",
        "\u{feff}Campus kiosks\r\n\r\nName;Longitude (deg);Latitude (deg)\r\nKiosk;-1,25;52,5\r\n;;\r\n",
        "NAME\tPOINT_X\tPOINT_Y\nKiosk\t1.25 W\t52.5° N",
        "name,WKT\nKiosk,\"POINT Z (-1.25 52.5 10)\"\n",
        "name,location\nKiosk,\"52.5, -1.25\"\n",
        "name,geom\nKiosk,SRID=3857;POINT(-139149.363 6891041.724)\n",
        "name,easting,northing,epsg\nKiosk,\"-139,149.363\",\"6,891,041.724\",3857\n",
    ] {
        let map = read(text);
        assert_eq!((points(&map), map.features[0].tags.get("name")), (vec![[-1.25, 52.5]], Some("Kiosk")), "{text}");
    }
}

#[test]
fn a_table_of_outlines_is_a_register() {
    let map = read("id,floors,WKT\nH1,3,\"POLYGON ((8 50,8.0002 50,8.0002 50.0002,8 50))\"\nH2,1,POLYGON ((8\nH3,2,\n");
    assert_tags(&map, "H1", &[("building", "yes"), ("building:levels", "3")]);
    assert_eq!((ids(&map), skipped(&map)), (vec!["H1"], vec!["H2", "H3"]));
}

#[test]
fn overture_s_names_and_classes_are_kept() {
    let hall = json!({
        "id": "08b4", "version": 0, "sources": [{"dataset": "OpenStreetMap"}], "subtype": "education",
        "class": "university", "names": {"primary": "Moor Hall", "common": {"cy": "Neuadd"}}, "num_floors": 3,
        "roof_shape": "gabled", "has_parts": false, "is_underground": false,
    });
    let map = read(collection(&[square(0, 1, hall)]));
    assert_tags(&map, "08b4", &[("name", "Moor Hall"), ("name:cy", "Neuadd"), ("building", "university")]);
    assert_tags(&map, "08b4", &[("building:levels", "3"), ("roof:shape", "gabled")]);
    assert_says(&map.credit.unwrap(), "Overture");
}
