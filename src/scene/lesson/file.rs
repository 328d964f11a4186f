//! `[[table]]` and `[assignment]`.

use std::sync::Arc;

use super::{
    assignment::{Assignment, Choice, Question, Student},
    results::{Column, DataTable, FitChoice, MOST_COLUMNS, MOST_ROWS, MOST_TABLES, Source},
};
use crate::{
    physics::SceneKind,
    scene::{
        error::{Result, shorten},
        rules::Rule,
        syntax::{Table, Writer},
    },
    text::t,
};

const NOT_NEGATIVE: Rule = Rule { min: 0.0, ..Rule::ANY };
const REPLY_KEYS: [&str; 2] = ["reply", "reply_error"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lesson {
    pub(crate) tables: Vec<Arc<DataTable>>,
    pub(crate) assignment: Option<Assignment>,
}

impl Lesson {
    /// The most hidden values, free values and questions of an assignment, each.
    pub(crate) const MOST_ITEMS: usize = 20;

    pub(crate) fn is_handed_out(&self) -> bool {
        self.assignment.as_ref().is_some_and(|assignment| assignment.student.is_some())
    }

    pub(in crate::scene) fn read(root: &Table, kind: SceneKind) -> Result<Self> {
        if root.has("assignment") && kind != SceneKind::Bodies {
            return Err(root.error("assignment", t!("assignment-needs-bodies")));
        }
        let tables = root.tables("table", &["name", "x", "y", "fit", "guess", "from", "column"], MOST_TABLES)?;
        Ok(Self {
            tables: tables.iter().map(|table| read_table(table).map(Arc::new)).collect::<Result<_>>()?,
            assignment: root.has("assignment").then(|| read_assignment(root)).transpose()?,
        })
    }

    pub(in crate::scene) fn write(&self, out: &mut Writer) {
        self.tables.iter().for_each(|table| write_table(table, out));
        self.assignment.iter().for_each(|assignment| write_assignment(assignment, out));
    }
}

fn words(table: &Table, key: &str) -> Result<String> {
    Ok(table.text(key)?.unwrap_or_default().to_owned())
}

fn put_words(out: &mut Writer, pairs: &[(&str, &str)]) {
    pairs.iter().for_each(|(key, text)| out.put_unless(key, *text, ""));
}

fn read_table(table: &Table) -> Result<DataTable> {
    let mut read = DataTable {
        name: words(table, "name")?,
        columns: Vec::new(),
        x: words(table, "x")?,
        y: words(table, "y")?,
        fit: FitChoice { model: words(table, "fit")?, guesses: words(table, "guess")? },
        from: table.number("from", NOT_NEGATIVE)?.unwrap_or(0.0),
    };
    for column in table.tables("column", &["name", "unit", "reading", "formula", "values"], MOST_COLUMNS)? {
        let name = column.text("name")?.ok_or_else(|| column.missing("name", "\"T\""))?;
        if read.index_of(name).is_some() {
            return Err(column.error("name", t!("refusal-name-taken", name = shorten(name))));
        }
        column.one_of(&["formula", "values"])?;
        let source = match column.one_of(&["reading", "formula"])? {
            Some("reading") => Source::Reading(words(&column, "reading")?),
            Some(_) => Source::Derived(words(&column, "formula")?),
            None => Source::Typed,
        };
        let cells = column.cells("values")?.unwrap_or_default();
        if cells.len() > MOST_ROWS {
            return Err(column.error("values", t!("key-too-many", count = cells.len(), limit = MOST_ROWS)));
        }
        read.columns.push(Column { name: name.to_owned(), unit: words(&column, "unit")?, source, cells: cells.into() });
    }
    Ok(read)
}

fn write_table(table: &DataTable, out: &mut Writer) {
    let DataTable { name, columns, x, y, fit, from } = table;
    out.item("table");
    put_words(out, &[("name", name), ("x", x), ("y", y), ("fit", &fit.model), ("guess", &fit.guesses)]);
    out.put_unless("from", *from, 0.0);
    for column in columns {
        out.item("table.column");
        out.put("name", &column.name);
        put_words(out, &[("unit", &column.unit)]);
        match &column.source {
            Source::Typed => {}
            Source::Reading(formula) => out.put("reading", formula),
            Source::Derived(formula) => out.put("formula", formula),
        }
        let values: Vec<f64> = column.cells.iter().map(|cell| cell.unwrap_or(f64::NAN)).collect();
        out.put_some("values", (!values.is_empty()).then_some(values));
    }
}

fn read_assignment(root: &Table) -> Result<Assignment> {
    let table = root.table("assignment", &["seed", "hidden", "free", "read", "question", "student"])?;
    let choices = |list| table.tables(list, &["key", "range"], Lesson::MOST_ITEMS)?.iter().map(read_choice).collect();
    let (keys, noises) = table.open_table("read")?;
    let readable = |key: &&str| Ok(((*key).to_owned(), noises.number(key, NOT_NEGATIVE)?.unwrap_or(0.0)));
    let question_keys = [&["text", "unit", "answer", "tolerance"][..], &REPLY_KEYS].concat();
    let questions = table.tables("question", &question_keys, Lesson::MOST_ITEMS)?;
    let student = || {
        let it = table.table("student", &["name", "code", "conclusion"])?;
        Ok(Student { name: words(&it, "name")?, code: words(&it, "code")?, conclusion: words(&it, "conclusion")? })
    };
    let [hidden, free]: [Result<_>; 2] = ["hidden", "free"].map(choices);
    Ok(Assignment {
        seed: table.seed("seed")?.unwrap_or(0),
        hidden: hidden?,
        free: free?,
        readable: keys.iter().map(readable).collect::<Result<_>>()?,
        questions: questions.iter().map(read_question).collect::<Result<_>>()?,
        student: table.has("student").then(student).transpose()?,
    })
}

fn read_choice(table: &Table) -> Result<Choice> {
    let key = table.text("key")?.ok_or_else(|| table.missing("key", "\"body.cart.mass\""))?.to_owned();
    Ok(Choice { key, range: table.vec2("range", Rule::ANY)?.map(|ends| [ends.min_element(), ends.max_element()]) })
}

fn read_question(table: &Table) -> Result<Question> {
    let [value, error] = REPLY_KEYS.map(|key| table.number(key, Rule::ANY));
    Ok(Question {
        text: words(table, "text")?,
        unit: words(table, "unit")?,
        answer: table.formula("answer", Rule::ANY)?.unwrap_or_default(),
        tolerance: table.number("tolerance", Rule::new(0.0, 1.0, ""))?.unwrap_or(Question::USUAL_TOLERANCE),
        reply: [value?, error?],
    })
}

fn write_assignment(assignment: &Assignment, out: &mut Writer) {
    out.table("assignment");
    out.put_unless("seed", assignment.seed, 0);
    out.table("assignment.read");
    assignment.readable.iter().for_each(|(key, noise)| out.put(key, noise));
    for (list, choices) in [("assignment.hidden", &assignment.hidden), ("assignment.free", &assignment.free)] {
        for Choice { key, range } in choices {
            out.item(list);
            out.put("key", key);
            out.put_some("range", *range);
        }
    }
    for Question { text, unit, answer, tolerance, reply } in &assignment.questions {
        out.item("assignment.question");
        put_words(out, &[("text", text), ("unit", unit), ("answer", answer)]);
        out.put("tolerance", tolerance);
        REPLY_KEYS.iter().zip(reply).for_each(|(key, number)| out.put_some(key, *number));
    }
    if let Some(Student { name, code, conclusion }) = &assignment.student {
        out.table("assignment.student");
        put_words(out, &[("name", name), ("code", code), ("conclusion", conclusion)]);
    }
}
