//! Finds where a formula of time jumps or has a corner, so that a substep can be cut there.

/// The ends of a substep are left out by this share of it. What happens there counts as happening at the end.
pub const MARGIN: f64 = 0.01;
/// Each halving of the window takes three quarters off a smooth function's second difference, and about half off a
/// corner's. After the first number of them, what has kept less than the second is smooth.
const SMOOTH: (usize, f64) = (4, 0.01);
const HALVINGS: usize = 20;
/// A second difference below this share of the values is rounding.
const ROUNDING: f64 = 1e-12;

/// `function` takes fractions of the substep, and this gives one.
pub fn find_kink(mut function: impl FnMut(f64) -> f64) -> Option<f64> {
    let (mut centre, mut half) = (0.5, 0.5 - MARGIN);
    let mut values = [centre - half, centre, centre + half].map(&mut function);
    let bend = |[a, b, c]: [f64; 3]| (a - 2.0 * b + c).abs();
    let mut first = bend(values);
    for halving in 1..=HALVINGS {
        half /= 2.0;
        let [left, right] = [centre - half, centre + half].map(&mut function);
        let windows = [[values[0], left, values[1]], [left, values[1], right], [values[1], right, values[2]]];
        let sharpest = (0..3).max_by(|a, b| bend(windows[*a]).total_cmp(&bend(windows[*b])))?;
        (values, centre) = (windows[sharpest], centre + half * (sharpest as f64 - 1.0));
        first = first.max(bend(values));
        let is_rounding = bend(values) <= ROUNDING * values.iter().fold(0.0, |size, value| value.abs().max(size));
        if halving <= SMOOTH.0 && (is_rounding || bend(values) < SMOOTH.1 * first || !bend(values).is_finite()) {
            return None;
        } else if is_rounding {
            break;
        }
    }
    Some(centre)
}
