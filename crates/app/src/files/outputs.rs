//! The one rule for writing to a file that the user names: no output destroys a file that it did not make.
//!
//! Each output leaves a receipt in the user's [`Home`]. A file that still matches its receipt is simply replaced. Any
//! other is refused if it is part of a fighter, a stage or a game, or of another kind, and otherwise kept under a new name.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use vscc_core::Problem;
use vscc_core::names::digest;
use vscc_media::PaletteFormat;
use vscc_project::{Kind, disk};

use super::{Home, through_link, write_whole};

/// Where the file that was in the way is now.
pub struct Kept(PathBuf);

impl Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The file that was there is kept as {}", self.0.display())
    }
}

/// For a file whose name tells its kind.
pub fn write(home: Option<&Home>, path: &Path, bytes: &[u8]) -> Result<Option<Kept>, Problem> {
    write_over(home, path, bytes, |_| true)
}

/// `is_same_kind` is asked about a file that is in the way.
pub fn write_over(
    home: Option<&Home>,
    path: &Path,
    bytes: &[u8],
    is_same_kind: impl FnOnce(&Path) -> bool,
) -> Result<Option<Kept>, Problem> {
    let is_same_size = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() == bytes.len() as u64);
    if is_same_size && fs::read(path).is_ok_and(|found| found == bytes) {
        return Ok(None);
    }
    let write = |path: &Path| write_whole(path, bytes).map_err(|error| Problem::writing(path, &error));
    write_with(home, path, is_same_kind, write).map(|((), kept)| kept)
}

/// As `write_over`. `write` must replace the file whole, or fail and leave it as it was.
pub fn write_with<T, E: From<Problem>>(
    home: Option<&Home>,
    path: &Path,
    is_same_kind: impl FnOnce(&Path) -> bool,
    write: impl FnOnce(&Path) -> Result<T, E>,
) -> Result<(T, Option<Kept>), E> {
    let refuse = |cause: &str| Err(Problem::new(path.display(), cause, "give another name").into());
    let (real, receipt) = (through_link(path), || Receipt::of(home?, path));
    let kept = match fs::symlink_metadata(&real) {
        Err(_) => None,
        Ok(found) if !found.is_file() => return refuse("it is there already, and is not a plain file"),
        Ok(found) if found.len() == 0 || receipt().is_some_and(|receipt| receipt.is_stored()) => None,
        Ok(_) if let Some(kind) = owner_of(path).or(owner_of(&real)) => {
            return refuse(&format!("it is one of a {kind}'s own files"));
        }
        Ok(_) if !is_same_kind(&real) => return refuse("it is there already, and is another kind of file"),
        Ok(_) => Some(keep(&real).map_err(|error| Problem::writing(path, &error))?),
    };
    let written = write(&real).inspect_err(|_| kept.iter().for_each(|Kept(copy)| _ = fs::remove_file(copy)))?;
    // Without its receipt, the worst that can happen to a file is that it is kept.
    let _ = receipt().map(|receipt| receipt.store());
    Ok((written, kept))
}

/// A fighter does not depend on the .VSC or the palette files in its folder.
fn owner_of(path: &Path) -> Option<Kind> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let is_spare = extension.eq_ignore_ascii_case("vsc") || PaletteFormat::of_extension(&extension).is_some();
    Path::new(".").join(path).parent().filter(|_| !is_spare).and_then(Kind::of_folder)
}

/// Copies `jab.png` to `jab.png.~1~`, or the next number that is free. Refresh and import pass over such names.
fn keep(path: &Path) -> io::Result<Kept> {
    let mut names = (1..).map(|number: u32| path.with_added_extension(format!("~{number}~")));
    let copy = names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default();
    let (mut from, mut to) = (File::open(path)?, File::create_new(&copy)?);
    io::copy(&mut from, &mut to).and_then(|_| disk::flush(&to)).inspect_err(|_| _ = fs::remove_file(&copy))?;
    Ok(Kept(copy))
}

/// A small file that is named after an output's path, and holds its size, its time and a digest.
struct Receipt {
    place: PathBuf,
    text: String,
}

impl Receipt {
    /// Reading all of a large .VSC again would slow Compile by a tenth.
    const HASHED_BYTES: u64 = 1 << 20;

    /// For the file as it is now.
    fn of(home: &Home, path: &Path) -> Option<Self> {
        let name = digest(disk::real_path(path).ok()?.as_os_str().as_encoded_bytes());
        let (found, mut start) = (fs::metadata(path).ok()?, Vec::new());
        File::open(path).ok()?.take(Self::HASHED_BYTES).read_to_end(&mut start).ok()?;
        let changed = found.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
        let text = format!("{} {} {:016x}", found.len(), changed.as_nanos(), digest(&start));
        Some(Self { place: home.receipts.join(format!("{name:016x}")), text })
    }

    fn is_stored(&self) -> bool {
        fs::read_to_string(&self.place).is_ok_and(|text| text == self.text)
    }

    fn store(&self) -> io::Result<()> {
        self.place.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&self.place, &self.text)
    }
}
