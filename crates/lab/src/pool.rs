//! Where a run's battles are played.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use robosurf_api::{Battle, Engine};

use crate::{Error, Record, order};

/// A main thread's, so that a bot that can play a single battle can play here.
const STACK_SIZE: usize = 8 << 20;

/// What a [`Pool`] has to tell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum News {
    /// A battle is finished. If one is told twice, the first counts.
    Played(Record),
    /// There is trouble that does not end the run.
    Warning(String),
}

/// Takes a pool's news, and says whether more battles are wanted.
pub type Hear<'a> = dyn FnMut(News) -> Result<ControlFlow<()>, Error> + Send + 'a;

/// Plays battles somewhere, and tells each result as it comes. [`Order`](crate::Order) lets a battle travel.
pub trait Pool: Send {
    /// Plays numbered battles, in any order, until they run out, one fails, or `hear` breaks or fails.
    ///
    /// A run calls this once for each batch whose results it needs before it can plan the next.
    fn play(
        &mut self,
        battles: &mut (dyn Iterator<Item = (u64, Battle)> + Send),
        hear: &mut Hear,
    ) -> Result<(), Error>;
}

/// A thread for each engine. Battles under way are always finished and told, so that none is lost to a log.
pub(crate) struct Threads(pub(crate) Vec<Box<dyn Engine + Send>>);

impl Threads {
    /// The engine that loads robots and checks logs.
    pub(crate) fn first(&mut self) -> Result<&mut dyn Engine, Error> {
        match self.0.first_mut() {
            Some(engine) => Ok(engine.as_mut()),
            None => Err(Error::Input("a lab needs at least one engine".into())),
        }
    }
}

impl Pool for Threads {
    fn play(
        &mut self,
        battles: &mut (dyn Iterator<Item = (u64, Battle)> + Send),
        hear: &mut Hear,
    ) -> Result<(), Error> {
        let queue = Mutex::new(Queue {
            battles,
            hear,
            stopped: false,
            failure: None,
        });
        thread::scope(|scope| {
            for engine in &mut self.0 {
                let thread = thread::Builder::new().stack_size(STACK_SIZE);
                if let Err(error) = thread.spawn_scoped(scope, || work(&queue, engine.as_mut())) {
                    let failure = Error::System(format!("cannot start a thread: {error}"));
                    lock(&queue).follow(Err(failure));
                }
            }
        });
        lock(&queue).failure.take().map_or(Ok(()), Err)
    }
}

fn work(queue: &Mutex<Queue>, engine: &mut dyn Engine) {
    let fetch = || lock(queue).fetch();
    let mut warn = |message: &str| lock(queue).tell(News::Warning(message.into()));
    while let Some((number, battle)) = fetch() {
        match order::play(engine, number, &battle, &mut warn) {
            Ok(record) => lock(queue).tell(News::Played(record)),
            Err(error) => lock(queue).follow(Err(error.into())),
        }
    }
}

fn lock<T>(queue: &Mutex<T>) -> MutexGuard<'_, T> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where workers fetch battles and hand in results, one at a time.
struct Queue<'a> {
    battles: &'a mut (dyn Iterator<Item = (u64, Battle)> + Send),
    hear: &'a mut Hear<'a>,
    stopped: bool,
    failure: Option<Error>,
}

impl Queue<'_> {
    fn fetch(&mut self) -> Option<(u64, Battle)> {
        if self.stopped {
            None
        } else {
            self.battles.next()
        }
    }

    fn tell(&mut self, news: News) {
        let flow = (self.hear)(news);
        self.follow(flow);
    }

    fn follow(&mut self, flow: Result<ControlFlow<()>, Error>) {
        self.stopped |= flow != Ok(ControlFlow::Continue(()));
        self.failure = self.failure.take().or(flow.err());
    }
}
