use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use fluent_syntax::{
    ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey},
    parser,
};

use super::*;

/// What a message asks for: its arguments, and the keys of each choice that it makes.
#[derive(Default)]
struct Needs {
    arguments: BTreeSet<&'static str>,
    choices: Vec<Vec<&'static str>>,
}

impl Needs {
    fn add(&mut self, pattern: &Pattern<&'static str>) {
        for element in &pattern.elements {
            let PatternElement::Placeable { expression } = element else { continue };
            let (Expression::Inline(inline) | Expression::Select { selector: inline, .. }) = expression;
            if let InlineExpression::VariableReference { id } = inline {
                self.arguments.insert(id.name);
            }
            if let Expression::Select { variants, .. } = expression {
                let key = |key: &_| match *key {
                    VariantKey::Identifier { name } | VariantKey::NumberLiteral { value: name } => name,
                };
                self.choices.push(variants.iter().map(|variant| key(&variant.key)).collect());
                variants.iter().for_each(|variant| self.add(&variant.value));
            }
        }
    }
}

fn messages(language: Language) -> BTreeMap<&'static str, Needs> {
    let mut messages = BTreeMap::new();
    for entry in language.files().iter().flat_map(|file| parser::parse(*file).map_err(|it| it.1).unwrap().body) {
        let Entry::Message(message) = entry else { continue };
        let mut needs = Needs::default();
        needs.add(message.value.as_ref().unwrap());
        assert!(messages.insert(message.id.name, needs).is_none(), "{} is defined twice", message.id.name);
    }
    messages
}

/// Each `t!("id" …)` of the source, with the code that can give its arguments: the call, and the variant before it.
fn uses(folder: &Path, found: &mut Vec<(String, String)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().unwrap() == "tests" {
            continue;
        } else if path.is_dir() {
            uses(&path, found);
            continue;
        }
        let source = fs::read_to_string(&path).unwrap();
        let code: String = source.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
        for (at, _) in code.match_indices("t!(").filter(|(at, _)| !code[..*at].ends_with(char::is_alphanumeric)) {
            let Some(rest) = code[at + 3..].trim_start().strip_prefix('"') else { continue };
            let (id, rest) = rest.split_once('"').unwrap();
            let mut depth = 1;
            let end = rest.find(|sign| {
                depth += i32::from(sign == '(') - i32::from(sign == ')');
                depth == 0
            });
            let variant = code[..at].strip_suffix("} => ").and_then(|before| before.rsplit('{').next());
            found.push((id.to_owned(), format!("{} {}", &rest[..end.unwrap()], variant.unwrap_or_default())));
        }
    }
}

#[test]
fn no_message_is_missing_or_unused() {
    let mut used = Vec::new();
    uses(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut used);
    let mut faults = BTreeSet::new();
    for language in Language::all() {
        let (messages, tag) = (messages(language), language.tag());
        for (id, code) in &used {
            let Some(needs) = messages.get(id.as_str()) else {
                faults.insert(format!("{tag}: {id} is missing"));
                continue;
            };
            let given: Vec<&str> = code.split(|sign: char| !sign.is_alphanumeric() && sign != '_').collect();
            let lacking = needs.arguments.iter().filter(|name| !given.contains(name));
            faults.extend(lacking.map(|name| format!("{tag}: {id} is not given ${name}")));
        }
        let unused = messages.keys().filter(|id| used.iter().all(|(used, _)| used != *id));
        faults.extend(unused.map(|id| format!("{tag}: {id} is unused")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_translation_keeps_the_arguments_and_has_its_plurals() {
    let english = messages(Language::ENGLISH);
    for (id, needs) in messages(Language::from_tag("ru").unwrap()) {
        assert_eq!(needs.arguments, english[id].arguments, "{id}");
        for keys in needs.choices.iter().filter(|keys| keys.contains(&"one")) {
            assert!(keys.len() == 2 && keys.contains(&"other") || keys.contains(&"few"), "{id} has {keys:?}");
        }
    }
}

#[test]
fn numbers_and_units_follow_the_language() {
    let text = amount(-9.80665, "N·s²/m²");
    assert_eq!(text.to_string(), "-9.8066 N·s²/m²");
    Language::from_tag("ru_RU.UTF-8").unwrap().make_current();
    assert_eq!(text.to_string(), "-9,8066 Н·с²/м²");
    assert_eq!(amount(fixed(30.0, 1), "°").to_string(), "30,0°");
    assert_eq!(parse_number(&number(-1.5e-7).to_string()), Some(-1.5e-7));
}
