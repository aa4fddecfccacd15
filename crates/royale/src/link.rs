//! The WebSocket, with a limit on every wait.

use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use serde_json::Value;
use tungstenite::http::Uri;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::{HandshakeError, Message as Frame, WebSocket};

use crate::Error;
use crate::wire::Message;

/// The bytes in a message. A tick of a large melee has a few tens of thousands.
const MAX_MESSAGE: usize = 1 << 20;
/// The characters of the server's own words that a message repeats.
const MAX_QUOTE: usize = 200;

pub(crate) struct Link {
    socket: WebSocket<TcpStream>,
    secret: Option<String>,
    patience: Duration,
    /// Whether a ping of ours is unanswered.
    pinged: bool,
    /// Whether the server has closed the connection in good order.
    pub said_goodbye: bool,
}

impl Link {
    pub fn open(url: &str, secret: Option<String>, patience: Duration) -> Result<Self, Error> {
        // The address is not repeated whole, since it may hold a password.
        let wrong = |fault: &str| {
            Error::Setup(format!(
                "the server's address {fault}; write it as ws://HOST:PORT"
            ))
        };
        let uri: Uri = url.trim().parse().map_err(|_| wrong("is not a URL"))?;
        let host = match (uri.scheme_str(), uri.host()) {
            (Some("ws"), Some(host)) if !host.is_empty() => host,
            (Some("wss"), _) => return Err(wrong("asks for TLS, which is not supported")),
            _ => return Err(wrong("is not a WebSocket URL")),
        };
        let port = match uri.port_u16() {
            Some(port) => port,
            None if uri
                .authority()
                .is_some_and(|authority| authority.as_str().ends_with(host)) =>
            {
                80
            }
            None => return Err(wrong("has an impossible port")),
        };
        let place = format!("{host}:{port}");
        let unreachable = |why: String| {
            Error::Unreachable(format!("no Tank Royale server answers at {place}: {why}"))
        };
        let stream = connect(&place, patience).map_err(|error| unreachable(error.to_string()))?;
        let config = WebSocketConfig::default()
            .read_buffer_size(16 << 10)
            .max_message_size(Some(MAX_MESSAGE))
            .max_frame_size(Some(MAX_MESSAGE));
        let silence = || unreachable(format!("nothing came for {patience:?}"));
        match tungstenite::client::client_with_config(uri, stream, Some(config)) {
            Ok((socket, _)) => Ok(Self {
                socket,
                secret,
                patience,
                pinged: false,
                said_goodbye: false,
            }),
            Err(HandshakeError::Interrupted(_)) => Err(silence()),
            // That is how Windows tells the same.
            Err(HandshakeError::Failure(tungstenite::Error::Io(error)))
                if error.kind() == ErrorKind::TimedOut =>
            {
                Err(silence())
            }
            Err(HandshakeError::Failure(error)) => Err(unreachable(error.to_string())),
        }
    }

    pub fn send(&mut self, message: &Value) -> Result<(), Error> {
        self.socket
            .send(Frame::text(message.to_string()))
            .map_err(|error| self.fault(error))
    }

    /// Waits a while for a message. A quiet server is pinged, and one that stays quiet is given up.
    pub fn wait(&mut self) -> Result<Option<Message>, Error> {
        match self.read()? {
            None if self.pinged => Err(Error::Lost(format!(
                "the server was silent for {:?}",
                2 * self.patience
            ))),
            None => {
                self.pinged = true;
                self.socket
                    .send(Frame::Ping(Default::default()))
                    .map_err(|error| self.fault(error))?;
                Ok(None)
            }
            message => Ok(message),
        }
    }

    /// A message that has already arrived.
    pub fn poll(&mut self) -> Result<Option<Message>, Error> {
        self.set_nonblocking(true)?;
        let message = self.read()?;
        self.set_nonblocking(false)?;
        Ok(message)
    }

    /// The server's words, made fit for a terminal.
    pub fn quote(&self, text: &str) -> String {
        let text = self
            .secret
            .as_ref()
            .map_or(text.into(), |secret| text.replace(secret, "***"));
        text.chars()
            .filter(|letter| !letter.is_control())
            .take(MAX_QUOTE)
            .collect()
    }

    fn set_nonblocking(&self, on: bool) -> Result<(), Error> {
        self.socket
            .get_ref()
            .set_nonblocking(on)
            .map_err(|error| self.fault(error.into()))
    }

    fn read(&mut self) -> Result<Option<Message>, Error> {
        let frame = match self.socket.read() {
            Ok(frame) => frame,
            Err(tungstenite::Error::Io(error)) => {
                return match error.kind() {
                    ErrorKind::WouldBlock | ErrorKind::TimedOut => Ok(None),
                    // The process was suspended and has been resumed.
                    ErrorKind::Interrupted => Ok(Some(Message::Other)),
                    _ => Err(self.fault(error.into())),
                };
            }
            Err(error) => return Err(self.fault(error)),
        };
        self.pinged = false;
        match frame {
            Frame::Text(text) => serde_json::from_str(&text).map(Some).map_err(|error| {
                Error::Protocol(format!(
                    "the server sent a malformed message: {}",
                    self.quote(&error.to_string())
                ))
            }),
            Frame::Close(frame) => Err(self.closed(frame)),
            _ => Ok(Some(Message::Other)),
        }
    }

    fn closed(&mut self, frame: Option<CloseFrame>) -> Error {
        // This sends our half of the goodbye, which the server may no longer be there to take.
        let _ = self.socket.flush();
        let (code, reason) = frame.map_or((CloseCode::Normal, String::new()), |it| {
            (it.code, self.quote(&it.reason))
        });
        let reason = if reason.is_empty() {
            format!("code {code}")
        } else {
            reason
        };
        self.said_goodbye = matches!(code, CloseCode::Normal | CloseCode::Away);
        if code == CloseCode::Policy {
            let advice = if self.secret.is_some() {
                "check"
            } else {
                "set"
            };
            Error::Refused(format!(
                "the server refused the bot ({reason}); {advice} SERVER_SECRET"
            ))
        } else {
            Error::Lost(format!("the server closed the connection ({reason})"))
        }
    }

    fn fault(&self, error: tungstenite::Error) -> Error {
        use tungstenite::Error::{Capacity, Io, Protocol};
        use tungstenite::error::ProtocolError::ResetWithoutClosingHandshake;
        match error {
            Capacity(_) => Error::Protocol(format!(
                "the server sent a message of more than {MAX_MESSAGE} bytes"
            )),
            Protocol(ResetWithoutClosingHandshake) => {
                Error::Lost("the connection to the server dropped".into())
            }
            Io(error) => Error::Lost(format!("the connection to the server dropped: {error}")),
            other => Error::Protocol(format!(
                "the server sent a malformed frame: {}",
                self.quote(&other.to_string())
            )),
        }
    }
}

fn connect(place: &str, patience: Duration) -> io::Result<TcpStream> {
    let mut stream = Err(ErrorKind::AddrNotAvailable.into());
    for address in place.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, patience));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(patience))?;
    stream.set_write_timeout(Some(patience))?;
    Ok(stream)
}
