//! The progress bar of a long run.

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use crate::text::{Language, t};

/// It draws only on a terminal.
pub(super) fn progress_bar(steps: u64) -> ProgressBar {
    let language = Language::current();
    let time_left = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let time = indicatif::FormattedDuration(state.eta()).to_string();
        _ = out.write_str(&t!("cli-time-left", time).in_language(language));
    };
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {time_left}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("time_left", time_left);
    ProgressBar::new(steps).with_finish(ProgressFinish::AndClear).with_style(style)
}
