//! The game in a browser. assets/site/page.js calls this, and draws the interface.

mod overlay;

use anyhow::Result;
use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent},
};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::{
    io::{scene::FetchedFiles, site},
    plugins::{
        PicturePlugins, VisitPlugins,
        loading::LoadedScene,
        shared::{Pointer, PreferredLanguages, Published, UserSettings},
        web_page::{FromPage, Patience, ToPage, quality_for, quality_named},
        window::{KeepAwake, on_canvas},
    },
    render::Quality,
    ui::model::{
        UiAction, ViewModel, ViewModelPlugin,
        overlay::{OverlayPlugin, OverlayView, TextScale},
    },
};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Page;
    #[wasm_bindgen(method, getter)]
    fn canvas(page: &Page) -> HtmlCanvasElement;
    #[wasm_bindgen(method, getter)]
    fn overlay(page: &Page) -> overlay::Overlay;
    #[wasm_bindgen(method, getter)]
    fn touch(page: &Page) -> bool;
    #[wasm_bindgen(method, getter)]
    fn calm(page: &Page) -> bool;
    #[wasm_bindgen(method, getter)]
    fn languages(page: &Page) -> Vec<String>;
    #[wasm_bindgen(method, getter)]
    fn quality(page: &Page) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn scale(page: &Page) -> Option<f32>;
    /// The seconds that a test frame of the canvas's size takes.
    #[wasm_bindgen(method, js_name = testFrame)]
    fn test_frame(page: &Page) -> f32;
    /// The next [`UiAction`], as JSON.
    #[wasm_bindgen(method, js_name = nextAction)]
    fn next_action(page: &Page) -> Option<String>;
    /// The [`ViewModel`], as JSON.
    #[wasm_bindgen(method)]
    fn show(page: &Page, view: &str);
    /// The next [`FromPage`], as JSON.
    #[wasm_bindgen(method)]
    fn next(page: &Page) -> Option<String>;
    /// A [`ToPage`], as JSON.
    #[wasm_bindgen(method)]
    fn hear(page: &Page, message: &str);
    #[wasm_bindgen(method)]
    fn fail(page: &Page, reason: &str);
}

/// The page's hold on the running game.
#[wasm_bindgen]
pub struct Game {
    files: FetchedFiles,
    event_loop: EventLoopProxy<WinitUserEvent>,
}

#[wasm_bindgen]
impl Game {
    /// Hands over a file that was asked for.
    pub fn put(&self, name: String, bytes: Vec<u8>) {
        self.files.put(name, bytes);
    }

    /// The page has something to tell, which an idle game would not hear for a while.
    pub fn wake(&self) {
        if IS_IDLE.take() {
            _ = self.event_loop.send_event(WinitUserEvent::WakeUp);
        }
    }
}

thread_local! {
    static PAGE: std::cell::OnceCell<Page> = const { std::cell::OnceCell::new() };
    static IS_IDLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

fn with_page<T>(work: impl FnOnce(&Page) -> T) -> Option<T> {
    PAGE.with(|page| page.get().map(work))
}

#[wasm_bindgen]
pub async fn start(page: Page, pack: Vec<u8>) -> Result<Game, JsError> {
    PAGE.with(|own| _ = own.set(page.clone()));
    std::panic::set_hook(Box::new(|panic| _ = with_page(|page| page.fail(&panic.to_string()))));
    run(&page, &pack).await.map_err(|error| JsError::new(&format!("{error:#}")))
}

async fn run(page: &Page, pack: &[u8]) -> Result<Game> {
    let (scene, fetched) = site::unpack(pack)?;
    let loaded = LoadedScene::usual(scene)?;
    let held = page.quality().as_deref().and_then(quality_named);
    let quality = held.unwrap_or_else(|| quality_for(page.test_frame(), page.touch()));
    let mut app = on_canvas(page.canvas(), quality, page.scale().filter(|scale| (0.1..=1.0).contains(scale))).await?;
    if held.is_none() && quality != Quality::Low {
        app.add_systems(Update, watch_frames);
    }
    app.add_plugins((VisitPlugins, PicturePlugins, ViewModelPlugin, OverlayPlugin))
        .init_resource::<Published>()
        .insert_resource(PreferredLanguages(page.languages()))
        .add_systems(First, listen)
        .add_systems(PostUpdate, (speak, draw_overlay));
    let world = app.world_mut();
    world.resource_mut::<Pointer>().by_touch = page.touch();
    world.resource_mut::<UserSettings>().reduced_motion = page.calm();
    loaded.enter(world);
    let event_loop = EventLoopProxy::clone(world.resource::<EventLoopProxyWrapper>());
    // In a browser this returns at once, and the game goes on.
    app.run();
    Ok(Game { files: fetched, event_loop })
}

fn listen(
    mut heard: MessageWriter<FromPage>,
    mut asked: MessageWriter<UiAction>,
    mut changes: MessageWriter<KeepAwake>,
) {
    let texts = |next: fn(&Page) -> Option<String>| std::iter::from_fn(move || with_page(next).flatten());
    let count = heard.write_batch(texts(Page::next).filter_map(|text| serde_json::from_str(&text).ok())).count()
        + asked.write_batch(texts(Page::next_action).filter_map(|text| serde_json::from_str(&text).ok())).count();
    changes.write_batch((count > 0).then_some(KeepAwake));
}

fn speak(
    mut said: MessageReader<ToPage>,
    (view, pace): (Res<ViewModel>, Res<WinitSettings>),
    mut changes: MessageWriter<KeepAwake>,
    mut shown: Local<Option<ViewModel>>,
) {
    // The page acts on these only once the frame is over, and so drawn.
    let ready = shown.is_none().then_some(ToPage::Ready);
    if shown.as_ref() != Some(&*view) {
        let text = serde_json::to_string(shown.insert(view.clone())).unwrap_or_default();
        with_page(|page| page.show(&text));
        changes.write(KeepAwake);
    }
    for message in said.read().chain(&ready).filter_map(|own| serde_json::to_string(own).ok()) {
        with_page(|page| page.hear(&message));
    }
    IS_IDLE.set(pace.focused_mode != UpdateMode::Continuous);
}

fn draw_overlay(
    view: Res<OverlayView>,
    mut scale: ResMut<TextScale>,
    mut changes: MessageWriter<KeepAwake>,
    mut drawn: Local<OverlayView>,
) {
    changes.write_batch((*view != *drawn).then_some(KeepAwake));
    with_page(|page| overlay::draw(&page.overlay(), &view, &mut drawn, &mut scale));
}

fn watch_frames(
    time: Res<Time<Real>>,
    pace: Res<WinitSettings>,
    mut page: MessageWriter<ToPage>,
    mut patience: Local<Patience>,
) {
    if pace.focused_mode == UpdateMode::Continuous && patience.runs_out(time.delta_secs()) {
        page.write(ToPage::TooSlow);
        *patience = default();
    }
}
