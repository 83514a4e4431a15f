//! A spreadsheet of transcripts, whose first row names its columns.

use super::Header;

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];
/// What the column of moves may be called.
const MOVES: [&str; 4] = ["moves", "transcript", "棋谱", "着法"];
/// And the columns that [`Header::new`] takes.
const FIELDS: [&[&str]; 5] = [
    &["black", "黑方", "黑棋"],
    &["white", "白方", "白棋"],
    &["event", "tournament", "比赛"],
    &["date", "日期"],
    &["result", "结果"],
];

pub struct Columns {
    separator: char,
    count: usize,
    /// The place of each of [`FIELDS`].
    places: [Option<usize>; 5],
}

impl Columns {
    /// Those that a row names, if the moves are one of them.
    pub fn named_by(row: &str) -> Option<Columns> {
        SEPARATORS.into_iter().filter(|&separator| row.contains(separator)).find_map(|separator| {
            let place = |names: &[&str]| {
                let is_named =
                    |cell: &str| names.iter().any(|name| cell.eq_ignore_ascii_case(name));
                cells(row, separator).position(is_named)
            };
            let count = cells(row, separator).count();
            place(&MOVES).map(|_| Columns { separator, count, places: FIELDS.map(place) })
        })
    }

    /// What a row says of its game, if it has these columns.
    pub fn header(&self, row: &str) -> Option<Header> {
        let cells: Vec<_> = cells(row, self.separator).take(self.count + 1).collect();
        let field = |place: Option<usize>| place.map_or("", |place| cells[place]);
        (cells.len() == self.count).then(|| Header::new(self.places.map(field)))
    }
}

/// A separator between double quotes is part of its cell.
fn cells(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends_cell = move |c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    };
    row.split(ends_cell).map(|cell| cell.trim().trim_matches('"').trim())
}
