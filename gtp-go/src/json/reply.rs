//! The lines that the engine writes.
//!
//! Keys are in alphabetical order, as KataGo's are. Clients rely on it: analyze-sgf looks for
//! `error` at a line's start and for the turn's number at its end.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use common::go::{Game, Move};
use serde::Serialize;
use serde_json::json;

use super::fields::Fault;
use super::query::{Parts, Query};
use crate::net::Symmetry;
use crate::search::{Analysis, MoveAnalysis};

/// An error that belongs to no request.
pub fn general_error(cause: &str) -> String {
    json!({ "error": cause }).to_string()
}

pub fn error(id: &str, fault: &Fault) -> String {
    json!({ "error": fault.cause, "field": fault.field, "id": id }).to_string()
}

pub fn warning(id: &str, fault: &Fault) -> String {
    json!({ "field": fault.field, "id": id, "warning": fault.cause }).to_string()
}

/// The last word on a turn that was terminated before its search began.
pub fn no_results(id: &str, turn: usize) -> String {
    json!({ "id": id, "isDuringSearch": false, "noResults": true, "turnNumber": turn }).to_string()
}

/// The analysis of one turn, whose position is `game`'s last.
pub fn results(query: &Query, game: &Game, analysis: &Analysis, is_during_search: bool) -> String {
    let heaviest = analysis.moves.iter().map(|info| info.values.weight).fold(0.0, f32::max);
    let info = |(order, info)| MoveInfo::new(info, order, heaviest, &query.parts);
    let policy = || analysis.policy.iter().map(|prior| prior.unwrap_or(-1.0)).collect();
    let results = Results {
        id: &query.id,
        is_during_search,
        move_infos: analysis.moves.iter().enumerate().map(info).collect(),
        ownership: rounded(&analysis.owners.means),
        ownership_stdev: rounded(&analysis.owners.deviations),
        policy: query.parts.policy.then(policy),
        root_info: RootInfo::new(game, analysis),
        turn_number: game.move_count(),
    };
    serde_json::to_string(&results).expect("it is plain data")
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Results<'a> {
    id: &'a str,
    is_during_search: bool,
    move_infos: Vec<MoveInfo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ownership: Option<Vec<f32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ownership_stdev: Option<Vec<f32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<Vec<f32>>,
    root_info: RootInfo,
    turn_number: usize,
}

/// The search has no transpositions, so the values of an edge are those of its node.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MoveInfo {
    edge_visits: u32,
    edge_weight: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_symmetry_of: Option<String>,
    lcb: f32,
    r#move: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_result_value: Option<f32>,
    order: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    ownership: Option<Vec<f32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ownership_stdev: Option<Vec<f32>>,
    play_selection_value: f32,
    prior: f32,
    pv: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pv_edge_visits: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pv_visits: Option<Vec<u32>>,
    score_lead: f32,
    score_mean: f32,
    score_selfplay: f32,
    score_stdev: f32,
    utility: f32,
    utility_lcb: f32,
    visits: u32,
    weight: f32,
    winrate: f32,
}

impl MoveInfo {
    fn new(info: &MoveAnalysis, order: usize, heaviest: f32, parts: &Parts) -> MoveInfo {
        let values = info.values;
        let line_visits = || info.line.iter().map(|&(_, visits)| visits).collect();
        MoveInfo {
            edge_visits: values.visits,
            edge_weight: values.weight,
            is_symmetry_of: info.twin_of.as_ref().map(Move::to_string),
            lcb: info.cautious_win_rate,
            r#move: info.mv.to_string(),
            no_result_value: parts.no_result.then_some(values.no_result),
            order,
            ownership: rounded(&info.owners.means),
            ownership_stdev: rounded(&info.owners.deviations),
            // The safest move comes first even where another is heavier.
            play_selection_value: if info.is_best { heaviest } else { values.weight },
            prior: info.prior,
            pv: info.line.iter().map(|(mv, _)| mv.to_string()).collect(),
            pv_edge_visits: parts.line_visits.then(line_visits),
            pv_visits: parts.line_visits.then(line_visits),
            score_lead: values.lead,
            score_mean: values.lead,
            score_selfplay: values.score,
            score_stdev: values.score_deviation,
            utility: values.utility,
            utility_lcb: info.cautious_utility,
            visits: values.visits,
            weight: values.weight,
            winrate: values.win_rate,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RootInfo {
    current_player: char,
    raw_lead: f32,
    raw_no_result_prob: f32,
    raw_score_selfplay: f32,
    raw_score_selfplay_stdev: f32,
    raw_st_score_error: f32,
    raw_st_wr_error: f32,
    raw_var_time_left: f32,
    raw_winrate: f32,
    score_lead: f32,
    score_selfplay: f32,
    score_stdev: f32,
    sym_hash: String,
    this_hash: String,
    utility: f32,
    visits: u32,
    weight: f32,
    winrate: f32,
}

impl RootInfo {
    fn new(game: &Game, &Analysis { root, raw, uncertainty, .. }: &Analysis) -> RootInfo {
        let [time_left, outcome_error, score_error] = uncertainty.unwrap_or([-1.0; 3]);
        let hashes = Symmetry::ALL.map(|symmetry| hash(game, symmetry));
        RootInfo {
            current_player: game.to_move().initial().to_ascii_uppercase(),
            raw_lead: raw.lead,
            raw_no_result_prob: raw.no_result,
            raw_score_selfplay: raw.score,
            raw_score_selfplay_stdev: raw.score_deviation,
            raw_st_score_error: score_error,
            raw_st_wr_error: outcome_error / 2.0,
            raw_var_time_left: time_left,
            raw_winrate: raw.win_rate,
            score_lead: root.lead,
            score_selfplay: root.score,
            score_stdev: root.score_deviation,
            sym_hash: format!("{:032X}", hashes.into_iter().fold(u128::MAX, u128::min)),
            this_hash: format!("{:032X}", hashes[0]),
            utility: root.utility,
            visits: root.visits,
            weight: root.weight,
            winrate: root.win_rate,
        }
    }
}

/// A hash of the stones and the ko under a symmetry, and of the side to move.
fn hash(game: &Game, symmetry: Symmetry) -> u128 {
    let (size, board) = (game.size(), game.board());
    let content = |point| (board.at(point), board.ko() == Some(point));
    let points = symmetry.apply(size, &size.points().map(content).collect::<Vec<_>>());
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let half = |salt: u8| u128::from(hasher.hash_one((salt, size, game.to_move(), &points)));
    half(0) << 64 | half(1)
}

/// More digits would only make the longest part of a reply longer.
fn rounded(board: &Option<Vec<f32>>) -> Option<Vec<f32>> {
    Some(board.as_ref()?.iter().map(|value| (value * 1e4).round() / 1e4).collect())
}
