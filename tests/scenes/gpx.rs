//! Tours from GPX.

use campus_roam::formats::{gpx, scene::Tour};

use super::assert_mentions;

/// 200 m east and then 200 m north, with a fix every metre that wobbles by half of one.
fn bent_track() -> String {
    let fix = |i: u32| {
        let (east, north, wobble) = (f64::from(i.min(200)), f64::from(i.saturating_sub(200)), f64::from(i % 2) * 0.5);
        format!("<trkpt lat='{}' lon='{}'><ele>3</ele></trkpt>", (north + wobble) / 110_574.0, east / 111_320.0)
    };
    format!("<trk><name>Walk</name><trkseg>{}</trkseg></trk>", (0..=400).map(fix).collect::<String>())
}

fn tour(inside: &str) -> Tour {
    gpx::read(format!("<?xml version='1.0'?><gpx xmlns='http://www.topografix.com/GPX/1/1'>{inside}</gpx>").as_bytes())
        .unwrap()
}

fn outline(tour: &Tour) -> Vec<(&str, usize)> {
    tour.stops.iter().map(|stop| (stop.title.as_deref().unwrap(), stop.via.len())).collect()
}

#[test]
fn a_bare_track_runs_from_start_to_finish_by_its_real_corners() {
    let tour = tour(&bent_track());
    assert_eq!((&*tour.name, outline(&tour)), ("Walk", vec![("Start", 0), ("Finish", 1)]));
    assert!((tour.stops[1].via[0].lon * 111_320.0 - 200.0).abs() < 2.0);
}

#[test]
fn waypoints_become_stops_in_the_order_that_the_track_passes_them() {
    let waypoints = "<wpt lat='0.0009' lon='0.0019'><name>Arts &amp; Crafts</name><desc><![CDATA[<b>Hi</b>]]></desc></wpt>\
                     <wpt lat='0' lon='0.00005'><name>Caf&#233;</name></wpt>";
    let tour = tour(&format!("{waypoints}{}", bent_track()));
    assert_eq!(outline(&tour), [("Café", 0), ("Arts & Crafts", 1), ("Finish", 0)]);
    assert_eq!(
        (tour.stops[1].text.as_deref(), tour.stops[1].place.as_deref()),
        (Some("<b>Hi</b>"), Some("0.000900,0.001900"))
    );
}

#[test]
fn a_route_stops_at_its_named_points_and_may_end_where_it_began() {
    let gate = "<rtept lat='0' lon='0'><name>Gate</name></rtept>";
    let route = format!(
        "<rte>{gate}<rtept lat='0' lon='0.001'/><rtept lat='0.001' lon='0.001'><name>Hall</name></rtept>{gate}</rte>"
    );
    assert_eq!(outline(&tour(&route)), [("Gate", 0), ("Hall", 1), ("Finish", 0)]);
}

#[test]
fn a_bad_file_says_what_is_wrong() {
    for (text, said) in [
        ("", "not a GPX file"),
        ("<kml/>", "<kml>"),
        ("<gpx/>", "no waypoints"),
        ("<gpx><wpt lat='1' lon='2'/>", "cut off"),
        ("<gpx>\n<wpt lat='NaN' lon='2'/></gpx>", "line 2"),
        ("<gpx><wpt lat='1'/></gpx>", "no `lon`"),
    ] {
        assert_mentions(&format!("{:#}", gpx::read(text.as_bytes()).unwrap_err()), &[said]);
    }
}

#[test]
fn a_file_is_read_in_the_encoding_that_it_declares() {
    let file = |label: &str, name: &str| {
        format!("<?xml version='1.0' encoding='{label}'?><gpx><wpt lat='0' lon='0'><name>{name}</name></wpt></gpx>")
    };
    let title = |bytes: &[u8]| gpx::read(bytes).map(|mut tour| tour.stops.remove(0).title.unwrap().to_string());
    for (label, name) in [("ISO-8859-1", "Café"), ("windows-1251", "Дом"), ("Shift_JIS", "図書館"), ("utf-16", "Café")]
    {
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
        assert_eq!(title(&encoding.encode(&file(label, name)).0).unwrap(), name);
    }
    let unmarked: Vec<u8> = file("UTF-16BE", "Дом").encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(title(&unmarked).unwrap(), "Дом");
    let refusal =
        |label| format!("{:#}", title(&encoding_rs::WINDOWS_1252.encode(&file(label, "Café")).0).unwrap_err());
    assert!(refusal("UTF-8").contains("declares the encoding UTF-8, but") && refusal("runes").contains("\"runes\""));
}
