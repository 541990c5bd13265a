//! The form and the colours of each species, through the year.

use glam::Vec3;

use crate::{
    campus::{
        LeafState,
        Species::{self, *},
        Tree,
        plane::smoothstep,
        seed,
    },
    formats::style::Colour,
    geometry::textures::Sprite,
};

/// What new leaves are tinged with.
const FRESH: Colour = Colour::hex(0xa3b855);

/// How a species is drawn.
#[derive(Clone, Copy)]
pub(super) struct TreeLook {
    /// The shares of its height at which the crown begins, and at which the trunk forks.
    pub(super) clear: f32,
    pub(super) fork: f32,
    /// The sprites of the whole crown to choose from, and that of one clump.
    pub(super) crowns: &'static [Sprite],
    pub(super) clump: Sprite,
    /// The size of the clumps, where 1 closes the crown.
    pub(super) fullness: f32,
    pub(super) bark: u32,
    /// What bare twigs look like together.
    twigs: u32,
    summer: &'static [u32],
    autumn: &'static [u32],
    blossom: &'static [u32],
}

const BROADLEAF: TreeLook = TreeLook {
    clear: 0.24,
    fork: 0.24,
    crowns: &[Sprite::Round, Sprite::Lobed, Sprite::Domed, Sprite::Oval],
    clump: Sprite::Leaves,
    fullness: 1.0,
    bark: 0x6a5a49,
    twigs: 0x756c62,
    summer: &[0x6f9143, 0x5f8540, 0x7c9a48, 0x578043, 0x688c4c, 0x4f7840],
    autumn: &[0xc09c4c, 0xaa7e46, 0xa29648, 0xc8aa52, 0x966c42],
    blossom: &[],
};
const CONIFER: TreeLook = TreeLook {
    clear: 0.12,
    crowns: &[Sprite::Spire],
    clump: Sprite::Needles,
    summer: &[0x41684a, 0x4a7048, 0x3f644f],
    ..BROADLEAF
};
const UMBRELLA: TreeLook = TreeLook { clear: 0.52, fork: 0.27, crowns: &[Sprite::Domed], ..BROADLEAF };
const AIRY: TreeLook = TreeLook { crowns: &[Sprite::Airy], clump: Sprite::Sprays, fullness: 0.85, ..BROADLEAF };
const PALM: TreeLook = TreeLook { crowns: &[Sprite::FeatherPalm], clump: Sprite::Frond, bark: 0x887c6a, ..BROADLEAF };
const YELLOWS: &[u32] = &[0xdcb844, 0xd2a93a, 0xc9b64c];

impl TreeLook {
    pub(super) fn of(species: Species) -> Self {
        match species {
            Oak => BROADLEAF,
            Maple => Self { autumn: &[0xc67c42, 0xac583e, 0xd09c48, 0xba683e, 0x9c503c], ..BROADLEAF },
            Birch => Self {
                clear: 0.3,
                fork: 0.42,
                bark: 0xe9e5da,
                twigs: 0x7e6e6c,
                summer: &[0x86a550, 0x7b9c4c, 0x90aa56],
                autumn: YELLOWS,
                ..AIRY
            },
            Poplar => Self {
                clear: 0.17,
                crowns: &[Sprite::Oval],
                bark: 0xaaa793,
                twigs: 0x8c877a,
                autumn: YELLOWS,
                ..BROADLEAF
            },
            Willow => Self {
                clear: 0.17,
                crowns: &[Sprite::Weeping],
                fullness: 1.1,
                twigs: 0x97854f,
                summer: &[0x93ab58, 0x87a354],
                autumn: &[0xb9b450, 0xc4b24c],
                ..AIRY
            },
            Cherry => Self {
                twigs: 0x70625e,
                summer: &[0x6f8f45, 0x668748, 0x78904a],
                autumn: &[0xcf7a3a, 0xbf5c38, 0xd29442],
                blossom: &[0xf0c3cf, 0xe9b2c3, 0xf3dde0],
                ..BROADLEAF
            },
            Spruce => CONIFER,
            DouglasFir => Self { clear: 0.17, summer: &[0x3d6243, 0x456a44, 0x385c46], ..CONIFER },
            Larch => Self { summer: &[0x6c9450, 0x769a52], autumn: &[0xc9973e, 0xb9803c], ..CONIFER },
            Pine => Self {
                clear: 0.52,
                fork: 0.6,
                clump: Sprite::Tufts,
                fullness: 1.0,
                bark: 0x8a6c58,
                summer: &[0x4f7350, 0x587a4e, 0x4a6c50],
                ..AIRY
            },
            StonePine => Self {
                clear: 0.64,
                fork: 0.46,
                clump: Sprite::Tufts,
                bark: 0x7a6656,
                summer: &[0x587a42, 0x4f7240, 0x648244],
                ..UMBRELLA
            },
            Cypress => Self {
                clear: 0.04,
                crowns: &[Sprite::Flame],
                clump: Sprite::Tufts,
                summer: &[0x3f5c3c, 0x47633e],
                ..BROADLEAF
            },
            Olive => Self {
                clear: 0.3,
                fork: 0.17,
                crowns: &[Sprite::Lobed, Sprite::Airy],
                clump: Sprite::Tufts,
                bark: 0x7c7263,
                summer: &[0x8c9a72, 0x81926a, 0x96a17c],
                ..BROADLEAF
            },
            Eucalyptus => {
                Self { clear: 0.38, fork: 0.28, bark: 0xcdbfa6, summer: &[0x7a9168, 0x6f8864, 0x869667], ..AIRY }
            }
            Fig => Self {
                clear: 0.27,
                crowns: &[Sprite::Round, Sprite::Domed],
                bark: 0x8c8474,
                summer: &[0x44733a, 0x4d7c3a, 0x3d6a3a],
                ..BROADLEAF
            },
            RainTree => Self { summer: &[0x5c8e3c, 0x4f833a, 0x69963e], ..UMBRELLA },
            Acacia => Self {
                clear: 0.62,
                clump: Sprite::Tufts,
                fullness: 0.9,
                summer: &[0x7f9450, 0x899858, 0x758c4e],
                ..UMBRELLA
            },
            Jacaranda => Self { clear: 0.36, blossom: &[0xa08fd6, 0x9484cc], ..UMBRELLA },
            FlameTree => Self { summer: &[0x62933f], blossom: &[0xd9603a, 0xcf6f3c, 0x7f9440], ..UMBRELLA },
            DatePalm => Self { summer: &[0x64864a, 0x6e8c50, 0x5c8048], ..PALM },
            CoconutPalm => Self { bark: 0xa39884, summer: &[0x6a9640, 0x5e8c3e, 0x789c42], ..PALM },
            FanPalm => Self { crowns: &[Sprite::FanPalm], clump: Sprite::Fan, summer: &[0x678c48, 0x5c8446], ..PALM },
        }
    }

    pub(super) fn colour(&self, tree: &Tree, state: LeafState) -> Colour {
        let pick = |choices| Colour::hex(seed::pick(tree.seed, 9, choices));
        match state {
            LeafState::Bare => Colour::hex(self.twigs),
            LeafState::Blossom => pick(self.blossom),
            LeafState::Green(freshness) => blend(pick(self.summer), FRESH, 0.6 * freshness),
            LeafState::Turning(share) => blend(pick(self.summer), pick(self.autumn), smoothstep(0.0, 0.6, share)),
        }
    }
}

fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    let [from, to] = [from, to].map(|colour| Vec3::from(colour.0.map(f32::from)));
    Colour(from.lerp(to, share).to_array().map(|channel| channel as u8))
}
