use campus_roam::formats::limits;

use super::{assert_says, refusal, samples};

#[test]
fn the_wrong_kind_of_file_is_named() {
    let cases: [(&[u8], &str); 21] = [
        (b"", "empty"),
        (b" \n", "empty"),
        (b"<!DOCTYPE html>\n<html><body><p>429<br>", "web page"),
        (b"<?xml version='1.0'?><osmChange><create/></osmChange>", "osmChange"),
        (b"<kml/>", "KML"),
        (b"\0\0\x27\x0a\0\0", "shapefile"),
        (b"PK\x03\x04", "zip"),
        (b"II*\0\x08\0\0\0", "--dem"),
        (b"AC1032\0\0\0\0", "MAPEXPORT"),
        (b"  0\r\nSECTION\r\n  2\r\nHEADER", "ogr2ogr -a_srs"),
        (b"ISO-10303-21;\nHEADER;", "IfcConvert"),
        (b"<?xml version='1.0'?><core:CityModel/>", "citygml-tools"),
        (b"PAR1\x15\x04", "ogr2ogr map.gpkg FILE.parquet"),
        (b"LASF\0\0\xff", "--survey"),
        (br#"{"type": "CityJSON"}"#, "--survey"),
        (&samples::zip(&[("estate.gdb/a00000001.gdbtable", b"")]), "file geodatabase"),
        (&samples::zip(&[("xl/workbook.xml", b"")]), "CSV UTF-8"),
        (b"You requested too many nodes", "too many nodes"),
        (br#"{"type": "Topology"}"#, "TopoJSON"),
        (br#"{"error": 500}"#, "neither"),
        (br#"{"elements": [{"type": "way", "id": 1, "nodes": [1, 2], "tags": {"a": "b"}}]}"#, "out geom"),
    ];
    for (bytes, words) in cases {
        assert_says(&refusal(bytes), words);
    }
}

#[test]
fn a_pbf_member_of_unknown_type_is_an_error() {
    assert_says(&refusal(samples::pbf(7)), "damaged");
}

#[test]
fn a_small_file_that_unpacks_hugely_is_refused_with_the_cure() {
    let bomb = samples::gzip(&vec![b' '; 1 << 20]).repeat(70);
    assert_says(&refusal(bomb), "limit of 64 MiB; crop it");
}

#[test]
fn limits_say_how_to_crop() {
    assert!(limits::check_elements(limits::MAX_ELEMENTS).is_ok());
    for refused in [limits::check_elements(limits::MAX_ELEMENTS + 1), limits::check_size(limits::MAX_BYTES + 1)] {
        assert_says(&refused.unwrap_err().to_string(), "osmium extract");
    }
}

#[test]
fn relations_cannot_multiply_a_long_way_without_limit() {
    let way = format!("<node id='1' lat='0' lon='0'/><way id='1'>{}</way>", "<nd ref='1'/>".repeat(10_000));
    let members = "<member type='way' ref='1'/>".repeat(6000);
    let relation = format!("<relation id='1'>{members}<tag k='type' v='multipolygon'/></relation>");
    assert_says(&refusal(format!("<osm>{way}{relation}</osm>")), "points; crop it");
}
