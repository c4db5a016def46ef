//! Live streams from simulated trackers: an hour at 1200 Hz, and the delay that a source adds.

#[cfg(unix)]
#[path = "../tests/stand_ins/mod.rs"]
mod stand_ins;
#[cfg(unix)]
#[path = "../../core/tests/support/timing.rs"]
mod timing;

#[cfg(unix)]
fn main() -> std::process::ExitCode {
    bench::main()
}

#[cfg(not(unix))]
fn main() {
    eprintln!("left out: the stream benchmark needs a pseudo-terminal");
}

#[cfg(unix)]
mod bench {
    use std::alloc::System;
    use std::io::{Read, Write};
    use std::net::TcpStream;
    use std::process::ExitCode;
    use std::time::{Duration, Instant};

    use cpu_time::ProcessTime;
    use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
    use tacit_host::source::{Event, Purpose, Settings, Source};
    use tacit_host::tacit_core::gaze::{self, Detector, Sample, Screen};

    use super::stand_ins::{GazepointServer, PATIENCE, SerialSocket, gazepoint_record};

    #[global_allocator]
    static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

    const RATE_HZ: u32 = 1200;
    const HOUR: u32 = 3600 * RATE_HZ;
    /// How many times faster than real time the hour is sent. It never waits for the consumer.
    const HASTE: u32 = 120;
    const TIMED_SAMPLES: u32 = 10 * RATE_HZ;

    type Encode = fn(u32) -> String;

    /// The simulated eyes move every quarter of a second.
    fn x(tick: u32) -> f64 {
        [0.25, 0.75][(tick / (RATE_HZ / 4) % 2) as usize]
    }

    fn seconds(tick: u32) -> f64 {
        f64::from(tick) / f64::from(RATE_HZ)
    }

    fn record(tick: u32) -> String {
        gazepoint_record(seconds(tick), x(tick), true)
    }

    fn line(tick: u32) -> String {
        format!("G,{:.3},{},0.75\n", seconds(tick) * 1e3, x(tick))
    }

    fn open(name: &str) -> Source {
        Source::open(name, Purpose::Live, &Settings::default()).unwrap()
    }

    fn next_sample(source: &mut Source) -> Sample {
        loop {
            if let Event::Sample(sample) = source.receive(PATIENCE).expect("samples were lost") {
                return sample;
            }
        }
    }

    fn heap_bytes() -> usize {
        let stats = HEAP.stats();
        stats.bytes_allocated - stats.bytes_deallocated
    }

    fn sleep_until(start: Instant, seconds: f64) {
        std::thread::sleep(start + Duration::from_secs_f64(seconds) - Instant::now());
    }

    /// Returns whether every sample came, in order.
    fn hour(
        name: &str,
        mut source: Source,
        mut tracker: impl Write + Send,
        encode: Encode,
    ) -> bool {
        let (cpu, before) = (ProcessTime::now(), heap_bytes());
        let mut detector = Detector::new(Screen::DESK, gaze::Settings::default());
        let (mut received, mut wrong, mut fixations, mut heap) = (0, 0, 0, [0; 6]);
        let sender_cpu = std::thread::scope(|threads| {
            let sender = threads.spawn(|| {
                let (cpu, start) = (crate::timing::now(), Instant::now());
                for first in (0..HOUR).step_by(HASTE as usize) {
                    let due = seconds(first) / f64::from(HASTE);
                    sleep_until(start, due);
                    let burst: String = (first..first + HASTE).map(encode).collect();
                    tracker.write_all(burst.as_bytes()).unwrap();
                }
                crate::timing::now() - cpu
            });
            let mut origin_us = None;
            while u64::from(received) + source.counts().dropped < u64::from(HOUR) {
                let sample = next_sample(&mut source);
                let since_us = sample.time_us - *origin_us.get_or_insert(sample.time_us);
                let on_time = (since_us as f64 - seconds(received) * 1e6).abs() <= 10.0;
                let in_place = sample.point == gaze::Point::from_fractions(x(received), 0.75);
                wrong += u32::from(!(on_time && in_place));
                fixations += detector.push(sample).filter_map(gaze::Event::ended).count();
                let peak = &mut heap[(received / (HOUR / 6)) as usize];
                *peak = heap_bytes().saturating_sub(before).max(*peak);
                received += 1;
            }
            sender.join().unwrap()
        });
        fixations += detector.flush().filter_map(gaze::Event::ended).count();
        let cost = cpu.elapsed().saturating_sub(sender_cpu).as_secs_f64() * 1e6 / f64::from(HOUR);
        println!("{name}: {received} of {HOUR} samples, {wrong} wrong, {fixations} fixations");
        println!("  CPU to read and detect: {cost:.2} µs a sample");
        println!("  peak heap in each ten minutes, KiB: {:?}", heap.map(|bytes| bytes / 1024));
        received == HOUR && wrong == 0
    }

    fn arrivals(mut wait: impl FnMut()) -> Vec<Instant> {
        let arrival = |_| {
            wait();
            Instant::now()
        };
        (0..TIMED_SAMPLES).map(arrival).collect()
    }

    /// Times each sample from just before it is written until the consumer has it. The baseline
    /// is a bare blocking read of the same transport, sent to in turn with the source.
    fn delay<W: Write>(
        name: &str,
        mut source: Source,
        mut bare: impl Read + Send,
        mut trackers: [W; 2],
        encode: Encode,
    ) {
        let (mut sent, start) = ([Vec::new(), Vec::new()], Instant::now());
        let arrived = std::thread::scope(|threads| {
            let mut ticks = 0..;
            let read_one = move || {
                bare.read_exact(&mut vec![0; encode(ticks.next().unwrap()).len()]).unwrap();
            };
            let consumers = [
                threads.spawn(|| arrivals(|| _ = next_sample(&mut source))),
                threads.spawn(|| arrivals(read_one)),
            ];
            for tick in 0..TIMED_SAMPLES {
                let bytes = encode(tick);
                for side in 0..2 {
                    sleep_until(start, seconds(2 * tick + side as u32) / 2.0);
                    sent[side].push(Instant::now());
                    trackers[side].write_all(bytes.as_bytes()).unwrap();
                }
            }
            consumers.map(|consumer| consumer.join().unwrap())
        });
        for (side, label) in ["source", "bare read"].into_iter().enumerate() {
            let mut delays: Vec<_> =
                arrived[side].iter().zip(&sent[side]).map(|(&to, &from)| to - from).collect();
            delays.sort();
            let [median, p99] =
                [50, 99].map(|percent| delays[delays.len() * percent / 100].as_micros());
            println!("{name}, {label}: median {median} µs, 99th percentile {p99} µs");
        }
    }

    pub fn main() -> ExitCode {
        let wanted = |part: &str| {
            std::env::args().any(|arg| arg == part)
                || std::env::args().skip(1).all(|arg| arg.starts_with('-'))
        };
        let (server, socket) = (GazepointServer::new(), SerialSocket::new());
        let mut whole = true;
        if wanted("delay") {
            println!(
                "Delay from a simulated tracker to the consumer, at {RATE_HZ} Hz in real time"
            );
            let source = open(&server.source());
            let tracker = server.accept().0;
            let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
            let other = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
            other.set_nodelay(true).unwrap();
            delay("Gazepoint", source, listener.accept().unwrap().0, [tracker, other], record);

            let (mut cable, (mut other, mut bare)) =
                (socket.plug(), serialport::TTYPort::pair().unwrap());
            serialport::SerialPort::set_timeout(&mut bare, PATIENCE).unwrap();
            delay("serial", open(&socket.source("")), bare, [&mut cable.tracker, &mut other], line);
        }
        if wanted("hour") {
            println!("A simulated hour at {RATE_HZ} Hz, sent at {HASTE} times real time");
            let source = open(&server.source());
            whole &= hour("Gazepoint", source, server.accept().0, record);
            let mut cable = socket.plug();
            whole &= hour("serial", open(&socket.source("")), &mut cable.tracker, line);
        }
        ExitCode::from(u8::from(!whole))
    }
}
