//! What a robot's classes may mention.
//!
//! Since 1.11.2, Robocode refuses a class whose parents or constant pool reach outside an allowed list, whether or not
//! that code ever runs. The list here is a small part of Robocode's. It has no threads or reflection, and of files only
//! what reading one takes, so nothing on it inherits a refused member.

use std::collections::BTreeSet;
use std::fmt;

use crate::ClassFile;

/// Without their subpackages.
const PACKAGES: [&str; 9] = [
    "java/awt/geom",
    "java/lang",
    "java/math",
    "java/nio",
    "java/nio/charset",
    "java/util",
    "java/util/function",
    "robocode",
    "robocode/util",
];

/// Allowed, although their packages are not.
const CLASSES: [&str; 13] = [
    "java/awt/BasicStroke",
    "java/awt/Color",
    "java/awt/Graphics",
    "java/awt/Graphics2D",
    "java/awt/Paint",
    "java/awt/Polygon",
    "java/awt/Shape",
    "java/awt/Stroke",
    "java/io/File",
    "java/io/FileInputStream",
    "java/io/IOException",
    "java/io/PrintStream",
    "java/io/Serializable",
];

/// Refused with their nested classes, although their packages are allowed.
const REFUSED_CLASSES: [&str; 15] = [
    "java/lang/Class",
    "java/lang/ClassLoader",
    "java/lang/Compiler",
    "java/lang/Module",
    "java/lang/ModuleLayer",
    "java/lang/Process",
    "java/lang/ProcessBuilder",
    "java/lang/ProcessHandle",
    "java/lang/Runtime",
    "java/lang/SecurityManager",
    "java/lang/Thread",
    "java/lang/ThreadGroup",
    "java/util/Formatter",
    "java/util/Scanner",
    "java/util/ServiceLoader",
];

/// Robocode does not look for a class in the robot's jar if its name starts like this.
const RESERVED: [&str; 5] = [
    "java/",
    "javax/swing",
    "kotlin/",
    "net/sf/robocode",
    "robocode",
];

/// Why Robocode might not load a robot. It prints one line for each cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Refusal(BTreeSet<String>);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(String::as_str)).join("\n"))
    }
}

/// Holds all the class files of one robot to the rules of Robocode's sandbox, and to some stricter ones.
pub fn check_sandbox<'a>(class_files: impl IntoIterator<Item = &'a [u8]>) -> Result<(), Refusal> {
    let (mut classes, mut causes) = (Vec::new(), BTreeSet::new());
    for (place, bytes) in (1..).zip(class_files) {
        match ClassFile::read(bytes) {
            Ok(class) => classes.push(class),
            Err(_) => causes.extend([format!("class file {place} is damaged")]),
        }
    }
    let own: BTreeSet<&str> = classes.iter().map(ClassFile::name).collect();
    for class in &classes {
        let name = class.name().replace('/', ".");
        let uses = refused_uses(class, &own).into_iter();
        causes.extend(uses.map(|used| format!("{name} may not use {}", used.replace('/', "."))));
    }
    if causes.is_empty() {
        Ok(())
    } else {
        Err(Refusal(causes))
    }
}

fn refused_uses(class: &ClassFile, own: &BTreeSet<&str>) -> Vec<String> {
    let mut uses = Vec::new();
    if RESERVED.iter().any(|start| class.name().starts_with(start)) {
        uses.push("a name that is reserved for Java or Robocode".into());
    }
    if class.links_dynamically {
        uses.push("method handles or dynamic constants".into());
    }
    // Its superclass, its interfaces and the owners of its members are all among these.
    let mentioned = class.classes.iter().filter_map(|name| element_class(name));
    let refused = mentioned.filter(|name| !own.contains(name) && !allows_class(name));
    uses.extend(refused.map(String::from));
    let refused = class
        .members
        .iter()
        .filter(|(owner, member)| !allows_member(owner, member));
    uses.extend(refused.map(|(owner, member)| format!("{owner}.{member}")));
    uses
}

/// The class itself, or the one that an array holds. An array of numbers has none.
fn element_class(name: &str) -> Option<&str> {
    if name.starts_with('[') {
        name.trim_start_matches('[')
            .strip_prefix('L')?
            .strip_suffix(';')
    } else {
        Some(name)
    }
}

fn allows_class(name: &str) -> bool {
    let package = name.rsplit_once('/').map_or("", |(package, _)| package);
    let outermost = name.split_once('$').map_or(name, |(outer, _)| outer);
    CLASSES.contains(&name) || PACKAGES.contains(&package) && !REFUSED_CLASSES.contains(&outermost)
}

fn allows_member(owner: &str, member: &str) -> bool {
    match owner {
        "java/lang/System" => ["arraycopy", "currentTimeMillis", "nanoTime"].contains(&member),
        "java/io/File" => ["<init>", "length"].contains(&member),
        "java/io/FileInputStream" => ["<init>", "read", "close"].contains(&member),
        // Its constructors can open files.
        "java/io/PrintStream" => member != "<init>",
        _ => true,
    }
}
