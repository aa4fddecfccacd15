//! Robots in jars.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::{Build, Description, Name, Place};
use crate::folders::files;

/// The first year that a jar can hold. Reproducible builds give it to every file.
const NO_YEAR: u16 = 1980;
/// The largest jar that may lie within another.
const MAX_ENTRY_BYTES: u64 = 32 << 20;

pub(super) fn jars_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_jar = |path: &PathBuf| {
        path.extension()
            .is_some_and(|kind| kind.eq_ignore_ascii_case("jar"))
    };
    files(folder).into_iter().filter(is_jar)
}

/// The build of a name with a version, if it is in the jar that the rumble would store it in.
pub(super) fn named_for(name: Name, folder: &Path) -> Option<Build> {
    let jar = folder.join(format!("{}_{}.jar", name.class, name.version?));
    build_in(&jar, name)
}

pub(super) fn build_in(jar: &Path, name: Name) -> Option<Build> {
    builds_in(jar)
        .into_iter()
        .filter(|build| name.fits(build))
        .min_by_key(|build| build.is_team)
}

/// Its teams, and its classes that have a description. A jar that cannot be read has none.
pub(super) fn builds_in(jar: &Path) -> Vec<Build> {
    open(jar).map_or(Vec::new(), |archive| builds_of(archive, jar))
}

/// The same for a jar's bytes, which came out of the file `jar`.
pub(super) fn builds_within(bytes: &[u8], jar: &Path) -> Vec<Build> {
    ZipArchive::new(Cursor::new(bytes)).map_or(Vec::new(), |archive| builds_of(archive, jar))
}

/// One file out of a jar's bytes.
pub(crate) fn read_entry(jar: &[u8], entry: &str) -> io::Result<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(jar))?;
    let mut bytes = Vec::new();
    (archive.by_name(entry)?.take(MAX_ENTRY_BYTES + 1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_ENTRY_BYTES {
        let why = format!("{entry} has over {MAX_ENTRY_BYTES} bytes");
        return Err(io::Error::other(why));
    }
    Ok(bytes)
}

fn builds_of(mut archive: ZipArchive<impl Read + Seek>, jar: &Path) -> Vec<Build> {
    let entries: Vec<String> = archive.file_names().map(String::from).collect();
    let describe = |entry: String| {
        let (stem, kind) = entry.rsplit_once('.')?;
        let is_team = kind == "team";
        let is_robot =
            kind == "properties" && archive.index_for_name(&format!("{stem}.class")).is_some();
        if !is_team && !is_robot {
            return None;
        }
        let file = archive.by_name(&entry).ok()?;
        let date = file.last_modified().filter(|date| date.year() > NO_YEAR);
        let build =
            Description::read(file).build(stem.replace('/', "."), is_team, Place::Jar(jar.into()));
        Some(Build { date, ..build })
    };
    entries.into_iter().filter_map(describe).collect()
}

/// Whether it has a file for that class, described or not.
pub(super) fn holds_class(jar: &Path, class: &str) -> bool {
    let entry = format!("{}.class", class.replace('.', "/"));
    open(jar).is_some_and(|archive| archive.index_for_name(&entry).is_some())
}

fn open(jar: &Path) -> Option<ZipArchive<BufReader<File>>> {
    let file = jar.is_file().then(|| File::open(jar))?.ok()?;
    ZipArchive::new(BufReader::new(file)).ok()
}
