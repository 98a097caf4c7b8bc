//! Keeps triggers such as `AnimElem = 3` with their elements, when elements before those come or go.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Patch;
use super::actions::Version;
use super::code::{Code, Edit, REDIRECTION, pattern};
use super::sources::Sources;

/// The states that run on every tick, and may ask about any move.
const BACKGROUND: [i32; 3] = [-3, -2, -1];

struct Renumberer<'a> {
    sources: &'a Sources,
    code: &'a Code,
    versions: Vec<&'a Version>,
    /// Whether the code only ever runs while the one version shows. If not, a new number must depend on the action.
    is_certain: bool,
}

impl Patch<'_> {
    pub fn renumber_triggers(&mut self) {
        let (sources, mut edits) = (self.sources, Vec::new());
        for amendment in self.review.patched() {
            let placements = self.placements(amendment).frames;
            let moved =
                |(edit, frame): &(Edit, usize)| Edit { text: placements[*frame].element.to_string(), ..edit.clone() };
            edits.extend(amendment.earlier_hits.iter().map(moved));
        }
        let renumbered: Vec<&Version> = self.versions.iter().filter(|version| version.is_renumbered()).collect();
        for state in renumbered.iter().flat_map(|version| &version.states).collect::<BTreeSet<_>>() {
            let Some((code, lines)) = sources.definitions(*state).next() else { continue };
            let versions: Vec<&Version> = renumbered.iter().copied().filter(|it| it.states.contains(state)).collect();
            let changes = sources.controllers(*state, &["changeanim"]);
            let chosen =
                changes.iter().map(|it| it.plain("value")).chain(sources.head(*state).map(|head| head.plain("anim")));
            let is_its_own = |value: &str| value == "anim" || value == versions[0].of.to_string();
            let shown = sources.baseline.moves.iter().flat_map(|base| &base.provenance.frames);
            let is_certain = chosen.flatten().all(is_its_own)
                && shown.filter(|it| it.state == Some(*state)).all(|it| it.action == versions[0].of);
            let renumberer = Renumberer { sources, code, versions, is_certain };
            edits.extend(renumberer.triggers(lines));
            for (element, value) in changes.iter().filter_map(|it| it.value("elem").zip(it.plain("value"))) {
                let named = renumberer
                    .versions
                    .iter()
                    .copied()
                    .filter(|it| value.parse().is_ok_and(|number: i32| number == it.of));
                let chosen = Renumberer { versions: named.collect(), is_certain: true, ..renumberer };
                edits.extend(if value == "anim" { &renumberer } else { &chosen }.number(element, false));
            }
        }
        for (code, lines) in
            BACKGROUND.iter().flat_map(|&state| sources.definitions(state)).filter(|_| !renumbered.is_empty())
        {
            for (_, section) in code.sections(lines) {
                let rows: Vec<Range<usize>> = code.rows(section).collect();
                let key = |row: &Range<usize>| code.plain[row.clone()].split('=').next().unwrap_or_default().trim();
                for row in rows.iter().filter(|row| code.plain[(*row).clone()].contains("animelem")) {
                    let beside = rows
                        .iter()
                        .filter(|it| *it == row || !code.is_zss && ["triggerall", key(row)].contains(&key(it)));
                    let numbers = beside.flat_map(|it| code.plain[it.clone()].split(|it: char| !it.is_ascii_digit()));
                    let numbers: BTreeSet<i32> = numbers.filter_map(|it| it.parse().ok()).collect();
                    let asked = renumbered
                        .iter()
                        .copied()
                        .filter(|it| numbers.contains(&it.of) || !it.states.is_disjoint(&numbers));
                    edits.extend(
                        Renumberer { sources, code, versions: asked.collect(), is_certain: false }
                            .triggers(row.clone()),
                    );
                }
            }
        }
        self.add_edits(edits);
    }
}

impl Renumberer<'_> {
    /// A new value for the number in `old`, unless it stays. `is_end` is for the last of a range of elements.
    fn number(&self, old: Range<usize>, is_end: bool) -> Option<Edit> {
        let element: usize = self.code.plain[old.clone()].parse::<u16>().ok()?.into();
        let now = |version: &&Version| {
            let number = if is_end {
                version.end(element)
            } else {
                version.start(element, self.sources.actions.get(&version.of)?)
            };
            (number != element).then_some((version.number, number))
        };
        let changed: Vec<(i32, usize)> = self.versions.iter().filter_map(now).collect();
        let either = |others, (action, number): &(i32, usize)| format!("ifelse(Anim = {action}, {number}, {others})");
        let (_, first) = changed.first()?;
        Some(self.code.replace(
            old,
            if self.is_certain { first.to_string() } else { changed.iter().fold(element.to_string(), either) },
        ))
    }

    fn triggers(&self, within: Range<usize>) -> Vec<Edit> {
        let (code, mut edits) = (self.code, Vec::new());
        let is_own =
            |all: &Range<usize>| !REDIRECTION.is_match(&code.plain[code.lines_around(all.clone()).start..all.start]);
        let begins = pattern!(r"\banimelem\s*([!<>]?=|[<>])\s*(\d+)(\s*,\s*([!<>]?=|[<>]))?");
        for [all, sign, number, clause, second_sign] in
            code.find::<5>(begins, within.clone()).into_iter().filter(|[all, ..]| is_own(all))
        {
            match self.number(number, false) {
                Some(edit) if self.is_certain => edits.push(edit),
                // This form takes only a plain number.
                Some(Edit { text, .. }) => {
                    let rest =
                        if clause.is_empty() { format!("{} 0", code.text(sign)) } else { code.text(second_sign) };
                    edits.push(code.replace(all, format!("AnimElemTime({text}) {rest}")));
                }
                None => {}
            }
        }
        let times = code.find(pattern!(r"\banimelemtime\s*\(\s*(\d+)\s*\)"), within.clone()).into_iter();
        edits.extend(times.filter(|[all, _]| is_own(all)).filter_map(|[_, number]| self.number(number, false)));
        let shows =
            pattern!(r"\banimelemno\s*\([^()]*\)\s*([!<>]?=|[<>])\s*(?:(\d+)|([\[(])\s*(\d+)\s*,\s*(\d+)\s*([\])]))");
        for [_, sign, only, opening, low, high, closing] in
            code.find::<7>(shows, within).into_iter().filter(|[all, ..]| is_own(all))
        {
            let is = |range: Range<usize>, texts: &[&str]| texts.contains(&&code.plain[range]);
            let bounds = [(only, is(sign, &[">", "<="])), (low, is(opening, &["("])), (high, is(closing, &["]"]))];
            edits.extend(bounds.into_iter().filter_map(|(number, is_end)| self.number(number, is_end)));
        }
        edits
    }
}
