//! The files and views that a scene file names, wherever it does so.

use super::{FixturePiece, SceneFile, View};
use crate::formats::document::{KeyPath, member};

impl SceneFile {
    /// Visits every file name, with its key.
    pub(crate) fn for_each_file(&mut self, mut visit: impl FnMut(KeyPath, &mut String)) {
        self.for_each_view(|key, view| {
            view.panorama.iter_mut().for_each(|name| visit(&member(key, &"panorama"), name));
        });
        let mut each = |key: KeyPath, name: Option<&mut String>| name.into_iter().for_each(|name| visit(key, name));
        for (i, layer) in self.layers.iter_mut().enumerate() {
            each(&[&"layers", &i, &"file"], Some(&mut layer.file));
        }
        for (i, name) in self.elevation.iter_mut().enumerate() {
            each(&[&"elevation", &i], Some(name));
        }
        each(&[&"viewer", &"model"], self.viewer.as_mut().map(|viewer| &mut viewer.model));
        for (i, landmark) in self.landmarks.iter_mut().enumerate() {
            each(&[&"landmarks", &i, &"model"], Some(&mut landmark.model));
        }
        for (i, prop) in self.props.iter_mut().enumerate() {
            FixturePiece::for_each(&mut prop.pieces, &mut |piece| {
                each(&[&"props", &i, &"model"], piece.model.as_mut())
            });
        }
        each(&[&"survey"], self.survey.as_mut());
        each(&[&"drape"], self.drape.as_mut());
        if let Some(ar) = &mut self.ar {
            each(&[&"ar", &"source"], ar.source.as_mut().filter(|source| super::webcam(source).is_none()));
            each(&[&"ar", &"calibration"], ar.calibration.as_mut());
            each(&[&"ar", &"model"], ar.model.as_mut());
        }
        each(&[&"corrections"], self.corrections.as_mut());
        each(&[&"brand", &"logo"], self.brand.logo.as_mut());
        each(&[&"brand", &"font"], self.brand.font.as_mut());
        each(&[&"brand", &"stylesheet"], self.brand.stylesheet.as_mut());
        for (code, name) in &mut self.languages.files {
            each(&[&"languages", &"files", code], Some(name));
        }
        each(&[&"sky", &"panorama"], self.sky.panorama.as_mut());
        if let Some(super::SkyImages { north, east, south, west, up, down }) = &mut self.sky.images {
            for (side, name) in
                [("north", north), ("east", east), ("south", south), ("west", west), ("up", up), ("down", down)]
            {
                each(&[&"sky", &"images", &side], Some(name));
            }
        }
        for (i, projector) in self.projectors.iter_mut().enumerate() {
            each(&[&"projectors", &i, &"file"], projector.file.as_mut());
        }
        if let Some(room) = &mut self.room {
            each(&[&"room", &"projector", &"file"], room.projector.file.as_mut());
            for (i, placed) in room.models.iter_mut().enumerate() {
                each(&[&"room", &"models", &i, &"model"], Some(&mut placed.model));
            }
        }
        for (i, photo) in self.wall_photos.iter_mut().enumerate() {
            each(&[&"wall_photos", &i, &"file"], Some(&mut photo.file));
        }
        for (id, name) in &mut self.facade_photos {
            each(&[&"facade_photos", id], Some(name));
        }
        for (i, tour) in self.tours.iter_mut().enumerate() {
            each(&[&"tours", &i, &"narration"], tour.narration.as_mut());
            each(&[&"tours", &i, &"music"], tour.music.as_mut());
            for (j, stop) in tour.stops.iter_mut().enumerate() {
                each(&[&"tours", &i, &"stops", &j, &"narration"], stop.narration.as_mut());
                each(&[&"tours", &i, &"stops", &j, &"photo"], stop.photo.as_mut());
                each(&[&"tours", &i, &"stops", &j, &"panorama"], stop.panorama.as_mut());
            }
        }
    }

    /// Every file name, once.
    pub(crate) fn files(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.clone().for_each_file(|_, name| names.push(name.clone()));
        names.sort();
        names.dedup();
        names
    }

    /// The names of the files that are models, each once.
    pub fn models(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.clone().for_each_file(|key, name| {
            if key.last().is_some_and(|key| key.to_string() == "model") && !names.contains(name) {
                names.push(name.clone());
            }
        });
        names
    }

    /// Visits the start, the named views and the views of stops, each with its key.
    pub(crate) fn for_each_view(&mut self, mut visit: impl FnMut(KeyPath, &mut View)) {
        if let Some(view) = &mut self.start {
            visit(&[&"start"], view);
        }
        for (name, view) in &mut self.views {
            visit(&[&"views", name], view);
        }
        for (i, tour) in self.tours.iter_mut().enumerate() {
            for (j, stop) in tour.stops.iter_mut().enumerate() {
                if let Some(view) = &mut stop.view {
                    visit(&[&"tours", &i, &"stops", &j, &"view"], view);
                }
            }
        }
    }
}
