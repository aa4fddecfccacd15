//! Small scenes, stepped by hand.

use robosurf_api::{Command, Event, Status};
use robosurf_arena::{Actor, Game, Scene};
use robosurf_physics::{Drive, Field, Heading, Point, Rules, Tank};

fn scene(rules: Rules, places: &[(f64, f64, Heading)]) -> Game {
    let mut game = Game::between(places.len(), rules, Field::DUEL).unwrap();
    game.start_round(|id| Tank::new(Point::new(places[id].0, places[id].1), places[id].2, 0.0));
    game
}

fn facing() -> Game {
    scene(
        Rules::Classic,
        &[(100.0, 300.0, Heading::EAST), (300.0, 300.0, Heading::WEST)],
    )
}

/// Repeats the commands until bot 0 sees an event that is `wanted`.
fn until(game: &mut Game, commands: &[Command], wanted: impl Fn(&Event) -> bool) {
    while !game.observation(0).unwrap().events.iter().any(&wanted) {
        assert!(!game.is_decided(), "the round ended first");
        commands
            .iter()
            .enumerate()
            .for_each(|(id, command)| game.order(id, *command));
        game.step(&mut |_| 0);
    }
}

fn status(game: &Game, id: usize) -> Status {
    game.observation(id).unwrap().me
}

#[test]
fn the_first_bullet_flies_in_tick_31_and_pays_its_refund() {
    let mut game = facing();
    until(&mut game, &[Command::default().firing(2.0)], |event| {
        matches!(event, Event::BulletHit { .. })
    });
    // 182 pixels at 14 a tick.
    assert_eq!(game.tick(), 30 + 13);
    assert_eq!(
        [status(&game, 0).energy, status(&game, 1).energy],
        [104.0, 90.0]
    );
}

#[test]
fn a_kill_scores_damage_bonus_and_survival() {
    let mut game = facing();
    until(&mut game, &[Command::default().firing(3.0)], |event| {
        *event == Event::RoundEnded
    });
    let [winner, loser] = [game.scores()[0], game.scores()[1]];
    assert_eq!(
        (
            winner.bullet_damage,
            winner.bullet_kill_bonus,
            winner.total()
        ),
        (100.0, 20.0, 180.0)
    );
    assert_eq!((winner.firsts, loser.seconds, loser.total()), (1, 1, 0.0));
    assert!(game.observation(1).unwrap().events.contains(&Event::Died));
}

#[test]
fn a_rammer_stops_and_cannot_turn_for_a_tick() {
    let (mut game, ahead) = (facing(), Command::default().driving(Drive::new(0.0, 8.0)));
    until(&mut game, &[ahead], |event| {
        matches!(
            event,
            Event::Collision {
                our_fault: true,
                ..
            }
        )
    });
    assert_eq!(
        (status(&game, 0).tank.velocity, status(&game, 1).energy),
        (0.0, 99.4)
    );
    assert_eq!(game.scores()[0].ram_damage, 1.2);
    game.order(0, Command::default().driving(Drive::new(0.1, 0.0)));
    game.step(&mut |_| 0);
    assert_eq!(status(&game, 0).tank.heading, Heading::EAST);
    // With no new orders, the turn that was kept is made.
    game.step(&mut |_| 0);
    assert_eq!(status(&game, 0).tank.heading, Heading::EAST + 0.1);
}

#[test]
fn crossing_bullets_destroy_each_other() {
    let gunner = |x, y| Actor::at(x, y).scripted(|_| Command::default().firing(1.0));
    let mut scene = Scene::new([
        gunner(100.0, 300.0).facing(Heading::EAST),
        gunner(300.0, 100.0),
    ]);
    scene.until(0, |event| matches!(event, Event::BulletHitBullet { .. }));
    assert_eq!(scene.tick(), 30 + 12);
}

#[test]
fn a_still_tank_sees_nothing_and_a_moving_one_sees_along_its_ray() {
    let mut game = facing();
    game.order(1, Command::default().driving(Drive::new(0.0, 1.0)));
    game.step(&mut |_| 0);
    assert_eq!(
        [0, 1].map(|id| game.observation(id).unwrap().scans.len()),
        [0, 1]
    );
}

#[test]
fn the_drain_starts_in_tick_452_and_both_come_first() {
    let mut game = facing();
    (0..451).for_each(|_| game.step(&mut |_| 0));
    assert_eq!(status(&game, 0).energy, 100.0);
    game.step(&mut |_| 0);
    assert_eq!(status(&game, 0).energy, 99.9);
    until(&mut game, &[], |event| *event == Event::Died);
    assert!(
        game.is_decided()
            && game
                .scores()
                .iter()
                .all(|score| score.firsts == 1 && score.total() == 0.0)
    );
}

#[test]
fn in_tank_royale_only_the_ram_that_kills_earns_the_bonus() {
    let places = [
        (400.0, 300.0, Heading::NORTH),
        (100.0, 300.0, Heading::EAST),
        (700.0, 300.0, Heading::WEST),
    ];
    let (mut game, ahead) = (
        scene(Rules::Royale, &places),
        Command::default().driving(Drive::new(0.0, 8.0)),
    );
    // The shot leaves less energy than one ram takes, and both rams come in one tick.
    until(
        &mut game,
        &[Command::default().firing(99.7), ahead, ahead],
        |event| *event == Event::Died,
    );
    game.forfeit(2);
    game.step(&mut |_| 0);
    let bonuses = [1, 2].map(|id| game.scores()[id].ram_kill_bonus);
    assert!(
        game.is_decided() && bonuses.iter().filter(|&&bonus| bonus > 0.0).count() == 1,
        "{bonuses:?}"
    );
}

#[test]
fn a_disabled_tank_goes_on_scanning_its_last_sweep_in_tank_royale() {
    for (power, scans) in [(100.0 - 1e-7, 1), (1.0, 0)] {
        let mut game = scene(
            Rules::Royale,
            &[
                (400.0, 300.0, Heading::NORTH),
                (470.0, 490.0, Heading::NORTH),
            ],
        );
        let idle = Command::default();
        for command in
            [idle; 35]
                .into_iter()
                .chain([idle.turning_radar(0.7), idle.firing(power), idle])
        {
            game.order(0, command);
            game.step(&mut |_| 0);
        }
        assert_eq!(game.observation(0).unwrap().scans.len(), scans, "{power}");
    }
}
