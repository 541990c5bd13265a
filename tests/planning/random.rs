//! Random edits to the built-in campus, made as the window makes them.

use bevy::{
    ecs::system::SystemState,
    prelude::{Messages, World},
};
use campus_roam::{
    campus::{Bounded, Layer, PropKind, TreeKind, edit::RigidTransform},
    formats::{
        plan::{NewProp, NewTree},
        style::{FacadeStyle, RoofShape},
    },
    geometry::{self, Detail, MeshData},
    plugins::{
        editing::{Editor, History},
        shared::{ActiveScene, SceneOpened},
    },
};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::TestRunner,
};

use super::*;

#[derive(Clone, Debug)]
enum Edit {
    Move(Vec2, f64),
    Restyle(Option<u16>, Option<RoofShape>, Option<FacadeStyle>),
    Rename(String),
    Duplicate(Vec2),
    Demolish,
    Restore,
    Building(Vec<Vec2>),
    Path(Vec<Vec2>),
    Corner(Index, Vec2),
    Tree(Vec2, TreeKind),
    Prop(Vec2, PropKind),
    Undo,
}

fn edits() -> impl Strategy<Value = Vec<(Vec<Index>, Edit)>> {
    use prop::{collection::vec, option};
    let point = |reach: f32| (-reach..reach, -reach..reach).prop_map(Vec2::from);
    let line =
        || (point(300.0), vec(point(40.0), 2..6)).prop_map(|(at, line)| line.iter().map(|own| at + own).collect());
    let styles = (option::of(1..30_u16), option::of(select(&RoofShape::ALL)), option::of(select(&FacadeStyle::ALL)));
    let edit = prop_oneof![
        3 => (point(150.0), -400.0..400.0).prop_map(|(shift, turn)| Edit::Move(shift, turn)),
        2 => styles.prop_map(|(floors, roof, facade)| Edit::Restyle(floors, roof, facade)),
        1 => "[a\"\\\\#\né图 ]{1,6}".prop_map(Edit::Rename),
        2 => point(900.0).prop_map(Edit::Duplicate),
        2 => Just(Edit::Demolish),
        1 => Just(Edit::Restore),
        2 => line().prop_map(Edit::Building),
        2 => line().prop_map(Edit::Path),
        2 => (any::<Index>(), point(30.0)).prop_map(|(corner, by)| Edit::Corner(corner, by)),
        1 => (point(300.0), select(&TreeKind::ALL)).prop_map(|(at, kind)| Edit::Tree(at, kind)),
        1 => (point(300.0), select(&PropKind::ALL)).prop_map(|(at, kind)| Edit::Prop(at, kind)),
        1 => Just(Edit::Undo),
    ];
    vec((vec(any::<Index>(), 1..4), edit), 1..40)
}

/// Half the picks fall on what the plan already has, so that edits pile up on one thing.
fn picked(campus: &Campus, picks: &[Index]) -> Vec<CampusObject> {
    let planned = campus.plan.buildings.keys().filter_map(|id| campus.index_of(id)).map(CampusObject::Building);
    let planned: Vec<CampusObject> = planned.chain(CampusObject::added(&campus.plan)).collect();
    let pick = |pick: &Index| match pick.index(1 << 20) % 2 {
        0 if !planned.is_empty() => *pick.get(&planned),
        _ => CampusObject::Building(pick.index(campus.buildings.len())),
    };
    let things: std::collections::BTreeSet<CampusObject> =
        picks.iter().map(pick).filter(|own| own.exists(campus)).collect();
    things.into_iter().collect()
}

fn make(edit: Edit, things: &[CampusObject], campus: &mut Campus) {
    let mut plan = Plan::clone(&campus.plan);
    let ids = things.iter().filter_map(|thing| Some(&campus.buildings[thing.building()?].id));
    match edit {
        Edit::Move(shift, turn) if !things.is_empty() => {
            plan = campus
                .with_moved(things, RigidTransform { pivot: campus.middle_of(things), turn, shift: shift.as_dvec2() });
        }
        Edit::Restyle(floors, roof, facade) => {
            ids.for_each(|id| plan.change(id, |edit| (edit.floors, edit.roof, edit.facade) = (floors, roof, facade)));
        }
        Edit::Rename(name) => ids.for_each(|id| plan.change(id, |edit| edit.name = Some(name.clone()))),
        Edit::Demolish => plan = campus.without(things),
        Edit::Restore => campus.plan.buildings.keys().for_each(|id| plan.change(id, |edit| edit.demolished = false)),
        Edit::Tree(at, kind) => plan.trees.push(NewTree { at: campus.planned(at), kind, height: None }),
        Edit::Prop(at, kind) => plan.props.push(NewProp { at: campus.planned(at), kind, heading: 0.0 }),
        Edit::Corner(corner, by) => {
            let Some(&thing) = things.iter().find(|&&thing| !campus.corners(thing).is_empty()) else { return };
            let corners = campus.corners(thing);
            plan = campus.with_corner(thing, corner.index(corners.len()), corner.get(&corners) + by).unwrap_or(plan);
        }
        Edit::Duplicate(shift) => return drop(campus.duplicate(things, shift)),
        Edit::Building(corners) => return drop(campus.draw_building(&corners)),
        Edit::Path(line) => return drop(campus.draw_path(&line)),
        Edit::Move(..) | Edit::Undo => {}
    }
    campus.apply(plan);
}

/// The same items, and a search of `a` by position finds what a fresh index of them would.
fn same<T: Bounded + PartialEq + Clone>(a: &Layer<T>, b: &Layer<T>) -> bool {
    let fresh = Layer::new(b.to_vec());
    let found = |layer: &Layer<T>, rect| layer.indices_in(rect).sum::<usize>();
    a[..] == b[..] && a.iter().all(|item| found(a, item.rect()) == found(&fresh, item.rect()))
}

fn differences(a: &Campus, b: &Campus) -> Vec<&'static str> {
    let checks = [
        ("plan", a.plan == b.plan),
        ("terrain", a.terrain == b.terrain),
        ("places", a.places == b.places),
        ("buildings", same(&a.buildings, &b.buildings)),
        ("ways", same(&a.ways, &b.ways)),
        ("barriers", same(&a.barriers, &b.barriers)),
        ("trees", same(&a.trees, &b.trees)),
        ("props", same(&a.props, &b.props)),
    ];
    checks.into_iter().filter(|(_, same)| !same).map(|(name, _)| name).collect()
}

#[test]
fn edits_undo_to_the_original_survive_a_save_and_equal_a_campus_built_afresh() {
    let original = support::open("demo", &[]);
    let check = |edits: Vec<(Vec<Index>, Edit)>| {
        let mut world = World::new();
        world.init_resource::<Messages<SceneOpened>>();
        ActiveScene::open(&mut world, original.clone(), original.time(None).unwrap());
        world.init_resource::<History>();
        let mut state = SystemState::<Editor>::new(&mut world);
        let mut editor = state.get_mut(&mut world).unwrap();
        for (picks, edit) in edits {
            match edit {
                Edit::Undo => editor.step(false),
                _ => editor.edit(|campus| make(edit, &picked(campus, &picks), campus)),
            }
        }
        let edited = editor.scene.campus.clone();
        for i in
            edited.plan.buildings.keys().filter_map(|id| edited.index_of(id)).filter(|&i| edited.buildings[i].stands())
        {
            let mut mesh = MeshData::default();
            geometry::buildings::add(&mut mesh, &edited, &edited.buildings[i], Detail::Middle);
            prop_assert!(!mesh.vertices.is_empty() && mesh.vertices.iter().all(|vertex| vertex.position.is_finite()));
        }

        let mut afresh = original.campus.clone();
        afresh.apply(Plan::clone(&edited.plan));
        prop_assert_eq!(differences(&edited, &afresh), [""; 0], "built afresh");

        let folder = TempDir::new().unwrap();
        editor.scene.clone().save_as(folder.path()).unwrap();
        prop_assert_eq!(differences(&edited, &open(&folder).campus), [""; 0], "saved and loaded");

        let mut steps = 0;
        while editor.history.can_undo() {
            editor.step(false);
            steps += 1;
        }
        prop_assert_eq!(differences(&editor.scene.campus, &original.campus), [""; 0], "undone");
        (0..steps).for_each(|_| editor.step(true));
        prop_assert_eq!(differences(&editor.scene.campus, &edited), [""; 0], "redone");
        Ok(())
    };
    TestRunner::new(proptest::test_runner::Config { max_shrink_iters: 40, ..support::seeded(32) })
        .run(&edits(), check)
        .unwrap();
}
