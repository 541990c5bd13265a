//! Categories, pins, cards and the map in the published game, to axe, the keyboard and a finger.

use serde_json::json;

use super::visit::{DESKTOP, Host, PHONE, Visit};
use crate::places::described;

/// The middle of a name on the full map, once it is there.
fn name_on_map(visit: &mut Visit, name: &str) -> [f64; 2] {
    let found = format!("[...document.querySelectorAll('#map span')].find(own => own.textContent == '{name}')");
    visit.browser.wait_for(&format!("!!{found}"));
    let middle = format!("(box => [box.x + box.width / 2, box.y + box.height / 2])({found}.getBoundingClientRect())");
    serde_json::from_value(visit.browser.eval(&middle)).unwrap()
}

fn opened(name: &str, size: [u32; 2]) -> (Host, Visit) {
    let scene = described("id,photo,photo alt\nway/2,front.png,A red door\n", "");
    let (host, mut visit) = (Host::publishing(&[&scene.path()]), Visit::new(name, size));
    visit.open(&format!("{}?quality=low", host.address));
    (host, visit)
}

#[track_caller]
fn assert_sound(visit: &mut Visit, what: &str) {
    visit.snapshot(what);
    assert_eq!(visit.faults(), [""; 0], "{what}");
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER and WEB_TOOLS"]
fn a_chip_leads_to_pins_a_card_and_a_map_that_the_keyboard_moves() {
    let (host, mut visit) = opened("places-desktop", DESKTOP);
    visit.browser.wait_for("document.querySelector('.overlay-labels span')?.textContent == 'Library'");
    visit.choose("Study");
    visit.until_shown(".overlay-pins button");
    assert_sound(&mut visit, "list");
    visit.browser.eval("document.querySelector('.overlay-pins button').id = 'pin'");
    visit.choose("pin");
    visit.browser.wait_for("document.querySelector('#card img[alt=\"A red door\"]')?.naturalWidth == 64");
    let links = visit.browser.eval("[...document.querySelectorAll('#card a')].map(link => link.href)");
    assert_eq!(links, json!(["https://library.example.edu/", "tel:+441632960100"]));
    assert_sound(&mut visit, "card");

    visit.press("m", "KeyM");
    visit.until_shown("#map canvas");
    assert_sound(&mut visit, "map");
    let before = name_on_map(&mut visit, "Hall");
    visit.key("keyDown", "ArrowDown", "ArrowDown");
    visit.key("keyUp", "ArrowDown", "ArrowDown");
    visit.until("moved the map", |visit| name_on_map(visit, "Hall")[1] < before[1] - 1.0);
    visit.browser.wait_for(
        "/^(Near |Hall|Library|Long Pond)/.test(document.querySelector('.overlay [role=status]').textContent)",
    );
    visit.press("Escape", "Escape");
    visit.until_gone("#map");
    visit.assert_kept_to(&host);
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER and WEB_TOOLS"]
fn on_a_phone_the_map_is_dragged_pinched_and_tapped() {
    let (host, mut visit) = opened("places-phone", PHONE);
    visit.choose("Map");
    let (hall, library) = (name_on_map(&mut visit, "Hall"), name_on_map(&mut visit, "Library"));
    visit.swipe(&[[200.0, 500.0]], &[[150.0, 500.0]]);
    visit.until("dragged", |visit| (name_on_map(visit, "Hall")[0] - (hall[0] - 50.0)).abs() < 2.0);
    visit.swipe(&[[150.0, 420.0], [230.0, 420.0]], &[[130.0, 420.0], [250.0, 420.0]]);
    visit.until("pinched", |visit| {
        let apart = name_on_map(visit, "Hall")[0] - name_on_map(visit, "Library")[0];
        (apart / (hall[0] - library[0]) - 1.5).abs() < 0.05
    });

    visit.choose("Toilets");
    visit.browser.wait_for("document.querySelectorAll('.overlay-pins button').length == 3");
    let small = "[...document.querySelectorAll('.overlay-pins button')].some(pin => Math.min(pin.offsetWidth, pin.offsetHeight) < 24)";
    assert_eq!(visit.browser.eval(small), false);
    assert_sound(&mut visit, "map");
    let hall = name_on_map(&mut visit, "Long Pond");
    visit.tap(hall);
    visit.until_title_has("On the way – Long Pond");
    visit.assert_kept_to(&host);
}
