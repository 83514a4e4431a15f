//! Points and passes as SGF's pairs of letters.

use super::{Notes, WORDS};
use crate::go::{Move, Point, Points, Size};

/// How the standard and various programs spell a pass.
const PASSES: [&str; 9] = ["", "tt", "pass", "``", "yy", "zz", "..", "-", "--"];

/// Move `number`, from its property's values.
pub fn read_move(
    values: &[&str],
    size: Size,
    number: usize,
    notes: &mut Notes,
) -> Result<Move, String> {
    let [value] = values else { return Err("it has several values".to_owned()) };
    let value = value.trim();
    let past_the_corner = [size.width(), size.height()].map(|lines| b'a' + lines as u8);
    if PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(value)) {
        Ok(Move::Pass)
    } else if value.as_bytes() == past_the_corner {
        // What `tt` is on 19x19. It might also be a point of a larger board than `SZ` says.
        notes.remark(WORDS.say("taken-as-pass").count("number", number).with("value", value));
        Ok(Move::Pass)
    } else {
        read_point(value, size).map(Move::Play)
    }
}

/// One point, or a rectangle given by two corners.
pub fn read_points(value: &str, size: Size) -> Result<Points, String> {
    let (first, second) = value.split_once(':').unwrap_or((value, value));
    let corners = [read_point(first, size)?, read_point(second, size)?];
    let span = |[a, b]: [usize; 2]| a.min(b)..=a.max(b);
    let columns = span(corners.map(Point::column));
    let row_of_points = |row| columns.clone().map(move |column| Point::new(column, row));
    Ok(span(corners.map(Point::row)).flat_map(row_of_points).collect())
}

fn read_point(value: &str, size: Size) -> Result<Point, String> {
    let (width, height) = (size.width(), size.height());
    let line =
        |letter: u8, lines| Some(usize::from(letter.checked_sub(b'a')?)).filter(|&n| n < lines);
    let point = match *value.trim().as_bytes() {
        [x, y] => line(x, width).zip(line(y, height)).map(|(x, y)| Point::new(x, height - 1 - y)),
        _ => None,
    };
    point.ok_or_else(|| format!("[{value:.20}] is not a point of a {width}x{height} board"))
}

pub fn letters(size: Size, point: Point) -> String {
    let lines = [point.column(), size.height() - 1 - point.row()];
    lines.into_iter().map(|line| char::from(b'a' + line as u8)).collect()
}
