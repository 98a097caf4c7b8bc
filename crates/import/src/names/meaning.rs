//! What the words in a name say that an animation is.

use vscc_core::{Environment, Role, Weight};

use super::vocabulary::{MOTIONS, senses_of};
use super::{Name, Vocabulary, is_number};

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
        self.words.iter().any(|word| Vocabulary::is_action(word)) || matches!(self.meaning(), Some(Meaning::Attack(_)))
    }

    /// Whether it may name something other than the fighter.
    pub fn is_of_a_prop(&self) -> bool {
        [Vocabulary::PROJECTILE, Vocabulary::EFFECT, Vocabulary::PORTRAIT].into_iter().any(|words| self.has(words))
    }

    /// Whether it says only "hit", which means being hit in most packs and attacking in some.
    pub fn is_bare_hit(&self) -> bool {
        self.has(Vocabulary::HIT) && !self.has(Vocabulary::TAKE) && !self.has(Vocabulary::HURT)
    }

    /// The stick motion that it names, in numpad notation.
    pub fn motion(&self) -> Option<&'static str> {
        MOTIONS.into_iter().find(|(_, word)| self.has(Vocabulary::new(word))).map(|(motion, _)| motion)
    }

    /// The strength that it gives an attack. A letter does, before a blow, as in `H. Kick`.
    pub fn weight(&self) -> Option<Weight> {
        let has = |words, letters: &[&str]| {
            let is_lettered = |pair: &[String]| letters.contains(&&*pair[0]) && Vocabulary::ATTACK.holds(&pair[1]);
            self.has(words) || self.words.windows(2).any(is_lettered)
        };
        match () {
            () if has(Vocabulary::LIGHT, &["l", "w"]) => Some(Weight::Light),
            () if has(Vocabulary::MEDIUM, &["m"]) => Some(Weight::Medium),
            () if has(Vocabulary::HEAVY, &["h"]) || self.has(Vocabulary::SPECIAL) => Some(Weight::Heavy),
            () => None,
        }
    }

    /// Whether it names an ordinary blow, with at most its strength and stance: `Low Kick 2`, but not `Dash Attack`.
    pub fn is_plain_attack(&self) -> bool {
        use Vocabulary as V;
        let usual = [
            V::ATTACK,
            V::HIT,
            V::LIGHT,
            V::MEDIUM,
            V::HEAVY,
            V::AIR,
            V::LOW,
            V::STAND,
            V::REST,
            V::new("normal high"),
        ];
        let is_usual = |word: &String| word.len() == 1 || is_number(word) || usual.iter().any(|it| it.holds(word));
        self.words.iter().all(is_usual)
    }

    pub fn meaning(&self) -> Option<Meaning> {
        use Vocabulary as V;
        let senses = senses_of(&self.words);
        let has = |vocabulary: V| vocabulary.has_sense(&senses);
        let role = |role, rank| Some(Meaning::Role(role, rank));
        let (up, down, end) = (V::new("up"), V::new("down"), V::PHASES[2]);
        let words: Vec<&str> = self.words.iter().map(String::as_str).filter(|word| !is_number(word)).collect();
        let is_only = |vocabulary: V| matches!(words[..], [word] if word.len() > 2 && vocabulary.holds(word));
        // One letter stands for a stance before an attack, as in j.HK, and for a direction after a walk.
        let is_after = |letter| words.windows(2).any(|pair| pair[0] == letter && V::ATTACK.holds(pair[1]));
        let stance = match () {
            () if has(V::LOW) || is_after("c") => Environment::CROUCH,
            () if has(V::AIR) || is_after("j") => Environment::AIR,
            () => Environment::STAND,
        };
        let is_taken = words.windows(2).any(|pair| V::TAKE.holds(pair[0]) && V::ATTACK.holds(pair[1]));
        let is_hurt = has(V::HURT) || (has(V::HIT) && !has(V::ATTACK)) || is_taken;
        let is_moving = has(V::WALK) || has(V::RUN);
        // A shield may only be carried.
        let is_carried = has(V::new("shield")) && (is_moving || has(V::new("idle")) || has(V::JUMP));
        let is_block = has(V::BLOCK) && !has(V::ATTACK) && !is_carried;
        let is_backward = has(V::BACKWARD) || words.last() == Some(&"b") || words.first() == Some(&"b");
        // "Bow idle" and "gun run" say what is carried, and "idle shoot" what is done.
        let last_action = words.iter().rfind(|word| V::is_action(word));
        let is_armed_move = last_action.is_some_and(|word| V::SHOOT.holds(word) || V::SPECIAL.holds(word));
        let is_fighting_stance = has(V::new("fight")) && has(V::STAND) || last_action == Some(&"idle");
        // "Crouching heavy" needs no other word.
        let is_weighed = [V::LIGHT, V::MEDIUM, V::HEAVY].into_iter().any(|weight| {
            let says_how = |word: &&str| {
                [weight, V::AIR, V::LOW, V::STAND, V::REST, V::FORWARD, V::BACKWARD].iter().any(|it| it.holds(word))
            };
            has(weight)
                && words.iter().all(says_how)
                && !has(V::new("idle"))
                && words.last().is_some_and(|last| weight.holds(last))
        });
        // Nor do the buttons of an arcade cabinet, after a stance.
        let is_button = match words[..] {
            [.., "stand" | "standing" | "crouch" | "crouching", "forward"] => true,
            [.., stance, button] => {
                V::new("fierce strong short").holds(button) && V::new("stand crouch jump neutral").holds(stance)
            }
            _ => false,
        } && words.last_chunk() != Some(&["jump", "short"]);
        match () {
            () if has(V::DIE) && has(V::new("rise revive")) => role(Role::GetUp, 1),
            () if has(V::DIE) && !has(V::ATTACK) => role(Role::Die, 0),
            () if has(V::GET_UP) && !has(V::ATTACK) => role(Role::GetUp, 0),
            () if has(up) && (has(V::TAKE) || has(V::STAND)) && !is_hurt => role(Role::GetUp, 1),
            () if has(V::KNOCKDOWN) => role(Role::Knockdown, 0),
            () if is_block && (has(V::LOW) || has(down)) => role(Role::CrouchBlock, 0),
            () if is_block => role(Role::Block, (is_hurt || has(V::AIR)).into()),
            () if is_hurt && stance == Environment::CROUCH => role(Role::CrouchStruck, 0),
            () if is_hurt && stance == Environment::AIR => role(Role::AirStruck, 0),
            () if is_hurt => role(Role::Struck, self.is_bare_hit().into()),
            () if (has(V::ATTACK) && !is_fighting_stance) || is_armed_move || is_weighed || is_button => {
                Some(Meaning::Attack(stance))
            }
            () if has(V::NON_COMBAT) && !has(V::STAND) => Some(Meaning::NonCombat),
            () if has(V::DAZED) && has(V::CROUCH) => role(Role::CrouchStruck, 1),
            () if has(V::DAZED) => role(Role::Struck, 2),
            () if has(V::WIN) => role(Role::Win, 0),
            () if has(V::TAUNT) => role(Role::Win, 1),
            () if has(V::DASH) => Some(Meaning::Dash),
            () if has(V::CROUCH) => role(Role::Crouch, is_moving.into()),
            () if has(V::LAND) || (has(V::JUMP) && has(end)) => role(Role::Land, 0),
            () if has(V::FALL) || (has(V::JUMP) && has(down)) => {
                role(Role::Fall, (has(V::JUMP) && has(V::FALL)).into())
            }
            () if has(V::JUMP) => role(Role::Jump, (is_backward || has(V::new("air forward"))).into()),
            () if words.contains(&"flip") && has(V::new("back front forward")) => role(Role::Jump, 1),
            () if words == ["take", "off"] => role(Role::Jump, 2),
            () if words.contains(&"going") && has(up) => role(Role::Jump, 1),
            () if words.contains(&"going") && has(down) => role(Role::Fall, 1),
            () if is_moving && has(V::new("air aerial")) => role(Role::Jump, 2),
            () if is_moving && is_backward => role(Role::Back, 0),
            () if has(V::WALK) => role(Role::Walk, 0),
            () if has(V::RUN) => role(Role::Walk, 1 + u8::from(has(V::AIR))),
            () if has(V::STAND) => role(Role::Stand, (!has(V::new("idle"))).into()),
            () if has(V::INTRO) => role(Role::Intro, 0),
            () if is_only(down) || is_only(V::Group("ground")) => role(Role::Knockdown, 1),
            () if is_only(V::new("air")) => role(Role::Jump, 2),
            () if is_only(V::REST) => role(Role::Stand, 2),
            () if is_only(V::PHASES[0]) => role(Role::Intro, 1),
            () if is_only(V::FORWARD) => role(Role::Walk, 2),
            () if is_only(V::BACKWARD) && words != ["back"] => role(Role::Back, 2),
            () if is_only(V::new("left right east west")) => role(Role::Walk, 3),
            () if is_only(V::OTHER_WAYS) => Some(Meaning::NonCombat),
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
            ("Take Hit,GetPunch,be_attacked,takehit,GetHit,hurt,7-hit,Damaged", Role::Struck),
            ("Death,Dead,dying,KO,K.O.,Loss,die", Role::Die),
            ("JumpUp,Jumping,back_flip,Going Up,AirMovement", Role::Jump),
            ("Fall,jump_down,Falling,Going Down", Role::Fall),
            ("get-up,GetUp,stand up", Role::GetUp),
            ("Defend,shield,Protect", Role::Block),
            ("walk_back,bWalk,WalkingB,marchearriere,andando_para_atras,后退", Role::Back),
            ("quieto,em_pe,debout,Stehen,стоит,待機,站立,ＩＤＬＥ", Role::Stand),
            ("caminando,Andando,marche avant,laufen,Ходьба,歩き,行走", Role::Walk),
            ("daño,dan\u{303}o,apanhando,touché,getroffen,урон,やられ,受伤", Role::Struck),
            ("agachado,abaixado,Luciaaccroupie,ducken,присед,しゃか\u{3099}み,蹲下", Role::Crouch),
        ] {
            for name in names.split(',') {
                assert!(matches!(Name::of(name).meaning(), Some(Meaning::Role(found, _)) if found == role), "{name}");
            }
        }
    }

    #[test]
    fn a_name_can_give_a_motion_and_a_title_is_no_notation() {
        let motions = ["Shoryuken", "236P", "hadouken_2", "QCB", "5LP"].map(|name| Name::of(name).motion());
        assert_eq!(motions, [Some("623"), Some("236"), Some("236"), Some("214"), None]);
        for name in ["2D Knight", "Garland", "hero 4K", "Skywalker"] {
            assert_eq!(Name::of(name).meaning(), None, "{name}");
        }
    }

    #[test]
    fn an_attack_is_made_where_its_name_says() {
        for (names, stance) in [
            (
                "Attack_1,L. Puch,atatck,Run+Attack,3_atk,Slashing,idle shoot,5LP,st.HK,5A,NeutralHeavy,soco,站攻,skick,AkumaStandFierce",
                Environment::STAND,
            ),
            (
                "air-attack1,Jump_kick,dive_Kick,Slashing in The Air,j.HK,jlp,j.C,jkick,chute_pulando,空中攻撃",
                Environment::AIR,
            ),
            (
                "CrouchAttack,sweep,cr.MK,2HP,c.lp,2B,cpunch,coupfaibleaccroupi,蹲攻,RyuCrouchForward",
                Environment::CROUCH,
            ),
        ] {
            names
                .split(',')
                .for_each(|name| assert_eq!(Name::of(name).meaning(), Some(Meaning::Attack(stance)), "{name}"));
        }
    }
}
