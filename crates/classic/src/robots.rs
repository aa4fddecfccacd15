//! Finding the files of Java robots, so that a JVM is given no others.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use robosurf_api::EngineError;
use zip::ZipArchive;

use crate::robocode::{file_name, files};

/// How alike a known name must be to be suggested.
const LIKENESS: f64 = 0.7;

/// The jars, or the packages of loose classes, that hold the robot of that name. Earlier folders come first.
pub(crate) fn locate(name: &str, folders: &[&Path]) -> Result<Vec<PathBuf>, EngineError> {
    let bare = name.trim_end_matches('*');
    let class = bare.split(' ').next().unwrap_or_default();
    let stem = class.replace('.', "/");
    let as_loose_classes = |folder: &Path| {
        let packages = || files(folder).into_iter().filter(|path| path.is_dir() && !file_name(path).starts_with('.'));
        // A robot can use classes of any package.
        if folder.join(format!("{stem}.class")).is_file() { packages().collect() } else { Vec::new() }
    };
    let holds_it = |jar: &PathBuf| {
        entries(jar).iter().any(|entry| matches!(entry.strip_prefix(&stem), Some(".properties" | ".team")))
    };
    let is_named_for_it = |jar: &PathBuf| file_name(jar).starts_with(&format!("{class}_"));
    let by_file_name = |folder: &Path| {
        if bare == class {
            // Of all its versions, Robocode picks the highest.
            jars(folder).filter(is_named_for_it).filter(holds_it).collect()
        } else {
            jars(folder).filter(|jar| file_name(jar) == jar_of(bare)).collect()
        }
    };
    let by_content = |folder: &Path| jars(folder).filter(|jar| !is_named_for_it(jar)).filter(holds_it).collect();
    let (first, second): (Search, Search) =
        if name.ends_with('*') { (&as_loose_classes, &by_file_name) } else { (&by_file_name, &as_loose_classes) };
    let quick = folders.iter().flat_map(|folder| [(first, folder), (second, folder)]);
    let slow = folders.iter().rev().map(|folder| (&by_content as Search, folder));
    let mut found = quick.chain(slow).map(|(search, folder)| search(folder));
    let is_a_name = class.contains('.') && !name.contains([',', '/', '\\']);
    is_a_name.then(|| found.find(|files| !files.is_empty())).flatten().ok_or_else(|| unknown(name, folders))
}

type Search<'a> = &'a dyn Fn(&Path) -> Vec<PathBuf>;

fn unknown(name: &str, folders: &[&Path]) -> EngineError {
    let places: Vec<String> = folders.iter().map(|folder| folder.display().to_string()).collect();
    let likeness = |known: &str| {
        let compared = if name.contains(' ') { known } else { known.split(' ').next().unwrap_or(known) };
        strsim::normalized_damerau_levenshtein(&compared.to_lowercase(), &name.to_lowercase())
    };
    let known = folders.iter().flat_map(|folder| robots_in(folder)).map(|known| (likeness(&known), known));
    let hint = match known.filter(|(likeness, _)| *likeness >= LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, nearest)) => format!("did you mean `{nearest}`?"),
        None => "name the folder of its jar with --robots DIR".into(),
    };
    EngineError::Setup(format!("there is no Java robot `{name}` in {}; {hint}", places.join(" or ")))
}

/// The names that are worth suggesting.
fn robots_in(folder: &Path) -> Vec<String> {
    let (named, unnamed): (Vec<_>, Vec<_>) = jars(folder).partition(|jar| file_name(jar).contains('_'));
    let loose = files(folder).into_iter().flat_map(|package| {
        files(&package).into_iter().map(move |file| format!("{}/{}", file_name(&package), file_name(&file)))
    });
    let described = loose.chain(unnamed.iter().flat_map(|jar| entries(jar)));
    let classes = described.filter_map(|path| Some(path.strip_suffix(".properties")?.replace('/', ".")));
    named.iter().map(|jar| robot_in(jar)).chain(classes).collect()
}

fn jars(folder: &Path) -> impl Iterator<Item = PathBuf> {
    files(folder).into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "jar"))
}

/// `pkg.Bot_1.2.jar` for `pkg.Bot 1.2`.
fn jar_of(robot: &str) -> String {
    format!("{}.jar", robot.replace(' ', "_"))
}

/// `pkg.Bot 1.2` for `pkg.Bot_1.2.jar`. Classes and versions can both hold underscores, so this is a guess.
fn robot_in(jar: &Path) -> String {
    let name = file_name(&jar.with_extension(""));
    name.rsplit_once('_').map_or(name.clone(), |(class, version)| format!("{class} {version}"))
}

/// The paths in a jar; none if it is not one.
fn entries(jar: &Path) -> Vec<String> {
    let archive = File::open(jar).ok().and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
    archive.map(|archive| archive.file_names().map(String::from).collect()).unwrap_or_default()
}
