//! A loopback server that answers as Nominatim, Overpass and the Terrarium tiles are documented to.

use std::{
    collections::VecDeque,
    f64::consts::PI,
    io::Cursor,
    net::SocketAddr,
    path::{Path, PathBuf},
    process::Command,
    sync::{Arc, Mutex},
};

use serde_json::{Value, json};
use tempfile::TempDir;
use tiny_http::{Header, Response, Server};

use super::map_of;
use crate::support::command;

#[derive(Clone)]
pub enum Answer {
    Body(String),
    /// A status, and its `Retry-After`.
    Refusal(u16, &'static str),
    /// The usual tile, with this list of the files that it was made from.
    TileOf(&'static str),
    /// The usual tile, with spikes of 900 m and bands at -1,292 m all over it.
    FaultyTile,
    /// None ever comes.
    Silence,
}

pub struct Asked {
    pub url: String,
    /// With its escapes undone.
    pub body: String,
    pub user_agent: String,
}

#[derive(Default)]
struct State {
    /// Answers to give before the usual ones, each with the start of its path.
    queued: VecDeque<(&'static str, Answer)>,
    asked: Vec<Asked>,
}

pub struct StandIn {
    server: Arc<Server>,
    state: Arc<Mutex<State>>,
}

/// The ground that the tiles show: it climbs to the north and to the east.
pub fn ground(lat: f64, lon: f64) -> f64 {
    100.0 + (lat - 52.0) * 2000.0 + (lon + 1.0) * 1000.0
}

/// `bounds` is south, north, west and east.
pub fn place(address: &str, kind: &str, bounds: [f64; 4]) -> Value {
    json!({
        "place_id": 1, "osm_type": "way", "osm_id": 1, "category": "amenity", "type": kind, "importance": 0.5,
        "name": address.split(',').next(), "display_name": address, "boundingbox": bounds.map(|side| side.to_string()),
        "lat": bounds[0].to_string(), "lon": bounds[2].to_string(),
    })
}

impl StandIn {
    pub fn start() -> Self {
        let stand_in = Self { server: Arc::new(Server::http("127.0.0.1:0").unwrap()), state: Arc::default() };
        let (server, state) = (stand_in.server.clone(), stand_in.state.clone());
        std::thread::spawn(move || {
            let mut unanswered = Vec::new();
            for mut request in server.incoming_requests() {
                let url = request.url().to_owned();
                let body = unescaped(&std::io::read_to_string(request.as_reader()).unwrap());
                let agent = request.headers().iter().find(|header| header.field.equiv("User-Agent"));
                let mut state = state.lock().unwrap();
                state.asked.push(Asked { url: url.clone(), body, user_agent: agent.unwrap().value.to_string() });
                let queued = state.queued.pop_front_if(|(path, _)| url.starts_with(*path));
                let response = match queued.map(|(_, answer)| answer) {
                    Some(Answer::Body(body)) => Response::from_data(body),
                    Some(Answer::Refusal(status, wait)) => Response::from_data("no")
                        .with_status_code(status)
                        .with_header(Header::from_bytes("Retry-After", wait).unwrap()),
                    Some(Answer::TileOf(sources)) => Response::from_data(tile(&url, false))
                        .with_header(Header::from_bytes("x-amz-meta-x-imagery-sources", sources).unwrap()),
                    Some(Answer::FaultyTile) => Response::from_data(tile(&url, true)),
                    Some(Answer::Silence) => {
                        unanswered.push(request);
                        continue;
                    }
                    None if url.starts_with("/tiles") => Response::from_data(tile(&url, false)),
                    None => Response::from_data(map_of(&[1, 2, 3])),
                };
                request.respond(response).unwrap();
            }
        });
        stand_in
    }

    pub fn queue(&self, path: &'static str, answer: Answer) {
        self.state.lock().unwrap().queued.push_back((path, answer));
    }

    pub fn address(&self) -> SocketAddr {
        self.server.server_addr().to_ip().unwrap()
    }

    /// Drops the answers that nobody has asked for.
    pub fn forget_queued(&self) {
        self.state.lock().unwrap().queued.clear();
    }

    /// The requests since this was last called.
    pub fn asked(&self) -> Vec<Asked> {
        std::mem::take(&mut self.state.lock().unwrap().asked)
    }

    /// `campus new DIR`, with every service pointed here.
    pub fn new_scene(&self, dir: &Path, args: &[&str]) -> Command {
        let base = format!("http://{}", self.address());
        let mut command = command();
        command.arg("new").arg(dir).args(args).args(["--overpass-url", &format!("{base}/api/interpreter")]);
        command
            .env("CAMPUS_NOMINATIM_URL", &base)
            .env("CAMPUS_TERRARIUM_URL", format!("{base}/tiles/{{z}}/{{x}}/{{y}}.png"));
        for proxy in ["ALL_PROXY", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"] {
            command.env_remove(proxy).env_remove(proxy.to_lowercase());
        }
        command
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

/// South, north, west and east of the usual map.
pub const HERE: [f64; 4] = [51.999, 52.001, -1.002, -0.998];

/// The services, and a folder for the scene.
pub struct Trial {
    pub services: StandIn,
    pub parent: TempDir,
    pub dir: PathBuf,
}

impl Trial {
    pub fn new() -> Self {
        let parent = TempDir::new().unwrap();
        Self { services: StandIn::start(), dir: parent.path().join("uni"), parent }
    }

    /// Standard output and then standard error, of a run that must end with `status`.
    #[track_caller]
    pub fn run(&self, args: &[&str], status: i32) -> String {
        self.run_with(&[], args, status)
    }

    #[track_caller]
    pub fn run_with(&self, variables: &[(&str, &str)], args: &[&str], status: i32) -> String {
        let output = self.services.new_scene(&self.dir, args).envs(variables.iter().copied()).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{said}");
        said
    }

    pub fn places(&self, places: serde_json::Value) {
        self.services.queue("/search", Answer::Body(places.to_string()));
    }
}

fn unescaped(form: &str) -> String {
    let mut pieces = form.split('%');
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| {
        format!("{text}{}{}", char::from(u8::from_str_radix(&piece[..2], 16).unwrap()), &piece[2..])
    })
}

fn tile(url: &str, is_faulty: bool) -> Vec<u8> {
    let numbers: Vec<f64> = url.split(['/', '.']).filter_map(|part| part.parse().ok()).collect();
    let picture = image::RgbImage::from_fn(256, 256, |column, row| {
        let share = |tile: f64, pixel: u32| (tile + (f64::from(pixel) + 0.5) / 256.0) / numbers[0].exp2();
        let lat = (PI * (1.0 - 2.0 * share(numbers[2], row))).sinh().atan().to_degrees();
        let height = match (column % 50, row % 50) {
            (9, 9) if is_faulty => 900.0,
            (_, 30..33) if is_faulty => -1292.0,
            _ => ground(lat, share(numbers[1], column) * 360.0 - 180.0),
        };
        let [_, red, green, blue] = (((height + 32768.0) * 256.0) as u32).to_be_bytes();
        [red, green, blue].into()
    });
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}
