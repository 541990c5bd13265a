//! The lamp's planar shadows.

use super::*;

/// Level plates under a lamp at [3, 4, 3], each with its middle and its side. The projector is off, in a far corner.
fn plates(plates: &[([f32; 3], f32)], planar: bool) -> Shot {
    let plate =
        |(at, side): &([f32; 3], f32)| format!("{{ shape = \"box\", size = [{side}, 0.01, {side}], offset = {at:?} }}");
    let objects = plates.iter().map(plate).collect::<Vec<_>>().join(", ");
    Shot::of(&format!(
        "kind = \"projector\"\n[room]\nsize = [6, 5, 6]\nlamp = [3, 4, 3]\nplanar_shadows = {planar}\nobjects = [{objects}]\n\
         view = {{ from = [13, 3.5, 11], to = [3, 1, 3] }}\nprojector = {{ at = [0.5, 5.5], brightness = 0 }}"
    ))
}

fn is_shaded(shot: &Shot, bare: &Shot, point: [f32; 3]) -> bool {
    f32::from(shot.colour(point)[0]) < 0.85 * f32::from(bare.colour(point)[0])
}

#[test]
fn shadows_that_overlap_darken_once() {
    let (low, high) = (([2.7, 2.0, 3.0], 1.0), ([3.15, 3.0, 3.0], 0.5));
    let [bare, first, second, both] = [&[][..], &[low], &[high], &[low, high]].map(|some| plates(some, true));
    let [only_first, shared, only_second] = [2.0, 3.0, 4.0].map(|x| [x, 0.0, 3.0]);
    assert!([only_first, shared, only_second].iter().all(|&point| is_shaded(&both, &bare, point)));
    assert_eq!([first.colour(shared), second.colour(shared)], [both.colour(shared); 2]);
    assert_eq!(first.colour(only_second), bare.colour(only_second));
    assert_eq!(plates(&[low, high], false).colour(shared), bare.colour(shared));
}

#[test]
fn a_shadow_ends_at_the_edge_of_its_plane() {
    // On an endless floor it would reach from x = 5 to x = 7.
    let (bare, shot) = (plates(&[], true), plates(&[([4.5, 2.0, 3.0], 1.0)], true));
    assert_eq!([4.85, 5.15, 5.9].map(|x| is_shaded(&shot, &bare, [x, 0.0, 3.0])), [false, true, true]);
    for past in [[6.01, -0.07, 3.0], [6.5, 0.0, 3.0], [6.9, 0.0, 3.0]] {
        assert_eq!(shot.colour(past), bare.colour(past));
    }
}

#[test]
fn a_shadow_folds_from_the_floor_up_a_wall() {
    // The ray past the plate's far edge meets the wall 1 m up.
    let (bare, shot) = (plates(&[], true), plates(&[([3.0, 2.0, 1.5], 1.0)], true));
    assert_eq!([1.15, 0.85, 0.1].map(|z| is_shaded(&shot, &bare, [3.0, 0.0, z])), [false, true, true]);
    assert_eq!([0.2, 0.85, 1.15].map(|y| is_shaded(&shot, &bare, [3.0, y, 0.0])), [true, true, false]);
}

#[test]
fn what_is_above_the_lamp_or_under_the_floor_throws_no_shadow_on_it() {
    let (bare, shot) = (plates(&[], true), plates(&[([3.0, 4.8, 3.0], 0.5), ([3.0, -0.3, 3.0], 1.0)], true));
    assert_eq!(shot.colour([3.0, 0.0, 3.0]), bare.colour([3.0, 0.0, 3.0]));
}
