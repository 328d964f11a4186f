//! Each mistake gets one line with the file, the line, the key and a remedy.

use physics_lab::{physics::bodies::MAX_BODIES, scene::Scene};
use proptest::{prelude::*, sample::select};

use super::{Desk, HEAD, PENDULUM, assert_mentions};

/// A line of [`PENDULUM`], what stands in its place, and what the message must say.
const MISTAKES: &[(&str, &str, &[&str])] = &[
    ("mass = 2.0", "mas = 2", &[":12: body.bob.mas:", "unknown key", "did you mean `mass`"]),
    ("position = [1.0, 0.0]", "postion = [1, 0]", &[":10:", "did you mean `position`"]),
    ("position = [1.0, 0.0]", "", &[":7: body.bob.position:", "add a line"]),
    ("[[link]]", "[[links]]", &[":14: links:", "did you mean `link`"]),
    ("[[link]]", "[cloth]", &[":14: cloth:", "kind = \"cloth\""]),
    ("[[link]]", "[link]", &[":14: link:", "[[link]]"]),
    ("format = 1", "fromat = 1", &[":1: fromat:", "did you mean `format`"]),
    ("format = 1", "```toml\nformat = 1", &[":1:", "remove the lines of backticks"]),
    ("format = 1", "", &["format:", "`format = 1`"]),
    ("format = 1", "format = 2\n[future]", &[":1: format:", "newer", "update"]),
    ("kind = \"bodies\"", "kind = \"body\"", &[":2: kind:", "did you mean `bodies`"]),
    ("circle = 0.1", "circle = 0,5", &[":9: circle:", "decimal comma", "0.5"]),
    ("circle = 0.1", "circle = \"0,5\"", &[":9: body.bob.circle:", "decimal comma"]),
    ("circle = 0.1", "circle = \"2*rr\"", &[":9: body.bob.circle:", "rr"]),
    ("position = [1.0, 0.0]", "position = [1,5, 2]", &[":10: body.bob.position:", "decimal comma"]),
    ("position = [1.0, 0.0]", "position = [1,05, 2]", &[":10: position:", "decimal comma"]),
    ("position = [1.0, 0.0]", "position = [1,5; 2]", &[":10: position:", "decimal comma"]),
    ("position = [1.0, 0.0]", "position = (1, 2)", &[":10: position:", "square brackets"]),
    ("position = [1.0, 0.0]", "position = [1e25, 0]", &[":10: body.bob.position:", "1e24 m"]),
    ("position = [1.0, 0.0]", "position = [−1, 0]", &[":10: position:", "minus sign"]),
    ("circle = 0.1", "circle = .5", &[":9: circle:", "0.5"]),
    ("circle = 0.1", "circle = 0", &[":9: body.bob.circle:", "from 1e-18"]),
    ("circle = 0.1", "box = [1, -1]", &[":9: body.bob.box:", "from 1e-18"]),
    ("circle = 0.1", "", &[":7: body.bob:", "circle = radius"]),
    ("circle = 0.1", "circle = 1\nbox = [1, 1]", &[":10: body.bob.box:", "keep only one"]),
    ("circle = 0.1", "polygon = [[0, 0], [2, 0], [1, 0.2], [1, 2]]", &[":9: body.bob.polygon:", "concave"]),
    ("circle = 0.1", "polygon = [[0, 0], [1, 1], [2, 2]]", &[":9: body.bob.polygon:", "degenerate"]),
    ("mass = 2.0", "масса = 2", &[":12: масса:", "Latin letters"]),
    ("mass = 2.0", "mass = -1", &[":12: body.bob.mass:", "from 1e-33 to 1e45 kg"]),
    ("mass = 2.0", "mass = nan", &[":12: body.bob.mass:", "must be a number"]),
    ("mass = 2.0", "spin = -inf", &[":12: body.bob.spin:", "must be a number"]),
    ("mass = 2.0", "mass = 2 kg", &[":12: mass:", "no unit"]),
    ("mass = 2.0", "mass = 2\nmass = 3", &[":13: mass:", "twice"]),
    ("mass = 2.0", "static = True", &[":12: static:", "lower case"]),
    ("mass = 2.0", "angle = 1\nangle_deg = 2", &[":13: body.bob.angle_deg:", "keep only one"]),
    ("material = \"steel\"", "material = \"stel\"", &[":11: body.bob.material:", "did you mean `steel`"]),
    ("material = \"steel\"", "material = steel", &[":11: material:", "\"steel\""]),
    ("material = \"steel\"", "material = “steel”", &[":11: material:", "straight quotes"]),
    ("a = \"bob\"", "a = \"bobb\"", &[":16: link.1.a:", "unknown body", "did you mean `bob`"]),
    ("b_at = [0.0, 0.0]", "b = \"bob\"", &[":17: link.1.b:", "itself"]),
    ("b_at = [0.0, 0.0]", "b_at = [1, 0]", &["link.1.length:", "use a hinge"]),
    ("b_at = [0.0, 0.0]", "stiffness = 3", &[":17: link.1.stiffness:", "only a spring"]),
    ("b_at = [0.0, 0.0]\n", "b_at = [0.0, ", &[":17: b_at:", "truncated"]),
    ("[[link]]", "[[body]]\nname = \"bob\"\n[[link]]", &[":15: body.bob.name:", "duplicate name", "rename"]),
    ("[[link]]", "[material.ice]\nrestitution = 1.2\n[[link]]", &[":15: material.ice.restitution:", "0 to 1"]),
    ("[[link]]", "[material.a]\n[material.A]\n[[link]]", &[":15: material.A:", "duplicate name"]),
    ("[[link]]", "[solver]\nsubsteps = 2.5\n[[link]]", &[":15: solver.substeps:", "whole number"]),
    ("[[link]]", "[solver]\nvelocity_passes = 1e6\n[[link]]", &[":15: solver.velocity_passes:", "256"]),
    ("[[link]]", "[world]\nwalls = [[0, 0], [0, 1]]\n[[link]]", &[":15: world.walls:", "opposite corners"]),
    ("[[link]]", "[world]\n[world]\n[[link]]", &[":15: `[world]`:", "twice"]),
    ("position = [1.0, 0.0]", "position = [1, 0", &[":10: position:", "`]` is missing"]),
    ("[[link]]", "[[link]", &[":14:", "header is not closed"]),
    ("material = \"steel\"", "material = \"steel", &[":11: material:", "close every bracket and quote"]),
    (
        "[[link]]",
        "[[prediction]]\nbody = 'bob'\nquantity = 'x'\nformula = 0\ntolerance = 5\n[[link]]",
        &["0.005 is 0.5 %"],
    ),
];

fn refusal(text: &str) -> String {
    let message = Scene::parse(text).err().unwrap_or_else(|| panic!("accepted:\n{text}")).to_string();
    assert_eq!(message.lines().count(), 1, "{message}");
    message
}

#[test]
fn each_mistake_is_located_and_has_a_remedy() {
    for (right, wrong, parts) in MISTAKES {
        assert_mentions(&refusal(&PENDULUM.replacen(right, wrong, 1)), parts);
    }
}

#[test]
fn an_odd_cell_count_is_refused() {
    assert_mentions(&refusal("format = 1\nkind = \"cloth\"\n[cloth]\ncells = 33"), &[":4: cloth.cells:", "even"]);
}

#[test]
fn a_file_without_keys_is_called_empty() {
    for text in ["", "\u{feff}", " \n# only a comment\n"] {
        assert_mentions(&refusal(text), &["empty", "format = 1"]);
    }
}

#[test]
fn a_saved_file_is_refused_wherever_it_is_cut() {
    let saved = Scene::parse(PENDULUM).unwrap().to_text();
    for length in 0..saved.trim_end().len() {
        let message = refusal(&saved[..length]);
        assert!(message.contains("truncated") || message.contains("empty"), "{message}");
    }
}

#[test]
fn lines_and_duplicates_are_found_across_a_large_file() {
    let bodies = "[[body]]\ncircle = 1\nposition = [0, 0]\n".repeat(5000);
    assert_mentions(&refusal(&format!("{HEAD}{bodies}mass = 0,5\n")), &[":15003: mass:"]);
    assert_mentions(&refusal(&format!("{HEAD}{bodies}mass = 0\n")), &[":15003: body.5000.mass:"]);
    assert_mentions(&refusal(&format!("{HEAD}[world]\n{bodies}[world]\n")), &[":15004: `[world]`", "twice"]);
    let sleep = "[solver]\nsleep = true\n";
    assert_mentions(&refusal(&format!("{HEAD}{sleep}{bodies}{sleep}")), &[":15005: `[solver]`", "twice"]);
}

/// Each is right by itself, and many define what another does.
const PARTS: &[&str] = &[
    "[world]\n",
    "[world]\ngravity = [0, -1]\n",
    "[world]\nwalls = [[-5, -5], [5, 5]]\n",
    "[[world]]\n",
    "[material]\n",
    "[material]\nice.density = 900\n",
    "[material]\nice = { density = 900 }\n",
    "[material.ice]\nfriction = 0\n",
    "[start]\n",
    "[start]\nlink = []\n",
    "[start.world]\n",
    "[[start.link]]\n",
    "[[plot]]\nof = 'total'\n",
    "[plot.y]\n",
];
const TOPS: &[&str] = &["", "", "world.gravity = [0, 0]\n", "world = {}\n", "plot = [{ of = 'total' }]\n"];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_large_file_is_taken_exactly_as_a_small_one(
        top in select(TOPS),
        parts in prop::collection::vec(select(PARTS), 2..4),
    ) {
        // Long comments make the file large, and leave the lines' numbers alone.
        let read = |padding: usize| {
            let body = format!("[[body]] #{}\ncircle = 1\nposition = [0, 0]\n", "-".repeat(padding)).repeat(2);
            Scene::parse(&format!("{HEAD}{top}{body}{}", parts.join(&body))).map(|scene| scene.to_text())
        };
        prop_assert_eq!(read(100_000), read(0));
    }
}

#[test]
fn the_limits_on_bodies_and_file_size_are_stated() {
    let limit = MAX_BODIES.to_string();
    assert_mentions(&refusal(&format!("{HEAD}{}", "[[body]]\n".repeat(MAX_BODIES + 1))), &["limit", &limit]);
    let desk = Desk::with("");
    std::fs::File::create(desk.path("huge.toml")).unwrap().set_len(200_000_001).unwrap();
    assert_mentions(&desk.fail("check huge.toml", 2), &["huge.toml", "200 MB"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_list_is_refused_in_100_mb_of_memory() {
    let desk = Desk::with(format!("{HEAD}title = [{}]\n", "1,".repeat(5_000_000)));
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -d 100000 && exec \"$0\" check \"$1\"", env!("CARGO_BIN_EXE_physics-lab")]);
    let output = shell.arg(desk.path("scene.toml")).output().unwrap();
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["scene.toml:3:", "longer than the limit"]);
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn text_in_a_code_page_is_not_guessed_at() {
    let desk = Desk::with([HEAD.as_bytes(), b"title = \"\xec\xff\xf7\"\n"].concat());
    assert_mentions(&desk.fail("check scene.toml", 2), &["scene.toml:3:", "UTF-8"]);
}
