//! WBaduk's NGF: a fact on each line, then a move on each.
//!
//! The facts are the title, the size, White, Black, the site, the handicap, a zero, the komi, the
//! date, the minutes, the result and the number of moves. Older files open each with `GI`, and
//! have the players and the date before the size. So the facts are found from the numbers' order.

use nom::bytes::complete::tag;
use nom::character::complete::{one_of, satisfy};
use nom::combinator::all_consuming;
use nom::{IResult, Parser};

use super::{Imported, Line, Notes, SgfError, date, lines};
use crate::Color;
use crate::go::sgf::WORDS;
use crate::go::{Move, Point, Size, handicap};

/// A line such as `PMABBREER`: the move's number in two letters, its colour, and its column and
/// row both ways round. `A` is 0, so that the board starts at `B`, and `AA` is a pass.
fn parse_move(line: &str) -> Option<(usize, Color, (usize, usize))> {
    let letter = || satisfy(|c| c >= 'A').map(|c| c as usize - 'A' as usize);
    let pair = || (letter(), letter());
    let parsed: IResult<&str, _> =
        all_consuming((tag("PM"), pair(), one_of("BW"), pair(), pair())).parse(line);
    let (_, (_, (high, low), side, (x, y), again)) = parsed.ok()?;
    let color = if side == 'B' { Color::Black } else { Color::White };
    (again == (y, x)).then_some((26 * high + low, color, (x, y)))
}

pub fn is_move(line: &str) -> bool {
    parse_move(line).is_some()
}

pub fn read(text: &str, notes: &mut Notes) -> Result<Imported, SgfError> {
    let mut lines = lines(text).peekable();
    let header: Vec<Line<'_>> =
        std::iter::from_fn(|| lines.next_if(|line| !is_move(line.text))).collect();
    let (mut game, announced) = read_header(header)?;
    // Comments may follow the moves. A move that is lost among them shows in the next one's number.
    for line in lines.filter(|line| line.text.starts_with("PM")) {
        let (number, color, place) =
            parse_move(line.text).ok_or_else(|| line.is_not("a move such as PMABBREER"))?;
        let due = game.moves.len() + 1;
        if number != due {
            return Err(line.error(format!("move {number} stands where move {due} is due")));
        }
        let from_zero = |(x, y): (usize, usize)| (x.wrapping_sub(1), y.wrapping_sub(1));
        game.add_move(line, color, (place != (0, 0)).then(|| from_zero(place)))?;
    }
    if let Some(announced) = announced.filter(|&count| count > game.moves.len()) {
        notes.remark(
            WORDS.say("fewer-moves").with("announced", announced).with("moves", game.moves.len()),
        );
    }
    if game.handicap == 3 {
        settle_third_stone(&mut game, notes);
    }
    Ok(game)
}

/// The game before its moves, and how many of them are to come.
fn read_header(mut header: Vec<Line<'_>>) -> Result<(Imported, Option<usize>), SgfError> {
    if header.last().is_some_and(|line| line.text.starts_with("GI")) {
        header.retain(|line| line.text.starts_with("GI"));
        header.iter_mut().for_each(|line| line.text = line.text[2..].trim());
    }
    let day = header.iter().find_map(|line| Some((line.number, read_date(line.text)?)));
    header.retain(|line| day.as_ref().is_none_or(|(number, _)| *number != line.number));
    let as_number = |line: &Line<'_>| line.text.replace(',', ".").parse::<f64>().ok();
    let (numbers, words): (Vec<Line<'_>>, Vec<Line<'_>>) =
        header.iter().partition(|line| as_number(line).is_some_and(f64::is_finite));
    let (&[size, stones, _, komi, count] | &[size, stones, _, komi, _, count]) = &numbers[..]
    else {
        let first = Line { number: 1, text: "" };
        return Err(
            first.error("an NGF file needs a size, a handicap and a komi, each on its line")
        );
    };
    let between = |from: usize, to: usize| {
        words.iter().filter(move |line| (from..to).contains(&line.number)).map(|line| line.text)
    };
    // A line that is no number where one belongs would shift the others.
    if let Some(line) =
        words.iter().find(|line| (stones.number..komi.number).contains(&line.number))
    {
        return Err(line.is_not("a number"));
    } else if day.as_ref().is_some_and(|(number, _)| (size.number..komi.number).contains(number)) {
        return Err(stones.error("a handicap, a zero and a komi must come before the date"));
    }

    let board = size.text.parse().ok().and_then(|side| Size::new(side).ok());
    let mut game = Imported::on(board.ok_or_else(|| size.is_not("a board of 2 to 19 lines"))?);
    game.handicap = stones.text.parse().map_err(|_| stones.is_not("a handicap"))?;
    if game.handicap >= 2 {
        game.stones =
            handicap::fixed(game.size, game.handicap).map_err(|cause| stones.error(cause))?;
    }
    // An even game's half point is not written.
    let half = |komi: f64| if game.handicap == 0 && komi.fract() == 0.0 { 0.5_f64 } else { 0.0 };
    game.komi = as_number(&komi).map(|komi| komi + half(komi).copysign(komi));

    let mut after_size = between(size.number, stones.number);
    for (color, player) in [Color::White, Color::Black].into_iter().zip(&mut after_size) {
        let (name, rank) = player.rsplit_once(' ').unwrap_or((player, ""));
        game.add_player(color, name, Some(rank));
    }
    game.add_fact("PC", after_size.next());
    let title: Vec<&str> = between(0, size.number).filter(|text| !text.is_empty()).collect();
    game.add_fact("EV", Some(title.join(", ")));
    game.add_fact("DT", day.map(|(_, day)| day));
    game.add_fact("RE", between(komi.number, count.number).next_back().map(read_result));
    Ok((game, count.text.parse().ok()))
}

/// `20170316 [09:37]` or `2006-9-5`.
fn read_date(text: &str) -> Option<String> {
    match text.split([' ', '[']).next()? {
        day if day.len() == 8 && day.bytes().all(|byte| byte.is_ascii_digit()) => {
            date(&format!("{}-{}-{}", &day[..4], &day[4..6], &day[6..]))
        }
        day => date(day),
    }
}

/// SGF's form of a result in English. One in another language stays as it is.
fn read_result(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let Some(named) = lower.split(' ').next().and_then(|word| word.parse::<Color>().ok()) else {
        return text.to_owned();
    };
    let winner = if lower.contains("lose") { named.opponent() } else { named };
    let mut numbers = lower.split(|c: char| !c.is_ascii_digit() && c != '.');
    let margin = match numbers.find(|number| number.parse::<f64>().is_ok()) {
        _ if lower.contains("resign") => "R",
        _ if lower.contains("time") => "T",
        number => number.unwrap_or_default(),
    };
    format!("{}+{margin}", winner.initial())
}

/// Programs disagree on the corner of the third stone, so the game decides: the first move on or
/// beside either of the two star points shows which is empty.
fn settle_third_stone(game: &mut Imported, notes: &mut Notes) {
    let upper_left = game.stones[2];
    let lower_right = Point::new(game.stones[1].column(), game.stones[0].row());
    let is_near = |star: Point, mv: Move| {
        mv.point().is_some_and(|point| {
            point.column().abs_diff(star.column()) <= 1 && point.row().abs_diff(star.row()) <= 1
        })
    };
    let mut moves = game.moves.iter().map(|&(_, mv)| mv);
    let first = moves.find(|&mv| is_near(upper_left, mv) || is_near(lower_right, mv));
    if first.is_some_and(|mv| is_near(upper_left, mv)) {
        game.stones[2] = lower_right;
    }
    notes.remark(WORDS.say("third-stone").with("point", game.stones[2]));
}
