//! Every change that is made on disk goes through here, so that tests can make any one of them fail.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[cfg(target_os = "linux")]
pub use atomic_write_file::AtomicWriteFile;
#[cfg(not(target_os = "linux"))]
pub use replace::AtomicWriteFile;
use vscc_core::names::FreeNames;

pub use self::platform::{flush, patiently, real_path};

mod platform;
#[cfg(not(target_os = "linux"))]
mod replace;

/// Flushing more new files than this one by one takes longer than flushing their whole file system.
const FEW_FILES: usize = 32;

/// New files in one folder, which are all on the disk itself once `finish` returns.
pub struct Batch<'a> {
    folder: &'a Path,
    flush_each: bool,
}

impl<'a> Batch<'a> {
    pub fn new(folder: &'a Path, files: usize) -> Self {
        Self { folder, flush_each: files <= FEW_FILES || !cfg!(target_os = "linux") }
    }

    /// Never writes through a link, or over anything.
    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<fs::Metadata> {
        let path = self.folder.join(name);
        attempt(&path)?;
        let mut file = File::create_new(&path)?;
        attempt(&path)?;
        file.write_all(bytes)?;
        if self.flush_each {
            attempt(&path)?;
            flush(&file)?;
        }
        file.metadata()
    }

    pub fn finish(self) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        if !self.flush_each {
            attempt(self.folder)?;
            return Ok(rustix::fs::syncfs(File::open(self.folder)?)?);
        }
        flush_folder(self.folder)
    }
}

/// Has the system begin to put the last `count` bytes on the disk, so that the flush at the end has little to wait for.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn start_flushing(file: &mut File, count: usize) {
    #[cfg(target_os = "linux")]
    if let (Ok(end), length @ Some(_)) = (io::Seek::stream_position(file), std::num::NonZeroU64::new(count as u64)) {
        let _ = rustix::fs::fadvise(file, end.saturating_sub(count as u64), length, rustix::fs::Advice::DontNeed);
    }
}

/// Makes the names in a folder last. Some file systems cannot, and do not need to.
pub fn flush_folder(folder: &Path) -> io::Result<()> {
    attempt(folder)?;
    match if cfg!(unix) { flush(&File::open(folder)?) } else { Ok(()) } {
        Err(error) if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        result => result,
    }
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    attempt(path)?;
    fs::create_dir_all(path)
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    attempt(to)?;
    patiently(|| fs::rename(from, to))
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    patiently(|| fs::read(path))
}

pub fn copy(from: &Path, to: &Path) -> io::Result<()> {
    attempt(to)?;
    let mut copy = File::create_new(to)?;
    io::copy(&mut File::open(from)?, &mut copy)?;
    flush(&copy)
}

/// Gives `to` the bytes and the time of `from`, all or nothing. They may be on different disks.
pub fn copy_over(from: &Path, to: &Path) -> io::Result<()> {
    attempt(from)?;
    let (mut source, mut copy) = (File::open(from)?, AtomicWriteFile::open(to)?);
    io::copy(&mut source, &mut copy)?;
    copy.as_file().set_modified(source.metadata()?.modified()?)?;
    attempt(from)?;
    copy.commit()
}

/// The file that `path` leads to, if it is a link to a file of the same kind. Writing there keeps the link.
pub fn linked_file(path: &Path) -> Option<PathBuf> {
    let target = path.is_symlink().then(|| real_path(path).ok())??;
    let extension = |path: &Path| path.extension().map(|it| it.to_ascii_lowercase());
    (target.is_file() && extension(&target) == extension(path)).then_some(target)
}

/// Removes a file, a link or a whole folder, if it is there.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => attempt(path).and_then(|()| patiently(|| fs::remove_dir_all(path))),
        Ok(_) => attempt(path).and_then(|()| patiently(|| fs::remove_file(path))),
        Err(_) => Ok(()),
    }
}

/// Names that clash with nothing in the folder.
pub fn free_names_in(folder: &Path) -> io::Result<FreeNames> {
    let mut names = FreeNames::default();
    for entry in fs::read_dir(folder)? {
        names.reserve(&entry?.file_name().to_string_lossy());
    }
    Ok(names)
}

/// Whether it is a folder itself, and no link to one elsewhere.
pub fn is_real_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|found| found.is_dir())
}

/// Call before each change at `path`.
#[cfg(not(test))]
pub fn attempt(_path: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
pub use faults::attempt;

#[cfg(test)]
pub mod faults {
    use std::io;
    use std::ops::Range;
    use std::path::{Path, PathBuf};
    use std::sync::Mutex;

    /// For each folder under test, which changes in it fail, and how many have been tried.
    static PLANS: Mutex<Vec<(PathBuf, Range<usize>, usize)>> = Mutex::new(Vec::new());

    pub fn attempt(path: &Path) -> io::Result<()> {
        let mut plans = PLANS.lock().unwrap();
        let Some((_, failing, tried)) = plans.iter_mut().find(|(folder, ..)| path.starts_with(folder)) else {
            return Ok(());
        };
        *tried += 1;
        if failing.contains(&(*tried - 1)) { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    /// Does `work` on a disk that is full for the changes numbered `failing`. Says whether it got that far.
    pub fn with<T>(folder: &Path, failing: Range<usize>, work: impl FnOnce() -> T) -> (T, bool) {
        PLANS.lock().unwrap().push((folder.to_owned(), failing, 0));
        let result = work();
        let mut plans = PLANS.lock().unwrap();
        let (_, failing, tried) = plans.extract_if(.., |(planned, ..)| planned == folder).next().unwrap();
        (result, tried > failing.start)
    }
}
