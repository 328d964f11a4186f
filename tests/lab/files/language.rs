//! The command line in Russian.

use super::{Desk, PENDULUM, assert_mentions};

#[test]
fn the_language_is_english_unless_asked_for_before_or_after_the_command() {
    let desk = Desk::with(PENDULUM);
    let unasked = desk.command("list").env("LANG", "ru_RU.UTF-8").env("LANGUAGE", "ru").output().unwrap();
    assert!(String::from_utf8(unasked.stdout).unwrap() == desk.run("list --language en"));
    for call in ["--language ru list", "list --language ru", "--language=ru list"] {
        assert_mentions(&desk.run(call), &["pendulum", "Маятник"]);
    }
}

#[test]
fn help_has_no_english_but_what_is_typed() {
    let desk = Desk::with("");
    for call in ["--help", "run --help", "help check", "verify -h", "list --help", "help help"] {
        let help = desk.run(&format!("--language ru {call}"));
        let is_russian = |line: &&str| line.contains(|letter| ('а'..='я').contains(&letter));
        let english =
            help.lines().filter(|line| !line.is_empty() && !line.contains("physics-lab") && !is_russian(line));
        assert_eq!(english.collect::<Vec<_>>(), [""; 0], "{call}");
        assert_mentions(&help, &["Вызов:"]);
    }
}

#[test]
fn errors_are_russian_and_keep_their_status() {
    let desk = Desk::with(PENDULUM);
    for (arguments, status, part) in [
        ("run scene.toml", 2, "не указаны обязательные аргументы: --seconds"),
        ("run scene.toml --seconds 0,5", 2, "точкой, а не запятой: 0.5"),
        ("run scene.toml --seconds 1 --secnds", 2, "имели в виду «--seconds»"),
        ("check absent.toml", 2, "нет такого файла"),
        ("run scene.toml --seconds 1 --csv absent/x", 1, "не удалось записать absent/x"),
    ] {
        assert_mentions(&desk.fail(&format!("{arguments} --language ru"), status), &["ошибка: ", part]);
    }
}

#[test]
fn verify_is_russian_but_tables_and_saved_files_never_change() {
    let desk = Desk::with("");
    assert_mentions(&desk.run("verify atwood --language ru"), &["измерение", "м/с", "3 из 3"]);
    for call in ["run pendulum --seconds 0.1", "run pendulum --seconds 0.1 --csv table --save -"] {
        assert_eq!(desk.run(&format!("{call} --language ru")), desk.run(call));
    }
}
