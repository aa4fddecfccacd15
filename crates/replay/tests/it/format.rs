//! The embedded data is what its version says.

use robosurf_api::{
    Battle, BulletFrame, BulletState, Colour, Entrant, Message, Observer, SeenBullet, Symbol, Team,
};
use robosurf_physics::{Heading, Point, Tank};
use robosurf_replay::Recorder;
use serde_json::{Value, json};

use crate::page::{Page, battle, frame, inflate, no_points};

/// A round of three ticks with every kind of figure and key, every fate of a bullet, and a log.
fn sampler() -> Page {
    let battle = battle(2);
    let mut recorder = Recorder::new(&battle);
    for tick in 0..3 {
        let at = Point::new(100.0 + 8.0 * f64::from(tick), 200.25);
        let mut frame = frame(2, 0, tick, |bot, canvas| {
            if (bot, tick) == (1, 1) {
                canvas.layer("lines").path(
                    [at, Point::new(90.0, -5.0), Point::new(70.5, 3.0)],
                    Colour::RED,
                );
                canvas.arc(
                    at,
                    50.0,
                    Heading::from_radians(1.5),
                    -0.25,
                    Colour::BLUE.faded(0.5),
                );
                canvas.label(at, "größer <b>", Colour::WHITE);
                canvas
                    .layer("heat")
                    .heat_arc(at, 75.5, Heading::NORTH, 0.5, [1.0, 4.0, 2.0]);
                canvas.heat_map(Point::origin(), 12.5, 2, [3.0, 2.0, 1.0, 0.0]);
                canvas
                    .linger()
                    .key(Symbol::HeatArc("unlikely", "likely"), "a wave")
                    .key(Symbol::HeatMap("safe", "deadly"), "a grid")
                    .layer("lines")
                    .key(Symbol::Line(Colour::RED), "a path")
                    .key(Symbol::Ring(Colour::GREEN), "a range")
                    .key(Symbol::Dash(Colour::BLUE.faded(0.5)), "a shadow")
                    .key(Symbol::Text(Colour::WHITE), "a note")
                    .layer("never drawn on")
                    .key(Symbol::Line(Colour::RED), "nothing");
            }
        });
        frame.tanks[0].status.tank = Tank::new(at, Heading::EAST, 8.0);
        frame.tanks[0].status.energy = 99.9;
        frame.tanks[1].alive = tick < 2;
        frame.tanks[0].score.firsts = u32::from(tick == 2);
        recorder.console(1, 0, tick, ["", "größer\n<b>\n", "out"][tick as usize]);
        let fates = [
            BulletState::HitTank(1),
            BulletState::HitBullet,
            BulletState::HitWall,
            BulletState::Flying,
        ];
        for (id, fate) in (0..).zip(fates).filter(|_| tick < 2) {
            let state = if tick == 1 { fate } else { BulletState::Flying };
            frame.bullets.push(BulletFrame::new(
                id,
                SeenBullet::new(0, at, Heading::EAST, 2.0),
                state,
            ));
        }
        recorder.frame(&frame);
    }
    recorder.round_ended(0);
    Page::new(&recorder, &no_points(&battle))
}

/// A round of two ticks in which a team sends a message, and beats a lone bot.
fn team_sampler() -> Page {
    let team = Team::of_java("test.Team", ["test.Lead", "test.Mate"].map(String::from));
    let mut battle = Battle::new([team.into(), Entrant::Java("test.Loner".into())]);
    battle.rounds = 1;
    let mut recorder = Recorder::new(&battle);
    for tick in 0..2 {
        let mut frame = frame(3, 0, tick, |_, _| ());
        for (tank, x) in frame.tanks.iter_mut().zip([100.0, 200.0, 300.0]) {
            tank.status.tank.position = Point::new(x, 400.0);
        }
        let sent = &mut frame.tanks[0].turn.as_mut().unwrap().sent;
        sent.push(Message::new(0, None, b"go".into()));
        frame.tanks[2].alive = tick == 0;
        frame.tanks[0].score.firsts = tick;
        recorder.frame(&frame);
    }
    recorder.round_ended(0);
    let mut outcome = no_points(&battle);
    let team = &mut outcome.standings[0];
    team.score.survival = 50.0;
    team.members = vec![team.clone(); 2];
    team.score.survival = 100.0;
    Page::new(&recorder, &outcome)
}

#[test]
fn format_3_is_written_as_its_fixture_has_it() {
    assert_written_as(&sampler(), include_str!("../format-3.json"));
}

#[test]
fn format_3_with_teams_is_written_as_its_fixture_has_it() {
    assert_written_as(&team_sampler(), include_str!("../format-3-teams.json"));
}

fn assert_written_as(page: &Page, fixture: &str) {
    // The fixture holds the tapes inflated, since compressors differ.
    let hex = |tape: &mut Value| {
        *tape = inflate(tape)
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect::<String>()
            .into()
    };
    let mut round = page.data("round-0");
    hex(&mut round["motion"]);
    round.get_mut("log").into_iter().for_each(hex);
    round["clips"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|clip| hex(&mut clip[3]));
    let written = json!({ "battle": page.data("battle"), "round-0": round });
    let fixture: Value = serde_json::from_str(fixture).unwrap();
    assert!(
        written == fixture,
        "a change needs a new version; this was written:\n{written}"
    );
}

#[test]
#[ignore = "needs Node.js"]
fn the_viewer_reads_every_figure_and_fate() {
    let (at, white) = (json!({ "x": 108, "y": 200.25 }), "rgb(235 238 245 / 1.00)");
    let points = json!([at, { "x": 90, "y": -5 }, { "x": 70.5, "y": 3 }]);
    let lines = json!([
        { "kind": "path", "points": points, "colour": "rgb(255 90 80 / 1.00)" },
        { "kind": "arc", "centre": at, "radius": 50, "start": 1.5, "sweep": -0.25, "colour": "rgb(90 190 255 / 0.50)" },
        { "kind": "label", "at": at, "text": "größer <b>", "colour": white },
    ]);
    let (corner, levels) = (json!({ "x": 0, "y": 0 }), [0, 63, 21]);
    let heat = json!([
        { "kind": "heat arc", "centre": at, "radius": 75.5, "start": 0, "sweep": 0.5, "levels": levels, "colour": white },
        { "kind": "heat map", "corner": corner, "cell": 12.5, "columns": 2, "levels": [63, 42, 21, 0], "colour": white },
    ]);
    sampler().check(
        "figures.js",
        &json!({ "layers": [lines, heat], "ends": [[1, 1], [1, -1], [1, -2], [2, -3]] }),
    );
}
