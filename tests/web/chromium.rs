//! The game in Chromium, with software WebGL.

use std::{ffi::OsStr, fs, io::Read, time::Instant};

use campus_roam::{campus::LocalFrame, formats::scene::View};
use flate2::{Compression, read::GzEncoder};
use serde_json::json;

use super::visit::{DESKTOP, Host, PHONE, Visit};
use crate::{
    sharing::{HOSTILE, browser::Browser, small_scene},
    support,
};

/// Pixels on a phone.
const MIDDLE: [f64; 2] = [195.0, 422.0];

fn metres_between(from: &View, to: &View) -> f32 {
    LocalFrame::new(from.at).local(to.at).length()
}

/// `query` is a misspelling of `found`, and `linked` is another building.
fn visit(name: &str, input: &[&dyn AsRef<OsStr>], [query, found, linked]: [&str; 3]) {
    let host = Host::publishing(input);
    by_keys(Visit::new(&format!("{name}-desktop"), DESKTOP), &host, [query, found, linked]);
    by_touch(Visit::new(&format!("{name}-phone"), PHONE), &host, [query, found, linked]);
}

/// Static hosts compress what gains by it.
fn size_as_sent(host: &Host, name: &str) -> usize {
    let bytes = fs::read(host.root.path().join("open-day/campus").join(name)).unwrap();
    let packed = GzEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut Vec::new()).unwrap();
    packed.min(bytes.len())
}

fn by_keys(mut visit: Visit, host: &Host, [query, found, linked]: [&str; 3]) {
    visit.open(&host.address);
    let fetched = "performance.getEntries().filter(entry => entry.responseEnd
        && entry.startTime < performance.getEntriesByName('walkable')[0].startTime)";
    let names = visit.browser.eval(&format!("{fetched}.map(entry => entry.name.split('/').pop() || 'index.html')"));
    let names: Vec<String> = serde_json::from_value(names).unwrap();
    assert!(!names.iter().any(|name| name.starts_with("font-")), "{names:?}");
    let bytes: usize = names.iter().map(|name| size_as_sent(host, name)).sum();
    let last = format!("Math.max(...{fetched}.map(entry => entry.responseEnd))");
    let wait = visit.browser.eval(&format!("performance.getEntriesByName('walkable')[0].startTime - {last}"));
    println!("{bytes} bytes, then {:.0} ms until walkable", wait.as_f64().unwrap());
    assert!((1_000_000..4_000_000).contains(&bytes), "{bytes}");
    visit.screenshot("start");

    let start = visit.view();
    visit.key("keyDown", "w", "KeyW");
    visit.until("walked", |visit| metres_between(&start, &visit.view()) > 3.0);
    visit.count_frames("walking", Some(["w", "KeyW"]));

    let asked = Instant::now();
    visit.press("/", "Slash");
    visit.browser.call("Input.insertText", json!({ "text": query }));
    visit.press("Enter", "Enter");
    visit.until_title_has(&format!("On the way – {found}"));
    visit.until("given a route", |visit| visit.link().to.is_some());
    println!("first search and route: {:.1?}", asked.elapsed());
    visit.screenshot("route");

    visit.browser.eval(&format!("location.hash = 'place=' + encodeURIComponent({})", json!(linked)));
    visit.until_title_has(&format!("Walk – {linked}"));
    visit.until("moved by the link", |visit| visit.link().at.is_some_and(|view| metres_between(&start, &view) > 20.0));
    visit.screenshot("place");

    visit.press("2", "Digit2");
    visit.until_title_has("Fly");
    visit.count_frames("flying", Some([" ", "Space"]));
    assert!(visit.view().height.unwrap() > 3.0);
    visit.press("3", "Digit3");
    visit.until_title_has("Overview");
    visit.count_frames("orbiting", Some(["ArrowLeft", "ArrowLeft"]));

    visit.press("t", "KeyT");
    visit.until_title_has("Tour, stop 1");
    visit.count_frames("touring", None);
    visit.screenshot("tour");
    visit.assert_kept_to(host);
}

fn by_touch(mut visit: Visit, host: &Host, [query, found, linked]: [&str; 3]) {
    visit.open(&format!("{}#place={linked}", host.address));
    visit.until_title_has(&format!("Walk – {linked}"));
    visit.screenshot("place");
    assert_eq!(visit.browser.eval("[campus.width, document.documentElement.scrollWidth]"), json!([780, 390]));

    let start = visit.view();
    let stick = visit.spot_of("stick");
    visit.touch("touchStart", &[stick]);
    visit.touch("touchMove", &[[stick[0], stick[1] - 50.0]]);
    visit.until("walked", |visit| metres_between(&start, &visit.view()) > 3.0);
    visit.touch("touchEnd", &[]);
    visit.swipe(&[[300.0, 200.0]], &[[200.0, 200.0]]);
    visit.until("turned", |visit| (10.0..90.0).contains(&(visit.view().heading - start.heading).rem_euclid(360.0)));

    // A real field, which is what brings up a phone's keyboard.
    visit.choose("search");
    visit.browser.wait_for("document.activeElement.type == 'search'");
    visit.browser.call("Input.insertText", json!({ "text": query }));
    visit.screenshot("search");
    visit.press("Enter", "Enter");
    visit.until_title_has(&format!("On the way – {found}"));
    visit.browser.wait_for("document.activeElement.type != 'search'");
    visit.screenshot("route");

    // On a walk the game keeps rewriting the address, and may do so before the page hears of a new link.
    let follow = format!("location.hash = 'overview&place=' + encodeURIComponent({})", json!(linked));
    visit.browser.eval(&format!("{{ const was = location.hash; {follow}; history.replaceState(null, '', was) }}"));
    visit.until("in the overview", |visit| visit.link().at.is_some() && visit.link().overview);
    visit.browser.eval("location.hash = location.hash.replace(/place=[^&]*&/, '')");
    visit.until_title_has("Overview – Campus Roam");
    visit.tap(MIDDLE);
    visit.until_title_has(&format!("Overview – {linked}"));
    let height = visit.view().height.unwrap();
    visit.swipe(&[[95.0, 250.0], [295.0, 250.0]], &[[155.0, 250.0], [235.0, 250.0]]);
    visit.until("pinched", |visit| visit.view().height.unwrap() > 1.8 * height);
    visit.screenshot("overview");
    visit.assert_kept_to(host);
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER"]
fn built_in_campus_is_visited_by_keys_and_by_touch() {
    visit("demo", &[&"demo"], ["university libary", "University Library", "Observatory"]);
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER and CAMPUS_TEST_DATA"]
fn real_campus_is_visited_by_keys_and_by_touch() {
    let (map, dem) =
        (support::data("maps/uw-seattle-campus.osm.pbf"), support::data("elevation/seattle-srtm1-4326.tif"));
    visit("campus", &[&map, &"--dem", &dem], ["kane hal", "Kane Hall", "Denny Hall"]);
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER"]
fn a_site_runs_in_a_frame_and_falls_back_on_the_tour_page() {
    let scene = small_scene("");
    let host = Host::publishing(&[&scene.path()]);
    let page = r#"<link rel="icon" href="data:,"><body style="margin: 0">
        <iframe src="./?quality=high#place=way/1" style="width: 1000px; height: 500px; border: 0"></iframe>"#;
    fs::write(host.root.path().join("open-day/campus/framed.html"), page).unwrap();
    let mut visit = Visit::new("framed", [1000, 500]);
    visit.browser.visit(&format!("{}framed.html", host.address));
    visit.browser.wait_for(&format!("frames[0].document.title.includes({})", json!(format!("Walk – {HOSTILE}"))));
    visit.browser.wait_for("frames[0].document.body.dataset.state == 'walkable'");
    assert_eq!(visit.browser.eval("[frames[0].harmed, document.activeElement.tagName]"), json!([null, "BODY"]));
    // The letters for its signs are asked for once the visitor can walk.
    visit
        .browser
        .wait_for("frames[0].performance.getEntriesByType('resource').some(file => file.name.includes('/font-'))");
    visit.screenshot("place");

    visit.browser.eval("frames[0].navigator.clipboard.writeText = async text => { window.copied = text }");
    let copy = "frames[0].document.querySelector('#bar .link').getBoundingClientRect()";
    let copy = visit.browser.eval(&format!("[{copy}.x + 9, {copy}.y + 9]"));
    visit.click(serde_json::from_value(copy).unwrap());
    visit.browser.wait_for(&format!("window.copied?.startsWith('{}#place=way/1&at=')", host.address));
    visit.assert_kept_to(&host);

    let mut old = Browser::start("--disable-3d-apis", PHONE, 1);
    old.visit(&host.address);
    old.wait_for("location.pathname.endsWith('/tour.html') && document.querySelectorAll('.stop').length > 0");
    assert!(!old.requests().iter().any(|address| address.ends_with(".bin")));
}
