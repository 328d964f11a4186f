use proptest::{prelude::*, sample::select};

use super::{
    malformed::{Excess, Malformed},
    node::{Entry, Value},
    parser::parse_file,
    *,
};
use crate::{
    scene::{Reading, Scene, format},
    text::{Language, Text},
};

fn same_tables(ours: &[Entry], theirs: &toml::Table) -> bool {
    let has = |(key, node): &Entry| theirs.get(key.as_ref()).is_some_and(|value| same(&node.value, value));
    ours.len() == theirs.len() && ours.iter().all(has)
}

fn same(ours: &Value, theirs: &toml::Value) -> bool {
    use toml::Value as Theirs;
    match (ours, theirs) {
        (Value::Number(ours), Theirs::Float(theirs)) => ours == theirs,
        (Value::Number(ours), Theirs::Integer(theirs)) => *ours == *theirs as f64,
        (Value::Whole(ours), Theirs::Integer(theirs)) => *ours == *theirs as u64,
        (Value::Flag(ours), Theirs::Boolean(theirs)) => ours == theirs,
        (Value::Text(ours), Theirs::String(theirs)) => ours == theirs,
        (Value::Date, Theirs::Datetime(_)) => true,
        (Value::List(ours), Theirs::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| same(&ours.value, theirs))
        }
        (Value::Table(ours, _), Theirs::Table(theirs)) => same_tables(ours, theirs),
        _ => false,
    }
}

fn agrees_with_the_toml_crate(text: &str) -> bool {
    match (parse_file(text), text.parse::<toml::Table>()) {
        (Ok(ours), Ok(theirs)) => same_tables(&ours, &theirs),
        (ours, theirs) => ours.is_err() && theirs.is_err(),
    }
}

const PAIRS: &[&str] = &[
    "a = 1",
    "b = -2.5e3",
    "'a' = true",
    "a.b = 'x'",
    "b . \"a\" = 0x1F # c",
    "a = []",
    "b = [{ a = 1 }]",
    "a = {}",
    "b = { a.b = 1, a.a = [1,\n 2,], }",
    "a = { b = {}, b.a = 1 }",
    "c = 1979-05-27 07:32:00",
    "c = \"\"\"\nx\\ty\"\"\"",
];
const HEADERS: &[&str] = &["[a]", "[b]", "[ a.b ]", "[a.b.a]", "[b.a]", "[[a]]", "[[b]]", "[[a.b]]", "[[b.a]] # c"];

/// Lines that are each right, and often define something twice.
fn lines() -> impl Strategy<Value = String> {
    prop::collection::vec(select([PAIRS, HEADERS].concat()), 0..7).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), cases: 20_000, ..ProptestConfig::default() })]

    #[test]
    fn tables_are_defined_as_in_the_toml_crate(text in lines()) {
        prop_assert!(agrees_with_the_toml_crate(&text));
    }

    #[test]
    fn a_slip_of_one_sign_is_taken_as_in_the_toml_crate(
        mut text in lines(),
        at: prop::sample::Index,
        removed in 0..2_usize,
        added in "[\\[\\]{}=,.#\"' \t\n1a_\\\\\u{1}ж-]?",
    ) {
        let at = at.index(text.len() + 1);
        text.replace_range(at..text.len().min(at + removed), &added);
        prop_assert!(agrees_with_the_toml_crate(&text), "{text}");
        if let Err(error) = Tree::parse(&text, "scene") {
            prop_assert!(error.line() <= Some(text.split('\n').count()) && error.to_string().lines().count() == 1);
        }
    }
}

#[test]
fn reading_stops_at_the_item_that_passes_a_limit() {
    let refusal = |text: String| parse_file(&text).err();
    let list = |items| format!("a=[{}]", "1,".repeat(items));
    assert_eq!(refusal(list(2 * 512 * 512)), None, "the triangles of the largest cloth");
    assert_eq!(refusal(list(5_000_000)), Some(Malformed::TooLarge(1_200_003, Excess::Items { limit: 600_000 })));
    let keys = (1000..4000).map(|key| format!("{key}=1\n")).collect();
    assert_eq!(refusal(keys), Some(Malformed::TooLarge(7 * 2000, Excess::Keys { limit: 2000 })));
    for (start, level) in [("a=", "["), ("a=", "{a="), ("", "a."), ("[", "a.")] {
        let refusal = refusal(start.to_owned() + &level.repeat(100_000));
        assert!(matches!(refusal, Some(Malformed::TooLarge(..100, Excess::Depth { limit: 16 }))), "{refusal:?}");
    }
}

#[test]
fn a_russian_message_has_no_english_but_the_files_own() {
    let russian = Language::from_tag("ru").unwrap();
    let head = "format = 1\nkind = 'bodies'\n";
    let said = |rest: &str| Text::from(Scene::parse(&format!("{head}{rest}")).err().unwrap()).in_language(russian);
    assert_eq!(said("title = [1]"), "scene:3: title: здесь записан список, но нужен текст в кавычках");
    assert_eq!(
        said("time = 0,5"),
        "scene:3: time: не удаётся прочитать `0,5`; пишите дроби с точкой, а не с запятой: 0.5"
    );
    for rest in ["[1", "[[1]", "1", "= 1", "1 =", "1 = \"", "1 = [[]", "1 = {", "1 = \"\" 2", "#\u{1}", "1=1\n1=1"] {
        let message = said(rest);
        assert!(!message["scene".len()..].contains(|sign: char| sign.is_ascii_alphabetic()), "{message}");
    }

    russian.make_current();
    let overrides = ["body.3.mass=1".parse::<Override>().unwrap()];
    let error = format::read(head, "x", Reading { overrides: &overrides, ..Reading::default() }).err().unwrap();
    assert_eq!(error.to_string(), "x with --set body.3.mass=1: unknown body `3`; there are none");
    assert!(Text::from(error).to_string().starts_with("x с --set body.3.mass=1: в списке `body` нет"));
}
