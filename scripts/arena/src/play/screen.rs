//! The terminal: pictures in colour where there is one, and a line editor.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use common::Color;
use common::picture::{Ink, Picture};
use console::Style;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

const WIDTH: usize = 78;

pub struct Screen {
    /// `None` when input or output is piped.
    editor: Option<DefaultEditor>,
    coloured: bool,
}

impl Screen {
    pub fn new() -> Result<Screen> {
        let is_terminal = io::stdout().is_terminal();
        let editor =
            (is_terminal && io::stdin().is_terminal()).then(DefaultEditor::new).transpose()?;
        let forbidden = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Ok(Screen { editor, coloured: is_terminal && !forbidden && console::colors_enabled() })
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
        let Some(editor) = &mut self.editor else {
            write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush())?;
            let mut bytes = Vec::new();
            let read = io::BufRead::read_until(&mut io::stdin().lock(), b'\n', &mut bytes)?;
            let line =
                String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
            // Nothing echoes a piped line, and a transcript reads better with it.
            self.say(&line)?;
            return Ok((read > 0).then_some(line));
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

/// Whether the error is only that nobody reads the output any more.
pub fn is_closed(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// The words in lines that fit a terminal.
pub fn wrapped(words: &[String]) -> String {
    let widest = words.iter().map(String::len).max().unwrap_or(0);
    let lines: Vec<String> =
        words.chunks((WIDTH / (widest + 2)).max(1)).map(|line| line.join("  ")).collect();
    lines.join("\n")
}
