//! Turns one expression into postfix code, by recursive descent. Only brackets recur, and their depth is limited.

use std::ops::Range;

use super::{
    code::Instruction,
    commas::Commas,
    functions::{Function, MINUS_SIGNS, OPERATORS, is_less},
    mistake::{Mistake, Reason},
    names::{self, Meaning, Scope, VARIABLE_SLOT},
};
use crate::math;

/// The deepest nesting of brackets.
const DEEPEST: usize = 32;
const POWER_SIGNS: [&str; 4] = ["^", "**", "²", "³"];

#[derive(Default)]
pub(super) struct Expression {
    pub(super) code: Vec<Instruction>,
    /// The index of each definition that it names, and where.
    pub(super) uses: Vec<(usize, Range<usize>)>,
}

pub(super) fn parse(text: &str, span: Range<usize>, scope: &Scope) -> Result<Expression, Mistake> {
    let (commas, out) = Default::default();
    let mut parser = Parser { text: &text[..span.end], at: span.start, scope, depth: 0, commas, out };
    parser.comparison()?;
    match parser.rest().chars().next() {
        None => Ok(parser.out),
        Some(sign) => Err(parser.not_an_operator(sign)),
    }
}

type Parsed = Result<(), Mistake>;

struct Parser<'a> {
    text: &'a str,
    at: usize,
    scope: &'a Scope<'a>,
    depth: usize,
    /// Those of the innermost brackets.
    commas: Commas,
    out: Expression,
}

impl<'a> Parser<'a> {
    /// A sum, or two of them compared.
    fn comparison(&mut self) -> Parsed {
        self.operations(0)?;
        let Some(sign) = self.take_one_of("<>") else { return Ok(()) };
        self.operations(0)?;
        self.out.code.push(Instruction::Binary(if sign == '<' { is_less } else { |a, b| is_less(b, a) }));
        match self.take_one_of("<>") {
            None => Ok(()),
            Some(_) => Err(Mistake::new(self.at - 1..self.at, Reason::ChainedComparison)),
        }
    }

    /// Terms joined by the operator of this level, each made of those that bind tighter.
    fn operations(&mut self, level: usize) -> Parsed {
        let Some(&(signs, apply)) = OPERATORS.get(level) else { return self.signed(Self::power) };
        self.operations(level + 1)?;
        while self.take_one_of(signs).is_some() {
            self.operations(level + 1)?;
            self.out.code.push(Instruction::Binary(apply));
        }
        Ok(())
    }

    fn signed(&mut self, unsigned: fn(&mut Self) -> Parsed) -> Parsed {
        let mut is_negative = false;
        while let Some(sign) = self.take_one_of("+").or_else(|| self.take_one_of(MINUS_SIGNS)) {
            is_negative ^= sign != '+';
        }
        unsigned(self)?;
        self.out.code.extend(is_negative.then_some(Instruction::Unary(|x| -x)));
        Ok(())
    }

    fn power(&mut self) -> Parsed {
        self.operand()?;
        match self.take_power_sign() {
            None => return Ok(()),
            Some("²") => self.out.code.push(Instruction::Number(2.0)),
            Some("³") => self.out.code.push(Instruction::Number(3.0)),
            Some(_) => self.signed(Self::operand)?,
        }
        self.out.code.push(Instruction::Binary(math::pow));
        match self.take_power_sign() {
            None => Ok(()),
            Some(sign) => Err(Mistake::new(self.at - sign.len()..self.at, Reason::PowerOfPower)),
        }
    }

    fn operand(&mut self) -> Parsed {
        let rest = self.rest();
        match (rest.chars().next(), names::name_length(rest)) {
            (None, _) => Err(Mistake::new(self.take(0), Reason::MissingOperand)),
            (Some('('), _) => self.brackets(None),
            (Some('0'..='9' | '.'), _) => self.number(),
            (Some('='), _) if self.text[..self.at].ends_with(['<', '>']) => {
                Err(Mistake::new(self.take(1), Reason::OrEqual))
            }
            (Some(sign), 0) => Err(Mistake::new(self.take(sign.len_utf8()), Reason::NotAnOperand { sign })),
            (_, length) => self.name(length),
        }
    }

    fn name(&mut self, length: usize) -> Parsed {
        let span = self.take(length);
        let spelling = &self.text[span.clone()];
        let name = spelling.trim_matches(['{', '}']);
        let opens = self.rest().starts_with('(');
        let reason = match (Function::named(spelling), self.scope.meaning(name)) {
            (Some(function), _) if opens => return self.brackets(Some(function)),
            // Before a bracket this is no call but a product that lacks its `*`, and is reported as that.
            (_, Some(meaning)) => {
                self.load(meaning, span);
                return Ok(());
            }
            (Some(_), None) => Reason::NeedsBrackets { name: name.into() },
            (None, None) if opens => names::explain_unknown_function(spelling),
            (None, None) => self.scope.explain_unknown(name),
        };
        Err(Mistake::new(span, reason))
    }

    fn load(&mut self, meaning: Meaning, span: Range<usize>) {
        self.out.code.push(match meaning {
            Meaning::Number(value) => Instruction::Number(value),
            Meaning::Variable => Instruction::Load(VARIABLE_SLOT),
            Meaning::Input(index) => Instruction::Load(names::slot_of_definition(self.scope.defined.len()) + index),
            Meaning::Defined(index) => {
                self.out.uses.push((index, span));
                Instruction::Load(names::slot_of_definition(index))
            }
        });
    }

    /// An expression in brackets, or the values of a function.
    fn brackets(&mut self, function: Option<Function>) -> Parsed {
        let opening = self.take(1);
        if self.depth == DEEPEST {
            return Err(Mistake::new(opening, Reason::TooDeep { limit: DEEPEST }));
        }
        let outer = std::mem::replace(&mut self.commas, Commas::new(function, &self.text[self.at..]));
        self.depth += 1;
        self.comparison()?;
        if let Some(function) = function {
            self.further_values(function)?;
        }
        self.depth -= 1;
        self.commas = outer;
        match self.rest().chars().next() {
            Some(')') => self.at += 1,
            Some(sign) => return Err(self.not_an_operator(sign)),
            None => return Err(Mistake::new(opening, Reason::NeverClosed)),
        }
        Ok(())
    }

    /// Reads a function's values after the first, and applies it.
    fn further_values(&mut self, function: Function) -> Parsed {
        while self.rest().starts_with(',') {
            let comma = self.take(1);
            self.commas.separate(&self.text[self.at..]);
            let apply = match function {
                Function::One(_) => return Err(Mistake::new(comma, Reason::TakesOneValue)),
                Function::Two(_) if self.commas.values() > 2 => {
                    self.refuse_ambiguous_comma(function)?;
                    return Err(Mistake::new(comma, Reason::TakesTwoValues));
                }
                Function::Two(apply) | Function::Many(apply) => apply,
            };
            self.comparison()?;
            self.out.code.push(Instruction::Binary(apply));
        }
        let is_short = self.commas.values() == 1 && self.rest().starts_with(')');
        match function {
            Function::One(apply) => self.out.code.push(Instruction::Unary(apply)),
            Function::Two(_) if is_short => return Err(Mistake::new(self.take(1), Reason::TakesTwoValues)),
            Function::Many(_) if is_short => return Err(Mistake::new(self.take(1), Reason::TakesManyValues)),
            Function::Two(_) | Function::Many(_) => self.refuse_ambiguous_comma(function)?,
        }
        Ok(())
    }

    fn refuse_ambiguous_comma(&self, function: Function) -> Parsed {
        self.commas.ambiguous(function).map_or(Ok(()), |at| Err(Mistake::new(at..at + 1, Reason::AmbiguousComma)))
    }

    fn number(&mut self) -> Parsed {
        let rest = self.rest().as_bytes();
        let run = |from: usize, signs: &[u8]| from + rest[from..].iter().take_while(|it| signs.contains(it)).count();
        let is_digit = |index: usize| rest.get(index).is_some_and(u8::is_ascii_digit);
        let whole = run(0, b"0123456789");
        let may_be_decimal_comma = rest.get(whole) == Some(&b',')
            && is_digit(whole + 1)
            && rest.get(run(whole + 1, b"0123456789")) != Some(&b'.');
        let has_decimal_comma = may_be_decimal_comma && self.commas.take_for_decimal(self.text, self.at + whole);
        let mut end = run(whole + usize::from(has_decimal_comma), b"0123456789.");
        if matches!(rest.get(end), Some(b'e' | b'E')) {
            let exponent = end + 1 + usize::from(matches!(rest.get(end + 1), Some(b'+' | b'-')));
            end = if is_digit(exponent) { run(exponent, b"0123456789.") } else { end };
        }
        let span = self.take(end);
        let value = self.text[span.clone()].replace(',', ".").parse();
        self.out.code.push(Instruction::Number(value.map_err(|_| Mistake::new(span, Reason::NotANumber))?));
        Ok(())
    }

    /// The mistake of a sign that follows a whole expression.
    fn not_an_operator(&mut self, sign: char) -> Mistake {
        let reason = match sign {
            ')' => Reason::NeverOpened,
            ',' => Reason::StrayComma,
            '=' => Reason::Equation,
            _ if sign.is_alphanumeric() || sign == '(' || sign == '{' => Reason::MissingOperator,
            _ => Reason::UnknownSign { sign },
        };
        Mistake::new(self.take(sign.len_utf8()), reason)
    }

    /// Skips spaces.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn take(&mut self, length: usize) -> Range<usize> {
        self.at += length;
        self.at - length..self.at
    }

    fn take_one_of(&mut self, signs: &str) -> Option<char> {
        self.rest().chars().next().filter(|sign| signs.contains(*sign)).inspect(|sign| self.at += sign.len_utf8())
    }

    fn take_power_sign(&mut self) -> Option<&'static str> {
        let rest = self.rest();
        POWER_SIGNS.into_iter().find(|sign| rest.starts_with(sign)).inspect(|sign| self.at += sign.len())
    }
}
