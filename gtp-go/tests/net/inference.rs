//! The fast path against its plain twin, with every set of vector instructions that this CPU has.

use std::fs;
use std::process::Command;
use std::sync::Arc;

use common::go::{Rules, Size};
use fearless_simd::Level;
use gtp_go::net::{
    Description, Encoder, Evaluator, Network, Passes, Plain, Precision, Prediction, Runner,
};

use crate::{random_game, random_game_on, writer};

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

fn compare(description: Description, sides: impl IntoIterator<Item = usize>) {
    compare_on(description, sides.into_iter().map(|side| (side, side)));
}

/// The same runners serve every size, as they do when a user changes boards.
fn compare_on(description: Description, sizes: impl IntoIterator<Item = (usize, usize)>) {
    let mut runners = Vec::new();
    for (precision, tolerance) in [(Precision::F32, 1e-3), (Precision::I16, 3e-2)] {
        let network = Arc::new(Network::with_precision(description.clone(), precision));
        runners.extend(
            levels().into_iter().map(|l| (Runner::with_level(network.clone(), l), tolerance)),
        );
    }
    let mut plain = Plain(description);
    for (width, height) in sizes {
        let (size, (_, rules)) = (Size::rectangle(width, height).unwrap(), Rules::NAMED[width % 6]);
        let features = Encoder::new(false).encode(&random_game_on(size, rules), Passes::AsPlayed);
        let expected = numbers(&plain.evaluate(&features));
        assert!(expected.iter().any(|x| x.abs() > 0.05), "the network gives nothing to compare");
        for (runner, tolerance) in &mut runners {
            let got = numbers(&runner.evaluate(&features));
            assert_eq!(got.len(), expected.len());
            for (got, expected) in got.iter().zip(&expected) {
                assert!(
                    (got - expected).abs() < *tolerance,
                    "{got} is not {expected} on size {size}"
                );
            }
        }
    }
}

#[test]
fn every_format_agrees() {
    for format in 8..=17 {
        compare(Description::read(&writer::network(format, true)[..]).unwrap(), [7, 13]);
    }
}

#[test]
fn every_board_size_agrees() {
    compare(Description::read(&writer::network(15, true)[..]).unwrap(), (2..=19).chain([5]));
}

#[test]
fn transformers_agree_on_every_size_and_with_each_kind_of_last_norm() {
    for (tip, first) in [(None, 2), (Some(false), 3), (Some(true), 4)] {
        let file = writer::with_tip(17, true, tip);
        compare(Description::read(&file[..]).unwrap(), (first..=19).step_by(3));
    }
}

#[test]
fn rectangles_agree() {
    let sizes = [(9, 13), (13, 9), (2, 19), (19, 2), (4, 5), (5, 4), (17, 8), (2, 3)];
    compare_on(Description::read(&writer::network(15, true)[..]).unwrap(), sizes);
    compare_on(Description::read(&writer::with_tip(17, true, Some(true))[..]).unwrap(), sizes);
}

/// The same random networks, for KataGo itself to be compared with.
#[test]
#[ignore = "needs KataGo 1.17 or later, named by the variable KATAGO"]
fn random_transformers_agree_with_katago() {
    let folder = tempfile::tempdir().unwrap();
    let (config, model) = (folder.path().join("gtp.cfg"), folder.path().join("model.bin"));
    let settings = "rules = tromp-taylor\nnumSearchThreads = 1\nlogAllGTPCommunication = false\n\
        logSearchInfo = false\nlogToStderr = false\nrootPolicyOptimism = 0\n";
    fs::write(&config, settings).unwrap();
    for (tip, width, height) in
        [(None, 19, 19), (Some(false), 9, 9), (Some(true), 13, 13), (None, 7, 12)]
    {
        let size = Size::rectangle(width, height).unwrap();
        let (file, game) =
            (writer::with_tip(17, true, tip), random_game_on(size, Rules::TROMP_TAYLOR));
        fs::write(&model, &file).unwrap();
        let moves: String =
            game.moves().map(|(color, mv)| format!("play {color} {mv}\n")).collect();
        let script = folder.path().join("script");
        fs::write(&script, format!("boardsize {size}\nkomi {}\n{moves}kata-raw-nn 0\n", game.komi))
            .unwrap();
        let answer = |command: &mut Command| {
            let output = command.stdin(fs::File::open(&script).unwrap()).output().unwrap();
            let text = String::from_utf8(output.stdout).unwrap();
            let after = |key: &str, count| {
                let (_, rest) = text
                    .split_once(key)
                    .unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
                rest.split_whitespace()
                    .take(count)
                    .map(|word| word.parse().unwrap())
                    .collect::<Vec<f32>>()
            };
            [
                after("whiteWin", 1),
                after("\npolicy", size.area()),
                after("whiteOwnership", size.area()),
            ]
            .concat()
        };
        let katago = std::env::var_os("KATAGO").expect("KATAGO is not set");
        let theirs = answer(
            Command::new(katago).args(["gtp", "-config"]).arg(&config).arg("-model").arg(&model),
        );
        let options = ["--rules", "tromp-taylor", "--precision", "f32", "--model"];
        let ours = answer(Command::new(env!("CARGO_BIN_EXE_gtp-go")).args(options).arg(&model));
        for (ours, theirs) in ours.iter().zip(theirs) {
            assert!(
                (ours - theirs).abs() < 1e-4 || (ours.is_nan() && theirs.is_nan()),
                "{ours} is not {theirs}"
            );
        }
    }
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
