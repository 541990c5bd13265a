//! Registers that are cut, mutated or past a limit.

use proptest::prelude::*;

use super::{SHAPEFILE, file, geopackage_after, zipped_shapefile};
use crate::{
    readers::{
        assert_says,
        damage::{edits, is_refused_or_on_the_earth, mutated},
        read, refusal,
        samples::zip,
        skipped,
    },
    support::seeded,
};

const TABLE: &str = "id;name;taxa;WKT\n1;\"A; B\";Acer;POINT (8 50)\n2;C;;\"POLYGON ((8 50,8.1 50,8.1 50.1,8 50))\"\n";

#[test]
fn a_register_cut_anywhere_is_refused_as_cut_off() {
    let kml = file("halls.kml").trim_ascii_end().to_vec();
    for (whole, step) in [(file("estate.gpkg"), 64), (kml, 1), (zipped_shapefile(|_, bytes| Some(bytes)), 1)] {
        (16..whole.len()).step_by(step).for_each(|length| assert_says(&refusal(&whole[..length]), "cut off"));
    }
    // The last byte of a `.dbf` is only a mark, which some programs leave out.
    for part in &SHAPEFILE[..3] {
        for length in (16..file(part).len() - 1).step_by(3) {
            let cut = |name: &str, bytes: Vec<u8>| Some(if name == *part { bytes[..length].to_vec() } else { bytes });
            assert_says(&refusal(zipped_shapefile(cut)), "cut off");
        }
    }
    assert_says(&refusal(&TABLE[..TABLE.len() - 9]), "cut off");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_register_is_refused_or_lies_on_the_earth(which in 0..8_usize, edits in edits()) {
        let damaged = match which {
            5 => mutated(&file("estate.gpkg"), &edits),
            6 => mutated(&file("halls.kml"), &edits),
            7 => mutated(TABLE.as_bytes(), &edits),
            _ => zipped_shapefile(|name, bytes| Some(if name == SHAPEFILE[which] { mutated(&bytes, &edits) } else { bytes })),
        };
        prop_assert!(is_refused_or_on_the_earth(&damaged));
    }
}

#[test]
fn a_geometry_that_claims_billions_of_points_spoils_only_itself() {
    let sql = "UPDATE buildings SET geom = x'4750000100000000010300000001000000ffffffff' WHERE BLDG_ID = 'CM'";
    assert_eq!(skipped(&read(geopackage_after(sql))), ["CM"]);
}

#[test]
fn nothing_that_a_geopackage_defines_is_run() {
    let endless = "CREATE VIEW loop AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n;
                   INSERT INTO gpkg_contents (table_name, data_type) VALUES ('loop', 'attributes')";
    assert_says(&read(geopackage_after(endless)).warnings[0], "\"loop\" is a view");
    let computed = "ALTER TABLE buildings ADD COLUMN NAME2 AS (zeroblob(900000000))";
    assert_eq!(read(geopackage_after(computed)).features, read(file("estate.gpkg")).features);
}

#[test]
fn each_limit_is_named() {
    let placemark = "<Placemark><Point><coordinates>8,50</coordinates></Point></Placemark>";
    let folders = format!("<kml>{}</kml>", format!("<Folder>{placemark}</Folder>").repeat(1001));
    let wkt = format!("id,WKT\n1,{}", "GEOMETRYCOLLECTION(".repeat(100_000));
    let spaces = vec![b' '; 33 << 20];
    for (bytes, words) in [
        (folders.into_bytes(), "limit of 1000 layers"),
        (format!("<kml>{}", "<Folder>".repeat(100_000)).into_bytes(), "limit of 100 deep"),
        (wkt.into_bytes(), "limit of 16 deep"),
        (format!("lat,lon{}\n50,8", ",a".repeat(2000)).into_bytes(), "limit of 2000 columns"),
        (zip(&[("a.shp", &spaces), ("a.dbf", &spaces)]), "limit of 64 MiB"),
    ] {
        assert_says(&refusal(bytes), words);
    }
}
