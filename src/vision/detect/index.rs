//! Looking a pattern up in a dictionary.

use rustc_hash::FxHashMap;

use crate::formats::dictionary::Dictionary;

/// Finds the code nearest to a pattern. Cut into more parts than it has wrong cells, a pattern has a part that is right.
pub(crate) struct CodeIndex {
    cells: u32,
    corrects: u32,
    /// Each code, each way up, under each of its parts.
    by_part: FxHashMap<(u32, u64), Vec<(u64, u32, usize)>>,
    /// The base-2 logarithm of their number.
    choices: f32,
}

/// A code that was read.
pub(crate) struct Match {
    pub(crate) id: u32,
    /// Quarter turns clockwise from upright.
    pub(crate) turns: usize,
    /// How unlikely a random pattern is to come as near to some code, as a power of a half.
    pub(crate) surprise: f32,
}

impl CodeIndex {
    pub(crate) fn new(dictionary: &Dictionary) -> Self {
        let (cells, choices) = (dictionary.side.pow(2) as u32, (4.0 * dictionary.codes.len() as f32).log2());
        let mut index = Self { cells, corrects: dictionary.corrects, by_part: FxHashMap::default(), choices };
        for (id, mut code) in (0..).zip(dictionary.codes.iter().copied()) {
            for turns in 0..4 {
                index.parts(code).for_each(|part| index.by_part.entry(part).or_default().push((code, id, turns)));
                code = dictionary.turned(code);
            }
        }
        index
    }

    fn parts(&self, code: u64) -> impl Iterator<Item = (u32, u64)> + use<> {
        let bits = self.cells.div_ceil(self.corrects + 1);
        (0..=self.corrects).map(move |part| (part, code >> (part * bits) & ((1 << bits) - 1)))
    }

    pub(crate) fn identify(&self, seen: u64) -> Option<Match> {
        let wrong = |code: u64| (code ^ seen).count_ones();
        let mut alike = self.parts(seen).filter_map(|part| self.by_part.get(&part)).flatten();
        let &(code, id, turns) = alike.find(|(code, ..)| wrong(*code) <= self.corrects)?;
        let ways: f32 = (0..wrong(code)).map(|i| (self.cells - i) as f32 / (i + 1) as f32).product();
        Some(Match { id, turns, surprise: self.cells as f32 - self.choices - ways.log2() })
    }
}
