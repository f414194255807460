//! Finding fixtures, and the options that each is judged by.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::Error;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::{DirEntry, WalkDir};

use super::{args_file, golden};
use crate::cli::args::CheckCommand;
use crate::cli::run::Referee;

const GOLDEN: &str = "expected";
const OPTIONS: &str = "args";

pub struct Fixture {
    pub path: PathBuf,
    /// Where its golden file is or would be; `None` for standard input.
    pub golden: Option<PathBuf>,
    pub referee: Referee,
}

/// The fixtures, and the golden files that have none.
pub fn find(args: &CheckCommand) -> Result<(Vec<Fixture>, Vec<PathBuf>)> {
    let (mut fixtures, mut orphans, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    let referee = |options: &str| anyhow::Ok(args_file::referee(options, args)?.with_claims());
    let paths = files(&args.paths)?;
    // For each golden file, the fixtures of its name that were asked for.
    let mut named = HashMap::<_, BTreeSet<_>>::new();
    for path in paths.iter().filter(|path| *path != Path::new("-") && !is_companion(path)) {
        named.entry(real_golden(path)?).or_default().extend(path.file_name().map(PathBuf::from));
    }
    for path in paths {
        if path == Path::new("-") {
            fixtures.push(Fixture { path, golden: None, referee: referee("")? });
            continue;
        }
        let (golden, real) = (path.with_extension(GOLDEN), real_golden(&path)?);
        // A file may be named twice, or with its golden file by a shell's `*`.
        if !seen.insert(real.clone()) {
            continue;
        }
        let names = named.remove(&real).map_or_else(|| fixtures_beside(&golden), Ok)?;
        let mut namesakes = names.iter().map(|name| path.with_file_name(name));
        let Some(path) = namesakes.next() else {
            orphans.extend(golden.exists().then_some(golden));
            continue;
        };
        if let Some(other) = namesakes.next() {
            let (one, other) = (path.display(), other.display());
            bail!("{one} and {other} are two fixtures with the same name: rename one");
        }
        let options = path.with_extension(OPTIONS);
        let referee = match golden::read(&options)? {
            Some(text) => referee(&text).with_context(|| options.display().to_string())?,
            None => referee("")?,
        };
        fixtures.push(Fixture { path, golden: Some(golden), referee });
    }
    match orphans.first().filter(|_| fixtures.is_empty()) {
        Some(orphan) => bail!("no fixture found, only a golden file such as {}", orphan.display()),
        None if fixtures.is_empty() => bail!("no fixture found"),
        None => Ok((fixtures, orphans)),
    }
}

/// The files in these paths, each folder's in sorted order.
fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if path == Path::new("-") {
            files.push(path.clone());
            continue;
        }
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let is_named_folder = |entry: &DirEntry| entry.depth() == 0 && entry.file_type().is_dir();
        // Only a pipe that was asked for by name is worth waiting on.
        let is_read = |entry: &DirEntry| {
            entry.file_type().is_file() || (entry.depth() == 0 && !is_named_folder(entry))
        };
        let is_kept = |entry: &DirEntry| is_named_folder(entry) || !is_passed_over(entry.path());
        for entry in walk.filter_entry(is_kept) {
            match entry {
                Ok(entry) => files.extend(is_read(&entry).then(|| entry.into_path())),
                // An editor's lock file is a hidden link to nowhere.
                Err(error) if error.depth() > 0 && error.path().is_some_and(is_passed_over) => {}
                Err(error) => {
                    let why = error.io_error().map_or("links form a loop".into(), Error::to_string);
                    let place = error.path().unwrap_or(path).display();
                    bail!("cannot read the fixtures in {place}: {why}");
                }
            }
        }
    }
    Ok(files)
}

fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"README")
}

fn is_companion(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == GOLDEN || extension == OPTIONS)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The names of the fixtures in a golden file's folder that have its name.
fn fixtures_beside(golden: &Path) -> Result<BTreeSet<PathBuf>> {
    let folder = folder_of(golden);
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let is_namesake =
        |path: &PathBuf| path.with_extension(GOLDEN).file_name() == golden.file_name();
    let paths = entries.flatten().map(|entry| entry.path()).filter(is_namesake);
    let fixtures = paths.filter(|path| !is_companion(path) && path.is_file());
    Ok(fixtures.filter_map(|path| path.file_name().map(PathBuf::from)).collect())
}

/// Where a file's golden file is or would be, the same however its folder is spelled.
fn real_golden(path: &Path) -> Result<PathBuf> {
    let folder = folder_of(path);
    let real =
        folder.canonicalize().with_context(|| format!("cannot read {}", folder.display()))?;
    Ok(real.join(path.file_name().unwrap_or_default()).with_extension(GOLDEN))
}
