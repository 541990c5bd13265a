//! `campus tour`.

mod film;
mod page;
pub(super) mod progress;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::{
    input::{Input, LanguageOption},
    view::ImageSize,
};
use crate::{
    campus::{
        routes::RouteNetwork,
        search::SearchIndex,
        tours::{self, Itinerary},
    },
    formats::{language::Language, names, suggest},
    io::{boundary, files, scene::Scene},
    plugins::offscreen::Offscreen,
    render::Quality,
};

/// The arguments of `campus tour`.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    language: LanguageOption,
    /// FILE.mp4 for a video, or FILE.html for one self-contained web page
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Which of the scene's tours; the first unless given
    #[arg(long, value_name = "NAME")]
    tour: Option<String>,
    /// 1280x720 for a video, and 4096x2048 for a page's panoramas, unless given
    #[arg(long, value_name = "WxH")]
    size: Option<ImageSize>,
    /// Frames a second of a video
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=120))]
    fps: u32,
    /// How many times faster than usual a video travels; stops keep their length
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = speed)]
    speed: f32,
    /// Film all of the way between stops, and not only the end of a long leg
    #[arg(long)]
    uncut: bool,
    /// A recording to play from the start of a video, in place of the tour's own
    #[arg(long, value_name = "FILE")]
    narration: Option<PathBuf>,
    /// A recording to repeat all through a video, in place of the tour's own
    #[arg(long, value_name = "FILE")]
    music: Option<PathBuf>,
    /// Such as 2027-06-21T15:00, in the scene's time zone unless it has an offset
    #[arg(long)]
    time: Option<String>,
    /// Chosen from the graphics adapter unless given
    #[arg(long)]
    quality: Option<Quality>,
}

fn speed(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|speed| (0.25..=100.0).contains(speed)).ok_or("expected a number from 0.25 to 100")
}

pub(crate) fn run(args: Args) -> Result<()> {
    let output = &args.output;
    let write = match names::ending(output).as_str() {
        "mp4" => film::write,
        "html" | "htm" => page::write,
        _ => bail!("cannot tell what to write to {}: its name must end in .mp4 or .html", output.display()),
    };
    files::ensure_writable(output)?;
    let mut scene = args.input.load()?;
    let language = args.language.of(&scene)?.unwrap_or_else(|| scene.languages.usual());
    scene.check_output(output)?;
    let mut itinerary = itinerary(&scene, args.tour.as_deref(), &language)?;
    for (own, given) in [(&mut itinerary.narration, &args.narration), (&mut itinerary.music, &args.music)] {
        if let Some(path) = given {
            ensure!(names::ending(output) == "mp4", "only a video has sound; write to a name that ends in .mp4");
            ensure!(
                boundary::real(path) != boundary::real(output),
                "{} is the sound itself; write to another name",
                output.display()
            );
            *own = Some(scene.name_for(path)?);
        }
    }
    write(&args, &scene, &itinerary)
}

impl Args {
    fn camera(&self, scene: &Scene) -> Result<Offscreen> {
        Offscreen::open(self.quality, || Ok((scene.clone(), scene.time(self.time.as_deref())?)))
    }
}

/// The tour called `name`, laid out with at least one stop.
pub(super) fn itinerary(scene: &Scene, name: Option<&str>, language: &Language) -> Result<Itinerary> {
    let campus = &scene.campus;
    let tours = tours::for_visitors(campus, &scene.file.tours, &scene.languages);
    ensure!(!tours.is_empty(), "there is no tour: the scene file lists none, and the map has no places to make one of");
    let name = name.unwrap_or(&tours[0].name);
    let is_meant = |(_, own): (&str, &str)| own.to_lowercase() == name.trim().to_lowercase();
    let loosely = || tours.iter().find(|tour| tour.name.iter().any(is_meant));
    let Some(tour) = tours.iter().find(|tour| tour.name == name).or_else(loosely) else {
        let names: Vec<&str> = tours.iter().map(|tour| &*tour.name).collect();
        bail!("there is no tour named `{name}`; {}", suggest::choice(name, &names));
    };
    let itinerary = Itinerary::in_language(&RouteNetwork::new(campus), &SearchIndex::new(campus), tour, language);
    for problem in &itinerary.problems {
        eprintln!("warning: {}: {}", problem.id, problem.reason);
    }
    ensure!(!itinerary.visits.is_empty(), "the tour `{}` has no stop that can be shown", tour.name);
    Ok(itinerary)
}
