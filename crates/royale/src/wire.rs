//! The server's messages, and its units: degrees anticlockwise from east.

use robosurf_api::{Command, Status};
use robosurf_physics::constants::{MAX_BODY_TURN, MAX_GUN_TURN, MAX_RADAR_TURN, MAX_SPEED};
use robosurf_physics::{Heading, Point, Tank, Turret};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::messages::Text;

/// The server's number for a bot.
pub(crate) type Id = i64;

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub(crate) enum Message {
    ServerHandshake {
        session_id: String,
        #[serde(default)]
        version: String,
        behavior_version: Option<Value>,
    },
    GameStartedEventForBot {
        my_id: Id,
        #[serde(default)]
        teammate_ids: Vec<Id>,
        game_setup: Setup,
    },
    TickEventForBot(Tick),
    SkippedTurnEvent,
    GameEndedEventForBot {
        results: Results,
    },
    GameAbortedEvent,
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Setup {
    pub arena_width: u32,
    pub arena_height: u32,
    pub number_of_rounds: u32,
    pub gun_cooling_rate: f64,
    pub max_inactivity_turns: u32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Results {
    pub total_score: f64,
    pub first_places: u32,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Tick {
    pub round_number: u32,
    pub turn_number: u32,
    pub bot_state: State,
    #[serde(default)]
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct State {
    #[serde(flatten)]
    pub body: Body,
    pub gun_direction: f64,
    pub radar_direction: f64,
    pub gun_heat: f64,
    pub enemy_count: usize,
    #[serde(default)]
    pub is_debugging_enabled: bool,
}

impl State {
    pub fn status(&self) -> Status {
        let turret = Turret::new(heading(self.gun_direction), heading(self.radar_direction));
        Status::new(self.body.tank(), turret, self.body.energy, self.gun_heat)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Body {
    pub energy: f64,
    x: f64,
    y: f64,
    direction: f64,
    speed: f64,
}

impl Body {
    pub fn tank(&self) -> Tank {
        Tank::new(
            Point::new(self.x, self.y),
            heading(self.direction),
            self.speed,
        )
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub(crate) enum Event {
    #[serde(rename = "ScannedBotEvent")]
    Scanned {
        scanned_bot_id: Id,
        #[serde(flatten)]
        body: Body,
    },
    #[serde(rename = "BulletHitBotEvent")]
    BulletHitBot {
        victim_id: Id,
        bullet: Bullet,
        energy: f64,
    },
    #[serde(rename = "BulletHitBulletEvent")]
    BulletHitBullet { bullet: Bullet, hit_bullet: Bullet },
    #[serde(rename = "BulletHitWallEvent")]
    BulletHitWall { bullet: Bullet },
    #[serde(rename = "BotHitWallEvent")]
    HitWall { victim_id: Id },
    #[serde(rename = "BotHitBotEvent")]
    HitBot {
        bot_id: Id,
        victim_id: Id,
        energy: f64,
        rammed: bool,
    },
    #[serde(rename = "BotDeathEvent")]
    Death { victim_id: Id },
    #[serde(rename = "TeamMessageEvent")]
    TeamMessage {
        sender_id: Id,
        #[serde(flatten)]
        text: Text,
    },
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Bullet {
    pub owner_id: Id,
    pub power: f64,
    pub x: f64,
    pub y: f64,
    pub direction: f64,
}

pub(crate) fn heading(direction: f64) -> Heading {
    Heading::from_degrees(90.0 - direction)
}

/// Names every order, since the server resets what is left out. It keeps `graphics` until it gets others.
pub(crate) fn intent(command: &Command, graphics: Option<String>, log: &str) -> Value {
    // JSON has neither NaN nor infinity.
    let within = |order: f64, limit: f64| {
        if order.is_nan() {
            0.0
        } else {
            order.clamp(-limit, limit)
        }
    };
    let rate = |turn: f64, limit: f64| 0.0 - within(turn, limit).to_degrees();
    let mut intent = json!({
        "type": "BotIntent",
        "targetSpeed": within(command.drive.speed, MAX_SPEED),
        "turnRate": rate(command.drive.turn, MAX_BODY_TURN),
        "gunTurnRate": rate(command.gun_turn, MAX_GUN_TURN),
        "radarTurnRate": rate(command.radar_turn, MAX_RADAR_TURN),
        "firepower": within(command.fire.unwrap_or(0.0), f64::MAX).max(0.0),
        "adjustGunForBodyTurn": true,
        "adjustRadarForBodyTurn": true,
        "adjustRadarForGunTurn": true,
        // Without this, whether a radar that holds its aim sees anything hangs on the last bit of its turn.
        "rescan": true,
        "fireAssist": false,
    });
    if let Some(graphics) = graphics {
        intent["debugGraphics"] = graphics.into();
    }
    if !log.is_empty() {
        intent["stdOut"] = log.into();
    }
    intent
}
