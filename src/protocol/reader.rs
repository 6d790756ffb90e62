//! Lines to commands: finds where each command ends, whether or not it is well formed.

use std::io::BufRead;

use super::command::{Command, Data};
use super::lines::{InputLine, MAX_LINE_BYTES, next_line, rest_of_text, split_word};
use super::setting::Setting;
use crate::game::Size;

const MAX_DATA_LINES: usize = Size::MAX_SIDE * Size::MAX_SIDE;
/// A stone needs 7 bytes. The limit keeps a whole block small.
const MAX_DATA_LINE_BYTES: usize = 256;

/// The commands in a stream. It never reads past the end of the command that it returns, unless `DONE` is missing.
pub(super) struct Commands<R> {
    input: R,
    /// A command's first line that turned up where data was due.
    held: Option<InputLine>,
    skipping_data: bool,
}

impl<R: BufRead> Commands<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, held: None, skipping_data: false }
    }

    fn next_first_line(&mut self) -> Option<InputLine> {
        loop {
            let line = self.held.take().or_else(|| next_line(&mut self.input))?;
            let is_cell = line.bytes.first().is_some_and(u8::is_ascii_digit);
            let skip = self.skipping_data && (is_cell || line.bytes.eq_ignore_ascii_case(b"done"));
            self.skipping_data &= is_cell;
            if !skip {
                return Some(line);
            }
        }
    }

    fn data(&mut self, kind: Data, first_line: &InputLine) -> Result<Vec<Vec<u8>>, String> {
        match kind {
            Data::Nothing | Data::Unknown => {
                self.skipping_data = kind == Data::Unknown;
                Ok(Vec::new())
            }
            Data::FileName => match next_line(&mut self.input) {
                Some(name) if name.too_long => Err(format!("a file's name is longer than {MAX_LINE_BYTES} bytes")),
                name => Ok(Vec::from_iter(name.map(|name| name.bytes))),
            },
            Data::TextAndLines if split_word(&first_line.bytes).1 == b"\"" => {
                let (text, lines) = (rest_of_text(&mut self.input), self.lines_until_done());
                Ok([vec![text?], lines?].concat())
            }
            Data::TextAndLines | Data::LinesUntilDone => self.lines_until_done(),
        }
    }

    /// Consumes a block whole, even a bad one, so that it gets one reply.
    fn lines_until_done(&mut self) -> Result<Vec<Vec<u8>>, String> {
        let mut block = Ok(Vec::new());
        while let Some(line) = next_line(&mut self.input) {
            let (word, _) = split_word(&line.bytes);
            if word == "done" {
                return block;
            }
            if Command::is_known(&word) {
                self.held = Some(line);
                break;
            }
            block = block.and_then(|lines| with_data_line(lines, line));
        }
        Err("DONE is missing".into())
    }
}

fn with_data_line(mut lines: Vec<Vec<u8>>, line: InputLine) -> Result<Vec<Vec<u8>>, String> {
    if lines.len() == MAX_DATA_LINES {
        return Err(format!("more than {MAX_DATA_LINES} lines come before DONE"));
    }
    if line.too_long || line.bytes.len() > MAX_DATA_LINE_BYTES {
        return Err(format!("a line before DONE is longer than {MAX_DATA_LINE_BYTES} bytes"));
    }
    lines.push(line.bytes);
    Ok(lines)
}

impl<R: BufRead> Iterator for Commands<R> {
    type Item = Command;

    fn next(&mut self) -> Option<Command> {
        let line = self.next_first_line()?;
        let (word, _) = split_word(&line.bytes);
        if line.too_long {
            let cause = format!("a line is longer than {MAX_LINE_BYTES} bytes");
            return Some(match word.as_str() {
                "info" => Command::Info(Setting::Refused(format!("INFO is ignored: {cause}"))),
                _ => Command::Malformed(cause),
            });
        }
        match self.data(Data::after(&word), &line) {
            Ok(data) => Some(Command::parse(&line.bytes, &data)),
            // END gets no reply, whatever it cuts short.
            Err(_) if self.held.as_ref().is_some_and(|held| split_word(&held.bytes).0 == "end") => self.next(),
            Err(cause) => Some(Command::Malformed(format!("{}: {cause}", word.to_ascii_uppercase()))),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::game::Point;
    use crate::protocol::command::{Owner, Yixin};
    use crate::protocol::database_command::{DatabaseCommand, Edit, FileUse};

    fn commands(input: impl AsRef<[u8]>) -> Vec<Command> {
        Commands::new(input.as_ref()).collect()
    }

    #[test]
    fn case_and_spaces_do_not_matter() {
        let stones = vec![(Point::new(1, 2), Owner::Opponent), (Point::new(3, 4), Owner::Nobody)];
        let expected = [Command::Turn(Point::new(7, 8)), Command::Board(stones)];
        assert_eq!(commands("tUrN\t7 , 8 \n board\n1 ,2, 2\n\n3,4,3\nDone"), expected);
    }

    #[test]
    fn a_bad_block_is_one_error_and_spares_the_next_command() {
        let too_many = format!("BOARD\n{}DONE\n", "1,1,1\n".repeat(MAX_DATA_LINES + 1));
        for (block, cause) in [
            ("BOARD\n1,1,1\nnonsense\n2,2,9\nDONE\n", "`nonsense`"),
            ("BOARD\n1,1,1\n", "DONE is missing"),
            (&too_many, "1024"),
        ] {
            let read = commands(format!("{block}ABOUT\n"));
            assert!(
                matches!(&read[..], [Command::Malformed(text), Command::About] if text.contains(cause)),
                "{read:?}"
            );
        }
    }

    #[test]
    fn end_cuts_a_block_short_in_silence() {
        assert_eq!(commands("BOARD\n1,1,1\nEND\n"), [Command::End]);
    }

    #[test]
    fn a_yixin_command_that_we_lack_takes_its_data_with_it() {
        for lacked in ["yxquerytomorrow\n7,7\n8,8\ndone\n", "yxdbtopos\nend game.pos\n", "yxdraw\n"] {
            let read = commands(format!("{lacked}begin\n7,7\n"));
            assert!(matches!(read[..], [Command::Unknown(_), Command::Begin, Command::Unknown(_)]), "{read:?}");
        }
    }

    #[test]
    fn a_comment_and_a_files_name_are_never_taken_for_commands() {
        let comment = |text: &str, moves| DatabaseCommand::Edit(Edit::Comment(text.into()), moves);
        let cases = [
            (
                "yxedittextdatabase \"Black wins\nend of line\"7,7\ndone",
                comment("Black wins\nend of line", vec![Point::new(7, 7)]),
            ),
            ("YXEDITTEXTDATABASE \" a \\\"b\\\" \n\ndone\\\\\"done", comment(" a \"b\" \n\ndone\\", Vec::new())),
            ("yxdbmerge\nend game.db", DatabaseCommand::File(FileUse::Import, "end game.db".into())),
            ("yxdbsplit\n\"begin.db\"", DatabaseCommand::File(FileUse::ExportDb, "begin.db".into())),
        ];
        for (input, expected) in cases {
            assert_eq!(
                commands(format!("{input}\nABOUT\n")),
                [Command::Yixin(Yixin::Database(expected)), Command::About]
            );
        }
        let read = commands(format!("yxedittextdatabase \"{}\"done\nABOUT\n", "end\n".repeat(20_000)));
        assert!(
            matches!(&read[..], [Command::Malformed(cause), Command::About] if cause.contains("65536")),
            "{read:?}"
        );
    }

    #[test]
    fn no_rubbish_swallows_a_later_command() {
        let pieces =
            "START|BOARD|DONE|TURN|INFO|rule|hash_size|yxblock|yxhashload|yx|\n|\n|\r| | |,|-|7|99999999999999999999|é";
        let pieces: Vec<_> = pieces.split('|').collect();
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..2000 {
            let mut input = Vec::new();
            for _ in 0..rng.random_range(0..30) {
                input.extend(pieces.choose(&mut rng).unwrap().bytes());
                input.extend(rng.random_bool(0.1).then(|| rng.random::<u8>()));
            }
            input.extend(b"\nfile name\nABOUT\n");
            assert_eq!(commands(&input).last(), Some(&Command::About), "{}", input.escape_ascii());
        }
    }
}
