//! A game to review: its players, its terms, and a way through its moves.

use common::go::sgf::{self, Document, Notes, SgfError, Turn};
use common::go::{self, Game, Rules};
use common::model::{Message, Seat};
use common::text::{plain, printable};
use common::{ByColor, Color};

use super::WORDS;
use super::erase::erase;
use crate::engine::DEFAULT_KOMI;

/// The first game of a file, which has been read without an error.
pub struct Record {
    bytes: Vec<u8>,
    /// The rules that hold if the record names none.
    usual_rules: Rules,
    /// At its end.
    game: Game,
    /// Without an earlier review.
    document: Document,
    notes: Notes,
    /// The record's own komi, if the user has put another in its place.
    overruled_komi: Option<f64>,
    move_count: usize,
}

/// Why a name picks no side of a game.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PlayerError(pub Message);

impl Record {
    /// `rules` hold where the record names none. `komi` holds whatever the record says.
    pub fn read(bytes: &[u8], rules: Rules, komi: Option<f64>) -> Result<Record, SgfError> {
        let mut move_count = 0;
        let (mut game, mut document, mut notes) =
            sgf::read_through(bytes, rules, DEFAULT_KOMI, |_| move_count += 1)?;
        erase(&mut document);
        let is_overruled = !notes.komi_assumed && komi.is_some_and(|komi| komi != game.komi);
        let overruled_komi = is_overruled.then_some(game.komi);
        notes.komi_assumed &= komi.is_none();
        game.komi = komi.unwrap_or(game.komi);
        let bytes = bytes.to_vec();
        Ok(Record { bytes, usual_rules: rules, game, document, notes, overruled_komi, move_count })
    }

    /// Puts `rules` in place of those that the reader took from a file's format, as it does with
    /// GIB and NGF. Rules that the record names stay.
    pub fn assume_rules(&mut self, rules: Rules) {
        if self.notes.rules_assumed && self.game.rules != rules {
            self.game.rules = rules;
            self.document.set(Document::ROOT, "RU", rules);
        }
    }

    /// The players' names, which may be empty.
    pub fn players(&self) -> ByColor<String> {
        ByColor::from_fn(|color| {
            self.text(Document::ROOT, &format!("P{}", color.initial())).unwrap_or_default()
        })
    }

    /// The side that `name` stands for: `black`, `white`, or a player's name or a whole word of it,
    /// in either case and either width. `黑` and `白` do too.
    pub fn side_of(&self, name: &str) -> Result<Color, PlayerError> {
        let (players, wanted) = (self.players(), plain(name).trim().to_lowercase());
        let sides = |fits: &dyn Fn(&str) -> bool| -> Vec<Color> {
            Color::BOTH
                .into_iter()
                .filter(|&side| fits(&plain(&players[side]).to_lowercase()))
                .collect()
        };
        let readings = [
            Color::BOTH.into_iter().filter(|side| side.to_string() == wanted).collect(),
            sides(&|player| player == wanted),
            sides(&|player| {
                player.split([' ', ',', '(', ')']).any(|word| !word.is_empty() && word == wanted)
            }),
            Seat::read_typed(&wanted, 2).ok().and_then(Seat::color).into_iter().collect(),
        ];
        match readings.into_iter().find(|sides| !sides.is_empty()).unwrap_or_default()[..] {
            [side] => Ok(side),
            ref sides => {
                let [black, white] = Color::BOTH.map(|side| match players[side].as_str() {
                    "" => WORDS.say("no-name"),
                    player => Message::verbatim(format!("{:.80}", printable(player))),
                });
                let why =
                    if sides.is_empty() { WORDS.say("neither-is") } else { WORDS.say("each-is") };
                let why = why.with("name", format!("{:.80}", printable(name)));
                Err(PlayerError(why.about("black", black).about("white", white)))
            }
        }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn document(&self) -> &Document {
        &self.document
    }

    pub(super) fn move_count(&self) -> usize {
        self.move_count
    }

    /// A property's text, unless it is blank.
    pub(super) fn text(&self, node: usize, name: &str) -> Option<String> {
        let text = self.document.get(node, name)?;
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// The rules and the komi, each with its label and with where it comes from if not the record.
    pub(super) fn terms(&self) -> [(&'static str, Message); 2] {
        let option = go::ENTRY.option("rules").expect("Go has this option");
        let name = self.game.rules.to_string();
        let label = go::ENTRY.value_label(option, &name);
        let mut rules = WORDS.say("rule-set").with("name", name).about("label", label);
        let mut komi = Message::verbatim(self.game.komi);
        if self.notes.rules_assumed {
            rules = WORDS.say("rules-assumed").about("rules", rules);
        }
        if self.notes.komi_assumed {
            komi = WORDS.say("komi-assumed").about("komi", komi);
        } else if let Some(own) = self.overruled_komi {
            komi = WORDS.say("komi-overruled").about("komi", komi).with("own", own);
        }
        [("Rules", rules), ("Komi", komi)]
    }

    /// Which of the two were assumed.
    pub(super) fn assumed(&self) -> Vec<&'static str> {
        let terms = [("rules", self.notes.rules_assumed), ("komi", self.notes.komi_assumed)];
        terms.into_iter().filter(|&(_, assumed)| assumed).map(|(term, _)| term).collect()
    }

    /// What the reader did not take as it stands.
    pub(super) fn remarks(&self) -> &[Message] {
        &self.notes.remarks
    }

    /// Shows `visit` each move with the game before it, in which it may try moves if it takes them
    /// back. It is also told whether that game is just as the last move left it.
    ///
    /// One game follows the record. It is copied only where stones are set up.
    pub(super) fn each_turn(&self, mut visit: impl FnMut(&mut Game, Turn<'_>, bool)) {
        let mut own: Option<Game> = None;
        let replayed = sgf::read_through(&self.bytes, self.usual_rules, DEFAULT_KOMI, |turn| {
            let (theirs, mover) = (turn.game, turn.game.to_move());
            own.take_if(|own| {
                own.move_count() != theirs.move_count() || own.board() != theirs.board()
            });
            let follows = own.as_ref().is_some_and(|own| own.to_move() == mover);
            let game = own.get_or_insert_with(|| theirs.clone());
            (game.rules, game.komi) = (self.game.rules, self.game.komi);
            game.set_to_move(mover);
            visit(game, turn, follows);
            game.play_leniently(mover, turn.mv).expect("the reader has made this move");
        });
        replayed.expect("the record has been read before");
    }
}
