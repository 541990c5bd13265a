//! The models that a scene names.

use std::{collections::BTreeMap, sync::Arc};

use anyhow::Result;
use rayon::prelude::*;

use super::{Progress, Scene, home::Home, source::Source};
use crate::{
    formats::model::{self, Folder, Model},
    io,
};

pub fn read_all(source: &Source, progress: Progress) -> Result<BTreeMap<String, Arc<Model>>> {
    let names = source.file.models();
    if !names.is_empty() {
        progress("Reading models", 0.0);
    }
    let models: Vec<_> = names.into_par_iter().map(|name| Ok((name.clone(), read(&source.home, &name)?))).collect();
    models.into_iter().collect()
}

fn read(home: &Home, name: &str) -> Result<Arc<Model>> {
    home.path(name).map_or_else(|| model::read(name, home), |path| io::model::open(&path)).map(Arc::new)
}

impl Folder for Home {
    fn read(&self, name: &str) -> Result<Vec<u8>> {
        Ok(Home::read(self, name)?.into_owned())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        Home::list(self, folder)
    }
}

impl Scene {
    /// The model of a viewer scene.
    pub fn exhibit(&self) -> Option<&Arc<Model>> {
        self.models.get(&self.file.viewer.as_ref()?.model)
    }
}
