//! The author's text files, read for patching, and the numbers that pictures and sounds have beside them.

use std::collections::BTreeMap;
use std::ops::Range;

use vscc_core::{Character, Move, MoveId, Moves, PictureId, SoundId, Source};

use super::block::Block;
use super::code::{Code, pattern};
use crate::original::{AuthorsFiles, BaseMove, Baseline};
use crate::read::air::{self, Action};
use crate::read::{Number, text};
use crate::report::{Place, Report};

/// The engines' numbers are signed, so a group of new sprites stays far short of 16 bits.
const GROUP_SIZE: u16 = 10_000;

pub struct Sources {
    pub baseline: Baseline,
    /// Those of the baseline.
    pub moves: Moves,
    /// The files with states come first, in the engine's order.
    pub codes: Vec<Code>,
    pub actions: BTreeMap<i32, Action>,
    /// Each definition of each state, with its place among `codes`.
    states: BTreeMap<i32, Vec<(usize, Range<usize>)>>,
}

impl Sources {
    pub fn new(baseline: Baseline, files: &AuthorsFiles) -> Self {
        let (paths, mut codes) = (&baseline.paths, Vec::<Code>::new());
        for path in paths.states.iter().chain([&paths.actions, &paths.def]) {
            if codes.iter().all(|known| known.path != *path) {
                codes.extend(files.get(path).map(|bytes| Code::new(path, bytes)));
            }
        }
        let mut states = BTreeMap::<_, Vec<_>>::new();
        for (place, code) in codes.iter().enumerate().filter(|(_, code)| paths.states.contains(&code.path)) {
            code.states()
                .into_iter()
                .for_each(|(number, lines)| states.entry(number).or_default().push((place, lines)));
        }
        let unread = &mut Report::default();
        let actions = files
            .get(&paths.actions)
            .map(|bytes| air::read(&text::sections("", &vscc_media::text(bytes), unread), unread));
        let mut moves = Moves::default();
        for base in &baseline.moves {
            moves.set(base.id, Move { name: base.name.clone(), ..base.made.clone() });
        }
        Self { baseline, moves, codes, actions: actions.unwrap_or_default(), states }
    }

    pub fn code(&self, path: &str) -> Option<&Code> {
        self.codes.iter().find(|code| code.path == path)
    }

    /// The controller of one of these kinds at a place. With no kinds, the section there.
    pub fn block(&self, place: &Place, kinds: &[&str]) -> Option<Block<'_>> {
        self.codes_named(place).find_map(|code| Block::at(code, place.line?, kinds))
    }

    /// Files in two folders may have one name.
    fn codes_named(&self, place: &Place) -> impl Iterator<Item = &Code> {
        let paths = self.baseline.paths.states.iter().zip(&self.baseline.paths.names);
        paths.filter(|(_, name)| **name == *place.file).filter_map(|(path, _)| self.code(path))
    }

    /// How to ask whether the CPU plays. M.U.G.E.N refuses `AILevel` in a character for an older version.
    pub fn cpu_level(&self) -> &'static str {
        if self.state_codes().any(|code| code.plain.contains("ailevel")) { "AILevel" } else { "0" }
    }

    /// The files that may have states.
    pub fn state_codes(&self) -> impl Iterator<Item = &Code> {
        self.codes.iter().filter(|code| self.baseline.paths.states.contains(&code.path))
    }

    /// The names of the controllers and values in a move's states that the move has no place for.
    pub fn losses(&self, base: &BaseMove) -> Vec<String> {
        let states: Vec<_> =
            base.provenance.states().into_iter().filter_map(|state| self.definitions(state).next()).collect();
        let name = |place: &Place| {
            let is_in_a_state = |code: &Code, row: &Range<usize>| {
                states.iter().any(|(of, lines)| of.path == code.path && lines.contains(&row.start))
            };
            let row = |code: &'_ Code| code.rows(code.line(place.line?)?).next().filter(|row| is_in_a_state(code, row));
            let (code, row) = self.codes_named(place).find_map(|code| Some((code, row(code)?)))?;
            match code.plain[row.clone()].starts_with('[') {
                true => Block::at(code, place.line?, &[])?.items("type").pop(),
                false => {
                    code.find(pattern!(r"([\w.]+)\s*[=:{]"), row).into_iter().next().map(|[_, key]| code.text(key))
                }
            }
        };
        let mut names = Vec::new();
        for name in base.provenance.losses.iter().filter_map(name) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }

    /// Each definition of a state. The engines use the first, unless its number is below 0.
    pub fn definitions(&self, state: i32) -> impl Iterator<Item = (&Code, Range<usize>)> {
        self.states.get(&state).into_iter().flatten().map(|(place, lines)| (&self.codes[*place], lines.clone()))
    }

    pub fn head(&self, state: i32) -> Option<Block<'_>> {
        self.definitions(state).next().and_then(|(code, lines)| Block::head(code, lines))
    }

    pub fn controllers(&self, state: i32, kinds: &[&str]) -> Vec<Block<'_>> {
        self.definitions(state).take(1).flat_map(|(code, lines)| Block::controllers(code, lines, kinds)).collect()
    }

    /// Whether it is in a function of ZSS, which many states may call.
    pub fn is_in_a_function(&self, block: &Block<'_>) -> bool {
        let holds_it = |(place, lines): &(usize, Range<usize>)| {
            self.codes[*place].path == block.code.path && lines.contains(&block.range.start)
        };
        block.code.is_zss && !self.states.values().flatten().any(holds_it)
    }

    /// The numbers of the states and of the actions.
    pub fn numbers(&self) -> impl Iterator<Item = i32> {
        self.states.keys().chain(self.actions.keys()).copied()
    }

    /// The move of the fighter that `base` has become. A new move may have taken over its role.
    pub fn counterpart<'a>(&self, base: &BaseMove, character: &'a Character) -> Option<(MoveId, &'a Move)> {
        let is_it = |found: &&Move| self.item(&found.source) == Some(&base.item);
        let same = character.moves.get(base.id).filter(is_it).map(|found| (base.id, found));
        let is_usual = |role: &_| self.moves.with_role(*role).is_some_and(|(id, _)| id == base.id);
        let heir = base.made.role().filter(is_usual).and_then(|role| character.moves.with_role(role));
        heir.filter(|(_, found)| self.item(&found.source).is_none()).or(same)
    }

    /// The `Source::item`, if this conversion made it.
    pub fn item<'a>(&self, source: &'a Option<Source>) -> Option<&'a String> {
        source
            .as_ref()
            .filter(|source| source.from.eq_ignore_ascii_case(&self.baseline.from))
            .map(|source| &source.item)
    }

    /// The number of a sprite or a sound of the author's, and how many with that number come before it.
    pub fn authors_number(&self, source: &Option<Source>) -> Option<(Number, usize)> {
        let (_, spelled) = self.item(source)?.split_once(' ')?;
        let (spelled, count) = spelled.split_once('/').unwrap_or((spelled, "1"));
        let (group, number) = spelled.split_once(',')?;
        Some((Number(group.parse().ok()?, number.parse().ok()?), count.parse::<usize>().ok()?.checked_sub(1)?))
    }

    pub fn sprite_number(&self, character: &Character, id: PictureId) -> Number {
        match character.pictures.get(id).and_then(|picture| self.authors_number(&picture.source)) {
            Some((number, 0)) => number,
            _ => Number(
                i32::from(self.baseline.free_sprite_group) + i32::from(id.0 / GROUP_SIZE),
                (id.0 % GROUP_SIZE).into(),
            ),
        }
    }

    pub fn sound_number(&self, character: &Character, id: SoundId) -> Number {
        match character.sounds.get(id).and_then(|sound| self.authors_number(&sound.source)) {
            Some((number, 0)) => number,
            _ => Number(self.baseline.free_sound_group as i32, id.0.into()),
        }
    }
}
