//! Which patterns of black and white cells are markers.

use std::{fmt, str::FromStr};

use anyhow::{Result, bail, ensure};

/// A family of marker codes. A code is the cells inside the black border, row by row from the top left, highest bit
/// first, with 1 for white.
#[derive(Clone, Debug, PartialEq)]
pub struct Dictionary {
    name: String,
    /// Cells along a side, inside the border.
    pub(crate) side: usize,
    pub codes: Vec<u64>,
    /// The most wrong cells that are put right: well under half the distance between two codes.
    pub(crate) corrects: u32,
}

impl Default for Dictionary {
    /// The original ArUco markers: each row is two bits of the id in a Hamming code.
    fn default() -> Self {
        const ROWS: [u64; 4] = [0b10000, 0b10111, 0b01001, 0b01110];
        let codes = (0..1024).map(|id| (0..5).map(|row| ROWS[id >> (2 * row) & 3] << (5 * row)).sum()).collect();
        Self { name: "original".to_owned(), side: 5, codes, corrects: 0 }
    }
}

impl FromStr for Dictionary {
    type Err = anyhow::Error;

    /// One of [`Self::NAMES`], or OpenCV's spelling, such as `DICT_6X6_250`.
    fn from_str(typed: &str) -> Result<Self> {
        let lower = typed.trim().to_lowercase().replace(['-', ' '], "_");
        let name = ["dict_", "aruco_", "apriltag_", "tag"]
            .iter()
            .fold(lower.as_str(), |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
        let (family, count) = name.split_once('_').unwrap_or((name, "1000"));
        let size = ["50", "100", "250", "1000"].iter().position(|known| *known == count);
        let (side, table, corrects) = match (family, size) {
            ("original", Some(3)) => return Ok(Self::default()),
            ("4x4", Some(_)) => (4, include_str!("../../assets/markers/4x4.txt"), 0),
            ("5x5", Some(_)) => (5, include_str!("../../assets/markers/5x5.txt"), 1),
            ("6x6", Some(size)) => (6, include_str!("../../assets/markers/6x6.txt"), [3, 3, 3, 2][size]),
            ("36h11", Some(3)) => (6, include_str!("../../assets/markers/36h11.txt"), 3),
            _ => bail!(
                "there is no dictionary `{typed}`; the choices are {}, also as OpenCV spells them (DICT_6X6_250)",
                Self::NAMES.join(", ")
            ),
        };
        let codes = table.split_whitespace().take(count.parse()?).map(|code| u64::from_str_radix(code, 16));
        Ok(Self { name: name.to_owned(), side, codes: codes.collect::<Result<_, _>>()?, corrects })
    }
}

impl fmt::Display for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Dictionary {
    pub const NAMES: [&str; 5] = ["original", "4x4", "5x5", "6x6", "36h11"];

    /// The marker's rows with its border; true is white.
    pub fn cells(&self, id: u32) -> Result<Vec<Vec<bool>>> {
        let count = self.codes.len();
        ensure!((id as usize) < count, "the dictionary {self} has ids from 0 to {}, so not {id}", count - 1);
        let inner = 1..=self.side;
        let white = |row, column| {
            inner.contains(&row) && inner.contains(&column) && self.bit(self.codes[id as usize], row - 1, column - 1)
        };
        Ok((0..self.side + 2).map(|row| (0..self.side + 2).map(|column| white(row, column)).collect()).collect())
    }

    fn bit(&self, code: u64, row: usize, column: usize) -> bool {
        code >> (self.side * self.side - 1 - row * self.side - column) & 1 == 1
    }

    /// A quarter turn clockwise.
    pub(crate) fn turned(&self, code: u64) -> u64 {
        let cells = (0..self.side).flat_map(|row| (0..self.side).map(move |column| (row, column)));
        cells.fold(0, |turned, (row, column)| turned << 1 | u64::from(self.bit(code, self.side - 1 - column, row)))
    }
}
