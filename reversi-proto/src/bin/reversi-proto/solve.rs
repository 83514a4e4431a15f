//! Solving a file of endgames, and checking the scores that it gives.

use std::cmp::Ordering;
use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use common::protocol::Stop;
use common::reversi::obf::Problem;
use reversi_proto::player::Certainty;
use reversi_proto::reversi::{Goal, Reversi};
use serde_json::{Value, json};

use crate::problems::{self, Allowance, Answer};

#[derive(clap::Args)]
pub struct Options {
    /// Lines such as `BOARD X; A2:+38;`, or - for standard input
    file: PathBuf,
    /// Find only whether each position is a win, a loss or a draw
    #[arg(long)]
    wld: bool,
    /// Skip moves that are this sure not to matter; rounded up to 68, 89, 95, 98, 99 or 100
    #[arg(long, value_name = "PERCENT", default_value = "100", value_parser = percent)]
    selectivity: u8,
    /// Print a JSON object for each position, in place of the table
    #[arg(long)]
    json: bool,
}

fn percent(text: &str) -> Result<u8, &'static str> {
    let number = common::text::plain(text).trim_end_matches('%').parse::<f32>();
    let number = number.ok().filter(|number| (1.0..=100.0).contains(number));
    number.map(|number| number.ceil() as u8).ok_or("expected a percentage from 1 to 100")
}

/// Prints a line for each position, and says whether every proven answer agrees with the file.
pub fn run(
    player: &mut Reversi,
    &Options { ref file, wld, selectivity, json }: &Options,
    allowance: Allowance,
    mut out: impl Write,
) -> Result<bool> {
    let problems = problems::load(file)?;
    let goal = Goal::default().with_selectivity(selectivity);
    let goal = if wld { goal.outcome_only() } else { goal };
    if !json {
        writeln!(out, "   #  empties  move  score           nodes    seconds  certainty")?;
    }
    let (start, mut all_nodes, mut wrong, mut unproven) = (Instant::now(), 0, 0, 0);
    for (number, problem @ Problem { position, .. }) in (1..).zip(&problems) {
        let began = Instant::now();
        let analysis = player.solve(position, goal, allowance.limits(), Stop::NEVER);
        let (nodes, seconds) = (analysis.nodes, began.elapsed().as_secs_f64());
        let answer = Answer::new(position, &analysis);
        let is_proven = answer.certainty == Certainty::Proven;
        let outcome = (answer.certainty != Certainty::Estimate).then(|| outcome(answer.score));
        let differing = outcome.and_then(|_| differing(problem, &answer, wld));
        if json {
            let mut object = answer.json(number, position, nodes);
            if wld && outcome.is_some() {
                object["score"] = Value::Null;
            }
            object["outcome"] = json!(outcome);
            object["expected"] = json!(problem.score());
            object["wrong"] = json!(is_proven && differing.is_some());
            object["seconds"] = json!((seconds * 1000.0).round() / 1000.0);
            writeln!(out, "{object}")?;
        } else {
            let empties = position.board().empties().count_ones();
            let mv = answer.mv.map_or("-".to_owned(), |mv| mv.to_string());
            let score = outcome.filter(|_| wld).map_or(answer.score_text(answer.score), Into::into);
            let alarm = if is_proven { "WRONG: " } else { "" };
            let remark = differing.map(|given| format!("  {alarm}the file has {given:+}"));
            write!(out, "{number:4}  {empties:7}  {mv:>4} {score:>6}  {nodes:14}  {seconds:9.3}")?;
            writeln!(out, "  {}{}", answer.certainty_text(), remark.unwrap_or_default())?;
        }
        all_nodes += nodes;
        wrong += usize::from(is_proven && differing.is_some());
        unproven += usize::from(!is_proven);
    }
    if !json {
        let (count, seconds) = (problems.len(), start.elapsed().as_secs_f64());
        write!(out, "{count} positions, {wrong} wrong, {all_nodes} nodes, {seconds:.2} seconds")?;
        writeln!(
            out,
            "{}",
            if unproven > 0 { format!(", {unproven} not proven") } else { String::new() }
        )?;
    }
    Ok(wrong == 0)
}

fn outcome(score: f32) -> &'static str {
    match score.total_cmp(&0.0) {
        Ordering::Greater => "win",
        Ordering::Equal => "draw",
        Ordering::Less => "loss",
    }
}

/// The file's score for the position or for the answer's move, if it is not the answer's.
fn differing(problem: &Problem, answer: &Answer, only_outcome: bool) -> Option<i32> {
    let listed = problem.scores.iter().find(|&&(mv, _)| Some(mv) == answer.mv);
    let compared = |score: i32| if only_outcome { score.signum() } else { score };
    let mut given = problem.score().into_iter().chain(listed.map(|&(_, score)| score));
    given.find(|&given| compared(given) != compared(answer.score as i32))
}
