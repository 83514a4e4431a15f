//! RenLib's libraries: a tree of moves on 15x15, in preorder. Each line from the root to a leaf is a game.

use std::num::NonZeroUsize;

use nom::bytes::complete::{take, take_until};
use nom::combinator::cond;
use nom::number::complete::{be_u16, u8};
use nom::{IResult, Parser};

use super::{MAX_MOVES, Sheet, WORDS, from_top};
use crate::games::gomoku::{Move, Size};
use crate::model::{self, Message};
use crate::text::decode;

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
/// In the old style or the new.
const HAS_COMMENT: u8 = 0x20 | 0x08;
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// One of those further flags.
const HAS_LABEL: u16 = 0x0001;
/// Ends a comment's first line.
const TITLE_END: char = '\x08';

#[derive(Clone, Copy)]
struct Node<'a> {
    /// Sixteen times the row, plus the column, plus one; or zero for no move.
    place: u8,
    flags: u8,
    comment: &'a [u8],
}

pub fn recognise(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// Text that ends with a zero byte, and is padded to an even length.
fn string(bytes: &[u8]) -> IResult<&[u8], &[u8]> {
    let (rest, text) = take_until(&b"\0"[..]).parse(bytes)?;
    take(2 - text.len() % 2).map(|_| text).parse(rest)
}

fn node(bytes: &[u8]) -> IResult<&[u8], Node<'_>> {
    let (rest, (place, flags)) = (u8, u8).parse(bytes)?;
    let (rest, more) = cond(flags & HAS_MORE_FLAGS != 0, be_u16).parse(rest)?;
    let (rest, comment) = cond(flags & HAS_COMMENT != 0, string).parse(rest)?;
    let (rest, _label) = cond(more.unwrap_or(0) & HAS_LABEL != 0, string).parse(rest)?;
    let place = if flags & IS_NO_MOVE == 0 { place } else { 0 };
    Ok((rest, Node { place, flags, comment: comment.unwrap_or_default() }))
}

pub fn read(bytes: &[u8], number: NonZeroUsize) -> Result<Sheet, Message> {
    let mut rest = bytes.get(HEADER_BYTES..).ok_or_else(|| WORDS.say("cut-short"))?;
    let (mut line, mut leaves) = (Vec::new(), 0);
    while leaves > 0 || !line.is_empty() || !rest.is_empty() {
        let (after, next) = node(rest).map_err(|_| WORDS.say("cut-short"))?;
        if line.len() == MAX_MOVES {
            return Err(model::WORDS.say("too-many-moves").count("most", MAX_MOVES));
        }
        rest = after;
        line.push(next);
        if next.flags & IS_LEAF == 0 {
            continue;
        }
        leaves += 1;
        if leaves == number.get() {
            return sheet(&line);
        }
        // The next node takes the place of the last one that has a sibling.
        match line.iter().rposition(|node| node.flags & HAS_SIBLING != 0) {
            Some(depth) => line.truncate(depth),
            None => break,
        }
    }
    Err(WORDS.say("no-such-game").count("games", leaves))
}

fn sheet(line: &[Node<'_>]) -> Result<Sheet, Message> {
    // The code page is not named, and is easier to tell from all the comments together.
    let comments: Vec<&[u8]> = line.iter().map(|node| node.comment).collect();
    let comments = decode(&comments.join(&0));

    let mut sheet = Sheet { size: Some(Size::USUAL), ..Sheet::default() };
    for (node, comment) in line.iter().zip(comments.split('\0')) {
        match usize::from(node.place).checked_sub(1) {
            Some(place) => {
                let outside = || WORDS.say("outside").with("text", format!("{:#04x}", node.place));
                let point = from_top(Size::USUAL, place % 16, place / 16).ok_or_else(outside)?;
                sheet.push(Some(Move::Place(point)), None)?;
            }
            // The root may be empty.
            None if sheet.moves.is_empty() => {}
            None => sheet.push(None, None)?,
        }
        if !node.comment.is_empty() {
            sheet.comment(&comment.replace(TITLE_END, "\n"));
        }
    }
    Ok(sheet)
}
