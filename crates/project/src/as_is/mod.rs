//! Import as-is: each file fills one slot, unchanged. It is an edit of the character, and Save does the copying.

mod recognise;

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use vscc_core::names::{self, FreeNames};
use vscc_core::sources::IfDifferent;
use vscc_core::wording::tally;
use vscc_core::*;

pub use self::recognise::is_only_a_number;
use crate::directory::holds_character;
use crate::intake::{self, Found};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transfer {
    #[default]
    Copy,
    /// The source is removed once a Save has succeeded.
    Move,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// The slots of all the files that were given, new or not, in order.
    pub pictures: Vec<PictureId>,
    pub sounds: Vec<SoundId>,
    pub new_pictures: usize,
    pub new_sounds: usize,
    pub new_documents: usize,
    /// Files that the character had already.
    pub recognised: Vec<String>,
    /// Files that were missing, or whose source has changed while the user left the copy alone.
    pub replaced: Vec<String>,
    /// Each name that was taken or is not allowed everywhere, and the name that the file got.
    pub renamed: Vec<(String, String)>,
    /// Files in the given folders that cannot be used, with the reason.
    pub skipped: Vec<Problem>,
    /// The folders of fighters, from which files were copied although they were to be moved.
    pub spared: Vec<Problem>,
}

impl Imported {
    /// One line, such as "12 pictures, 1 sound, 2 already there".
    pub fn summary(&self) -> String {
        let new = [(self.new_pictures, "picture"), (self.new_sounds, "sound"), (self.new_documents, "other file")];
        let rest = [
            (self.replaced.len(), "replaced"),
            (self.recognised.len(), "already there"),
            (self.renamed.len(), "renamed"),
            (self.skipped.len(), "skipped"),
        ];
        let rest = rest.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{count} {what}"));
        tally(new).chain(rest).collect::<Vec<_>>().join(", ")
    }
}

/// A file to import.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// In full.
    pub path: PathBuf,
    pub length: u64,
    /// Whether the user named it, and not just its folder.
    pub is_named: bool,
}

impl Candidate {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Its folder's name, and a hash that tells that folder from others of the name without giving the path away.
    fn folder(&self) -> String {
        let folder = self.path.parent().unwrap_or(&self.path);
        let hash = names::digest(folder.as_os_str().as_encoded_bytes()) as u32;
        format!("{} {hash:08x}", folder.file_name().unwrap_or_default().to_string_lossy())
    }
}

/// The files at `paths` and in the folders there, each once and in natural order. Hidden files are passed over.
pub fn gather(paths: &[PathBuf]) -> Result<Vec<Candidate>, Refusal> {
    let (mut files, mut problems) = (Vec::new(), Vec::new());
    let mut folders_seen = FxHashSet::default();
    let mut pending: Vec<(PathBuf, bool)> = paths.iter().map(|path| (path.clone(), true)).collect();
    while let Some((path, is_named)) = pending.pop() {
        let mut visit = || -> std::io::Result<()> {
            let found = fs::metadata(&path)?;
            if found.is_dir() {
                let folder = crate::disk::real_path(&path)?;
                for entry in fs::read_dir(&folder)?.take_while(|_| !folders_seen.contains(&folder)) {
                    let name = entry?.file_name();
                    let spelled = name.to_string_lossy();
                    if !names::is_hidden(&spelled) && !names::is_ours(&spelled) {
                        pending.push((folder.join(name), false));
                    }
                }
                folders_seen.insert(folder);
            } else if found.is_file() {
                let path = if is_named { in_full(&path)? } else { path.clone() };
                files.push(Candidate { path, length: found.len(), is_named });
            } else if is_named {
                return Err(std::io::Error::other("it is no ordinary file"));
            }
            Ok(())
        };
        match visit() {
            Err(error) if is_named || error.kind() != std::io::ErrorKind::NotFound => {
                problems.push(Problem::reading(&path, &error));
            }
            _ => {}
        }
    }
    if !problems.is_empty() {
        problems.reverse();
        return Err(Refusal::Problems(problems));
    }
    let key = |file: &Candidate| (file.path.parent().unwrap_or(&file.path).to_string_lossy().into_owned(), file.name());
    let mut keyed: Vec<_> = files.into_iter().map(|file| (key(&file), file)).collect();
    keyed.par_sort_by(|(a, first), (b, second)| {
        let folders = if a.0 == b.0 { std::cmp::Ordering::Equal } else { names::natural_order(&a.0, &b.0) };
        folders.then_with(|| names::natural_order(&a.1, &b.1)).then(second.is_named.cmp(&first.is_named))
    });
    keyed.dedup_by(|(_, later), (_, kept)| later.path == kept.path);
    Ok(keyed.into_iter().map(|(_, file)| file).collect())
}

/// The path with its folder resolved. A link keeps its own name.
fn in_full(path: &Path) -> std::io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    Ok(crate::disk::real_path(path.parent().unwrap_or(&path))?.join(path.file_name().unwrap_or_default()))
}

/// Tells which files belong to a fighter. Moving those would break it.
pub struct FightersFiles {
    given: Vec<PathBuf>,
    /// The fighter that each folder seen so far is part of.
    owners: FxHashMap<PathBuf, Option<PathBuf>>,
}

impl FightersFiles {
    /// `given` is what the user asked to import.
    pub fn among(given: &[PathBuf]) -> Self {
        Self {
            given: given.iter().filter_map(|path| crate::disk::real_path(path).ok()).collect(),
            owners: Default::default(),
        }
    }

    /// Whether a file, given in full, is in a fighter's folder, in a hidden folder of one, or inside one that was given.
    pub fn holds(&mut self, file: &Path) -> bool {
        let parent = file.parent().unwrap_or(file);
        let is_fighter = |folder: &&Path| {
            let inside = parent.strip_prefix(folder).ok().and_then(|rest| rest.iter().next());
            let is_near = inside.is_none_or(|name| names::is_hidden(&name.to_string_lossy()));
            (is_near || self.given.iter().any(|given| folder.starts_with(given))) && holds_character(folder)
        };
        let owner = || parent.ancestors().find(is_fighter).map(Path::to_owned);
        self.owners.entry(parent.to_owned()).or_insert_with(owner).is_some()
    }

    /// One for each fighter that `holds` has met.
    pub fn warnings(&self) -> Vec<Problem> {
        let (cause, remedy) =
            ("it is a fighter, so its files were copied and not moved", "delete it yourself if you wish");
        let folders: std::collections::BTreeSet<_> = self.owners.values().flatten().collect();
        folders.into_iter().map(|folder| Problem::new(folder.display(), cause, remedy)).collect()
    }
}

struct Arrival {
    path: PathBuf,
    found: Found,
    contents: Contents,
    source: Source,
    /// Whether its folder is a copy of the one that `source` names.
    is_from_copy: bool,
}

#[derive(Clone, Copy)]
enum Slot {
    Picture(PictureId),
    Sound(SoundId),
    Document,
}

/// A file that the character has, or that came earlier in this import and has no slot yet.
#[derive(Clone)]
struct Resident {
    file: String,
    contents: Contents,
    source: Option<Source>,
    slot: Option<Slot>,
    digest: Option<u64>,
}

/// Adds the files at `paths`, all or none. A named file that cannot be used refuses the import; one in a named folder is
/// only reported. `names` is `Directory::free_names` or, with no directory yet, `FreeNames::of`.
pub fn import(
    character: &mut Character,
    paths: &[PathBuf],
    (transfer, if_different): (Transfer, IfDifferent),
    mut names: FreeNames,
    progress: &Progress,
) -> Result<Imported, Refusal> {
    let mut report = Imported::default();
    let mut arrivals = examine_all(paths, progress, &mut report)?;
    recognise::copies(character, &mut arrivals);
    let (different, wanted_names) =
        (recognise::different(character, &arrivals), recognise::file_names(&arrivals, &names));
    if let Some(question) = different.values().next().filter(|_| if_different == IfDifferent::Ask) {
        return Err(Refusal::Different(question.clone()));
    }
    let mut fighters = FightersFiles::among(paths);
    let mut next = character.clone();
    let mut residents = Residents::of(character);
    let (mut poses, mut sounds, mut sources) = (Vec::new(), Vec::new(), Vec::new());
    let (mut given, mut moved) = (Vec::new(), Vec::new());
    for (Arrival { path, found, contents, source, .. }, wanted_name) in arrivals.into_iter().zip(wanted_names) {
        let may_replace = if_different == IfDifferent::Replace || !different.contains_key(&source.from);
        let digest = source.digest;
        let mut is_kept = true;
        let (file, contents) = if let Some(same) = residents.same_as(&source) {
            report.recognised.push(same.file.clone());
            is_kept = same.digest == Some(digest);
            (same.file, same.contents)
        } else if let Some(old) = residents.replaced_by(&source, &found, may_replace) {
            replace(&mut next, &old, &contents, source);
            report.replaced.push(old.file.clone());
            (old.file, contents)
        } else {
            let file = names.take(&wanted_name);
            if file != source.item {
                report.renamed.push((source.item.clone(), file.clone()));
            }
            let (kept, noted) = (contents.clone(), Some(source.clone()));
            residents.add(Resident {
                file: file.clone(),
                contents: kept,
                source: noted,
                slot: None,
                digest: Some(digest),
            });
            match found {
                Found::Picture(pose) => {
                    poses.push((file.clone(), contents.clone(), pose));
                    sources.push(source);
                }
                Found::Sound => {
                    sounds.push(Sound { file: file.clone(), contents: contents.clone(), source: Some(source) })
                }
                Found::Document => {
                    next.set_document(Document { file: file.clone(), contents: contents.clone() });
                    report.new_documents += 1;
                }
            }
            (file, contents)
        };
        given.push(file);
        let is_moved = transfer == Transfer::Move && !fighters.holds(&path) && is_kept;
        moved.extend(is_moved.then_some((contents, path, digest)));
    }

    let pictures = intake::pictures_from(poses, character).into_iter().zip(sources);
    let pictures = pictures.map(|(picture, source)| Picture { source: Some(source), ..picture }).collect();
    let past_limit = |limit| Problem::of(paths[0].display(), limit);
    report.new_pictures = next.add_pictures(pictures).map_err(past_limit)?.len();
    report.new_sounds = next.add_sounds(sounds).map_err(past_limit)?.len();
    report.pictures = slots_of(&given, next.pictures.iter().map(|(id, picture)| (&*picture.file, id)).collect());
    report.sounds = slots_of(&given, next.sounds.iter().map(|(id, sound)| (&*sound.file, id)).collect());
    report.spared = fighters.warnings();
    progress.go_on()?;
    for (contents, path, digest) in moved {
        contents.remove_source_after_save(path, digest);
    }
    *character = next;
    Ok(report)
}

fn slots_of<Id: Copy>(files: &[String], slots: FxHashMap<&str, Id>) -> Vec<Id> {
    files.iter().filter_map(|file| slots.get(file.as_str()).copied()).collect()
}

fn examine_all(paths: &[PathBuf], progress: &Progress, report: &mut Imported) -> Result<Vec<Arrival>, Refusal> {
    let candidates = gather(paths)?;
    progress.begin(candidates.len());
    let (for_sprites, for_bytes) = (Budget::for_batch(), Budget::for_batch());
    let examine = |candidate: &Candidate| {
        let (path, item) = (candidate.path.clone(), candidate.name());
        let examined = intake::examine(&item, &path, candidate.length, &for_sprites);
        let (found, bytes) = examined.map_err(|why| Problem { file: path.display().to_string(), ..why })?;
        let source = Source { from: candidate.folder(), item, digest: names::digest(&bytes) };
        let place = if for_bytes.spend(bytes.len()) { Place::Bytes(bytes.into()) } else { Place::Disk(path.clone()) };
        Ok(Arrival { path, found, contents: Contents::at(place), source, is_from_copy: false })
    };
    let examined = candidates.par_iter().map(|candidate| progress.step().map(|()| examine(candidate)));
    let examined: Vec<Result<Arrival, Problem>> = examined.collect::<Result<_, _>>()?;

    let (mut arrivals, mut refused) = (Vec::new(), Vec::new());
    for (candidate, examined) in candidates.iter().zip(examined) {
        match examined {
            Ok(arrival) => arrivals.push(arrival),
            Err(why) if candidate.is_named => refused.push(why),
            Err(why) => report.skipped.push(why),
        }
    }
    if arrivals.is_empty() && refused.is_empty() {
        let empty =
            |path: &PathBuf| Problem::new(path.display(), "it holds no picture or sound", "choose another folder");
        refused.extend(report.skipped.drain(..).chain(paths.iter().map(empty)));
    }
    if refused.is_empty() { Ok(arrivals) } else { Err(Refusal::Problems(refused)) }
}

/// The slot keeps its origin and its frames.
fn replace(character: &mut Character, old: &Resident, contents: &Contents, source: Source) {
    let (file, contents, source) = (old.file.clone(), contents.clone(), Some(source));
    match old.slot {
        Some(Slot::Picture(id)) => {
            if let Some(picture) = character.pictures.get_mut(id) {
                let old_key = old.contents.bitmap().map(|bitmap| bitmap.guess_key()).ok();
                let new_key = contents.bitmap().map(|bitmap| bitmap.guess_key()).unwrap_or_default();
                // A key that the user picked stays for as long as the background does.
                let key = if old_key == Some(new_key) { picture.key } else { new_key };
                *picture = Picture { contents, source, key, ..picture.clone() };
            }
        }
        Some(Slot::Sound(id)) => character.sounds.set(id, Sound { file, contents, source }),
        _ => {}
    }
}

/// Files by their own names and by those that they had before they were imported, in lower case.
#[derive(Default)]
struct Residents(FxHashMap<String, Vec<Resident>>);

impl Residents {
    fn of(character: &Character) -> Self {
        let mut residents = Self::default();
        let mut add = |file: &String, contents: &Contents, source: &Option<Source>, slot| {
            let (file, contents, source) = (file.clone(), contents.clone(), source.clone());
            residents.add(Resident { file, contents, source, slot: Some(slot), digest: None });
        };
        character.pictures.iter().for_each(|(id, it)| add(&it.file, &it.contents, &it.source, Slot::Picture(id)));
        character.sounds.iter().for_each(|(id, it)| add(&it.file, &it.contents, &it.source, Slot::Sound(id)));
        character.documents.iter().for_each(|it| add(&it.file, &it.contents, &None, Slot::Document));
        residents
    }

    fn add(&mut self, resident: Resident) {
        let own = resident.file.to_lowercase();
        let former = match &resident.source {
            Some(source) => source.item.to_lowercase(),
            None => names::unnumbered(&own),
        };
        if former != own {
            self.0.entry(former).or_default().push(resident.clone());
        }
        self.0.entry(own).or_default().push(resident);
    }

    fn namesakes(&mut self, source: &Source) -> &mut [Resident] {
        self.0.get_mut(&source.item.to_lowercase()).map_or(&mut [], Vec::as_mut_slice)
    }

    /// The file with this name and these bytes, or the user's edit of it. Equal bytes alone are not enough: a pose
    /// that comes twice in an animation is two files.
    fn same_as(&mut self, source: &Source) -> Option<Resident> {
        self.namesakes(source).iter_mut().find_map(|resident| {
            let is_edited_copy = resident.source.as_ref() == Some(source) && !resident.contents.is_missing();
            (resident.digest() == Some(source.digest) || is_edited_copy).then(|| resident.clone())
        })
    }

    /// The missing file of this name, or the untouched copy of an earlier version of this very file.
    fn replaced_by(&mut self, source: &Source, found: &Found, may_replace: bool) -> Option<Resident> {
        let namesakes = self.namesakes(source);
        // The latest, if the user has kept several versions.
        let replaced = namesakes.iter_mut().rev().find_map(|resident| {
            let fits = matches!(
                (resident.slot, found),
                (Some(Slot::Picture(_)), Found::Picture(_)) | (Some(Slot::Sound(_)), Found::Sound)
            );
            let earlier = resident.source.as_ref().filter(|it| (&it.from, &it.item) == (&source.from, &source.item));
            let earlier = earlier.map(|earlier| earlier.digest);
            let is_replaced = match resident.contents.is_missing() {
                true => earlier.is_some() || resident.file.eq_ignore_ascii_case(&source.item),
                false => may_replace && earlier.is_some() && resident.digest() == earlier,
            };
            (fits && is_replaced).then_some(resident)
        })?;
        let old = replaced.clone();
        replaced.slot = None;
        Some(old)
    }
}

impl Resident {
    fn digest(&mut self) -> Option<u64> {
        self.digest = self.digest.or_else(|| Some(names::digest(&self.contents.bytes().ok()?)));
        self.digest
    }
}
