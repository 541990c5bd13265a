//! Facade styles, what their walls are made of, and the forms of building that they dress.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::fold;
use crate::formats::suggest;

/// What the face of a wall is laid in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Walling {
    #[default]
    Render,
    Brick,
    /// Small courses of stone.
    Rubble,
    /// Large, finely jointed blocks.
    Ashlar,
    Panels,
    /// Lapped and level.
    Boards,
    /// Upright boards or profiled metal.
    Ribs,
    /// Small facing tiles.
    Tiles,
}

impl Walling {
    pub(crate) const ALL: [Self; 8] =
        [Self::Render, Self::Brick, Self::Rubble, Self::Ashlar, Self::Panels, Self::Boards, Self::Ribs, Self::Tiles];
}

/// Declares each style with its spellings, its walling, and the style whose palette it takes from a scene.
macro_rules! facade_styles {
    ($($(#[$mark:meta])* $style:ident: $($spelling:literal)+ => ($walling:ident, $kin:ident),)+) => {
        /// The material of a building's walls and the way that its windows are composed.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String", into = "String")]
        pub enum FacadeStyle {
            $($(#[$mark])* $style,)+
        }

        impl FacadeStyle {
            pub const ALL: [Self; [$(FacadeStyle::$style),+].len()] = [$(Self::$style),+];

            pub fn walling(self) -> Walling {
                match self { $(Self::$style => Walling::$walling,)+ }
            }

            /// The plainer style of the same material, whose colours it takes where a scene gives it none.
            pub(crate) fn kin(self) -> Self {
                match self { $(Self::$style => Self::$kin,)+ }
            }
        }

        spelled!(FacadeStyle, "a facade style", { $($style: $($spelling)+,)+ });
    };
}

facade_styles! {
    #[default]
    Brick: "brick" "bricks" "masonry" "clinker" => (Brick, Brick),
    /// Collegiate stone, with mullioned windows and gables.
    Stone: "stone" "collegiate" "collegiatestone" "sandstone" "limestone" "granite" => (Rubble, Stone),
    /// Tall traceried windows between pinnacled buttresses.
    Gothic: "gothic" "gothicrevival" "neogothic" => (Rubble, Stone),
    /// Heavy stone with round arches.
    Romanesque: "romanesque" "romanesquerevival" "norman" => (Rubble, Stone),
    /// Ashlar with pilasters and pediments.
    Classical: "classical" "marble" "neoclassical" => (Ashlar, Classical),
    Rendered: "rendered" "render" "plaster" "stucco" "timberframing" => (Render, Rendered),
    /// Render, with louvred shutters and iron balconies.
    Shuttered: "shuttered" "mediterranean" => (Render, Rendered),
    /// The same in smooth blocks of stone.
    Ashlar: "ashlar" => (Ashlar, Stone),
    ModernBrick: "modern-brick" => (Brick, Brick),
    /// Pale render with bands of glass.
    Modernist: "modernist" "modern" "international" => (Render, Rendered),
    Concrete: "concrete" "reinforcedconcrete" "cement" "cementblock" "concreteblock" "panel" => (Panels, Concrete),
    /// Raw concrete with deep piers.
    Brutalist: "brutalist" "brutalism" => (Panels, Concrete),
    /// Small facing tiles, as in much of East Asia.
    Tiled: "tiled" "tile" "tiles" "ceramic" => (Tiles, Concrete),
    /// Open corridors along each floor.
    Gallery: "gallery" "galleries" "tropical" => (Render, Rendered),
    /// Windows behind ledges and fins that keep off the sun.
    Screened: "screened" "brisesoleil" => (Render, Concrete),
    /// Contemporary panels with tall, irregular windows.
    Cladding: "cladding" "contemporary" => (Panels, Concrete),
    /// Upright timber boards.
    Boarded: "boarded" "nordic" => (Ribs, House),
    CurtainWall: "curtain-wall" "glass" "mirror" => (Panels, CurtainWall),
    Glasshouse: "glasshouse" "greenhouse" => (Render, CurtainWall),
    Residence: "residence" "residential" => (Brick, Residence),
    House: "house" "wood" "timber" "vinyl" => (Boards, House),
    Shed: "shed" "metal" "metalplates" "steel" "tin" => (Ribs, Shed),
    CarPark: "car-park" "parking" => (Panels, CarPark),
    /// No windows: columns, monuments, tanks.
    Blank: "blank" => (Render, Blank),
}

/// What a part of a building is for, as far as that shows in its walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum BuildingForm {
    /// Floors of rooms.
    #[default]
    Block,
    Flats,
    House,
    /// One tall room over a foyer.
    Hall,
    Chapel,
    Tower,
    BellTower,
    ClockTower,
    WaterTower,
    Chimney,
    /// Rows of seats in the open, which rise with the one slope of its roof.
    Grandstand,
    /// A roof on arches, which hang below its underside.
    Arcade,
}

impl BuildingForm {
    /// About how many metres lie between the piers of an arcade.
    pub(crate) const ARCH_SPAN: f32 = 4.0;
    /// Whether it is a shaft, with no floors of windows.
    pub(crate) fn is_tower(self) -> bool {
        matches!(self, Self::Tower | Self::BellTower | Self::ClockTower | Self::WaterTower | Self::Chimney)
    }
}

spelled!(BuildingForm, "a form of building", {
    Block: "block",
    Flats: "flats",
    House: "house",
    Hall: "hall",
    Chapel: "chapel",
    Tower: "tower",
    BellTower: "bell-tower",
    ClockTower: "clock-tower",
    WaterTower: "water-tower",
    Chimney: "chimney",
    Grandstand: "grandstand",
    Arcade: "arcade",
});
