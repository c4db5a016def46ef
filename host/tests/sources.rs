//! Each driver through its real transport, against a stand-in tracker. HID is tested in its module.
#![cfg(unix)]

mod stand_ins;

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use stand_ins::{GazepointServer, PATIENCE, SerialSocket, TobiiLibrary, gazepoint_record};
use tacit_host::source::{
    Device, Event, Problem, ProblemKind, Purpose, Settings, Source, discover,
};
use tacit_host::tacit_core::gaze::{Point, Sample};

struct Consumer(Source);

impl Consumer {
    fn open(name: &str) -> Self {
        Self::with(name, &Settings::default())
    }

    fn with(name: &str, settings: &Settings) -> Self {
        Self(Source::open(name, Purpose::Live, settings).unwrap())
    }

    fn until<T>(&mut self, wanted: impl Fn(&Event) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let event = self.0.receive(deadline - Instant::now()).expect("the event never came");
            match wanted(&event) {
                Some(found) => return found,
                None => assert!(Instant::now() < deadline, "still {event:?}"),
            }
        }
    }

    fn sample(&mut self) -> Sample {
        self.until(|event| if let Event::Sample(sample) = event { Some(*sample) } else { None })
    }

    fn connected(&mut self) -> Device {
        self.until(|event| if let Event::Connected(it) = event { Some(it.clone()) } else { None })
    }

    fn waiting(&mut self, kind: ProblemKind) -> Problem {
        self.until(|event| match event {
            Event::Waiting(problem) if problem.kind() == kind => Some(problem.clone()),
            _ => None,
        })
    }

    fn notice(&mut self) -> Problem {
        self.until(|event| if let Event::Notice(it) = event { Some(it.clone()) } else { None })
    }

    fn failure(&mut self) -> Problem {
        self.until(|event| if let Event::Failed(it) = event { Some(it.clone()) } else { None })
    }

    /// Receives nothing until this many samples have been read.
    fn wait_until_read(&self, samples: u64) {
        let deadline = Instant::now() + PATIENCE;
        while self.0.counts().samples < samples {
            assert!(Instant::now() < deadline, "the reader waited for the consumer");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

fn at(x: f64, y: f64) -> Option<Point> {
    Point::from_fractions(x, y)
}

/// A short queue, and this library for either Tobii back end.
fn settings(library: Option<&TobiiLibrary>) -> Settings {
    let mut settings = Settings::default();
    settings.queue_samples = 50;
    settings.tobii_library = library.map(|stand_in| stand_in.library.clone());
    settings.stream_engine_library = settings.tobii_library.clone();
    settings
}

#[test]
fn a_serial_tracker_may_come_late_stall_leave_and_return() {
    let socket = SerialSocket::new();
    let mut source = Consumer::open(&socket.source(",baud=9600,size=200x100"));
    source.waiting(ProblemKind::NotFound);
    let mut cable = socket.plug();
    cable.send(b"00,75\n# ready\r\nG,5000,50,75\r\n\xfe\x00G,9G,5010,,\nG,5020,100,25\n");
    assert_eq!(source.connected().name, "serial tracker");
    let [first, blink, last] = [(); 3].map(|()| source.sample());
    assert_eq!(first.point, at(0.25, 0.75));
    assert_eq!(blink, Sample::lost(first.time_us + 10_000));
    assert_eq!((last.point, source.0.counts().garbled), (at(0.5, 0.25), 1));
    source.waiting(ProblemKind::Silent);
    drop(cable);
    source.waiting(ProblemKind::Lost);
    let mut cable = socket.plug();
    cable.send("G,0,0,0\n");
    source.connected();
    assert!(source.sample().time_us > last.time_us + 2_000_000, "the absence is a gap in time");
}

#[test]
fn a_wrong_baud_rate_a_wrong_scale_and_an_endless_line_each_have_their_message() {
    let socket = SerialSocket::new();
    let (mut cable, mut source) = (socket.plug(), Consumer::open(&socket.source("")));
    cable.send([0x80, 0xF8, 0x00, 0x78].repeat(20));
    assert!(source.waiting(ProblemKind::Garbled).remedy().contains("baud rate"));
    cable.send(vec![b'x'; 100_000]);
    assert!(source.notice().message().contains("limit of 8192 bytes"));
    cable.send("\nG,1,960,540\n");
    assert!(source.waiting(ProblemKind::Garbled).remedy().contains("size="));
    cable.send("G,2,0.5,0.5\n");
    assert_eq!(source.sample().point, at(0.5, 0.5));
}

#[test]
fn an_iscan_is_started_read_through_noise_and_stopped() {
    let socket = SerialSocket::new();
    let mut cable = socket.plug();
    let mut source = Consumer::open(&socket.source(",protocol=iscan,x=2,y=3,start=132,stop=136"));
    assert_eq!(cable.next_byte(), 132);
    let frame = |x: u16, y: u16| [0x4444, 77, x, y].map(u16::to_le_bytes).concat();
    cable.send([frame(1280, 3840).repeat(4), b"\x01D\x02".into(), frame(0, 0).repeat(8)].concat());
    let first = source.sample();
    assert_eq!(first.point, at(0.25, 0.75));
    let mut points = std::iter::repeat_with(|| source.sample().point);
    assert_eq!(points.find(|point| *point != first.point), Some(None));
    assert_eq!(cable.next_byte(), 132, "a silent tracker is asked again");
    drop(source);
    while cable.next_byte() != 136 {}
}

#[test]
fn gazepoint_is_read_through_garbage_a_restart_and_a_dead_connection() {
    let server = GazepointServer::new();
    let mut source = Consumer::open(&server.source());
    let (mut client, asked) = server.accept();
    assert!(asked.contains(&"ENABLE_SEND_POG_BEST".into()));
    let noise = format!("\u{0}<REC BPOGV=\r\n{}\r\n<ACK ID=\"USER_DATA\" />\r\n", "x".repeat(9000));
    let text = gazepoint_record(12.5, 0.25, true) + &noise + &gazepoint_record(12.51, 0.25, false);
    text.as_bytes().chunks(7).for_each(|piece| client.write_all(piece).unwrap());
    let device = source.connected();
    assert_eq!((device.screen_px, device.rate_hz), (Some([1600, 900]), Some(150.0)));
    let first = source.sample();
    assert_eq!(first.point, at(0.25, 0.75));
    assert!(source.notice().message().contains("limit of 8192 bytes"));
    assert_eq!(source.sample(), Sample::lost(first.time_us + 10_000));
    assert_eq!(source.0.counts().garbled, 2);

    drop(client);
    source.waiting(ProblemKind::Lost);
    let _dead = server.accept();
    source.waiting(ProblemKind::Silent);
    let (mut client, _) = server.accept();
    client.write_all(gazepoint_record(0.0, 0.5, true).as_bytes()).unwrap();
    assert!(source.sample().time_us > first.time_us + 6_000_000);
    drop(source);
    let mut farewell = String::new();
    client.read_to_string(&mut farewell).unwrap();
    assert_eq!(farewell, "<SET ID=\"ENABLE_SEND_DATA\" STATE=\"0\" />\r\n");
}

#[test]
fn a_slow_consumer_gets_the_newest_samples_and_a_count_of_the_rest() {
    let (server, socket) = (GazepointServer::new(), SerialSocket::new());
    let mut cable = socket.plug();
    let sources =
        [server.source(), socket.source("")].map(|name| Consumer::with(&name, &settings(None)));
    let (mut client, _) = server.accept();
    for x in (0..1000).map(|tick| f64::from(tick) / 1000.0) {
        client.write_all(gazepoint_record(x, x, true).as_bytes()).unwrap();
        cable.send(format!("G,{},{x},0.75\n", x * 1000.0));
    }
    for mut source in sources {
        source.wait_until_read(1000);
        assert_eq!(source.0.counts().dropped, 950);
        source.connected();
        assert_eq!(source.sample().point, at(0.95, 0.75));
    }
}

fn survives_everything(name: &str, library: &TobiiLibrary) -> Device {
    library.enter("unplugged");
    let mut source = Consumer::with(name, &settings(Some(library)));
    source.waiting(ProblemKind::NotFound);
    library.leave("unplugged");
    let device = source.connected();
    let first = source.sample();
    assert!([at(0.25, 0.5), at(0.75, 0.5)].contains(&first.point));
    source.wait_until_read(source.0.counts().samples + 60);
    assert!(source.0.counts().dropped >= 10);
    for (state, kind) in [("unplugged", ProblemKind::Lost), ("stalled", ProblemKind::Silent)] {
        library.enter(state);
        source.waiting(kind);
        library.leave(state);
        assert_eq!(source.connected(), device);
        assert!(source.sample().time_us > first.time_us);
    }
    library.enter("garbage");
    source.until(|event| {
        matches!(event, Event::Sample(sample) if sample.point.is_none()).then_some(())
    });
    device
}

#[test]
fn a_pro_sdk_tracker_may_come_late_leave_stall_and_send_garbage() {
    std::thread::scope(|threads| {
        for major in [1, 2] {
            threads.spawn(move || {
                let device = survives_everything("tobii", &TobiiLibrary::pro_sdk(major));
                assert_eq!((device.screen_mm, device.rate_hz), (Some([528, 297]), Some(250.0)));
            });
        }
    });
}

#[test]
fn a_tobii_trackers_faults_and_lost_samples_are_passed_on() {
    let library = TobiiLibrary::pro_sdk(2);
    let mut source = Consumer::with("tobii", &settings(Some(&library)));
    source.connected();
    library.enter("faulty");
    for (kind, words) in [
        ("fault", "a fault: camera,illuminator"),
        ("fault", "a warning: too hot"),
        ("overflow", "lost samples"),
    ] {
        let notice = source.notice();
        assert!(notice.kind().name() == kind && notice.message().contains(words), "{notice}");
    }
}

#[test]
fn a_tobii_licence_refusal_stops_the_source_and_a_licence_file_lifts_it() {
    let library = TobiiLibrary::pro_sdk(2);
    library.enter("unlicensed");
    let mut settings = settings(Some(&library));
    assert!(Consumer::with("tobii", &settings).failure().remedy().contains("--tobii-licence"));
    let file = library.folder().join("licence");
    settings.tobii_licence = Some(file.clone());
    std::fs::write(&file, "old").unwrap();
    assert!(Consumer::with("tobii", &settings).failure().message().contains("expired"));
    std::fs::write(&file, "good").unwrap();
    let mut source = Consumer::with("tobii", &settings);
    source.connected();
    library.enter("new-screen");
    assert_eq!(source.connected().screen_mm, Some([600, 297]));
}

#[test]
#[cfg(feature = "stream-engine")]
fn a_stream_engine_tracker_may_come_late_leave_stall_and_send_garbage() {
    std::thread::scope(|threads| {
        for major in [3, 4] {
            threads.spawn(move || {
                survives_everything("stream-engine", &TobiiLibrary::stream_engine(major))
            });
        }
    });
}

#[test]
#[cfg(feature = "stream-engine")]
fn stream_engines_gaze_is_for_live_use_unless_the_user_states_otherwise() {
    let library = TobiiLibrary::stream_engine(4);
    let mut settings = settings(Some(&library));
    for purpose in [Purpose::Store, Purpose::PassOn] {
        let refusal = Source::open("stream-engine", purpose, &settings).unwrap_err();
        assert_eq!(refusal.kind(), ProblemKind::Licence);
    }
    assert!(library.calls().is_empty());
    Consumer::with("stream-engine", &settings).sample();
    settings.analytical_licence = true;
    Consumer(Source::open("stream-engine", Purpose::Store, &settings).unwrap()).sample();
    let told: Vec<_> = library.calls().into_iter().filter(|call| call.contains("ti")).collect();
    assert_eq!(told, ["interactive", "analytical"]);
}

#[test]
fn a_file_is_played_whole_at_its_speed_and_waits_for_a_slow_consumer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a,b.csv");
    let rows = (0..400).map(|tick| format!("{},0.25,0.75,{}\n", tick % 200 * 10, tick / 200));
    let head = "# tacit-gaze version=1\nt_ms,x_norm,y_norm,recording\n";
    std::fs::write(&path, head.to_string() + &rows.collect::<String>()).unwrap();
    for (speed, at_least) in [("max", 0), ("10", 490)] {
        let started = Instant::now();
        let mut source =
            Consumer::with(&format!("file:{},speed={speed}", path.display()), &settings(None));
        source.wait_until_read(50);
        for first_us in [0, 2_990_000] {
            source.connected();
            for tick in 0..200 {
                assert_eq!(source.sample(), Sample::new(first_us + tick * 10_000, at(0.25, 0.75)));
            }
        }
        source.until(|event| (*event == Event::Ended).then_some(()));
        assert_eq!(source.0.receive(Duration::MAX), Some(Event::Ended));
        assert!(started.elapsed() >= Duration::from_millis(at_least));
    }
}

#[test]
fn discovery_lists_what_answers_and_says_why_the_rest_does_not() {
    let (library, server, socket) =
        (TobiiLibrary::pro_sdk(1), GazepointServer::new(), SerialSocket::new());
    let names = ["tobii".into(), server.source(), socket.source("")];
    let answering = std::thread::spawn(move || server.accept().1);
    let found = discover(&names, &settings(Some(&library)));
    let serials: Vec<_> = found.devices.iter().flat_map(|it| it.serial_number.as_deref()).collect();
    assert_eq!(serials, ["STAND-IN-1", "STAND-IN-3"]);
    let [(name, problem)] = &found.notes[..] else { panic!("{found:?}") };
    assert_eq!((name, problem.kind()), (&names[2], ProblemKind::NotFound));
    assert!(answering.join().unwrap().iter().all(|id| !id.starts_with("ENABLE")));
    assert_eq!(library.calls(), ["search", "free list"]);
}

#[test]
fn a_wrong_name_is_refused_at_once() {
    let options =
        ["baud=0", "baud=1e99", "9600", "size=0x1", "size=nanx1", "words=3", "protocol=x"];
    let serial = options.map(|option| SerialSocket::new().source(&format!(",{option}")));
    let others =
        ["", "webcam", "auto:1", "file:", "file:a,speed=0", "file:a,speed=nan", "file:a,x=1"];
    for name in serial.iter().map(String::as_str).chain(others) {
        let problem = Source::open(name, Purpose::Live, &Settings::default()).unwrap_err();
        assert_eq!(problem.kind(), ProblemKind::BadName, "{name}");
    }
}
