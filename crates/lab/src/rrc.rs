//! RoboRunner's `.rrc` files.

use std::collections::HashSet;
use std::mem;
use std::path::Path;

use robosurf_api::Battle;
use robosurf_physics::{Field, Rules};

use crate::text::{self, quoted, whole};
use crate::{Challenge, Error, Resolve, Style};

impl Challenge {
    /// Reads a `.rrc` file. `warn` is told of each line that has no effect, comments and blank lines apart.
    ///
    /// All the names that `resolve` refuses are in one error.
    pub fn read(
        path: &Path,
        resolve: &mut Resolve,
        warn: &mut dyn FnMut(&str),
    ) -> Result<Self, Error> {
        text::read(path, |text| {
            parse(path, text, resolve, &mut |fault| {
                warn(&format!("{}: {fault}", path.display()))
            })
        })
    }
}

type Line<'a> = (usize, &'a str);

fn parse(
    path: &Path,
    text: &str,
    resolve: &mut Resolve,
    warn: &mut dyn FnMut(&str),
) -> Result<Challenge, String> {
    let lines = (1..).zip(text.lines().map(str::trim));
    let lines: Vec<Line> = lines
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .collect();
    let (challenge, body) = header(&lines)?;
    let mut reader = Reader {
        challenge,
        sides: Vec::new(),
        group: String::new(),
        entry_lines: Vec::new(),
        refusals: Vec::new(),
        remarks: Vec::new(),
    };
    let (mut refusals, mut seen) = (Vec::new(), HashSet::new());
    for &(number, line) in body {
        let at_line = |text: String| format!("line {number}: {text}");
        let result = reader.take_line(number, without_comment(line), resolve);
        reader.remarks.drain(..).for_each(|it| warn(&at_line(it)));
        let unknown = reader
            .refusals
            .drain(..)
            .filter(|it| seen.insert(it.clone()));
        refusals.extend(unknown.map(at_line));
        if let Err(fault) = result {
            refusals.push(at_line(fault));
            break;
        }
    }
    if !refusals.is_empty() {
        return Err(refusals.join(&format!("\n{}: ", path.display())));
    }
    let origin = |number| format!("{}: line {number}", path.display());
    reader.challenge.origins = reader.entry_lines.iter().map(origin).collect();
    reader.finish()
}

/// What stands before a `#`. A group's name may hold a number, as in `Group #1 {`.
fn without_comment(line: &str) -> &str {
    let Some((text, comment)) = line.split_once('#') else {
        return line;
    };
    let is_number = comment.starts_with(|it: char| it.is_ascii_digit());
    if is_number && !text.contains('{') && comment.ends_with('{') {
        line
    } else {
        text.trim_end()
    }
}

/// Reads the title, style and rounds, and returns the lines after them.
fn header<'a>(lines: &'a [Line]) -> Result<(Challenge, &'a [Line<'a>]), String> {
    let (title, rest) = match lines {
        // The title was blank, or looked like a comment.
        [(_, first), (_, second), ..]
            if Style::within(without_comment(first)).is_some() && rounds(second).is_ok() =>
        {
            ("", lines)
        }
        [(_, title), rest @ ..] => (*title, rest),
        [] => ("", lines),
    };
    let [(style_line, style), (rounds_line, count), body @ ..] = rest else {
        return Err("a challenge starts with three lines: a title, a scoring style and the number of rounds".into());
    };
    let style = Style::within(without_comment(style)).ok_or_else(|| {
        format!(
            "line {style_line}: {} is not a scoring style; the styles are {}",
            quoted(style),
            Style::names()
        )
    })?;
    let rounds = rounds(count)
        .map_err(|fault| format!("line {rounds_line}: the number of rounds {fault}"))?;
    let (entries, groups, origins) = Default::default();
    Ok((
        Challenge {
            title: title.into(),
            style,
            rounds,
            field: Field::DUEL,
            rules: Rules::Classic,
            entries,
            groups,
            origins,
            is_drawn: false,
        },
        body,
    ))
}

fn rounds(line: &str) -> Result<u32, String> {
    let line = without_comment(line);
    let lower = line.to_ascii_lowercase();
    let (before, after) = lower
        .split_once("rounds")
        .or(lower.split_once("round"))
        .unwrap_or((&lower, ""));
    let number = format!(
        "{} {}",
        &line[..before.len()],
        &line[line.len() - after.len()..]
    );
    whole(number.trim(), 1..=Battle::MAX_ROUNDS)
}

struct Reader {
    challenge: Challenge,
    /// The width, then the height.
    sides: Vec<u32>,
    /// The name of the group that the next `}` closes.
    group: String,
    entry_lines: Vec<usize>,
    /// Why names in the latest line are unknown, and what in it has no effect.
    refusals: Vec<String>,
    remarks: Vec<String>,
}

impl Reader {
    fn take_line(
        &mut self,
        number: usize,
        line: &str,
        resolve: &mut Resolve,
    ) -> Result<(), String> {
        let no_effect = |reason| format!("{} has no effect: {reason}", quoted(line));
        if line.bytes().all(|byte| byte.is_ascii_digit()) {
            let Some(side) = ["width", "height"].get(self.sides.len()) else {
                self.remarks
                    .push(no_effect("the field's width and height are already set"));
                return Ok(());
            };
            self.sides.push(
                whole(line, Field::SIDES).map_err(|fault| format!("the field's {side} {fault}"))?,
            );
        } else if line == "}" {
            if !self.close_group() {
                self.remarks.push(no_effect("the group is empty"));
            }
        } else if line.contains(['{', '}']) {
            let name = line
                .strip_suffix('{')
                .or(line.strip_prefix('{'))
                .filter(|name| !name.contains(['{', '}']));
            let misplaced = || {
                format!(
                    "write `name {{`, each entry and `}}` on lines of their own, not {}",
                    quoted(line)
                )
            };
            self.group = name.ok_or_else(misplaced)?.trim().into();
        } else {
            self.take_entry(line, resolve)?;
            self.entry_lines.push(number);
        }
        Ok(())
    }

    fn take_entry(&mut self, line: &str, resolve: &mut Resolve) -> Result<(), String> {
        let Challenge { entries, style, .. } = &mut self.challenge;
        if self.entry_lines.len() == Challenge::MAX_ENTRIES {
            return Err(format!(
                "a challenge has at most {} entries",
                Challenge::MAX_ENTRIES
            ));
        }
        let mut names: Vec<String> = Vec::new();
        for name in text::names(line)? {
            match names.last() {
                Some(robot) if is_label(&name, robot, resolve) => {
                    let remark = format!(
                        "{} is taken for a label of {}",
                        quoted(&name),
                        quoted(robot)
                    );
                    self.remarks
                        .extend((!abbreviates(&name, robot)).then_some(remark));
                }
                _ => names.push(name),
            }
        }
        match (names.len(), text::resolve_all(&names, resolve)) {
            (_, Err(refusals)) => self.refusals = refusals,
            (0, _) => return Err(format!("{} names no opponent", quoted(line))),
            (2.., _) if *style == Style::MovementChallenge => {
                return Err(format!("{style} scores duels only, not {}", quoted(line)));
            }
            (_, Ok(opponents)) => entries.push(opponents),
        }
        Ok(())
    }

    /// Groups the entries since the last group, and says whether there were any.
    fn close_group(&mut self) -> bool {
        let Challenge {
            entries, groups, ..
        } = &mut self.challenge;
        let (name, members) = (
            mem::take(&mut self.group),
            groups.last().map_or(0, |(_, last)| last.end)..entries.len(),
        );
        let has_members = !members.is_empty();
        groups.extend(has_members.then_some((name, members)));
        has_members
    }

    fn finish(mut self) -> Result<Challenge, String> {
        self.close_group();
        let mut challenge = self.challenge;
        if challenge.entries.is_empty() {
            return Err("it names no opponents".into());
        }
        let side = |index: usize, default| self.sides.get(index).copied().unwrap_or(default);
        challenge.field =
            Field::new(side(0, 800), side(1, 600)).map_err(|error| error.to_string())?;
        for (entry, number) in self.entry_lines.iter().enumerate() {
            // Any entrant takes up as much room as the challenger will.
            let battle = challenge.battle(&challenge.entries[entry][0], entry, 0);
            battle
                .check()
                .map_err(|error| format!("line {number}: {error}"))?;
        }
        Ok(challenge)
    }
}

/// Whether `name` only labels the Java robot before it, as `ASP` does in `apv.Aspid 1.7, ASP`.
///
/// A misspelt bot must not pass for one, or a melee would become a duel.
fn is_label(name: &str, robot: &str, resolve: &mut Resolve) -> bool {
    let follows_java = robot.contains('.') && !robot.contains(':');
    if !follows_java || name.contains(['.', ':', '=', '*']) {
        return false;
    }
    let mut is_bot = |name: &str| !name.contains(' ') && resolve(name).is_ok();
    let looks_like_a_bot = name.starts_with(char::is_lowercase) || is_bot(&name.to_lowercase());
    !is_bot(name) && (abbreviates(name, robot) || !looks_like_a_bot)
}

/// Whether the label's letters and digits all come in the robot's name, in their order.
fn abbreviates(label: &str, robot: &str) -> bool {
    let (label, robot) = (label.to_lowercase(), robot.to_lowercase());
    let mut rest = robot.chars();
    let mut letters = label.chars().filter(|it| it.is_alphanumeric());
    letters.all(|letter| rest.any(|it| it == letter))
}
