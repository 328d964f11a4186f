//! Ctrl+C in the terminal.

use super::whole::abandon_drafts_and_exit;

/// What a shell reports for a program that Ctrl+C ended.
const INTERRUPTED: i32 = 130;

/// From now on Ctrl+C ends the program without leaving half a file. The first one only calls `ask_to_end`, if given.
pub(crate) fn handle_interrupts(mut ask_to_end: Option<Box<dyn FnOnce() + Send>>) {
    // This fails where whoever started the program had it ignore Ctrl+C, and then nothing is to be done.
    _ = ctrlc::try_set_handler(move || match ask_to_end.take() {
        Some(ask_to_end) => ask_to_end(),
        None => abandon_drafts_and_exit(INTERRUPTED),
    });
}
