//! Whether a path leads out of a folder, once links and `..` are followed.

use std::path::{Component, Path, PathBuf};

use crate::formats::model::PICTURE_FOLDERS;

/// The folders that files may come from or go to.
#[derive(Clone, Debug, Default)]
pub(super) struct Boundary(Vec<PathBuf>);

impl Boundary {
    pub(crate) fn of(folder: &Path) -> Self {
        Self(vec![real(folder)])
    }

    /// The ordinary neighbours of a model that is in no scene: whatever is in the folder above its own, and a folder
    /// of pictures higher up. A home folder and a whole disk hold too much else to count.
    pub(crate) fn around(model: &Path) -> Self {
        let (own, home) = (real(model.parent().unwrap_or(model)), dirs::home_dir().map(|home| real(&home)));
        let is_project = |folder: &&Path| folder.parent().is_some() && Some(*folder) != home.as_deref();
        let mut above = own.ancestors().take_while(is_project).skip(1);
        let mut folders = Vec::from_iter(above.next().map(Path::to_owned));
        folders.extend(above.flat_map(|folder| PICTURE_FOLDERS.map(|name| folder.join(name))));
        folders.extend([own, real(model)]);
        Self(folders)
    }

    pub(crate) fn contains(&self, path: &Path) -> bool {
        let path = real(path);
        !path.components().any(|part| part == Component::ParentDir) && self.0.iter().any(|own| path.starts_with(own))
    }

    /// Whether the way to `path` takes a link that lies inside and leads outside.
    pub(crate) fn is_left_by_link(&self, path: &Path) -> bool {
        let leaves = |step: &Path| step.parent().is_some_and(|folder| self.contains(folder)) && !self.contains(step);
        path.ancestors().any(|step| step.is_symlink() && leaves(step))
    }
}

/// Where a path really leads, even if its end does not exist yet. An empty one is the current folder.
pub(crate) fn real(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let resolved = |start: &Path| {
        let mut real = start.canonicalize().ok()?;
        real.extend(path.strip_prefix(start).ok()?);
        Some(real)
    };
    path.ancestors().find_map(resolved).unwrap_or_else(|| path.clone())
}
