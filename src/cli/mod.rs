//! The command line, one file per command.

mod bench;
mod check;
mod export;
mod find;
mod info;
mod input;
mod markers;
mod new;
mod publish;
mod render;
mod report;
mod route;
mod stages;
mod tour;
mod view;
mod window;

use std::{io::ErrorKind, path::Path, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand, error::ContextKind};

use crate::{formats::suggest, io::scene};

/// Walk, tour and rearrange any university campus.
#[derive(Parser)]
#[command(name = "campus", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Make a self-contained scene folder
    New(new::Args),
    /// Say what was read, guessed and skipped
    Info(info::Args),
    /// Write one finished picture; needs no display
    Render(render::Args),
    /// List places, best first
    Find(find::Args),
    /// Give directions from one place to another
    Route(route::Args),
    /// Write a tour as a video or as one web page
    Tour(tour::Args),
    /// Walk to every named building and report what blocks the way
    Check(check::Args),
    /// Say what a plan overlaps, cuts off, lengthens and shades
    Report(report::Args),
    /// Write the scene, as edited, for other tools
    Export(export::Args),
    /// Find square markers in photos or video, or write one to print
    Markers(markers::Args),
    /// Write a static website that runs the game in a browser
    Publish(publish::Args),
    /// Measure how long a scene takes to load, draw, search and route
    Bench(bench::Args),
}

/// A first word that is no command is taken for the window's `PATH`, so clap would blame whatever comes after it.
fn reworded(error: clap::Error) -> clap::Error {
    let first = std::env::args_os().nth(1).unwrap_or_default().to_string_lossy().into_owned();
    let mut cli = Cli::command();
    if !error.use_stderr() || first.starts_with('-') || first == "help" || cli.find_subcommand(&first).is_some() {
        return error;
    }
    let is_scene = Path::new(&first).exists() || scene::built_in_names().contains(&&*first);
    let message = match suggest::nearest(&first, cli.get_subcommands().map(clap::Command::get_name)) {
        Some(meant) if !is_scene => format!("there is no command `{first}`; did you mean `{meant}`?"),
        _ if error.get(ContextKind::InvalidSubcommand).is_some() => {
            "a command comes before its PATH, as in `campus info demo`, and a PATH with spaces needs quotes".to_owned()
        }
        _ => return error,
    };
    cli.error(error.kind(), message)
}

pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| reworded(error).exit());
    let outcome = match cli.command {
        None => window::run(cli.window),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Info(args)) => info::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Find(args)) => find::run(args),
        Some(Command::Route(args)) => route::run(args),
        Some(Command::Tour(args)) => tour::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Report(args)) => report::run(args),
        Some(Command::Markers(args)) => markers::run(args),
        Some(Command::Publish(args)) => publish::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Export(args)) => export::run(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.downcast_ref().is_some_and(|io: &std::io::Error| io.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
