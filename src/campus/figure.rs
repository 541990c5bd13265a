//! Amounts that know where they came from.

use std::{
    fmt,
    iter::Sum,
    ops::{Add, Sub},
};

use serde::Serialize;

/// How a figure is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// A register, the map or a correction states it.
    Registered,
    /// It is taken from a survey, a model or an outline.
    Measured,
    /// The plan states it.
    Planned,
    #[default]
    Guessed,
}

impl Source {
    const ALL: [Self; 4] = [Self::Registered, Self::Measured, Self::Planned, Self::Guessed];
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["registered", "measured", "planned", "guessed"][*self as usize])
    }
}

/// An amount, kept apart by [`Source`], so that a sum can still say how much of it is guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure([f64; 4]);

impl Figure {
    pub fn new(amount: impl Into<f64>, source: Source) -> Self {
        let amount = amount.into();
        Self(Source::ALL.map(|own| if own == source { amount } else { 0.0 }))
    }

    pub fn total(self) -> f64 {
        self.0.iter().sum()
    }

    /// What each source adds, leaving out what is only the rounding of a difference.
    pub fn parts(self) -> impl Iterator<Item = (Source, f64)> {
        Source::ALL.into_iter().zip(self.0).filter(|(_, amount)| amount.abs() > 0.005)
    }

    /// Such as "registered" or "registered and guessed"; empty if it is nothing.
    pub fn sources(self) -> String {
        let words: Vec<String> = self.parts().map(|(source, _)| source.to_string()).collect();
        match words.split_last() {
            Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
            _ => words.concat(),
        }
    }

    /// Such as "registered" or "72% registered, 28% guessed".
    pub fn shares(self) -> String {
        let share = |(source, amount): (Source, f64)| match 100.0 * amount / self.total() {
            ..1.0 => format!("under 1% {source}"),
            percent => format!("{:.0}% {source}", percent.min(99.0)),
        };
        if self.parts().count() < 2 { self.sources() } else { Vec::from_iter(self.parts().map(share)).join(", ") }
    }
}

impl Add for Figure {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Sub for Figure {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| self.0[i] - other.0[i]))
    }
}

impl Sum for Figure {
    fn sum<I: Iterator<Item = Self>>(figures: I) -> Self {
        figures.fold(Self::default(), Self::add)
    }
}
