//! Roofs on real outlines.

use campus_roam::{campus::Roof, formats::style::RoofShape};

use super::{checks::fault, outlines::DETAILS};
use crate::support::{data, open};

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn every_real_part_takes_its_own_roof_and_one_other() {
    let maps = [
        "uw-seattle-campus.osm.pbf",
        "hhu-duesseldorf.osm.pbf",
        "helsinki-centre.osm.pbf",
        "s3db-sergiev-posad.osm",
        "multipolygons.osm",
    ];
    let mut faults = Vec::new();
    for map in maps {
        let campus = open(data(&format!("maps/{map}")), &[]).campus;
        assert!(campus.mapped_buildings.len() > 20, "{map}");
        let parts =
            campus.mapped_buildings.iter().flat_map(|building| building.parts.iter().map(move |part| (building, part)));
        for ((building, part), shape) in parts.zip(RoofShape::ALL.into_iter().cycle()) {
            let other = Roof { shape, height: 4.0, ..Roof::default() };
            for roof in part.roof.iter().chain([&other]) {
                let found = DETAILS.into_iter().find_map(|detail| fault(&part.outline, roof, detail));
                faults.extend(found.map(|fault| format!("{map} {}: {fault}", building.id)));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
