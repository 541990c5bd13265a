//! Long work that a single thread can do a little at a time, between the frames of a web page.
//!
//! Such work is a future that is pending wherever it may be put aside. With more threads it runs on them all instead.

use std::{
    future::poll_fn,
    pin::pin,
    task::{Context, Poll, Waker},
};

use rayon::prelude::*;

fn is_alone() -> bool {
    rayon::current_num_threads() == 1
}

/// Ends a slice.
pub(crate) async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// Does one slice, and gives the result if that was the last.
pub fn advance<T>(work: std::pin::Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does it all at once.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = advance(work.as_mut()) {
            return result;
        }
    }
}

/// Both results, side by side or in turn.
pub(crate) async fn join<A: Send, B: Send>(
    a: impl Future<Output = A> + Send,
    b: impl Future<Output = B> + Send,
) -> (A, B) {
    if !is_alone() {
        return rayon::join(|| finish(a), || finish(b));
    }
    let first = a.await;
    pause().await;
    (first, b.await)
}

/// What `work` makes of each item, in order, with `per_slice` items to a slice.
pub(crate) async fn map<T: Sync, U: Send>(
    items: &[T],
    per_slice: usize,
    work: impl Fn(&T) -> U + Sync + Send,
) -> Vec<U> {
    if !is_alone() {
        return items.par_iter().map(work).collect();
    }
    let mut results = Vec::with_capacity(items.len());
    for slice in items.chunks(per_slice) {
        pause().await;
        results.extend(slice.iter().map(&work));
    }
    pause().await;
    results
}
