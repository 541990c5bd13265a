//! Links, opening hours and the table's columns.

use campus_roam::{
    formats::{language::Language, opening_hours::OpeningHours, place::WebLink, table},
    io,
};

use super::{described, profile};
use crate::support::open;

#[test]
fn only_web_mail_and_telephone_links_are_made() {
    for (text, label, address) in [
        ("https://www.example.edu/a?b=c;d", "example.edu", "https://www.example.edu/a?b=c;d"),
        ("example.edu/visit", "example.edu", "https://example.edu/visit"),
        ("Book a visit: HTTP://example.edu:8080/\"x", "Book a visit", "http://example.edu:8080/%22x"),
        ("Room 101 | ask@example.edu", "Room 101", "mailto:ask@example.edu"),
        ("Porters +44 (0)1632 960 100", "Porters", "tel:+441632960100"),
        ("tel:911", "911", "tel:911"),
    ] {
        let links = WebLink::all_in(text);
        assert_eq!(Vec::from_iter(links.iter().map(|link| (link.label(), link.address()))), [(label, address)]);
    }
    for text in [
        "javascript:alert(1)",
        "JavaScript://example.edu/%0Aalert(1)",
        "java\tscript:alert(1)",
        "data:text/html,<b>",
        "file:///etc/hostname",
        "ftp://example.edu",
        "//example.edu",
        "https://bank.example@other.example/",
        "Ask at the desk",
    ] {
        assert!(WebLink::read(text).all(|link| link.is_err()), "{text}");
    }
}

#[test]
fn hours_say_whether_it_is_open_and_until_when() {
    // The 4th is a Monday.
    for (text, time, said) in [
        ("Mo-Fr 09:00-17:00", "2027-01-04T10:00", "Open now, until 17:00"),
        ("Mo-Fr 09:00-17:00", "2027-01-04T08:59", "Closed now, until 09:00"),
        ("Mo-Fr 09:00-17:00", "2027-01-08T17:00", "Closed now, until Mon 09:00"),
        ("Mo 09:00-12:00,12:00-14:00", "2027-01-04T10:00", "Open now, until 14:00"),
        ("Fr 18:00-02:00", "2027-01-08T23:00", "Open now, until 02:00"),
        ("Fr 18:00-02:00", "2027-01-09T01:00", "Open now, until 02:00"),
        ("Mo-Fr 00:00-24:00", "2027-01-05T12:00", "Open now, until Sat 00:00"),
        ("24/7", "2027-01-04T03:00", "Open now"),
        ("Jun-Aug 10:00-16:00", "2027-01-04T12:00", "Closed now"),
    ] {
        let status = OpeningHours::from(text.to_owned()).status(time.parse().unwrap(), 50.0, &Language::default());
        assert_eq!(status, Some((said.starts_with("Open"), said.to_owned())), "{text} at {time}");
    }
}

#[test]
fn hours_are_put_into_words_and_what_cannot_be_read_is_kept() {
    let lines = |text: &str, code| OpeningHours::from(text.to_owned()).lines(&Language::of(code));
    assert_eq!(
        lines("Mo-Fr 08:00-12:00,13:00-17:00; Apr-Oct Sa 10:00-sunset; Dec 25 off; PH off \"Ring first\"", "en"),
        [
            "Mon–Fri: 08:00–12:00, 13:00–17:00",
            "Apr–Oct, Sat: 10:00–sunset",
            "25 Dec: closed",
            "Holidays: closed",
            "Ring first"
        ]
    );
    assert_eq!(lines("24/7", "de"), ["Täglich: ganztägig"]);
    assert_eq!(lines("off", "en"), ["Every day: closed"]);
    assert_eq!(lines("Term time only", "zh"), ["Term time only"]);
}

#[test]
fn every_unknown_column_gets_a_warning_with_a_suggestion() {
    let table = table::read(
        "t.csv",
        b"id,Webiste,Opening Hours,Keyholder,notes,# budget,name:fr\nway/1,a.edu,24/7,Jo,x,9,Salle\n",
    )
    .unwrap();
    let [slip, stranger] = &table.warnings[..] else { panic!("{:?}", table.warnings) };
    assert!(slip.starts_with("t.csv:1: the column `webiste`") && slip.ends_with("did you mean `website`?"), "{slip}");
    assert!(stranger.contains("`keyholder`") && stranger.contains("photo, photo alt, links, hours"), "{stranger}");
    assert!(table.corrections[0].place.content.hours.is_some());
}

#[test]
fn content_that_makes_no_sense_is_reported_and_the_rest_counts() {
    let table = "id,name,in,location,links,hours,wheelchair,photo,category\n\
        way/3,,,,javascript:alert(1); a.example.edu,soonish,perhaps,front.png,Fod\n\
        way/2,,,,,,,../outside.png,\n,Lost,Libary,,,,,,\n,Far,,\"10,10\",,,,,\n,Vague,,north,,,,,\n";
    let scene = open(described(table, "").path(), &[]);
    let said = scene.campus.report.warnings.join("\n");
    for part in [
        ":2: `javascript:alert(1)` is not a link",
        ":2: the hours `soonish`",
        ":2: `perhaps`",
        ":2: this photo has no `photo alt`",
        "did you mean `food`?",
        "no card shows them: ../outside.png",
        "did you mean `Library`?",
        "place/far is left out: it is outside the map",
        ":6: `north` is not a position",
    ] {
        assert!(said.contains(part), "{part} is not in {said}");
    }
    assert_eq!(profile(&scene.campus, "Hall", "en").links[0].address(), "https://a.example.edu");
}

#[test]
fn content_and_new_places_survive_an_export_and_the_maps_own_stay_the_maps() {
    let table = "id,name,name:fr,kind,lat,lon,in,website,phone,category,photo,alt text\n\
        way/3,,Salle,,,,,hall.example.edu,+1 206 555 0100,\"Study, Tours\",front.png,A door\n\
        node/28,,,,,,,boats.example.edu,,,,\n\
        ,Market,,stall,-0.00012345,-0.0011,,,,Food,,\n,Admissions,,office,,,Hall,,,,,\n";
    let folder = described(table, "");
    let before = open(folder.path(), &[]);
    std::fs::write(folder.path().join("table.csv"), io::table::write(&before).unwrap()).unwrap();
    let after = open(folder.path(), &[]);
    assert_eq!(after.campus.report.warnings, before.campus.report.warnings);
    assert_eq!(after.corrections.len(), 4);
    assert!(before.corrections.iter().all(|row| after.corrections.contains(row)), "{:#?}", after.corrections);
}
