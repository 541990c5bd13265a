//! Every script in the right order and the right shapes. These need Noto's or DejaVu's fonts.

use std::fs;

use campus_roam::{
    formats::typeface::{ShapedLine, Typeface},
    geometry::lettering,
    io::{self, fonts::typeface_for, site},
};
use glam::Vec3;

const ARABIC: &str = "مكتبة الجامعة";
const HINDI: &str = "केंद्रीय पुस्तकालय शिक्षा";
const THAI: &str = "สำนักหอสมุดกลางแห่งมหาวิทยาลัยเชียงใหม่";

fn shaped(text: &str) -> ShapedLine {
    let line = typeface_for(text).shape(text);
    assert!(line.glyphs.iter().all(|glyph| glyph.id != 0), "a font for {text} is installed");
    line
}

/// The first letter of each cluster, from left to right.
fn seen(text: &str) -> String {
    let glyphs = shaped(text).glyphs;
    glyphs.chunk_by(|a, b| a.cluster == b.cluster).filter_map(|own| text[own[0].cluster..].chars().next()).collect()
}

#[test]
fn right_to_left_words_run_from_the_right_and_numbers_do_not() {
    assert_eq!(seen("אב 12 גד"), "דג 12 בא");
    assert_eq!(seen("Go to אב גד 12."), "Go to 12 דג בא.");
    assert_eq!(seen("مبنى ١٢"), "١٢ ىنبم");
}

#[test]
fn a_caret_passes_right_to_left_letters_leftward_and_digits_rightward() {
    let text = "אב 12 لا";
    let (line, letters) = (shaped(text), text.chars().count());
    let spans = line.spans(text);
    assert_eq!((spans.len(), spans[0][0], spans[letters - 1][1]), (letters, line.width, 0.0));
    let rightward = text.chars().zip(&spans).filter(|(_, [from, to])| from < to).map(|(letter, _)| letter);
    assert_eq!(String::from_iter(rightward), "12");
}

#[test]
fn brackets_turn_round_with_the_text() {
    let typeface = typeface_for("אב");
    assert_eq!(typeface.shape("א (ב)").glyphs[0].id, typeface.shape("(").glyphs[0].id);
}

#[test]
fn an_arabic_letter_takes_the_form_for_its_place_in_the_word() {
    let mut forms: Vec<u16> = shaped("ههه ه").glyphs.iter().map(|glyph| glyph.id).collect();
    forms.sort_unstable();
    forms.dedup();
    assert_eq!(forms.len(), 5);
}

#[test]
fn a_devanagari_vowel_goes_before_its_consonant_and_conjuncts_form() {
    assert_eq!(shaped("कि").glyphs[1].id, shaped("क").glyphs[0].id);
    assert_eq!(shaped("क्ष").glyphs.len(), 1);
}

#[test]
fn lines_fit_and_never_part_a_letter_from_its_marks() {
    for text in [THAI, HINDI, ARABIC, "清华大学图书馆，位于校园北部。", "one two three"] {
        let typeface = typeface_for(text);
        let lines = typeface.wrap(text, 4.0);
        assert!(lines.len() > 1 && lines.concat().replace(' ', "") == text.replace(' ', ""), "{lines:?}");
        for line in lines {
            assert!(!line.starts_with(unicode_normalization::char::is_combining_mark), "{line}");
            assert!(typeface.shape(line.trim_end_matches(['，', '。'])).width <= 4.01, "{line}");
        }
    }
}

#[test]
fn a_sign_begins_at_the_right_in_arabic_and_survives_invisible_characters() {
    let typeface = typeface_for(ARABIC);
    let [whole, first] = [ARABIC, "مكتبة"].map(|name| lettering::sign(&typeface, name).unwrap());
    let ink_from_right = |board: &image::RgbaImage| -> Vec<i32> {
        let ink = |x: u32| (0..board.height()).map(|y| i32::from(board[(x, y)][0] > 128)).sum::<i32>();
        (0..8).map(|strip| (0..10).map(|x| ink(board.width() - 25 - 10 * strip - x)).sum()).collect()
    };
    let (whole, first) = (ink_from_right(&whole), ink_from_right(&first));
    let difference: i32 = whole.iter().zip(&first).map(|(a, b)| (a - b).abs()).sum();
    assert!(difference * 8 < first.iter().sum(), "{whole:?} {first:?}");
    assert!(lettering::sign(&typeface, "\u{2067}کتاب\u{200c}خانه\u{2069}").is_some());
}

#[test]
fn the_fonts_of_a_site_shape_as_the_installed_ones_do() {
    let text = format!("{ARABIC} ספריה {HINDI} {THAI} 图书馆 ᠮᠣᠩᠭᠣᠯ");
    let (fonts, missing) = site::letters(&text).unwrap();
    assert!(missing.is_empty() && fonts.iter().map(|font| font.bytes.len()).sum::<usize>() < 4 << 20);
    let carried = Typeface::default().with(fonts);
    assert!(lettering::sign(&carried, &text).unwrap() == lettering::sign(&typeface_for(&text), &text).unwrap());
    let mongolian = |typeface: &Typeface| lettering::sign(typeface, "ᠮᠣᠩᠭᠣᠯ").unwrap();
    assert!(mongolian(&carried) == mongolian(&typeface_for(&text)));
}

#[test]
fn vrml_text_is_shaped_with_installed_fonts() {
    let folder = tempfile::tempdir().unwrap();
    let points = |string: &str, style: &str| -> Vec<Vec3> {
        let path = folder.path().join("a.wrl");
        let text = format!("Text {{ string \"{string}\" fontStyle FontStyle {{ {style} }} }}");
        fs::write(&path, format!("#VRML V2.0 utf8\nShape {{ geometry {text} }}")).unwrap();
        let model = io::model::open(&path).unwrap();
        assert!(model.warnings.is_empty(), "{:?}", model.warnings);
        model.meshes[0].positions.clone()
    };
    // Lamed is the one tall Hebrew letter, and comes first.
    for style in ["", "leftToRight FALSE"] {
        let word = points("לבב", style);
        let top = word.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap();
        assert!(word.iter().filter(|point| point.x < top.x).count() > word.len() / 2);
    }
    // A square with a hole has its corners on both rings, whichever way round its font draws them.
    assert!(points("口", "").len() >= 8);
}

#[test]
fn an_accent_looks_the_same_whether_or_not_it_is_stored_with_its_letter() {
    let [one, two] = ["Café", "Cafe\u{301}"].map(|name| lettering::sign(&typeface_for(name), name).unwrap());
    assert!(one == two);
}
