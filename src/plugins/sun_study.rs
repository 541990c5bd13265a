//! The hours of sun on the scene's date, before and after the plan, laid on the ground.

use std::sync::Arc;

use bevy::prelude::*;
use image::RgbaImage;
use jiff::civil::Date;

use crate::{
    campus::{Campus, Rect, Terrain, impact::SunStudy},
    formats::{plan::Plan, style::Colour},
    geometry::{MeshData, Skin, sun_picture},
    plugins::shared::{
        ActiveScene, Clock, DragState, EditMode, Job, MeshInstance, PlaySystems, SceneScoped, scene_scoped,
    },
};

/// Patches along the longer side of a site; each is two triangles.
const MOST_PATCHES: u32 = 240;
/// Metres of one colour that a patch may cover and still follow the ground.
const LONGEST_PATCH: f32 = 6.0;

/// Lays the [`SunStudyView`] on the ground while planning.
pub struct SunStudyPlugin;

impl Plugin for SunStudyPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(scene_scoped::<SunStudyView>).add_systems(Update, study.in_set(PlaySystems::Analyse));
    }
}

/// Which hours of sun are shown: without the plan, with it, or the difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SunView {
    Before,
    After,
    Change,
}

/// The study that the planner has asked for, and the one that is shown.
#[derive(Resource, Default)]
pub struct SunStudyView {
    /// None while it is not wanted.
    pub view: Option<SunView>,
    pub shown: Option<Arc<SunMap>>,
    job: Job<(SunMap, MeshData)>,
}

/// The hours of sun round the changes of one plan on one date, as pictures.
pub struct SunMap {
    pub studies: Arc<[SunStudy]>,
    pub(crate) view: SunView,
    /// One for each study, with the ground that it covers.
    pub(crate) pictures: Vec<(Rect, RgbaImage)>,
    plan: Arc<Plan>,
    date: Date,
}

impl SunStudyView {
    pub(crate) fn is_working(&self) -> bool {
        self.job.is_running()
    }
}

impl SunMap {
    fn new(campus: &Campus, date: Date, view: SunView, last: Option<&Self>) -> Self {
        let kept = last.filter(|last| last.plan == campus.plan && last.date == date);
        let studies = kept.map_or_else(|| SunStudy::of_plan(campus, date).into(), |last| last.studies.clone());
        let picture = |SunStudy { maps: [before, after], .. }: &SunStudy| match view {
            SunView::Before => (before.rect, sun_picture::hours(before)),
            SunView::After => (after.rect, sun_picture::hours(after)),
            SunView::Change => (after.rect, sun_picture::change(before, after)),
        };
        Self { pictures: studies.iter().map(picture).collect(), studies, view, plan: campus.plan.clone(), date }
    }
}

#[derive(Component)]
#[require(SceneScoped)]
struct SunOverlay;

fn study(
    scene: Res<ActiveScene>,
    clock: Res<Clock>,
    editing: Res<State<EditMode>>,
    drag: Res<State<DragState>>,
    mut sunlight: ResMut<SunStudyView>,
    overlay: Query<Entity, With<SunOverlay>>,
    mut commands: Commands,
) {
    let Some(view) = sunlight.view.filter(|_| editing.is_planning()) else {
        (sunlight.shown, sunlight.job) = default();
        return overlay.iter().for_each(|entity| commands.entity(entity).try_despawn());
    };
    if let Some((map, mesh)) = sunlight.job.finished() {
        sunlight.shown = Some(Arc::new(map));
        let entity = overlay.single().unwrap_or_else(|_| commands.spawn(SunOverlay).id());
        commands.entity(entity).insert(MeshInstance(mesh));
    }
    let (last, date) = (sunlight.shown.clone(), clock.date());
    let is_current = |map: &SunMap| map.view == view && map.date == date && map.plan == scene.campus.plan;
    if !last.as_deref().is_some_and(is_current) && !sunlight.is_working() && *drag == DragState::Idle {
        let campus = scene.campus.clone();
        sunlight.job = Job::start(move || {
            let (map, mut mesh) = (SunMap::new(&campus, date, view, last.as_deref()), MeshData::default());
            map.pictures.iter().for_each(|(rect, picture)| lay(&mut mesh, picture, *rect, &campus.terrain));
            (map, mesh)
        });
    }
}

/// Adds a patch just above the ground for each run of one colour.
fn lay(mesh: &mut MeshData, picture: &RgbaImage, rect: Rect, terrain: &Terrain) {
    let pixels = UVec2::from(picture.dimensions());
    let stride = pixels.max_element().div_ceil(MOST_PATCHES);
    let cell = rect.size() / pixels.as_vec2() * stride as f32;
    // Distant ground is drawn more coarsely, and a large site is seen from further off.
    let lift = Vec3::Y * (0.15 + cell.x * 0.15);
    let corner = |x: usize, row: u32| terrain.point(rect.min + cell * Vec2::new(x as f32, row as f32)) + lift;
    for row in 0..pixels.y / stride {
        let colour = |x: u32| {
            // A cell under a wall takes its neighbour's colour, so that no bare ground shows beside the wall.
            let near = [IVec2::ZERO, IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].into_iter();
            let near = near.map(|step| UVec2::new(x, row).saturating_add_signed(step) * stride);
            let mut pixels = near.filter_map(|at| picture.get_pixel_checked(at.x, at.y));
            let [red, green, blue, opacity] = pixels.find(|pixel| pixel[3] > 0)?.0;
            (opacity > 127).then_some(Colour([red, green, blue]))
        };
        let (colours, mut x) = ((0..pixels.x / stride).map(colour).collect::<Vec<_>>(), 0);
        for run in colours.chunk_by(PartialEq::eq).flat_map(|run| run.chunks((LONGEST_PATCH / cell.x).ceil() as usize))
        {
            let end = x + run.len();
            if let Some(colour) = run[0] {
                let corners = [corner(x, row), corner(x, row + 1), corner(end, row + 1), corner(end, row)];
                mesh.face(&corners, Skin::Plain.paint(colour)).iter_mut().for_each(|vertex| vertex.normal = Vec3::Y);
            }
            x = end;
        }
    }
}
