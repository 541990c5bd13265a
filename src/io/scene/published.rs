//! A scene that came from a site, and so has no files but its pictures.

use std::{
    collections::BTreeMap,
    sync::{Arc, PoisonError, RwLock},
};

use jiff::tz::TimeZone;

use super::{
    SavedFiles, Scene,
    storage::{SCENE_FILE, SceneRoot, SceneStorage},
};
use crate::{
    campus::Campus,
    formats::{
        plan,
        scene::SceneFile,
        typeface::{Font, Typeface},
    },
    io::fonts,
};

/// The files that have been fetched so far. They last as long as the page.
#[derive(Clone, Debug, Default)]
pub struct FetchedFiles(Arc<RwLock<BTreeMap<String, &'static [u8]>>>);

impl FetchedFiles {
    pub fn put(&self, name: String, bytes: Vec<u8>) {
        self.0.write().unwrap_or_else(PoisonError::into_inner).insert(name, bytes.leak());
    }

    pub(super) fn get(&self, name: &str) -> Option<&'static [u8]> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(name).copied()
    }
}

impl Scene {
    pub(crate) fn published(file: SceneFile, campus: Campus, time_zone: TimeZone, fetched: FetchedFiles) -> Self {
        let stored = Arc::new(SavedFiles {
            scene_name: SCENE_FILE.to_owned(),
            scene_bytes: Vec::new(),
            scene: file.clone(),
            plan_bytes: None,
            table: Arc::new([]),
            plan: (*campus.plan).clone(),
        });
        Self {
            file,
            campus,
            time_zone,
            drape: None,
            artwork: Arc::default(),
            languages: Default::default(),
            plan_name: plan::DEFAULT_NAME.to_owned(),
            corrections: Arc::new([]),
            table: Arc::new([]),
            storage: SceneStorage::new(SceneRoot::Site(fetched)),
            stored,
        }
    }

    /// For the names over doors; none while a site's fonts are on their way.
    pub fn sign_typeface(&self) -> Option<Typeface> {
        if !matches!(self.storage.root, SceneRoot::Site(_)) {
            return Some(fonts::typeface_for(&self.sign_text()));
        }
        let names = &self.artwork.sign_fonts;
        let font = |name: &String| Font::read(self.storage.read(name).ok()?.into_owned());
        (!names.iter().any(|name| self.awaits(name)))
            .then(|| Typeface::default().with(names.iter().filter_map(font).collect()))
    }

    /// All that the signs say.
    pub fn sign_text(&self) -> String {
        self.campus.buildings.iter().filter(|own| own.stands()).filter_map(|own| own.names.name.as_deref()).collect()
    }

    /// Whether this is a file of a site that has yet to be fetched.
    pub fn awaits(&self, name: &str) -> bool {
        matches!(&self.storage.root, SceneRoot::Site(fetched) if fetched.get(name).is_none())
    }
}
