//! A tournament's standings for the terminal, as a page and as JSON.

use std::cmp::Ordering;
use std::path::Path;

use anyhow::Result;
use askama::Template;
use common::model::Language;
use serde_json::{Value, json};

use super::standings::{Meeting, Pairing, Row, Standings};
use crate::contest::WORDS;
use crate::contest::columns::lined_up;
use crate::contest::conditions::Conditions;
use crate::contest::summary::{forfeit_lines, interval};

/// The column of the names, in both tables.
const NAMES: usize = 1;

pub struct View<'a> {
    pub standings: &'a Standings,
    pub pairings: &'a [Pairing],
    pub conditions: &'a Conditions<'a>,
    pub language: Language,
}

impl View<'_> {
    /// For the terminal.
    pub fn lines(&self) -> Vec<String> {
        let rows = &self.standings.rows;
        let mut standings = vec![self.headings()];
        standings.extend(rows.iter().map(|row| self.cells(row)));

        let numbers = (1..=rows.len()).map(|number| number.to_string());
        let mut cross_table = vec![vec![String::new(), self.say("cross-table")]];
        cross_table[0].extend(numbers.clone());
        for (number, row) in numbers.zip(rows) {
            let cell = |meeting: &Meeting| meeting.points().map_or("-".into(), |p| p.to_string());
            let cells = row.meetings.iter().map(cell);
            cross_table.push([number, row.name.clone()].into_iter().chain(cells).collect());
        }

        let mut parts = vec![
            self.forfeits(),
            vec![self.title(), self.facts()],
            lined_up(&standings, NAMES),
            lined_up(&cross_table, NAMES),
        ];
        parts.retain(|part| !part.is_empty());
        parts.join(&String::new())
    }

    pub fn page(&self) -> Result<String> {
        Ok(Page { view: self }.render()?)
    }

    pub fn json(&self, page: &Path) -> Value {
        let rows = &self.standings.rows;
        let meetings = |row: &Row| row.meetings.iter().map(|m| m.points()).collect::<Vec<_>>();
        let pairing = |Pairing { names, folder, .. }: &Pairing| json!({ "names": names, "folder": folder.to_string_lossy() });
        json!({
            "game": self.conditions.variant.entry().id,
            "games": self.games(),
            "forfeits": rows.iter().map(|row| row.forfeits).sum::<usize>(),
            "standings": rows,
            "cross_table": rows.iter().map(meetings).collect::<Vec<_>>(),
            "matches": self.pairings.iter().map(pairing).collect::<Vec<_>>(),
            "page": page.to_string_lossy(),
        })
    }

    fn say(&self, key: &str) -> String {
        WORDS.say(key).text(self.language)
    }

    fn games(&self) -> usize {
        self.pairings.iter().map(|pairing| pairing.games.len()).sum()
    }

    fn title(&self) -> String {
        let game = self.conditions.variant.entry().name();
        WORDS.say("tournament-title").about("game", game).text(self.language)
    }

    fn facts(&self) -> String {
        let facts = WORDS.say("tournament-facts").with("entrants", self.standings.rows.len());
        let facts = facts.with("game", &self.conditions.variant).count("games", self.games());
        facts.count("matches", self.pairings.len()).text(self.language)
    }

    fn headings(&self) -> Vec<String> {
        let keys = "rank name points games wins draws losses forfeits elo interval".split(' ');
        keys.map(|key| self.say(&format!("heading-{key}"))).collect()
    }

    fn cells(&self, row: &Row) -> Vec<String> {
        let points = (row.points * 100.0).round() / 100.0;
        let mut cells = vec![row.rank.to_string(), row.name.clone(), points.to_string()];
        let counts = [row.games, row.wins, row.draws, row.losses, row.forfeits];
        cells.extend(counts.map(|count| count.to_string()));
        let [elo, low, high] =
            [row.elo, row.elo_low, row.elo_high].map(|elo| format!("{:+}", elo.round() as i64));
        cells.extend([elo, interval(low, high).text(self.language)]);
        cells
    }

    /// Each entrant's first forfeit, so that every author learns what went wrong.
    fn forfeits(&self) -> Vec<String> {
        let first_of = |row: &Row| {
            let mut games = self.pairings.iter().flat_map(|p| p.games.iter().map(move |g| (p, g)));
            games.find_map(|(Pairing { names, folder, .. }, game)| {
                let forfeit =
                    game.forfeit.as_ref().filter(|f| names[f.engine as usize] == row.name)?;
                let culprit = WORDS.say("forfeit-in").with("engine", &row.name);
                let folder = folder.file_name().unwrap_or_default().display();
                let culprit = culprit.with("number", game.number).with("folder", folder);
                let cause = forfeit.cause(self.language);
                Some(forfeit_lines([(culprit, cause)].into_iter(), self.language))
            })
        };
        self.standings.rows.iter().filter_map(first_of).flatten().collect()
    }
}

#[derive(Template)]
#[template(path = "tournament.html")]
struct Page<'a> {
    view: &'a View<'a>,
}

impl Page<'_> {
    /// Where a rating and the ends of its interval are drawn, in percent of the range of them all.
    fn marks(&self, row: &Row) -> [i32; 3] {
        let rows = &self.view.standings.rows;
        let least = rows.iter().map(|row| row.elo_low).fold(0.0, f64::min);
        let most = rows.iter().map(|row| row.elo_high).fold(0.0, f64::max);
        [row.elo, row.elo_low, row.elo_high]
            .map(|elo| (100.0 * (elo - least) / (most - least)) as i32)
    }

    /// The class of a cell in the cross table.
    fn shade(meeting: &Meeting) -> &'static str {
        match meeting.half_points.cmp(&meeting.games) {
            _ if meeting.games == 0 => "own",
            Ordering::Greater => "ahead",
            Ordering::Equal => "level",
            Ordering::Less => "behind",
        }
    }
}
