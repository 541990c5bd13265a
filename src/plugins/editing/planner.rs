//! Planning: the state of its tools, and the keys that choose them.

use bevy::prelude::*;

use super::Drag;
use crate::{
    campus::{PropKind, TreeKind, edit::snap::Snap},
    formats::style::AdditionKind,
    plugins::{
        shared::{Action, Actions, CameraMode, Selection},
        visitor::{Go, Visitor},
    },
};

/// What a click does while planning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Building,
    Path,
    Tree,
    Prop,
    Measure,
    Close,
    Place,
    /// Adds to a building as it is, and not to the plan.
    Add(AdditionKind),
}

/// What the tool for closures closes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClosureKind {
    #[default]
    Path,
    Door,
    Area,
}

impl Tool {
    /// Those that have a key of their own.
    pub(crate) const KEYS: [(Self, Action); 6] = [
        (Self::Building, Action::DrawBuilding),
        (Self::Path, Action::DrawPath),
        (Self::Tree, Action::PlantTree),
        (Self::Prop, Action::PlaceProp),
        (Self::Measure, Action::Measure),
        (Self::Close, Action::Close),
    ];
}

/// The planning tools, and what has been drawn with them so far.
#[derive(Resource)]
pub struct Planner {
    open: bool,
    tool: Tool,
    pub(crate) snap: Snap,
    pub(crate) tree: TreeKind,
    pub(crate) prop: PropKind,
    pub closing: ClosureKind,
    /// Which of the plan's closures is open, to be given a reason and dates.
    pub closure: Option<usize>,
    /// Which of the plan's places is open, to be described.
    pub place: Option<usize>,
    /// Whether ghosts mark where the map has the buildings that the plan changes.
    pub(crate) ghosts: bool,
    /// What has been drawn or measured so far, and where the next point would go.
    pub points: Vec<Vec3>,
    pub(crate) next: Option<Vec3>,
    /// Whether points are being placed by key, in the middle of the window.
    pub(crate) by_keys: bool,
    /// Whether a measurement is complete, so that the next point begins another.
    pub(super) measured: bool,
}

impl Default for Planner {
    fn default() -> Self {
        Self {
            open: false,
            tool: Tool::Select,
            snap: Snap { grid: None, angle: Some(15.0), walls: true },
            tree: TreeKind::Broadleaf,
            prop: PropKind::Bench,
            closing: ClosureKind::Path,
            closure: None,
            place: None,
            ghosts: true,
            points: Vec::new(),
            next: None,
            by_keys: false,
            measured: false,
        }
    }
}

impl Planner {
    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn choose(&mut self, tool: Tool) {
        (self.tool, self.next, self.by_keys, self.measured) = (tool, None, false, false);
        self.points.clear();
        (self.closure, self.place) = (None, None);
    }

    pub(crate) fn close(&mut self) {
        self.open = false;
        self.choose(Tool::Select);
    }

    /// Nothing snaps for a visitor who merely drags a building.
    pub(super) fn snapping(&self) -> Snap {
        if self.open { self.snap } else { Snap::default() }
    }

    /// Degrees for a key or a notch of the wheel.
    pub(super) fn turn_step(&self) -> f64 {
        self.snapping().angle.map_or(5.0, f64::from)
    }
}

pub(super) fn obey_keys(
    mut actions: ResMut<Actions>,
    mut planner: ResMut<Planner>,
    mut orders: MessageWriter<Go>,
    visitor: Single<&Visitor>,
    mode: Res<State<CameraMode>>,
    selection: Res<Selection>,
    drag: Res<Drag>,
) {
    let was_open = planner.open;
    for action in actions.all_pressed().filter(|_| !drag.is_holding()) {
        match (action, Tool::KEYS.into_iter().find(|&(_, own)| own == action)) {
            (Action::Plan, _) if !planner.open => planner.open = true,
            (Action::Plan | Action::Tour, _) => planner.close(),
            (_, Some((tool, _))) => {
                let tool = if planner.tool == tool { Tool::Select } else { tool };
                planner.open = true;
                planner.choose(tool);
            }
            _ => {}
        }
    }
    // Measuring is as useful on foot; everything else is easier from above.
    let rises = *mode == CameraMode::Walk && visitor.allows(CameraMode::Overview) && planner.tool != Tool::Measure;
    if planner.open && !was_open && rises {
        orders.write(selection.target().map_or(Go::Mode(CameraMode::Overview), Go::Above));
    }
    if planner.open
        && !drag.is_holding()
        && (planner.tool != Tool::Select || selection.is_empty())
        && actions.take(Action::Back)
    {
        match planner.tool {
            Tool::Select if planner.closure.or(planner.place).is_some() => planner.choose(Tool::Select),
            Tool::Select => planner.close(),
            tool if !planner.points.is_empty() => planner.choose(tool),
            _ => planner.choose(Tool::Select),
        }
    }
}
