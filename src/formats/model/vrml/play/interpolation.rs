//! The six interpolators.

use glam::{DQuat, DVec3};

use crate::formats::model::vrml::{
    schema::NodeKind,
    tree::{Node, axis_and_angle, rotation},
};

/// None for an interpolator with no values.
pub(crate) fn interpolate(node: &Node, fraction: f64) -> Option<Vec<f64>> {
    let (keys, values) = (node.numbers("key")?, node.numbers("keyValue")?);
    let width = match node.kind {
        NodeKind::ScalarInterpolator => 1,
        NodeKind::OrientationInterpolator => 4,
        NodeKind::CoordinateInterpolator | NodeKind::NormalInterpolator => {
            (values.len() / 3).checked_div(keys.len())? * 3
        }
        _ => 3,
    };
    let last = keys.len().min(values.len().checked_div(width)?).checked_sub(1)?;
    // Equal keys make a step, whose far side holds at the key itself.
    let passed = keys[..=last].partition_point(|&key| key <= fraction);
    let [before, after] = [passed.saturating_sub(1), passed.min(last)];
    let span = keys[after] - keys[before];
    let t = if span > 0.0 { ((fraction - keys[before]) / span).clamp(0.0, 1.0) } else { 0.0 };
    let [from, to] = [before, after].map(|key| &values[key * width..][..width]);
    let triples = || from.as_chunks().0.iter().zip(to.as_chunks().0).map(|(&a, &b)| (DVec3::from(a), DVec3::from(b)));
    Some(match node.kind {
        NodeKind::OrientationInterpolator => {
            let [from, to] = [from, to].map(|turn| rotation(turn.as_chunks().0[0]));
            axis_and_angle(from.slerp(to, t).normalize()).into()
        }
        NodeKind::NormalInterpolator => triples().flat_map(|(from, to)| along_arc(from, to, t).to_array()).collect(),
        NodeKind::ColorInterpolator => triples().flat_map(|(from, to)| through_hues(from, to, t).to_array()).collect(),
        _ => from.iter().zip(to).map(|(from, to)| from + (to - from) * t).collect(),
    })
}

fn along_arc(from: DVec3, to: DVec3, t: f64) -> DVec3 {
    let [from, to] = [from, to].map(|normal| normal.normalize_or(DVec3::Y));
    DQuat::IDENTITY.slerp(DQuat::from_rotation_arc(from, to), t) * from
}

/// The standard blends in HSV. A grey has no hue, and takes the other's.
fn through_hues(from: DVec3, to: DVec3, t: f64) -> DVec3 {
    let [from, to] = [from, to].map(|colour| colour.clamp(DVec3::ZERO, DVec3::ONE));
    let [first, last] = [hue(from).or(hue(to)), hue(to).or(hue(from))].map(Option::unwrap_or_default);
    let hue = first + ((last - first + 3.0).rem_euclid(6.0) - 3.0) * t;
    let saturation =
        |colour: DVec3| (colour.max_element() > 0.0).then(|| 1.0 - colour.min_element() / colour.max_element());
    let [first, last] =
        [saturation(from).or(saturation(to)), saturation(to).or(saturation(from))].map(Option::unwrap_or_default);
    let (saturation, value) = (first + (last - first) * t, from.max_element() * (1.0 - t) + to.max_element() * t);
    DVec3::new(5.0, 3.0, 1.0).map(|channel| {
        let sixths = (channel + hue).rem_euclid(6.0);
        value * (1.0 - saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0))
    })
}

/// In sixths of a turn from red.
fn hue(colour: DVec3) -> Option<f64> {
    let (most, chroma) = (colour.max_position(), colour.max_element() - colour.min_element());
    (chroma > 0.0).then(|| 2.0 * most as f64 + (colour[(most + 1) % 3] - colour[(most + 2) % 3]) / chroma)
}
