//! The wording of the notes in an annotated record. A later review tells them from a person's by
//! these exact words, so they are a file format and must not change.

use common::go::score::Score;
use common::model::Language;

use super::Standing;

/// The words around the figures and the moves of each kind of note.
pub struct Wording {
    /// Before the rules, the komi and the method.
    pub heading: [&'static str; 3],
    /// The last words of the phrase `method`.
    pub method_end: &'static str,
    /// Before a move's standing.
    pub on_move: &'static str,
    /// Before a variation's standing.
    pub on_line: &'static str,
    /// Around Black's win rate.
    pub win_rate: [&'static str; 2],
    /// Before a lead of Black's, of White's, and of nothing.
    pub leads: [&'static str; 3],
    /// Around the move played, its loss and the better move.
    pub loss: [&'static str; 4],
    /// Ends the note on a mistake that someone else had marked already.
    pub foreign_mark: &'static str,
    /// Before the moves of a better line.
    pub better: &'static str,
    /// Before those of a punishment.
    pub punishment: &'static str,
    /// The end of a sentence.
    pub stop: &'static str,
}

impl Wording {
    pub const fn of(language: Language) -> &'static Wording {
        match language {
            Language::English => &Wording {
                heading: ["Boyi's review: Rules ", ", komi ", ". "],
                method_end: " times that for each mistake.",
                on_move: "Boyi: ",
                on_line: "Boyi's line: ",
                win_rate: ["Black ", "%, "],
                leads: ["B+", "W+", ""],
                loss: [" ", " loses ", " points; ", " is better."],
                foreign_mark: " The mark is the record's own.",
                better: " Better: ",
                punishment: " Punishment: ",
                stop: ".",
            },
            Language::Chinese => &Wording {
                heading: ["Boyi 复盘：规则 ", "，贴目 ", "。"],
                method_end: " 倍的计算量复核。",
                on_move: "Boyi：",
                on_line: "Boyi 的变化：",
                win_rate: ["黑胜率 ", "%，"],
                leads: ["黑领先 ", "白领先 ", "目差 "],
                loss: ["", " 损失 ", " 目，", " 更好。"],
                foreign_mark: "标记是棋谱原有的。",
                better: "更好的下法：",
                punishment: "惩罚手段：",
                stop: "。",
            },
        }
    }

    /// Such as `Black 55%, B+1.2`.
    pub fn standing(&self, Standing { win_rate, lead }: Standing) -> String {
        let score = Score { white_lead: (f64::from(-lead) * 10.0).round() / 10.0 }.to_string();
        let ([before, after], [black, white, level]) = (self.win_rate, self.leads);
        let (leader, margin) = match score.split_once('+') {
            Some(("B", margin)) => (black, margin),
            Some((_, margin)) => (white, margin),
            None => (level, "0"),
        };
        format!("{before}{:.0}{after}{leader}{margin}", 100.0 * win_rate)
    }
}
