//! The solver's plain twin: it lists every position that can arise, on the real board, and works
//! backwards from those in which the target is gone or has two eyes.

use std::collections::HashMap;

use common::go::{Board, IllegalMove, life};
use common::{ByColor, Color};
use gtp_go::solver::{Conditions, Question};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    board: Board,
    mover: Color,
    threats: ByColor<u8>,
}

/// Who wins. The stones outside the area must have liberties there.
pub fn winner(board: &Board, mover: Color, question: Question, conditions: Conditions) -> Color {
    let defender = question.defender;
    let prover = if conditions.seki_lives { defender.opponent() } else { defender };
    let threats = ByColor::from_fn(|color| match color == defender {
        true => conditions.defender_threats,
        false => conditions.attacker_threats,
    });
    let mut states = vec![State { board: *board, mover, threats }];
    let mut numbers = HashMap::from([(states[0], 0)]);
    let (mut successors, mut is_won) = (Vec::<Vec<usize>>::new(), Vec::new());
    while let Some(&state) = states.get(successors.len()) {
        let ended = outcome(&state.board, question);
        let removes_threat = conditions.removable_threats && state.mover == prover;
        let next =
            if ended.is_some() { Vec::new() } else { moves(state, question, removes_threat) };
        let number = |state| {
            *numbers.entry(state).or_insert_with(|| {
                states.push(state);
                states.len() - 1
            })
        };
        successors.push(next.into_iter().map(number).collect());
        is_won.push(ended == Some(prover));
    }

    // What the prover cannot force in a finite number of moves, it loses.
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (number, next) in successors.iter().enumerate().rev() {
            let won = next.iter().filter(|&&next| is_won[next]).count();
            let needed = if states[number].mover == prover { 1 } else { next.len().max(1) };
            if !is_won[number] && won >= needed {
                (is_won[number], changed) = (true, true);
            }
        }
    }
    if is_won[0] { prover } else { prover.opponent() }
}

fn outcome(board: &Board, Question { defender, target, area, .. }: Question) -> Option<Color> {
    let (own, left) = (board.stones(defender), board.stones(defender) & target);
    if left.is_empty() {
        return Some(defender.opponent());
    }
    let has_joined = !(left.flood(own) - area).is_empty();
    (has_joined || life::certain(board, defender, false).meets(left)).then_some(defender)
}

fn moves(state: State, question: Question, removes_threat: bool) -> Vec<State> {
    let mover = state.mover;
    let mut passed = State { mover: mover.opponent(), ..state };
    passed.board.lift_ko();
    let mut next = vec![passed];
    if removes_threat && state.board.ko().is_none() {
        next[0].threats[passed.mover] = passed.threats[passed.mover].saturating_sub(1);
    }
    for point in (question.area & state.board.empties()).iter() {
        let mut after = passed;
        let is_ko = matches!({ state.board }.play(mover, point, false), Err(IllegalMove::Ko(_)));
        if after.threats[mover] >= u8::from(is_ko) && after.board.play(mover, point, false).is_ok()
        {
            after.threats[mover] -= u8::from(is_ko);
            next.push(after);
        }
    }
    next
}
