//! One run of the program under audit, which may buffer, crash, flood, stall or stop reading.

use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::case::Case;
use super::pipes::{Event, Pipes, STDERR_KEPT};
use super::problem::Problem;
use super::process_group::{Groups, wants_the_terminal};
use super::score::Marked;
use crate::cli::args::AuditCommand;

/// How often to look at what no pipe announces.
const TICK: Duration = Duration::from_millis(20);
/// How long to wait for pipes to close after the program has ended: a child of its may hold them.
const GRACE: Duration = Duration::from_millis(250);

/// A program that prints more lines than this beyond its answers is stopped.
const MOST_EXTRA_LINES: usize = 64;

pub struct Program<'a> {
    args: &'a AuditCommand,
    groups: Groups,
}

#[derive(Default)]
pub struct Transcript {
    /// For the first cases. `None` stands for a run on that case alone that gave no answer.
    pub answers: Vec<Option<String>>,
    /// The first lines that came after the last board's answer.
    pub extra_lines: Vec<String>,
    pub problems: Vec<Problem>,
    pub stderr: Vec<u8>,
}

impl Transcript {
    /// Whether there are more answers than boards, so that none can be matched with its board.
    pub fn is_out_of_step(&self) -> bool {
        !self.extra_lines.is_empty()
    }

    pub fn has_crashed(&self) -> bool {
        self.problems.iter().any(|problem| matches!(problem, Problem::Crash(_)))
    }

    pub fn has_stalled(&self) -> bool {
        self.problems.iter().any(|one| matches!(one, Problem::TimeOut(_) | Problem::WantsTerminal))
    }
}

type Cases<'c> = &'c mut dyn Iterator<Item = Case>;
/// It is told how many answers have come.
type Watcher<'w> = &'w mut dyn FnMut(usize);

impl<'a> Program<'a> {
    pub fn new(args: &'a AuditCommand) -> Result<Self> {
        Ok(Self { args, groups: Groups::new()? })
    }

    /// Runs the program on these cases. It takes from them only as far as the program reads.
    pub fn ask(&self, cases: Cases, watch: Watcher) -> Result<Transcript> {
        let (program, arguments) =
            self.args.command.split_first().context("no command to audit")?;
        let mut command = Command::new(program);
        let pipes = Pipes::connect(command.args(arguments))?;
        let started = self.groups.start(command);
        let mut child = started.with_context(|| format!("cannot start {}", program.display()))?;
        let transcript = self.converse(&mut child, pipes, cases, watch);
        self.groups.end(&mut child);
        child.wait()?;
        transcript
    }

    pub fn ask_alone(&self, case: Case) -> Result<Transcript> {
        self.ask(&mut std::iter::once(case), &mut |_| {})
    }

    /// Runs it once for each case. A crash fails its board, and a time-out ends the audit, as the
    /// next run would only wait as long again.
    pub fn ask_one_by_one(&self, cases: Cases, watch: Watcher) -> Result<Transcript> {
        let mut all = Transcript::default();
        for case in cases {
            let key = case.key.clone();
            let run = self.ask_alone(case)?;
            let has_stalled = run.has_stalled();
            let has_ended_well = !run.has_crashed() && !has_stalled;
            // Among several lines, the answer is the first that can be understood.
            let lines: Vec<_> = run.answers.into_iter().flatten().chain(run.extra_lines).collect();
            let is_understood = |line: &&String| {
                Marked::new(key.clone(), Some((*line).clone()), self.args).is_right.is_some()
            };
            let answer = lines.iter().find(is_understood).or(lines.first());
            all.answers.push(if has_ended_well { answer.cloned() } else { None });
            if all.problems.is_empty() && !(run.problems.is_empty() && run.stderr.is_empty()) {
                all.stderr = run.stderr;
            }
            for problem in run.problems {
                if !all.problems.iter().any(|known| known.is_like(&problem)) {
                    all.problems.push(problem);
                }
            }
            if has_stalled {
                break;
            }
            watch(all.answers.len());
        }
        Ok(all)
    }

    fn converse(
        &self,
        child: &mut Child,
        mut pipes: Pipes,
        cases: Cases,
        watch: Watcher,
    ) -> Result<Transcript> {
        let mut questions = cases.map(|case| case.question(self.args));
        let mut run = Transcript::default();
        let mut is_last_answer_whole = true;
        let mut open_pipes = 2;
        let mut exit = None::<ExitStatus>;
        let mut silence = Duration::ZERO;
        while open_pipes > 0 || exit.is_none() {
            pipes.ask(&mut questions, run.answers.len());
            // The time that the questions take to make is not the program's.
            let start = Instant::now();
            let answered = run.answers.len();
            let was_running = exit.is_none();
            match pipes.events.recv_timeout(if open_pipes > 0 { TICK } else { TICK / 100 }) {
                Ok(Event::Answer(text, _)) if answered == pipes.asked => {
                    run.extra_lines.push(text);
                    if run.extra_lines.len() == MOST_EXTRA_LINES {
                        break;
                    }
                }
                Ok(Event::Answer(text, is_whole)) => {
                    run.answers.push(Some(text));
                    is_last_answer_whole = is_whole;
                }
                Ok(Event::Written(bytes)) => pipes.bytes_written += bytes,
                Ok(Event::Stderr(mut bytes)) => {
                    run.stderr.append(&mut bytes);
                    run.stderr.drain(..run.stderr.len().saturating_sub(STDERR_KEPT));
                }
                Ok(Event::Closed) => open_pipes -= 1,
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(TICK / 100),
                Err(RecvTimeoutError::Timeout) => {}
            }
            watch(run.answers.len());
            exit = child.try_wait()?;
            let has_acted =
                pipes.was_read() || run.answers.len() > answered || (was_running && exit.is_some());
            // A longer wait than was asked for means that the audit was stopped, as by Ctrl-Z.
            let waited = start.elapsed().min(GRACE);
            silence = if has_acted { Duration::ZERO } else { silence + waited };
            if silence > GRACE && wants_the_terminal(child) {
                run.problems.push(Problem::WantsTerminal);
                return Ok(run);
            }
            let is_all_answered = pipes.has_asked_all() && run.answers.len() == pipes.asked;
            let is_done = !run.extra_lines.is_empty()
                || exit.is_some_and(|exit| is_all_answered || !exit.success());
            if is_done && silence > GRACE {
                break;
            }
            if !is_done && silence > self.args.timeout {
                run.problems.push(Problem::TimeOut(self.args.timeout));
                break;
            }
        }
        if let Some(line) = run.extra_lines.first() {
            run.problems.push(Problem::ExtraLine(line.clone()));
        }
        if let Some(exit) = exit.filter(|exit| !exit.success()) {
            run.problems.push(Problem::Crash(exit));
            // Buffered output may have been cut off in the middle of a word.
            run.answers.pop_if(|_| !is_last_answer_whole);
        }
        Ok(run)
    }
}
