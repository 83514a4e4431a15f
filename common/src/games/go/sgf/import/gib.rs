//! Tygem's GIB: `\[KEY=VALUE\]` lines between `\HS` and `\HE`, then the game between `\GS` and
//! `\GE`. Commentary may follow, and is left out.

use nom::bytes::complete::{is_not, tag};
use nom::character::complete::{alpha1, char, digit1, space1, usize as number};
use nom::combinator::{all_consuming, rest};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{Imported, Line, Notes, SgfError, date, lines};
use crate::Color;
use crate::go::sgf::WORDS;
use crate::go::sgf::notes::quoted;
use crate::go::{Size, handicap};

/// Far more than a header has.
const MOST_FIELDS: usize = 1000;

pub fn opens(line: &str) -> bool {
    line == r"\HS"
}

pub fn read(text: &str, notes: &mut Notes) -> Result<Imported, SgfError> {
    let mut lines = lines(text);
    let header = lines.by_ref().take_while(|line| line.text != r"\GS").take(MOST_FIELDS);
    let mut game = Header(header.collect()).game(notes)?;
    for line in lines {
        if line.text == r"\GE" {
            return Ok(game);
        }
        step(line, &mut game, notes)?;
    }
    let last = Line { number: text.lines().count(), text: "" };
    Err(last.error("the file ends in the middle of the game"))
}

/// Takes a line of the game: `INI 0 1 HANDICAP ...`, `STO 0 COUNT COLOUR X Y` or `SKI 0 COUNT`.
fn step(line: Line<'_>, game: &mut Imported, notes: &mut Notes) -> Result<(), SgfError> {
    let next = || preceded(space1, number);
    let command: IResult<&str, &str> = alpha1(line.text);
    match command {
        Ok((arguments, "STO")) => {
            let parsed: IResult<&str, _> =
                all_consuming((next(), next(), next(), next(), next())).parse(arguments);
            let Ok((_, (_, _, side @ (1 | 2), x, y))) = parsed else {
                return Err(line.is_not("a move such as STO 0 2 1 15 3"));
            };
            game.add_move(line, if side == 1 { Color::Black } else { Color::White }, Some((x, y)))?;
        }
        Ok((_, "SKI")) => {
            let first = if game.stones.is_empty() { Color::Black } else { Color::White };
            let color = game.moves.last().map_or(first, |(last, _)| last.opponent());
            game.add_move(line, color, None)?;
        }
        Ok((arguments, "INI")) if game.moves.is_empty() => {
            let (_, (_, _, count)) =
                (next(), next(), next()).parse(arguments).map_err(|_| line.is_not("a handicap"))?;
            game.handicap = count;
            if count >= 2 {
                game.stones =
                    handicap::fixed(game.size, count).map_err(|cause| line.error(cause))?;
            }
        }
        Ok((_, "INI")) => return Err(line.error("the game starts again here")),
        // The lines before `INI` are counts.
        _ if game.moves.is_empty() && digit1::<_, ()>(line.text).is_ok() => {}
        _ => notes.remark(
            WORDS
                .say("line-left-out")
                .with("line", line.number)
                .with("text", quoted(line.text, 40)),
        ),
    }
    Ok(())
}

struct Header<'a>(Vec<Line<'a>>);

impl<'a> Header<'a> {
    /// The value of a line `\[KEY=VALUE\]`, with that line's number.
    fn field(&self, key: &str) -> Option<Line<'a>> {
        self.0.iter().find_map(|line| {
            let parsed: IResult<&str, _> =
                (delimited(tag(r"\["), is_not("="), char('=')), rest).parse(line.text);
            let (_, (name, value)) = parsed.ok()?;
            (name == key).then(|| Line { text: value.trim_end_matches(r"\]").trim(), ..*line })
        })
    }

    /// One of the parts of a field, which commas divide, without its `prefix`.
    fn part(&self, key: &str, prefix: &str) -> Option<Line<'a>> {
        let field = self.field(key)?;
        let text = field.text.split(',').find_map(|part| part.trim().strip_prefix(prefix))?;
        Some(Line { text: text.trim(), ..field })
    }

    /// A number that a file may give in any of three places.
    fn number(&self, name: &str, letter: Option<&str>) -> Result<Option<i32>, SgfError> {
        let places = [
            self.part("GAMEINFOMAIN", &format!("{name}:")),
            self.field(&format!("GAME{name}")),
            letter.and_then(|letter| self.part("GAMETAG", letter)),
        ];
        let value = places.into_iter().flatten().find(|value| !value.text.is_empty());
        let parse = |value: Line<'_>| {
            value.text.parse().map_err(|_| value.is_not(&format!("a number for {name}")))
        };
        value.map(parse).transpose()
    }

    /// The game before its handicap and its moves.
    fn game(&self, notes: &mut Notes) -> Result<Imported, SgfError> {
        let size = self.part("GAMEINFOMAIN", "LINE:").map_or(Ok(Size::MAX), |value| {
            let size = value.text.parse().ok().and_then(|side| Size::new(side).ok());
            size.ok_or_else(|| value.is_not("a board of 2 to 19 lines"))
        })?;
        let mut game = Imported::on(size);
        game.komi = self.number("GONGJE", Some("G"))?.map(|tenths| f64::from(tenths) / 10.0);
        if let Some(points) = self.number("DUM", Some("D"))?.filter(|&points| points != 0) {
            game.komi = Some(game.komi.unwrap_or(0.0) - f64::from(points));
            notes.remark(WORDS.say("reverse-komi").with("points", points));
        }

        for (color, key, letter) in
            [(Color::Black, "GAMEBLACKNAME", 'B'), (Color::White, "GAMEWHITENAME", 'W')]
        {
            let id = || self.part(&format!("{letter}USERINFO"), &format!("{letter}ID:"));
            let Some(Line { text, .. }) = self.field(key).or_else(id) else { continue };
            match text.strip_suffix(')').and_then(|text| text.rsplit_once('(')) {
                Some((name, rank)) => game.add_player(color, name, Some(rank)),
                None => game.add_player(color, text, None),
            }
        }
        let day = self.part("GAMEINFOSUB", "GDATE:").or_else(|| self.field("GAMEDATE"));
        game.add_fact("DT", day.and_then(|day| date(day.text)));
        game.add_fact("EV", self.field("GAMENAME").map(|value| value.text));
        game.add_fact("PC", self.field("GAMEPLACE").map(|value| value.text));
        game.add_fact("RE", self.result());
        Ok(game)
    }

    fn result(&self) -> Option<String> {
        let margin = || Some(f64::from(self.number("ZIPSU", Some("Z")).ok()??) / 10.0);
        Some(match self.number("GRLT", Some("W")).ok()?? {
            0 => format!("B+{}", margin()?),
            1 => format!("W+{}", margin()?),
            3 => "B+R".to_owned(),
            4 => "W+R".to_owned(),
            7 => "B+T".to_owned(),
            8 => "W+T".to_owned(),
            _ => return None,
        })
    }
}
