//! The game with no window, driven by the events that a window would send.

use std::{path::Path, time::Duration};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::WindowEvent,
};
use campus_roam::{
    campus::{Building, Campus, Pose},
    io::scene::Scene,
    plugins::{
        FilePlugins, VisitPlugins,
        guide::Guide,
        loading::LoadedScene,
        navigation::Navigation,
        shared::{ActiveScene, CameraMode, Eye, Notice},
        visitor::{Go, Visitor},
    },
    ui::model::{UiAction, ViewModel, ViewModelPlugin},
};
use tempfile::TempDir;

use crate::support;

pub const SIZE: Vec2 = Vec2::new(1280.0, 720.0);
const WINDOW: Entity = Entity::PLACEHOLDER;

/// On flat ground: a path along the equator, a library 30 m north of it, and a hall 100 m east of that.
const MAP: &str = r#"<osm version="0.6">
  <bounds minlat="-0.002" minlon="-0.002" maxlat="0.002" maxlon="0.002"/>
  <node id="1" lat="0" lon="-0.0015"/> <node id="2" lat="0" lon="0.0015"/>
  <node id="3" lat="0.00027" lon="-0.0001"/> <node id="4" lat="0.00027" lon="0.0001"/>
  <node id="5" lat="0.0004" lon="0.0001"/> <node id="6" lat="0.0004" lon="-0.0001"/>
  <node id="7" lat="0.00027" lon="0.0008"/> <node id="8" lat="0.00027" lon="0.001"/>
  <node id="9" lat="0.0004" lon="0.001"/> <node id="10" lat="0.0004" lon="0.0008"/>
  <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="footway"/></way>
  <way id="2"><nd ref="3"/><nd ref="4"/><nd ref="5"/><nd ref="6"/><nd ref="3"/>
    <tag k="building" v="university"/><tag k="name" v="Library"/><tag k="height" v="15"/></way>
  <way id="3"><nd ref="7"/><nd ref="8"/><nd ref="9"/><nd ref="10"/><nd ref="7"/>
    <tag k="building" v="university"/><tag k="name" v="Hall"/><tag k="height" v="12"/></way>
</osm>"#;

const SCENE: &str = r#"version = 1
start = { at = [0, 0] }
layers = [{ file = "map.osm" }]
look = { planting = false }
"#;

/// A scene folder whose visit starts on the path, facing the library. `more` is added to its scene file.
pub fn small_scene(more: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("map.osm"), MAP).unwrap();
    std::fs::write(folder.path().join("scene.toml"), format!("{SCENE}{more}")).unwrap();
    folder
}

/// What [`park_scene`] adds: a pond south of the path, paths round its other sides, two toilets and a cafe.
const PARK: &str = r#"<node id="20" lat="-0.0015" lon="-0.0015"/> <node id="21" lat="-0.0015" lon="0.0015"/>
  <way id="20"><nd ref="1"/><nd ref="20"/><tag k="highway" v="footway"/><tag k="name" v="West Walk"/></way>
  <way id="21"><nd ref="20"/><nd ref="21"/><tag k="highway" v="footway"/><tag k="name" v="South Walk"/></way>
  <way id="22"><nd ref="21"/><nd ref="2"/><tag k="highway" v="footway"/><tag k="name" v="East Walk"/></way>
  <node id="22" lat="-0.0003" lon="-0.0013"/> <node id="23" lat="-0.0003" lon="0.0013"/>
  <node id="24" lat="-0.0013" lon="0.0013"/> <node id="25" lat="-0.0013" lon="-0.0013"/>
  <way id="23"><nd ref="22"/><nd ref="23"/><nd ref="24"/><nd ref="25"/><nd ref="22"/>
    <tag k="natural" v="water"/><tag k="name" v="Long Pond"/></way>
  <node id="26" lat="0.0001" lon="0.0014"><tag k="amenity" v="toilets"/></node>
  <node id="27" lat="0.0001" lon="-0.0004"><tag k="amenity" v="toilets"/></node>
  <node id="28" lat="-0.0016" lon="-0.001"><tag k="amenity" v="cafe"/><tag k="name" v="Boathouse"/></node>
</osm>"#;

/// The small scene, with a pond to walk round.
pub fn park_scene() -> TempDir {
    let folder = small_scene("");
    std::fs::write(folder.path().join("map.osm"), MAP.replace("</osm>", PARK)).unwrap();
    folder
}

pub fn index_of(campus: &Campus, name: &str) -> usize {
    campus.buildings.iter().position(|building| building.names.name.as_deref() == Some(name)).unwrap()
}

pub struct Game {
    pub app: App,
    /// Every message that the visitor has been given.
    pub notices: Vec<Notice>,
    frame: f32,
    _folder: Option<TempDir>,
}

impl Game {
    pub fn small(more: &str) -> Self {
        let folder = small_scene(more);
        let game = Self::open(folder.path());
        Self { _folder: Some(folder), ..game }
    }

    pub fn park() -> Self {
        let folder = park_scene();
        let game = Self::open(folder.path());
        Self { _folder: Some(folder), ..game }
    }

    pub fn open(path: &Path) -> Self {
        Self::open_with(path, |_| {})
    }

    pub fn open_with(path: &Path, prepare: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        prepare(app.add_plugins((MinimalPlugins, VisitPlugins, FilePlugins, ViewModelPlugin)));
        let mut game = Self::enter(app, path);
        game.settle();
        game
    }

    /// In an app that has its plugins already, and with no frame run.
    pub fn enter(mut app: App, path: &Path) -> Self {
        LoadedScene::usual(support::open(path, &[])).unwrap().enter(app.world_mut());
        Self { app, notices: Vec::new(), frame: 0.0, _folder: None }.at_fps(30.0)
    }

    pub fn at_fps(mut self, rate: f32) -> Self {
        self.frame = 1.0 / rate;
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(self.frame)));
        self
    }

    /// The one of its type, whether a resource or a component.
    pub fn get<C: Component>(&self) -> &C {
        self.app.world().iter_entities().find_map(|entity| entity.get()).unwrap()
    }

    pub fn get_mut<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> Mut<'_, C> {
        let world = self.app.world_mut();
        world.query::<&mut C>().single_mut(world).unwrap()
    }

    pub fn mode(&self) -> CameraMode {
        **self.get::<State<CameraMode>>()
    }

    pub fn scene(&self) -> &Scene {
        self.get::<ActiveScene>()
    }

    pub fn building(&self, name: &str) -> &Building {
        &self.scene().campus.buildings[index_of(&self.scene().campus, name)]
    }

    pub fn pose(&self) -> Pose {
        self.get::<Eye>().pose
    }

    pub fn feet(&self) -> Vec3 {
        self.get::<Visitor>().walker.feet
    }

    pub fn pixel_of(&self, point: Vec3) -> Vec2 {
        self.get::<Eye>().project(SIZE, point).unwrap()
    }

    pub fn step(&mut self) {
        self.app.update();
        self.notices.extend(self.app.world_mut().resource_mut::<Messages<Notice>>().drain());
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.frame).round() as usize).for_each(|_| self.step());
    }

    /// Frames pass until `done`, however long the background work takes; the limit only ends a test that has failed.
    #[track_caller]
    pub fn until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        for frame in 0..60_000 {
            self.step();
            if done(self) {
                return;
            }
            if frame > 100 {
                std::thread::sleep(Duration::from_micros(500));
            }
        }
        panic!("it never happened; the visitor was told {:?}", self.notices);
    }

    /// Until routes are up to date and the eye has come to rest.
    pub fn settle(&mut self) {
        let has_routes = |game: &Self| game.get::<Navigation>().current || game.scene().file.layers.is_empty();
        self.until(|game| has_routes(game) && !game.get::<Visitor>().is_gliding());
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
    }

    /// What the visitor is shown.
    pub fn view(&self) -> &ViewModel {
        self.get()
    }

    /// Does it in the interface, and waits for any route that it calls for.
    pub fn act(&mut self, action: UiAction) {
        self.send(action);
        self.until(|game| !game.get::<Guide>().is_seeking());
    }

    pub fn type_in(&mut self, query: &str) {
        self.act(UiAction::Type(query.to_owned()));
    }

    pub fn go(&mut self, order: Go) {
        self.send(order);
        self.settle();
    }

    pub fn key_event(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState, repeat: bool) {
        let input = KeyboardInput { key_code, logical_key, state, text: None, repeat, window: WINDOW };
        self.send(WindowEvent::KeyboardInput(input));
    }

    pub fn key(&mut self, key: KeyCode, state: ButtonState) {
        self.key_event(key, Key::Unidentified(NativeKey::Unidentified), state, false);
    }

    /// Presses the keys together and lets them go, all within one frame.
    pub fn tap(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| self.key(key, ButtonState::Pressed));
        keys.iter().for_each(|&key| self.key(key, ButtonState::Released));
        self.step();
    }

    pub fn hold(&mut self, keys: &[KeyCode], seconds: f32) {
        keys.iter().for_each(|&key| self.key(key, ButtonState::Pressed));
        self.run(seconds);
        keys.iter().for_each(|&key| self.key(key, ButtonState::Released));
    }

    pub fn point(&mut self, position: Vec2) {
        self.send(WindowEvent::CursorMoved(CursorMoved { window: WINDOW, position, delta: None }));
    }

    pub fn button(&mut self, button: MouseButton, state: ButtonState) {
        self.send(WindowEvent::MouseButtonInput(MouseButtonInput { button, state, window: WINDOW }));
    }

    pub fn wheel(&mut self, y: f32) {
        let wheel = MouseWheel { unit: MouseScrollUnit::Line, x: 0.0, y, window: WINDOW, phase: TouchPhase::Moved };
        self.send(WindowEvent::MouseWheel(wheel));
        self.step();
    }

    pub fn click(&mut self, pixel: Vec2) {
        self.point(pixel);
        self.button(MouseButton::Left, ButtonState::Pressed);
        self.button(MouseButton::Left, ButtonState::Released);
        self.step();
    }

    /// Presses and moves over several frames, and keeps the button down.
    pub fn pull(&mut self, button: MouseButton, from: Vec2, by: Vec2) {
        self.point(from);
        self.button(button, ButtonState::Pressed);
        for i in 1..=4 {
            self.point(from + by * i as f32 / 4.0);
            self.step();
        }
    }

    pub fn drag(&mut self, button: MouseButton, from: Vec2, by: Vec2) {
        self.pull(button, from, by);
        self.button(button, ButtonState::Released);
        self.step();
    }
}
