//! What a log needs to tell whether two runs played the same robots under the same conditions.

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use robosurf_api::EngineError;
use xxhash_rust::xxh3::xxh3_64;
use zip::ZipArchive;

use super::Classic;
use crate::robots::{MEMBER_PREFIX, read_entry};
use crate::timing::TurnTime;

pub(super) fn conditions(classic: &mut Classic) -> Result<BTreeMap<String, String>, EngineError> {
    let turn_ms = match classic.turn_time()? {
        TurnTime::Fixed(time) => (time.as_nanos() as f64 / 1e6).to_string(),
        TurnTime::Robocode => "robocode".into(),
    };
    // Only a running Robocode knows whether it has a sandbox.
    let jvm = classic.take_jvm(2)?;
    let sandbox = classic.jvm.insert(jvm).sandboxed;
    let conditions = [
        ("java", classic.host()?.java().version.to_string()),
        ("keep_data", classic.settings.keeps_data.to_string()),
        ("sandbox", sandbox.to_string()),
        ("turn_ms", turn_ms),
    ];
    Ok(conditions.map(|(key, value)| (key.into(), value)).into())
}

pub(super) fn fingerprint(classic: &Classic, robot: &str) -> Result<String, EngineError> {
    of_jar(&classic.robot_jar(robot)?, true)
        .map_err(|error| EngineError::Setup(format!("`{robot}` cannot be read: {error}")))
}

/// Hashes the name, size and checksum of each file, so that packing the same files again changes nothing. That
/// holds for the jars of a team's members too, if it `may_be_team`.
fn of_jar(jar: &[u8], may_be_team: bool) -> io::Result<String> {
    let mut archive = ZipArchive::new(Cursor::new(jar))?;
    let mut files = Vec::new();
    for place in 0..archive.len() {
        let file = archive.by_index_raw(place)?;
        if may_be_team && file.name().starts_with(MEMBER_PREFIX) && file.name().ends_with(".jar") {
            let member = of_jar(&read_entry(jar, file.name())?, false)?;
            files.push(format!("{} {member}", file.name()));
        } else if !file.is_dir() {
            files.push(format!("{} {} {}", file.name(), file.size(), file.crc32()));
        }
    }
    files.sort();
    Ok(format!("{:016x}", xxh3_64(files.join("\n").as_bytes())))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use zip::write::SimpleFileOptions;
    use zip::{DateTime, ZipWriter};

    use super::*;

    fn packed_in(year: u16, files: [(&str, &str); 2]) -> String {
        let date = DateTime::from_date_and_time(year, 1, 1, 0, 0, 0).unwrap();
        let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in files {
            let options = SimpleFileOptions::default().last_modified_time(date);
            jar.start_file(name, options).unwrap();
            jar.write_all(text.as_bytes()).unwrap();
        }
        of_jar(jar.finish().unwrap().get_ref(), true).unwrap()
    }

    #[test]
    fn a_fingerprint_follows_the_files_and_not_their_packing() {
        let first = packed_in(2020, [("A.class", "aim"), ("B.class", "run")]);
        assert_eq!(
            first,
            packed_in(2024, [("B.class", "run"), ("A.class", "aim")])
        );
        assert_ne!(
            first,
            packed_in(2020, [("A.class", "aim"), ("B.class", "ram")])
        );
        assert_ne!(
            first,
            packed_in(2020, [("A.class", "run"), ("B.class", "aim")])
        );
    }
}
