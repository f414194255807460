//! Finding fixtures, and the options that each is judged by.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::Error;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::{DirEntry, WalkDir};

use super::args_file::Settings;
use super::golden;
use crate::cli::args::CheckCommand;
use crate::cli::output::Format;
use crate::cli::run::Referee;

const GOLDEN: &str = "expected";
const OPTIONS: &str = "args";
const FOLDER_OPTIONS: &str = ".args";
const BACKUP: &[u8] = b"~";

pub struct Fixture {
    pub path: PathBuf,
    /// Where its golden file is or would be; `None` for standard input.
    pub golden: Option<PathBuf>,
    pub referee: Referee,
}

/// The fixtures, and the golden files that have none.
pub fn find(args: &CheckCommand) -> Result<(Vec<Fixture>, Vec<PathBuf>)> {
    let settings = Settings::of_command_line(args);
    let mut fixtures = Vec::new();
    let mut orphans = Vec::new();
    let mut seen = HashSet::new();
    let paths = files(&args.paths)?;
    // For each golden file, the fixtures of its name that were asked for.
    let mut named = HashMap::<_, BTreeSet<_>>::new();
    for path in paths.iter().filter(|path| *path != Path::new("-") && !is_companion(path)) {
        named.entry(real_golden(path)?).or_default().extend(path.file_name().map(PathBuf::from));
    }
    for path in paths {
        if path == Path::new("-") {
            let referee = settings.referee(settings.format.unwrap_or(Format::State))?;
            fixtures.push(Fixture { path, golden: None, referee });
            continue;
        }
        let golden = path.with_extension(GOLDEN);
        let real = real_golden(&path)?;
        // A file may be named twice, or with its golden file by a shell's `*`.
        if !seen.insert(real.clone()) {
            continue;
        }
        let names = named.remove(&real).map_or_else(|| fixtures_beside(&golden), Ok)?;
        let mut namesakes = names.iter().map(|name| path.with_file_name(name));
        let Some(path) = namesakes.next() else {
            if golden.exists() {
                orphans.push(golden);
            }
            continue;
        };
        if let Some(other) = namesakes.next() {
            bail!(
                "{} and {} are two fixtures with the same name: rename one",
                path.display(),
                other.display()
            );
        }
        let referee = referee_for(&path, &golden, settings.clone())?;
        fixtures.push(Fixture { path, golden: Some(golden), referee });
    }
    match (fixtures.first(), orphans.first()) {
        (Some(_), _) => Ok((fixtures, orphans)),
        (None, Some(orphan)) => {
            bail!("no fixture found, only a golden file such as {}", orphan.display())
        }
        (None, None) => bail!("no fixture found"),
    }
}

/// The options of the fixture's folder override the command line's, and its own override both.
fn referee_for(fixture: &Path, golden: &Path, mut settings: Settings) -> Result<Referee> {
    let mut last_file = None;
    for file in [fixture.with_file_name(FOLDER_OPTIONS), fixture.with_extension(OPTIONS)] {
        if let Some(text) = golden::read(&file)? {
            settings.apply(&text).with_context(|| file.display().to_string())?;
            last_file = Some(file);
        }
    }
    let format = match settings.format {
        Some(format) => format,
        None => golden::format(golden)?,
    };
    let referee = settings.referee(format);
    match last_file {
        Some(file) => referee.with_context(|| file.display().to_string()),
        None => referee,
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
                Ok(entry) if is_read(&entry) => files.push(entry.into_path()),
                Ok(_) => {}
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
    let is_unlikely = name.starts_with(b"README") || name.ends_with(BACKUP);
    name.starts_with(b".") || (is_unlikely && !path.with_extension(GOLDEN).exists())
}

/// Whether a file belongs to the fixture of its name, as a golden file or an editor's backup does.
fn is_companion(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension == GOLDEN || extension == OPTIONS || extension.as_encoded_bytes().ends_with(BACKUP)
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
