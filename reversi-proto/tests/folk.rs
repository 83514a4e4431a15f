//! The folk players against plain solvers that share nothing with them but the rules.

use std::collections::HashMap;

use common::Color;
use common::cat_mouse::CatMouse;
use common::double_step::DoubleStep;
use common::game::{Game, Outcome, Record};
use common::model::Stop;
use common::nim::Nim;
use common::wheel::Wheel;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use reversi_proto::engine::{Engine, Settings};
use reversi_proto::folk::clicks::Clicking;
use reversi_proto::folk::double_step::{Costs, Racer};
use reversi_proto::folk::nim::{Bouton, deal};
use reversi_proto::folk::retrograde::{Retrograde, Small};
use reversi_proto::player::{Certainty, Limits, Line, Player};

/// What full strength may choose from.
const CHOICES: Limits =
    Limits { deadline: None, overtime: None, depth: None, lines: 1, margin: 0.2 };
const WIN: i32 = 1000;

fn lines<P: Player>(
    player: &mut P,
    record: &Record<P::Game>,
    limits: Limits,
) -> Vec<Line<P::Game>> {
    player.search(record, limits, Stop::NEVER, &mut |_| {}).lines
}

fn children<G: Game>(position: &G) -> Vec<G> {
    position.moves().into_iter().map(|mv| position.play(mv).unwrap()).collect()
}

/// The value of a move to a position of this value: the other sign, and one move further away.
fn backed_up(value: i32) -> i32 {
    -value + value.signum()
}

/// Every position that can follow `root`, with `WIN` less the moves to a win, its negative, or 0.
/// Each is given the best of its moves' values, over and over, until nothing changes.
fn values<G: Game>(root: G) -> HashMap<G, i32> {
    let (mut values, mut open) = (HashMap::new(), vec![root]);
    while let Some(position) = open.pop() {
        let value = match position.outcome() {
            Some(Outcome::Win(winner)) => {
                if winner == position.to_move() {
                    WIN
                } else {
                    -WIN
                }
            }
            _ => 0,
        };
        if values.insert(position.clone(), value).is_none() {
            open.extend(children(&position));
        }
    }
    loop {
        let best =
            |position: &G| children(position).iter().map(|next| backed_up(values[next])).max();
        let next = values
            .iter()
            .map(|(position, &old)| (position.clone(), best(position).unwrap_or(old)))
            .collect();
        if next == values {
            return values;
        }
        values = next;
    }
}

fn is_perfect_everywhere<G: Small>() -> HashMap<G, i32> {
    let (values, mut player) = (values(G::default()), Retrograde::<G>::default());
    lines(&mut player, &Record::default(), CHOICES);
    let traps = |next: &G| children(next).iter().filter(|after| values[after] > 0).count();
    for (position, &value) in values.iter().filter(|(position, _)| position.outcome().is_none()) {
        let choices = lines(&mut player, &Record::new(position.clone()), CHOICES);
        assert!(!choices.is_empty());
        for line in choices {
            let next = position.play(line.moves[0]).unwrap();
            assert_eq!(backed_up(values[&next]), value, "{} in {position}", line.moves[0]);
            assert_eq!(
                (line.score as i32, line.plies),
                (value.signum(), (value != 0).then(|| (WIN - value.abs()) as u32))
            );
            if value == 0 {
                let most =
                    children(position).iter().filter(|next| values[next] == 0).map(traps).max();
                assert_eq!(Some(traps(&next)), most, "{position}");
            }
        }
    }
    values
}

#[test]
fn wheel_never_gives_value_away() {
    let values = is_perfect_everywhere::<Wheel>();
    assert_eq!(values.len(), 5550);
    assert!(children(&Wheel::default()).iter().all(|next| values[next] == 0));
}

#[test]
fn cat_and_mouse_never_gives_value_away() {
    assert_eq!(is_perfect_everywhere::<CatMouse>()[&CatMouse::default()], WIN - 19);
}

#[test]
fn a_win_avoids_a_position_that_would_be_a_third_repetition() {
    let values = values(Wheel::default());
    let mut tried = 0;
    for (&start, _) in values.iter().filter(|&(_, &value)| value == WIN - 3) {
        // Start after the winning move, and come round to it so that it has occurred twice.
        let first = lines(&mut Retrograde::default(), &Record::new(start), CHOICES)[0].moves[0];
        let won = start.play(first).unwrap();
        let to = |from: &Wheel, goal: &Wheel| {
            from.moves().into_iter().find(|&mv| from.play(mv).as_ref() == Ok(goal))
        };
        let mut ways =
            children(&won).into_iter().flat_map(|a| children(&a).into_iter().map(move |b| (a, b)));
        let Some(way) = ways.find_map(|(a, b)| Some([to(&won, &a)?, to(&a, &b)?, to(&b, &start)?]))
        else {
            continue;
        };
        let mut record = Record::new(won);
        way.into_iter().chain([first]).chain(way).for_each(|mv| record.play(mv).unwrap());

        let all = lines(&mut Retrograde::default(), &record, Limits { lines: 99, ..CHOICES });
        assert_eq!(all.iter().find(|line| line.moves[0] == first).unwrap().score, 0.0);
        record.play(first).unwrap();
        assert_eq!(record.outcome(), Some(Outcome::Draw));
        tried += 1;
        if tried == 10 {
            return;
        }
    }
    panic!("only {tried} positions could be repeated");
}

fn nim_equals_brute_force<const MISERE: bool>() {
    for (position, value) in values(Nim::<MISERE>::new(vec![1, 3, 4, 6, 7], Color::Black).unwrap())
    {
        let record = Record::new(position.clone());
        for line in lines(&mut Bouton, &record, CHOICES) {
            assert_eq!(
                (line.score as i32, line.certainty),
                (value.signum(), Certainty::Proven),
                "{position}"
            );
            let reply =
                lines(&mut Bouton, &Record::new(position.play(line.moves[0]).unwrap()), CHOICES);
            assert!(reply.first().is_none_or(|reply| reply.score == -line.score), "{position}");
        }
    }
}

#[test]
fn nim_never_gives_value_away() {
    nim_equals_brute_force::<false>();
    nim_equals_brute_force::<true>();
}

#[test]
fn a_deal_is_the_lectures() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for position in (0..300).map(|_| deal::<false>(&mut rng)) {
        let heaps = position.heaps();
        assert!((4..=7).contains(&heaps.len()) && (25..=30).contains(&position.move_count()));
        assert!(heaps.is_sorted_by(|a, b| a < b) && heaps[0] >= 1 && heaps[heaps.len() - 1] <= 10);
    }
}

#[test]
fn double_step_proofs_equal_minimax() {
    fn minimax(position: &DoubleStep) -> i32 {
        match position.outcome() {
            Some(Outcome::Win(winner)) => {
                if winner == position.to_move() {
                    1
                } else {
                    -1
                }
            }
            Some(Outcome::Draw) => 0,
            None => children(position).iter().map(|next| -minimax(next)).max().unwrap(),
        }
    }
    let (mut rng, mut player) =
        (Xoshiro256PlusPlus::seed_from_u64(1), Racer::new(Costs::TUNED, 1 << 14).unwrap());
    let mut results = [0; 3];
    for _ in 0..60 {
        let mut position: DoubleStep = "e2,e4,g5,g3,g6 f4,e5,b7,c7,d7 93".parse().unwrap();
        for _ in 0..4 {
            position = children(&position)
                .into_iter()
                .filter(|next| next.outcome().is_none())
                .collect::<Vec<_>>()
                .choose(&mut rng)
                .copied()
                .unwrap();
        }
        let best = lines(&mut player, &Record::new(position), Limits::default()).remove(0);
        let value = minimax(&position);
        assert_eq!(
            (best.score as i32, best.certainty),
            (100 * value, Certainty::Proven),
            "{position}"
        );
        assert_eq!(-minimax(&position.play(best.moves[0]).unwrap()), value);
        results[(value + 1) as usize] += 1;
    }
    assert!(results.iter().all(|&count| count > 0), "{results:?}");
}

#[test]
fn playing_by_clicks_makes_the_same_moves() {
    let (settings, racer) = (Settings { depth: Some(2), ..Settings::default() }, || {
        Racer::new(Costs::TUNED, 1 << 16).unwrap()
    });
    let (mut whole, mut clicking) =
        (Engine::new(racer(), settings), Engine::new(Clicking::new(racer()), settings));
    while let Some(line) = whole.choose(None, false, Stop::NEVER).unwrap() {
        whole.play(None, line.moves[0]).unwrap();
        let mover = clicking.record().position().to_move();
        while clicking.record().position().to_move() == mover {
            let click = clicking.choose(None, false, Stop::NEVER).unwrap().unwrap().moves[0];
            clicking.play(Some(mover), click).unwrap();
        }
        assert_eq!(clicking.record().position().position, *whole.record().position());
    }
    assert_eq!(clicking.record().outcome(), whole.record().outcome());
}
