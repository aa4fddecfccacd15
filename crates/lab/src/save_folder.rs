//! Where a Rust bot's saved data lasts from battle to battle.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use robosurf_api::{Blueprint, SaveFiles};
use xxhash_rust::xxh3::xxh3_64;

/// One bot's data folder. While it is open, no other battle can have it, in any process.
///
/// Give [`saved`](Self::saved) to the battle, and [`keep`](Self::keep) what the bot's standing holds afterwards.
#[derive(Debug)]
pub struct SaveFolder {
    path: PathBuf,
    files: SaveFiles,
    _lock: File,
}

impl SaveFolder {
    /// The name of that bot's folder. Each setting of its parameters has its own.
    pub fn name(bot: &Blueprint) -> String {
        let (name, written) = (bot.name(), bot.to_string());
        // Some file systems ignore case, and all limit a name's length.
        if written == name.to_lowercase() {
            format!("{name}.data")
        } else {
            format!("{name}-{:016x}.data", xxh3_64(written.as_bytes()))
        }
    }

    /// Waits for that bot's folder within `root`, and reads it. To open several, take them in the order of their names.
    pub fn open(root: &Path, bot: &Blueprint) -> io::Result<Self> {
        let (name, locks) = (Self::name(bot), root.join("locks"));
        fs::create_dir_all(&locks)?;
        let lock = (File::options().write(true).create(true).truncate(false))
            .open(locks.join(format!("{name}.lock")))?;
        lock.lock()?;
        let path = root.join(name);
        Ok(Self {
            files: Self::read(&path, bot)?,
            path,
            _lock: lock,
        })
    }

    /// The files in a bot's data folder, which may also be that of its jar. Nothing is locked or changed.
    pub fn read(folder: &Path, bot: &Blueprint) -> io::Result<SaveFiles> {
        let [first, second] = SaveFiles::NAMES.map(|name| read_file(&folder.join(name)));
        Ok(SaveFiles::read(bot.name(), [&first?, &second?]))
    }

    /// What the bot saved last.
    pub fn saved(&self) -> Option<&[u8]> {
        self.files.saved()
    }

    /// A line for each file that cannot be used.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let warning =
            |(name, why)| format!("{} is not used: {why}", self.path.join(name).display());
        self.files.refused().map(warning)
    }

    /// Writes a new save beside the last one, unless a newer robosurf has saved there.
    pub fn keep(self, bytes: &[u8]) -> io::Result<()> {
        let Some((which, contents)) = self.files.next(bytes) else {
            return Ok(());
        };
        fs::create_dir_all(&self.path)?;
        let mut file = File::create(self.path.join(SaveFiles::NAMES[which]))?;
        file.write_all(&contents)?;
        file.sync_all()
    }
}

/// No more of it than shows that it is too large.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    if path.try_exists()? {
        let enough = SaveFiles::MAX_FILE_BYTES as u64 + 1;
        File::open(path)?.take(enough).read_to_end(&mut contents)?;
    }
    Ok(contents)
}
