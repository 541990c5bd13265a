//! Choosing a language, and what follows from it.

use campus_roam::formats::language::{Language, Languages, LocalText, without_isolation};

#[test]
fn the_first_wanted_language_that_there_is_wins_whatever_its_region() {
    let chosen = |wanted: &[&str]| Languages::default().negotiate(wanted).code().to_owned();
    assert_eq!(chosen(&["nl-BE", "fr-BE", "en"]), "fr");
    assert_eq!(chosen(&["de_AT.UTF-8"]), "de");
    assert_eq!(chosen(&["zh-Hans-CN", "en-US"]), "zh");
    assert_eq!(chosen(&["es-419"]), "es");
    assert_eq!(chosen(&["en-GB", "ar"]), "en");
    assert_eq!(chosen(&["C", "", "und", "?", "ja"]), "en");
    assert_eq!(chosen(&[]), "en");
}

#[test]
fn numbers_and_lists_are_written_as_the_language_writes_them() {
    assert_eq!([419.6, 999.6, 1260.0].map(|metres| Language::default().distance(metres)), ["420 m", "1 km", "1.3 km"]);
    assert_eq!(Language::of("de").distance(1260.0), "1,3 km");
    assert_eq!(Language::of("zh").minutes(0.2), "1 分钟");
    assert_eq!(Language::of("es").list_with_and(["a", "b", "c"].map(String::from)), "a, b y c");
}

#[test]
fn a_name_is_isolated_only_where_it_runs_against_the_sentence() {
    let pair = |code, second: &str| Language::of(code).list(["قاعة".to_owned(), second.to_owned()]);
    assert_eq!(pair("ar", "Hall (East)"), "قاعة، \u{2068}Hall (East)\u{2069}");
    assert_eq!(without_isolation(&pair("ar", "Hall")), "قاعة، Hall");
    assert_eq!(pair("ar", "مكتبة"), "قاعة، مكتبة");
    assert_eq!(pair("en", "Hall"), "قاعة, Hall");
    assert_eq!(["ar", "zh"].map(|code| Language::of(code).direction()), ["rtl", "ltr"]);
}

#[test]
fn a_name_is_in_the_readers_language_or_else_in_letters_that_they_can_read() {
    let translations = [("zh-Latn", "Tushuguan"), ("zh-Hant", "圖書館"), ("en", "Library"), ("fr", "Bibliothèque")];
    let translations = translations.map(|(code, name)| (code.to_owned(), name.to_owned()));
    let name = |code, local| Language::of(code).name_among(Some(local), &translations).unwrap();
    assert_eq!(
        ["zh", "en", "fr", "ar"].map(|code| name(code, "图书馆")),
        ["图书馆", "Library", "Bibliothèque", "Library"]
    );
    assert_eq!(name("de", "Biblioteca"), "Biblioteca");
    assert_eq!(Language::default().name_among(Some("图书馆"), &translations), Some("图书馆"));
}

#[test]
fn a_scenes_text_is_a_string_or_a_table_and_survives_being_stored() {
    for (written, chinese, german) in [
        (r#""Hall""#, "Hall", "Hall"),
        (r#"{"zh":"礼堂","en":"Hall"}"#, "礼堂", "Hall"),
        (r#"{"fr":"Aula"}"#, "Aula", "Aula"),
    ] {
        let text: LocalText = serde_json::from_str(written).unwrap();
        assert_eq!([text.get(&Language::of("zh")), text.get(&Language::of("de"))], [chinese, german]);
        assert_eq!(serde_json::to_string(&text).unwrap(), written);
        assert_eq!(postcard::from_bytes::<LocalText>(&postcard::to_allocvec(&text).unwrap()).unwrap(), text);
    }
    let error = serde_json::from_str::<LocalText>(r#"{"english":"Hall"}"#).unwrap_err();
    assert!(error.to_string().contains("`english` is not the code of a language"), "{error}");
}
