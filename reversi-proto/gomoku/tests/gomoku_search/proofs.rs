//! A result is called proven only when it is.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use boyi_engine::player::{Alarm, Limits, Verdict};
use boyi_gomoku::{Gomoku, Threats};
use common::games::gomoku::{Move, Position, Rule, Size};
use common::model::Playable;
use rand::RngExt;

use crate::{player, position, rng, scattered, search};

/// The result of perfect play for the side to move, as 1, 0 or -1, from the rules alone.
fn minimax(position: &Position, known: &mut HashMap<u128, i8>) -> i8 {
    let content = |point| position.board().stone(point).map_or(0, |color| 1 + color as u128);
    let key = position.size().points().fold(0, |key, point| 3 * key + content(point));
    if let Some(&result) = known.get(&key) {
        return result;
    }
    let next: Vec<_> = position.moves().into_iter().map(|mv| position.after(mv)).collect();
    let has_lost = position.winner().is_some() || position.board().empties().next().is_some();
    let mut best = if has_lost { -1 } else { 0 };
    if next.iter().any(|next| next.winner().is_some()) {
        best = 1;
    }
    for next in &next {
        if best < 1 {
            best = best.max(-minimax(next, known));
        }
    }
    known.insert(key, best);
    best
}

/// A position of a small board in which nobody can make five at once.
fn quiet(rule: Rule, side: usize, empties: usize, seed: u64) -> Position {
    let (start, mut rng) = (Position::new(rule, Size::square(side).unwrap()), rng(seed));
    loop {
        let position = scattered(start.clone(), side * side - empties, &mut rng);
        let is_five = |p| common::Color::BOTH.iter().any(|&c| position.board().wins(rule, p, c));
        if !position.board().empties().any(is_five) {
            return position;
        }
    }
}

#[test]
fn every_proven_line_of_an_ending_agrees_with_minimax() {
    let (mut player, mut seen) = (player(20_000), [0; 3]);
    for (seed, rule) in (0..250).zip(Rule::ALL.into_iter().cycle()) {
        let position = quiet(rule, 7, 6 + seed as usize % 4, seed);
        player.threads = NonZeroUsize::new(1 + seed as usize % 3 / 2).unwrap();
        let mut known = HashMap::new();
        for lines in [1, 20] {
            let analysis = search(&mut player, &position, Limits { lines, ..Limits::default() });
            for (rank, line) in analysis.lines.iter().enumerate() {
                let Some(verdict) = line.verdict() else { continue };
                let claimed = 1 - verdict as i8;
                let after = position.play(line.moves[0]).unwrap();
                assert_eq!(claimed, -minimax(&after, &mut known), "{rule} {position}: {line:?}");
                if rank == 0 && analysis.solved {
                    assert_eq!(claimed, minimax(&position, &mut known), "{rule} {position}");
                }
                seen[verdict as usize] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

/// Checks a claimed win against every legal answer, and goes on against one of the longest, up to
/// the five. Each claim must be shorter than the last.
fn follow_win(player: &mut Gomoku, mut position: Position) -> bool {
    let claim = |player: &mut Gomoku, position: &Position| {
        let line = search(player, position, Limits::default()).lines.into_iter().next()?;
        (line.verdict() == Some(Verdict::Win)).then_some((line.moves[0], line.score))
    };
    player.most_nodes = Some(3000);
    let Some((mut attack, _)) = claim(player, &position) else { return false };
    player.most_nodes = Some(1_000_000);
    loop {
        position = position.play(attack).unwrap();
        let refuted = |answer| {
            let next = position.after(answer);
            let win = claim(player, &next);
            (win.unwrap_or_else(|| panic!("{}: no win in {next}", next.rule())), next)
        };
        let answers = position.moves().into_iter().map(refuted);
        match answers.min_by(|a, b| a.0.1.total_cmp(&b.0.1)) {
            Some(((next_attack, _), next)) => (attack, position) = (next_attack, next),
            None => return position.winner().is_some() || panic!("{position} is not won"),
        }
    }
}

#[test]
fn a_win_in_the_middle_game_holds_against_every_answer() {
    let (mut player, mut wins) = (player(0), 0);
    for (seed, rule) in (0..100).zip(Rule::ALL.into_iter().cycle()) {
        wins += u32::from(follow_win(&mut player, quiet(rule, 9, 50 + seed as usize % 13, seed)));
    }
    assert!(wins > 25, "{wins}");
}

/// Whether the mover wins with so many fours and then five, from the rules alone.
fn wins_by_fours(position: &Position, fours: usize) -> bool {
    let (rule, color) = (position.rule(), position.next_stone());
    let has_five = |position: &Position, color| {
        position.board().empties().any(|point| position.board().wins(rule, point, color))
    };
    let is_winning = |next: Position| {
        has_five(&next, color)
            && !has_five(&next, color.opponent())
            && next.moves().into_iter().all(|mv| wins_by_fours(&next.after(mv), fours - 1))
    };
    has_five(position, color)
        || fours > 0 && position.moves().into_iter().map(|mv| position.after(mv)).any(is_winning)
}

#[test]
fn the_search_by_fours_finds_a_shortest_win_and_misses_none() {
    let (mut player, mut rng, mut long_wins) = (player(u64::MAX), rng(3), 0);
    for (seed, rule) in (0..300).zip(Rule::ALL.into_iter().cycle()) {
        let position = quiet(rule, 8, rng.random_range(30..42), seed);
        let Some(line) = player.forced_win(&position, Threats::Fours, Alarm::NEVER).unwrap() else {
            assert!(!wins_by_fours(&position, 4), "{rule} {position}");
            continue;
        };
        let fours = line.len() / 2;
        assert!(wins_by_fours(&position, fours), "{rule} {position}: {line:?}");
        assert!(!wins_by_fours(&position, fours - 1), "{rule} {position}: {line:?}");
        let end = line.iter().try_fold(position.clone(), |now, &p| now.play(Move::Place(p)));
        assert_eq!(end.unwrap().winner(), Some(position.next_stone()));
        long_wins += u32::from(fours > 1);
    }
    assert!(long_wins > 20, "{long_wins}");
}

#[test]
fn two_threes_do_not_win_against_a_win_by_fours() {
    let wins = |rule, text| {
        let found =
            player(u64::MAX).forced_win(&position(rule, text), Threats::Threes, Alarm::NEVER);
        found.unwrap().map(|line| line.len())
    };
    assert_eq!(wins(Rule::Freestyle, "f8,g8,h9,h10 a1,a4,a7,a10 black"), Some(5));
    assert_eq!(wins(Rule::Freestyle, "f8,g8,h9,h10,m1 m2,m3,m4,k5,l5 black"), None);
}
