//! Finding fixtures, and the options that each is judged by.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, HashSet};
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
            let referee = Rc::new(args_file::referee(new.key(), args)?.with_extra_field("winner"));
            Ok(Rc::clone(new.insert(referee)))
        }
    };
    let paths = files(&args.paths)?;
    // For each golden file, the fixtures of its name that were asked for.
    let mut named = HashMap::<_, BTreeSet<_>>::new();
    for path in paths.iter().filter(|path| *path != Path::new("-") && !is_companion(path)) {
        let name = PathBuf::from(path.file_name().unwrap_or_default());
        named.entry(folders.real_golden(path)?).or_default().insert(name);
    }
    for path in paths {
        if path == Path::new("-") {
            found.fixtures.push(Fixture {
                path,
                golden: None,
                referee: referee_for(String::new())?,
            });
            continue;
        }
        let (golden, options) = (path.with_extension(GOLDEN), path.with_extension(OPTIONS));
        let real_golden = folders.real_golden(&path)?;
        // A file may be named twice, or with its golden file by a shell's `*`.
        if !seen.insert(real_golden.clone()) {
            continue;
        }
        let names = match named.remove(&real_golden) {
            Some(names) => names,
            None => fixtures_beside(&golden)?,
        };
        let mut fixtures = names.iter().map(|name| path.with_file_name(name));
        let path = match (fixtures.next(), fixtures.next()) {
            (Some(only), None) => only,
            (Some(one), Some(other)) => {
                bail!(
                    "{} and {} are two fixtures with the same name: rename one",
                    one.display(),
                    other.display()
                );
            }
            (None, _) => {
                found.orphans.extend(golden.exists().then_some(golden));
                continue;
            }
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

fn is_companion(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == GOLDEN || extension == OPTIONS)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The names of the fixtures in a golden file's folder that have its name.
fn fixtures_beside(golden: &Path) -> Result<BTreeSet<PathBuf>> {
    let folder = folder_of(golden);
    let mut names = BTreeSet::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        if path.with_extension(GOLDEN).file_name() == golden.file_name()
            && !is_companion(&path)
            && path.is_file()
        {
            names.extend(path.file_name().map(PathBuf::from));
        }
    }
    Ok(names)
}

/// The real path of each folder that has been met.
#[derive(Default)]
struct Folders(HashMap<PathBuf, PathBuf>);

impl Folders {
    /// Where a file's golden file is or would be, the same however its folder is spelled.
    fn real_golden(&mut self, path: &Path) -> Result<PathBuf> {
        let folder = folder_of(path);
        let real = match self.0.entry(folder.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(
                folder
                    .canonicalize()
                    .with_context(|| format!("cannot read {}", folder.display()))?,
            ),
        };
        Ok(real.join(path.file_name().unwrap_or_default()).with_extension(GOLDEN))
    }
}
