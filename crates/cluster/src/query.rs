//! A question for the nearest neighbours, and its answer.

use std::collections::VecDeque;
use std::slice;

use crate::error::{Error, check_point, check_weights};
use crate::key::Key;
use crate::metric::Metric;
use crate::probe::Probe;

/// Asks for the `k` points nearest to a given one.
///
/// ```
/// use robosurf_cluster::{KdTree, Metric, Query, Scratch};
///
/// let mut tree = KdTree::new();
/// tree.insert([3.0, 8.0], ())?;
///
/// let query = Query::new([0.0, 0.0], 1).metric(Metric::SquaredEuclidean).weights([1.0, 0.5]);
/// let nearest = tree.nearest(&query, &mut Scratch::new())?.next().unwrap().distance;
/// assert_eq!(nearest, 3.0 * 3.0 + 4.0 * 4.0);
/// # Ok::<(), robosurf_cluster::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query<const D: usize> {
    point: [f32; D],
    k: usize,
    metric: Metric,
    weights: Option<[f32; D]>,
}

impl<const D: usize> Query<D> {
    /// The `k` nearest to `point`, by unweighted Manhattan distance.
    pub fn new(point: [f32; D], k: usize) -> Self {
        Self {
            point,
            k,
            metric: Metric::default(),
            weights: None,
        }
    }

    /// Measures with `metric`.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Multiplies the difference along each axis by its weight, before any squaring.
    ///
    /// Weights that never change are better multiplied into the points, so that the tree is split to suit them.
    #[must_use]
    pub fn weights(self, weights: [f32; D]) -> Self {
        Self {
            weights: Some(weights),
            ..self
        }
    }

    /// This query, checked, for a store of `len` points of which the latest has the stamp `newest`.
    pub(crate) fn probe(&self, len: usize, newest: u32) -> Result<Probe<'_>, Error> {
        let weights = self.weights.as_ref().map(|weights| &weights[..]);
        check_point(&self.point)?;
        weights.map_or(Ok(()), check_weights)?;
        Ok(Probe {
            point: &self.point,
            weights,
            metric: self.metric,
            k: self.k.min(len),
            newest,
        })
    }
}

/// A stored point that is near the one asked about.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub struct Neighbour<'a, T> {
    /// How far it is, in the query's metric.
    pub distance: f32,
    /// How many points were inserted after it.
    pub age: u32,
    /// What was inserted with it.
    pub payload: &'a T,
}

impl<T> Clone for Neighbour<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Neighbour<'_, T> {}

/// The answer to a query: nearest first, and newest first among equals.
#[derive(Debug)]
pub struct Neighbours<'a, T> {
    keys: slice::Iter<'a, Key>,
    /// Oldest first.
    payloads: (&'a [T], &'a [T]),
}

impl<'a, T> Neighbours<'a, T> {
    pub(crate) fn new(keys: &'a [Key], payloads: &'a VecDeque<T>) -> Self {
        Self {
            keys: keys.iter(),
            payloads: payloads.as_slices(),
        }
    }

    #[inline]
    fn neighbour(&self, key: Key) -> Neighbour<'a, T> {
        let (older, newer) = self.payloads;
        let place = older.len() + newer.len() - 1 - key.age() as usize;
        let payload = older
            .get(place)
            .unwrap_or_else(|| &newer[place - older.len()]);
        Neighbour {
            distance: key.distance(),
            age: key.age(),
            payload,
        }
    }
}

impl<T> Clone for Neighbours<'_, T> {
    fn clone(&self) -> Self {
        Self {
            keys: self.keys.clone(),
            payloads: self.payloads,
        }
    }
}

impl<'a, T> Iterator for Neighbours<'a, T> {
    type Item = Neighbour<'a, T>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.keys.next().map(|&key| self.neighbour(key))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.keys.size_hint()
    }
}

impl<T> DoubleEndedIterator for Neighbours<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.keys.next_back().map(|&key| self.neighbour(key))
    }
}

impl<T> ExactSizeIterator for Neighbours<'_, T> {}
