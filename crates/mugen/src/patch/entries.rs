//! The ChangeStates by which inputs start moves: the author's, changed where they can be, and new ones.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use vscc_core::priority::{self, Priority};
use vscc_core::{Environment, Input, Move, MoveId};

use super::Patch;
use super::block::Block;
use super::code::{Edit, pattern};
use super::commands::pressed;
use super::review::Fate;
use crate::export::inputs;
use crate::original::{BaseMove, Entry};

const CHANGES: [&str; 1] = ["changestate"];

/// One input of one move.
#[derive(Clone, Copy)]
pub struct Binding<'a> {
    pub id: MoveId,
    pub playing: &'a Move,
    pub input: &'a Input,
}

impl<'a> Binding<'a> {
    pub fn all(id: MoveId, playing: &'a Move) -> impl Iterator<Item = Self> {
        let all = playing.inputs().iter().map(move |input| Self { id, playing, input });
        all.filter(|it| !it.input.is_empty() && !it.stances().is_empty() && !it.playing.frames.is_empty())
    }

    pub fn stances(&self) -> Environment {
        priority::stances(self.playing, self.input)
    }

    pub fn priority(&self) -> Priority {
        Priority::of(self.id, self.playing, self.input)
    }

    /// Whether entering it may enter `other` too, and it is then the one that must come out.
    pub fn outranks(&self, other: &Self) -> bool {
        let mut path = self.input.stick.iter();
        let has_motion =
            !other.input.is_motion() || other.input.stick.iter().all(|wanted| path.any(|passed| passed == wanted));
        let has_buttons = self.input.buttons.contains(other.input.buttons)
            && (!other.input.buttons.is_empty() || other.input.is_motion());
        let is_open = !self.playing.branch_only && self.stances().intersects(other.stances());
        self.id != other.id && is_open && has_buttons && has_motion && self.priority() > other.priority()
    }
}

/// What became of the inputs.
#[derive(Default)]
pub struct Rebound<'a> {
    /// Those that need an entry of their own.
    pub new: Vec<Binding<'a>>,
    /// Those that one of the author's entries now asks for.
    pub changed: Vec<(Binding<'a>, Block<'a>)>,
    /// The conditions that were added to a move of the author's, by their first index.
    pub restricted: Vec<(Binding<'a>, Block<'a>, usize)>,
}

impl<'a> Patch<'a> {
    pub fn entry_block(&self, entry: &Entry) -> Option<Block<'a>> {
        self.sources.block(&entry.place, &CHANGES)
    }

    /// Where an entry's triggers name the commands for pressing its input, and those names.
    fn named_commands(&self, entry: &Entry) -> Vec<(Range<usize>, String)> {
        let Some(block) = self.entry_block(entry) else { return Vec::new() };
        let named = block.code.find(pattern!(r#"\bcommand\s*=\s*"([^"]*)""#), block.triggers());
        let wanted = [pressed(&entry.input), entry.input.clone()];
        let presses = |name: &String| {
            self.sources.baseline.commands.iter().any(|it| it.name == *name && !it.held && wanted.contains(&it.input))
        };
        named
            .into_iter()
            .map(|[_, name]| (name.clone(), block.code.text(name)))
            .filter(|(_, name)| presses(name))
            .collect()
    }

    pub fn rebind(&mut self) -> Rebound<'a> {
        let (character, mut rebound, mut retired) = (self.character, Rebound::default(), Vec::new());
        for (id, now) in character.moves.iter() {
            match self.review.bases.get(&id) {
                None => rebound.new.extend(Binding::all(id, now)),
                Some(base) if self.review.amended.contains_key(&id) => {
                    self.rebind_move(base, id, now, &mut rebound, &mut retired)
                }
                Some(_) => {}
            }
        }
        let is_deleted = |base: &&BaseMove| self.review.bases.values().all(|kept| kept.id != base.id);
        let deleted: Vec<&BaseMove> = self.sources.baseline.moves.iter().filter(is_deleted).collect();
        for base in deleted.iter().filter(|base| !base.provenance.states().is_empty() || base.made.role().is_some()) {
            self.notes.add(
                "A deleted move loses its inputs, but its code stays, and other code may still use it",
                &base.name,
            );
            retired.extend(base.provenance.entries.iter().map(|entry| (base.id, entry)));
        }
        let is_retired = |id: MoveId, entry: &Entry| retired.contains(&(id, entry));
        for (id, entry) in &retired {
            let all = self
                .sources
                .baseline
                .moves
                .iter()
                .flat_map(|base| base.provenance.entries.iter().map(move |it| (base, it)));
            let staying: Vec<_> =
                all.filter(|(base, it)| it.place == entry.place && !is_retired(base.id, it)).collect();
            let (names, Some(block)) = (self.named_commands(entry), self.entry_block(entry)) else { continue };
            match staying.iter().find(|(_, it)| it.input == entry.input || names.is_empty()) {
                // The author's CPU may use the same entry.
                None if staying.is_empty() => self
                    .guard(&block, if deleted.iter().any(|it| it.id == *id) { "0" } else { self.sources.cpu_level() }),
                None => {
                    let held = inputs::conditions(&entry.input, Environment::all());
                    let entered = |name: &str| {
                        [inputs::is(name)].into_iter().chain(held.clone()).collect::<Vec<_>>().join(" && ")
                    };
                    names.iter().for_each(|(_, name)| self.guard(&block, &format!("!({})", entered(name))));
                }
                Some((other, _)) => self.notes.add(
                    "These share their input's code with a move whose input you took away, so that one keeps it",
                    &other.name,
                ),
            }
        }
        rebound
    }

    fn rebind_move(
        &mut self,
        base: &'a BaseMove,
        id: MoveId,
        now: &'a Move,
        rebound: &mut Rebound<'a>,
        retired: &mut Vec<(MoveId, &'a Entry)>,
    ) {
        let (old, entries) = (&base.made, &base.provenance.entries);
        let costs = if old.meter_cost == now.meter_cost { Some(Vec::new()) } else { self.costs(base, now) };
        let only_gains = now.conditions.starts_with(&old.conditions) && old.branch_only == now.branch_only;
        let is_moved = self.review.fate_of(id) == Fate::Moved;
        let Some(costs) = costs.filter(|_| only_gains && old.environments == now.environments && !is_moved) else {
            rebound.new.extend(Binding::all(id, now));
            // A move that shares its state is only put before the author's entry, which the others still need.
            return retired.extend(
                entries
                    .iter()
                    .filter(|it| !is_moved || !now.inputs().contains(&it.input))
                    .map(|entry| (base.id, entry)),
            );
        };
        self.add_edits(costs);
        let mut gone: Vec<&Input> = old.inputs().iter().filter(|input| !now.inputs().contains(input)).collect();
        for binding in Binding::all(id, now) {
            let mut own: Vec<&Entry> = entries.iter().filter(|entry| entry.input == *binding.input).collect();
            if !old.inputs().contains(binding.input) {
                let replaced = gone.iter().position(|input| self.replace_input(base, input, binding).is_some());
                let Some(input) = replaced.map(|place| gone.remove(place)) else {
                    rebound.new.push(binding);
                    continue;
                };
                own = entries.iter().filter(|entry| entry.input == *input).collect();
                rebound.changed.extend(own.iter().filter_map(|entry| Some((binding, self.entry_block(entry)?))));
            }
            let blocks = own
                .into_iter()
                .filter_map(|entry| self.entry_block(entry))
                .filter(|_| now.conditions != old.conditions);
            rebound.restricted.extend(blocks.map(|block| (binding, block, old.conditions.len())));
        }
        retired.extend(entries.iter().filter(|entry| gone.contains(&&entry.input)).map(|entry| (base.id, entry)));
    }

    /// The changes to `Power >= 1000` in the move's entries, unless one of them has no such trigger.
    fn costs(&self, base: &BaseMove, now: &Move) -> Option<Vec<Edit>> {
        let mut edits = Vec::new();
        for entry in &base.provenance.entries {
            let block = self.entry_block(entry)?;
            let mut asked = block.code.find(pattern!(r"\bpower\s*>=\s*(\d+)"), block.triggers());
            asked.retain(|[_, cost]| block.code.plain[cost.clone()].parse() == Ok(base.made.meter_cost));
            asked.first()?;
            edits.extend(asked.into_iter().map(|[_, cost]| block.code.replace(cost, now.meter_cost)));
        }
        Some(edits)
    }

    /// Has the entries for the input `old` ask for another, if only what is pressed differs.
    fn replace_input(&mut self, base: &BaseMove, old: &Input, new: Binding<'a>) -> Option<()> {
        let entries: Vec<&Entry> = base.provenance.entries.iter().filter(|entry| entry.input == *old).collect();
        let is_alike =
            inputs::conditions(old, priority::stances(&base.made, old)) == inputs::conditions(new.input, new.stances());
        let others = || {
            self.sources
                .baseline
                .moves
                .iter()
                .filter(|other| other.id != base.id)
                .flat_map(|other| &other.provenance.entries)
        };
        let is_shared = others().any(|other| other.input == *old && entries.iter().any(|own| own.place == other.place));
        let named: Vec<_> = entries.iter().map(|entry| self.named_commands(entry)).collect();
        // The fighter crouches as such a motion ends, and the author's entry may allow only one stance.
        let ends_low = |input: &Input| input.is_motion() && input.stick.last().is_some_and(|last| last.y() < 0);
        if !is_alike
            || ends_low(old) != ends_low(new.input)
            || is_shared
            || entries.is_empty()
            || named.iter().any(Vec::is_empty)
        {
            return None;
        }
        let names: BTreeSet<&String> = named.iter().flatten().map(|(_, name)| name).collect();
        let is_only_its = old.is_motion() && new.input.is_motion() && others().all(|other| other.input != *old);
        let mut edits = Vec::new();
        if is_only_its {
            names
                .into_iter()
                .try_for_each(|name| self.commands.rewrite(name, new.input).map(|more| edits.extend(more)))?;
        } else {
            let name = self.commands.name_for(&pressed(new.input));
            for (entry, named) in entries.iter().zip(&named) {
                let code = self.entry_block(entry)?.code;
                edits.extend(named.iter().map(|(old, _)| code.replace(old.clone(), &name)));
            }
        }
        self.add_edits(edits);
        Some(())
    }

    /// Every input that one of the author's entries still serves, with those entries.
    pub fn authors_bindings(&self, rebound: &Rebound<'a>) -> Vec<(Binding<'a>, Vec<&'a Entry>)> {
        let bases: &BTreeMap<MoveId, &BaseMove> = &self.review.bases;
        let all = bases.iter().filter_map(|(&id, &base)| Some((base, Binding::all(id, self.character.moves.get(id)?))));
        let is_new = |it: &Binding| rebound.new.iter().any(|new| (new.id, new.input) == (it.id, it.input));
        let served = all.flat_map(|(base, bindings)| {
            bindings.map(move |it| (it, base.provenance.entries.iter().collect::<Vec<_>>()))
        });
        served.filter(|(it, entries)| !is_new(it) && !entries.is_empty()).collect()
    }
}
