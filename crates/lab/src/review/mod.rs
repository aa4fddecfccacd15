//! The scores in logs, without playing.

mod bots;
mod source;

use std::collections::BTreeMap;
use std::path::Path;

use crate::report::Scoreboard;
use crate::{
    Challenge, Comparison, Culprits, EngineName, Error, Estimate, Report, Verdict, culprits,
};
use bots::Bot;
use source::Source;

/// What some logs of one challenge hold. It needs none of their bots.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The challenge, whose opponents are mere names.
    pub challenge: Challenge,
    /// The full name of each robot that was named otherwise.
    pub versions: BTreeMap<String, String>,
    /// The name and report of one bot, or of two.
    pub bots: Vec<(String, Report)>,
    /// The engine that played each of them.
    pub engines: Vec<EngineName>,
    /// How two bots differ, if neither had a fault and there are battles enough for an interval.
    ///
    /// The log of a comparison or a tuning run gives what that run found.
    pub comparison: Option<Comparison>,
    /// In words, the fault of one of two bots that leaves them without a verdict.
    pub fault: Option<String>,
    /// For each entry that both have played: its opponents, and the first bot's score less the second's.
    pub leads: Vec<(Vec<String>, Estimate)>,
    /// The mean of those leads, weighed as the entries' scores are.
    pub overall_lead: Option<Estimate>,
    /// For a tuning run, the mean score in each step of its search.
    pub search: Vec<f64>,
}

impl Review {
    /// Reads logs of any version, and changes none. One build's logs merge, and two bots or builds are compared.
    ///
    /// The order of the logs decides only which of two bots is the first.
    pub fn read(paths: &[impl AsRef<Path>], warn: &mut dyn FnMut(&str)) -> Result<Self, Error> {
        Self::of(&source::read_all(paths, warn)?, false, warn)
    }

    /// As [`Review::read`], but merges the logs of one name even if their builds differ or are unknown.
    pub fn read_on_trust(
        paths: &[impl AsRef<Path>],
        warn: &mut dyn FnMut(&str),
    ) -> Result<Self, Error> {
        Self::of(&source::read_all(paths, warn)?, true, warn)
    }

    fn of(sources: &[Source], on_trust: bool, warn: &mut dyn FnMut(&str)) -> Result<Self, Error> {
        // A later version knows more of the challenge.
        let model = sources.iter().min_by_key(|it| it.header.is_version_1());
        let model = model.ok_or(Error::Input("name at least one log".into()))?;
        if model.header.is_version_1() && !model.is_tuning() && model.challenge.entries.len() > 1 {
            warn(
                "a log of version 1 does not say how its entries were grouped, so here all weigh the same",
            );
        }
        for source in sources {
            for difference in source.header.other_conditions(&model.header) {
                warn(&difference.told(source.path.display(), model.path.display()));
            }
        }

        let (challenge, bots) = (&model.challenge, bots::gather(sources, on_trust, warn)?);
        let boards: Vec<_> = bots.iter().map(|bot| bot.scoreboard(challenge)).collect();
        // A tuning's search uses up some of a draw's entries, which its confirmation is not meant to play.
        let plays_all = !(model.is_tuning() && challenge.is_drawn);
        let is_partial = |board: &Scoreboard| plays_all && board.unplayed() > 0;
        for (bot, board) in bots.iter().zip(&boards).filter(|it| is_partial(it.1)) {
            warn(&format!(
                "{} has not played {} of the {} entries, which its score leaves out",
                bot.label,
                board.unplayed(),
                challenge.entries.len()
            ));
        }
        let reports = bots.iter().zip(&boards);
        let versions = sources.iter().flat_map(|it| it.header.versions.clone());
        let is_ambiguous =
            |name: &String| bots.iter().any(|it| it.name() == name && it.label != *name);
        let mut review = Self {
            challenge: challenge.clone(),
            versions: versions.filter(|(name, _)| !is_ambiguous(name)).collect(),
            bots: (reports.map(|(bot, board)| (bot.label.clone(), board.report()))).collect(),
            engines: (bots.iter().map(|bot| bot.sides[0].source.header.engine())).collect(),
            comparison: None,
            fault: None,
            leads: Vec::new(),
            overall_lead: None,
            search: model.search(),
        };
        if let [first, second] = &boards[..] {
            review.find_leads(first, second);
            review.fault = culprits::joined(bots.iter().map(Bot::fault));
            review.comparison = match sources {
                _ if review.fault.is_some() => None,
                // A run that could stop early needs the wider interval that it gave itself.
                [only] => only.comparison(),
                _ => review.comparison_of(&bots),
            };
        }
        Ok(review)
    }

    fn find_leads(&mut self, first: &Scoreboard, second: &Scoreboard) {
        let entries = 0..self.challenge.entries.len();
        let leads: Vec<_> = entries.map(|entry| first.lead(second, entry)).collect();
        let groups = self.challenge.groups_where(|entry| leads[entry].is_some());
        let mean = |(_, members): &(&str, Vec<usize>)| {
            Estimate::mean(&Vec::from_iter(members.iter().filter_map(|&it| leads[it])))
        };
        let means: Vec<_> = groups.iter().map(mean).collect();
        self.overall_lead = (!means.is_empty()).then(|| Estimate::mean(&means));
        let named = |(entry, lead): (_, Option<_>)| Some((self.challenge.opponents(entry), lead?));
        self.leads = leads.into_iter().enumerate().filter_map(named).collect();
    }

    fn comparison_of(&self, bots: &[Bot]) -> Option<Comparison> {
        let lead = self.overall_lead?;
        let (ci95, mut culprits) = (lead.ci95()?, Culprits::default());
        bots.iter().for_each(|bot| bot.add_faults_to(&mut culprits));
        let [first, second] = [&self.bots[0].1, &self.bots[1].1];
        Some(Comparison {
            first: first.score.value(),
            second: second.score.value(),
            difference: lead.value(),
            ci95,
            verdict: Verdict::of(lead.value(), ci95),
            seasons: first.seasons().min(second.seasons()),
            culprits,
        })
    }
}
