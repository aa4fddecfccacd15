//! The two files in which an engine keeps what a bot saved.

use xxhash_rust::xxh32::xxh32;

const MARK: &[u8] = b"robosurf-save";
const VERSION: u8 = 1;

/// What a bot's data folder holds. It is for engines, which do the reading and writing.
///
/// A robot cannot rename a file, so saves go to two files in turn. The newest whole save is never the one written over,
/// and a bot that is killed while saving keeps it.
///
/// A file is `robosurf-save`, a byte for the version, and three big-endian numbers of four bytes: a checksum of all that
/// follows it, a hash of the bot's name, and the number of the save. The bot's own bytes come last.
///
/// The checksum is XXH32, with the version as its seed. Every later version keeps that much, so that a damaged version
/// byte is never taken for a newer format.
#[derive(Clone, Debug, Default)]
pub struct SaveFiles {
    bot: u32,
    newest: Option<Save>,
    refused: [Option<BadSave>; 2],
}

#[derive(Clone, Debug)]
struct Save {
    /// Which of the two files it is in.
    file: usize,
    number: u32,
    bytes: Vec<u8>,
}

/// Why a file's save is not used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadSave {
    /// It is cut short or changed.
    #[error("it is damaged")]
    Damaged,
    /// Another bot or program wrote it.
    #[error("it is not a save of this bot")]
    Foreign,
    /// Its format is not known yet.
    #[error("a newer robosurf wrote it, so nothing is saved while it is there")]
    Newer,
    /// No save is this large.
    #[error("it is over 100,000 bytes")]
    Oversized,
}

impl SaveFiles {
    /// The files' names.
    pub const NAMES: [&str; 2] = ["save-a.bin", "save-b.bin"];
    /// The largest file, which is half of Robocode's quota.
    pub const MAX_FILE_BYTES: usize = 100_000;
    /// The most that a bot can save.
    pub const MAX_BYTES: usize = 99_000;

    /// Takes the contents of the files of the bot of that name. A missing file is an empty one.
    pub fn read(bot: &str, files: [&[u8]; 2]) -> Self {
        let mut read = Self {
            bot: xxh32(bot.as_bytes(), 0),
            ..Self::default()
        };
        for (file, contents) in files.into_iter().enumerate() {
            match read.parse(file, contents) {
                Ok(save) if save.number > read.last_number() => read.newest = Some(save),
                Err(why) if !contents.is_empty() => read.refused[file] = Some(why),
                _ => {}
            }
        }
        read
    }

    /// What the bot saved last, if any save is whole.
    pub fn saved(&self) -> Option<&[u8]> {
        Some(&self.newest.as_ref()?.bytes)
    }

    /// The name of each file that cannot be used, with the reason.
    pub fn refused(&self) -> impl Iterator<Item = (&'static str, BadSave)> {
        let named = Self::NAMES.into_iter().zip(self.refused);
        named.filter_map(|(name, why)| Some((name, why?)))
    }

    /// The file to write for the next save, as its place in [`Self::NAMES`], and its contents.
    ///
    /// There is none beside a newer robosurf's file. That one would take ours for the latest, or be written over in turn.
    pub fn next(&self, bytes: &[u8]) -> Option<(usize, Vec<u8>)> {
        if self.refused.contains(&Some(BadSave::Newer)) {
            return None;
        }
        let number = self.last_number().saturating_add(1);
        let body = [&self.bot.to_be_bytes(), &number.to_be_bytes(), bytes].concat();
        let checksum = xxh32(&body, VERSION.into());
        let contents = [MARK, &[VERSION], &checksum.to_be_bytes(), &body].concat();
        let file = self.newest.as_ref().map_or(0, |save| 1 - save.file);
        Some((file, contents))
    }

    fn last_number(&self) -> u32 {
        self.newest.as_ref().map_or(0, |save| save.number)
    }

    fn parse(&self, file: usize, contents: &[u8]) -> Result<Save, BadSave> {
        if contents.len() > Self::MAX_FILE_BYTES {
            return Err(BadSave::Oversized);
        }
        let rest = contents.strip_prefix(MARK).ok_or(BadSave::Foreign)?;
        let (&version, rest) = rest.split_first().ok_or(BadSave::Damaged)?;
        let (checksum, body) = split_number(rest)?;
        if version < VERSION || checksum != xxh32(body, version.into()) {
            return Err(BadSave::Damaged);
        }
        if version > VERSION {
            return Err(BadSave::Newer);
        }
        let (bot, rest) = split_number(body)?;
        if bot != self.bot {
            return Err(BadSave::Foreign);
        }
        let (number, bytes) = split_number(rest)?;
        Ok(Save {
            file,
            number,
            bytes: bytes.into(),
        })
    }
}

fn split_number(bytes: &[u8]) -> Result<(u32, &[u8]), BadSave> {
    let (number, rest) = bytes.split_first_chunk().ok_or(BadSave::Damaged)?;
    Ok((u32::from_be_bytes(*number), rest))
}
