//! A self-play game with its labels, and its bytes. docs/training.md gives the layout.

use crate::board::Square;
use crate::eval::Score;
use crate::game::{Rule, Size};

/// One searched position: what the search found, and what was played, which is now and then something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) played: Square,
    pub(super) best: Square,
    pub(super) score: Score,
    /// The next best moves, each with the most that it can score.
    pub(super) alternatives: Vec<(Square, Score)>,
}

/// Play from a position to a forced result, or else to a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Variation {
    pub(super) opening: Vec<Square>,
    pub(super) steps: Vec<Step>,
}

/// What made a game's labels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Origin {
    /// The checksum in the network's file; 0 for the pattern evaluation.
    pub(super) network: u32,
    pub(super) nodes: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Game {
    /// Its place in the run, which with the seed decides it.
    pub(super) number: u64,
    pub(super) rule: Rule,
    pub(super) size: Size,
    /// None in version 1.
    pub(super) origin: Option<Origin>,
    /// The game itself, and then each second try of its loser's. Never empty.
    pub(super) variations: Vec<Variation>,
}

impl Variation {
    /// The moves before a step.
    pub(super) fn moves_before(&self, step: usize) -> impl Iterator<Item = Square> {
        self.opening.iter().copied().chain(self.steps[..step].iter().map(|step| step.played))
    }

    pub(super) fn is_drawn(&self) -> bool {
        self.steps.last().is_some_and(|step| !step.score.is_forced())
    }

    /// Whether every move is on a free cell of the board.
    fn is_playable(&self, size: Size) -> bool {
        let mut is_taken = [false; Square::COUNT];
        self.moves_before(self.steps.len())
            .all(|square| size.contains(square.point()) && !std::mem::replace(&mut is_taken[square.index()], true))
    }
}

impl Game {
    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        self.variations.iter().flat_map(|variation| &variation.steps)
    }

    /// In version 2. Each list must be shorter than 256.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let Origin { network, nodes } = self.origin.expect("only games of version 2 are written");
        let mut out = Writer(self.number.to_le_bytes().to_vec());
        out.0.extend([self.rule.code(), self.size.width() as u8, self.size.height() as u8]);
        out.0.extend([network, nodes].into_iter().flat_map(u32::to_le_bytes));
        out.list(&self.variations, |out, variation| {
            out.list(&variation.opening, |out, &square| out.square(square));
            out.list(&variation.steps, Writer::step);
        });
        out.0
    }

    /// None unless the bytes are one whole game that can be played.
    pub(super) fn from_bytes(bytes: &[u8], version: u32) -> Option<Self> {
        let mut input = Reader(bytes);
        let (number, [rule, width, height]) = (u64::from_le_bytes(input.bytes()?), input.bytes()?);
        let (rule, size) = (Rule::from_code(rule)?, Size::new(width.into(), height.into()).ok()?);
        let (origin, variations) = if version == 1 {
            let opening = input.list(Reader::square)?;
            (None, vec![Variation { opening, steps: std::iter::from_fn(|| input.bare_step()).collect() }])
        } else {
            let (network, nodes) = (u32::from_le_bytes(input.bytes()?), u32::from_le_bytes(input.bytes()?));
            let variation = |input: &mut Reader| {
                Some(Variation { opening: input.list(Reader::square)?, steps: input.list(Reader::step)? })
            };
            (Some(Origin { network, nodes }), input.list(variation)?)
        };
        let is_sound = !variations.is_empty() && variations.iter().all(|variation| variation.is_playable(size));
        (is_sound && input.0.is_empty()).then_some(Self { number, rule, size, origin, variations })
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn square(&mut self, square: Square) {
        self.0.extend((square.index() as u16).to_le_bytes());
    }

    fn score(&mut self, score: Score) {
        self.0.extend(score.points().to_le_bytes());
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.0.push(items.len().try_into().expect("a list shorter than 256"));
        items.iter().for_each(|item| write(self, item));
    }

    fn step(&mut self, step: &Step) {
        self.square(step.played);
        self.square(step.best);
        self.score(step.score);
        self.list(&step.alternatives, |out, &(square, score)| {
            out.square(square);
            out.score(score);
        });
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (bytes, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*bytes)
    }

    fn square(&mut self) -> Option<Square> {
        Some(Square::from_index(u16::from_le_bytes(self.bytes()?).into()))
    }

    fn score(&mut self) -> Option<Score> {
        Some(Score::from_points(i16::from_le_bytes(self.bytes()?)))
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let [count] = self.bytes()?;
        let mut items = Vec::with_capacity(count.into());
        for _ in 0..count {
            items.push(read(self)?);
        }
        Some(items)
    }

    fn bare_step(&mut self) -> Option<Step> {
        let (played, best, score) = (self.square()?, self.square()?, self.score()?);
        Some(Step { played, best, score, alternatives: Vec::new() })
    }

    fn step(&mut self) -> Option<Step> {
        let bare = self.bare_step()?;
        let alternatives = self.list(|input| Some((input.square()?, input.score()?)))?;
        Some(Step { alternatives, ..bare })
    }
}
