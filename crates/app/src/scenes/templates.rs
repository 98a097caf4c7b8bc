//! What a new scene starts as. Each names only roles, so it plays on any fighter.

use vscc_core::scene::{ENDING, INTRO, WIN};

pub struct Template {
    pub caption: &'static str,
    /// Without its extension.
    pub file: &'static str,
    pub help: &'static str,
    pub text: &'static str,
}

impl Template {
    /// Whether a match plays it, by its name, so that a fighter has use for only one.
    pub fn is_for_matches(&self) -> bool {
        [INTRO, WIN, ENDING].contains(&self.file)
    }
}

pub const ALL: [Template; 4] = [
    Template {
        caption: "Intro",
        file: INTRO,
        help: "Plays before the first round.",
        text: include_str!("templates/INTRO.SCN"),
    },
    Template {
        caption: "Win quotes",
        file: WIN,
        help: "Plays when the fighter has won a match. Its lines are exported too.",
        text: include_str!("templates/WIN.SCN"),
    },
    Template {
        caption: "Ending",
        file: ENDING,
        help: "Plays after the win quote.",
        text: include_str!("templates/ENDING.SCN"),
    },
    Template {
        caption: "Questioning",
        file: "QUESTIONS",
        help: "A scene with choices, variables and a loop, to learn from.",
        text: include_str!("templates/QUESTIONS.SCN"),
    },
];

#[cfg(test)]
mod tests {
    use vscc_arena::scene::{Facts, transcript};
    use vscc_core::Character;
    use vscc_core::scene::Scene;

    #[test]
    fn every_template_plays_to_its_end_on_a_fighter_with_nothing() {
        let nobody = Character::new("Nobody");
        for template in super::ALL {
            let (scene, mut lines) = (Scene::parse(template.text, &nobody), 0);
            assert_eq!(scene.mistakes, [], "{}", template.file);
            assert_eq!(transcript(&scene, &Facts::fresh([&nobody; 2]), |_| lines += 1), Ok(()));
            assert!(lines > 0, "{}", template.file);
        }
    }
}
