//! Mistakes in a scene's own Fluent file.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use anyhow::{Context, Result, ensure};
use fluent_bundle::FluentResource;

use super::{ENGLISH, catalogue};
use crate::formats::{document::mistake, suggest, text};

/// Twenty times a whole language.
const MOST_BYTES: usize = 1 << 20;
/// Fluent's parser calls itself for each bracket.
const DEEPEST: usize = 100;
const MOST_WARNINGS: usize = 20;

/// The file's text, with warnings of messages that will never show. `name` is what they call the file.
///
/// An unknown message is only a warning, so that a file that was written for another version still opens.
pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<(String, Vec<String>)> {
    ensure!(bytes.len() <= MOST_BYTES, "{name} is larger than 1 MB, which is the limit for a language");
    let source = text::decode(bytes).with_context(|| name.to_owned())?.replace("\r\n", "\n");
    let at = |span: Range<usize>, message: &str, help: &str| mistake::at(name, &source, Some(span), message, help);
    let mut depth = 0_usize;
    for (i, bracket) in source.match_indices(['{', '}', '(', ')']) {
        depth = if "{(".contains(bracket) { depth + 1 } else { depth.saturating_sub(1) };
        ensure!(depth <= DEEPEST, at(i..i + 1, "too many brackets are open here", "close each { and ("));
    }
    if let Err((_, errors)) = FluentResource::try_new(source.clone()) {
        let help = "a message is `id = text`, with each argument written as { $name } and later lines indented";
        // The parser may notice only at the next message that this one is unfinished.
        let entry = errors[0].slice.clone().unwrap_or(0..source.len());
        let last = entry.start + source.get(entry).unwrap_or_default().trim_end().len().saturating_sub(1);
        let byte = errors[0].pos.start.min(last);
        return Err(at(byte..byte + 1, &format!("this is not Fluent: {}", errors[0]), help));
    }

    let english: BTreeMap<&str, &str> =
        catalogue::built_in(ENGLISH).flat_map(messages).map(|(_, id, body)| (id, body)).collect();
    let (referred_to, mut warnings) = (BTreeSet::from_iter(references(&source)), Vec::new());
    for (start, id, body) in messages(&source) {
        let span = start..start + id.len();
        if !english.contains_key(id) {
            if !referred_to.contains(id) {
                let help = match suggest::nearest(id, english.keys().copied()) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "the English files list them all".to_owned(),
                };
                warnings.push(at(span, &format!("there is no message `{id}`"), &help).to_string());
            }
        } else if let known = arguments_of(id, &english)
            && let Some(stray) = arguments(body).find(|argument| !known.contains(argument))
        {
            let help = if known.is_empty() { "it has none".to_owned() } else { suggest::choice(stray, &known) };
            warnings.push(at(span, &format!("`{id}` has no argument `${stray}`"), &help).to_string());
        }
        if warnings.len() == MOST_WARNINGS {
            break;
        }
    }
    Ok((source, warnings))
}

fn word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter)).next().unwrap_or_default()
}

/// Where each message begins, its id, and its text without the comments that follow.
fn messages(source: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    let lines = [0].into_iter().chain(source.match_indices('\n').map(|(i, _)| i + 1));
    let begins =
        |i: &usize| source[*i..].starts_with(|letter: char| letter.is_ascii_alphabetic() || "#-".contains(letter));
    let starts: Vec<usize> = lines.filter(begins).chain([source.len()]).collect();
    let entries = (1..starts.len()).map(move |i| (starts[i - 1], &source[starts[i - 1]..starts[i]]));
    entries.filter(|(_, body)| !body.starts_with(['#', '-'])).map(|(start, body)| (start, word(body), body))
}

fn arguments(body: &str) -> impl Iterator<Item = &str> {
    let placeables = body.split('{').skip(1).filter_map(|rest| rest.split(['}', '\n']).next());
    placeables.flat_map(|inside| inside.split('$').skip(1)).map(word).filter(|name| !name.is_empty())
}

fn references(body: &str) -> impl Iterator<Item = &str> {
    body.split('{').skip(1).map(|rest| word(rest.trim_start()))
}

/// With those of the messages that it refers to.
fn arguments_of<'a>(id: &str, english: &BTreeMap<&str, &'a str>) -> Vec<&'a str> {
    let Some(body) = english.get(id) else { return Vec::new() };
    let mut all: Vec<&str> = arguments(body).chain(references(body).flat_map(|id| arguments_of(id, english))).collect();
    all.sort_unstable();
    all.dedup();
    all
}
