//! `cargo xtask listings`: the Rust in the last release's docs still compiles against today's crates.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;

use super::upgrades::UPGRADES;
use crate::shell::{self, command, root};
use crate::test::cargo_test;

/// The listings are kept in a file, as a clone may lack the history.
const RECORD: &str = "xtask/data/listings.md";
const RECORD_TITLE: &str =
    "# The last release's listings\n\n`cargo xtask listings --record COMMIT` wrote this file.\n";
/// Starts a page in that file.
const PAGE_MARK: &str = "\n## From ";

/// The tutorials build up one crate. These are the files that their listings go into, in order.
const TUTORIALS: [(&str, &[&str]); 2] = [
    (
        "docs/tutorial.md",
        &["main.rs", "movement.rs", "gun.rs", "main.rs"],
    ),
    (
        "docs/tutorial-2.md",
        &["precise.rs", "fitted.rs", "main.rs"],
    ),
];
/// This page's listing is the inside of a bot's `tick`.
const DRAWING_PAGE: &str = "docs/replay.md";
const DRAWING_START: &str =
    "use robosurf::api::*; fn tick(seen: &Observation, canvas: &mut Canvas)";

/// What listings use beside our own crates.
const OTHER_CRATES: [&str; 2] = ["tempfile", "wat"];

/// A crate that a reader of `page` would have.
struct Program {
    page: String,
    /// The source of each file, by its name.
    files: BTreeMap<&'static str, String>,
}

pub fn check() -> Result<()> {
    let programs = programs(released_pages()?)?;
    let libraries = libraries()?;
    let mut broken = Vec::new();
    for program in &programs {
        if !compiles(program, &libraries)? {
            eprintln!(
                "That was in a listing of the last release's {}\n",
                program.page
            );
            broken.push(program.page.as_str());
        }
    }
    ensure!(
        broken.is_empty(),
        "listings of the last release no longer compile: {}\nIf that is meant, give the upgrade step in \
         CHANGELOG.md, and its edit in xtask/src/release/upgrades.rs",
        broken.join(", ")
    );
    eprintln!(
        "All {} programs of the last release's docs compile.",
        programs.len()
    );
    Ok(())
}

/// Keeps the listings that the user docs have at `commit`, as those of the last release.
pub fn record(commit: &str) -> Result<()> {
    let mut record = RECORD_TITLE.to_owned();
    for path in shell::output(command("git ls-tree -r --name-only").arg(commit))?.lines() {
        if path.ends_with("README.md") || (path.starts_with("docs/") && path.ends_with(".md")) {
            let text = shell::output(command("git show").arg(format!("{commit}:{path}")))?;
            let blocks: String = listings(&text)
                .map(|it| format!("\n```rust\n{it}```\n"))
                .collect();
            if !blocks.is_empty() {
                record += &format!("{PAGE_MARK}{path}\n{blocks}");
            }
        }
    }
    Ok(fs::write(root().join(RECORD), record)?)
}

/// The listings of each page, by its path, after the upgrade steps.
fn released_pages() -> Result<BTreeMap<String, String>> {
    let record = fs::read_to_string(root().join(RECORD))?;
    let pages = record
        .split(PAGE_MARK)
        .skip(1)
        .filter_map(|it| it.split_once('\n'));
    let mut pages = pages
        .map(|(path, text)| (path.into(), text.into()))
        .collect();
    upgrade(&mut pages)?;
    Ok(pages)
}

fn upgrade(pages: &mut BTreeMap<String, String>) -> Result<()> {
    let on_one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let changelog = on_one_line(&fs::read_to_string(root().join("CHANGELOG.md"))?);
    for upgrade in UPGRADES {
        let (page, step) = (upgrade.page, on_one_line(upgrade.step));
        ensure!(
            !step.is_empty() && changelog.contains(&step),
            "CHANGELOG.md lacks the upgrade step for {page}: \"{step}\""
        );
        let text = (pages.get_mut(page)).with_context(|| format!("there was no page {page}"))?;
        for (old, new) in upgrade.edits {
            ensure!(text.contains(old), "{page} did not hold `{old}`");
            *text = text.replace(old, new);
        }
    }
    Ok(())
}

fn programs(mut pages: BTreeMap<String, String>) -> Result<Vec<Program>> {
    let mut programs = Vec::new();
    let mut files = BTreeMap::new();
    for (page, names) in TUTORIALS {
        let text = pages.remove(page).unwrap_or_default();
        let listings: Vec<_> = listings(&text).collect();
        ensure!(
            listings.len() == names.len(),
            "{page} has other listings than {names:?}"
        );
        for (&name, listing) in names.iter().zip(listings) {
            files.insert(name, listing.to_owned());
            if name == "main.rs" {
                let (page, files) = (page.to_owned(), files.clone());
                programs.push(Program { page, files });
            }
        }
    }
    for (page, text) in pages {
        programs.extend(listings(&text).map(|listing| Program {
            page: page.clone(),
            files: [("main.rs", completed(&page, listing))].into(),
        }));
    }
    Ok(programs)
}

fn listings(markdown: &str) -> impl Iterator<Item = &str> {
    let blocks = markdown.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| Some(block.strip_prefix("rust")?.split_once('\n')?.1))
}

/// A whole program. As in a doctest, a line may be hidden behind `# `, and `main` may be left out.
fn completed(page: &str, listing: &str) -> String {
    let lines = listing
        .lines()
        .map(|line| line.trim_start().strip_prefix("# ").unwrap_or(line));
    let code = lines.collect::<Vec<_>>().join("\n");
    if page == DRAWING_PAGE {
        format!("{DRAWING_START} {{ {code}\n}} fn main() {{}}")
    } else if code.contains("fn main(") {
        code
    } else {
        format!("fn main() -> impl std::process::Termination {{ {code}\n}}")
    }
}

/// Builds today's crates as the tests do, and gives each one's name and library.
fn libraries() -> Result<Vec<(String, PathBuf)>> {
    let mut build = cargo_test("--tests --no-run --message-format json-render-diagnostics");
    let mut libraries = Vec::new();
    for message in Message::parse_stream(shell::output(&mut build)?.as_bytes()) {
        if let Message::CompilerArtifact(built) = message?
            && built.target.is_lib()
            && !built.profile.test
            && (built.target.name.starts_with("robosurf")
                || OTHER_CRATES.contains(&built.target.name.as_str()))
        {
            libraries.push((built.target.name, built.filenames[0].clone().into()));
        }
    }
    Ok(libraries)
}

/// Calls the compiler itself, as a crate of its own would have Cargo check every dependency again.
fn compiles(program: &Program, libraries: &[(String, PathBuf)]) -> Result<bool> {
    let folder = tempfile::tempdir()?;
    for (name, source) in &program.files {
        fs::write(folder.path().join(name), source)?;
    }
    let mut rustc = command("rustc --edition 2024 --emit metadata --cap-lints allow --out-dir");
    rustc.arg(folder.path()).arg(folder.path().join("main.rs"));
    for (name, file) in libraries {
        rustc
            .arg("--extern")
            .arg(format!("{name}={}", file.display()));
    }
    let dependencies = libraries.first().and_then(|(_, file)| file.parent());
    rustc
        .arg("-L")
        .arg(dependencies.context("Cargo built no crate")?);
    Ok(rustc.status().context("cannot run `rustc`")?.success())
}
