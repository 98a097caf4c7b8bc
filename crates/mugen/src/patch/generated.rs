//! The code that a patched export generates: new moves, rewritten states, and controllers for the author's states.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use vscc_core::{Character, Counter, Frame, Move, MoveId, Moves, Percent, Problem, Role};

use super::amendment::bare;
use super::block::{Block, as_zss};
use super::code::bytewise;
use super::code::pattern;
use super::entries::Rebound;
use super::review::{Fate, copies, grabs, has_entry, parts};
use super::{Patch, actions};
use crate::export::air::{self, Action};
use crate::export::cmd::INPUT_STATE;
use crate::export::cns::{self, EVEN_WHEN_THROWN, EVERY_TICK};
use crate::export::host::{Host, Kept};
use crate::export::plan::Plan;
use crate::export::report::one_line;
use crate::export::script::{Script, always};
use crate::export::sff::Key;
use crate::export::states::show::Show;
use crate::export::states::{self, counts, reactions, throws};
use crate::export::variables::Slot;
use crate::export::{File, action_of, effects, plain_name};

/// The keys of a .def that name files of states.
const STATE_FILES: [&str; 11] = ["st", "st0", "st1", "st2", "st3", "st4", "st5", "st6", "st7", "st8", "st9"];

impl<'a> Patch<'a> {
    /// The part of the fighter that needs code, and what that code must fit into.
    fn part(&self) -> (Character, Host) {
        let (character, sources, review) = (self.character, self.sources, self.review);
        let (mut moves, mut host) = (Moves::default(), Host::default());
        // Each with whether it must be generated even if it has a state of the author's.
        let mut pending: Vec<(MoveId, bool)> = Vec::new();
        for (id, playing) in character.moves.iter() {
            match (review.bases.contains_key(&id), review.amended.get(&id)) {
                (false, _) if has_entry(playing) => pending.push((id, true)),
                (_, Some((_, Fate::Moved))) => pending.push((id, true)),
                (_, Some(&(_, Fate::Rewritten(state, kind)))) => {
                    host.rewritten.insert(id, (state, kind));
                    pending.push((id, true));
                }
                (_, Some((amendment, Fate::Patched))) => {
                    let sparks = amendment.sparks.iter().map(|(.., shows)| *shows);
                    let mut added = amendment.added.clone();
                    pending.extend(
                        copies(&added)
                            .chain(sparks.clone())
                            .map(|id| (id, true))
                            .chain(parts(&added).map(|id| (id, false))),
                    );
                    // The plan numbers a spark's action only if some frame has it.
                    let sparking = |spark| Frame {
                        hit: Some(vscc_core::Hit { spark: Some(spark), ..Default::default() }),
                        ..Frame::default()
                    };
                    if playing.role().is_some() || amendment.has_additions || !amendment.sparks.is_empty() {
                        added
                            .frames
                            .iter_mut()
                            .zip(sparks)
                            .filter(|(frame, _)| frame.hit.is_none())
                            .for_each(|(frame, spark)| frame.hit = sparking(spark).hit);
                        match playing.role() {
                            Some(_) if amendment.own_state().is_none() => added.trigger = playing.trigger.clone(),
                            _ => _ = host.kept.insert(id, self.placements(amendment)),
                        }
                        moves.set(id, added);
                    }
                }
                _ => {}
            }
        }
        let mut generated = BTreeSet::new();
        while let Some((id, is_forced)) = pending.pop() {
            let Some(playing) = character.moves.get(id) else { continue };
            let own_state = review.bases.get(&id).and_then(|base| base.provenance.first_state());
            match own_state.filter(|_| !is_forced && review.fate_of(id) == Fate::Patched) {
                _ if generated.contains(&id) => {}
                _ if playing.role().is_some() && !host.rewritten.contains_key(&id) => {
                    moves.set(id, moves.get(id).cloned().unwrap_or_else(|| without_events(playing)))
                }
                Some(state) => {
                    host.kept.entry(id).or_insert_with(|| Kept { state, frames: Vec::new() });
                    moves.set(
                        id,
                        moves
                            .get(id)
                            .cloned()
                            .unwrap_or_else(|| Move { trigger: Move::default().trigger, ..without_events(playing) }),
                    );
                }
                None => {
                    generated.insert(id);
                    host.kept.remove(&id);
                    moves.set(id, playing.clone());
                    pending.extend(parts(playing).map(|part| {
                        (part, grabs(playing) && character.moves.get(part).is_some_and(Move::is_follow_up))
                    }));
                    pending.extend(copies(playing).map(|part| (part, true)));
                }
            }
        }
        if let Some((id, standing)) =
            character.moves.standing_in_for(Role::Stand).filter(|(id, _)| moves.get(*id).is_none())
        {
            moves.set(id, without_events(standing));
        }

        // The author's code keeps its own variables up.
        let counter = |it: &Counter| match self.authors_variable(&it.name) {
            Some(_) => Counter { start: 0, timer: false, ..it.clone() },
            None => it.clone(),
        };
        let counters = character.counters.iter().map(counter).collect();
        let sounds = character.sounds.iter().map(|(id, _)| (id, sources.sound_number(character, id)));
        host.units = Some(crate::original::Units { width: self.screen_width(), ..sources.baseline.units });
        (host.offset, host.sound_group, host.sounds) =
            (self.offset, sources.baseline.free_sound_group, sounds.collect());
        host.whole = Some(character.clone());
        (Character { moves, counters, air_jumps: 0, scaling: Percent(0), ..character.clone() }, host)
    }

    /// The 7 of the counter `Var 7`, if the conversion made it.
    fn authors_variable(&self, counter: &str) -> Option<u8> {
        self.sources.baseline.settings.counter(counter).and_then(|_| counter.split_once(' ')?.1.parse().ok())
    }

    pub fn generate(&mut self, rebound: &Rebound<'a>) -> Result<(), Problem> {
        let (part, host) = self.part();
        let plan = Plan::within(&part, &host)?;
        for (slot, name) in plan.variables.slots() {
            let Slot::Counter(place) = slot else { continue };
            self.variables.extend(
                self.authors_variable(&part.counters[place].name).map(|number| (name, format!("var({number})"))),
            );
        }
        self.mixed_sounds.extend(part.frames().filter(|frame| !frame.other_sounds.is_empty()).flat_map(Frame::sounds));
        let mut new_file = Script::default();
        cns::move_states(&mut new_file, &plan);
        let mut new_file = self.relocated(new_file.text());

        let mut insertions = BTreeMap::<i32, Script>::new();
        for amendment in self.review.patched() {
            for (block, key, shows) in &amendment.sparks {
                let action = plan.effects.action(&part.moves, effects::spark(*shows));
                self.add_edits([block.set(key, action.map_or("-1".into(), |action| format!("S{action}")))]);
            }
            let planned = plan.states.iter().find(|state| state.id == amendment.id && state.kept.is_some());
            match amendment.own_state().zip(planned) {
                _ if !amendment.has_additions => {}
                Some((number, state)) => {
                    states::write_additions(insertions.entry(number).or_default(), &plan, &state.played_in(number))
                }
                None => {
                    let show = &mut Show {
                        cns: insertions.entry(EVERY_TICK).or_default(),
                        plan: &plan,
                        state: EVERY_TICK,
                        is_shot: false,
                    };
                    by_action(&amendment.added, &self.placements(amendment))
                        .iter()
                        .for_each(|action| cns::play_along(show, action));
                }
            }
        }
        self.every_tick(&plan, insertions.entry(EVERY_TICK).or_default());
        counts::upkeep(insertions.entry(EVEN_WHEN_THROWN).or_default(), &plan);
        insertions.insert(INPUT_STATE, self.link(&plan, rebound));
        for (state, controllers) in insertions.iter().filter(|(_, controllers)| !controllers.text().is_empty()) {
            let text =
                if *state == INPUT_STATE { controllers.text().to_owned() } else { self.relocated(controllers.text()) };
            match self.sources.head(*state) {
                Some(Block { code, range }) => {
                    let text = if code.is_zss { as_zss(&text) } else { text };
                    self.edits.push(code.insert(code.lines_around(range).end, &bytewise(&text)));
                }
                None => new_file += &format!("\r\n[Statedef {state}]\r\n{text}"),
            }
        }
        self.add_actions(&plan);
        self.add_states(new_file);
        self.add_commands();
        match self.lacks_variables {
            true => Err(Problem::new(
                &self.sources.baseline.paths.def,
                "its code leaves no variable free for your new moves",
                "export with Rebuild",
            )),
            false => Ok(()),
        }
    }

    fn every_tick(&self, plan: &Plan, cns: &mut Script) {
        plan.reactions.iter().for_each(|&reaction| reactions::take_over(cns, plan, EVERY_TICK, reaction));
        throws::notice_break(cns, plan, EVERY_TICK);
        if plan.varies_damage && self.sources.state_codes().all(|code| !code.plain.contains("attackmulset")) {
            cns.controller(EVERY_TICK, "A bonus ends with its move", "AttackMulSet", &always()).set("value", 1);
        }
        if self.sources.baseline.settings.air_block && !self.character.air_block {
            cns.controller(EVERY_TICK, "No blocking in the air", "AssertSpecial", &always()).set("flag", "NoAirGuard");
        }
    }

    /// Generated code, with variables that the author's leaves free and commands that it has.
    pub fn relocated(&mut self, generated: &str) -> String {
        let renamed = self.commands.renamed(generated).replace("AILevel", self.sources.cpu_level());
        pattern!(r"\b(f?)var\(\d+\)")
            .replace_all(&renamed, |found: &regex_lite::Captures| {
                if !self.variables.contains_key(&found[0]) {
                    let used = self.used_variables.get_or_insert_with(|| used_variables(self.sources));
                    let integers = (0..60).map(|number| format!("var({number})")).filter(|_| found[1].is_empty());
                    let free = integers
                        .chain((0..40).map(|number| format!("fvar({number})")))
                        .find(|name| used.insert(name.clone()));
                    self.lacks_variables |= free.is_none();
                    self.variables.insert(found[0].to_owned(), free.unwrap_or_default());
                }
                self.variables[&found[0]].clone()
            })
            .into_owned()
    }

    fn add_actions(&mut self, plan: &Plan) {
        let own = plan.states.iter().filter(|state| state.kept.is_none()).map(action_of);
        let mut actions: Vec<Action> =
            plan.effects.actions.iter().map(|(_, action)| action.clone()).chain(own).collect();
        actions.sort_by_key(|action| action.number);
        actions.dedup_by_key(|action| action.number);
        let Some(code) = self.sources.code(&self.sources.baseline.paths.actions).filter(|_| !actions.is_empty()) else {
            return;
        };
        let key = |id| Some(self.sources.sprite_number(self.character, id)).map(|it| Key(it.0 as u16, it.1 as u16));
        let mut text = air::write("the moves that vscc wrote", &actions, key);
        throws::poses_action(&mut text, plan);
        self.edits.push(code.insert(code.end(), &format!("\n{}", bytewise(text.text()))));
    }

    /// Puts generated states in a file of their own, and makes comments of the author's that they replace.
    fn add_states(&mut self, states: String) {
        let (paths, sources) = (&self.sources.baseline.paths, self.sources);
        let Some(files) =
            sources.code(&paths.def).and_then(|def| Block::section(def, "files")).filter(|_| !states.is_empty())
        else {
            return;
        };
        let stem = plain_name(vscc_core::names::split(&paths.def).0);
        let mut names = vscc_core::names::FreeNames::default();
        self.files.keys().for_each(|path| _ = names.reserve(path));
        let mut name = names.take(&format!("{stem}-vscc.cns"));
        let text = format!("; The states that vscc wrote for {stem}. Each export writes them anew.\r\n{states}");
        match STATE_FILES.into_iter().find(|key| files.plain(key).is_none_or(str::is_empty)) {
            Some(key) => {
                self.edits.push(files.set(key, &name));
                self.new_files.push(File { name: name.clone(), bytes: text.into_bytes() });
            }
            // The engines read no more files.
            None => {
                let Some(code) = sources.state_codes().find(|code| !code.is_zss) else { return };
                self.edits.push(code.insert(code.end(), &format!("\n{}", bytewise(&text))));
                name.clone_from(&code.path);
            }
        }
        for (id, (_, fate)) in &self.review.amended {
            let Fate::Rewritten(state, _) = *fate else { continue };
            let why = format!("vscc has rewritten state {state} in {}.", bytewise(&one_line(&name)));
            self.edits.extend(sources.definitions(state).map(|(code, lines)| code.comment_out(lines, &why)));
            self.review.namesakes(*id, state).for_each(|other| self.notes.add(actions::SHARED, &other.name));
        }
    }

    fn add_commands(&mut self) {
        let (text, paths) = (self.commands.definitions(), &self.sources.baseline.paths);
        if self.commands.count_added() == 0 {
            return;
        }
        let Some(code) = paths.commands.as_ref().and_then(|path| self.sources.code(path)) else {
            return self.notes.add(
                "The character's .cmd is not in its folder, so add the commands for new inputs to it yourself",
                "",
            );
        };
        let sections = code.sections(0..code.end());
        let commands = sections.iter().filter(|(title, _)| *title == "command");
        let names: BTreeSet<_> =
            commands.clone().map(|(_, range)| Block { code, range: range.clone() }.items("name")).collect();
        if names.len() + self.commands.count_added() > super::commands::MOST_COMMANDS {
            self.notes.add(
                "With the new inputs it has more than 128 commands, which Ikemen GO loads but M.U.G.E.N 1.0 does not",
                "",
            );
        }
        let first_state = sections
            .iter()
            .find(|(title, _)| title.starts_with("statedef"))
            .map_or(code.end(), |(_, lines)| lines.start);
        let last = commands.map(|(_, lines)| lines.end).rfind(|end| *end <= first_state);
        self.edits.push(code.insert(last.unwrap_or(first_state), text.text()));
    }
}

fn without_events(playing: &Move) -> Move {
    let frames = playing.frames.iter().map(bare).collect();
    Move { frames, environments: playing.environments, ..Move::new(&playing.name, playing.trigger.clone()) }
}

/// What is added to a role, with a frame for each element of each of its actions.
fn by_action(added: &Move, kept: &Kept) -> Vec<Action<'static>> {
    let mut actions = BTreeMap::<i32, Vec<Frame>>::new();
    for (frame, placement) in added.frames.iter().zip(&kept.frames).filter(|(frame, _)| **frame != bare(frame)) {
        let frames = actions.entry(placement.action).or_default();
        frames.resize(frames.len().max(placement.element), Frame::default());
        frames[placement.element.max(1) - 1] = frame.clone();
    }
    actions
        .into_iter()
        .map(|(number, frames)| Action { number, title: "".into(), frames: Cow::Owned(frames), loop_start: 0 })
        .collect()
}

/// Such as `var(3)` and `fvar(0)`, for each that the author's code names in any way.
fn used_variables(sources: &super::sources::Sources) -> BTreeSet<String> {
    let mut used = BTreeSet::new();
    for code in sources.state_codes() {
        let words = code.plain.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        for (kind, number) in
            words.clone().zip(words.skip(1)).filter_map(|(kind, number)| Some((kind, number.parse::<u8>().ok()?)))
        {
            used.extend(match kind {
                "var" | "v" => Some(format!("var({number})")),
                "fvar" | "fv" => Some(format!("fvar({number})")),
                _ => None,
            });
        }
    }
    used
}
