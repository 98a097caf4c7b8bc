//! What each state controller does.

use std::rc::Rc;

use super::background::Run;
use super::{Counted, Events, Firing, MAX_CHANGES_IN_A_TICK, Machine, Value, Vector, is_common_state};
use crate::convert::wording::described;
use crate::read::air::Action;
use crate::read::cns::{Controller, Fields};
use crate::report::{Kind, Place, Report};

/// They change how things look, and nothing else.
const EFFECTS: [&str; 29] = [
    "afterimage",
    "afterimagetime",
    "allpalfx",
    "angleadd",
    "angledraw",
    "anglemul",
    "angleset",
    "appendtoclipboard",
    "bgpalfx",
    "clearclipboard",
    "displaytoclipboard",
    "envcolor",
    "envshake",
    "explod",
    "explodbindtime",
    "fallenvshake",
    "forcefeedback",
    "gamemakeanim",
    "makedust",
    "modifyexplod",
    "offset",
    "palfx",
    "remappal",
    "removeexplod",
    "screenbound",
    "sndpan",
    "sprpriority",
    "trans",
    "victoryquote",
];
/// A tick costs about as much as this many steps of evaluation.
const WORK_OF_A_TICK: u64 = 200;
const MAX_EXPLODS: usize = 64;

impl Controller {
    pub fn is_effect(&self) -> bool {
        EFFECTS.contains(&self.kind.as_str())
    }

    fn is_among(&self, others: &[&Self]) -> bool {
        others.iter().any(|other| std::ptr::eq(*other, self))
    }
}

enum Flow<'a> {
    Continue,
    ChangeTo(i32, &'a Place),
    Stop,
}

impl<'a> Machine<'a> {
    /// Runs one tick's controllers, and returns whether the move goes on.
    pub(super) fn run_controllers(&mut self, events: &mut Events<'a>) -> bool {
        self.script.count_work(WORK_OF_A_TICK);
        let (has_begun, in_match) = (self.age > 0, self.run_in_match());
        if self.entering.take().is_some_and(|state| !self.enter(state, events)) {
            return false;
        }
        let last_tick = std::mem::take(&mut self.fired_last_tick);
        // The input that starts a move is read after the rest of that code has run.
        let has_background = has_begun && self.parent.is_none() && self.struck_at.is_none();
        let mut background = has_background.then(|| self.background(in_match.unwrap_or(Run::Alone)));
        for _ in 0..MAX_CHANGES_IN_A_TICK {
            let always = background.take().map(|list| self.run_list(list, true, &last_tick, events));
            let flow = match (always, in_match, self.state) {
                (Some(flow @ Flow::ChangeTo(..)), ..) => flow,
                (_, _, None) => Flow::Continue,
                (_, Some(_), _) => self.run_list(self.own_shortlist(), false, &last_tick, events),
                (_, None, Some(state)) => self.run_list(state.controllers.iter(), false, &last_tick, events),
            };
            match flow {
                Flow::Continue => return true,
                Flow::ChangeTo(state, _) if self.enter(state, events) => {}
                Flow::ChangeTo(state, place) if !is_common_state(state) => {
                    events.notes.add(Kind::Missing, place, format!("state {state} is missing, so the move ends"));
                    return false;
                }
                Flow::ChangeTo(..) | Flow::Stop => return false,
            }
        }
        false
    }

    fn run_list(
        &mut self,
        list: impl Iterator<Item = &'a Controller>,
        is_background: bool,
        last_tick: &[&'a Controller],
        events: &mut Events<'a>,
    ) -> Flow<'a> {
        let (mut blocks, in_match, is_paused) = (Vec::new(), self.run_in_match().is_some(), self.is_in_hit_pause());
        for controller in list.filter(|controller| !is_paused || controller.ignores_hit_pause) {
            let (fires, persistent) = (self.fires_within(controller, &mut blocks), controller.persistent);
            if !fires.is_true() || !(is_background || self.takes_its_turn(Counted::Controller(controller), persistent))
            {
                continue;
            }
            if in_match {
                self.script.count_work(WORK_OF_A_TICK / 4);
                let is_done = controller.fields.get("redirectid").is_some() || self.run_in_company(controller, events);
                match (!is_done).then(|| self.run(controller, true, false, events, &mut Report::muted())) {
                    None | Some(Flow::Continue) => continue,
                    Some(flow) => return flow,
                }
            }
            if is_background && (controller.kind == "null" || self.set_variable(controller, fires.guessed).is_some()) {
                continue;
            }
            if is_background && fires.guessed && controller.kind != "attackmulset" {
                continue;
            }
            self.script.count_work(last_tick.len() as u64 + WORK_OF_A_TICK / 4);
            // A run of one-tick elements can each name the same controller, and each is a firing of its own.
            let is_new = !controller.is_among(last_tick) || self.time == 0 || self.fires_for_this_element(controller);
            self.fired_last_tick.push(controller);
            let mut notes = Report::default();
            let flow = self.run(controller, is_new, fires.guessed, events, &mut notes);
            if is_new {
                self.note_ignored_parameters(controller, &mut notes);
                if fires.guessed && !controller.is_effect() && !controller.kind.starts_with("var") {
                    let what = format!("{} depends on the match; here it always happens", described(controller));
                    notes.add(Kind::Condition, &controller.place, what);
                }
                events.fired.push(controller);
                events.notes.include(&notes);
            }
            if !matches!(flow, Flow::Continue) {
                return flow;
            }
        }
        Flow::Continue
    }

    /// As `fires`, but a ZSS block is tested only once. `blocks` are those that were around the controller before.
    fn fires_within(&mut self, controller: &Controller, blocks: &mut Vec<(u32, Value)>) -> Value {
        if controller.enclosing.is_empty() {
            return self.fires(controller);
        }
        let mut fires = Value::truth(true);
        for (depth, (block, condition)) in controller.enclosing.iter().zip(&controller.always).enumerate() {
            let sided = |holds: Value| if block.is_else { holds.unary("!") } else { holds };
            if blocks.get(depth).is_none_or(|(number, _)| *number != block.number) {
                let holds = sided(self.evaluate(condition));
                let runs = holds.is_true() && self.takes_its_turn(Counted::Block(block.number), block.persistent);
                blocks.truncate(depth);
                blocks.push((block.number, Value::truth(runs).guessed_if(holds.guessed)));
            }
            fires = Value::all([fires, sided(blocks[depth].1)]);
            if !fires.is_true() {
                return fires;
            }
        }
        Value::all([fires, Value::any(controller.groups.iter().map(|group| self.all_hold(group)))])
    }

    /// Counts a time that its triggers hold, and returns whether its `persistent` lets it run.
    fn takes_its_turn(&mut self, counted: Counted, persistent: u32) -> bool {
        if persistent == 1 {
            return true;
        }
        self.script.count_work(self.counted.len() as u64);
        let Some((_, times)) = self.counted.iter_mut().find(|(known, _)| *known == counted) else {
            self.counted.push((counted, 0));
            return true;
        };
        *times += 1;
        times.checked_rem(persistent) == Some(0)
    }

    /// Whether the group of triggers that fires now is `AnimElem = n`, which is true for one tick.
    fn fires_for_this_element(&self, controller: &Controller) -> bool {
        use crate::read::expr::Expr::{Binary, Integer, Trigger};
        let mut found = false;
        controller.walk(&mut |expr| {
            found |= matches!(expr, Binary("=", left, right) if **right == Integer(0)
                && matches!(&**left, Trigger(name, _) if name == "animelemtime") && self.evaluate(expr).is_true());
        });
        found
    }

    /// Enters a state. Returns false if it is missing or is a common state, which ends the move.
    fn enter(&mut self, number: i32, events: &mut Events<'a>) -> bool {
        let plays = self.parent.is_some() || !is_common_state(number) || self.run_in_match().is_some();
        let Some(state) = self.script.states.get(&number).filter(|_| plays) else { return false };
        let (fields, notes) = (&state.fields, &mut events.notes);
        (self.previous_state, self.state_number, self.state, self.time) = (self.state_number, number, Some(state), 0);
        self.counted.clear();
        let letter = |key, usual, old| fields.letter(key).map_or(usual, |new| if new == 'U' { old } else { new });
        self.stance = letter("type", 'S', self.stance);
        self.move_type = letter("movetype", 'I', self.move_type);
        self.physics = letter("physics", 'N', self.physics);
        let persists = |key| self.integer(fields, key, &mut Report::default()).is_some_and(|flag| flag != 0);
        let (hit_persists, contact_persists) = (persists("hitdefpersist"), persists("movehitpersist"));
        if !persists("hitcountpersist") {
            self.hit_count = 0;
        }
        if !hit_persists {
            (self.armed, self.blocks, self.parries_to, self.has_struck) = (None, false, None, false);
        }
        if !contact_persists && !hit_persists {
            self.contact_time = 0;
        }
        let juggle = self.integer(fields, "juggle", &mut Report::muted());
        self.player.juggle = juggle.unwrap_or(if self.move_type == 'A' { self.player.juggle } else { 0 });
        self.show(fields, "anim", notes);
        self.take_control(fields, "ctrl", notes);
        events.power += self.number(fields, "poweradd", notes).unwrap_or(0.0);
        let [x, y] = [0, 1].map(|index| self.item(fields, "velset", index, notes));
        self.set_speed(x, y, true, events);
        events.entered.push(state);
        true
    }

    fn show(&mut self, fields: &Fields, key: &str, notes: &mut Report) {
        if let Some(action) = self.action_named(fields, key, notes) {
            let element = self.integer(fields, "elem", notes).and_then(|n| usize::try_from(n).ok()?.checked_sub(1));
            self.action = Some(action);
            self.clock = element.and_then(|index| action.elements.get(index)).map_or(0, |element| element.start);
        }
    }

    fn take_control(&mut self, fields: &Fields, key: &str, notes: &mut Report) {
        self.control = self.integer(fields, key, notes).map_or(self.control, |flag| flag != 0);
    }

    fn set_speed(&mut self, x: Option<f64>, y: Option<f64>, is_new: bool, events: &mut Events<'a>) {
        self.velocity = Vector { x: x.unwrap_or(self.velocity.x), y: y.unwrap_or(self.velocity.y) };
        self.knows_speed = (self.knows_speed.0 || x.is_some(), self.knows_speed.1 || y.is_some());
        events.sets_x |= is_new && x.is_some();
        events.sets_y |= is_new && y.is_some();
    }

    fn count_explod(&mut self, explod: &Controller) {
        let (fields, quiet) = (&explod.fields, &mut Report::muted());
        if self.script.counts_explods
            && self.explods.len() < MAX_EXPLODS
            && let Some(id) = self.integer(fields, "id", quiet)
        {
            let once = self.action_named(fields, "anim", quiet).map_or(Some(1), Action::length).unwrap_or(-1);
            self.explods.push((id, self.integer(fields, "removetime", quiet).filter(|it| *it >= -1).unwrap_or(once)));
        }
    }

    pub(super) fn firing(&self, controller: &'a Controller) -> Firing<'a> {
        Firing { controller, machine: Rc::new(Self { armed: None, ..self.clone() }) }
    }

    fn run(
        &mut self,
        controller: &'a Controller,
        is_new: bool,
        guessed: bool,
        events: &mut Events<'a>,
        notes: &mut Report,
    ) -> Flow<'a> {
        let (fields, place) = (&controller.fields, &controller.place);
        match controller.kind.as_str() {
            _ if fields.get("redirectid").is_some() => {
                notes.add(Kind::Unsupported, place, format!("{} on another player is left out", described(controller)))
            }
            "changestate" | "selfstate" => {
                self.show(fields, "anim", notes);
                self.take_control(fields, "ctrl", notes);
                return self.integer(fields, "value", notes).map_or(Flow::Continue, |to| Flow::ChangeTo(to, place));
            }
            "destroyself" if self.parent.is_some() => return Flow::Stop,
            "changeanim" | "changeanim2" => self.show(fields, "value", notes),
            "ctrlset" => self.take_control(fields, "value", notes),
            "statetypeset" => {
                self.stance = fields.letter("statetype").or(fields.letter("value")).unwrap_or(self.stance);
                self.move_type = fields.letter("movetype").unwrap_or(self.move_type);
                self.physics = fields.letter("physics").unwrap_or(self.physics);
            }
            "varset" | "varadd" | "mapset" | "mapadd" => {
                events.counters.extend(self.count(controller, guessed).filter(|_| is_new))
            }
            "velset" | "veladd" | "velmul" | "gravity" | "posadd" | "posset" | "turn" => {
                self.run_motion(controller, is_new, events, notes);
            }
            "playsnd" if is_new => {
                events.sounds.extend(self.sound(fields, "value", true, notes).map(|own| (own, place)))
            }
            "poweradd" => events.power += self.number(fields, "value", notes).unwrap_or(0.0),
            "superpause" if is_new => {
                events.power += self.number(fields, "poweradd", notes).unwrap_or(0.0);
                events.sounds.extend(self.sound(fields, "sound", false, notes).map(|own| (own, place)));
                if fields.get("anim").is_some_and(|anim| anim.without_file_mark().0 == Some('S')) {
                    events.effects.push(self.firing(controller));
                }
                self.run_lasting(controller, events, notes);
            }
            "explod" if is_new => {
                self.count_explod(controller);
                events.effects.extend((!notes.is_muted).then(|| self.firing(controller)));
            }
            "envshake" if !is_new => {}
            "nothitby" | "hitby" | "hitoverride" | "playerpush" if self.parent.is_none() => {
                self.run_lasting(controller, events, notes)
            }
            "afterimage" | "afterimagetime" | "palfx" | "envshake" => self.run_lasting(controller, events, notes),
            "hitvelset" if self.struck_at.is_some() => {
                let given = |key| self.value_of(controller, key).filter(|flag| flag.is_true()).and(self.struck_at);
                self.set_speed(given("x").map(|speed| speed.x), given("y").map(|speed| speed.y), is_new, events);
            }
            "pause" if is_new => notes.add(Kind::Effect, place, "the freeze of a Pause"),
            "varrandom" => drop(self.roll_variable(controller)),
            "hitdef" if is_new || (self.is_spent && self.parent.is_some()) => {
                (self.armed, self.is_spent, self.blocks) =
                    (fields.letter("attr").map(|_| self.firing(controller)), false, false)
            }
            "reversaldef" => {
                self.blocks = fields.letter("reversal.attr").is_some();
                let state = self.integer(fields, "p1stateno", notes).filter(|_| self.blocks);
                (self.armed, self.parries_to) = (None, state);
            }
            "projectile" | "helper" if is_new => events.launches.push(self.firing(controller)),
            "movehitreset" => self.contact_time = 0,
            "attackmulset" => {
                self.attack = self.value_of(controller, "value").map_or(1.0, |value| value.number.max(0.0))
            }
            "varrangeset" => self.set_range(controller),
            "removeexplod" if self.script.counts_explods => {
                let id = self.value_of(controller, "id").map(Value::whole).filter(|id| *id >= 0);
                self.explods.retain(|(own, _)| id.is_some_and(|id| id != *own));
            }
            kind if kind.starts_with("target") => self.run_on_victim(controller, events, notes),
            "lifeadd" if self.move_type == 'H' => {
                events.victim_damage -= self.number(fields, "value", notes).unwrap_or(0.0)
            }
            "null" | "playsnd" | "pause" | "superpause" | "hitdef" | "projectile" | "helper" | "explod" => {}
            "width" => notes.add(Kind::Setting, place, "a body width for one move"),
            "assertspecial" | "stopsnd" => notes.add(Kind::Effect, place, controller.title()),
            _ if controller.is_effect() => notes.add(Kind::Effect, place, controller.title()),
            _ if notes.is_muted => {}
            _ => notes.add(Kind::Unsupported, place, format!("{} is left out", described(controller))),
        }
        Flow::Continue
    }

    fn run_motion(&mut self, controller: &Controller, is_new: bool, events: &mut Events<'a>, notes: &mut Report) {
        let [x, y] = ["x", "y"].map(|key| self.number(&controller.fields, key, notes));
        let (old, mut shift) = (self.velocity, Vector::default());
        match controller.kind.as_str() {
            "velset" => self.set_speed(x, y, is_new, events),
            "veladd" => self.velocity = Vector { x: old.x + x.unwrap_or(0.0), y: old.y + y.unwrap_or(0.0) },
            "velmul" => self.velocity = Vector { x: old.x * x.unwrap_or(1.0), y: old.y * y.unwrap_or(1.0) },
            "gravity" => self.velocity.y += self.script.gravity(),
            "posadd" => shift = Vector { x: x.unwrap_or(0.0) * self.facing, y: y.unwrap_or(0.0) },
            "posset" => {
                shift.y = y.map_or(0.0, |y| y - self.position.y);
                if x.is_some() {
                    notes.add(Kind::Unsupported, &controller.place, "PosSet x, a place on the stage, is left out");
                }
            }
            _ => {
                (self.facing, self.velocity.x, events.turns) = (-self.facing, -old.x, !events.turns);
                self.victim_faces_same_way ^= true;
            }
        }
        self.position = Vector { x: self.position.x + shift.x, y: self.position.y + shift.y };
        if is_new && !notes.is_muted {
            events.shift = Vector { x: events.shift.x + shift.x, y: events.shift.y + shift.y };
            // A controller that fires on every tick is a steady force, so it does not start a new frame.
            let mut later = self.clone();
            (later.time, later.clock) = (self.time + 1, self.clock.saturating_add(1));
            events.changes_speed |=
                self.velocity != old && controller.kind != "velset" && !later.fires(controller).is_true();
        }
    }

    fn run_on_victim(&mut self, controller: &Controller, events: &mut Events<'a>, notes: &mut Report) {
        let fields = &controller.fields;
        match controller.kind.as_str() {
            _ if !self.has_target => {}
            "targetbind" => {
                self.bound = Some((self.pair(fields, "pos", notes), self.integer(fields, "time", notes).unwrap_or(1)));
                self.bound.take_if(|(_, ticks)| *ticks == 0);
            }
            "targetlifeadd" => events.victim_damage -= self.number(fields, "value", notes).unwrap_or(0.0),
            "targetstate" => {
                events.victim_state = self.integer(fields, "value", notes);
                self.victim_state = events.victim_state.unwrap_or(self.victim_state);
            }
            "targetfacing" => {
                self.victim_faces_same_way = self.integer(fields, "value", notes).is_some_and(|way| way > 0)
            }
            "targetvelset" | "targetveladd" => {
                let [x, y] = ["x", "y"].map(|key| self.number(fields, key, notes).unwrap_or(0.0));
                events.victim_speed = Some(Vector { x, y });
            }
            "targetdrop" => self.bound = None,
            _ => notes.add(Kind::Unsupported, &controller.place, format!("{} is left out", described(controller))),
        }
    }
}
