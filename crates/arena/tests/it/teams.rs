//! The team rules of both games, by their own numbers.

use std::sync::mpsc::{Sender, channel};

use robosurf_api::{
    Battle, Blueprint, Bot, Canvas, Command, Entrant, Event, Frame, Message, Observation, Outbox,
    Status, Team, Unsent,
};
use robosurf_arena::{Actor, Game, Scene};
use robosurf_physics::{Bullet, Drive, Field, Heading, Point, Rules, Tank};

/// It spins its radar, sends its tick to all and to bot 2, and passes on what it hears.
struct Talker(u8, Sender<Observation>);

impl Bot for Talker {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        self.0 = seen.tick as u8;
        let _ = self.1.send(seen.clone());
        Command::default().turning_radar(1.0)
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        outbox.broadcast([self.0]).unwrap();
        let _ = outbox.send(2, [self.0, 2]);
    }
}

fn talker(heard: &Sender<Observation>) -> Blueprint {
    let heard = heard.clone();
    Blueprint::new("talker", "", move |_| Talker(0, heard.clone()))
}

/// A bullet of power 2 on its way down to (`x`, 100).
fn falling(x: f64) -> Bullet {
    Bullet::new(Point::new(x, 200.0), Heading::SOUTH, 2.0)
}

#[test]
fn messages_come_a_tick_later_to_those_addressed_and_a_droid_scans_nothing() {
    for rules in [Rules::Classic, Rules::Royale] {
        let (senders, receivers): (Vec<_>, Vec<_>) = (0..4).map(|_| channel()).unzip();
        let at = |id: usize| Actor::at(100.0 + 100.0 * id as f64, 300.0);
        let team = vec![
            at(0).playing(talker(&senders[0])),
            at(1).playing(talker(&senders[1]).droid()),
            at(2).playing(talker(&senders[2])),
        ];
        let mut scene = Scene::of_teams(
            rules,
            Field::DUEL,
            [team, vec![at(3).playing(talker(&senders[3]))]],
        );
        let leader = if rules == Rules::Classic {
            200.0
        } else {
            100.0
        };
        assert_eq!(
            [0, 1, 2, 3].map(|bot| scene.status(bot).energy),
            [leader, 120.0, 100.0, 100.0]
        );
        scene.step(10);

        let seen = Vec::from_iter(receivers.iter().map(|it| Vec::from_iter(it.try_iter())));
        let last = |bot: usize| seen[bot].last().unwrap();
        let from = |sender, bytes: &[u8]| Message::new(sender, None, bytes.into());
        assert_eq!(last(0).messages, [from(1, &[9]), from(2, &[9])]);
        assert_eq!(
            last(2).messages,
            [
                from(0, &[9]),
                from(0, &[9, 2]),
                from(1, &[9]),
                from(1, &[9, 2])
            ]
        );
        assert_eq!(last(3).messages, []);
        assert_eq!(
            [last(0), last(3)].map(|it| (it.teammates_left, it.enemies_left)),
            [(2, 1), (0, 3)]
        );
        let scanned = |bot: usize| {
            let teammates = seen[bot].iter().flat_map(|it| &it.teammate_scans);
            let enemies = seen[bot].iter().flat_map(|it| &it.scans);
            (
                teammates.map(|it| it.id).max(),
                enemies.map(|it| it.id).min(),
            )
        };
        assert_eq!([scanned(0), scanned(1)], [(Some(2), Some(3)), (None, None)]);
    }
}

#[test]
fn killing_ones_own_leader_scores_in_tank_royale_and_costs_energy_in_classic() {
    for (rules, energy, points) in [(Rules::Classic, 76.0, 0.0), (Rules::Royale, 106.0, 55.0)] {
        let team = vec![
            Actor::at(400.0, 100.0).with_energy(5.0),
            Actor::at(100.0, 100.0).with_bullet(falling(400.0)),
        ];
        let mut scene = Scene::of_teams(rules, Field::DUEL, [team, vec![Actor::at(700.0, 500.0)]]);
        scene.until(1, |event| *event == Event::TeammateDied(0));
        let scores = scene.game().scores();
        assert_eq!(
            (scene.status(1).energy, scores[1].total(), scores[2].total()),
            (energy, points, 50.0)
        );
    }
}

#[test]
fn a_classic_team_shares_its_kill_and_its_leader_books_the_round() {
    let team = vec![
        Actor::at(100.0, 100.0).with_bullet(falling(400.0)),
        Actor::at(200.0, 100.0).with_bullet(Bullet::new(
            Point::new(400.0, 400.0),
            Heading::SOUTH,
            2.0,
        )),
    ];
    let victim = Actor::at(400.0, 100.0).with_energy(15.0);
    let mut scene = Scene::of_teams(Rules::Classic, Field::DUEL, [team, vec![victim]]);
    let scores = scene.step(100).game().scores();
    let parts = |bot: usize| {
        (
            scores[bot].bullet_kill_bonus,
            scores[bot].last_survivor_bonus,
            scores[bot].firsts,
        )
    };
    assert_eq!([parts(0), parts(1)], [(0.0, 10.0, 1), (3.0, 10.0, 0)]);
    assert_eq!(scores[2].seconds, 1);
}

#[test]
fn an_outbox_takes_only_what_the_game_delivers() {
    let bot = talker(&channel().0);
    let team = Team::new([bot.clone(), bot.clone()]).unwrap();
    let mut battle = Battle::new([team.clone(), team]);
    battle.rules = Rules::Royale;
    let mut outbox = Outbox::new(&battle.briefing(2));
    assert_eq!(
        [1, 2].map(|to| outbox.send(to, [])),
        [1, 2].map(|to| Err(Unsent::NoTeammate(to)))
    );
    assert_eq!(outbox.broadcast([0; 3070]), Err(Unsent::TooLong(3069)));
    (0..5).for_each(|_| outbox.send(3, [0; 3069]).unwrap());
    assert_eq!(outbox.broadcast([]), Err(Unsent::TooMany(5)));

    let droid = bot.clone().droid();
    let blind = Team::new([droid.clone(), droid.clone()]).unwrap_err();
    assert!(blind.to_string().contains("droids alone"));
    let alone = Battle::new([bot, droid]).check().unwrap_err();
    assert!(alone.to_string().contains("put it in a team"));
}

#[test]
fn a_leader_that_is_rammed_to_death_stops_only_the_members_that_have_yet_to_move() {
    let team = Team::new(vec![talker(&channel().0); 2]).unwrap();
    let battle = Battle::new([team.into(), Entrant::from(talker(&channel().0))]);
    let speed_at_its_death = |roll: fn(usize) -> usize| {
        let mut game = Game::new(&battle).unwrap();
        let places = [(300.0, 300.0), (700.0, 300.0), (260.0, 300.0)];
        game.start_round(|bot| {
            Tank::new(Point::new(places[bot].0, places[bot].1), Heading::EAST, 0.0)
        });
        let mut frame = Frame::default();
        loop {
            game.write_frame(&mut frame);
            let [leader, member] = [0, 1].map(|bot| frame.tanks[bot].status);
            if !frame.tanks[0].alive {
                assert_eq!(member.energy, 0.0);
                return member.tank.velocity;
            }
            // The leader spends nearly all its energy and the member most, and only then does the rammer start.
            let spending = |status: Status, kept: f64| (status.energy > kept).then_some(3.0);
            game.order(
                0,
                Command::default()
                    .turning_gun(Heading::NORTH - leader.turret.gun)
                    .firing(spending(leader, 6.0)),
            );
            game.order(
                1,
                Command::default()
                    .driving(Drive::new(0.2, 4.0))
                    .turning_gun(Heading::EAST - member.turret.gun)
                    .firing(spending(member, 20.0)),
            );
            let speed = if leader.energy > 6.0 { 0.0 } else { 8.0 };
            game.order(2, Command::default().driving(Drive::new(0.0, speed)));
            game.step(&mut { roll });
        }
    };
    // The member is queued last, so it moves after the rammer with one die and before it with the other.
    let speeds = [
        speed_at_its_death(|_| 0),
        speed_at_its_death(|sides| sides - 1),
    ];
    assert_eq!(speeds, [2.0, 4.0]);
}
