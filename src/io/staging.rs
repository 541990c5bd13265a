//! Unfinished files, which are never in the way and never stay for good.
//!
//! Work goes on in a hidden folder, whose owner holds a lock on a file in it. The system lets go of that however the
//! run ends, so the next run to work in the same place can tell what was abandoned, and removes it.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use tempfile::TempDir;

const PREFIX: &str = ".campus-unfinished-";
const LOCK: &str = "lock";

/// A temporary folder, which goes when it is dropped, or after a kill when another is made beside it.
pub struct StagingFolder {
    // It is closed first, since some systems do not remove a folder that holds an open file.
    _lock: File,
    folder: TempDir,
}

impl StagingFolder {
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        sweep(parent);
        // Until it is locked, another run may take it for abandoned.
        loop {
            let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
            let path = folder.path().join(LOCK);
            let lock = match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                made => made?,
            };
            // Where a file system has no locks, nothing is taken for abandoned either.
            _ = lock.lock();
            if path.exists() {
                return Ok(Self { _lock: lock, folder });
            }
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub(super) fn is_staging(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
}

/// Removes what killed runs left in `parent`. It follows no links, since the folder may be someone else's.
pub(super) fn sweep(parent: &Path) {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    for entry in entries.filter(|own| is_staging(&own.file_name()) && own.file_type().is_ok_and(|kind| kind.is_dir())) {
        let (folder, lock) = (entry.path(), entry.path().join(LOCK));
        // The lock is made before anything else, so a folder in use is either empty or has one.
        if fs::remove_dir(&folder).is_ok() {
            continue;
        }
        if !lock.symlink_metadata().is_ok_and(|found| found.is_file()) {
            _ = fs::remove_dir_all(folder);
        } else if let Ok(lock) = File::options().write(true).open(lock)
            && lock.try_lock().is_ok()
        {
            _ = fs::remove_dir_all(folder);
        }
    }
}

/// The next content of a file, which takes its place in one step.
pub(super) struct StagedFile {
    pub(crate) folder: StagingFolder,
    target: PathBuf,
}

impl StagedFile {
    /// It starts empty, with the permissions of the file that it will replace and, where that is allowed, its owner.
    pub(crate) fn new(path: &Path) -> io::Result<Self> {
        // A link stays a link: it is its target that is replaced.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        check_writable(&target)?;
        let staged = Self { folder: StagingFolder::new_in(target.parent().unwrap_or(&target))?, target };
        let file = File::create_new(staged.path())?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(&file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(&file, None, Some(old.gid())));
            }
            // Some file systems have no permissions to set.
            _ = file.set_permissions(old.permissions());
        }
        Ok(staged)
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.folder.path().join("new")
    }

    /// Adds to the file, and returns once all of it is on the disk.
    pub(crate) fn append(&self, content: &mut impl io::Read) -> io::Result<()> {
        let mut file = File::options().append(true).open(self.path())?;
        io::copy(content, &mut file)?;
        file.sync_all()
    }

    pub(crate) fn commit(self) -> io::Result<()> {
        fs::rename(self.path(), &self.target)?;
        // The new name then survives a power cut, where the system lets a folder be flushed.
        _ = self.target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

/// Renaming pays no heed to a file's own protection, and an administrator's to none at all, so this does.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    // On Windows the read-only mark of a folder does not mean that.
    let marked = |path: &Path| {
        path.metadata().is_ok_and(|found| found.permissions().readonly() && (cfg!(unix) || found.is_file()))
    };
    if path.ancestors().take(2).any(marked) { Err(ErrorKind::PermissionDenied.into()) } else { Ok(()) }
}
