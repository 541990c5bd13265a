use campus_roam::formats::map::{self, OSM_CREDIT, OverpassRemark, Shape};

use super::{assert_says, feature, ids, outline, read, samples, skipped};

fn with(extra: &str) -> String {
    samples::xml().replace("</osm>", &format!("{extra}</osm>"))
}

#[test]
fn every_format_gives_the_same_features() {
    let text = samples::xml();
    let expected = read(&text);
    assert_eq!(ids(&expected), ["node/9", "way/13", "relation/20"]);
    assert_eq!(feature(&expected, "relation/20").tags.get("name"), Some("Łoś & 图书馆"));
    assert_eq!(outline(feature(&expected, "relation/20")).0[0].interiors().len(), 1);
    let (first, second) = text.as_bytes().split_at(200);
    let files = [
        samples::pbf(1),
        samples::gzip(text.as_bytes()),
        [samples::bzip2(first), samples::bzip2(second)].concat(),
        samples::overpass(false).into(),
        samples::overpass(true).into(),
        format!("\u{feff}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (index, file) in files.iter().enumerate() {
        let map = read(file);
        assert_eq!(map.features, expected.features, "file {index}");
        assert_eq!(map.credit.as_deref(), Some(OSM_CREDIT));
    }
    assert_eq!(read(samples::pbf(1)).bounds, expected.bounds);
}

#[test]
fn order_and_repeats_do_not_matter() {
    let text = samples::xml();
    let elements: Vec<&str> = text.lines().skip(3).filter(|line| *line != "</osm>").collect();
    let backwards: String = elements.iter().rev().copied().collect();
    let bare = "<way id='13'><nd ref='3'/><nd ref='9'/></way>";
    assert_eq!(read(format!("<osm>{backwards}{}{bare}</osm>", elements.concat())).features, read(&text).features);
}

#[test]
fn the_highest_version_holds() {
    let node =
        |version, name| format!("<node id='30' version='{version}' lat='50' lon='8'><tag k='name' v='{name}'/></node>");
    assert!(feature(&read(with(&(node(3, "new") + &node(2, "old")))), "node/30").tags.is("name", "new"));
}

#[test]
fn josm_edits_add_and_delete() {
    let map = read(with(
        "<node id='-1' action='modify' lat='50.0005' lon='8.0009'/>
         <way id='-1'><nd ref='-1'/><nd ref='9'/><tag k='highway' v='steps'/></way>
         <way id='13' action='delete'/>
         <node id='31' visible='false'><tag k='natural' v='tree'/></node>",
    ));
    assert_eq!(ids(&map), ["node/9", "way/-1", "relation/20"]);
    assert!(map.skipped.is_empty());
}

#[test]
fn bounds_of_several_downloads_are_joined() {
    let map = read(with("<bound box='49.9,7.9,50,8'/><bounds minlat='-90' minlon='-180' maxlat='90' maxlon='180'/>"));
    assert_eq!(<[f64; 4]>::from(map.bounds.unwrap()), [7.9, 49.9, 8.001, 50.001]);
}

#[test]
fn overpass_xml_carries_its_own_points() {
    let map = read(
        "<osm><note>ODbL</note><way id='1'><bounds minlat='1' minlon='1' maxlat='2' maxlon='2'/>
         <nd ref='1' lat='1' lon='1'/><nd ref='2' lat='2' lon='2'/><tag k='highway' v='path'/></way></osm>",
    );
    assert_eq!(map.features[0].shape, Shape::Line(vec![(1.0, 1.0), (2.0, 2.0)].into()));
    assert_eq!(map.bounds, None);
}

#[test]
fn a_cut_way_is_not_closed_across_the_gap() {
    let nodes = [1, 2, 99, 3, 4, 1].map(|node| format!("<nd ref='{node}'/>")).concat();
    let map = read(with(&format!("<way id='14'>{nodes}<tag k='building' v='yes'/></way>")));
    let run = vec![(8.0006, 50.0006), (8.0, 50.0006), (8.0, 50.0), (8.0006, 50.0)];
    assert_eq!(feature(&map, "way/14").shape, Shape::Cut(vec![run.into()]));
}

#[test]
fn bad_elements_are_reported_and_the_rest_loads() {
    let map = read(with(
        "<node id='x' lat='1' lon='1'/><node id='40' lat='95' lon='8'/><node id='41' lat='NaN' lon='8'/>
         <way id='42'><nd ref='98'/><nd ref='99'/><tag k='highway' v='path'/></way>",
    ));
    assert_eq!(skipped(&map), ["node/x", "node/40", "node/41", "way/42"]);
    assert_eq!(map.features.len(), 3);

    let map = read(samples::overpass(false).replacen("[{", r#"[{"type":"node","id":77,"lat":"north"},{"#, 1));
    assert_eq!((skipped(&map), map.features.len()), (vec!["node/77"], 3));
}

#[test]
fn a_misspelt_overpass_element_is_read_or_else_reported() {
    let clean = samples::overpass(false);
    for typed in ["NODE", " node ", "node.", "ｎｏｄｅ"] {
        assert_eq!(read(clean.replace("\"node\"", &format!("\"{typed}\""))).features, read(&clean).features);
    }
    for (right, wrong, id, meant) in [
        (r#""relation""#, r#""relaton""#, "relaton/20", "`relation`"),
        (r#""way","ref":12"#, r#""wya","ref":12"#, "relation/20", "`way`"),
        (r#""tags":{"type""#, r#""tgas":{"type""#, "relation/20", "`tags`"),
        (r#""elements":["#, r#""elements":[{"type":"way","id":77,"ndoes":[1,2]},"#, "way/77", "`nodes`"),
    ] {
        let map = read(clean.replace(right, wrong));
        assert_eq!(skipped(&map), [id]);
        assert_says(&map.skipped[0].reason, meant);
        assert_says(&map.warnings.concat(), id);
    }
}

#[test]
fn an_overpass_remark_is_a_failure() {
    let json = samples::overpass(false).replacen('{', r#"{"remark":"runtime error: Query timed out","#, 1);
    for text in [json, with("<remark> runtime error: Query ran out of memory </remark>")] {
        assert!(map::read(text.as_bytes(), &Default::default()).unwrap_err().is::<OverpassRemark>());
    }
}

#[test]
fn only_openstreetmap_data_is_credited_to_it() {
    let tree = |id| format!("<node id='{id}' lat='1' lon='1'><tag k='natural' v='tree'/></node></osm>");
    assert_eq!(read(format!("<osm>{}", tree(-1))).credit, None);
    assert_eq!(read(format!("<osm copyright='Estates'>{}", tree(1))).credit.as_deref(), Some("Estates"));
}

#[test]
fn xml_is_read_in_the_encoding_that_it_declares() {
    let text = r#"<?xml version="1.0" encoding="ISO-8859-2"?>
        <osm><node id="1" lat="51.7" lon="19.4"><tag k="name" v="Łódź"/></node></osm>"#;
    assert_eq!(feature(&read(encoding_rs::ISO_8859_2.encode(text).0), "node/1").tags.get("name"), Some("Łódź"));
}
