//! Work that is too slow for a frame.

use std::sync::LazyLock;

use bevy::tasks::{Task, TaskPool, TaskPoolBuilder, block_on, futures::check_ready};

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
