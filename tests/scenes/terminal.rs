//! Whatever a file says, it is printed as text.

use super::*;
use crate::support::command;

const COMMANDS: [&str; 9] = [
    "info .",
    "info . --json",
    "find . hall",
    "find . hall --json",
    "route . way/1 way/3",
    "check .",
    "report .",
    "report . --json",
    "export . -o out.csv",
];

/// What each command prints for a scene in which the campus, a building, a tour and an id have this name.
fn printed(name: &str) -> Vec<String> {
    // JSON leaves this code as it is, which TOML does not allow.
    let name = json!(name).to_string().replace('\u{7f}', "\\u007f");
    let folder =
        folder_with(&format!("name = {name}\ntours = [{{ name = {name}, stops = [{{ place = {name} }}] }}]\n{SCENE}"));
    let plan = format!("version = 1\n[buildings]\n'way/1' = {{ name = {name}, north = 9 }}\n{name} = {{ east = 1 }}\n");
    put(&folder, "plans/default.toml", plan);
    let print = |words: &str| {
        let output = command().current_dir(&folder).args(words.split(' ')).output().unwrap();
        let said = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert!(
            output.status.success() || words == "check ." && output.status.code() == Some(1),
            "{words}: {said:.500}"
        );
        said
    };
    COMMANDS.map(print).into()
}

#[test]
fn control_codes_are_spelled_out() {
    let said = printed("Hall\u{1b}]0;title\u{7}\u{9b}2J\r\u{7f}");
    for (words, said) in COMMANDS.iter().zip(&said) {
        assert!(!said.contains(|letter: char| letter.is_control() && letter != '\n'), "{words}: {said:?}");
    }
    assert_mentions(&said[0], &[r"Hall\u001b]0;title\u0007\u009b2J\u000d\u007f"]);
}

#[test]
fn a_very_long_name_is_printed_whole() {
    let name = format!("Hall {}", "x".repeat(70_000));
    assert!(printed(&name)[6].matches(&name).count() > 2);
}
