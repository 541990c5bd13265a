//! The game in a browser. assets/site/site.js calls this.

use anyhow::Result;
use bevy::{prelude::*, window::PrimaryWindow};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::{
    io::{scene::FetchedFiles, site},
    plugins::{
        PicturePlugins, VisitPlugins,
        loading::LoadedScene,
        shared::{Pointer, Published, UserSettings},
        web_page::{FromPage, ToPage},
        window::on_canvas,
    },
    render::Quality,
    ui,
};

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Page;
    #[wasm_bindgen(method, getter)]
    fn canvas(page: &Page) -> HtmlCanvasElement;
    #[wasm_bindgen(method, getter)]
    fn touch(page: &Page) -> bool;
    #[wasm_bindgen(method, getter)]
    fn calm(page: &Page) -> bool;
    #[wasm_bindgen(method, getter)]
    fn fine(page: &Page) -> bool;
    /// The next [`FromPage`], as JSON.
    #[wasm_bindgen(method)]
    fn next(page: &Page) -> Option<String>;
    /// A [`ToPage`], as JSON.
    #[wasm_bindgen(method)]
    fn hear(page: &Page, message: &str);
    #[wasm_bindgen(method)]
    fn fail(page: &Page, reason: &str);
}

/// Where the page puts the photos that it fetches.
#[wasm_bindgen]
pub struct Photos(FetchedFiles);

#[wasm_bindgen]
impl Photos {
    pub fn put(&self, name: String, bytes: Vec<u8>) {
        self.0.put(name, bytes);
    }
}

thread_local! {
    static PAGE: std::cell::OnceCell<Page> = const { std::cell::OnceCell::new() };
}

fn with_page<T>(work: impl FnOnce(&Page) -> T) -> Option<T> {
    PAGE.with(|page| page.get().map(work))
}

#[wasm_bindgen]
pub async fn start(page: Page, pack: Vec<u8>) -> Result<Photos, JsError> {
    PAGE.with(|own| _ = own.set(page.clone()));
    std::panic::set_hook(Box::new(|panic| _ = with_page(|page| page.fail(&panic.to_string()))));
    run(&page, &pack).await.map_err(|error| JsError::new(&format!("{error:#}")))
}

async fn run(page: &Page, pack: &[u8]) -> Result<Photos> {
    let (scene, fetched) = site::unpack(pack)?;
    let loaded = LoadedScene::usual(scene)?;
    let mut app = on_canvas(page.canvas(), if page.fine() { Quality::High } else { Quality::Low }).await?;
    app.add_plugins((VisitPlugins, PicturePlugins, ui::native::VisitorUiPlugin))
        .init_resource::<Published>()
        .add_systems(First, listen)
        .add_systems(Last, speak);
    let world = app.world_mut();
    world.resource_mut::<Pointer>().by_touch = page.touch();
    world.resource_mut::<UserSettings>().reduced_motion = page.calm();
    loaded.enter(world);
    // In a browser this returns at once, and the game goes on.
    app.run();
    Ok(Photos(fetched))
}

fn listen(mut heard: MessageWriter<FromPage>) {
    let texts = std::iter::from_fn(|| with_page(Page::next).flatten());
    heard.write_batch(texts.filter_map(|text| serde_json::from_str(&text).ok()));
}

fn speak(
    mut said: MessageReader<ToPage>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut title: Local<String>,
    mut frames: Local<u8>,
) {
    // egui measures a panel in one frame and shows it in the next.
    *frames = frames.saturating_add(1);
    let ready = (*frames == 2).then_some(ToPage::Ready);
    let renamed = (*title != window.title).then(|| ToPage::Title(window.title.clone()));
    title.clone_from(&window.title);
    for message in said.read().chain(&renamed).chain(&ready).filter_map(|own| serde_json::to_string(own).ok()) {
        with_page(|page| page.hear(&message));
    }
}
