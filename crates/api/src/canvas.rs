//! Drawings and lines of text that show what a bot thinks.

use std::fmt::{Display, Write};

use robosurf_physics::{Heading, Point};

/// Where a bot draws and logs during one tick. While nobody records, neither does anything.
///
/// Guard the work of preparing a drawing with [`Canvas::is_on`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Canvas {
    on: bool,
    layer: &'static str,
    marks: Vec<Mark>,
    keys: Vec<Key>,
    lingering: Vec<&'static str>,
    is_heard: bool,
    log: String,
}

/// One figure on a layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// The name of the layer, by which a viewer switches it on and off.
    pub layer: &'static str,
    /// What is drawn.
    pub figure: Figure,
    /// Its colour. A heat map has its own.
    pub colour: Colour,
}

/// Something to draw, in field coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// Straight lines through these points.
    Path(Vec<Point>),
    /// Part of a circle, or all of it.
    Arc {
        /// The circle's centre.
        centre: Point,
        /// Its radius.
        radius: f64,
        /// Where the arc starts.
        start: Heading,
        /// How far it runs, in radians clockwise.
        sweep: f64,
    },
    /// An arc cut into equal parts, each coloured by a value from 0 to 1.
    HeatArc {
        /// The circle's centre.
        centre: Point,
        /// Its radius.
        radius: f64,
        /// Where the first part starts.
        start: Heading,
        /// How far all parts run, in radians clockwise.
        sweep: f64,
        /// The parts' values.
        values: Vec<f32>,
    },
    /// Square cells, each coloured by a value from 0 to 1.
    HeatMap {
        /// The bottom left corner of the first cell.
        corner: Point,
        /// A cell's side.
        cell: f64,
        /// The cells in a row.
        columns: usize,
        /// The cells' values, row by row from the bottom.
        values: Vec<f32>,
    },
    /// Plain text.
    Label {
        /// Where it starts.
        at: Point,
        /// What it says.
        text: String,
    },
}

/// One line of a layer's key, as on a map: a symbol, and what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Key {
    /// The name of the layer that it explains.
    pub layer: &'static str,
    /// How the thing looks.
    pub symbol: Symbol,
    /// What it is.
    pub meaning: &'static str,
}

/// A sample of a figure, for a [`Key`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symbol {
    /// A line or a path.
    Line(Colour),
    /// A circle, or an arc of a radian or more.
    Ring(Colour),
    /// A shorter arc, which is drawn thick.
    Dash(Colour),
    /// A label.
    Text(Colour),
    /// The scale of a heat arc, with what its least and its greatest value mean.
    HeatArc(&'static str, &'static str),
    /// The scale of a heat map, with what its least and its greatest value mean.
    HeatMap(&'static str, &'static str),
}

/// Red, green, blue and opacity, each from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// For outlines and labels.
    pub const WHITE: Self = Self::rgb(235, 238, 245);
    /// For what was considered and rejected.
    pub const GREY: Self = Self::rgb(130, 140, 160);
    /// For danger.
    pub const RED: Self = Self::rgb(255, 90, 80);
    /// For aim.
    pub const YELLOW: Self = Self::rgb(255, 210, 80);
    /// For what was chosen.
    pub const GREEN: Self = Self::rgb(90, 230, 140);
    /// For safety.
    pub const BLUE: Self = Self::rgb(90, 190, 255);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// This colour with an opacity from 0 to 1.
    #[must_use]
    pub fn faded(self, opacity: f64) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0) as u8])
    }
}

impl Canvas {
    /// The most that is kept of one tick's log.
    pub const MAX_LOG_BYTES: usize = 10_000;

    /// Wipes the canvas for a new tick, and says whether anyone records it. Engines call this.
    #[inline]
    pub fn reset(&mut self, on: bool) {
        self.on = on;
        self.layer = "drawing";
        self.marks.clear();
        self.keys.clear();
        self.lingering.clear();
        self.log.clear();
    }

    /// Says whether anyone reads the log, from now on. Engines call this.
    #[inline]
    pub fn listen(&mut self, is_heard: bool) {
        self.is_heard = is_heard;
    }

    /// Adds a line to the bot's log. It is only formatted if someone reads it: pass `format_args!(..)`.
    #[inline]
    pub fn log(&mut self, line: impl Display) {
        if self.is_heard && self.log.len() < Self::MAX_LOG_BYTES {
            self.add_line(&line);
        }
    }

    /// What has been logged since the last reset, with a line break after each line.
    #[inline]
    pub fn logged(&self) -> &str {
        &self.log
    }

    fn add_line(&mut self, line: &dyn Display) {
        // Only the line's own `Display` can fail, and what it wrote before that still counts.
        let _ = writeln!(self.log, "{line}");
        if self.log.len() >= Self::MAX_LOG_BYTES {
            let ends = Self::MAX_LOG_BYTES..;
            let end = ends.into_iter().find(|&end| self.log.is_char_boundary(end));
            self.log.truncate(end.unwrap_or_default());
            self.log += "… (the rest of this tick's log is cut)\n";
        }
    }

    /// Whether anyone records this tick.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.on
    }

    /// What has been drawn since the last reset.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// What has been explained since the last reset.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    /// The layers that have been told to [linger](Canvas::linger) since the last reset.
    pub fn lingering(&self) -> &[&'static str] {
        &self.lingering
    }

    /// Puts what is drawn next on the layer of that name.
    #[inline]
    pub fn layer(&mut self, name: &'static str) -> &mut Self {
        self.layer = name;
        self
    }

    /// Says what `symbol` means on the current layer. Call it where you draw: repeats count once.
    ///
    /// ```
    /// # use robosurf_api::{Canvas, Colour, Symbol};
    /// # let (mut canvas, me) = (Canvas::default(), robosurf_physics::Point::origin());
    /// canvas
    ///     .layer("range")
    ///     .key(Symbol::Ring(Colour::BLUE), "the distance that it tries to keep")
    ///     .circle(me, 400.0, Colour::BLUE);
    /// ```
    #[inline]
    pub fn key(&mut self, symbol: Symbol, meaning: &'static str) -> &mut Self {
        let key = Key {
            layer: self.layer,
            symbol,
            meaning,
        };
        if self.on && !self.keys.contains(&key) {
            self.keys.push(key);
        }
        self
    }

    /// Keeps the current layer's last drawing on show over the ticks on which nothing is drawn on it.
    ///
    /// This suits what is worked out only now and then, such as a gun's aim.
    #[inline]
    pub fn linger(&mut self) -> &mut Self {
        if self.on && !self.lingering.contains(&self.layer) {
            self.lingering.push(self.layer);
        }
        self
    }

    /// Draws a straight line.
    #[inline]
    pub fn line(&mut self, from: Point, to: Point, colour: Colour) {
        self.path([from, to], colour);
    }

    /// Draws straight lines through `points`.
    #[inline]
    pub fn path(&mut self, points: impl IntoIterator<Item = Point>, colour: Colour) {
        self.draw(colour, || Figure::Path(points.into_iter().collect()));
    }

    /// Draws a circle.
    #[inline]
    pub fn circle(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.arc(
            centre,
            radius,
            Heading::NORTH,
            std::f64::consts::TAU,
            colour,
        );
    }

    /// Draws a [`Figure::Arc`].
    #[inline]
    pub fn arc(&mut self, centre: Point, radius: f64, start: Heading, sweep: f64, colour: Colour) {
        self.draw(colour, || Figure::Arc {
            centre,
            radius,
            start,
            sweep,
        });
    }

    /// Draws a [`Figure::HeatArc`], scaled so that the least value is cold and the greatest hot.
    #[inline]
    pub fn heat_arc(
        &mut self,
        centre: Point,
        radius: f64,
        start: Heading,
        sweep: f64,
        values: impl IntoIterator<Item = f64>,
    ) {
        self.draw(Colour::WHITE, || Figure::HeatArc {
            centre,
            radius,
            start,
            sweep,
            values: scaled(values),
        });
    }

    /// Draws a [`Figure::HeatMap`], scaled so that the least value is cold and the greatest hot.
    #[inline]
    pub fn heat_map(
        &mut self,
        corner: Point,
        cell: f64,
        columns: usize,
        values: impl IntoIterator<Item = f64>,
    ) {
        self.draw(Colour::WHITE, || Figure::HeatMap {
            corner,
            cell,
            columns,
            values: scaled(values),
        });
    }

    /// Writes `text`, which is only formatted if someone records: pass `format_args!(..)`.
    #[inline]
    pub fn label(&mut self, at: Point, text: impl Display, colour: Colour) {
        self.draw(colour, || Figure::Label {
            at,
            text: text.to_string(),
        });
    }

    #[inline]
    fn draw(&mut self, colour: Colour, figure: impl FnOnce() -> Figure) {
        if self.on {
            self.marks.push(Mark {
                layer: self.layer,
                figure: figure(),
                colour,
            });
        }
    }
}

/// `values` stretched over 0 to 1. Infinities go to the ends, and NaN to 0.
fn scaled(values: impl IntoIterator<Item = f64>) -> Vec<f32> {
    let values: Vec<f64> = values.into_iter().collect();
    let finite = || values.iter().copied().filter(|value| value.is_finite());
    let least = finite().reduce(f64::min).unwrap_or(0.0);
    let span = (finite().fold(least, f64::max) - least).max(f64::MIN_POSITIVE);
    let scale = |value: f64| {
        if value > least {
            ((value - least) / span).min(1.0) as f32
        } else {
            0.0
        }
    };
    values.iter().copied().map(scale).collect()
}
