//! Reads and writes the keys of a table of a scene file.

use bevy::math::DVec2;

use super::{
    row::{Filing, Properties, Property, Range},
    value::Value,
};
use crate::{
    physics::bodies::{Key, Material, Materials},
    scene::{
        Result, Table, Writer,
        error::{shorten, suggest},
        rules::Rule,
    },
    text::t,
};

/// What reading a value depends on besides its table.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context<'a> {
    pub(crate) materials: Option<&'a Materials>,
    /// A scene that has run may have left the limits of one that is being set up.
    pub(crate) has_run: bool,
}

impl Context<'_> {
    pub(crate) fn material(&self, table: &Table, key: &str, name: &str) -> Result<Material> {
        let found = self.materials.and_then(|materials| materials.find(name).or_else(|| materials.find(name.trim())));
        found.ok_or_else(|| {
            let known = self.materials.into_iter().flat_map(|all| all.iter().map(|material| all.name(material)));
            table.error(key, t!("scene-unknown-material", name = shorten(name), remedy = suggest(name, known)))
        })
    }
}

fn filed<T>(properties: Properties<T>) -> impl Iterator<Item = &'static Property<T>> {
    properties.iter().copied().flatten().filter(|property| property.filing != Filing::Never)
}

/// The keys that a table may hold: those of its properties, and some `others`.
pub(crate) fn keys<T>(others: &[&'static str], properties: Properties<T>) -> Vec<&'static str> {
    let spellings = |property: &Property<T>| match property.range {
        Range::Angle(_, in_degrees) => vec![property.key, in_degrees],
        _ => vec![property.key],
    };
    others.iter().copied().chain(filed(properties).flat_map(spellings)).collect()
}

/// Reads the table `[key]`, which holds nothing but these properties.
pub(crate) fn read_table<T>(
    root: &Table,
    key: &str,
    properties: Properties<T>,
    item: T,
    context: Context,
) -> Result<T> {
    read(&root.table(key, &keys(&[], properties))?, properties, item, context)
}

/// Sets what a table gives on an `item` that has the defaults, in the order of the rows.
pub(crate) fn read<T>(table: &Table, properties: Properties<T>, mut item: T, context: Context) -> Result<T> {
    for property in filed(properties) {
        if property.get(&item).is_none() {
            continue;
        }
        match (read_value(table, property, context)?, property.filing) {
            (Some(value), _) => property.set(&mut item, value).map_err(|cause| table.error(property.key, cause))?,
            (None, Filing::Required(example)) => return Err(table.missing(property.key, example)),
            (None, _) => {}
        }
    }
    Ok(item)
}

fn read_value<T>(table: &Table, property: &Property<T>, context: Context) -> Result<Option<Value>> {
    let (key, rule) = (property.key, property.rule(context.has_run).unwrap_or(Rule::ANY));
    Ok(match property.range {
        Range::Number(_) => table.number(key, rule)?.map(Value::Number),
        Range::Angle(_, in_degrees) if table.one_of(&[key, in_degrees])? == Some(in_degrees) => {
            table.number(in_degrees, rule.in_degrees())?.map(|degrees| Value::Number(degrees.to_radians()))
        }
        Range::Angle(..) => table.number(key, rule)?.map(Value::Number),
        // A fraction is refused as the odd number beside it is, which names the two that would do.
        Range::Whole(_, 2) => table.number(key, rule)?.map(|it| Value::Whole(it as u64 | u64::from(it.fract() != 0.0))),
        Range::Whole(..) => table.count(key, rule)?.map(|whole| Value::Whole(whole.into())),
        Range::Seed => table.seed(key)?.map(Value::Whole),
        Range::Vector(_) => table.vec2(key, rule)?.map(Value::Vector),
        Range::Vector3(_) => table.vec3(key, rule)?.map(Value::Vector3),
        Range::Points(_) => {
            table.rows(key, rule)?.map(|rows| Value::Points(rows.into_iter().map(DVec2::from_array).collect()))
        }
        Range::Flag => table.flag(key)?.map(Value::Flag),
        Range::Words(words) => {
            let options: Vec<_> = words.iter().map(|word| (word.key, word.key)).collect();
            table.choice(key, &options)?.map(Value::Word)
        }
        Range::Material => {
            table.text(key)?.map(|name| context.material(table, key, name)).transpose()?.map(Value::Material)
        }
        Range::Formula(_) => table.formula(key, rule)?.map(Value::Text),
        Range::Text => table.text(key)?.map(|text| Value::Text(text.to_owned())),
        Range::Key => match table.has_text(key) {
            true => table.choice(key, &Key::NAMES.map(|name| (name, name)))?,
            false => table
                .count(key, Rule::new(0.0, 9.0, ""))?
                .and_then(|digit| Key::named(&digit.to_string()))
                .map(Key::name),
        }
        .map(Value::Word),
        Range::Colour => {
            let read = |text| colour(text).ok_or_else(|| table.error(key, t!("scene-not-a-colour")));
            table.text(key)?.map(read).transpose()?.map(Value::Colour)
        }
    })
}

/// From `#d33` or `#dd3333`.
fn colour(text: &str) -> Option<[u8; 3]> {
    let digits = text.trim().trim_start_matches('#').chars().map(|digit| Some(digit.to_digit(16)? as u8));
    match digits.collect::<Option<Vec<u8>>>()?[..] {
        [red, green, blue] => Some([red, green, blue].map(|digit| 17 * digit)),
        [a, b, c, d, e, f] => Some([16 * a + b, 16 * c + d, 16 * e + f]),
        _ => None,
    }
}

/// Writes the keys that lead from `default` to `item`. What a preset has already said is left out.
pub(crate) fn write<T>(out: &mut Writer, properties: Properties<T>, item: &T, mut default: T, context: Context) {
    for property in filed(properties) {
        if let (Range::Angle(_, in_degrees), Some(Value::Number(angle))) = (property.range, property.get(item))
            && let Some(&[degrees]) = out.given(in_degrees).as_deref()
            && degrees.to_radians() == angle
        {
            out.put(in_degrees, degrees);
            continue;
        }
        // Points are kept in another order or about another centre than they were given in.
        if let (Range::Points(_), Some(numbers)) = (property.range, out.given(property.key)) {
            let points = Value::Points(numbers.chunks_exact(2).map(DVec2::from_slice).collect());
            if property.set(&mut default, points.clone()).is_ok() && property.get(&default) == property.get(item) {
                write_value(out, property.key, &points, context);
                continue;
            }
        }
        let is_news =
            |value: &Value| property.get(&default).as_ref() != Some(value) || out.given(property.key).is_some();
        let value = property.get(item).filter(|value| property.filing != Filing::UnlessDefault || is_news(value));
        let Some(value) = value else { continue };
        write_value(out, property.key, &value, context);
        if let Value::Word(_) = value {
            _ = property.set(&mut default, value);
        }
    }
}

/// Writes every value that an item has.
pub(crate) fn write_all<T>(out: &mut Writer, properties: Properties<T>, item: &T) {
    for property in filed(properties) {
        write_value(out, property.key, &property.get(item).unwrap_or(Value::Unset), Context::default());
    }
}

fn write_value(out: &mut Writer, key: &str, value: &Value, context: Context) {
    match value {
        Value::Unset => {}
        Value::Number(number) => out.put(key, number),
        Value::Whole(whole) => out.put(key, whole),
        Value::Vector(vector) => out.put(key, vector),
        Value::Vector3(vector) => out.put(key, vector),
        Value::Points(points) => out.put(key, points),
        Value::Flag(flag) => out.put(key, flag),
        Value::Word(word) => out.put(key, word),
        Value::Material(material) => out.put_some(key, context.materials.map(|all| all.name(*material))),
        Value::Text(text) => out.put_unless(key, text.as_str(), ""),
        Value::Colour([red, green, blue]) => out.put(key, format!("#{red:02x}{green:02x}{blue:02x}")),
    }
}
