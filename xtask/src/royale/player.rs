//! A Rust bot that plays through the real client, and the record of its turns.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use robosurf_api::{Battle, Blueprint, Bot, BotId, Canvas, Command, Event, Observation, Turn};
use robosurf_royale::{Client, Error, Notice};

use super::film::Film;
use super::server::Server;

pub struct Player {
    place: BotId,
    turns: Receiver<Turn>,
    thread: thread::JoinHandle<Vec<Notice>>,
}

struct Spy(Box<dyn Bot>, Sender<Turn>);

impl Bot for Spy {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        let mut turn = Turn::default();
        (turn.observation, turn.command) = (seen.clone(), self.0.tick(seen, canvas));
        let command = turn.command;
        let _ = self.1.send(turn);
        command
    }
}

impl Player {
    pub fn name(place: BotId) -> String {
        format!("player {place}")
    }

    pub fn join(
        server: &Server,
        battle: &Battle,
        place: BotId,
        bot: Blueprint,
    ) -> Result<Self, Error> {
        let (record, turns) = channel();
        let spy = Blueprint::new(Self::name(place), "", move |briefing| {
            Spy(bot.build(briefing), record.clone())
        });
        let start = battle.starts.get(place).map(|start| {
            let parts = [
                start.x,
                start.y,
                start
                    .heading
                    .map(|heading| (450.0 - heading.degrees()) % 360.0),
            ];
            parts
                .map(|part| part.map_or(String::new(), |part| part.to_string()))
                .join(",")
        });
        let client = Client::new(spy)
            .with_variables(|name| start.clone().filter(|_| name == "BOT_INITIAL_POS"))?;
        let client = server.invite(client).with_seed(battle.briefing(place).seed);
        let thread = thread::spawn(move || {
            let mut notices = Vec::new();
            // It ends when the server does, mostly in the middle of a game.
            let _ = client.play(|notice| notices.push(notice));
            notices
        });
        Ok(Self {
            place,
            turns,
            thread,
        })
    }

    /// Once the server has stopped, puts the turns whose orders came in time into the frames. Returns the turns
    /// that the bot woke from skipping, and the client's warnings.
    pub fn leave(self, film: &mut Film) -> (u64, Vec<String>) {
        let notices = self
            .thread
            .join()
            .unwrap_or_else(|_| vec![Notice::Warning("the client panicked".into())]);
        let turns: Vec<Turn> = self.turns.try_iter().collect();
        let woke = |turn: &Turn| turn.observation.events.contains(&Event::SkippedTurn);
        for (index, turn) in turns.iter().enumerate() {
            let when = (turn.observation.round, turn.observation.tick);
            let frame = film
                .frames
                .binary_search_by_key(&when, |frame| (frame.round, frame.tick));
            if let (Ok(frame), false) = (frame, turns.get(index + 1).is_some_and(woke)) {
                film.frames[frame].tanks[self.place].turn =
                    Some(in_roster_order(turn.clone(), &film.ids));
            }
        }
        // The server lets no bot answer tick 0, which is as good as ordering nothing.
        for tank in film
            .frames
            .iter_mut()
            .filter(|frame| frame.tick == 0)
            .map(|frame| &mut frame.tanks[self.place])
        {
            let seen = &mut tank.turn.insert(Turn::default()).observation;
            (seen.me, seen.enemies_left) = (tank.status, film.ids.len() - 1);
        }
        let warnings = notices.into_iter().filter_map(|notice| match notice {
            Notice::Warning(warning) => Some(warning),
            _ => None,
        });
        (
            turns.iter().filter(|turn| woke(turn)).count() as u64,
            warnings.collect(),
        )
    }
}

/// The server numbers the bots in an order of its own, from 1, and the client from 0.
fn in_roster_order(mut turn: Turn, ids: &[u64]) -> Turn {
    let renumber = |bot: &mut BotId| {
        *bot = ids
            .iter()
            .position(|&id| id == *bot as u64 + 1)
            .expect("ids run from 1")
    };
    turn.observation
        .scans
        .iter_mut()
        .for_each(|scan| renumber(&mut scan.id));
    for event in &mut turn.observation.events {
        match event {
            Event::HitByBullet(bullet) | Event::BulletMissed(bullet) => renumber(&mut bullet.owner),
            Event::BulletHit { bullet, victim, .. } => {
                [&mut bullet.owner, victim].into_iter().for_each(renumber)
            }
            Event::BulletHitBullet { ours, theirs } => [&mut ours.owner, &mut theirs.owner]
                .into_iter()
                .for_each(renumber),
            Event::Collision { other, .. } | Event::EnemyDied(other) => renumber(other),
            _ => {}
        }
    }
    turn
}
