//! Grouping nodes, prototypes and other files.

use campus_roam::formats::model::NodeRole;

use super::*;

#[test]
fn a_transform_uses_all_its_fields() {
    let model = world(
        "Transform { translation 10 0 0 center 0 1 0 rotation 0 0 2 1.5707963 scale 3 1 1
           scaleOrientation 0 1 0 1.5707963
           children DEF P Transform { translation 1 1 1 rotation 0 0 0 1 } }",
    );
    assert_near(position(&model, "P"), [10.0, 2.0, 3.0]);
}

#[test]
fn a_use_shares_the_mesh_of_the_latest_def() {
    let model = world(&format!(
        "DEF A Shape {{ geometry Sphere {{}} }} DEF A Group {{ children DEF A {BOX} }}
         Transform {{ translation 5 0 0 children [ USE A USE A ] }}"
    ));
    assert_eq!(model.nodes.iter().filter_map(|node| node.mesh).collect::<Vec<_>>(), [0, 1, 1, 1]);
    assert_bounds(&model, [-1.0; 3], [6.0, 1.0, 1.0]);
}

#[test]
fn a_switch_and_a_lod_count_children_that_show_nothing() {
    let choices = format!("[ WorldInfo {{}} Shape {{}} {BOX} ]");
    let shown = |choice| world(&format!("Switch {{ whichChoice {choice} choice {choices} }}")).stats().triangles;
    assert_eq!([-1, 0, 1, 2, 3].map(shown), [0, 0, 0, 12, 0]);
    let model = world(&format!("LOD {{ center 100 0 0 range [ 5 10 ] level {choices} }}"));
    let drawn = |x| model.drawn(&model.places(None), Some(Vec3::X * x)).len();
    assert_eq!([100.0, 107.0, 111.0].map(drawn), [0, 0, 1]);
}

#[test]
fn a_billboard_turns_about_its_axis() {
    assert_eq!(world("Billboard {}").nodes[0].role, NodeRole::Billboard(Vec3::Y));
    assert_eq!(world("Billboard { axisOfRotation 0 0 0 }").nodes[0].role, NodeRole::Billboard(Vec3::ZERO));
}

#[test]
fn a_proxy_is_solid_and_unseen() {
    let model = world(&format!(
        "Collision {{ proxy DEF Proxy {BOX} children DEF Seen {BOX} }} Collision {{ children DEF Wall {BOX} }}
         Collision {{ collide FALSE proxy DEF Unused {BOX} children DEF Ghost {BOX} }}"
    ));
    let (passable, drawn) = (model.inherited(|i| model.nodes[i].passable), model.drawn(&model.places(None), None));
    let nodes = ["Proxy", "Seen", "Wall", "Unused", "Ghost"].map(|name| named(&model, name));
    assert_eq!(nodes.map(|node| passable[node]), [false, true, false, true, true]);
    assert_eq!(nodes.map(|node| drawn.contains(&node)), [false, true, true, false, true]);
}

#[test]
fn prototypes_nest_and_take_defaults_and_nodes() {
    let model = world(&format!(
        "PROTO Row [ field SFVec3f step 3 0 0 field MFNode items {BOX} ] {{
           PROTO Moved [ field SFVec3f by 0 0 0 field MFNode what [] ] {{
             Transform {{ translation IS by children IS what }} }}
           Moved {{ by IS step what Moved {{ by IS step what IS items }} }}
           Shape {{ geometry Sphere {{}} }}
         }}
         DEF First Row {{}} Row {{ step 0 -4 0 items [ {BOX} {BOX} ] }}"
    ));
    assert_eq!((model.stats().triangles, model.meshes.len()), (36, 1));
    assert_bounds(&model, [-1.0, -9.0, -1.0], [7.0, 1.0, 1.0]);
    assert_near(position(&model, "First"), [3.0, 0.0, 0.0]);
}

#[test]
fn instances_of_fixed_geometry_share_its_mesh() {
    let model = world("PROTO Beam [] { Extrusion {} } Shape { geometry Beam {} } Shape { geometry DEF B Beam {} }");
    assert_eq!((model.stats().triangles, model.meshes.len()), (24, 1));
}

#[test]
fn an_external_prototype_is_found_by_name_or_as_the_first() {
    let library = file(
        "PROTO Paint [ field SFColor tint 0 0 1 ] { Material { diffuseColor IS tint } }
         PROTO Slab [ field SFVec3f size 4 4 4 field SFFloat other 1 ] { Box { size IS size } }",
    );
    let text = r#"EXTERNPROTO Form [ field SFVec3f size ] [ "urn:x:y" "lib/parts.wrl#Slab" ]
        EXTERNPROTO Coat [ field SFColor tint ] "lib/parts.wrl" EXTERNPROTO Unused [] "gone.wrl"
        Shape { appearance Appearance { material Coat {} } geometry Form { size 2 6 2 } }"#;
    let model = read_beside(text, &[("lib/parts.wrl", &library)]).unwrap();
    assert_bounds(&model, [-1.0, -3.0, -1.0], [1.0, 3.0, 1.0]);
    assert_eq!((material(&model).colour.truncate(), model.warnings.len()), (Vec3::Z, 0));
    let lacking = read_beside(text, &[]).unwrap().warnings;
    assert_eq!(lacking[0], "unsupported nodes are left out: Coat, Form");
    assert!(lacking[2].contains("`lib/parts.wrl#Slab` is missing"), "{lacking:?}");
}

#[test]
fn an_inline_is_relative_to_its_own_file_and_shares_its_meshes() {
    let (wing, room) = (file(r#"Inline { url "../rooms/ROOM.wrl" }"#), file(BOX));
    let text =
        r#"Inline { url "wings/east.wrl" } Transform { translation 9 0 0 children Inline { url "rooms/room.wrl" } }"#;
    let model = read_beside(text, &[("wings/east.wrl", &wing), ("rooms/room.wrl", &room)]).unwrap();
    assert_eq!((model.stats().triangles, model.meshes.len(), model.warnings.len()), (24, 1, 0));
    assert_eq!(model.files, ["a.wrl", "wings/east.wrl", "rooms/room.wrl"]);
}

#[test]
fn a_missing_or_damaged_inline_is_a_warning() {
    let text = format!(r#"Inline {{ url "b.wrl" }} Inline {{ url "http://campus.invalid/other/a.wrl" }} {BOX}"#);
    let model = read_beside(&text, &[("b.wrl", &file("Group { 1 }"))]).unwrap();
    assert_eq!(model.stats().triangles, 12);
    assert!(model.warnings[0].starts_with("a.wrl:2:1: left out b.wrl:2:9: expected"), "{:?}", model.warnings);
    assert!(model.warnings[1].contains("nothing is downloaded"));
}

#[test]
fn map_coordinates_keep_their_millimetres() {
    let triangle = |points: &str| {
        format!("Shape {{ geometry IndexedFaceSet {{ coord Coordinate {{ point [{points}] }} coordIndex [0 1 2] }} }}")
    };
    let far = triangle("552000.001 10 -5278000.002, 552001.001 10 -5278000.002, 552000.001 11 -5278000.002");
    let near = triangle("0 0 0, 1 0 0, 0 1 0");
    let eye = "DEF Eye Viewpoint { position 552000.001 10 -5277995.002 }";
    for shape in [
        far.clone(),
        format!("Transform {{ translation 552000.001 10 -5278000.002 children {near} }}"),
        format!("LOD {{ center 552000 10 -5278000 range 50 level [ {far} Group {{}} ] }}"),
    ] {
        let model = world(&format!("{eye} {shape}"));
        assert_bounds(&model, [552_000.001, 10.0, -5_278_000.002], [552_001.001, 11.0, -5_278_000.002]);
        let eye = position(&model, "Eye");
        assert!((eye.as_dvec3() + model.origin).abs_diff_eq(DVec3::new(552_000.001, 10.0, -5_277_995.002), 1e-4));
        assert_eq!(model.drawn(&model.places(None), Some(eye)).len(), 1);
    }
    let brought_back = world(&format!("Transform {{ translation -552000 0 5278000 children {far} }}"));
    assert_bounds(&brought_back, [0.001, 10.0, -0.002], [1.001, 11.0, -0.002]);
}
