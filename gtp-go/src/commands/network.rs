//! The network's raw opinion, in KataGo's words.

use common::Color;
use common::go::{Move, Size};
use common::protocol::{Args, Command, Failure, Reply};

use super::Outcome;
use crate::engine::Engine;
use crate::net::{Features, Prediction, Symmetry};

pub const COMMANDS: &[Command<Engine>] = &[
    Command {
        usage: "kata-raw-nn [COLOUR] SYMMETRY",
        summary: "the network's opinion without search, under a symmetry from 0 to 7, or all",
        run: raw_nn,
    },
    Command {
        usage: "clear_cache",
        summary: "drops the search tree and the cached evaluations",
        run: |engine, args, _| args.end().map(|()| engine.forget()),
    },
];

fn raw_nn(engine: &mut Engine, mut args: Args<'_>, reply: &mut Reply<'_>) -> Outcome {
    let mut word: String = args.required("symmetry")?;
    let mut color = engine.game().to_move();
    if let Ok(named) = word.parse() {
        (color, word) = (named, args.required("symmetry")?);
    }
    let numbers = match word.parse::<usize>() {
        Ok(number @ 0..8) => number..number + 1,
        _ if word.eq_ignore_ascii_case("all") => 0..8,
        _ => {
            return Err(Failure::syntax(format!(
                "bad symmetry {word:.40}: expected 0 to 7 or all"
            )));
        }
    };
    if args.optional("optimism")?.is_some_and(|optimism: f32| optimism != 0.0) {
        return Err(Failure::new("only an optimism of 0 is supported"));
    }
    args.end()?;

    let (features, predictions) = engine.raw(color, &Symmetry::ALL[numbers.clone()]);
    for (number, prediction) in numbers.zip(&predictions) {
        reply.line(format_args!("symmetry {number}"));
        write_values(reply, prediction, color);
        write_boards(reply, prediction, &features, color);
    }
    Ok(())
}

fn write_values(reply: &mut Reply<'_>, prediction: &Prediction, color: Color) {
    let &Prediction { win, loss, no_result, lead, score_mean, score_deviation, .. } = prediction;
    let (white_win, white_loss) = if color == Color::White { (win, loss) } else { (loss, win) };
    let (sign, decided) = (color.white_sign(), 1.0 - no_result);
    let [time_left, outcome_error, score_error] = prediction.uncertainty.unwrap_or([-1.0; 3]);
    for (key, value) in [
        ("whiteWin", white_win),
        ("whiteLoss", white_loss),
        ("noResult", no_result),
        ("whiteLead", sign * lead),
        ("whiteScoreSelfplay", sign * score_mean * decided),
        ("whiteScoreSelfplaySq", (score_mean.powi(2) + score_deviation.powi(2)) * decided),
        ("varTimeLeft", time_left),
        ("shorttermWinlossError", outcome_error),
        ("shorttermScoreError", score_error),
    ] {
        reply.line(format_args!("{key} {value:.6}"));
    }
}

fn write_boards(reply: &mut Reply<'_>, prediction: &Prediction, features: &Features, color: Color) {
    let size = features.size;
    let (mut policy, mut pass) = (vec![None; size.area()], 0.0);
    for (mv, probability) in prediction.policy(features) {
        match mv {
            Move::Play(point) => policy[size.index(point)] = Some(probability),
            Move::Pass => pass = probability,
        }
    }
    write_board(reply, "policy", size, &policy);
    reply.line(format_args!("policyPass {pass:.6}"));
    let ownership: Vec<_> =
        prediction.ownership.iter().map(|x| Some(x * color.white_sign())).collect();
    write_board(reply, "whiteOwnership", size, &ownership);
}

fn write_board(reply: &mut Reply<'_>, key: &str, size: Size, values: &[Option<f32>]) {
    reply.line(key);
    for row in values.chunks(size.width()) {
        reply.words(row.iter().map(|value| value.map_or("NAN".to_owned(), |x| format!("{x:.6}"))));
    }
}
