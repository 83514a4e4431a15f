//! Chinese checkers and Halma: the move generator against a plain twin, the endings and the refusals.

use std::collections::{BTreeSet, HashSet};

use common::catalog;
use common::games::race::Slots;
use common::games::{chinese_checkers, halma};
use common::model::scene::Mark;
use common::model::{Seat, State, Table, perft};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

type Cell = (i32, i32);

const ON_THE_STAR: &[Cell] = &[(2, 0), (-2, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];
const ON_SQUARES: &[Cell] = &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
const BLACK_AT_HOME: &str = "j4,k3,l2,l4,m1,m3,n2,n4,o3,p4";
const WHITE_AT_HOME: &str = "j14,k15,l14,l16,m15,m17,n14,n16,o15,p14";

fn table(id: &str, options: &[(&str, &str)]) -> Box<dyn Table> {
    catalog::variant(id, options.iter().copied()).unwrap().table().unwrap()
}

fn checkers(position: &str) -> Box<dyn Table> {
    let mut table = table("chinesecheckers", &[]);
    table.set_position(position).unwrap();
    table
}

fn result(table: &dyn Table) -> String {
    let State::Over(standing, _) = table.state() else { return "ongoing".to_owned() };
    format!("{standing}: {}", table.ending()[0])
}

/// The moves, straight from the rules and with no tables or bits.
fn plain_moves(table: &dyn Table, directions: &[Cell], longest_hop: i32) -> Vec<String> {
    let (scene, mover) = (table.scene(), table.state().mover());
    let signed = |(x, y): (usize, usize)| (x as i32, y as i32);
    let name = |(x, y): Cell| format!("{}{}", char::from(b'a' + x as u8), y + 1);
    let board: HashSet<Cell> = scene.spots.iter().map(|spot| signed(spot.cell)).collect();
    let pieces: HashSet<Cell> = scene.pieces.iter().map(|piece| signed(piece.cell)).collect();
    let mut moves = BTreeSet::new();
    for from in scene.pieces.iter().filter(|p| p.owner == mover).map(|p| signed(p.cell)) {
        let is_piece = |cell| cell != from && pieces.contains(&cell);
        let is_empty = |cell| board.contains(&cell) && !is_piece(cell);
        let (mut reached, mut waiting) = (HashSet::from([from]), vec![from]);
        while let Some((x, y)) = waiting.pop() {
            for (dx, dy) in directions {
                let along = |n: i32| (x + n * dx, y + n * dy);
                for gap in (1..=longest_hop).filter(|&gap| is_piece(along(gap))) {
                    let is_clear = (1..=2 * gap).all(|n| n == gap || is_empty(along(n)));
                    if is_clear && reached.insert(along(2 * gap)) {
                        waiting.push(along(2 * gap));
                    }
                }
            }
        }
        let steps = directions.iter().map(|(dx, dy)| (from.0 + dx, from.1 + dy));
        let ends = steps.filter(|&to| is_empty(to)).chain(reached).filter(|&to| to != from);
        moves.extend(ends.map(|to| format!("{}-{}", name(from), name(to))));
    }
    moves.into_iter().collect()
}

#[test]
fn the_moves_are_those_of_a_plain_twin() {
    let games: [(_, &[_], _); 8] = [
        ("chinesecheckers", &[], 1),
        ("chinesecheckers", &[("players", "6")], 1),
        ("chinesecheckers", &[("players", "3"), ("long-hops", "true")], 6),
        ("chinesecheckers", &[("players", "6"), ("long-hops", "true")], 6),
        ("halma", &[], 1),
        ("halma", &[("players", "4")], 1),
        ("halma", &[("size", "10")], 1),
        ("halma", &[("size", "8")], 1),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (id, options, longest_hop) in games {
        let mut table = table(id, options);
        let directions = if id == "halma" { ON_SQUARES } else { ON_THE_STAR };
        for turn in 0..300 {
            let legal = table.legal_moves();
            if legal.is_empty() {
                break;
            }
            assert_eq!(
                legal,
                plain_moves(&*table, directions, longest_hop),
                "{}",
                table.position()
            );
            // Going forward half of the time makes the armies meet.
            let choice = if turn % 10 < 5 { legal } else { table.opening_moves() };
            table.play(choice.choose(&mut rng).unwrap()).unwrap();
        }
    }
}

#[test]
fn the_counts_of_four_moves_are_known() {
    let star = [(2, false), (3, false), (4, false), (6, false), (2, true), (6, true)].map(
        |(players, long)| perft(&chinese_checkers::start(players, long).unwrap(), 4, &|| false),
    );
    assert_eq!(star, [115_600, 66_640, 39_601, 40_189, 145_924, 46_756].map(Some));
    let squares = [(16, 2), (16, 4), (10, 2), (8, 2)]
        .map(|(size, players)| perft(&halma::start(size, players).unwrap(), 4, &|| false));
    assert_eq!(squares, [4_562_496, 1_048_576, 2_067_884, 700_034].map(Some));
}

#[test]
fn a_full_goal_wins_whoever_fills_it_if_most_of_its_pieces_are_the_owner_s() {
    let six_of_ten = "a5,b6,c5,c7,j14,k15,l14,l16,m15,n14 m17,n16,o15,q13,u5,w5,w7,x6,y5,v6";
    let mut table = checkers(&format!("{six_of_ten} 121"));
    table.play("q13-p14").unwrap();
    assert_eq!(
        result(&*table),
        "black: Black's goal is full, and 6 of the pieces there are its own."
    );
    assert_eq!(table.scene().marked(Mark::Winning).count(), 6);

    let mut table =
        checkers("a5,b6,c5,c7,d6,j14,k15,l14,l16,m15 m17,n14,n16,o15,q13,u5,w5,w7,x6,y5 121");
    table.play("q13-p14").unwrap();
    assert_eq!(result(&*table), "ongoing");
}

#[test]
fn at_the_turn_limit_the_least_way_left_wins() {
    let after = |moves: [&str; 2]| {
        let mut table = checkers(&format!("{BLACK_AT_HOME} {WHITE_AT_HOME} 398"));
        moves.into_iter().for_each(|mv| table.play(mv).unwrap());
        result(&*table)
    };
    let expected = "white: After 200 turns each, White has the least way left: 138.";
    assert_eq!(after(["j4-k5", "k15-m13"]), expected);
    let expected = "draw: After 200 turns each, the least way left is shared: 138.";
    assert_eq!(after(["k3-m5", "k15-m13"]), expected);
}

#[test]
fn a_player_passes_exactly_when_it_has_no_move() {
    // Black's camp is walled in two deep, which takes the pieces of three other players.
    let mut table = table("chinesecheckers", &[("players", "4")]);
    let others = "i5,k5,m5,o5,q5,h6,j6,l6,n6,p6 r6,a13,b12,c11,c13,d10,d12,e11,e13,f12 \
        s5,t6,u5,u7,v6,v8,w5,w7,x6,y5";
    table.set_position(&format!("{BLACK_AT_HOME} {others} 40")).unwrap();
    assert_eq!(table.legal_moves(), ["pass"]);
    table.play("PASS").unwrap();
    assert_eq!(
        table.play("pass").unwrap_err().to_string(),
        "white has a move, and so may not pass"
    );
}

#[test]
fn a_chain_may_be_spelled_out_and_is_marked_hop_by_hop() {
    let start = "k3,l4,l6,l8,m1,m3,n2,n4,o3,p4";
    for spelling in ["k3-m5-k7-m9", "K3-M9", "k3-m5-k3-m5-k7-m9"] {
        let mut table = checkers(&format!("{start} {WHITE_AT_HOME} 10"));
        table.play(spelling).unwrap();
        assert_eq!(table.moves()[0].text, "k3-m9");
        assert_eq!(
            table.scene().marked(Mark::Left).collect::<Vec<_>>(),
            [(10, 2), (12, 4), (10, 6)]
        );
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let mut table = checkers(&format!("k3,l4,l6,l8,m1,m3,n2,n4,o3,p4 {WHITE_AT_HOME} 10"));
    for (mv, reason) in [
        ("j14-i13", "black has no piece on j14"),
        ("k3-k4", "k4 is not on the board"),
        ("k3-m3", "m3 is occupied"),
        ("k3-m5-k3", "a piece may not end on the point that it left, k3"),
        ("k3-y13", "neither a step nor a chain of hops leads from k3 to y13"),
        ("n4-j8", "only a long hop leads from n4 to j8, and this game is played without them"),
        ("k3-m5-n6", "m5 to n6 is a step, and a chain may have only hops"),
        ("k3-k7-m9", "k3 to k7 is no hop"),
        ("k3", "expected a piece's first point and its last, such as k3-m5"),
        ("k0-k3", "expected a piece's first point"),
    ] {
        let refusal = table.play(mv).unwrap_err().to_string();
        assert!(refusal.starts_with(reason), "{mv}: {refusal}");
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    let (black, white) = (BLACK_AT_HOME, WHITE_AT_HOME);
    for (position, cause) in [
        (format!("{black} {white}"), "each of 2 players and then the turns made, found 2 words"),
        (format!("{black},m9 {white} 0"), "black must have 10 pieces, not 11"),
        (format!("{black} m9 0"), "white must have 10 pieces, not 1"),
        (format!("{black} {} 0", white.replace("j14", "j4")), "two pieces share j4"),
        (format!("{black} {} 0", white.replace("j14", "a1")), "a1 is not on the board"),
        (format!("{black} {} 0", white.replace(',', ";")), "expected white's points with commas"),
        (format!("{black} {white} 401"), "a number from 0 to 400, not 401"),
        (format!("{black} {white} black"), "a number from 0 to 400, not black"),
        (format!("{white} {black} 90"), "black and white have both finished"),
    ] {
        let refusal =
            table("chinesecheckers", &[]).set_position(&position).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{position}: {refusal}");
    }
    assert!(halma::start(8, 4).is_err() && chinese_checkers::start(5, false).is_err());
}

#[test]
fn a_finished_race_takes_no_move() {
    let middle = "e9,g9,i9,k9,m9,o9,q9,s9,u9,l8";
    let refusal = checkers(&format!("{WHITE_AT_HOME} {middle} 90")).play("j14-k13").unwrap_err();
    assert_eq!(refusal.to_string(), "the game is over");
}

#[test]
fn the_hops_that_count_as_forward_are_those_that_near_the_goal() {
    let star = *chinese_checkers::start(6, false).unwrap().position();
    for position in [star, *halma::start(16, 4).unwrap().position()] {
        let board = position.board();
        let place = |point| board.lattice().place(point);
        let at = |slot| place(board.point(slot));
        // Pieces in every camp, and a lone one in the middle to hop over in every direction.
        let mut occupied = position.occupied();
        occupied.toggle(
            board.slots().iter().find(|&slot| board.point(slot).to_string() == "i9").unwrap(),
        );
        for course in Seat::all(board.seats()).map(|seat| board.course(seat)) {
            let [start, goal] = course.tips.map(place);
            let gain = |from, to| -> f32 {
                (0..2)
                    .map(|axis| (at(to)[axis] - at(from)[axis]) * (goal[axis] - start[axis]))
                    .sum()
            };
            let hops_forward = |&from: &_| {
                let mut found = false;
                board.each_hop(from, &occupied, false, |to| found |= gain(from, to) > 0.01);
                found
            };
            let expected: Slots = board.slots().iter().filter(hops_forward).collect();
            assert!(!expected.is_empty());
            assert_eq!(board.hops(occupied).onto(board.slots(), course), expected);
        }
    }
}
