//! The directory and the tours' pages: with scripts off, without WebGL2, and to axe.

use std::{fs, sync::LazyLock};

use serde_json::json;
use tempfile::TempDir;

use super::{
    files_in, publish,
    visit::{DESKTOP, Host, faults},
};
use crate::{
    places::described,
    sharing::{HOSTILE, browser::Browser, stderr},
};

const SMALLEST: [u32; 2] = [320, 568];
const SCENE: &str = r#"languages = { offered = ["en", "ar"] }
[[tours]]
name = "Open day"
stops = [{ place = "Library" }, { place = "Hall" }]
[[tours]]
name = { en = "By the water", ar = "قرب الماء" }
stops = [{ place = "Nowhere at all" }, { place = "Boathouse" }, { place = "Long Pond" }]
"#;

static SITE: LazyLock<TempDir> = LazyLock::new(|| {
    let hostile = HOSTILE.replace('"', "\"\"");
    let table = format!(
        "id,name,in,description,photo,photo alt,hours,links,category\n\
         way/2,,,,front.png,\"{hostile}\",24/7,,\nway/3,,,,,,off,,\n\
         ,\"{hostile}\",Hall,\"{hostile}\",,,\"{hostile}\",\"{hostile} https://example.edu/\"\"><b>\",\"{hostile}\"\n"
    );
    let site = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let output = publish(described(&table, SCENE).path(), site.path());
    assert!(output.status.success(), "{}", stderr(&output));
    site
});

fn without_3d(size: [u32; 2]) -> (Host, Browser) {
    let root = TempDir::new().unwrap();
    let folder = root.path().join("open-day/campus");
    fs::create_dir_all(&folder).unwrap();
    files_in(SITE.path()).iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
    (Host::serving(root), Browser::start("--disable-gpu --disable-3d-apis", size, 1))
}

#[test]
fn every_tour_and_the_directory_have_a_page_in_each_language_and_no_link_is_dead() {
    let files = files_in(SITE.path());
    let pages = Vec::from_iter(files.keys().map(String::as_str).filter(|name| name.ends_with(".html")));
    assert_eq!(
        pages,
        ["index.html", "places.ar.html", "places.html", "tour-2.ar.html", "tour-2.html", "tour.ar.html", "tour.html"]
    );
    let text = |name: &str| String::from_utf8_lossy(&files[name]).into_owned();
    for page in pages {
        let html = text(page);
        let links = html
            .split("<a ")
            .skip(1)
            .filter_map(|tag| tag.split('>').next()?.split("href=\"").nth(1)?.split('"').next());
        let inner: Vec<&str> = links.filter(|link| !link.contains(':') && !link.starts_with("./")).collect();
        for link in &inner {
            let (file, id) = link.split_once('#').unwrap_or((link, ""));
            let target = text(if file.is_empty() { page } else { file });
            assert!(id.is_empty() || target.contains(&format!("id=\"{id}\"")), "{page} links to {link}");
        }
        assert!(
            inner.iter().any(|link| link.starts_with("places.")) && inner.iter().any(|link| link.starts_with("tour.")),
            "{page}"
        );
        assert!(page == "index.html" || html.contains("href=\"./#"), "{page} does not lead to the game");
    }
    assert!(text("tour-2.ar.html").contains("قرب الماء") && text("places.ar.html").contains(r#"dir="rtl""#));
}

#[test]
fn with_scripts_off_the_directory_has_every_card_and_a_link_lands_on_one() {
    let (host, mut browser) = without_3d(SMALLEST);
    browser.call("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    browser.visit(&format!("{}places.html#place=way/2", host.address));
    let titles = browser.eval("[...document.querySelectorAll('h2, h3')].map(heading => heading.textContent)");
    let toilets = "Toilets";
    let expected = [
        "Food",
        "Boathouse",
        "Footnote",
        "Study",
        "Library",
        toilets,
        toilets,
        toilets,
        toilets,
        "</title></script><img src=x onerror=\"window.harmed=1\"> &amp",
    ];
    assert_eq!(titles.as_array().unwrap()[..expected.len()], expected);
    assert!(
        ["Hall", "Long Pond", HOSTILE].iter().all(|name| titles.as_array().unwrap().contains(&json!(name))),
        "{titles}"
    );
    let card = browser.eval("document.querySelector(':target').innerText");
    for part in
        ["Books.", "library.example.edu", "Every day: all day", "Partly wheelchair accessible", "Footnote", "15 m high"]
    {
        assert!(card.as_str().unwrap().contains(part), "{part} is not in {card}");
    }
    assert_eq!(browser.eval("Math.abs(document.querySelector(':target').getBoundingClientRect().top) < 40"), true);
    assert_eq!(browser.eval("document.querySelector(':target img').alt"), HOSTILE);
    assert_eq!(browser.eval("document.querySelector('img[src=x], b')"), json!(null));
}

#[test]
fn without_webgl_a_link_lands_on_its_place_or_its_stop() {
    let (host, mut browser) = without_3d(DESKTOP);
    for (link, page, heading) in [
        ("#place=way/3&at=0.0001,0.0009&heading=10", "places.html", "Hall"),
        ("?place=long+pond", "places.html", "Long Pond"),
        ("#from=way/2&to=node/28", "places.html", "Boathouse"),
        ("#tour&stop=2", "tour.html", "2 Hall"),
        ("#tour=By%20the%20water&stop=2", "tour-2.html", "2 Long Pond"),
    ] {
        browser.visit(&format!("{}{link}", host.address));
        let landed = format!("document.querySelector(':target :is(h2, h3)')?.textContent == '{heading}'");
        browser.wait_for(&format!("location.pathname.endsWith('/{page}') && {landed}"));
        assert_eq!(browser.eval("[...document.querySelectorAll('.game')].some(link => link.checkVisibility())"), false);
    }
    browser.assert_had_no_error();
}

#[test]
fn the_directory_narrows_as_one_types_and_says_what_is_open() {
    let (host, mut browser) = without_3d(SMALLEST);
    browser.visit(&format!("{}places.html", host.address));
    assert_eq!(
        browser.eval("[...document.querySelectorAll('[data-changes] strong')].map(own => own.textContent)"),
        json!(["Open now", "Closed now"])
    );
    browser.eval("document.querySelector('input').focus()");
    browser.call("Input.insertText", json!({ "text": "CAFÉ" }));
    let shown = "[...document.querySelectorAll('h2, h3, [role=status]')].filter(own => own.checkVisibility()).map(own => own.textContent)";
    assert_eq!(browser.eval(shown), json!(["Places found: 2", "Food", "Boathouse", "Footnote"]));
}

#[test]
#[ignore = "needs WEB_TOOLS"]
fn the_pages_pass_axe_and_their_maps_can_be_read_and_touched_at_any_size() {
    for size in [SMALLEST, DESKTOP] {
        let (host, mut browser) = without_3d(size);
        for (page, scheme, text) in [
            ("places.html", "light", 100),
            ("places.ar.html", "dark", 200),
            ("tour.html", "dark", 100),
            ("tour-2.ar.html", "light", 200),
        ] {
            browser.call(
                "Emulation.setEmulatedMedia",
                json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] }),
            );
            browser.visit(&format!("{}{page}", host.address));
            browser.eval(&format!("document.documentElement.style.fontSize = '{text}%'"));
            assert_eq!(faults(&mut browser), [""; 0], "{page}");
            assert_eq!(
                browser.eval("document.documentElement.scrollWidth"),
                browser.eval("document.documentElement.clientWidth"),
                "{page}"
            );
            let small = "[...document.querySelectorAll('.names span')].filter(own => parseFloat(getComputedStyle(own).fontSize) < 12).length \
                + [...document.querySelectorAll('.pin')].filter(own => own.offsetWidth < 24).length";
            assert_eq!(
                (browser.eval(small), browser.eval("Boolean(window.harmed)")),
                (json!(0), json!(false)),
                "{page}"
            );
        }
        browser.assert_had_no_error();
    }
}
