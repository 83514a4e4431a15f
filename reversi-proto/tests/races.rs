//! The players of Chinese checkers and Halma, at fixed depths.

use std::num::NonZeroUsize;
use std::time::Duration;

use common::clock::{Clock, TimeControl};
use common::games::race::{Kind, Race};
use common::games::{chinese_checkers, halma};
use common::model::{Playable, Record, Seat, Stop};
use common::protocol::Timed;
use reversi_proto::engine::{Engine, Settings};
use reversi_proto::folk::race::{Greedy, Runner};
use reversi_proto::player::{Certainty, Limits, Line, Verdict};
use reversi_proto::strategy::Strategy;

fn runner<K: Kind>(start: Race<K>) -> Runner<K> {
    Runner::new(start, NonZeroUsize::MIN, 1 << 18).unwrap()
}

fn engine<P: Strategy>(player: P, level: usize, seed: u64) -> Engine<P> {
    // With a depth there is no limit of time.
    Engine::new(player, Settings { level, seed: Some(seed), depth: Some(3), ..Settings::default() })
}

/// The end of a game between one engine in `seat` and another in all the other seats.
fn play_out<K: Kind>(
    mut one: Engine<impl Strategy<Game = Race<K>>>,
    seat: Seat,
    mut other: Engine<impl Strategy<Game = Race<K>>>,
) -> Race<K> {
    while one.record().standing().is_none() {
        if one.record().position().seat_to_move() == seat {
            let mv = one.generate_for(None, Stop::NEVER).unwrap().unwrap();
            other.play_for(None, mv).unwrap();
        } else {
            let mv = other.generate_for(None, Stop::NEVER).unwrap().unwrap();
            one.play_for(None, mv).unwrap();
        }
    }
    *one.record().position()
}

fn lines<K: Kind>(race: Race<K>, depth: u32, lines: usize) -> Vec<Line<Race<K>>> {
    let limits = Limits { depth: Some(depth), lines, ..Limits::default() };
    runner(race).search(&Record::new(race), limits, Stop::NEVER, &mut |_| {}).lines
}

fn checkers(players: usize, position: &str) -> Race<chinese_checkers::ChineseCheckers> {
    chinese_checkers::start(players, false).unwrap().read_position(position).unwrap()
}

#[test]
fn the_last_seat_beats_the_baseline_on_every_board() {
    fn check<K: Kind>(start: Race<K>) {
        let seat = Seat::new(start.seats() - 1);
        let is_won = |&seed: &u64| {
            let (one, other) = (engine(runner(start), 10, seed), engine(Greedy(start), 10, seed));
            play_out(one, seat, other).position().finisher() == Some(seat)
        };
        // Among many, one baseline's stragglers sometimes fill another's goal early.
        let (games, due) = if start.seats() == 2 { (1, 1) } else { (5, 3) };
        assert_eq!((1..=games).filter(is_won).take(due).count(), due, "{start}");
    }
    for (players, long_hops) in [(2, false), (3, false), (4, false), (6, false), (2, true)] {
        check(chinese_checkers::start(players, long_hops).unwrap());
    }
    for (size, players) in [(16, 2), (16, 4), (10, 2), (8, 2)] {
        check(halma::start(size, players).unwrap());
    }
}

#[test]
fn a_higher_level_wins_most_games_and_even_the_lowest_finishes() {
    let start = chinese_checkers::start(2, false).unwrap();
    for (lower, higher) in [(1, 1), (1, 4), (4, 7)] {
        let mut wins = 0;
        for seed in 0..10 {
            let (one, other) =
                (engine(runner(start), higher, seed), engine(runner(start), lower, !seed));
            let finisher = play_out(one, Seat::WHITE, other).position().finisher().unwrap();
            wins += u32::from(finisher == Seat::WHITE);
        }
        assert!(lower == higher || wins >= 8, "level {higher} won {wins} against {lower}");
    }
}

/// Whether the seat to move can force a win within `moves` moves, trying everything.
fn can_win<K: Kind>(race: &Race<K>, seat: Seat, moves: u32) -> bool {
    if let Some(standing) = race.standing() {
        return standing.winner() == Some(seat);
    }
    let wins = |mv| moves > 0 && can_win(&race.after(mv), seat, moves - 1);
    if race.seat_to_move() == seat {
        race.moves().into_iter().any(wins)
    } else {
        race.moves().into_iter().all(wins)
    }
}

#[test]
fn the_proofs_at_the_end_of_a_game_are_those_of_a_plain_search() {
    let start = chinese_checkers::start(2, false).unwrap();
    let mut proofs = 0;
    for seed in 0..6 {
        let mut player = engine(runner(start), 5, seed);
        while player.generate_for(None, Stop::NEVER).unwrap().is_some() {}
        let positions: Vec<_> = player.record().positions().copied().collect();
        for &race in positions.iter().rev().skip(1).take(3) {
            let (line, seat) = (lines(race, 3, 1).remove(0), race.seat_to_move());
            match line.verdict() {
                Some(Verdict::Win) => {
                    assert!(can_win(&race.after(line.moves[0]), seat, 2), "{race}")
                }
                Some(Verdict::Loss) => assert!(can_win(&race, seat.next(2), 3), "{race}"),
                _ => continue,
            }
            proofs += 1;
        }
    }
    assert!(proofs >= 12, "{proofs}");
}

#[test]
fn with_more_seats_a_line_is_legal_and_a_later_win_is_no_proof() {
    let race = checkers(
        3,
        "j12,k15,l14,l16,m15,m17,n14,n16,o15,p14 a13,b12,c11,c13,d10,d12,e11,e13,f12,g13 \
         s13,t12,u11,u13,v10,v12,w11,w13,x12,y13 90",
    );
    assert_eq!(lines(race, 3, 1)[0].certainty, Certainty::Estimate);
    let start = chinese_checkers::start(6, false).unwrap();
    for line in lines(start, 3, 3) {
        assert!(line.moves.len() >= 6);
        line.moves.iter().try_fold(start, |race, &mv| race.play(mv)).unwrap();
    }
}

#[test]
fn a_straggler_is_fetched_before_the_others_run_on() {
    let race =
        checkers(2, "m1,l2,k9,m9,o9,l10,n10,k11,m11,o11 a5,b6,c5,c7,d6,j14,k15,l16,m17,n16 30");
    let mv = lines(race, 3, 1)[0].moves[0].to_string();
    assert!(mv.starts_with("m1-") || mv.starts_with("l2-"), "{mv}");
}

#[test]
fn every_move_gets_a_line_when_all_are_asked_for() {
    let ending = "j12,k15,l14,l16,m15,m17,n14,n16,o15,p12 i9,k3,l2,l4,m1,m3,n2,n4,o3,k9 80";
    for race in [chinese_checkers::start(2, false).unwrap(), checkers(2, ending)] {
        let lines = lines(race, 2, usize::MAX);
        assert_eq!(lines.len() as u64, race.move_count());
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
    }
}

#[test]
fn two_searches_that_block_each_other_still_finish() {
    fn check<K: Kind>(start: Race<K>) {
        for seed in 0..8 {
            let mut player = engine(runner(start), 10, seed);
            while player.generate_for(None, Stop::NEVER).unwrap().is_some() {}
            let end = player.record().position();
            assert!(end.position().finisher().is_some(), "{end}");
        }
    }
    check(chinese_checkers::start(2, true).unwrap());
    check(halma::start(8, 2).unwrap());
}

/// The turns that Black needs to finish while White's piece on y5 only steps to and fro.
fn turns_against_idlers(white: &str) -> usize {
    let start = checkers(2, &format!("j4,k3,l2,l4,m1,m3,n2,n4,o3,p4 {white},y5 0"));
    let mut player = engine(runner(start), 10, 1);
    for shuffle in ["y5-w5", "w5-y5"].into_iter().cycle() {
        player.generate_for(None, Stop::NEVER).unwrap();
        if player.play_for(None, start.read_move(shuffle).unwrap()).is_err() {
            break;
        }
    }
    assert_eq!(player.record().position().position().finisher(), Some(Seat::BLACK));
    player.record().moves().len().div_ceil(2)
}

#[test]
fn an_army_with_a_huge_lead_still_crosses_on_ladders() {
    // Steps alone would take 120 turns, and the least possible on an empty board is 27.
    let turns = turns_against_idlers("a5,b6,c5,c7,d6,a13,b12,c13,c11");
    assert!(turns <= 40, "{turns}");
}

#[test]
fn a_rival_that_stays_at_home_is_beaten_by_filling_the_rest_of_its_camp() {
    let turns = turns_against_idlers("m17,l16,n16,m15,a5,c5,b6,e5,d6");
    assert!(turns <= 40, "{turns}");
}

/// Some controllers never send `time_left`.
#[test]
fn a_move_is_charged_to_the_movers_clock_alone() {
    let full = Clock::new(TimeControl::Absolute(Duration::from_hours(1)));
    let mut engine = engine(runner(chinese_checkers::start(3, false).unwrap()), 1, 1);
    let seats = [0, 1, 2].map(Seat::new);
    seats.into_iter().for_each(|seat| *engine.clock(seat) = full);
    for moved in 0..3 {
        engine.generate_for(None, Stop::NEVER).unwrap();
        let charged = seats.map(|seat| engine.clock(seat).allowance() < full.allowance());
        assert_eq!(charged, [0, 1, 2].map(|seat| seat <= moved));
    }
    engine.restart();
    assert_eq!(seats.map(|seat| *engine.clock(seat)), [full; 3]);
}
