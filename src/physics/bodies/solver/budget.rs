//! Limits what is spent on solving large islands exactly.

/// A few hundred bodies in a wall cost this much, and take several frames.
const BUDGET: f64 = 2e7;
/// It comes back in so many steps, or a scene that asks for it all the time would spend it in each.
const REFILL: f64 = 1200.0;

#[derive(Clone, Copy, Default)]
pub struct Budget {
    spent: f64,
}

impl Budget {
    pub fn start_step(&mut self) {
        self.spent = (self.spent - BUDGET / REFILL).max(0.0);
    }

    /// Spends only while half is left for what is needed more.
    pub fn spare(&mut self, cost: f64) -> bool {
        self.spent + cost <= BUDGET / 2.0 && self.spend(cost)
    }

    /// Returns whether there was enough.
    pub fn spend(&mut self, cost: f64) -> bool {
        let is_enough = self.spent + cost <= BUDGET;
        self.spent += if is_enough { cost } else { 0.0 };
        is_enough
    }
}
