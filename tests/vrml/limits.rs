//! Small files that would take for ever.

use super::*;

/// `first`, and then `count` of `next`, in which `$` is its own number and `@` the one before.
fn chain(first: &str, next: &str, count: usize) -> String {
    let link = |i: usize| next.replace('$', &i.to_string()).replace('@', &(i - 1).to_string());
    (1..=count).fold(first.to_owned(), |text, i| text + "\n" + &link(i))
}

#[track_caller]
fn assert_refused(text: &str, others: &[(&str, &[u8])], cause: &str) {
    let message = format!("{:#}", read_beside(text, others).map(drop).unwrap_err());
    let place: Vec<&str> = message.splitn(4, ':').collect();
    assert!(place[0].ends_with(".wrl") && place[1..3].iter().all(|part| part.parse::<u32>().is_ok()), "{message}");
    assert!(message.contains(cause), "{message}");
}

#[test]
fn cycles_are_refused() {
    let back = file(r#"Inline { url "../A.wrl" }"#);
    assert_refused(r#"Inline { url "a.wrl" }"#, &[], "cycle");
    assert_refused(r#"Inline { url "sub/b.wrl" }"#, &[("sub/b.wrl", &back)], "cycle: this leads back to a.wrl");
    assert_refused(r#"EXTERNPROTO E [] "a.wrl#P" PROTO P [] { E {} } P {}"#, &[], "cycle");
    assert_refused("DEF A Group { children USE A }", &[], "cycle");
    assert_refused("PROTO P [] { Group { children P {} } } P {}", &[], "cycle");
}

#[test]
fn runaway_nesting_is_refused() {
    for opening in ["Group { children [ ", "Novelty { inner ", "PROTO P [] { ", "PROTO P [ field SFNode n Group { "] {
        assert_refused(&opening.repeat(100_000), &[], "limit of 400 levels");
    }
    assert_refused(&chain("DEF G0 Group {}", "DEF G$ Group { children USE G@ }", 500), &[], "limit of 400 levels");
    assert_refused(&(chain("PROTO P0 [] { Group {} }", "PROTO P$ [] { P@ {} }", 500) + "P500 {}"), &[], "64 levels");
}

#[test]
fn the_deepest_world_that_is_allowed_fits_a_small_stack() {
    let deep = file(&format!("{}{BOX}{}", "Transform { children [ ".repeat(398), "] }".repeat(398)));
    let text = chain(r#"PROTO P0 [] { Inline { url "b.wrl" } }"#, "PROTO P$ [] { P@ {} }", 61) + "P61 {}";
    let read = move || read_beside(&text, &[("b.wrl", &deep)]).unwrap().stats().triangles;
    assert_eq!(std::thread::Builder::new().stack_size(1 << 20).spawn(read).unwrap().join().unwrap(), 12);
}

#[test]
fn explosions_are_refused() {
    let doubling = "DEF G$ Group { children [ USE G@ USE G@ ] }";
    assert_refused(&chain(&format!("DEF G0 {BOX}"), doubling, 80), &[], "limit of 1000000 nodes");
    assert_refused(&chain("DEF G0 Shape { geometry Sphere {} }", doubling, 17), &[], "triangles");
    let prototypes =
        chain(&format!("PROTO P0 [] {{ {BOX} }}"), "PROTO P$ [] { Group { children [ P@ {} P@ {} ] } }", 50);
    assert_refused(&(prototypes + "P50 {}"), &[], "multiply past the limit");
    let files = Vec::from_iter(
        (0..30).map(|i| (format!("{i}.wrl"), file(&format!("Inline {{ url \"{}.wrl\" }}", i + 1).repeat(9)))),
    );
    let files = Vec::from_iter(files.iter().map(|(name, bytes)| (&name[..], &bytes[..])));
    assert_refused(r#"Inline { url "0.wrl" }"#, &files, "multiply past the limit");
    let (section, spine) = ("0 0 1 1 ".repeat(5000), "0 0 0 1 1 1 ".repeat(5000));
    assert_refused(
        &format!("Shape {{ geometry Extrusion {{ crossSection [{section}] spine [{spine}] }} }}"),
        &[],
        "corners",
    );
}

#[test]
fn sizes_that_lie_allocate_nothing() {
    let text = "Shape { appearance Appearance { texture PixelTexture { image 2000000000 2000000000 4 0 } }
        geometry ElevationGrid { xDimension 2000000000 zDimension 2000000000 height [ 0 1 2 3 ] } }";
    let model = read_beside(text, &[]).unwrap();
    assert!(model.warnings[0].contains("too few pixels") && model.warnings[1].contains("too few heights"));
}
