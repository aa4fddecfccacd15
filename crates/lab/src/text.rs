//! What the readers of both kinds of file share.

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use robosurf_api::{Battle, Entrant};

use crate::Error;

/// The largest `.battle` or `.rrc` file, in bytes.
const MAX_FILE_SIZE: usize = 1 << 20;

/// Turns a name in a file into an entrant, or says why it is unknown.
pub type Resolve<'a> = dyn FnMut(&str) -> Result<Entrant, String> + 'a;

/// The text of a file of at most `limit` bytes, in UTF-8 or UTF-16, with `\n` at the end of each line.
pub fn read_text(path: &Path, limit: usize) -> Result<String, Error> {
    read_at_most(path, limit, |text| Ok(text.into()))
}

/// Parses the text of a file, and puts its path before any complaint.
pub(crate) fn read<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, Error> {
    read_at_most(path, MAX_FILE_SIZE, parse)
}

pub(crate) fn read_at_most<T>(
    path: &Path,
    limit: usize,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, Error> {
    let refuse = |fault: String| Error::Input(format!("{}: {fault}", path.display()));
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot read it: {error}")))?;
    if bytes.len() > limit {
        return Err(refuse(format!(
            "it is larger than the limit of {limit} bytes"
        )));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        return Err(refuse("it is not text; save it as UTF-8".into()));
    }
    parse(&text.replace("\r\n", "\n").replace('\r', "\n")).map_err(refuse)
}

/// The start of a value, quoted for a message.
pub(crate) fn quoted(value: &str) -> String {
    match value.char_indices().nth(80) {
        Some((end, _)) => format!("`{}…`", &value[..end]),
        None => format!("`{value}`"),
    }
}

pub(crate) fn whole(value: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let number = value.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!(
            "must be a whole number from {} to {}, not {}",
            range.start(),
            range.end(),
            quoted(value)
        )
    })
}

/// The names in a comma-separated list. Commas also separate one bot's parameters, as in `a:x=1,y=2, b`.
pub(crate) fn names(list: &str) -> Result<Vec<String>, String> {
    let mut names: Vec<String> = Vec::new();
    for piece in list
        .split(',')
        .map(str::trim)
        .filter(|piece| !piece.is_empty())
    {
        match names.last_mut() {
            Some(bot) if piece.contains('=') && !piece.contains(':') && bot.contains(':') => {
                bot.extend([",", piece])
            }
            _ => names.push(piece.split_whitespace().collect::<Vec<_>>().join(" ")),
        }
    }
    if names.len() > Battle::MAX_BOTS {
        return Err(format!(
            "a battle takes 2 to {} bots, not {}",
            Battle::MAX_BOTS,
            names.len()
        ));
    }
    Ok(names)
}

/// The entrants of those names, or why each that is unknown is so.
pub(crate) fn resolve_all(
    names: &[String],
    resolve: &mut Resolve,
) -> Result<Vec<Entrant>, Vec<String>> {
    let (mut entrants, mut refusals) = (Vec::new(), Vec::new());
    for name in names {
        match resolve(name) {
            Ok(entrant) => entrants.push(entrant),
            Err(why) => refusals.push(why),
        }
    }
    if refusals.is_empty() {
        Ok(entrants)
    } else {
        Err(refusals)
    }
}

/// Names for a message, as in "`a`, `b` and `c`".
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a String>, last_word: &str) -> String {
    let names = Vec::from_iter(names.into_iter().map(|name| quoted(name)));
    match &names[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {last_word} {last}", most.join(", ")),
        _ => names.concat(),
    }
}
