use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use vscc_core::Problem;
use vscc_core::step::Facing;
use vscc_import::{CellSize, Cutting, Error, Pack};
use vscc_media::Key;
use vscc_project::as_is::{self, Transfer};
use vscc_project::{Directory, disk};

use super::{Outcome, output};

/// Inside the character's directory.
const ORIGINALS: &str = ".originals";

/// Make a fighter from sprites, or bring more pictures and sounds into one
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The character's directory, made blank if it is not there
    dir: PathBuf,
    /// Files and folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only fill picture and sound slots, one a file
    #[arg(long, conflicts_with_all = ["cell", "faces", "character", "background"])]
    as_is: bool,
    /// Remove the originals once the character is saved
    #[arg(long = "move")]
    moves: bool,
    /// The size of a sheet's cells, if the guess is wrong
    #[arg(long, value_name = "WxH")]
    cell: Option<CellSize>,
    /// Which way the art looks, if the guess is wrong
    #[arg(long, ignore_case = true)]
    faces: Option<Side>,
    /// Which of a pack's characters to take [default: the most complete]
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// The background colour, as in ff00ff, or none, if the guess is wrong
    #[arg(long, value_name = "COLOUR", value_parser = vscc_import::parse_background)]
    background: Option<Key>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Side {
    Left,
    Right,
}

impl Args {
    pub fn run(self) -> Outcome {
        if !self.as_is
            && let Some(def) = vscc_mugen::definition_among(&self.paths)?
        {
            return super::convert::run(&self.dir, &def);
        }
        if self.as_is { self.as_is() } else { self.rigged() }
    }

    fn rigged(&self) -> Outcome {
        let pack = match Pack::read(&self.paths, Cutting { cell: self.cell, background: self.background }) {
            // Notes and palettes need no rigging.
            Err(Error::Nothing(_)) if self.paths.iter().all(|path| path.is_file()) => return self.as_is(),
            read => read?,
        };
        let chosen = self.character.as_deref().map_or(Ok(0), |name| pack.find(name))?;
        let faces = self.faces.map(|side| match side {
            Side::Left => Facing::Left,
            Side::Right => Facing::Right,
        });
        let plan = pack.plan(chosen, faces);
        let (report, saved) = Directory::edit(&self.dir, |opened| -> Outcome<_> {
            let mut names = opened.directory.free_names(&opened.character);
            Ok(plan.apply(&mut opened.character, &mut names)?)
        })?;
        output::warn_after_save(&saved);
        if self.moves {
            keep_originals(&plan.files, &self.dir)?;
        }
        if pack.characters.len() > 1 && self.character.is_none() {
            let others: Vec<String> = pack.characters[1..].iter().map(|other| format!("\"{}\"", other.name)).collect();
            output::print(format_args!(
                "The pack has {} characters, and {} is the most complete. For another, add --character {}.",
                pack.characters.len(),
                plan.name,
                others.join(" or ")
            ))?;
        }
        output::print(report)
    }

    fn as_is(&self) -> Outcome {
        let transfer = if self.moves { Transfer::Move } else { Transfer::Copy };
        let (imported, saved) = output::with_progress("Importing", |progress| {
            Directory::edit(&self.dir, |opened| {
                let names = opened.directory.free_names(&opened.character);
                as_is::import(&mut opened.character, &self.paths, transfer, names, progress)
            })
        })?;
        imported.skipped.iter().for_each(output::warn);
        output::warn_after_save(&saved);
        for (wanted, given) in &imported.renamed {
            output::print(format_args!("{wanted} is named {given}"))?;
        }
        for file in &imported.replaced {
            output::print(format_args!("{file} is replaced"))?;
        }
        output::print(format_args!("Imported into {}: {}", self.dir.display(), imported.summary()))
    }
}

/// The fighter holds only the poses that were cut from these files, so moving them must not be deleting them.
fn keep_originals(files: &[PathBuf], dir: &Path) -> Result<(), Problem> {
    let home = dir.canonicalize().map_err(|error| Problem::reading(dir, &error))?;
    let folder = home.join(ORIGINALS);
    fs::create_dir_all(&folder).map_err(|error| Problem::writing(&folder, &error))?;
    if !disk::is_real_folder(&folder) {
        return Err(Problem::new(folder.display(), "it is a link, so the originals were not moved", "remove it"));
    }
    let mut names = disk::free_names_in(&folder).unwrap_or_default();
    for file in files.iter().filter(|file| !file.starts_with(&home)) {
        let kept = folder.join(names.take(&file.file_name().unwrap_or_default().to_string_lossy()));
        let copy = |mut to: File| io::copy(&mut File::open(file)?, &mut to).and_then(|_| to.sync_all());
        File::create_new(&kept).and_then(copy).map_err(|error| Problem::writing(&kept, &error))?;
        disk::flush_folder(&folder)
            .and_then(|()| fs::remove_file(file))
            .map_err(|error| Problem::writing(file, &error))?;
    }
    Ok(())
}
