//! Errors that give the file, the line and a cure.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Error, anyhow};

use crate::formats::suggest;

pub(crate) fn at(name: &str, text: &str, span: Option<Range<usize>>, message: &str, help: &str) -> Error {
    let span = span.unwrap_or_default();
    let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
    let (line, source, column) = line_at(text, start);
    let end = source.ceil_char_boundary((column + span.len()).min(source.len()));
    let snippet = Snippet::source(source).line_start(line).annotation(AnnotationKind::Primary.span(column..end));
    let title = Level::ERROR.no_name().primary_title(format!("{name}:{line}: {message}"));
    anyhow!(Renderer::plain().render(&[title.element(snippet).element(Level::HELP.message(help))]))
}

/// The number and text of the line that holds a byte, and where in it that byte is.
fn line_at(text: &str, byte: usize) -> (usize, &str, usize) {
    let start = text[..byte].rfind('\n').map_or(0, |end| end + 1);
    (text[..start].matches('\n').count() + 1, text[start..].split('\n').next().unwrap_or_default(), byte - start)
}

pub(crate) fn of_syntax(name: &str, text: &str, error: &toml_edit::TomlError) -> Error {
    let (_, line, _) = line_at(text, text.floor_char_boundary(error.span().unwrap_or_default().start));
    let help = if error.message().contains("duplicate") {
        "give each key and [heading] once; an entry of a list has a [[double]] heading"
    } else if line.starts_with("```") {
        "remove the lines of backticks that came with the pasted text"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes: \"like this\""
    } else if line.contains('\u{a0}') {
        "this line has a non-breaking space, as pasted text often does; type its spaces again"
    } else if line.contains('\\') {
        "write / between folders in a file name"
    } else {
        "a line is `key = value`, with text in \"quotes\", numbers like 2.5 and no unit, and lists in [brackets]"
    };
    at(name, text, error.span(), error.message(), help)
}

/// Rewords what `serde` says for someone who has never heard of it.
pub(crate) fn of_content(name: &str, text: &str, error: &toml_edit::de::Error) -> Error {
    let said = error.message();
    let quoted: Vec<&str> = said.split('`').skip(1).step_by(2).collect();
    let (message, help) = match quoted.as_slice() {
        [typed, known @ ..] if said.starts_with("unknown field") => {
            let mut help = suggest::choice(typed, known);
            if !help.ends_with('?') {
                help += "\na key belongs to the nearest [heading] above it, so it may need moving";
            }
            (format!("unknown key `{typed}`"), help)
        }
        [typed, known @ ..] if said.starts_with("unknown variant") => {
            (format!("unknown value `{typed}`"), suggest::choice(typed, known))
        }
        [key] if said.starts_with("missing field") => {
            (format!("`{key}` is missing"), format!("add `{key} = ...` here"))
        }
        _ => match (said.rsplit_once(", expected "), said.rsplit_once("; ").or(said.split_once(": "))) {
            (Some((_, expected)), _) => {
                ("this value does not fit here".to_owned(), format!("write {}", plainly(expected)))
            }
            (_, Some((message, help))) => (message.to_owned(), help.to_owned()),
            _ => (said.to_owned(), "change this value, or remove it to get the default".to_owned()),
        },
    };
    at(name, text, error.span(), &message, &help)
}

fn plainly(expected: &str) -> &str {
    match expected {
        "f32" | "f64" => "a number, with no quotes or unit",
        "u8" | "u16" | "u32" | "usize" => "a whole number, 0 or more",
        "a boolean" => "true or false, with no quotes",
        "a string" => "text in \"quotes\"",
        "a sequence" => "a list in [brackets], or give each entry a [[double]] heading",
        "an array of length 2" => "two numbers in brackets; a position is [latitude, longitude]",
        "an array of length 4" => "[west, south, east, north] in degrees",
        _ if expected == "a map" || expected.starts_with("struct ") => "keys under a [heading], or in { braces }",
        _ => expected,
    }
}
