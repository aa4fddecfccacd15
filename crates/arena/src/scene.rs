//! One round that a test sets up by hand.

use robosurf_api::{
    Battle, Blueprint, Bot, BotId, Briefing, Canvas, Command, Entrant, Event, Observation, Outbox,
    Status, Team,
};
use robosurf_physics::constants::START_GUN_HEAT;
use robosurf_physics::{Bullet, Field, Heading, Point, Rules, Tank};

use crate::game::Game;

type Build = Box<dyn FnOnce(&Briefing) -> Box<dyn Bot>>;

/// One tank of a [`Scene`], and what drives it. Unless told otherwise it faces north, is as fresh as at a round's start,
/// and gives no orders.
#[must_use]
pub struct Actor {
    tank: Tank,
    energy: Option<f64>,
    is_droid: bool,
    gun_heat: f64,
    bullets: Vec<Bullet>,
    build: Build,
}

impl Actor {
    /// A tank at that place.
    pub fn at(x: f64, y: f64) -> Self {
        Self {
            tank: Tank::new(Point::new(x, y), Heading::NORTH, 0.0),
            energy: None,
            is_droid: false,
            gun_heat: START_GUN_HEAT,
            bullets: Vec::new(),
            build: Box::new(|_| Box::new(Script(|_: &Observation| Command::default()))),
        }
    }

    /// The same, with its body, gun and radar pointing that way.
    pub fn facing(mut self, heading: Heading) -> Self {
        self.tank.heading = heading;
        self
    }

    /// The same, with that velocity.
    pub fn moving(mut self, velocity: f64) -> Self {
        self.tank.velocity = velocity;
        self
    }

    /// The same, with that energy.
    pub fn with_energy(self, energy: f64) -> Self {
        Self {
            energy: Some(energy),
            ..self
        }
    }

    /// The same, with that gun heat. A bot that tracks gun heat still expects no shot before tick 30.
    pub fn with_gun_heat(self, gun_heat: f64) -> Self {
        Self { gun_heat, ..self }
    }

    /// The same, with one more of its bullets in the air. No bot has seen it fired.
    pub fn with_bullet(mut self, bullet: Bullet) -> Self {
        self.bullets.push(bullet);
        self
    }

    /// The same, driven by the bot that `build` makes.
    pub fn played_by<B: Bot + 'static>(self, build: impl FnOnce(&Briefing) -> B + 'static) -> Self {
        Self {
            build: Box::new(|briefing| Box::new(build(briefing))),
            ..self
        }
    }

    /// The same, driven by a fresh bot of that blueprint.
    pub fn playing(self, blueprint: Blueprint) -> Self {
        Self {
            is_droid: blueprint.is_droid(),
            build: Box::new(move |briefing| blueprint.build(briefing)),
            ..self
        }
    }

    /// The same, with the orders that `script` gives for each observation.
    pub fn scripted(self, script: impl FnMut(&Observation) -> Command + 'static) -> Self {
        self.played_by(|_| Script(script))
    }
}

/// One side of a scene in a roster, of which the game reads only the teams and the droids.
#[track_caller]
fn entrant(side: &[Actor]) -> Entrant {
    let nobody = Blueprint::new("actor", "", |_| {
        Script(|_: &Observation| Command::default())
    });
    let bot = |actor: &Actor| match actor.is_droid {
        true => nobody.clone().droid(),
        false => nobody.clone(),
    };
    match side {
        [alone] => bot(alone).into(),
        team => Team::new(team.iter().map(bot))
            .expect("a side is a team")
            .into(),
    }
}

struct Script<F>(F);

impl<F: FnMut(&Observation) -> Command> Bot for Script<F> {
    fn tick(&mut self, seen: &Observation, _: &mut Canvas) -> Command {
        self.0(seen)
    }
}

/// One round for a unit test: place the actors, step, and assert.
///
/// A scene is the same on every run. As befits a test, it panics at a setup that cannot be played, and lets a bot's
/// panic through. What bots log is printed, and so shows when the test fails.
pub struct Scene {
    game: Game,
    bots: Vec<(Box<dyn Bot>, Option<Outbox>)>,
    events: Vec<Vec<Event>>,
}

impl Scene {
    /// A scene on the 800x600 field under the classic rules. An actor's place in the list is its [`BotId`].
    #[track_caller]
    pub fn new(actors: impl IntoIterator<Item = Actor>) -> Self {
        Self::under(Rules::Classic, Field::DUEL, actors)
    }

    /// A scene under those rules, on that field.
    #[track_caller]
    pub fn under(rules: Rules, field: Field, actors: impl IntoIterator<Item = Actor>) -> Self {
        Self::of_teams(rules, field, actors.into_iter().map(|actor| vec![actor]))
    }

    /// A scene in which each list of actors is one side. Their [`BotId`]s run on from list to list.
    #[track_caller]
    pub fn of_teams(
        rules: Rules,
        field: Field,
        sides: impl IntoIterator<Item = Vec<Actor>>,
    ) -> Self {
        let sides = Vec::from_iter(sides);
        let mut battle = Battle::new(sides.iter().map(|side| entrant(side)));
        (battle.rules, battle.field) = (rules, field);
        battle.rounds = Briefing::default().rounds;
        let mut game = Game::new(&battle).expect("a scene can be played");
        let actors = Vec::from_iter(sides.into_iter().flatten());
        for (id, actor) in actors.iter().enumerate() {
            let place = actor.tank.position;
            assert!(
                field.holds_tank(place),
                "actor {id} is off the field, at {place}"
            );
        }
        game.start_round(|id| actors[id].tank);
        let mut bots = Vec::new();
        for (id, actor) in actors.into_iter().enumerate() {
            game.stage(id, actor.energy, actor.gun_heat, &actor.bullets);
            let mut briefing = battle.briefing(id);
            briefing.seed = id as u64;
            let outbox = briefing.has_team().then(|| Outbox::new(&briefing));
            bots.push(((actor.build)(&briefing), outbox));
        }
        let events = vec![Vec::new(); bots.len()];
        let mut scene = Self { game, bots, events };
        if rules.first_tick() == 0 {
            scene.take_turns();
        }
        scene
    }

    /// Plays that many ticks, or until the round is decided.
    pub fn step(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            if self.game.is_decided() {
                break;
            }
            self.game.step(&mut |_sides| 0);
            self.take_turns();
        }
        self
    }

    /// Plays until `bot` gets an event that is `wanted`. It panics if the round ends first.
    #[track_caller]
    pub fn until(&mut self, bot: BotId, wanted: impl Fn(&Event) -> bool) -> &mut Self {
        loop {
            let (heard, tick) = (self.events[bot].len(), self.tick());
            assert!(
                !self.game.is_decided(),
                "the round ended first, on tick {tick}"
            );
            if self.step(1).events[bot][heard..].iter().any(&wanted) {
                return self;
            }
        }
    }

    /// The ticks that have been played.
    pub fn tick(&self) -> u32 {
        self.game.tick()
    }

    /// A tank's state now.
    pub fn status(&self, bot: BotId) -> Status {
        self.game.status(bot)
    }

    /// All that has happened to a bot so far, in order.
    pub fn events(&self, bot: BotId) -> &[Event] {
        &self.events[bot]
    }

    /// How many bullets have hit that bot.
    pub fn hits_on(&self, bot: BotId) -> usize {
        let is_hit = |event: &&Event| matches!(event, Event::HitByBullet(_));
        self.events[bot].iter().filter(is_hit).count()
    }

    /// The game itself, for its scores, this tick's scans and the bullets.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn take_turns(&mut self) {
        let mut canvas = Canvas::default();
        canvas.listen(true);
        for (id, (bot, outbox)) in self.bots.iter_mut().enumerate() {
            let Some(seen) = self.game.observation(id) else {
                continue;
            };
            self.events[id].extend(&seen.events);
            canvas.reset(false);
            let command = bot.tick(seen, &mut canvas);
            for line in canvas.logged().lines() {
                println!("[bot {id}, tick {}] {line}", seen.tick);
            }
            self.game.order(id, command);
            if let Some(outbox) = outbox {
                outbox.clear();
                bot.tell_team(outbox);
                self.game.send(id, outbox.messages());
            }
        }
    }
}
