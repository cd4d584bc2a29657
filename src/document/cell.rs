//! One value of a table. People see it rounded, and programs get all of it.

use crate::text::{count, percent};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Count(u64),
    /// A number, shown with about three significant digits.
    Number(f64),
    /// A mean of counts, shown with one decimal.
    Mean(f64),
    /// A fraction of 1, shown as a percentage.
    Share(f64),
}

impl Cell {
    pub fn share(share: Option<f64>) -> Self {
        share.map_or(Self::Empty, Self::Share)
    }

    pub fn mean(mean: Option<f64>) -> Self {
        mean.map_or(Self::Empty, Self::Mean)
    }

    /// A count or a mean of counts, with no decimals where it is whole.
    pub fn amount(amount: f64) -> Self {
        if amount >= 0.0 && amount.fract() == 0.0 {
            Self::Count(amount as u64)
        } else {
            Self::Number(amount)
        }
    }

    /// The exact value.
    pub fn value(&self) -> Value {
        match self {
            Self::Empty => Value::Null,
            Self::Text(text) => text.as_str().into(),
            Self::Count(number) => (*number).into(),
            Self::Number(number) | Self::Mean(number) | Self::Share(number) => (*number).into(),
        }
    }

    /// The value for a person, not yet escaped.
    pub fn shown(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => text.clone(),
            Self::Count(number) => count(*number),
            Self::Number(number) => rounded(*number),
            Self::Mean(mean) => in_tenths(*mean),
            Self::Share(share) => percent(Some(*share)),
        }
    }
}

fn in_tenths(number: f64) -> String {
    let tenths = (number.abs() * 10.0).round() as u64;
    match tenths {
        0 if number > 0.0 => "<0.1".into(),
        _ => format!(
            "{}{}.{}",
            if number < 0.0 && tenths > 0 { "-" } else { "" },
            count(tenths / 10),
            tenths % 10
        ),
    }
}

fn rounded(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        ..0.001 => format!("{number:.2e}"),
        ..0.01 => format!("{number:.5}"),
        ..0.1 => format!("{number:.4}"),
        ..1.0 => format!("{number:.3}"),
        ..10.0 => format!("{number:.2}"),
        ..1000.0 => format!("{number:.1}"),
        size => format!(
            "{}{}",
            if number < 0.0 { "-" } else { "" },
            count(size.round() as u64)
        ),
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Self::Count(number)
    }
}

impl From<usize> for Cell {
    fn from(number: usize) -> Self {
        Self::Count(number as u64)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
