//! Branches, conditions, counters, lanes and effects in the editor.

use vscc_core::{
    Branch, Character, Comparison, Condition, Contact, Destination, Effect, Environment, Frame, Measure, Move, MoveId,
    Point, Rank, Rect, Trigger, VictimPose, When,
};
use vscc_desktop::window::Program;
use vscc_import::recipes::{Recipe, System};
use vscc_widgets::{Event, Mode, Modifiers};

use crate::harness::Harness;

const BLOW: usize = 2;

/// The sample's art and system moves, with five plain attacks and a move that has no input.
fn plain_fighter() -> Character {
    let mut fighter = vscc_sample::fighter();
    let kick = fighter.moves.named("Side Kick").unwrap().1.clone();
    let plain =
        |Frame { picture, ticks, targets, boxes, .. }| Frame { picture, ticks, targets, boxes, ..Frame::default() };
    let frames: Vec<Frame> = kick.frames.into_iter().map(plain).collect();
    let attacks: Vec<_> = fighter.moves.iter().filter(|(_, found)| found.role().is_none()).map(|(id, _)| id).collect();
    attacks.into_iter().for_each(|id| drop(fighter.moves.remove(id)));
    fighter.counters.clear();
    let all = [("Jab", "5A"), ("Kick", "5B"), ("Smash", "5C"), ("Rush", "214A"), ("Ender", "214A"), ("Toss", "")];
    for (name, input) in all {
        let trigger = Trigger::Player(input.parse().into_iter().collect());
        let rank = if input.len() > 2 { Rank::Special } else { Rank::Normal };
        fighter.moves.add(Move { rank, frames: frames.clone(), ..Move::new(name, trigger) }).unwrap();
    }
    fighter
}

fn on_jab(mode: Mode) -> Harness {
    let mut ui = Harness::new(plain_fighter(), mode);
    ui.go_to("Jab", BLOW);
    ui
}

impl Harness {
    fn id(&self, name: &str) -> MoveId {
        self.character().moves.named(name).unwrap().0
    }

    fn named(&self, name: &str) -> &Move {
        self.character().moves.named(name).unwrap().1
    }

    fn change(&mut self, name: &str, edit: impl FnOnce(&mut Move)) -> &mut Self {
        let id = self.id(name);
        self.app.run(|cx| {
            let mut edited = cx.character().clone();
            edited.amend(id, edit);
            cx.draft.commit("Set up", None, edited, cx.draft.spot());
        });
        self
    }

    #[track_caller]
    fn drag_to(&mut self, from: &str, to: &str) -> &mut Self {
        let (from, to) = (self.at(from), self.at(to));
        self.send(Event::drag(from, to))
    }

    /// Does something, and checks that one Ctrl+Z takes all of it back.
    #[track_caller]
    fn in_one_step(&mut self, gesture: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let before = self.character().clone();
        let after = gesture(self).character().clone();
        assert!(after != before, "nothing changed");
        assert!(*self.keys("Ctrl+Z").character() == before, "undo left something");
        assert!(*self.keys("Ctrl+Y").character() == after);
        self
    }
}

#[test]
fn dragging_links_moves_and_an_arrow_opens_its_branch() {
    for mode in Mode::ALL {
        let mut ui = on_jab(mode);
        ui.keys("F6").in_one_step(|ui| ui.drag_to("From Jab", "From Kick"));
        let chain = Branch { first: BLOW as u32, when: When::Contact, ..Branch::to(Destination::Move(ui.id("Kick"))) };
        assert_eq!(ui.named("Jab").branches, [chain]);
        assert_eq!(ui.value("Lit arrow"), "From frame 3, once it hits or is blocked, 5B starts Kick.");
        ui.drag_to("From Jab", "From Kick");
        assert_eq!(ui.named("Jab").branches.len(), 1);

        ui.drag_to("From Kick", "To A jump").drag_to("From Kick", "To Any special").drag_to("From Smash", "From Toss");
        assert_eq!(ui.named("Kick").branches[1].to, Destination::Rank(Rank::Special));
        assert!(matches!(ui.named("Smash").branches[..], [Branch { when: When::Ended, automatic: true, .. }]));

        ui.click("Jab to Kick").choose("When", "once it hits").click("to/-");
        ui.in_one_step(|ui| ui.choose("Add a condition", "the meter"));
        ui.choose("Add a condition", "the opponent is in the air").click("No");
        let words = "In frames 3-5, once it hits, if the meter is at least 1000 and the opponent is not in the air, 5B starts Kick.";
        assert_eq!(ui.value("Sentence"), words);
        ui.assert_screen("branch").keys("Esc");
        ui.change("Smash", |smash| smash.frames[BLOW].cancel = true);
        ui.change("Rush", |rush| rush.branches.push(Branch::to(Destination::Tag("enders".into()))));
        ui.assert_screen("routes");

        ui.in_one_step(|ui| ui.click("Jab to Kick").click("Delete"));
        assert_eq!(ui.named("Jab").branches, []);
        assert_eq!(ui.double_click("From Kick").value("Move name"), "Kick");
    }
}

#[test]
fn the_short_forms_are_arrows_too() {
    let mut ui = on_jab(Mode::Large);
    let (kick, toss) = (ui.id("Kick"), ui.id("Toss"));
    ui.change("Jab", |jab| (jab.next, jab.on_hit, jab.frames[BLOW].cancel) = (Some(kick), Some(toss), true));
    ui.choose("Tools", "Routes").click("Jab to A higher rank").assert_tidy().click("to/+").keys("Esc");
    assert!(ui.named("Jab").frames[BLOW + 1].cancel);
    ui.click("Jab to Kick").assert_tidy().click("Go to").type_text("Smash\n").keys("Esc");
    assert_eq!(ui.named("Jab").next, Some(ui.id("Smash")));
    ui.right_click("Jab to Toss").click("Delete").keys("Delete Delete");
    assert!(ui.named("Jab").links().next().is_none() && ui.named("Jab").frames.iter().all(|frame| !frame.cancel));
}

#[test]
fn a_hundred_moves_can_be_chained_found_and_scrolled() {
    let mut fighter = plain_fighter();
    let jab = fighter.moves.named("Jab").unwrap().1.clone();
    for number in 0..100 {
        fighter.moves.add(Move { name: format!("Blow {number}"), ..jab.clone() }).unwrap();
    }
    for mode in Mode::ALL {
        let mut ui = Harness::new(fighter.clone(), mode);
        let system = System::ALL[0].title();
        ui.click("Move more").click("Routes").in_one_step(|ui| ui.choose("Systems", system)).assert_tidy();
        assert!(ui.has("Jab to A higher rank") && !ui.has("From Blow 99"));
        assert!(ui.keys("End").assert_tidy().has("Blow 99 to A higher rank"));
        let at = ui.at("To A jump");
        ui.send([Event::Wheel { at, notches: -99, modifiers: Modifiers::NONE }]);
        ui.fill("Find", "smash").drag_to("From Smash", "To Blow 98");
        assert_eq!(ui.named("Smash").branches.last().unwrap().one_move(), Some(ui.id("Blow 98")));
        assert!(!ui.has("From Jab"));
    }
}

#[test]
fn renaming_a_counter_follows_into_frames_and_conditions() {
    for mode in Mode::ALL {
        let mut ui = on_jab(mode);
        ui.keys("2").click("Frame more").click("Count");
        ui.in_one_step(|ui| ui.choose("Change a counter", "New counter...").type_text("Crane\n"));
        assert!(ui.assert_tidy().has("Set Crane to 1"));
        ui.go_to("Kick", 0).keys("1").click("Move more").click("Branches").click("Conditions");
        ui.click("Add a condition").type_text("Crane\n");
        assert_eq!(ui.value("Sentence"), "Kick starts only if Crane is at least 1.");
        ui.assert_screen("conditions")
            .keys("Esc")
            .choose("Add a branch", "A jump")
            .click("Add a condition")
            .type_text("Crane\n");

        ui.keys("Esc").choose("Tools", "Counters").fill("Name", "Tiger\n").click("Gauge").assert_screen("counters");
        let asked = [Condition::new(Measure::Counter("Tiger".into()), Comparison::AtLeast, 1)];
        assert_eq!(
            (&ui.named("Kick").conditions[..], &ui.named("Kick").branches[0].conditions[..]),
            (&asked[..], &asked[..])
        );
        assert_eq!(ui.named("Jab").frames[BLOW].counters[0].counter, "Tiger");
        ui.click("Remove").keys("Esc");
        assert_eq!(ui.value("Conditions note"), "The fighter has no counter called Tiger.");
    }
}

#[test]
fn any_number_of_conditions_can_be_reached() {
    let mut ui = on_jab(Mode::Small);
    ui.click("Move more").click("Branches").choose("Add a branch", "A jump");
    for measure in ["the distance", "the height", "life", "its use in this jump", "the projectile count", "chance"] {
        ui.click("Add a condition").type_text(measure).keys("Enter").assert_tidy();
    }
    ui.fill("Condition 6 value", "25").keys("Tab");
    assert!(ui.value("Sentence").contains("and a 25% chance comes up, holding up jumps"));
    while !ui.has("Remove condition 1") {
        ui.click("Earlier conditions");
    }
    assert_eq!(ui.click("Remove condition 1").current_move().branches[0].conditions[0].of, Measure::Height);
}

#[test]
fn lanes_show_only_when_there_is_something_and_are_dragged() {
    for mode in Mode::ALL {
        let mut ui = on_jab(mode);
        assert!(!ui.has("Lanes"));
        let (kick, toss) = (ui.id("Kick"), ui.id("Toss"));
        ui.change("Toss", |toss| toss.frames.truncate(2)).change("Jab", |jab| {
            jab.branches.push(Branch { first: 2, when: When::Contact, ..Branch::to(Destination::Move(kick)) });
            jab.frames[..2].iter_mut().for_each(|frame| frame.armour = 2);
            jab.frames[0].effects.push(Effect::new(toss, Point::new(-30, 0)));
        });
        ui.assert_screen("lanes");
        let across = |ui: &mut Harness, bar: &str, edge: &str| {
            let right = ui.at(edge).x - ui.at(bar).x;
            ui.in_one_step(|ui| ui.drag(bar, right, 0));
        };
        across(&mut ui, "End of Branch 1", "Edge 4");
        across(&mut ui, "Start of Branch 1", "Edge 1");
        assert!(matches!(ui.current_move().branches[..], [Branch { first: 1, last: Some(3), .. }]));
        across(&mut ui, "End of Armour 2", "Edge 3");
        across(&mut ui, "Start of Armour 2", "Edge 1");
        assert_eq!(ui.current_move().frames.iter().map(|frame| frame.armour).collect::<Vec<_>>(), [0, 2, 2, 0, 0, 0]);
        across(&mut ui, "Start of Toss", "Edge 3");
        assert_eq!(ui.current_move().frames.iter().position(|frame| !frame.effects.is_empty()), Some(3));

        ui.click("Bar of Armour 2").click("Dodge throws");
        assert_eq!(ui.current_move().frames.iter().filter(|frame| frame.dodges_throws).count(), 2);
        assert!(ui.click("Bar of Branch 1").has("Sentence"));

        ui.keys("Esc").change("Jab", |jab| jab.branches = vec![jab.branches[0].clone(); 5]);
        across(&mut ui, "Start of Branch 1", "Edge 2");
        assert!(ui.current_move().branches.iter().all(|branch| branch.first == 2) && !ui.has("Bar of Branch 2"));
        assert!(ui.click("Bar of Branch 1").has("Branch list"));
    }
}

fn pane_pixels(ui: &mut Harness) -> Vec<Option<vscc_media::Rgb>> {
    let pane = ui.control("Pane").area;
    ui.app.paint();
    let all = (pane.y..pane.y + 100).flat_map(|y| (pane.x..pane.right()).map(move |x| vscc_widgets::point(x, y)));
    all.map(|at| ui.app.canvas().shown_at(at)).collect()
}

#[test]
fn an_effect_is_placed_by_dragging_and_plays_in_the_pane() {
    for mode in Mode::ALL {
        let mut ui = on_jab(mode);
        ui.go_to("Jab", 0);
        let without = pane_pixels(ui.keys("Space").wait(50));
        ui.keys("Space Home 2").click("Frame more").click("Effects").click("Add an effect").type_text("Toss\n");
        let start = ui.frame().effects[0].offset;
        ui.in_one_step(|ui| ui.drag("Effect 1", mode.pick(40, 20), mode.pick(-20, -10)));
        assert_eq!(ui.frame().effects[0].offset, Point::new(start.x + 20, start.y + 10));
        ui.click("Behind").fill("Scale", "150\n").assert_tidy();
        assert!(ui.frame().effects[0].behind && ui.frame().effects[0].scale.0 == 150);
        assert!(pane_pixels(ui.keys("Esc").click("Play").wait(50)) != without);
        assert_eq!(ui.click("Remove effect").current_move().frames[0].effects, []);
    }
}

#[test]
fn a_built_in_effect_becomes_a_move_in_the_same_step() {
    for mode in Mode::ALL {
        let mut ui = on_jab(mode);
        ui.keys("4").click("Hit more").click("Result").in_one_step(|ui| ui.choose("Spark", "Heavy spark"));
        assert_eq!(ui.current_move().hit_of(BLOW).spark, Some(ui.id("Heavy spark")));
        ui.keys("2").click("Frame more").click("Effects").in_one_step(|ui| ui.choose("Add an effect", "Landing dust"));
        assert_eq!(ui.frame().effects, [Effect::new(ui.id("Landing dust"), Point::default())]);
        let count = ui.character().moves.len();
        ui.click("Add an effect").type_text("Heavy spark\n").assert_screen("effects");
        assert_eq!((ui.frame().effects.len(), ui.character().moves.len()), (2, count));
    }
}

#[test]
fn a_throw_shows_its_victim_in_each_pose() {
    let mut ui = on_jab(Mode::Large);
    ui.change("Jab", |jab| jab.frames[BLOW].contact = Contact::Grab).go_to("Jab", 4).click("Hit more").click("Hold");
    let mut seen = Vec::new();
    for pose in ["Reeling", "Doubled over", "Lying", "Upside down"] {
        let pixels = pane_pixels(ui.choose("Victim", pose));
        let whole = (pixels, ui.app.canvas().pixels()[640 * 125..640 * 240].to_vec());
        assert!(!seen.contains(&whole), "{pose}");
        seen.push(whole);
    }
    ui.assert_screen("victim");
}

#[test]
fn a_setting_with_no_effect_says_so() {
    let to = |ui: &Harness, name| Branch::to(Destination::Move(ui.id(name)));
    let asking = |of, is, value| vec![Condition::new(of, is, value)];
    let mut ui = on_jab(Mode::Large);
    ui.change("Smash", |smash| smash.environments = Environment::AIR).click("Move more").click("Branches");
    let branches = [
        (to(&ui, "Toss"), "Toss has no input"),
        (to(&ui, "Smash"), "never leaves the ground"),
        (Branch { first: 6, ..to(&ui, "Kick") }, "after the move has ended"),
        (Branch { last: Some(1), when: When::Hit, ..to(&ui, "Kick") }, "before the move attacks"),
        (Branch { when: When::Defended, ..to(&ui, "Kick") }, "no block box or armour"),
        (Branch { when: When::Ended, ..to(&ui, "Kick") }, "Tick At once"),
        (Branch::to(Destination::Tag("odd".into())), "has the tag odd"),
        (Branch::to(Destination::Rank(Rank::Super)), "has that rank"),
        (Branch { conditions: asking(Measure::Meter, Comparison::AtLeast, 3001), ..to(&ui, "Kick") }, "never"),
        (
            Branch { conditions: asking(Measure::Counter("Ki".into()), Comparison::Not, 1), ..to(&ui, "Kick") },
            "called Ki",
        ),
    ];
    for (branch, why) in branches {
        let note = ui.change("Jab", |jab| jab.branches = vec![branch]).assert_tidy().value("No effect");
        assert!(note.contains(why), "{note}");
    }
    let sound = to(&ui, "Kick");
    assert!(!ui.change("Jab", |jab| jab.branches = vec![sound]).has("No effect"));
    assert!(ui.click("Only by a branch").help_line().contains("none leads here"));
    assert!(ui.click("Tags").type_text("enders, far\n").value("Tags note").contains("enders"));
    assert_eq!(ui.current_move().tags, ["enders", "far"]);

    ui.click("Hit more").choose("Victim", "Lying");
    assert!(ui.value("Victim note").contains("Tick Hold"));
    assert!(!ui.click("Defence").click("Armour/+").has("Armour note"));
    ui.change("Jab", |jab| jab.frames[BLOW].targets = Vec::<Rect>::new());
    assert!(ui.value("Armour note").contains("no target box"));
    ui.assert_screen("notes");
}

#[test]
fn the_input_picture_knows_about_branches_and_conditions() {
    let mut ui = on_jab(Mode::Large);
    let help = |ui: &mut Harness, name| ui.go_to(name, 0).assert_tidy().control("Joystick").help;
    assert!(help(&mut ui, "Ender").contains("Rush wins over it"));
    ui.change("Ender", |ender| ender.branch_only = true);
    assert!(help(&mut ui, "Ender").contains("none leads here"));
    ui.keys("F6").drag_to("From Rush", "From Ender").keys("Esc");
    assert!(help(&mut ui, "Ender").contains("only after Rush."));

    let input = ui.named("Ender").trigger.clone();
    ui.change("Toss", |second| (second.trigger, second.branch_only) = (input, true));
    ui.keys("F6").drag_to("From Rush", "From Toss").keys("Esc");
    assert!(help(&mut ui, "Toss").contains("Ender wins over it"));
    ui.change("Toss", |second| second.conditions = vec![Condition::new(Measure::Distance, Comparison::Below, 40)]);
    assert!(help(&mut ui, "Toss").contains("only after Rush if the distance is below 40 px"));
}

#[test]
fn start_can_be_in_an_input_and_karma_shows_what_branches_cost() {
    let mut ui = on_jab(Mode::Large);
    assert_eq!(ui.click("Buttons/S").click("Buttons/A").value("Joystick"), "5S");
    ui.change("Jab", |jab| jab.branches.push(Branch::to(Destination::Jump)));
    assert!(ui.click("Move's Karma").value("Sum").contains("Branches and bonuses: 1 point -2"));
}

#[test]
fn copies_keep_what_lasts_and_leave_what_happens_once() {
    let mut ui = on_jab(Mode::Large);
    let (jab, toss) = (ui.id("Jab"), ui.id("Toss"));
    ui.change("Jab", |edited| {
        edited.branches.push(Branch { first: 2, last: Some(2), ..Branch::to(Destination::Move(jab)) });
        let frame = &mut edited.frames[BLOW];
        (frame.armour, frame.after_images, frame.victim_pose, frame.super_freeze.0) =
            (1, true, Some(VictimPose::Lying), 30);
        frame.effects.push(Effect::new(toss, Point::default()));
    });
    let copy = ui.keys("Ctrl+C Insert").frame().clone();
    assert!(copy.armour == 1 && copy.after_images && copy.victim_pose.is_some());
    assert!(copy.effects.is_empty() && copy.super_freeze.0 == 0);
    ui.keys("Left").click("New Frame Before");
    assert!(matches!(ui.current_move().branches[..], [Branch { first: 2, last: Some(4), .. }]));

    ui.in_one_step(|ui| ui.keys("Ctrl+D"));
    assert_eq!(ui.current_move().branches[0].one_move(), Some(ui.id("Jab copy")));
    assert_eq!(ui.keys("Ctrl+V").frame().effects.len(), 1);
    ui.go_to("Toss", 0).click("Move more").click("Delete move").go_to("Kick", 0).keys("Ctrl+V");
    assert!(ui.frame().effects.is_empty() && ui.frame().super_freeze.0 == 30);
}

#[test]
fn other_sounds_are_ticked_on_and_off() {
    let mut ui = on_jab(Mode::Small);
    let (id, file) = ui.character().sounds.iter().next().map(|(id, sound)| (id, sound.file.clone())).unwrap();
    assert_eq!(ui.keys("2").click("Frame more").choose("Other sounds", &file).frame().other_sounds, [id]);
    assert_eq!(ui.value("Other sounds"), file);
    assert_eq!(ui.choose("Other sounds", &file).frame().other_sounds, []);
}

#[test]
fn no_recipe_makes_a_setting_that_is_said_to_have_no_effect() {
    let (mut base, mut complaints) = (plain_fighter(), std::collections::BTreeSet::new());
    let input = Trigger::Player(vec!["632146C".parse().unwrap()]);
    base.amend(base.moves.named("Ender").unwrap().0, |ender| (ender.rank, ender.trigger) = (Rank::Super, input));
    System::Chains.apply(&mut base);
    base.throw_break.0 = 10;
    for recipe in Recipe::all() {
        let mut ui = Harness::new(base.clone(), Mode::Large);
        ui.go_to("Kick", BLOW).click("Move more").click("Turn into").click(recipe.title());
        assert!(*ui.character() != base || recipe == Recipe::Chain, "{}", recipe.title());
        let made = ui.character().moves.iter().filter(|(id, found)| base.moves.get(*id) != Some(found));
        let made: Vec<_> = made.map(|(_, found)| (found.name.clone(), found.frames.len())).collect();
        ui.click("Branches").click("Frame more").click("Hit more");
        for pages in [["Look", "Hit pages/Basics"], ["Effects", "Result"], ["Count", "Defence"]] {
            ui.click(pages[0]).click(pages[1]);
            for (name, frame) in made.iter().flat_map(|(name, count)| (0..*count).map(move |frame| (name, frame))) {
                let controls = ui.go_to(name, frame).app.controls().into_iter();
                let notes = controls.filter(|it| it.name == "No effect" || it.name.ends_with(" note"));
                let notes = notes.filter(|it| it.name != "Role's note");
                complaints.extend(notes.map(|note| format!("{}, {name}: {}", recipe.title(), note.value)));
            }
        }
    }
    assert!(complaints.is_empty(), "{complaints:#?}");
}
