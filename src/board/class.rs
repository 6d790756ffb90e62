//! What a stone would make on one line, derived from the rule by recursion.

use super::window::{Half, Window};
use crate::game::{Color, Rule};

/// What a colour gets on one line by playing a cell. From `One` up, each kind is a stone short of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    /// No five can ever pass through the cell.
    Dead,
    /// Black's overline, or two fours on the one line, in Renju.
    Foul,
    One,
    OpenOne,
    Two,
    OpenTwo,
    /// Can become a `WideThree`.
    WideTwo,
    Three,
    OpenThree,
    /// Can become an open four in two ways.
    WideThree,
    Four,
    /// No single stone stops the five.
    OpenFour,
    Five,
}

impl Class {
    pub(crate) const ALL: [Self; 13] = {
        use Class::*;
        [Dead, Foul, One, OpenOne, Two, OpenTwo, WideTwo, Three, OpenThree, WideThree, Four, OpenFour, Five]
    };

    pub(super) fn from_nibble(nibble: u32) -> Self {
        Self::ALL[(nibble as usize % 16).min(Self::Five as usize)]
    }

    pub(crate) fn is_open_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::WideThree)
    }

    pub(crate) fn is_four(self) -> bool {
        matches!(self, Self::Four | Self::OpenFour)
    }
}

const TABLE_LENGTH: usize = 1 << 18;

/// Each of a byte's nibbles, four times over.
static REPEATED: [u32; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte as usize] = byte % 16 * 0x1111 + byte / 16 * 0x1111_0000;
        byte += 1;
    }
    table
};

/// The class of every window under one rule: Black's in the low nibble, White's in the high one.
pub(super) struct ClassTable {
    rule: Rule,
    /// The cells that matter on each side.
    pub(super) reach: usize,
    entries: Box<[u8; TABLE_LENGTH]>,
}

impl ClassTable {
    pub(super) fn new(rule: Rule) -> Self {
        let reach = if rule == Rule::Freestyle { 4 } else { 5 };
        let entries = vec![0; TABLE_LENGTH].try_into().expect("the length is the array's");
        let mut table = Self { rule, reach, entries };
        let halves: Vec<_> =
            Half::all(reach).into_iter().map(|half| (half, Color::BOTH.map(|color| Run::of(half, color)))).collect();
        // A stone raises the index, so going down finds every successor already classified.
        for &(behind, runs_behind) in halves.iter().rev() {
            for &(ahead, runs_ahead) in halves.iter().rev() {
                let window = Window::from_halves(behind, ahead);
                let [black, white] = Color::BOTH.map(|color| {
                    table.classify(window, color, runs_behind[color as usize], runs_ahead[color as usize])
                });
                table.entries[window.index(reach)] = black as u8 | (white as u8) << 4;
            }
        }
        table
    }

    /// Black's class in the lowest nibble and White's sixteen bits above it.
    pub(super) fn both(&self, window: Window) -> u32 {
        self.lookup()(window.index(self.reach)) & 0x000F_000F
    }

    /// The same by a window's index, repeated for all four directions. It keeps the table's address at hand for a loop.
    pub(super) fn lookup(&self) -> impl Fn(usize) -> u32 {
        let entries = &*self.entries;
        move |index| REPEATED[usize::from(entries[index % TABLE_LENGTH])]
    }

    pub(super) fn class(&self, window: Window, color: Color) -> Class {
        Class::from_nibble(self.both(window) >> (16 * color as u32))
    }

    fn classify(&self, window: Window, color: Color, behind: Run, ahead: Run) -> Class {
        let length = behind.length + 1 + ahead.length;
        if self.rule.run_wins(color, length, 5, behind.blocked && ahead.blocked) {
            return Class::Five;
        }
        let has_fouls = self.rule.has_fouls(color);
        if has_fouls && length > 5 {
            return Class::Foul;
        }
        let after = |stone| window.free_slots(self.reach).map(move |slot| self.class(window.with(slot, stone), color));
        let (best, ways) = after(color).fold((Class::Dead, 0), |(best, ways), class| {
            (best.max(class), if class > best { 1 } else { ways + usize::from(class == best) })
        });
        match best {
            Class::Five if has_fouls && ways > 1 && length != 4 => Class::Foul,
            Class::Five if after(color.opponent()).all(Class::is_four) => Class::OpenFour,
            Class::Five => Class::Four,
            Class::OpenFour if ways > 1 => Class::WideThree,
            Class::OpenFour => Class::OpenThree,
            Class::Four => Class::Three,
            Class::WideThree => Class::WideTwo,
            Class::OpenThree => Class::OpenTwo,
            Class::Three => Class::Two,
            Class::OpenTwo | Class::WideTwo => Class::OpenOne,
            Class::Two | Class::OpenOne | Class::One => Class::One,
            Class::Dead | Class::Foul => Class::Dead,
        }
    }
}

/// The own stones next to the centre on one side, and whether an enemy stone ends them.
#[derive(Clone, Copy)]
struct Run {
    length: usize,
    blocked: bool,
}

impl Run {
    fn of(half: Half, color: Color) -> Self {
        let length = (0..5).take_while(|&distance| half.stone(distance) == Some(color)).count();
        Self { length, blocked: half.stone(length) == Some(color.opponent()) }
    }
}
