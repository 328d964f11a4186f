//! The recording as one table: a row for each step, a column for each quantity of each subject.

use bevy::prelude::*;

use super::{quantity::Quantity, recording::Recording, subject::subject_key};
use crate::scene::prediction::Subject;

/// The header and the rows, with the subjects of `first` in front. NaN stands where nothing was recorded.
pub(crate) fn table(world: &World, first: &[Subject]) -> (Vec<String>, Vec<Vec<f64>>) {
    let mut tracks: Vec<_> = world.resource::<Recording>().tracks().iter().collect();
    tracks.sort_by_cached_key(|(subject, _)| first.iter().position(|it| it == *subject).unwrap_or(first.len()));
    let mut header = vec!["time_s".to_owned()];
    for (subject, track) in &tracks {
        let name = subject_key(world, **subject);
        header.extend(track.quantities().iter().enumerate().map(|(column, quantity)| {
            let is_bin = **subject == Subject::Speeds && column > 0;
            if is_bin {
                format!("{name}.{}{column}", quantity.key)
            } else {
                format!("{name}.{}", column_name(quantity))
            }
        }));
    }
    let steps = tracks.iter().map(|(_, track)| track.steps()).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
    let row = |step| {
        let values = tracks.iter().flat_map(|(_, track)| {
            (0..track.quantities().len()).map(move |column| track.value(column, step).unwrap_or(f64::NAN))
        });
        [tracks[0].1.seconds(step)].into_iter().chain(values).collect()
    };
    (header, steps.unwrap_or_default().map(row).collect())
}

/// Such as `ax_m_s2`, in the style of the tables of `run`.
fn column_name(quantity: &Quantity) -> String {
    let unit = quantity.unit.to_lowercase().replace('²', "2").replace(['/', '·'], "_");
    format!("{}_{unit}", quantity.key).trim_end_matches('_').to_owned()
}
