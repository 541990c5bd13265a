//! A scene's own languages and texts.

use std::fs;

use campus_roam::{
    formats::language::Language,
    io::scene::{self as scenes, OpenRequest},
};

use super::scene;
use crate::support;

fn refusal(more: &str, files: &[(&str, &str)]) -> String {
    let folder = scene(more, files);
    let request = OpenRequest { path: folder.path().to_owned(), ..OpenRequest::default() };
    format!("{:#}", scenes::load(&request, &|_, _| {}).unwrap_err())
}

#[test]
fn a_scene_adds_a_language_and_changes_messages_of_others() {
    let files = [
        ("he.ftl", "language-name = עברית\nkind-cafe = בית קפה\n"),
        ("en.ftl", "kind-lift = elevator\n"),
        ("de.ftl", "kind-cafe = Kaffeehaus\n"),
    ];
    let folder = scene(r#"languages.files = { he = "he.ftl", en = "en.ftl", de = "de.ftl" }"#, &files);
    let scene = support::open(folder.path(), &[]);
    assert_eq!(scene.campus.report.warnings, [""; 0]);
    let kinds = |code| ["cafe", "lift"].map(|kind| scene.languages.negotiate(&[code]).kind(kind));
    assert_eq!(
        ["he-IL", "en-US", "de"].map(kinds),
        [["בית קפה", "elevator"], ["cafe", "elevator"], ["Kaffeehaus", "Aufzug"]]
    );
    assert!(scene.languages.negotiate(&["he"]).is_right_to_left());
    assert!(scene.languages.choices().contains(&("he".to_owned(), "עברית".to_owned())));
    assert_eq!(Language::of("de").kind("cafe"), "Café");
}

#[test]
fn only_the_offered_languages_are_chosen_and_the_first_is_for_everyone_else() {
    let languages = support::open(scene(r#"languages.offered = ["zh", "en"]"#, &[]).path(), &[]).languages;
    assert_eq!(
        [["de", "en-GB"], ["de", "fr"]].map(|wanted| languages.negotiate(&wanted).code().to_owned()),
        ["en", "zh"]
    );
}

#[test]
fn a_mistake_in_a_language_names_its_file_and_line() {
    let own = r#"languages.files.cy = "cy.ftl""#;
    let deep = format!("a = {}", "{ ".repeat(100_000));
    for (more, text, expected) in [
        (own, "metres = m\n\nminutes = { $minutes munud\nkind-bar = bar\n", "cy.ftl:3: this is not Fluent"),
        (own, "metres = m\nkind cafe = caffi\n", "cy.ftl:2: this is not Fluent"),
        (own, &deep, "cy.ftl:1: too many brackets"),
        (r#"languages.files.cy = "cy.flt""#, "", "did you mean `cy.ftl`?"),
        (r#"languages.files.welsh = "cy.ftl""#, "", "scene.toml:3: `welsh` is not the code of a language"),
        (r#"languages.offered = ["cy"]"#, "", "scene.toml:3: there is no language `cy`"),
        (r#"name = { english = "Hall" }"#, "", "scene.toml:3: `english` is not the code of a language"),
    ] {
        let message = refusal(more, &[("cy.ftl", text)]);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_message_that_can_never_show_gets_a_warning_and_english_stands_in() {
    let text = "route-arive = cyrraedd\nmetres = { $meters } metr\nhelper = i\nroute-depart = { helper } { $point }\n";
    let scene = support::open(scene(r#"languages.files.cy = "cy.ftl""#, &[("cy.ftl", text)]).path(), &[]);
    let [first, second] = &scene.campus.report.warnings[..] else { panic!("{:?}", scene.campus.report.warnings) };
    assert!(first.contains("cy.ftl:1:") && first.contains("did you mean `route-arrive`?"), "{first}");
    assert!(second.contains("cy.ftl:2:") && second.contains("did you mean `metres`?"), "{second}");
    assert_eq!(scene.languages.negotiate(&["cy"]).distance(20.0), "20 m");
}

#[test]
fn a_language_from_outside_the_folder_is_not_passed_on() {
    let elsewhere = scene("", &[("cy.ftl", "language-name = Cymraeg\n")]);
    let folder = scene(&format!("languages.files.cy = {:?}", elsewhere.path().join("cy.ftl")), &[]);
    let error = support::open(folder.path(), &[]).ensure_confined().unwrap_err().to_string();
    assert!(error.contains("outside its folder") && error.contains("cy.ftl"), "{error}");
}

#[test]
fn editing_a_stop_keeps_its_translations() {
    let stop = "[[tours]]\nname = \"Day\"\n[[tours.stops]]\nplace = \"老馆\"\ntitle.en = \"Hall\"\ntitle.zh = \"礼堂\" # Checked.\n";
    let folder = scene(stop, &[]);
    let mut scene = support::open(folder.path(), &[]);
    scene.file.tours[0].stops[0].title.as_mut().unwrap().set_first("Great Hall");
    scene.save().unwrap();
    assert!(
        fs::read_to_string(folder.path().join("scene.toml")).unwrap().ends_with(&stop.replace("Hall", "Great Hall"))
    );
}
