//! Finds the value at which a measure meets its target: a scan of the range, then secants and bisection.

use super::{
    measurement::Outcome,
    statistic::outside_brackets,
    sweep::{Plan, Run, evenly},
    workers::Task,
};
use crate::text::{Text, digits, t};

/// The range is first tried at so many values.
const SCANNED: usize = 17;
/// If the measure passes its target between none of them, so many more are tried where it comes nearest or has no value.
const MOST_SEARCHING: usize = 40;
const MOST_RUNS: usize = 200;
/// A miss of this share of the target is as good as none.
const HIT: f64 = 1e-10;
/// A bracket of this share of its values cannot be narrowed to any purpose.
const NARROWEST: f64 = 1e-9;
/// A miss that is left then must be within this share, or the measure has jumped over its target.
const NEAR: f64 = 1e-3;

/// The two sides of `peak(ball.y) = 5`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Goal {
    pub(crate) measure: String,
    pub(crate) target: String,
}

impl Goal {
    /// Definitions after a semicolon serve both sides.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (main, definitions) = text.split_at(text.find(';').unwrap_or(text.len()));
        let (at, _) = outside_brackets(main).find(|(_, sign)| *sign == '=')?;
        let side = |text: &str| format!("{}{definitions}", text.trim());
        Some(Self { measure: side(&main[..at]), target: side(&main[at + 1..]) })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) value: f64,
    /// The measure and the target come first.
    pub(crate) outcome: Outcome,
}

impl Found {
    fn miss(&self) -> Option<f64> {
        Some(self.outcome.cells[0]? - self.outcome.cells[1]?)
    }

    fn distance(&self) -> f64 {
        self.miss().map_or(f64::INFINITY, f64::abs)
    }
}

pub(crate) struct Seek {
    plan: Plan<f64>,
    scan: Vec<f64>,
    /// By their values.
    tried: Vec<Found>,
    running: Option<(f64, Run<f64>)>,
    /// Whether the last run has at least halved the miss. If not, the next one bisects.
    has_gained: bool,
}

impl Seek {
    /// The plan's formulas follow the goal's in each outcome. Fails if no run could succeed.
    pub(crate) fn new(mut plan: Plan<f64>, goal: &Goal, [from, to]: [f64; 2]) -> Result<Self, Text> {
        plan.formulas = [&goal.measure, &goal.target].into_iter().chain(&*plan.formulas).cloned().collect();
        let scan: Vec<f64> = evenly([from.min(to), from.max(to)], SCANNED).collect();
        plan.check(scan.iter().copied())?;
        Ok(Self { plan, scan, tried: Vec::new(), running: None, has_gained: true })
    }

    /// A target of zero is set against the largest measure.
    fn scale(&self, at: &Found) -> f64 {
        let largest = || self.tried.iter().filter_map(|it| it.outcome.cells[0]).map(f64::abs).fold(0.0, f64::max);
        at.outcome.cells[1].map(f64::abs).filter(|size| *size > 0.0).unwrap_or_else(largest)
    }

    fn is_within(&self, at: &Found, share: f64) -> bool {
        at.distance() <= share * self.scale(at)
    }

    fn is_narrow(&self, [a, b]: [&Found; 2]) -> bool {
        let range = self.scan[SCANNED - 1] - self.scan[0];
        b.value - a.value <= NARROWEST * a.value.abs().max(b.value.abs()).max(NEAR * range).min(range)
    }

    fn neighbours(&self) -> impl Iterator<Item = [&Found; 2]> {
        self.tried.windows(2).map(|pair| [&pair[0], &pair[1]])
    }

    /// The neighbours between which the measure passes its target.
    fn brackets(&self) -> impl Iterator<Item = [&Found; 2]> {
        self.neighbours().filter(|[a, b]| a.miss().zip(b.miss()).is_some_and(|(a, b)| (a < 0.0) != (b < 0.0)))
    }

    fn nearest(&self) -> Option<&Found> {
        self.tried.iter().filter(|it| it.miss().is_some()).min_by(|a, b| a.distance().total_cmp(&b.distance()))
    }

    /// The value to try next, or else the end of the search.
    fn decide(&self) -> Result<f64, Result<Found, Text>> {
        if let Some(value) = self.scan.get(self.tried.len()) {
            return Ok(*value);
        }
        for [a, b] in self.brackets() {
            let better = if a.distance() <= b.distance() { a } else { b };
            let is_over = self.is_narrow([a, b]) || self.tried.len() >= MOST_RUNS;
            if self.is_within(better, if is_over { NEAR } else { HIT }) {
                return Err(Ok(self.with_rivals(better)));
            } else if !is_over {
                let share = if self.has_gained { a.distance() / (a.distance() + b.distance()) } else { 0.5 };
                return Ok(a.value + share * (b.value - a.value));
            }
        }
        if let Some(hit) = self.nearest().filter(|it| self.is_within(it, HIT)) {
            return Err(Ok(hit.clone()));
        }
        self.search().ok_or_else(|| Err(self.why_none()))
    }

    /// The target may hide at a turning point, or just before the measure ceases to have a value.
    fn search(&self) -> Option<f64> {
        let nearest = self.nearest().filter(|_| self.tried.len() < SCANNED + MOST_SEARCHING)?;
        let is_promising = |[a, b]: &[&Found; 2]| {
            [a.value, b.value].contains(&nearest.value) || a.miss().is_some() != b.miss().is_some()
        };
        let width = |[a, b]: &[&Found; 2]| b.value - a.value;
        let open = self.neighbours().filter(is_promising).filter(|pair| !self.is_narrow(*pair));
        open.max_by(|a, b| width(a).total_cmp(&width(b))).map(|[a, b]| a.value.midpoint(b.value))
    }

    fn with_rivals(&self, found: &Found) -> Found {
        let mut found = found.clone();
        if let Some([a, b]) = self.brackets().find(|[a, _]| a.value > found.value) {
            found.outcome.warnings.push(t!("seek-another", from = a.value, to = b.value));
        }
        found
    }

    fn why_none(&self) -> Text {
        let measure = |at: &Found| at.outcome.cells[0].unwrap_or(f64::NAN);
        match (self.brackets().next(), self.nearest()) {
            (Some([a, b]), _) => t!("seek-jumps", value = digits(a.value, 7), before = measure(a), after = measure(b)),
            (None, Some(nearest)) => t!("seek-misses", value = nearest.value, measure = measure(nearest)),
            (None, None) => {
                let causes = self.tried.iter().flat_map(|it| &it.outcome.warnings).take(1).cloned().collect();
                t!("seek-no-measure", cause = Text::Joined(causes, ""))
            }
        }
    }
}

impl Task for Seek {
    type Output = Result<Found, Text>;

    fn advance(&mut self) -> Option<Self::Output> {
        if let Some((value, run)) = &mut self.running {
            let latest = Found { value: *value, outcome: run.advance()? };
            self.has_gained =
                self.tried.len() < SCANNED || self.nearest().is_some_and(|it| latest.distance() < it.distance() / 2.0);
            self.tried.insert(self.tried.partition_point(|it| it.value < latest.value), latest);
        }
        match self.decide() {
            Ok(value) => self.running = Some((value, self.plan.run(value))),
            Err(end) => return Some(end),
        }
        None
    }

    /// The number of runs is not known beforehand, so it only nears 1.
    fn progress(&self) -> f32 {
        let runs = self.tried.len() as f32 + self.running.as_ref().map_or(0.0, |(_, run)| run.progress());
        runs / (runs + SCANNED as f32 / 2.0)
    }
}
