//! Reading and writing the files beside a fixture.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// A file's text with `\n` for its line ends, however it was saved; `None` if there is no such
/// file.
pub fn read(path: &Path) -> Result<Option<String>> {
    let read = || {
        let mut bytes = Vec::new();
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .utf8_passthru(true)
            .strip_bom(true)
            .build(File::open(path)?)
            .read_to_end(&mut bytes)?;
        io::Result::Ok(
            String::from_utf8_lossy(&bytes)
                .replace("\r\r\n", "\n")
                .replace("\r\n", "\n")
                .replace('\r', "\n"),
        )
    };
    match read() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        text => text.map(Some).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Writes a file whole or not at all. A link is replaced, so that no other file is changed.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default; the umask narrows this as for any new file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(path.parent().unwrap_or(Path::new("")))?;
        if let Ok(old) = fs::metadata(path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
