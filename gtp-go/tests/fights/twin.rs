//! The solver gives what its plain twin gives, on random fights.

use common::go::{Board, Move, Point, Points, Size};
use common::{ByColor, Color};
use gtp_go::solver::{Conditions, Effort, Fight, Question, Solver};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::plain;

const PLENTY: u64 = 2_000_000;

/// Random stones of White's and some of Black's, in a corner or on a side. Black fills the rest of
/// the board but for a liberty, and sometimes for a white friend on the first line.
fn random_fight(rng: &mut Xoshiro256PlusPlus) -> Option<(Board, Question)> {
    let size = Size::rectangle(9, 5).unwrap();
    let (left, width, height) =
        [(0, 4, 3), (0, 5, 2), (0, 6, 2), (1, 4, 3), (0, 3, 3)][rng.random_range(0..5)];
    let inside =
        |point: &Point| (left..left + width).contains(&point.column()) && point.row() < height;
    let area: Points = size.points().filter(inside).collect();
    let friend = rng.random_bool(0.15).then(|| Point::new(left + width, 0));
    let liberties = [Some(Point::new(8, 4)), friend.map(|_| Point::new(left + width + 1, 0))];
    let stones = size.points().filter_map(|point| {
        let is_rim = !(Points::from(point).adjacent() & (Points::all(size) - area)).is_empty();
        match rng.random_range(0..100) {
            _ if liberties.contains(&Some(point)) => None,
            _ if friend == Some(point) => Some((Color::White, point)),
            _ if !area.contains(point) => Some((Color::Black, point)),
            draw if draw < if is_rim { 5 } else { 35 } => Some((Color::Black, point)),
            draw if draw < if is_rim { 90 } else { 42 } => Some((Color::White, point)),
            _ => None,
        }
    });
    let board = Board::with_stones(size, stones).ok()?;
    let chains = (board.stones(Color::White) & area).components();
    let target = chains.max_by_key(|chain| chain.len()).filter(|chain| chain.len() >= 4)?;
    Some((board, Question { defender: Color::White, target, area, refuges: ByColor::default() }))
}

#[test]
fn random_fights_have_the_plain_winner_under_all_conditions() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let all = [
        Conditions::CAPTURE,
        Conditions { seki_lives: false, ..Conditions::CAPTURE },
        Conditions { attacker_threats: 1, ..Conditions::CAPTURE },
        Conditions { defender_threats: 2, ..Conditions::CAPTURE },
        Conditions { defender_threats: 1, removable_threats: true, ..Conditions::CAPTURE },
    ];
    // Few random fights hold a seki or a ko, so most of the others are passed over.
    let is_subtle = |board: &Board, question| {
        let fight = Fight::new(board, question).unwrap();
        let mut solver = Solver::new(&fight, 1 << 16);
        let winners = all.map(|conditions| {
            let effort = Effort::positions(PLENTY);
            solver.prove(Color::Black, None, conditions, effort, None).map(|proof| proof.winner)
        });
        winners != [winners[0]; 5]
    };
    let fights = std::iter::repeat_with(|| random_fight(&mut rng)).flatten().enumerate();
    let chosen = fights.filter(|(n, (board, question))| n % 20 == 0 || is_subtle(board, *question));
    let (mut sekis, mut kos, mut lives) = (0, 0, 0);
    for (_, (board, question)) in chosen.take(100) {
        let fight = Fight::new(&board, question).unwrap();
        // One small table for every proof, so that entries are shared and replaced.
        let mut solver = Solver::new(&fight, 1 << 16);
        for mover in Color::BOTH {
            let winners = all.map(|conditions| {
                let proof = solver.prove(mover, None, conditions, Effort::positions(PLENTY), None);
                let expected = plain::winner(&board, mover, question, conditions);
                let winner = proof.as_ref().map(|proof| proof.winner);
                assert_eq!(winner, Some(expected), "{mover} {conditions:?} {question:?}\n{board}");
                if let Some(&Move::Play(first)) = proof.unwrap().line.first() {
                    let again = solver.prove(
                        mover,
                        Some(Move::Play(first)),
                        conditions,
                        Effort::positions(PLENTY),
                        None,
                    );
                    assert_eq!(again.unwrap().winner, expected, "{mover} {first}\n{board}");
                }
                expected
            });
            sekis += usize::from(winners[0] != winners[1]);
            kos += usize::from(winners[2] != winners[3]);
            lives += usize::from(winners[1] == Color::White);
        }
    }
    assert!(sekis >= 5 && kos >= 5 && lives >= 50, "{sekis} sekis, {kos} kos, {lives} lives");
}

#[test]
fn no_move_outside_the_zone_of_a_refuted_pass_wins() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut pruned = 0;
    for (board, question) in std::iter::repeat_with(|| random_fight(&mut rng)).flatten().take(100) {
        let fight = Fight::new(&board, question).unwrap();
        for mover in Color::BOTH {
            let effort = Effort::positions(PLENTY);
            let proof = Solver::new(&fight, 1 << 16)
                .prove(mover, Some(Move::Pass), Conditions::CAPTURE, effort, None)
                .unwrap();
            for point in ((question.area & board.empties()) - proof.zone).iter() {
                let mut next = board;
                if proof.winner != mover && next.play(mover, point, false).is_ok() {
                    let winner =
                        plain::winner(&next, mover.opponent(), question, Conditions::CAPTURE);
                    assert_eq!(winner, proof.winner, "{mover} {point}\n{board}");
                    pruned += 1;
                }
            }
        }
    }
    assert!(pruned >= 50, "{pruned}");
}

#[test]
fn too_little_effort_gives_no_proof_and_too_large_an_area_no_fight() {
    let board =
        Board::from_diagram(&format!("{}XXXXXXXXX OOOOOOOOX .......OX", ".".repeat(54))).unwrap();
    let target = board.stones(Color::White);
    let area = target.flood(board.empties());
    let question = Question { defender: Color::White, target, area, refuges: ByColor::default() };
    let fight = Fight::new(&board, question).unwrap();
    let prove = |positions| {
        let effort = Effort::positions(positions);
        Solver::new(&fight, 1 << 16).prove(Color::Black, None, Conditions::CAPTURE, effort, None)
    };
    assert_eq!(prove(5), None);
    assert_eq!(prove(PLENTY).unwrap().winner, Color::White);

    let open = Board::with_stones(Size::MAX, [(Color::White, Point::new(3, 3))]).unwrap();
    assert!(Fight::new(&open, Question { area: Points::all(Size::MAX), ..question }).is_none());
}
