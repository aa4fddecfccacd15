//! The controllers and the rules' step, eight lanes at a time. Headings are unit vectors.

use fearless_simd::{f32x8, prelude::*};
use robosurf_physics::constants::{DECELERATION, MAX_BODY_TURN, MAX_SPEED, TANK_RADIUS};
use robosurf_physics::{Field, Point, Vector};

use super::{Block, Paths};
use crate::go_to::ARRIVED;
use crate::orbit::{OFF_CENTRE, TAIL_ROOM};
use crate::steering::{LOOKAHEAD, TURN_RADIUS, WALL_MARGIN};

/// Eight controllers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Orders {
    /// An orbit's centre, or a destination.
    point: [Block; 2],
    pub tilt: [Block; 2],
    pub speeds: [Block; 3],
    pub changes: [Block; 2],
}

impl Orders {
    #[inline]
    pub fn aim(&mut self, lane: usize, at: Vector) {
        (self.point[0][lane], self.point[1][lane]) = (at.x as f32, at.y as f32);
    }
}

/// The field's middle, and how far from it a tank's centre can be.
#[derive(Clone, Copy)]
pub(super) struct Walls {
    middle: [f32; 2],
    reach: [f32; 2],
}

impl Walls {
    pub fn new(field: Field, anchor: Point) -> Self {
        let (middle, reach) = (field.centre() - anchor, field.centre().coords.add_scalar(-TANK_RADIUS));
        Self { middle: [middle.x as f32, middle.y as f32], reach: [reach.x as f32, reach.y as f32] }
    }
}

type Pair<S> = [f32x8<S>; 2];

#[derive(Clone, Copy)]
struct Tanks<S: Simd> {
    at: Pair<S>,
    heading: Pair<S>,
    velocity: f32x8<S>,
}

/// A wanted heading, as a unit vector, and a wanted velocity along it.
struct Drives<S: Simd>(Pair<S>, f32x8<S>);

#[inline(always)]
pub(super) fn run<S: Simd, const ORBIT: bool, const CLASSIC: bool>(
    simd: S,
    walls: Walls,
    orders: &[Orders],
    paths: &mut Paths,
) {
    let (blocks, ticks) = (orders.len(), paths.ticks());
    let [xs, ys, hxs, hys, vs] = paths.columns.each_mut().map(|column| &mut column[..blocks * (ticks + 1)]);
    // Blocks are the inner loop. Their work is independent, so the processor overlaps it.
    for tick in 0..ticks {
        for (block, (orders, crashes)) in orders.iter().zip(&mut paths.crashes).enumerate() {
            let (old, new) = (tick * blocks + block, (tick + 1) * blocks + block);
            let mut tanks = Tanks {
                at: [load(simd, &xs[old]), load(simd, &ys[old])],
                heading: [load(simd, &hxs[old]), load(simd, &hys[old])],
                velocity: load(simd, &vs[old]),
            };
            let drives =
                if ORBIT { orbit::<S, CLASSIC>(simd, walls, orders, tanks, tick) } else { go_to(simd, orders, tanks) };
            step::<S, CLASSIC>(simd, walls, &mut tanks, drives, crashes, tick);
            (xs[new], ys[new]) = (tanks.at[0].to_array(), tanks.at[1].to_array());
            (hxs[new], hys[new]) = (tanks.heading[0].to_array(), tanks.heading[1].to_array());
            vs[new] = tanks.velocity.to_array();
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, block: &Block) -> f32x8<S> {
    f32x8::load_array(simd, *block)
}

/// `value`, negated in the lanes where `by` has its sign bit set.
#[inline(always)]
fn flip<S: Simd>(value: f32x8<S>, by: f32x8<S>) -> f32x8<S> {
    f32x8::from_bits(value.to_bits() ^ (by.to_bits() & (1 << 31)))
}

#[inline(always)]
fn orbit<S: Simd, const CLASSIC: bool>(
    simd: S,
    walls: Walls,
    orders: &Orders,
    tanks: Tanks<S>,
    tick: usize,
) -> Drives<S> {
    let mut speed = load(simd, &orders.speeds[0]);
    for phase in 0..2 {
        speed = load(simd, &orders.changes[phase])
            .simd_le(tick as f32)
            .select(load(simd, &orders.speeds[phase + 1]), speed);
    }
    let [mut x, mut y] = tanks.at;
    if !CLASSIC {
        (x, y) = (x + tanks.heading[0] * tanks.velocity, y + tanks.heading[1] * tanks.velocity);
    }
    let (out_x, out_y) = (x - load(simd, &orders.point[0]), y - load(simd, &orders.point[1]));
    let scale = f32x8::splat(simd, 1.0) / (out_x * out_x + out_y * out_y + OFF_CENTRE as f32).sqrt();
    let (outwards, around) = (load(simd, &orders.tilt[0]) * scale, flip(load(simd, &orders.tilt[1]), speed) * scale);
    let (mut wx, mut wy) = (out_y * around + out_x * outwards, out_y * outwards - out_x * around);

    let (x, y) = (x - walls.middle[0], y - walls.middle[1]);
    clear_wall(simd, x, walls.reach[0], &mut wx, &mut wy, -speed);
    if clear_wall(simd, y, walls.reach[1], &mut wy, &mut wx, speed) {
        clear_wall(simd, x, walls.reach[0], &mut wx, &mut wy, -speed);
    }
    let ahead = tanks.heading[0] * wx + tanks.heading[1] * wy;
    let beyond = (x.abs() - walls.reach[0]).max(y.abs() - walls.reach[1]);
    let straight = flip(tanks.velocity, ahead).simd_lt(-DECELERATION as f32) & beyond.simd_gt(-TAIL_ROOM as f32);
    let wanted =
        [straight.select(tanks.heading[0], flip(wx, ahead)), straight.select(tanks.heading[1], flip(wy, ahead))];
    Drives(wanted, speed.copysign(ahead))
}

/// One axis of wall smoothing. Says whether any lane was turned.
#[inline(always)]
fn clear_wall<S: Simd>(
    simd: S,
    at: f32x8<S>,
    reach: f32,
    toward: &mut f32x8<S>,
    other: &mut f32x8<S>,
    direction: f32x8<S>,
) -> bool {
    let one = f32x8::splat(simd, 1.0);
    let gap = (f32x8::splat(simd, reach - (WALL_MARGIN - TANK_RADIUS) as f32) - flip(at, *toward)).max(0.0);
    let (along, way) = (one - gap * (1.0 / TURN_RADIUS) as f32, flip(direction, *toward));
    let turned = (toward.abs() * LOOKAHEAD as f32).simd_gt(gap) & flip(*other, way).simd_lt(along);
    let any = turned.any_true();
    if any {
        *toward = turned.select((one - along * along).max(0.0).sqrt().copysign(*toward), *toward);
        *other = turned.select(flip(along, way), *other);
    }
    any
}

#[inline(always)]
fn go_to<S: Simd>(simd: S, orders: &Orders, tanks: Tanks<S>) -> Drives<S> {
    let (x, y) = (load(simd, &orders.point[0]) - tanks.at[0], load(simd, &orders.point[1]) - tanks.at[1]);
    let (squared, ahead) = (x * x + y * y, tanks.heading[0] * x + tanks.heading[1] * y);
    let (scale, left) = (flip(f32x8::splat(simd, 1.0) / squared.sqrt(), ahead), ahead.abs());
    let stopping =
        left.min(left * 0.5 + 1.0).min((left * (1.0 / 3.0) + 2.0).min(left * 0.25 + 3.0)).min(MAX_SPEED as f32);
    let arrived = squared.simd_lt((ARRIVED * ARRIVED) as f32);
    let wanted = [arrived.select(tanks.heading[0], x * scale), arrived.select(tanks.heading[1], y * scale)];
    Drives(wanted, arrived.select(f32x8::splat(simd, 0.0), stopping * (left * scale)))
}

#[inline(always)]
fn step<S: Simd, const CLASSIC: bool>(
    simd: S,
    walls: Walls,
    tanks: &mut Tanks<S>,
    drives: Drives<S>,
    crashes: &mut Block,
    tick: usize,
) {
    let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
    let (speed, target) = (tanks.velocity.abs(), flip(drives.1, tanks.velocity));
    let (through_zero, fastest) = (speed * 0.5 - 1.0, (speed + 1.0).min(MAX_SPEED as f32));
    let next = if CLASSIC {
        target.max((speed - 2.0).max(through_zero)).min(fastest)
    } else {
        let onwards = target.simd_eq(0.0).select(zero, target.max(speed - 2.0).min(fastest));
        target.simd_lt(0.0).select(speed.simd_eq(0.0).select(target.max(-1.0), through_zero), onwards)
    };
    let mut velocity = flip(next, tanks.velocity);

    // The limit is at most 10°, where these series are exact to single precision.
    let limit =
        f32x8::splat(simd, MAX_BODY_TURN as f32) - if CLASSIC { speed } else { next.abs() } * 0.75f32.to_radians();
    let squared = limit * limit;
    let sin = limit + limit * squared * (squared * (1.0 / 120.0) - 1.0 / 6.0);
    let versine = squared * (squared * (1.0 / 24.0) - 0.5);
    let ([hx, hy], [wx, wy]) = (tanks.heading, drives.0);
    let clockwise = wx * hy - wy * hx;
    let (reached, sin) = (clockwise.abs().simd_le(sin), flip(sin, clockwise));
    tanks.heading =
        [reached.select(wx, hx + (hx * versine + hy * sin)), reached.select(wy, hy + (hy * versine - hx * sin))];

    let [ux, uy] = if CLASSIC { tanks.heading } else { [hx, hy] };
    let (mut dx, mut dy) = (ux * velocity, uy * velocity);
    let over_x = (tanks.at[0] + dx - walls.middle[0]).abs() - walls.reach[0];
    let over_y = (tanks.at[1] + dy - walls.middle[1]).abs() - walls.reach[1];
    // Rounding must not push a tank that rests against a wall into it.
    let crashed = over_x.max(over_y).simd_gt(2e-4);
    if crashed.any_true() {
        let undone = (over_x / dx.abs().max(1e-20)).max(over_y / dy.abs().max(1e-20));
        let kept = crashed.select((one - undone).max(0.0), one);
        (dx, dy, velocity) = (dx * kept, dy * kept, crashed.select(zero, velocity));
        let first = load(simd, crashes);
        *crashes = crashed.select(first.min((tick + 1) as f32), first).to_array();
    }
    (tanks.at, tanks.velocity) = ([tanks.at[0] + dx, tanks.at[1] + dy], velocity);
}
