//! Every shape on random footprints.

use std::f64::consts::TAU;

use campus_roam::{campus::Roof, formats::style::RoofShape};
use geo::{
    Coord, Densify, Euclidean, LineString, MapCoords, Orient, Polygon, Rect, Rotate, Validation, orient::Direction,
    unary_union,
};
use proptest::{collection::vec, option, prelude::*};

use super::{
    checks::fault,
    outlines::{DETAILS, roof},
};
use crate::support::seeded;

/// A jagged ring about `centre`.
fn star(
    centre: [f64; 2],
    radii: std::ops::Range<f64>,
    corners: std::ops::Range<usize>,
) -> impl Strategy<Value = LineString> {
    vec((radii, 0.0..0.7), corners).prop_map(move |spokes| {
        let point = |(i, (radius, shift)): (usize, &(f64, f64))| {
            let angle = (i as f64 + shift) * TAU / spokes.len() as f64;
            [centre[0] + radius * angle.cos(), centre[1] + radius * angle.sin()]
        };
        spokes.iter().enumerate().map(point).collect()
    })
}

fn jagged() -> impl Strategy<Value = Polygon> {
    let holes = (option::of(star([-4.0, 0.0], 1.0..3.5, 4..8)), option::of(star([4.0, 0.0], 0.2..3.5, 4..8)));
    prop_oneof![
        (star([0.0; 2], 12.0..30.0, 7..24), holes)
            .prop_map(|(outer, (a, b))| Polygon::new(outer, a.into_iter().chain(b).collect())),
        (star([0.0; 2], 0.4..6.0, 4..10)).prop_map(|outer| Polygon::new(outer, Vec::new())),
        (star([0.0; 2], 9.0..9.4, 20..60)).prop_map(|outer| Polygon::new(outer, Vec::new())),
    ]
}

/// Wings on a grid, where walls line up and widths are equal, traced exactly or by a shaky hand.
fn winged() -> impl Strategy<Value = Polygon> {
    let wings = vec((0..7, 0..7, 1..8, 1..3, any::<bool>()), 1..9);
    let traced = (prop_oneof![Just(0.0), Just(0.01), Just(0.12)], prop_oneof![Just(0.0), 0.0..360.0], any::<bool>());
    (wings, prop_oneof![Just(0.7), Just(4.0)], traced).prop_map(|(wings, cell, (shake, angle, is_dense))| {
        let wing = |&(x, y, length, width, is_turned): &(i32, i32, i32, i32, bool)| {
            let far = if is_turned { [x + width, y + length] } else { [x + length, y + width] };
            Rect::new([x, y].map(f64::from), far.map(f64::from)).to_polygon()
        };
        let joined = unary_union(&wings.iter().map(wing).collect::<Vec<_>>()).0.swap_remove(0);
        let joined = if is_dense { Euclidean.densify(&joined, 2.0) } else { joined };
        let wobble = |at: Coord| Coord { x: (91.7 * at.x + 37.3 * at.y).sin(), y: (53.1 * at.x + 71.9 * at.y).sin() };
        joined.map_coords(|at| at * cell + wobble(at) * shake).rotate_around_point(angle, [0.0, 0.0].into())
    })
}

fn check_every_shape(outline: &Polygon, height: f32, direction: Option<f32>, across: bool) {
    let outline = outline.orient(Direction::Default);
    for (shape, detail) in RoofShape::ALL.into_iter().flat_map(|shape| DETAILS.map(|detail| (shape, detail))) {
        assert_eq!(fault(&outline, &Roof { direction, across, ..roof(shape, height) }, detail), None);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_shape_is_closed_and_in_bounds_on_jagged_outlines(
        outline in jagged().prop_filter("valid", Polygon::is_valid),
        height in 0.2f32..12.0,
        direction in option::of(0.0f32..6.3),
        across: bool,
    ) {
        check_every_shape(&outline, height, direction, across);
    }

    #[test]
    fn every_shape_is_closed_and_in_bounds_on_winged_outlines(
        outline in winged().prop_filter("valid", Polygon::is_valid),
        height in 0.2f32..12.0,
        direction in option::weighted(0.2, 0.0f32..6.3),
    ) {
        check_every_shape(&outline, height, direction, false);
    }
}
