//! Translates a bot's WebAssembly, adds the robot's own classes, checks them all, and packs them.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;

use robosurf_api::{Blueprint, Team};
use robosurf_relay::{RELAY_SOURCE, check_sandbox, property_line};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::choice::choose;
use super::error::Error;
use super::jdk::{self, Files, Project};
use super::looks::Looks;
use super::name::RobotName;

const SOURCES: [(&str, &str); 6] = [
    ("Archive", include_str!("../../java/Archive.java")),
    ("Brain", include_str!("../../java/Brain.java")),
    ("Painter", include_str!("../../java/Painter.java")),
    ("Pilot", include_str!("../../java/Pilot.java")),
    ("Relay", RELAY_SOURCE),
    ("Roll", include_str!("../../java/Roll.java")),
];
/// The oldest that a jar has been run on.
const ROBOCODE_VERSION: &str = "1.9.3.9";
/// A string constant holds 65,535 bytes, and takes up to two for one of ours.
const BYTES_PER_CONSTANT: usize = 30_000;
/// How every class file for Java 8 starts: the magic number, and version 52.0.
const JAVA_8_HEADER: [u8; 8] = [0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 52];

/// What a jar can have beside its bot. By default it has none of them.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// Its author, web page and colours.
    pub looks: Looks,
    /// The data that it loads until it has saved its own.
    pub saved: Vec<u8>,
    /// Makes it a team of that many copies of the bot. The robot of the team `NAME` is called `NAMEMember`.
    pub team: Option<usize>,
}

/// A robot jar that stock Robocode plays with its sandbox on.
#[derive(Clone, Debug)]
pub struct Jar {
    pub(super) name: RobotName,
    bytes: Vec<u8>,
}

impl Jar {
    /// Text in the first bytes of every jar made here, by which it can be told from another's.
    pub const MARK: &str = "Created-By: robosurf";

    /// Says so if there is no JDK to make a jar with. Ask this before the long build.
    pub fn check_tools() -> Result<(), Error> {
        jdk::check()
    }

    /// Makes the jar of `bot`, with its parameters as they are, and nothing of the program's other bots. The same input
    /// and JDK give the same bytes.
    ///
    /// `wasm` is from [`build_wasm`](crate::build_wasm), of a program that offers a bot of that name. `robocode_api`
    /// is Robocode's `libs/robocode.jar`, to compile against.
    pub fn new(
        name: &RobotName,
        bot: &Blueprint,
        wasm: &[u8],
        robocode_api: &Path,
    ) -> Result<Self, Error> {
        Self::with_extras(name, bot, &Extras::default(), wasm, robocode_api)
    }

    /// [`Jar::new`], with looks or saved data, or as a team.
    pub fn with_extras(
        name: &RobotName,
        bot: &Blueprint,
        extras: &Extras,
        wasm: &[u8],
        robocode_api: &Path,
    ) -> Result<Self, Error> {
        let robot = match extras.team {
            Some(members) => Self::check_team(name, members, bot)?,
            None => name.clone(),
        };
        let mut files = Self::files(&robot, bot, extras, wasm, robocode_api)?;
        if let Some(members) = extras.team {
            let list = vec![robot.to_string(); members].join(",");
            let description = team_file(name, &list, &extras.looks, bot);
            files.insert(name.path("team"), description.into());
        }
        Ok(Self {
            name: name.clone(),
            bytes: pack(&files)?,
        })
    }

    /// The name of that team's robot, or why there can be no such team. Ask this before the long build.
    pub fn check_team(
        name: &RobotName,
        members: usize,
        bot: &Blueprint,
    ) -> Result<RobotName, Error> {
        let team = Team::new(std::iter::repeat_n(bot.clone(), members));
        team.map_err(|error| Error::Usage(error.to_string()))?;
        name.of_member()
    }

    /// One robot's classes and description.
    fn files(
        name: &RobotName,
        bot: &Blueprint,
        Extras { looks, saved, .. }: &Extras,
        wasm: &[u8],
        robocode_api: &Path,
    ) -> Result<Files, Error> {
        if bot.is_droid() {
            return Err(Error::Usage(format!(
                "`{bot}` is a droid, which would see nothing in a jar of its own"
            )));
        }
        let mut project = Project::new(&name.inner_package())?;
        project.add_library(&fs::read(robocode_api)?)?;
        project.add_translation(&choose(bot, wasm)?)?;
        for (class, source) in SOURCES {
            project.add_source(class, source)?;
        }
        project.add_source("Shipped", &shipped_source(saved))?;
        add_robot(&mut project, name, looks)?;
        project.compile()?;

        let mut files = project.classes()?;
        check(&files)?;
        files.insert(name.path("properties"), properties(name, looks, bot).into());
        Ok(files)
    }

    /// The file's contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// The class that holds the data that a jar comes with.
///
/// A file would use up the robot's quota, and Robocode would copy it over the robot's own saves before each battle.
fn shipped_source(saved: &[u8]) -> String {
    let constant = |piece: &[u8]| {
        let escapes = piece.iter().map(|byte| format!("\\{byte:03o}"));
        format!(".concat(\"{}\")", String::from_iter(escapes))
    };
    let pieces = String::from_iter(saved.chunks(BYTES_PER_CONSTANT).map(constant));
    let charset = "java.nio.charset.StandardCharsets.ISO_8859_1";
    format!(
        "package robosurf;\nfinal class Shipped {{ static byte[] bytes() {{ return \"\"{pieces}.getBytes({charset}); }} }}"
    )
}

/// Adds the class that has the robot's name.
///
/// In its source any name could be taken for its own, as the package of `zz.zz` would. But an import is always read
/// from the top, and no robot's name has a `$`.
fn add_robot(project: &mut Project, name: &RobotName, looks: &Looks) -> Result<(), Error> {
    let RobotName { package, class, .. } = name;
    let inner = name.inner_package();
    let colours: Vec<String> = looks.colours.iter().map(u32::to_string).collect();
    let colours = colours.join(", ");
    project.add_source(
        "Base$",
        &format!("package {inner}; public abstract class Base$ extends Pilot {{ protected Base$() {{ super({colours}); }} }}"),
    )?;
    project.add_source(
        class,
        &format!(
            "package {package}; import {inner}.Base$; public class {class} extends Base$ {{}}"
        ),
    )
}

/// Holds the classes to what every rumble client can load.
fn check(classes: &Files) -> Result<(), Error> {
    if let Some((path, _)) = classes.iter().find(|it| !it.1.starts_with(&JAVA_8_HEADER)) {
        return Err(Error::Build(format!(
            "{path} is not a class of Java 8; try another JDK"
        )));
    }
    check_sandbox(classes.values().map(Vec::as_slice)).map_err(|refusal| {
        Error::Build(format!(
            "Robocode's sandbox would refuse the jar:\n{refusal}"
        ))
    })
}

fn properties(name: &RobotName, looks: &Looks, bot: &Blueprint) -> String {
    let class = format!("{}.{}", name.package, name.class);
    lines([
        ("robot.classname", Some(class.as_str())),
        ("robot.version", Some(&name.version)),
        ("robot.description", Some(bot.about())),
        ("robot.author.name", looks.author.as_deref()),
        ("robot.webpage", looks.webpage.as_deref()),
        ("robot.java.source.included", Some("false")),
        ("robocode.version", Some(ROBOCODE_VERSION)),
    ])
}

fn team_file(name: &RobotName, members: &str, looks: &Looks, bot: &Blueprint) -> String {
    lines([
        ("team.members", Some(members)),
        ("team.version", Some(&name.version)),
        ("team.description", Some(bot.about())),
        ("team.author.name", looks.author.as_deref()),
        ("team.webpage", looks.webpage.as_deref()),
        ("robocode.version", Some(ROBOCODE_VERSION)),
    ])
}

fn lines<const N: usize>(properties: [(&str, Option<&str>); N]) -> String {
    let line = |(key, value): (&str, Option<&str>)| Some(property_line(key, value?));
    properties.into_iter().filter_map(line).collect()
}

fn pack(files: &Files) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default());
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(
        "META-INF/MANIFEST.MF",
        options.compression_method(CompressionMethod::Stored),
    )?;
    write!(zip, "Manifest-Version: 1.0\r\n{}\r\n\r\n", Jar::MARK)?;
    for (path, bytes) in files {
        zip.start_file(path, options)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
