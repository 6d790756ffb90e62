//! Holds `src/` to the rings and layers that the tables in docs/architecture.md give.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const ARCHITECTURE: &str = include_str!("../docs/architecture.md");
/// What the core must be handed, as paths under `std`.
const SYSTEM: [&str; 7] = ["env", "fs", "net", "process", "thread", "time::Instant", "time::SystemTime"];
const TERMINAL: [&str; 5] = ["stdin(", "stdout(", "stderr(", "print!", "println!"];

/// A source file without its comments and tests.
struct Source {
    /// Such as `["protocol", "brain", "options"]`.
    module: Vec<String>,
    code: String,
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn is_declared_for_tests(parent: &str, name: &str) -> bool {
    let mut pairs = parent.lines().zip(parent.lines().skip(1));
    pairs.any(|(before, line)| line.ends_with(&format!("mod {name};")) && before.contains("(test"))
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let relative = path.strip_prefix(&root).unwrap().with_extension("");
        let module: Vec<String> = relative.iter().map(|part| part.to_string_lossy().into_owned()).collect();
        let is_for_tests = (1..module.len()).any(|depth| {
            let parent = root.join(module[..depth].join("/")).join("mod.rs");
            fs::read_to_string(parent).is_ok_and(|parent| is_declared_for_tests(&parent, &module[depth]))
        });
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let code = lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
        let is_layer = !is_for_tests && !["lib", "bin"].contains(&module[0].as_str());
        is_layer.then(|| Source { module: module.into_iter().filter(|part| part != "mod").collect(), code })
    };
    files_under(&root)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|it| it == "rs"))
        .filter_map(read)
        .collect()
}

/// The modules in the first column of the table under this heading.
fn listed(heading: &str) -> Vec<&'static str> {
    let section = ARCHITECTURE.split_once(heading).unwrap().1.split("\n## ").next().unwrap();
    let cells = section.lines().filter_map(|line| line.strip_prefix("| `")?.split(" |").next());
    cells.flat_map(|cell| cell.split(", ")).map(|name| name.trim_matches(['`', '/']).trim_end_matches(".rs")).collect()
}

/// Every path that begins with `root::`, with groups such as `a::{b, c::d}` spelt out, and without the root.
fn paths_from(code: &str, root: &str) -> Vec<String> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut paths = Vec::new();
    for (start, found) in code.match_indices(&format!("{root}::")) {
        if code[..start].ends_with(|letter| is_word(letter) || letter == ':') {
            continue;
        }
        let (mut groups, mut path) = (Vec::new(), String::new());
        for letter in code[start + found.len()..].chars() {
            match letter {
                '{' if path.is_empty() || path.ends_with(':') => groups.push(path.clone()),
                ',' | '}' if !groups.is_empty() => {
                    paths.push(std::mem::replace(&mut path, groups[groups.len() - 1].clone()));
                    groups.truncate(groups.len() - usize::from(letter == '}'));
                }
                _ if is_word(letter) || letter == ':' => path.push(letter),
                _ if groups.is_empty() => break,
                _ => {}
            }
        }
        paths.push(path);
    }
    paths.retain(|path| !path.is_empty() && !path.ends_with(':'));
    paths
}

/// The paths within the crate that a file names, each from the crate's root.
fn imports(source: &Source) -> Vec<Vec<String>> {
    let upward = paths_from(&source.code, "super").into_iter().map(|path| format!("super::{path}"));
    let from_here = upward.map(|path| format!("{}::{path}", source.module.join("::")));
    let resolve = |path: String| {
        let mut parts = Vec::new();
        path.split("::").for_each(|part| if part == "super" { _ = parts.pop() } else { parts.push(part.to_owned()) });
        parts
    };
    paths_from(&source.code, "crate").into_iter().chain(from_here).map(resolve).collect()
}

#[test]
fn paths_are_read_out_of_groups() {
    let code = "use std::{io, time::{Duration, Instant}};\nfn f() -> mystd::A { std::fs::read(x) }";
    assert_eq!(paths_from(code, "std"), ["io", "time::Duration", "time::Instant", "fs::read"]);
}

#[test]
fn each_layer_uses_only_those_listed_before_it() {
    let (layers, sources) = ([listed("## The core"), listed("## The hosts")].concat(), sources());
    let present: BTreeSet<_> = sources.iter().map(|source| source.module[0].as_str()).collect();
    assert_eq!(present, layers.iter().copied().collect(), "src/ and docs/architecture.md differ");
    let rank = |name: &str| layers.iter().position(|&layer| layer == name);
    let mut faults = BTreeSet::new();
    for source in &sources {
        for path in imports(source) {
            // What is no layer is one of the library's exports, which come after `api`.
            if rank(&path[0]).or(rank("api")) > rank(&source.module[0]) {
                faults.insert(format!("{} uses {}", source.module.join("::"), path[0]));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_core_leaves_the_system_to_the_hosts() {
    let (core, mut faults) = (listed("## The core"), Vec::new());
    for source in sources().iter().filter(|source| core.contains(&source.module[0].as_str())) {
        let paths = paths_from(&source.code, "std");
        let from_std = SYSTEM.into_iter().filter(|banned| paths.iter().any(|path| path.starts_with(banned)));
        let others = TERMINAL.into_iter().chain(["rayon::"]).filter(|banned| source.code.contains(banned));
        faults.extend(from_std.chain(others).map(|banned| format!("{} uses {banned}", source.module.join("::"))));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A module may use its parent's items. Those beside it in a folder must have an order.
#[test]
fn no_modules_of_a_folder_import_one_another_in_a_circle() {
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for source in sources() {
        for path in imports(&source) {
            if let Some(fork) = source.module.iter().zip(&path).position(|(own, other)| own != other) {
                uses.entry(source.module[..=fork].join("::")).or_default().insert(path[..=fork].join("::"));
            }
        }
    }
    // What uses nothing that is left, or is used by nothing that is left, is on no circle.
    while let Some(free) = uses.keys().find(|&name| {
        uses[name].iter().all(|used| !uses.contains_key(used)) || uses.values().all(|used| !used.contains(name))
    }) {
        uses.remove(&free.clone());
    }
    assert!(uses.is_empty(), "{uses:#?}");
}
