//! The main job, and `replay`: print a verdict for each record of each input.

use clap::ArgMatches;

use crate::cli::args::StreamArgs;
use crate::cli::console::{Status, Stdout};
use crate::cli::output::Format;
use crate::cli::referee::Referee;
use crate::cli::run::Run;

pub fn main(
    mut referee: Referee,
    args: &StreamArgs,
    matches: &ArgMatches,
    stdout: &Stdout,
) -> Status {
    referee.needs_states_alone = args.expect.is_none()
        && !referee.has_expect_key()
        && (args.quiet || referee.format == Format::State);
    Run::new(&referee, args, stdout).read_all(matches, Run::handle)
}
