//! The vocabulary of appearance that maps, scene files, tables and plans share.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

pub(crate) use self::contrast::SHAPE as SHAPE_CONTRAST;
pub use self::{
    addition::{Addition, AdditionKind},
    contrast::BrandColours,
    facade::{BuildingForm, FacadeStyle, Walling},
    roof::RoofShape,
};
use super::{colour_names, suggest};

/// An sRGB colour, written `#rrggbb` or as a CSS name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// This colour, moved `share` of the way to another.
    pub(crate) fn mixed(self, other: Self, share: f32) -> Self {
        Self([0, 1, 2].map(|i| (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share) as u8))
    }

    pub(crate) fn scaled(self, factor: f32) -> Self {
        Self(self.0.map(|channel| (f32::from(channel) * factor) as u8))
    }
}

impl FromStr for Colour {
    type Err = String;

    /// Also takes what mappers write: `light_grey`, `Dark Red`, and hex digits with no `#`.
    fn from_str(text: &str) -> Result<Self, String> {
        let word = fold(text);
        let digits = word.strip_prefix('#').or_else(|| colour_names::hex(&word));
        let digits = match digits.unwrap_or(&word) {
            short if short.len() == 3 && digits.is_some() => short.chars().flat_map(|digit| [digit; 2]).collect(),
            full => full.to_owned(),
        };
        let rgb = u32::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 6 && !digits.starts_with('+'));
        rgb.map(Self::hex).ok_or_else(|| {
            format!("`{text}` is not a colour; write it as \"#b5651d\" or as a CSS name such as \"tan\"")
        })
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// What a roof is covered with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum RoofMaterial {
    #[default]
    Membrane,
    Tiles,
    Slate,
    Metal,
    Glass,
    Grass,
}

impl RoofMaterial {
    pub const ALL: [Self; 6] = [Self::Membrane, Self::Tiles, Self::Slate, Self::Metal, Self::Glass, Self::Grass];
}

/// The state of the sky.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Weather {
    Clear,
    /// Sunshine between clouds.
    #[default]
    Cloudy,
    Overcast,
    Foggy,
    Rain,
    Snow,
}

impl Weather {
    pub const ALL: [Self; 6] = [Self::Clear, Self::Cloudy, Self::Overcast, Self::Foggy, Self::Rain, Self::Snow];
}

/// Lower case, without the marks that people put between words.
fn fold(text: &str) -> String {
    text.chars().filter(|&c| !c.is_whitespace() && c != '-' && c != '_').flat_map(char::to_lowercase).collect()
}

/// Stores a type in files as the text of its `Display` and `FromStr`.
macro_rules! stored_as_text {
    ($kind:ty) => {
        impl TryFrom<String> for $kind {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl From<$kind> for String {
            fn from(value: $kind) -> Self {
                value.to_string()
            }
        }
    };
}

pub(super) use stored_as_text;

/// Gives each variant its own name, then the other words for it, folded, that maps and people use.
macro_rules! spelled {
    ($kind:ty, $what:literal, { $($variant:ident: $name:literal $($other:literal)*,)+ }) => {
        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $name,)+ })
            }
        }

        impl FromStr for $kind {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                let word = fold(text);
                $(if $name.bytes().filter(|&byte| byte != b'-').eq(word.bytes()) $(|| word == $other)* {
                    return Ok(Self::$variant);
                })+
                Err(format!("`{text}` is not {}; {}", $what, suggest::choice(text, &[$($name),+])))
            }
        }

        stored_as_text!($kind);
    };
}

// These are declared here so that they can use the macros above.
mod addition;
mod contrast;
mod facade;
pub mod roof;

stored_as_text!(Colour);

spelled!(RoofMaterial, "a roof material", {
    Membrane: "membrane" "tarpaper" "concrete" "gravel" "asphalt" "bitumen" "plastic",
    Tiles: "tiles" "tile" "rooftiles",
    Slate: "slate" "stone" "eternit" "shingle" "shingles" "asphaltshingle" "wood" "thatch",
    Metal: "metal" "metalsheet" "copper" "zinc" "tin" "steel" "lead" "aluminium" "gold",
    Glass: "glass" "acrylicglass" "solarpanels",
    Grass: "grass" "plants" "sedum",
});

spelled!(Weather, "a kind of weather", {
    Clear: "clear" "sunny",
    Cloudy: "cloudy",
    Overcast: "overcast",
    Foggy: "foggy" "fog",
    Rain: "rain" "rainy",
    Snow: "snow" "snowy",
});
