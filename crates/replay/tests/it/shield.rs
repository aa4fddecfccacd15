//! The shield's drawings say what it planned, and why a bullet got through.

use robosurf_api::{
    Battle, Blueprint, BulletState, Colour, Engine, Figure, Frame, Observer, Start,
};
use robosurf_arena::Arena;
use robosurf_physics::{Point, bullet_speed};

fn bot(written: &str) -> Blueprint {
    let (name, settings) = written.split_once(':').unwrap_or((written, ""));
    let bot = robosurf::bots::named(name).unwrap();
    bot.with_settings(settings).unwrap()
}

/// One round of a shield in a corner against a still `gun`.
pub fn shielding(shield: &str, gun: &str) -> Battle {
    let mut battle = Battle::new([shield, gun].map(bot));
    let start = |x, y| Start {
        x: Some(x),
        y: Some(y),
        heading: None,
    };
    battle.starts = vec![start(120.0, 120.0), start(500.0, 400.0)];
    battle.rounds = 1;
    battle
}

/// The shield learns this gun's offset from one hit.
pub const SKEWED_GUN: &str = "head-on:skew=0.02,speed=0";

struct Film {
    frames: Vec<Frame>,
    draws: bool,
}

impl Observer for Film {
    fn wants_frames(&self) -> bool {
        true
    }

    fn wants_drawings(&self, _: u32, _: u32) -> bool {
        self.draws
    }

    fn frame(&mut self, frame: &Frame) {
        self.frames.push(frame.clone());
    }
}

fn film(battle: &Battle, draws: bool) -> Vec<Frame> {
    let mut film = Film {
        frames: Vec::new(),
        draws,
    };
    Arena::default().play(battle, &mut film).unwrap();
    film.frames
}

/// What the first bot drew on its shield's layer in that colour.
fn drawn(frame: &Frame, colour: Colour) -> impl Iterator<Item = &Figure> {
    let marks = frame.tanks[0]
        .turn
        .iter()
        .flat_map(|turn| turn.canvas.marks());
    marks
        .filter(move |mark| mark.layer == "shield" && mark.colour == colour)
        .map(|mark| &mark.figure)
}

fn meeting_points(frame: &Frame) -> impl Iterator<Item = Point> {
    drawn(frame, Colour::GREEN).filter_map(|figure| match figure {
        Figure::Arc { centre, .. } => Some(*centre),
        _ => None,
    })
}

fn reason(frame: &Frame) -> Option<&str> {
    drawn(frame, Colour::WHITE).find_map(|figure| match figure {
        Figure::Label { text, .. } => Some(text.as_str()),
        _ => None,
    })
}

fn is_hit(frame: &Frame) -> bool {
    frame
        .bullets
        .iter()
        .any(|seen| seen.state == BulletState::HitTank(0))
}

#[test]
fn bullets_meet_where_the_shield_drew_that_they_would() {
    let frames = film(&shielding("shielder", SKEWED_GUN), true);
    let mut meetings = 0;
    for (before, frame) in frames.iter().zip(&frames[1..]) {
        let met = frame
            .bullets
            .iter()
            .filter(|seen| seen.state == BulletState::HitBullet);
        for ours in met
            .filter(|seen| seen.bullet.owner == 0)
            .map(|seen| seen.bullet)
        {
            let is_there =
                |point: Point| (point - ours.position).norm() <= bullet_speed(ours.power);
            assert!(meeting_points(before).any(is_there), "tick {}", frame.tick);
            meetings += 1;
        }
    }
    assert!(meetings > 20, "{meetings}");
}

#[test]
fn the_reason_for_a_hit_gives_the_error_in_pixels() {
    let frames = film(&shielding("shielder", SKEWED_GUN), true);
    let reasons: Vec<_> = frames.iter().filter_map(reason).collect();
    let [reason] = reasons[..] else {
        panic!("{reasons:?}")
    };
    let numbers: Vec<f64> = reason
        .split(' ')
        .filter_map(|word| word.parse().ok())
        .collect();
    let [covered, outside] = numbers[..] else {
        panic!("{reason}")
    };
    let [us, gun] = [0, 1].map(|bot| frames[0].tanks[bot].status.tank.position);
    let skew = 0.02 * (us - gun).norm();
    assert!(
        covered > 0.0 && (skew - covered..=skew).contains(&outside),
        "{reason}, for {skew} px"
    );
}

#[test]
fn the_hit_that_lowers_the_shield_has_its_reason_too() {
    let frames = film(&shielding("riptide:free_hits=0", SKEWED_GUN), true);
    let hit = frames.iter().position(is_hit).unwrap();
    assert!(reason(&frames[hit]).is_some());
    assert_eq!(meeting_points(&frames[hit]).count(), 1);
    assert_eq!(drawn(&frames[hit + 1], Colour::GREY).count(), 0);
}

#[test]
fn drawing_changes_no_order() {
    let battle = shielding("riptide", SKEWED_GUN);
    let orders = |draws| {
        let turns = film(&battle, draws)
            .into_iter()
            .filter_map(|frame| frame.tanks[0].turn.clone());
        turns.map(|turn| turn.command).collect::<Vec<_>>()
    };
    assert!(orders(true) == orders(false));
}
