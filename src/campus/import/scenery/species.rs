//! The kind and size of a tree.

use glam::Vec2;

use crate::{
    campus::{Tree, TreeKind, seed},
    formats::map::Tags,
};

const CONIFERS: [&str; 19] = [
    "abies",
    "cedar",
    "cedrus",
    "chamaecyparis",
    "cupressus",
    "cypress",
    "fir",
    "juniperus",
    "larix",
    "metasequoia",
    "picea",
    "pine",
    "pinus",
    "pseudotsuga",
    "sequoia",
    "sequoiadendron",
    "spruce",
    "taxus",
    "thuja",
];
const BLOSSOMS: [&str; 8] = ["cercis", "cherry", "cornus", "jacaranda", "magnolia", "malus", "prunus", "pyrus"];

/// None where the tags do not say, or say that the trees are mixed.
pub(crate) fn kind(tags: &Tags) -> Option<TreeKind> {
    let names = tags.iter().filter(|(key, _)| ["genus", "species", "taxon"].iter().any(|stem| key.starts_with(stem)));
    let mut words = names.flat_map(|(_, name)| name.split([' ', '-']));
    let is_among = |list: &[&str], word: &str| list.iter().any(|name| name.eq_ignore_ascii_case(word));
    let by_name = words.find_map(|word| {
        let conifer = is_among(&CONIFERS, word).then_some(TreeKind::Conifer);
        conifer.or(is_among(&BLOSSOMS, word).then_some(TreeKind::Blossom))
    });
    by_name.or(match tags.get("leaf_type").or(tags.get("wood")) {
        _ if tags.is("landuse", "orchard") => Some(TreeKind::Blossom),
        Some("needleleaved" | "coniferous") => Some(TreeKind::Conifer),
        Some("broadleaved" | "deciduous") => Some(TreeKind::Broadleaf),
        _ => None,
    })
}

/// `maturity` runs from 0 for a young tree to 1 for an old one; each tree differs a little from it.
pub(crate) fn tree(at: Vec2, kind: TreeKind, maturity: f32, seed: u32) -> Tree {
    let (young, old) = match kind {
        TreeKind::Broadleaf => (8.0, 17.0),
        TreeKind::Conifer => (10.0, 22.0),
        TreeKind::Blossom => (5.0, 8.0),
    };
    let height = (young + (old - young) * maturity) * (0.88 + 0.24 * seed::unit(seed, 1));
    Tree { at, kind, height, radius: Tree::crown_radius(kind, height, seed), seed, invented: false }
}
