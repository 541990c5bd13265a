//! The frozen files stay as they are, and go on covering the whole format.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use serde_json::{Value, json};

use super::{Format, documents, files_in, frozen, written};

#[test]
fn no_frozen_file_has_changed() {
    let line = |name: &String| {
        let mut crc = flate2::Crc::new();
        crc.update(&fs::read(frozen(name)).unwrap());
        format!("{:08x} {name}", crc.sum())
    };
    let found: BTreeSet<String> = files_in(&frozen("")).iter().map(line).collect();
    let listed: BTreeSet<String> = include_str!("v1.crc32").lines().map(str::to_owned).collect();
    let (changed, new): (Vec<_>, Vec<_>) = (listed.difference(&found).collect(), found.difference(&listed).collect());
    assert!(changed.is_empty(), "users have files like these, so put them back and mend the program: {changed:#?}");
    assert!(new.is_empty(), "add these lines to tests/stored/v1.crc32: {new:#?}");
}

#[test]
fn every_key_and_every_choice_is_in_a_frozen_file() {
    // Each list of choices, by where it applies, and the words that the files take from each list.
    let (mut lists, mut used) = (BTreeMap::new(), BTreeMap::<Vec<String>, BTreeSet<String>>::new());
    for (name, format) in documents() {
        let file = written(&name);
        for (pointer, place, words) in words_in(&file, "", "") {
            let choices = lists.entry((format, place)).or_insert_with(|| choices_at(&file, &pointer, format));
            used.entry(choices.clone()).or_default().extend(words);
        }
    }
    let known: Vec<&String> = used.keys().flatten().collect();
    for word in ["walking_speed", "throw_ratio", "minute-hand", "half-dome", "copy_of", "gravel", "ui_scale"] {
        assert!(known.iter().any(|known| *known == word), "the readers' messages no longer list `{word}`");
    }
    let unused = used.iter().flat_map(|(choices, used)| choices.iter().filter(|choice| !used.contains(*choice)));
    let unused: Vec<&String> = unused.collect();
    assert!(unused.is_empty(), "add a file to tests/stored/v1 that uses these: {unused:?}");
}

/// Each table's keys and each text, with its JSON pointer and the same without indices or building ids.
fn words_in(value: &Value, pointer: &str, place: &str) -> Vec<(String, String, Vec<String>)> {
    let own = |words| vec![(pointer.to_owned(), place.to_owned(), words)];
    match value {
        Value::String(text) => own(vec![text.clone()]),
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(i, item)| words_in(item, &format!("{pointer}/{i}"), place)).collect()
        }
        Value::Object(table) => {
            let inner = table.iter().flat_map(|(key, member)| {
                let step = if key.contains('/') { "id" } else { key };
                words_in(member, &format!("{pointer}/{}", key.replace('/', "~1")), &format!("{place}/{step}"))
            });
            own(table.keys().cloned().collect()).into_iter().chain(inner).collect()
        }
        _ => Vec::new(),
    }
}

/// The keys or values that the reader offers in place of nonsense at `pointer`; none where any will do.
fn choices_at(file: &Value, pointer: &str, format: Format) -> Vec<String> {
    let mut spoilt = file.clone();
    match spoilt.pointer_mut(pointer).unwrap() {
        Value::Object(table) => drop(table.insert("?".to_owned(), json!(0))),
        text => *text = json!("?"),
    }
    let refusal = format.read(toml_edit::ser::to_string(&spoilt).unwrap().as_bytes()).err();
    let message = refusal.map(|error| format!("{error:#}")).unwrap_or_default();
    let list = message.split_once("the choices are ").and_then(|(_, list)| list.lines().next()).unwrap_or_default();
    list.split(", ").filter(|choice| !choice.is_empty() && !choice.contains(' ')).map(str::to_owned).collect()
}
