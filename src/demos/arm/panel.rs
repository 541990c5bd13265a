//! The arm's sliders and the cube's switches.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Slider},
};

use super::{ArmState, tip};
use crate::{
    formats::scene::{ArmLink, LINK_LENGTHS, LINK_THICKNESSES},
    plugins::joints::{JointOverride, JointSimulation},
    ui::native::{Gui, UiSystems, theme},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(UiSystems::Extra));
}

fn name(index: usize, link: &ArmLink) -> String {
    link.name.clone().unwrap_or_else(|| format!("Joint {}", index + 1))
}

fn draw(gui: Res<Gui>, joints: Res<JointSimulation>, own: Single<(&mut ArmState, &JointOverride)>) {
    let (mut arm, held) = own.into_inner();
    theme::side_panel(&gui, "Articulated arm", |ui| {
        for (i, link) in arm.links.iter_mut().enumerate() {
            let (name, range) = (name(i, link), link.range());
            theme::gauge(ui, &name, Slider::new(&mut link.angle, range).suffix("°").fixed_decimals(0).smart_aim(false));
        }
        if let Some(Vec3 { x, y, z }) = tip(&arm, held, &joints).map(|tip| (tip * 100.0).round() / 100.0 + 0.0) {
            theme::note(ui, format!("The tip is at x {x:.2}, y {y:.2}, z {z:.2} m."));
        }
        egui::CollapsingHeader::new("Sizes of the links").show_unindented(ui, |ui| {
            for (i, link) in arm.links.iter_mut().enumerate() {
                theme::note(ui, format!("From “{}”", name(i, link)));
                for (name, value, range) in
                    [("Length", &mut link.length, LINK_LENGTHS), ("Thickness", &mut link.thickness, LINK_THICKNESSES)]
                {
                    theme::gauge(ui, name, Slider::new(value, range).logarithmic(true).fixed_decimals(2));
                }
            }
        });
        ui.separator();
        let cube = &mut arm.cube;
        for (name, switch, texts) in
            [("Cube", &mut cube.rotating, ["Rotate", "Stop"]), ("Colour", &mut cube.smooth, ["Smooth", "Flat"])]
        {
            theme::labelled(ui, name, |ui| theme::options(ui, switch, [(true, texts[0]), (false, texts[1])]));
        }
        ui.checkbox(&mut cube.culling, "Cull back faces");
        ui.checkbox(&mut cube.windows, "Windows, to see its back faces");
    });
}
