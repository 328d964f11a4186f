//! Formulas as people write them: `A*cos(w*t); w = sqrt(k/m); A = 0,2`.

#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports, reason = "only the window lists names"))]

mod functions;
#[cfg(test)]
mod tests;
mod translate;

use std::ops::Range;

use exmex::{Express, FlatEx};

use functions::Operators;
pub(crate) use functions::function_names;
use translate::translate;

/// The most characters in a formula.
const LONGEST: usize = 1000;

/// What is wrong with a formula, and where.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mistake {
    /// Bytes of the formula's text. Empty where something is missing.
    pub(crate) span: Range<usize>,
    pub(crate) message: String,
}

impl Mistake {
    pub(super) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    /// The message, the formula, and a line of carets under the mistake.
    pub(crate) fn pointing_into(&self, text: &str) -> String {
        let indent = " ".repeat(text[..self.span.start].chars().count());
        let carets = "^".repeat(text[self.span.clone()].chars().count().max(1));
        format!("{}\n{text}\n{indent}{carets}", self.message)
    }
}

/// A function of one variable, with its parameters filled in.
#[derive(Clone, Debug)]
pub(crate) struct Formula {
    /// The variable, then the parameters in use, then the results of `steps`.
    slots: Vec<f64>,
    /// Each definition after those that it uses; the formula itself is last.
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
struct Step {
    expression: FlatEx<f64, Operators>,
    /// The slot of each of its variables.
    inputs: Vec<usize>,
    output: usize,
}

impl Formula {
    /// Reads a formula in `variable`, if it has one, and the named `parameters`. Definitions may follow it after
    /// semicolons, in any order.
    pub(crate) fn new(text: &str, variable: Option<&str>, parameters: &[(&str, f64)]) -> Result<Self, Mistake> {
        if let Some((end, _)) = text.char_indices().nth(LONGEST) {
            return Err(Mistake::new(end..text.len(), format!("a formula may have at most {LONGEST} characters")));
        }
        let mut parts = text.split(';').scan(0, |start, part| {
            let span = *start..*start + part.len();
            *start = span.end + 1;
            Some(span)
        });
        let main = parts.next().unwrap_or_default();
        let mut definitions: Vec<Definition> = Vec::new();
        for span in parts.filter(|span| !text[span.clone()].trim().is_empty()) {
            let definition = Definition::new(text, span.clone())?;
            if Some(definition.name) == variable || definitions.iter().any(|other| other.name == definition.name) {
                return Err(Mistake::new(span, format!("`{}` already has a meaning here", definition.name)));
            }
            definitions.push(definition);
        }
        let formula = Self { slots: vec![f64::NAN], steps: Vec::new() };
        let mut compiler = Compiler { text, variable, parameters, definitions, formula };
        // A mistake in a definition is reported even while nothing uses it.
        for index in 0..compiler.definitions.len() {
            compiler.define(index, 0..0)?;
        }
        compiler.compile(main)?;
        Ok(compiler.formula)
    }

    pub(crate) fn at(&mut self, variable: f64) -> f64 {
        self.slots[0] = variable;
        let mut value = f64::NAN;
        for step in &self.steps {
            let inputs: smallvec::SmallVec<[f64; 16]> = step.inputs.iter().map(|slot| self.slots[*slot]).collect();
            value = step.expression.eval(&inputs).unwrap_or(f64::NAN);
            self.slots[step.output] = value;
        }
        value
    }
}

struct Definition<'a> {
    name: &'a str,
    body: Range<usize>,
    is_begun: bool,
    slot: Option<usize>,
}

impl<'a> Definition<'a> {
    fn new(text: &'a str, span: Range<usize>) -> Result<Self, Mistake> {
        match text[span.clone()].split_once('=') {
            Some((name, body)) if translate::is_name(name.trim()) => {
                Ok(Self { name: name.trim(), body: span.end - body.len()..span.end, is_begun: false, slot: None })
            }
            _ => Err(Mistake::new(span, "a semicolon is followed by a definition, such as `w = sqrt(k/m)`")),
        }
    }
}

struct Compiler<'a> {
    text: &'a str,
    variable: Option<&'a str>,
    parameters: &'a [(&'a str, f64)],
    definitions: Vec<Definition<'a>>,
    formula: Formula,
}

impl Compiler<'_> {
    /// Adds the step for a part of the text and returns the slot of its result.
    fn compile(&mut self, span: Range<usize>) -> Result<usize, Mistake> {
        let translated = translate(self.text, span.clone(), &mut |operand| self.slot_of(operand))?;
        let expression = FlatEx::parse(&translated).map_err(|error| Mistake::new(span, error.msg()))?;
        let inputs = expression.var_names().iter().filter_map(|slot| slot.parse().ok()).collect();
        let output = self.new_slot(f64::NAN);
        self.formula.steps.push(Step { expression, inputs, output });
        Ok(output)
    }

    fn define(&mut self, index: usize, used_at: Range<usize>) -> Result<usize, Mistake> {
        let definition = &mut self.definitions[index];
        if let Some(slot) = definition.slot {
            return Ok(slot);
        }
        if std::mem::replace(&mut definition.is_begun, true) {
            return Err(Mistake::new(used_at, format!("`{}` is defined through itself", definition.name)));
        }
        let body = definition.body.clone();
        let slot = self.compile(body)?;
        self.definitions[index].slot = Some(slot);
        Ok(slot)
    }

    fn slot_of(&mut self, operand: translate::Operand) -> Result<usize, Mistake> {
        let span = match operand {
            translate::Operand::Number(value) => return Ok(self.new_slot(value)),
            translate::Operand::Name(span) => span,
        };
        let name = self.text[span.clone()].trim_matches(['{', '}']);
        if Some(name) == self.variable {
            return Ok(0);
        }
        if let Some(index) = self.definitions.iter().position(|definition| definition.name == name) {
            return self.define(index, span);
        }
        match self.parameters.iter().chain(&functions::CONSTANTS).find(|(known, _)| *known == name) {
            Some((_, value)) => Ok(self.new_slot(*value)),
            None => Err(Mistake::new(span, self.explain_unknown(name))),
        }
    }

    fn explain_unknown(&self, name: &str) -> String {
        if name == "t" {
            return "the time `t` has no meaning in this formula".to_owned();
        }
        let given = self.parameters.iter().chain(&functions::CONSTANTS).map(|(known, _)| *known);
        let defined = self.definitions.iter().map(|definition| definition.name);
        let known: Vec<&str> = self.variable.into_iter().chain(defined).chain(given).collect();
        let product = name.char_indices().map(|(cut, _)| name.split_at(cut));
        if let Some((a, b)) = product.into_iter().find(|(a, b)| known.contains(a) && known.contains(b)) {
            return format!("`{name}` is unknown; for a product write `{a}*{b}`");
        }
        match nearest(name, known) {
            Some(nearest) => format!("`{name}` is unknown; did you mean `{nearest}`?"),
            None => format!("`{name}` is unknown; use a parameter of the scene, or define it: `…; {name} = 2`"),
        }
    }

    fn new_slot(&mut self, value: f64) -> usize {
        self.formula.slots.push(value);
        self.formula.slots.len() - 1
    }
}

/// A parameter's name as a formula must write it: in braces if it has spaces or signs.
pub(crate) fn spell(name: &str) -> String {
    if translate::is_name(name) { name.to_owned() } else { format!("{{{name}}}") }
}

/// The known name that an unknown one is probably a slip for.
fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |other: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &other.to_lowercase());
    let slips = (name.chars().count() + 1) / 3;
    known.into_iter().min_by_key(|other| distance(other)).filter(|other| distance(other) <= slips)
}
