//! Precise intersection, one path at a time, for WebAssembly.
//!
//! It does the sums of [`wide`](super::wide) in the same order, and so gives the same bits. It reads only the rows at
//! which the wave can be near the tank.

use std::f32::consts::FRAC_PI_2;

use robosurf_physics::constants::MAX_SPEED;

use super::ring::{Findings, LEAST_DEPTH, Places, RADIUS, Ring};

/// More pixels than rounding can move anything. A shortcut leaves this much room.
const SLACK: f32 = 0.25;

pub(super) fn cross_all(ring: Ring, places: Places, found: &mut Findings) {
    let [xs, ys] = places.offsets;
    let rows = xs.len().checked_div(places.stride).unwrap_or(0);
    // No tank and ring close a pixel between them in fewer ticks.
    let ticks_a_pixel = 1.0 / (ring.speed + MAX_SPEED as f32);
    for path in 0..places.paths {
        let radius = found.radii[path];
        let mut ends = Ends::new(ring.axis);
        let mut last_row = 0;
        let mut row = 1;
        while row < rows {
            let x = xs[row * places.stride + path] - ring.origin[0];
            let y = ys[row * places.stride + path] - ring.origin[1];
            let inner = radius + ring.speed * row as i32 as f32;
            let outer = inner + ring.speed;

            // The square's nearest and farthest points. It holds a round tank too.
            let near_x = max(x.abs() - RADIUS, 0.0);
            let near_y = max(y.abs() - RADIUS, 0.0);
            let near = near_x * near_x + near_y * near_y;
            if near > outer * outer {
                let gap = near.sqrt() - outer - SLACK;
                row += 1 + (gap * ticks_a_pixel) as i32 as usize;
                continue;
            }
            let far_x = x.abs() + RADIUS;
            let far_y = y.abs() + RADIUS;
            if far_x * far_x + far_y * far_y < inner * inner.abs() {
                break;
            }

            if inner > ring.least {
                ends.touched = false;
                if ring.round {
                    ends.circle(x, y, inner, outer);
                } else {
                    ends.square(x, y, inner * inner, outer * outer);
                }
                if ends.touched {
                    last_row = row;
                }
            }
            row += 1;
        }
        if last_row > 0 {
            found.lows[path] = atan(ends.low);
            found.highs[path] = atan(ends.high);
            found.last_rows[path] = last_row as i32 as f32;
        } else {
            found.lows[path] = FRAC_PI_2;
            found.highs[path] = -FRAC_PI_2;
        }
    }
}

/// The least and the greatest tangent of the offsets that hit.
struct Ends {
    axis: [f32; 2],
    low: f32,
    high: f32,
    touched: bool,
}

impl Ends {
    #[inline(always)]
    fn new(axis: [f32; 2]) -> Self {
        Self {
            axis,
            low: f32::MAX,
            high: f32::MIN,
            touched: false,
        }
    }

    #[inline(always)]
    fn include(&mut self, x: f32, y: f32) {
        let depth = max(x * self.axis[0] + y * self.axis[1], LEAST_DEPTH);
        let tangent = (x * self.axis[1] - y * self.axis[0]) / depth;
        self.low = min(self.low, tangent);
        self.high = max(self.high, tangent);
        self.touched = true;
    }

    /// The radii are squared.
    #[inline(always)]
    fn square(&mut self, x: f32, y: f32, inner: f32, outer: f32) {
        let [one_x, one_y] = outermost(x, y, inner, outer);
        let [other_y, other_x] = outermost(y, x, inner, outer);
        self.include(one_x, one_y);
        self.include(other_x, other_y);
    }

    /// A round tank looks widest at the radius of its tangents, or as near to that as the ring comes.
    #[inline(always)]
    fn circle(&mut self, x: f32, y: f32, inner: f32, outer: f32) {
        let squared = x * x + y * y;
        let distance = squared.sqrt();
        let widest = max(squared - RADIUS * RADIUS, 0.0).sqrt();
        let radius = min(max(widest, inner), outer);
        let sag = ((radius - distance) * (distance - radius) + RADIUS * RADIUS) / (distance * 2.0);
        let along = radius - sag;
        let aside = (sag * (radius * 2.0 - sag)).sqrt();
        if aside >= 0.0 {
            self.include(x * along + y * aside, y * along - x * aside);
            self.include(x * along - y * aside, y * along + x * aside);
        }
    }
}

/// One side of a square tank at (`x`, `y`), as [`crate::outline`] explains. The radii are squared.
#[inline(always)]
fn outermost(x: f32, y: f32, inner: f32, outer: f32) -> [f32; 2] {
    let left = max(x.abs() - RADIUS, 0.0);
    let right = x.abs() + RADIUS;
    let bottom = y.abs() - RADIUS;
    let straddles = bottom < 0.0;
    let corner = if straddles { left } else { right };
    let widest = corner * corner + bottom * bottom;
    let circle = min(max(widest, inner), outer);

    let along = |edge: f32| max(circle - edge * edge, 0.0).sqrt();
    let [across, up] = if circle == widest {
        [corner, bottom]
    } else if circle > right * right + bottom * bottom {
        [right, along(right)]
    } else if straddles && circle < widest {
        [left, -along(left)]
    } else {
        [along(bottom), bottom]
    };
    [across * 1f32.copysign(x), up * 1f32.copysign(y)]
}

/// The arctangent to about 1e-6, by its series after two halvings of the angle.
#[inline(always)]
fn atan(tangent: f32) -> f32 {
    let size = tangent.abs();
    let mut t = if size > 1.0 { 1.0 / size } else { size };
    for _ in 0..2 {
        t /= (t * t + 1.0).sqrt() + 1.0;
    }
    let squared = t * t;
    let angle = t * (squared * (squared * (squared * (-4.0 / 7.0) + 4.0 / 5.0) - 4.0 / 3.0) + 4.0);
    let angle = if size > 1.0 { FRAC_PI_2 - angle } else { angle };
    angle.copysign(tangent)
}

// `f32::min` and `f32::max` look for NaN, which is a call in WebAssembly.
#[inline(always)]
fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
