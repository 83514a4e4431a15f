//! The terminal: text in the reader's language, colour where there is some, and a line editor.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use common::model::{Language, Message};
use common::protocol::{Input, MAX_LINE_BYTES};
use console::{Style, Term};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use textwrap::WordSplitter;

use super::canvas::Canvas;

/// The longest line of a paragraph.
const WIDTH: usize = 78;

enum Source {
    Editor(Box<DefaultEditor>),
    /// When input or output is piped.
    Plain(Input),
}

pub struct Screen {
    source: Source,
    language: Language,
    is_terminal: bool,
    is_coloured: bool,
}

impl Screen {
    pub fn new(language: Language) -> Result<Screen> {
        let is_terminal = io::stdout().is_terminal();
        let source = if is_terminal && io::stdin().is_terminal() {
            Source::Editor(Box::new(DefaultEditor::new()?))
        } else {
            Source::Plain(Input::spawn(io::stdin(), |_| false)?)
        };
        let forbidden = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_coloured = is_terminal && !forbidden && console::colors_enabled();
        Ok(Screen { source, language, is_terminal, is_coloured })
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// Writes a line as it is, but for control codes, since part of it may come from an engine.
    pub fn print(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(io::stdout(), "{}", text.replace(|c: char| c.is_control() && c != '\n', ""))?)
    }

    /// Writes a message, wrapped if this is a terminal.
    pub fn say(&mut self, message: Message) -> Result<()> {
        let message = if self.is_terminal { self.wrapped(&message) } else { message };
        self.print(&message.text(self.language))
    }

    /// A message in lines that fit. No move is broken at its hyphen.
    pub fn wrapped(&self, message: &Message) -> Message {
        let columns = Term::stdout().size_checked().map_or(WIDTH, |(_, columns)| columns.into());
        let options = textwrap::Options::new(columns.min(WIDTH));
        let options = options.word_splitter(WordSplitter::NoHyphenation);
        Message::verbatim(textwrap::fill(&message.text(self.language), options))
    }

    pub fn announce(&mut self, message: Message) -> Result<()> {
        let style = Style::new().bold().force_styling(self.is_coloured);
        Ok(writeln!(io::stdout(), "{}", style.apply_to(message.text(self.language)))?)
    }

    /// Writes a board and the lines below it, between empty lines.
    pub fn draw(
        &mut self,
        canvas: &Canvas,
        mut captions: impl Iterator<Item = Message>,
    ) -> Result<()> {
        write!(io::stdout(), "\n{}", canvas.text(self.is_coloured))?;
        captions.try_for_each(|caption| self.say(caption))?;
        self.print("")
    }

    /// The next line, trimmed; `None` at the end of input or on Ctrl-C.
    pub fn ask(&mut self, prompt: Message) -> Result<Option<String>> {
        let prompt = prompt.text(self.language) + " ";
        let editor = match &mut self.source {
            Source::Editor(editor) => editor,
            Source::Plain(input) => {
                write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush())?;
                let line = input.lines().next().map(|line| match line.cut {
                    true => format!("a line longer than {MAX_LINE_BYTES} bytes"),
                    false => line.text.trim_start_matches('\u{feff}').trim().to_owned(),
                });
                // Nothing echoes a piped line, and a transcript reads better with it.
                self.print(line.as_deref().unwrap_or_default())?;
                return Ok(line);
            }
        };
        match editor.readline(&prompt) {
            Ok(line) => {
                Ok(editor.add_history_entry(&line).map(|_| Some(line.trim().to_owned()))?)
            }
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}
