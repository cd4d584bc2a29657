//! Stacked bars, lying down so that long names stay readable.

use super::axis::{Axis, Scale};
use super::{Canvas, ROW, WIDTH, colour, text_width};
use crate::document::Cell;
use crate::text::brief;
use std::collections::BTreeMap;

const LONGEST_NAME: usize = 34;

pub struct Bars {
    label: String,
    parts: Vec<String>,
    bars: Vec<(String, Vec<f64>)>,
    /// The ends of the whiskers, by bar.
    intervals: BTreeMap<usize, (f64, f64)>,
}

impl Bars {
    /// Bars that each stack these parts, along an axis with this label.
    pub fn new(label: impl Into<String>, parts: &[&str]) -> Self {
        Self {
            label: label.into(),
            parts: parts.iter().map(|&part| part.into()).collect(),
            bars: Vec::new(),
            intervals: BTreeMap::new(),
        }
    }

    /// Adds a bar, with a size for each part.
    pub fn bar(&mut self, name: &str, sizes: impl IntoIterator<Item = f64>) {
        self.bars
            .push((brief(name, LONGEST_NAME), sizes.into_iter().collect()));
    }

    /// Gives the last bar a whisker.
    pub fn interval(&mut self, interval: Option<(f64, f64)>) {
        let interval = interval.filter(|(low, high)| low < high);
        self.intervals
            .extend(interval.map(|(low, high)| (self.bars.len() - 1, (low.max(0.0), high))));
    }

    pub fn is_empty(&self) -> bool {
        self.bars.is_empty()
    }

    /// Returns the height used.
    pub(super) fn draw(&self, canvas: &mut Canvas) -> f64 {
        let is_used = |&part: &usize| self.bars.iter().any(|(_, sizes)| sizes[part] > 0.0);
        let used: Vec<_> = (0..self.parts.len()).filter(is_used).collect();
        let top = canvas.legend(
            used.iter().map(|&part| self.parts[part].as_str()),
            |canvas, at, x, y| block(canvas, used[at], x + 9.0, x + 27.0, y),
        );
        let longest = self
            .bars
            .iter()
            .map(|(name, _)| text_width(name))
            .fold(0.0, f64::max);
        let (left, right) = (16.0 + longest, WIDTH - 66.0);
        let bottom = top + ROW * self.bars.len() as f64;
        let totals = self.bars.iter().map(|(_, sizes)| sizes.iter().sum());
        let are_whole = totals.clone().all(|total: f64| total.fract() == 0.0);
        let ends = totals.chain(self.intervals.values().map(|interval| interval.1));
        let axis = Axis::new(Scale::Linear, ends, left, right);
        let ticks: Vec<_> = axis.ticks().collect();
        let widest = ticks
            .iter()
            .map(|(_, label)| text_width(label))
            .fold(0.0, f64::max);
        let crowded = (ticks[1].0 - ticks[0].0) < widest + 8.0;
        for (x, label) in ticks.iter().step_by(if crowded { 2 } else { 1 }) {
            canvas.rule((*x, top), (*x, bottom + 4.0), "#e2e2e2");
            canvas.text(*x, bottom + 14.0, "middle", label);
        }
        for (row, (name, sizes)) in self.bars.iter().enumerate() {
            let (y, mut total) = (top + ROW * (row as f64 + 0.5), 0.0);
            canvas.text(left - 7.0, y, "end", name);
            for (part, size) in sizes.iter().enumerate() {
                block(canvas, part, axis.place(total), axis.place(total + size), y);
                total += size;
            }
            let mut end = axis.place(total);
            if let Some(&(low, high)) = self.intervals.get(&row) {
                let ends = [low, high].map(|it| axis.place(it));
                canvas.rule((ends[0], y), (ends[1], y), "#000");
                ends.iter()
                    .for_each(|&x| canvas.rule((x, y - 4.0), (x, y + 4.0), "#000"));
                end = ends[1];
            }
            let label = if are_whole {
                Cell::amount(total)
            } else {
                Cell::Mean(total)
            };
            canvas.text(end + 5.0, y, "start", &label.shown());
        }
        canvas.rule((left, top), (left, bottom), "#000");
        canvas.text(left.midpoint(right), bottom + 36.0, "middle", &self.label);
        bottom + 50.0
    }
}

fn block(canvas: &mut Canvas, part: usize, from: f64, to: f64, middle: f64) {
    canvas.add(format_args!(
        "<rect x=\"{from:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"14\" fill=\"{}\"/>",
        middle - 7.0,
        to - from,
        colour(part)
    ));
}
