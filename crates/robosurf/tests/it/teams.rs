//! What a world shares with its teammates, and what the parts make of it.

use std::collections::BTreeSet;
use std::sync::mpsc::{Sender, channel};

use robosurf::api::{
    Battle, Blueprint, Bot, BotId, BulletState, Canvas, Command, Engine, Entrant, Frame, Message,
    Observation, Observer, Outbox, Team,
};
use robosurf::movements::fitted_ensemble;
use robosurf::physics::{Field, Heading, Rules};
use robosurf::surf::{Ensemble, EnsembleSettings, ThreatSettings};
use robosurf::{Aim, OldestSeen, Radar, ThreatWatch, World};
use robosurf_arena::{Actor, Arena, Scene};

use crate::bot;

fn team(name: &str, members: usize) -> Entrant {
    Team::new(vec![bot(name); members]).unwrap().into()
}

/// Stands still, fires at the closest opponent, and tells the test of each shot that it finds.
struct Sentinel(World, OldestSeen, Sender<(BotId, BotId, u32)>);

impl Bot for Sentinel {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        let Self(world, radar, found) = self;
        world.observe(seen);
        for shot in world.shots() {
            found
                .send((world.my_id(), shot.shooter, shot.tick))
                .unwrap();
        }
        let aim = world.closest().map_or(Aim::default(), |enemy| {
            let bearing = Heading::between(seen.me.tank.position, enemy.latest.tank.position);
            Aim::new(bearing - seen.me.turret.gun, Some(0.4))
        });
        let command = Command::default().turning_radar(radar.turn(world));
        let command = command.turning_gun(aim.turn).firing(aim.fire);
        world.commit(&command);
        command
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        outbox.broadcast("a message of the bot's own").unwrap();
        self.0.tell_team(outbox).unwrap();
    }
}

#[test]
fn every_member_finds_every_shot_although_teammates_hit_the_shooters() {
    for rules in [Rules::Classic, Rules::Royale] {
        let (sender, found) = channel();
        let sentinel = Blueprint::new("sentinel", "", move |briefing| {
            Sentinel(World::new(briefing), OldestSeen::default(), sender.clone())
        });
        let ours = vec![
            Actor::at(100.0, 100.0).playing(sentinel.clone()),
            Actor::at(100.0, 500.0).playing(sentinel.clone()),
            Actor::at(100.0, 300.0).playing(sentinel.droid()),
        ];
        let shooter = |y| {
            Actor::at(500.0, y)
                .scripted(|seen| Command::default().firing((seen.tick % 20 == 0).then_some(1.0)))
        };
        let theirs = vec![
            shooter(130.0).facing(Heading::EAST),
            shooter(470.0).facing(Heading::EAST),
        ];
        let mut scene = Scene::of_teams(rules, Field::DUEL, [ours, theirs]);
        scene.step(190);
        assert!(scene.hits_on(3) > 5 && scene.hits_on(4) > 5);

        let shots = |member| {
            [3, 4]
                .into_iter()
                .flat_map(move |enemy| (2..10).map(move |n| (member, enemy, 20 * n)))
        };
        let fired = BTreeSet::from_iter((0..3).flat_map(shots));
        assert_eq!(BTreeSet::from_iter(found.try_iter()), fired, "{rules}");
    }
}

/// Stands still, and tells the test how likely it thinks the soonest wave's bullet is to be within its reach.
struct Worrier(World, ThreatWatch<Ensemble>, Sender<(BotId, f32)>);

impl Bot for Worrier {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        let Self(world, watch, worries) = self;
        world.observe(seen);
        watch.update(world, None);
        if let Some(threat) = watch.list().first() {
            let chance = threat.bullet().between(-1.0, 1.0);
            worries.send((world.my_id(), chance)).unwrap();
        }
        Command::default().turning_radar(OldestSeen::default().turn(world))
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        self.0.tell_team(outbox).unwrap();
    }
}

#[test]
fn a_team_learns_who_is_fired_at_and_minds_the_strays() {
    const VICTIM: BotId = 0;
    const NEAREST: BotId = 1;
    const IN_LINE: BotId = 2;
    let (sender, worries) = channel();
    let worrier = Blueprint::new("worrier", "", move |briefing| {
        let model = fitted_ensemble(EnsembleSettings::default());
        let watch = ThreatWatch::new(briefing, ThreatSettings::default(), model);
        Worrier(World::new(briefing), watch, sender.clone())
    });
    let ours = [(400.0, 550.0), (600.0, 50.0), (445.0, 500.0)];
    let ours = Vec::from(ours.map(|(x, y)| Actor::at(x, y).playing(worrier.clone())));
    let gunner = Actor::at(400.0, 50.0).facing(Heading::NORTH);
    let gunner = gunner.scripted(|_| Command::default().firing(0.5));
    Scene::of_teams(Rules::Classic, Field::DUEL, [ours, vec![gunner]]).step(400);

    let worries = Vec::from_iter(worries.try_iter());
    let first = |bot| worries.iter().find(|it| it.0 == bot).unwrap().1;
    let last = |bot| worries.iter().rfind(|it| it.0 == bot).unwrap().1;
    let (before, after) = (
        [VICTIM, NEAREST, IN_LINE].map(first),
        [VICTIM, NEAREST, IN_LINE].map(last),
    );
    assert!(before[NEAREST] > 0.6 && before[VICTIM] < 0.4, "{before:?}");
    assert!(
        after[NEAREST] < 0.1 && after[VICTIM] > 0.85 && after[IN_LINE] > 0.85,
        "{after:?}"
    );
}

#[test]
fn a_damaged_or_repeated_report_changes_nothing() {
    let battle = Battle::new([team("sitter", 2), team("sitter", 2)]);
    let (mut sender, mut outbox) = (
        World::new(&battle.briefing(1)),
        Outbox::new(&battle.briefing(1)),
    );
    let mut seen = Observation::default();
    (seen.teammates_left, seen.enemies_left, seen.me.energy) = (1, 2, 50.0);
    seen.me.tank.position = battle.field.centre();
    sender.observe(&seen);
    sender.commit(&Command::default().firing(1.0));
    sender.tell_team(&mut outbox).unwrap();

    let report = &outbox.messages()[0].bytes;
    let mut world = World::new(&battle.briefing(0));
    seen.tick = 1;
    seen.messages =
        Vec::from_iter((0..report.len()).map(|end| Message::new(1, None, report[..end].into())));
    world.observe(&seen);
    assert_eq!(world.teammates().count(), 0);
    for tick in 2..4 {
        (seen.tick, seen.messages) = (tick, outbox.messages().into());
        world.observe(&seen);
    }
    assert_eq!(
        (world.teammates().count(), world.teammates_bullets().len()),
        (1, 1)
    );
}

/// The hits of the first five bots: on opponents, and on each other.
#[derive(Default)]
struct Hits([u32; 2]);

impl Observer for Hits {
    fn wants_frames(&self) -> bool {
        true
    }

    fn frame(&mut self, frame: &Frame) {
        for seen in frame.bullets.iter().filter(|it| it.bullet.owner < 5) {
            if let BulletState::HitTank(victim) = seen.state {
                self.0[usize::from(victim < 5)] += 1;
            }
        }
    }

    fn warning(&mut self, message: &str) {
        panic!("{message}");
    }
}

#[test]
fn riptides_win_as_a_team_and_all_but_never_hit_each_other() {
    // Tank Royale pays the losers survival points for their own teammates' deaths.
    for (rules, least_share) in [(Rules::Classic, 75.0), (Rules::Royale, 60.0)] {
        let mut battle = Battle::new([team("riptide", 5), team("circular", 5)]);
        (battle.rules, battle.field, battle.rounds) = (rules, Field::MELEE, 2);
        let mut hits = Hits::default();
        let share = Arena::new().play(&battle, &mut hits).unwrap().shares()[0];
        let [on_opponents, on_teammates] = hits.0;
        assert!(
            share > least_share && on_teammates * 30 < on_opponents,
            "{rules}: {share}, {:?}",
            hits.0
        );
    }
}
