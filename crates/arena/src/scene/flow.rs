//! The order of events: variables, conditions and loops.

use vscc_core::scene::{Answer, Event, Expression, Fact, Scene, Values};
use vscc_core::{Character, Problem, Site};

/// The most work that loops may do between two waits. Each term evaluated counts 1, and each event `EVENT_WORK`.
const MOST_WORK: usize = 20_000_000;
const EVENT_WORK: usize = 4;
/// A transcript may be this much longer than its scene, which only loops can make it.
const MOST_REPEATED_LINES: usize = 100_000;

/// What a scene can ask about the match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    /// The fighter's and the opponent's.
    pub names: [String; 2],
    pub lives: [u32; 2],
    pub full_life: u32,
    pub round: u32,
    /// Without a seed, `random` always gives 1.
    pub seed: Option<u64>,
}

impl Facts {
    /// As they are before the first blow.
    pub fn fresh(fighters: [&Character; 2]) -> Self {
        let (names, lives) = (fighters.map(|it| it.name.clone()), fighters.map(|it| it.life));
        Self { names, lives, full_life: lives[0], round: 1, seed: None }
    }

    fn number(&self, fact: Fact) -> i32 {
        let number = match fact {
            Fact::Life => self.lives[0],
            Fact::OpponentLife => self.lives[1],
            Fact::FullLife => self.full_life,
            Fact::Round => self.round,
        };
        number.try_into().unwrap_or(i32::MAX)
    }
}

/// A loop that had to be stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runaway {
    /// The line and column of its `while`.
    place: (usize, usize),
    waits: bool,
}

impl Runaway {
    pub fn in_file(self, file: &str) -> Problem {
        let (cause, remedy) = match self.waits {
            false => {
                ("this loop never waits, so it was stopped", "put a say or a wait in it, or make its condition fail")
            }
            true => (
                "this loop never ends when each first choice is taken, so it was stopped",
                "play the scene on screen, or put the option that leaves the loop first",
            ),
        };
        Problem::new(file, cause, remedy).at(Site::Column { line: self.place.0, column: self.place.1 })
    }
}

#[derive(Clone, Debug)]
pub(super) struct Flow {
    next: usize,
    pub values: Values,
    /// The work done since the scene last waited.
    work: usize,
    /// The `while` of the outermost loop that has gone round lately.
    looping: Option<usize>,
}

impl Flow {
    pub fn new(scene: &Scene, facts: &Facts) -> Self {
        let names = facts.names.each_ref().map(String::as_str);
        let values = Values::new(scene.variables, names, |fact| facts.number(fact), facts.seed);
        Self { next: 0, values, work: 0, looping: None }
    }

    pub fn rest(&mut self) {
        self.work = 0;
    }

    pub fn go_to(&mut self, event: usize) {
        self.next = event;
    }

    pub fn evaluate(&mut self, expression: &Expression) -> i32 {
        self.work += expression.terms();
        self.values.evaluate(expression)
    }

    /// The next event that is not control flow, or None at the end.
    pub fn next<'a>(&mut self, scene: &'a Scene) -> Result<Option<&'a Event>, Runaway> {
        while let Some(event) = scene.events.get(self.next) {
            self.next += 1;
            self.work += EVENT_WORK;
            match event {
                Event::Set(variable, value) => {
                    let value = self.evaluate(value);
                    self.values.set(*variable, value);
                }
                Event::If { condition, skip_to } if self.evaluate(condition) == 0 => self.next = *skip_to,
                Event::If { .. } => {}
                Event::Jump(to) => {
                    if std::mem::replace(&mut self.next, *to) > *to {
                        self.go_round(scene, *to)?;
                    }
                }
                Event::Stop => self.next = scene.events.len(),
                _ => return Ok(Some(event)),
            }
        }
        Ok(None)
    }

    /// The answers whose conditions hold. If there are none, the scene goes on at `skip_to`.
    pub fn offer<'a>(&mut self, answers: &'a [Answer], skip_to: usize) -> Vec<&'a Answer> {
        self.next = skip_to;
        answers.iter().filter(|answer| answer.condition.as_ref().is_none_or(|it| self.evaluate(it) != 0)).collect()
    }

    /// Stops the scene after too much work. An inner loop may be ending each time, so the error names the outermost
    /// loop that repeated during the second half of that work.
    fn go_round(&mut self, scene: &Scene, start: usize) -> Result<(), Runaway> {
        let outermost = self.looping.filter(|_| self.work > MOST_WORK / 2).map_or(start, |other| other.min(start));
        self.looping = Some(outermost);
        if self.work > MOST_WORK { Err(self.runaway(scene, false)) } else { Ok(()) }
    }

    fn runaway(&self, scene: &Scene, waits: bool) -> Runaway {
        Runaway { place: scene.places[self.looping.unwrap_or(0)], waits }
    }
}

/// Gives each line as `WHO: text`, or the text alone for the narrator, taking the first answer of every choice.
pub fn transcript(scene: &Scene, facts: &Facts, mut print: impl FnMut(String)) -> Result<(), Runaway> {
    let mut flow = Flow::new(scene, facts);
    let (mut lines, mut waits) = (0_usize, false);
    // Coming back to the same line with the same variables proves an endless loop, after only a few turns of it.
    let mut earlier = None;
    while let Some(event) = flow.next(scene).map_err(|runaway| Runaway { waits, ..runaway })? {
        waits |= event.may_wait() && flow.work > MOST_WORK / 2;
        match event {
            Event::Say(speech) => {
                let is_repeat =
                    earlier.as_ref().is_some_and(|(next, values)| (*next, values) == (flow.next, &flow.values));
                lines += 1;
                if is_repeat || lines > scene.events.len() + MOST_REPEATED_LINES {
                    return Err(flow.runaway(scene, true));
                } else if lines.is_power_of_two() {
                    earlier = Some((flow.next, flow.values.clone()));
                }
                let text = speech.plain(&flow.values);
                flow.work += text.len();
                print(speech.speaker.name(&flow.values).map_or(text.clone(), |who| format!("{who}: {text}")));
            }
            Event::Choice { answers, skip_to } => {
                flow.offer(answers, *skip_to).first().into_iter().for_each(|first| flow.go_to(first.start));
            }
            _ => {}
        }
    }
    Ok(())
}
