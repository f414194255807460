//! `man`: the manual page, made from the clap definitions.

use anyhow::Result;
use clap::{Arg, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::args::{Cli, MORE_HELP, STATES};
use crate::cli::terminal::{Status, Stdout};

pub fn main(stdout: &Stdout) -> Result<Status> {
    stdout.write(write_page)?;
    Ok(Status::Success)
}

/// One page for everything: clap_mangen alone would refer to a page for each command.
fn write_page(out: &mut Vec<u8>) -> std::io::Result<()> {
    // clap_mangen has no text for an option that the short help leaves out.
    let mut command = Cli::command().mut_args(|arg| arg.hide_short_help(false));
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    let usage = command.render_usage().to_string().replace("Usage:", "      ");
    verbatim("Synopsis", &usage).to_writer(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;

    let key = |arg: &Arg| (arg.get_id().clone(), arg.get_help().cloned());
    let shared: Vec<_> = command.get_arguments().map(key).collect();
    for subcommand in command.get_subcommands().filter(|one| one.get_name() != "help") {
        // The options that a command shares with the main job stand once, above.
        let own = subcommand.clone().mut_args(|arg| {
            let is_shared = shared.contains(&key(&arg));
            arg.hide(is_shared)
        });
        let help = own.term_width(72).render_long_help().to_string();
        verbatim(&format!("boardstate {}", subcommand.get_name()), &help).to_writer(out)?;
    }
    for (title, body) in [STATES]
        .into_iter()
        .chain(MORE_HELP.split("\n\n"))
        .filter_map(|section| section.split_once(":\n"))
    {
        verbatim(title, body).to_writer(out)?;
    }
    Ok(())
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
