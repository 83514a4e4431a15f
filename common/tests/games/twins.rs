//! Move generators that work on sets of points, against plain rules that take a point at a time.

use std::collections::HashSet;

use common::games::jungle::{self, Jungle};
use common::games::watermelon::{self, Watermelon};
use common::model::Playable;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

/// The positions of random games from each start, the last ones included.
fn positions<G: Playable>(starts: &[G], games: usize) -> Vec<G> {
    let (mut rng, mut all) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::new());
    for start in starts.iter().cycle().take(games) {
        let next = |position: &G| position.moves().choose(&mut rng).map(|&mv| position.after(mv));
        all.extend(std::iter::successors(Some(start.clone()), next));
    }
    all
}

#[test]
fn jungle_lists_the_moves_that_its_referee_allows() {
    let starts = [
        "l5t/1d3c1/r1p1w1e/7/7/7/E1W1P1R/1C3D1/T5L black 100",
        "7/2c1d2/1p2l2/3t3/w2T1rE/2Re3/1L2P2/2W1C2/7 black 150",
        "1cW1d2/3eR2/7/7/7/7/7/2Cl3/1Er1D2 white 150",
    ];
    let mut reasons = HashSet::new();
    for position in positions(&starts.map(|text| text.parse::<Jungle>().unwrap()), 30) {
        let listed = position.moves();
        assert_eq!(position.move_count(), listed.len() as u64);
        assert_eq!(position.standing().is_some(), listed.is_empty(), "{position}");
        assert_eq!(position.to_string().parse(), Ok(position));
        for from in jungle::squares(position.occupied()[0]) {
            for mv in jungle::squares(u64::MAX >> 1).map(|to| jungle::Move { from, to }) {
                let result = position.play(mv);
                assert_eq!(result.is_ok(), listed.contains(&mv), "{mv} in {position}");
                if from.neighbours() & mv.to.bit() != 0 {
                    reasons.extend(result.err().map(|why| why.to_string()));
                }
            }
        }
    }
    for rule in ["own den", "is water", "from land into", "does not take a rat", "is weaker"] {
        assert!(reasons.iter().any(|why| why.contains(rule)), "no game met: {rule}");
    }
}

#[test]
fn watermelon_removes_the_chains_that_touch_no_empty_point() {
    use watermelon::{bit, bits, neighbours};
    let mut captures = HashSet::new();
    for position in positions(&[Watermelon::default()], 60) {
        let [own, other] = position.pieces();
        position.successors(|step, next| {
            let own = own - bit(step.from) + bit(step.to);
            let breathes = |&piece: &u32| {
                let mut chain = vec![piece];
                for index in 0.. {
                    let Some(&link) = chain.get(index) else { return false };
                    for near in bits(neighbours(link)).filter(|near| own & near == 0) {
                        if other & near == 0 {
                            return true;
                        } else if !chain.contains(&near) {
                            chain.push(near);
                        }
                    }
                }
                unreachable!("a chain is finite")
            };
            let left: u32 = bits(other).filter(breathes).sum();
            assert_eq!(next.pieces(), [left, own], "{step} in {position}");
            assert_eq!(position.play(step), Ok(next));
            captures.insert((other - left).count_ones());
        });
    }
    assert!(captures.len() >= 3, "{captures:?}");
}

#[test]
fn a_pass_in_jungles_search_changes_only_the_turn_and_the_count() {
    let position = |rest| format!("l6/7/7/7/7/7/7/7/6L {rest}").parse::<Jungle>().unwrap();
    assert_eq!(position("black 7").passed(), position("white 0"));
}
