//! What the plan does: at once for what is picked, and in the background for the whole campus.

use std::sync::Arc;

use bevy::prelude::*;

use super::{PlaySystems, atlas::Atlas, editing::Planner, job::Job, selection::Selection};
use crate::{
    campus::{
        impact::{self, Conflict, Impact, Table},
        routes::RouteNetwork,
    },
    plugins::stage::Stage,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Consequences>()
        .add_systems(Update, (find_conflicts, assess).chain().after(super::atlas::refresh).in_set(PlaySystems::Plan));
}

#[derive(Resource, Default)]
pub struct Consequences {
    /// What the picked buildings run into, and that in words.
    pub conflicts: Vec<Conflict>,
    pub warnings: Vec<String>,
    /// Worked out only while planning, and a little behind after an edit.
    pub assessment: Option<Assessment>,
    pub current: bool,
    job: Job<Assessment>,
}

pub struct Assessment {
    pub impact: Impact,
    pub summary: Vec<String>,
    pub tables: Vec<Table>,
    /// Of the campus as mapped; it serves every plan.
    before: Arc<RouteNetwork>,
}

fn find_conflicts(stage: Res<Stage>, selection: Res<Selection>, mut consequences: ResMut<Consequences>) {
    if stage.is_changed() || selection.is_changed() {
        consequences.conflicts = impact::conflicts(&stage.campus, &selection.buildings().collect::<Vec<_>>());
        consequences.warnings = impact::describe(&stage.campus, &consequences.conflicts);
    }
}

fn assess(stage: Res<Stage>, atlas: Res<Atlas>, planner: Res<Planner>, mut consequences: ResMut<Consequences>) {
    let Consequences { assessment, current, job, .. } = &mut *consequences;
    *assessment = job.finished().or(assessment.take());
    *current = planner.is_open() && assessment.as_ref().is_some_and(|own| own.impact.campus.plan == stage.campus.plan);
    let Some(edition) = atlas.edition.as_ref().filter(|_| atlas.current && planner.is_open()) else { return };
    if !*current && !job.is_running() {
        let (before, after) = (assessment.as_ref().map(|own| own.before.clone()), edition.network.clone());
        *job = Job::start(move || {
            let unchanged = (*after.campus().plan == default()).then(|| after.clone());
            let before =
                before.or(unchanged).unwrap_or_else(|| Arc::new(RouteNetwork::new(after.campus().as_mapped())));
            let impact = Impact::new(&before, &after);
            Assessment { summary: impact.summary(), tables: impact.tables().into(), impact, before }
        });
    }
}
