//! Where to stand for a round.
//!
//! Most tanks smooth along the walls, so one that keeps its distance in the open drives right past a post beside a wall.
//! But many guns remember every move that they see. So the shield stands where it starts until it has been driven off.
//! Then it uses the ticks before each round's first shot to find a better place, unless that upsets the gun's aim.

use std::f64::consts::TAU;

use ordered_float::OrderedFloat;
use robosurf_physics::{Field, Heading, Point};
use robosurf_track::Moment;

/// It brakes from this tick on, and so stands still when the first shot is aimed.
pub(crate) const LAST_DRIVING_TICK: u32 = 23;
/// Being driven off before this tick is the luck of the starting places, and says nothing of how the enemy drives.
const OPENING_TICKS: u32 = 40;
/// A tank this near to its site brakes.
const ARRIVED: f64 = 1.0;
/// A surprising hit before this tick is blamed on the move. A pattern matcher replays it about 60 ticks later.
const UPSET_TICKS: u32 = 160;
/// Such a hit is as bad as being driven off this many times.
const UPSET_COST: i32 = 2;

/// More room than this is worth nothing.
const WALL_ROOM: f64 = 170.0;
const ENEMY_ROOM: f64 = 260.0;
/// The places that are tried: in this many directions, at each of these distances.
const DIRECTIONS: u32 = 16;
const DISTANCES: [f64; 3] = [40.0, 80.0, 120.0];
/// What any move costs, as the square of the room that it has to win.
const RELUCTANCE: f64 = 30.0 * 30.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Siting {
    /// The rounds in which it was driven off, less [`UPSET_COST`] for each in which a move upset the gun.
    need: i32,
    site: Option<Point>,
    /// Whether it has moved in this round, and has not paid for that yet.
    has_moved: bool,
}

impl Siting {
    pub fn start_round(&mut self) {
        self.site = None;
        self.has_moved = false;
    }

    /// The enemy has come too close at `tick`.
    pub fn driven_off(&mut self, tick: u32) {
        if tick >= OPENING_TICKS {
            self.need += 1;
        }
    }

    /// We were hit at `tick` by a bullet that no known way of aiming explains.
    pub fn surprised(&mut self, tick: u32) {
        if tick < UPSET_TICKS && std::mem::take(&mut self.has_moved) {
            self.need -= UPSET_COST;
        }
    }

    /// Picks this round's site, unless it has one or needs none.
    pub fn choose(&mut self, field: Field, me: &Moment, enemy: &Moment) {
        if self.need > 0 && self.site.is_none() && me.tick <= LAST_DRIVING_TICK {
            let site = roomiest(field, me.tank.position, enemy.tank.position);
            self.has_moved = site != me.tank.position;
            self.site = Some(site);
        }
    }

    /// Where to drive on this tick. None if it is time to stand.
    pub fn destination(&self, me: &Moment) -> Option<Point> {
        let is_far = |site: &Point| (site - me.tank.position).norm() > ARRIVED;
        self.site
            .filter(|site| me.tick <= LAST_DRIVING_TICK && is_far(site))
    }
}

/// The best place within reach of `start`, which may be `start` itself.
fn roomiest(field: Field, start: Point, enemy: Point) -> Point {
    let crowding = |place: Point| {
        let wall = (WALL_ROOM - field.wall_distance(place)).max(0.0);
        let enemy = (ENEMY_ROOM - (enemy - place).norm()).max(0.0);
        wall * wall + enemy * enemy
    };
    let headings = (0..DIRECTIONS)
        .map(|turn| Heading::from_radians(TAU * f64::from(turn) / f64::from(DIRECTIONS)));
    let moves = headings.flat_map(|heading| DISTANCES.map(|far| heading.project(start, far)));
    moves
        .min_by_key(|&place| OrderedFloat(crowding(place)))
        .filter(|&place| crowding(place) + RELUCTANCE < crowding(start))
        .unwrap_or(start)
}

#[cfg(test)]
mod tests {
    use robosurf_physics::Tank;

    use super::*;

    const FAR_OFF: Point = Point::new(700.0, 500.0);

    #[test]
    fn it_moves_only_after_being_driven_off_and_until_that_upsets_the_gun() {
        let by_a_wall = Tank::new(Point::new(30.0, 300.0), Heading::NORTH, 0.0);
        let moves = |siting: &mut Siting| {
            siting.start_round();
            let me = Moment::new(1, by_a_wall, 100.0);
            let enemy = Moment::new(1, Tank::new(FAR_OFF, Heading::NORTH, 0.0), 100.0);
            siting.choose(Field::DUEL, &me, &enemy);
            siting.destination(&me).is_some()
        };
        let mut siting = Siting::default();
        assert!(!moves(&mut siting));
        siting.driven_off(OPENING_TICKS - 1);
        assert!(!moves(&mut siting));
        siting.driven_off(OPENING_TICKS);
        assert!(moves(&mut siting));
        siting.surprised(UPSET_TICKS);
        assert!(moves(&mut siting));
        siting.surprised(UPSET_TICKS - 1);
        assert!(!moves(&mut siting));
    }

    #[test]
    fn it_leaves_a_wall_or_an_enemy_and_otherwise_stays() {
        let field = Field::DUEL;
        let site = roomiest(field, Point::new(30.0, 300.0), FAR_OFF);
        assert!(field.wall_distance(site) > 140.0, "{site}");

        let middle = field.centre();
        assert_eq!(roomiest(field, middle, FAR_OFF), middle);

        let beside = Point::new(450.0, 300.0);
        assert!((roomiest(field, middle, beside) - beside).norm() > 160.0);
    }
}
