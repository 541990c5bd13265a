//! Text for the terminal, which nothing in a user's file may steer.
//!
//! Results go through [`stdout`], and the crate's own `eprint!` and `eprintln!` go through [`printable`].

use std::io::{self, Write};

/// Control codes other than line ends and tabs are spelled as JSON spells them, so JSON keeps its meaning.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() && !matches!(letter, '\n' | '\t') {
            shown += &format!("\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Standard output, for text.
pub(crate) struct Stdout(io::StdoutLock<'static>);

#[expect(clippy::disallowed_methods)]
pub(crate) fn stdout() -> Stdout {
    Stdout(io::stdout().lock())
}

impl Write for Stdout {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.write_all(printable(&String::from_utf8_lossy(text)).as_bytes()).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
