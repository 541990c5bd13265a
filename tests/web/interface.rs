//! The site's HTML interface, in Chromium. The picture is drawn very small, since these tests do not look at it.

use std::sync::{Arc, Mutex, Weak};

use campus_roam::formats::{language::Language, style::Weather};
use serde_json::json;

use super::visit::{Host, Visit};
use crate::sharing::{small_scene, sound::record};

const SMALL_PICTURE: &str = "?quality=low&scale=0.25";
const DESKTOP: [u32; 2] = [1000, 560];
const UPRIGHT: [u32; 2] = [320, 568];
const SIDEWAYS: [u32; 2] = [750, 300];
const MORE: &str = r#"start = { at = [52, 1] }
views.Terrace = { at = [52, 0.9992], heading = 90, panorama = "round.png" }
[[tours]]
name = "Open day"
stops = [
  { place = "South Hall", text = "Use Time and Menu to see this hall at dusk.", photo = "round.png", pause = 600 },
  { place = "way/1" },
]
[[tours]]
name = "Short"
music = "tune.ogg"
stops = [{ place = "way/1", pause = 600, narration = "words.ogg" }]
"#;

/// Tests that run together share it, since publishing takes longer than most of them.
fn host() -> Arc<Host> {
    static SHARED: Mutex<Weak<Host>> = Mutex::new(Weak::new());
    let mut shared = SHARED.lock().unwrap();
    let host = shared.upgrade().unwrap_or_else(|| Arc::new(publish()));
    *shared = Arc::downgrade(&host);
    host
}

/// Its panorama is red in the middle, and blue to the right of that.
fn publish() -> Host {
    let scene = small_scene(MORE);
    let colour = |x, _| image::Rgb(if (96..160).contains(&x) { [200_u8, 0, 0] } else { [0, 0, 200] });
    image::RgbImage::from_fn(256, 128, colour).save(scene.path().join("round.png")).unwrap();
    record(&scene.path().join("tune.ogg"), 300, 1.0);
    record(&scene.path().join("words.ogg"), 1000, 60.0);
    Host::publishing(&[&scene.path(), &"--quality", &"low"])
}

fn arrive(name: &str, size: [u32; 2], language: &str, host: &Host) -> Visit {
    let mut visit = Visit::new(name, size);
    let agent = visit.browser.eval("navigator.userAgent");
    visit.browser.call("Emulation.setUserAgentOverride", json!({ "userAgent": agent, "acceptLanguage": language }));
    visit.open(&format!("{}{SMALL_PICTURE}", host.address));
    visit.until_gone("#cover");
    visit
}

impl Visit {
    fn follow(&mut self, link: &str) {
        self.browser.eval(&format!("location.hash = {}", json!(link)));
    }

    fn type_in(&mut self, text: &str) {
        self.browser.call("Input.insertText", json!({ "text": text }));
    }

    #[track_caller]
    fn until_text(&mut self, selector: &str, part: &str) {
        self.browser
            .wait_for(&format!("!!document.querySelector('{selector}')?.textContent.includes({})", json!(part)));
    }

    /// Presses Tab until the control with this name has the focus, and then Enter. Each stop on the way shows a ring.
    #[track_caller]
    fn tab_to(&mut self, name: &str) {
        const FOCUSED: &str = "(own => ({ name: own.ariaLabel ?? own.textContent, ringed: own == document.body
            || [[own], [own.parentNode], [document.getElementById('screen'), '::after']].map(at => getComputedStyle(...at))
                .some(style => style.outlineStyle != 'none' || style.boxShadow.includes('inset')) }))(document.activeElement)";
        for _ in 0..60 {
            self.browser.press("Tab", 9);
            let focused = self.browser.eval(FOCUSED);
            assert_eq!(focused["ringed"], true, "{focused}");
            if focused["name"].as_str().unwrap().trim() == name {
                return self.browser.press("Enter", 13);
            }
        }
        panic!("Tab never came to {name}");
    }
}

/// Goes through every state of the interface, and looks for faults in each at every size of window and of text.
fn assert_every_state_holds(name: &str, language: &str, sizes: &[([u32; 2], u32)]) {
    let (host, words, mut faults) = (host(), Language::of(language), Vec::new());
    let visit = &mut arrive(name, sizes[0].0, language, &host);
    let frame = visit.browser.eval("[document.documentElement.lang, document.dir]");
    assert_eq!(frame, json!([language, words.direction()]));
    let mut check = |visit: &mut Visit, state: &str, selector: &str| {
        visit.until_shown(selector);
        for &(size, text) in sizes.iter().rev() {
            visit.resize(size, text);
            let case = format!("{}x{}-{text}-{state}", size[0], size[1]);
            faults.extend(visit.faults().into_iter().map(|fault| format!("{case}: {fault}")));
            visit.snapshot(&case);
        }
    };
    let choose = |visit: &mut Visit, id: &str| visit.choose(&words.text(id));

    check(visit, "start", "#welcome");
    visit.choose("search");
    visit.type_in("hall");
    check(visit, "search", "#results");
    choose(visit, "directions");
    check(visit, "directions", "#directions .steps");
    visit.follow("place=South Hall");
    check(visit, "card", "#card");
    visit.follow("place=Sou");
    check(visit, "suggestions", "#suggestions");
    visit.follow("at=52,1");
    visit.until_gone(".sheet");
    visit.follow("view=Moon");
    check(visit, "failure", "#failure p");
    for (state, entry) in
        [("time", "menu-time"), ("settings", "menu-settings"), ("help", "menu-controls"), ("tours", "menu-tours")]
    {
        choose(visit, "bar-menu");
        visit.until_text("#panel h2", &words.text("bar-menu"));
        if state == "time" {
            check(visit, "menu", "#panel");
            visit.follow("at=52,1");
            visit.until_gone("#failure p, #panel");
            choose(visit, "bar-menu");
        }
        choose(visit, entry);
        visit.until_text("#panel h2", &words.text(entry));
        check(visit, state, "#panel");
    }
    visit.choose("Open day");
    check(visit, "tour", "#player img");
    choose(visit, "key-next-stop");
    visit.until_text("#player h2", "harmed");
    choose(visit, "tour-leave");
    check(visit, "resume", "#resume");
    choose(visit, "bar-map");
    check(visit, "map", "#map");
    choose(visit, "bar-menu");
    choose(visit, "menu-views");
    visit.choose("Terrace");
    check(visit, "panorama", "#photo");
    choose(visit, "photo-close");
    visit.until_gone("#photo");

    visit.browser.eval("navigator.clipboard.writeText = () => Promise.reject()");
    choose(visit, "bar-menu");
    choose(visit, "copy-link");
    check(visit, "share", "dialog");
    choose(visit, "page-done");
    assert_eq!(visit.browser.eval("window.harmed"), json!(null));
    visit.assert_kept_to(&host);

    visit.browser.eval("campus.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
    visit.until_text("#status", &words.text("cover-lost"));
    check(visit, "lost", "#reload");
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER and WEB_TOOLS"]
fn every_state_is_accessible_on_a_desktop() {
    assert_every_state_holds("states", "en", &[(DESKTOP, 1), (DESKTOP, 2)]);
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER and WEB_TOOLS"]
fn every_state_is_accessible_on_the_smallest_phones_with_the_longest_words() {
    assert_every_state_holds("states-de", "de", &[(UPRIGHT, 1), (UPRIGHT, 2), (SIDEWAYS, 1), (SIDEWAYS, 2)]);
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER and WEB_TOOLS"]
fn every_state_is_accessible_from_right_to_left() {
    assert_every_state_holds("states-ar", "ar", &[(UPRIGHT, 1), (SIDEWAYS, 1), (DESKTOP, 1)]);
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER"]
fn keys_the_mouse_and_the_browsers_own_controls_work_on_a_desktop() {
    let host = host();
    let visit = &mut arrive("keys", DESKTOP, "en", &host);
    assert_eq!(visit.browser.eval("campus.width"), DESKTOP[0]);

    // By keys alone, with each outcome announced.
    visit.press("/", "Slash");
    visit.type_in("south");
    visit.until_text("#spoken[role=status]", "1 result");
    visit.tab_to("Directions");
    visit.until_text("#spoken", "1 min");
    visit.tab_to("Walk there");
    visit.until_text("#news[role=status]", "arrived at South Hall");
    visit.tab_to("Menu");
    visit.browser.wait_for("document.activeElement.id == 'panel-title'");
    visit.tab_to("Time and weather");
    visit.until_text("#panel h2", "Time and weather");
    visit.tab_to("Foggy");
    visit.until("foggy", |visit| visit.link().weather == Some(Weather::Foggy));
    visit.tab_to("21 December");
    visit.until("in December", |visit| visit.link().time.is_some_and(|time| time.contains("-12-21")));
    visit.press("Escape", "Escape");
    visit.browser.wait_for("document.activeElement.textContent == 'Menu'");
    visit.follow("view=Moon");
    visit.until_text("#failure[role=alert]", "no view named");

    // Back closes the map, and then returns to the last place as it was.
    visit.follow("place=way/1&time=2027-06-01T12:00&weather=clear");
    visit.until_gone("#failure p");
    visit.choose("Map");
    visit.until_shown("#map");
    visit.browser.eval("history.back()");
    visit.until_gone("#map");
    assert_eq!(visit.link().place.as_deref(), Some("way/1"));
    visit.browser.eval("history.back()");
    visit.until_title_has("Walk – South Hall");
    visit.until("back in the fog", |visit| visit.link().weather == Some(Weather::Foggy));
    assert!(visit.link().time.unwrap().contains("-12-21"));

    // A click leaves the keys with the game. Once the browser has freed the mouse, one press captures it again.
    visit.choose("Walk");
    for _ in 0..2 {
        visit.press("f", "KeyF");
        visit.browser.wait_for("document.pointerLockElement == campus");
        visit.browser.eval("document.exitPointerLock()");
        visit.browser.wait_for("!document.pointerLockElement && campus.style.cursor != 'none'");
    }

    visit.choose("Menu");
    visit.choose("Full screen");
    visit.browser.wait_for("document.fullscreenElement?.contains(bar) == true");
    visit.choose("Menu");
    visit.choose("Full screen");
    visit.browser.wait_for("!document.fullscreenElement");

    // A key is changed from the list, though the list has the focus.
    visit.press("F1", "F1");
    visit.browser.wait_for("document.activeElement.id == 'panel-title'");
    visit.tab_to("Step left A");
    visit.until_text("#panel [aria-current]", "Press a key");
    visit.press("x", "KeyX");
    visit.browser.wait_for("document.activeElement.textContent.trim() == 'Step left X'");

    visit.follow("view=Terrace");
    visit.choose("Look around the photo");
    let middle =
        |visit: &mut Visit| image::load_from_memory(&visit.snapshot("photo")).unwrap().into_rgb8()[(500, 200)].0;
    visit.until("shown the photo's middle", |visit| matches!(middle(visit), [180..=255, _, 0..30]));
    visit.browser.drag("photo", [-440.0, 0.0], false);
    visit.choose("Turn right");
    visit.until("turned in the photo", |visit| matches!(middle(visit), [0..30, _, 180..=255]));
    visit.browser.eval("history.back()");
    visit.until_gone("#photo");
    visit.assert_kept_to(&host);
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER and WEB_TOOLS"]
fn sheets_fingers_the_notch_and_the_keyboard_work_on_a_phone() {
    let host = host();
    let visit = &mut arrive("touch", UPRIGHT, "en", &host);
    let edge = |visit: &mut Visit, selector: &str, side: &str| {
        visit
            .browser
            .eval(&format!("document.querySelector('{selector}').getBoundingClientRect().{side}"))
            .as_f64()
            .unwrap()
    };
    visit.browser.call("Emulation.setSafeAreaInsetsOverride", json!({ "insets": { "top": 47, "bottom": 34 } }));
    visit.until("clear of the notch", |visit| {
        edge(visit, "#top", "top") >= 47.0 && edge(visit, "#bar", "bottom") <= 534.0
    });

    // A second finger presses a button while the first holds the stick, and a long press presses one once.
    let (start, stick, fly) = (visit.view(), visit.spot_of("stick"), visit.spot_of("Fly"));
    let pushed = [stick[0] + 40.0, stick[1]];
    visit.touch("touchStart", &[stick]);
    visit.touch("touchMove", &[pushed]);
    visit.until("moved", |visit| visit.view().at != start.at);
    visit.touch("touchStart", &[pushed, fly]);
    visit.browser.call(
        "Input.dispatchTouchEvent",
        json!({ "type": "touchEnd", "touchPoints": [{ "id": 1, "x": fly[0], "y": fly[1] }] }),
    );
    visit.until_title_has("Fly");
    visit.touch("touchEnd", &[]);
    let menu = visit.spot_of("Menu");
    visit.touch("touchStart", &[menu]);
    visit.browser.eval("new Promise(later => setTimeout(later, 1200))");
    visit.touch("touchEnd", &[]);
    visit.choose("Settings");
    visit.until_text("#panel h2", "Settings");

    // A sheet folds to its buttons, which leaves room for the stick.
    visit.follow("place=South Hall");
    visit.until_shown("#card .body");
    visit.choose("Show less");
    visit.until_gone("#card .body");
    assert!(visit.shows("#card .primary") && visit.shows("#stick"));
    assert_eq!(visit.faults(), [""; 0]);

    // A keyboard covers the bottom of the page without making it any smaller.
    visit.choose("search");
    visit.browser.eval(
        "Object.defineProperty(visualViewport, 'height', { value: 290, configurable: true });
        visualViewport.dispatchEvent(new Event('resize'))",
    );
    visit.type_in("university");
    visit.until_shown("#result-1");
    assert!(edge(visit, "#top", "bottom") <= 290.0 && edge(visit, "#result-0", "bottom") <= 290.0);
    assert_eq!(visit.faults(), [""; 0]);
    visit.snapshot("keyboard");
    visit.browser.eval("delete visualViewport.height; visualViewport.dispatchEvent(new Event('resize'))");

    visit.choose("Close");
    visit.follow("tour");
    visit.until_text("#spoken", "Use Time and Menu");
    visit.choose("Time");
    visit.until_text("#panel h2", "Time and weather");
    assert!(visit.link().tour.is_some());
    visit.assert_kept_to(&host);
}

#[test]
#[ignore = "needs CAMPUS_WEB_VIEWER"]
fn a_tour_is_narrated_over_quieter_music_until_it_is_paused_or_left() {
    const PLAYERS: &str = "[...document.querySelectorAll('audio')]";
    let (host, words) = (host(), Language::of("en"));
    let visit = &mut arrive("sound", DESKTOP, "en", &host);
    visit.choose("Menu");
    visit.choose(&words.text("menu-tours"));
    visit.choose("Short");
    visit.browser.wait_for(&format!("{PLAYERS}.filter(own => own.currentTime > 0 && !own.paused).length == 2"));
    let heard = visit.browser.eval(&format!("{PLAYERS}.map(own => [own.loop, own.volume < 1, own.duration > 50])"));
    assert_eq!(heard, json!([[true, true, false], [false, false, true]]));
    visit.choose(&words.text("tour-pause"));
    visit.browser.wait_for(&format!("{PLAYERS}.every(own => own.paused)"));
    visit.choose(&words.text("tour-leave"));
    visit.browser.wait_for(&format!("{PLAYERS}.length == 0"));
    visit.assert_kept_to(&host);
}
