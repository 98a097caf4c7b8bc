//! File calls that need more than the standard library's on Windows or macOS.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How long a file that another program holds is waited for.
const PATIENCE: Duration = Duration::from_secs(5);
const PAUSE: Duration = Duration::from_millis(20);
/// Windows' codes for "access is denied", and for a sharing or a lock violation.
const HELD_BY_ANOTHER: [i32; 3] = [5, 32, 33];

/// Tries again while another program holds the file. On Windows a virus scanner or a sync client opens each new file
/// for a moment, and meanwhile neither it nor its folder can be renamed.
pub fn patiently<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let began = Instant::now();
    let may_pass = |error: &io::Error| error.raw_os_error().is_some_and(|code| HELD_BY_ANOTHER.contains(&code));
    loop {
        match call() {
            Err(error) if cfg!(windows) && may_pass(&error) && began.elapsed() < PATIENCE => std::thread::sleep(PAUSE),
            result => return result,
        }
    }
}

/// Puts a file's bytes on the disk itself.
pub fn flush(file: &File) -> io::Result<()> {
    cfg_select! {
        // A network share refuses the full flush that `sync_all` asks for there, but takes the plain one.
        target_os = "macos" => file.sync_all().or_else(|_| Ok(rustix::fs::fsync(file)?)),
        _ => file.sync_all(),
    }
}

/// The full path with no links in it, as a user would write it.
#[expect(clippy::disallowed_methods)]
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let real = path.as_ref().canonicalize()?;
    Ok(real.to_str().and_then(without_verbatim_prefix).map_or(real, PathBuf::from))
}

/// The standard library puts the prefix back wherever a long path needs it.
fn without_verbatim_prefix(path: &str) -> Option<String> {
    match path.strip_prefix(r"\\?\")?.split_once('\\')? {
        ("UNC", share) => Some(format!(r"\\{share}")),
        (drive, rest) => drive.ends_with(':').then(|| format!(r"{drive}\{rest}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_loses_its_prefix_if_it_can_do_without() {
        assert_eq!(without_verbatim_prefix(r"\\?\Z:\art\拳").unwrap(), r"Z:\art\拳");
        assert_eq!(without_verbatim_prefix(r"\\?\UNC\nas\art").unwrap(), r"\\nas\art");
        assert_eq!([r"\\?\Volume{1}\art", "/art"].map(without_verbatim_prefix), [None, None]);
    }
}
