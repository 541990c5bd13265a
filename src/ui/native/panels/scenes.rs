//! The way from one scene to another.

use bevy::prelude::*;

use super::Panels;
use crate::{
    formats::scene::Kind,
    plugins::{
        files::{Destination, FileCommand},
        shared::ActiveScene,
    },
    ui::native::{Gui, theme},
};

const SCENES: [(Kind, &str, &str); 5] = [
    (Kind::Campus, "demo", "Campus"),
    (Kind::Viewer, "viewer", "Model viewer"),
    (Kind::Ar, "ar", "Marker AR"),
    (Kind::Projector, "projector", "Projector"),
    (Kind::Arm, "arm", "Articulated arm"),
];

pub(crate) fn draw(
    gui: Res<Gui>,
    scene: Res<ActiveScene>,
    mut panels: ResMut<Panels>,
    mut orders: MessageWriter<FileCommand>,
) {
    panels.show(&gui, "Scenes", |ui, _| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (kind, name, title) in SCENES {
            let open = kind == scene.file.kind;
            if theme::row(ui, open, title, "").clicked() && !open {
                let destination = if kind == Kind::Campus { Destination::Campus } else { Destination::open(name) };
                orders.write(FileCommand::Leave(destination));
            }
        }
    });
}
