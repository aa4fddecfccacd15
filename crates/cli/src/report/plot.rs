//! Bar and line plots, as SVG. The page's style sheet colours them.
//!
//! Places across are percentages and places down are pixels, so a plot fits any screen and its text keeps its size.

use std::fmt::Write;
use std::ops::Range;

/// The room below a plot for its axis.
const AXIS_HEIGHT: f64 = 40.0;
/// About as many steps as an axis is divided into.
const TICKS: f64 = 5.0;

const BAR_PITCH: f64 = 34.0;
const BAR_THICKNESS: f64 = 12.0;
/// A bar's label and value lie this far above its middle.
const LABEL_RISE: f64 = 15.0;
const BAR_AREA: Range<f64> = 5.0..95.0;
const LONGEST_LABEL: usize = 36;

const LINE_AREA: Range<f64> = 14.0..96.0;
/// From the bottom to the top, above which lies the key.
const LINE_HEIGHTS: (f64, f64) = (250.0, 50.0);
const KEY_PITCH: f64 = 16.0;

pub(super) struct Bar {
    pub(super) label: String,
    pub(super) value: f64,
    /// Half the width of its interval.
    pub(super) radius: Option<f64>,
}

pub(super) struct Line {
    pub(super) name: &'static str,
    /// The values at 1, 2, 3 and so on, with gaps.
    pub(super) points: Vec<Option<f64>>,
}

/// Bars that lie on their side, one under another.
pub(super) fn bars(bars: &[Bar]) -> String {
    let ends = |bar: &Bar| [-1.0, 1.0].map(|side| bar.value + side * bar.radius.unwrap_or(0.0));
    let values = bars.iter().flat_map(ends).chain([0.0]);
    let axis = Axis::new(values, (BAR_AREA.start, BAR_AREA.end), 0.01);
    let bottom = BAR_PITCH * bars.len() as f64;
    let mut svg = String::new();
    for (x, label) in axis.ticks() {
        svg += &segment("grid", (x, 0.0), (x, bottom));
        svg += &text("middle", (x, bottom + 14.0), &label);
    }
    for (place, bar) in bars.iter().enumerate() {
        let y = BAR_PITCH * (place as f64 + 0.75);
        let [left, right] = [bar.value.min(0.0), bar.value.max(0.0)].map(|end| axis.place(end));
        let _ = write!(
            svg,
            r#"<g><title>{}</title><rect class="series{}" x="{left:.2}%" y="{}" width="{:.2}%" height="{BAR_THICKNESS}"/>"#,
            escaped(&bar.label),
            u8::from(bar.value < 0.0),
            y - BAR_THICKNESS / 2.0,
            right - left
        );
        let [low, high] = ends(bar).map(|end| (axis.place(end), y));
        svg += &segment("interval", low, high);
        svg += &text(
            "start",
            (BAR_AREA.start, y - LABEL_RISE),
            &shortened(&bar.label),
        );
        svg += &text(
            "end",
            (BAR_AREA.end, y - LABEL_RISE),
            &format!("{:.2}", bar.value),
        );
        svg += "</g>\n";
    }
    picture(bottom + AXIS_HEIGHT, &svg)
}

/// Up to two lines over the same `steps`, whose values are in `unit`.
pub(super) fn lines(steps: &str, unit: &str, lines: &[Line]) -> String {
    let length = lines
        .iter()
        .map(|line| line.points.len())
        .max()
        .unwrap_or(1);
    let across = Axis::counting(length, (LINE_AREA.start, LINE_AREA.end));
    let values = lines.iter().flat_map(|line| &line.points).flatten();
    let (up, bottom) = (
        Axis::new(values.copied(), LINE_HEIGHTS, 0.1),
        LINE_HEIGHTS.0,
    );
    let mut svg = text(
        "middle",
        (LINE_AREA.start.midpoint(LINE_AREA.end), bottom + 32.0),
        steps,
    );
    for (x, label) in across.ticks() {
        svg += &text("middle", (x, bottom + 14.0), &label);
    }
    for (y, label) in up.ticks() {
        svg += &segment("grid", (LINE_AREA.start, y), (LINE_AREA.end, y));
        svg += &text("end", (LINE_AREA.start - 2.0, y), &(label + unit));
    }
    for (series, line) in lines.iter().enumerate() {
        let (key, height) = (LINE_AREA.start, KEY_PITCH * (series as f64 + 0.75));
        let _ = write!(svg, r#"<g class="series{series}">"#);
        svg += &segment("line", (key, height), (key + 6.0, height));
        svg += &text("start", (key + 8.0, height), line.name);
        let mut last = None;
        for (step, value) in (1..).zip(&line.points) {
            let Some(value) = *value else { continue };
            let (x, y) = (across.place(f64::from(step)), up.place(value));
            svg.extend(
                last.replace((x, y))
                    .map(|from| segment("line", from, (x, y))),
            );
            let _ = write!(
                svg,
                r#"<circle cx="{x:.2}%" cy="{y:.1}" r="3"><title>{steps} {step}: {value:.1}{unit}</title></circle>"#
            );
        }
        svg += "</g>\n";
    }
    picture(bottom + AXIS_HEIGHT, &svg)
}

/// Text that stays text within an element.
pub(super) fn escaped(text: &str) -> String {
    (text.replace('&', "&amp;").replace('<', "&lt;")).replace('>', "&gt;")
}

/// A run of round numbers, and where on the picture they lie.
struct Axis {
    step: f64,
    /// The values at its ends, and their places.
    ends: (f64, f64),
    places: (f64, f64),
}

impl Axis {
    fn new(values: impl IntoIterator<Item = f64>, places: (f64, f64), least_step: f64) -> Self {
        let spans = values.into_iter().map(|value| (value, value));
        let span = spans.reduce(|(low, high), (value, _)| (low.min(value), high.max(value)));
        let (low, high) = span.unwrap_or_default();
        let wanted = ((high - low) / TICKS).max(least_step);
        let decade = 10f64.powf(wanted.log10().floor());
        let round = [1.0, 2.0, 5.0].into_iter().find(|it| it * decade >= wanted);
        let step = round.unwrap_or(10.0) * decade;
        let first = (low / step).floor();
        let last = (high / step).ceil().max(first + 1.0);
        Self {
            step,
            ends: (first * step, last * step),
            places,
        }
    }

    /// An axis from 1 to `count`.
    fn counting(count: usize, places: (f64, f64)) -> Self {
        let ends = (1.0, count.max(2) as f64);
        Self {
            ends,
            ..Self::new([ends.0, ends.1], places, 1.0)
        }
    }

    fn place(&self, value: f64) -> f64 {
        let ((first, last), (from, to)) = (self.ends, self.places);
        from + (to - from) * (value - first) / (last - first)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-self.step.log10()).ceil().max(0.0) as usize;
        // An end that is a tick may miss it by a rounding error.
        let first = (self.ends.0 / self.step - 1e-9).ceil() as i64;
        let last = (self.ends.1 / self.step + 1e-9).floor() as i64;
        let values = (first..=last).map(|steps| steps as f64 * self.step);
        values.map(move |value| (self.place(value), format!("{value:.decimals$}")))
    }
}

fn picture(height: f64, contents: &str) -> String {
    format!("<svg width=\"100%\" height=\"{height}\">\n{contents}</svg>\n")
}

fn segment(class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> String {
    format!(r#"<line class="{class}" x1="{x1:.2}%" y1="{y1:.1}" x2="{x2:.2}%" y2="{y2:.1}"/>"#)
}

fn text(anchor: &str, (x, y): (f64, f64), text: &str) -> String {
    let text = escaped(text);
    format!(r#"<text text-anchor="{anchor}" x="{x:.2}%" y="{y:.1}">{text}</text>"#)
}

/// Keeps both ends, since a version or a mark comes last.
fn shortened(label: &str) -> String {
    let letters: Vec<char> = label.chars().collect();
    if letters.len() <= LONGEST_LABEL {
        return label.into();
    }
    let half = LONGEST_LABEL / 2;
    let (start, end) = (&letters[..half - 1], &letters[letters.len() - half..]);
    start.iter().chain(&['…']).chain(end).collect()
}
