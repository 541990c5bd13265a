//! A site in a scene's brand and languages.

use std::io::Read;

use campus_roam::io::site;
use lzma_rust2::LzmaReader;
use tempfile::TempDir;

use super::{files_in, publish};
use crate::{brand::branded, sharing::stderr};

#[test]
fn a_branded_site_has_its_links_its_preview_its_languages_and_its_font_in_a_file() {
    let (scene, folder) = (branded(&[("banners = false", "")]), TempDir::new().unwrap());
    let output = publish(scene.path(), folder.path());
    assert!(output.status.success(), "{}", stderr(&output));
    let files = files_in(folder.path());
    let named = |start: &str| files.iter().find(|(name, _)| name.starts_with(start)).unwrap();
    let own = std::fs::read(scene.path().join("blocks.ttf")).unwrap();
    let ((font, _), (cover, _)) = (files.iter().find(|(_, bytes)| **bytes == own).unwrap(), named("cover-"));
    for (page, address) in [("index.html", ""), ("tour.html", "tour.html")] {
        let html = String::from_utf8_lossy(&files[page]);
        for part in [
            r#"<html lang="cy""#,
            "--brand: #4b2e83;",
            r#"href="https://example.edu/""#,
            r#"href="mailto:admissions@example.edu" target="_top">Gwneud cais<"#,
            "h1 { letter-spacing: .02em; }",
            &format!("src: url({font})"),
            &format!(r#""og:image" content="https://example.edu/tour/{cover}""#),
            &format!(r#""og:url" content="https://example.edu/tour/{address}""#),
        ] {
            assert!(html.contains(part), "{page} lacks {part}");
        }
        assert!(!html.contains("data:font"));
    }
    let front = String::from_utf8_lossy(&files["index.html"]);
    assert!(front.contains(r#""og:description" content="A college that never changes.""#));

    let mut pack = Vec::new();
    LzmaReader::new_mem_limit(&named("campus-").1[..], u32::MAX, None).unwrap().read_to_end(&mut pack).unwrap();
    assert!(!String::from_utf8_lossy(&pack).contains("A note for translators"));
    let (scene, _) = site::unpack(&pack).unwrap();
    let welsh = scene.languages.negotiate(&["de"]);
    assert_eq!((scene.languages.codes(), &*welsh.name()), (vec!["cy", "en", "zh"], "Cymraeg"));
    assert_eq!(scene.campus.name_in(&welsh), "Coleg Rhewedig");
    assert_eq!(scene.campus.buildings[0].names.name_in(&welsh), Some("Llyfrgell"));
}

#[test]
fn arabic_signs_take_a_font_that_is_made_for_arabic() {
    let (fonts, missing) = site::letters("مكتبة الجامعة").unwrap();
    assert!(missing.is_empty() && fonts.iter().map(|font| font.bytes.len()).sum::<usize>() < 300_000);
}
