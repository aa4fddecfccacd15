//! Whether a jar is what its line says, by the rules of the rumble's client.

use std::collections::HashMap;
use std::io::{self, Read, Seek};

use zip::ZipArchive;

use super::participants::Participant;

/// The most that a jar's classes may unpack to, in bytes.
const MAX_UNPACKED: u64 = 256 << 20;
const MAX_DESCRIPTION: u64 = 1 << 20;
/// How much of a file is searched for the start of a web page.
const HEAD_BYTES: u64 = 512;
const CLASS_MAGIC: [u8; 4] = [0xca, 0xfe, 0xba, 0xbe];

pub(super) fn check(mut jar: impl Read + Seek, participant: &Participant) -> Result<(), String> {
    let mut head = Vec::new();
    (jar.by_ref().take(HEAD_BYTES).read_to_end(&mut head)).map_err(|why| why.to_string())?;
    let text = String::from_utf8_lossy(&head);
    if text.trim_start_matches('\u{feff}').trim().starts_with('<') {
        return Err("it is an HTML page, not a jar".into());
    }
    let mut jar = ZipArchive::new(jar).map_err(|why| format!("it is not a whole jar: {why}"))?;
    check_name(&mut jar, participant)?;
    check_classes(&mut jar)
}

/// A robot's description must give the line's class and version, and a team's its version.
fn check_name(
    jar: &mut ZipArchive<impl Read + Seek>,
    participant: &Participant,
) -> Result<(), String> {
    let (class, _) = participant.class_and_version();
    let stem = class.replace('.', "/");
    let mut describe = |ending: &str| {
        let file = jar.by_name(&format!("{stem}.{ending}")).ok()?;
        java_properties::read(file.take(MAX_DESCRIPTION)).ok()
    };
    let value = |of: &HashMap<String, String>, key: &str| of.get(key).cloned().unwrap_or_default();
    let robot = describe("properties")
        .map(|it| [value(&it, "robot.classname"), value(&it, "robot.version")].join(" "));
    let team = describe("team").map(|it| format!("{class} {}", value(&it, "team.version")));
    let names: Vec<_> = robot.into_iter().chain(team).collect();
    match names.first() {
        _ if names.contains(&participant.name) => Ok(()),
        Some(other) => Err(format!("the jar holds `{other}`")),
        None => Err(format!("the jar has no readable {stem}.properties")),
    }
}

/// The client drops a jar whose classes it cannot read. Reading one to its end checks its checksum.
fn check_classes(jar: &mut ZipArchive<impl Read + Seek>) -> Result<(), String> {
    let classes = jar.file_names().filter(|name| name.ends_with(".class"));
    let mut room = MAX_UNPACKED;
    for name in classes.map(String::from).collect::<Vec<_>>() {
        let mut read = || {
            let (mut class, mut magic) = (jar.by_name(&name)?.take(room), [0; 4]);
            class.read_exact(&mut magic)?;
            io::copy(&mut class, &mut io::sink())?;
            io::Result::Ok((magic, class.limit()))
        };
        match read().map_err(|why| format!("its {name} is damaged: {why}"))? {
            (_, 0) => return Err(format!("its classes exceed {} MiB", MAX_UNPACKED >> 20)),
            (CLASS_MAGIC, left) => room = left,
            _ => return Err(format!("its {name} is not a class")),
        }
    }
    Ok(())
}
