use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use vscc_arena::tune;
use vscc_core::sources::IfDifferent;
use vscc_core::step::Facing;
use vscc_core::{Problem, Refusal};
use vscc_import::{CellSize, Cutting, Error, Pack, Remedy};
use vscc_media::Key;
use vscc_player::SAMPLE;
use vscc_project::as_is::{self, FightersFiles, Transfer};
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
    /// If it is mostly different from the earlier import that it would update, replace that
    #[arg(long, conflicts_with = "add")]
    replace: bool,
    /// If it is another character, or mostly different from the earlier import that it would update, keep both
    #[arg(long)]
    add: bool,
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
    /// For an Ikemen GO character: its game's data/common.cmd, if it uses commands from there
    #[arg(long, value_name = "FILE", conflicts_with = "as_is")]
    common_cmd: Option<PathBuf>,
    /// How many matches to play to even a new fighter out; 0 leaves it untuned
    #[arg(long, value_name = "MATCHES", default_value_t = tune::IMPORT_MATCHES)]
    tune: u32,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Side {
    Left,
    Right,
}

impl Args {
    pub fn run(self) -> Outcome {
        self.import().map_err(|error| match (error.downcast_ref(), error.downcast_ref()) {
            (Some(Refusal::Different(source)), _) | (_, Some(Error::Different(source))) => format!(
                "{source}, so nothing was changed; give --add to keep both, give --replace to take it as a new version, \
                 or import it into another fighter"
            )
            .into(),
            (_, Some(Error::AnotherCharacter { .. })) => format!(
                "{error}, so nothing was changed; import it into another fighter, or give --add to bring it in beside this one"
            )
            .into(),
            _ => error,
        })
    }

    fn if_different(&self) -> IfDifferent {
        match (self.replace, self.add) {
            (true, _) => IfDifferent::Replace,
            (_, true) => IfDifferent::Add,
            _ => IfDifferent::Ask,
        }
    }

    fn import(&self) -> Outcome {
        if !self.as_is
            && let Some(def) = vscc_mugen::definition_among(&self.paths)?
        {
            return super::convert::run(&self.dir, &def, self.common_cmd.as_deref(), self.if_different(), self.tune);
        }
        if self.as_is { self.as_is() } else { self.rigged() }
    }

    fn rigged(&self) -> Outcome {
        let cutting = Cutting { cell: self.cell, background: self.background };
        let pack = match Pack::read(&self.paths, cutting) {
            // Notes and palettes need no rigging.
            Err(Error::Nothing(_)) if self.paths.iter().all(|path| path.is_file()) => return self.as_is(),
            read => read?,
        };
        let chosen = self.character.as_deref().map_or(Ok(0), |name| pack.find(name))?;
        let faces = self.faces.map(|side| match side {
            Side::Left => Facing::Left,
            Side::Right => Facing::Right,
        });
        let mut plan = pack.plan(chosen, faces);
        plan.if_different = self.if_different();
        if let Some(doubt) = plan.refusal(cutting) {
            let advice = advice(doubt.remedy);
            return Err(format!(
                "{doubt}. Nothing was imported; {advice}, or give --as-is to take the files as they are"
            )
            .into());
        }
        let (report, saved) = Directory::edit(&self.dir, |opened| -> Outcome<_> {
            let mut names = opened.directory.free_names(&opened.character);
            let (before, character) = (opened.character.clone(), &mut opened.character);
            let mut report = plan.apply(character, &mut names)?;
            let tuning = |progress: &_| tune::tune_newcomer(&before, character, &SAMPLE, self.tune, progress);
            report.lines.extend(output::with_progress("Tuning", tuning)?);
            Ok(report)
        })?;
        output::warn_after_save(&saved);
        if self.moves {
            let mut fighters = FightersFiles::among(&self.paths);
            let files: Vec<&Path> =
                plan.files.iter().map(PathBuf::as_path).filter(|file| !fighters.holds(file)).collect();
            keep_originals(&files, &self.paths, &self.dir)?;
            fighters.warnings().iter().for_each(output::warn);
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
        output::print(report)?;
        for doubt in plan.doubts() {
            output::warn(format_args!("{doubt}; if it looks wrong, {}", advice(doubt.remedy)));
        }
        Ok(())
    }

    fn as_is(&self) -> Outcome {
        let transfer = if self.moves { Transfer::Move } else { Transfer::Copy };
        let (imported, saved) = output::with_progress("Importing", |progress| {
            Directory::edit(&self.dir, |opened| {
                let names = opened.directory.free_names(&opened.character);
                as_is::import(&mut opened.character, &self.paths, (transfer, self.if_different()), names, progress)
            })
        })?;
        imported.skipped.iter().chain(&imported.spared).for_each(output::warn);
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

const fn advice(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Cell => "give the size of a cell with --cell WxH",
        Remedy::Background => "give --background COLOUR or --cell WxH",
        Remedy::Character => "choose with --character NAME",
        Remedy::Faces => "give --faces left or --faces right",
        Remedy::Moves => "import with F3 in the editor and click Guide me",
        Remedy::Use => "import with F3 in the editor, select the move and change Use as",
        Remedy::Files => "mend the file or choose others",
    }
}

/// The fighter holds only the poses that were cut from these files, so moving them must not be deleting them. They
/// keep the folders that they were `given` in, as those name the moves.
fn keep_originals(files: &[&Path], given: &[PathBuf], dir: &Path) -> Result<(), Problem> {
    let home = disk::real_path(dir).map_err(|error| Problem::reading(dir, &error))?;
    let folder = home.join(ORIGINALS);
    fs::create_dir_all(&folder).map_err(|error| Problem::writing(&folder, &error))?;
    if !disk::is_real_folder(&folder) {
        return Err(Problem::new(folder.display(), "it is a link, so the originals were not moved", "remove it"));
    }
    let mut names = disk::free_names_in(&folder).unwrap_or_default();
    let files: Vec<&Path> = files.iter().copied().filter(|file| !file.starts_with(&home)).collect();
    let (base, mut tops) = (common_folder(&files, given), BTreeMap::new());
    for file in files {
        let relative = file.strip_prefix(&base).unwrap_or(file).components();
        let mut parts = relative.filter(|part| matches!(part, Component::Normal(_))).map(Component::as_os_str);
        // A second import of the same name gets a folder of its own.
        let top =
            tops.entry(parts.next()).or_insert_with_key(|top| names.take(&top.unwrap_or_default().to_string_lossy()));
        let kept = parts.fold(folder.join(top), |path, part| path.join(part));
        let parent = kept.parent().unwrap_or(&folder);
        disk::make_folder(parent).map_err(|error| Problem::writing(parent, &error))?;
        let copy = |mut to: File| io::copy(&mut File::open(file)?, &mut to).and_then(|_| disk::flush(&to));
        File::create_new(&kept).and_then(copy).map_err(|error| Problem::writing(&kept, &error))?;
        parent
            .ancestors()
            .take_while(|above| above.starts_with(&home))
            .try_for_each(disk::flush_folder)
            .and_then(|()| fs::remove_file(file))
            .map_err(|error| Problem::writing(file, &error))?;
    }
    Ok(())
}

/// The deepest folder that holds all the files, the folders that were given, and any folder of bare numbers.
fn common_folder(files: &[&Path], given: &[PathBuf]) -> PathBuf {
    let given: Vec<PathBuf> =
        given.iter().filter(|path| path.is_dir()).filter_map(|path| disk::real_path(path).ok()).collect();
    let named = files.iter().map(|file| {
        let is_bare = as_is::is_only_a_number(&file.file_name().unwrap_or_default().to_string_lossy());
        file.parent().filter(|_| is_bare).unwrap_or(file)
    });
    let mut parents = named.chain(given.iter().map(PathBuf::as_path)).filter_map(Path::parent);
    let first = parents.next().unwrap_or(Path::new(""));
    parents.fold(first, |base, next| base.ancestors().find(|above| next.starts_with(above)).unwrap_or(base)).to_owned()
}
