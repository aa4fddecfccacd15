//! A battle's results, as tables or JSON.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use robosurf_api::{Battle, BotId, Faults, Outcome, Standing};
use robosurf_lab::{Account, Ledger};
use serde_json::{Value, json};

use crate::output::{count, figure, percent};
use crate::table::Table;

pub(super) struct Results<'a> {
    pub(super) engine: &'a str,
    pub(super) engine_version: Option<&'a str>,
    pub(super) battle: &'a Battle,
    pub(super) outcome: &'a Outcome,
    pub(super) ledger: &'a Ledger,
    /// What played, in roster order.
    pub(super) full_names: &'a [String],
    pub(super) with_stats: bool,
}

impl Results<'_> {
    pub(super) fn as_json(&self) -> Value {
        let standings = &self.outcome.standings;
        let shares = self.outcome.shares();
        let results = self.battle.sides().enumerate().map(|(side, bots)| {
            let standing = &standings[side];
            let mut result = self.row_json(standing, bots.clone());
            result["share"] = json!(shares[side]);
            if !standing.members.is_empty() {
                let members = standing.members.iter().zip(bots);
                let row = |(member, id)| self.row_json(member, id..id + 1);
                result["members"] = members.map(row).collect();
            }
            result
        });
        let names = standings.iter().map(|it| &it.name).zip(self.full_names);
        let versions: BTreeMap<_, _> = names.filter(|(name, full)| name != full).collect();
        json!({
            "engine": self.engine,
            "engine_version": self.engine_version,
            "rounds": self.outcome.rounds,
            "ticks": self.outcome.ticks,
            "results": results.collect::<Value>(),
            "versions": versions,
        })
    }

    /// The standing of one bot or of a team, which is those `bots`.
    fn row_json(&self, standing: &Standing, bots: Range<BotId>) -> Value {
        let (score, account) = (standing.score, sum(self.ledger.totals(), &bots));
        let mut result = json!({
            "name": standing.name,
            "score": score.total(),
            "firsts": score.firsts,
            "seconds": score.seconds,
            "thirds": score.thirds,
            "survival": score.survival,
            "last_survivor_bonus": score.last_survivor_bonus,
            "bullet_damage": score.bullet_damage,
            "bullet_kill_bonus": score.bullet_kill_bonus,
            "ram_damage": score.ram_damage,
            "ram_kill_bonus": score.ram_kill_bonus,
            "turns": standing.turns,
            "skipped_turns": standing.skipped_turns,
            "shots": account.shots,
            "hits": account.hits,
            "friendly_hits": account.friendly_hits,
            "shot_down": account.shot_down,
            "mean_power": account.mean_power().unwrap_or(0.0),
            "faults": number_of(standing.faults),
            "fault": standing.faults.any().then(|| standing.faults.to_string()),
            "sentry": standing.sentry,
        });
        if self.with_stats {
            let rounds = self
                .ledger
                .rounds()
                .map(|round| stats_json(&sum(round, &bots)));
            result["stats"] = stats_json(&account);
            result["by_round"] = rounds.collect();
        }
        result
    }

    pub(super) fn as_text(&self) -> String {
        let Self {
            engine,
            battle,
            outcome,
            ..
        } = self;
        let version = self.engine_version.map(|it| format!(" {it}"));
        let version = version.unwrap_or_default();
        let mut text = format!(
            "{}, {}, {}x{}, {engine} engine{version}, seed {}\n\n{}",
            count(outcome.rounds, "round"),
            count(outcome.ticks, "tick"),
            battle.field.width(),
            battle.field.height(),
            battle.seed,
            self.scores()
        );
        for (id, standing) in outcome.standings.iter().enumerate() {
            if standing.faults.any() {
                let _ = write!(text, "\n! {}: {}", self.label(id), standing.faults);
            }
        }
        if outcome.standings.iter().any(|it| it.faults.any()) {
            text += "\nWith such faults, these scores say little of any bot.\n";
        }
        if self.with_stats {
            let _ = write!(text, "\n{}", self.stats());
        }
        text
    }

    fn scores(&self) -> Table {
        let mut ranked: Vec<_> = self.outcome.shares().into_iter().enumerate().collect();
        ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let header = [
            "#",
            "Bot",
            "Score",
            "Share",
            "Survival",
            "Bullets",
            "Rams",
            "Bonuses",
            "Firsts",
            "Skipped",
            "Shots",
            "Hits",
            "Shot down",
            "Power",
        ];
        let mut table = Table::new(2, &header);
        let sides = Vec::from_iter(self.battle.sides());
        for (rank, (side, share)) in (1..).zip(ranked) {
            let (standing, bots) = (&self.outcome.standings[side], &sides[side]);
            let heads = [format!("{rank}"), self.label(side), format!("{share:.1}%")];
            table.row(score_row(heads, standing, &sum(self.ledger.totals(), bots)));
            for (member, id) in standing.members.iter().zip(bots.clone()) {
                let heads = [String::new(), format!("- {}", member.name), String::new()];
                table.row(score_row(heads, member, &self.ledger.totals()[id]));
            }
        }
        table
    }

    /// A table for each entrant, with a row for each round.
    fn stats(&self) -> String {
        let header = [
            "Round",
            "Shots",
            "Hits",
            "Shot down",
            "Rate",
            "Luck",
            "Power",
            "Won",
            "Fired",
            "Struck",
            "Walls",
            "Rams",
            "Drain",
        ];
        let mut text = String::new();
        for (side, bots) in self.battle.sides().enumerate() {
            let total = sum(self.ledger.totals(), &bots);
            let mut table = Table::new(1, &header);
            for (number, round) in (1..).zip(self.ledger.rounds()) {
                table.row(stats_row(format!("{number}"), &sum(round, &bots)));
            }
            table.row(stats_row("All".into(), &total));
            let friendly_fire = match bots.len() {
                1 => String::new(),
                _ => format!(", with {} on teammates", count(total.friendly_hits, "hit")),
            };
            let _ = write!(text, "{}{friendly_fire}\n{table}\n", self.label(side));
        }
        text + "Shot down counts its bullets that met another.\n\
            Luck is the rate that random aim could expect. Won is the energy that hits won back, and the columns\n\
            after it are the energy that went on its own shots, to bullets, walls and rams, and to the drain."
    }

    /// Its full name, numbered if an earlier entrant has it too.
    fn label(&self, id: usize) -> String {
        let name = &self.full_names[id];
        match self.full_names[..id]
            .iter()
            .filter(|it| *it == name)
            .count()
        {
            0 => name.clone(),
            earlier => format!("{name} ({})", earlier + 1),
        }
    }
}

fn sum(accounts: &[Account], bots: &Range<BotId>) -> Account {
    let mut sum = Account::default();
    accounts[bots.clone()].iter().for_each(|it| sum += *it);
    sum
}

fn score_row(
    [rank, label, share]: [String; 3],
    standing: &Standing,
    account: &Account,
) -> [String; 14] {
    let score = standing.score;
    let bonuses = score.last_survivor_bonus + score.bullet_kill_bonus + score.ram_kill_bonus;
    let sentry = if standing.sentry { " (sentry)" } else { "" };
    let mark = if standing.faults.any() { " !" } else { "" };
    [
        rank,
        format!("{label}{sentry}{mark}"),
        format!("{:.0}", score.total()),
        share,
        format!("{:.0}", score.survival),
        format!("{:.0}", score.bullet_damage),
        format!("{:.0}", score.ram_damage),
        format!("{bonuses:.0}"),
        score.firsts.to_string(),
        standing.skipped_turns.to_string(),
        account.shots.to_string(),
        account.hits.to_string(),
        account.shot_down.to_string(),
        figure(account.mean_power(), 2),
    ]
}

/// One for each round with a panic or a stop, and one for each fault of the whole battle.
fn number_of(faults: Faults) -> u32 {
    let lasting = [
        faults.never_started,
        faults.banned,
        faults.throwing,
        faults.skipping,
        faults.is_short_handed,
    ]
    .map(u32::from);
    faults.panics + faults.stops + lasting.iter().sum::<u32>()
}

fn stats_row(round: String, account: &Account) -> impl Iterator<Item = String> {
    let shooting = [
        round,
        account.shots.to_string(),
        account.hits.to_string(),
        account.shot_down.to_string(),
        percent(account.hit_rate()),
        percent(account.luck()),
        figure(account.mean_power(), 2),
    ];
    let energy = energy(account).map(|(_, amount)| format!("{amount:.1}"));
    shooting.into_iter().chain(energy)
}

fn stats_json(account: &Account) -> Value {
    json!({
        "shots": account.shots,
        "hits": account.hits,
        "friendly_hits": account.friendly_hits,
        "shot_down": account.shot_down,
        "hit_rate": account.hit_rate(),
        "luck": account.luck(),
        "mean_power": account.mean_power().unwrap_or(0.0),
        "energy": BTreeMap::from(energy(account)),
    })
}

fn energy(account: &Account) -> [(&'static str, f64); 6] {
    [
        ("won", account.refunds),
        ("shots", account.power),
        ("hits", account.lost_to_bullets),
        ("walls", account.lost_to_walls),
        ("rams", account.lost_to_rams),
        ("drain", account.lost_to_drain),
    ]
}
