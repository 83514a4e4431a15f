//! The fast path against its plain twin, with every set of vector instructions that this CPU has.

use std::sync::Arc;

use common::go::Rules;
use fearless_simd::Level;
use gtp_go::net::{Description, Encoder, Evaluator, Network, Passes, Plain, Prediction, Runner};

use crate::{random_game, writer};

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [None];
    [best, Level::baseline()].into_iter().chain(lesser.into_iter().flatten()).collect()
}

fn numbers(p: &Prediction) -> Vec<f32> {
    let points = [p.lead, p.score_mean, p.score_deviation].map(|points| points / 20.0);
    let chances = [p.pass_logit, p.win, p.loss, p.no_result];
    let uncertainty = p.uncertainty.unwrap_or_default().map(|value| value / 20.0);
    [&p.policy_logits[..], &p.ownership, &points, &chances, &uncertainty].concat()
}

/// The same runners serve every size, as they do when a user changes boards.
fn compare(description: Description, sides: impl IntoIterator<Item = usize>) {
    let network = Arc::new(Network::new(description.clone()));
    let mut runners: Vec<_> =
        levels().into_iter().map(|l| Runner::with_level(network.clone(), l)).collect();
    let mut plain = Plain(description);
    for side in sides {
        let (_, rules) = Rules::NAMED[side % 6];
        let features = Encoder::new(false).encode(&random_game(side, rules), Passes::AsPlayed);
        let expected = numbers(&plain.evaluate(&features));
        assert!(expected.iter().any(|x| x.abs() > 0.05), "the network gives nothing to compare");
        for runner in &mut runners {
            let got = numbers(&runner.evaluate(&features));
            assert_eq!(got.len(), expected.len());
            for (got, expected) in got.iter().zip(&expected) {
                assert!((got - expected).abs() < 1e-3, "{got} is not {expected} on size {side}");
            }
        }
    }
}

#[test]
fn every_format_agrees() {
    for format in 8..=16 {
        compare(Description::read(&writer::network(format, true)[..]).unwrap(), [7, 13]);
    }
}

#[test]
fn every_board_size_agrees() {
    compare(Description::read(&writer::network(15, true)[..]).unwrap(), (2..=19).chain([5]));
}

#[test]
fn the_built_in_network_agrees() {
    compare(Description::built_in(), [19, 9]);
}

#[test]
fn weights_that_overflow_still_give_finite_answers() {
    let text = String::from_utf8(writer::network(9, false)).unwrap().replace(" 0.1", " 3e37\n#");
    let huge: Vec<&str> = text.split_whitespace().filter(|word| !word.starts_with('#')).collect();
    let network = Network::new(Description::read(huge.join(" ").as_bytes()).unwrap());
    let features = network.encoder().encode(&random_game(9, Rules::JAPANESE), Passes::AsPlayed);
    let prediction = Runner::new(Arc::new(network)).evaluate(&features);
    assert!(numbers(&prediction).iter().all(|x| x.is_finite()));
    let total: f32 = prediction.policy(&features).iter().map(|(_, chance)| chance).sum();
    assert!((total - 1.0).abs() < 1e-4);
}
