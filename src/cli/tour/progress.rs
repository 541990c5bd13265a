//! Progress on standard error.

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

/// The numbers up to `count`, shown as a bar at a terminal and as a line for each tenth in a log.
pub(crate) fn counted(count: usize, things: &'static str) -> impl Iterator<Item = usize> {
    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} {msg}, {eta} left").expect("a valid template");
    let bar =
        ProgressBar::new(count as u64).with_style(style).with_message(things).with_finish(ProgressFinish::AndClear);
    (0..count).inspect(move |&done| {
        bar.set_position(done as u64);
        if bar.is_hidden() && done > 0 && done * 10 / count > (done - 1) * 10 / count {
            eprintln!("{done} of {count} {things}, {} left", HumanDuration(bar.eta()));
        }
    })
}
