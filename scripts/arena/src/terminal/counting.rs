//! The end of a game of Go, when people say which stones are dead.

use std::collections::BTreeSet;

use anyhow::Result;
use common::model::Table;
use common::model::scene::{Mark, Scene};
use common::text::plain;

use super::dialogue::{Dialogue, Next};
use super::typing::Command;
use super::{WORDS, board};

impl Dialogue<'_> {
    /// Shows the count with an engine's dead stones, which is taken or else played out. With no
    /// engine at the table the adviser proposes them, and the people may correct it.
    pub fn agree_on_dead_stones(&mut self, proposal: Option<String>) -> Result<Option<Next>> {
        let may_correct = self.people.len() == self.session.table().seats();
        let proposal = if may_correct {
            let opinion = self.adviser.query(self.session.table(), "final_status_list dead");
            Some(opinion.ok().flatten().unwrap_or_default())
        } else {
            proposal
        };
        let Some(proposal) = proposal else { return self.play_on() };
        let mut dead = chains(self.session.table(), &proposal);
        self.show_count(&dead, may_correct)?;
        // The end of input accepts the count, so that a script sees the result.
        while let Some(line) = self.screen.ask(WORDS.say("agree-prompt"))? {
            let named = chains(self.session.table(), &plain(&line).replace([',', '、'], " "));
            match Command::read(&line) {
                None if line.is_empty() => break,
                Some((Command::Yes, _)) => break,
                Some((Command::No, _)) => return self.play_on(),
                Some((Command::Undo, _)) if self.session.undo() => return Ok(None),
                Some((Command::Save, name)) => self.screen.say(self.save(name))?,
                Some((Command::Quit, _)) => return Ok(Some(Next::Leave)),
                _ if may_correct && !named.is_empty() => {
                    dead = &dead ^ &named;
                    self.show_count(&dead, may_correct)?;
                }
                _ => {}
            }
        }
        self.session.settle(Some(&listed(&dead)));
        Ok(None)
    }

    fn show_count(&mut self, dead: &BTreeSet<String>, may_correct: bool) -> Result<()> {
        board::show(self.screen, &counted(self.session.table(), &listed(dead)), None)?;
        let stones = WORDS.say("stones").count("count", dead.len()).with("stones", listed(dead));
        let proposal =
            if may_correct { WORDS.say("dead-so-far") } else { WORDS.say("dead-by-engine") };
        self.screen.say(proposal.about("stones", stones))
    }

    fn play_on(&mut self) -> Result<Option<Next>> {
        self.session.settle(None);
        self.screen.say(WORDS.say("play-on")).map(|()| None)
    }
}

/// The board as it would be counted with these stones dead.
fn counted(table: &dyn Table, dead: &str) -> Scene {
    let mut trial = table.fork();
    trial.count(&[dead.to_owned(), dead.to_owned()]);
    trial.scene()
}

/// Every stone of the chains that the text names. There are none if it is not all points.
fn chains(table: &dyn Table, named: &str) -> BTreeSet<String> {
    let scene = counted(table, named);
    let dead = scene.spots.iter().filter(|spot| scene.marks.contains(&(spot.cell, Mark::Dead)));
    dead.map(|spot| spot.name.clone()).collect()
}

fn listed(stones: &BTreeSet<String>) -> String {
    Vec::from_iter(stones.iter().map(String::as_str)).join(" ")
}
