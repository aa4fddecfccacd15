//! The official server and booter as child processes, and a controller's connection.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use robosurf_relay::Jdk;
use robosurf_royale::Client;
use serde_json::{Value, json};
use tempfile::NamedTempFile;
use tungstenite::{Message, WebSocket};

use super::jars::Jars;

/// How long anything may take on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(120);
/// The name of the [`Controller`]'s own bot, which is that of its role.
pub const BYSTANDER: &str = "Bot";
const NUDGE_AFTER: Duration = Duration::from_millis(2);

pub struct Server {
    process: Child,
    address: SocketAddr,
    pub secret: String,
}

impl Server {
    pub fn start(jars: &Jars) -> Result<Self> {
        // By itself the server listens on every interface. It can take a socket as its standard input instead.
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let (address, secret) = (
            listener.local_addr()?,
            format!("s{:x}", RandomState::new().hash_one(())),
        );
        let mut java = Jdk::find().command("java");
        java.args(["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar"])
            .arg(&jars.server);
        java.args(["--port=inherit", "--tps=-1", "--enable-initial-position"]);
        java.args(["--bot-secrets", &secret, "--controller-secrets", &secret]);
        let process = java
            .stdin(as_input(listener)?)
            .stdout(Stdio::null())
            .spawn()
            .context("cannot run `java`")?;
        Ok(Self {
            process,
            address,
            secret,
        })
    }

    pub fn url(&self) -> String {
        format!("ws://{}", self.address)
    }

    /// That client, set to play here.
    pub fn invite(&self, client: Client) -> Client {
        client
            .with_server(self.url())
            .with_secret(&self.secret)
            .with_patience(PATIENCE)
    }

    /// Joins as a `Controller` or a `Bot`, and returns the server's handshake too.
    fn join(&self, role: &str) -> Result<(WebSocket<TcpStream>, Value)> {
        let stream =
            TcpStream::connect(self.address).context("the Tank Royale server has stopped")?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let (mut socket, _) = tungstenite::client(self.url(), stream)
            .context("the Tank Royale server is not there")?;
        let greeting: Value = serde_json::from_str(socket.read()?.to_text()?)?;
        let handshake = json!({
            "type": format!("{role}Handshake"), "sessionId": greeting["sessionId"], "secret": self.secret,
            "name": role, "version": "1", "authors": ["robosurf"], "isDroid": false,
        });
        socket.send(Message::text(handshake.to_string()))?;
        Ok((socket, greeting))
    }
}

#[cfg(unix)]
fn as_input(listener: TcpListener) -> Result<Stdio> {
    Ok(std::os::fd::OwnedFd::from(listener).into())
}

#[cfg(not(unix))]
fn as_input(_: TcpListener) -> Result<Stdio> {
    anyhow::bail!(
        "only on Unix can the Tank Royale server be kept to this machine; run this task there"
    )
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub struct Controller {
    socket: WebSocket<TcpStream>,
    /// A bot that plays in no game. A server before 1.4 can miss that everyone has answered and wait out the turn,
    /// but looks again whenever any bot sends an intent.
    bystander: WebSocket<TcpStream>,
    pub version: String,
}

impl Controller {
    pub fn join(server: &Server) -> Result<Self> {
        let ((socket, greeting), (bystander, _)) =
            (server.join("Controller")?, server.join(BYSTANDER)?);
        socket.get_ref().set_read_timeout(Some(NUDGE_AFTER))?;
        bystander.get_ref().set_nonblocking(true)?;
        Ok(Self {
            socket,
            bystander,
            version: greeting["version"].as_str().unwrap_or("?").into(),
        })
    }

    /// Starts a game of those bots, as the server has listed them.
    pub fn start_game(&mut self, bots: &[Value], setup: Value) -> Result<()> {
        let address = |bot: &Value| json!({"host": bot["host"], "port": bot["port"]});
        let addresses = Vec::from_iter(bots.iter().map(address));
        self.send(&json!({"type": "StartGame", "gameSetup": setup, "botAddresses": addresses}))
    }

    fn send(&mut self, message: &Value) -> Result<()> {
        Ok(self.socket.send(Message::text(message.to_string()))?)
    }

    /// Reads messages until `find` finds something in one.
    pub fn wait_for<T>(&mut self, find: impl Fn(&Value) -> Option<T>) -> Result<T> {
        loop {
            let message = self.receive()?;
            ensure!(
                message["type"] != "GameAbortedEvent",
                "the server ended the game early"
            );
            if let Some(found) = find(&message) {
                return Ok(found);
            }
        }
    }

    pub fn receive(&mut self) -> Result<Value> {
        let start = Instant::now();
        loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => return Ok(serde_json::from_str(&text)?),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {
                    // Reading answers the server's pings.
                    let _ = self.bystander.read();
                    let _ = self
                        .bystander
                        .send(Message::text(r#"{"type": "BotIntent"}"#));
                }
                Err(error) => {
                    return Err(error).context("the connection to the Tank Royale server is lost");
                }
            }
            ensure!(
                start.elapsed() < PATIENCE,
                "the Tank Royale server said nothing for {PATIENCE:?}"
            );
        }
    }
}

pub struct Booter {
    process: Child,
    log: NamedTempFile,
}

impl Booter {
    pub fn start(jar: &Path, server: &Server, folders: &[PathBuf]) -> Result<Self> {
        let log = NamedTempFile::new()?;
        let mut java = Jdk::find().command("java");
        java.arg(format!("-Dserver.url={}", server.url()))
            .arg(format!("-Dserver.secret={}", server.secret));
        java.arg("-jar").arg(jar).arg("boot").args(folders);
        let output = File::options().append(true).open(&log)?;
        let process = java
            .stdin(Stdio::piped())
            .stdout(output.try_clone()?)
            .stderr(output)
            .spawn()?;
        Ok(Self { process, log })
    }

    /// What it has printed, which includes the bots' standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }
}

impl Drop for Booter {
    fn drop(&mut self) {
        // This closes its input, at which it stops its bots and exits.
        let _ = self.process.wait();
    }
}
