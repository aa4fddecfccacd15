//! What to say of a name that stands for no robot, or for several.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use robosurf_api::EngineError;

use super::{Build, Name, jar};
use crate::folders::file_name;

/// How alike a known name must be to be suggested.
const LIKENESS: f64 = 0.7;

pub(super) fn unknown(name: Name, folders: &[PathBuf], known: &[Build]) -> EngineError {
    let typed = name.version.map_or(name.class.into(), |version| {
        format!("{} {version}", name.class)
    });
    let mut jars = folders.iter().flat_map(|folder| jar::jars_in(folder));
    let hint = jars
        .find(|jar| is_named_for(jar, name))
        .map(|jar| complaint(&jar, name))
        .or_else(|| {
            Some(format!(
                "did you mean `{}`?",
                nearest(name.class, &typed, known)?
            ))
        })
        .unwrap_or_else(|| "name the folder of its jar with --robots DIR".into());
    let places: Vec<_> = folders
        .iter()
        .map(|folder| folder.to_string_lossy())
        .collect();
    EngineError::Setup(format!(
        "there is no Java robot `{typed}` in {}; {hint}",
        places.join(" or ")
    ))
}

pub(super) fn ambiguous(name: Name, fitting: &[Build]) -> EngineError {
    let mut builds = Vec::from_iter(fitting);
    builds.sort_by_key(|build| Reverse(build.date));
    let choice = |build: &Build| match build.date {
        Some(date) => format!(
            "`{}{build}` of {}-{:02}-{:02}",
            name.folder,
            date.year(),
            date.month(),
            date.day()
        ),
        None => format!("`{}{build}`", name.folder),
    };
    let mut choices = Vec::from_iter(builds.into_iter().map(choice));
    choices.dedup();
    EngineError::Setup(format!(
        "the highest version of `{}` is not its latest, so name one: {}",
        name.class,
        choices.join(", ")
    ))
}

/// Whether it is called `CLASS_VERSION.jar`. A version that is not given tends to start with a digit.
fn is_named_for(jar: &Path, name: Name) -> bool {
    let stem = file_name(&jar.with_extension(""));
    let version = stem
        .strip_prefix(name.class)
        .and_then(|rest| rest.strip_prefix('_'));
    version.is_some_and(|version| match name.version {
        Some(wanted) => version == wanted,
        None => version.starts_with(|first: char| first.is_ascii_digit()),
    })
}

fn complaint(jar: &Path, name: Name) -> String {
    let file = file_name(jar);
    match jar::builds_in(jar)
        .iter()
        .find(|build| build.class == name.class)
    {
        Some(build) => format!("{file} calls its robot `{build}`"),
        None if jar::holds_class(jar, name.class) => {
            format!("{file} lacks {}.properties", name.class.replace('.', "/"))
        }
        None => format!("{file} is damaged, or holds another robot"),
    }
}

fn nearest(class: &str, typed: &str, known: &[Build]) -> Option<String> {
    let alike = |a: &str, b: &str| {
        strsim::normalized_damerau_levenshtein(&a.to_lowercase(), &b.to_lowercase())
    };
    let close = known
        .iter()
        .filter(|build| alike(&build.class, class) >= LIKENESS);
    let ranked = close.map(|build| {
        let name = build.to_string();
        ((alike(&build.class, class), alike(&name, typed)), name)
    });
    Some(
        ranked
            .reduce(|best, next| if next.0 > best.0 { next } else { best })?
            .1,
    )
}
