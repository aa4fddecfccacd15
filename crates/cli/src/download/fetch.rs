//! Getting one file over HTTP, within limits of time and size.

use std::io::ErrorKind;
use std::time::Duration;

use ureq::tls::TlsConfig;
use ureq::{Agent, Error};

/// When a download is given up.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    bytes: u64,
    silence: Duration,
    whole: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            bytes: 32 << 20,
            silence: Duration::from_secs(20),
            whole: Duration::from_secs(120),
        }
    }
}

pub(super) struct Client {
    agent: Agent,
    limits: Limits,
}

impl Client {
    pub(super) fn new(limits: Limits) -> Self {
        let config = Agent::config_builder()
            .user_agent(concat!("robosurf/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(limits.silence))
            .timeout_per_read(Some(limits.silence))
            .timeout_global(Some(limits.whole))
            .tls_config(tls());
        Self {
            agent: config.build().new_agent(),
            limits,
        }
    }

    /// Follows redirects, and gives the whole file or the reason why not.
    pub(super) fn get(&self, link: &str) -> Result<Vec<u8>, String> {
        if !link.starts_with("http://") && !link.starts_with("https://") {
            return Err("the link does not start with http:// or https://".into());
        }
        let request = self.agent.get(link.replace(' ', "%20"));
        let file = request.call().and_then(|mut response| {
            let body = response.body_mut();
            match body.content_length() {
                Some(length) if length > self.limits.bytes => Err(Error::BodyExceedsLimit(length)),
                _ => (body.with_config().limit(self.limits.bytes)).read_to_vec(),
            }
        });
        file.map_err(|error| match error {
            Error::StatusCode(status) => format!("the link is dead: HTTP status {status}"),
            Error::BodyExceedsLimit(_) => {
                format!("it is larger than the limit of {} bytes", self.limits.bytes)
            }
            Error::Timeout(_) => "the server is too slow".into(),
            Error::Io(why) if why.kind() == ErrorKind::UnexpectedEof => {
                "the reply was cut off".into()
            }
            other => format!("the link is dead: {other}"),
        })
    }
}

/// Windows and macOS bring their own TLS, which spares their users a C compiler.
#[cfg(any(windows, target_vendor = "apple"))]
fn tls() -> TlsConfig {
    TlsConfig::builder()
        .provider(ureq::tls::TlsProvider::NativeTls)
        .root_certs(ureq::tls::RootCerts::PlatformVerifier)
        .build()
}

#[cfg(not(any(windows, target_vendor = "apple")))]
fn tls() -> TlsConfig {
    // The other provider takes minutes to build, and adds only secrecy against quantum computers. The jars are public.
    #[allow(deprecated)]
    let cryptography = rustls::crypto::ring::default_provider();
    TlsConfig::builder()
        .unversioned_rustls_crypto_provider(cryptography.into())
        .build()
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::thread;

    use super::*;

    const MOMENT: Duration = Duration::from_millis(20);
    const LONG: Duration = Duration::from_secs(60);

    /// What a client with those limits gets from a server that sends 100 bytes, with that pause before each.
    fn get(limits: Limits, pause: Duration) -> Result<Vec<u8>, String> {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let link = format!("http://{}/a.jar", listener.local_addr().unwrap());
        thread::spawn(move || {
            let (mut stream, _) = listener.accept()?;
            let request = BufReader::new(&stream).lines().map_while(Result::ok);
            request.take_while(|line| !line.is_empty()).for_each(drop);
            stream.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")?;
            (0..100).try_for_each(|_| {
                thread::sleep(pause);
                stream.write_all(b"x")
            })
        });
        Client::new(limits).get(&link)
    }

    fn limits(bytes: u64, silence: Duration, whole: Duration) -> Limits {
        Limits {
            bytes,
            silence,
            whole,
        }
    }

    #[test]
    fn a_slow_reply_is_awaited_but_not_a_silent_or_endless_one() {
        let too_slow = Err("the server is too slow".into());
        let patient = get(limits(100, LONG, LONG), MOMENT / 10);
        assert_eq!(patient, Ok(vec![b'x'; 100]));
        assert_eq!(get(limits(100, MOMENT, LONG), LONG), too_slow);
        assert_eq!(get(limits(100, LONG, 10 * MOMENT), MOMENT), too_slow);
    }

    #[test]
    fn a_reply_that_names_no_length_is_cut_at_the_limit() {
        let refusal = get(limits(99, LONG, LONG), Duration::ZERO).unwrap_err();
        assert_eq!(refusal, "it is larger than the limit of 99 bytes");
    }
}
