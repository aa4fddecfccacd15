//! A bot's answer, as the relay reads it.

use robosurf_api::{Command, Message};
use robosurf_physics::Drive;

/// What the relay is to do in the next tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Orders {
    /// Carry out this command.
    Play(Command),
    /// Give up the round.
    Forfeit,
}

impl Orders {
    /// Their size: whether to forfeit, then five big-endian numbers.
    pub const BYTES: usize = 1 + 5 * size_of::<f64>();

    /// The bytes that the relay reads. A turn or speed that is NaN becomes 0.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let command = match self {
            Self::Play(command) => *command,
            Self::Forfeit => Command::default(),
        };
        let motion = |motion: f64| if motion.is_nan() { 0.0 } else { motion };
        let numbers = [
            motion(command.drive.turn),
            motion(command.drive.speed),
            motion(command.gun_turn),
            motion(command.radar_turn),
            command.fire.unwrap_or(f64::NAN),
        ];
        let mut bytes = [0; Self::BYTES];
        bytes[0] = matches!(self, Self::Forfeit).into();
        for (slot, number) in bytes[1..].as_chunks_mut().0.iter_mut().zip(numbers) {
            *slot = number.to_be_bytes();
        }
        bytes
    }

    /// The orders that those bytes hold.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        if bytes[0] != 0 {
            return Self::Forfeit;
        }
        let numbers = bytes[1..].as_chunks().0;
        let [turn, speed, gun_turn, radar_turn, power] =
            std::array::from_fn(|index| f64::from_be_bytes(numbers[index]));
        Self::Play(
            Command::default()
                .driving(Drive { turn, speed })
                .turning_gun(gun_turn)
                .turning_radar(radar_turn)
                .firing((!power.is_nan()).then_some(power)),
        )
    }
}

/// Adds the `messages` that go with some orders to `bytes`, as the relay's `sendAll` reads them.
pub fn write_messages(messages: &[Message], bytes: &mut Vec<u8>) {
    const EVERYONE: i32 = -1;
    bytes.extend((messages.len() as u32).to_be_bytes());
    for message in messages {
        bytes.extend(message.to.map_or(EVERYONE, |to| to as i32).to_be_bytes());
        bytes.extend((message.bytes.len() as u32).to_be_bytes());
        bytes.extend(&message.bytes);
    }
}
