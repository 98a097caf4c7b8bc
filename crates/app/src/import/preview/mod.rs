//! The import preview: the cuts and the guessed moves, to be corrected before they become part of the fighter.

mod doubts;
mod guide;
mod layout;
mod sheets;
mod which;

use std::path::PathBuf;
use std::sync::Arc;

use vscc_arena::tune;
use vscc_core::sources::IfDifferent;
use vscc_core::step::Facing;
use vscc_core::{Character, Move, Role};
use vscc_import::{Animation, ArtFrame, Cutting, Doubt, Error, Pack, Plan, Report, Told, Use, parse_background};
use vscc_media::Key;
use vscc_player::SAMPLE;
use vscc_project::as_is::Transfer;
use vscc_widgets::{Event, Host, Modifiers, Screen, Selection, Ui};

use super::as_is::import_as_is;
use crate::context::{Context, Question};
use crate::opening::start_blank;
use crate::progress::with_progress;

/// How often the playing move is redrawn.
const FRAME_MILLIS: u32 = 33;

/// Reads the files, and shows what they would become. Files with no art among them come in as they are.
pub fn open(cx: &mut Context, paths: Vec<PathBuf>) {
    let chosen = paths.clone();
    read(cx, paths, Cutting::default(), move |outcome, cx| match outcome {
        Ok(pack) if pack.characters.len() > 1 => which::ask(cx, chosen, pack),
        Ok(pack) if pack.characters.len() == 1 => show(cx, chosen, pack, 0),
        Ok(_) | Err(Error::Nothing(_)) => import_as_is(cx, chosen, Transfer::Copy, None),
        Err(error) => cx.alert("Nothing was imported", format!("{error}.")),
    });
}

fn read(
    cx: &mut Context,
    paths: Vec<PathBuf>,
    cutting: Cutting,
    then: impl FnOnce(Result<Arc<Pack>, Error>, &mut Context) + 'static,
) {
    unless_cancelled(cx, "Reading the art", move || Pack::read(&paths, cutting).map(Arc::new), then);
}

fn unless_cancelled<T: Send + 'static>(
    cx: &mut Context,
    title: &'static str,
    work: impl FnOnce() -> T + Send + 'static,
    then: impl FnOnce(T, &mut Context) + 'static,
) {
    let work = move |progress: &vscc_core::Progress| Some(work()).filter(|_| progress.go_on().is_ok());
    with_progress(cx, title, work, |outcome, cx| {
        if let Some(outcome) = outcome {
            then(outcome, cx);
        }
    });
}

fn plan(cx: &mut Context, pack: Arc<Pack>, who: usize, told: Told, then: impl FnOnce(Art, &mut Context) + 'static) {
    unless_cancelled(cx, "Reading the art", move || Art { plan: pack.plan_as_told(who, told), pack, who }, then);
}

fn plan_again(cx: &mut Context, pack: Arc<Pack>, who: usize, faces: Option<Facing>, cutting: Cutting) {
    plan(cx, pack, who, Told { faces, standing: None }, move |art, cx| {
        cx.send::<Preview>(Action::Planned(cutting, Box::new(art)))
    });
}

fn show(cx: &mut Context, paths: Vec<PathBuf>, pack: Arc<Pack>, who: usize) {
    plan(cx, pack, who, Told::default(), |art, cx| {
        // Someone who opens vscc and presses F3 wants their own fighter, and not more moves for the sample.
        let is_on_sample =
            cx.files.folder().is_none() && cx.draft.undo_label().is_none() && cx.character().name == vscc_sample::NAME;
        let is_whole = art
            .plan
            .animations
            .iter()
            .any(|animation| matches!(animation.purpose, Use::Role(Role::Stand | Role::Walk)));
        let mut preview = Preview {
            paths,
            cutting: Cutting::default(),
            chosen_facing: None,
            art,
            is_new_fighter: is_on_sample && is_whole,
            poses: Vec::new(),
            picked: Selection::default(),
            current: 0,
            tab: Tab::Moves,
            scroll: None,
            clock: 0,
            dry_run: None,
            plan_version: 0,
            doubts: Vec::new(),
            order: Vec::new(),
            guide: None,
        };
        preview.begin(cx);
        cx.open(preview);
    });
}

#[derive(Clone)]
struct Art {
    pack: Arc<Pack>,
    who: usize,
    plan: Plan,
}

/// The fighter as the plan would leave it.
struct DryRun {
    character: Character,
    report: Report,
    /// What Tune changed. Only the import itself tunes, so that the preview stays quick.
    tuning: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Moves,
    Poses,
    Cuts,
    Report,
}

struct Preview {
    paths: Vec<PathBuf>,
    cutting: Cutting,
    chosen_facing: Option<Facing>,
    art: Art,
    is_new_fighter: bool,
    /// Every pose, as its animation's index and its index in that animation.
    poses: Vec<(usize, usize)>,
    picked: Selection,
    current: usize,
    tab: Tab,
    /// How far the sheets are scrolled, in screen pixels. With none they follow the selection.
    scroll: Option<i32>,
    /// Milliseconds for which the current move has played.
    clock: u32,
    dry_run: Option<Arc<Result<DryRun, Error>>>,
    /// Counts changes to the plan, so that a dry run of an older one is not shown.
    plan_version: u32,
    doubts: Vec<Doubt>,
    /// The animations' indices as they are listed: the doubtful ones first.
    order: Vec<usize>,
    guide: Option<guide::Guide>,
}

#[derive(Clone)]
enum Action {
    Tab(Tab),
    Select(usize),
    Pick(Selection),
    /// Also gives the sheets' scroll, so that they do not jump to the new selection.
    PickCut(Selection, i32),
    Assign(Use),
    Group(Use),
    Scroll(i32),
    Character(usize),
    Cell(String),
    TypeBackground(String),
    Background(Option<Key>),
    Faces(Facing),
    NewFighter(bool),
    /// Imports with this answer to art that is mostly different, or with none as a new fighter.
    Answer(Option<IfDifferent>),
    Planned(Cutting, Box<Art>),
    DryRunDone(u32, Arc<Result<DryRun, Error>>),
    /// Enter in a field shows its effect, and does not import yet.
    Stay,
    Guide(guide::Action),
    AsIs,
    Import,
    Cancel,
}

fn is_automatic(text: &str) -> bool {
    text.trim().is_empty() || text.trim().eq_ignore_ascii_case("auto")
}

impl Preview {
    fn animations(&self) -> &[Animation] {
        &self.art.plan.animations
    }

    fn frame(&self, pose: usize) -> Option<(&Animation, &ArtFrame)> {
        let &(of, at) = self.poses.get(pose)?;
        let animation = self.animations().get(of)?;
        Some((animation, animation.frames.get(at)?))
    }

    fn dry_run(&self) -> Option<&DryRun> {
        self.dry_run.as_deref()?.as_ref().ok()
    }

    /// What an animation became in the dry run.
    fn move_of(&self, animation: &Animation) -> Option<&Move> {
        let dry_run = self.dry_run()?;
        dry_run.character.moves.get(dry_run.report.moves.iter().find(|(name, _)| *name == animation.name)?.1)
    }

    fn select(&mut self, animation: usize) {
        (self.current, self.clock, self.scroll) = (animation, 0, None);
        let first = self.poses.partition_point(|&(of, _)| of < animation);
        let last = self.poses.partition_point(|&(of, _)| of <= animation).saturating_sub(1);
        self.picked = Selection::one(last).after_click(first, Modifiers::LEFT_SHIFT);
    }

    /// The work of applying the plan to a copy of the fighter.
    fn attempt(
        &self,
        if_different: IfDifferent,
        cx: &Context,
    ) -> impl FnOnce() -> Result<DryRun, Error> + Send + use<> {
        let mut plan = self.art.plan.clone();
        plan.if_different = if_different;
        let (mut character, mut names) = match self.is_new_fighter {
            true => (Character::blank(&plan.name), Default::default()),
            false => (cx.character().clone(), cx.files.free_names(cx.character())),
        };
        move || Ok(DryRun { report: plan.apply(&mut character, &mut names)?, character, tuning: Vec::new() })
    }

    /// Shows a new plan, at its most doubtful animation.
    fn begin(&mut self, cx: &mut Context) {
        self.dry_run = None;
        self.changed(self.listed().first().copied().unwrap_or(0), cx);
    }

    fn changed(&mut self, current: usize, cx: &mut Context) {
        (self.doubts, self.order) = (self.art.plan.doubts(), self.listed());
        let frames = |(of, animation): (usize, &Animation)| (0..animation.frames.len()).map(move |at| (of, at));
        self.poses = self.animations().iter().enumerate().flat_map(frames).collect();
        self.select(current);
        self.plan_version += 1;
        let plan_version = self.plan_version;
        // Until the user has answered, different art is shown as it would be beside the old.
        cx.in_background(self.attempt(IfDifferent::Add, cx), move |dry_run, cx| {
            cx.send::<Self>(Action::DryRunDone(plan_version, Arc::new(dry_run)))
        });
    }

    fn cut_again(&self, cutting: Cutting, cx: &mut Context) {
        let (name, faces) = (self.art.plan.name.clone(), self.chosen_facing);
        read(cx, self.paths.clone(), cutting, move |outcome, cx| match outcome {
            Ok(pack) => {
                let who = pack.find(&name).unwrap_or(0);
                plan_again(cx, pack, who, faces, cutting);
            }
            Err(error) => cx.alert("Not cut", format!("{error}.")),
        });
    }

    fn import(&self, if_different: IfDifferent, cx: &mut Context) {
        if let Some(doubt) = self.art.plan.refusal(self.cutting) {
            return cx.alert("Nothing was imported", doubts::explain(&doubt));
        }
        let is_new_fighter = self.is_new_fighter;
        let (attempt, matches) = (self.attempt(if_different, cx), cx.files.settings.tuning_matches());
        let before = if is_new_fighter { Character::default() } else { cx.character().clone() };
        // None if it is cancelled.
        let work = move |progress: &vscc_core::Progress| {
            let mut outcome = attempt();
            if let Ok(DryRun { character, tuning, .. }) = &mut outcome {
                *tuning = tune::tune_newcomer(&before, character, &SAMPLE, matches, progress).ok()?;
            }
            progress.go_on().ok().map(|()| outcome)
        };
        with_progress(cx, "Importing", work, move |outcome, cx| match outcome {
            None => {}
            Some(Ok(dry_run)) => {
                cx.close_the::<Self>();
                match is_new_fighter {
                    true => start_blank(cx, dry_run.character.name.clone(), |cx| arrive(dry_run, cx)),
                    false => arrive(dry_run, cx),
                }
            }
            Some(Err(Error::Different(source))) => {
                let as_new = Box::new(|cx: &mut Context| cx.send::<Self>(Action::Answer(None)));
                crate::different_source::ask(cx, &source, Some(as_new), |answer, cx| {
                    cx.send::<Self>(Action::Answer(Some(answer)))
                });
            }
            Some(Err(error @ Error::AnotherCharacter { .. })) => {
                let answer = |answer| move |cx: &mut Context| cx.send::<Self>(Action::Answer(answer));
                let text = format!("{error}. Start a new fighter from it, or bring it in beside this one?");
                let question = Question::new("Another character", text).answer("New fighter", answer(None));
                cx.open(question.answer("Keep both", answer(Some(IfDifferent::Add))).cancel("Cancel"));
            }
            Some(Err(error)) => cx.alert("Nothing was imported", format!("{error}.")),
        });
    }
}

fn arrive(DryRun { character, report, tuning }: DryRun, cx: &mut Context) {
    cx.edit_and_go("Import", |edited, spot| {
        *edited = character;
        if let Some((id, shown)) = report.showpiece.and_then(|id| Some((id, edited.moves.get(id)?))) {
            (spot.current_move, spot.frame) = (id, shown.hit_runs().next().map_or(0, |run| run.start));
        }
    });
    let tuned = if tuning.is_empty() { "" } else { " It is tuned: see Balance." };
    cx.say(format!("{} F8 tests it.{tuned}", report.summary));
    if !tuning.is_empty() {
        cx.draft.tuning_report = tuning;
    }
}

impl Screen<Context> for Preview {
    type Action = Action;

    const COVERS: bool = true;
    const ALLOWS_HOUSEKEEPING: bool = false;

    fn describe<'a>(&'a self, ui: &mut Ui<'a, Action>, cx: &'a Context) {
        match &self.guide {
            Some(guide) => self.lay_out_guide(guide, ui, cx),
            None => self.lay_out(ui, cx),
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Tab(tab) => self.tab = tab,
            Action::Select(animation) => self.select(animation),
            Action::Pick(picked) => {
                self.current =
                    picked.cursor().and_then(|pose| self.poses.get(pose)).map_or(self.current, |&(of, _)| of);
                self.picked = picked;
            }
            Action::Assign(purpose) => {
                self.art.plan.assign(self.current, purpose);
                self.changed(self.current, cx);
            }
            Action::Group(purpose) => {
                let picked: Vec<_> = self.picked.iter().filter_map(|pose| self.poses.get(pose).copied()).collect();
                if let Some(made) = self.art.plan.group(&picked, purpose) {
                    self.changed(made, cx);
                }
            }
            Action::Scroll(scroll) => self.scroll = Some(scroll),
            Action::PickCut(picked, scroll) => {
                self.act(Action::Pick(picked), cx);
                self.scroll = Some(scroll);
            }
            Action::Character(who) => {
                self.chosen_facing = None;
                plan_again(cx, self.art.pack.clone(), who, None, self.cutting);
            }
            Action::Cell(text) => match (!is_automatic(&text)).then(|| text.parse()).transpose() {
                Ok(cell) => self.cut_again(Cutting { cell, ..self.cutting }, cx),
                Err(error) => cx.alert("Cell", format!("{error}.")),
            },
            Action::TypeBackground(text) => match (!is_automatic(&text)).then(|| parse_background(&text)).transpose() {
                Ok(background) => self.act(Action::Background(background), cx),
                Err(error) => cx.alert("Background", format!("{error}.")),
            },
            Action::Background(background) => self.cut_again(Cutting { background, ..self.cutting }, cx),
            Action::Faces(faces) => {
                self.chosen_facing = Some(faces);
                // Which poses are blows depends on it, so guesses are made again unless that would undo corrections.
                if self.has_unsaved_work() {
                    self.art.plan.set_facing(faces);
                    self.changed(self.current, cx);
                } else {
                    plan_again(cx, self.art.pack.clone(), self.art.who, self.chosen_facing, self.cutting);
                }
            }
            Action::NewFighter(is_new) => {
                self.is_new_fighter = is_new;
                self.changed(self.current, cx);
            }
            Action::Planned(cutting, art) => {
                (self.cutting, self.art) = (cutting, *art);
                self.begin(cx);
            }
            Action::DryRunDone(plan_version, dry_run) if plan_version == self.plan_version => {
                self.dry_run = Some(dry_run)
            }
            Action::DryRunDone(..) | Action::Stay => {}
            Action::Guide(action) => self.guide(action, cx),
            Action::AsIs => {
                cx.close();
                import_as_is(cx, self.paths.clone(), Transfer::Copy, None);
            }
            Action::Import => self.import(IfDifferent::Ask, cx),
            Action::Answer(answer) => {
                self.is_new_fighter = answer.is_none();
                self.import(answer.unwrap_or_default(), cx);
            }
            Action::Cancel if self.has_unsaved_work() => {
                let question = Question::new("Import", "Leave without importing, and lose your corrections?");
                cx.open(question.cancel("Stay").answer("Leave", Context::close_the::<Self>));
            }
            Action::Cancel => cx.close(),
        }
    }

    fn unhandled(&mut self, event: Event, cx: &mut Context) {
        if let Event::Time(millis) = event {
            let before = self.playing().map(|(_, frame)| frame);
            self.clock = self.clock.wrapping_add(millis);
            if self.playing().map(|(_, frame)| frame) != before {
                cx.repaint();
            }
        }
    }

    fn wake_in(&self, _: &Context) -> Option<u32> {
        self.playing().filter(|(playing, _)| playing.frames.len() > 1).map(|_| FRAME_MILLIS)
    }

    fn has_unsaved_work(&self) -> bool {
        self.animations().iter().any(Animation::is_corrected)
    }

    fn idle_help(&self, cx: &Context) -> Option<String> {
        if self.guide.is_some() {
            return Some("Click a tab to go straight to another move.".to_owned());
        }
        Some(
            cx.mode
                .pick(
                    "Correct any guess that is wrong, and press Enter. One Undo takes the whole import back.",
                    "Correct any wrong guess, and press Enter.",
                )
                .to_owned(),
        )
    }
}
