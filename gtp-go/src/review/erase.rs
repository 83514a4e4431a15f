//! Taking an earlier review out of a record, and leaving all that people wrote.
//!
//! Our notes are told by their exact wording, since editors keep comments but may drop a private
//! property.

use common::go::sgf::Document;
use common::model::Language;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{alphanumeric1, char, digit1};
use nom::combinator::{opt, recognize};
use nom::multi::separated_list1;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::annotate::mark_for;
use super::{LINE_MOVES, Wording};

/// One of our notes in a comment.
enum Note {
    /// How the game was reviewed.
    Heading,
    /// On a move; with its loss, if we also marked it as bad.
    Move(Option<f32>),
    /// On the start of a variation that had at most this many moves.
    Line(usize),
}

/// Removes our comments, marks and win rates, and each of our variations that nobody has added to.
pub fn erase(document: &mut Document) {
    let mut pending = vec![(None, Document::ROOT)];
    while let Some((parent, node)) = pending.pop() {
        for note in take_notes(document, node) {
            match (note, parent) {
                (Note::Move(loss), _) => unmark(document, node, loss),
                // One that has been made the main line is the game now.
                (Note::Line(moves), Some(parent))
                    if document.children(parent).first() != Some(&node)
                        && is_bare(document, node, moves) =>
                {
                    document.remove_variation(parent, node);
                }
                _ => {}
            }
        }
        pending.extend(document.children(node).iter().map(|&child| (Some(node), child)));
    }
}

fn unmark(document: &mut Document, node: usize, loss: Option<f32>) {
    // The note's loss is rounded, so near the border either mark may be ours.
    let is_ours = |mark: String| {
        loss.is_some_and(|loss| {
            [loss, loss - 0.05].iter().any(|&loss| mark == mark_for(loss).to_string())
        })
    };
    if document.get(node, "BM").is_some_and(is_ours) {
        document.set_all(node, "BM", None::<&str>);
    }
    document.set_all(node, "SBKV", None::<&str>);
}

/// Whether a variation holds nothing but one line of at most `moves` moves.
fn is_bare(document: &Document, mut node: usize, moves: usize) -> bool {
    for _ in 0..moves {
        match document.children(node) {
            _ if !document.names(node).all(|name| ["B", "W"].contains(&name)) => return false,
            [] => return true,
            &[next] => node = next,
            _ => return false,
        }
    }
    false
}

/// Cuts our notes out of a node's comment.
fn take_notes(document: &mut Document, node: usize) -> Vec<Note> {
    let comment = document.get(node, "C").unwrap_or_default();
    let (mut kept, mut rest, mut notes) = (String::new(), comment.as_str(), Vec::new());
    while let Some(start) = rest.find("Boyi") {
        let (before, from) = rest.split_at(start);
        let in_language = |language| note(from, Wording::of(language)).ok();
        if let Some((after, found)) = Language::ALL.into_iter().find_map(in_language) {
            kept += before.strip_suffix("\n\n").unwrap_or(before);
            rest = if kept.is_empty() { after.trim_start() } else { after };
            notes.push(found);
        } else {
            kept.extend([before, "Boyi"]);
            rest = &from["Boyi".len()..];
        }
    }
    if !notes.is_empty() {
        kept += rest;
        document.set_all(node, "C", Some(kept).filter(|kept| !kept.trim().is_empty()));
    }
    notes
}

fn note<'a>(text: &'a str, wording: &Wording) -> IResult<&'a str, Note> {
    let &Wording { heading: [start, ..], method_end, on_move, on_line, stop, .. } = wording;
    let [gap, loses, points, is_better] = wording.loss.map(tag);
    let loss = delimited(
        (gap, alphanumeric1, loses),
        number.map_res(str::parse::<f32>),
        (points, alphanumeric1, is_better),
    );
    let standing = |text| standing(text, wording);
    let on_move = (tag(on_move), standing, opt(loss), opt(tag(wording.foreign_mark)))
        .map(|(_, _, loss, foreign)| Note::Move(if foreign.is_some() { None } else { loss }));
    let title = alt((tag(wording.better), tag(wording.punishment)));
    let moves = delimited(title, separated_list1(char(' '), alphanumeric1), tag(stop));
    // Records that older versions wrote do not list the line's moves.
    let on_line = (tag(on_line), standing, opt(moves))
        .map(|(_, _, moves)| Note::Line(moves.map_or(LINE_MOVES, |moves| moves.len())));
    let heading = (tag(start), take_until(method_end), tag(method_end)).map(|_| Note::Heading);
    alt((on_move, on_line, heading)).parse(text)
}

/// Such as `Black 55%, B+1.2.`
fn standing<'a>(text: &'a str, wording: &Wording) -> IResult<&'a str, &'a str> {
    let ([before, after], leader) = (wording.win_rate.map(tag), alt(wording.leads.map(tag)));
    recognize((before, digit1, after, leader, number, tag(wording.stop))).parse(text)
}

fn number(text: &str) -> IResult<&str, &str> {
    recognize((digit1, opt((char('.'), digit1)))).parse(text)
}

#[cfg(test)]
mod tests {
    use common::go::Rules;

    use super::super::Record;

    /// What is left of `nodes`, on one line.
    fn erased(nodes: &str) -> String {
        let text = format!("(;SZ[9]CA[UTF-8]{nodes})");
        let record = Record::read(text.as_bytes(), Rules::CHINESE, None).unwrap();
        let written = record.document().to_string().replace("\n;", ";").replace("\n(", "(");
        written.trim_end()["(;SZ[9]CA[UTF-8]".len()..].strip_suffix(')').unwrap().to_owned()
    }

    #[test]
    fn words_around_a_note_stay() {
        let note = "Boyi: Black 55%, W+0.3. E5 loses 2.5 points; pass is better.";
        for (comment, left) in [
            (note.to_owned(), ""),
            (format!("Mine\n\n{note}"), "C[Mine]"),
            (format!("{note} I doubt it."), "C[I doubt it.]"),
            (format!("Mine\n\n{note}\nBoyi: wrong again"), "C[Mine\nBoyi: wrong again]"),
            (format!("{note}\n\nBoyi: Black 0%, 0."), ""),
        ] {
            assert_eq!(
                erased(&format!(";B[ee]SBKV[55]BM[1]C[{comment}]")),
                format!(";B[ee]{left}")
            );
        }
    }

    #[test]
    fn a_mark_that_is_not_ours_stays() {
        for note in [
            "",
            " E5 loses 2.5 points; D4 is better.",
            " E5 loses 9.0 points; D4 is better. The mark is the record's own.",
        ] {
            assert_eq!(erased(&format!(";B[ee]BM[2]C[Boyi: Black 5%, W+9.{note}]")), ";B[ee]BM[2]");
        }
    }

    #[test]
    fn our_variation_goes_unless_someone_has_added_to_it() {
        let (old, new) =
            ("C[Boyi's line: Black 5%, W+9.]", "C[Boyi's line: Black 5%, W+9. Better: D6 C7.]");
        for note in [old, new] {
            assert_eq!(erased(&format!("(;B[ee])(;B[dd]{note};W[cc])")), ";B[ee]");
        }
        for added in ["C[Why?]", "TR[cc]", ";B[bb]", "(;B[bb])(;B[aa])"] {
            let kept = format!("(;B[ee])(;B[dd];W[cc]{added})");
            assert_eq!(erased(&format!("(;B[ee])(;B[dd]{new};W[cc]{added})")), kept);
        }
        assert_eq!(erased(&format!("(;B[dd]{new};W[cc])(;B[ee])")), "(;B[dd];W[cc])(;B[ee])");
    }
}
