//! Formulas as people write them: `A*cos(w*t); w = sqrt(k/m); A = 0,2`.
//!
//! A formula is checked once and becomes postfix code over numbered slots, which is evaluated without allocating.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window lists names"))]

mod code;
mod commas;
mod definitions;
mod functions;
mod mistake;
mod names;
mod parser;
#[cfg(test)]
mod tests;

use code::{Instruction, Program};
pub(crate) use functions::function_names;
pub(crate) use mistake::Mistake;
use mistake::Reason;
use names::{Scope, VARIABLE_SLOT};
pub(crate) use names::{free_names, is_name, names_in, rewrite, spell};

/// The most characters in a formula.
const LONGEST: usize = 1000;

/// A function of one variable, with its parameters filled in.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    program: Program,
    /// The variable, then the definitions, then the inputs.
    slots: Vec<f64>,
    first_input: usize,
}

impl Formula {
    /// Reads a formula in `variable`, if it has one, and the named `parameters`. Definitions may follow it after
    /// semicolons, in any order.
    pub(crate) fn new(text: &str, variable: Option<&str>, parameters: &[(&str, f64)]) -> Result<Self, Mistake> {
        Self::with_inputs(text, variable, parameters, &[])
    }

    /// The same with named `inputs`, whose values are set before each evaluation.
    pub(crate) fn with_inputs(
        text: &str,
        variable: Option<&str>,
        parameters: &[(&str, f64)],
        inputs: &[&str],
    ) -> Result<Self, Mistake> {
        if let Some((end, _)) = text.char_indices().nth(LONGEST) {
            return Err(Mistake::new(end..text.len(), Reason::TooLong { limit: LONGEST }));
        }
        let (main, definitions) = definitions::split(text, variable)?;
        let scope = Scope { variable, defined: definitions.iter().map(|it| it.name).collect(), inputs, parameters };
        let parse = |span| parser::parse(text, span, &scope);
        // A mistake in a definition is reported even while nothing uses it.
        let bodies = definitions.iter().map(|it| parse(it.body.clone())).collect::<Result<Vec<_>, _>>()?;
        let mut code = Vec::new();
        for index in definitions::order(&definitions, &bodies)? {
            code.extend(&bodies[index].code);
            code.push(Instruction::Store(names::slot_of_definition(index)));
        }
        code.extend(parse(main)?.code);
        let first_input = names::slot_of_definition(definitions.len());
        Ok(Self { program: Program::new(code), slots: vec![f64::NAN; first_input + inputs.len()], first_input })
    }

    /// The indices of the inputs that it reads.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = usize> + '_ {
        self.program.loaded_slots().filter_map(|slot| slot.checked_sub(self.first_input))
    }

    pub(crate) fn reads_variable(&self) -> bool {
        self.program.loaded_slots().any(|slot| slot == VARIABLE_SLOT)
    }

    pub(crate) fn set_input(&mut self, index: usize, value: f64) {
        self.slots[self.first_input + index] = value;
    }

    pub(crate) fn at(&mut self, variable: f64) -> f64 {
        self.slots[VARIABLE_SLOT] = variable;
        self.program.run(&mut self.slots)
    }
}
