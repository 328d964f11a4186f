//! Imports point one way: down the layers, from a `mod.rs` to its children, and never in a circle.

use std::{collections::BTreeMap, fs, iter::Peekable, path::PathBuf, slice::Iter};

/// Each may use only those after it, so only `cli`, `page` and `ui` may use `platform`.
const LAYERS: [&str; 12] =
    ["cli", "page", "ui", "platform", "view", "measure", "edit", "scene", "physics", "formula", "math", "text"];

type Path = Vec<String>;

#[derive(Default)]
struct Module {
    /// Every path that it writes, in a `use` or in its code.
    paths: Vec<Path>,
    /// What its `use` lines bring in, by name.
    imports: BTreeMap<String, Path>,
}

/// Words and signs, without comments and without the items that only tests compile.
fn tokens(source: &str) -> Vec<String> {
    let (mut code, mut in_test) = (Vec::new(), false);
    for line in source.lines() {
        in_test |= line.starts_with("#[cfg(test") || line.starts_with("#[cfg(all(test");
        if in_test {
            in_test = line.starts_with(' ') || !line.ends_with([';', '}']);
        } else {
            code.extend(line.split("//").next().unwrap().replace("::", "→").chars().chain([' ']));
        }
    }
    let in_word = |letter: &char| letter.is_alphanumeric() || *letter == '_';
    code.chunk_by(|a, b| in_word(a) && in_word(b)).filter(|token| token[0] != ' ').map(String::from_iter).collect()
}

impl Module {
    /// Reads `a::b` or `a::{b, c as d}`, whose last word so far ends `path`.
    fn read_path(&mut self, mut path: Path, rest: &mut Peekable<Iter<String>>, is_import: bool) {
        while rest.next_if(|token| *token == "→").is_some() {
            if rest.next_if(|token| *token == "{").is_some() {
                while let Some(word) = rest.next().filter(|token| *token != "}") {
                    self.read_path([&path[..], std::slice::from_ref(word)].concat(), rest, is_import);
                    rest.next_if(|token| *token == ",");
                }
                return;
            }
            path.extend(rest.next().cloned());
        }
        path.pop_if(|last| last == "self");
        if is_import {
            let alias = rest.next_if(|token| *token == "as").and_then(|_| rest.next());
            self.imports.insert(alias.or(path.last()).unwrap().clone(), path.clone());
        }
        self.paths.push(path);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<Path, Module>);

impl Crate {
    fn read(&mut self, name: Path, source_of: &dyn Fn(&str) -> String) {
        let (tokens, mut module) = (tokens(&source_of(&name.join("/"))), Module::default());
        for declaration in tokens.windows(3).filter(|it| it[0] == "mod" && it[2] == ";") {
            self.read([&name, &declaration[1..2]].concat(), source_of);
        }
        let (mut rest, mut follows_use) = (tokens.iter().peekable(), false);
        while let Some(token) = rest.next() {
            if rest.peek().is_some_and(|next| *next == "→") {
                module.read_path(vec![token.clone()], &mut rest, follows_use);
            }
            follows_use = token == "use";
        }
        self.0.insert(name, module);
    }

    /// Follows a path through re-exports. Returns the module that it ends in, and whether it names an item there.
    fn resolve(&self, from: &Path, path: &[String]) -> (Path, bool) {
        let Some((word, rest)) = path.split_first() else { return (from.clone(), false) };
        let child = [from, &path[..1]].concat();
        let is_child = self.0.contains_key(&child);
        // In `use pour::pour` the first is a module, and the second is not.
        let import =
            self.0[from].imports.get(word).filter(|it| if is_child { rest.is_empty() } else { it[0] != *word });
        match (word.as_str(), import) {
            ("crate", _) => self.resolve(&Path::new(), rest),
            ("super", _) => self.resolve(&from[..from.len() - 1].to_vec(), rest),
            ("self", _) => self.resolve(from, rest),
            (_, Some(import)) => self.resolve(from, &[import, rest].concat()),
            _ if is_child => self.resolve(&child, rest),
            _ => (from.clone(), true),
        }
    }
}

/// For two modules of one folder, a place where the first, or anything in it, uses the second.
type Uses = BTreeMap<Path, BTreeMap<Path, String>>;

/// The shortest way from a module back to itself, through none that sorts before it.
fn circle_through(start: &Path, uses: &Uses) -> Option<String> {
    let (mut reached, mut index) = (vec![(start, format!("a circle through {}:", start.join("/")))], 0);
    while let Some((module, way)) = reached.get(index).cloned() {
        for (next, place) in uses.get(module).into_iter().flatten() {
            if next == start {
                return Some(format!("{way}\n    {place}"));
            } else if next > start && reached.iter().all(|(seen, _)| *seen != next) {
                reached.push((next, format!("{way}\n    {place}")));
            }
        }
        index += 1;
    }
    None
}

fn faults(source_of: &dyn Fn(&str) -> String) -> Vec<String> {
    let (mut tree, mut uses, mut faults) = (Crate::default(), Uses::new(), Vec::new());
    tree.read(Path::new(), source_of);
    let rank = |module: &Path| LAYERS.iter().position(|layer| *layer == module[0]).expect("a layer is not in LAYERS");
    for (from, path) in tree.0.iter().flat_map(|(name, module)| module.paths.iter().map(move |path| (name, path))) {
        let (to, names_item) = tree.resolve(from, path);
        if !names_item || to.starts_with(from) {
            continue;
        }
        let place = format!("{} uses {} of {}", from.join("/"), path.last().unwrap(), to.join("/"));
        match from.iter().zip(&to).position(|(a, b)| a != b) {
            None => faults.push(format!("a child imports from its mod.rs: {place}")),
            Some(0) if rank(&to) < rank(from) => faults.push(format!("against the layers: {place}")),
            Some(fork) => _ = uses.entry(from[..=fork].to_vec()).or_default().insert(to[..=fork].to_vec(), place),
        }
    }
    faults.sort();
    faults.dedup();
    faults.extend(uses.keys().filter_map(|start| circle_through(start, &uses)));
    faults
}

#[test]
fn imports_point_one_way() {
    let src = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src");
    let faults = faults(&|module| {
        let name = if module.is_empty() { "lib" } else { module };
        let read = |ending: &str| fs::read_to_string(src.join(format!("{name}{ending}")));
        read(".rs").or_else(|_| read("/mod.rs")).expect(name)
    });
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn each_kind_of_wrong_import_is_found() {
    let sources = BTreeMap::from([
        ("", "mod edit; mod platform; mod ui;"),
        ("platform", "pub fn save() {} // Not crate::ui::Panel."),
        ("ui", "use crate::{edit::Undo, platform::save};"),
        ("edit", "mod history; mod undo; pub use undo::{Stack as Undo}; struct Edit;\n#[cfg(test)]\nmod tests;"),
        ("edit/history", "use super::{Edit, Undo}; fn keep() { crate::platform::save() }"),
        ("edit/undo", "use crate::edit::{self}; pub struct Stack(edit::history::History);"),
    ]);
    let expected = [
        "a child imports from its mod.rs: edit/history uses Edit of edit",
        "against the layers: edit/history uses save of platform",
        "a circle through edit/history:\n    edit/history uses Undo of edit/undo\n    edit/undo uses History of edit/history",
    ];
    assert_eq!(faults(&|module| sources[module].to_owned()), expected);
}
