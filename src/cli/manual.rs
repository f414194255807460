//! `completions` and `man`, both made from the clap definitions.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::args::{Cli, MORE_HELP};
use super::console::{Status, Stdout};

pub fn completions(shell: Shell) -> Result<Status> {
    let mut stdout = Stdout::default();
    clap_complete::generate(shell, &mut Cli::command(), "boardstate", &mut stdout.buffer);
    stdout.flush()?;
    Ok(Status::Success)
}

/// One page for everything: clap_mangen alone would refer to a page for each command.
pub fn man() -> Result<Status> {
    let mut stdout = Stdout::default();
    let mut command = Cli::command();
    command.build();
    let page = Man::new(command.clone());
    page.render_title(&mut stdout.buffer)?;
    page.render_name_section(&mut stdout.buffer)?;
    let usage = command.render_usage().to_string().replace("Usage:", "      ");
    verbatim("Synopsis", &usage).to_writer(&mut stdout.buffer)?;
    page.render_description_section(&mut stdout.buffer)?;
    page.render_options_section(&mut stdout.buffer)?;

    let shared: Vec<_> = command.get_arguments().map(|arg| arg.get_id().clone()).collect();
    for subcommand in command.get_subcommands() {
        // The options that a command shares with the main job stand once, above.
        let own = subcommand.clone().mut_args(|arg| {
            let is_shared = shared.contains(arg.get_id());
            arg.hide(is_shared)
        });
        let help = own.term_width(72).render_long_help().to_string();
        verbatim(&format!("boardstate {}", subcommand.get_name()), &help)
            .to_writer(&mut stdout.buffer)?;
    }
    for (title, body) in MORE_HELP.split("\n\n").filter_map(|section| section.split_once(":\n")) {
        verbatim(title, body).to_writer(&mut stdout.buffer)?;
    }
    stdout.flush()?;
    Ok(Status::Success)
}

/// A section whose lines are kept as they are, but for their common indentation.
fn verbatim(title: &str, body: &str) -> Roff {
    let indent = body.len() - body.trim_start_matches(' ').len();
    let mut section = Roff::new();
    section.control("SH", [title.to_uppercase().as_str()]).control("nf", []);
    for line in body.lines() {
        section.text([roman(line.get(indent..).unwrap_or_default())]);
    }
    section.control("fi", []);
    section
}
