//! The starts, the endings and the refusals that people get from the six oldest games.

use std::collections::HashSet;

use common::catalog;
use common::model::{Language, Message, Refusal, Seat, Standing, State, Table};

fn open(id: &str, options: &[(&str, &str)]) -> Box<dyn Table> {
    catalog::variant(id, options.iter().copied()).unwrap().table().unwrap()
}

fn sentences(messages: &[Message], language: Language) -> Vec<String> {
    messages.iter().map(|message| message.text(language)).collect()
}

#[test]
fn a_handicap_gives_black_stones_or_corners_and_white_the_move() {
    let go = open("go", &[("size", "７"), ("handicap", "２")]);
    assert_eq!(go.position(), "......./......./....X../......./..X..../......./....... white");
    let setup: Vec<_> = go.setup().into_iter().map(|setup| setup.command).collect();
    assert!(setup.contains(&"komi 0.5".to_owned()), "{setup:?}");
    assert_eq!(setup.last().unwrap(), "set_free_handicap C3 E5");

    let reversi = open("reversi", &[("handicap", "2")]);
    let position = reversi.position();
    assert!(position.starts_with("X--------") && position.ends_with("--------X O"), "{position}");
    assert_eq!(reversi.state(), State::Turn(Seat::WHITE));
}

#[test]
fn nims_deals_are_the_lectures_and_are_told_to_the_engine() {
    assert_eq!(open("nim", &[("deal", "0")]).position(), "2,4,5,7,9 black");
    let mut deals = HashSet::new();
    for number in 1..=50 {
        let table = open("nim", &[("deal", &number.to_string())]);
        let position = table.position();
        let heaps = position.strip_suffix(" black").unwrap().split(',');
        let heaps: Vec<u32> = heaps.map(|heap| heap.parse().unwrap()).collect();
        assert!((25..=30).contains(&heaps.iter().sum::<u32>()) && (4..=7).contains(&heaps.len()));
        let told = table.setup().pop().unwrap().command;
        assert!(told == format!("set_position {position}") || position == "2,4,5,7,9 black");
        deals.insert(position);
    }
    assert!(deals.len() > 25, "{deals:?}");
}

/// Each side has a wall, and behind Black's lies a white stone.
fn counted_go(rules: &str) -> Box<dyn Table> {
    let mut table = open("go", &[("rules", rules), ("komi", "6.3")]);
    table.set_position("..XO./..XO./O.XO./..XO./..XO. black").unwrap();
    ["pass", "pass"].iter().for_each(|mv| table.play(mv).unwrap());
    table.count(&["A3".to_owned(), "A3".to_owned()]);
    table
}

#[test]
fn go_ends_with_the_dead_stones_and_the_count() {
    let table = counted_go("chinese");
    let expected = [
        "Dead stones: A3.",
        "Black: 5 stones + 10 territory = 15.",
        "White: 5 stones + 5 territory + 6.3 komi = 16.3.",
    ];
    assert_eq!(sentences(&table.ending(), Language::English), expected);
    assert!(matches!(table.state(), State::Over(_, result) if result == "W+1.3"));
    let picture = table.scene().picture(Language::English).to_string();
    assert!(picture.contains(" 3 o b X O w\n"), "{picture}");

    let expected = [
        "死子：A3。",
        "黑方：围空 10 + 提子和死子 1 = 11。",
        "白方：围空 5 + 提子和死子 0 + 贴目 6.3 = 11.3。",
    ];
    assert_eq!(sentences(&counted_go("japanese").ending(), Language::Chinese), expected);
}

#[test]
fn double_step_shows_the_distances_that_decide_it() {
    let mut table = open("doublestep", &[]);
    table.set_position("a2,a3,a4,a5,d6 b1,c1,d1,e1,f1 99").unwrap();
    assert_eq!(table.scene().captions[1].to_string(), "Way left: Black 27, White 30");
    table.play("f1-f2-f3").unwrap();
    let ending = table.ending()[0].to_string();
    assert!(ending.ends_with("Black has 27 steps to go, and White 28."), "{ending}");
    assert!(matches!(table.state(), State::Over(_, result) if result == "B+"));
}

#[test]
fn bad_positions_and_unreadable_moves_are_explained_in_chinese() {
    for (id, position, why) in [
        ("go", "XO/OX black", "没有气"),
        ("go", "X black", "不能是 1 路"),
        ("reversi", "XO? X", "'?' 不是"),
        ("reversi", "XO- X", "却有 4 个符号"),
        ("nim", "1,2 red", "black 或 white"),
        ("nim", "1,2000000 black", "不能是 2000000 颗"),
        ("nim", "1,2", "2 项"),
        ("wheel", "a1 a1 black", "a1 上有两枚棋子"),
        ("wheel", "a1 - black", "不可能轮到黑方"),
        ("catmouse", "a5 e1 0", "a5 不在棋盘上"),
        ("catmouse", "c3 e1 21", "不能是 21"),
        ("doublestep", "b7 b1 0", "黑方的棋子不能在 b7"),
        ("doublestep", "a2 b1 0", "必须有 5 枚"),
    ] {
        let mut table = open(id, &[]);
        let refusal = table.set_position(position).unwrap_err().text(Language::Chinese);
        assert!(refusal.contains(why), "{id}: {refusal}");
        let Err(Refusal::Unreadable(refusal)) = table.play("?") else { panic!("{id} reads ?") };
        assert!(refusal.text(Language::Chinese).starts_with('应'), "{id}: {refusal}");
    }
}

#[test]
fn a_grid_shows_each_line_of_its_board_once() {
    // Four spokes more than a 3x3 grid; a corner cut off 5x5; 6x6 with ten end points.
    for (id, lines) in [("wheel", 12 + 4), ("catmouse", 40 - 2 + 1), ("doublestep", 60 + 10)] {
        assert_eq!(open(id, &[]).scene().links.len(), lines, "{id}");
    }
}

#[test]
fn a_jungle_side_that_is_hemmed_in_has_lost() {
    // Straight up or down the board lie an enemy, and water, the own den or a friend.
    for rows in ["lCt4/1e5/7", "3e3/2lCt2/7", "e6/Dl5/Ct5"] {
        let mut jungle = open("jungle", &[]);
        jungle.set_position(&format!("7/7/7/7/7/7/{rows} black 0")).unwrap();
        let State::Over(standing, _) = jungle.state() else { panic!("{rows} goes on") };
        assert_eq!(standing, Standing::won_by(Seat::WHITE, 2), "{rows}");
    }
}
