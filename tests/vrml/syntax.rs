//! The text itself, as people and exporters write it.

use std::io::Write;

use super::*;

const PLAIN: &str = "#VRML V2.0 utf8
Transform { translation 1 2 3 children [ # a comment
  Shape { geometry IndexedFaceSet { coord Coordinate { point [ 0 0 0, 1.5 0 0, 0 1 0 ] } coordIndex [ 0 1 2 -1 ] } }
] }";

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(PLAIN.as_bytes()).unwrap();
    let utf16 = "\u{feff}".encode_utf16().chain(PLAIN.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let retyped = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("#VRML", "\u{feff}#VRML"),
        ("#VRML V2.0", "\n #vrml v2.0"),
        (" [ ", "["),
        ("1 2 3", "+1.,0x2,.3E+1"),
        ("1 2 3", "[1 2 3]"),
        ("1.5 0 0", "1.5#\n0 0"),
        ("0 1 2 -1", "0, 1.0, 2"),
        ("2 -1", "2 -1 -1"),
        ("Shape", "DEF  Shape"),
        ("Shape", "DEF 3d-box.001 DEF b Shape"),
        ("\n] }", "], },\0\x1a"),
    ];
    let retyped = retyped.map(|(from, to)| PLAIN.replace(from, to).into_bytes());
    for bytes in retyped.into_iter().chain([gzip.finish().unwrap(), utf16]) {
        let model = read_bytes(&bytes).unwrap();
        assert_bounds(&model, [1.0, 2.0, 3.0], [2.5, 3.0, 3.0]);
        assert_eq!((model.stats().triangles, model.warnings.len()), (1, 0));
    }
}

#[test]
fn names_and_strings_keep_their_letters_and_no_encoding_is_guessed() {
    let text =
        b"#VRML V2.0 utf8\nDEF T\xfcr Viewpoint {} Viewpoint { description \"a \\\"b\\\" # c:\\d\\\\ \xc3\xa9\" }";
    let model = read_bytes(text).unwrap();
    assert!(model.warnings[0].contains(":2:6: this is not UTF-8"), "{:?}", model.warnings);
    let names: Vec<_> = model.viewpoints.into_iter().map(|view| view.name).collect();
    assert_eq!(names, ["T%FCr", r#"a "b" # c:\d\ é"#]);
}

#[test]
fn a_nan_from_windows_does_not_turn_the_rest_of_its_line_into_a_comment() {
    for nan in ["-1.#IND", "1.#QNAN0", "nan", "-inf"] {
        let model = read_beside(&format!("Transform {{ translation 1 {nan} 3 children {BOX} }}"), &[]).unwrap();
        assert_bounds(&model, [0.0, -1.0, 2.0], [2.0, 1.0, 4.0]);
        assert_eq!(model.warnings, ["a.wrl:2:27: infinite and undefined numbers are read as 0"]);
    }
}

#[test]
fn children_are_kept_without_their_field_or_in_two() {
    assert_eq!(world(&format!("Group {{ {BOX} children {BOX} children [ {BOX} ] }}")).stats().triangles, 36);
}

#[test]
fn errors_give_file_line_column_and_cause() {
    for (text, expected) in [
        ("Group {\n  children [\n", "a.wrl:4:1: expected a node or `]` in `children`, but the file ends"),
        ("Transform {\n  translation 1 2\n}", "a.wrl:3:15: `translation` takes 3, not 2 numbers"),
        ("Transform { scale 1 2x 3 }", "a.wrl:2:21: expected a number, but found `2x`"),
        ("Coordinate { point [ 1 2 3, 4 5 ] }", "a.wrl:2:22: `point` takes numbers in sets of 3, and has 5"),
        ("IndexedFaceSet { coordIndex [ 0 1.5 ] }", "a.wrl:2:33: expected a whole number"),
        ("IndexedFaceSet { solid maybe }", "a.wrl:2:24: expected TRUE or FALSE, but found `maybe`"),
        ("WorldInfo { title \"é }", "a.wrl:2:19: this string is never closed"),
        ("WorldInfo { title \"é\" ] }", "a.wrl:2:23: expected a field of WorldInfo or `}`, but found `]`"),
        ("Group {} }", "a.wrl:2:10: expected a node, but found `}`"),
        ("Group children []", "a.wrl:2:7: expected `{` to begin a node of type `Group`"),
        ("PROTO P [ field Float x 1 ] {}", "a.wrl:2:17: expected a field's type"),
        ("ROUTE a.b c.d", "a.wrl:2:11: expected TO"),
    ] {
        let message = refusal(text);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn decimal_commas_are_named_and_not_misread() {
    assert!(refusal("Material { diffuseColor 0,8 0,5 1 }").contains("decimal point"));
    assert!(refusal("Coordinate { point [ 0,5 -1,25 2,5, 1,5 1,5 1,5 ] }").contains("decimal point"));
    assert_eq!(mesh("PointSet { coord Coordinate { point [ 0,5,1 2,5,1 0 0 0,1 1 1 ] } }").positions.len(), 4);
}

#[test]
fn other_formats_are_named() {
    let message = |bytes: &[u8]| format!("{:#}", read_bytes(bytes).unwrap_err());
    let old = message(b"#VRML V1.0 ascii\nSeparator { Cube {} }");
    assert!(old.contains("VRML 1.0") && old.contains("vrml1to2"), "{old}");
    assert!(message(b"#X3D V3.0 utf8\n").contains("X3D"));
    assert!(message(b"<html>").contains("not VRML97"));
    assert!(message(b"").contains("empty"));
    assert!(message(b"\x1f\x8b\x08\0\0\0").contains("cut off"));
}

#[test]
fn unsupported_nodes_are_listed_once_and_the_rest_shows() {
    let script =
        r#"Script { eventIn SFBool a field SFNode up USE G field MFFloat b [1 2] url "javascript: f() { ] \" " }"#;
    let text = format!(
        "DEF G Group {{ children [ DEF S {script} {script} Sound {{ source AudioClip {{}} }} {BOX} ] }}
         Novelty {{ inner DEF B {BOX} }} USE B DEF T TimeSensor {{}} ROUTE T.isActive TO S.a"
    );
    let model = read_beside(&text, &[]).unwrap();
    assert_eq!(model.warnings, ["unsupported nodes are left out: AudioClip, Novelty, Script (never run), Sound"]);
    assert_eq!(model.stats().triangles, 24);
    assert!(!Animator::new(&model).has_motion());
}

#[test]
fn slips_that_lose_little_are_warnings() {
    let text = "Box {} DEF A Transform { glow 1 2 glow [ 3 ] children [ USE B Shape { geometry Box {} } ] }
DEF T TimeSensor {} ROUTE T.time TO C.x ROUTE T.time TO A.set_glow ROUTE T.time TO A.scale";
    let model = read_beside(text, &[]).unwrap();
    assert_eq!(model.stats().triangles, 12);
    let expected =
        ["no field `glow`", "`B` is used", "names `C`", "no event `set_glow`", "differ in type", "outside a Shape"];
    assert_eq!(model.warnings.len(), expected.len());
    assert!(model.warnings.iter().zip(expected).all(|(warning, part)| warning.contains(part)), "{:?}", model.warnings);
}

#[test]
fn no_break_spaces_are_spaces() {
    let pasted = format!("Transform {{\n  translation 3 0 0 children {BOX} }}").replace(' ', "\u{a0}");
    assert_bounds(&world(&pasted), [2.0, -1.0, -1.0], [4.0, 1.0, 1.0]);
}
