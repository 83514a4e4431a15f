//! Solving a file of endgames, and checking the scores that it gives.

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use common::game::Record;
use common::protocol::{Stop, read_file};
use common::reversi::obf;
use reversi_proto::player::{Limits, Player};
use reversi_proto::reversi::Reversi;

/// Prints a line for each position, and says whether every answer agrees with the file.
pub fn run(player: &mut Reversi, path: &Path, mut out: impl Write) -> Result<bool> {
    let problems = (|| anyhow::Ok(obf::parse(&read_file(path)?)?))()
        .with_context(|| format!("cannot load {}", path.display()))?;
    ensure!(!problems.is_empty(), "{} holds no position", path.display());

    writeln!(out, "   #  empties  move  score           nodes    seconds")?;
    let (start, mut all_nodes, mut wrong) = (Instant::now(), 0, 0);
    for (number, problem) in (1..).zip(&problems) {
        let (began, board) = (Instant::now(), problem.position.board());
        let analysis = player.search(
            &Record::new(problem.position),
            Limits::default(),
            Stop::NEVER,
            &mut |_| {},
        );
        let best = analysis.lines.first();
        let (mv, score) = (
            best.map(|line| line.moves[0]),
            best.map_or(board.final_margin(), |line| line.score as i32),
        );
        let listed =
            problem.scores.iter().find(|&&(listed, _)| Some(listed) == mv).map(|&(_, score)| score);
        let differing =
            [problem.score(), listed].into_iter().flatten().find(|&given| given != score);
        let remark =
            differing.map(|given| format!("  WRONG: the file has {given:+}")).unwrap_or_default();
        let (empties, mv) =
            (board.empties().count_ones(), mv.map_or("-".to_owned(), |mv| mv.to_string()));
        let (nodes, seconds) = (analysis.nodes, began.elapsed().as_secs_f64());
        writeln!(
            out,
            "{number:4}  {empties:7}  {mv:>4}  {score:+5}  {nodes:14}  {seconds:9.3}{remark}"
        )?;
        all_nodes += nodes;
        wrong += usize::from(differing.is_some());
    }
    let (count, seconds) = (problems.len(), start.elapsed().as_secs_f64());
    writeln!(out, "{count} positions, {wrong} wrong, {all_nodes} nodes, {seconds:.2} seconds")?;
    Ok(wrong == 0)
}
