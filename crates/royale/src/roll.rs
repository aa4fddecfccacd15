//! Who is in the game, and who is still alive.

use std::ops::Range;

use robosurf_api::{BotId, Event, Observation};

use crate::wire::Id;

pub(crate) struct Roll {
    entries: Vec<Entry>,
    /// The server's numbers for our team, in order. They come first, so that a team is a range. A lone bot has none.
    team: Vec<Id>,
    /// The opponents that were alive on the last tick.
    enemies_left: usize,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    id: Option<Id>,
    /// Ourselves or a teammate.
    friend: bool,
    dead: bool,
    /// Whether it has been scanned since the last death.
    answered: bool,
}

impl Roll {
    pub fn new(friends: &[Id], enemies: usize) -> Self {
        let mut team = if friends.len() > 1 {
            friends.to_vec()
        } else {
            Vec::new()
        };
        team.sort_unstable();
        let mut roll = Self {
            team,
            entries: vec![Entry::default(); friends.len() + enemies],
            enemies_left: enemies,
        };
        for &id in friends {
            if let Some(bot) = roll.enrol(id) {
                roll.entries[bot].friend = true;
            }
        }
        roll
    }

    pub fn bots(&self) -> usize {
        self.entries.len()
    }

    /// Our team, if we have one.
    pub fn team(&self) -> Option<Range<BotId>> {
        (!self.team.is_empty()).then_some(0..self.team.len())
    }

    /// The server's number for a member of our team.
    pub fn id_of_teammate(&self, bot: BotId) -> Id {
        self.team[bot]
    }

    /// The bot with that number, if it is a living member of our team.
    pub fn teammate(&self, id: Id) -> Option<BotId> {
        let bot = self.team.binary_search(&id).ok()?;
        (!self.entries[bot].dead).then_some(bot)
    }

    /// How many of our team are not known to be dead, not counting ourselves.
    pub fn teammates_left(&self) -> usize {
        let living = self.entries.iter().filter(|it| it.friend && !it.dead);
        living.count() - 1
    }

    /// The place that all members of a team give that number.
    fn natural_place(&self, id: Id) -> Option<BotId> {
        match self.team.binary_search(&id) {
            Ok(member) => Some(member),
            Err(members_before) => usize::try_from(id.saturating_sub(1))
                .ok()?
                .checked_add(self.team.len() - members_before),
        }
    }

    /// The server's numbers mostly run from 1, but have gaps where bots have left. `None` if the roll is full.
    pub fn enrol(&mut self, id: Id) -> Option<BotId> {
        let holding = |id: Option<Id>| self.entries.iter().position(|entry| entry.id == id);
        let is_free = |bot: &usize| {
            self.entries
                .get(*bot)
                .is_some_and(|entry| entry.id.is_none())
        };
        let natural = self.natural_place(id).filter(is_free);
        let bot = holding(Some(id)).or(natural).or_else(|| holding(None))?;
        self.entries[bot].id = Some(id);
        Some(bot)
    }

    /// The same for an opponent that is not known to be dead.
    pub fn enrol_enemy(&mut self, id: Id) -> Option<BotId> {
        self.enrol(id)
            .filter(|&bot| !self.entries[bot].friend && !self.entries[bot].dead)
    }

    pub fn start_round(&mut self) {
        self.entries
            .iter_mut()
            .for_each(|entry| (entry.dead, entry.answered) = (false, false));
        self.enemies_left = self.unburied().count();
    }

    pub fn bury(&mut self, bot: BotId, seen: &mut Observation) {
        self.entries[bot].dead = true;
        seen.events.push(match self.entries[bot].friend {
            true => Event::TeammateDied(bot),
            false => Event::EnemyDied(bot),
        });
    }

    /// Works out who died, since servers before 1.2 only count the living.
    ///
    /// An energy below 0 proves nothing: a refund in the same tick can still save that tank.
    pub fn call(&mut self, seen: &mut Observation) {
        let left = seen.enemies_left;
        if std::mem::replace(&mut self.enemies_left, left) > left {
            // This tick's scans were made before its deaths, so they vouch for nobody.
            self.entries
                .iter_mut()
                .for_each(|entry| entry.answered = false);
        } else {
            seen.scans
                .iter()
                .for_each(|scan| self.entries[scan.id].answered = true);
        }
        let (present, absent): (Vec<_>, Vec<_>) =
            self.unburied().partition(|&bot| self.entries[bot].answered);
        if present.len() >= left {
            absent.into_iter().for_each(|bot| self.bury(bot, seen));
        }
    }

    fn unburied(&self) -> impl Iterator<Item = BotId> {
        (0..self.entries.len()).filter(|&bot| !self.entries[bot].friend && !self.entries[bot].dead)
    }
}
