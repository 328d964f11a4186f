//! The teacher's key: for each student's code, the hidden values and the right answers.

use bevy::prelude::*;

use crate::{
    edit::{self, Edit, Variable, Vary, refusal::Refusal},
    measure::{
        live::{Constants, LiveFormula},
        quantity,
        table::{Dialect, TableWriter},
    },
    scene::{
        Scene,
        error::suggest,
        lesson::{Assignment, Instrument},
    },
    text::{self, Text, t},
};

const MOST_CODES: usize = 1000;

pub(crate) struct Key {
    pub(crate) hidden: Vec<Variable>,
    pub(crate) rows: Vec<KeyRow>,
}

pub(crate) struct KeyRow {
    pub(crate) code: String,
    pub(crate) hidden: Vec<f64>,
    /// For each question: the answer, and the least and the most that is accepted.
    pub(crate) answers: Vec<[f64; 3]>,
}

/// From names or numbers with commas or line breaks between them. `1-30` stands for thirty numbers.
pub(crate) fn codes(text: &str) -> Vec<String> {
    let spread = |item: &str| {
        let ends = item.split_once(['-', '–']).map(|(first, last)| [first, last].map(|end| end.trim().parse::<u32>()));
        match ends {
            Some([Ok(first), Ok(last)]) if first < last => {
                (first..=last).take(MOST_CODES).map(|it| it.to_string()).collect()
            }
            _ => vec![item.to_owned()],
        }
    };
    text.split([',', ';', '\n']).map(str::trim).filter(|it| !it.is_empty()).flat_map(spread).take(MOST_CODES).collect()
}

impl Key {
    /// Fails with the first thing that keeps the assignment from being handed out.
    pub(crate) fn new(scene: &Scene, codes: &[String]) -> Result<Self, Text> {
        let assignment = scene.worksheet.lesson().assignment.as_ref().ok_or(t!("assignment-none"))?;
        let (start, world) = (scene.start.as_ref().unwrap_or(&scene.state), &mut edit::replica());
        start.spawn(world);
        let hidden = check(assignment, world)?;
        // Whatever a code draws lies between the ends of a range.
        for (key, value) in [&assignment.hidden, &assignment.free]
            .into_iter()
            .flatten()
            .flat_map(|choice| choice.range.into_iter().flatten().map(|end| (choice.key.clone(), end)))
        {
            let refuse = |cause: Refusal| t!("assignment-bad-range", key = &key, value, cause);
            Vary { key: key.clone(), value }.apply(world).map_err(refuse)?;
            start.spawn(world);
        }
        let row = |code: &String| {
            start.spawn(world);
            edit::draw_hidden(world, assignment, code)?;
            let value = |it: &Variable| Variable::find(world, &it.key).map_or(f64::NAN, |it| it.value);
            let hidden = hidden.iter().map(value).collect();
            Ok(KeyRow { code: code.clone(), hidden, answers: answers(assignment, world)? })
        };
        Ok(Self { rows: codes.iter().map(row).collect::<Result<_, Text>>()?, hidden })
    }

    /// Those after the code's.
    pub(crate) fn headers(&self) -> Vec<String> {
        let questions = 1..=self.rows.first().map_or(0, |row| row.answers.len());
        let of_answers = questions.flat_map(|number| ["", "_min", "_max"].map(|end| format!("answer{number}{end}")));
        self.hidden.iter().map(|it| it.key.clone()).chain(of_answers).collect()
    }

    pub(crate) fn to_csv(&self, dialect: Dialect) -> std::io::Result<Vec<u8>> {
        let (mut bytes, headers) = (Vec::new(), [vec!["code".to_owned()], self.headers()].concat());
        let is_ascii = self.rows.iter().all(|row| row.code.is_ascii());
        let mut table = TableWriter::new(&mut bytes, dialect, &headers, is_ascii)?;
        for KeyRow { code, hidden, answers } in &self.rows {
            table.text(code)?;
            table.cells(hidden.iter().chain(answers.iter().flatten()).copied())?;
            table.end_row()?;
        }
        table.flush()?;
        drop(table);
        Ok(bytes)
    }
}

/// Gives the hidden variables.
fn check(assignment: &Assignment, start: &mut World) -> Result<Vec<Variable>, Text> {
    let mut known: Vec<&str> = quantity::readable(start).iter().map(|quantity| quantity.key).collect();
    known.extend(Instrument::ALL.map(|(_, key, ..)| key));
    if let Some((key, _)) = assignment.readable.iter().find(|(key, _)| !known.contains(&key.as_str())) {
        return Err(t!("assignment-unknown-reading", key, remedy = suggest(key, known)));
    }
    let mut find = |key: &String| Variable::find(start, key).ok_or(Refusal::UnknownVariable { key: key.clone() });
    for free in &assignment.free {
        find(&free.key)?;
        if assignment.hidden.iter().any(|hidden| hidden.key == free.key) {
            return Err(t!("assignment-hidden-and-free", key = &free.key));
        }
    }
    Ok(assignment.hidden.iter().map(|hidden| find(&hidden.key)).collect::<Result<_, _>>()?)
}

fn answers(assignment: &Assignment, start: &mut World) -> Result<Vec<[f64; 3]>, Text> {
    let mut all = Vec::new();
    for (question, number) in assignment.questions.iter().zip(1_usize..) {
        let refuse = |cause: Text| t!("assignment-bad-answer", number, cause);
        let constants = Constants::of(start, &[&question.answer]);
        let formula = LiveFormula::new(&question.answer, start, &constants, &[]);
        let answer = formula.map_err(|mistake| refuse(mistake.message))?.value(start, &[]);
        if !answer.is_finite() {
            return Err(refuse(t!("study-not-finite").into()));
        }
        let tidy = |value: f64| text::parse_number(&format!("{value:.11e}")).unwrap_or(value);
        all.push([0.0, -1.0, 1.0].map(|side| tidy(answer + side * question.tolerance * answer.abs())));
    }
    Ok(all)
}
