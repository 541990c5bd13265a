//! Roof shapes, and the one table that says how each is spelled, sized, covered and built.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{RoofMaterial, fold};
use crate::formats::suggest;

/// A row of the table: all that the import, the editor and the mesher need to know about a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoofSpec {
    pub(crate) section: Section,
    pub(crate) ends: Ends,
    /// Used where every wall can be seen from the middle. Elsewhere the section and the ends are used.
    pub(crate) radial: Option<Radial>,
    pub(crate) rise: Rise,
    /// The usual covering, or none for the local tiles or slate.
    pub(crate) material: Option<RoofMaterial>,
    pub(crate) ornament: Ornament,
    pub(crate) suits: Outlines,
}

/// The cross-section of a roof, from one eave to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    /// A deck behind a parapet.
    Level,
    /// Two straight slopes that meet in the middle.
    Straight,
    OneSlope,
    /// A long slope and a short one.
    OffCentre,
    /// Each side is steep below and shallow above.
    Kinked,
    /// Each side begins almost upright, however deep the building is.
    SteepFoot,
    Teeth,
    Arc,
}

/// How a roof closes at the ends of a wing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ends {
    /// The section runs straight across the whole building, whatever its wings.
    Sheer,
    Gables,
    Hips,
    /// Gables whose tips are hipped.
    HalfHips,
    /// One hip, and gables elsewhere.
    OneHip,
    /// The section carries on round every wall.
    Wrapped,
}

/// The form of a roof that rises to one point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Radial {
    Pyramid,
    /// Straight sides over a round base.
    Spire,
    Cupola,
    /// Half a cupola, which leans on a wall.
    Apse,
    Bulb,
}

/// How high a well-proportioned roof is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rise {
    Parapet,
    /// A share of the depth of the wings, and the most metres that this may come to.
    Pitch(f32, f32),
    /// In metres.
    Fixed(f32),
    /// As high as the outline's radius, unless the wings are too shallow for that.
    Hemisphere,
    /// A multiple of the outline's radius.
    Radii(f32),
}

/// What may stand on top of a roof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ornament {
    Bare,
    Chimney,
    Finial,
    /// A finial, if the roof is steep enough to be a spire.
    SpireFinial,
}

/// The outlines for which a shape is a fair guess. A shape that the map gives is used on any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outlines {
    Any,
    Rectangular,
    FewCorners,
}

const UNLIMITED: f32 = f32::INFINITY;

/// Declares each shape with its spellings and every column of its [`RoofSpec`], so that none can be left out.
macro_rules! roof_shapes {
    ($($(#[$mark:meta])? $shape:ident: $($spelling:literal)+ => $row:expr,)+) => {
        /// The shape of a roof, as OpenStreetMap's `roof:shape` names it.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String", into = "String")]
        pub enum RoofShape {
            $($(#[$mark])? $shape,)+
        }

        impl RoofShape {
            pub const ALL: [Self; [$(RoofShape::$shape),+].len()] = [$(Self::$shape),+];

            pub(crate) fn spec(self) -> RoofSpec {
                use self::{Ends::*, Ornament::*, Outlines::*, Radial::*, Rise::*, RoofMaterial::*, Section::*};
                let (section, ends, radial, rise, material, ornament, suits) = match self { $(Self::$shape => $row,)+ };
                RoofSpec { section, ends, radial, rise, material, ornament, suits }
            }
        }

        spelled!(RoofShape, "a roof shape", { $($shape: $($spelling)+,)+ });
    };
}

// The columns are the section, ends, radial form, rise, material, ornament and the outlines that it suits.
roof_shapes! {
    #[default]
    Flat: "flat"
        => (Level, Sheer, None, Parapet, Some(Membrane), Bare, Any),
    Gabled: "gabled" "gable" "pitched" "crosspitched" "crossgabled" "gabledrow" "gabledheightmoved"
        => (Straight, Gables, None, Pitch(0.38, 8.0), None, Chimney, FewCorners),
    Hipped: "hipped" "hip" "hippedandgabled"
        => (Straight, Hips, None, Pitch(0.3, 6.5), None, Chimney, Any),
    HalfHipped: "half-hipped" "halfhip" "sidehalfhipped"
        => (Straight, HalfHips, None, Pitch(0.38, 8.0), None, Chimney, FewCorners),
    SideHipped: "side-hipped"
        => (Straight, OneHip, None, Pitch(0.3, 6.5), None, Chimney, Any),
    Pyramidal: "pyramidal" "pyramid"
        => (Straight, Wrapped, Some(Pyramid), Pitch(0.6, UNLIMITED), None, SpireFinial, Any),
    Skillion: "skillion" "leanto" "monopitch" "shed" "sloped"
        => (OneSlope, Sheer, None, Pitch(0.18, 4.0), None, Bare, Rectangular),
    Saltbox: "saltbox" "doublesaltbox" "quadruplesaltbox"
        => (OffCentre, Gables, None, Pitch(0.38, 8.0), None, Chimney, Any),
    Gambrel: "gambrel"
        => (Kinked, Gables, None, Pitch(0.42, 5.0), None, Chimney, Any),
    Mansard: "mansard"
        => (SteepFoot, Wrapped, None, Pitch(0.42, 5.0), None, Chimney, Any),
    Sawtooth: "sawtooth"
        => (Teeth, Sheer, None, Fixed(2.2), Some(Metal), Bare, Any),
    Round: "round" "barrel" "arched" "roundgabled"
        => (Arc, Gables, None, Pitch(0.35, UNLIMITED), Some(Metal), Bare, Any),
    Dome: "dome" "domed"
        => (Arc, Wrapped, Some(Cupola), Hemisphere, Some(Metal), Finial, Any),
    HalfDome: "half-dome"
        => (Arc, Wrapped, Some(Apse), Hemisphere, Some(Metal), Bare, Any),
    Onion: "onion"
        => (Arc, Wrapped, Some(Bulb), Radii(2.2), Some(Metal), Finial, Any),
    Cone: "cone" "conical" "spire"
        => (Straight, Wrapped, Some(Spire), Radii(1.5), None, SpireFinial, Any),
}

impl RoofSpec {
    /// Whether it is shaded smoothly.
    pub(crate) fn is_curved(self) -> bool {
        self.section == Section::Arc || self.radial == Some(Radial::Spire)
    }

    /// Whether it is a dome or the like, which may be far taller than the walls under it.
    pub(crate) fn is_vault(self) -> bool {
        self.radial.is_some() && self.is_curved()
    }

    pub(crate) fn has_gables(self) -> bool {
        match self.ends {
            Ends::Gables | Ends::HalfHips | Ends::OneHip => true,
            Ends::Sheer | Ends::Hips | Ends::Wrapped => false,
        }
    }

    /// Metres from the eaves to the top, over `area` square metres with wings `depth` metres deep.
    pub(crate) fn natural_rise(self, area: f32, depth: f32, canopy: bool) -> f32 {
        let radius = (area / std::f32::consts::PI).sqrt();
        match self.rise {
            Rise::Parapet if canopy || area < 60.0 => 0.15,
            Rise::Parapet if area < 300.0 => 0.45,
            Rise::Parapet => 0.9,
            Rise::Pitch(share, most) => (depth * share).min(most),
            Rise::Fixed(metres) => metres,
            Rise::Hemisphere => radius.min(depth * 0.6),
            Rise::Radii(times) => radius * times,
        }
    }
}
