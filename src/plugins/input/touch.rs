//! One finger points as the mouse does, two pinch, and a thumb on the stick moves the visitor.

use bevy::{input::touch::TouchPhase, prelude::*};

use crate::plugins::shared::{InputCapture, Pointer, Stick};

#[derive(Default)]
pub(super) struct Fingers {
    thumb: Option<(u64, Stick)>,
    /// Those on the campus, oldest first.
    others: Vec<(u64, Vec2)>,
}

impl Fingers {
    pub(crate) fn follow(&mut self, touch: &TouchInput, pointer: &mut Pointer, overlay: &InputCapture) {
        let (at, is_lifted) = (touch.position, matches!(touch.phase, TouchPhase::Ended | TouchPhase::Canceled));
        pointer.by_touch = true;
        if touch.phase == TouchPhase::Started && !overlay.covers(at) {
            // A thumb lands only roughly where it is aimed.
            match overlay.stick.filter(|stick| self.thumb.is_none() && stick.centre.distance(at) < stick.radius * 1.4) {
                Some(stick) => self.thumb = Some((touch.id, stick)),
                None => self.land(touch, pointer, overlay),
            }
        }
        if let Some((_, stick)) = self.thumb.filter(|&(id, _)| id == touch.id) {
            pointer.stick = if is_lifted { Vec2::ZERO } else { (at - stick.centre) / stick.radius };
            self.thumb.take_if(|_| is_lifted);
        }
        let Some(index) = self.others.iter().position(|&(id, _)| id == touch.id) else { return };
        let from = std::mem::replace(&mut self.others[index].1, at);
        match self.others[..] {
            [_] => pointer.move_to(at),
            [(_, first), (_, second)] if from != at => {
                let other = if index == 0 { second } else { first };
                let [before, now] = [from - other, at - other];
                if before.length().min(now.length()) > 1.0 {
                    let pinch = pointer.pinch.get_or_insert_default();
                    pinch.centre = at.midpoint(other);
                    pinch.spread += (now.length() / before.length()).ln();
                    pinch.twist += before.angle_to(now);
                    pinch.shift += (at - from) / 2.0;
                }
            }
            _ => {}
        }
        if is_lifted {
            self.others.remove(index);
            pointer.lift(touch.phase == TouchPhase::Ended);
        }
    }

    fn land(&mut self, touch: &TouchInput, pointer: &mut Pointer, overlay: &InputCapture) {
        // A second finger ends what the first was doing.
        pointer.lift(false);
        self.others.push((touch.id, touch.position));
        if self.others.len() == 1 {
            pointer.move_to(touch.position);
            pointer.press(overlay);
        }
    }
}
