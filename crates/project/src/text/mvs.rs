//! Reading .MVS.

use rayon::prelude::*;
use serde::Deserialize;
use toml::Spanned;
use vscc_core::limits::{LimitReached, MAX_FRAMES, MAX_ITEMS};
use vscc_core::*;

use super::values::{Count, Is, Parsed, Spelled, Within, all, given};
use super::{Text, Version};

/// The TOML reader needs some forty times a text's size in memory, so it gets about this much at a time.
const PIECE_BYTES: usize = 16 << 10;
const MOVE_HEADER: &str = "[[move]]";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct MvsFile {
    version: Version,
    #[serde(rename = "move")]
    moves: Vec<MoveRecord>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a move under [[move]]")]
struct MoveRecord {
    id: Spanned<u32>,
    role: Option<Is<Role>>,
    inputs: Option<Spanned<Vec<Parsed<Input>>>>,
    environments: Option<Vec<Is<Environment>>>,
    rank: Option<Is<Rank>>,
    meter_cost: Option<u16>,
    meter_gain: Option<u16>,
    friction: Option<u8>,
    lifetime: Option<u16>,
    adjustment: Option<i32>,
    damage: Option<Spanned<u32>>,
    #[serde(rename = "loop")]
    looping: Option<Spanned<Is<Loop>>>,
    next: Option<Spanned<u32>>,
    on_hit: Option<Spanned<u32>>,
    source: Option<Is<Source>>,
    amended: Option<bool>,
    pinned: Option<bool>,
    flags: Option<Vec<String>>,
    frames: Option<Vec<FrameRecord>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a loop such as { first = 0, last = 2, times = 3 }")]
pub struct LoopRecord {
    first: u32,
    last: u32,
    times: Option<Count>,
    repeat: Option<Is<Repeat>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a frame such as { picture = 0, ticks = 4 }")]
struct FrameRecord {
    picture: Option<u16>,
    ticks: Option<Count>,
    sound: Option<u16>,
    flip: bool,
    flip_vertical: bool,
    turn: bool,
    opacity: Option<Within<0, 100>>,
    offset: Option<Is<Point>>,
    zero_x: bool,
    zero_y: bool,
    speed_change: Option<Is<Velocity>>,
    shift: Option<Is<Point>>,
    targets: Vec<Is<Rect>>,
    attacks: Option<Vec<Is<Rect>>>,
    blocks: Option<Spanned<Vec<Is<Rect>>>>,
    grabs: Option<Spanned<Vec<Is<Rect>>>>,
    new_hit: bool,
    hit: Option<HitRecord>,
    cancel: bool,
    spawn: Option<SpawnRecord>,
    hold: Option<Is<Point>>,
    ends_move: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a hit such as { weight = \"heavy\" }")]
struct HitRecord {
    share: Option<u16>,
    impact: Option<Is<Velocity>>,
    knocks_down: bool,
    weight: Option<Is<Weight>>,
    hit_stun: Option<u16>,
    block_stun: Option<u16>,
    freeze: Option<u16>,
    hit_sound: Option<u16>,
    block_sound: Option<u16>,
    guard: Option<Is<Guard>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a spawn such as { move = 20, offset = [30, 60] }")]
struct SpawnRecord {
    #[serde(rename = "move")]
    projectile: Spanned<u32>,
    offset: Option<Is<Point>>,
}

impl Spelled for Loop {
    type Spelling = LoopRecord;

    fn from_spelling(record: LoopRecord) -> Result<Self, String> {
        let repeat = match (record.times, record.repeat) {
            (Some(Within(times)), None) => Repeat::Times(times as u16),
            (None, Some(Is(repeat))) => repeat,
            _ => return Err("a loop needs either times or repeat; give one of them".into()),
        };
        Ok(Self { first: record.first as usize, last: record.last as usize, repeat })
    }
}

/// The error is the offset of a second kind of box.
impl TryFrom<FrameRecord> for Frame {
    type Error = usize;

    fn try_from(record: FrameRecord) -> Result<Self, usize> {
        let (contact, boxes) = match (record.attacks, record.blocks, record.grabs) {
            (attacks, None, None) => (Contact::Attack, attacks.unwrap_or_default()),
            (None, Some(blocks), None) => (Contact::Block, blocks.into_inner()),
            (None, None, Some(grabs)) => (Contact::Grab, grabs.into_inner()),
            (_, Some(second), _) | (.., Some(second)) => return Err(second.span().start),
        };
        let usual = Self::default();
        Ok(Self {
            picture: record.picture.map(PictureId),
            ticks: record.ticks.map_or(usual.ticks, |Within(ticks)| Ticks(ticks as u16)),
            sound: record.sound.map(SoundId),
            flip: record.flip,
            flip_vertical: record.flip_vertical,
            turn: record.turn,
            opacity: record.opacity.map_or(usual.opacity, |Within(opacity)| Percent(opacity as u16)),
            offset: given(record.offset).unwrap_or_default(),
            zero_x: record.zero_x,
            zero_y: record.zero_y,
            speed_change: given(record.speed_change).unwrap_or_default(),
            shift: given(record.shift).unwrap_or_default(),
            targets: all(record.targets),
            contact,
            boxes: all(boxes),
            new_hit: record.new_hit,
            hit: record.hit.map(Hit::from),
            cancel: record.cancel,
            spawn: record.spawn.map(|spawn| Spawn {
                projectile: MoveId(*spawn.projectile.get_ref()),
                offset: given(spawn.offset).unwrap_or_default(),
            }),
            hold: given(record.hold),
            ends_move: record.ends_move,
        })
    }
}

impl From<HitRecord> for Hit {
    fn from(record: HitRecord) -> Self {
        let usual = Self::default();
        Self {
            share: record.share.unwrap_or(usual.share),
            impact: given(record.impact).unwrap_or(usual.impact),
            knocks_down: record.knocks_down,
            weight: given(record.weight).unwrap_or_default(),
            hit_stun: record.hit_stun.map(Ticks),
            block_stun: record.block_stun.map(Ticks),
            freeze: record.freeze.map(Ticks),
            hit_sound: record.hit_sound.map(SoundId),
            block_sound: record.block_sound.map(SoundId),
            guard: given(record.guard),
        }
    }
}

/// A move's id, where the text gives it.
struct Mention {
    id: MoveId,
    offset: usize,
}

struct ReadMove {
    own: Mention,
    links: Vec<Mention>,
    found: Move,
}

/// The name of a move that .NAM does not name.
pub fn default_name(id: MoveId, role: Option<Role>) -> String {
    role.map_or_else(|| format!("Move {}", id.0), |role| role.title().to_owned())
}

impl MoveRecord {
    /// The record's spans count from byte `start` of the file.
    fn into_move(self, text: Text, start: usize) -> Result<ReadMove, Problem> {
        let mention = |id: &Spanned<u32>| Mention { id: MoveId(*id.get_ref()), offset: start + id.span().start };
        let both = |offset: usize, keys: &str| text.problem(start + offset, format!("it has {keys}"), "keep one");
        let own = mention(&self.id);
        let role = given(self.role);
        let trigger = match (role, self.inputs) {
            (Some(role), None) => Trigger::System(role),
            (Some(_), Some(inputs)) => return Err(both(inputs.span().start, "both a role and inputs")),
            (None, inputs) => {
                Trigger::Player(inputs.into_iter().flat_map(Spanned::into_inner).map(|Parsed(input)| input).collect())
            }
        };
        let damage = match (self.adjustment, self.damage) {
            (adjustment, None) => Damage::Adjusted(adjustment.unwrap_or(0)),
            (None, Some(damage)) => Damage::Pinned(damage.into_inner()),
            (Some(_), Some(damage)) => return Err(both(damage.span().start, "both damage and an adjustment")),
        };
        let mut links: Vec<Mention> = self.next.iter().chain(&self.on_hit).map(mention).collect();
        let mut frames = Vec::with_capacity(self.frames.as_ref().map_or(0, Vec::len));
        for record in self.frames.into_iter().flatten() {
            links.extend(record.spawn.as_ref().map(|spawn| mention(&spawn.projectile)));
            frames.push(
                Frame::try_from(record).map_err(|offset| both(offset, "more than one of attacks, blocks and grabs"))?,
            );
        }
        if let Some(looping) = self.looping.as_ref().filter(|it| !valid::loop_fits(it.get_ref().0, frames.len())) {
            let cause = format_args!("the loop does not lie within the move's {} frames", frames.len());
            return Err(text.problem(
                start + looping.span().start,
                cause,
                "count from 0, with first no later than last",
            ));
        }
        let found = Move {
            name: default_name(own.id, role),
            trigger,
            environments: self.environments.map_or(Environment::STAND, |listed| all(listed).into_iter().collect()),
            frames,
            looping: given(self.looping.map(Spanned::into_inner)),
            next: self.next.map(|id| MoveId(id.into_inner())),
            on_hit: self.on_hit.map(|id| MoveId(id.into_inner())),
            rank: given(self.rank).unwrap_or_default(),
            meter_cost: self.meter_cost.unwrap_or(0),
            meter_gain: self.meter_gain.unwrap_or(0),
            friction: Friction(self.friction.unwrap_or(0)),
            lifetime: self.lifetime.map_or(Move::DEFAULT_LIFETIME, Ticks),
            damage,
            source: given(self.source),
            amended: self.amended.unwrap_or(false),
            pinned: self.pinned.unwrap_or(false),
            flags: self.flags.unwrap_or_default(),
        };
        Ok(ReadMove { own, links, found })
    }
}

/// Cuts the file before moves, into pieces that are each whole TOML. It also refuses what is plainly past a limit.
fn pieces<'a>(text: Text<'a>) -> Result<Vec<(usize, &'a str)>, Problem> {
    let can_cut = text.can_be_cut();
    let (mut pieces, mut start, mut offset) = (Vec::new(), 0, 0);
    let (mut moves, mut frames) = (0, 0);
    for line in text.text.split_inclusive('\n').filter(|_| can_cut) {
        let words = line.trim_ascii_start();
        frames += usize::from(words.starts_with('{'));
        if words.starts_with(MOVE_HEADER) {
            moves += 1;
            if offset - start >= PIECE_BYTES {
                pieces.push((start, &text.text[start..offset]));
                start = offset;
            }
        }
        offset += line.len();
    }
    within_limits(text, moves, frames)?;
    pieces.push((start, &text.text[start..]));
    Ok(pieces)
}

fn within_limits(text: Text, moves: usize, frames: usize) -> Result<(), Problem> {
    match (moves > MAX_ITEMS, frames > MAX_FRAMES) {
        (true, _) => Err(Problem::of(text.file, LimitReached { what: "moves", limit: MAX_ITEMS })),
        (_, true) => Err(Problem::of(text.file, LimitReached { what: "frames", limit: MAX_FRAMES })),
        _ => Ok(()),
    }
}

fn read_piece(text: Text, (start, piece): (usize, &str)) -> Result<Vec<ReadMove>, Problem> {
    let mvs: MvsFile = match start {
        0 => text.parse_head(piece, |mvs: &MvsFile| &mvs.version)?,
        _ => text.parse(piece, start)?,
    };
    mvs.moves.into_iter().map(|record| record.into_move(text, start)).collect()
}

pub fn read(text: Text, character: &mut Character) -> Result<(), Problem> {
    let pieces: Vec<_> = pieces(text)?.into_par_iter().map(|piece| read_piece(text, piece)).collect();
    let mut moves = Vec::new();
    for piece in pieces {
        moves.extend(piece?);
    }
    within_limits(text, moves.len(), moves.iter().map(|read| read.found.frames.len()).sum())?;
    moves.sort_by_key(|read| read.own.id);
    if let Some([_, second]) = moves.array_windows().find(|[a, b]| a.own.id == b.own.id) {
        let cause = format_args!("another move has the id {} too", second.own.id.0);
        return Err(text.problem(second.own.offset, cause, "give this one a number of its own"));
    }
    let is_known = |id: MoveId| moves.binary_search_by_key(&id, |read| read.own.id).is_ok();
    if let Some(link) = moves.iter().flat_map(|read| &read.links).find(|link| !is_known(link.id)) {
        let cause = format_args!("no move has the id {}", link.id.0);
        return Err(text.problem(link.offset, cause, "give the id of a move in this file"));
    }
    for read in moves {
        character.moves.set(read.own.id, read.found);
    }
    Ok(())
}
