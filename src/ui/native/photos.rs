//! The scene's own photos: at a tour's stops, and as panoramas to look around.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use anyhow::Result;
use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{Gui, UiSystems, theme};
use crate::{
    campus::{Pose, heading_of, turn_between},
    formats::scene::View,
    io::scene::Scene,
    plugins::{
        kiosk::KioskReset,
        shared::{Action, Actions, ActiveScene, Eye, Job, Notice, PlaySystems, SceneOpened, UserSettings},
        tour_camera::TourPlayer,
        visitor::{Visitor, key_turn},
        web_page::ToPage,
    },
};

/// Pixels along a texture's longer side: what every adapter takes, and what a caption needs.
const PANORAMA_SIDE: u32 = 4096;
const PHOTO_SIDE: u32 = 480;
/// Metres from a viewpoint within which its panorama is on offer.
const NEAR: f32 = 8.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PhotoCache>()
        .init_resource::<Panorama>()
        .add_systems(Update, obey_keys.in_set(PlaySystems::Intercept).run_if(resource_exists::<ActiveScene>))
        .add_systems(EguiPrimaryContextPass, (collect, draw_panorama).chain().in_set(UiSystems::Panels));
}

/// The photos that have been read, by name and size.
#[derive(Resource, Default)]
pub(crate) struct PhotoCache(HashMap<(String, u32), Photo>);

#[derive(Default)]
struct Photo {
    /// Whether the web page has been asked for the file.
    fetching: bool,
    job: Option<Job<Result<egui::TextureHandle>>>,
    texture: Option<egui::TextureHandle>,
}

impl PhotoCache {
    /// A small copy of a picture, once it has been read.
    pub(crate) fn get(&mut self, name: &str) -> Option<egui::TextureHandle> {
        self.sized(name, PHOTO_SIDE).texture.clone()
    }

    fn sized(&mut self, name: &str, side: u32) -> &Photo {
        self.0.entry((name.to_owned(), side)).or_default()
    }
}

fn read(name: &str, side: u32, scene: &ActiveScene, context: &egui::Context) -> Job<Result<egui::TextureHandle>> {
    let (name, scene, context) = (name.to_owned(), Scene::clone(scene), context.clone());
    Job::start(move || {
        let mut picture = image::DynamicImage::from(scene.picture(&name)?);
        if picture.width().max(picture.height()) > side {
            picture = picture.thumbnail(side, side);
        }
        let options = if side == PANORAMA_SIDE { egui::TextureOptions::LINEAR_REPEAT } else { default() };
        Ok(texture_of(&context, &picture.into_rgba8(), options))
    })
}

pub(crate) fn texture_of(
    context: &egui::Context,
    picture: &image::RgbaImage,
    options: egui::TextureOptions,
) -> egui::TextureHandle {
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    context.load_texture("picture", egui::ColorImage::from_rgba_unmultiplied(size, picture), options)
}

fn collect(
    gui: Res<Gui>,
    scene: Res<ActiveScene>,
    mut photos: ResMut<PhotoCache>,
    mut opened: MessageReader<SceneOpened>,
    mut notices: MessageWriter<Notice>,
    mut page: MessageWriter<ToPage>,
) {
    if opened.read().count() > 0 {
        photos.0.clear();
    }
    for ((name, side), photo) in photos.0.iter_mut() {
        if scene.awaits(name) {
            page.write_batch((!std::mem::replace(&mut photo.fetching, true)).then(|| ToPage::Fetch(name.clone())));
            continue;
        }
        match photo.job.get_or_insert_with(|| read(name, *side, &scene, &gui)).finished() {
            Some(Ok(texture)) => photo.texture = Some(texture),
            Some(Err(error)) => _ = notices.write(Notice::failure("Could not show a photo", &error)),
            None => {}
        }
    }
}

/// The panorama photo that is on offer, or open over the campus.
#[derive(Resource, Default)]
pub struct Panorama {
    /// The photo that was taken where the visitor is.
    on_offer: Option<String>,
    shown: Option<OpenPanorama>,
}

struct OpenPanorama {
    name: String,
    /// Heading 0 is the middle of the photo.
    eye: Eye,
    resume_tour: bool,
}

impl Panorama {
    pub(crate) fn is_open(&self) -> bool {
        self.shown.is_some()
    }

    pub(crate) fn open(&mut self, name: String) {
        self.shown = Some(OpenPanorama { name, eye: Eye::default(), resume_tour: false });
    }
}

fn obey_keys(
    time: Res<Time>,
    scene: Res<ActiveScene>,
    visitor: Single<&Visitor>,
    mut actions: ResMut<Actions>,
    mut panorama: ResMut<Panorama>,
    mut player: Single<&mut TourPlayer>,
    mut opened: MessageReader<SceneOpened>,
    mut resets: MessageReader<KioskReset>,
) {
    let is_near = |view: &&View| scene.campus.frame.local(view.at).distance(visitor.pose.eye.xz()) < NEAR;
    panorama.on_offer = match &player.playing {
        Some(playing) => playing.visit().1.panorama.clone().filter(|_| playing.is_stopped()),
        None => {
            scene.file.views.values().chain(&scene.file.start).filter(is_near).find_map(|view| view.panorama.clone())
        }
    };
    let left = opened.read().count() + resets.read().count() > 0;
    if let Some(shown) = &mut panorama.shown {
        shown.resume_tour |= !std::mem::replace(&mut player.paused, true);
        let by = (key_turn(&actions) + actions.stride()) * time.delta_secs();
        (shown.eye.pose.heading, shown.eye.pose.pitch) = (shown.eye.pose.heading + by.x, shown.eye.pose.pitch + by.y);
        if left || actions.take(Action::Back) || actions.pressed(Action::Panorama) {
            player.paused = !shown.resume_tour;
            panorama.shown = None;
        }
        actions.hold_back(|action| !matches!(action, Action::Screenshot | Action::FullScreen | Action::Quit));
    } else if let Some(name) = panorama.on_offer.clone().filter(|_| actions.pressed(Action::Panorama)) {
        panorama.open(name);
    }
}

fn draw_panorama(
    gui: Res<Gui>,
    settings: Res<UserSettings>,
    player: Single<&TourPlayer>,
    mut panorama: ResMut<Panorama>,
    mut photos: ResMut<PhotoCache>,
    mut actions: ResMut<Actions>,
) {
    let dropped = panorama.on_offer.is_some() && !player.is_running();
    let mut button = |text: &str| {
        let place = gui.standing(text, egui::Align::Center).order(egui::Order::Foreground);
        let text = if gui.touch { text.to_owned() } else { format!("{text}  ({})", Action::Panorama.hint(&settings)) };
        if place.show(&gui, |ui| theme::primary(ui, &text).clicked()).inner {
            actions.trigger(Action::Panorama);
        }
    };
    let Some(shown) = &mut panorama.shown else {
        return if dropped {
            button("Look around the photo")
        };
    };
    let photo = photos.sized(&shown.name, PANORAMA_SIDE);
    let Some(texture) = &photo.texture else {
        return if photo.job.as_ref().is_some_and(|job| !job.is_running()) {
            actions.trigger(Action::Panorama);
        };
    };
    let place = theme::place("panorama", egui::Align2::LEFT_TOP, [0.0; 2]);
    gui.move_to_top(place.layer());
    place.show(&gui, |ui| {
        let (rect, response) = ui.allocate_exact_size(gui.content_rect().size(), egui::Sense::DRAG);
        let (eye, lens) = (&mut shown.eye, PanoramaProjection::of(texture.aspect_ratio()));
        let by = response.drag_delta() / eye.focal_length(Vec2::new(rect.width(), rect.height()));
        let zoom = ui.input(|input| (-input.smooth_scroll_delta.y / 400.0).exp() / input.zoom_delta());
        eye.field_of_view = (eye.field_of_view * zoom).clamp(0.3, 1.4).min(lens.highest() * 1.96);
        let limit = lens.highest() - eye.field_of_view / 2.0;
        eye.pose =
            Pose { heading: eye.pose.heading - by.x, pitch: (eye.pose.pitch + by.y).clamp(-limit, limit), ..eye.pose };
        ui.painter().add(wrap(rect, eye, lens, texture.id()));
    });
    button("Close the photo");
}

/// How a photo that goes all the way round maps height to angle.
#[derive(Clone, Copy)]
enum PanoramaProjection {
    Equirectangular,
    /// With its height over the cylinder's radius.
    Cylindrical(f32),
}

impl PanoramaProjection {
    fn of(aspect: f32) -> Self {
        if (aspect - 2.0).abs() < 0.05 { Self::Equirectangular } else { Self::Cylindrical(TAU / aspect) }
    }

    /// Radians from the horizon to the photo's top edge.
    fn highest(self) -> f32 {
        match self {
            Self::Equirectangular => FRAC_PI_2,
            Self::Cylindrical(height) => (height / 2.0).atan(),
        }
    }

    fn v(self, ray: Vec3) -> f32 {
        let above = match self {
            Self::Equirectangular => ray.y.asin() / PI,
            Self::Cylindrical(height) => ray.y / ray.xz().length().max(1e-3) / height,
        };
        (0.5 - above).clamp(0.001, 0.999)
    }
}

/// A grid over the window whose corners look into the photo.
fn wrap(rect: egui::Rect, eye: &Eye, lens: PanoramaProjection, texture: egui::TextureId) -> egui::Mesh {
    const CELLS: UVec2 = UVec2::new(40, 24);
    let (mut mesh, size) = (egui::Mesh::with_texture(texture), Vec2::new(rect.width(), rect.height()));
    for (y, x) in (0..=CELLS.y).flat_map(|y| (0..=CELLS.x).map(move |x| (y, x))) {
        let at = UVec2::new(x, y).as_vec2() / CELLS.as_vec2() * size;
        let ray = eye.ray(size, at);
        // Measured from the line of sight, so that the photo's seam never falls inside a cell.
        let heading = eye.pose.heading + turn_between(eye.pose.heading, heading_of(ray.xz()));
        let (pos, uv) = (rect.min + egui::vec2(at.x, at.y), egui::pos2(0.5 + heading / TAU, lens.v(ray)));
        mesh.vertices.push(egui::epaint::Vertex { pos, uv, color: egui::Color32::WHITE });
        if x > 0 && y > 0 {
            let (last, row) = (mesh.vertices.len() as u32 - 1, CELLS.x + 1);
            mesh.indices.extend([last, last - 1, last - row, last - 1, last - row - 1, last - row]);
        }
    }
    mesh
}
