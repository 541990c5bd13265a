//! How each style composes a facade. Every list is a choice that is made once for a whole building.

use crate::{
    campus::{BuildingPart, seed},
    formats::style::{BuildingForm, Colour, FacadeStyle as F},
    geometry::{Bay, Bay::*, Paint, Skin, Trim, Trim as T},
};

/// How bays are grouped along a wall.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    /// A centre and matching ends, under gables.
    Gabled,
    /// The same under a pediment.
    Pedimented,
    /// Long runs of windows between stairs and blank ends.
    Functional,
    /// One kind of bay from corner to corner.
    Uniform,
}

/// What stands out from a wall.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relief {
    Flat,
    Buttresses,
    Pinnacles,
    Pilasters,
    Piers,
    Ledges,
    /// Ledges with fins between them.
    Screens,
    Galleries,
}

/// The ground storey's bay, then those of the odd and the even storeys above, then that of the top storey.
type Storeys = [Bay; 4];

const fn plain(base: Bay, body: Bay) -> Storeys {
    [base, body, body, body]
}

const STAGGERED: Storeys = [Lobby, SlotLeft, SlotRight, SlotLeft];
const PALE: &[Trim] = &[T::Stone];
const METALS: &[Trim] = &[T::Charcoal, T::Charcoal, T::Aluminium, T::White];
const PAINTS: &[Trim] = &[T::Green, T::Blue, T::Green, T::Timber, T::Oxblood];
const MIXED: &[Trim] = &[T::Charcoal, T::Timber, T::White, T::Aluminium, T::Blue, T::Oxblood];

type Row = (Order, Bay, &'static [Trim], &'static [(Storeys, Relief)]);

/// The order, the bay of a hall, the trims, and the variants.
#[rustfmt::skip]
const fn row(style: F) -> Row {
    use {Order::*, Relief::*};
    const fn formal(order: Order, hall: Bay, variants: &'static [(Storeys, Relief)]) -> Row {
        (order, hall, PALE, variants)
    }
    match style {
        F::Brick => formal(Gabled, TallRound, const { &[([Segmental, Sash, Sash, Attic], Flat), (plain(Segmental, SashPair), Flat), ([Rusticated, SashPair, SashPair, Sash], Pilasters), (plain(SashPair, Mullioned), Buttresses)] }),
        F::Stone => formal(Gabled, Tracery, const { &[(plain(Pointed, Mullioned), Buttresses)] }),
        F::Gothic => formal(Gabled, Tracery, const { &[(plain(Mullioned, Pointed), Pinnacles)] }),
        F::Romanesque => formal(Gabled, TallRound, const { &[([Rusticated, RoundPair, RoundPair, RoundPair], Pilasters)] }),
        F::Classical => formal(Order::Pedimented, TallRound, const { &[([Rusticated, Bay::Pedimented, Casement, Attic], Pilasters)] }),
        F::Rendered => (Order::Pedimented, TallRound, &[T::Stone, T::White], const { &[([Rusticated, Bay::Pedimented, Casement, Casement], Flat), ([Segmental, Casement, Casement, Attic], Flat)] }),
        F::Shuttered | F::Ashlar => (Order::Pedimented, TallRound, PAINTS, const { &[([Shuttered, French, Shuttered, Shuttered], Flat), ([Shuttered, French, French, Shuttered], Flat)] }),
        F::ModernBrick => (Functional, TallGlass, &[T::Charcoal, T::Charcoal, T::Timber, T::White], const { &[(plain(Lobby, Ribbon), Flat), (plain(Picture, Ribbon), Flat), (plain(Lobby, Apron), Flat), (plain(Framed, Framed), Piers), (plain(Lobby, Picture), Flat)] }),
        F::Modernist => (Functional, TallGlass, MIXED, const { &[(plain(Lobby, Ribbon), Flat), (plain(Picture, Picture), Flat), (plain(Framed, Ribbon), Ledges), (plain(Picture, Apron), Flat)] }),
        F::Concrete => (Functional, TallGlass, MIXED, const { &[(plain(Lobby, Ribbon), Ledges), (plain(Lobby, Framed), Piers), (plain(Framed, Ribbon), Flat), (plain(Lobby, Apron), Piers)] }),
        F::Brutalist => (Functional, TallGlass, &[T::Charcoal], const { &[([Lobby, Framed, Framed, Clerestory], Screens), ([Lobby, Apron, Apron, Clerestory], Piers)] }),
        F::Tiled => (Functional, TallGlass, &[T::Aluminium, T::White, T::Charcoal], const { &[(plain(Picture, Picture), Flat), (plain(Framed, Framed), Piers), (plain(Lobby, Ribbon), Flat), (plain(Picture, Apron), Flat)] }),
        F::Gallery => (Functional, Lattice, PAINTS, const { &[(plain(Framed, Framed), Galleries)] }),
        F::Screened => (Functional, Lattice, &[T::Charcoal, T::Aluminium, T::Timber], const { &[(plain(Lobby, Framed), Screens), (plain(Framed, Ribbon), Ledges), (plain(Lobby, Apron), Screens)] }),
        F::Cladding => (Functional, TallGlass, &[T::Charcoal, T::Timber, T::Charcoal, T::Aluminium], const { &[(STAGGERED, Flat), (STAGGERED, Flat), (plain(Lobby, Finned), Ledges), (plain(Lobby, Ribbon), Flat)] }),
        F::Boarded => (Functional, TallGlass, &[T::White, T::Charcoal], const { &[(STAGGERED, Flat), (plain(Lobby, Picture), Flat)] }),
        F::Residence => (Functional, TallGlass, &[T::White, T::White, T::Charcoal, T::Timber], const { &[(plain(Picture, Picture), Flat), (plain(Picture, Apron), Flat)] }),
        F::CurtainWall => (Uniform, Curtain, METALS, const { &[(plain(Lobby, Curtain), Flat), (plain(Lobby, Finned), Flat), (plain(Lobby, Curtain), Ledges)] }),
        F::Glasshouse => (Uniform, Glasshouse, &[T::White], const { &[(plain(Glasshouse, Glasshouse), Flat)] }),
        F::House => (Gabled, TallRound, &[T::White], const { &[(plain(Cottage, Cottage), Flat)] }),
        F::CarPark => (Uniform, Deck, &[T::Aluminium], const { &[(plain(Deck, Deck), Piers)] }),
        F::Shed | F::Blank => (Uniform, Clerestory, METALS, const { &[(plain(Clerestory, Clerestory), Flat)] }),
    }
}

/// The design of one part's facades.
#[derive(Clone, Copy)]
pub(super) struct Scheme {
    pub(super) style: F,
    pub(super) form: BuildingForm,
    pub(super) order: Order,
    pub(super) relief: Relief,
    pub(super) storeys: Storeys,
    pub(super) hall: Bay,
    pub(super) trim: Trim,
    /// The height of a storey that the bays were drawn for, and a bay's width as a share of it.
    pub(super) storey: f32,
    pub(super) aspect: f32,
    /// The walls; then those of the ground storey, and of stairs and frontispieces.
    pub(super) body: Finish,
    pub(super) base: Finish,
    pub(super) accent: Finish,
    pub(super) seed: u32,
}

/// What a stretch of wall is faced with.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Finish(pub(super) F, pub(super) Colour);

impl Finish {
    pub(super) fn wall(self) -> Paint {
        Skin::Wall(self.0).paint(self.1)
    }

    pub(super) fn bay(self, bay: Bay, trim: Trim) -> Paint {
        Skin::Bay(bay, self.0.walling(), trim).paint(self.1)
    }
}

impl Scheme {
    /// `seed` is the building's, so that its parts match.
    pub(super) fn of(part: &BuildingPart, seed: u32) -> Self {
        let BuildingPart { style, form, colour, .. } = *part;
        let (mut order, hall, trims, variants) = row(style);
        let (mut storeys, mut relief) = seed::pick(seed, 30, variants);
        // Grey brick is East Asia's, which has no mullions.
        if style == F::Brick && relief == Relief::Buttresses && colour.0[0].abs_diff(colour.0[2]) < 16 {
            (storeys, relief) = (plain(SashPair, SashPair), Relief::Pilasters);
        }
        let is_formal = matches!(order, Order::Gabled | Order::Pedimented);
        let form = if style == F::House && form == BuildingForm::Block { BuildingForm::House } else { form };
        if form == BuildingForm::House && order != Order::Uniform {
            let usual = if is_formal || style == F::Boarded { Cottage } else { Picture };
            (order, relief) = (if is_formal { order } else { Order::Functional }, Relief::Flat);
            storeys = if storeys[0] == Shuttered { storeys } else { [usual; 4] };
        } else if form == BuildingForm::Flats && order == Order::Functional && relief != Relief::Galleries {
            let window = if matches!(storeys[1], Apron | SlotLeft) { storeys[1] } else { Picture };
            (storeys, relief) = ([Picture, window, window, window], Relief::Flat);
        }
        let (storey, aspect) = match (style, form) {
            (F::Shed, _) => (4.2, 1.15),
            (F::CarPark, _) => (3.0, 1.8),
            (_, BuildingForm::House) => (2.9, 1.12),
            (F::Stone | F::Gothic | F::Romanesque | F::Classical, _) => (4.3, 0.92),
            (F::Residence, _) | (_, BuildingForm::Flats) => (3.1, 1.05),
            _ => (3.7, 0.86 + 0.16 * seed::unit(seed, 31)),
        };
        let (body, chance) = (Finish(style, colour), seed::unit(seed, 32));
        let dressed = Finish(F::Classical, colour.mixed(Trim::Stone.colour(), 0.8));
        let concrete = Finish(F::Concrete, Colour::hex(0xcfcabe));
        let darker = Finish(style, colour.scaled(0.82));
        let is_small = form == BuildingForm::House;
        let (base, accent) = match style {
            _ if is_small => (body, body),
            F::Brick if storeys[0] == Rusticated => (dressed, body),
            F::Brick => (body, if chance < 0.4 { dressed } else { body }),
            F::Rendered | F::Shuttered => (Finish(style, colour.scaled(0.93)), Finish(style, colour.scaled(1.04))),
            F::ModernBrick | F::Residence if chance < 0.35 => (body, concrete),
            F::ModernBrick | F::Residence => {
                (if chance < 0.6 { darker } else { body }, Finish(style, colour.scaled(0.92)))
            }
            F::Modernist | F::Gallery | F::Screened | F::Tiled => {
                let hue = Colour::hex(seed::pick(seed, 33, &[0xa8624a, 0x6f757a, 0xb98a56, 0x7d7468]));
                (Finish(style, colour.mixed(hue, 0.4 * chance)), Finish(style, colour.mixed(hue, 0.25 + 0.45 * chance)))
            }
            F::Cladding | F::Boarded => {
                let dark = Finish(F::Concrete, Colour::hex(0x6a6d70));
                (dark, if chance < 0.5 { dark } else { Finish(F::Boarded, Colour::hex(0xb08a5e)) })
            }
            F::Concrete | F::Brutalist => (darker, Finish(style, colour.scaled(0.94))),
            _ => (body, body),
        };
        let trim = seed::pick(seed, 34, trims);
        Self { style, form, order, relief, storeys, hall, trim, storey, aspect, body, base, accent, seed }
    }

    /// What most of the walls look like.
    pub(super) fn typical(&self) -> Paint {
        let is_blank = self.style == F::Blank || self.form.is_tower();
        if is_blank { self.body.wall() } else { self.body.bay(self.storeys[2], self.trim) }
    }

    pub(super) fn is_formal(&self) -> bool {
        matches!(self.order, Order::Gabled | Order::Pedimented)
    }

    pub(super) fn chance(&self, salt: u32) -> f32 {
        seed::unit(self.seed, salt)
    }

    /// For cornices, copings and porches.
    pub(super) fn dressing(&self) -> Paint {
        Skin::Plain.paint(match self.style {
            F::Ashlar | F::Concrete | F::Brutalist | F::CarPark | F::Screened | F::Gallery => self.body.1.scaled(1.04),
            F::Cladding | F::CurtainWall | F::Boarded => self.trim.colour(),
            _ if self.is_formal() => self.body.1.mixed(Trim::Stone.colour(), 0.85),
            _ => self.body.1.mixed(Colour::hex(0xdcd9d0), 0.85),
        })
    }
}
