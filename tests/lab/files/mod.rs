//! Scene files, the command line and its tables.

mod command_line;
mod docs;
mod fixtures;
mod language;
mod lesson;
mod links;
mod messages;
mod outputs;
mod properties;
mod reading;
mod tables;
mod trust;

use std::{
    collections::HashMap,
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use tempfile::TempDir;

const HEAD: &str = "format = 1\nkind = \"bodies\"\n";
const PENDULUM: &str = r#"format = 1
kind = "bodies"
notes = """
Two
lines"""

[[body]]
name = "bob"
circle = 0.1
position = [1.0, 0.0]
material = "steel"
mass = 2.0

[[link]]
kind = "rod"
a = "bob"
b_at = [0.0, 0.0]
"#;

/// An empty folder in which to run the program.
struct Desk(TempDir);

impl Desk {
    /// It holds `scene.toml`.
    fn with(scene: impl AsRef<[u8]>) -> Self {
        let desk = Self(TempDir::new().unwrap());
        fs::write(desk.path("scene.toml"), scene).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are parted by spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_physics-lab"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Standard output of a call that must succeed.
    fn run(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// Standard error of a call that must end with this status.
    fn fail(&self, arguments: &str, status: i32) -> String {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
        message
    }
}

/// One column of a table.
fn column(table: &str, name: &str) -> Vec<String> {
    let rows = csv::Reader::from_reader(table.as_bytes()).into_deserialize::<HashMap<String, String>>();
    rows.map(|row| row.unwrap()[name].clone()).collect()
}

fn numbers(table: &str, name: &str) -> Vec<f64> {
    column(table, name).iter().map(|cell| cell.parse().unwrap()).collect()
}

#[track_caller]
fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}
