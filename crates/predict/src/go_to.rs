//! Driving to a point.

use robosurf_physics::{Drive, Heading, Point, Tank};

use crate::{Controller, Predictor, back_as_front, stopping_speed};

/// Nearer than this, the bearing of the destination is mostly noise.
pub(crate) const ARRIVED: f64 = 0.5;

/// Drives to a point, forwards or backwards, and stops there. It does not steer around walls.
///
/// ```
/// use robosurf_physics::{Heading, Point, Tank};
/// use robosurf_predict::{GoTo, Predictor};
///
/// let me = Tank::new(Point::new(400.0, 300.0), Heading::EAST, 8.0);
/// let way = GoTo::new(Point::new(300.0, 400.0));
/// let end = Predictor::default().path(me, way).nth(50).unwrap().tank;
/// assert!((end.position - way.destination()).norm() < 0.5 && end.velocity == 0.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoTo {
    destination: Point,
}

impl GoTo {
    /// Drives to `destination`.
    #[inline]
    pub fn new(destination: Point) -> Self {
        Self { destination }
    }

    /// Where it drives to.
    #[inline]
    pub fn destination(&self) -> Point {
        self.destination
    }
}

impl Controller for GoTo {
    #[inline]
    fn drive(&self, _: &Predictor, tank: &Tank, _: u32) -> Drive {
        let way = self.destination - tank.position;
        let distance = way.norm();
        if distance < ARRIVED {
            return Drive::STOP;
        }
        let Drive {
            turn,
            speed: direction,
        } = back_as_front(tank.heading, Heading::of(way), 1.0);
        // A slower tank turns faster, and cannot end up circling its destination.
        let alignment = libm::cos(turn);
        Drive::new(
            turn,
            direction * stopping_speed(distance * alignment) * alignment,
        )
    }
}
