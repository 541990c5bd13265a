//! The scene's own photos as textures, read in the background.

use anyhow::Result;
use bevy::{platform::collections::HashMap, prelude::*};
use bevy_egui::egui;

use super::Gui;
use crate::{
    io::scene::Scene,
    plugins::shared::{ActiveScene, Job, Notice, SceneOpened},
};

/// Pixels along a texture's longer side: what every adapter takes, and what a caption needs.
const PANORAMA_SIDE: u32 = 4096;
const PHOTO_SIDE: u32 = 480;

/// The photos that have been read, by name and size.
#[derive(Resource, Default)]
pub(crate) struct PhotoCache(HashMap<(String, u32), Photo>);

#[derive(Default)]
struct Photo {
    job: Option<Job<Result<egui::TextureHandle>>>,
    texture: Option<egui::TextureHandle>,
}

impl PhotoCache {
    /// A small copy of a picture, once it has been read.
    pub(crate) fn get(&mut self, name: &str) -> Option<egui::TextureHandle> {
        self.sized(name, PHOTO_SIDE).texture.clone()
    }

    /// A large copy; an error once it is known that there will be none.
    pub(super) fn panorama(&mut self, name: &str) -> Result<Option<egui::TextureHandle>, ()> {
        let photo = self.sized(name, PANORAMA_SIDE);
        let has_failed = photo.texture.is_none() && photo.job.as_ref().is_some_and(|job| !job.is_running());
        if has_failed { Err(()) } else { Ok(photo.texture.clone()) }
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

pub(super) fn collect(
    gui: Res<Gui>,
    scene: Res<ActiveScene>,
    mut photos: ResMut<PhotoCache>,
    mut opened: MessageReader<SceneOpened>,
    mut notices: MessageWriter<Notice>,
) {
    if opened.read().count() > 0 {
        photos.0.clear();
    }
    for ((name, side), photo) in photos.0.iter_mut() {
        match photo.job.get_or_insert_with(|| read(name, *side, &scene, &gui)).finished() {
            Some(Ok(texture)) => photo.texture = Some(texture),
            Some(Err(error)) => _ = notices.write(Notice::failure("Could not show a photo", &error)),
            None => {}
        }
    }
}
