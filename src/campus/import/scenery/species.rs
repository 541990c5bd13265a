//! The species of a tree, from what the map says of it and what grows in the place.

use glam::Vec2;

use crate::{
    campus::{
        Landscape, Setting,
        Species::{self, *},
        TreeKind, seed,
    },
    formats::map::Tags,
};

/// The words of botanical and English names that tell each species. The first row with any word of a name wins.
const NAMES: [(Species, &str); 22] = [
    (StonePine, "pinea halepensis pinaster brutia"),
    (DouglasFir, "pseudotsuga douglas sequoia sequoiadendron redwood tsuga hemlock"),
    (FanPalm, "washingtonia trachycarpus livistona sabal chamaerops borassus"),
    (CoconutPalm, "cocos coconut roystonea syagrus archontophoenix areca"),
    (DatePalm, "phoenix elaeis butia jubaea arecaceae palmae palm"),
    (Larch, "larix larch metasequoia taxodium"),
    (Spruce, "picea spruce abies fir cedrus cedar chamaecyparis callitropsis cryptomeria araucaria taxus yew thuja"),
    (Cypress, "cupressus cypress juniperus juniper platycladus"),
    (Pine, "pinus pine casuarina"),
    (Cherry, "prunus cherry cercis cornus magnolia malus pyrus crataegus amelanchier"),
    (Jacaranda, "jacaranda paulownia"),
    (FlameTree, "delonix spathodea erythrina"),
    (Olive, "olea olive"),
    (Eucalyptus, "eucalyptus corymbia angophora melaleuca"),
    (Fig, "ficus ilex suber virginiana agrifolia citrus ceratonia mangifera cinnamomum arbutus azadirachta"),
    (RainTree, "samanea albizia ceiba terminalia tipuana"),
    (Acacia, "acacia vachellia prosopis parkinsonia"),
    (Birch, "betula birch tremula tremuloides aspen"),
    (Poplar, "populus poplar ginkgo"),
    (Willow, "salix willow schinus"),
    (Maple, "acer maple liquidambar sorbus"),
    (Oak, "quercus oak tilia platanus fagus fraxinus ulmus aesculus carpinus castanea juglans robinia alnus"),
];
/// Metres across a stand of one species.
const STAND: f32 = 55.0;

/// What a map says of a tree, or of the trees of a row or a wood.
#[derive(Clone, Copy)]
pub(crate) struct MappedSpecies {
    named: Option<Species>,
    kind: Option<TreeKind>,
    is_deciduous: Option<bool>,
}

impl MappedSpecies {
    pub(crate) fn read(tags: &Tags) -> Self {
        let is_name = |key: &str| ["genus", "species", "taxon", "trees"].iter().any(|stem| key.starts_with(stem));
        // The botanical name goes first, since a Douglas maple is no Douglas fir.
        let named = [false, true].into_iter().find_map(|is_common| {
            let names = tags.iter().filter(|(key, _)| is_name(key) && key.contains(':') == is_common);
            let words: Vec<&str> = names.flat_map(|(_, name)| name.split([' ', '-', '_'])).collect();
            let is_said = |name: &str| words.iter().any(|word| word.eq_ignore_ascii_case(name));
            NAMES.iter().find(|(_, names)| !words.is_empty() && names.split(' ').any(is_said))
        });
        let kind = match tags.get("leaf_type").or(tags.get("wood")).or(tags.get("type")) {
            _ if tags.is("landuse", "orchard") => Some(TreeKind::Blossom),
            Some("needleleaved" | "coniferous" | "conifer") => Some(TreeKind::Conifer),
            Some("broadleaved" | "deciduous") => Some(TreeKind::Broadleaf),
            Some("palm") => Some(TreeKind::Palm),
            _ => None,
        };
        let is_deciduous = match tags.get("leaf_cycle") {
            Some("deciduous") => Some(true),
            Some("evergreen") => Some(false),
            _ => None,
        };
        Self { named: named.map(|(species, _)| *species), kind, is_deciduous }
    }

    /// One that agrees with the map, and if possible is at home in the landscape.
    pub(crate) fn choose(self, landscape: &Landscape, setting: Setting, seed: u32) -> Species {
        let agrees = |species: Species| {
            // Blossom is for trees that are known to have it.
            self.kind.map_or(species != Cherry, |kind| kind == species.kind())
                && self.is_deciduous.is_none_or(|is_deciduous| is_deciduous == species.is_deciduous())
        };
        // Only hot lands have no conifer of their own.
        let stranger = || [Oak, Fig, Pine, Larch, Cherry, Olive, DatePalm].into_iter().find(|&own| agrees(own));
        let found = self.named.or_else(|| landscape.choose(setting, seed, agrees)).or_else(stranger);
        found.unwrap_or(Species::of_kind(self.kind.unwrap_or_default()))
    }
}

/// A seed that a tree shares with most of its neighbours, since trees are planted, and grow, in stands.
pub(crate) fn stand_seed(at: Vec2, own: u32) -> u32 {
    let stand = (at / STAND).floor().as_ivec2();
    if seed::unit(own, 5) < 0.35 { own } else { seed::mix(stand.x as u32, stand.y as u32) }
}
