//! Fields that the planner's forms share.

use std::ops::RangeInclusive;

use bevy_egui::egui::{DragValue, emath::Numeric};

use crate::formats::length;

/// A typed number takes effect when it is complete, and may have a decimal comma or, for a length or an area, a unit.
pub(super) fn number<'a, N: Numeric>(value: &'a mut N, range: RangeInclusive<N>, unit: &'static str) -> DragValue<'a> {
    let parse = move |text: &str| {
        let text = text.trim().replace('−', "-");
        let (sign, digits) = text.strip_prefix('-').map_or((1.0, text.trim_start_matches('+')), |rest| (-1.0, rest));
        let plain = || digits.trim_end_matches('°').replace(',', ".").parse::<f64>().ok().filter(|own| own.is_finite());
        let metres =
            || length::metres(digits).filter(|_| unit == " m").map(|own| (f64::from(own) * 100.0).round() / 100.0);
        let amount = || match unit {
            " m²" => length::square_metres(digits).map(f64::round),
            "" if N::INTEGRAL => length::number(digits),
            _ => None,
        };
        Some(sign * metres().or_else(amount).or_else(plain)?)
    };
    let entry = DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false);
    entry.suffix(unit).speed(0.1).max_decimals(2).custom_parser(parse)
}
