//! What the bot sees, and what the server hears.

use robosurf_api::{Colour, Command, Event, Scan, SeenBullet, Status};
use robosurf_physics::{Drive, Field, Heading, Point, Rules, Tank, Turret};
use robosurf_royale::{Client, Error, Notice};
use serde_json::json;

use crate::mock::*;

fn variables(pairs: &[(&str, &str)]) -> impl Fn(&str) -> Option<String> {
    move |name| {
        pairs
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, value)| value.to_string())
    }
}

#[test]
fn the_handshake_follows_the_variables() {
    let pairs = [
        ("SERVER_SECRET", "hush"),
        ("BOT_NAME", "Ada \"1\""),
        ("BOT_VERSION", "2.0"),
        ("BOT_AUTHORS", " A , B,"),
        ("BOT_HOMEPAGE", " "),
        ("BOT_COUNTRY_CODES", "dk"),
        ("BOT_INITIAL_POS", "50, , 90"),
        ("TEAM_ID", "4"),
    ];
    let mut mock = Mock::new(signed, |client| {
        client.with_variables(variables(&pairs)).unwrap()
    });
    let expected = json!({
        "type": "BotHandshake", "sessionId": "s1", "secret": "hush", "name": "Ada \"1\"", "version": "2.0",
        "authors": ["A", "B"], "countryCodes": ["dk"], "description": "Tells all", "platform": "robosurf",
        "programmingLang": "Rust", "initialPosition": {"x": 50.0, "direction": 90.0}, "teamId": 4, "isDroid": false,
        "teamMessageBatchVersion": 1
    });
    assert_eq!(mock.greet(), expected);
}

#[test]
fn a_wrong_variable_is_named() {
    let long = "x".repeat(51);
    let positions = ["1,2,3,4", "north", "inf"].map(|text| ("BOT_INITIAL_POS", text));
    for pair in [
        ("BOT_NAME", &*long),
        ("BOT_AUTHORS", &long),
        ("TEAM_ID", "one"),
    ]
    .into_iter()
    .chain(positions)
    {
        let result = Client::new(idle()).with_variables(variables(&[pair]));
        assert!(
            matches!(result, Err(Error::Setup(text)) if text.contains(pair.0)),
            "{pair:?}"
        );
    }
}

#[test]
fn only_an_unknown_behaviour_version_is_warned_of() {
    for (behaviour, warns) in [
        (json!(1), false),
        (json!(2), true),
        (json!("new"), true),
        (json!(null), true),
    ] {
        let mut mock = Mock::new(signed, |client| client);
        let version = "Robocode 9.1.0-rc1 (nightly)";
        mock.ask(
            json!({"type": "ServerHandshake", "sessionId": "s", "version": version, "behaviorVersion": behaviour}),
        );
        let notices = mock.finish();
        assert!(matches!(&notices[0], Notice::Connected { version: told, .. } if told == version));
        assert_eq!(
            matches!(&notices[1], Notice::Warning(text) if text.contains("behaviour version")),
            warns
        );
    }
}

#[test]
fn a_tick_is_shown_in_the_bots_own_terms() {
    let mut mock = Mock::playing(signed);
    mock.send([json!({"type": "WeatherEvent", "rain": [1]})]);
    let events = json!([
        scanned(2), hit(2, 1, 80.0), hit(1, 2, 40.0), {"type": "RainbowEvent", "x": "far"},
        {"type": "BulletHitBulletEvent", "bullet": bullet(2), "hitBullet": bullet(1)},
        {"type": "BulletHitWallEvent", "bullet": bullet(1)},
        {"type": "BotHitWallEvent", "victimId": 1},
        {"type": "BotHitBotEvent", "botId": 1, "victimId": 2, "energy": 39.5, "rammed": true},
        scanned(77),
    ]);
    let seen = mock.show(tick(1, 1, 1, events));
    let tank = Tank::new(Point::new(100.0, 200.5), Heading::EAST, -3.0);
    assert_eq!(
        seen.me,
        Status::new(tank, Turret::new(Heading::NORTH, Heading::WEST), 90.0, 1.5)
    );
    assert_eq!((seen.round, seen.tick, seen.enemies_left), (0, 1, 1));
    assert_eq!(
        seen.scans,
        [Scan::new(
            1,
            Tank::new(Point::new(5.0, 6.0), Heading::SOUTH, 8.0),
            50.0
        )]
    );
    let [ours, theirs] =
        [0, 1].map(|owner| SeenBullet::new(owner, Point::new(1.0, 2.0), Heading::WEST, 2.0));
    let events = [
        Event::HitByBullet(theirs),
        Event::BulletHit {
            bullet: ours,
            victim: 1,
            energy: 40.0,
        },
        Event::BulletHitBullet { ours, theirs },
        Event::BulletMissed(ours),
        Event::HitWall,
        Event::Collision {
            other: 1,
            energy: 39.5,
            our_fault: true,
        },
    ];
    assert_eq!(seen.events, events);
    let told = mock.briefings.lock().unwrap()[0];
    assert_eq!(
        (told.rules, told.field, told.rounds),
        (Rules::Royale, Field::new(900, 700).unwrap(), 3)
    );
    assert_eq!(
        (told.bots, told.me, told.gun_cooling, told.inactivity_ticks),
        (2, 0, 0.2, 300)
    );
}

#[test]
fn every_intent_has_every_field_as_a_number() {
    let mut mock = Mock::playing(|seen, _| {
        let order = [0.1, f64::NAN, f64::NEG_INFINITY][seen.tick as usize - 1];
        Command::default()
            .driving(Drive::new(order, order))
            .turning_gun(-order)
            .turning_radar(order)
            .firing(order)
    });
    let rate = 0.1f64.to_degrees();
    let expected = [
        [0.1, -rate, rate, -rate, 0.1],
        [0.0; 5],
        [-8.0, 10.0, -20.0, 45.0, 0.0],
    ];
    for (turn, [speed, body, gun, radar, power]) in (1..).zip(expected) {
        let intent = json!({
            "type": "BotIntent", "targetSpeed": speed, "turnRate": body, "gunTurnRate": gun, "radarTurnRate": radar,
            "firepower": power, "adjustGunForBodyTurn": true, "adjustRadarForBodyTurn": true,
            "adjustRadarForGunTurn": true, "rescan": true, "fireAssist": false
        });
        assert_eq!(mock.ask(quiet(turn)), intent);
    }
}

#[test]
fn drawings_are_sent_while_debugging_is_on_and_then_wiped() {
    let mut mock = Mock::playing(|_, canvas| {
        canvas.arc(
            Point::new(100.0, 100.0),
            10.0,
            Heading::NORTH,
            std::f64::consts::PI,
            Colour::RED,
        );
        canvas.label(Point::new(f64::NAN, 2.0), "</svg>&\0", Colour::WHITE);
        canvas.heat_map(Point::origin(), 5.0, 1, [0.0, 1.0]);
        canvas.heat_map(Point::origin(), 5.0, 0, [0.0]);
        canvas.heat_map(Point::origin(), 1.0, 300, (0..90_000).map(f64::from));
        Command::default()
    });
    let mut graphics = |turn, on: bool| {
        let mut tick = quiet(turn);
        tick["botState"]["isDebuggingEnabled"] = on.into();
        mock.ask(tick)["debugGraphics"].as_str().map(String::from)
    };
    assert_eq!(graphics(1, false), None);
    let svg = graphics(2, true).unwrap();
    for part in [
        "M100 110A10 10 0 0 0 110 100A10 10 0 0 0 100 90",
        ">&lt;/svg&gt;&amp;</text>",
        "M0 5h5v5h-5z",
    ] {
        assert!(svg.contains(part), "{part} is not in {svg}");
    }
    assert!(!svg.contains("NaN") && svg.len() < 1000);
    assert!(graphics(3, false).unwrap().ends_with("5000\"></svg>"));
    assert_eq!(graphics(4, false), None);
}

#[test]
fn a_restarted_game_and_the_next_one_get_fresh_bots() {
    let mut mock = Mock::playing(signed);
    mock.show(tick(2, 40, 1, json!([])));
    // Bots are not told of an abort.
    mock.start(2);
    assert_eq!(mock.show(tick(1, 1, 1, json!([scanned(1)]))).scans[0].id, 0);
    mock.send([game_ended(), quiet(2)]);
    mock.start(9);
    let seen = mock.show(tick(1, 1, 2, json!([scanned(1), scanned(12)])));
    assert_eq!(
        seen.scans.iter().map(|scan| scan.id).collect::<Vec<_>>(),
        [1, 2]
    );
    let briefings: Vec<_> = mock
        .briefings
        .lock()
        .unwrap()
        .iter()
        .map(|it| (it.me, it.bots, it.seed))
        .collect();
    assert_eq!(briefings, [(0, 2, 0), (1, 2, 1), (0, 3, 2)]);
}

#[test]
fn each_death_is_told_once_with_or_without_its_event() {
    let mut mock = Mock::playing(signed);
    let mut deaths = |round, turn, enemies, events| {
        let events = mock.show(tick(round, turn, enemies, events)).events;
        events
            .iter()
            .filter_map(|event| {
                if let Event::EnemyDied(id) = event {
                    Some(*id)
                } else {
                    None
                }
            })
            .collect()
    };
    let told: [Vec<usize>; 8] = [
        deaths(1, 1, 5, json!([])),
        deaths(
            1,
            2,
            4,
            json!([hit(1, 2, -1.0), {"type": "BotDeathEvent", "victimId": 2}]),
        ),
        // A refund saves bot 4. Bots 3 and 5 die unseen, and are known by their absence from the radar.
        deaths(1, 3, 3, json!([hit(1, 4, -1.0)])),
        deaths(1, 4, 2, json!([scanned(5)])),
        deaths(1, 5, 2, json!([scanned(4)])),
        deaths(1, 6, 2, json!([scanned(6)])),
        deaths(1, 7, 0, json!([])),
        deaths(2, 1, 5, json!([scanned(2)])),
    ];
    assert_eq!(
        told,
        [
            vec![],
            vec![1],
            vec![],
            vec![],
            vec![],
            vec![2, 4],
            vec![3, 5],
            vec![]
        ]
    );
}

#[test]
fn a_bot_that_panics_sits_out_the_round() {
    let mut mock = Mock::playing(|seen, canvas| {
        if seen.tick == 2 {
            panic!("oops")
        } else {
            signed(seen, canvas)
        }
    });
    let powers = [quiet(1), quiet(2), quiet(3), tick(2, 1, 1, json!([]))]
        .map(|tick| mock.ask(tick)["firepower"].clone());
    assert_eq!(powers, [1.0, 0.0, 0.0, 1.0]);
    assert!(
        mock.finish()
            .iter()
            .any(|notice| matches!(notice, Notice::Warning(text) if text.contains("oops")))
    );
}

#[test]
fn a_log_goes_out_with_its_tick() {
    let mut mock = Mock::playing(|seen, canvas| {
        if seen.tick == 1 {
            canvas.log("first");
        }
        Command::default()
    });
    assert_eq!(mock.ask(quiet(1))["stdOut"], "first\n");
    assert!(mock.ask(quiet(2)).get("stdOut").is_none());
}

#[test]
fn a_save_goes_into_the_next_game_only_if_data_is_kept() {
    let saves = |configure: fn(Client) -> Client| {
        let mut mock = Mock::new(signed, configure);
        mock.greet();
        mock.start(1);
        mock.show(quiet(1));
        mock.send([game_ended()]);
        mock.start(1);
        mock.show(quiet(1));
        let mut notices = mock.finish();
        notices.retain(|notice| matches!(notice, Notice::Saved(_)));
        notices
    };
    assert_eq!(saves(|client| client), []);
    assert_eq!(
        saves(|client| client.keeping_data(Some("old".into()))),
        ["old.", "old.."].map(|saved| Notice::Saved(saved.into()))
    );
}
