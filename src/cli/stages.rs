//! The stages of loading a scene, on standard error.

use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1000;

/// Shows a stage that reports more than once, as the reading of a cloud does, as a bar at a terminal and as a line for
/// each tenth in a log. If `names_each`, every stage is named as it begins.
pub(super) fn reporter(names_each: bool) -> impl Fn(&str, f32) + Sync {
    let shown = Mutex::new((String::new(), None::<ProgressBar>));
    move |stage, done| {
        let (last, bar) = &mut *shown.lock().unwrap_or_else(PoisonError::into_inner);
        if last != stage {
            (*last, *bar) = (stage.to_owned(), None);
            if names_each {
                eprintln!("{stage}");
            }
            return;
        }
        let bar = bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left").expect("a valid template");
            ProgressBar::new(STEPS)
                .with_style(style)
                .with_message(stage.to_owned())
                .with_finish(ProgressFinish::AndClear)
        });
        // Threads may report out of order.
        let (before, now) = (bar.position(), bar.position().max((done * STEPS as f32) as u64));
        bar.set_position(now);
        if bar.is_hidden() && bar.elapsed().as_secs() > 0 && now * 10 / STEPS > before * 10 / STEPS {
            eprintln!("{stage}: {}%", now * 100 / STEPS);
        }
    }
}
