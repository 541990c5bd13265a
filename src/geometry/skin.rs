//! The textures that a face can wear.

use crate::formats::style::{Colour, FacadeStyle, RoofMaterial, Walling};

/// One of the generated textures that a face can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Skin {
    Plain,
    /// Shines at night: lamp heads and clock faces.
    Glow,
    /// Waves in the wind, more where u is greater.
    Cloth,
    /// Flowing water, moving along v.
    Spray,
    Water,
    Paving,
    Asphalt,
    Planks,
    Hedge,
    Bark,
    /// u and v run from 0 to 1 over a pair of doors.
    Door,
    Roof(RoofMaterial),
    /// A wall with no window.
    Wall(FacadeStyle),
    /// One bay of one storey of a facade. u counts bays and v storeys.
    Bay(Bay, Walling, Trim),
}

/// Declares the bays, and the list of them all.
macro_rules! bays {
    ($($(#[$mark:meta])* $bay:ident,)+) => {
        /// What fills one bay of one storey.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Bay {
            $($(#[$mark])* $bay,)+
        }

        impl Bay {
            pub const ALL: [Self; [$(Bay::$bay),+].len()] = [$(Self::$bay),+];
        }
    };
}

bays! {
    Sash,
    SashPair,
    /// A sash under a shallow arch.
    Segmental,
    Mullioned,
    Pointed,
    RoundPair,
    Casement,
    /// A round-headed window in channelled stone.
    Rusticated,
    Pedimented,
    /// A low window, for the top storey.
    Attic,
    Shuttered,
    /// A shuttered door behind a railing.
    French,
    Cottage,
    /// The next three are as high as a hall; see [`Bay::TALL`].
    Tracery,
    TallRound,
    TallGlass,
    Ribbon,
    Framed,
    /// A window between coloured panels, which join into upright strips.
    Apron,
    Picture,
    SlotLeft,
    SlotRight,
    Curtain,
    Finned,
    /// Glass from floor to ceiling.
    Lobby,
    Shop,
    Loggia,
    Gallery,
    Stair,
    /// Pierced blocks.
    Lattice,
    /// A small, high window.
    Service,
    Clerestory,
    Deck,
    Glasshouse,
    Belfry,
    /// Moulded arches round a doorway.
    PointedPortal,
    RoundPortal,
}

impl Bay {
    /// How many times as high as it is wide a hall's bay is drawn.
    pub(crate) const TALL: f32 = 2.4;
}

/// The colour of a facade's frames, shutters and panels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Trim {
    #[default]
    Stone,
    White,
    Aluminium,
    Charcoal,
    Timber,
    Green,
    Blue,
    Oxblood,
}

impl Trim {
    pub(crate) const ALL: [Self; 8] = [
        Self::Stone,
        Self::White,
        Self::Aluminium,
        Self::Charcoal,
        Self::Timber,
        Self::Green,
        Self::Blue,
        Self::Oxblood,
    ];

    pub(crate) fn colour(self) -> Colour {
        Colour::hex([0xe2dac6, 0xeceae4, 0xa9adae, 0x4c5054, 0xa0754c, 0x54806a, 0x587c9a, 0x96503f][self as usize])
    }
}

impl Skin {
    pub const fn paint(self, colour: Colour) -> Paint {
        Paint { skin: self, colour }
    }

    /// What is laid over the texture wherever that takes the face's own colour, and the colour of its trim.
    pub(crate) fn dressing(self) -> (Walling, Trim) {
        match self {
            Self::Wall(style) => (style.walling(), Trim::default()),
            Self::Bay(_, walling, trim) => (walling, trim),
            _ => Default::default(),
        }
    }
}

/// A texture and the colour that tints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint {
    pub skin: Skin,
    pub(crate) colour: Colour,
}
