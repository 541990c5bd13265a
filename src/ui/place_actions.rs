//! What the search box and the card both offer to do with a place.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::panels::Panels;
use crate::{
    campus::search::Target,
    plugins::{guide::Guide, shared::Selection, visitor::Go, web_page::CopyLink},
};

/// The three things that can be done with a place.
#[derive(SystemParam)]
pub struct PlaceActions<'w, 's> {
    orders: MessageWriter<'w, Go>,
    pub guide: Single<'w, 's, &'static mut Guide>,
    pub selection: ResMut<'w, Selection>,
    panels: ResMut<'w, Panels>,
    pub copies: MessageWriter<'w, CopyLink>,
}

impl PlaceActions<'_, '_> {
    pub fn show(&mut self, target: Target) {
        self.panels.reveal_campus();
        self.orders.write(Go::Show(target));
    }

    pub fn go_to(&mut self, target: Target) {
        self.panels.reveal_campus();
        self.orders.write(Go::To(target));
    }

    pub fn walk_to(&mut self, target: Target) {
        self.panels.reveal_campus();
        self.selection.set(target);
        self.guide.walk_to(target);
    }
}
