//! A team in a `BOT` argument: `5xriptide`, or `scout+4xgunner`.

use std::path::is_separator;

/// One part of a team: a `BOT` argument, and the count before it.
#[derive(Debug, PartialEq)]
pub(crate) struct Part<'a> {
    pub(crate) count: Option<usize>,
    pub(crate) bot: &'a str,
}

/// The parts of `argument`. A single bot is one part without a count.
///
/// A `+` can also stand in a number or in a Java robot's version. So it starts a part only before a count, or before a
/// name that `is_rust_bot`.
pub(crate) fn parts(argument: &str, is_rust_bot: impl Fn(&str) -> bool) -> Vec<Part<'_>> {
    let starts_part = |rest: &str| {
        let name = rest.split(['+', ':']).next().unwrap_or_default();
        part(rest).count.is_some() || is_rust_bot(name.trim())
    };
    let (mut parts, mut start) = (Vec::new(), 0);
    for (plus, _) in argument.match_indices('+') {
        if starts_part(&argument[plus + 1..]) {
            parts.push(part(&argument[start..plus]));
            start = plus + 1;
        }
    }
    parts.push(part(&argument[start..]));
    parts
}

fn part(text: &str) -> Part<'_> {
    let text = text.trim();
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - after_digits.len()];
    match after_digits.strip_prefix(['x', 'X', '×']) {
        // A folder such as `800x600/` or `2x/` is no count.
        Some(bot)
            if !digits.is_empty()
                && !bot
                    .trim_start_matches(char::is_numeric)
                    .starts_with(is_separator) =>
        {
            Part {
                // Too many digits are too many members.
                count: Some(digits.parse().unwrap_or(usize::MAX)),
                bot: bot.trim(),
            }
        }
        _ => Part {
            count: None,
            bot: text,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plus_parts_members_only_before_a_count_or_a_rust_bot() {
        let read = |text| {
            let parts = parts(text, |name| name == "scout");
            Vec::from_iter(parts.into_iter().map(|part| (part.count, part.bot)))
        };
        assert_eq!(read("scout:range=1e+3"), [(None, "scout:range=1e+3")]);
        assert_eq!(read("my.Bot 1.0+b"), [(None, "my.Bot 1.0+b")]);
        assert_eq!(read("800x600/my.Bot"), [(None, "800x600/my.Bot")]);
        assert_eq!(read("5Xscout:a=1,b=2"), [(Some(5), "scout:a=1,b=2")]);
        assert_eq!(
            read("scout:a=1 + 4x my.Bot 1.0+b+scout"),
            [
                (None, "scout:a=1"),
                (Some(4), "my.Bot 1.0+b"),
                (None, "scout")
            ]
        );
    }
}
