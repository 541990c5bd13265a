//! Data flows one way: between the folders of `src`, and between the modules of each.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use super::modules::{Crate, ItemPath};

/// Each may use only those before it.
const LAYERS: [&str; 11] =
    ["formats", "vision", "campus", "geometry", "io", "render", "plugins", "ui", "demos", "cli", "web"];
const FIRST_WITH_BEVY: &str = "render";

fn source() -> Crate {
    Crate::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
}

/// None for the crate's root and the binary, which may use anything.
fn layer(module: &ItemPath) -> Option<usize> {
    let folder = module.first().filter(|name| !["main", "process"].contains(&name.as_str()))?;
    Some(LAYERS.iter().position(|own| own == folder).unwrap_or_else(|| panic!("give src/{folder} a place in LAYERS")))
}

fn uses(from: &ItemPath, to: &ItemPath) -> String {
    format!("{} uses {}", from.join("::"), to.join("::"))
}

fn backward_imports(source: &Crate) -> BTreeSet<String> {
    let backward = source.dependencies().filter(|(from, to)| layer(from).is_some() && layer(to) > layer(from));
    backward.map(|(from, to)| uses(from, &to)).collect()
}

fn early_uses_of_bevy(source: &Crate) -> BTreeSet<String> {
    let first = layer(&vec![FIRST_WITH_BEVY.to_owned()]);
    let early = source.mentions().filter(|(from, _)| layer(from).is_some() && layer(from) < first);
    early.filter(|(_, path)| path[0].starts_with("bevy")).map(|(from, path)| uses(from, path)).collect()
}

/// The imports from one child of a folder to another that lead back to the first.
fn circular_imports(source: &Crate) -> BTreeSet<String> {
    let between_siblings =
        |(from, to): &(&ItemPath, ItemPath)| from.len() > 1 && to.len() > 1 && from[0] == to[0] && from[1] != to[1];
    let imports: Vec<_> = source.dependencies().filter(between_siblings).collect();
    let mut used = BTreeMap::<&[String], BTreeSet<&[String]>>::new();
    for (from, to) in &imports {
        used.entry(&from[..2]).or_default().insert(&to[..2]);
    }
    let leads_to = |start: &[String], end: &[String]| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(child) = waiting.pop() {
            waiting.extend(used.get(child).into_iter().flatten().copied().filter(|next| seen.insert(*next)));
        }
        seen.contains(end)
    };
    imports.iter().filter(|(from, to)| leads_to(&to[..2], &from[..2])).map(|(from, to)| uses(from, to)).collect()
}

/// What is in `shared` belongs to every plugin.
fn uses_of_siblings_resources(source: &Crate) -> BTreeSet<String> {
    let plugin = |module: &ItemPath| module.get(1).filter(|name| module[0] == "plugins" && *name != "shared").cloned();
    let between = |(from, to): &(&ItemPath, ItemPath)| plugin(from).zip(plugin(to)).is_some_and(|(a, b)| a != b);
    source.resource_uses().filter(between).map(|(from, to)| uses(from, &to)).collect()
}

#[track_caller]
fn assert_none(found: BTreeSet<String>) {
    assert!(found.is_empty(), "\n{}", Vec::from_iter(found).join("\n"));
}

#[test]
fn no_folder_imports_from_below_it() {
    assert_none(backward_imports(&source()));
}

#[test]
fn the_model_does_not_know_bevy() {
    assert_none(early_uses_of_bevy(&source()));
}

#[test]
fn no_children_of_a_folder_import_each_other_in_a_circle() {
    assert_none(circular_imports(&source()));
}

#[test]
fn no_plugin_names_a_siblings_resource() {
    assert_none(uses_of_siblings_resources(&source()));
}

#[test]
fn a_siblings_resource_is_caught_and_its_components_are_not() {
    let source = Crate::parse([
        ("lib.rs", ""),
        ("plugins/mod.rs", ""),
        ("plugins/a.rs", "#[derive(Resource, Default)] pub struct Own; #[derive(Component)] pub struct Open;"),
        ("plugins/shared.rs", "#[derive(Resource)] pub struct Common;"),
        ("plugins/b.rs", "use super::{a::{Open, Own}, shared::Common};"),
    ]);
    assert_eq!(Vec::from_iter(uses_of_siblings_resources(&source)), ["plugins::b uses plugins::a::Own"]);
}

#[test]
fn an_import_from_below_is_caught_however_it_is_written() {
    let found = |text| {
        let others = [("lib.rs", ""), ("formats/mod.rs", ""), ("io/mod.rs", ""), ("io/files.rs", "pub fn read() {}")];
        backward_imports(&Crate::parse(others.into_iter().chain([("campus/sun.rs", text)])))
    };
    for text in [
        "use crate::io::files;",
        "use crate::{formats, io::{files::{self as disk}}};",
        "use super::super::io::files::*;",
        r##"const MARKS: (char, &str, &str) = ('"', "\"", r#"""#); use crate::io::files;"##,
        r#"fn f() { println!("{:?}", crate::io::files::read()) }"#,
    ] {
        assert_eq!(Vec::from_iter(found(text)), ["campus::sun uses io::files"], "{text}");
    }
    assert_none(found("use crate::formats; use std::io; // crate::io\nconst NAME: &str = \"crate::io\";"));
}

#[test]
fn bevy_is_caught_only_where_it_is_barred() {
    let source = Crate::parse([
        ("io/a.rs", "use bevy::prelude::*;"),
        ("geometry/b.rs", "fn f(_: bevy_rapier3d::Real) {}"),
        ("render/c.rs", "use bevy::prelude::*;"),
    ]);
    let expected = ["geometry::b uses bevy_rapier3d::Real", "io::a uses bevy::prelude::*"];
    assert_eq!(Vec::from_iter(early_uses_of_bevy(&source)), expected);
}

#[test]
fn a_circle_is_caught_through_re_exports_and_nested_modules() {
    let found = |last| {
        circular_imports(&Crate::parse([
            ("lib.rs", ""),
            ("campus/mod.rs", "pub use a::*; pub use self::b::Inner as Renamed;"),
            ("campus/a.rs", "use super::Renamed; pub struct First;"),
            ("campus/b/mod.rs", "pub struct Inner;"),
            ("campus/b/deep.rs", "fn f() { super::super::c::g() }"),
            ("campus/c.rs", last),
            ("campus/bystander.rs", "use super::First;"),
        ]))
    };
    let circle = ["campus::a uses campus::b", "campus::b::deep uses campus::c", "campus::c uses campus::a"];
    assert_eq!(Vec::from_iter(found("use crate::campus::First; pub fn g() {}")), circle);
    assert_none(found("pub fn g() {}"));
}
