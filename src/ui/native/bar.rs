//! The mode bar and the credit line.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    Gui, UiSystems,
    controls::Controls,
    layout::FooterSystems,
    model::{BarView, ButtonView, ViewModel},
    theme,
};
use crate::{
    formats::scene::Kind,
    plugins::shared::{ActiveScene, showing},
};

/// Points across. In a narrower window the bar leaves to the menu what it can, and edits have a row of their own.
const WIDE: f32 = 780.0;
/// Points that the credit line takes, even where there is none.
const CREDIT_HEIGHT: f32 = 18.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            draw_credits.after(super::begin).in_set(UiSystems::Begin).run_if(resource_exists::<ActiveScene>),
            draw_bar.in_set(FooterSystems::Bar),
            draw_bar.in_set(UiSystems::Extra).run_if(not(showing(Kind::Campus))),
        ),
    );
}

/// A row of buttons, on top of what is at the bottom already.
fn row(gui: &Gui, name: &str, buttons: impl FnOnce(&mut egui::Ui)) -> egui::Rect {
    let filled = |ui: &mut egui::Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = ((gui.content_rect().width() - 270.0) / 12.0).clamp(3.0, 10.0);
        ui.horizontal(buttons);
    };
    gui.standing(name, egui::Align::Center)
        .show(gui, |ui| theme::paper().inner_margin(4).show(ui, filled))
        .response
        .rect
}

pub(super) fn draw_bar(mut gui: ResMut<Gui>, view: Res<ViewModel>, mut controls: Controls) {
    let BarView { modes, tools, shortcuts, menu, edits } = &view.bar;
    let rows: &[&[&[ButtonView]]] = match gui.content_rect().width() >= WIDE {
        true => &[&[modes, tools, shortcuts, edits, menu.as_slice()]],
        false => &[&[modes, tools, menu.as_slice()], &[edits]],
    };
    for (name, groups) in ["bar", "edits"].into_iter().zip(rows) {
        let groups: Vec<_> = groups.iter().filter(|group| !group.is_empty()).collect();
        if groups.is_empty() || view.panorama.is_some() {
            continue;
        }
        let taken = row(&gui, name, |ui| {
            for (i, group) in groups.into_iter().enumerate() {
                if i > 0 {
                    ui.separator();
                }
                group.iter().for_each(|button| controls.quiet(ui, button));
            }
        });
        gui.foot.push(taken);
    }
}

fn draw_credits(mut gui: ResMut<Gui>, scene: Res<ActiveScene>) {
    let (credits, screen) = (scene.campus.report.credits.join(" · "), gui.content_rect());
    let painter = gui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "credits".into()));
    let text = painter.layout(credits, egui::FontId::proportional(11.0), theme::INK, screen.width() - 12.0);
    let plate = egui::Align2::RIGHT_BOTTOM.anchor_size(screen.right_bottom(), text.size() + egui::vec2(12.0, 4.0));
    gui.foot.push(screen.with_min_y(screen.bottom() - plate.height().max(CREDIT_HEIGHT)));
    if !text.text().is_empty() {
        painter.rect_filled(plate, egui::CornerRadius { nw: 5, ..default() }, theme::PAPER.gamma_multiply(0.8));
        painter.galley(plate.min + egui::vec2(6.0, 2.0), text, theme::INK);
    }
}
