//! The command loop, with a small stand-in engine.

use std::fs;
use std::io::{self, BufRead, BufReader, Cursor, Write};
use std::thread;

use common::protocol::{Command, Failure, MAX_LINE_BYTES, Service, Stop, serve, write_file};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Default)]
struct Toy {
    ponders: bool,
    pondered: u32,
}

fn wait_for(stop: Stop<'_>) {
    while !stop.requested() {
        thread::yield_now();
    }
}

impl Service for Toy {
    const NAME: &'static str = "Toy";
    const VERSION: &'static str = "1";
    const COMMANDS: &'static [&'static [Command<Toy>]] = &[&[
        Command {
            usage: "double N",
            summary: "twice N",
            run: |_, args, reply| args.last("number").map(|n: u8| reply.line(2 * u32::from(n))),
        },
        Command {
            usage: "gaps",
            summary: "",
            run: |_, args, reply| {
                reply.line("a\n\n \nb");
                args.end().map_err(|_| Failure::new("c\n\nd"))
            },
        },
        Command {
            usage: "think",
            summary: "",
            run: |_, _, reply| {
                reply.stream("thinking");
                wait_for(reply.stop_on_input());
                reply.line(reply.stop_on_interrupt().requested());
                Ok(())
            },
        },
        Command {
            usage: "search",
            summary: "",
            run: |_, _, reply| {
                reply.stream("searching");
                wait_for(reply.stop_on_interrupt());
                Ok(())
            },
        },
    ]];

    fn idle(&mut self, stop: Stop<'_>) {
        if self.ponders {
            wait_for(stop);
            self.pondered += 1;
        }
    }
}

fn answers(input: impl Into<Vec<u8>>) -> String {
    let mut output = Vec::new();
    serve(&mut Toy::default(), Cursor::new(input.into()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[test]
fn replies_are_framed_with_their_ids() {
    assert_eq!(
        answers("name\r\n\n# nothing\n7 double\t21 # why not\n8 Name\n9\nquit\nname\n"),
        "= Toy\n\n=7 42\n\n?8 unknown command\n\n?9 unknown command\n\n= \n\n"
    );
    assert_eq!(answers("protocol_version"), "= 2\n\n");
    assert_eq!(answers("na\rme\nname\rdouble 1\r"), "= Toy\n\n= Toy\n\n= 2\n\n");
}

#[test]
fn the_table_answers_for_itself() {
    assert_eq!(
        answers("known_command double\nknown_command quit\nknown_command x\nhelp double\n"),
        "= true\n\n= true\n\n= false\n\n= double N: twice N\n\n"
    );
    assert!(answers("list_commands").ends_with("\nquit\ndouble\ngaps\nthink\nsearch\n\n"));
}

#[test]
fn syntax_errors_name_the_argument() {
    assert_eq!(
        answers("double\ndouble x\ndouble 1 2\n"),
        "? syntax error: missing number\n\n\
         ? syntax error: bad number x: invalid digit found in string\n\n\
         ? syntax error: unexpected argument 2\n\n"
    );
}

#[test]
fn no_reply_holds_a_blank_line() {
    assert_eq!(answers("gaps\ngaps x\n"), "= a\nb\n\n? c\nd\n\n");
}

#[test]
fn a_long_line_gets_one_error_and_the_loop_goes_on() {
    let input = format!("5 quit {}\nname\n", "x".repeat(3 * MAX_LINE_BYTES));
    assert_eq!(answers(input), "?5 line longer than 1048576 bytes\n\n= Toy\n\n");
    let blank = format!("{}name\nname\n", " ".repeat(2 * MAX_LINE_BYTES));
    assert_eq!(answers(blank), "? line longer than 1048576 bytes\n\n= Toy\n\n");
}

#[test]
fn a_last_line_of_just_the_longest_length_is_read() {
    assert_eq!(answers("name".to_owned() + &" ".repeat(MAX_LINE_BYTES - 4)), "= Toy\n\n");
}

#[test]
fn any_input_ends_open_work_but_is_no_interrupt() {
    assert_eq!(answers("1 think\n\n"), "=1\nthinking\nfalse\n\n");
    assert_eq!(answers("think\nname\n"), "=\nthinking\nfalse\n\n= Toy\n\n");
    assert_eq!(answers("think"), "=\nthinking\nfalse\n\n");
    assert_eq!(answers("# interrupt\nthink"), "=\nthinking\nfalse\n\n");
}

#[test]
fn an_interrupt_reaches_a_running_command_past_queued_ones() {
    let ((source, mut input), (output, sink)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let engine = thread::spawn(move || {
        let mut toy = Toy { ponders: true, pondered: 0 };
        serve(&mut toy, source, sink).map(|()| toy.pondered)
    });
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    input.write_all(b"search\n").unwrap();
    assert_eq!(lines.by_ref().take(2).collect::<Vec<_>>(), ["=", "searching"]);
    input.write_all(b"name\n# interrupt\n").unwrap();
    assert_eq!(lines.by_ref().take(3).collect::<Vec<_>>(), ["", "= Toy", ""]);
    drop(input);
    assert!(engine.join().unwrap().unwrap() <= 1, "it ponders only when no line is waiting");
}

#[test]
fn a_closed_output_ends_the_loop_quietly() {
    for input in ["name\nsearch\n", "search\n"] {
        let (output, sink) = io::pipe().unwrap();
        drop(output);
        assert!(serve(&mut Toy::default(), input.as_bytes(), sink).is_ok());
    }
}

#[test]
fn any_other_failure_to_write_is_reported() {
    let no_room: &mut [u8] = &mut [];
    assert!(serve(&mut Toy::default(), "name\n".as_bytes(), no_room).is_err());
}

#[test]
fn a_folder_or_a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.sgf");
    write_file(&file, b"old").unwrap();
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();

    let refusal = |path| write_file(path, b"new").unwrap_err().to_string();
    assert_eq!(refusal(folder.path()), "not an ordinary file");
    assert_eq!(refusal(&file), "it is read-only");
    assert_eq!(fs::read(&file).unwrap(), b"old");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_get_well_framed_replies(bytes: Vec<u8>) {
        let output = answers([b"double ", &bytes[..], b"\nname\n"].concat());
        prop_assert!(output.ends_with("= Toy\n\n"));
        prop_assert!(output.split_terminator("\n\n").all(|reply| reply.starts_with(['=', '?'])));
    }
}
