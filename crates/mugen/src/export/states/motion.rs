//! Speed, friction and the floor.
//!
//! The engines land a fighter only by ending the move, and only after a tick spent under the floor. So a move that
//! leaves the ground looks one step ahead, and shortens the step that would go through.

use vscc_core::{Frame, Friction, Point, Speed};

use super::Writer;
use super::show::runs;
use crate::export::script::{Pixels, When, when};

/// True on the tick after the step that reached the floor.
pub const JUST_LANDED: &str = "Pos Y >= 0 && Vel Y > 0";

/// Under this a slide is so long that the arena's rounding adds up to a pixel.
const SLIGHT_FRICTION: u8 = 32;

impl Writer<'_> {
    fn minds_the_floor(&self) -> bool {
        self.state.flies && !self.is_plain_air_move()
    }

    pub(super) fn friction(&mut self) {
        let Friction(lost) = self.state.playing.friction;
        if lost == 0 || self.is_plain_air_move() {
            return;
        }
        let kept = Speed::PIXEL - i32::from(lost);
        let sliding = when(self.state.under_way());
        let sliding = if self.state.flies { sliding.and("Pos Y >= 0 && Vel Y = 0") } else { sliding };
        if lost < SLIGHT_FRICTION {
            let rounded = format!("ifelse(Vel X > 0, floor(Vel X * {kept}), ceil(Vel X * {kept})) / 256.0");
            self.controller("Friction, in 256ths of a pixel", "VelSet", &sliding).set("x", rounded);
        } else {
            self.controller("Friction", "VelMul", &sliding).set("x", Pixels(Speed(kept)));
        }
    }

    pub(super) fn rest_on_floor(&mut self) {
        if self.minds_the_floor() {
            self.controller("Rest on the floor", "VelSet", &when("Pos Y >= 0")).set("y", 0);
        }
    }

    pub(super) fn change_motion(&mut self, frame: &Frame, entering: &When) {
        let host = self.plan.host;
        let axes = [("x", frame.zero_x, frame.speed_change.x), ("y", frame.zero_y, -frame.speed_change.y)];
        for (label, kind, zeroed) in [("Set the speed", "VelSet", true), ("Add speed", "VelAdd", false)] {
            let changed = || axes.iter().filter(|(_, zero, speed)| *zero == zeroed && (zeroed || speed.0 != 0));
            if changed().next().is_some() {
                let cns = self.controller(label, kind, entering);
                changed().for_each(|&(axis, _, speed)| _ = cns.set(axis, host.speed(speed)));
            }
        }
        let (x, y) = (host.length(frame.shift.x), host.length(-i32::from(frame.shift.y)));
        if frame.shift_from_opponent && !self.state.kind.is_shot() {
            let cns = self.controller("Step from the opponent", "PosAdd", entering);
            cns.set("x", format_args!("{x} + P2Dist X")).set("y", y);
        } else if frame.shift != Point::default() {
            self.controller("Shift", "PosAdd", entering).set("x", x).set("y", y);
        }
        if frame.turn {
            self.controller("Remember the speed", "VarSet", entering).set("fvar(0)", "Vel X");
            self.controller("Change facing", "Turn", entering);
            self.controller("Keep going the same way", "VelSet", entering).set("x", "-fvar(0)");
        }
    }

    pub(super) fn meet_floor(&mut self) {
        if self.minds_the_floor() {
            let (above, reaching) = (when("Pos Y + Vel Y < 0"), when("Pos Y + Vel Y >= 0"));
            let stance = if self.state.is_crouching() { 'C' } else { 'S' };
            self.controller("In the air", "StateTypeSet", &above).set("statetype", 'A').set("physics", 'A');
            self.controller("On the ground", "StateTypeSet", &reaching).set("statetype", stance).set("physics", 'N');
            self.controller("Stop at the floor", "VelSet", &reaching).set("y", "-Pos Y");
            for (run, ()) in runs(&self.state.playing.frames, |frame| frame.weightless.then_some(())) {
                self.controller("Weightless", "StateTypeSet", &when(self.state.showing(run, 0))).set("physics", 'N');
            }
        }
    }
}
