//! A saved participants page: lines of `pkg.Name version,URL`.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use crate::failure::usage;

/// The largest page, in bytes.
const MAX_PAGE_SIZE: usize = 16 << 20;
const MAX_PARTICIPANTS: usize = 10_000;

/// One entry of a rumble.
pub(super) struct Participant {
    /// `pkg.Name version`, in the few characters that the rumble allows. None of them can leave a folder.
    pub(super) name: String,
    pub(super) link: String,
}

impl Participant {
    fn parse(line: &str) -> Option<Self> {
        let (name, link) = line.split_once(',')?;
        let is_made_of = |text: &str, signs: &str| {
            (text.chars()).all(|it| it.is_ascii_alphanumeric() || signs.contains(it))
        };
        let [class, version] = name.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        (is_made_of(class, "_.") && is_made_of(version, "_.-")).then(|| Self {
            name: format!("{class} {version}"),
            link: link.trim().into(),
        })
    }

    pub(super) fn class_and_version(&self) -> (&str, &str) {
        self.name.split_once(' ').unwrap_or_default()
    }

    /// What the rumble's client calls its jar.
    pub(super) fn file_name(&self) -> String {
        format!("{}.jar", self.name.replace(' ', "_"))
    }
}

/// Reads the page as a browser saves it, its wiki text, or the bare list.
pub(super) fn read(path: &Path, warn: &mut dyn FnMut(&str)) -> Result<Vec<Participant>> {
    let page = robosurf_lab::read_text(path, MAX_PAGE_SIZE)?;
    let page = html_escape::decode_html_entities(&page);
    let path = path.display();
    let (mut participants, mut seen, mut strays) = (Vec::new(), HashSet::new(), Vec::new());
    for line in lists(&page).into_iter().flat_map(str::lines).map(str::trim) {
        match Participant::parse(line) {
            Some(entry) if seen.insert(entry.file_name()) => participants.push(entry),
            Some(entry) => warn(&format!("{path}: {} is listed again", entry.name)),
            None if line.is_empty() => {}
            None => strays.push(line),
        }
    }
    if !(1..=MAX_PARTICIPANTS).contains(&participants.len()) {
        return Err(usage(format!(
            "{path}: a participants page has 1 to {MAX_PARTICIPANTS} lines of `pkg.Name version,URL`, not {}",
            participants.len()
        )));
    }
    for line in strays {
        let start: String = line.chars().take(80).collect();
        warn(&format!("{path}: `{start}` is not `pkg.Name version,URL`"));
    }
    Ok(participants)
}

/// What stands between `<pre>` and `</pre>`, or else the whole text.
fn lists(page: &str) -> Vec<&str> {
    let blocks = page.split("<pre").skip(1).filter_map(|block| {
        let (_attributes, rest) = block.split_once('>')?;
        rest.split("</pre>").next()
    });
    let blocks: Vec<_> = blocks.collect();
    if blocks.is_empty() {
        vec![page]
    } else {
        blocks
    }
}
