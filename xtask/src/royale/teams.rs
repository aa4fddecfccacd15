//! Teams on the official server: their messages, and a packaged team's folder.

use std::sync::mpsc::{Sender, channel};
use std::thread;

use anyhow::{Context, Result, ensure};
use robosurf_api::{Blueprint, Bot, BotId, Canvas, Command, Observation, Outbox};
use robosurf_physics::{Field, Rules};
use robosurf_royale::Client;
use serde_json::Value;

use super::engine::{AMPLE_TIME, setup};
use super::film::list;
use super::jars::Jars;
use super::package;
use super::server::{BYSTANDER, Booter, Controller, Server};

const MEMBERS: usize = 3;
const TALKING_TICKS: u32 = 50;
/// All that Tank Royale's rules let a bot send in a tick.
const MESSAGES_PER_TICK: usize = 5;
const MESSAGE_BYTES: usize = 3069;

/// Sends as much as it may: one message to the next member, and the rest to all.
struct Talker {
    me: BotId,
    tick: u32,
    /// For each tick, whether it heard just what was sent to it.
    verdicts: Sender<bool>,
}

/// Bytes of every value, which no other message shares.
fn message(from: BotId, tick: u32, number: usize) -> Vec<u8> {
    let label = [from as u8, tick as u8, number as u8];
    let filling = (0..=u8::MAX).cycle();
    (label.into_iter().chain(filling).take(MESSAGE_BYTES)).collect()
}

fn next_after(member: BotId) -> BotId {
    (member + 1) % MEMBERS
}

impl Talker {
    /// What the others sent to it on the tick before, in order.
    fn expected(&self) -> Vec<(BotId, Vec<u8>)> {
        let mut expected = Vec::new();
        for from in (0..MEMBERS).filter(|&member| member != self.me) {
            let first = usize::from(next_after(from) != self.me);
            let numbers = first..MESSAGES_PER_TICK;
            expected.extend(numbers.map(|number| (from, message(from, self.tick - 1, number))));
        }
        expected
    }
}

impl Bot for Talker {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        self.tick = seen.tick;
        // A round starts at tick 1, so the first messages come with tick 2.
        if (2..2 + TALKING_TICKS).contains(&seen.tick) {
            let heard = seen.messages.iter().map(|it| (it.from, it.bytes.clone()));
            let mut heard = Vec::from_iter(heard);
            // The server keeps no order within a tick.
            heard.sort();
            let _ = self.verdicts.send(heard == self.expected());
        }
        Command::default()
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        let message = |number| message(self.me, self.tick, number);
        (outbox.send(next_after(self.me), message(0))).expect("it is within the limits");
        for number in 1..MESSAGES_PER_TICK {
            (outbox.broadcast(message(number))).expect("it is within the limits");
        }
    }
}

/// Two teams talk as much as they may. Each member must hear all that is meant for it on the next tick, and no more.
pub fn check_messages(jars: &Jars) -> Result<()> {
    let server = Server::start(jars)?;
    let mut controller = Controller::join(&server)?;
    let (verdicts, given) = channel();
    let talker = Blueprint::new("talker", "", move |briefing| Talker {
        me: briefing.me,
        tick: 0,
        verdicts: verdicts.clone(),
    });
    for team in ["1", "2"] {
        for _ in 0..MEMBERS {
            let variables = |name: &str| name.starts_with("TEAM_").then(|| team.to_string());
            let client = server.invite(Client::new(talker.clone()).with_variables(variables)?);
            // It ends when the server does.
            thread::spawn(move || client.play(drop));
        }
    }
    start_two_teams(&mut controller, 1)?;
    let turns = 2 * MEMBERS * TALKING_TICKS as usize;
    let mut verdicts = Vec::new();
    while verdicts.len() < turns {
        let has_ended = controller.receive()?["type"] == "GameEndedEventForObserver";
        verdicts.extend(given.try_iter());
        ensure!(!has_ended, "the talkers missed some of their turns");
    }
    let wrong = verdicts.iter().filter(|&&is_right| !is_right).count();
    ensure!(
        wrong == 0,
        "messages were wrong in {wrong} of {turns} turns"
    );
    println!("Teammates heard just what was sent to them in all of {turns} turns");
    Ok(())
}

/// Has the booter start two packaged teams. The server must score them as teams, and the surfers must win.
pub fn check_packaged(jars: &Jars, profile: &str, rounds: u32) -> Result<()> {
    let bots = tempfile::tempdir()?;
    let mut folders = Vec::new();
    for bot in ["riptide", "linear"] {
        package(&format!("{MEMBERS}x{bot}"), profile, bots.path())?;
        folders.push(bots.path().join(format!("{bot}-team")));
    }
    let server = Server::start(jars)?;
    let mut controller = Controller::join(&server)?;
    let booter = Booter::start(&jars.booter, &server, &folders)?;
    let last = |it: &Value| (it["type"] == "GameEndedEventForObserver").then(|| it.clone());
    let end = start_two_teams(&mut controller, rounds)
        .and_then(|()| controller.wait_for(last))
        .with_context(|| format!("the battle broke off. The booter says:\n{}", booter.log()))?;

    let results = list(&end, "results");
    let points = |team: &str| {
        let result = results.iter().find(|it| it["name"] == team);
        let points = result.and_then(|it| it["totalScore"].as_f64());
        points.with_context(|| format!("the server has no score for {team}: {end}"))
    };
    let (surfers, others) = (points("riptide-team")?, points("linear-team")?);
    let share = 100.0 * surfers / (surfers + others);
    println!(
        "A packaged {MEMBERS}xriptide took {share:.1}% from {MEMBERS}xlinear in {rounds} rounds"
    );
    ensure!(results.len() == 2 && share > 50.0, "that is wrong: {end}");
    Ok(())
}

/// Starts a game once all the members have joined.
fn start_two_teams(controller: &mut Controller, rounds: u32) -> Result<()> {
    let all_members = |message: &Value| {
        let bots = list(message, "bots").iter();
        let members = Vec::from_iter(bots.filter(|bot| bot["name"] != BYSTANDER).cloned());
        (members.len() == 2 * MEMBERS).then_some(members)
    };
    let members = controller.wait_for(all_members)?;
    let sitter = robosurf::bots::named("sitter").context("there is no sitter")?;
    // Only the number of tanks counts here.
    let mut battle = robosurf_api::Battle::new(vec![sitter; 2 * MEMBERS]);
    (battle.rules, battle.field) = (Rules::Royale, Field::MELEE);
    controller.start_game(&members, setup(&battle, rounds, AMPLE_TIME))
}
