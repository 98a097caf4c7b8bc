//! Finds the settings that can have no effect, and says why.

use vscc_core::limits::MAX_METER;
use vscc_core::{
    Branch, Character, Condition, Contact, Counter, CounterChange, Destination, Frame, Guard, Measure, Move, MoveId,
    Rank, When, rules,
};
use vscc_widgets::{Area, Colour, Label, Rect, Ui, icons};

use super::edits::Owner;
use super::links::{self, Link};
use super::{counters, sentences};

/// About one attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub owner: Owner,
    pub key: &'static str,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Notes(pub Vec<Note>);

impl Notes {
    fn add(&mut self, owner: Owner, key: &'static str, text: Option<impl Into<String>>) {
        self.0.extend(text.map(|text| Note { owner, key, text: text.into() }));
    }

    pub fn about(&self, owner: Owner, key: &str) -> Option<&str> {
        self.0.iter().find(|note| (note.owner, note.key) == (owner, key)).map(|note| &*note.text)
    }

    /// For a move, and one of its frames.
    pub fn of_move(character: &Character, id: MoveId, index: usize) -> Self {
        let mut notes = Self::default();
        let Some(shown) = character.moves.get(id) else { return notes };
        notes.add_for_move(character, id, shown);
        if let Some(frame) = shown.frames.get(index) {
            notes.add_for_frame(character, shown, index, frame);
            if frame.strikes() {
                notes.add_for_hit(character, shown, index, frame);
            }
        }
        notes
    }

    fn add_for_move(&mut self, character: &Character, id: MoveId, shown: &Move) {
        let mut add = |key, text: Option<String>| self.add(Owner::Move, key, text);
        for link in Link::all(shown) {
            let key = match link {
                Link::Branch(_) => "branches",
                Link::OnHit => "on_hit",
                Link::Next => "next",
                Link::Cancel => continue,
            };
            add(key, of_link(character, id, link));
        }
        let is_automatic_end = |from: &Move| from.links().any(|link| link == id);
        let is_reached = || {
            links::offering(character, id).next().is_some()
                || character.moves.iter().any(|(other, from)| other != id && is_automatic_end(from))
        };
        let unreached = "Only a branch can start it, and none leads here. Add one in Routes.";
        match shown.role() {
            Some(_) if shown.branch_only => add("branch_only", Some("The game starts a system move itself.".into())),
            _ => add("branch_only", (shown.branch_only && !is_reached()).then(|| unreached.into())),
        }
        let is_asked_for = |tag: &&String| {
            let mut branches = character.moves.iter().flat_map(|(_, from)| &from.branches);
            branches.any(|branch| matches!(&branch.to, Destination::Tag(asked) if asked.eq_ignore_ascii_case(tag)))
        };
        // The first step of a chain has a tag like the later ones, although nothing leads to it.
        let starts_chain = shown.branches.iter().any(|branch| matches!(branch.to, Destination::Tag(_)));
        let idle = shown.tags.iter().find(|tag| !starts_chain && !is_asked_for(tag));
        add("tags", idle.map(|tag| format!("No branch leads to the tag {tag} yet.")));
        add("conditions", of_move_conditions(character, id));
    }

    fn add_for_frame(&mut self, character: &Character, shown: &Move, index: usize, frame: &Frame) {
        let mut add = |key, is_idle: bool, text: &str| self.add(Owner::Frame, key, is_idle.then_some(text));
        let defences = [
            ("armour", frame.armour > 0),
            ("dodges_strikes", frame.dodges_strikes),
            ("dodges_throws", frame.dodges_throws),
            ("dodges_projectiles", frame.dodges_projectiles),
        ];
        for (key, is_on) in defences {
            add(key, is_on && frame.targets.is_empty(), "This frame has no target box, so nothing can hit it anyway.");
        }
        let dodges_all = frame.dodges_strikes && frame.dodges_projectiles;
        add("armour", frame.armour > 0 && dodges_all, "This frame dodges all that armour would absorb.");
        add("armour", frame.armour > 0 && shown.role().is_some(), "Armour does not work in a system move.");
        let looks = [
            ("blend", frame.blend != Default::default()),
            ("tint", frame.tint.is_some()),
            ("after_images", frame.after_images),
        ];
        for (key, is_on) in looks {
            add(key, is_on && frame.picture.is_none(), "This frame has no picture.");
        }
        add(
            "victim_pose",
            frame.victim_pose.is_some() && frame.hold.is_none(),
            "Nobody is held in this frame. Tick Hold.",
        );
        let can_grab = || shown.is_follow_up() || shown.frames.iter().any(|it| !it.boxes_of(Contact::Grab).is_empty());
        add("hold", frame.hold.is_some() && !can_grab(), "No frame of this move grabs, so there is nobody to hold.");
        add("ends_move", index >= played(shown), "An earlier frame ends the move, so this one is never played.");
        add("cancel", frame.cancel && shown.rank == Rank::Super, NO_HIGHER_RANK);
        for (place, effect) in frame.effects.iter().enumerate() {
            self.add(Owner::Effect(place), "move", of_effect(character, effect.shows));
        }
        for (place, change) in frame.counters.iter().enumerate() {
            self.add(Owner::Change(place), "counter", of_change(character, change));
        }
    }

    fn add_for_hit(&mut self, character: &Character, shown: &Move, index: usize, frame: &Frame) {
        let hit = shown.hit_of(index);
        let mut add = |key, is_idle: bool, text: &str| self.add(Owner::Hit, key, is_idle.then_some(text));
        add("unbreakable", hit.unbreakable && frame.contact != Contact::Grab, "This hit is no grab.");
        let never_broken = "Throw break is 0 in the fighter's settings, so no grab can be broken.";
        add("unbreakable", hit.unbreakable && character.throw_break.0 == 0, never_broken);
        let touches = hit.hits_grounded || hit.hits_airborne || hit.hits_lying;
        add("hits_grounded", !touches, "It hits nobody: neither on the ground, in the air, nor fallen.");
        let is_unblockable = || shown.guard_of(index, rules::build(character)) == Guard::Unblockable;
        add("block_spark", hit.block_spark.is_some() && is_unblockable(), "This hit cannot be blocked.");
        for (key, spark) in [("spark", hit.spark), ("block_spark", hit.block_spark)] {
            self.add(Owner::Hit, key, spark.and_then(|id| of_effect(character, id)));
        }
    }

    pub fn of_fighter(character: &Character) -> Self {
        let mut notes = Self::default();
        let mut add = |key, is_idle: bool, text: &str| notes.add(Owner::Fighter, key, is_idle.then_some(text));
        for (key, is_set) in
            [("air_jump_speed", character.air_jump_speed.is_some()), ("air_jump_height", character.air_jump_height > 0)]
        {
            add(key, is_set && character.air_jumps == 0, "Air jumps is 0, so the fighter never jumps in the air.");
        }
        let grabs = || character.frames().any(|frame| !frame.boxes_of(Contact::Grab).is_empty());
        add("throw_break", character.throw_break.0 > 0 && !grabs(), "The fighter has no throw to break yet.");
        notes
    }
}

const NO_HIGHER_RANK: &str = "No rank is higher than Super, so it cannot be cancelled.";

/// How many of its frames are ever played.
fn played(shown: &Move) -> usize {
    shown.frames.iter().position(|frame| frame.ends_move).map_or(shown.frames.len(), |last| last + 1)
}

fn of_effect(character: &Character, id: MoveId) -> Option<String> {
    let Some(shown) = character.moves.get(id) else { return Some("Its move was deleted.".into()) };
    (!shown.has_picture()).then(|| format!("{} has no picture to show.", shown.name))
}

fn unknown_counter(name: &str) -> String {
    format!("The fighter has no counter called {name}.")
}

fn of_change(character: &Character, change: &CounterChange) -> Option<String> {
    let Some(place) = character.counter(&change.counter) else { return Some(unknown_counter(&change.counter)) };
    let Counter { name, most, timer, .. } = &character.counters[place];
    match (change.set, change.add) {
        (None, 0) => Some("It neither sets nor adds.".into()),
        (Some(1), 0) if *timer => Some(format!("{name} is a timer, so 1 is over at once. 60 lasts a second.")),
        (Some(set), 0..) if set > *most => {
            Some(format!("{name} never goes above {most}. Raise its Most, under Counters."))
        }
        _ => None,
    }
}

fn is_changed(character: &Character, name: &str) -> bool {
    character.frames().flat_map(|frame| &frame.counters).any(|change| change.counter.eq_ignore_ascii_case(name))
}

pub fn of_counter(character: &Character, place: usize) -> Option<String> {
    let Counter { name, start, most, timer, gauge, damage_bonus } = character.counters.get(place)?;
    let is_asked_about = || character.moves.iter().any(|(_, found)| counters::is_asked_about(found, name));
    let text = match () {
        _ if character.counter(name) != Some(place) => "It has another's name, or is past the last that works.",
        _ if *most == 0 => "Most is 0, so it is always 0.",
        _ if start > most => "It starts at Most, as it never goes above that.",
        _ if *timer && *most == 1 => "A timer loses 1 a tick, so it is over at once. Raise Most.",
        _ if (!timer || *start == 0) && !is_changed(character, name) => "No frame changes it yet.",
        _ if !gauge && damage_bonus.0 == 0 && !is_asked_about() => "No condition asks about it yet.",
        _ => return None,
    };
    Some(text.into())
}

/// The highest value that a measure can have. The lowest is 0.
pub fn most_of(of: &Measure, character: &Character) -> i32 {
    match of {
        Measure::Meter => MAX_METER.into(),
        Measure::Life => 100,
        Measure::Chance => 99,
        Measure::Counter(name) => character.counter(name).map_or(0, |place| character.counters[place].most.into()),
        _ if sentences::is_yes_or_no(of) => 1,
        _ => i32::MAX,
    }
}

/// About one of several conditions that must all hold.
pub fn of_condition(character: &Character, all: &[Condition], condition: &Condition) -> Option<String> {
    let (most, words) = (most_of(&condition.of, character), sentences::condition(condition));
    if let Measure::Counter(name) = &condition.of {
        let Some(counter) = character.counter(name).map(|place| &character.counters[place]) else {
            return Some(unknown_counter(name));
        };
        if !counter.timer
            && !condition.holds_for(counter.start.min(counter.most).into())
            && !is_changed(character, name)
        {
            return Some(format!("No frame changes {name} yet."));
        }
    }
    // Each chance throws its own dice, so one never rules out another.
    let alike = || all.iter().filter(|other| other.of == condition.of && other.of != Measure::Chance);
    let around = |other: &Condition| [-1, 0, 1].map(|step| other.value.saturating_add(step).clamp(0, most));
    let values = || alike().chain([condition]).flat_map(around);
    match () {
        _ if !values().any(|value| condition.holds_for(value)) => Some(format!("It is never so that {words}.")),
        _ if values().all(|value| condition.holds_for(value)) => Some(format!("It is always so that {words}.")),
        _ if !values().any(|value| alike().all(|other| other.holds_for(value))) => {
            Some("Two of the conditions rule each other out.".into())
        }
        _ => None,
    }
}

fn of_conditions(character: &Character, all: &[Condition]) -> Option<String> {
    all.iter().find_map(|condition| of_condition(character, all, condition))
}

pub fn of_move_conditions(character: &Character, id: MoveId) -> Option<String> {
    let shown = character.moves.get(id).filter(|shown| !shown.conditions.is_empty())?;
    match shown.role() {
        None if shown.inputs().is_empty() => {
            Some("It has no input, so these are never asked. Put them on the branch that leads here.".into())
        }
        Some(role) if character.moves.iter().all(|(other, rival)| other == id || rival.role() != Some(role)) => {
            Some(format!("No other move has the role {}, so this one plays anyway.", role.title()))
        }
        _ => of_conditions(character, &shown.conditions),
    }
}

pub fn of_link(character: &Character, id: MoveId, link: Link) -> Option<String> {
    let from = character.moves.get(id)?;
    let branch = link.as_branch(from)?;
    match link {
        Link::Cancel => return (from.rank == Rank::Super).then(|| NO_HIGHER_RANK.into()),
        Link::Branch(_) if from.role().is_some() => return Some("A system move takes no branches.".into()),
        Link::Branch(_) if character.is_projectile(id) => return Some("A projectile takes no branches.".into()),
        _ => {}
    }
    let moment = of_moment(from, &branch).map(str::to_owned);
    moment.or_else(|| of_destination(character, from, &branch)).or_else(|| of_conditions(character, &branch.conditions))
}

fn of_moment(from: &Move, branch: &Branch) -> Option<&'static str> {
    let count = played(from);
    // After a loop, an early frame comes again once later ones have played.
    let last = branch.last.map_or(count, |last| last as usize).max(from.looping.map_or(0, |looping| looping.last));
    let so_far = || from.frames.iter().take(count.min(last.saturating_add(1)));
    Some(match branch.when {
        _ if branch.first as usize >= count => "Its frames begin after the move has ended.",
        _ if branch.last.is_some_and(|last| last < branch.first) => "Its last frame comes before its first.",
        When::Contact | When::Hit | When::Blocked if !from.frames.iter().any(Frame::strikes) => {
            "This move has no attack box, and a projectile's hits do not count."
        }
        When::Contact | When::Hit | When::Blocked if !so_far().any(Frame::strikes) => {
            "Its frames are over before the move attacks."
        }
        When::Defended if !so_far().any(links::defends) => "The move has no block box or armour by then.",
        When::Ended if !branch.is_automatic() => "The move is over by then. Tick At once, or choose earlier frames.",
        When::Ended if !branch.covers(count - 1) => "Its frames are over before the move ends.",
        _ => return None,
    })
}

fn of_destination(character: &Character, from: &Move, branch: &Branch) -> Option<String> {
    // An air move may play on after it lands, so only a move that stays on the ground rules any out.
    let is_in_reach =
        |into: &Move| !(into.inputs().is_empty() || into.is_air_only() && sentences::stays_on_the_ground(from));
    let offers_none = || !character.moves.iter().any(|(id, into)| branch.offers(id, into) && is_in_reach(into));
    match &branch.to {
        Destination::Move(id) => match character.moves.get(*id) {
            None => Some("The move that it led to was deleted.".into()),
            Some(into) if into.frames.is_empty() => Some(format!("{} has no frames.", into.name)),
            Some(into) if !branch.automatic && into.inputs().is_empty() => {
                Some(format!("{} has no input. Give it one, or tick At once.", into.name))
            }
            Some(into) if !branch.automatic && into.is_air_only() && sentences::stays_on_the_ground(from) => {
                Some(format!("{} starts only in the air, and this move never leaves the ground.", into.name))
            }
            Some(_) => None,
        },
        Destination::Rank(_) => offers_none().then(|| "No move that the player could start here has that rank.".into()),
        Destination::Tag(tag) => {
            offers_none().then(|| format!("No move that the player could start here has the tag {tag}."))
        }
        Destination::Jump | Destination::Control => None,
    }
}

/// Puts a warning sign at the end of a row, if there is a note, and gives the rest of the row.
pub fn sign<'a, A: Clone + 'a>(ui: &mut Ui<'a, A>, mut row: Rect, about: &str, note: Option<&str>) -> Rect {
    if let Some(note) = note {
        let sign =
            Area::new(format!("{about} note"), |canvas, place| canvas.icon_centred(icons::WARNING, place, Colour::RED));
        ui.add(row.cut_right(11), sign.value(note.to_owned()).help(note.to_owned()));
    }
    row
}

/// The note in full, as far as there is room.
pub fn label<'a>(note: &str) -> Label<'a> {
    Label::new(note.to_owned()).colour(Colour::RED).wrapped().elided().named("No effect").help(note.to_owned())
}
