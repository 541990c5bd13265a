//! What the plan does: at once for what is picked, and in the background for the whole campus.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    campus::{
        impact::{self, Conflict, Impact, Table},
        routes::RouteNetwork,
    },
    plugins::{
        navigation::Navigation,
        shared::{ActiveScene, EditMode, Job, PlaySystems, Selection, scene_scoped},
    },
};

/// Keeps the [`Consequences`] up to date.
pub struct ConsequencesPlugin;

impl Plugin for ConsequencesPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(scene_scoped::<Consequences>)
            .add_systems(Update, (find_conflicts, assess).chain().in_set(PlaySystems::Analyse));
    }
}

/// What the plan overlaps, cuts off and changes.
#[derive(Resource, Default)]
pub struct Consequences {
    /// What the picked buildings run into, and that in words.
    pub(crate) conflicts: Vec<Conflict>,
    pub warnings: Vec<String>,
    /// Worked out only while planning, and a little behind after an edit.
    pub assessment: Option<Assessment>,
    pub current: bool,
    job: Job<Assessment>,
}

/// The effects of one plan on the whole campus, in figures and in words.
pub struct Assessment {
    pub impact: Impact,
    pub(crate) summary: Vec<String>,
    pub(crate) tables: Vec<Table>,
    /// Of the campus as mapped; it serves every plan.
    before: Arc<RouteNetwork>,
}

fn find_conflicts(scene: Res<ActiveScene>, selection: Res<Selection>, mut consequences: ResMut<Consequences>) {
    if scene.is_changed() || selection.is_changed() {
        consequences.conflicts = impact::conflicts(&scene.campus, &selection.buildings().collect::<Vec<_>>());
        consequences.warnings = impact::describe(&scene.campus, &consequences.conflicts);
    }
}

fn assess(
    scene: Res<ActiveScene>,
    navigation: Single<&Navigation>,
    editing: Res<State<EditMode>>,
    mut consequences: ResMut<Consequences>,
) {
    let Consequences { assessment, current, job, .. } = &mut *consequences;
    *assessment = job.finished().or(assessment.take());
    *current =
        editing.is_planning() && assessment.as_ref().is_some_and(|own| own.impact.campus.plan == scene.campus.plan);
    let Some(data) = navigation.current_data().filter(|_| editing.is_planning()) else { return };
    if !*current && !job.is_running() {
        let (before, after) = (assessment.as_ref().map(|own| own.before.clone()), data.network.clone());
        *job = Job::start(move || {
            let unchanged = (*after.campus().plan == default()).then(|| after.clone());
            let before =
                before.or(unchanged).unwrap_or_else(|| Arc::new(RouteNetwork::new(after.campus().as_mapped())));
            let impact = Impact::new(&before, &after);
            Assessment { summary: impact.summary(), tables: impact.tables().into(), impact, before }
        });
    }
}
