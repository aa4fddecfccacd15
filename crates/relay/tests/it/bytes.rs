use robosurf_api::{Command, Event, Observation, Scan, SeenBullet, Status};
use robosurf_physics::{Drive, Heading, Point, Tank, Turret};
use robosurf_relay::{Orders, read_observation, write_observation};

const BOTS: usize = 3;

fn busy_tick() -> Observation {
    let angle = Heading::from_radians;
    let bullet = |owner| SeenBullet::new(owner, Point::new(1.0, 2.0), angle(3.0), 1.5);
    let mut seen = Observation::default();
    (seen.round, seen.tick, seen.enemies_left) = (4, 56, 2);
    let tank = Tank::new(Point::new(100.0, 200.0), angle(1.0), -8.0);
    seen.me = Status::new(tank, Turret::new(angle(2.0), angle(0.5)), 77.0, 0.3);
    seen.scans = vec![Scan::new(
        2,
        Tank::new(Point::new(30.0, 500.0), angle(0.25), 4.0),
        9.0,
    )];
    seen.events = vec![
        Event::HitByBullet(bullet(1)),
        Event::BulletHit {
            bullet: bullet(0),
            victim: 2,
            energy: 9.0,
        },
        Event::BulletHitBullet {
            ours: bullet(0),
            theirs: bullet(2),
        },
        Event::BulletMissed(bullet(0)),
        Event::HitWall,
        Event::Collision {
            other: 1,
            energy: 5.0,
            our_fault: true,
        },
        Event::EnemyDied(1),
        Event::SkippedTurn,
        Event::RoundEnded,
    ];
    seen
}

#[test]
fn an_observation_reads_back_over_the_one_before() {
    let (sent, mut seen) = (busy_tick(), busy_tick());
    seen.tick = 0;
    read_observation(&write_observation(&sent), BOTS, &mut seen).unwrap();
    let position = &mut seen.scans[0].tank.position;
    assert!((*position - sent.scans[0].tank.position).norm() < 1e-9);
    *position = sent.scans[0].tank.position;
    assert_eq!(seen, sent);
}

#[test]
fn the_dead_are_not_told_that_the_round_ended() {
    let (mut sent, mut seen) = (Observation::default(), Observation::default());
    sent.events = vec![Event::RoundEnded, Event::Died];
    read_observation(&write_observation(&sent), BOTS, &mut seen).unwrap();
    assert_eq!(seen.events, [Event::Died]);
}

#[test]
fn damaged_observations_are_refused() {
    let (bytes, seen) = (write_observation(&busy_tick()), &mut Observation::default());
    assert!(read_observation(&bytes[..100], BOTS, seen).is_err());
    assert!(read_observation(&[&bytes[..], &[99]].concat(), BOTS, seen).is_err());
    assert!(read_observation(&bytes, BOTS - 1, seen).is_err());
}

#[test]
fn orders_read_back_with_nan_as_nothing() {
    let read_back = |orders: Orders| Orders::from_bytes(&orders.to_bytes());
    let command = Command::default()
        .driving(Drive {
            turn: 0.1,
            speed: -8.0,
        })
        .turning_gun(0.2);
    let full = Orders::Play(command.turning_radar(0.3).firing(2.0));
    assert_eq!(read_back(full), full);
    assert_eq!(read_back(Orders::Forfeit), Orders::Forfeit);
    let nan = Orders::Play(command.turning_radar(f64::NAN).firing(f64::NAN));
    assert_eq!(read_back(nan), Orders::Play(command));
}
