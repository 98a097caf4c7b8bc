//! What the words in a name say that an animation is.

use vscc_core::{Environment, Role};

use super::Name;

/// Words that mean one thing. Each also stands for its forms in -s, -ed and -ing.
#[derive(Clone, Copy)]
pub struct Vocabulary(&'static str);

impl Vocabulary {
    pub const STAND: Self = Self("idle stand stance breathe breath wait neutral iddle idel parado quieto");
    pub const WALK: Self = Self("walk move movement march caminar andar marche");
    pub const RUN: Self = Self("run sprint jog correr fly flight");
    pub const JUMP: Self = Self("jump jmp leap hop salto saltar saut pulo rise");
    pub const FALL: Self = Self("fall descend drop");
    pub const LAND: Self = Self("land");
    pub const CROUCH: Self = Self("crouch duck squat kneel crouchdown");
    pub const BLOCK: Self = Self("block guard defend defense defence shield protect protection parry");
    pub const HURT: Self = Self("hurt damage dmg pain ouch struck injured flinch hitted gethit takehit wound");
    pub const HIT: Self = Self("hit");
    pub const DAZED: Self = Self("stun dizzy daze");
    pub const KNOCKDOWN: Self = Self("knockdown knock knockback knockout falldown lying lie trip");
    pub const DIE: Self = Self("die death dead dying ko defeat lose faint killed destroy muerte morte mort");
    pub const GET_UP: Self = Self("getup standup wakeup recover recovery revive");
    pub const WIN: Self = Self("win victory cheer celebrate celebration happy triumph");
    pub const TAUNT: Self = Self("taunt dance laugh");
    pub const INTRO: Self = Self("intro spawn appear entrance enter ready");
    pub const DASH: Self = Self("dash roll dodge evade slide backstep backdash");
    pub const ATTACK: Self = Self(
        "attack atk att attk atack ataque attaque punch kick jab slash stab strike swing thrust smash bite claw combo \
         uppercut hook sweep melee chop slam whip cleave headbutt elbow knee shove swipe pierce stomp fight",
    );
    pub const SHOOT: Self = Self("shoot shot throw cast bow gun launch toss ranged");
    /// The words of `SHOOT` that always mean a projectile, unlike "throw".
    pub const FIRE: Self = Self("shoot shot");
    pub const SPECIAL: Self = Self("special sp skill spell magic super ultimate ability hadouken shoryuken");
    pub const PROJECTILE: Self =
        Self("projectile arrow bullet fireball shuriken kunai dart missile bolt orb rocket bomb dagger");
    pub const EFFECT: Self = Self("fx vfx effect dust explosion smoke shadow spark particle muzzle");
    pub const PORTRAIT: Self = Self("portrait face faceset avatar mugshot");
    /// Actions that have no part in a fight.
    pub const NON_COMBAT: Self = Self(
        "climb clmb ladder swim sit sleep talk push pull hang wall ledge edge corner crnr crawl glide turn turnaround \
         carry hold drag think interact rope switch show look blink drink eat heal item use pray rest skid teleport \
         reload recharge draw drw sheathe shte smrslt somersault transition behind wide health unused",
    );
    /// Pictures that come with a pack and are not the fighter.
    pub const PACKAGING: Self = Self(
        "preview cover thumbnail thumb banner logo icon background bg tileset tilemap mockup screenshot sample promo \
         coupon palette license licence readme",
    );
    pub const FILLER: Self = Self(
        "sprite spr spritesheet sheet strip png gif ase aseprite frame anim animation asset individual sequence \
         seperate separate image img export pack free file atlas texture gfx graphic art pose preview playable char base basic example tile source src",
    );
    /// The parts of a move that is drawn in several, in order.
    pub const PHASES: [Self; 3] =
        [Self("start begin startup ready rdy prepare windup"), Self("loop mid middle"), Self("end finish")];
    pub const AIR: Self = Self("air aerial airborne midair dive jump fly fall");
    pub const LOW: Self = Self("crouch duck low sweep squat");
    pub const LIGHT: Self = Self("jab light quick weak fast lp lk");
    pub const HEAVY: Self = Self("heavy strong hard fierce smash slam power uppercut hp hk");
    pub const BACKWARD: Self = Self("back backward backwards bwd retreat");
    pub const RIGHTWARD: Self = Self("right east side r e");
    pub const LEFTWARD: Self = Self("left west l w");
    pub const OTHER_WAYS: Self = Self("up down front back north south u d n s ne nw se sw");
    const UP: Self = Self("up");
    const DOWN: Self = Self("down");
    const END: Self = Self("end");
    const TAKE: Self = Self("take get got be being");

    const ACTIONS: [Self; 22] = [
        Self::STAND,
        Self::WALK,
        Self::RUN,
        Self::JUMP,
        Self::FALL,
        Self::LAND,
        Self::CROUCH,
        Self::BLOCK,
        Self::HURT,
        Self::HIT,
        Self::DAZED,
        Self::KNOCKDOWN,
        Self::DIE,
        Self::GET_UP,
        Self::WIN,
        Self::TAUNT,
        Self::INTRO,
        Self::DASH,
        Self::ATTACK,
        Self::SHOOT,
        Self::SPECIAL,
        Self::NON_COMBAT,
    ];

    pub const fn new(words: &'static str) -> Self {
        Self(words)
    }

    pub fn holds(self, word: &str) -> bool {
        self.0.split(' ').any(|known| word == known || (known.len() > 2 && is_form_of(word, known)))
    }

    pub fn is_direction(word: &str) -> bool {
        [Self::RIGHTWARD, Self::LEFTWARD, Self::OTHER_WAYS].iter().any(|ways| ways.holds(word))
    }

    pub fn is_action(word: &str) -> bool {
        Self::ACTIONS.iter().any(|vocabulary| vocabulary.holds(word))
    }
}

fn is_form_of(word: &str, known: &str) -> bool {
    let Some(ending) = word.strip_prefix(known.trim_end_matches('e')) else { return false };
    let doubled = known.chars().next_back().and_then(|last| ending.strip_prefix(last));
    let plural = if known.ends_with('e') { ending == "es" } else { matches!(ending, "s" | "es") };
    plural || [Some(ending), doubled].iter().any(|ending| matches!(ending, Some("ing" | "ed")))
}

/// Splits run-together words such as `jumpattack` and `heroidle`.
pub fn parts_of(word: &str) -> Vec<&str> {
    const ENDINGS: [&str; 14] = [
        "attack", "idle", "walk", "jump", "kick", "punch", "death", "hurt", "slash", "shoot", "run", "hit", "left",
        "right",
    ];
    let parted = ENDINGS.iter().find_map(|ending| {
        let start = word.strip_suffix(ending).filter(|start| start.len() >= 3)?;
        let is_a_side = Vocabulary::LEFTWARD.holds(ending) || Vocabulary::RIGHTWARD.holds(ending);
        (!is_a_side || Vocabulary::is_action(start)).then(|| vec![start, &word[start.len()..]])
    });
    parted.unwrap_or_else(|| vec![word])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// The number ranks clips that claim the same role: the lowest wins.
    Role(Role, u8),
    Attack(Environment),
    Dash,
    NonCombat,
}

impl Name {
    pub fn has_action(&self) -> bool {
        self.words.iter().any(|word| Vocabulary::is_action(word))
    }

    /// Whether it may name something other than the fighter.
    pub fn is_of_a_prop(&self) -> bool {
        [Vocabulary::PROJECTILE, Vocabulary::EFFECT, Vocabulary::PORTRAIT].into_iter().any(|words| self.has(words))
    }

    /// Whether it says only "hit", which means being hit in most packs and attacking in some.
    pub fn is_bare_hit(&self) -> bool {
        self.has(Vocabulary::HIT) && !self.has(Vocabulary::TAKE) && !self.has(Vocabulary::HURT)
    }

    pub fn meaning(&self) -> Option<Meaning> {
        use Vocabulary as V;
        let has = |vocabulary| self.has(vocabulary);
        let role = |role, rank| Some(Meaning::Role(role, rank));
        let stance = match () {
            () if has(V::LOW) => Environment::CROUCH,
            () if has(V::AIR) => Environment::AIR,
            () => Environment::STAND,
        };
        let is_hurt = has(V::HURT) || (has(V::HIT) && !has(V::ATTACK));
        let is_moving = has(V::WALK) || has(V::RUN);
        // "Bow idle" and "gun run" say what is carried, and "idle shoot" what is done.
        let last_action = self.words.iter().rfind(|word| V::is_action(word));
        let is_armed_move = last_action.is_some_and(|word| V::SHOOT.holds(word) || V::SPECIAL.holds(word));
        match () {
            () if has(V::DIE) && !has(V::ATTACK) => role(Role::Die, 0),
            () if has(V::GET_UP) && !has(V::ATTACK) => role(Role::GetUp, 0),
            () if has(V::UP) && (has(V::TAKE) || has(V::STAND)) && !is_hurt => role(Role::GetUp, 1),
            () if has(V::KNOCKDOWN) => role(Role::Knockdown, 0),
            () if has(V::BLOCK) && !has(V::ATTACK) && has(V::LOW) => role(Role::CrouchBlock, 0),
            () if has(V::BLOCK) && !has(V::ATTACK) => role(Role::Block, is_hurt.into()),
            () if is_hurt && stance == Environment::CROUCH => role(Role::CrouchStruck, 0),
            () if is_hurt && stance == Environment::AIR => role(Role::AirStruck, 0),
            () if is_hurt => role(Role::Struck, self.is_bare_hit().into()),
            () if has(V::ATTACK) && !(has(V::STAND) && last_action.is_some_and(|word| V::STAND.holds(word))) => {
                Some(Meaning::Attack(stance))
            }
            () if is_armed_move => Some(Meaning::Attack(stance)),
            () if has(V::NON_COMBAT) && !has(V::STAND) => Some(Meaning::NonCombat),
            () if has(V::DAZED) => role(Role::Struck, 2),
            () if has(V::WIN) => role(Role::Win, 0),
            () if has(V::TAUNT) => role(Role::Win, 1),
            () if has(V::DASH) => Some(Meaning::Dash),
            () if has(V::CROUCH) => role(Role::Crouch, is_moving.into()),
            () if has(V::LAND) || (has(V::JUMP) && has(V::END)) => role(Role::Land, 0),
            () if has(V::FALL) || (has(V::JUMP) && has(V::DOWN)) => {
                role(Role::Fall, (has(V::JUMP) && has(V::FALL)).into())
            }
            () if has(V::JUMP) => role(Role::Jump, 0),
            () if has(V::new("going")) && has(V::UP) => role(Role::Jump, 1),
            () if has(V::new("going")) && has(V::DOWN) => role(Role::Fall, 1),
            () if is_moving && has(V::BACKWARD) => role(Role::Back, 0),
            () if has(V::WALK) => role(Role::Walk, 0),
            () if has(V::RUN) => role(Role::Walk, 1),
            () if has(V::STAND) => role(Role::Stand, (!self.has(V::new("idle"))).into()),
            () if has(V::INTRO) => role(Role::Intro, 0),
            () if self.words == ["down"] => role(Role::Knockdown, 1),
            () if has(V::new("forward backward")) => role(if has(V::BACKWARD) { Role::Back } else { Role::Walk }, 2),
            () if has(V::OTHER_WAYS) && self.words.len() == 1 && self.words[0].len() > 2 => Some(Meaning::NonCombat),
            () => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_that_artists_use_give_roles() {
        for (names, role) in [
            ("Idle,IDLE,idling,Fighting Stance,bow_idle", Role::Stand),
            ("walk,Walking,Run,running,gun-run", Role::Walk),
            ("Take Hit,takehit,GetHit,hurt,7-hit,Damaged", Role::Struck),
            ("Death,Dead,dying,KO,die", Role::Die),
            ("JumpUp,Jumping,Going Up", Role::Jump),
            ("Fall,jump_down,Falling,Going Down", Role::Fall),
            ("get-up,GetUp,stand up", Role::GetUp),
            ("Defend,shield,Protect", Role::Block),
            ("walk_back", Role::Back),
        ] {
            for name in names.split(',') {
                assert!(matches!(Name::of(name).meaning(), Some(Meaning::Role(found, _)) if found == role), "{name}");
            }
        }
    }

    #[test]
    fn an_attack_is_made_where_its_name_says() {
        for (names, stance) in [
            ("Attack_1,Run+Attack,3_atk,Slashing,idle shoot", Environment::STAND),
            ("air-attack1,Jump_kick,dive_Kick,Slashing in The Air", Environment::AIR),
            ("CrouchAttack,sweep", Environment::CROUCH),
        ] {
            names
                .split(',')
                .for_each(|name| assert_eq!(Name::of(name).meaning(), Some(Meaning::Attack(stance)), "{name}"));
        }
    }
}
