//! A `.team` file, and the members that it names.
//!
//! Each member is handed to Robocode in a jar of its own. So nested jars work, which Robocode before 1.11.2 cannot open.

use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;
use std::sync::Arc;

use robosurf_api::Battle;
use robosurf_relay::property_line;
use zip::{ZipArchive, ZipWriter};

use super::{Build, Description, Name, Place, Robot, jar, loose};

/// How the members' jars are named within a team that has been packed to travel.
pub(crate) const MEMBER_PREFIX: &str = "member-";

/// Finds a member among all robots, or says why it cannot.
type Search<'a> = dyn FnMut(&str) -> Result<Arc<Robot>, String> + 'a;

/// The team of that `build`. The error goes on from the team's name.
pub(super) fn read(name: String, build: &Build, elsewhere: &mut Search) -> Result<Robot, String> {
    let unreadable = |error: io::Error| format!("cannot be read: {error}");
    let (Description(description), bundle) = match &build.place {
        Place::Jar(path) => open_jar(path, &build.class).map_err(unreadable)?,
        Place::Loose(folder) => (loose::describe(folder, &build.class, "team"), Vec::new()),
    };
    let list = description.get("team.members").map_or("", String::as_str);
    let listed = Vec::from_iter(list.split(',').map(plain).filter(|it| !it.is_empty()));
    if !(1..Battle::MAX_BOTS).contains(&listed.len()) {
        let (count, most) = (listed.len(), Battle::MAX_BOTS - 1);
        return Err(format!(
            "names {count} members in team.members, and a team takes 1 to {most}"
        ));
    }
    let mut members: Vec<Arc<Robot>> = Vec::new();
    for member in &listed {
        let copied = listed[..members.len()].iter().position(|it| it == member);
        let beside = || beside_team(build, &bundle, Name::new(member)).map_err(unreadable);
        members.push(match copied {
            Some(first) => Arc::clone(&members[first]),
            None => match beside()? {
                Some(robot) => Arc::new(Robot {
                    name: format!("{}{}", Name::new(&name).folder, robot.name),
                    ..robot
                }),
                None => elsewhere(member)
                    .map_err(|why| format!("lacks its member `{member}`: {why}"))?,
            },
        });
    }
    let jar = pack(build, &members).map_err(unreadable)?;
    Ok(Robot {
        members,
        ..Robot::packed(name, build, jar)
    })
}

/// Team files write a version as `1.0`, `[1.0]` or `1.0*`.
fn plain(member: &str) -> String {
    member.trim().replace(['[', ']'], "")
}

/// The team's description, and the jars in which its members may be: its own without what it nests, and then those.
fn open_jar(path: &Path, class: &str) -> io::Result<(Description, Vec<Vec<u8>>)> {
    let bytes = fs::read(path)?;
    let description = jar::read_entry(&bytes, &loose::entry(class, "team"))?;
    let mut archive = ZipArchive::new(Cursor::new(&bytes))?;
    let (mut own, mut nested) = (ZipWriter::new(Cursor::new(Vec::new())), Vec::new());
    for place in 0..archive.len() {
        let file = archive.by_index_raw(place)?;
        let name = file.name().to_lowercase();
        let is_nested =
            (name.ends_with(".jar") || name.ends_with(".zip")) && !name.contains(".data/");
        if is_nested && nested.len() < Battle::MAX_BOTS {
            nested.push(jar::read_entry(&bytes, file.name())?);
        } else if !is_nested && !name.ends_with(".team") {
            own.raw_copy_file(file)?;
        }
    }
    nested.insert(0, own.finish()?.into_inner());
    Ok((Description::read(&description[..]), nested))
}

/// A member that comes with its team. It is known by its class, and its version only settles a tie.
fn beside_team(team: &Build, bundle: &[Vec<u8>], member: Name) -> io::Result<Option<Robot>> {
    let path = match &team.place {
        Place::Jar(path) => path,
        Place::Loose(folder) => {
            let build = loose::build(folder, member.class).filter(|build| !build.is_team);
            return build
                .map(|build| Robot::new(build.to_string(), build))
                .transpose();
        }
    };
    let described = describe_member(&bundle[0], member.class)?;
    let builds = bundle.iter().chain(&described).flat_map(|jar| {
        let builds = jar::builds_within(jar, path).into_iter();
        builds.map(move |build| (build, jar))
    });
    let of_class = builds.filter(|(build, _)| build.class == member.class && !build.is_team);
    let best = of_class.min_by_key(|(build, _)| !member.fits(build));
    Ok(best.map(|(build, jar)| Robot::packed(build.to_string(), &build, jar.clone())))
}

/// The team's `own` jar with a description of `class` added, if it has the class without one, as Robocode's samples do.
fn describe_member(own: &[u8], class: &str) -> io::Result<Option<Vec<u8>>> {
    let archive = ZipArchive::new(Cursor::new(own))?;
    let has = |kind| archive.index_for_name(&loose::entry(class, kind)).is_some();
    if !has("class") || has("properties") {
        return Ok(None);
    }
    let mut jar = ZipWriter::new_append(Cursor::new(own.to_vec()))?;
    jar.start_file(loose::entry(class, "properties"), loose::stored())?;
    jar.write_all(property_line("robot.classname", class).as_bytes())?;
    Ok(Some(jar.finish()?.into_inner()))
}

/// A jar of the whole team, with each member's jar nested in it, to play it elsewhere.
fn pack(team: &Build, members: &[Arc<Robot>]) -> io::Result<Vec<u8>> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    let names = Vec::from_iter(members.iter().map(|member| member.name_in_events.as_str()));
    jar.start_file(loose::entry(&team.class, "team"), loose::stored())?;
    jar.write_all(property_line("team.members", &names.join(",")).as_bytes())?;
    if let Some(version) = &team.version {
        jar.write_all(property_line("team.version", version).as_bytes())?;
    }
    for (place, member) in members.iter().enumerate() {
        if !members[..place].iter().any(|it| Arc::ptr_eq(it, member)) {
            jar.start_file(format!("{MEMBER_PREFIX}{place}.jar"), loose::stored())?;
            jar.write_all(&member.export()?)?;
        }
    }
    Ok(jar.finish()?.into_inner())
}
