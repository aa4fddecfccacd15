//! A user's own program, which the tests make jars of: the built-in bots, and some that fail on purpose.

use std::collections::HashSet;
use std::time::Instant;

use robosurf::api::{Blueprint, Bot, BotId, Canvas, Command, Observation, Outbox, Scan};

/// Turns its radar by the number of ticks that it remembers. It panics in round 3, and recurses forever in round 5.
#[derive(Default)]
struct Counter {
    ticks: u32,
}

impl Bot for Counter {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        match (seen.round + 1, seen.tick) {
            (3, 1) => panic!("on purpose, after {} ticks", self.ticks),
            (5, 1) => self.ticks = depth(&[0; 64]),
            _ => self.ticks += 1,
        }
        Command::default().turning_radar(self.ticks.into())
    }
}

fn depth(ballast: &[u32; 64]) -> u32 {
    match std::hint::black_box(*ballast) {
        copy @ [0, ..] => depth(std::hint::black_box(&copy)) + copy[1],
        _ => 0,
    }
}

/// Has one flaw, which the number of rounds picks. Only a scan brings it out.
struct Flawed {
    rounds: u32,
}

impl Bot for Flawed {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        let command = Command::default().turning_radar(1.0);
        let Some(scan) = seen.scans.first() else {
            return command;
        };
        let place = scan.tank.position;
        command.turning_gun(match self.rounds {
            1 => Instant::now().elapsed().as_secs() as f64,
            // The native `sin` may round as the jar's does, so this stands for one that does not.
            2 if cfg!(target_arch = "wasm32") => robosurf::maths::sin(place.x).next_up(),
            2 => robosurf::maths::sin(place.x),
            3 => f64::from(usize::BITS),
            4 => HashSet::<u8>::from_iter(0..100)
                .into_iter()
                .next()
                .unwrap_or(0)
                .into(),
            _ => panic!("natively too"),
        })
    }
}

/// Numbers that look like the addresses of the program's constants, which start at 2 MiB.
static LOOKALIKES: [u32; 1 << 14] = {
    let mut numbers = [0; _];
    let mut place = 0;
    while place < numbers.len() {
        numbers[place] = (2 << 20) + 32 * place as u32;
        place += 1;
    }
    numbers
};

/// Its code has this text, and those numbers.
struct Teller(&'static str);

impl Bot for Teller {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        std::hint::black_box(&LOOKALIKES);
        assert!(seen.tick < 1, "a secret in the code, and {}", self.0);
        Command::default()
    }
}

/// Saves the names of all that it has met, and says on its first tick what it loaded. It prints, too.
#[derive(Default)]
struct Diarist {
    diary: String,
    has_spoken: bool,
    rounds: u32,
}

impl Bot for Diarist {
    fn tick(&mut self, _: &Observation, canvas: &mut Canvas) -> Command {
        if !std::mem::replace(&mut self.has_spoken, true) {
            canvas.log(format_args!("diary <{}>", self.diary));
            print!("printed by the diarist");
        }
        Command::default().turning_radar(1.0)
    }

    fn meet(&mut self, _: BotId, name: &str) {
        self.diary += &format!("{name};");
    }

    fn load(&mut self, saved: &[u8]) {
        self.diary = String::from_utf8(saved.into()).expect("a diary is text");
    }

    /// After a battle of three rounds it saves too much, and after one of four what it cannot load.
    fn save(&mut self) -> Option<Vec<u8>> {
        Some(match self.rounds {
            3 => vec![0; 150_000],
            4 => vec![0xff],
            _ => self.diary.clone().into(),
        })
    }
}

/// Logs each opponent's id and place, as it scans it and as a teammate tells of it.
#[derive(Default)]
struct Witness(Vec<String>);

impl Bot for Witness {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        let sighting = |scan: &Scan| format!("{} at {:.0}", scan.id, scan.tank.position.x);
        self.0 = seen.scans.iter().map(sighting).collect();
        if seen.tick < 30 {
            self.0
                .iter()
                .for_each(|it| canvas.log(format_args!("saw {it}")));
            for message in &seen.messages {
                canvas.log(format_args!(
                    "heard {}",
                    String::from_utf8_lossy(&message.bytes)
                ));
            }
        }
        Command::default().turning_radar(1.0)
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        self.0
            .drain(..)
            .for_each(|it| outbox.broadcast(it).unwrap());
    }
}

pub(crate) fn bots() -> Vec<Blueprint> {
    let mut bots = vec![
        Blueprint::new("counter", "Counts ticks", |_| Counter::default()),
        Blueprint::new("diarist", "Keeps a diary", |briefing| Diarist {
            rounds: briefing.rounds,
            ..Diarist::default()
        }),
        Blueprint::new("flawed", "Has a flaw", |briefing| Flawed {
            rounds: briefing.rounds,
        }),
        Blueprint::new("witness", "Tells what it sees", |_| Witness::default()),
        Blueprint::new("homely", "Names its folder", |_| {
            Teller(env!("CARGO_MANIFEST_DIR"))
        }),
    ];
    for number in 0..3 {
        let leaked: &str = format!("leaked secret {number}").leak();
        let name = format!("secret-{number}");
        bots.push(Blueprint::new(name, "A secret description", move |_| {
            Teller(leaked)
        }));
    }
    bots
}

fn main() -> std::process::ExitCode {
    robosurf_cli::main(bots())
}
