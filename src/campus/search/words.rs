//! Words without case, accents or vowel marks, and how alike two of them are.

use std::borrow::Cow;

use deunicode::deunicode_char;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Scripts that put no spaces between words: kana, Han and Hangul. They are matched as written.
pub(crate) fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{3041}'..='\u{30fa}' | '\u{30fc}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
        || matches!(letter, '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// Hebrew, Arabic and Syriac, in which vowels are marks that most writers leave out.
fn is_abjad(letter: char) -> bool {
    matches!(letter, '\u{591}'..='\u{77f}' | '\u{870}'..='\u{8ff}') && !letter.is_numeric()
}

/// A letter of such a script as it is commonly typed: with no marks, and in the plainer of two spellings.
fn unpointed(letter: char) -> Option<char> {
    const TATWEEL: char = '\u{640}';
    const GERESH: [char; 2] = ['\u{5f3}', '\u{5f4}'];
    let base = std::iter::once(letter).nfd().next()?;
    (!is_combining_mark(base) && base != TATWEEL && !GERESH.contains(&base)).then_some(match base {
        'ٱ' => 'ا',
        'ة' => 'ه',
        'ى' | 'ی' => 'ي',
        'ک' => 'ك',
        _ => base,
    })
}

/// The words of `text` in lower-case ASCII, except for scripts that Latin letters would do no justice.
pub(crate) fn split(text: &str) -> Vec<String> {
    let mut folded = String::with_capacity(text.len());
    let mut unspaced = false;
    let text = if text.is_ascii() { Cow::from(text) } else { text.nfkc().collect() };
    for letter in text.chars() {
        if std::mem::replace(&mut unspaced, is_unspaced(letter)) != unspaced {
            folded.push(' ');
        }
        if unspaced {
            folded.push(letter);
        } else if is_abjad(letter) {
            folded.extend(unpointed(letter));
        } else {
            let plain = deunicode_char(letter).unwrap_or(" ").chars().filter(|plain| !matches!(plain, '\'' | '"'));
            folded.extend(plain.map(|plain| plain.to_ascii_lowercase()));
        }
    }
    folded.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

pub(crate) fn has_digit(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_digit())
}

pub(crate) fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

/// A word, folded for comparison.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) text: String,
    /// Without doubled letters, the commonest slip of spelling.
    single: String,
    length: usize,
    /// A bit for each letter present, which rules out most pairs of words at once.
    letters: u64,
}

impl Word {
    pub(crate) fn new(text: String) -> Self {
        let mut single: Vec<char> = text.chars().collect();
        let length = single.len();
        single.dedup_by(|a, b| a == b && a.is_ascii_alphabetic());
        let letters = text.chars().fold(0, |letters, letter| letters | 1 << (letter as u32 % 64));
        Self { text, single: single.into_iter().collect(), length, letters }
    }

    /// How well this word, as typed, stands for `word`: 1 for the same, 0 for unlike.
    pub(crate) fn likeness(&self, word: &Self) -> f32 {
        let slips = self.slips_forgiven();
        let missing = (self.letters & !word.letters).count_ones() as usize;
        if missing > slips {
            return 0.0;
        }
        let share = (self.length as f32 / word.length as f32).min(1.0);
        if missing == 0 {
            let unspaced = self.text.starts_with(is_unspaced);
            if self.text == word.text {
                return 1.0;
            } else if word.text.starts_with(&self.text) {
                return 0.7 + 0.2 * share;
            } else if unspaced && word.text.contains(&self.text) {
                // The end of a name says what the thing is.
                return if word.text.ends_with(&self.text) { 0.72 } else { 0.6 } + 0.2 * share;
            } else if self.length >= 4 && self.single == word.single {
                return 0.8;
            } else if self.length >= 4 && word.single.starts_with(&self.single) {
                return 0.55 + 0.1 * share;
            } else if self.length >= 4 && word.text.contains(&self.text) {
                return 0.5 + 0.1 * share;
            } else if unspaced && self.abbreviates(word) {
                return 0.4 + 0.1 * share;
            }
        }
        if slips == 0 {
            return 0.0;
        }
        let extra = (word.letters & !self.letters).count_ones() as usize;
        if extra <= slips && self.length.abs_diff(word.length) <= slips + 1 {
            let distance = strsim::osa_distance(&self.text, &word.text)
                .min(strsim::osa_distance(&self.single, &word.single).max(1));
            if distance <= slips {
                return 0.78 - 0.14 * distance as f32;
            }
        }
        if self.length >= 5 && missing <= 1 && self.nearly_begins(word) { 0.4 + 0.1 * share } else { 0.0 }
    }

    /// None in a short word or a number, where one slip makes another name.
    fn slips_forgiven(&self) -> usize {
        match self.length {
            _ if has_digit(&self.text) => 0,
            ..4 => 0,
            4..8 => 1,
            _ => 2,
        }
    }

    /// Whether this can only be `word` mistyped. A changed first letter in a short word makes another name, as Lane is
    /// to Kane, and so do two slips in any but a long one.
    pub(crate) fn is_slip_for(&self, word: &Self) -> bool {
        if word.length < 4 || has_digit(&self.text) || has_digit(&word.text) || word.text.starts_with(is_unspaced) {
            return false;
        }
        let [own, its] = [self, word].map(|word| word.text.chars().take(2).collect::<Vec<_>>());
        let begins_alike = own.first() == its.first() || own.iter().eq(its.iter().rev());
        match strsim::osa_distance(&self.text, &word.text).min(strsim::osa_distance(&self.single, &word.single)) {
            0 => true,
            1 => begins_alike || word.length >= 7,
            2 => begins_alike && self.length.min(word.length) >= 9,
            _ => false,
        }
    }

    /// As 六教 does 第六教学楼, or 北大 does 北京大学.
    pub(crate) fn abbreviates(&self, word: &Self) -> bool {
        let mut rest = word.text.chars();
        self.text.chars().all(|letter| rest.any(|other| other == letter))
    }

    fn nearly_begins(&self, word: &Self) -> bool {
        // One slip cannot spoil both of the first two letters.
        let alike = self.text.chars().take(2).any(|letter| word.text.chars().take(2).any(|other| other == letter));
        alike
            && (self.length - 1..=self.length + 1).any(|length| {
                let end = word.text.char_indices().nth(length);
                end.is_some_and(|(end, _)| strsim::osa_distance(&self.text, &word.text[..end]) <= 1)
            })
    }
}
