//! Which crate may use which, and that no crate's screens and features import each other in a ring.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each library crate, and the others that it may use. The app may use them all.
const MAY_USE: [(&str, &[&str]); 15] = [
    ("downloads", &[]),
    ("desktop", &["view", "widgets", "media"]),
    ("web", &["player", "view", "widgets", "game"]),
    ("player", &["view", "widgets", "game", "sample", "arena", "core", "media"]),
    ("view", &["widgets", "game", "sample", "arena", "core", "media"]),
    ("widgets", &["media"]),
    ("mugen", &["project", "game", "arena", "core", "media"]),
    ("import", &["recognise", "sample", "project", "core", "media"]),
    ("recognise", &["sample", "media"]),
    ("game", &["sample", "arena", "core", "media"]),
    ("sample", &["core", "media"]),
    ("project", &["game", "arena", "core", "media"]),
    ("arena", &["core", "media"]),
    ("core", &["media"]),
    ("media", &[]),
];

/// Only the desktop crate may use these.
const DEVICE_LIBRARIES: [&str; 6] = ["minifb", "cpal", "gilrs", "alsa", "x11rb", "arboard"];

/// For each top-level module, the others that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

/// Each file under `src`, with its path from there and its code. Comments and unit tests are left out.
fn sources(of_crate: &str) -> Vec<(PathBuf, String)> {
    let src = Path::new(ROOT).join("crates").join(of_crate).join("src");
    let (mut pending, mut found) = (vec![src.clone()], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            found.push((path.strip_prefix(&src).unwrap().to_owned(), code.join("\n")));
        }
    }
    found
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The first name of each path that `code` starts with: `a` and `c` for `{a::b, c::{d, e}}`.
fn first_names(code: &str) -> Vec<&str> {
    let (mut depth, mut starts) = (0, vec![code]);
    for (at, letter) in code.char_indices().filter(|_| code.starts_with('{')) {
        match letter {
            '{' => depth += 1,
            '}' if depth == 1 => break,
            '}' => depth -= 1,
            ',' if depth == 1 && !code[at + 1..].trim_start().starts_with('}') => starts.push(&code[at..]),
            _ => {}
        }
    }
    starts.into_iter().filter_map(|start| words(start).next()).collect()
}

fn imports(sources: &[(PathBuf, String)]) -> Imports {
    let mut module_of = BTreeMap::new();
    for (_, lib) in sources.iter().filter(|(path, _)| path == Path::new("lib.rs")) {
        for export in lib.split("pub use ").skip(1).filter_map(|rest| rest.split(';').next()) {
            let mut names = words(export).filter(|&word| word != "self" && word != "crate");
            let module = names.next().unwrap();
            module_of.extend(names.map(|name| (name, module)));
        }
    }
    let mut imports = Imports::new();
    for (path, code) in sources {
        let path = path.with_extension("");
        let module: Vec<&str> = path.iter().filter_map(|name| name.to_str()).filter(|&name| name != "mod").collect();
        let roots = ["crate::".to_owned(), "super::".repeat(module.len())];
        let names = roots
            .iter()
            .flat_map(|root| code.match_indices(root.as_str()))
            .flat_map(|(at, root)| first_names(&code[at + root.len()..]));
        let used = names.map(|name| *module_of.get(name).unwrap_or(&name)).filter(|&used| used != module[0]);
        imports.entry(module[0].to_owned()).or_default().extend(used.map(str::to_owned));
    }
    imports
}

/// Modules that each import the next, the last of which is the first again.
fn ring(mut imports: Imports) -> Option<Vec<String>> {
    // A module that imports none of those that are left is on no ring.
    while let Some(leaf) = imports.keys().find(|&module| imports[module].iter().all(|used| !imports.contains_key(used)))
    {
        imports.remove(&leaf.clone());
    }
    let mut trail = vec![imports.keys().next()?.clone()];
    loop {
        let next = imports[trail.last()?].iter().find(|&used| imports.contains_key(used))?.clone();
        if let Some(start) = trail.iter().position(|module| *module == next) {
            return Some([&trail[start..], &[next]].concat());
        }
        trail.push(next);
    }
}

#[test]
fn no_modules_import_each_other_in_a_ring() {
    for name in ["app", "player", "view", "widgets", "desktop"] {
        let imports = imports(&sources(name));
        assert!(imports.values().any(|used| !used.is_empty()), "no import was found in {name}");
        assert_eq!(ring(imports), None, "in {name}");
    }
}

#[test]
fn a_ring_is_found_through_groups_super_and_re_exports() {
    let ring_with = |last: &str| {
        let files = [
            ("lib.rs", "pub use b::{Bee, Hive};"),
            ("a.rs", "use crate::{d::{c, Thing}, Hive};"),
            ("b/inner.rs", "fn f() { super::super::c::g() }"),
            ("c/mod.rs", last),
        ];
        ring(imports(&files.map(|(path, code)| (path.into(), code.into())))).map(|ring| ring.join(" "))
    };
    assert_eq!(ring_with("use super::a::Ant;").as_deref(), Some("a b c a"));
    assert_eq!(ring_with("use self::a::Ant;"), None);
}

#[test]
fn the_context_knows_no_feature_and_only_launch_knows_the_list_of_commands() {
    let imports = imports(&sources("app"));
    assert_eq!(Vec::from_iter(&imports["context"]), ["draft", "files"]);
    let users = imports.iter().filter(|(_, used)| used.contains("commands")).map(|(module, _)| module);
    assert_eq!(Vec::from_iter(users), ["launch"]);
}

#[test]
fn each_crate_uses_only_what_it_may() {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(ROOT).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    assert_eq!(packages.len(), MAY_USE.len() + 1, "a new crate needs a line in MAY_USE");
    for package in packages {
        let name = package["name"].as_str().unwrap().trim_start_matches("vscc-");
        let allowed = MAY_USE.iter().find(|(user, _)| *user == name).map(|(_, allowed)| allowed);
        for dependency in package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev") {
            let used = dependency["name"].as_str().unwrap();
            let is_allowed = match used.strip_prefix("vscc-") {
                Some(ours) => name == "vscc" || allowed.is_some_and(|allowed| allowed.contains(&ours)),
                None => name == "desktop" || !DEVICE_LIBRARIES.contains(&used),
            };
            assert!(is_allowed, "{name} may not use {used}");
        }
    }
}

#[test]
fn the_player_and_the_view_use_no_files_threads_or_clocks() {
    for (path, code) in ["player", "view"].into_iter().flat_map(sources) {
        let forbidden = words(&code).find(|word| ["fs", "thread", "rayon", "Instant", "SystemTime"].contains(word));
        assert_eq!(forbidden, None, "in {}", path.display());
    }
}

#[test]
fn the_desktop_takes_only_the_mixer_from_the_view() {
    for (path, code) in sources("desktop") {
        let taken = code.split("vscc_view::").skip(1).flat_map(first_names);
        taken.for_each(|name| assert!(["Mixer", "Sound"].contains(&name), "{name} in {}", path.display()));
    }
}
