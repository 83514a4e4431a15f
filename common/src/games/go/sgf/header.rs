//! What a record says of its game as a whole: size, rules, komi and handicap.

use nom::branch::alt;
use nom::character::complete::{char, digit0, digit1, one_of, u8 as whole};
use nom::combinator::{opt, recognize};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::notes::quoted;
use super::{APPLICATION, Notes, SgfError, WORDS};
use crate::go::{Game, Point, Rules, Size, Terms, handicap, read_komi};
use crate::records::sgf::{self, Node};

/// The komi of a handicap game whose record gives none.
const HANDICAP_KOMI: f64 = 0.5;

/// The game's properties, wherever on the main line they stand.
#[derive(Clone, Copy)]
pub struct Header<'a> {
    /// The record, of which the nodes are slices.
    pub text: &'a str,
    pub nodes: &'a [Node<'a>],
}

impl<'a> Header<'a> {
    fn find(self, name: &str) -> Option<&'a str> {
        sgf::first_value(self.nodes, name)
    }

    fn bad(self, value: &str, cause: &str) -> SgfError {
        SgfError::at(self.text, value, format!("{cause}: {value:.20}"))
    }

    /// The empty board, with the record's size, and its rules or else `rules`.
    pub fn empty_board(self, rules: Rules, komi: f64, notes: &mut Notes) -> Result<Game, SgfError> {
        if let Some(kind) = self.find("GM").filter(|&kind| kind != "1") {
            return Err(self.bad(kind, "not a game of Go, by its GM"));
        }
        let size = self.find("SZ").map_or(Ok(Size::MAX), |value| {
            read_size(value).ok_or_else(|| self.bad(value, "not a board of 2 to 19 lines each way"))
        })?;
        let named = self.find("RU").and_then(read_rules);
        if let (Some(value), None) = (self.find("RU"), named) {
            notes.remark(WORDS.say("rules-not-known").with("value", quoted(value, 40)));
        }
        notes.rules_assumed |= named.is_none();
        Ok(Game::new(size, named.unwrap_or(rules), komi))
    }

    /// The number in `HA`.
    pub fn handicap(self) -> Option<usize> {
        self.find("HA")?.parse().ok()
    }

    /// The stones of a record that gives their number alone, as old servers do.
    pub fn usual_stones(self, size: Size, count: usize) -> Result<Vec<Point>, SgfError> {
        let place = self.find("HA").unwrap_or(self.text);
        let stones =
            handicap::fixed(size, count).map_err(|cause| SgfError::at(self.text, place, cause))?;
        // Fox once put the fifth and sixth at the top and the bottom.
        let is_old_fox = self.is_from_fox() && self.find("DT").is_some_and(|date| date < "2018");
        if is_old_fox && matches!(count, 6 | 7) && size.is_square() {
            return Ok(stones
                .iter()
                .map(|stone| Point::new(stone.row(), stone.column()))
                .collect());
        }
        Ok(stones)
    }

    /// The komi of a game whose `opening` has been played under the caller's komi.
    pub fn komi(self, opening: &Game, notes: &mut Notes) -> Result<f64, SgfError> {
        let is_even = opening.handicap() == 0 && self.handicap().unwrap_or(0) == 0;
        let Some(value) = self.find("KM") else {
            notes.komi_assumed = true;
            return Ok(if is_even { opening.komi } else { HANDICAP_KOMI });
        };
        if let Some(points) = komi_with_unit(value) {
            return Ok(points);
        }
        let number = value.replace(',', ".");
        let komi = read_komi(&number).ok_or_else(|| self.bad(value, "not a komi"))?;
        let (at_face_value, is_fox) = (number.parse().unwrap_or(komi) + 0.0, self.is_from_fox());
        let may_be_hundredths = komi != 0.0 && komi % 25.0 == 0.0;
        // Chinese records give it in stones, which shows as a quarter: 3.75 is 7.5 points.
        let in_points =
            |komi: f64| if (komi * 2.0).fract().abs() == 0.5 { komi * 2.0 } else { komi };
        Ok(if self.find("AP") == Some(APPLICATION) {
            at_face_value
        } else if is_fox && komi == 0.0 && is_even {
            // Fox marks a game that really has no komi with HA[1].
            notes.komi_assumed = true;
            Terms::usual(opening.rules).komi
        } else if is_fox && may_be_hundredths {
            in_points(komi / 100.0)
        } else {
            if may_be_hundredths {
                notes.remark(
                    WORDS.say("komi-taken-as").with("value", quoted(value, 20)).with("komi", komi),
                );
            }
            in_points(komi)
        })
    }

    /// Remarks on a handicap that the game's `opening` does not bear out.
    pub fn check_handicap(self, opening: &Game, notes: &mut Notes) {
        let Some(value) = self.find("HA") else { return };
        let found = opening.handicap();
        if self.handicap().is_none_or(|stated| stated >= 2 && stated != found) {
            notes.remark(
                WORDS.say("other-handicap").with("value", quoted(value, 20)).with("found", found),
            );
        }
    }

    /// Fox names itself in a second `AP`. Its older files pose as GNU Go's, but have an empty `GN`.
    fn is_from_fox(self) -> bool {
        let has = |name: &str, value: &str| {
            let mut properties = self.nodes.iter().take(1).flatten();
            properties.any(|property| property.values.contains(&value) && property.name() == name)
        };
        has("AP", "foxwq") || (has("AP", "GNU Go:3.8") && has("GN", ""))
    }
}

fn read_size(value: &str) -> Option<Size> {
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    Size::rectangle(width.trim().parse().ok()?, height.trim().parse().ok()?).ok()
}

/// A name, perhaps with more after it, as in `Japanese (1989)`.
fn read_rules(value: &str) -> Option<Rules> {
    let first_word = value.split([' ', '(', ',', '规', '規', 'ル', '式', '룰']).next()?;
    value.parse().or_else(|_| first_word.parse()).ok()
}

/// The points of a komi such as `6.5 points`, `6目半` or `3又3/4子`.
fn komi_with_unit(value: &str) -> Option<f64> {
    let decimal = recognize((opt(one_of("+-")), digit1, opt((one_of(".,"), digit0))));
    let fraction = preceded(one_of("又 "), separated_pair(whole, char('/'), whole))
        .map(|(parts, of)| f64::from(parts) / f64::from(of));
    let fraction = alt((fraction, char('½').map(|_| 0.5), char('¾').map(|_| 0.75)));
    let parsed: IResult<&str, _> = (decimal, opt(fraction)).parse(value);
    let (unit, (decimal, fraction)) = parsed.ok()?;
    let number: f64 = decimal.replace(',', ".").parse().ok()?;
    let amount = number.abs() + fraction.unwrap_or(0.0);
    let points = match unit.trim().to_ascii_lowercase().as_str() {
        "" if fraction == Some(0.5) => amount,
        "目" | "点" | "點" | "집" | "point" | "points" | "pts" | "moku" => amount,
        "目半" | "집반" => amount + 0.5,
        "子" | "stones" => amount * 2.0,
        _ => return None,
    };
    points.is_finite().then_some(points.copysign(number) + 0.0)
}
