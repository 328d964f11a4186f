//! `physics-lab list` and `physics-lab licences`.

use std::process::ExitCode;

use super::failure::{Failure, print};
use crate::{
    scene::catalogue::Group,
    text::{self, Text},
};

pub(super) fn scenes() -> Result<ExitCode, Failure> {
    let scenes = Group::ALL.into_iter().flat_map(Group::scenes);
    let rows = scenes.map(|it| [it.name.into(), Text::from(it.group.label()), it.title().into()]);
    let rows: Vec<[String; 3]> = rows.map(|row| row.map(|cell| cell.to_string())).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let (names, groups) = (width(0), width(1));
    for [name, group, title] in &rows {
        print(format_args!("{name:names$}  {group:groups$}  {title}"))?;
    }
    Ok(ExitCode::SUCCESS)
}

pub(super) fn licences() -> Result<ExitCode, Failure> {
    for licence in text::LICENCES {
        print(format_args!("==== {} ====\n\n{}\n", licence.heading(), licence.notice()))?;
    }
    Ok(ExitCode::SUCCESS)
}
