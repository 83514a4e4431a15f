//! The terminal: pictures in colour where there is one, and a line editor.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use common::Color;
use common::picture::{Ink, Picture};
use common::protocol::{Input, MAX_LINE_BYTES};
use console::Style;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

pub const WIDTH: usize = 78;

enum Source {
    Editor(Box<DefaultEditor>),
    /// When input or output is piped.
    Plain(Input),
}

pub struct Screen {
    source: Source,
    coloured: bool,
}

impl Screen {
    pub fn new() -> Result<Screen> {
        let is_terminal = io::stdout().is_terminal();
        let source = if is_terminal && io::stdin().is_terminal() {
            Source::Editor(Box::new(DefaultEditor::new()?))
        } else {
            Source::Plain(Input::spawn(io::stdin(), |_| false)?)
        };
        let forbidden = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Ok(Screen { source, coloured: is_terminal && !forbidden && console::colors_enabled() })
    }

    /// Part of the text may come from an engine, so control codes are dropped.
    pub fn say(&mut self, text: impl Display) -> Result<()> {
        Ok(writeln!(
            io::stdout(),
            "{}",
            text.to_string().replace(|c: char| c.is_control() && c != '\n', "")
        )?)
    }

    pub fn announce(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(
            io::stdout(),
            "{}",
            Style::new().bold().force_styling(self.coloured).apply_to(text)
        )?)
    }

    pub fn draw(&mut self, picture: &Picture) -> Result<()> {
        let mut text = "\n".to_owned();
        for row in picture.rows() {
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                // Black and white themselves would vanish on one background or the other.
                let style = match run[0].1 {
                    Ink::Text => Style::new(),
                    Ink::Board => Style::new().dim(),
                    Ink::Side(Color::Black) => Style::new().red().bold(),
                    Ink::Side(Color::White) => Style::new().cyan().bold(),
                    Ink::Mark => Style::new().green().bold(),
                };
                let characters: String = run.iter().map(|&(character, _)| character).collect();
                text += &style.force_styling(self.coloured).apply_to(characters).to_string();
            }
            text.push('\n');
        }
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    /// The next line, trimmed; `None` at the end of input or on Ctrl-C.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let editor = match &mut self.source {
            Source::Editor(editor) => editor,
            Source::Plain(input) => {
                write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush())?;
                let line = input.lines().next().map(|line| match line.cut {
                    true => format!("a line longer than {MAX_LINE_BYTES} bytes"),
                    false => line.text.trim_start_matches('\u{feff}').trim().to_owned(),
                });
                // Nothing echoes a piped line, and a transcript reads better with it.
                self.say(line.as_deref().unwrap_or_default())?;
                return Ok(line);
            }
        };
        match editor.readline(prompt) {
            Ok(line) => {
                Ok(editor.add_history_entry(&line).map(|_| Some(line.trim().to_owned()))?)
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

/// The words in lines that fit a terminal.
pub fn wrapped(words: &[String]) -> String {
    let widest = words.iter().map(String::len).max().unwrap_or(0);
    let lines: Vec<String> =
        words.chunks((WIDTH / (widest + 2)).max(1)).map(|line| line.join("  ")).collect();
    lines.join("\n")
}
