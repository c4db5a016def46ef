//! Prints from the core what `ffi/tests/c/same.c` must print through the C API.

use std::error::Error;

use tacit_core::gaze::{self, Detector, Sample, Screen};
use tacit_core::hanabi::gaze::{Place, Reader, Trust};
use tacit_core::hanabi::{self, Agent, AgentKind, BuiltIn, Clue, Deck, Move, Scoring};
use tacit_core::hunt::{self, Hunter, Policy, Rules, Trainer};
use tacit_core::learn::{self, Fraction};
use tacit_core::town::{Capacity, CitizenId, Fact, Order, Stored, Weather};
use tacit_core::{bytemuck, rand_core::SeedableRng, rand_xoshiro::Xoshiro128PlusPlus};

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let args: Vec<_> = std::env::args().collect();
    let [_, file, area] = &args[..] else { return Err("usage: reference FILE AREA".into()) };
    let bytes = std::fs::read(file)?;
    match area.as_str() {
        "hunt" => hunt(&bytes),
        "gaze" => gaze(str::from_utf8(&bytes)?),
        "hanabi" => hanabi(),
        "town" => town(&bytes),
        _ => Err("the areas are hunt, gaze, hanabi and town".into()),
    }
}

fn hunt(bytes: &[u8]) -> Outcome {
    let policy = Policy::open(bytes)?;
    for episode in 0..200 {
        let mut rng = hunt::episode_rng(7, episode);
        let mut game = hunt::Game::new(policy.rules(), &mut rng);
        while game.status() == hunt::Status::Hunting {
            policy.step(&mut game, Fraction::ratio(1, 10), &mut rng);
            let [first, second] = Hunter::BOTH.map(|hunter| game.state(hunter));
            println!("{first} {second} {} {}", game.target().x, game.target().y);
        }
    }
    let mut settings = *Rules::SMALL.settings();
    (settings.talk, settings.escaping) = (true, true);
    let rules = Rules::new(settings)?;
    let mut trainer = Trainer::new(&rules, learn::Settings::DEFAULT, 7);
    let tally = trainer.train(&mut vec![0; rules.table_len()], 5000)?;
    println!("trained {} {} {}", tally.successes, tally.talked, tally.turns);
    Ok(())
}

fn gaze(text: &str) -> Outcome {
    let screen = Screen::new([1024, 768], Screen::DESK.size_mm(), Screen::DESK.distance_mm())?;
    let (mut detector, mut events) = (Detector::new(screen, gaze::Settings::DEFAULT), Vec::new());
    let (mut classifier, mut movements) = (gaze::Classifier::new(screen), Vec::new());
    for line in text.lines() {
        let numbers: Vec<f64> = line.split(',').map_while(|field| field.parse().ok()).collect();
        let Some(ms) = numbers.first() else { continue };
        let point = numbers.get(2).and_then(|&y| screen.point_at(numbers[1], y));
        let sample = Sample::new((ms * 1000.0 + 0.5) as i64, point);
        events.extend(detector.push(sample));
        movements.extend(classifier.push(sample));
    }
    events.extend(detector.flush());
    for fixation in events.into_iter().filter_map(gaze::Event::ended) {
        let (x, y) = screen.pixels_of(fixation.centre);
        println!("{} {} {x:.6} {y:.6}", fixation.start_us, fixation.end_us);
    }
    for it in movements.into_iter().chain(classifier.flush()) {
        let [(x, y), (to_x, to_y)] =
            [it.from, it.to].map(|point| screen.pixels_of(point.unwrap_or_default()));
        print!("{} {} {} {x:.6} {y:.6} ", it.kind.name(), it.start_us, it.end_us);
        println!("{to_x:.6} {to_y:.6} {} {}", it.amplitude_mdeg, it.peak_mdeg_per_s);
    }
    Ok(())
}

fn hanabi() -> Outcome {
    let mut time_us = 0;
    for seed in 0..20 {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
        let mut game = hanabi::Game::new(2, 0, Deck::shuffled(&mut rng))?;
        let [mut person, mut agent] = [AgentKind::Outer, AgentKind::Tacit].map(BuiltIn::new);
        let mut reader = Reader::new(Screen::DESK, Trust::FRESH);
        reader.use_standard_layout();
        person.start(&game.view(0));
        agent.start(&game.view(1));
        reader.start(&game.view(1));
        while !game.table().is_over() {
            let (decision, change, remark) = if game.table().current() == 0 {
                for tick in 0..300 {
                    let index = game.table().turn() % 5 + if tick < 200 { 0 } else { 10 };
                    let place = Place::from_index(index).ok_or("no such place")?;
                    reader.push(Sample::seen(time_us, place.standard_rect().centre()));
                    time_us += 10_000;
                }
                (person.act(&game.view(0), &mut rng), None, None)
            } else {
                let (decision, change) = reader.act(&mut agent, &game.view(1), &mut rng);
                (decision, change, reader.remark(decision.action))
            };
            let event = game.apply(decision.action)?;
            person.observe(&game.view(0), &event);
            reader.inform(&mut agent, &game.view(1), &event);
            let (kind, value) = match decision.action {
                Move::Play(slot) => (0, slot),
                Move::Discard(slot) => (1, slot),
                Move::Clue { clue: Clue::Suit(suit), .. } => (2, suit.index()),
                Move::Clue { clue: Clue::Rank(rank), .. } => (3, rank),
            };
            let remark = remark.map(|remark| remark.to_string()).unwrap_or_default();
            let changed = u8::from(change.is_some());
            println!("{kind} {value} changed={changed} {}|{remark}", decision.reason);
        }
        println!("score {}", game.table().score(Scoring::Keep));
    }
    Ok(())
}

fn town(bytes: &[u8]) -> Outcome {
    let (stored, spare) = (Stored::open(bytes)?, Capacity::default());
    let mut memory = vec![0u64; stored.memory_len(spare)? / 8];
    let mut town = stored.load(spare, bytemuck::cast_slice_mut(&mut memory))?;
    let mut facts = Vec::new();
    for second in 0..7 * 4320 {
        let citizen = CitizenId(second / 4320);
        let threat = Fact::Threat { citizen, level: 30, impressive: false };
        match second % 4320 {
            2000 => facts.extend([Fact::Weather(Weather::Rainy), threat]),
            2300 => facts.extend([Fact::Weather(Weather::Pleasant), Fact::Safe { citizen }]),
            _ => {}
        }
        if second == 15_000 {
            let mut saved = vec![0; town.save_len(&())];
            town.save(&(), &mut saved)?;
            town = Stored::open(&saved)?.load(spare, bytemuck::cast_slice_mut(&mut memory))?;
        }
        facts.drain(..).try_for_each(|fact| town.tell(fact))?;
        town.advance(1_000_000);
        while let Some(it) = town.poll() {
            let (at, gesture) =
                (it.position.unwrap_or_default(), it.gesture.map_or(0, |it| it as u8));
            let (citizen, order, activity) = (it.citizen, it.order as u8, it.activity.0);
            println!("{second} {} {order} {activity} {} {} {gesture}", citizen.0, at.x, at.y);
            if matches!(it.order, Order::GoTo | Order::Flee) {
                facts.push(Fact::Arrived { citizen });
            }
        }
    }
    Ok(())
}
