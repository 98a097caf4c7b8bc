//! Whatever is done to a file, the character is refused or it compiles.

use vscc_core::Character;

use super::fixture::*;

const ROUNDS: u64 = 150;
const WORDS: [&str; 24] = [
    "-1",
    "0",
    "2147483647",
    "-2147483648",
    "99999999999999999999",
    ".",
    "(",
    ")",
    "[",
    "]",
    ",",
    "=",
    "\"",
    ";",
    "\n",
    "é",
    "**99",
    "/0",
    "var(1)",
    "Loopstart\n",
    "root,",
    "AnimElem = ",
    "~",
    "\n[Statedef 200]\n",
];

fn busy_character() -> Fixture {
    let motion = "[State]\ntype = VelSet\ntrigger1 = time = [1,3]\nx = 2 * 3\ny = -4\n[State]\ntype = Gravity\ntrigger1 = pos y < 0\n\
                  [State]\ntype = Projectile\ntrigger1 = AnimElem = 2, 1\nprojanim = 300\nvelocity = 4,1\nprojremovetime = 20\nprojhits = 2\n\
                  [State]\ntype = PlaySnd\ntrigger1 = TimeMod = 5, 1\nvalue = 5,0\n[State]\ntype = ChangeAnim\ntrigger1 = time = 9\nvalue = 200\nelem = 2\n\
                  [State]\ntype = TargetBind\ntrigger1 = AnimElemTime(3) < 0\ntime = 2\npos = 5,5\n\
                  [State]\ntype = Explod\ntrigger1 = time = 1\nanim = 300\nvel = 1,2\naccel = 0,1\nremovetime = 9\nscale = 2\n\
                  [State]\ntype = SuperPause\ntrigger1 = !time\ntime = 9\nmovetime = 3\n[State]\ntype = VarAdd\ntrigger1 = !time\nvar(1) = 1\n\
                  [State]\ntype = HitOverride\ntrigger1 = 1\nattr = SCA, AA\nstateno = 200\ntime = 2\n\
                  [State]\ntype = ChangeState\ntrigger1 = command = \"y\" && time > 4 && var(1) < 3\nvalue = 200";
    let constants =
        "[Size]\nxscale = 1\nground.back = 9\n[Movement]\nyaccel = 1\nstand.friction = .8\n[Velocity]\nrun.fwd = 4\n";
    let states =
        format!("{constants}{}{}", punch(200, "30\np1stateno = 1000\npausetime = 4,4", ""), punch(1000, "9", motion));
    let close = entry("1000", "trigger1 = command = \"x\" && var(1) < 2 && p2bodydist x < 9 && power >= 5");
    let entries = close + &standing_entry(200, "x") + &standing_entry(1000, "boom") + &standing_entry(100, "y");
    let fixture = Fixture::new(&entries, &states);
    fixture
        .write("box.def", format!("{DEF}pal1 = box.act\n").replace("[Files]", "localcoord = 320\n[Files]"))
        .write("box.act", act(1));
    fixture
}

fn survives(fixture: &Fixture, name: &str, mutate: fn(&mut Vec<u8>, &mut fastrand::Rng)) {
    let (clean, mut converted) = (std::fs::read(fixture.path(name)).unwrap(), 0);
    let rounds = std::env::var("VSCC_MUTATIONS").map_or(ROUNDS, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let (mut rng, mut bytes) = (fastrand::Rng::with_seed(seed), clean.clone());
        (0..rng.usize(1..5)).for_each(|_| mutate(&mut bytes, &mut rng));
        let mut character = Character::blank("Blank");
        if fixture.write(name, bytes).convert_into(&mut character).is_ok() {
            assert_eq!(vscc_core::check::check(&character), [], "{name}, seed {seed}");
            assert_eq!(vscc_core::valid::tidied(&character), character, "{name}, seed {seed}");
            converted += 1;
        }
    }
    assert!(converted > rounds / 5, "only {converted} of {name} got past the first checks");
}

fn mistype(bytes: &mut Vec<u8>, rng: &mut fastrand::Rng) {
    let digits: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
    let at = rng.choice(digits).filter(|_| rng.bool()).unwrap_or_else(|| rng.usize(..bytes.len()));
    let end = (at + rng.usize(0..3)).min(bytes.len());
    bytes.splice(at..end, rng.choice(WORDS).unwrap().bytes());
}

fn corrupt(bytes: &mut Vec<u8>, rng: &mut fastrand::Rng) {
    // Most of an archive's header is padding.
    let at = if rng.u8(..4) == 0 { rng.usize(..68) } else { rng.usize(512..512 + 400) }.min(bytes.len() - 1);
    match rng.u8(..12) {
        0 => bytes.truncate(at + 1),
        1..4 => bytes[at] = 0xff,
        _ => bytes[at] = rng.u8(..16) << rng.u8(..5),
    }
}

#[test]
fn a_mistyped_def_never_panics() {
    survives(&busy_character(), "box.def", mistype);
}

#[test]
fn a_mistyped_air_never_panics() {
    survives(&busy_character(), "box.air", mistype);
}

#[test]
fn a_mistyped_cmd_never_panics() {
    survives(&busy_character(), "box.cmd", mistype);
}

#[test]
fn a_mistyped_cns_never_panics() {
    survives(&busy_character(), "box.cns", mistype);
}

#[test]
fn a_mistyped_zss_never_panics() {
    survives(&super::zss::in_zss(super::zss::STATES), "box.zss", mistype);
}

#[test]
fn a_corrupt_archive_never_panics() {
    let fixture = Fixture::plain();
    survives(&fixture, "box.snd", corrupt);
    let packed = |format| Sprite {
        size: (4, 3),
        format,
        ..Sprite::raw((0, format.into()), &[0, 0, 0, 0, 0x46, 0x42, 0x81, 0, 1, 2, 0x43])
    };
    survives(fixture.write("box.sff", sff_2(&[0, 2, 3, 4, 10].map(packed), &[(1, 1), (1, 2)])), "box.sff", corrupt);
    let sprites = [((0, 1), &[][..], None), ((0, 0), &[0xc4, 1, 0xc4, 2], Some(1)), ((0, 2), &[1; 8], None)];
    fixture.write("box.def", format!("{DEF}pal1 = box.act")).write("box.act", act(1)).write("box.sff", sff_1(&sprites));
    survives(&fixture, "box.act", corrupt);
    survives(&fixture, "box.sff", corrupt);
}

#[test]
fn deep_and_long_expressions_are_reported_and_not_followed() {
    let deep = [
        "(".repeat(50_000),
        "-".repeat(50_000),
        "1+".repeat(50_000),
        "time = (".repeat(5000),
        "animelem = ".repeat(50_000),
    ];
    for start in deep {
        let state = punch(200, "30", &format!("[State]\ntype = Turn\ntrigger1 = {start}1"));
        let (_, report) = Fixture::new(&standing_entry(200, "x"), &state).convert();
        assert_eq!(places(&report, vscc_mugen::Kind::Unreadable), ["box.cns:16"]);
    }
}
