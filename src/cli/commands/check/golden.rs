//! Reading and writing the files beside a fixture.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::cli::output::Format;

/// A file's text with `\n` for its line ends, however it was saved; `None` if there is no such
/// file.
pub fn read(path: &Path) -> Result<Option<String>> {
    let name = path.display();
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        // Opening a named pipe would wait for a writer.
        Ok(found) if !found.is_file() => bail!("cannot read {name}: it is not a regular file"),
        _ => {}
    }
    let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(Some(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")))
}

/// The format for a golden file that no option gives one: its own, or else one that tells who won.
pub fn format(path: &Path) -> Result<Format> {
    let text = read(path)?.unwrap_or_default();
    let has_states_alone = !text.trim().is_empty() && !text.contains('\t');
    Ok(if has_states_alone { Format::State } else { Format::Tsv })
}

/// Writes a file whole or not at all. A link is replaced, so that no other file is changed.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default; the umask narrows this as for any new file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(path.parent().unwrap_or(Path::new("")))?;
        if let Some(old) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
