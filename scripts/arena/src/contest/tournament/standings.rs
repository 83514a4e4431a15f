//! A tournament's results, added up for each entrant.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::ratings::ratings;
use crate::contest::game::{GameResult, Side};
use crate::contest::referee::Entrant;

/// One of the matches.
#[derive(Clone)]
pub struct Pairing {
    /// Which entrants are A, B and so on.
    pub group: Vec<usize>,
    pub names: Vec<String>,
    pub folder: PathBuf,
    pub games: Vec<GameResult>,
}

/// How one entrant did against another: a point for each game that it finished ahead, and half of
/// one for each that they finished level. It prints as those points, or as nothing without a game.
#[derive(Clone, Copy, Default)]
pub struct Meeting {
    pub half_points: usize,
    pub games: usize,
}

impl Meeting {
    pub fn points(self) -> Option<f64> {
        (self.games > 0).then_some(self.half_points as f64 / 2.0)
    }
}

impl fmt::Display for Meeting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.points().map_or(Ok(()), |points| points.fmt(f))
    }
}

/// One entrant's results. This is also its object in the JSON.
#[derive(Clone, Default, Serialize)]
pub struct Row {
    /// From 1. Equal points share one.
    pub rank: usize,
    pub name: String,
    command: String,
    /// A game gives 1 for finishing ahead of all the others, and less in proportion.
    pub points: f64,
    pub games: usize,
    /// The games in which it was first alone.
    pub wins: usize,
    /// Those in which it shared the first place.
    pub draws: usize,
    pub losses: usize,
    pub forfeits: usize,
    pub elo: f64,
    pub elo_low: f64,
    pub elo_high: f64,
    /// Against each of the rows.
    #[serde(skip)]
    pub meetings: Vec<Meeting>,
}

pub struct Standings {
    /// The best first.
    pub rows: Vec<Row>,
}

impl Standings {
    /// There is at least one pairing.
    pub fn new(entrants: &[Entrant], pairings: &[Pairing]) -> Standings {
        let row = |Entrant { name, command, .. }: &Entrant| Row {
            name: name.clone(),
            command: command.clone(),
            meetings: vec![Meeting::default(); entrants.len()],
            ..Row::default()
        };
        let mut rows: Vec<Row> = entrants.iter().map(row).collect();
        for Pairing { group, games, .. } in pairings {
            for (engine, &entrant) in group.iter().enumerate() {
                games.iter().for_each(|game| rows[entrant].add(game, engine, group));
            }
        }

        // The places of one game say less than as many separate games for two would.
        let seats = pairings[0].group.len() as f64;
        let evidence =
            |row: &Row| row.meetings.iter().map(|m| m.half_points as f64 / seats).collect();
        let ratings = ratings(&rows.iter().map(evidence).collect::<Vec<_>>());
        for (row, rating) in rows.iter_mut().zip(ratings) {
            [row.elo, row.elo_low, row.elo_high] =
                rating.map(|elo| (elo * 10.0).round() / 10.0 + 0.0);
            let half_points: usize = row.meetings.iter().map(|meeting| meeting.half_points).sum();
            row.points = half_points as f64 / (2.0 * (seats - 1.0));
        }
        Standings { rows: ranked(&rows) }
    }
}

impl Row {
    /// Adds a game in which this entrant was the `engine`th of the group.
    fn add(&mut self, game: &GameResult, engine: usize, group: &[usize]) {
        let side = Side::ALL[engine];
        self.games += 1;
        match game.places[engine] {
            _ if game.winner() == Some(side) => self.wins += 1,
            1 => self.draws += 1,
            _ => self.losses += 1,
        }
        self.forfeits += usize::from(game.forfeit.as_ref().is_some_and(|f| f.engine == side));
        for (other, &entrant) in group.iter().enumerate().filter(|&(other, _)| other != engine) {
            self.meetings[entrant].half_points += game.half_points_against(engine, other);
            self.meetings[entrant].games += 1;
        }
    }
}

/// The rows by points, with the meetings in the same order. All have met equally often, so equal
/// points mean equal ratings, and such rows keep their order.
fn ranked(rows: &[Row]) -> Vec<Row> {
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_by(|&a, &b| rows[b].points.total_cmp(&rows[a].points));
    let row = |row: &Row| Row {
        rank: 1 + rows.iter().filter(|other| other.points > row.points).count(),
        meetings: order.iter().map(|&other| row.meetings[other]).collect(),
        ..row.clone()
    };
    order.iter().map(|&index| row(&rows[index])).collect()
}
