use campus_roam::{campus::search::Target, formats::opening_hours::OpeningHours};

use super::*;

/// 2027-03-01 is a Monday.
fn is_open(hours: &str, time: &str) -> Option<bool> {
    OpeningHours::from(hours.to_owned()).is_open(format!("2027-{time}").parse().unwrap(), 50.0)
}

#[test]
fn hours_are_read_as_the_map_means_them() {
    for (hours, open, shut) in [
        ("Mo-Fr 08:00-18:00", "03-01T08:00", "03-01T18:00"),
        ("Mo-Fr 08:00-12:00,13:00-17:30; Sa 9:00-12:00", "03-06T09:30", "03-02T12:30"),
        ("08:00-20:00; We off", "03-02T10:00", "03-03T10:00"),
        ("Mo-Su 08:00-20:00; Su 10:00-12:00", "03-07T11:00", "03-07T09:00"),
        ("Mo-Fr 08:00-12:00, We 14:00-18:00", "03-03T09:00", "03-02T15:00"),
        ("Fr,Sa 22:00-02:00", "03-07T01:00", "03-05T01:00"),
        ("Sa-Mo", "03-01T23:59", "03-02T00:00"),
        ("24/7; Dec 24-Jan 02 off", "01-03T03:00", "12-31T12:00"),
        ("Apr-Oct: 07:00-21:00; Nov-Mar 08:00-17:00", "06-01T20:00", "02-01T20:00"),
        ("Mo-Fr,PH 09:00-17:00 \"ring the bell\"; PH off", "03-01T10:00", "03-06T10:00"),
        ("24/7; 22:00-06:00 off", "03-01T06:00", "03-01T03:00"),
        ("sunrise-sunset", "06-21T19:30", "12-21T19:30"),
        ("24/7; 12:00-13:00 closed", "03-01T13:00", "03-01T12:30"),
    ] {
        assert_eq!([is_open(hours, open), is_open(hours, shut)], [Some(true), Some(false)], "{hours}");
    }
}

#[test]
fn hours_that_cannot_be_read_are_unknown() {
    for hours in ["", "term time", "Mo-", "25:99-26:00", "\"by appointment\"", "Mo 08:00-", "é;;", "99999999999:00"] {
        assert_eq!(is_open(hours, "03-01T10:00"), None, "{hours}");
    }
}

#[test]
fn a_gate_or_a_way_is_used_only_in_its_hours() {
    for site in [gated("barrier=gate opening_hours=08:00-18:00"), two_gaps("highway=footway opening_hours=08:00-18:00")]
    {
        let campus = site.build();
        let [day, night] = ["2027-03-01T12:00", "2027-03-01T22:00"].map(|time| eastward(&campus, at(time)).unwrap());
        assert_eq!([day.metres.round(), night.metres.round()], [STRAIGHT, ROUND]);
        assert_warns(&night, "closed at this time; its hours are 08:00-18:00");
        assert_warns(&eastward(&campus, RouteOptions::ON_FOOT).unwrap(), "has opening hours: 08:00-18:00");
    }
}

#[test]
fn a_door_is_used_only_in_its_hours() {
    let site = Site::default().with_box("building=yes name=Hall", [0.0, -10.0, 20.0, 10.0]);
    let campus = site.with("entrance=main opening_hours=Mo-Fr 08:00-18:00", &[[0.0, 0.0]]).build();
    let visit = |time| route(&campus, WEST, Target::Building(0), at(time));
    assert!(visit("2027-03-01T12:00").is_ok());
    let why = visit("2027-03-06T12:00").unwrap_err().to_string();
    assert_eq!(why, "the door of Hall is closed at this time; its hours are Mo-Fr 08:00-18:00");
}

#[test]
fn a_conditional_rule_holds_at_its_times() {
    for tags in [
        "access:conditional=no@(22:00-06:00)",
        "locked:conditional=yes@(22:00-06:00)",
        "access=private foot:conditional=yes@(06:00-22:00)",
        "locked=yes locked:conditional=no@06:00-22:00",
    ] {
        let campus = gated(&format!("barrier=gate {tags}")).build();
        let walks =
            ["2027-03-01T12:00", "2027-03-01T23:00", "2027-03-02T03:00"].map(|time| eastward(&campus, at(time)));
        assert_eq!(walks.map(|route| route.unwrap().metres.round()), [STRAIGHT, ROUND, ROUND], "{tags}");
    }
}

#[test]
fn a_conditional_rule_for_others_or_for_other_causes_changes_nothing() {
    let metres = |tags: &str| metres_east(gated(&format!("barrier=gate {tags}")), at("2027-03-01T23:00"));
    assert_eq!(metres("foot=yes access:conditional=no@(22:00-06:00)"), STRAIGHT);
    assert_eq!(metres("access=no access:conditional=yes@(dry)"), ROUND);
}
