//! Precise intersection, a register of paths at a time.

use std::f32::consts::FRAC_PI_2;

use fearless_simd::{f32x8, prelude::*};
use robosurf_physics::constants::MAX_SPEED;

use super::ring::{Findings, LEAST_DEPTH, Places, RADIUS, Ring};

/// The least and the greatest tangent of the offsets that hit.
struct Ends<V>(V, V);

/// A register of single-precision lanes, of any width.
trait Lanes<S: Simd>: SimdFloat<S, Element = f32> {}
impl<S: Simd, V: SimdFloat<S, Element = f32>> Lanes<S> for V {}

#[inline(always)]
pub(super) fn cross_all<S: Simd>(simd: S, ring: Ring, places: Places, found: &mut Findings) {
    let whole = places.stride - places.stride % S::f32s::LEN;
    for first in (0..whole).step_by(S::f32s::LEN) {
        ring.cross::<S, S::f32s>(simd, places, first, found);
    }
    if whole < places.stride {
        ring.cross::<S, f32x8<S>>(simd, places, whole, found);
    }
}

impl Ring {
    #[inline(always)]
    fn cross<S: Simd, V: Lanes<S>>(
        self,
        simd: S,
        places: Places,
        first: usize,
        found: &mut Findings,
    ) {
        let lanes = first..first + V::LEN;
        let mut ends = Ends(V::splat(simd, f32::MAX), V::splat(simd, f32::MIN));
        let radii = V::from_slice(simd, &found.radii[lanes.clone()]);
        let mut last_row = V::splat(simd, 0.0);
        let rows = places.offsets[0].len() / places.stride;
        let mut row = 1;
        while row < rows {
            let at = row * places.stride + first;
            let x = V::from_slice(simd, &places.offsets[0][at..][..V::LEN]) - self.origin[0];
            let y = V::from_slice(simd, &places.offsets[1][at..][..V::LEN]) - self.origin[1];
            let inner = radii + self.speed * row as f32;
            let outer = inner + self.speed;
            // The square's nearest and farthest points. It holds a round tank too.
            let [near_x, near_y] = [(x.abs() - RADIUS).max(0.0), (y.abs() - RADIUS).max(0.0)];
            let [far_x, far_y] = [x.abs() + RADIUS, y.abs() + RADIUS];
            let pending = (far_x * far_x + far_y * far_y).simd_ge(inner * inner.abs());
            // The ring is faster than a tank, whose farthest corner it can therefore leave behind only once.
            if !pending.any_true() {
                break;
            }
            let near = near_x * near_x + near_y * near_y;
            let live = pending & near.simd_le(outer * outer) & inner.simd_gt(self.least);
            if live.any_true() {
                let mut now = Ends(V::splat(simd, f32::MAX), V::splat(simd, f32::MIN));
                if self.round {
                    self.circle(&mut now, x, y, inner, outer);
                } else {
                    let radii = [inner * inner, outer * outer];
                    let [one_x, one_y] = outermost(simd, x, y, radii);
                    let [other_y, other_x] = outermost(simd, y, x, radii);
                    self.include(&mut now, one_x, one_y, live);
                    self.include(&mut now, other_x, other_y, live);
                }
                let touched = live & now.0.simd_le(now.1);
                ends = Ends(
                    touched.select(ends.0.min(now.0), ends.0),
                    touched.select(ends.1.max(now.1), ends.1),
                );
                last_row = touched.select(V::splat(simd, row as f32), last_row);
            } else if row == 1 {
                // Even a tank that drives straight at the ring takes this long to meet it.
                let gap = (near.sqrt() - outer)
                    .to_array()
                    .into_iter()
                    .fold(f32::MAX, f32::min);
                row += (gap / (self.speed + MAX_SPEED as f32) - 1.0) as u16 as usize;
            }
            row += 1;
        }
        if last_row.simd_gt(0.0).any_true() {
            ends = Ends(atan(simd, ends.0), atan(simd, ends.1));
        }
        ends.0.store_slice(&mut found.lows[lanes.clone()]);
        ends.1.store_slice(&mut found.highs[lanes.clone()]);
        last_row.store_slice(&mut found.last_rows[lanes]);
    }

    #[inline(always)]
    fn include<S: Simd, V: Lanes<S>>(self, ends: &mut Ends<V>, x: V, y: V, valid: V::Mask) {
        let tangent = (x * self.axis[1] - y * self.axis[0])
            / (x * self.axis[0] + y * self.axis[1]).max(LEAST_DEPTH);
        *ends = Ends(
            valid.select(ends.0.min(tangent), ends.0),
            valid.select(ends.1.max(tangent), ends.1),
        );
    }

    /// A round tank looks widest at the radius of its tangents, or as near to that as the ring comes.
    #[inline(always)]
    fn circle<S: Simd, V: Lanes<S>>(self, ends: &mut Ends<V>, x: V, y: V, inner: V, outer: V) {
        let squared = x * x + y * y;
        let distance = squared.sqrt();
        let radius = (squared - RADIUS * RADIUS)
            .max(0.0)
            .sqrt()
            .max(inner)
            .min(outer);
        // In this form no digits cancel.
        let sag = ((radius - distance) * (distance - radius) + RADIUS * RADIUS) / (distance * 2.0);
        let along = radius - sag;
        let aside = (sag * (radius * 2.0 - sag)).sqrt();
        for side in [aside, -aside] {
            self.include(
                ends,
                x * along + y * side,
                y * along - x * side,
                aside.simd_ge(0.0),
            );
        }
    }
}

/// One side of a square tank at (`x`, `y`), as [`crate::outline`] explains. The radii are squared.
#[inline(always)]
fn outermost<S: Simd, V: Lanes<S>>(simd: S, x: V, y: V, [inner, outer]: [V; 2]) -> [V; 2] {
    let left = (x.abs() - RADIUS).max(0.0);
    let right = x.abs() + RADIUS;
    let bottom = y.abs() - RADIUS;
    let straddles = bottom.simd_lt(0.0);
    let corner = straddles.select(left, right);
    let widest = corner * corner + bottom * bottom;
    let circle = widest.max(inner).min(outer);

    let on_right = circle.simd_gt(right * right + bottom * bottom);
    let on_left = straddles & circle.simd_lt(widest);
    let edge = on_right.select(right, on_left.select(left, bottom));
    let along = (circle - edge * edge).max(0.0).sqrt();
    let on_bottom = circle.simd_eq(widest).select(corner, along);
    let one = V::splat(simd, 1.0);
    [
        (on_right | on_left).select(edge, on_bottom) * one.copysign(x),
        on_right.select(along, on_left.select(-along, bottom)) * one.copysign(y),
    ]
}

/// The arctangent to about 1e-6, by its series after two halvings of the angle.
#[inline(always)]
fn atan<S: Simd, V: Lanes<S>>(simd: S, tangent: V) -> V {
    let one = V::splat(simd, 1.0);
    let size = tangent.abs();
    let mut t = size.min(one / size);
    for _ in 0..2 {
        t = t / ((t * t + 1.0).sqrt() + 1.0);
    }
    let squared = t * t;
    let angle = t * (squared * (squared * (squared * (-4.0 / 7.0) + 4.0 / 5.0) - 4.0 / 3.0) + 4.0);
    size.simd_gt(1.0)
        .select(V::splat(simd, FRAC_PI_2) - angle, angle)
        .copysign(tangent)
}
