//! The JSON pages of LiteRumble, the server that keeps the rumbles' results.

use serde::Deserialize;

use super::Page;
use crate::text::quoted;

/// In the rankings, a robot and its APS. In a bot's details, an opponent and the bot's score against it.
#[derive(Deserialize)]
struct Line {
    name: String,
    #[serde(rename = "APS")]
    aps: Option<f64>,
}

#[derive(Deserialize)]
struct Details {
    #[serde(rename = "pairingsList")]
    pairings: Vec<Line>,
}

pub(super) fn parse(text: &str) -> Result<Page, String> {
    // The server writes an unknown figure as `nan`, which JSON lacks. No robot's name holds a colon.
    let text = text.replace(":nan", ":null").replace(": nan", ": null");
    if text.trim_start().starts_with('[') {
        rankings(&text)
    } else {
        details(&text)
    }
}

fn rankings(text: &str) -> Result<Page, String> {
    let lines: Vec<Line> = serde_json::from_str(text)
        .map_err(|error| format!("it is not LiteRumble's rankings: {error}"))?;
    let figure = |line: Line| match line.aps {
        Some(aps) => Ok((line.name, aps)),
        None => Err(format!("{} has no `APS`", quoted(&line.name))),
    };
    Ok(Page {
        rankings: Some(lines.into_iter().map(figure).collect::<Result<_, _>>()?),
        reference: None,
    })
}

fn details(text: &str) -> Result<Page, String> {
    let details: Details = serde_json::from_str(text)
        .map_err(|error| format!("it is not a bot's details from LiteRumble: {error}"))?;
    let known = |line: Line| Some((line.name, line.aps?));
    Ok(Page {
        rankings: None,
        reference: Some(details.pairings.into_iter().filter_map(known).collect()),
    })
}
