//! The page, as it shows a battle that was really played.

use robosurf_api::{
    Battle, Blueprint, Bot, BulletState, Canvas, Colour, Command, Engine, Frame, Observation,
    Observer, Symbol,
};
use robosurf_arena::Arena;
use robosurf_physics::{Heading, Point};
use robosurf_replay::Recorder;
use serde_json::{Value, json};

use crate::page::Page;
use crate::shield::{SKEWED_GUN, shielding};
use crate::staged::staged;

const NAME: &str = "</script><img src=x onerror=\"document.title='ran'\"><!--<script>&amp;\u{2028}";
const LAYER: &str = "<b id=bold>'\"</script>";
const LABEL: &str = "</script><h1>${1}`\\";

const MAGENTA: Colour = Colour::rgb(255, 0, 255);
const GREEN: Colour = Colour::rgb(0, 255, 0);
const YELLOW: Colour = Colour::rgb(255, 255, 0);

/// A sparring partner that draws as well.
struct Painter(Box<dyn Bot>, fn(u32, &mut Canvas));

impl Bot for Painter {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        self.1(seen.tick, canvas);
        self.0.tick(seen, canvas)
    }
}

fn painter(name: &'static str, partner: &str, paint: fn(u32, &mut Canvas)) -> Blueprint {
    let partner = robosurf::bots::named(partner).unwrap();
    Blueprint::new(name, "", move |briefing| {
        Painter(partner.build(briefing), paint)
    })
}

/// Fills a square of 100 pixels near the north wall.
fn patch(canvas: &mut Canvas, left: f64, colour: Colour) {
    let zigzag = (0..200).map(|step| {
        Point::new(
            left + f64::from(step % 2) * 100.0,
            450.0 + f64::from(step) / 2.0,
        )
    });
    canvas.path(zigzag, colour);
}

/// A magenta patch, and a label that starts at the east wall.
fn paint_first(tick: u32, canvas: &mut Canvas) {
    patch(
        canvas.layer("patch").key(Symbol::Line(MAGENTA), NAME),
        100.0,
        MAGENTA,
    );
    canvas.layer(LAYER).label(
        Point::new(795.0, 595.0),
        format_args!("{LABEL} {tick}"),
        Colour::WHITE,
    );
}

/// A green patch, two layers that are drawn on now and then, and heat with and without a key.
fn paint_second(tick: u32, canvas: &mut Canvas) {
    patch(canvas.layer("patch"), 100.0, GREEN);
    if tick % 20 == 5 {
        patch(canvas.layer("aim").linger(), 300.0, YELLOW);
        canvas
            .layer("blink")
            .heat_arc(Point::origin(), 50.0, Heading::NORTH, 1.0, [0.0, 1.0]);
    }
    canvas
        .layer("map")
        .key(Symbol::HeatMap("safe", "deadly"), "danger")
        .heat_map(Point::new(500.0, 450.0), 100.0, 2, [0.0, 1.0]);
}

/// Each round's frames, in full precision.
#[derive(Default)]
struct Truth(Vec<Vec<Value>>);

impl Observer for Truth {
    fn frame(&mut self, frame: &Frame) {
        let tanks = frame.tanks.iter().map(|seen| {
            let (tank, turret) = (seen.status.tank, seen.status.turret);
            json!({
                "alive": seen.alive, "x": tank.position.x, "y": tank.position.y, "velocity": tank.velocity,
                "body": tank.heading.radians(), "gun": turret.gun.radians(), "radar": turret.radar.radians(),
                "energy": seen.status.energy, "heat": seen.status.gun_heat, "score": seen.score.total(),
            })
        });
        let flying = frame
            .bullets
            .iter()
            .filter(|seen| seen.state == BulletState::Flying);
        let flying =
            flying.map(|seen| json!({ "x": seen.bullet.position.x, "y": seen.bullet.position.y }));
        let victims = frame.bullets.iter().filter_map(|seen| match seen.state {
            BulletState::HitTank(victim) => Some(victim),
            _ => None,
        });
        let bullets = frame.bullets.iter().map(|seen| {
            let hit = matches!(seen.state, BulletState::HitTank(_));
            let met = seen.state == BulletState::HitBullet;
            json!({ "owner": seen.bullet.owner, "id": seen.id, "power": seen.bullet.power, "hit": hit, "met": met })
        });
        self.0.resize(frame.round as usize + 1, Vec::new());
        let [tanks, flying, victims, bullets]: [Value; 4] = [
            tanks.collect(),
            flying.collect(),
            victims.collect(),
            bullets.collect(),
        ];
        self.0[frame.round as usize].push(
            json!({ "tanks": tanks, "flying": flying, "victims": victims, "bullets": bullets }),
        );
    }
}

fn played() -> (Page, Value) {
    let mut battle = Battle::new([
        painter(NAME, "circular", paint_first),
        painter("second", "head-on", paint_second),
    ]);
    battle.rounds = 3;
    let mut observers = (Recorder::new(&battle), Truth::default());
    let outcome = Arena::default().play(&battle, &mut observers).unwrap();
    observers.warning(NAME);
    let (rounds, shares) = (observers.1.0, outcome.shares());
    let truth =
        json!({ "name": NAME, "layer": LAYER, "label": LABEL, "rounds": rounds, "shares": shares });
    (Page::new(&observers.0, &outcome), truth)
}

/// Runs the browser's checks, which also get a round of a bullet shield and a staged battle.
fn check_in_browser(script: &str) {
    let battle = shielding("shielder", SKEWED_GUN);
    let mut observers = (Recorder::new(&battle), Truth::default());
    let outcome = Arena::default().play(&battle, &mut observers).unwrap();
    let (page, mut truth) = played();
    truth["shielded"] =
        json!({ "html": Page::new(&observers.0, &outcome).0, "frames": observers.1.0[0] });
    truth["staged"] = staged(NAME).0.into();
    truth["teams"] = crate::teams::page().0.into();
    page.check(script, &truth);
}

#[test]
fn names_cannot_end_their_element() {
    let (page, _) = played();
    let battle = page.data("battle");
    assert_eq!(
        [
            &battle["bots"][0]["name"],
            &battle["layers"][1],
            &battle["notes"][0],
            &battle["keys"][0]["meaning"]
        ],
        [NAME, LAYER, NAME, NAME]
    );
    assert!(!page.0.contains("<img") && !page.0.contains("<b id=bold") && !page.0.contains("<!--"));
}

#[test]
#[ignore = "needs Node.js"]
fn the_viewer_reads_every_tank_and_bullet_back() {
    let (page, truth) = played();
    page.check("motion.js", &truth);
}

#[test]
#[ignore = "needs Chromium, and `npm ci` in crates/replay"]
fn the_page_works_in_chromium() {
    check_in_browser("browser/in-chromium.js");
}

#[test]
#[ignore = "needs Firefox, and `npm ci` in crates/replay"]
fn the_page_works_in_firefox() {
    check_in_browser("browser/in-firefox.js");
}
