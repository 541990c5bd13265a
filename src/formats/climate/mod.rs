//! Köppen-Geiger climates, and a coarse map of them.

mod map;

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// In the order that the map numbers them.
const CODES: [&str; 31] = [
    "Af", "Am", "As", "Aw", "BSh", "BSk", "BWh", "BWk", "Cfa", "Cfb", "Cfc", "Csa", "Csb", "Csc", "Cwa", "Cwb", "Cwc",
    "Dfa", "Dfb", "Dfc", "Dfd", "Dsa", "Dsb", "Dsc", "Dsd", "Dwa", "Dwb", "Dwc", "Dwd", "EF", "ET",
];

/// A Köppen-Geiger climate, written as its code, such as `Cfb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Climate(Code);

/// Behind an alias, or `serde` would try to borrow it from the input.
type Code = &'static str;

impl Climate {
    pub fn code(self) -> &'static str {
        self.0
    }

    pub fn is_tropical(self) -> bool {
        self.0.starts_with('A')
    }

    /// Desert or steppe.
    pub fn is_arid(self) -> bool {
        self.0.starts_with('B')
    }

    /// Mild, with dry summers.
    pub fn is_mediterranean(self) -> bool {
        self.0.starts_with("Cs")
    }

    /// Continental or polar: the coldest month is below freezing.
    pub fn is_cold(self) -> bool {
        self.0.starts_with(['D', 'E'])
    }
}

impl Default for Climate {
    /// Mild and wet all year.
    fn default() -> Self {
        Self("Cfb")
    }
}

impl FromStr for Climate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let code = CODES.into_iter().find(|code| code.eq_ignore_ascii_case(text.trim()));
        code.map(Self).ok_or_else(|| format!("`{text}` is not a Köppen climate; write one of {}", CODES.join(", ")))
    }
}

impl fmt::Display for Climate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0)
    }
}

impl TryFrom<String> for Climate {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Climate> for String {
    fn from(climate: Climate) -> Self {
        climate.to_string()
    }
}
