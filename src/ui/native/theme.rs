//! Ink on warm paper. No panel is translucent or casts a shadow, since blending is what a software rasteriser pays for.

use bevy_egui::egui::{self, Align2, Color32, CornerRadius, FontId, Response, RichText, Stroke, TextStyle, Ui, vec2};

pub(crate) const PAPER: Color32 = Color32::from_rgb(0xfb, 0xf7, 0xee);
pub(crate) const INK: Color32 = Color32::from_rgb(0x24, 0x20, 0x1b);
pub(crate) const FAINT_INK: Color32 = Color32::from_rgb(0x62, 0x59, 0x4d);
pub(crate) const RULE: Color32 = Color32::from_rgb(0xdd, 0xd3, 0xc0);
pub(crate) const WASH: Color32 = Color32::from_rgb(0xf0, 0xe8, 0xd8);

pub(crate) const ROUTE: Color32 = Color32::from_rgb(0xd9, 0x5f, 0x28);
pub(crate) const ALARM: Color32 = Color32::from_rgb(0xa3, 0x2f, 0x1f);
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x1d, 0x6b, 0x3a);
pub(crate) const GHOST: Color32 = Color32::from_rgb(0x2f, 0x62, 0xb3);
/// Points between panels, and from them to the window's edge.
pub(crate) const GAP: f32 = 12.0;
/// Of what is in the left column.
pub(crate) const COLUMN_WIDTH: f32 = 272.0;
/// From the outside of a sheet to what is on it, both sides together.
pub(crate) const MARGINS: f32 = 26.0;
/// The height to which a list can shrink.
pub(crate) const LEAST_LIST: f32 = 48.0;

/// The scene's own colour, dark enough to be read on paper and for paper to be read on it.
pub(crate) fn accent(context: &egui::Context) -> Color32 {
    context.global_style().visuals.selection.bg_fill
}

/// A finger needs larger buttons than the mouse.
pub(crate) fn apply(context: &egui::Context, touch: bool, accent: Color32) {
    context.set_theme(egui::Theme::Light);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A long press is still a press.
        options.input_options.max_click_duration = f64::INFINITY;
        // A second pass would act on each key press again.
        options.max_passes = std::num::NonZeroUsize::MIN;
    });
    context.all_styles_mut(|style| {
        for (text, size) in
            [(TextStyle::Small, 12.0), (TextStyle::Body, 14.5), (TextStyle::Button, 14.5), (TextStyle::Heading, 20.0)]
        {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(10.0, if touch { 8.0 } else { 4.0 });
        style.spacing.interact_size.y = if touch { 36.0 } else { 24.0 };
        style.spacing.slider_width = 150.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.spacing.icon_width = 17.0;

        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.panel_fill, visuals.faint_bg_color) = (PAPER, PAPER, WASH);
        (visuals.window_shadow, visuals.popup_shadow) = (egui::Shadow::NONE, egui::Shadow::NONE);
        (visuals.window_stroke, visuals.window_corner_radius) = (Stroke::new(1.0, RULE), CornerRadius::same(10));
        (visuals.weak_text_color, visuals.error_fg_color) = (Some(FAINT_INK), ALARM);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (accent, Stroke::new(1.0, PAPER));
        // The typeface is light, and thin strokes are hard to read at these sizes.
        visuals.text_options.color_transfer_function = egui::epaint::FontColorTransferFunction::Gamma(0.7);
        visuals.slider_trailing_fill = true;
        visuals.text_cursor.stroke.color = accent;
        let widgets = &mut visuals.widgets;
        for (state, fill, edge) in [
            (&mut widgets.noninteractive, PAPER, Stroke::new(1.0, RULE)),
            (&mut widgets.inactive, WASH, Stroke::NONE),
            (&mut widgets.hovered, RULE, Stroke::NONE),
            (&mut widgets.open, RULE, Stroke::NONE),
            (&mut widgets.active, RULE, Stroke::new(1.5, accent)),
        ] {
            (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, edge);
            (state.fg_stroke.color, state.corner_radius, state.expansion) = (INK, CornerRadius::same(5), 0.0);
        }
        widgets.inactive.bg_fill = RULE;
    });
}

pub(crate) fn paper() -> egui::Frame {
    egui::Frame::new().fill(PAPER).stroke(Stroke::new(1.0, RULE)).corner_radius(10).inner_margin(12)
}

/// A place against the window's edge.
pub(crate) fn place(name: &str, anchor: Align2, offset: [f32; 2]) -> egui::Area {
    egui::Area::new(egui::Id::new(name)).anchor(anchor, offset).fade_in(false).sense(egui::Sense::CLICK)
}

/// The width that a sheet can have in this window.
pub(crate) fn fitted(context: &egui::Context, width: f32) -> f32 {
    width.min(context.content_rect().width() - 2.0 * GAP - MARGINS).max(1.0)
}

/// A sheet of paper against the window's edge; returns the space that it takes.
pub(crate) fn sheet(
    context: &egui::Context,
    place: egui::Area,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> egui::Rect {
    sheet_within(context, place, [fitted(context, width), context.content_rect().height() - 2.0 * GAP], contents)
}

/// One that scrolls rather than take more than `room` points of height.
pub(crate) fn sheet_within(
    context: &egui::Context,
    place: egui::Area,
    [width, room]: [f32; 2],
    contents: impl FnOnce(&mut Ui),
) -> egui::Rect {
    let filled = |ui: &mut Ui| {
        ui.set_width(width);
        ui.set_max_height(context.content_rect().height());
        scrolling("sheet", room - MARGINS).show(ui, contents);
    };
    place.show(context, |ui| paper().show(ui, filled)).response.rect
}

/// An extra scene's own panel, down the left of the window. It folds to its title.
pub(crate) fn side_panel(gui: &super::Gui, title: &str, contents: impl FnOnce(&mut Ui)) -> egui::Rect {
    let room = gui.room_at(egui::Rangef::new(GAP, GAP + COLUMN_WIDTH + MARGINS), GAP);
    sheet_within(gui, place(title, Align2::LEFT_TOP, [GAP; 2]), [fitted(gui, COLUMN_WIDTH), room], |ui| {
        let heading =
            egui::CollapsingHeader::new(RichText::new(title).heading().color(accent(ui.ctx()))).default_open(true);
        heading.show_unindented(ui, contents);
    })
}

/// A heading with a button that closes its panel; true when that is pressed.
pub(crate) fn title(ui: &mut Ui, text: &str) -> bool {
    let text = RichText::new(text).heading().color(accent(ui.ctx()));
    closable(ui, text)
}

/// The same with any text.
pub(crate) fn closable(ui: &mut Ui, text: RichText) -> bool {
    let row = ui.horizontal_top(|ui| {
        let size = vec2(ui.available_width() - ui.spacing().interact_size.y - 12.0, 0.0);
        ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.set_width(size.x.max(1.0));
            ui.add_space((ui.spacing().interact_size.y - 24.0).max(0.0) / 2.0);
            ui.label(text);
        });
        cross(ui)
    });
    row.inner
}

/// True when it is pressed.
pub(crate) fn cross(ui: &mut Ui) -> bool {
    let arms = [vec2(4.0, 4.0), vec2(4.0, -4.0)].map(|arm| [-arm, arm]);
    sign(ui, &arms).clicked()
}

/// A square button with a sign drawn on it, as strokes about its middle.
pub(crate) fn sign(ui: &mut Ui, strokes: &[[egui::Vec2; 2]]) -> Response {
    let height = ui.spacing().interact_size.y.max(24.0);
    let button = ui.add(quiet("").min_size(vec2(height + 4.0, height)));
    for ends in strokes {
        ui.painter().line_segment(ends.map(|end| button.rect.center() + end), (1.4, FAINT_INK));
    }
    button
}

/// A button that shows its shape only under the pointer or when chosen.
pub(crate) fn quiet<'a>(text: impl egui::IntoAtoms<'a>) -> egui::Button<'a> {
    egui::Button::new(text).frame_when_inactive(false)
}

/// A line to type in, as tall as a button.
pub(crate) fn field(text: &mut String) -> egui::TextEdit<'_> {
    let frame = egui::Frame::new().fill(Color32::WHITE).stroke(Stroke::new(1.0, RULE)).corner_radius(5);
    egui::TextEdit::singleline(text)
        .frame(frame.inner_margin(egui::Margin::symmetric(8, 3)))
        .desired_width(f32::INFINITY)
}

/// The button that a panel is there for.
pub(crate) fn primary(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Button::new(RichText::new(text).color(PAPER)).fill(accent(ui.ctx())))
}

/// A line of a list, with a note at its right end.
pub(crate) fn row(ui: &mut Ui, chosen: bool, text: &str, note: &str) -> Response {
    let note = RichText::new(note).small().color(if chosen { PAPER } else { FAINT_INK });
    let text = egui::AtomExt::atom_shrink(text, true);
    ui.add(egui::Button::selectable(chosen, text).right_text(note).truncate().min_size(vec2(ui.available_width(), 0.0)))
}

/// A [`row`] that holds more than a line.
pub(crate) fn tall_row(
    ui: &mut Ui,
    chosen: bool,
    sense: egui::Sense,
    note: &str,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    const PADDING: egui::Vec2 = vec2(8.0, 4.0);
    let note = ui.painter().layout_no_wrap(note.to_owned(), FontId::proportional(12.0), Color32::PLACEHOLDER);
    let (plate, width) = (ui.painter().add(egui::Shape::Noop), ui.available_width());
    let inside = ui.cursor().min + PADDING;
    let room = vec2(width - 3.0 * PADDING.x - note.size().x, ui.ctx().content_rect().height());
    let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(egui::Rect::from_min_size(inside, room)));
    inner.spacing_mut().item_spacing.y = 0.0;
    contents(&mut inner);
    let height = inner.min_rect().height() + 2.0 * PADDING.y;
    let least = if sense.senses_click() { ui.spacing().interact_size.y } else { 0.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width, height.max(least)), sense);
    if chosen || sense.senses_click() && (response.hovered() || response.has_focus()) {
        ui.painter().set(plate, egui::Shape::rect_filled(rect, 5, if chosen { accent(ui.ctx()) } else { WASH }));
    }
    let corner = rect.right_top() + vec2(-PADDING.x - note.size().x, PADDING.y + 2.0);
    ui.painter().galley(corner, note, if chosen { PAPER } else { FAINT_INK });
    response
}

/// A row of choices, of which one holds.
pub(crate) fn options<T: PartialEq, const N: usize>(ui: &mut Ui, value: &mut T, choices: [(T, &str); N]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        choices.into_iter().for_each(|(choice, text)| _ = ui.selectable_value(value, choice, text));
    });
}

/// A line of controls, after a name in a column of its own.
pub(crate) fn labelled<T>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        ui.scope(|ui| {
            ui.set_width(78.0);
            ui.add(egui::Label::new(name).truncate());
        });
        contents(ui)
    });
    row.inner
}

/// A slider on one line with its name; true when it is moved.
pub(crate) fn gauge(ui: &mut Ui, name: &str, slider: egui::Slider) -> bool {
    labelled(ui, name, |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 68.0;
        ui.add(slider.clamping(egui::SliderClamping::Edits)).changed()
    })
}

/// A part of a panel, which folds to its title.
pub(crate) fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let heading = egui::CollapsingHeader::new(RichText::new(title).color(accent(ui.ctx())));
    heading.default_open(true).show_unindented(ui, contents);
}

pub(crate) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().weak());
}

/// A note under a [`row`].
pub(crate) fn detail(ui: &mut Ui, text: &str) {
    let margin = egui::Margin { left: 10, right: 6, top: 0, bottom: 5 };
    egui::Frame::new().inner_margin(margin).show(ui, |ui| note(ui, text));
}

/// What is wrong, under a rule; nothing if there are no lines.
pub(crate) fn warnings(ui: &mut Ui, lines: &[String]) {
    if !lines.is_empty() {
        ui.separator();
    }
    lines.iter().for_each(|line| _ = ui.colored_label(ALARM, line));
}

/// A list that scrolls rather than grow past `height`.
pub(crate) fn scrolling(name: &str, height: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().id_salt(name).max_height(height.max(LEAST_LIST)).auto_shrink([false, true])
}

/// The sign of a closure.
pub(crate) fn no_entry(painter: &egui::Painter, at: egui::Pos2, radius: f32, colour: Color32) {
    painter.circle(at, radius, colour, (1.5, PAPER));
    painter.hline(at.x - 0.6 * radius..=at.x + 0.6 * radius, at.y, (radius / 3.0, PAPER));
}
