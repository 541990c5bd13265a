use std::{collections::HashMap, fs};

use campus_roam::{
    campus::{Building, BuildingPart, Campus, plane::vec2},
    formats::plan,
    io,
};
use geo::{Area, Centroid};

use crate::support::{data, open, real_campus};

const PLAN: &str = r#"version = 1
[buildings."FIRST"]
east = 25
turn = 33
floors = 7
roof = "mansard"

[buildings."SECOND"]
demolished = true

[buildings."new/1"]
copy_of = "FIRST"
north = 90
"#;

fn edited(mut campus: Campus) -> Campus {
    let text = PLAN.replace("FIRST", &campus.buildings[0].id).replace("SECOND", &campus.buildings[1].id);
    campus.apply(plan::read("plan", text.as_bytes()).unwrap());
    campus
}

fn assert_reopens_the_same(campus: &Campus) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, io::geojson::write(campus).unwrap()).unwrap();
    let again = open(file.path(), &[]).campus;
    assert_eq!(again.report.credit_line(), campus.report.credit_line());
    assert_eq!((&again.report.skipped[..], &again.report.replaced[..]), (&[][..], &[][..]));
    assert_eq!(again.buildings.len(), campus.standing().count());

    let by_id: HashMap<&str, &Building> = again.standing().map(|(_, building)| (&*building.id, building)).collect();
    for (_, old) in campus.standing() {
        let (id, new) = (&old.id, by_id[&*old.id]);
        let said = |building: &Building| {
            let names = building.names.clone();
            (
                names.name,
                names.codes,
                names.description,
                building.floors,
                building.height_source,
                building.level_parts().len(),
            )
        };
        assert_eq!(said(new), said(old), "{id}");
        assert!((new.height - old.height).abs() < 0.02, "{id}: {} m, not {}", new.height, old.height);
        assert!((new.outline.0.unsigned_area() / old.outline.0.unsigned_area() - 1.0).abs() < 0.002, "{id}");
        for part in old.level_parts() {
            let at = again.frame.local(campus.frame.lat_lon(vec2(part.outline.centroid().unwrap().0)));
            let is_here = |other: &&BuildingPart| vec2(other.outline.centroid().unwrap().0).distance(at) < 0.2;
            assert!(new.parts.iter().filter(is_here).any(|other| is_like(other, part)), "{id}: {part:?} is lost");
        }
    }
}

fn is_like(new: &BuildingPart, old: &BuildingPart) -> bool {
    let look = |part: &BuildingPart| (part.style, part.colour, part.canopy);
    let roof = |part: &BuildingPart| part.roof.map(|roof| (roof.shape, roof.material, roof.colour, roof.across));
    (new.bottom - old.bottom).abs().max((new.eaves - old.eaves).abs()) < 0.06
        && look(new) == look(old)
        && (old.roof.is_none() || roof(new) == roof(old))
}

#[test]
fn the_built_in_campus_reopens_as_mapped_and_as_planned() {
    let campus = open("demo", &[]).campus;
    assert_reopens_the_same(&campus);
    let planned = edited(campus);
    assert!(planned.standing().any(|(_, building)| building.id == "new/1") && planned.buildings[0].floors == 7);
    assert_reopens_the_same(&planned);
}

#[test]
#[ignore = "needs CAMPUS_TEST_DATA"]
fn real_maps_reopen_as_the_same_buildings() {
    assert_reopens_the_same(&edited(real_campus().campus));
    for map in ["s3db-sergiev-posad.osm", "hhu-duesseldorf.osm.pbf", "ubc-vancouver.geojson"] {
        assert_reopens_the_same(&open(data(&format!("maps/{map}")), &[]).campus);
    }
}
