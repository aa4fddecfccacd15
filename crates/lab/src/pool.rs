//! Playing battles on several engines at once.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use robosurf_api::{Battle, Engine, EngineError, Observer, Outcome};

use crate::Error;

/// What a worker tells the thread that started it.
pub(crate) enum News {
    Played { number: u64, battle: Box<Battle>, outcome: Outcome },
    Warning(String),
}

/// Plays numbered battles, one thread to an engine, until they run out, one fails, or `hear` breaks.
///
/// Battles under way are finished and heard of even then, so that none is lost to a log.
pub(crate) fn play(
    engines: &mut [Box<dyn Engine + Send>],
    battles: impl Iterator<Item = (u64, Battle)> + Send,
    mut hear: impl FnMut(News) -> Result<ControlFlow<()>, Error>,
) -> Result<(), Error> {
    let (battles, stopped) = (Mutex::new(battles), AtomicBool::new(false));
    let next =
        || if stopped.load(Relaxed) { None } else { battles.lock().unwrap_or_else(PoisonError::into_inner).next() };
    thread::scope(|scope| {
        // Without a buffer, no worker starts a battle while its last one waits to be heard of.
        let (sender, receiver) = mpsc::sync_channel(0);
        for engine in engines {
            let mut worker = Worker(sender.clone());
            let work = move || {
                while let Some((number, battle)) = next() {
                    let played = worker.play(engine.as_mut(), &battle);
                    let news = played.map(|outcome| News::Played { number, battle: Box::new(battle), outcome });
                    if worker.0.send(news).is_err() {
                        break;
                    }
                }
            };
            let started = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
            started.map_err(|error| Error::System(format!("cannot start a thread: {error}")))?;
        }
        drop(sender);
        let mut failure = None;
        for news in receiver {
            let flow = news.map_err(Error::from).and_then(&mut hear);
            stopped.fetch_or(flow != Ok(ControlFlow::Continue(())), Relaxed);
            failure = failure.or(flow.err());
        }
        failure.map_or(Ok(()), Err)
    })
}

/// A main thread's, so that a bot that can play a single battle can play here.
const STACK_SIZE: usize = 8 << 20;

struct Worker(SyncSender<Result<News, EngineError>>);

impl Worker {
    fn play(&mut self, engine: &mut dyn Engine, battle: &Battle) -> Result<Outcome, EngineError> {
        let roster = || battle.roster.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        match engine.play(battle, self) {
            Err(EngineError::Crashed(why)) => self.warning(&format!("playing {} again: {why}", roster())),
            result => return result,
        }
        engine.play(battle, self).map_err(|error| match error {
            EngineError::Crashed(why) => {
                EngineError::Crashed(format!("the battle of {} failed twice: {why}", roster()))
            }
            error => error,
        })
    }
}

impl Observer for Worker {
    fn warning(&mut self, message: &str) {
        // If nobody listens, the next result finds that out.
        let _ = self.0.send(Ok(News::Warning(message.into())));
    }
}
