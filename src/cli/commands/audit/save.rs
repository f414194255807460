//! `--save`: the failing boards, in a file that is never left with less than it should have.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::findings::Findings;
use super::score::Marked;
use super::suite::Suite;
use crate::cli::fixtures::golden;
use crate::cli::terminal::{Guarded, complain, printable};

/// Fails if saving would overwrite one of these files.
pub fn refuse_to_overwrite(path: &Path, read: &[PathBuf]) -> Result<()> {
    // Opening anything but a regular file may block.
    let is_same = |other: &PathBuf| {
        other.is_file() && same_file::is_same_file(path, other).unwrap_or_default()
    };
    if path.is_file() && read.iter().any(is_same) {
        bail!(
            "--save would overwrite {}, which the audit reads: name another file",
            path.display()
        );
    }
    Ok(())
}

pub fn failures(path: &Path, suite: &Suite, findings: &Findings) -> Result<()> {
    if findings.wrong_answers() == 0 && findings.missing_answers() > 0 {
        return without_wrong_answers(path, findings);
    }
    let marked = &findings.marked;
    let end = marked.iter().rposition(Marked::has_failed).map_or(0, |last| last + 1);
    let cases = marked[..end].iter().zip(suite.cases());
    let failed = cases.filter(|(marked, _)| marked.has_failed());
    let lines: Vec<_> = failed.flat_map(|(_, case)| case.saved()).collect();
    write(path, &lines)
}

/// An empty file would say that no board failed, so a new one gets the board that is to blame.
fn without_wrong_answers(path: &Path, findings: &Findings) -> Result<()> {
    if let Some(blame) = &findings.blame
        && !path.exists()
    {
        return write(path, &blame.case.saved());
    }
    let name = printable(&path.display().to_string());
    complain(&format!("{name} is left as it was, as answers are missing and none is wrong"));
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    // A pipe or a device cannot be replaced, and `/dev/stdout` may lead to the report's own file.
    if path.starts_with("/dev") || (path.exists() && !path.is_file()) {
        return fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()));
    }
    let uninterrupted = Guarded::new((), |()| {})?;
    let _writing = uninterrupted.lock();
    golden::write(&path.canonicalize().unwrap_or(path.to_owned()), bytes)
}
