//! Doing something with a place, whether it was found by a search, on its card or on the map.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{actions::PlaceOrder, panels::Panels};
use crate::{
    campus::search::Target,
    plugins::{guide::Guide, shared::Selection, visitor::Go},
};

/// Carries out a [`PlaceOrder`].
#[derive(SystemParam)]
pub(super) struct PlaceOrders<'w, 's> {
    pub(crate) guide: Single<'w, 's, &'static mut Guide>,
    pub(crate) selection: ResMut<'w, Selection>,
    pub(crate) panels: ResMut<'w, Panels>,
    travel: MessageWriter<'w, Go>,
}

impl PlaceOrders<'_, '_> {
    pub(crate) fn carry_out(&mut self, order: PlaceOrder, target: Target) {
        match order {
            PlaceOrder::Walk => self.guide.walk_to(target),
            PlaceOrder::Directions => self.guide.directions_to(target),
            PlaceOrder::Go => _ = self.travel.write(Go::To(target)),
            PlaceOrder::Show => _ = self.travel.write(Go::Show(target)),
        }
        self.selection.set(target);
        // Directions are as well read on the map.
        if order != PlaceOrder::Directions {
            self.panels.reveal_campus();
        }
    }
}
