//! Finding fixtures, and the options that each is judged by.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::{args_file, golden};
use crate::cli::args::CheckCommand;
use crate::cli::referee::Referee;

const GOLDEN: &str = "expected";
const OPTIONS: &str = "args";

pub struct Fixture {
    pub path: PathBuf,
    /// Where its golden file is or would be; `None` for standard input.
    pub golden: Option<PathBuf>,
    pub referee: Rc<Referee>,
}

pub struct Found {
    pub fixtures: Vec<Fixture>,
    /// Golden files with no fixture.
    pub orphans: Vec<PathBuf>,
}

pub fn find(args: &CheckCommand) -> Result<Found> {
    let mut found = Found { fixtures: Vec::new(), orphans: Vec::new() };
    let (mut folders, mut referees, mut seen) =
        (Folders::default(), HashMap::new(), HashSet::new());
    let mut referee_for = |options: String| match referees.entry(options) {
        Entry::Occupied(known) => anyhow::Ok(Rc::clone(known.get())),
        Entry::Vacant(new) => {
            let referee = Rc::new(args_file::referee(new.key(), args)?);
            Ok(Rc::clone(new.insert(referee)))
        }
    };
    for path in files(&args.paths)? {
        if path == Path::new("-") {
            found.fixtures.push(Fixture {
                path,
                golden: None,
                referee: referee_for(String::new())?,
            });
            continue;
        }
        let (golden, options) = (path.with_extension(GOLDEN), path.with_extension(OPTIONS));
        let (folder, namesakes) = folders.fixtures_named_like(&path)?;
        // A file may be named twice, or with its golden file by a shell's `*`.
        if !seen.insert(folder.join(golden.file_name().unwrap_or_default())) {
            continue;
        }
        let path = match namesakes {
            [] if path == golden || path == options => {
                found.orphans.extend(golden.exists().then_some(golden));
                continue;
            }
            [one, other, ..] => {
                let [one, other] = [one, other].map(|name| path.with_file_name(name));
                bail!(
                    "{} and {} are two fixtures of one name: rename one",
                    one.display(),
                    other.display()
                );
            }
            [only] if path == golden || path == options => path.with_file_name(only),
            _ => path,
        };
        let referee = match golden::read(&options)? {
            Some(text) => referee_for(text).with_context(|| options.display().to_string())?,
            None => referee_for(String::new())?,
        };
        found.fixtures.push(Fixture { path, golden: Some(golden), referee });
    }
    if found.fixtures.is_empty() {
        let orphan = found
            .orphans
            .first()
            .map(|orphan| format!(", only a golden file such as {}", orphan.display()));
        bail!("no fixture found{}", orphan.unwrap_or_default());
    }
    Ok(found)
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
        let is_walked = |entry: &walkdir::DirEntry| {
            (entry.depth() == 0 && entry.file_type().is_dir()) || !is_passed_over(entry.path())
        };
        for entry in walk.filter_entry(is_walked) {
            match entry {
                // Only a pipe that was asked for by name is worth waiting on.
                Ok(entry)
                    if entry.file_type().is_file()
                        || (entry.depth() == 0 && !entry.file_type().is_dir()) =>
                {
                    files.push(entry.into_path());
                }
                Ok(_) => {}
                // An editor's lock file is a hidden link to nowhere.
                Err(error) if error.depth() > 0 && error.path().is_some_and(is_passed_over) => {}
                Err(error) => {
                    let why = error
                        .io_error()
                        .map_or("its links form a loop".to_owned(), ToString::to_string);
                    bail!(
                        "cannot read the fixtures in {}: {why}",
                        error.path().unwrap_or(path).display()
                    );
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

/// For each folder: its real path, and the names of its fixtures by their golden file's.
#[derive(Default)]
struct Folders(HashMap<PathBuf, (PathBuf, BTreeMap<PathBuf, Vec<PathBuf>>)>);

impl Folders {
    fn fixtures_named_like(&mut self, path: &Path) -> Result<(&Path, &[PathBuf])> {
        let folder =
            path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (real, fixtures) = match self.0.entry(folder.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(
                Self::list(folder).with_context(|| format!("cannot read {}", folder.display()))?,
            ),
        };
        let golden = Path::new(path.file_name().unwrap_or_default()).with_extension(GOLDEN);
        Ok((real, fixtures.get(&golden).map_or(&[], Vec::as_slice)))
    }

    fn list(folder: &Path) -> std::io::Result<(PathBuf, BTreeMap<PathBuf, Vec<PathBuf>>)> {
        let mut fixtures = BTreeMap::<_, Vec<_>>::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = PathBuf::from(entry.file_name());
            let is_companion = name
                .extension()
                .is_some_and(|extension| extension == GOLDEN || extension == OPTIONS);
            if !is_companion && !is_passed_over(&name) && entry.path().is_file() {
                fixtures.entry(name.with_extension(GOLDEN)).or_default().push(name);
            }
        }
        fixtures.values_mut().for_each(|names| names.sort());
        Ok((folder.canonicalize()?, fixtures))
    }
}
