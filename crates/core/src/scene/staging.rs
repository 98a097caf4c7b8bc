//! The lines that put things on the screen, play sounds and wait.

use super::assets::COLOURS;
use super::expression::FIGHTERS;
use super::parser::Parser;
use super::words::{Parsed, Words, folded, is_any, keywords, look_up, quoted};
use super::{Actor, Afterwards, Animation, Event, Expression, Layer};
use crate::step::Facing;
use crate::{Percent, SoundId, Ticks};

const FADE: Ticks = Ticks(30);
const FLASH: Ticks = Ticks(12);
const SHAKE: Ticks = Ticks(20);
/// The most named pictures in a scene. Each is drawn on every tick, so this bounds the work.
const MOST_EXTRAS: usize = 256;

/// In hundredths of the screen's width.
pub const LEFT: i32 = 28;
pub const MIDDLE: i32 = 50;
pub const RIGHT: i32 = 72;
const PLACES: [(&str, i32); 5] =
    [("left", LEFT), ("middle", MIDDLE), ("centre", MIDDLE), ("center", MIDDLE), ("right", RIGHT)];
const FACINGS: [(&str, Facing); 2] = [("left", Facing::Left), ("right", Facing::Right)];
const ENDINGS: [(&str, Afterwards); 2] = [("hold", Afterwards::Hold), ("loop", Afterwards::Loop)];
const LAYERS: [(&str, Layer); 3] = [("all", Layer::All), ("background", Layer::Background), ("music", Layer::Music)];
const SHOW_WORDS: [&str; 3] = ["as", "at", "facing"];

impl Parser<'_> {
    pub(super) fn show(&mut self, words: &mut Words, form: &str) -> Parsed<Event> {
        if words.eat("box") {
            return Ok(Event::DialogueBox(true));
        }
        let (mut at, mut facing, mut picture) = (None, None, None);
        let (before, known) = (*words, self.find_actor(words));
        let name = if known.is_some() { before.peek() } else { required(words, &SHOW_WORDS, "who to show", form)? };
        loop {
            if words.eat("as") {
                let file = required(words, &SHOW_WORDS, "the picture's name", form)?;
                picture = Some(self.assets.picture(*words, file));
            } else if words.eat("facing") {
                facing = Some(words.one_of(&FACINGS).ok_or_else(|| words.expected("left or right", form))?);
            } else if words.eat("at") || words.at_number() || look_up(&PLACES, words.peek()).is_some() {
                at = Some(self.place(words, form)?);
            } else {
                break;
            }
        }
        let actor = match (known, &picture) {
            (Some(Actor::Me | Actor::Opponent), Some(_)) => {
                let cause = "a fighter shows its moves, not a picture";
                return Err(before.mistake(name, cause, "use play, or another name"));
            }
            (Some(actor), _) => actor,
            (None, None) => return Err(self.unknown_actor(before, name)),
            (None, Some(_)) if self.extras.len() == MOST_EXTRAS => {
                let cause = format_args!("a scene holds at most {MOST_EXTRAS} pictures with names");
                return Err(before.mistake(name, cause, "use an earlier name again"));
            }
            // Register the name even if its picture is missing, so that later lines that use it are not reported too.
            (None, Some(_)) => {
                self.extras.insert(folded(name), self.scene.extras.len());
                self.scene.extras.push(picture.clone().and_then(Result::ok).unwrap_or(crate::PictureId(0)));
                Actor::Extra(self.scene.extras.len() - 1)
            }
        };
        Ok(Event::Show { actor, at, facing, picture: picture.transpose()? })
    }

    pub(super) fn hide(&mut self, words: &mut Words, form: &str) -> Parsed<Event> {
        if words.eat("box") { Ok(Event::DialogueBox(false)) } else { self.actor(words, form).map(Event::Hide) }
    }

    pub(super) fn play(&mut self, words: &mut Words, queued: bool, form: &str) -> Parsed<Event> {
        let before = *words;
        if is_any(words.peek(), &["music", "sound"]) {
            let remedy = format_args!("begin the line with {}, and no play", words.peek());
            return Err(words.mistake(words.peek(), "play is for moves", remedy));
        }
        let actor = self.actor(words, form)?;
        if matches!(actor, Actor::Extra(_)) {
            let remedy = "change its picture, like this: show Judge as angry.png";
            return Err(before.mistake(before.peek(), "only me and opponent have moves", remedy));
        }
        let (own, mut name) = (actor == Actor::Me, required(words, &[], "the move's name", form)?);
        let mut then = words.one_of(&ENDINGS);
        // A move may itself be called "Air Loop".
        if let Some((shorter, last)) = name.rsplit_once(' ').filter(|_| then.is_none())
            && let Some(ending) = look_up(&ENDINGS, last)
            && self.assets.find_motion(name, own).is_none()
        {
            (name, then) = (shorter.trim_end_matches([' ', ',']), Some(ending));
        }
        let animation =
            Animation { of: self.assets.motion(*words, name, own)?, then: then.unwrap_or(Afterwards::Stand) };
        Ok(Event::Play { actor, animation, queued })
    }

    pub(super) fn background(&mut self, words: &mut Words, form: &str) -> Parsed<Event> {
        let name = required(words, &[], "a picture, stage or colour", form)?;
        self.assets.background(*words, name).map(Event::Background)
    }

    pub(super) fn sound(&mut self, words: &mut Words, form: &str) -> Parsed<SoundId> {
        let name = required(words, &[], "the sound's name", form)?;
        self.assets.sound(*words, name)
    }

    pub(super) fn sound_or_off(&mut self, words: &mut Words, form: &str) -> Parsed<Option<SoundId>> {
        let mut ahead = *words;
        if ahead.eat("off") && ahead.is_over() {
            *words = ahead;
            return Ok(None);
        }
        self.sound(words, form).map(Some)
    }

    pub(super) fn fade(&mut self, words: &mut Words, form: &str) -> Parsed<Event> {
        const WAYS: [(&str, bool); 2] = [("in", true), ("out", false)];
        let (before, early) = (*words, words.one_of(&WAYS));
        let layer = match words.one_of(&LAYERS) {
            Some(layer) => layer,
            None if words.is_over() || words.at_number() || is_any(words.peek(), &["over", "for"]) => Layer::All,
            None if early.is_some() => Layer::Actor(self.actor(words, form)?),
            None => self.find_actor(words).map_or(Layer::All, Layer::Actor),
        };
        let appearing = early.or_else(|| words.one_of(&WAYS)).ok_or_else(|| before.expected("in or out", form))?;
        Ok(Event::Fade { layer, appearing, over: words.time()?.unwrap_or(FADE) })
    }

    pub(super) fn wait(&mut self, words: &mut Words, form: &str) -> Parsed<Event> {
        words.eat("for");
        if words.is_over() || words.eat("key") {
            Ok(Event::WaitForKey)
        } else if let Some(ticks) = words.time()? {
            Ok(Event::Delay(Expression::number(ticks.0.into())))
        } else if let Some(actor) = self.find_actor(words) {
            Ok(Event::WaitFor(actor))
        } else if words.peek().is_empty() {
            Err(words.expected("a time", form))
        } else {
            Expression::parse(words, &mut self.variables).map(Event::Delay)
        }
    }

    fn place(&mut self, words: &mut Words, form: &str) -> Parsed<Expression> {
        let (before, word) = (*words, words.word());
        match look_up(&PLACES, word).or_else(|| word.trim_end_matches('%').parse().ok()) {
            Some(place) => Ok(Expression::number(place)),
            None if word.starts_with(char::is_alphabetic) => {
                self.variables.read(before, word).map(Expression::variable)
            }
            None => Err(before.expected("left, middle, right or a number from 0 to 100", form)),
        }
    }

    /// Takes the name of someone known, which may be several words or in quotes.
    fn find_actor(&self, words: &mut Words) -> Option<Actor> {
        const MOST_WORDS: usize = 6;
        if let Some(fighter) = words.one_of(&FIGHTERS) {
            return Some(fighter);
        }
        let known = |name: &str| match self.extras.get(&folded(name)) {
            Some(&number) => Some(Actor::Extra(number)),
            None => (!name.is_empty() && self.is_own_name(name)).then_some(Actor::Me),
        };
        let (all, mut ahead) = (words.rest(), *words);
        if let Ok(Some(name)) = ahead.in_quotes() {
            return known(name).inspect(|_| *words = ahead);
        }
        let longer = (0..MOST_WORDS).filter_map(|_| {
            let word = ahead.word();
            known(&all[..super::words::offset(all, word) + word.len()]).map(|actor| (actor, ahead))
        });
        longer.last().map(|(actor, after)| {
            *words = after;
            actor
        })
    }

    fn actor(&self, words: &mut Words, form: &str) -> Parsed<Actor> {
        self.find_actor(words).ok_or_else(|| match words.peek() {
            "" => words.expected("me, opponent or a name", form),
            name => self.unknown_actor(*words, name),
        })
    }

    fn unknown_actor(&self, words: Words, name: &str) -> Box<super::Mistake> {
        let cause = format_args!("nobody called {} is in the scene", quoted(name));
        let remedy = "write me or opponent, or give the name a picture first, like this: show Judge as judge.png";
        let mut known: Vec<&str> = self.extras.keys().map(String::as_str).chain(keywords(&FIGHTERS)).collect();
        known.sort_unstable();
        words.mistake(name, cause, remedy).suggesting(name, known).into()
    }
}

pub(super) fn volume(words: &mut Words, form: &str) -> Parsed<Event> {
    let before = *words;
    let level = words.word().trim_end_matches('%').parse().ok().map(Percent).filter(|level| *level <= Percent::FULL);
    let level = level.ok_or_else(|| before.expected("a number from 0 to 100", form))?;
    Ok(Event::Volume { level, over: words.time()?.unwrap_or(Ticks(0)) })
}

pub(super) fn flash(words: &mut Words) -> Parsed<Event> {
    let (_, white) = COLOURS[0];
    Ok(Event::Flash { colour: words.one_of(&COLOURS).unwrap_or(white), over: words.time()?.unwrap_or(FLASH) })
}

pub(super) fn shake(words: &mut Words) -> Parsed<Event> {
    words.eat("screen");
    Ok(Event::Shake(words.time()?.unwrap_or(SHAKE)))
}

pub(super) fn black(words: &mut Words) -> Event {
    words.eat("screen");
    Event::Black(words.one_of(&[("on", true), ("off", false)]).unwrap_or(true))
}

fn required<'a>(words: &mut Words<'a>, stops: &[&str], wanted: &str, form: &str) -> Parsed<&'a str> {
    let before = *words;
    Some(words.name(stops)?).filter(|name| !name.is_empty()).ok_or_else(|| before.expected(wanted, form))
}
