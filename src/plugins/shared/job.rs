//! Work that is too slow for a frame.

use std::{pin::Pin, sync::LazyLock, time::Duration};

use bevy::{
    platform::{cell::SyncCell, time::Instant},
    tasks::{Task, TaskPool, TaskPoolBuilder, block_on, futures::check_ready},
};

use crate::campus::slices;

/// Bevy's own pools may have one thread each, where a route would wait for a study of the sun.
static POOL: LazyLock<TaskPool> = LazyLock::new(|| TaskPoolBuilder::new().num_threads(4).build());

/// At most one piece of background work, whose result is collected on a later frame.
pub(crate) struct Job<T>(Option<Task<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Some(POOL.spawn(async move { work() })))
    }

    pub(crate) fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once.
    pub(crate) fn finished(&mut self) -> Option<T> {
        let result = check_ready(self.0.as_mut()?)?;
        self.0 = None;
        Some(result)
    }

    pub(crate) fn wait(&mut self) -> Option<T> {
        self.0.take().map(block_on)
    }
}

/// A [`Job`] for work in [`slices`]. A web page, which has no thread to spare, does a few of them in each frame.
pub(crate) enum SlicedJob<T> {
    Background(Job<T>),
    BetweenFrames(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>),
}

impl<T> Default for SlicedJob<T> {
    fn default() -> Self {
        Self::Background(Job::default())
    }
}

impl<T: Send + 'static> SlicedJob<T> {
    pub(crate) fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
        match cfg!(target_family = "wasm") {
            true => Self::BetweenFrames(SyncCell::new(Box::pin(work))),
            false => Self::Background(Job::start(move || slices::finish(work))),
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        !matches!(self, Self::Background(job) if !job.is_running())
    }

    /// The result, once. Where slices are done here, none is begun after `allowed`.
    pub(crate) fn finished(&mut self, allowed: Duration) -> Option<T> {
        let (work, began) = match self {
            Self::Background(job) => return job.finished(),
            Self::BetweenFrames(work) => (work.get(), Instant::now()),
        };
        while began.elapsed() < allowed {
            if let Some(result) = slices::advance(work.as_mut()) {
                *self = Self::default();
                return Some(result);
            }
        }
        None
    }
}
