//! Figures as SVG, in colours that colour-blind readers can tell apart. Lines also differ in their
//! markers and dashes, for print in grey.

mod axis;
mod bars;
mod lines;

pub use axis::Scale;
pub use bars::Bars;
pub use lines::{Line, Lines, Point};

use super::escape::html;
use std::fmt::Write;

/// Scaled to one column of a paper, the text is about 7 points high.
const WIDTH: f64 = 440.0;
const ROW: f64 = 20.0;

/// Okabe and Ito's palette.
const COLOURS: [&str; 8] = [
    "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#000000", "#999999",
];

pub struct Figure {
    /// Shown under the figure on a page, and kept as the SVG's title.
    pub caption: String,
    pub plot: Plot,
}

pub enum Plot {
    Lines(Lines),
    Bars(Bars),
}

impl Figure {
    pub fn lines(caption: impl Into<String>, lines: Lines) -> Self {
        Self {
            caption: caption.into(),
            plot: Plot::Lines(lines),
        }
    }

    pub fn bars(caption: impl Into<String>, bars: Bars) -> Self {
        Self {
            caption: caption.into(),
            plot: Plot::Bars(bars),
        }
    }

    pub fn svg(&self) -> String {
        let mut canvas = Canvas::default();
        let height = match &self.plot {
            Plot::Lines(lines) => lines.draw(&mut canvas),
            Plot::Bars(bars) => bars.draw(&mut canvas),
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"Helvetica, Arial, sans-serif\" font-size=\"13\">\n\
             <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            html(&self.caption),
            canvas.0
        )
    }
}

/// About how wide a text is in the figures' font.
fn text_width(text: &str) -> f64 {
    text.chars()
        .map(|letter| if letter.is_uppercase() { 9.4 } else { 6.9 })
        .sum()
}

fn colour(series: usize) -> &'static str {
    COLOURS[series % COLOURS.len()]
}

#[derive(Default)]
struct Canvas(String);

impl Canvas {
    fn add(&mut self, element: std::fmt::Arguments) {
        let _ = writeln!(self.0, "{element}");
    }

    /// Text whose middle is at the height `y`.
    fn text(&mut self, x: f64, y: f64, anchor: &str, text: &str) {
        self.add(format_args!(
            "<text x=\"{x:.1}\" y=\"{:.1}\" text-anchor=\"{anchor}\">{}</text>",
            y + 4.5,
            html(text)
        ));
    }

    fn rule(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64), colour: &str) {
        self.add(format_args!(
            "<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" stroke=\"{colour}\"/>"
        ));
    }

    /// Lays names out in rows at the top, each after a sample of its series. Returns their height.
    fn legend<'a>(
        &mut self,
        names: impl Iterator<Item = &'a str>,
        sample: impl Fn(&mut Self, usize, f64, f64),
    ) -> f64 {
        const LEFT: f64 = 12.0;
        const SAMPLE: f64 = 32.0;
        let (mut x, mut y) = (LEFT, ROW * 0.7);
        for (series, name) in names.enumerate() {
            let name = crate::text::brief(name, 50);
            let width = SAMPLE + text_width(&name);
            if x > LEFT && x + width > WIDTH {
                (x, y) = (LEFT, y + ROW);
            }
            sample(self, series, x, y);
            self.text(x + SAMPLE, y, "start", &name);
            x += width + 12.0;
        }
        y + ROW
    }
}
