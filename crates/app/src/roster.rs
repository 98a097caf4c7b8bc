//! Adding fighters and stages to a game, for the window and the command line.

use std::path::{Path, PathBuf};

use vscc_arena::tune;
use vscc_core::names::{self, FreeNames};
use vscc_core::sources::IfDifferent;
use vscc_core::{Character, Problem, Progress, Refusal};
use vscc_game::Stage;
use vscc_import::{Cutting, Error, Pack, recipes};
use vscc_project::game::{Member, copy_into};
use vscc_project::layers::{self, Namer};
use vscc_project::{GamePlan, Kind, Stored, disk};

use crate::files::name_of;

/// A fighter or a stage that has been read, and is not in the game yet.
pub struct Newcomer {
    work: Work,
    /// What it is if it is left where it is. What was converted or imported cannot be.
    place: Option<Member>,
    /// In full.
    source: Option<PathBuf>,
}

enum Work {
    Fighter(Box<Character>),
    Stage(Box<Stage>),
}

/// Whether the game gets copies of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Copy,
    Follow,
}

impl Newcomer {
    /// One that is open in the editor, with its folder if it has one.
    pub fn fighter(fighter: Character, source: Option<&Path>, game: &Path) -> Self {
        Self::of(Work::Fighter(fighter.into()), source, game)
    }

    pub fn stage(stage: Stage, source: Option<&Path>, game: &Path) -> Self {
        Self::of(Work::Stage(stage.into()), source, game)
    }

    /// A fighter made of art, as Import makes one if nothing is corrected, and tuned in so many `matches`.
    pub fn of_sprites(paths: &[PathBuf], matches: u32, progress: &Progress) -> Result<Self, Refusal> {
        let given = paths.first().map_or(Path::new(""), PathBuf::as_path);
        let refuse = |error| match error {
            Error::File { file, problem } => Problem::of(file.display(), problem),
            Error::Nothing(path) => {
                Problem::new(path.display(), "it holds no fighter, stage or sprites", "give another")
            }
            other => Problem::of(given.display(), other),
        };
        let plan = Pack::read(paths, Cutting::default()).map_err(refuse)?.plan(0, None);
        if let Some(doubt) = plan.refusal(Cutting::default()) {
            return Err(Problem::new(given.display(), doubt, "import it as a fighter first, and correct that").into());
        }
        let blank = recipes::blank_fighter(&plan.name);
        let mut fighter = blank.clone();
        plan.apply(&mut fighter, &mut FreeNames::default()).map_err(refuse)?;
        if fighter.standing_frame().is_none() {
            return Err(refuse(Error::Nothing(given.into())).into());
        }
        tune::tune_newcomer(&blank, &mut fighter, &vscc_player::SAMPLE, matches, progress)?;
        Ok(Self::made(Work::Fighter(fighter.into()), paths))
    }

    pub fn of_scenery(paths: &[PathBuf]) -> Result<Self, Refusal> {
        let mut stage = Stage::blank(layers::name_after(paths));
        let mut namer = Namer::new(None, &stage);
        layers::add(&mut stage, paths, &mut namer)?;
        Ok(Self::made(Work::Stage(stage.into()), paths))
    }

    fn of(work: Work, source: Option<&Path>, game: &Path) -> Self {
        Self { work, place: source.map(|source| Member::at(source, game)), source: source.map(Into::into) }
    }

    /// Of files that a game cannot follow.
    fn made(work: Work, paths: &[PathBuf]) -> Self {
        Self { work, place: None, source: paths.first().and_then(|path| disk::real_path(path).ok()) }
    }

    /// A M.U.G.E.N character is converted, and a folder or a zip of sprites imported. `game` is in full.
    fn read(given: &PathBuf, game: &Path, matches: u32, progress: &Progress) -> Result<Self, Refusal> {
        let found = Kind::of_path(given);
        if let Some(member) = given.to_str().and_then(Member::built_in).filter(|_| found.is_none()) {
            let work = Work::Stage(Stage::clone(&*member.stage(game)?).into());
            return Ok(Self { work, place: Some(member), source: None });
        }
        let (path, alone) = (found.map_or(&**given, |(_, path)| path), std::slice::from_ref(given));
        let full = disk::real_path(path).map_err(|error| Problem::reading(path, &error))?;
        let member = Member::Followed(path.into());
        let refuse = |cause, remedy| Err(Problem::new(path.display(), cause, remedy).into());
        match found.map(|(kind, _)| kind) {
            Some(Kind::Fighter) => Ok(Self::fighter(member.fighter(game)?, Some(&full), game)),
            Some(Kind::Stage) => Ok(Self::stage(Stage::clone(&*member.stage(game)?), Some(&full), game)),
            Some(Kind::Game) => refuse("it is a whole game", "give the fighters and stages that are in it"),
            None if let Some(def) = vscc_mugen::definition_among(alone)? => {
                let mut fighter = Character::blank("");
                crate::convert::convert(&mut fighter, &def, IfDifferent::Ask, FreeNames::default(), progress, matches)?;
                Ok(Self::made(Work::Fighter(fighter.into()), alone))
            }
            None if layers::kind_of(path).is_some() => {
                refuse("it is not a fighter or a stage", "first import it as a fighter, or make a stage of it")
            }
            None => Self::of_sprites(alone, matches, progress),
        }
    }
}

/// All of them, or every reason why not.
pub fn read(paths: &[PathBuf], game: &Path, matches: u32, progress: &Progress) -> Result<Vec<Newcomer>, Refusal> {
    let (mut newcomers, mut problems) = (Vec::<Newcomer>::new(), Vec::new());
    for path in paths.iter().flat_map(|path| work_in(path)) {
        match Newcomer::read(&path, game, matches, progress) {
            Ok(new) if new.source.is_some() && newcomers.iter().any(|earlier| earlier.source == new.source) => {}
            Ok(newcomer) => newcomers.push(newcomer),
            Err(refusal) => problems.extend(refusal.problems()),
        }
        progress.go_on()?;
    }
    if problems.is_empty() { Ok(newcomers) } else { Err(Refusal::Problems(problems)) }
}

/// A folder that holds the folders of fighters or stages stands for those, and anything else for itself.
fn work_in(path: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_wanted =
        |it: &PathBuf| !names::is_hidden(&name_of(it)) && Kind::of_folder(it).is_some_and(|it| it != Kind::Game);
    let mut inside: Vec<PathBuf> = entries.filter(is_wanted).collect();
    inside.sort_by(|one, other| names::natural_order(&name_of(one), &name_of(other)));
    if inside.is_empty() || Kind::of_folder(path).is_some() { vec![path.into()] } else { inside }
}

/// Lists them in the game, and says what became of each. Copies are written into its folder now, all or none. One that
/// the game has already takes the place of that.
pub fn add(
    plan: &mut GamePlan,
    game: &Path,
    newcomers: Vec<Newcomer>,
    holding: Holding,
) -> Result<Vec<String>, Refusal> {
    let (before, mut news) = (plan.clone(), Vec::new());
    for Newcomer { work, place, source } in newcomers {
        let is_made = place.is_none();
        let stays = place.filter(|place| holding == Holding::Follow || !matches!(place, Member::Followed(_)));
        let member = stays.map(Ok).unwrap_or_else(|| match &work {
            Work::Fighter(fighter) => copy_into(game, &**fighter, source.as_deref()),
            Work::Stage(stage) => copy_into(game, &**stage, source.as_deref()),
        });
        let member = member.inspect_err(|_| std::mem::replace(plan, before.clone()).take_back(&before, game))?;
        let (list, kind, name) = match &work {
            Work::Fighter(fighter) => (&mut plan.fighters, Kind::Fighter, &fighter.name),
            Work::Stage(stage) => (&mut plan.stages, Kind::Stage, &stage.name),
        };
        let how = match &member {
            Member::Inside { original: Some(_), .. } if !is_made => ", as a copy",
            Member::Followed(_) => ", followed in its own folder",
            _ => "",
        };
        let is_here =
            |listed: &Member| *listed == member || listed.path(game).is_some_and(|it| Some(it) == member.path(game));
        let earlier = list.iter().position(|listed| source.is_some() && listed.source() == source.as_deref());
        news.push(match earlier {
            _ if list.iter().any(is_here) => format!("The game has the {kind} {name} already"),
            Some(at) => {
                let old = std::mem::replace(&mut list[at], member);
                let fate = if matches!(old, Member::Inside { .. }) { "; the old copy goes to .trash" } else { "" };
                format!("Replaced the {kind} {name}{how}{fate}")
            }
            None => {
                list.push(member);
                format!("Added the {kind} {name}{how}")
            }
        });
    }
    Ok(news)
}
