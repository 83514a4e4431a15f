//! Gomoku's rules, against a plain twin that follows their wording.

use std::collections::{BTreeMap, BTreeSet};

use common::Color::{self, Black, White};
use common::games::gomoku::{Board, Foul, Move, Point, Position, Rule, Size};
use common::model::{Playable, Seat, Standing};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

type At = (i32, i32);
const LINES: [At; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// Every point of the board, and its stone.
#[derive(Clone)]
struct Plain(BTreeMap<At, Option<Color>>);

fn at(point: Point) -> At {
    (point.cell().0 as i32, point.cell().1 as i32)
}

impl Plain {
    fn new(board: &Board) -> Plain {
        Plain(board.size().points().map(|point| (at(point), board.stone(point))).collect())
    }

    fn with(&self, point: At, color: Color) -> Plain {
        let mut next = self.clone();
        next.0.insert(point, Some(color));
        next
    }

    fn empties_near(&self, (x, y): At, (dx, dy): At) -> impl Iterator<Item = At> {
        (-4..=4).map(move |n| (x + n * dx, y + n * dy)).filter(|q| self.0.get(q) == Some(&None))
    }

    /// The stones of the run through `p`, and the points beyond its ends.
    fn run(&self, p: At, (dx, dy): At) -> (BTreeSet<At>, [At; 2]) {
        let mut stones = BTreeSet::new();
        let ends = [-1, 1].map(|sign| {
            let mut q = p;
            while self.0.get(&q) == self.0.get(&p) {
                stones.insert(q);
                q = (q.0 + sign * dx, q.1 + sign * dy);
            }
            q
        });
        (stones, ends)
    }

    fn has_won(&self, rule: Rule, p: At, color: Color) -> bool {
        LINES.iter().map(|&line| self.run(p, line)).any(|(stones, ends)| {
            let is_blocked =
                ends.iter().all(|end| self.0.get(end) == Some(&Some(color.opponent())));
            match stones.len() {
                5 => !(is_blocked && matches!(rule, Rule::Caro | Rule::CaroWithOverlines)),
                6.. => {
                    matches!(rule, Rule::Freestyle | Rule::CaroWithOverlines)
                        || (rule, color) == (Rule::Renju, White)
                }
                _ => false,
            }
        })
    }

    fn fours(&self, p: At, line: At) -> BTreeSet<BTreeSet<At>> {
        let four = |q| {
            let (mut stones, _) = self.with(q, Black).run(p, line);
            (stones.len() == 5 && stones.remove(&q)).then_some(stones)
        };
        self.empties_near(p, line).filter_map(four).collect()
    }

    fn has_real_three(&self, p: At, line: At) -> bool {
        self.fours(p, line).is_empty()
            && self.empties_near(p, line).any(|q| {
                let next = self.with(q, Black);
                let (stones, ends) = next.run(p, line);
                let gives_five = |end: &At| {
                    next.0.get(end) == Some(&None)
                        && next.with(*end, Black).run(p, line).0.len() == 5
                };
                (stones.len() == 4 && stones.contains(&q) && ends.iter().all(gives_five))
                    && !next.has_won(Rule::Renju, q, Black)
                    && self.foul(q).is_none()
            })
    }

    fn foul(&self, p: At) -> Option<Foul> {
        let next = self.with(p, Black);
        if next.has_won(Rule::Renju, p, Black) {
            None
        } else if LINES.iter().any(|&line| next.run(p, line).0.len() > 5) {
            Some(Foul::Overline)
        } else if LINES.iter().map(|&line| next.fours(p, line).len()).sum::<usize>() >= 2 {
            Some(Foul::DoubleFour)
        } else {
            let threes = LINES.iter().filter(|&&line| next.has_real_three(p, line)).count();
            (threes >= 2).then_some(Foul::DoubleThree)
        }
    }
}

fn position(rule: Rule, text: &str) -> Position {
    Position::new(rule, Size::USUAL).read_position(text).unwrap()
}

#[test]
fn forbidden_points_agree_with_the_twin() {
    let (mut rng, mut seen) = (Xoshiro256PlusPlus::seed_from_u64(1), [0; 3]);
    for _ in 0..150 {
        let mut board = Board::new(Size::square(9).unwrap());
        let stones = [Black, Black, Black, Black, Black, Black, Black, White];
        for point in board.size().points() {
            board.set(point, stones.get(rng.random_range(0..26)).copied());
        }
        let plain = Plain::new(&board);
        for point in board.empties() {
            let foul = board.foul(point).inspect(|&foul| seen[foul as usize] += 1);
            assert_eq!(foul, plain.foul(at(point)), "{point} in {:?}", plain.0);
        }
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn random_games_end_when_the_twin_says_so() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for rule in Rule::ALL.into_iter().cycle().take(500) {
        let size = Size::new(rng.random_range(5..=12), rng.random_range(5..=12)).unwrap();
        let mut position = Position::new(rule, size);
        while let Some(&mv) = position.moves().choose(&mut rng) {
            let color = position.next_stone();
            position = position.play(mv).unwrap();
            let has_won =
                Plain::new(position.board()).has_won(rule, at(mv.point().unwrap()), color);
            assert_eq!(position.winner(), has_won.then_some(color), "{rule}: {position}");
        }
        assert!(position.standing().is_some());
        assert_eq!(position.read_position(&position.to_string()), Ok(position));
    }
}

#[test]
fn each_rule_judges_six_and_a_closed_five_in_its_own_way() {
    let wins = |text: &str| {
        let play = |rule| position(rule, text).play("e8".parse().unwrap());
        Rule::ALL.map(|rule| play(rule).is_ok_and(|next| next.winner().is_some()))
    };
    assert_eq!(wins("b8,c8,d8,f8,g8 - black"), [true, false, false, false, true]);
    assert_eq!(wins("- b8,c8,d8,f8,g8 white"), [true, false, true, false, true]);
    assert_eq!(wins("b8,c8,d8,f8 a8,g8 black"), [true, true, true, false, false]);
    assert_eq!(wins("a8,b8,c8,d8 f8 black"), [true; 5], "the edge does not block");
    assert_eq!(wins("b8,c8,d8,f8,g8,e4,e5,e6,e7 - black"), [true; 5], "five beats six");
}

#[test]
fn a_three_is_void_if_its_straight_four_is_forbidden() {
    let foul = |text| position(Rule::Renju, text).foul("h8".parse().unwrap());
    assert_eq!(foul("f8,i8,h9,h10 - black"), Some(Foul::DoubleThree));
    assert_eq!(foul("f8,i8,h9,h10,g3,g4,g5,g6,g7 - white"), None);
    assert_eq!(foul("f8,i8,h9,h10,g4,g5,g6 - black"), None, "g8 would make two fours");
    assert_eq!(foul("e8,g8,i8,k8 - black"), Some(Foul::DoubleFour));
}

#[test]
fn swap2_hands_over_the_stones_and_the_turn() {
    let play = |moves: &str| {
        let start = Position::swap2(Rule::Standard, Size::USUAL).unwrap();
        moves.split(' ').try_fold(start, |position, mv| position.play(mv.parse::<Move>().unwrap()))
    };
    assert_eq!(play("h8 h9").unwrap().seat_to_move(), Seat::BLACK);
    for (moves, expected) in [
        ("h8 h9 i8", "h8,i8 h9 white opening"),
        ("h8 h9 i8 keep", "h8,i8 h9 white"),
        ("h8 h9 i8 swap", "h9 h8,i8 black"),
        ("h8 h9 i8 add a1", "h8,i8 a1,h9 white adding"),
        ("h8 h9 i8 add a1 b1", "b1,h8,i8 a1,h9 black adding"),
        ("h8 h9 i8 add a1 b1 keep", "b1,h8,i8 a1,h9 white"),
        ("h8 h9 i8 add a1 b1 swap", "a1,h9 b1,h8,i8 black"),
    ] {
        assert_eq!(play(moves).unwrap().to_string(), expected);
        assert_eq!(play(moves), Ok(position(Rule::Standard, expected)));
    }
    for moves in ["h8 swap", "h8 h9 i8 a1", "h8 h9 i8 add a1 b1 add", "h8 h9 i8 keep swap"] {
        assert!(play(moves).is_err(), "{moves}");
    }
}

#[test]
fn a_full_board_is_drawn_and_black_loses_if_only_a_forbidden_point_is_left() {
    let size = Size::new(6, 5).unwrap();
    assert_eq!([size.point(6, 4), size.point(5, 5)], [None; 2]);
    // The first row is Black's but for d1, and pairs of each colour fill the others.
    let (mut board, gap) = (Board::new(size), size.point(3, 0).unwrap());
    for point in size.points().filter(|&point| point != gap) {
        let (x, y) = point.cell();
        board.set(point, Some(if y == 0 { Black } else { Color::BOTH[(x / 2 + y) % 2] }));
    }
    let turn_of = |color| Position::set_up(Rule::Renju, board.clone(), color).unwrap();
    assert_eq!(turn_of(Black).standing(), Some(Standing::won_by(Seat::WHITE, 2)));
    let full = turn_of(White).play(Move::Place(gap)).unwrap();
    assert_eq!(full.standing(), Some(Standing::drawn(2)));
}
