//! The guesses that a whole building shares: its type, age, height and facade.

use super::{
    Footprint, Region, Setting, aerial,
    types::{self, BuildingType, CROWDED, Neighbourhood},
};
use crate::{
    campus::{
        Layer, Rect,
        import::{grounds::UniversityGrounds, grounds::is_university},
        seed,
    },
    formats::style::{BuildingForm, Colour, FacadeStyle, RoofMaterial, RoofShape},
};

/// Metres within which other buildings are neighbours.
const NEIGHBOURHOOD: f32 = 90.0;
/// More neighbours than the densest town has tell nothing new.
const MOST_NEIGHBOURS: usize = 1500;
/// Metres across a quarter whose buildings tend to be of one age and material.
const QUARTER: f32 = 190.0;
/// Metres; daylight and timber roofs kept older wings shallower than this.
pub(crate) const DEEPEST_TRADITIONAL: f32 = 27.0;

/// Square metres; few buildings were larger before the universities grew.
const LARGEST_TRADITIONAL: f32 = 3000.0;
/// The year from which a building is contemporary, and the share of modern ones with no date that are.
const CONTEMPORARY: (u32, f32) = (1990, 0.3);

/// What is assumed of a building wherever its tags say nothing.
pub(crate) struct BuildingDefaults {
    pub(crate) kind: &'static BuildingType,
    pub(crate) region: &'static Region,
    pub(crate) on_campus: bool,
    pub(crate) in_town: bool,
    pub(crate) traditional: bool,
    /// For want of a tagged height.
    pub(crate) floors: u16,
    pub(crate) facade: FacadeStyle,
    /// Of a pitched roof.
    pub(crate) covering: RoofMaterial,
    /// As an aerial picture shows it.
    pub(crate) roof_colour: Option<Colour>,
    pub(crate) seed: u32,
}

impl BuildingDefaults {
    pub(crate) fn of(
        footprint: &Footprint,
        all: &Layer<Footprint>,
        grounds: &UniversityGrounds,
        setting: &Setting,
    ) -> Self {
        let region = setting.region;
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
        let floors = likely_floors(kind, region, &neighbourhood, &peers, seed);
        let tall = footprint.known_floors().unwrap_or(floors.into()) > 7.0;
        let traditional = tagged.traditional.unwrap_or_else(|| {
            let is_flat_topped = tagged.roof_shape == Some(RoofShape::Flat) && !region.coverings.is_empty();
            let could_be = !tall
                && !is_flat_topped
                && footprint.depth < DEEPEST_TRADITIONAL
                && footprint.area < LARGEST_TRADITIONAL;
            let as_neighbours = commonest(peers.iter().filter_map(|other| other.tagged.traditional));
            let is_glass = matches!(tagged.facade, Some(FacadeStyle::CurtainWall | FacadeStyle::Concrete));
            let by_chance = seed::unit(shared(1), 2) < kind.traditional * region.age;
            // Where most campuses are young, an article about a building does not make it old.
            let is_landmark = on_campus && tags.has("wikipedia") && !tall && footprint.depth < 40.0 && region.age > 0.3;
            kind.traditional >= 1.0 || !is_glass && (is_landmark || could_be && as_neighbours.unwrap_or(by_chance))
        });

        let is_tower_block = footprint.known_floors().is_some_and(|floors| floors > 12.0) && !traditional;
        let is_contemporary = tagged.year.map_or(seed::unit(seed, 9) < CONTEMPORARY.1, |year| year >= CONTEMPORARY.0);
        let era = if traditional { 0 } else { 1 + usize::from(is_contemporary) };
        let facades = match (kind.facades[usize::from(!traditional)], kind.form) {
            _ if is_tower_block && kind.form != BuildingForm::Flats => types::TOWER_BLOCK,
            // Where there is no timber for roofs, there is none for sheds.
            ([FacadeStyle::Shed], BuildingForm::House) if region.coverings.is_empty() => region.houses,
            ([], BuildingForm::House) => region.houses,
            ([], BuildingForm::Flats) => region.flats[era],
            ([], _) => region.blocks[era],
            (own, _) => own,
        };
        let as_neighbours = commonest(peers.iter().filter_map(|other| other.tagged.facade));
        let facade = as_neighbours.filter(|style| facades.contains(style)).unwrap_or(seed::pick(shared(3), 4, facades));
        let covering = match tagged.facade.unwrap_or(facade) {
            FacadeStyle::Glasshouse => RoofMaterial::Glass,
            FacadeStyle::CurtainWall if kind.facades[0] == [FacadeStyle::Glasshouse] => RoofMaterial::Glass,
            FacadeStyle::Shed | FacadeStyle::Concrete | FacadeStyle::CurtainWall => RoofMaterial::Metal,
            _ if region.coverings.is_empty() => RoofMaterial::Tiles,
            FacadeStyle::Stone | FacadeStyle::Gothic if region.coverings.contains(&RoofMaterial::Slate) => {
                RoofMaterial::Slate
            }
            FacadeStyle::Classical => seed::pick(seed, 5, &[RoofMaterial::Slate, RoofMaterial::Metal]),
            _ => seed::pick(shared(6), 7, region.coverings),
        };
        let roof_colour = setting.aerial.and_then(|(place, picture)| aerial::roof_colour(footprint, place, picture));
        let in_town = neighbourhood.crowding > CROWDED && !on_campus && footprint.area > 120.0;
        Self { kind, region, on_campus, in_town, traditional, floors, facade, covering, roof_colour, seed }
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

fn likely_floors(
    kind: &BuildingType,
    region: &Region,
    neighbourhood: &Neighbourhood,
    peers: &[&Footprint],
    seed: u32,
) -> u16 {
    let is_block_of_flats = kind.form == BuildingForm::Flats && neighbourhood.area > 300.0;
    let by_type = f32::from(kind.floors(neighbourhood.area) + if is_block_of_flats { region.extra_floors } else { 0 });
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
