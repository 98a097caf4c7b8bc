//! Every change that is made on disk goes through here, so that tests can make any one of them fail.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use vscc_media::{Bitmap, Error, Kind, MAX_SOUND_BYTES};

use crate::ContentsError;

/// Flushing more new files than this one by one takes longer than flushing their whole file system.
const FEW_FILES: usize = 32;
/// A longer file is looked at before it is read.
const SMALL_FILE_BYTES: u64 = 4 << 20;

/// The whole of a picture, sound or document, unless its start and its length put it past a limit.
pub fn read(path: &Path) -> Result<Vec<u8>, ContentsError> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut bytes = Vec::new();
    if length > SMALL_FILE_BYTES {
        bytes = start_of(&mut file)?;
        match Kind::of(&bytes) {
            Some(Kind::Picture) => {
                if let Err(error @ Error::PictureTooLarge { .. }) = Bitmap::decode(&bytes) {
                    return Err(error.into());
                }
            }
            _ if length <= MAX_SOUND_BYTES as u64 => {}
            Some(Kind::Sound) => return Err(Error::SoundTooLarge.into()),
            _ => return Err(io::Error::from(io::ErrorKind::FileTooLarge).into()),
        }
    }
    bytes.try_reserve_exact((length as usize).saturating_sub(bytes.len())).map_err(io::Error::from)?;
    // Through `take`, as a bare file would ask the system for its length again.
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// As `read`, but of a long file that is no picture or sound, only enough to see that.
pub fn read_if_media(path: &Path, length: u64) -> Result<Vec<u8>, ContentsError> {
    if length > SMALL_FILE_BYTES {
        let start = start_of(&mut File::open(path)?)?;
        if Kind::of(&start).is_none() {
            return Ok(start);
        }
    }
    read(path)
}

fn start_of(file: &mut File) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(Kind::SNIFF_BYTES as u64).read_to_end(&mut start)?;
    Ok(start)
}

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
            file.sync_all()?;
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

/// Has the system begin to write these bytes out, so that the flush at the end has little left to wait for.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn start_flushing(file: &File, bytes: std::ops::Range<u64>) {
    #[cfg(target_os = "linux")]
    if let length @ Some(_) = std::num::NonZeroU64::new(bytes.end - bytes.start) {
        let _ = rustix::fs::fadvise(file, bytes.start, length, rustix::fs::Advice::DontNeed);
    }
}

/// Makes the names in a folder last. Some file systems cannot, and do not need to.
pub fn flush_folder(folder: &Path) -> io::Result<()> {
    attempt(folder)?;
    match if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) } {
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
    fs::rename(from, to)
}

/// Removes a file, a link or a whole folder, if it is there.
pub fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => attempt(path).and_then(|()| fs::remove_dir_all(path)),
        Ok(_) => attempt(path).and_then(|()| fs::remove_file(path)),
        Err(_) => Ok(()),
    }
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
