//! The figures and styles of what is picked, to read and to type over.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, emath::Numeric};

use super::{area_text, choice, correction::CorrectionPanel, fields::number, in_words};
use crate::{
    campus::{
        Campus, Figure, PropKind, TreeKind,
        edit::{CampusObject, RigidTransform},
        impact::BuildingTotals,
        landmarks,
        search::Target,
    },
    formats::{
        plan::{BuildingEdit, BuildingUse, NewPath, NewTree, PathSurface, Plan},
        scene::{Landmark, Units, UpAxis},
        style::{FacadeStyle, RoofShape},
    },
    plugins::{
        consequences::Consequences,
        editing::PlanEdit,
        shared::{Action, Actions, ActiveScene, Notice, Selection, UserSettings},
    },
    ui::native::{Gui, theme},
};

const FIELD: f32 = 190.0;

pub(crate) fn draw(
    mut gui: ResMut<Gui>,
    scene: Res<ActiveScene>,
    settings: Res<UserSettings>,
    consequences: Res<Consequences>,
    mut selection: ResMut<Selection>,
    mut actions: ResMut<Actions>,
    mut edits: MessageWriter<PlanEdit>,
    mut notices: MessageWriter<Notice>,
    mut correction: CorrectionPanel,
    mut typed: Local<[f64; 3]>,
    mut attempt: Local<u32>,
) {
    // A drag of a number, or a name as it is typed, is one step to undo; the next try at that field is another.
    *attempt += u32::from(gui.input(|input| input.pointer.any_pressed() || input.key_pressed(egui::Key::Enter)));
    let (campus, things) = (&scene.campus, selection.things().to_vec());
    let title = match things[..] {
        [] => return,
        [CampusObject::Building(i)] => Target::Building(i).name(campus),
        [CampusObject::Path(i)] => campus.plan.paths[i].name.clone().unwrap_or("New path".to_owned()),
        [CampusObject::Tree(_)] => "New tree".to_owned(),
        [CampusObject::Prop(i)] => in_words(campus.plan.props[i].kind),
        _ => format!("{} picked", things.len()),
    };
    let mut form = Form { campus, plan: (*campus.plan).clone(), field: None, refusal: None };
    gui.column = gui.column_sheet("inspector", |ui| {
        if theme::title(ui, &title) {
            selection.clear();
        }
        if let [CampusObject::Building(i)] = things[..]
            && correction.is_chosen(ui, &scene, i)
        {
            return correction.draw(ui, &scene, i, *attempt);
        }
        let buildings: Vec<usize> = things.iter().filter_map(|thing| thing.building()).collect();
        egui::Grid::new("fields").min_col_width(64.0).show(ui, |ui| {
            match things[..] {
                [CampusObject::Building(i)] => form.placing(ui, i),
                [CampusObject::Path(i)] => form.path(ui, i),
                [CampusObject::Tree(i)] => form.tree(ui, i),
                [CampusObject::Prop(i)] => form.prop(ui, i),
                _ => form.moving(ui, &things, &mut typed),
            }
            match buildings[..] {
                [i] if campus.buildings[i].fitted_model.is_some() => form.landmark(ui, i),
                _ => form.styling(ui, &buildings),
            }
            if let [i] = buildings[..] {
                form.accommodation(ui, i);
            }
        });
        if !buildings.is_empty() {
            let totals: BuildingTotals = buildings.iter().map(|&i| BuildingTotals::of(&campus.buildings[i])).sum();
            let mut text = format!("Footprint {}", area_text(totals.footprint.total()));
            if buildings.len() > 1 {
                text += &format!("\nFloor area {} ({})", area_text(totals.floor.total()), totals.floor.sources());
            }
            theme::note(ui, text);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            let removal = if buildings.is_empty() { "Remove" } else { "Demolish" };
            for (text, action) in [("Duplicate", Action::Duplicate), (removal, Action::Demolish)] {
                if ui.button(text).on_hover_text(action.hint(&settings)).clicked() {
                    actions.trigger(action);
                }
            }
            let mapped = buildings.iter().filter_map(|&i| campus.mapped_buildings.get(i)).map(|own| &own.id);
            let edited: Vec<&String> = mapped.filter(|id| campus.plan.buildings.contains_key(*id)).collect();
            if !edited.is_empty() && ui.button("Put back").on_hover_text("As the map has it").clicked() {
                form.plan.buildings.retain(|id, _| !edited.contains(&id));
            }
        });
        theme::warnings(ui, &consequences.warnings);
    });
    notices.write_batch(form.refusal.map(|error| Notice::news(error.to_string())));
    if form.plan != *campus.plan {
        edits.write(PlanEdit {
            plan: form.plan,
            field: form.field.map(|field| format!("{field} of {things:?}, {}", *attempt)),
        });
    }
}

/// Rows of a grid that write into a copy of the plan.
struct Form<'a> {
    campus: &'a Campus,
    plan: Plan,
    /// The one that was typed in or dragged.
    field: Option<&'static str>,
    refusal: Option<anyhow::Error>,
}

impl Form<'_> {
    fn row(&mut self, ui: &mut Ui, name: &'static str, entry: impl egui::Widget) {
        ui.label(name);
        if ui.add_sized([FIELD, 24.0], entry).changed() {
            self.field = Some(name);
        }
        ui.end_row();
    }

    fn list<T: Copy + PartialEq + std::fmt::Debug>(ui: &mut Ui, name: &str, value: &mut T, choices: &[T]) -> bool {
        ui.label(name);
        let changed = choice(ui, name, FIELD, value, choices.iter().copied(), in_words);
        ui.end_row();
        changed
    }

    fn name(&mut self, ui: &mut Ui, name: &mut Option<String>, otherwise: &str) {
        let mut text = name.clone().unwrap_or_default();
        self.row(ui, "Name", theme::field(&mut text).desired_width(FIELD - 18.0).hint_text(otherwise).char_limit(200));
        if self.field == Some("Name") {
            *name = Some(text).filter(|text| !text.is_empty());
        }
    }

    fn placing(&mut self, ui: &mut Ui, i: usize) {
        let (campus, building) = (self.campus, &self.campus.buildings[i]);
        let old = campus.plan.buildings.get(&building.id).cloned().unwrap_or_default();
        let (mut edit, mapped) = (old.clone(), campus.mapped_buildings.get(i));
        self.name(ui, &mut edit.name, mapped.and_then(|own| own.names.name.as_deref()).unwrap_or("None"));
        // As far as keeps its centre on the map.
        let [low, high] =
            [campus.extent.min, campus.extent.max].map(|corner| (corner - building.centre).round().as_dvec2());
        self.row(ui, "East", number(&mut edit.east, old.east + low.x.min(0.0)..=old.east + high.x.max(0.0), " m"));
        self.row(ui, "North", number(&mut edit.north, old.north - high.y.max(0.0)..=old.north - low.y.min(0.0), " m"));
        self.row(ui, "Turn", number(&mut edit.turn, -360.0..=360.0, "°").speed(0.5));
        if edit != old {
            self.plan.change(&building.id, |own| *own = edit);
        }
    }

    /// Several things have no one position, so they are moved by an amount.
    fn moving(&mut self, ui: &mut Ui, things: &[CampusObject], [east, north, turn]: &mut [f64; 3]) {
        self.row(ui, "East by", number(east, -5000.0..=5000.0, " m"));
        self.row(ui, "North by", number(north, -5000.0..=5000.0, " m"));
        self.row(ui, "Turn by", number(turn, -360.0..=360.0, "°").speed(0.5));
        ui.label("");
        if ui.add_enabled([*east, *north, *turn] != [0.0; 3], egui::Button::new("Move them")).clicked() {
            let motion =
                RigidTransform { pivot: self.campus.middle_of(things), turn: *turn, shift: (*east, -*north).into() };
            (self.plan, self.field) = (self.campus.with_moved(things, motion), None);
            (*east, *north, *turn) = default();
        }
        ui.end_row();
    }

    /// Shows the first building's, and sets them all alike. What the map already has is left out of the plan.
    fn styling(&mut self, ui: &mut Ui, buildings: &[usize]) {
        let campus = self.campus;
        let style_of = |building: &crate::campus::Building| {
            let part = building.main_part();
            let roof = part.and_then(|part| part.roof).unwrap_or_default();
            (building.floors, roof.shape, part.map(|part| part.style).unwrap_or_default())
        };
        let Some(old) = buildings.first().map(|&i| style_of(&campus.buildings[i])) else { return };
        let (mut floors, mut roof, mut facade) = old;
        self.row(ui, "Floors", number(&mut floors, BuildingEdit::FLOORS, "").speed(0.05).max_decimals(0));
        let reroofed = Self::list(ui, "Roof", &mut roof, &RoofShape::ALL);
        let refaced = Self::list(ui, "Facade", &mut facade, &FacadeStyle::ALL);
        for &i in buildings.iter().filter(|_| (floors, roof, facade) != old) {
            let mapped = campus.mapped_buildings.get(i).map(|own| style_of(own));
            self.plan.change(&campus.buildings[i].id, |edit| {
                let mapped = mapped.filter(|_| !edit.is_new());
                if floors != old.0 {
                    edit.floors = Some(floors).filter(|&own| mapped.is_none_or(|mapped| mapped.0 != own));
                    // As without a height, storeys keep theirs.
                    let (more, range) =
                        (f32::from(floors) / f32::from(campus.buildings[i].floors.max(1)), BuildingEdit::HEIGHT);
                    edit.height =
                        edit.height.map(|own| ((own * more * 10.0).round() / 10.0).clamp(*range.start(), *range.end()));
                    edit.height = edit.height.filter(|_| edit.floors_fit());
                }
                if reroofed {
                    edit.roof = Some(roof).filter(|&own| mapped.is_none_or(|mapped| mapped.1 != own));
                }
                if refaced {
                    edit.facade = Some(facade).filter(|&own| mapped.is_none_or(|mapped| mapped.2 != own));
                }
            });
        }
    }

    /// A figure with its source. One that the plan states can be taken out of it again.
    fn figure<N: Numeric>(
        &mut self,
        ui: &mut Ui,
        (name, unit): (&'static str, &'static str),
        (shown, stated): (Figure, &mut Option<N>),
        range: RangeInclusive<N>,
    ) {
        let is_length = unit == " m";
        let mut value = stated.unwrap_or(N::from_f64(if is_length {
            (shown.total() * 10.0).round() / 10.0
        } else {
            shown.total().round()
        }));
        ui.label(name);
        ui.horizontal(|ui| {
            let entry = number(&mut value, range, unit);
            let entry = if is_length { entry } else { entry.speed(1.0).max_decimals(0) };
            if ui.add_sized([FIELD / 2.0, 24.0], entry).changed() {
                (*stated, self.field) = (Some(value), Some(name));
            }
            if stated.is_none() {
                theme::note(ui, shown.sources());
            } else if ui.small_button("planned ×").on_hover_text("Take this figure out of the plan").clicked() {
                *stated = None;
            }
        });
        ui.end_row();
    }

    fn accommodation(&mut self, ui: &mut Ui, i: usize) {
        let building = &self.campus.buildings[i];
        let old = self.plan.buildings.get(&building.id).cloned().unwrap_or_default();
        let (mut edit, totals, mut usage) = (old.clone(), BuildingTotals::of(building), building.accommodation.usage);
        if building.fitted_model.is_none() {
            self.figure(ui, ("Height", " m"), (building.height_figure(), &mut edit.height), BuildingEdit::HEIGHT);
            edit.floors = edit.floors.filter(|_| edit.floors_fit());
        }
        ui.label("Use");
        let uses = [None].into_iter().chain(BuildingUse::ALL.map(Some));
        if choice(ui, "Use", FIELD, &mut usage, uses, |own| own.map_or("Not given".to_owned(), in_words)) {
            edit.usage = usage;
        }
        ui.end_row();
        self.figure(ui, ("Floor area", " m²"), (totals.floor, &mut edit.floor_area), BuildingEdit::FLOOR_AREA);
        if usage == Some(BuildingUse::Residence) || building.accommodation.beds.is_some() {
            self.figure(ui, ("Beds", ""), (totals.beds, &mut edit.beds), BuildingEdit::COUNT);
        }
        self.figure(ui, ("Parking", ""), (totals.parking_spaces, &mut edit.parking_spaces), BuildingEdit::COUNT);
        if edit != old {
            self.plan.change(&building.id, |own| *own = edit);
        }
    }

    /// One from the scene file is changed there.
    fn landmark(&mut self, ui: &mut Ui, i: usize) {
        let id = &self.campus.buildings[i].id;
        let Some(mut own) = self.plan.buildings.get(id).and_then(|edit| edit.landmark.clone()) else { return };
        let mut scale = own.scale.unwrap_or(1.0);
        Self::list(ui, "Units", &mut own.units, &Units::ALL);
        Self::list(ui, "Up", &mut own.up, &[UpAxis::Y, UpAxis::Z]);
        let pace = scale * 0.01;
        self.row(ui, "Scale", number(&mut scale, Landmark::SCALE, "").speed(pace).max_decimals(6));
        self.row(ui, "Raise", number(&mut own.height, Landmark::HEIGHT, " m").speed(0.05));
        own.scale = Some(scale).filter(|&scale| scale != 1.0);
        match landmarks::size(&own, &self.campus.model_library) {
            Ok(_) => self.plan.change(id, |edit| edit.landmark = Some(own)),
            Err(error) => self.refusal = Some(error),
        }
    }

    fn path(&mut self, ui: &mut Ui, i: usize) {
        let mut path = self.plan.paths[i].clone();
        self.name(ui, &mut path.name, "None");
        self.row(ui, "Width", number(&mut path.width, NewPath::WIDTH, " m").speed(0.05));
        Self::list(ui, "Surface", &mut path.surface, &PathSurface::ALL);
        self.plan.paths[i] = path;
    }

    fn tree(&mut self, ui: &mut Ui, i: usize) {
        let (mut tree, mut height) = (self.plan.trees[i], self.plan.trees[i].height());
        Self::list(ui, "Kind", &mut tree.kind, &TreeKind::ALL);
        self.row(ui, "Height", number(&mut height, NewTree::HEIGHT, " m"));
        self.plan.trees[i] = NewTree { height: self.field.map(|_| height).or(tree.height), ..tree };
    }

    fn prop(&mut self, ui: &mut Ui, i: usize) {
        let mut prop = self.plan.props[i];
        Self::list(ui, "Kind", &mut prop.kind, &PropKind::ALL);
        self.row(ui, "Facing", number(&mut prop.heading, -360.0..=360.0, "°").speed(0.5));
        self.plan.props[i] = prop;
    }
}
