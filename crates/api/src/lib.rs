#![doc = include_str!("../README.md")]

mod battle;
mod blueprint;
mod bot;
mod canvas;
mod engine;
mod faults;
mod frame;
mod message;
mod observation;
mod parameters;
mod player;
mod save_files;
mod score;
mod team;

pub use battle::{Battle, BattleError, Entrant, Start};
pub use blueprint::Blueprint;
pub use bot::{Bot, BotId, Briefing, Command};
pub use canvas::{Canvas, Colour, Figure, Key, Mark, Symbol};
pub use engine::{Engine, EngineError, Observer};
pub use faults::Faults;
pub use frame::{BulletFrame, BulletState, Frame, TankFrame, Turn};
pub use message::{Message, Outbox, Unsent};
pub use observation::{Event, Observation, Scan, SeenBullet, Status};
pub use parameters::{Parameter, ParameterError, ParameterKind, ParameterValue, Parameters};
pub use player::{Panic, Player};
pub use save_files::{BadSave, SaveFiles};
pub use score::{Outcome, Score, Standing};
pub use team::Team;
