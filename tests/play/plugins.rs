//! Any one plugin can be left out: the game and its interface still run, and lose only what that plugin does.

use bevy::{
    app::PluginGroupBuilder,
    camera::RenderTargetInfo,
    prelude::{KeyCode::*, *},
};
use campus_roam::{
    campus::{plane::at_height, search::Target},
    plugins::{
        CampusPlugins,
        banners::*,
        buildings::*,
        collision::*,
        consequences::*,
        editing::*,
        files::*,
        free_camera::*,
        guide::*,
        input::InputPlugin,
        joints::*,
        kiosk::*,
        lighting::*,
        loading::*,
        meshes::*,
        models::*,
        navigation::*,
        picking::*,
        precipitation::*,
        projector::*,
        props::*,
        shared::{EyeCamera, Selection, TourState},
        skybox::*,
        sun_study::*,
        terrain::*,
        tiles::*,
        tour_camera::*,
        vegetation::*,
        view::*,
        visitor::*,
        web_page::*,
    },
    ui::native::{StaffUiPlugin, VisitorUiPlugin},
};

use super::game::{Game, SIZE, index_of, small_scene};
use crate::support;

const JOBS: [&str; 6] = ["walk", "pick", "move", "save", "walk there", "tour"];

type Case = (&'static str, fn(PluginGroupBuilder) -> PluginGroupBuilder, &'static [&'static str]);

macro_rules! cases {
    ($($($plugin:ident)+ => $lost:expr,)+) => {
        &[$($((stringify!($plugin), PluginGroupBuilder::disable::<$plugin>, &$lost),)+)+]
    };
}

/// Each plugin, with the jobs that cannot be done without it.
const CASES: &[Case] = cases! {
    InputPlugin => JOBS,
    VisitorPlugin => ["walk", "walk there", "tour"],
    CollisionPlugin => ["pick"],
    FreeCameraPlugin => ["walk", "walk there"],
    PickingPlugin => ["pick"],
    EditingPlugin => ["move", "save"],
    FilesPlugin => ["save"],
    NavigationPlugin => ["walk there", "tour"],
    GuidePlugin => ["walk there"],
    TourCameraPlugin => ["tour"],
    JointsPlugin ConsequencesPlugin SunStudyPlugin KioskPlugin WebPagePlugin LoadingPlugin LandmarkImportPlugin => [],
    ViewPlugin TilesPlugin LightingPlugin SkyboxPlugin TerrainPlugin BuildingsPlugin VegetationPlugin => [],
    PrecipitationPlugin BannersPlugin => [],
    PropsPlugin MeshesPlugin ModelsPlugin ProjectorPlugin => [],
};

/// The interface is laid out for a window that is never shown.
fn app_with(plugins: PluginGroupBuilder) -> App {
    let mut app = App::new();
    let window = WindowPlugin { close_when_requested: false, ..default() };
    app.add_plugins((MinimalPlugins, bevy::input::InputPlugin, window, plugins, VisitorUiPlugin, StaffUiPlugin));
    let mut camera = Camera::default();
    camera.computed.target_info = Some(RenderTargetInfo { physical_size: SIZE.as_uvec2(), scale_factor: 1.0 });
    app.world_mut().spawn((EyeCamera, camera));
    app
}

/// Tries every job, and returns those that failed.
fn lost_jobs(plugins: PluginGroupBuilder) -> Vec<&'static str> {
    let folder = small_scene("");
    let mut game = Game::enter(app_with(plugins), folder.path());
    let finish_routing = |game: &mut Game| {
        game.run(0.2);
        game.until(|game| {
            game.app.world().iter_entities().filter_map(|own| own.get::<Navigation>()).all(|own| own.current)
        });
    };
    finish_routing(&mut game);
    let start = game.pose().eye;
    game.hold(&[KeyW], 0.5);
    game.run(0.5);
    let walked = game.pose().eye.distance(start) > 0.5;

    game.click(Vec2::new(SIZE.x / 2.0, SIZE.y / 2.0 - 40.0));
    let picked = !game.get::<Selection>().is_empty();
    game.tap(&[Escape]);

    let library = Target::Building(index_of(&game.scene().campus, "Library"));
    game.get_mut::<Selection>().set(library);
    game.tap(&[KeyV]);
    game.tap(&[KeyI]);
    let moved = game.scene().unsaved();
    game.tap(&[ControlLeft, KeyS]);
    game.run(0.2);
    let saved = !support::open(folder.path(), &[]).campus.plan.buildings.is_empty();

    finish_routing(&mut game);
    let door = at_height(game.building("Library").centre, 1.6);
    let before = game.pose().eye.distance(door);
    game.tap(&[KeyG]);
    game.run(3.0);
    let was_led = game.pose().eye.distance(door) < before - 2.0;

    game.tap(&[KeyT]);
    game.run(0.5);
    let toured = *game.get::<State<TourState>>() == TourState::Playing;

    for key in [KeyT, Digit2, Digit3, Digit4, Digit5, Escape, KeyM, Escape, F1, F10, Escape, Slash] {
        game.tap(&[key]);
        game.step();
    }
    LoadedScene::usual(support::open("arm", &[])).unwrap().enter(game.app.world_mut());
    game.run(0.2);
    let done = [walked, picked, moved, saved, was_led, toured];
    JOBS.into_iter().zip(done).filter(|(_, done)| !done).map(|(job, _)| job).collect()
}

#[test]
fn the_game_runs_with_each_plugin_left_out_in_turn() {
    assert_eq!(lost_jobs(CampusPlugins.build()), [""; 0]);
    let surprise = |(name, leave_out, expected): &Case| {
        let lost = lost_jobs(leave_out(CampusPlugins.build()));
        (lost != *expected).then(|| format!("without {name}, the game cannot {lost:?}"))
    };
    assert_eq!(Vec::from_iter(CASES.iter().filter_map(surprise)), [""; 0]);
}

#[test]
fn every_plugin_of_the_game_has_its_turn() {
    let added = include_str!("../../src/plugins/groups.rs").split(".add(").skip(1);
    let names = added.filter_map(|rest| rest.split(')').next()?.rsplit("::").next());
    let untested: Vec<_> = names.filter(|name| !CASES.iter().any(|case| case.0 == *name)).collect();
    assert_eq!(untested, ["SharedPlugin"]);
}
