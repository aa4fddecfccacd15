//! Finding the one build of a Java robot that a name stands for.

mod hint;
mod jar;
pub(crate) mod loose;
mod team;

use std::collections::{BTreeSet, HashMap};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::{fmt, fs, io};

use robosurf_api::EngineError;
use robosurf_relay::ClassFile;
use zip::{DateTime, ZipArchive};

use crate::robocode::numbers;
pub(crate) use jar::read_entry;
pub(crate) use team::MEMBER_PREFIX;

/// One build of a robot or a team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Build {
    pub class: String,
    pub version: Option<String>,
    pub is_team: bool,
    pub place: Place,
    /// When it was packed, if its jar says so. Loose files get a new date with every copy.
    pub date: Option<DateTime>,
}

/// Where a build's classes are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Jar(PathBuf),
    /// Loose in this robots folder.
    Loose(PathBuf),
}

impl Build {
    fn is_loose(&self) -> bool {
        matches!(self.place, Place::Loose(_))
    }
}

/// The name that Robocode gives it, which has a star if it is loose and no sample.
impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.class)?;
        if let Some(version) = &self.version {
            write!(f, " {version}")?;
        }
        if self.is_loose() && !self.class.starts_with("sample") {
            f.write_str("*")?;
        }
        Ok(())
    }
}

/// A name as it is typed: `[FOLDER/]CLASS[ VERSION][*]`.
#[derive(Clone, Copy, Debug)]
struct Name<'a> {
    /// With its last separator, or empty.
    folder: &'a str,
    class: &'a str,
    version: Option<&'a str>,
    wants_loose: bool,
}

impl<'a> Name<'a> {
    fn new(text: &'a str) -> Self {
        let (folder, robot) = text.split_at(text.rfind(path::is_separator).map_or(0, |at| at + 1));
        let bare = robot.trim().trim_end_matches('*');
        let (class, version) = bare.split_once(' ').unwrap_or((bare, ""));
        Self {
            folder,
            class: class.trim_end_matches('*'),
            version: Some(version.trim()).filter(|version| !version.is_empty()),
            wants_loose: robot.contains('*'),
        }
    }

    fn fits(&self, build: &Build) -> bool {
        build.class == self.class
            && (self.version.is_none() || self.version == build.version.as_deref())
    }
}

/// A robot or a team that is ready to be handed to Robocode.
#[derive(Debug)]
pub(crate) struct Robot {
    /// Its build's name, after the folder that was typed with it.
    pub name: String,
    /// Its class and version, as other robots hear of it.
    pub name_in_events: String,
    pub class: String,
    /// Robocode gives each jar a class path of its own, but one to all loose classes. So those are packed.
    jar: Jar,
    /// The files that a loose robot finds in its data folder. A jar holds its own.
    pub data: Option<PathBuf>,
    /// A team's members, in order. A robot has none.
    pub members: Vec<Arc<Robot>>,
}

#[derive(Debug)]
enum Jar {
    /// Read once, when first needed, so that rebuilding it changes nothing in a run under way.
    File(PathBuf, OnceLock<Vec<u8>>),
    Packed(Vec<u8>),
}

impl Jar {
    fn bytes(&self) -> io::Result<&[u8]> {
        match self {
            Self::Packed(bytes) => Ok(bytes),
            Self::File(path, kept) => match kept.get() {
                Some(bytes) => Ok(bytes),
                None => fs::read(path).map(|bytes| kept.get_or_init(|| bytes).as_slice()),
            },
        }
    }
}

impl Robot {
    pub fn new(name: String, build: Build) -> io::Result<Self> {
        let name_in_events = build.to_string().trim_end_matches('*').into();
        let Build { class, place, .. } = build;
        let (jar, data) = match place {
            Place::Jar(jar) => (Jar::File(jar, OnceLock::new()), None),
            Place::Loose(folder) => (
                Jar::Packed(loose::pack(&folder, &class)?),
                Some(loose::file_of(&folder, &class, "data")),
            ),
        };
        Ok(Self {
            name,
            name_in_events,
            class,
            jar,
            data,
            members: Vec::new(),
        })
    }

    /// The robot of that `build` in a jar that has no file of its own.
    fn packed(name: String, build: &Build, jar: Vec<u8>) -> Self {
        Self {
            name,
            name_in_events: build.to_string(),
            class: build.class.clone(),
            jar: Jar::Packed(jar),
            data: None,
            members: Vec::new(),
        }
    }

    pub fn is_team(&self) -> bool {
        !self.members.is_empty()
    }

    /// Whether its own class says that it is a droid.
    pub fn is_droid(&self) -> bool {
        let entry = format!("{}.class", self.class.replace('.', "/"));
        let bytes = self
            .jar
            .bytes()
            .and_then(|jar| jar::read_entry(jar, &entry));
        let class = bytes.ok().and_then(|bytes| ClassFile::read(&bytes).ok());
        class.is_some_and(|class| class.texts().any(|text| text == "robocode/Droid"))
    }

    /// A jar with all that it needs.
    pub fn export(&self) -> io::Result<Vec<u8>> {
        match &self.jar {
            Jar::File(..) => self.jar.bytes().map(Vec::from),
            Jar::Packed(jar) => loose::add_data(jar.clone(), &self.class, self.data.as_deref()),
        }
    }

    /// Fails if its jar cannot be read to the end, or a checksum is wrong. Java would load a garbled class.
    pub fn check_jar(&self) -> io::Result<()> {
        let mut archive = ZipArchive::new(io::Cursor::new(self.jar.bytes()?))?;
        for place in 0..archive.len() {
            io::copy(&mut archive.by_index(place)?, &mut io::sink())?;
        }
        Ok(())
    }

    pub fn write_jar(&self, target: &Path) -> io::Result<()> {
        fs::write(target, self.jar.bytes()?)
    }
}

/// The robots folders. It remembers what each name stood for, so that a run plays one build throughout.
#[derive(Debug)]
pub(crate) struct Library {
    /// The user's folders, which go before Robocode's own.
    folders: Vec<PathBuf>,
    robocode: PathBuf,
    /// The jars that names are tied to, which go before any folder.
    tied: HashMap<String, PathBuf>,
    found: HashMap<String, Arc<Robot>>,
    /// What the jars of each folder hold.
    packaged: HashMap<PathBuf, Vec<Build>>,
    /// The loose robots of each folder.
    loose: HashMap<PathBuf, Vec<Build>>,
}

impl Library {
    pub fn new(folders: Vec<PathBuf>, robocode: PathBuf, tied: HashMap<String, PathBuf>) -> Self {
        Self {
            folders,
            robocode,
            tied,
            found: HashMap::new(),
            packaged: HashMap::new(),
            loose: HashMap::new(),
        }
    }

    pub fn find(&mut self, text: &str) -> Result<Arc<Robot>, EngineError> {
        if let Some(robot) = self.found.get(text) {
            return Ok(Arc::clone(robot));
        }
        let name = Name::new(text);
        let refuse = |cause: &str| EngineError::Setup(format!("`{text}` {cause}"));
        let build = match self.tied.get(text) {
            Some(jar) => jar::build_in(jar, name)
                .ok_or_else(|| refuse(&format!("is not in {}", jar.display())))?,
            None => self.search(name)?,
        };
        let full_name = format!("{}{build}", name.folder);
        let robot = if build.is_team {
            let mut find_elsewhere = |member: &str| self.find_member(name.folder, member);
            team::read(full_name, &build, &mut find_elsewhere).map_err(|why| refuse(&why))?
        } else {
            Robot::new(full_name, build)
                .map_err(|error| refuse(&format!("cannot be read: {error}")))?
        };
        Ok(Arc::clone(
            self.found.entry(text.into()).or_insert(Arc::new(robot)),
        ))
    }

    /// A member that does not come with its team. Only a robot is read, so that no team can hold itself.
    fn find_member(&mut self, folder: &str, member: &str) -> Result<Arc<Robot>, String> {
        let text = format!("{folder}{member}");
        let build = self
            .search(Name::new(&text))
            .map_err(|error| error.to_string())?;
        if build.is_team {
            return Err("it is a team, and cannot be a member of another".into());
        }
        self.find(&text).map_err(|error| error.to_string())
    }

    /// The names of all robots and teams, in order.
    pub fn names(&mut self) -> Result<Vec<String>, EngineError> {
        check_folders(&self.folders)?;
        let builds = self.builds_in(&self.all_folders());
        Ok(BTreeSet::from_iter(builds.iter().map(Build::to_string))
            .into_iter()
            .collect())
    }

    fn search(&mut self, name: Name) -> Result<Build, EngineError> {
        let (folders, fallback) = if name.folder.is_empty() {
            (self.folders.clone(), vec![self.robocode.clone()])
        } else {
            (vec![name.folder.into()], Vec::new())
        };
        check_folders(&folders)?;
        let mut fitting = self.fitting(name, &folders);
        if fitting.is_empty() {
            fitting = self.fitting(name, &fallback);
        }
        choose(name, &fitting)?.ok_or_else(|| {
            let searched = [folders, fallback].concat();
            hint::unknown(name, &searched, &self.builds_in(&searched))
        })
    }

    fn fitting(&mut self, name: Name, folders: &[PathBuf]) -> Vec<Build> {
        let mut fitting = Vec::new();
        for folder in folders {
            // A full name need not open a rumble's thousand jars.
            match jar::named_for(name, folder) {
                Some(build) => fitting.push(build),
                None => fitting.extend(
                    self.packaged(folder)
                        .iter()
                        .filter(|build| name.fits(build))
                        .cloned(),
                ),
            }
            fitting.extend(loose::build(folder, name.class).filter(|build| name.fits(build)));
        }
        fitting
    }

    fn builds_in(&mut self, folders: &[PathBuf]) -> Vec<Build> {
        let mut builds = Vec::new();
        for folder in folders {
            builds.extend_from_slice(self.packaged(folder));
            let loose = self.loose.entry(folder.clone());
            builds.extend_from_slice(loose.or_insert_with(|| loose::builds_in(folder)));
        }
        builds
    }

    fn packaged(&mut self, folder: &Path) -> &[Build] {
        let builds = || {
            jar::jars_in(folder)
                .flat_map(|jar| jar::builds_in(&jar))
                .collect()
        };
        self.packaged.entry(folder.into()).or_insert_with(builds)
    }

    fn all_folders(&self) -> Vec<PathBuf> {
        self.folders
            .iter()
            .chain([&self.robocode])
            .cloned()
            .collect()
    }
}

/// The highest version, and of equals the first. A star prefers loose ones.
///
/// Authors number their versions as they please, so the highest is in doubt if a lower one was packed later.
fn choose(name: Name, fitting: &[Build]) -> Result<Option<Build>, EngineError> {
    let rank = |build: &&Build| {
        let version = build.version.clone().unwrap_or_default();
        let is_wanted = name.wants_loose && build.is_loose();
        (is_wanted, !build.is_team, numbers(&version), version)
    };
    let Some(highest) = fitting.iter().rev().max_by_key(rank) else {
        return Ok(None);
    };
    let is_later = |build: &Build| highest.date.is_some() && build.date > highest.date;
    let is_rival =
        |build: &Build| build.is_team == highest.is_team && build.version != highest.version;
    if fitting
        .iter()
        .any(|build| is_rival(build) && is_later(build))
    {
        return Err(hint::ambiguous(name, fitting));
    }
    Ok(Some(highest.clone()))
}

fn check_folders(folders: &[PathBuf]) -> Result<(), EngineError> {
    match folders.iter().find(|folder| !folder.is_dir()) {
        Some(missing) => Err(EngineError::Setup(format!(
            "there is no robots folder {}",
            missing.display()
        ))),
        None => Ok(()),
    }
}

/// A robot's or a team's description file. One that cannot be read says nothing.
struct Description(HashMap<String, String>);

impl Description {
    /// No real one is nearly as long.
    const MAX_BYTES: u64 = 1 << 20;

    fn read(file: impl io::Read) -> Self {
        let file = io::BufReader::new(file.take(Self::MAX_BYTES));
        Self(java_properties::read(file).unwrap_or_default())
    }

    fn build(&self, class: String, is_team: bool, place: Place) -> Build {
        let version = self.0.get(if is_team {
            "team.version"
        } else {
            "robot.version"
        });
        let version = version.map(|version| version.trim().to_owned());
        Build {
            class,
            version: version.filter(|version| !version.is_empty()),
            is_team,
            place,
            date: None,
        }
    }
}
