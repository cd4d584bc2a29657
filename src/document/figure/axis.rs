//! From values to places along an axis, with round ticks.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Evenly, from zero.
    Linear,
    /// Evenly from zero, for fractions of 1 shown as percentages.
    Percent,
    /// By powers of ten, for positive values.
    Log,
    /// By powers of ten of one more than the value, so that zero has a place.
    LogFromZero,
}

pub(super) struct Axis {
    scale: Scale,
    /// At least two, and the first and last are the ends.
    ticks: Vec<f64>,
    from: f64,
    to: f64,
}

impl Axis {
    /// An axis that holds the values between the places `from` and `to`.
    pub fn new(scale: Scale, values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let positive: Vec<f64> = values
            .filter(|value| value.is_finite() && *value > 0.0)
            .collect();
        let most = positive.iter().copied().reduce(f64::max).unwrap_or(1.0);
        let least = positive.iter().copied().fold(most, f64::min);
        let powers = |first: i32| {
            let last = (most.log10().ceil() as i32).max(first + 1);
            (first..=last).map(|power| 10f64.powi(power))
        };
        let ticks = match scale {
            Scale::Log => powers(least.log10().floor() as i32).collect(),
            Scale::LogFromZero => std::iter::once(0.0).chain(powers(0)).collect(),
            Scale::Linear | Scale::Percent => {
                let unit = 10f64.powf((most / 6.0).log10().floor());
                let mut steps = [1.0, 2.0, 5.0].into_iter().map(|step| step * unit);
                let step = steps.find(|step| most / step <= 6.0).unwrap_or(10.0 * unit);
                (0..=(most / step - 1e-9).ceil() as u32)
                    .map(|tick| f64::from(tick) * step)
                    .collect()
            }
        };
        Self {
            scale,
            ticks,
            from,
            to,
        }
    }

    /// The place of a value. One outside the axis gets its nearer end.
    pub fn place(&self, value: f64) -> f64 {
        let warp = |value: f64| match self.scale {
            Scale::Linear | Scale::Percent => value,
            Scale::Log => value.ln(),
            Scale::LogFromZero => value.ln_1p(),
        };
        let (first, last) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        let along = (warp(value.clamp(first, last)) - warp(first)) / (warp(last) - warp(first));
        self.from + along * (self.to - self.from)
    }

    /// Each tick's place and label.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        // Fixed decimals first, since multiples of 0.1 are not exact.
        let plain = |value: f64| {
            format!("{value:.9}")
                .trim_end_matches('0')
                .trim_end_matches('.')
                .to_owned()
        };
        self.ticks.iter().map(move |&tick| {
            let label = match tick {
                _ if self.scale == Scale::Percent => plain(tick * 100.0) + "%",
                0.0 => "0".into(),
                ..0.0001 | 1e7.. => format!("{:e}", tick as f32),
                1000.0.. => crate::text::count(tick.round() as u64),
                _ => plain(tick),
            };
            (self.place(tick), label)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, values: &[f64]) -> String {
        let axis = Axis::new(scale, values.iter().copied(), 0.0, 100.0);
        assert!(
            values
                .iter()
                .all(|&value| (0.0..=100.0).contains(&axis.place(value)))
        );
        axis.ticks()
            .map(|(_, label)| label)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn ticks_are_round_and_hold_every_value() {
        assert_eq!(
            labels(Scale::Linear, &[3.0, 50_000.0]),
            "0 10,000 20,000 30,000 40,000 50,000"
        );
        assert_eq!(labels(Scale::Linear, &[0.31]), "0 0.1 0.2 0.3 0.4");
        assert_eq!(labels(Scale::Linear, &[0.0]), "0 0.2 0.4 0.6 0.8 1");
        assert_eq!(labels(Scale::Percent, &[1.0]), "0% 20% 40% 60% 80% 100%");
        assert_eq!(
            labels(Scale::Log, &[0.00002, 0.0, 0.005]),
            "1e-5 0.0001 0.001 0.01"
        );
        assert_eq!(
            labels(Scale::LogFromZero, &[0.0, 120.0]),
            "0 1 10 100 1,000"
        );
    }
}
