//! What one cell holds.

/// What stands for a value that is missing, in lower case. A spreadsheet's errors all begin with `#`.
const MISSING: [&str; 12] = ["", "-", "--", "–", "—", "?", "nan", "na", "n/a", "null", "none", "н/д"];
/// What may part thousands and nothing else: spaces of any width, and the Swiss apostrophe.
const GROUP_SIGNS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '\u{2019}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DecimalSign {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Empty,
    Words,
    /// Its value if the point is the decimal sign, and if the comma is. At least one of them exists.
    Number([Option<f64>; 2]),
}

impl Cell {
    pub(super) fn of(text: &str) -> Self {
        let readings = [('.', ','), (',', '.')].map(|(decimal, group)| read(text, decimal, group));
        let is_error = text.starts_with('#') && text.to_uppercase() == text;
        match readings {
            [None, None] if is_error || MISSING.contains(&text.to_lowercase().as_str()) => Self::Empty,
            [None, None] => Self::Words,
            _ => Self::Number(readings),
        }
    }

    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// The sign that it must be written with, if only one gives it a value.
    pub(super) fn proves(self) -> Option<DecimalSign> {
        match self {
            Self::Number([Some(_), None]) => Some(DecimalSign::Point),
            Self::Number([None, Some(_)]) => Some(DecimalSign::Comma),
            _ => None,
        }
    }
}

fn read(text: &str, decimal: char, group: char) -> Option<f64> {
    let text = text.trim_start_matches('\'').replace(['−', '–'], "-").replace(['Е', 'е'], "e");
    let (sign, rest) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let (whole, rest) = rest.split_at(rest.find([decimal, 'e', 'E']).unwrap_or(rest.len()));
    let groups: Vec<&str> = whole.split(|sign| sign == group || GROUP_SIGNS.contains(&sign)).collect();
    let leads_well = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0') && !rest.starts_with(['e', 'E']);
    let is_grouped_well = groups.len() == 1 || leads_well && groups[1..].iter().all(|group| group.len() == 3);
    let plain = format!("{sign}{}{}", groups.concat(), rest.replace(decimal, "."));
    plain.parse().ok().filter(|value: &f64| value.is_finite() && is_grouped_well && !rest.contains(group))
}
