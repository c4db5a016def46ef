//! Times each batch call beside the same work done with the core, in turns.
//! The C functions are those of the shared library, as it is shipped.

#![allow(unsafe_code)]

use std::hint::black_box;
use std::mem::{transmute_copy, zeroed};
use std::ptr::null;
use std::sync::{LazyLock, OnceLock};

use cpu_time::ThreadTime;
use libloading::Library;
use tacit_core::gaze::{self, Detector, Dwell, Sample, Screen};
use tacit_core::style::{self, Style, Wish};
use tacit_core::town::{Capacity, Fact, Order, Stored};
use tacit_core::{bytemuck, hunt, learn::Fraction, rand_core::SeedableRng};
use tacit_ffi::{gaze::*, hunt::*, policy::*, status::TacitStatus, style::*, town::*};

/// The shared library that `TACIT_LIBRARY` names.
static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    // SAFETY: Tacit's library runs no code when it is loaded.
    unsafe { Library::new(std::env::var_os("TACIT_LIBRARY").unwrap()) }.unwrap()
});

/// The library's own copy of a function of this crate.
fn twin<F: Copy>(name: &str, found: &OnceLock<usize>, _: F) -> F {
    // SAFETY: `F` is a pointer to a function of this name, from which the library was built.
    unsafe { transmute_copy(found.get_or_init(|| *LIBRARY.get::<usize>(name).unwrap())) }
}

/// Calls a function of the library, which must succeed.
macro_rules! c {
    ($function:ident($($argument:expr),*)) => {{
        static FOUND: OnceLock<usize> = OnceLock::new();
        let function: unsafe extern "C" fn($(c!(@any $argument)),*) -> _ = $function;
        let function = twin(stringify!($function), &FOUND, function);
        // SAFETY: each pointer is to a live value, or to an array of the stated length.
        assert_eq!(unsafe { function($($argument),*) }, TacitStatus::Ok);
    }};
    (@any $argument:expr) => { _ };
}

const MEMORY: usize = 8 << 20;

fn memory<T>() -> *mut T {
    vec![0u64; MEMORY / 8].leak().as_mut_ptr().cast()
}

fn config<T>(fill: unsafe extern "C" fn(*mut T, usize) -> TacitStatus) -> T {
    // SAFETY: zeroes are a valid value of every configuration, and this one has its own size.
    unsafe {
        let mut config = zeroed();
        assert_eq!(fill(&raw mut config, size_of::<T>()), TacitStatus::Ok);
        config
    }
}

/// Both sides do the same work in each round, so the median of the rounds' ratios cancels noise.
fn compare(name: &str, units: usize, mut rust: impl FnMut(), mut c: impl FnMut()) {
    let time = |work: &mut dyn FnMut()| {
        let started = ThreadTime::now();
        work();
        started.elapsed().as_secs_f64() * 1e9 / units as f64
    };
    let rounds: Vec<_> = (0..201).map(|_| (time(&mut rust), time(&mut c))).collect();
    let median = |of: fn(&(f64, f64)) -> f64| {
        let mut values: Vec<_> = rounds.iter().map(of).collect();
        *values.select_nth_unstable_by(rounds.len() / 2, f64::total_cmp).1
    };
    let (rust, c, ratio) = (median(|it| it.0), median(|it| it.1), median(|it| it.1 / it.0));
    println!("{name:<44} Rust {rust:>8.1} ns   C {c:>8.1} ns   C/Rust {ratio:.3}");
}

fn town(bytes: &[u8]) {
    const FRAMES: usize = 1200;
    let mut block = vec![0u64; MEMORY / 8];
    let stored = Stored::open(bytes).unwrap();
    let mut town = stored.load(Capacity::default(), bytemuck::cast_slice_mut(&mut block)).unwrap();
    let (object, mut facts, mut intents) = (memory(), Vec::new(), Vec::new());
    let (mut c_facts, mut c_intents) = (Vec::new(), vec![TacitIntent::default(); 4096]);
    c!(tacit_town_init(object, MEMORY, bytes.as_ptr().cast(), bytes.len(), null()));
    let rust = || {
        for _ in 0..FRAMES {
            facts.drain(..).for_each(|fact| town.tell(fact).unwrap());
            town.advance(16_667);
            intents.extend(std::iter::from_fn(|| town.poll()));
            let going = intents.drain(..).filter(|it| it.order == Order::GoTo);
            facts.extend(going.map(|it| Fact::Arrived { citizen: it.citizen }));
        }
    };
    compare("town: a frame of 2,600 citizens", FRAMES, rust, || {
        for _ in 0..FRAMES {
            let (told, out, mut count) = (c_facts.as_ptr(), c_intents.as_mut_ptr(), 0);
            c!(tacit_town_step(
                object,
                told,
                c_facts.len(),
                16_667,
                null(),
                out,
                4096,
                &raw mut count
            ));
            let going = c_intents[..count].iter().filter(|it| it.order == TacitOrder::GoTo as u32);
            let kind = TacitFactKind::Arrived as u32;
            c_facts.clear();
            c_facts.extend(going.map(|it| TacitFact {
                kind,
                citizen: it.citizen,
                ..Default::default()
            }));
        }
    });
}

fn gaze() {
    let sample = |at: i64| {
        let (x, y) = (at / 150 * 317 % 1900 + at * 7 % 11, at / 150 * 211 % 1000 + at * 5 % 13);
        TacitGazeSample { time_us: at * 2000, x: x as f64, y: y as f64, lost: 0, padding: 0 }
    };
    let samples: Vec<_> = (0..16_000).map(sample).collect();
    let mut detector = Detector::new(Screen::DESK, gaze::Settings::DEFAULT);
    let mut dwell = Dwell::new(Screen::DESK, Dwell::USUAL_TOLERANCE_MDEG);
    let object = memory();
    c!(tacit_gaze_init(object, MEMORY, &config(tacit_gaze_defaults)));
    let rust = || {
        for it in &samples {
            for event in
                detector.push(Sample::new(it.time_us, black_box(Screen::DESK).point_at(it.x, it.y)))
            {
                black_box(dwell.update(event, &mut []));
            }
        }
    };
    compare("gaze: a sample, in batches of 16", samples.len(), rust, || {
        for batch in samples.chunks(16) {
            c!(tacit_gaze_push(object, batch.as_ptr(), batch.len()));
        }
    });
}

fn style() {
    const CROWD: usize = 2600;
    let wish = |at| TacitWish { heading_degrees: (at % 180) as f32, speed: 4.0, urgent: 0 };
    let wishes: Vec<_> = (0..CROWD).map(wish).collect();
    let (mut styles, settings) = (vec![Style::default(); CROWD], style::Settings::default());
    let mut rng = tacit_core::rand_xoshiro::Xoshiro128PlusPlus::seed_from_u64(1);
    let (object, manner) = (memory(), config(tacit_style_defaults));
    let mut out = vec![TacitMovement::default(); CROWD];
    c!(tacit_style_init(object, MEMORY, CROWD as u32, 1));
    let rust = || {
        let (seconds, settings) = black_box((0.016, &settings));
        for (style, it) in styles.iter_mut().zip(&wishes) {
            black_box(style.update(
                seconds,
                Wish::new(it.heading_degrees, it.speed),
                settings,
                &mut rng,
            ));
        }
    };
    compare("style: a character, in batches of 2,600", CROWD, rust, || {
        c!(tacit_style_step(object, &manner, 0.016, 0, wishes.as_ptr(), CROWD, out.as_mut_ptr()));
    });
}

fn hunt(bytes: &[u8]) {
    let (policy, object) = (hunt::Policy::open(bytes).unwrap(), memory());
    c!(tacit_policy_init(object, MEMORY, bytes.as_ptr().cast(), bytes.len()));
    let rust = || _ = black_box(policy.evaluate(1, 0..500, black_box(Fraction::ratio(1, 10))));
    let tally = memory();
    compare("hunt: an episode, in batches of 500", 500, rust, || {
        c!(tacit_hunt_evaluate(object, 1, 0, 500, 0.1, tally));
    });
}

fn main() {
    let mut files = std::env::args().skip(1).filter_map(|path| std::fs::read(path).ok());
    let (Some(compiled), Some(policy)) = (files.next(), files.next()) else {
        return eprintln!("run this with scripts/bench c-api");
    };
    town(&compiled);
    gaze();
    style();
    hunt(&policy);
}
