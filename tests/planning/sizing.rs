use campus_roam::{
    campus::{Figure, Source, impact::BuildingTotals},
    formats::{
        plan::{self, BuildingUse},
        style::RoofShape,
    },
};

use super::*;

/// With a drawn building of 30 by 20 m, which is the third.
fn with_drawn(edit: impl FnOnce(&mut BuildingEdit)) -> Campus {
    let mut campus = campus();
    campus.draw_building(&points([[-80.0, -40.0], [-50.0, -40.0], [-50.0, -20.0], [-80.0, -20.0]])).unwrap();
    change(&mut campus, "new/1", edit);
    campus
}

#[test]
fn a_use_sets_the_storeys_and_the_guess_at_beds() {
    let campus = with_drawn(|edit| (edit.floors, edit.usage) = (Some(8), Some(BuildingUse::Residence)));
    assert_near(campus.buildings[2].height, 24.6, 0.01);
    let totals = BuildingTotals::of(&campus.buildings[2]);
    assert_near(totals.floor.total(), 4800.0, 5.0);
    assert_eq!((totals.floor.sources(), totals.beds), ("measured".into(), Figure::new(150, Source::Guessed)));
}

#[test]
fn a_height_is_met_exactly_under_any_roof_and_stated_floors_stay() {
    for roof in RoofShape::ALL {
        for (height, floors) in [(26.0, Some(8)), (4.0, None), (16.0, Some(8)), (60.0, None)] {
            let campus = with_drawn(|edit| (edit.height, edit.floors, edit.roof) = (Some(height), floors, Some(roof)));
            let building = &campus.buildings[2];
            assert_near(building.height, height.into(), 0.06);
            assert_eq!(building.height_figure().sources(), "planned");
            let storey = building.parts[0].eaves / f32::from(building.floors);
            assert!(floors.map_or((1.9..5.0).contains(&storey), |floors| floors == building.floors), "{roof} {height}");
        }
    }
    let mut campus = campus();
    change(&mut campus, "way/2", |edit| edit.height = Some(30.0));
    assert_near(campus.buildings[0].height, 30.0, 0.06);
    assert_eq!(campus.buildings[0].floors, 8);
}

#[test]
fn stated_figures_replace_guesses() {
    let campus =
        with_drawn(|edit| (edit.floor_area, edit.beds, edit.parking_spaces) = (Some(1500.0), Some(40), Some(12)));
    let BuildingTotals { floor, beds, parking_spaces, .. } = BuildingTotals::of(&campus.buildings[2]);
    assert_eq!([floor, beds, parking_spaces], [1500, 40, 12].map(|amount| Figure::new(amount, Source::Planned)));
}

#[test]
fn unlikely_figures_are_refused_by_name() {
    for (lines, words) in [
        ("height = 0", "height"),
        ("height = nan", "height"),
        ("height = 10\nfloors = 8", "do not fit"),
        ("use = \"residense\"", "residence"),
        ("floor_area = -5", "floor_area"),
        ("beds = 2000000", "beds"),
        ("[[views]]\nname = \"Gate\"\nat = [0, 0]\npitch = 200", "pitch"),
    ] {
        let file = format!("version = 1\n[buildings.\"way/2\"]\n{lines}\n");
        let error = format!("{:#}", plan::read("plan", file.as_bytes()).unwrap_err());
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn the_planners_text_survives_a_save() {
    let notes = Some("Why \"here\"?\r\n\n图 \\ ''' # not a comment\n".to_owned());
    let written = b"version = 1\n[buildings.\"way/2\"]\neast = 1\n";
    let saved = plan::rewrite("plan", written, &Plan { notes: notes.clone(), ..Plan::default() }, |_| None).unwrap();
    assert_eq!(plan::read("plan", &saved).unwrap().notes, notes);
}
