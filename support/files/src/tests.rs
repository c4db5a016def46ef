//! Tables saved in every way read the same, and bad ones are refused by line.

use std::io::{self, Cursor, Read, Write};

use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;

use crate::test_support::seeded;
use crate::*;

/// Hands over one byte at a time, so that every boundary is met.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn table(bytes: impl AsRef<[u8]>) -> Result<(Table, [usize; 2]), TextError> {
    let lines = Lines::from_reader("a.csv", Trickle(Cursor::new(bytes.as_ref().into())))?;
    Table::find(lines, "t_ms and x", |header| Some([header.find(&["t_ms"])?, header.find(&["x"])?]))
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<(f64, Option<f64>)>, TextError> {
    let (mut table, [time, x]) = table(bytes)?;
    let mut rows = Vec::new();
    while let Some(row) = table.next_row()? {
        rows.push((row.required_number(time)?, row.number(x)?));
    }
    Ok(rows)
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let clean = "t_ms,x\n0.5,-1200.25\n2,\n";
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let marked = format!("\u{feff}{clean}");
    let mut ways: Vec<Vec<u8>> = vec![
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        gzip(marked.as_bytes()),
        gzip(&utf16(&marked, u16::to_le_bytes)),
    ];
    ways.extend(
        [
            clean,
            &marked,
            "t_ms,x\r0.5,-1200.25\r2,",
            "t_ms,x\r\r\n0.5,-1200.25\r\n2,NaN\n\n,\n  \n",
            "sep=;\nRun 1, morning\n\nT (ms);X;\n[ms];px\n0,5;-1.200,25;\n2;n/a;\n",
            "X \tT ms\n\u{2212}1 200,25\t5e-1\n# a remark\n\t2\n",
            "```\n\"t_ms\", \"x\",note\n\"0,5\", \"-1,200.25\",\"a,\n\"\"b\"\n2\n```",
            "# t_ms   x\n  0.5  -1200.25\n2 .\n",
            "t_ms,x\n0.5,-1200.25\n\u{feff}t_ms,x\n2,\n",
            "t_ms|x\n0.5|-1200.25\nt_ms|x\n2|\n",
        ]
        .map(Vec::from),
    );
    for saved in ways {
        assert_eq!(
            read(&saved).unwrap(),
            [(0.5, Some(-1200.25)), (2.0, None)],
            "{}",
            String::from_utf8_lossy(&saved)
        );
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    let zipped = gzip("t_ms,x\n1,2\n".repeat(9).as_bytes());
    let faults: [(&[u8], &str); 17] = [
        (b"\x7fELF\0\0\nt_ms,x\n1,2\n", "line 1: the file is binary"),
        (&[b';'; 20_001], "line 1: the limit is 20000 columns"),
        (b"", "a.csv, line 1: the file is empty"),
        (b"1,2\n3,4\n", "line 1: there is no header row"),
        (b"Title\nt_ms,y\n1,2\n", "line 2: the columns are \"t_ms\", \"y\", and no header row has"),
        (b"t_ms,x\r\n\r\n1,left\r\n", "line 3: column \"x\" has \"left\": it is not a number"),
        (b"t_ms,x\n1,inf\n", "line 2: column \"x\" has \"inf\""),
        (b"t_ms,x\n#REF!,1\n", "line 2: column \"t_ms\" has \"#REF!\""),
        (b"t_ms,x\n1,5,2,5\n", "line 2: the row has 4 cells and the header 2"),
        (b"t_ms;x\n998;2.5\n1,000;2.5\n", "line 3: column \"t_ms\" has \"1,000\": its mark could"),
        (b"t_ms;x\n1\n2\n3\n4\n5\n6\n7\n999\n1,000\n", "line 10: column \"t_ms\" has \"1,000\""),
        (b"t_ms;x\n1\n2\n3\n4\n5\n6\n7\n980\n1.020\n", "line 10: column \"t_ms\" has \"1.020\""),
        (b"t_ms,x\n1,\"2\n3,4\n", "line 2: a quotation mark is never closed"),
        (b"t\0_\0m\0s\0,\0x\0", "line 1: it is binary, or UTF-16 with no byte-order mark; save"),
        (b"t_ms,x\n1,\x96120\n", "line 2: column \"x\" has \"\u{fffd}120\": it is not a number"),
        (b"PK\x03\x04....", "workbook"),
        (&zipped[..zipped.len() - 9], "cut or damaged"),
    ];
    for (saved, expected) in faults {
        let message = read(saved).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_windows_export_reads_until_one_of_its_cells_is_used_as_text() {
    let header = &b"T (ms);X (\xb0);Who;Clock [\xb5s]\n"[..];
    let saved = [header, b"1;1\xa0200,5;Ann\n", header, b"2;3;Zo\xeb\n"].concat();
    assert_eq!(read(&saved).unwrap(), [(1.0, Some(1200.5)), (2.0, Some(3.0))]);
    let (mut table, _) = table(&saved).unwrap();
    assert_eq!(table.header().keys()[3], "clockus");
    assert_eq!(table.next_row().unwrap().unwrap().text(2).unwrap(), "Ann");
    let message = table.next_row().unwrap().unwrap().text(2).unwrap_err().to_string();
    assert!(
        message.contains("line 4: column \"Who\"") && message.contains("save the file as UTF-8")
    );
}

#[test]
fn an_endless_line_is_refused_at_the_limit() {
    let mut lines = Lines::from_reader("endless", io::repeat(b'7')).unwrap();
    assert!(lines.advance().unwrap_err().to_string().contains("line 1: the line is longer"));
}

#[test]
fn long_times_are_exact() {
    assert_eq!(parse_scaled(b"1700000000123456789", -3), Some(1_700_000_000_123_457));
    assert_eq!(parse_scaled(b"1,700,000,000,123,456,499", -3), Some(1_700_000_000_123_456));
    assert_eq!(parse_scaled(b"1216.2228304999999", 6), Some(1_216_222_830));
    assert_eq!(parse_scaled(b"-0,0015", 3), Some(-2));
    assert_eq!(parse_scaled(b"5.88E+12", 0), Some(5_880_000_000_000));
    assert_eq!(parse_scaled(b"1e300", 0), None);
    assert_eq!(parse_scaled(b".", 0), None);
}

#[test]
fn a_point_after_whole_numbers_is_a_decimal_point_unless_they_were_nearing_a_thousand() {
    for (whole, next) in [("0", 1.234), ("480", 480.125)] {
        let rows = read(format!("t_ms;x\n{}{next}\n", format!("{whole}\n").repeat(9))).unwrap();
        assert_eq!(rows[9].0, next);
    }
}

#[test]
fn printable_text_has_nothing_that_a_terminal_or_xml_would_act_on() {
    assert_eq!(printable("\x1b[2Jé\n\u{9b}\u{ffff}<"), " [2Jé   <");
}

#[test]
fn a_cell_is_quoted_if_it_could_be_split() {
    let cells = ["door", "=1", "a;b", "=a,\"b\""].map(crate::csv_cell);
    assert_eq!(cells, ["door", "'=1", r#""a;b""#, r#""'=a,""b""""#]);
}

#[test]
fn formulas_stay_text() {
    for formula in ["=1+1", " @SUM(A1)", "-2+3", "+cmd|x", "\tx", "-inf"] {
        assert_eq!(spreadsheet_safe(formula), format!("'{formula}"));
    }
    for plain in ["", "door", "-12.5", "a=b"] {
        assert_eq!(spreadsheet_safe(plain), plain);
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn what_a_csv_writer_wrote_comes_back(
        notes in prop::collection::vec("([a-zé\"][a-z,;\t\" \n]{0,20}[a-z\"])?", 1..8),
        separator in prop::sample::select(&b",;\t|"[..]),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["t_ms", "x", "last"]).unwrap();
        for note in &notes {
            writer.write_record(["1", note, "end"]).unwrap();
        }
        let (mut table, [_, x]) = table(writer.into_inner().unwrap()).unwrap();
        for note in &notes {
            let row = table.next_row().unwrap().unwrap();
            prop_assert_eq!((row.text(x).unwrap(), row.bytes(2)), (note.as_str(), &b"end"[..]));
        }
        prop_assert!(table.next_row().unwrap().is_none());
    }

    #[test]
    fn any_rows_give_finite_numbers_or_an_error_with_a_line(rows in "[-0-9.,;e\"#\r\n −é]{0,60}") {
        match read(format!("t_ms;x\n{rows}")) {
            Ok(rows) => prop_assert!(rows.iter().all(|(t, x)| t.is_finite() && x.is_none_or(f64::is_finite))),
            Err(error) => prop_assert!(error.line >= Some(2)),
        }
    }
}
