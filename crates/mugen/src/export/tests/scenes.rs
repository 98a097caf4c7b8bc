//! A made-up fighter who has every technique, and scripted fights that show each one.
//!
//! The engine is slow to start, so one fighter has them all. A counter says which scene is on, and a move with an
//! input works only in its own scene.

use vscc_core::*;
use vscc_media::{Audio, Rgb};

use super::contents::{block, made_of};

/// The first counter.
const SCENE: &str = "Scene";
/// From the middle of the engine's screen to where its edge stops a fighter.
pub const WALL: i32 = 145;
pub const VOICES: u16 = 3;

/// One scripted fight between twins.
#[derive(Clone, Debug, Default)]
pub struct Fight {
    pub technique: &'static str,
    pub scene: u16,
    pub keys: [String; 2],
    pub from: [i32; 2],
    pub meter: u16,
    pub ticks: u32,
    pub has_walls: bool,
    /// Player 2 plays the first part, from the right.
    pub is_mirrored: bool,
    /// The second fighter comes down, or slides from a Helper's hit, by the engine's rules, so its path is not compared.
    pub drops_victim: bool,
    /// The engine does not count sparks, so this is for a fight with no hit.
    pub counts_effects: bool,
    /// A parry gives meter only in the arena.
    pub parries: bool,
    /// What must happen: the moves of the first fighter, and the life that each loses.
    pub moves: Vec<&'static str>,
    pub lost: [u32; 2],
}

impl Fight {
    fn against(&mut self, keys: &str) -> &mut Self {
        self.keys[1] = keys.into();
        self
    }

    fn apart(&mut self, distance: i32) -> &mut Self {
        self.from = [0, distance];
        self
    }

    fn far(&mut self) -> &mut Self {
        self.apart(400)
    }

    fn dropping(&mut self) -> &mut Self {
        self.drops_victim = true;
        self
    }
}

pub struct Scenes {
    pub character: Character,
    pub fights: Vec<Fight>,
    technique: &'static str,
    scene: u16,
}

/// 40 wide and 100 tall.
fn pose(ticks: u16) -> Frame {
    let targets = vec![Rect::new(-20, 0, 20, 100)];
    Frame { picture: Some(PictureId(0)), ticks: Ticks(ticks), targets, ..Frame::default() }
}

fn strike(ticks: u16, hit: Hit) -> Frame {
    Frame { boxes: vec![Rect::new(10, 50, 80, 80)], hit: Some(hit), ..pose(ticks) }
}

fn moving(x: i32, y: i32, ticks: u16) -> Frame {
    Frame { zero_x: true, speed_change: Velocity::new(x * 256, y * 256), ..pose(ticks) }
}

/// For 40 damage. It is named as its input, or else it has none.
fn made(name: &str, frames: Vec<Frame>) -> Move {
    let trigger = Trigger::Player(name.parse().into_iter().collect());
    Move { frames, damage: Damage::Pinned(40), ..Move::new(name, trigger) }
}

fn attack(name: &str, hit: Hit) -> Move {
    made(name, vec![pose(3), strike(4, hit), pose(9)])
}

fn punch(name: &str) -> Move {
    attack(name, Hit::default())
}

fn named(name: &str, found: Move) -> Move {
    Move { name: name.into(), ..found }
}

fn reacting(name: &str, reaction: Reaction, x: i32) -> Move {
    attack(name, Hit { reaction, impact: Velocity::new(x * 256, 0), ..Hit::default() })
}

fn throw(name: &str, hit: Hit) -> Move {
    let hold = Frame { hold: Some(Point::new(50, 10)), victim_pose: Some(VictimPose::UpsideDown), ..pose(20) };
    let grab = Frame { contact: Contact::Grab, ..strike(2, Hit { knocks_down: true, ..hit }) };
    made(name, vec![pose(3), grab, hold, pose(9)])
}

fn in_air(found: Move) -> Move {
    Move { environments: Environment::AIR, ..found }
}

fn on(when: When, to: Destination) -> Branch {
    Branch { when, ..Branch::to(to) }
}

fn at_once(when: When, to: MoveId) -> Branch {
    Branch { automatic: true, ..on(when, Destination::Move(to)) }
}

fn branching(from: Move, branches: impl IntoIterator<Item = Branch>) -> Move {
    Move { branches: branches.into_iter().collect(), ..from }
}

fn only_if(of: Measure, is: Comparison, value: i32, mut found: Move) -> Move {
    found.conditions.push(Condition::new(of, is, value));
    found
}

fn each_frame(mut found: Move, change: impl Fn(&mut Frame)) -> Move {
    found.frames.iter_mut().for_each(change);
    found
}

fn changing(name: &str, counter: &str, set: Option<u16>, add: i16) -> Move {
    made(name, vec![Frame { counters: vec![CounterChange { counter: counter.into(), set, add }], ..pose(4) }])
}

fn role(name: &str, role: Role) -> Move {
    named(name, Move { frames: vec![pose(4)], ..Move::for_role(role) })
}

impl Scenes {
    pub fn new() -> Self {
        let counter = |name: &str, most| Counter { name: name.into(), most, ..Counter::default() };
        let rage = Counter { timer: true, gauge: true, damage_bonus: Percent(50), ..counter("Rage", 60) };
        let counters =
            vec![counter(SCENE, 999), counter("Crane", 1), rage, Counter { start: 2, ..counter("Shells", 3) }];
        let character = Character {
            counters,
            air_jumps: 1,
            air_block: true,
            throw_break: Ticks(8),
            scaling: Percent(10),
            ..made_of(block(40, 100, [Rgb(200, 0, 0)]))
        };
        let mut scenes = Self { character, fights: Vec::new(), technique: "", scene: 0 };
        scenes.routes();
        scenes.throws();
        scenes.defences();
        scenes.movement();
        scenes.reactions();
        scenes.counters();
        scenes.show();
        scenes
    }

    /// The fighter as a scene begins.
    pub fn cast(&self, scene: u16) -> Character {
        let mut character = self.character.clone();
        character.counters[0].start = scene;
        character
    }

    fn begin(&mut self, technique: &'static str) {
        (self.technique, self.scene) = (technique, self.scene + 1);
    }

    fn add(&mut self, found: Move) -> MoveId {
        let in_scene = |found| only_if(Measure::Counter(SCENE.into()), Comparison::Exactly, self.scene.into(), found);
        let added = if found.inputs().is_empty() { found } else { in_scene(found) };
        self.character.moves.add(added).unwrap()
    }

    fn fight(&mut self, keys: &str, moves: &[&'static str], lost: [u32; 2]) -> &mut Fight {
        let (technique, scene, keys, moves) = (self.technique, self.scene, [keys.into(), String::new()], moves.into());
        self.fights.push(Fight { technique, scene, keys, from: [0, 50], ticks: 130, moves, lost, ..Fight::default() });
        self.fights.last_mut().unwrap()
    }

    fn routes(&mut self) {
        self.begin("Chain combo");
        self.add(branching(punch("5A"), [on(When::Contact, Destination::Tag("Medium".into()))]));
        let medium = Move { tags: vec!["medium".into()], ..punch("5B") };
        self.add(branching(medium, [on(When::Contact, Destination::Rank(Rank::Special))]));
        self.add(Move { rank: Rank::Special, ..punch("5C") });
        self.fight("1:A,8:B,24:C", &["5A", "5B", "5C"], [0, 40 + 36 + 32]);
        self.fight("1:A,8:B,24:C", &["5A", "5B", "5C"], [0, 5]).against("1-60:R+D").apart(41);
        self.fight("1:A,8:C", &["5A"], [0, 40]);
        self.fight("1:A,8:B", &["5A"], [0, 0]).far();

        self.begin("Target combo");
        self.add(punch("5B"));
        let ender = self.add(Move { branch_only: true, ..named("ender", punch("5B")) });
        self.add(branching(punch("5A"), [on(When::Hit, Destination::Move(ender))]));
        self.fight("1:A,8:B", &["5A", "ender"], [0, 76]);
        self.fight("1:B", &["5B"], [0, 40]);
        self.fight("1:A,8:B", &["5A"], [0, 0]).against("1-40:R+D");

        self.begin("Rekka with a choice of enders");
        let enders = ["5A", "2A"].map(|input| self.add(Move { branch_only: true, ..punch(input) }));
        let windows = enders.map(|to| Branch { first: 2, last: Some(2), ..Branch::to(Destination::Move(to)) });
        let frames = vec![moving(3, 0, 3), strike(4, Hit::default()), moving(0, 0, 9), pose(9)];
        self.add(branching(made("214X", frames), windows));
        for (then, moves) in [("12:A", &["214X", "5A"][..]), ("12:D+A", &["214X", "2A"]), ("4:A,20:A", &["214X"])] {
            self.fight(&format!("1:D,2:D+L,3:L+X,{then}"), moves, [0, 0]).far();
        }
        self.fight("1:D,2:D+L,3:L+X,22:A", &["214X", "5A"], [0, 76]).apart(85);

        self.begin("Light, heavy and EX special");
        for (input, speed, meter_cost, tint) in
            [("236A", 3, 0, None), ("236B", 6, 0, None), ("236A+B", 8, 500, Some(Tint::Gold))]
        {
            let flying = Frame { speed_change: Velocity::new(speed * 256, 0), tint, ..strike(90, Hit::default()) };
            let shot = Move { damage: Damage::Pinned(10 * speed as u32), ..made("shot", vec![flying]) };
            let spawn = Some(Spawn { projectile: self.add(shot), offset: Point::default() });
            let launch = made(input, vec![pose(6), Frame { spawn, ..pose(9) }]);
            self.add(only_if(Measure::Projectiles, Comparison::Below, 1, Move { meter_cost, ..launch }));
        }
        self.fight("1:D,2:D+R,3:R+A,25:D,26:D+R,27:R+B", &["236A"], [0, 30]).apart(250);
        self.fight("1:D,2:D+R,3:R+B", &["236B"], [0, 60]).apart(250);
        self.fight("1:D,2:D+R,3:R+A+B", &["236A"], [0, 30]).apart(250);
        self.fight("1:D,2:D+R,3:R+A+B", &["236A+B"], [0, 80]).apart(250).dropping().meter = 500;

        self.begin("Close and far normal");
        self.add(punch("5A"));
        self.add(only_if(Measure::Distance, Comparison::Below, 60, named("close", punch("5A"))));
        self.fight("1:A", &["close"], [0, 40]).apart(59);
        self.fight("1:A", &["5A"], [0, 40]).apart(60);

        self.begin("Conditions on the opponent");
        self.add(punch("5A"));
        self.add(only_if(Measure::OpponentInAir, Comparison::Exactly, 1, named("anti-air", punch("5A"))));
        self.add(only_if(Measure::OpponentCrouching, Comparison::AtLeast, 1, named("overhead", punch("5A"))));
        for (theirs, wanted) in [("1:U", "anti-air"), ("1-30:D", "overhead"), ("", "5A")] {
            self.fight("10:A", &[wanted], [0, 0]).against(theirs).far();
        }

        self.begin("Automatic branches");
        let after = self.add(made("after", vec![moving(-1, 0, 5)]));
        for (input, when) in [("5A", When::Missed), ("5B", When::Blocked), ("5C", When::Ended)] {
            self.add(branching(punch(input), [Branch { first: 2, ..at_once(when, after) }]));
        }
        self.add(branching(made("5X", vec![moving(-3, 0, 60)]), [at_once(When::Wall, after)]));
        self.add(branching(made("5Y", vec![moving(1, 4, 60)]), [at_once(When::Landed, after)]));
        self.add(branching(in_air(made("5Z", vec![moving(1, 0, 90)])), [at_once(When::Landed, after)]));
        self.fight("1:A", &["5A", "after"], [0, 0]).far();
        self.fight("1:A", &["5A"], [0, 40]);
        self.fight("1:B", &["5B", "after"], [0, 0]).against("1-30:R+D");
        self.fight("1:C", &["5C", "after"], [0, 0]).far();
        self.fight("1:X", &["5X", "after"], [0, 0]).has_walls = true;
        self.fight("1:Y", &["5Y", "after"], [0, 0]).far();
        self.fight("1:U,9:Z", &["5Z", "after"], [0, 0]).far();
    }

    fn throws(&mut self) {
        self.begin("Command grab");
        self.add(throw("63214A", Hit { unbreakable: true, ..Hit::default() }));
        let motion = "1:R,2:D+R,3:D,4:D+L,5:L+A";
        self.fight(motion, &["63214A"], [0, 40]).against("11:B");
        self.fight(motion, &["63214A"], [0, 40]).against("5-9:R+D");

        self.add(throw("5B", Hit { reaction: Reaction::GroundBounce, impact: Velocity::default(), ..Hit::default() }));
        self.add(each_frame(punch("5C"), |frame| frame.boxes.iter_mut().for_each(|it| it.top = 400)));
        self.fight("1:B,85:C", &["5B", "5C"], [0, 76]).dropping();

        self.begin("Air throw");
        self.add(in_air(throw("5A", Hit { hits_grounded: false, ..Hit::default() })));
        self.fight("1:U,6:A", &["5A"], [0, 40]).against("1:U");
        self.fight("1:U,40:A", &["5A"], [0, 40]).against("1:U");
        self.fight("1:U,5:A", &["5A"], [0, 0]);

        self.begin("Throw break");
        self.add(throw("5A", Hit::default()));
        self.fight("1:A", &["5A"], [0, 0]).against("12:B");
        self.fight("1:A", &["5A"], [0, 0]).against("5:S");
        self.fight("1:A", &["5A"], [0, 40]).against("13:B");
        self.fight("1:A", &["5A"], [0, 40]).against("1-20:B");
    }

    fn defences(&mut self) {
        self.begin("Parry that counters");
        let riposte = self.add(made("riposte", vec![pose(2), strike(4, Hit::default())]));
        let guard = Frame { contact: Contact::Block, boxes: vec![Rect::new(0, 0, 30, 100)], ..pose(12) };
        self.add(branching(made("5B", vec![guard, pose(12)]), [at_once(When::Defended, riposte)]));
        self.add(punch("5A"));
        self.fight("1:B", &["5B", "riposte"], [0, 40]).against("2:A").parries = true;
        self.fight("1:B", &["5B", "riposte"], [0, 40]).against("9:A").parries = true;
        self.fight("1:B", &["5B"], [0, 0]);

        self.begin("Armoured move");
        let still = Hit { impact: Velocity::default(), ..Hit::default() };
        let charging = Frame { armour: 1, speed_change: Velocity::new(64, 0), ..pose(30) };
        self.add(made("5B", vec![charging, strike(4, still), pose(4)]));
        self.add(attack("5A", still));
        self.add(throw("5C", Hit { unbreakable: true, ..Hit::default() }));
        self.add(reacting("5X", Reaction::Launch, 0));
        for (theirs, lost) in [("2:A", [40, 40]), ("27:A", [40, 40]), ("2:X", [40, 40]), ("2:A,30:A", [80, 0])] {
            self.fight("1:B", &["5B"], lost).against(theirs).apart(60);
        }
        self.fight("2:C", &["5C"], [0, 40]).against("1:B").apart(60);

        self.begin("Invulnerable reversal");
        let rising = Frame { speed_change: Velocity::new(256, 1500), ..strike(6, Hit::default()) };
        let reversal = made("5B", vec![pose(4), rising, pose(30)]);
        self.add(each_frame(reversal, |frame| frame.dodges_strikes = frame.ticks.0 < 30));
        self.add(each_frame(punch("5X"), |frame| frame.dodges_throws = true));
        self.add(punch("5A"));
        self.add(throw("5C", Hit::default()));
        self.fight("2:B", &["5B"], [0, 40]).against("1:A").apart(70);
        self.fight("1:C", &["5C"], [0, 40]).against("2:B");
        self.fight("2:X", &["5X"], [0, 40]).against("1:C");
        self.fight("1:A", &["5A"], [0, 40]).against("2:X");

        self.begin("Projectiles against armour and dodges");
        let launching = Hit { reaction: Reaction::Launch, ..Hit::default() };
        let closer = Move { rank: Rank::Super, ..made("5Z", vec![pose(9)]) };
        self.add(closer);
        for (input, tint) in [("5A", None), ("5B", Some(Tint::Blue))] {
            let flying = Frame { speed_change: Velocity::new(4 * 256, 0), tint, ..strike(90, launching) };
            let spawn = Some(Spawn { projectile: self.add(made("shot", vec![flying])), offset: Point::default() });
            self.add(made(input, vec![pose(3), Frame { spawn, cancel: true, ..pose(50) }]));
        }
        self.add(made("5X", vec![Frame { armour: 1, ..pose(50) }]));
        self.add(made("5Y", vec![Frame { dodges_projectiles: true, ..pose(70) }]));
        for (keys, name) in [("1:A", "5A"), ("1:B", "5B")] {
            self.fight(keys, &[name], [0, 40]).apart(150);
            self.fight(keys, &[name], [0, 40]).against("1:X").apart(150);
            self.fight(keys, &[name], [0, 0]).against("1:Y").apart(150);
            self.fight(&format!("{keys},6:Z,30:Z"), &[name, "5Z"], [0, 40]).apart(150);
        }

        self.begin("Air block");
        self.add(each_frame(punch("5A"), |frame| frame.boxes.iter_mut().for_each(|it| it.top = 400)));
        self.fight("9:A", &["5A"], [0, 0]).against("1:U,6-40:R").dropping();
        self.fight("9:A", &["5A"], [0, 40]).against("1:U").dropping();

        self.begin("Counter hit");
        self.add(attack("5A", Hit { counter_bonus: Percent(25), ..Hit::default() }));
        self.fight("1:A", &["5A"], [0, 50]).against("2:A");
        self.fight("1:A", &["5A"], [0, 40]);
    }

    fn movement(&mut self) {
        self.begin("Run and back dash");
        let jab = self.add(punch("5A"));
        let ways_out = [
            on(When::Released, Destination::Control),
            Branch::to(Destination::Jump),
            Branch::to(Destination::Move(jab)),
        ];
        let looping = Some(Loop { first: 0, last: 1, repeat: Repeat::WhileHeld });
        let run = each_frame(made("66", vec![moving(5, 0, 4), pose(4)]), |frame| frame.after_images = true);
        self.add(branching(Move { looping, ..run }, ways_out));
        self.add(made("44", vec![Frame { dodges_strikes: true, ..moving(-5, 0, 10) }, moving(0, 0, 4)]));
        self.fight("1:R,3-20:R", &["66"], [0, 0]).far();
        self.fight("1:R,3-19:R,19:A", &["66", "5A"], [0, 0]).far();
        self.fight("1:R,3-30:R,20:U", &["66"], [0, 0]).far();
        self.fight("1:L,3:L", &["44"], [0, 0]).against("2:A");

        self.begin("Double jump, once");
        for keys in ["1:U,28:U", "1:U,28:U+R,54:U", "1-40:U", "1:U,12:U+L,100:U,110:U"] {
            self.fight(keys, &[], [0, 0]).far().ticks = 190;
        }

        self.begin("Air dash, once");
        let level = Frame { weightless: true, zero_y: true, ..moving(4, 0, 8) };
        self.add(only_if(Measure::UsesInJump, Comparison::Below, 1, in_air(made("66", vec![level, moving(1, 0, 3)]))));
        self.fight("1:U,18:R,20:R,34:R,36:R,80:U,98:R,100:R", &["66", "66"], [0, 0]).far().ticks = 160;

        self.begin("Teleport behind the opponent");
        let behind = Frame { shift: Point::new(60, 0), shift_from_opponent: true, turn: true, ..pose(5) };
        self.add(made("5A", vec![pose(2), behind]));
        self.add(made("5B", vec![Frame { passes_through: true, ..moving(8, 0, 14) }]));
        self.fight("1:A", &["5A"], [0, 0]);
        self.fight("1:A", &["5A"], [0, 0]).far();
        self.fight("1:B", &["5B"], [0, 0]);
    }

    fn reactions(&mut self) {
        self.begin("Jump cancel and air combo");
        self.add(branching(reacting("5A", Reaction::Launch, 0), [on(When::Hit, Destination::Jump)]));
        let soft = Hit { impact: Velocity::new(128, 0), ..Hit::default() };
        let ender = self.add(in_air(attack("5C", soft)));
        let ways_on = [on(When::Hit, Destination::Move(ender)), on(When::Hit, Destination::Jump)];
        self.add(branching(in_air(attack("5B", soft)), ways_on));
        self.fight("1:A,6-16:U,26:B,42:U", &["5A", "5B"], [0, 76]).dropping();
        self.fight("1:A,6-16:U,26:B,34:C", &["5A", "5B", "5C"], [0, 108]).dropping();
        self.fight("1:A", &["5A"], [0, 40]);
        self.fight("1:A,6-15:U", &["5A"], [0, 0]).far();

        self.begin("Wall and ground bounce");
        self.add(reacting("5A", Reaction::WallBounce, 8));
        self.add(reacting("5B", Reaction::GroundBounce, 1));
        self.add(reacting("5C", Reaction::WallBounce, 2));
        for (keys, name) in [("1:A", "5A"), ("1:C", "5C")] {
            let cornered = self.fight(keys, &[name], [0, 40]);
            (cornered.from, cornered.has_walls) = ([-50, 10], true);
        }
        self.fight("1:B", &["5B"], [0, 40]);

        self.begin("Crumple, hard knockdown and hits on the fallen");
        self.add(reacting("5A", Reaction::Crumple, 9));
        self.add(reacting("5B", Reaction::HardKnockdown, 0));
        self.add(attack("5C", Hit { hits_lying: true, impact: Velocity::default(), ..Hit::default() }));
        self.add(punch("5X"));
        self.fight("1:A", &["5A"], [0, 40]);
        self.fight("1:A,52:X", &["5A", "5X"], [0, 76]);
        self.fight("1:A,60:X", &["5A", "5X"], [0, 40]);
        self.fight("1:A,70:C", &["5A", "5C"], [0, 76]).dropping();
        for tick in [45, 90] {
            self.fight(&format!("1:B,{tick}:C"), &["5B", "5C"], [0, 76]).dropping().ticks = 170;
        }
        self.fight("1:B,99:C", &["5B", "5C"], [0, 40]);
    }

    fn counters(&mut self) {
        self.begin("Stance");
        let in_stance = |found| only_if(Measure::Counter("Crane".into()), Comparison::Exactly, 1, found);
        for usual in [Role::Stand, Role::Walk, Role::Back, Role::Crouch] {
            self.add(role(usual.title(), usual));
        }
        for (name, shown) in [("one leg", Role::Stand), ("hop", Role::Walk), ("squat", Role::Crouch)] {
            self.add(in_stance(role(name, shown)));
        }
        self.add(changing("5X", "Crane", Some(1), 0));
        self.add(in_stance(named("leave", changing("5X", "Crane", Some(0), 0))));
        self.add(punch("5A"));
        self.add(in_stance(named("peck", punch("5A"))));
        let moves = ["5A", "5X", "one leg", "peck", "one leg", "hop", "one leg", "squat", "one leg", "leave", "5A"];
        self.fight("1:A,20:X,30:A,50-60:R,70-75:D,80:X,90:A", &moves, [0, 0]).far();

        self.begin("Timed power-up with a gauge");
        self.add(changing("5X", "Rage", Some(999), 0));
        self.add(punch("5A"));
        self.add(only_if(Measure::Counter("Rage".into()), Comparison::AtLeast, 1, punch("5B")));
        self.add(throw("5C", Hit::default()));
        self.fight("1:X,57:A", &["5X", "5A"], [0, 60]);
        self.fight("1:X,58:A", &["5X", "5A"], [0, 40]);
        self.fight("1:X,60:B", &["5X", "5B"], [0, 40]);
        self.fight("1:X,61:B", &["5X"], [0, 0]);
        self.fight("1:X,10:C", &["5X", "5C"], [0, 60]);

        self.begin("Ammunition");
        self.add(only_if(Measure::Counter("Shells".into()), Comparison::Not, 0, changing("5A", "Shells", None, -1)));
        self.add(changing("5B", "Shells", None, 9));
        let keys = "1:A,11:A,21:A,31:B,41:A,51:A,61:A,71:A";
        self.fight(keys, &["5A", "5A", "5B", "5A", "5A", "5A"], [0, 0]);
    }

    fn show(&mut self) {
        let puff = self.add(made("puff", vec![Frame { blend: Blend::Add, ..pose(5) }, moving(1, 1, 7)]));

        self.begin("Super with freeze and after-images");
        let mut flashy = each_frame(made("5A", vec![moving(2, 0, 3), strike(4, Hit::default()), pose(9)]), |frame| {
            (frame.after_images, frame.tint) = (true, Some(Tint::Gold));
        });
        (flashy.frames[0].super_freeze, flashy.frames[0].shake) = (Ticks(20), Ticks(9));
        flashy.frames[0].effects = vec![Effect { scale: Percent(200), ..Effect::new(puff, Point::new(0, 60)) }];
        self.add(Move { rank: Rank::Super, meter_cost: 1000, ..flashy });
        let frozen = self.fight("5:A", &["5A"], [0, 0]).against("1-40:L").far();
        (frozen.meter, frozen.counts_effects) = (1000, true);
        self.fight("5:A", &["5A"], [0, 40]).apart(90).meter = 1000;

        self.begin("Own sparks and dust");
        let mut dusty =
            attack("5A", Hit { spark: Some(puff), block_spark: Some(puff), shake: Ticks(5), ..Hit::default() });
        dusty.frames[0].effects =
            [false, true].map(|follows| Effect { follows, behind: true, ..Effect::new(puff, Point::default()) }).into();
        self.add(dusty);
        self.fight("1:A", &["5A"], [0, 40]);
        self.fight("1:A", &["5A"], [0, 0]).against("1-30:R+D");
        self.fight("1:A", &["5A"], [0, 0]).far().counts_effects = true;

        self.begin("Taunt");
        let wav = Audio { rate: 22_050, channels: 1, samples: vec![9; 200] }.to_wav();
        let voices = (0..VOICES).map(|_| Sound::new("voice.wav", Contents::from_bytes(wav.clone())));
        let voices = self.character.add_sounds(voices.collect()).unwrap();
        let shout = Frame { sound: Some(voices[0]), other_sounds: voices[1..].into(), ..pose(30) };
        self.add(Move { meter_gain: 100, ..named("taunt", made("5S", vec![shout])) });
        self.fight("1:S", &["taunt"], [0, 0]);

        self.add(only_if(Measure::Chance, Comparison::Below, 30, role("bow", Role::Win)));
        self.add(only_if(Measure::Chance, Comparison::Below, 50, role("wave", Role::Win)));
        self.add(only_if(Measure::Life, Comparison::Below, 50, role("limp in", Role::Intro)));
    }
}
