use std::{fs, path::Path};

/// What only this folder may name.
const RESERVED: [&str; 16] = [
    "fs::",
    "File::",
    "OpenOptions",
    "rfd::",
    "directories::",
    "tempfile::",
    "same_file::",
    "sys_locale::",
    "ctrlc::",
    "path::absolute",
    "current_dir(",
    ".exists()",
    ".is_file()",
    ".is_dir()",
    ".canonicalize()",
    ".metadata()",
];

fn trespasses(path: &Path) -> Vec<String> {
    if path.ends_with("platform/desktop") || path.file_stem().unwrap().to_string_lossy().ends_with("tests") {
        return Vec::new();
    }
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| trespasses(&entry.unwrap().path())).collect();
    }
    let source = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let is_named = |name: &&&str| {
        code.match_indices(**name).any(|(at, _)| name.starts_with('.') || !code[..at].ends_with(char::is_alphanumeric))
    };
    RESERVED.iter().filter(is_named).map(|name| format!("{}: {name}", path.display())).collect()
}

#[test]
fn only_the_platform_touches_files_and_dialogs() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(trespasses(&source), [""; 0]);
    assert!(!trespasses(&source.join("platform/desktop/files.rs")).is_empty());
}
