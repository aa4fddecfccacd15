//! A rumble's report as JSON.

use robosurf_lab::{Band, Pairing, Placing, RumbleReport};
use serde_json::{Value, json};

use crate::scores::Sort;

pub(super) fn of(report: &RumbleReport, sort: Sort) -> Value {
    let missing = report.missing.iter();
    let missing = missing.map(|(name, cause)| json!({ "name": name, "cause": cause }));
    let mut object = placing(&report.bots[0], sort);
    object["game"] = json!(report.game.to_string());
    object["engine"] = json!(report.engine.name);
    object["engine_version"] = json!(report.engine.version);
    object["opponents"] = json!(report.opponents);
    object["missing"] = missing.collect();
    object["shortage"] = json!(report.shortage);
    if let Some(second) = report.bots.get(1) {
        object["second"] = placing(second, sort);
        object["difference"] = json!(report.difference.map(|it| it.value()));
        object["difference_ci95"] = json!(report.difference.map(|it| it.ci95()));
        object["verdict"] = json!(report.verdict().map(|it| it.to_string()));
    }
    object
}

fn placing(placing: &Placing, sort: Sort) -> Value {
    let projected = placing.projected.as_ref();
    let ranks = projected.and_then(|it| it.ranks.as_ref());
    let mut pairings = Vec::from_iter(&placing.pairings);
    if sort == Sort::Lost {
        pairings.sort_by(|a, b| a.surprise().total_cmp(&b.surprise()));
    }
    json!({
        "bot": placing.bot,
        "battles": placing.battles,
        "faults": placing.faults.len(),
        "skipped_turns": placing.skipped_turns,
        "aps": projected.map(|it| it.aps.value()),
        "ci95": projected.map(|it| it.aps.ci95()),
        "rank": projected.map(|it| it.rank),
        "ranks": ranks.map(|it| [it.start(), it.end()]),
        "pwin": projected.map(|it| it.pwin),
        "survival": projected.map(|it| it.survival),
        "groups": Value::from_iter(projected.iter().flat_map(|it| &it.bands).map(band)),
        "entries": Value::from_iter(pairings.into_iter().map(pairing)),
    })
}

fn band(band: &Band) -> Value {
    json!({
        "aps": [band.aps.start(), band.aps.end()],
        "robots": band.robots,
        "played": band.played,
        "score": band.score,
        "cost": band.cost,
    })
}

fn pairing(pairing: &Pairing) -> Value {
    json!({
        "name": pairing.name,
        "aps": pairing.aps,
        "score": pairing.score,
        "expected": pairing.expected,
        "survival": pairing.survival,
        "battles": pairing.battles,
        "faults": pairing.faults,
    })
}
