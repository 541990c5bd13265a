//! A copy of unsaved work, kept outside the scene, that outlives a crash.
//!
//! Each run has a folder of its own and holds a lock on a file in it. The system lets go of that however the run
//! ends, which tells work that was left behind from that of another window.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Scene, storage::SceneRoot};
use crate::{
    campus::seed,
    formats::{
        plan::Plan,
        scene::{Projector, Tour, WallPhoto},
        table,
    },
    io::{files, staging},
};

const WORK: &str = "work.json";
const LOCK: &str = "lock";

#[derive(Serialize, Deserialize)]
struct UnsavedWork {
    scene: String,
    plan_name: String,
    /// The plan as it had been saved, and as it had been edited.
    saved: Plan,
    edited: Plan,
    /// None if they had not been edited.
    tours: Option<Vec<Tour>>,
    projectors: Option<Vec<Projector>>,
    /// Where the models and slides that were dropped on the campus are.
    #[serde(default, rename = "models")]
    dropped: BTreeMap<String, PathBuf>,
    /// The table of corrections as it had been saved and edited, if those differ.
    #[serde(default)]
    tables: Option<[Vec<u8>; 2]>,
    /// The photos of walls if they had been edited, and the names of their new files, which lie beside this one.
    #[serde(default)]
    wall_photos: Option<(Vec<WallPhoto>, Vec<String>)>,
}

/// Keeps copies of unsaved work. One run's folder.
pub struct RecoveryJournal {
    folder: PathBuf,
    lock: File,
}

/// Work that an earlier run did not save.
pub struct RecoveredWork {
    journal: RecoveryJournal,
    work: UnsavedWork,
    pub written: Timestamp,
}

impl RecoveryJournal {
    /// Makes a folder in `root` for the work on `scene`.
    pub fn begin(root: &Path, scene: &Scene) -> Result<Self> {
        let begin = || {
            fs::create_dir_all(root)?;
            let folder = tempfile::Builder::new().prefix(&prefix(scene)).tempdir_in(root)?.keep();
            let lock = File::create(folder.join(LOCK))?;
            lock.lock()?;
            Ok(Self { folder, lock })
        };
        begin().map_err(|error| files::unwritable(root, error))
    }

    pub fn write(&self, scene: &Scene) -> Result<()> {
        let is_slide = |name: &String| scene.file.projectors.iter().any(|own| own.file.as_ref() == Some(name));
        let mut dropped = scene.storage.lent.clone();
        dropped.retain(|name, _| scene.model(name).is_some() || is_slide(name));
        let photos = &scene.file.wall_photos;
        let made = Vec::from_iter(photos.iter().filter_map(|photo| scene.storage.made.get_key_value(&photo.file)));
        for (name, bytes) in made.iter().filter(|(name, _)| !self.photo(name).exists()) {
            files::write(&self.photo(name), bytes)?;
        }
        let work = UnsavedWork {
            scene: identity(scene),
            plan_name: scene.plan_name.clone(),
            saved: scene.stored.plan.clone(),
            edited: Plan::clone(&scene.campus.plan),
            tours: Some(scene.file.tours.clone()).filter(|tours| *tours != scene.stored.scene.tours),
            projectors: Some(scene.file.projectors.clone()).filter(|own| *own != scene.stored.scene.projectors),
            dropped,
            tables: (scene.table != scene.stored.table).then(|| [scene.stored.table.to_vec(), scene.table.to_vec()]),
            wall_photos: (*photos != scene.stored.scene.wall_photos)
                .then(|| (photos.clone(), made.iter().map(|(name, _)| name.to_string()).collect())),
        };
        files::write(&self.folder.join(WORK), &serde_json::to_vec(&work)?)
    }

    /// Where the copy of a new photo is kept.
    fn photo(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{:08x}.jpg", seed::of_id(name)))
    }

    /// For work that has been saved or given up.
    pub fn discard(self) {
        _ = fs::remove_file(self.folder.join(WORK));
        drop(self.lock);
        _ = fs::remove_dir_all(self.folder);
    }
}

impl RecoveredWork {
    /// The latest work on `scene` in `root` that no running window holds.
    pub fn find(root: &Path, scene: &Scene) -> Option<Self> {
        let prefix = prefix(scene);
        let entries = fs::read_dir(root).ok()?.flatten();
        let own = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix));
        let found = own.filter_map(|entry| Self::claim(entry.path()).ok());
        found.filter(|found| found.work.scene == identity(scene)).max_by_key(|found| found.written)
    }

    fn claim(folder: PathBuf) -> Result<Self> {
        let (lock, path) = (File::options().write(true).open(folder.join(LOCK))?, folder.join(WORK));
        lock.try_lock()?;
        // The run may have been killed in the middle of a write.
        staging::sweep(&folder);
        let (work, written) = (serde_json::from_slice(&files::read(&path)?)?, path.metadata()?.modified()?.try_into()?);
        Ok(Self { journal: RecoveryJournal { folder, lock }, work, written })
    }

    pub(crate) fn plan_name(&self) -> &str {
        &self.work.plan_name
    }

    /// Opens the plan that the work was on, unless that is open, and the models that the work uses.
    pub fn open_plan(&self, scene: &mut Scene) -> Result<()> {
        let name = self.plan_name();
        if name != scene.plan_name {
            scene.open_plan(name).with_context(|| format!("the work was on `{name}`"))?;
        }
        scene.storage.lent.extend(self.work.dropped.clone());
        scene.read_models_of(&self.work.edited)
    }

    /// Makes the same changes to the open plan, which others may have changed since.
    pub fn restore(&self, scene: &mut Scene) {
        let UnsavedWork { saved, edited, tours, projectors, .. } = &self.work;
        let mut plan = Plan::clone(&scene.campus.plan);
        plan.carry_over(saved, edited);
        scene.campus.apply(plan);
        if let Some(tours) = tours {
            scene.file.tours.clone_from(tours);
        }
        if let Some(projectors) = projectors {
            scene.file.projectors.clone_from(projectors);
        }
        self.restore_corrections(scene);
    }

    fn restore_corrections(&self, scene: &mut Scene) {
        if let Some((photos, made)) = &self.work.wall_photos {
            let kept = made
                .iter()
                .filter_map(|name| Some((name.clone(), files::read(&self.journal.photo(name)).ok()?.into())));
            scene.storage.made.extend(kept);
            let changed = scene
                .file
                .wall_photos
                .iter()
                .chain(photos)
                .filter_map(|photo| scene.campus.as_mapped().index_of(&photo.building));
            Vec::from_iter(changed).into_iter().for_each(|building| scene.remove_wall_photos(building));
            scene.file.wall_photos = photos.iter().filter(|photo| scene.storage.has(&photo.file)).cloned().collect();
        }
        let rows = |bytes: &Vec<u8>| table::read("", bytes).unwrap_or_default().corrections;
        let [saved, edited] = self.work.tables.as_ref().map(|tables| tables.each_ref().map(rows)).unwrap_or_default();
        for row in edited.into_iter().filter(|row| !saved.contains(row)) {
            // A building that has since left the map has nothing to correct.
            _ = scene.campus.as_mapped().index_of(&row.id).map(|building| scene.correct(building, row));
        }
    }

    /// Its folder, to go on writing in or to discard.
    pub fn into_journal(self) -> RecoveryJournal {
        self.journal
    }
}

/// The same however the scene was named on the command line.
fn identity(scene: &Scene) -> String {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned()).display().to_string();
    match (&scene.storage.root, scene.folder()) {
        (_, Some(folder)) => real(&folder.join(&scene.stored.scene_name)),
        (SceneRoot::BuiltIn(name), _) => (*name).to_owned(),
        _ => scene.file.layers.iter().filter_map(|layer| Some(real(&scene.storage.path(&layer.file)?))).collect(),
    }
}

fn prefix(scene: &Scene) -> String {
    format!("{:08x}-", seed::of_id(&identity(scene)))
}
