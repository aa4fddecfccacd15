//! `robosurf download`.

mod check;
mod fetch;
mod participants;

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{Cursor, Write as _};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result, ensure};
use robosurf_lab::Watcher;

use crate::failure::usage;
use crate::output::{self, count};
use crate::progress::Progress;
use fetch::{Client, Limits};
use participants::Participant;

/// Most jars are on one volunteer's server, so only this many are asked for at once.
const AT_ONCE: usize = 4;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// One of RoboWiki's participants pages, as you saved it
    participants: PathBuf,
    /// The folder for the jars
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

/// What became of one participant.
enum Fate {
    Downloaded,
    AlreadyThere,
    Failed(String),
}

pub(crate) fn run(args: Args) -> Result<()> {
    let participants = participants::read(&args.participants, &mut output::warn)?;
    let folder = &args.out;
    let is_writable = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    is_writable.map_err(|why| usage(format!("cannot write to {}: {why}", folder.display())))?;

    let fates = get_all(&participants, folder)?;
    let (mut downloaded, mut kept, mut failures) = (0u64, 0u64, String::new());
    for (participant, fate) in participants.iter().zip(&fates) {
        match fate {
            Fate::Downloaded => downloaded += 1,
            Fate::AlreadyThere => kept += 1,
            Fate::Failed(why) => writeln!(failures, "{}: {why}", participant.name)?,
        }
    }
    let failed = participants.len() as u64 - downloaded - kept;
    output::print(&format!(
        "{failures}{} downloaded, {kept} already there, {failed} failed",
        count(downloaded, "jar")
    ))?;
    // Some links are always dead, which is no failure of the command.
    ensure!(downloaded + kept > 0, "no jar could be had");
    Ok(())
}

/// Gives the fates in the participants' order.
fn get_all(participants: &[Participant], folder: &Path) -> Result<Vec<Fate>> {
    let client = Client::new(Limits::default());
    let queue = std::sync::Mutex::new(participants.iter().enumerate());
    let next = || queue.lock().ok()?.next();
    let (tell, hear) = mpsc::channel();
    let mut fates = Vec::new();
    thread::scope(|scope| {
        for tell in vec![tell; AT_ONCE] {
            let (client, next) = (&client, &next);
            let work = move || {
                while let Some((place, participant)) = next() {
                    let _ = tell.send((place, get(participant, folder, client)));
                }
            };
            (thread::Builder::new().spawn_scoped(scope, work)).context("cannot start a thread")?;
        }
        let mut progress = Progress::new(participants.len() as u64, "jars");
        for fate in hear {
            fates.push(fate);
            progress.progress(fates.len() as u64, participants.len() as u64);
        }
        anyhow::Ok(())
    })?;
    fates.sort_by_key(|(place, _)| *place);
    Ok(fates.into_iter().map(|(_, fate)| fate).collect())
}

fn get(participant: &Participant, folder: &Path, client: &Client) -> Fate {
    let path = folder.join(participant.file_name());
    let fate = if path.symlink_metadata().is_ok() {
        keep(participant, &path)
    } else {
        download(participant, &path, folder, client)
    };
    fate.unwrap_or_else(Fate::Failed)
}

/// A file that is there is never replaced, even if it is wrong.
fn keep(participant: &Participant, path: &Path) -> Result<Fate, String> {
    let jar = File::open(path).map_err(|why| why.to_string());
    jar.and_then(|jar| check::check(jar, participant))
        .map_err(|why| format!("{}: {why}; delete it to download it", path.display()))?;
    Ok(Fate::AlreadyThere)
}

/// The jar gets its name only when it is whole and sound.
fn download(
    participant: &Participant,
    path: &Path,
    folder: &Path,
    client: &Client,
) -> Result<Fate, String> {
    let from_link = |why| format!("{why} ({})", participant.link);
    let jar = client.get(&participant.link).map_err(from_link)?;
    check::check(Cursor::new(&jar), participant).map_err(from_link)?;
    let save = || {
        let create = |path: &Path| File::create_new(path);
        let mut draft = tempfile::Builder::new().make_in(folder, create)?;
        draft.write_all(&jar)?;
        draft.persist_noclobber(path).map_err(|it| it.error)
    };
    save().map_err(|why| format!("cannot write {}: {why}", path.display()))?;
    Ok(Fate::Downloaded)
}
