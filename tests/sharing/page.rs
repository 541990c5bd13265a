//! The tour page, in Chromium.

use std::{fs, path::PathBuf, sync::LazyLock};

use serde_json::json;

use super::{CREDIT, HOSTILE, browser::Browser, save_bands, small_scene, stderr};
use crate::support::campus;

const BANDS: [[u8; 3]; 3] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];

/// The first stop is rendered, the second has a spherical photo, and a viewpoint has a cylindrical one.
static PAGE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = small_scene(&format!(
        r#"views.Roof = {{ at = [52.0, 1.0], panorama = "cylinder.png" }}
        [[tours]]
        name = {0}
        stops = [
            {{ title = {0}, text = {0}, photo = "sphere.png", view = {{ at = [52.0, 0.99975], heading = 0 }} }},
            {{ place = "South Hall", panorama = "sphere.png" }},
        ]"#,
        json!(HOSTILE)
    ));
    save_bands(&folder.path().join("sphere.png"), [600, 300], &BANDS);
    save_bands(&folder.path().join("cylinder.png"), [1200, 150], &BANDS);
    let page = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("tour.html");
    let output = campus(&[&"tour", &folder.path(), &"-o", &page, &"--size=1024x512"]);
    assert!(output.status.success(), "{}", stderr(&output));
    page
});

/// Scrolls to a panorama, and returns a script for it.
fn show(browser: &mut Browser, index: usize) -> String {
    let canvas = format!("document.querySelectorAll('canvas')[{index}]");
    browser.eval(&format!("{canvas}.scrollIntoView({{ block: 'center' }})"));
    browser.wait_for(&format!("{canvas}.width > 0 && {}[3] == 255", pixel(&canvas, 0.5)));
    canvas
}

/// A script for the colour halfway across a canvas, and `down` of the way from its top.
fn pixel(canvas: &str, down: f32) -> String {
    format!("{canvas}.getContext('2d').getImageData({canvas}.width / 2, {canvas}.height * {down}, 1, 1).data")
}

fn wait_for_band(browser: &mut Browser, canvas: &str, band: usize) {
    browser.wait_for(&format!("{0}[{band}] > 200 && {0}[({band} + 1) % 3] < 50", pixel(canvas, 0.5)));
}

fn wait_for_facing(browser: &mut Browser, point: &str) {
    browser.wait_for(&format!("document.querySelector('.facing').textContent == 'Facing {point}'"));
}

#[test]
fn the_page_shows_names_as_text_and_turns_with_the_mouse() {
    let mut browser = Browser::open(&PAGE, [1200, 800]);
    for selector in [".kicker", "h1", "nav li", "h2 [dir]", ".text", "#stop-2 .note bdi"] {
        assert_eq!(browser.eval(&format!("document.querySelector('{selector}').textContent")), HOSTILE, "{selector}");
    }
    assert!(browser.eval("document.querySelector('footer').textContent").as_str().unwrap().contains(CREDIT));
    assert_eq!(browser.eval("document.querySelector('.photo').naturalWidth"), 600);
    // Neither stop is near itself, whether its title or its place says what it is of.
    let nearby =
        "[1, 2].map(stop => [...document.querySelectorAll(`#stop-${stop} .note bdi`)].map(name => name.textContent))";
    assert_eq!(browser.eval(nearby), json!([["South Hall"], [HOSTILE]]));

    // The first stop faces a wall, and has open sky to the west.
    let canvas = show(&mut browser, 0);
    let is_sky = format!("{}[2] > 190", pixel(&canvas, 0.1));
    wait_for_facing(&mut browser, "north");
    assert_eq!(browser.eval(&is_sky), false);
    browser.drag(&canvas, [350.0, 0.0], false);
    browser.drag(&canvas, [350.0, 0.0], false);
    wait_for_facing(&mut browser, "west");
    browser.wait_for(&is_sky);

    for own_photo in [1, 2] {
        let canvas = show(&mut browser, own_photo);
        wait_for_band(&mut browser, &canvas, 1);
        browser.drag(&canvas, [-380.0, 200.0], false);
        browser.drag(&canvas, [-380.0, 200.0], false);
        wait_for_band(&mut browser, &canvas, 2);
    }
    browser.assert_is_tidy();
}

#[test]
fn on_a_phone_a_finger_turns_the_view_and_still_scrolls_the_page() {
    let mut browser = Browser::open(&PAGE, [360, 700]);
    let canvas = show(&mut browser, 1);
    let scrolled = browser.eval("scrollY");
    for _ in 0..4 {
        browser.drag(&canvas, [150.0, 0.0], true);
    }
    wait_for_band(&mut browser, &canvas, 0);
    assert_eq!(browser.eval("scrollY"), scrolled);
    browser.drag(&canvas, [0.0, 150.0], true);
    browser.wait_for(&format!("scrollY < {scrolled}"));
    browser.assert_is_tidy();
}

#[test]
fn the_page_works_by_keyboard_and_every_control_has_a_name() {
    let mut browser = Browser::open(&PAGE, [1200, 800]);
    browser.press("Tab", 9);
    browser.press("Enter", 13);
    browser.wait_for("document.activeElement.id == 'stop-1'");
    browser.press("Tab", 9);
    (0..6).for_each(|_| browser.press("ArrowRight", 39));
    assert_eq!(browser.eval("document.querySelector('[role=status]').textContent"), "Facing east");
    browser.press("Home", 36);
    browser.press("Tab", 9);
    browser.press("Enter", 13);
    wait_for_facing(&mut browser, "north-west");

    let tree = browser.call("Accessibility.getFullAXTree", json!({}));
    let nodes = tree["nodes"].as_array().unwrap();
    let names = |role: &str| {
        Vec::from_iter(nodes.iter().filter(|it| it["role"]["value"] == role).map(|it| &it["name"]["value"]))
    };
    for (role, count) in
        [("heading", 4), ("link", 5), ("button", 15), ("image", 2), ("application", 3), ("navigation", 1)]
    {
        let names = names(role);
        assert!(names.len() == count && names.iter().all(|name| name.as_str().unwrap().len() > 3), "{role}: {names:?}");
    }
}

#[test]
fn mistakes_are_named_and_leave_the_old_page() {
    let folder = small_scene("tours = [{ name = 'Open day', stops = [{ place = 'South Hall', photo = 'bad.jpg' }] }]");
    let page = folder.path().join("old.html");
    fs::write(&page, "old").unwrap();
    fs::write(folder.path().join("bad.jpg"), "not a picture").unwrap();
    for (argument, words) in [
        ("--tour=Opne day", "did you mean `Open day`?"),
        ("--size=640x480", "twice as wide"),
        ("--time=teatime", "not a time"),
        ("--size=64x32", "bad.jpg"),
    ] {
        let output = campus(&[&"tour", &folder.path(), &"-o", &page, &argument]);
        assert!(output.status.code() == Some(1) && stderr(&output).contains(words), "{}", stderr(&output));
        assert_eq!(fs::read_to_string(&page).unwrap(), "old");
    }
    assert!(stderr(&campus(&[&"tour", &"demo", &"-otour.gif"])).contains(".mp4 or .html"));
}
