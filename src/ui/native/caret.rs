//! The caret and the selection in a field of right-to-left text, whose letters are not where egui put them.

use bevy_egui::egui::{
    self, LayerId, Rangef, Shape,
    epaint::TextShape,
    layers::ShapeIdx,
    text::{CCursor, CCursorRange},
    text_edit::TextEditState,
};

/// Where a character is seen, in its galley.
#[derive(Clone, Copy)]
pub(super) struct LetterBox {
    /// Characters before it in the text.
    pub(super) number: usize,
    /// Where it begins and ends, in the order of reading.
    pub(super) across: [f32; 2],
    pub(super) down: Rangef,
}

/// If `text`, the shape at `index`, is in the field that has the keys, puts the caret by its letter and returns the
/// selection's highlight.
pub(super) fn follow(
    context: &egui::Context,
    layer: LayerId,
    index: usize,
    text: &TextShape,
    letters: impl FnOnce() -> Vec<LetterBox>,
) -> Option<Shape> {
    let field = context.read_response(context.memory(|memory| memory.focused())?)?;
    let mut state = TextEditState::load(context, field.id)?;
    let room = text.galley.rect.translate(text.pos.to_vec2());
    let mut range = state.cursor.char_range().filter(|_| field.layer_id == layer && field.rect.intersects(room))?;
    let letters = letters();
    let under = |point: egui::Pos2| {
        let point = point - text.pos.to_vec2();
        let gap = |letter: &&LetterBox| {
            let off_row = (letter.down.clamp(point.y) - point.y).abs();
            (off_row.to_bits(), (letter.across[0] - point.x).abs().to_bits())
        };
        letters.iter().min_by_key(gap).map(|letter| CCursor::new(letter.number))
    };
    let (origin, now, extends) =
        context.input(|input| (input.pointer.press_origin(), input.pointer.interact_pos(), input.modifiers.shift));
    if field.is_pointer_button_down_on()
        && let (Some(from), Some(to)) = (origin.and_then(under), now.and_then(under))
    {
        range = CCursorRange::two(if extends { range.secondary } else { from }, to);
        state.cursor.set_char_range(Some(range));
        state.store(context, field.id);
    }

    let at = letters.iter().rfind(|letter| letter.number <= range.primary.index.into())?;
    let ends = [at.down.min, at.down.max].map(|y| text.pos + egui::vec2(at.across[0], y));
    context.graphics_mut(|graphics| {
        // egui draws the caret straight after the text, unless it has blinked off. No other upright line comes there.
        graphics.entry(layer).mutate_shape(ShapeIdx(index + 1), |drawn| {
            if let Shape::LineSegment { points, .. } = &mut drawn.shape
                && points[0].x == points[1].x
            {
                *points = ends;
            }
        });
    });
    let [first, last] = range.sorted_cursors().map(|cursor| usize::from(cursor.index));
    let colour = context.global_style().visuals.selection.bg_fill.gamma_multiply(0.3);
    let highlight = |letter: &LetterBox| {
        let rect =
            egui::Rect::from_x_y_ranges(Rangef::new(letter.across[0], letter.across[1]).as_positive(), letter.down);
        Shape::rect_filled(rect.translate(text.pos.to_vec2()), 0.0, colour)
    };
    Some(Shape::Vec(letters.iter().filter(|letter| (first..last).contains(&letter.number)).map(highlight).collect()))
}
