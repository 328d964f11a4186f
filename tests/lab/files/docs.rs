//! The examples in the docs work.

use std::{fs, path::Path};

use physics_lab::scene::Scene;

use super::{Desk, PENDULUM};

/// The fenced blocks of one language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

/// A block without `format` is a part of a scene: it continues an earlier one of its page, an empty one or a pendulum.
#[test]
fn every_toml_example_loads() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(top.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for path in
        pages.chain([top.join("README.md")]).filter(|path| path.is_file() && path.extension() == Some("md".as_ref()))
    {
        let mut earlier = ["bodies", "ship", "cloth"].map(|kind| format!("format = 1\nkind = '{kind}'\n")).to_vec();
        earlier.push(PENDULUM.to_owned());
        for block in blocks(&read(&path), "toml").into_iter().filter(|block| !block.contains("[dependencies]")) {
            let candidates: Vec<String> = match block.lines().any(|line| line.starts_with("format")) {
                true => vec![block.to_owned()],
                false => earlier.iter().rev().map(|scene| format!("{scene}{block}")).collect(),
            };
            let errors: Vec<_> = candidates.iter().map_while(|text| Scene::parse(text).err()).collect();
            let loaded = candidates.get(errors.len());
            earlier.push(loaded.unwrap_or_else(|| panic!("{}:\n{block}\n{errors:#?}", path.display())).clone());
        }
    }
}

/// Runs each `$` line. The lines after it must begin the output, and `…` stands for the rest of a line.
#[test]
fn the_command_line_examples_print_what_the_page_shows() {
    let page = read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/command-line.md"));
    let desk = Desk::with("");
    fs::write(desk.path("drop.toml"), blocks(&page, "toml")[0]).unwrap();
    let session = blocks(&page, "console").concat();
    assert!(session.starts_with("$ physics-lab "));
    for example in session.split("$ physics-lab ").skip(1) {
        let (arguments, shown) = example.split_once('\n').unwrap();
        let output = desk.command(&arguments.replace('"', "")).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.success(), !shown.starts_with("error"), "{arguments}: {printed}");
        let mut lines = printed.lines();
        for expected in shown.lines() {
            let line = lines.next().unwrap_or_default();
            let matches = expected.strip_suffix('…').map_or(line == expected, |start| line.starts_with(start));
            assert!(matches, "{arguments} printed\n{line}\nand not\n{expected}");
        }
    }
}
