//! The rhythm of one wall: where its centre, ends, stairs and runs of windows go.

use super::schemes::{Order, Relief, Scheme};
use crate::formats::style::{BuildingForm, FacadeStyle};

/// Which way a wall looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WallClass {
    /// It faces as the main door does.
    Front,
    Side,
    /// A side that closes a long wing.
    End,
    Rear,
}

/// What a stretch of wall is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Blank,
    Windows,
    /// The middle of a formal front, or the glazed hall behind a modern door.
    Centre,
    /// The end of a formal front.
    Pavilion,
    Stair,
    Balconies,
    /// Small windows, such as those of washrooms.
    Service,
}

/// A stretch of wall that is divided into equal bays.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    /// Metres along the wall.
    pub(super) span: [f32; 2],
    pub(super) role: Role,
    pub(super) bays: usize,
}

/// What is known of a wall before it is laid out.
#[derive(Clone, Copy)]
pub(super) struct WallPlan {
    pub(super) length: f32,
    /// The usual width of a bay.
    pub(super) bay: f32,
    pub(super) class: WallClass,
    /// Metres along it to a main door.
    pub(super) door: Option<f32>,
    pub(super) rows: f32,
    /// From 0 to 1, for choices that differ from wall to wall.
    pub(super) chance: f32,
    /// Whether it is so far away that only large features show.
    pub(super) is_far: bool,
}

/// Bays along the shortest wall that is composed when it is far away.
const FEWEST_FAR_BAYS: f32 = 9.0;

/// The stretches, in order, from one end of the wall to the other.
pub(super) fn stretches(scheme: &Scheme, wall: &WallPlan) -> Vec<Stretch> {
    let mut layout = Layout { wall, features: Vec::new() };
    if !wall.is_far || wall.length > FEWEST_FAR_BAYS * wall.bay || wall.class == WallClass::End {
        match (scheme.order, scheme.form) {
            (Order::Uniform, _) if scheme.style == FacadeStyle::CarPark => layout.car_park(),
            (Order::Uniform, _) => {}
            (_, BuildingForm::House) => layout.house(),
            (Order::Functional, BuildingForm::Hall | BuildingForm::Chapel) => layout.hall(),
            (Order::Functional, _) => layout.functional(scheme),
            _ => layout.formal(scheme),
        }
    }
    layout.filled(if wall.is_far {
        2.0
    } else if scheme.order == Order::Uniform {
        1.5
    } else {
        1.2
    })
}

struct Layout<'a> {
    wall: &'a WallPlan,
    features: Vec<Stretch>,
}

impl Layout<'_> {
    fn count(&self) -> f32 {
        self.wall.length / self.wall.bay
    }

    /// Takes `bays` of wall about `middle`, unless that passes an end or meets what is there already.
    fn place(&mut self, role: Role, middle: f32, bays: f32) -> bool {
        let span = [-0.5, 0.5].map(|side| middle + side * bays * self.wall.bay);
        let is_clear = |other: &Stretch| other.span[1] <= span[0] + 1e-3 || span[1] <= other.span[0] + 1e-3;
        let fits = span[0] > -1e-3 && span[1] < self.wall.length + 1e-3 && self.features.iter().all(is_clear);
        self.features.extend(fits.then_some(Stretch { span, role, bays: bays.round().max(1.0) as usize }));
        fits
    }

    /// The same at each end, `inset` bays from the corner.
    fn place_ends(&mut self, role: Role, bays: [f32; 2], inset: f32) {
        let [near, far] = bays.map(|bays| (inset + bays / 2.0) * self.wall.bay);
        self.place(role, near, bays[0]);
        self.place(role, self.wall.length - far, bays[1]);
    }

    /// The same at about every `spacing` bays.
    fn place_evenly(&mut self, role: Role, bays: f32, spacing: f32) {
        let count = (self.count() / spacing).round();
        (0..count as usize).for_each(|i| _ = self.place(role, self.wall.length * (i as f32 + 0.5) / count, bays));
    }

    fn formal(&mut self, scheme: &Scheme) {
        let (count, WallPlan { length, door, class, .. }) = (self.count(), *self.wall);
        let is_great_room = scheme.form == BuildingForm::Chapel || scheme.relief == Relief::Pinnacles;
        let middle = door.or((count > 10.0 && class != WallClass::End && !is_great_room).then_some(length / 2.0));
        if let Some(middle) = middle.filter(|_| count > 2.9) {
            _ = count > 8.5 && !is_great_room && self.place(Role::Centre, middle, 3.0)
                || self.place(Role::Centre, middle, 1.0);
        }
        if count > 14.0 && !is_great_room {
            self.place_ends(Role::Pavilion, [2.0; 2], 0.0);
        } else if count > 3.5 {
            self.place_ends(Role::Blank, [0.3; 2], 0.0);
        }
        if count > 26.0 && !is_great_room {
            [0.27, 0.73].into_iter().for_each(|share| _ = self.place(Role::Pavilion, length * share, 2.0));
        }
    }

    fn functional(&mut self, scheme: &Scheme) {
        let (count, WallPlan { length, door, class, chance, rows, bay, .. }) = (self.count(), *self.wall);
        let is_home = scheme.form == BuildingForm::Flats;
        if let Some(door) = door.filter(|_| count > 3.5) {
            _ = !is_home && count > 7.0 && self.place(Role::Centre, door, 2.0) || self.place(Role::Stair, door, 1.0);
        }
        if class == WallClass::End && door.is_none() && (2.2..5.5).contains(&count) && scheme.chance(40) < 0.55 {
            // A corridor ends here, between the flanks of two rooms.
            self.place(if is_home { Role::Windows } else { Role::Stair }, length / 2.0, 1.0);
            let flank = (count - 1.0) / 2.0;
            return self.place_ends(Role::Blank, [flank; 2], 0.0);
        }
        if count > 3.5 {
            let wide = if count > 8.0 && !is_home { 1.0 + chance } else { 0.35 };
            self.place_ends(Role::Blank, if chance < 0.5 { [wide, 0.35] } else { [0.35, wide] }, 0.0);
        }
        if is_home && class != WallClass::Rear && rows > 1.0 && scheme.relief != Relief::Galleries {
            self.place_evenly(Role::Balconies, if scheme.chance(41) < 0.5 { 1.0 } else { 2.0 }, 4.5);
        } else if is_home {
            self.place_evenly(Role::Stair, 1.0, 6.0);
        } else if count > 8.0 && rows > 1.0 {
            let stairs = (count / 14.0).ceil();
            for i in 0..stairs as usize {
                let at = length * (i as f32 + if chance < 0.5 { 0.72 } else { 0.28 }) / stairs;
                let is_apart = door.is_none_or(|door| (door - at).abs() > 3.5 * bay);
                if is_apart && self.place(Role::Stair, at, 1.2) && class == WallClass::Rear {
                    self.place(Role::Service, at + 1.6 * bay, 2.0);
                }
            }
        }
    }

    /// Glass round the way in, and mostly wall elsewhere.
    fn hall(&mut self) {
        let (count, WallPlan { door, class, .. }) = (self.count(), *self.wall);
        if let Some(door) = door {
            _ = [5.0, 3.0, 1.0].into_iter().any(|bays| bays < count * 0.7 && self.place(Role::Centre, door, bays));
        }
        self.place_ends(Role::Blank, [count * if class == WallClass::Rear { 0.35 } else { 0.17 }; 2], 0.0);
    }

    fn house(&mut self) {
        let WallPlan { door, class, length, .. } = *self.wall;
        if let Some(door) = door {
            self.place(Role::Windows, door, 1.0);
        } else if matches!(class, WallClass::Side | WallClass::End) && (2.4..4.0).contains(&self.count()) {
            self.place(Role::Service, length * 0.75, 1.0);
        }
    }

    fn car_park(&mut self) {
        if self.count() > 5.0 && self.wall.class != WallClass::End {
            self.place(Role::Stair, self.wall.bay * 0.35, 0.7);
        }
    }

    /// The features, with windows between them in bays that are at most `widest` times their usual width.
    fn filled(mut self, widest: f32) -> Vec<Stretch> {
        self.features.sort_by(|a, b| a.span[0].total_cmp(&b.span[0]));
        let (mut all, mut start) = (Vec::new(), 0.0);
        let end = Stretch { span: [self.wall.length; 2], role: Role::Blank, bays: 1 };
        for feature in self.features.into_iter().chain([end]) {
            let room = feature.span[0] - start;
            let bays = (room / self.wall.bay + 0.2).floor().max(0.0);
            let margin = (room - bays * self.wall.bay * widest).max(0.0) / 2.0;
            let [from, to] = [start + margin, feature.span[0] - margin];
            let gap = [
                ([start, from], Role::Blank, 1),
                ([from, to], Role::Windows, bays as usize),
                ([to, feature.span[0]], Role::Blank, 1),
            ];
            for next in gap.map(|(span, role, bays)| Stretch { span, role, bays }).into_iter().chain([feature]) {
                match all.last_mut() {
                    _ if next.span[1] - next.span[0] < 2e-3 => {}
                    Some(Stretch { span, role: Role::Blank, .. }) if next.role == Role::Blank => span[1] = next.span[1],
                    _ => all.push(next),
                }
            }
            start = feature.span[1];
        }
        all
    }
}
