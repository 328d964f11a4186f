//! The report: one HTML file that needs no other.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    graph,
    grid::cell_text,
    results::{self, Worked},
    start::Start,
    teacher::assignment,
};
use crate::{
    edit::Variable,
    scene::{catalogue::translated, lesson::Assignment},
    text::{self, Language, Text, t},
    ui::{
        files,
        pictures::{Shot, ShotKind},
        plots,
    },
    view::figure::escaped,
};

/// A longer table is cut off. Its graph still shows all of it.
const MOST_ROWS: usize = 300;
/// Whatever a report might be made to hold, a browser runs none of it and loads nothing for it.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const STYLE: &str = "body { font: 16px/1.45 sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
p { white-space: pre-wrap; overflow-wrap: anywhere }
img, svg { max-width: 100%; height: auto; display: block; margin: 1em 0; break-inside: avoid }
img { border: 1px solid #bbb }
table { border-collapse: collapse }
th, td { border: 1px solid #bbb; padding: 0.15em 0.7em; text-align: right }";

pub(super) fn export(world: &mut World) {
    let page = around_picture(world);
    files::export_picture(world, Shot::new(ShotKind::Page(Arc::new(page))));
}

/// Every word reaches the page through here, and so stays text.
fn element(tag: &str, words: impl Into<Text>) -> String {
    format!("<{tag}>{}</{tag}>\n", escaped(&words.into().to_string()))
}

/// The page before and after the address of the scene's picture.
pub(super) fn around_picture(world: &mut World) -> [String; 2] {
    let ((title, notes), assignment) =
        (files::heading(world), assignment(world).filter(|it| it.student.is_some()).cloned());
    let mut before =
        format!("<!DOCTYPE html>\n<html lang=\"{}\">\n<meta charset=\"utf-8\">\n", Language::current().tag());
    before += "<meta name=\"viewport\" content=\"width=device-width\">\n";
    before +=
        &format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n<style>\n{STYLE}\n</style>\n");
    before.extend([element("title", &title), element("h1", &title)]);
    let student = assignment.iter().flat_map(|assignment| &assignment.student);
    let signature = student.flat_map(|it| [(t!("student-name"), &it.name), (t!("student-code"), &it.code)]);
    let signature = signature.filter(|(_, value)| !value.is_empty());
    before.extend(signature.map(|(subject, quantity)| element("p", t!("plots-series", subject, quantity))));
    before +=
        &format!("{}<img alt=\"{}\" src=\"", element("p", notes.trim()), escaped(&t!("report-picture").to_string()));
    let mut after = "\">\n".to_owned();
    if assignment.is_some() {
        let start = Start::of(world);
        let setting = |it: &Variable| t!("variables-line", name = it.title(), value = text::amount(it.value, &it.unit));
        after += &element("p", Text::Joined(start.variables.iter().map(setting).collect(), ";  "));
    }
    after.extend(
        results::tables(world).iter().filter(|it| it.rows() > 0).map(|table| of_table(&Worked::new(table.clone()))),
    );
    let figures = plots::all_figures(world);
    after.extend((!figures.is_empty()).then(|| element("h2", t!("report-plots"))));
    after.extend(figures.iter().map(|figure| figure.to_svg()));
    after.extend(assignment.as_ref().map(of_answers));
    [before, after + "</html>\n"]
}

fn of_table(worked: &Worked) -> String {
    let (table, mut html) = (&worked.table, element("h2", plots::table_title(&worked.table)));
    let headings: String = (0..table.columns.len()).map(|column| element("th", worked.heading(column))).collect();
    html += &format!("<table>\n<tr>{headings}</tr>\n");
    for row in 0..table.rows().min(MOST_ROWS) {
        let cells: String = worked.numbers.iter().map(|(values, _)| element("td", cell_text(values[row]))).collect();
        html += &format!("<tr>{}</tr>\n", cells.replace('\n', ""));
    }
    html += "</table>\n";
    html.extend(
        (table.rows() > MOST_ROWS).then(|| element("p", t!("report-more-rows", count = table.rows() - MOST_ROWS))),
    );
    if let Some(figure) = graph::figure(worked) {
        html += &figure.to_svg();
        html.extend(worked.fitted().map(|fitted| fitted.residuals(&figure.axes).to_svg()));
    }
    html.extend(
        worked
            .fit
            .iter()
            .filter_map(|fit| fit.as_ref().err())
            .map(|error| element("p", Text::from(error.clone()).first_line())),
    );
    html
}

fn of_answers(assignment: &Assignment) -> String {
    let mut html = element("h2", t!("student-answers"));
    for (question, number) in assignment.questions.iter().zip(1..) {
        let numbers = question.reply.iter().flatten().map(|number| text::digits(*number, 8));
        let given = question.reply[0].map(|_| text::amount(Text::Joined(numbers.collect(), " ± "), &question.unit));
        html += &element("p", format!("{number}. {}", translated(&question.text)));
        html += &format!("<p>{}</p>\n", element("strong", given.unwrap_or(t!("report-no-answer").into())).trim_end());
    }
    if let Some(student) = assignment.student.as_ref().filter(|student| !student.conclusion.trim().is_empty()) {
        html.extend([element("h2", t!("student-conclusion")), element("p", &student.conclusion)]);
    }
    html
}
