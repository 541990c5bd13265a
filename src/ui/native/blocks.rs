//! Draws any panel of the view model.

use bevy_egui::egui::{self, RichText, Ui};

use super::{
    controls::Controls,
    model::{Block, ChoiceView, LinkView, PanelView, RowView, SliderView, UiAction},
    theme,
};

/// Points.
const TALLEST_IMAGE: f32 = 170.0;

impl Controls<'_> {
    /// The blocks scroll rather than make it taller than `room`.
    pub(crate) fn panel(&mut self, ui: &mut Ui, panel: &PanelView, room: f32) {
        let top = ui.cursor().top();
        if theme::title(ui, &panel.title) {
            self.send(panel.close.clone());
        }
        if !panel.subtitle.is_empty() {
            theme::note(ui, &panel.subtitle);
        }
        let footer = ui.id().with("footer");
        let spare = room - (ui.cursor().top() - top) - ui.data(|data| data.get_temp(footer)).unwrap_or(0.0);
        theme::scrolling(&panel.title, spare - 2.0).show(ui, |ui| self.blocks(ui, &panel.blocks));
        let top = ui.cursor().top();
        self.blocks(ui, &panel.footer);
        let height = ui.cursor().top() - top;
        ui.data_mut(|data| data.insert_temp::<f32>(footer, height));
    }

    pub(crate) fn blocks(&mut self, ui: &mut Ui, blocks: &[Block]) {
        blocks.iter().for_each(|block| self.block(ui, block));
    }

    fn block(&mut self, ui: &mut Ui, block: &Block) {
        match block {
            Block::Heading(text) => {
                ui.add_space(4.0);
                ui.label(RichText::new(text).color(theme::accent(ui.ctx())));
            }
            Block::Text(text) => _ = ui.label(text),
            Block::Note(text) => theme::note(ui, text),
            Block::Warning(text) | Block::Status { text, good: false } => _ = ui.colored_label(theme::ALARM, text),
            Block::Status { text, good: true } => _ = ui.colored_label(theme::GOOD, text),
            Block::Rule => _ = ui.separator(),
            Block::Facts(facts) => facts.iter().for_each(|(name, value)| fact(ui, name, value)),
            Block::Image(image) => {
                if let Some(photo) = self.photos.get(&image.file) {
                    let size = egui::vec2(ui.available_width(), TALLEST_IMAGE);
                    ui.add(egui::Image::new(&photo).fit_to_exact_size(size).corner_radius(6).alt_text(&image.alt));
                }
            }
            Block::Links(links) => links.iter().for_each(|link| self.link(ui, link)),
            Block::Buttons(buttons) => self.row(ui, buttons, |_, _| {}),
            Block::Toggle(toggle) => {
                let response = ui.checkbox(&mut (toggle.pressed == Some(true)), &toggle.label);
                self.hear(response, toggle);
            }
            Block::Slider(slider) => self.slider(ui, slider),
            Block::Choice(choice) if ui.layout().is_horizontal() => self.choice(ui, choice),
            Block::Choice(choice) => theme::labelled(ui, &choice.label, |ui| self.choice(ui, choice)),
            Block::Chips(chips) => self.row(ui, &chips.options, |_, _| {}),
            Block::List(rows) => {
                ui.scope(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    rows.iter().for_each(|row| _ = self.list_row(ui, row));
                });
            }
            Block::Row(blocks) => self.row(ui, &[], |controls, ui| controls.blocks(ui, blocks)),
        }
    }

    pub(crate) fn list_row(&mut self, ui: &mut Ui, row: &RowView) -> egui::Response {
        let [ink, faint] = if row.chosen { [theme::PAPER; 2] } else { [theme::INK, theme::FAINT_INK] };
        let sense = if row.action.is_some() { egui::Sense::click() } else { egui::Sense::hover() };
        let response = theme::tall_row(ui, row.chosen, sense, &row.note, |ui| {
            ui.label(RichText::new(&row.label).color(ink));
            if !row.detail.is_empty() {
                ui.label(RichText::new(&row.detail).small().color(faint));
            }
        });
        row.action.iter().filter(|_| response.clicked()).for_each(|action| self.send(action.clone()));
        response
    }

    pub(crate) fn choice(&mut self, ui: &mut Ui, choice: &ChoiceView) {
        let chosen = choice.options.iter().find(|option| option.pressed == Some(true));
        let list = egui::ComboBox::from_id_salt(&choice.label).selected_text(chosen.map_or("", |own| &own.label));
        list.height(400.0).truncate().show_ui(ui, |ui| {
            for option in &choice.options {
                let response = ui.selectable_label(option.pressed == Some(true), &option.label);
                self.hear(response, option);
            }
        });
    }

    pub(crate) fn slider(&mut self, ui: &mut Ui, view: &SliderView) {
        egui::Sides::new().show(ui, |ui| theme::note(ui, &view.label), |ui| ui.label(&view.reading));
        ui.add_space(-8.0);
        ui.spacing_mut().slider_width = ui.available_width();
        let mut value = view.value;
        let slider = egui::Slider::new(&mut value, view.range[0]..=view.range[1]).step_by(view.step.into());
        if ui.add(slider.show_value(false).smart_aim(false).clamping(egui::SliderClamping::Edits)).changed() {
            self.send(UiAction::Set(view.dial, value));
        }
    }

    /// A kiosk only shows the address, since a browser would be a way out of it.
    fn link(&mut self, ui: &mut Ui, link: &LinkView) {
        if self.kiosk.is_some() {
            fact(ui, &link.label, link.address());
        } else if ui
            .link(RichText::new(&link.label).color(theme::accent(ui.ctx())).underline())
            .on_hover_text(link.address())
            .clicked()
            && let Err(error) = crate::io::browser::open(link.address())
        {
            self.notices.write(crate::plugins::shared::Notice::failure(link.address(), &error));
        }
    }
}

fn fact(ui: &mut Ui, name: &str, value: &str) {
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(84.0);
            ui.add_space(2.0);
            theme::note(ui, name);
        });
        ui.vertical(|ui| ui.label(value));
    });
}
