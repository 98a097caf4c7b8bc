//! States in Ikemen GO's own language.

use vscc_mugen::Kind;

use super::fixture::*;
use super::states::dealt;

pub const STATES: &str = r#"
[Function Blow(damage, bonus) total]
let total = $damage + $bonus;

[Function End()]
if animTime = 0 { changeState{value: 0; ctrl: 1} }

[StateDef -1]
let isFree = ctrl && stateType = S;
# Jab
if command = "x" && $isFree {
    changeState{value: 200} # A comment with a { brace
} else if command = "y" && ($isFree ||
        (stateNo = 200 && moveContact)) {
    changeState{value: 210}
}

[StateDef 200; type: S; movetype: A; physics: S;
anim: 200; ctrl: 0;]
if animElem = 2 {
    let damage = call Blow(enemyNear, const(data.life) / 50, 10);
    hitDef{attr: S, NA; guardflag: MA; damage: $damage; ground.hittime: 20}
}
call End();

#----------
# Hook
[StateDef 210; type: S; movetype: A; physics: S; anim: 200; ctrl: 0]
ignoreHitPause persistent(0) if time >= 0 {
    map(power) := 0;
    for i = 1; 3 { mapAdd{map: "power"; value: $i} }
}
if time = 0 && var(1) = 0 {
    var(1) := 1;
    switch map(power) {
    default: var(2) := 1;
    case 5; 6: var(2) := 70;
    }
} else if time = 0 {
    var(2) := 2;
}
if animElem = 2 { hitDef{attr: S, NA; guardflag: MA; damage: var(2)} }
call End();
"#;

pub fn in_zss(states: &str) -> Fixture {
    let fixture = Fixture::new("", "[Data]\nlife = 1000");
    fixture.replace("box.def", "st = box.cns", "st = box.zss").write("box.zss", states);
    fixture.replace("box.cmd", "[Statedef -1]", "");
    fixture
}

#[test]
fn functions_variables_and_blocks_play_as_written() {
    let (character, report) = in_zss(STATES).convert();
    assert_eq!(move_list(&character), ["5X 30", "5Y 70"]);
    assert_eq!([200, 210].map(|state| of_state(&character, state).1.name.as_str()), ["Jab", "Hook"]);
    assert_eq!(dealt(&character, "1-60:R,70:X,75:Y"), 100);
    assert_eq!(places(&report, Kind::Unreadable), [""; 0]);
}

#[test]
fn it_reads_alike_as_people_save_it_and_under_the_name_of_a_cns() {
    let clean = in_zss(STATES).convert().0;
    let changes: [fn(&str) -> String; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', " \t\n\t"),
        |text| text.replace("if ", "IF ").replace("call ", "Call\t").replace("hitDef{", "HITDEF {"),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        assert_eq!(in_zss(&change(STATES)).convert().0.moves, clean.moves, "change {index}");
    }
    let fixture = in_zss(STATES);
    assert_eq!(move_list(&fixture.replace("box.def", "box.zss", "box").convert().0), ["5X 30", "5Y 70"]);
}

#[test]
fn a_mistake_costs_only_the_rest_of_its_state_and_is_reported_by_line() {
    let (character, report) = in_zss(&STATES.replace("ground.hittime: 20}", "ground.hittime 20}")).convert();
    assert_eq!(move_list(&character), ["5X 0", "5Y 70"]);
    assert_eq!(places(&report, Kind::Unreadable), ["box.zss:22"]);
}

#[test]
fn functions_that_call_themselves_without_end_are_cut_short() {
    let endless = "[Function F()]\ncall F(); call F();\n[StateDef 300]\ncall F();\n";
    let (character, report) = in_zss(&format!("{STATES}{endless}")).convert();
    assert_eq!(move_list(&character), ["5X 30", "5Y 70"]);
    assert_eq!(places(&report, Kind::Unreadable).len(), 1);
}
