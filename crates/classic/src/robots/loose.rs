//! Robots that lie in a folder as class files.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use robosurf_relay::{ClassFile, property_line};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::{Build, Description, Place};
use crate::folders::{file_name, files};

/// A larger file is taken for no class.
const MAX_CLASS_BYTES: u64 = 16 << 20;
/// No robot is further from Robocode's own classes. The limit ends a circle of superclasses.
const MAX_ANCESTORS: usize = 32;

/// The file of that kind for a class, such as `pkg/Bot.properties` for `pkg.Bot`.
pub(super) fn file_of(folder: &Path, class: &str, kind: &str) -> PathBuf {
    folder.join(entry(class, kind))
}

pub(super) fn entry(class: &str, kind: &str) -> String {
    format!("{}.{kind}", class.replace('.', "/"))
}

/// The class or team of that name, if `folder` has one.
pub(crate) fn build(folder: &Path, class: &str) -> Option<Build> {
    let has = |kind| is_class_name(class) && file_of(folder, class, kind).is_file();
    let is_team = !has("class");
    if is_team && !has("team") {
        return None;
    }
    let description = describe(folder, class, if is_team { "team" } else { "properties" });
    Some(description.build(class.into(), is_team, Place::Loose(folder.into())))
}

/// All the robots in `folder` and its packages.
pub(super) fn builds_in(folder: &Path) -> Vec<Build> {
    let (mut builds, mut packages) = (Vec::new(), vec![String::new()]);
    // Links can lead in a circle.
    let mut visited = HashSet::new();
    while let Some(package) = packages.pop() {
        let within = folder.join(package.replace('.', "/"));
        if !within.canonicalize().is_ok_and(|real| visited.insert(real)) {
            continue;
        }
        let inner = files(&within).into_iter().filter(|path| path.is_dir());
        let inner = inner
            .map(|path| file_name(&path))
            .filter(|name| is_identifier(name));
        packages.extend(inner.map(|name| format!("{package}{name}.")));
        let robots = classes_in(folder, &package).filter(|class| is_robot(folder, class));
        builds.extend(robots.filter_map(|class| build(folder, &class)));
    }
    builds
}

/// A jar of the robot's description, and of the classes of every package that it reaches.
pub(super) fn pack(folder: &Path, class: &str) -> io::Result<Vec<u8>> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));

    // Robocode takes nothing in a jar for a robot unless it is described.
    let Description(mut description) = describe(folder, class, "properties");
    description.insert("robot.classname".into(), class.into());
    jar.start_file(entry(class, "properties"), stored())?;
    for (key, value) in BTreeMap::from_iter(description) {
        jar.write_all(property_line(&key, &value).as_bytes())?;
    }

    for (class, bytes) in reached_classes(folder, class) {
        jar.start_file(entry(&class, "class"), stored())?;
        jar.write_all(&bytes)?;
    }
    Ok(jar.finish()?.into_inner())
}

/// Adds the files of a data folder to a packed robot.
pub(super) fn add_data(jar: Vec<u8>, class: &str, data: Option<&Path>) -> io::Result<Vec<u8>> {
    let mut jar = ZipWriter::new_append(Cursor::new(jar))?;
    for file in data
        .into_iter()
        .flat_map(files)
        .filter(|file| file.is_file())
    {
        jar.start_file(
            format!("{}/{}", entry(class, "data"), file_name(&file)),
            stored(),
        )?;
        io::copy(&mut File::open(file)?, &mut jar)?;
    }
    Ok(jar.finish()?.into_inner())
}

/// A fixed date makes the same classes the same jar.
pub(super) fn stored() -> SimpleFileOptions {
    SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::default())
}

/// Whole packages are taken, since a robot can put a class's name together as it runs.
fn reached_classes(folder: &Path, robot: &str) -> BTreeMap<String, Vec<u8>> {
    let mut classes = BTreeMap::new();
    let mut unread = vec![package_of(robot).to_owned()];
    let mut reached = HashSet::<String>::from_iter(unread.clone());
    while let Some(package) = unread.pop() {
        for class in classes_in(folder, &package) {
            let Some(bytes) = read_class(folder, &class) else {
                continue;
            };
            for mentioned in ClassFile::read(&bytes).iter().flat_map(mentioned_classes) {
                let package = package_of(&mentioned);
                if !reached.contains(package) && file_of(folder, &mentioned, "class").is_file() {
                    reached.insert(package.into());
                    unread.push(package.into());
                }
            }
            classes.insert(class, bytes);
        }
    }
    classes
}

/// Whatever in its constants could name a class: alone, or in a descriptor such as `(I[Lpkg/Wave;)V`.
fn mentioned_classes(class: &ClassFile) -> impl Iterator<Item = String> {
    let in_descriptor =
        |part| str::trim_start_matches(part, |c| "()[BCDFIJSZ".contains(c)).strip_prefix('L');
    let parts = class.texts().flat_map(|text| text.split([';', '<']));
    let names = parts
        .flat_map(move |part| [Some(part), in_descriptor(part)])
        .flatten();
    names
        .map(|name| name.replace('/', "."))
        .filter(|name| is_class_name(name))
}

/// Whether it is a class that Robocode can make a robot of.
fn is_robot(folder: &Path, class: &str) -> bool {
    let read = |class: &str| ClassFile::read(&read_class(folder, class)?).ok();
    let is_itself = |own: &ClassFile| own.name().replace('/', ".") == class;
    let Some(own) = read(class).filter(|own| is_itself(own) && !own.is_abstract()) else {
        return false;
    };
    let extends_a_robot = |ancestor: ClassFile| {
        let parent = ancestor.superclass().unwrap_or_default();
        parent.starts_with("robocode/") && parent.ends_with("Robot")
    };
    let ancestors = std::iter::successors(Some(own), |ancestor| read(ancestor.superclass()?));
    // One that only implements Robocode's interfaces is known by its description.
    !class.contains('$')
        && (ancestors.take(MAX_ANCESTORS).any(extends_a_robot)
            || describe(folder, class, "properties")
                .0
                .contains_key("robot.classname"))
}

/// The classes of a package, which is given as `pkg.` or empty.
fn classes_in(folder: &Path, package: &str) -> impl Iterator<Item = String> {
    let names = files(&folder.join(package.replace('.', "/"))).into_iter();
    names.filter_map(move |path| {
        let name = file_name(&path);
        let short = name
            .strip_suffix(".class")
            .filter(|short| is_identifier(short))?;
        Some(format!("{package}{short}"))
    })
}

fn read_class(folder: &Path, class: &str) -> Option<Vec<u8>> {
    let file = file_of(folder, class, "class");
    let metadata = fs::metadata(&file).ok()?;
    (metadata.is_file() && metadata.len() <= MAX_CLASS_BYTES).then(|| fs::read(file).ok())?
}

pub(super) fn describe(folder: &Path, class: &str, kind: &str) -> Description {
    let file = Some(file_of(folder, class, kind)).filter(|file| file.is_file());
    match file.and_then(|file| File::open(file).ok()) {
        Some(file) => Description::read(file),
        None => Description::read(io::empty()),
    }
}

/// `pkg.` for `pkg.Bot`.
fn package_of(class: &str) -> &str {
    &class[..class.rfind('.').map_or(0, |dot| dot + 1)]
}

fn is_class_name(name: &str) -> bool {
    name.split('.').all(is_identifier)
}

fn is_identifier(name: &str) -> bool {
    !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_alphanumeric() || "_$".contains(c))
}
