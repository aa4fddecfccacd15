//! How the points of a leaf, or the boxes of a group, lie in memory.
//!
//! A search mostly waits for memory. So they lie in rows of [`LANES`], one row after another, and a row that is vacant
//! is never fetched. Within a row there is a vector for each axis.

/// Points in a leaf, and children in a group.
pub(crate) const WIDTH: usize = 32;
pub(crate) const LANES: usize = 8;
pub(crate) const ROWS: usize = WIDTH / LANES;

/// One coordinate of a row of points.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Vector(pub [f32; LANES]);

impl Vector {
    /// An unused lane is at distance NaN, which is within no bound.
    pub const VACANT: Self = Self([f32::NAN; LANES]);
}

/// One axis of a row. A `lane` counts through all rows, and must be in that row.
pub(crate) trait Cell: Copy {
    type Value;
    fn get(&self, lane: usize) -> Self::Value;
    fn set(&mut self, lane: usize, value: Self::Value);
}

impl Cell for Vector {
    type Value = f32;

    #[inline(always)]
    fn get(&self, lane: usize) -> f32 {
        self.0[lane % LANES]
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, value: f32) {
        self.0[lane % LANES] = value;
    }
}

/// The low and the high sides of boxes.
impl Cell for [Vector; 2] {
    type Value = (f32, f32);

    #[inline(always)]
    fn get(&self, lane: usize) -> (f32, f32) {
        (self[0].get(lane), self[1].get(lane))
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, (low, high): (f32, f32)) {
        self[0].set(lane, low);
        self[1].set(lane, high);
    }
}

/// [`ROWS`] rows, each with an `A` for every axis.
#[derive(Clone, Debug)]
pub(crate) struct Rows<A>(Box<[A]>);

impl<A: Cell> Rows<A> {
    pub fn new(dimensions: usize, vacant: A) -> Self {
        Self(vec![vacant; ROWS * dimensions].into())
    }

    #[inline(always)]
    pub fn dimensions(&self) -> usize {
        self.0.len() / ROWS
    }

    /// One row after another.
    #[inline(always)]
    pub fn cells(&self) -> &[A] {
        &self.0
    }

    /// The row that holds `lane`.
    #[inline(always)]
    pub fn row(&self, lane: usize) -> &[A] {
        &self.0[lane / LANES * self.dimensions()..][..self.dimensions()]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, lane: usize) -> &mut [A] {
        let dimensions = self.dimensions();
        &mut self.0[lane / LANES * dimensions..][..dimensions]
    }

    /// Every row's cell for one axis.
    #[inline(always)]
    pub fn along(&self, axis: usize) -> [&A; ROWS] {
        std::array::from_fn(|row| &self.0[row * self.dimensions() + axis])
    }

    /// Moves what is in one lane to another, and leaves behind what `vacant` has there.
    #[inline(always)]
    pub fn shift(&mut self, from: usize, to: usize, vacant: A) {
        let [old_row, new_row] = [from, to].map(|lane| lane / LANES * self.dimensions());
        for axis in 0..self.dimensions() {
            let moving = self.0[old_row + axis].get(from);
            self.0[new_row + axis].set(to, moving);
            self.0[old_row + axis].set(from, vacant.get(from));
        }
    }
}

/// One coordinate of all [`WIDTH`] lanes.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a>(pub [&'a Vector; ROWS]);

impl Column<'_> {
    #[inline(always)]
    pub fn to_array(self) -> [f32; WIDTH] {
        let mut values = [0.0; WIDTH];
        for (values, vector) in values.as_chunks_mut().0.iter_mut().zip(self.0) {
            *values = vector.0;
        }
        values
    }

    /// Folds every lane into `start`, in an order that compiles to SIMD, and without it to local variables.
    #[inline(always)]
    fn fold(self, start: f32, term: impl Fn(f32) -> f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
        let mut parts = [start; 4];
        for vector in self.0 {
            for values in vector.0.as_chunks::<4>().0 {
                for (part, &value) in parts.iter_mut().zip(values) {
                    *part = combine(term(value), *part);
                }
            }
        }
        let [a, b, c, d] = parts;
        combine(combine(a, c), combine(b, d))
    }

    /// The least value that is not NaN.
    #[inline]
    pub fn least(self) -> f32 {
        self.fold(f32::INFINITY, |value| value, lesser)
    }

    /// The greatest value that is not NaN.
    #[inline]
    pub fn greatest(self) -> f32 {
        self.fold(f32::NEG_INFINITY, |value| value, greater)
    }

    /// The mean of a full column, and the sum of the squared deviations from it.
    #[inline]
    pub fn mean_and_spread(self) -> (f32, f32) {
        let mean = self.fold(0.0, |value| value, |a, b| a + b) / WIDTH as f32;
        let square = |value: f32| (value - mean) * (value - mean);
        (mean, self.fold(0.0, square, |a, b| a + b))
    }
}

/// One instruction, unlike `f32::min`. A NaN in `a` gives `b`.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// One instruction, unlike `f32::max`. A NaN in `a` gives `b`.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
