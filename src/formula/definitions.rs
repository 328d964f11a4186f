//! The definitions that follow a formula after semicolons.

use std::ops::Range;

use super::{
    mistake::{Mistake, Reason},
    names::is_name,
    parser::Expression,
};

pub(super) struct Definition<'a> {
    pub(super) name: &'a str,
    /// The bytes to the right of its `=`.
    pub(super) body: Range<usize>,
}

/// The bytes of the formula itself, and its definitions.
pub(super) fn split<'a>(text: &'a str, variable: Option<&str>) -> Result<(Range<usize>, Vec<Definition<'a>>), Mistake> {
    let mut parts = text.split(';').scan(0, |start, part| {
        let span = *start..*start + part.len();
        *start = span.end + 1;
        Some(span)
    });
    let main = parts.next().unwrap_or_default();
    let mut definitions: Vec<Definition> = Vec::new();
    for span in parts.filter(|span| !text[span.clone()].trim().is_empty()) {
        let sides = text[span.clone()].split_once('=').map(|(name, body)| (name.trim(), body));
        let Some((name, body)) = sides.filter(|(name, _)| is_name(name)) else {
            return Err(Mistake::new(span, Reason::NotADefinition));
        };
        if Some(name) == variable || definitions.iter().any(|other| other.name == name) {
            return Err(Mistake::new(span, Reason::DefinedTwice { name: name.into() }));
        }
        definitions.push(Definition { name, body: span.end - body.len()..span.end });
    }
    Ok((main, definitions))
}

/// The index of each definition, after those that it uses. A depth-first search with a stack of its own, since a
/// chain of definitions may be hundreds long.
pub(super) fn order(definitions: &[Definition], bodies: &[Expression]) -> Result<Vec<usize>, Mistake> {
    let (mut order, mut is_placed) = (Vec::new(), vec![false; bodies.len()]);
    while let Some(first) = is_placed.iter().position(|is_placed| !is_placed) {
        let mut waiting = vec![first];
        while let Some(&index) = waiting.last() {
            match bodies[index].uses.iter().find(|(used, _)| !is_placed[*used]) {
                Some((used, span)) if waiting.contains(used) => {
                    return Err(Mistake::new(span.clone(), Reason::Circular { name: definitions[*used].name.into() }));
                }
                Some((used, _)) => waiting.push(*used),
                None => {
                    is_placed[index] = true;
                    order.extend(waiting.pop());
                }
            }
        }
    }
    Ok(order)
}
