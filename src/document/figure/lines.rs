//! Curves, each with a band for its confidence interval.

use super::axis::{Axis, Scale};
use super::{Canvas, WIDTH, colour};
use crate::document::escape::html;
use crate::statistics::Estimate;
use itertools::Itertools;

const PLOT_HEIGHT: f64 = 220.0;
const MARKERS_ON_A_LINE: usize = 10;
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];
/// Paths around the origin: circle, square, triangle, diamond, inverted triangle, cross, plus.
const MARKERS: [&str; 7] = [
    "M-3.3 0a3.3 3.3 0 1 0 6.6 0a3.3 3.3 0 1 0-6.6 0",
    "M-3-3h6v6h-6z",
    "M0-4l4 7h-8z",
    "M0-4l4 4l-4 4l-4-4z",
    "M0 4l4-7h-8z",
    "M-3-3l6 6m0-6l-6 6",
    "M-4 0h8m-4-4v8",
];

pub struct Lines {
    pub x_label: String,
    pub y_label: String,
    pub y_scale: Scale,
    pub lines: Vec<Line>,
}

pub struct Line {
    pub name: String,
    /// In order of `x`.
    pub points: Vec<Point>,
}

pub struct Point {
    pub x: f64,
    pub y: Estimate,
}

impl Lines {
    /// Returns the height used.
    pub(super) fn draw(&self, canvas: &mut Canvas) -> f64 {
        let top = canvas.legend(
            self.lines.iter().map(|line| line.name.as_str()),
            |canvas, series, x, y| {
                curve(canvas, series, &[(x, y), (x + 27.0, y)]);
                marker(canvas, series, (x + 13.5, y));
            },
        );
        let (left, right, bottom) = (82.0, WIDTH - 34.0, top + PLOT_HEIGHT);
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let across = Axis::new(Scale::Linear, points().map(|point| point.x), left, right);
        let up = Axis::new(
            self.y_scale,
            points().map(|point| point.y.mean),
            bottom,
            top,
        );
        for (y, label) in up.ticks() {
            canvas.rule((left, y), (right, y), "#e2e2e2");
            canvas.text(left - 7.0, y, "end", &label);
        }
        for (x, label) in across.ticks() {
            canvas.rule((x, bottom), (x, bottom + 4.0), "#000");
            canvas.text(x, bottom + 14.0, "middle", &label);
        }
        canvas.rule((left, top), (left, bottom), "#000");
        canvas.rule((left, bottom), (right, bottom), "#000");
        canvas.text(left.midpoint(right), bottom + 36.0, "middle", &self.x_label);
        canvas.add(format_args!(
            "<text transform=\"translate(15 {}) rotate(-90)\" text-anchor=\"middle\">{}</text>",
            top.midpoint(bottom),
            html(&self.y_label)
        ));

        for (series, line) in self.lines.iter().enumerate() {
            let at = |point: &Point, y| (across.place(point.x), up.place(y));
            let lower = line
                .points
                .iter()
                .filter_map(|point| Some(at(point, point.y.interval?.0)));
            let upper = line
                .points
                .iter()
                .filter_map(|point| Some(at(point, point.y.interval?.1)));
            let band = listed(&lower.chain(upper.rev()).collect_vec());
            canvas.add(format_args!(
                "<polygon points=\"{band}\" fill=\"{}\" opacity=\"0.15\"/>",
                colour(series)
            ));
            let places = line
                .points
                .iter()
                .map(|point| at(point, point.y.mean))
                .collect_vec();
            curve(canvas, series, &places);
            // Staggered, so that curves which coincide all show.
            let step = (places.len() / MARKERS_ON_A_LINE).max(1);
            for &place in places.iter().skip(series % step).step_by(step) {
                marker(canvas, series, place);
            }
        }
        bottom + 50.0
    }
}

fn listed(places: &[(f64, f64)]) -> String {
    places
        .iter()
        .map(|(x, y)| format!("{x:.1},{y:.1}"))
        .join(" ")
}

fn curve(canvas: &mut Canvas, series: usize, places: &[(f64, f64)]) {
    canvas.add(format_args!(
        "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"1.6\" stroke-dasharray=\"{}\"/>",
        listed(places),
        colour(series),
        DASHES[series % DASHES.len()]
    ));
}

fn marker(canvas: &mut Canvas, series: usize, (x, y): (f64, f64)) {
    canvas.add(format_args!(
        "<path transform=\"translate({x:.1} {y:.1})\" d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"1.4\"/>",
        MARKERS[series % MARKERS.len()],
        colour(series)
    ));
}
