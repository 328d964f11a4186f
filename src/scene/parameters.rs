//! `[parameters]`.

use super::{
    error::{Result, suggest},
    invalid::Invalid,
    rules::Rule,
    syntax::{Table, Writer},
};
use crate::{
    formula::{function_names, is_name},
    physics::{Parameter, Parameters},
    text::t,
};

pub(super) const KEY: &str = "parameters";
const LONGEST_NAME: usize = 40;

pub(crate) fn check_name(name: &str) -> std::result::Result<(), Invalid> {
    let is_fit = is_name(name) && !name.contains('.') && name.chars().count() <= LONGEST_NAME;
    if is_fit && name != "t" && function_names().all(|function| function != name) {
        Ok(())
    } else {
        Err(Invalid::ParameterName)
    }
}

/// Reads them, and lets the rest of the file use them. Their formulas take `gravity` for `g`.
pub(super) fn read(root: &Table, gravity: Option<f64>) -> Result<Parameters> {
    let (names, table) = root.open_table(KEY)?;
    if let Some(extra) = names.get(Parameters::LIMIT) {
        return Err(table.error(extra, t!("key-too-many", count = names.len(), limit = Parameters::LIMIT)));
    }
    let mut parameters = Parameters { list: Vec::new(), gravity };
    root.use_parameters(&parameters);
    for name in &names {
        check_name(name).map_err(|cause| table.error(name, cause))?;
        parameters.list.push(read_one(&table, name)?);
    }
    parameters.evaluate().map_err(|(index, mistake)| table.error(names[index], mistake.message))?;
    root.use_parameters(&parameters);
    Ok(parameters)
}

/// `--set parameters.pusj=3` would change nothing.
pub(super) fn refuse_idle_overrides(root: &Table) -> Result<()> {
    let (names, table) = root.open_table(KEY)?;
    let Some(idle) = names.iter().find(|name| table.is_idle_override(name)) else { return Ok(()) };
    let remedy = suggest(idle, names.iter().copied().filter(|name| name != idle));
    Err(table.error(idle, t!("scene-idle-parameter", remedy)))
}

fn read_one(all: &Table, name: &str) -> Result<Parameter> {
    let own = all.has_table(name).then(|| all.table(name, &["value", "min", "max", "unit"])).transpose()?;
    let (table, key) = own.as_ref().map_or((all, name), |own| (own, "value"));
    let mut parameter = Parameter { name: name.to_owned(), ..Parameter::default() };
    match table.text(key) {
        Ok(None) => return Err(table.missing(key, "1.5")),
        Ok(Some(formula)) if !formula.trim().is_empty() => formula.clone_into(&mut parameter.formula),
        _ => parameter.value = table.number(key, Rule::ANY)?.unwrap_or_default(),
    }
    if let Some(own) = &own {
        parameter.min = own.number("min", Rule::ANY)?;
        parameter.max = own.number("max", Rule { min: parameter.min.unwrap_or(f64::MIN), ..Rule::ANY })?;
        own.text("unit")?.unwrap_or_default().clone_into(&mut parameter.unit);
    }
    Ok(parameter)
}

pub(super) fn write(parameters: &Parameters, out: &mut Writer) {
    for parameter in parameters.iter() {
        out.named_table(KEY, &parameter.name);
        if parameter.formula.is_empty() {
            out.put("value", parameter.value)
        } else {
            out.put("value", &parameter.formula)
        }
        out.put_some("min", parameter.min);
        out.put_some("max", parameter.max);
        out.put_unless("unit", parameter.unit.as_str(), "");
    }
}
