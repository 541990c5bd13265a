//! The Fluent files agree with each other and with the code.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use campus_roam::formats::language::Languages;
use fluent_bundle::FluentResource;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn project(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)
}

fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_')).next().unwrap()
}

/// Each message's id, with its arguments.
fn messages(code: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::<String, BTreeSet<String>>::new();
    for path in files_under(&project("assets/languages").join(code)) {
        let source = fs::read_to_string(&path).unwrap();
        if let Err((_, errors)) = FluentResource::try_new(source.clone()) {
            panic!("{}:{}: {}", path.display(), source[..errors[0].pos.start].lines().count(), errors[0]);
        }
        let mut id = "";
        for line in source.lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(|c: char| c.is_ascii_alphabetic() || c == '-') {
                id = word(line);
                assert!(messages.insert(id.to_owned(), BTreeSet::new()).is_none(), "{code} has `{id}` twice");
            }
            for argument in line.split('$').skip(1) {
                messages.get_mut(id).unwrap().insert(word(argument).to_owned());
            }
        }
    }
    // Terms are a language's own business.
    messages.retain(|id, _| !id.starts_with('-'));
    messages
}

#[test]
fn every_language_has_exactly_the_messages_and_arguments_of_english() {
    let (english, languages) = (messages("en"), Languages::default());
    assert_eq!(languages.codes(), ["en", "ar", "de", "es", "fr", "zh"]);
    for code in languages.codes() {
        let own = messages(code);
        let ids: BTreeSet<&String> = english.keys().chain(own.keys()).collect();
        let differing: Vec<_> = ids.into_iter().filter(|id| english.get(*id) != own.get(*id)).collect();
        assert!(differing.is_empty(), "{code} differs from English in {differing:?}");
    }
}

#[test]
fn every_message_that_the_code_asks_for_exists() {
    let (english, mut asked, mut missing) = (messages("en"), 0, Vec::new());
    for path in files_under(&project("src")).iter().filter(|path| path.extension().is_some_and(|it| it == "rs")) {
        let source = fs::read_to_string(path).unwrap();
        for call in [".text(", ".format(", "audience.key(", "audience.button("]
            .iter()
            .flat_map(|call| source.split(call).skip(1))
        {
            let Some(literal) = call.trim_start().strip_prefix('"') else { continue };
            let id = word(literal);
            if literal[id.len()..].starts_with('"') && id.starts_with(|c: char| c.is_ascii_lowercase()) {
                asked += 1;
                missing.extend((!english.contains_key(id)).then(|| format!("{id} in {}", path.display())));
            }
        }
    }
    assert!(asked > 0 && missing.is_empty(), "{missing:#?}");
}
