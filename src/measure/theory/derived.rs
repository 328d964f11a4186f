//! Numbers derived from a course: points `[time, value]` at even steps.

/// A turn counts when the value has come back by this part of its whole swing.
const CLEAR_TURN: f64 = 0.05;
/// A smaller swing, in the quantity's own unit, is taken for rounding. Where all values are as small, they are those
/// of a small world, unless they are sampled as on a bench.
const LEAST_SWING: f64 = 1e-7;
const BENCH_STEPS: [f64; 2] = [0.008, 0.017];
/// A course counts as periodic while the times between its turns differ by less than this part of their mean.
const STEADY: f64 = 0.1;

type Point = [f64; 2];

/// A regular swing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Oscillation {
    /// In s.
    pub(crate) period: f64,
    /// The peaks between which it was timed, or the troughs.
    pub(crate) turns: Vec<Point>,
}

/// Times the peaks, or the troughs until there are two peaks. Unlike crossings of a level, they stay a period apart
/// when a swing dies away.
pub(crate) fn oscillation(course: &[Point]) -> Option<Oscillation> {
    let both = [1.0, -1.0].map(|sign| turns(course, sign));
    let turns = both.iter().find(|turns| turns.len() >= 2)?.clone();
    let period = (turns.last()?[0] - turns[0][0]) / (turns.len() - 1) as f64;
    let mut intervals = both.iter().flat_map(|turns| turns.windows(2)).map(|pair| pair[1][0] - pair[0][0]);
    intervals.all(|interval| (interval - period).abs() < STEADY * period).then_some(Oscillation { period, turns })
}

fn least_swing(course: &[Point]) -> f64 {
    let is_bench = course
        .windows(2)
        .next()
        .is_none_or(|pair| (BENCH_STEPS[0]..BENCH_STEPS[1]).contains(&(pair[1][0] - pair[0][0])));
    LEAST_SWING * if is_bench { 1.0 } else { course.iter().fold(0.0, |size, [_, value]| value.abs().max(size)) }
}

/// The clear peaks of the values times `sign`.
fn turns(course: &[Point], sign: f64) -> Vec<Point> {
    let margin = (2.0 * CLEAR_TURN * amplitude(course).unwrap_or(0.0)).max(least_swing(course));
    let height = |index: usize| sign * course[index][1];
    let (mut turns, mut extreme, mut is_rising) = (Vec::new(), 0, false);
    for index in 1..course.len() {
        let onwards = if is_rising { height(index) - height(extreme) } else { height(extreme) - height(index) };
        if onwards < -margin {
            if is_rising {
                turns.push(vertex(course, extreme));
            }
            (extreme, is_rising) = (index, !is_rising);
        } else if onwards > 0.0 {
            extreme = index;
        }
    }
    turns
}

/// The turning point between the samples around an extreme one. A corner, as at an impact, is left as sampled.
fn vertex(course: &[Point], index: usize) -> Point {
    let around = index.checked_sub(2).and_then(|first| course.get(first..index + 3));
    let Some(&[[_, a], [before, b], [time, c], [_, d], [_, e]]) = around else { return course[index] };
    let bend = b - 2.0 * c + d;
    let is_smooth = [a - 2.0 * b + c, c - 2.0 * d + e].iter().all(|beside| (beside - bend).abs() < bend.abs() / 2.0);
    let shift = if is_smooth { (b - d) / (2.0 * bend) } else { 0.0 };
    [time + shift * (time - before), c - shift * (b - d) / 4.0]
}

pub(crate) fn peak(course: &[Point]) -> Option<f64> {
    (0..course.len()).max_by(|a, b| course[*a][1].total_cmp(&course[*b][1])).map(|index| vertex(course, index)[1])
}

pub(crate) fn trough(course: &[Point]) -> Option<f64> {
    (0..course.len()).min_by(|a, b| course[*a][1].total_cmp(&course[*b][1])).map(|index| vertex(course, index)[1])
}

pub(crate) fn amplitude(course: &[Point]) -> Option<f64> {
    Some((peak(course)? - trough(course)?) / 2.0)
}

/// The mean time and the mean value.
pub(crate) fn centre(course: &[Point]) -> Option<Point> {
    let mean = |axis: usize| course.iter().map(|point| point[axis]).sum::<f64>() / course.len() as f64;
    (!course.is_empty()).then(|| [mean(0), mean(1)])
}

/// By least squares.
pub(crate) fn slope(course: &[Point]) -> Option<f64> {
    let [time, value] = centre(course).filter(|_| course.len() >= 2)?;
    let covariance: f64 = course.iter().map(|[t, y]| (t - time) * (y - value)).sum();
    Some(covariance / course.iter().map(|[t, _]| (t - time).powi(2)).sum::<f64>())
}

/// The integral of y dx along a path, as far as x lies between two ends. Going back takes area away.
pub(crate) fn area(path: &[Point], [low, high]: [f64; 2]) -> f64 {
    let piece = |pair: &[Point]| {
        let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
        let [from, to] = [x0, x1].map(|x| x.clamp(low, high));
        if from == to { 0.0 } else { (to - from) * (y0 + (y1 - y0) * (from.midpoint(to) - x0) / (x1 - x0)) }
    };
    path.windows(2).map(piece).sum()
}

/// How far a path of points `[x, height]` has come in x when it is back down at its first height.
pub(crate) fn range(path: &[Point]) -> Option<f64> {
    let [start, level] = *path.first()?;
    path.windows(3).find_map(|window| {
        let &[[_, oldest], [x_before, before], [x, height]] = window else { return None };
        // The flight is carried on for a step, because the next sample may lie after a bounce.
        let next = 3.0 * (height - before) + oldest;
        (height > level && next <= level)
            .then(|| (x + (x - x_before) * (height - level) / (height - next) - start).abs())
    })
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    fn sampled(seconds: u32, course: impl Fn(f64) -> f64) -> Vec<Point> {
        (0..=120 * seconds).map(|step| f64::from(step) / 120.0).map(|t| [t, course(t)]).collect()
    }

    #[test]
    fn a_dying_swing_off_centre_keeps_its_period() {
        let course = sampled(6, |t| 4.0 + (-0.4 * t).exp() * (TAU * t / 1.234).cos());
        assert!((oscillation(&course).unwrap().period - 1.234).abs() < 1e-5);
    }

    #[test]
    fn what_does_not_repeat_has_no_period() {
        assert_eq!(oscillation(&sampled(6, |t| (t * t).sin())), None);
        assert_eq!(oscillation(&sampled(6, |t| 1.0 + 1e-12 * (9.0 * t).sin())), None);
        assert_eq!(oscillation(&sampled(6, |t| t)), None);
        assert_eq!(oscillation(&[]), None);
    }

    #[test]
    fn a_peak_is_found_between_samples_and_a_jump_is_not_overshot() {
        assert!((peak(&sampled(1, |t| 3.0 - 500.0 * (t - 0.503).powi(2))).unwrap() - 3.0).abs() < 1e-9);
        assert_eq!(peak(&sampled(1, |t| if t <= 0.5 { t } else { -9.0 })), Some(0.5));
    }

    #[test]
    fn an_area_ends_between_samples_and_a_loop_encloses_its_own() {
        assert!((area(&sampled(2, |t| 3.0 * t), [0.101, 1.503]) - 1.5 * (1.503 * 1.503 - 0.101 * 0.101)).abs() < 1e-12);
        let clockwise: Vec<Point> =
            sampled(1, |t| (TAU * t).cos()).iter().map(|[t, y]| [(TAU * t).sin(), *y]).collect();
        assert!((area(&clockwise, [-2.0, 2.0]) - TAU / 2.0).abs() < 2e-3);
    }

    #[test]
    fn a_range_ends_at_the_first_landing() {
        let path: Vec<Point> =
            sampled(3, |t| (7.3 * t - 4.9 * t * t).abs()).iter().map(|[t, y]| [1.0 - 2.0 * t, *y]).collect();
        assert!((range(&path).unwrap() - 2.0 * 7.3 / 4.9).abs() < 1e-4);
    }
}
