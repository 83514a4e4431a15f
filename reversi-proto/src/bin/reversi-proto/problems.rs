//! What `solve` and `eval` share: a file of positions, and the wording of a score.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use common::protocol::{read_file, read_input};
use common::reversi::obf::{self, Problem};
use common::reversi::{Move, Position};
use reversi_proto::player::{Analysis, Certainty, Limits, Line};
use serde_json::{Value, json};

use crate::JSON_FORMAT;
use crate::archives::STANDARD_INPUT;

/// The positions of a file or of standard input; there is at least one.
pub fn load(path: &Path) -> Result<Vec<Problem>> {
    let read = || if path == Path::new(STANDARD_INPUT) { read_input() } else { read_file(path) };
    let problems = (|| anyhow::Ok(obf::parse(&read()?)?))()
        .with_context(|| format!("cannot load {}", path.display()))?;
    ensure!(!problems.is_empty(), "{} holds no position", path.display());
    Ok(problems)
}

/// What `--depth` and `--move-time` allow each search.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub depth: Option<u32>,
    pub time: Option<Duration>,
}

impl Allowance {
    /// The limits of a search that starts now.
    pub fn limits(self) -> Limits {
        let deadline = self.time.map(|time| Instant::now() + time);
        Limits { deadline, depth: self.depth, ..Limits::default() }
    }
}

/// A position's best move and score, and how far those can be trusted.
pub struct Answer {
    /// There is none once the game is over.
    pub mv: Option<Move>,
    pub score: f32,
    pub certainty: Certainty,
    depth: u32,
}

impl Answer {
    pub fn new(position: &Position, analysis: &Analysis<Position>) -> Answer {
        let Some(&Line { ref moves, score, depth, certainty, .. }) = analysis.lines.first() else {
            let score = position.board().final_margin() as f32;
            return Answer { mv: None, score, certainty: Certainty::Proven, depth: 0 };
        };
        // Time may run out when a move's score is proven, but not yet that no other is better.
        let is_bound = certainty == Certainty::Proven && !analysis.solved;
        let certainty = if is_bound { Certainty::Estimate } else { certainty };
        Answer { mv: Some(moves[0]), score: score + 0.0, certainty, depth }
    }

    /// `exact`, a selectivity such as `98%`, or an estimate's depth.
    pub fn certainty_text(&self) -> String {
        match self.certainty {
            Certainty::Estimate => format!("depth {}", self.depth),
            Certainty::Probable(percent) => format!("{percent}%"),
            Certainty::Proven => "exact".to_owned(),
        }
    }

    /// A score of this search. Only one that stopped short of the end has decimals.
    pub fn score_text(&self, score: f32) -> String {
        let decimals = if self.certainty == Certainty::Estimate { 2 } else { 0 };
        format!("{:+.decimals$}", score + 0.0) // adding zero turns -0 into 0
    }

    /// The same as a JSON number.
    pub fn score_json(&self, score: f32) -> Value {
        if self.certainty == Certainty::Estimate { json!(score + 0.0) } else { json!(score as i32) }
    }

    /// The keys that both commands print for a position.
    pub fn json(&self, number: usize, position: &Position, nodes: u64) -> Value {
        let (certainty, selectivity) = match self.certainty {
            Certainty::Estimate => ("estimate", None),
            Certainty::Probable(percent) => ("probable", Some(percent)),
            Certainty::Proven => ("exact", Some(100)),
        };
        json!({
            "format": JSON_FORMAT,
            "number": number,
            "position": position.to_string(),
            "empties": position.board().empties().count_ones(),
            "move": self.mv.map(|mv| mv.to_string()),
            "score": self.score_json(self.score),
            "certainty": certainty,
            "selectivity": selectivity,
            "depth": self.depth,
            "nodes": nodes,
        })
    }
}
