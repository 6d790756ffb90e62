//! How far the network trusts its own value.

use super::Score;

/// How far a search may take a value down, and how far up.
///
/// Each is a level from -8 to 7 on a logarithmic scale: 0 is about 170 points, and each level is 1.38 times the one
/// below. Weights with no risk head give 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Risk {
    pub(crate) fall: i32,
    pub(crate) rise: i32,
}

impl Risk {
    /// From the risk head's outputs, in points.
    #[inline(always)]
    pub(crate) fn from_outputs(outputs: [i32; 2]) -> Self {
        let level = |points: i32| ((points >> 6) + 1).clamp(-8, 7);
        Self { fall: level(outputs[0]), rise: level(outputs[1]) }
    }

    /// High in a sharp position, and low in a quiet one.
    pub(crate) fn spread(self) -> i32 {
        self.fall + self.rise
    }

    pub(crate) fn to_byte(self) -> u8 {
        (self.fall << 4 | self.rise & 15) as u8
    }

    pub(crate) fn from_byte(byte: u8) -> Self {
        Self { fall: (byte.cast_signed() >> 4).into(), rise: ((byte << 4).cast_signed() >> 4).into() }
    }
}

/// What an evaluator says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outlook {
    pub(crate) value: Score,
    pub(crate) risk: Risk,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_risk_fits_in_a_byte() {
        for points in (-1_000..1_000).step_by(30) {
            let risk = Risk::from_outputs([points, -points / 2]);
            assert_eq!(Risk::from_byte(risk.to_byte()), risk);
        }
    }
}
