//! Holds a jar to the native bot.

use std::fmt;

use robosurf_api::Command;
use robosurf_relay::Orders;

use super::error::Error;
use super::jar::Jar;
use super::tape::Tape;

/// A maths function's error is far less than this, even in `f32`.
const ROUNDING: f64 = 1e-4;
/// How `Brain.java` starts each report of a panic.
const LOSS: &str = "The bot loses this round. It ";

/// The first order that a jar gives otherwise than its native bot. It prints with its likely cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    round: u32,
    tick: u32,
    order: &'static str,
    native: f64,
    jar: f64,
    /// Whether the native bot gives the same orders each time.
    is_repeatable: bool,
}

impl Jar {
    /// Plays a taped battle again with the jar. A panic is an error, with its message.
    pub fn first_difference(&self, tape: &Tape) -> Result<Option<Difference>, Error> {
        let trial = self.try_out(&tape.briefing, &tape.observations)?;
        let mut first = None;
        for ((turn, native), seen) in trial.turns.iter().zip(&tape.orders).zip(&tape.observations) {
            let (round, tick) = (seen.round + 1, seen.tick);
            // Through their bytes, the orders lose what Robocode would not get.
            let (Orders::Play(jar), Orders::Play(native)) =
                (turn.orders, Orders::from_bytes(&native.to_bytes()))
            else {
                let message = trial
                    .console
                    .split(LOSS)
                    .nth(1)
                    .unwrap_or(&trial.console)
                    .trim();
                return Err(Error::panic(&format!(
                    "on tick {tick} of round {round} the bot {message}"
                )));
            };
            let mut pairs = named_orders(&native).into_iter().zip(named_orders(&jar));
            if first.is_none()
                && let Some(((order, native), (_, jar))) =
                    pairs.find(|(a, b)| a.1.to_bits() != b.1.to_bits())
            {
                let is_repeatable = tape.is_repeatable();
                first = Some(Difference {
                    round,
                    tick,
                    order,
                    native,
                    jar,
                    is_repeatable,
                });
            }
        }
        Ok(first)
    }
}

fn named_orders(command: &Command) -> [(&'static str, f64); 5] {
    [
        ("turn", command.drive.turn),
        ("speed", command.drive.speed),
        ("gun's turn", command.gun_turn),
        ("radar's turn", command.radar_turn),
        ("fire power", command.fire.unwrap_or(0.0)),
    ]
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            round,
            tick,
            order,
            native,
            jar,
            ..
        } = self;
        let cause = if !self.is_repeatable {
            "The native bot does not even repeat its own orders. The likely cause is the order of a `HashMap` or \
             `HashSet`, where `BTreeMap` and `BTreeSet` keep theirs, or else a static that changes"
        } else if (native - jar).abs() < ROUNDING {
            "The likely cause is `f64::sin`, `atan2`, `exp` or their like, whose last bit differs between systems. \
             Call those of `robosurf::maths`"
        } else {
            "The likely cause is `rand`'s `SmallRng`, where `robosurf::Random` is the same everywhere. Or it is a \
             `usize`, which has 32 bits in a jar, a `cfg`, or a choice that hangs on the last bit of `f64::sin` or its \
             like, where `robosurf::maths` is the same everywhere"
        };
        write!(
            f,
            "on tick {tick} of round {round} the jar's {order} is {jar:?}, and the native bot's {native:?}. {cause}"
        )
    }
}
