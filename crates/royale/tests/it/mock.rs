//! A server that a test speaks for, and a bot that reports what it sees.

use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use robosurf_api::{Blueprint, Bot, Briefing, Canvas, Command, Observation, Outbox};
use robosurf_physics::Drive;
use robosurf_royale::{Client, Error, Notice};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

/// Only a failing test waits this long.
const LIMIT: Duration = Duration::from_secs(30);

pub type Brain = dyn Fn(&Observation, &mut Canvas) -> Command + Send + Sync;

/// It saves what it loaded, and one more dot.
struct Spy(Arc<Brain>, Sender<Observation>, Vec<u8>);

impl Bot for Spy {
    fn tick(&mut self, seen: &Observation, canvas: &mut Canvas) -> Command {
        self.1.send(seen.clone()).unwrap();
        self.0(seen, canvas)
    }

    fn tell_team(&mut self, outbox: &mut Outbox) {
        outbox.broadcast([0, 255]).unwrap();
        outbox.send(0, "hi").ok();
    }

    fn load(&mut self, saved: &[u8]) {
        self.2 = saved.into();
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        Some([&self.2, &b"."[..]].concat())
    }
}

/// Signs each intent with the tick that it answers.
pub fn signed(seen: &Observation, _: &mut Canvas) -> Command {
    Command::default()
        .driving(Drive::new(0.0, 1.0))
        .firing(f64::from(seen.tick))
}

pub struct Mock {
    pub socket: WebSocket<TcpStream>,
    pub briefings: Arc<Mutex<Vec<Briefing>>>,
    pub sights: Receiver<Observation>,
    client: JoinHandle<(Result<(), Error>, Vec<Notice>)>,
}

pub fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}", listener.local_addr().unwrap());
    (listener, url)
}

pub fn idle() -> Blueprint {
    Blueprint::new("idle", "Stands still", |_| {
        Spy(Arc::new(signed), channel().0, Vec::new())
    })
}

impl Mock {
    /// A server that has accepted a client and said nothing.
    pub fn new(
        brain: impl Fn(&Observation, &mut Canvas) -> Command + Send + Sync + 'static,
        configure: impl FnOnce(Client) -> Client,
    ) -> Self {
        let (brain, (report, sights)): (Arc<Brain>, _) = (Arc::new(brain), channel());
        let briefings = Arc::new(Mutex::new(Vec::new()));
        let built = briefings.clone();
        let spy = Blueprint::new("spy", "Tells all", move |briefing| {
            built.lock().unwrap().push(*briefing);
            Spy(brain.clone(), report.clone(), Vec::new())
        });
        let (listener, url) = listen();
        let client = configure(Client::new(spy).with_server(url));
        let client = thread::spawn(move || {
            let mut notices = Vec::new();
            (client.play(|notice| notices.push(notice)), notices)
        });
        let (stream, _) = listener.accept().unwrap();
        stream.set_read_timeout(Some(LIMIT)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self {
            socket: tungstenite::accept(stream).unwrap(),
            briefings,
            sights,
            client,
        }
    }

    /// A server that has started a game in which the client is bot 1.
    pub fn playing(
        brain: impl Fn(&Observation, &mut Canvas) -> Command + Send + Sync + 'static,
    ) -> Self {
        let mut mock = Self::new(brain, |client| client);
        mock.greet();
        mock.start(1);
        mock
    }

    pub fn greet(&mut self) -> Value {
        self.ask(json!({"type": "ServerHandshake", "sessionId": "s1", "version": "1.4.0", "behaviorVersion": 1}))
    }

    pub fn start(&mut self, id: i64) {
        assert_eq!(self.ask(game_started(id)), json!({"type": "BotReady"}));
    }

    /// Sends the messages in one packet, so that they arrive together.
    pub fn send(&mut self, messages: impl IntoIterator<Item = Value>) {
        messages.into_iter().for_each(|message| {
            self.socket
                .write(Message::text(message.to_string()))
                .unwrap()
        });
        self.socket.flush().unwrap();
    }

    pub fn receive(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.socket.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    pub fn ask(&mut self, message: Value) -> Value {
        self.send([message]);
        self.receive()
    }

    pub fn seen(&self) -> Observation {
        self.sights.recv_timeout(LIMIT).unwrap()
    }

    /// What the bot sees of a tick that it answers.
    pub fn show(&mut self, tick: Value) -> Observation {
        self.ask(tick);
        self.seen()
    }

    /// Waits for the client to give up by itself.
    pub fn failure(self) -> Error {
        self.client.join().unwrap().0.unwrap_err()
    }

    /// Drops the connection without a word.
    pub fn vanish(self) -> (Result<(), Error>, Vec<Notice>) {
        drop(self.socket);
        self.client.join().unwrap()
    }

    /// Ends the game and the connection, and checks that the client had nothing more to say.
    pub fn finish(mut self) -> Vec<Notice> {
        self.send([game_ended()]);
        self.socket.close(None).unwrap();
        assert!(self.socket.read().unwrap().is_close());
        let (result, notices) = self.vanish();
        result.unwrap();
        notices
    }
}

pub fn game_started(id: i64) -> Value {
    json!({"type": "GameStartedEventForBot", "myId": id, "gameSetup": {
        "arenaWidth": 900, "arenaHeight": 700, "numberOfRounds": 3, "gunCoolingRate": 0.2, "maxInactivityTurns": 300,
        "turnTimeout": 30000
    }})
}

pub fn game_ended() -> Value {
    json!({"type": "GameEndedEventForBot", "numberOfRounds": 3, "results": {"totalScore": 180, "firstPlaces": 2}})
}

pub fn tick(round: u32, turn: u32, enemies: u64, events: Value) -> Value {
    json!({"type": "TickEventForBot", "roundNumber": round, "turnNumber": turn, "events": events, "botState": {
        "energy": 90, "x": 100, "y": 200.5, "direction": 0, "gunDirection": 90, "radarDirection": 180, "speed": -3,
        "gunHeat": 1.5, "enemyCount": enemies
    }})
}

/// A tick of a duel's first round, in which nothing happens.
pub fn quiet(turn: u32) -> Value {
    tick(1, turn, 1, json!([]))
}

pub fn scanned(id: i64) -> Value {
    json!({"type": "ScannedBotEvent", "scannedBotId": id, "energy": 50, "x": 5, "y": 6, "direction": 270, "speed": 8})
}

pub fn bullet(owner: i64) -> Value {
    json!({"bulletId": 7, "ownerId": owner, "power": 2, "x": 1, "y": 2, "direction": 180})
}

pub fn hit(owner: i64, victim: i64, energy: f64) -> Value {
    json!({"type": "BulletHitBotEvent", "victimId": victim, "bullet": bullet(owner), "energy": energy})
}
