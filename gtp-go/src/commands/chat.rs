//! The engine's opinion of its move, on standard error, for gtp2ogs to post in the game's chat.

use std::thread;
use std::time::Duration;

use common::protocol::remark;

use crate::engine::{Engine, Thought};

/// Keeps an instant move from overtaking the line that announces it.
const TIME_TO_READ: Duration = Duration::from_millis(10);

/// Runs `generate`, and then says what the engine thought if the chat is on.
pub fn around<T>(engine: &mut Engine, generate: impl FnOnce(&mut Engine) -> T) -> T {
    if !engine.chat {
        return generate(engine);
    }
    // gtp2ogs needs KataGo's name before it reads KataGo's form. It also drops an opinion that it
    // reads after the move, unless it has read some line while it was waiting.
    remark("Boyi is thinking, and will give its opinion in KataGo's form");
    thread::sleep(TIME_TO_READ);
    let decision = generate(engine);
    if let Some(Thought { visits, outlook, line }) = engine.thought() {
        let line: Vec<String> = line.iter().map(ToString::to_string).collect();
        remark(format_args!(
            "MALKOVICH:Visits {visits} Winrate {:.2}% ScoreLead {:.1} ScoreStdev {:.1} PV {}",
            100.0 * outlook.win_rate,
            outlook.lead,
            outlook.score_deviation,
            line.join(" ")
        ));
    }
    decision
}
