//! The guesses that a whole building shares: its type, age, height and facade.

use super::{
    Footprint,
    types::{self, BuildingType, CROWDED, Neighbourhood},
};
use crate::{
    campus::{
        Layer, Rect,
        import::{grounds::UniversityGrounds, grounds::is_university},
        seed,
    },
    formats::style::{FacadeStyle, RoofMaterial},
};

/// Metres within which other buildings are neighbours.
const NEIGHBOURHOOD: f32 = 90.0;
/// More neighbours than the densest town has tell nothing new.
const MOST_NEIGHBOURS: usize = 1500;
/// Metres across a quarter whose buildings tend to be of one age and material.
const QUARTER: f32 = 190.0;
/// Metres; daylight and timber roofs kept older wings shallower than this.
pub(crate) const DEEPEST_TRADITIONAL: f32 = 27.0;

/// What is assumed of a building wherever its tags say nothing.
pub(crate) struct BuildingDefaults {
    pub(crate) kind: &'static BuildingType,
    pub(crate) on_campus: bool,
    pub(crate) in_town: bool,
    pub(crate) traditional: bool,
    /// For want of a tagged height.
    pub(crate) floors: u16,
    pub(crate) facade: FacadeStyle,
    /// Of a pitched roof.
    pub(crate) covering: RoofMaterial,
    pub(crate) seed: u32,
}

impl BuildingDefaults {
    pub(crate) fn of(footprint: &Footprint, all: &Layer<Footprint>, grounds: &UniversityGrounds) -> Self {
        let (tags, tagged, centre) = (&footprint.feature.tags, &footprint.tagged, footprint.centre);
        let neighbours: Vec<&Footprint> =
            all.within(footprint.rect.grown(NEIGHBOURHOOD)).take(MOST_NEIGHBOURS).collect();
        let on_campus = grounds.hold(centre) || is_university(tags);
        let neighbourhood =
            Neighbourhood { area: footprint.area, on_campus, crowding: crowding(footprint, &neighbours) };
        let kind = types::of(tags, &neighbourhood);

        let seed = seed::of_id(&footprint.feature.id);
        let quarter = (centre / QUARTER).floor().as_ivec2();
        let quarter = seed::mix(quarter.x as u32, quarter.y as u32);
        let shared = |salt| if seed::unit(seed, salt) < 0.65 { quarter } else { seed };

        let peers: Vec<&Footprint> = neighbours
            .into_iter()
            .filter(|other| (0.3..3.3).contains(&(other.area / footprint.area)) && !other.tagged.canopy)
            .collect();
        let floors = likely_floors(kind, &neighbourhood, &peers, seed);
        let tall = footprint.known_floors().unwrap_or(floors.into()) > 7.0;
        let traditional = tagged.traditional.unwrap_or_else(|| {
            let could_be = !tall && footprint.depth < DEEPEST_TRADITIONAL;
            let as_neighbours = commonest(peers.iter().filter_map(|other| other.tagged.traditional));
            let is_glass = matches!(tagged.facade, Some(FacadeStyle::CurtainWall | FacadeStyle::Concrete));
            let by_chance = seed::unit(shared(1), 2) < kind.traditional;
            let is_landmark = on_campus && tags.has("wikipedia") && !tall && footprint.depth < 40.0;
            kind.traditional >= 1.0 || !is_glass && (is_landmark || could_be && as_neighbours.unwrap_or(by_chance))
        });

        let is_tower_block = footprint.known_floors().is_some_and(|floors| floors > 12.0) && !traditional;
        let facades = if is_tower_block { types::TOWER_BLOCK } else { kind.facades[usize::from(!traditional)] };
        let as_neighbours = commonest(peers.iter().filter_map(|other| other.tagged.facade));
        let facade = as_neighbours.filter(|style| facades.contains(style)).unwrap_or(seed::pick(shared(3), 4, facades));
        let covering = match tagged.facade.unwrap_or(facade) {
            FacadeStyle::CurtainWall if kind.traditional >= 1.0 => RoofMaterial::Glass,
            FacadeStyle::Shed | FacadeStyle::Concrete | FacadeStyle::CurtainWall => RoofMaterial::Metal,
            FacadeStyle::Stone => RoofMaterial::Slate,
            FacadeStyle::Classical => seed::pick(seed, 5, &[RoofMaterial::Slate, RoofMaterial::Metal]),
            _ => seed::pick(shared(6), 7, &[RoofMaterial::Tiles, RoofMaterial::Slate]),
        };
        let in_town = neighbourhood.crowding > CROWDED && !on_campus && footprint.area > 120.0;
        Self { kind, on_campus, in_town, traditional, floors, facade, covering, seed }
    }
}

/// The share of the ground round a building that others cover.
fn crowding(footprint: &Footprint, neighbours: &[&Footprint]) -> f32 {
    let near = footprint.rect.grown(55.0);
    let share_inside = |rect: Rect| {
        (near.clamp(rect.max) - near.clamp(rect.min)).element_product() / rect.size().element_product().max(0.01)
    };
    // Whole square metres, so that the sum does not depend on the order.
    let built: u64 = neighbours.iter().map(|other| (other.area * share_inside(other.rect)) as u64).sum();
    (built as f32 - footprint.area) / (near.size().element_product() - footprint.area)
}

fn likely_floors(kind: &BuildingType, neighbourhood: &Neighbourhood, peers: &[&Footprint], seed: u32) -> u16 {
    let by_type = f32::from(kind.floors(neighbourhood.area));
    if !kind.follows_neighbours || neighbourhood.area < 100.0 && neighbourhood.crowding < CROWDED {
        return by_type as u16;
    }
    let mut known: Vec<f32> = peers.iter().filter_map(|other| other.known_floors()).collect();
    known.sort_unstable_by(f32::total_cmp);
    let floors = if known.len() >= 3 {
        // Mappers measure towers first, so the known heights are not a fair sample.
        (by_type + 2.0 * known[known.len() / 2].min(8.0)) / 3.0
    } else {
        let in_town = neighbourhood.crowding > CROWDED && !neighbourhood.on_campus;
        let taller = neighbourhood.area > 400.0 && seed::unit(seed, 8) < 0.25;
        by_type + f32::from(in_town) + f32::from(taller)
    };
    floors.round().max(1.0) as u16
}

/// The value that most share, if at least two do.
fn commonest<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.chunk_by(T::eq).max_by_key(|run| run.len()).filter(|run| run.len() > 1).map(|run| run[0])
}
