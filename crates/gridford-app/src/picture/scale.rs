//! The colours of a field's values, and the bar that explains them.

use gridford_io::internal::FieldSlice;

use super::canvas::*;
use crate::prelude::*;

/// That of the bar, in pixels.
const WIDTH: f64 = 440.0;

/// Up to this many counts get a block each.
const MOST_BLOCKS: f64 = 16.0;

/// Colours are this much paler than viridis, so that relief and marks show on its dark end.
const PALENESS: f64 = 0.16;

/// The most values that are looked at for outliers, and the fewest among which one counts as such.
const SAMPLE: std::ops::Range<usize> = 1000..100_000;

/// The least of 1, 2, 5, 10, 20 and so on, or of their fractions, that is at least `rough`.
pub(super) fn round_step(rough: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(rough).floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= rough).unwrap_or(10.0 * power)
}

/// The multiples of `step` from `low` to `high`, which are no more than `most` steps apart.
pub(super) fn multiples(step: f64, [low, high]: [f64; 2], most: u32) -> impl Iterator<Item = f64> {
    (0..=most).map(move |index| ((low / step).ceil() + f64::from(index)) * step).filter(move |&it| it <= high)
}

/// A round number, without what binary fractions leave over.
pub(super) fn label(value: f64) -> String {
    plain(format!("{value:.11e}").parse::<f64>().unwrap_or(value) + 0.0).replace('-', "−")
}

pub(super) struct Scale {
    low: f64,
    high: f64,
    /// Whether some values lie beyond `high`.
    is_cut: bool,
    counts: bool,
    colours: Vec<Colour>,
}

impl Scale {
    /// `None` if no cell is reached.
    pub fn of(FieldView { cells, .. }: FieldView) -> Option<Self> {
        let values = || (0..cells.len()).map(|at| cells.get(at)).filter(|value| value.is_finite());
        let (mut low, mut most, mut count) = (f64::INFINITY, f64::NEG_INFINITY, 0_usize);
        values().for_each(|value| (low, most, count) = (low.min(value), most.max(value), count + 1));
        // A few cliffs that take days to climb must not leave all else in one colour.
        let mut sample = soft::collect(values().step_by(count / SAMPLE.end + 1));
        sample.sort_unstable_by(f64::total_cmp);
        let usual = *sample.get(sample.len() * 98 / 100)?;
        let counts = matches!(cells, FieldSlice::I32(_));
        let has_blocks = counts && most - low < MOST_BLOCKS;
        let is_cut = !has_blocks && count >= SAMPLE.start && usual > low && most - low > 2.0 * (usual - low);
        let viridis = |step| mixed(colorous::VIRIDIS.eval_rational(step, 256).as_array(), WHITE, PALENESS);
        let colours = (0..256).map(viridis).collect();
        Some(Self { low, high: if is_cut { usual } else { most }, is_cut, counts, colours })
    }

    /// For depths under water at `level`. Deep is dark. What is deeper than the level is sea, whose depths would
    /// leave all flooded land in one colour, so the scale stops there.
    pub fn of_depths(mut self, level: f64) -> Self {
        self.colours.reverse();
        if self.low < level && level < self.high { Self { high: level, is_cut: true, ..self } } else { self }
    }

    pub fn colour(&self, value: f64) -> Colour {
        let share = if self.high > self.low { (value - self.low) / (self.high - self.low) } else { 0.4 };
        self.colours[((share * 255.0 + 0.5) as usize).min(255)]
    }

    /// Draws the bar under its `title`, and returns the `y` below it. Seconds are shown in a unit that suits them.
    pub fn draw(&self, canvas: &mut Canvas, [left, top]: Pixel, title: &str, in_seconds: bool) -> f64 {
        let (unit, title) = match self.high {
            _ if !in_seconds => (1.0, title.to_owned()),
            ..300.0 => (1.0, format!("{title}, in seconds")),
            ..10_800.0 => (60.0, format!("{title}, in minutes")),
            _ => (3600.0, format!("{title}, in hours")),
        };
        canvas.write(&title, [left, top + TEXT], 0.0, TEXT, INK);
        let span = self.high - self.low;
        let has_blocks = span == 0.0 || (self.counts && span < MOST_BLOCKS);
        let (margin, width) = if has_blocks { (0.5, WIDTH.min(56.0 * (span + 1.0))) } else { (0.0, WIDTH) };
        let (top, length) = (top + 25.0, span + 2.0 * margin);
        for x in (0..width as u32).map(f64::from) {
            let offset = (x + 0.5) / width * length - margin;
            let colour = self.colour(self.low + if has_blocks { offset.round() } else { offset });
            canvas.rectangle([left + x, top], [1.0, 14.0], colour);
        }
        canvas.border([left, top], [width, 14.0], FAINT_INK);
        if self.is_cut {
            canvas.write("and more", [left + width + 8.0, top + 12.0], 0.0, SMALL, FAINT_INK);
        }
        for (value, text) in self.ticks(width, unit, has_blocks) {
            let x = (left + (value - self.low + margin) / length * (width - 1.0)).round();
            canvas.tick([x, top + 14.0], &text);
        }
        top + 40.0
    }

    /// Round values, as many as their labels have room for.
    fn ticks(&self, width: f64, unit: f64, has_blocks: bool) -> Vec<(f64, String)> {
        let (low, high) = (self.low / unit, self.high / unit);
        for most in [MOST_BLOCKS, 9.0, 5.0, 3.0].into_iter().skip(usize::from(!has_blocks)) {
            let step = round_step((high - low) / most).max(if self.counts { 1.0 } else { 0.0 });
            let values = multiples(step, [low, high], most as u32);
            let ticks = Vec::from_iter(values.map(|value| (value * unit, label(value))));
            let room = width * step / (high - low + f64::from(u8::from(has_blocks)));
            if !ticks.is_empty() && ticks.iter().all(|tick| width_of(&tick.1, SMALL) + 10.0 <= room) {
                return ticks;
            }
        }
        vec![(self.low, plain(f64::from(low as f32)))]
    }
}
