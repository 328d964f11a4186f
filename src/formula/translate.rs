//! Checks a formula sign by sign, so that a mistake has a place, and spells it out the way exmex reads it.

use std::ops::Range;

use super::{
    Mistake,
    functions::{OF_ONE, OF_TWO, function_names},
    nearest,
};

/// The deepest nesting of brackets.
const DEEPEST: usize = 32;

pub(super) enum Operand {
    Number(f64),
    Name(Range<usize>),
}

/// Gives the number under which an operand appears in the translation.
type Slots<'a> = dyn FnMut(Operand) -> Result<usize, Mistake> + 'a;

pub(super) fn translate(text: &str, span: Range<usize>, slots: &mut Slots) -> Result<String, Mistake> {
    let text = &text[..span.end];
    let mut translator = Translator { text, at: span.start, out: String::new(), open: Vec::new(), slots };
    let mut is_exponent = false;
    loop {
        translator.operand(&mut is_exponent)?;
        if !translator.operator(&mut is_exponent)? {
            break;
        }
    }
    match translator.open.pop() {
        Some(bracket) => Err(Mistake::new(bracket.at..bracket.at + 1, "this bracket is never closed")),
        None => Ok(translator.out),
    }
}

pub(super) fn is_name(text: &str) -> bool {
    !text.is_empty() && name_length(text) == text.len()
}

fn name_length(text: &str) -> usize {
    let is_part = |sign: char| sign.is_alphabetic() || sign.is_ascii_digit() || sign == '_' || sign == '.';
    if !text.starts_with(char::is_alphabetic) {
        return 0;
    }
    text.find(|sign| !is_part(sign)).unwrap_or(text.len())
}

struct Bracket {
    at: usize,
    /// The sign that will replace the comma, while a function's second argument is still to come.
    awaited_comma: Option<&'static str>,
    is_exponent: bool,
}

struct Translator<'a, 'b> {
    text: &'a str,
    at: usize,
    out: String,
    open: Vec<Bracket>,
    slots: &'a mut Slots<'b>,
}

impl<'a> Translator<'a, '_> {
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn take(&mut self, length: usize) -> Range<usize> {
        self.at += length;
        self.at - length..self.at
    }

    /// Reads signs, opening brackets and functions up to and including a number or a name.
    fn operand(&mut self, is_exponent: &mut bool) -> Result<(), Mistake> {
        let mut is_negative = false;
        loop {
            let rest = self.rest();
            let Some(sign) = rest.chars().next() else {
                return Err(Mistake::new(self.at..self.at, "a number or a name is missing here"));
            };
            if matches!(sign, '+' | '-' | '−') {
                is_negative ^= sign != '+';
                self.take(sign.len_utf8());
                continue;
            }
            if std::mem::take(&mut is_negative) {
                self.out += if *is_exponent { "0_" } else { "0~" };
            }
            let length = if sign == '{' { rest.find('}').map_or(0, |end| end + 1) } else { name_length(rest) };
            let operand = if sign == '(' || (length > 0 && self.is_call(rest.split_at(length))) {
                let name = self.take(length);
                self.open_bracket(name, std::mem::take(is_exponent))?;
                continue;
            } else if length > 0 {
                Operand::Name(self.take(length))
            } else if sign.is_ascii_digit() || sign == '.' {
                Operand::Number(self.number()?)
            } else {
                let message = format!("a number or a name belongs here, not `{sign}`");
                return Err(Mistake::new(self.take(sign.len_utf8()), message));
            };
            self.out += &format!("{{{}}}", (self.slots)(operand)?);
            return Ok(());
        }
    }

    /// A value before a bracket is no call but a product that lacks its `*`, and is reported as that.
    fn is_call(&mut self, (name, after): (&str, &str)) -> bool {
        let opens = after.trim_start().starts_with('(');
        let mut is_value = || (self.slots)(Operand::Name(self.at..self.at + name.len())).is_ok();
        if function_names().any(|function| function == name) { opens || !is_value() } else { opens && !is_value() }
    }

    fn open_bracket(&mut self, span: Range<usize>, is_exponent: bool) -> Result<(), Mistake> {
        let name = &self.text[span.clone()];
        let awaited_comma = OF_TWO.iter().find(|(function, ..)| *function == name).map(|(_, sign, _)| *sign);
        if OF_ONE.iter().any(|(function, _)| *function == name) {
            self.out += name;
        } else if awaited_comma.is_none() && !name.is_empty() {
            let message = match nearest(name, function_names()) {
                _ if name == "log" => "write `ln` for the natural logarithm, or `log10`".to_owned(),
                Some(nearest) => format!("there is no function `{name}`; did you mean `{nearest}`?"),
                None => format!("there is no function `{name}`"),
            };
            return Err(Mistake::new(span, message));
        }
        if !self.rest().starts_with('(') {
            return Err(Mistake::new(span, format!("a function needs brackets: `{name}(…)`")));
        }
        if self.open.len() == DEEPEST {
            return Err(Mistake::new(self.take(1), format!("brackets may be nested {DEEPEST} deep at most")));
        }
        self.open.push(Bracket { at: self.at, awaited_comma, is_exponent });
        self.take(1);
        self.out.push('(');
        Ok(())
    }

    fn number(&mut self) -> Result<f64, Mistake> {
        let rest = self.rest().as_bytes();
        let is_digit = |index: usize| rest.get(index).is_some_and(u8::is_ascii_digit);
        let comma_separates = self.open.last().is_some_and(|bracket| bracket.awaited_comma.is_some());
        let is_part = |index: usize| match rest[index] {
            b',' => !comma_separates && is_digit(index + 1),
            b'e' | b'E' => {
                is_digit(index + 1) || (matches!(rest.get(index + 1), Some(b'+' | b'-')) && is_digit(index + 2))
            }
            b'+' | b'-' => matches!(rest[index - 1], b'e' | b'E'),
            sign => sign == b'.' || sign.is_ascii_digit(),
        };
        let span = self.take((1..rest.len()).find(|index| !is_part(*index)).unwrap_or(rest.len()));
        self.text[span.clone()].replace(',', ".").parse().map_err(|_| Mistake::new(span, "this is not a number"))
    }

    /// Reads closing brackets and the like up to and including an operator. False at the end of the text.
    fn operator(&mut self, is_exponent: &mut bool) -> Result<bool, Mistake> {
        loop {
            let rest = self.rest();
            let Some(sign) = rest.chars().next() else { return Ok(false) };
            let (sign, length) = if rest.starts_with("**") { ('^', 2) } else { (sign, sign.len_utf8()) };
            let span = self.take(length);
            let spelling = match sign {
                '^' | '²' | '³' if *is_exponent => {
                    return Err(Mistake::new(span, "a power of a power needs brackets: `a^(b^c)` or `(a^b)^c`"));
                }
                '²' | '³' => {
                    self.out += if sign == '²' { "^2" } else { "^3" };
                    *is_exponent = true;
                    continue;
                }
                ')' => {
                    *is_exponent = self.close_bracket(span)?;
                    continue;
                }
                '+' => "+",
                '-' | '−' => "-",
                '*' | '·' | '×' => "*",
                '/' => "/",
                '^' => "^",
                ',' => match self.open.last_mut().and_then(|bracket| bracket.awaited_comma.take()) {
                    Some(function) => function,
                    None => return Err(Mistake::new(span, "no comma belongs here")),
                },
                '=' => return Err(Mistake::new(span, "write only the right-hand side; definitions follow a `;`")),
                _ if sign.is_alphanumeric() || sign == '(' || sign == '{' => {
                    return Err(Mistake::new(span, "an operator is missing before this; write `*` for a product"));
                }
                _ => return Err(Mistake::new(span, format!("`{sign}` has no meaning in a formula"))),
            };
            *is_exponent = sign == '^';
            self.out += spelling;
            return Ok(true);
        }
    }

    /// Returns whether the bracket was an exponent.
    fn close_bracket(&mut self, span: Range<usize>) -> Result<bool, Mistake> {
        match self.open.pop() {
            None => Err(Mistake::new(span, "this bracket was never opened")),
            Some(Bracket { awaited_comma: Some(_), .. }) => {
                Err(Mistake::new(span, "this function takes two values, separated by a comma"))
            }
            Some(bracket) => {
                self.out.push(')');
                Ok(bracket.is_exponent)
            }
        }
    }
}
