//! Keeping a battle on one core.
//!
//! The engine, its robots and the Rust bots take turns, and hand over several times in each tick. Waking a thread on
//! another core costs more than most turns do. All of this is only a saving, so whatever fails is left undone.

use std::fs::{self, File};
use std::path::Path;

use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_getcpu, sched_setaffinity};

use crate::folders::{cache, file_name, files, lock_file};
use crate::host::Purpose;
use crate::jvm::Jvm;

/// With more battles than this on each core, the rest go where the system puts them.
const MAX_BATTLES_PER_CORE: usize = 8;

/// Holds the calling thread and a JVM on the core that has the fewest battles, until it is dropped.
pub(crate) struct OneCore {
    jvm: u32,
    /// The cores that this thread had before.
    allowed: CpuSet,
    /// Its lock tells other battles, in any process, that this place is taken.
    _place: File,
}

impl OneCore {
    /// A JVM that is to be like a rumble client keeps all its cores.
    pub fn take(jvm: &Jvm) -> Option<Self> {
        let jvm = (jvm.purpose == Purpose::Throughput).then(|| jvm.process_id())?;
        let allowed = sched_getaffinity(None).ok()?;
        let (core, place) = emptiest(&cache()?.join("cores"), &allowed)?;
        let mut only = CpuSet::new();
        only.set(core);
        confine(jvm, &only);
        Some(Self {
            jvm,
            allowed,
            _place: place,
        })
    }
}

impl Drop for OneCore {
    fn drop(&mut self) {
        confine(self.jvm, &self.allowed);
    }
}

/// The core with the fewest locked files in the folder `places`, and a new lock on it.
fn emptiest(places: &Path, allowed: &CpuSet) -> Option<(usize, File)> {
    let mut cores: Vec<usize> = (0..CpuSet::MAX_CPU)
        .filter(|&core| allowed.is_set(core))
        .collect();
    // The system chose the present core, and knows of work that we do not.
    let present = sched_getcpu();
    cores.sort_by_key(|&core| core != present);
    let take = |core: usize, battle: usize| {
        let place = lock_file(places, &format!("{core}-{battle}")).ok()?;
        place.try_lock().is_ok().then_some((core, place))
    };
    (0..MAX_BATTLES_PER_CORE).find_map(|battle| cores.iter().find_map(|&core| take(core, battle)))
}

/// Threads that the JVM starts later inherit the cores. Its compilers take no turns, and may work elsewhere.
fn confine(jvm: u32, cores: &CpuSet) {
    let _ = sched_setaffinity(None, cores);
    for thread in files(Path::new(&format!("/proc/{jvm}/task"))) {
        let compiles =
            fs::read_to_string(thread.join("comm")).is_ok_and(|name| name.contains("Compiler"));
        let id = file_name(&thread).parse().ok();
        if let Some(id) = id.and_then(Pid::from_raw).filter(|_| !compiles) {
            let _ = sched_setaffinity(Some(id), cores);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{CpuSet, emptiest};

    #[test]
    fn battles_spread_evenly_and_a_place_is_free_again_after_its_battle() {
        let places = tempfile::tempdir().unwrap();
        let mut allowed = CpuSet::new();
        allowed.set(2);
        allowed.set(5);
        let take = || emptiest(places.path(), &allowed).unwrap();
        let (first, second, third, fourth) = (take(), take(), take(), take());
        assert_eq!((first.0 + second.0, third.0 + fourth.0), (7, 7));
        let freed = second.0;
        drop(second);
        assert_eq!(take().0, freed);
    }
}
