//! One cell's value, however a spreadsheet, pandas or R spells it.

use anyhow::{Error, Result, anyhow};

use crate::spreadsheet::decimal;

/// The most of a bad cell that an error quotes.
const QUOTED: usize = 40;
/// No guess factor and no age comes near this.
const HUGE: f32 = 1e5;
/// The ways to say that a wave has no bullet.
const NOTHING: [&str; 5] = ["", "na", "n/a", "nan", "null"];

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub(super) column: &'a str,
    pub(super) text: &'a str,
}

impl Cell<'_> {
    pub(super) fn number(self) -> Result<f32> {
        let number = decimal(self.text).filter(|number: &f32| number.abs() < HUGE);
        number.ok_or_else(|| self.refusal("a number below 100,000"))
    }

    pub(super) fn number_if_any(self) -> Result<Option<f32>> {
        let is_nothing = NOTHING.iter().any(|it| it.eq_ignore_ascii_case(self.text));
        (!is_nothing).then(|| self.number()).transpose()
    }

    /// The value, if it is one that a feature can have.
    pub(super) fn fraction(self) -> Option<f32> {
        decimal(self.text).filter(|number| (0.0..=1.0).contains(number))
    }

    pub(super) fn feature(self) -> Result<f32> {
        // This one feature keeps growing.
        if self.column == "age" {
            let age = decimal(self.text).filter(|age| (0.0..HUGE).contains(age));
            return age.ok_or_else(|| self.refusal("from 0 to 100,000"));
        }
        self.fraction().ok_or_else(|| self.refusal("from 0 to 1"))
    }

    pub(super) fn tick(self) -> Result<u64> {
        // `1,000` and `1.000` may mean one or a thousand.
        let may_be_thousands = self
            .text
            .rsplit_once(['.', ','])
            .is_some_and(|(_, end)| end.len() == 3);
        match decimal::<f64>(self.text) {
            Some(tick) if tick >= 0.0 && tick.fract() == 0.0 && !may_be_thousands => {
                Ok(tick as u64)
            }
            _ => Err(self.refusal("a whole number, with no mark for thousands")),
        }
    }

    pub(super) fn switch(self) -> Result<bool> {
        match self.fraction() {
            Some(0.0) => Ok(false),
            Some(1.0) => Ok(true),
            _ => (self.text.to_lowercase().parse()).map_err(|_| self.refusal("0 or 1")),
        }
    }

    /// Whether it has the four decimals that `battle --dataset` gives every feature.
    pub(super) fn is_as_recorded(self) -> bool {
        self.fraction()
            .is_some_and(|value| format!("{value:.4}") == self.text)
    }

    pub(super) fn refusal(self, wanted: &str) -> Error {
        anyhow!(
            "`{}` must be {wanted}, not `{:.QUOTED$}`",
            self.column,
            self.text
        )
    }
}
