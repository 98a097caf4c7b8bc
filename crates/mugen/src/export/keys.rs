//! The player's keys, remembered and matched by state code that follows the arena's rules.
//!
//! The engines' own commands read a motion forward under one time limit, and M.U.G.E.N loads only 128 of them. So
//! commands only say which keys are down, and every fighter has the same few.
//!
//! A span is a time for which the stick stayed in one position. Each direction has a variable with a bit for each
//! recent span, the newest lowest, and a ring of float variables has the times at which the spans began.

use std::fmt::Display;

use vscc_core::rules::{CHARGE, MOTION_STEP};
use vscc_core::{Buttons, Direction, Input, Ticks};

use super::cmd::INPUT_STATE;
use super::inputs::{button_name, is, tap_name};
use super::script::{Script, When, always, when};
use super::states::Var;
use crate::read::cmd::KEYS_LABEL;

/// A set of buttons is below this bit, which stands for the stick in `Var::Unused`. There is room for Start.
pub const STICK_BIT: u8 = 128;
/// The first of a variable for each button: when it was last pressed. There is room for Start.
const PRESSED_AT: u32 = 44;
/// The first of a variable for each direction of the stage, in keypad order: the spans that were in it.
const SPANS: i32 = 51;
/// The ring fills the float variables from here on. The slot after the newest span has the present time.
const RING: u8 = 8;
const RING_LENGTH: u8 = 32;
/// The last bit below an integer's sign.
const OLDEST_SPAN: u32 = 1 << 30;
const STEP: u16 = MOTION_STEP.0;

pub fn legend(cns: &mut Script) {
    cns.comment(&format!("var({PRESSED_AT}) to var({}): when each button was last pressed", SPANS - 1));
    cns.comment(&format!(
        "var({SPANS}) to var({}): a bit for each recent time that the stick was at 1 to 9",
        SPANS + 8
    ));
    cns.comment(&format!("fvar({RING}) to fvar({}): when the stick last moved", RING + RING_LENGTH - 1));
}

/// A controller that runs for a human player, in a freeze too.
pub fn controller<'a>(cmd: &'a mut Script, label: &str, kind: &str, when: When) -> &'a mut Script {
    cmd.controller(INPUT_STATE, &format!("{KEYS_LABEL}{label}"), kind, &when.only_if("!AILevel"))
        .set("ignorehitpause", 1)
}

pub fn set(cmd: &mut Script, label: &str, var: impl Display, value: impl Display, when: When) {
    controller(cmd, label, "VarSet", when).set(&var.to_string(), value);
}

/// Writes the controllers that take in this tick's keys.
pub fn record(cmd: &mut Script, buffer: Ticks) {
    let moving = when("!HitPauseTime").and("MoveType != H || HitShakeOver");
    set(cmd, "time, which stops in a freeze", Var::Clock, format_args!("{} + 1", Var::Clock), moving);
    record_stick(cmd);
    record_buttons(cmd, buffer);
}

fn record_stick(cmd: &mut Script) {
    use Var::{Bit, Changes, Clock, Found, Frozen, Stick, Taps, Unused};
    // In a hit pause, and on the tick after, the engines keep every command true that has been. So there the stick is
    // followed by the commands that have just become true.
    set(cmd, "ticks of stale commands", Frozen, format_args!("ifelse(HitPauseTime, 2, {Frozen} = 2)"), always());
    let pushed = Direction::ALL.into_iter().filter(|&direction| direction != Direction::Neutral);
    let taps = sum(pushed.map(|direction| (is(&tap_name(direction)), 1 << direction.digit())));
    set(cmd, "directions entered", Found, taps, always());
    set(cmd, "those that are new", Bit, format_args!("{Found} & {}", not(Taps)), always());
    set(cmd, "remember them", Taps, Found, always());
    let [up, down, ahead, back] = ["holdup", "holddown", "holdfwd", "holdback"].map(is);
    let held = format!("5 + 3 * (({up}) - ({down})) + Facing * (({ahead}) - ({back}))");
    set(cmd, "the stick", Found, format_args!("ifelse({Frozen}, {Stick}, {held})"), always());
    let tapped = || when(Frozen).and(Bit);
    set(cmd, "the stick in a freeze", Found, format_args!("floor(0.5 + log(2, {Bit} & -{Bit}))"), tapped());
    let mirrored = format!("{Found} + 2 - 2 * (({Found} - 1) % 3)");
    set(cmd, "the same, facing left", Found, mirrored, tapped().and("Facing < 0"));
    let twice = || tapped().and(format_args!("{Found} = {Stick}"));
    set(cmd, "keep a second tap for the next tick", Taps, format_args!("{Taps} - {Bit}"), twice());
    set(cmd, "the centre between two taps", Found, 5, twice());

    let moved = || when(format_args!("{Found} != {Stick}"));
    let stamp = |cmd: &mut Script, when| {
        controller(cmd, "the time", "VarSet", when).set("fv", slot(format_args!("{Changes} + 1"))).set("value", Clock);
    };
    stamp(cmd, always());
    set(cmd, "a new span", Changes, format_args!("{Changes} + 1"), moved());
    stamp(cmd, moved());
    for digit in 1..=9 {
        let spans = format!("var({})", SPANS + digit - 1);
        let shifted = format!("({spans} & {}) * 2 + ({Found} = {digit})", OLDEST_SPAN - 1);
        set(cmd, &format!("spans at {digit}"), &spans, shifted, moved());
    }
    set(cmd, "the stick is unused", Unused, format_args!("{Unused} | {STICK_BIT}"), moved());
    set(cmd, "remember the stick", Stick, Found, moved());
}

fn record_buttons(cmd: &mut Script, buffer: Ticks) {
    use Var::{Bit, Changes, Clock, Found, Presses, Recent, Unused};
    let buttons = || Buttons::all().iter();
    let pressed_at = |button: Buttons| format!("var({})", PRESSED_AT + button.bits().trailing_zeros());
    let presses = sum(buttons().map(|button| (is(&button_name(button)), button.bits().into())));
    set(cmd, "buttons pressed", Found, presses, always());
    set(cmd, "those that are new", Bit, format_args!("{Found} & {}", not(Presses)), always());
    set(cmd, "remember them", Presses, Found, always());
    for button in buttons() {
        let pressed = when(format_args!("{Bit} & {}", button.bits()));
        set(cmd, &format!("time of {}", button_name(button)), pressed_at(button), Clock, pressed);
    }
    let buffer = if buffer.0 == 0 { format!("({} > 0)", Var::Frozen) } else { buffer.0.to_string() };
    let is_buffered = |time: String| format!("{Clock} - {time} <= {buffer}");
    let live = sum(buttons().map(|button| (is_buffered(pressed_at(button)), button.bits().into())));
    set(cmd, "buttons in the buffer", Recent, format_args!("({Recent} | {Bit}) & ({live})"), always());
    let stick = is_buffered(format!("fvar({})", slot(Changes)));
    let unused = format!("({Unused} | {Bit}) & ({Recent} + ({stick}) * {STICK_BIT})");
    set(cmd, "keys that have started no move", Unused, unused, always());
}

/// The bits whose conditions hold.
fn sum(bits: impl Iterator<Item = (String, u32)>) -> String {
    bits.map(|(condition, bit)| format!("({condition}) * {bit}")).collect::<Vec<_>>().join(" + ")
}

/// The other bits. M.U.G.E.N 1.0 refuses `& ~`, though its manual has both operators.
fn not(bits: impl Display) -> String {
    format!("(-1 - {bits})")
}

fn slot(span: impl Display) -> String {
    format!("{RING} + (({span}) & {})", RING_LENGTH - 1)
}

/// When the span in `Var::Bit` began.
fn since() -> String {
    format!("floor(fvar({}))", slot(format_args!("{} - floor(0.5 + log(2, {}))", Var::Changes, Var::Bit)))
}

/// When it ended.
fn until() -> String {
    format!("floor(fvar({}))", slot(format_args!("{} + 1 - floor(0.5 + log(2, {}))", Var::Changes, Var::Bit)))
}

fn spans_at(direction: Direction) -> String {
    let column = SPANS + 4 + 3 * direction.y();
    match direction.x() {
        0 => format!("var({column})"),
        x => format!("var({column} {} Facing)", if x > 0 { '+' } else { '-' }),
    }
}

/// Whether the stick has been pushed up on this very tick.
pub fn taps_up() -> String {
    let up = format!("(var({}) | var({}) | var({}))", SPANS + 6, SPANS + 7, SPANS + 8);
    format!("({up} & 3) = 1 && fvar({}) = {}", slot(Var::Changes), Var::Clock)
}

/// Conditions that put the newest of `spans` into `Var::Bit`, and fail if there is none.
fn newest(spans: impl Display) -> [String; 2] {
    let bit = Var::Bit;
    [format!("{bit} := ({spans})"), format!("{bit} := ({bit} & -{bit})")]
}

/// Conditions, to be tried in order, that the stick has just made the motion of `input`. They read it backward.
pub fn motion(input: &Input) -> Vec<String> {
    use Var::{Bit, Clock, Found};
    let (strict, centred) = (input.buttons.is_empty(), spans_at(Direction::Neutral));
    let mut conditions = vec![format!("{Found} := {Clock}")];
    let soon_after = |time: String| format!("{Found} - {time} <= {STEP}");
    let earlier = |spans: &str| format!("{spans} & (-2 * {Bit})");
    for (place, &wanted) in input.stick.iter().enumerate().rev() {
        let spans = spans_at(wanted);
        match (strict, place + 1 == input.stick.len()) {
            (false, true) => conditions.extend(newest(spans)),
            (false, false) => conditions.extend(newest(earlier(&spans))),
            (true, true) => conditions.push(format!("{Bit} := ({spans} & 1)")),
            // With no button to show intent, only the centre may come between two directions.
            (true, false) => conditions.push(format!("{Bit} := ({spans} & (2 * ({Bit} + ({centred} & (2 * {Bit})))))")),
        }
        if place > 0 || strict || input.charge.is_some() {
            conditions.extend([soon_after(since()), format!("{Found} := {}", since())]);
            continue;
        }
        // The first direction may have been held for long, unless it was a walk and the stick went on past the last.
        conditions.push(soon_after(until()));
        if let Some(last) = input.stick.last().filter(|_| wanted == Direction::Forward).map(|&last| spans_at(last)) {
            conditions.push(format!("{} || !((({last} & -{last}) - 1) & {})", soon_after(since()), not(&centred)));
        }
    }
    if let Some(charge) = input.charge {
        let charging = Direction::ALL.into_iter().filter(|held| held.includes(charge));
        let charging = format!("({})", charging.map(spans_at).collect::<Vec<_>>().join(" | "));
        conditions.extend(newest(if input.stick.is_empty() { charging.clone() } else { earlier(&charging) }));
        conditions.extend([soon_after(until()), format!("{Found} := {}", until())]);
        conditions.extend(newest(format_args!("({} | {OLDEST_SPAN}) & -{Bit}", not(charging))));
        conditions.push(format!("{Found} - {} >= {}", until(), CHARGE.0));
    }
    conditions
}
