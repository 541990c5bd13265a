//! Asking a shared public service politely: by name, one request at a time, and backing off when it is busy.

use std::{io::Read, thread, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use jiff::{Timestamp, fmt::rfc2822::DateTimeParser};
use ureq::{
    Agent, Body,
    http::Response,
    tls::{RootCerts, TlsConfig},
};

const USER_AGENT: &str = concat!("campus-roam/", env!("CARGO_PKG_VERSION"), " (Campus Roam; one campus map per run)");

/// Seconds before each further try, where the service names no time itself.
const PAUSES: [u64; 3] = [3, 10, 30];
/// Overpass asks for this after a 429, and sends no `Retry-After`.
const RATE_LIMITED_PAUSE: u64 = 30;
/// Nominatim allows one request a second.
const SHORTEST_PAUSE: u64 = 1;
const LONGEST_PAUSE: u64 = 120;

/// What a download has to tell whoever is watching.
pub(crate) enum DownloadEvent<'a> {
    /// A stage begins, or there is a wait.
    Said(&'a str),
    /// Bytes of the present answer so far.
    Received(u64),
}

/// An HTTP client that retries, and reports its progress.
pub(crate) struct Client<'a> {
    agent: Agent,
    watcher: &'a dyn Fn(DownloadEvent),
}

/// A public server's name for messages, and the limits on its answers.
pub struct Service {
    pub(crate) name: &'static str,
    /// The option that gives another address for it.
    pub(crate) option: &'static str,
    /// Addresses to suggest when it is busy. None is asked unless the user names it.
    pub(crate) public_servers: &'static [&'static str],
    /// Until an answer begins.
    pub(crate) patience: Duration,
    /// Bytes in an answer, unpacked.
    pub(crate) largest: u64,
}

impl Service {
    /// What to do when the server at `url` fails.
    pub(super) fn cure(&self, url: &str) -> String {
        let others: Vec<&str> = self.public_servers.iter().copied().filter(|server| *server != url).collect();
        let examples = if others.is_empty() { String::new() } else { format!(", such as {}", others.join(" or ")) };
        format!("try again later, or name another server with {}{examples}", self.option)
    }
}

impl<'a> Client<'a> {
    pub(crate) fn new(watcher: &'a dyn Fn(DownloadEvent)) -> Result<Self> {
        let config = Agent::config_builder()
            .user_agent(USER_AGENT)
            .proxy(super::proxy::chosen()?)
            // A university's network may sign its traffic with a certificate that only its own machines trust.
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .http_status_as_error(false)
            .timeout_resolve(Some(Duration::from_secs(20)))
            .timeout_connect(Some(Duration::from_secs(20)))
            .timeout_per_read(Some(Duration::from_secs(240)))
            .timeout_recv_body(Some(Duration::from_secs(1200)));
        Ok(Self { agent: config.build().new_agent(), watcher })
    }

    pub(super) fn say(&self, text: &str) {
        (self.watcher)(DownloadEvent::Said(text));
    }

    pub(super) fn get(&self, service: &Service, url: &str, query: &[(&str, &str)]) -> Result<Response<Vec<u8>>> {
        self.fetch(service, url, || {
            let request = self.agent.get(url).query_pairs(query.iter().copied());
            request.config().timeout_recv_response(Some(service.patience)).build().call()
        })
    }

    pub(super) fn post(&self, service: &Service, url: &str, form: &[(&str, &str)]) -> Result<Response<Vec<u8>>> {
        self.fetch(service, url, || {
            self.agent
                .post(url)
                .config()
                .timeout_recv_response(Some(service.patience))
                .build()
                .send_form(form.iter().copied())
        })
    }

    fn fetch(
        &self,
        service: &Service,
        url: &str,
        send: impl Fn() -> Result<Response<Body>, ureq::Error>,
    ) -> Result<Response<Vec<u8>>> {
        let Service { name, option, .. } = service;
        let proxy = self.agent.config().proxy();
        let proxy = proxy.map(|proxy| format!(" and the proxy {}:{}", proxy.host(), proxy.port())).unwrap_or_default();
        let mut pauses = PAUSES.into_iter();
        loop {
            let response = send().with_context(|| {
                format!(
                    "cannot reach {name} at {url} (check the connection{proxy}, or name another server with {option})"
                )
            })?;
            let status = response.status();
            if status == 200 {
                return self
                    .receive(response, service.largest)
                    .with_context(|| format!("the answer from {name} did not arrive whole"));
            }
            let cure = service.cure(url);
            ensure!(matches!(status.as_u16(), 429 | 502 | 503 | 504), "{name} answered {status} at {url}; {cure}");
            let Some(usual) = pauses.next() else {
                bail!("{name} is still busy ({status}) after {} tries; {cure}", PAUSES.len() + 1)
            };
            let usual = if status == 429 { RATE_LIMITED_PAUSE } else { usual };
            let pause = retry_after(&response).unwrap_or(usual).max(SHORTEST_PAUSE);
            ensure!(pause <= LONGEST_PAUSE, "{name} is busy ({status}) and asks for a wait of {pause} s; {cure}");
            drop(response);
            self.say(&format!("{name} is busy ({status}); trying again in {pause} s"));
            thread::sleep(Duration::from_secs(pause));
        }
    }

    fn receive(&self, response: Response<Body>, largest: u64) -> Result<Response<Vec<u8>>> {
        const STEP: u64 = 64 << 10;
        let (head, body) = response.into_parts();
        let (mut body, mut bytes) = (body.into_reader(), Vec::new());
        while body.by_ref().take(STEP).read_to_end(&mut bytes)? > 0 {
            ensure!(bytes.len() as u64 <= largest, "it is larger than the limit of {} MiB", largest >> 20);
            (self.watcher)(DownloadEvent::Received(bytes.len() as u64));
        }
        Ok(Response::from_parts(head, bytes))
    }
}

/// In seconds. The header holds either those or a date.
fn retry_after(response: &Response<Body>) -> Option<u64> {
    let text = response.headers().get("retry-after")?.to_str().ok()?.trim();
    let until = |time: Timestamp| time.duration_since(Timestamp::now()).as_secs_f64().ceil() as u64;
    text.parse().ok().or_else(|| DateTimeParser::new().parse_timestamp(text).ok().map(until))
}
