use super::{error::ImportError, *};

/// Each column as `name|unit|cells`.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let table = Imported::read(bytes.as_ref(), None).unwrap().table;
    let cell = |cell: &Option<f64>| cell.map_or("_".to_owned(), |value| value.to_string());
    let cells = |cells: &[Option<f64>]| cells.iter().map(cell).collect::<Vec<_>>().join(" ");
    table.columns.iter().map(|it| format!("{}|{}|{}", it.name, it.unit, cells(&it.cells))).collect()
}

fn refusal(text: &str) -> ImportError {
    Imported::read(text.as_bytes(), None).unwrap_err()
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    for text in [
        "L (m),T (s)\n0.5,1.42\n1,2.01\n-1.25,0.002\n",
        "\u{feff}Lab 3, group 2;\r\n\r\nL [m];T [s];\r\n0,5;1,42;\r\n;;\r\n1;2,01;\r\n−1,25;2E-3;\r\n",
        "sep=;\nmass;0,5\nL, m;T, s\n0,5;1,42\n1;2,01\nL, m;T, s\n-1,25;0,002\nMean;1,1\n",
        "L/m\tT / s\r0.5\t1.42\r1\t2.01\r-1.25\t.002",
        "\"L\",\"T\"\n\"m\",\"s\"\n\"0,5\",\"1,42\"\n\"1\",\"2,01\"\n\"-1,25\",\"0,002\"\n",
        "L(m)   T(s)\n 0.5  1.42\n 1    2.01\n-1.25 0.002\n",
    ] {
        assert_eq!(read(text), ["L|m|0.5 1 -1.25", "T|s|1.42 2.01 0.002"], "{text}");
    }
}

#[test]
fn russian_is_read_in_each_encoding() {
    let text = "Опыт\nДлина, м;Период, с\n0,5;1,42\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<u8>>();
    let windows = b"\xce\xef\xfb\xf2\n\xc4\xeb\xe8\xed\xe0, \xec;\xcf\xe5\xf0\xe8\xee\xe4, \xf1\n0,5;1,42\n".to_vec();
    for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows] {
        assert_eq!(read(bytes), ["Длина|м|0.5", "Период|с|1.42"]);
    }
}

#[test]
fn the_files_of_tracker_and_phyphox_are_read() {
    let tracker =
        "#multi:\n\tball\t\tcart\nt\tx\tvx\tx\n0,000E0\t1,250E0\t\t2\n3,333E-2\t1,300E0\t1,5\t3\n6,667E-2\t1,4\t2\t4\n";
    assert_eq!(read(tracker), ["t||0 0.03333 0.06667", "x||1.25 1.3 1.4", "vx||_ 1.5 2", "x_2||2 3 4"]);
    let phyphox = "\"Time (s)\",\"Acceleration x (m/s^2)\"\n0.000000000E0,-1.2E-1\n2.000000000E-3,NaN\n4E-3,1\n";
    assert_eq!(read(phyphox), ["Time|s|0 0.002 0.004", "Acceleration x|m/s^2|-0.12 _ 1"]);
    assert_eq!(read("1,2\n3,4.5\n"), ["c1||1 3", "c2||2 4.5"]);
    assert_eq!(read("period(bob.x);n\n1 234,5;1\n"), ["period(bob.x)||1234.5", "n||1"]);
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    let ambiguous = |line, cell: &str| ImportError::AmbiguousNumber { line, cell: cell.to_owned() };
    assert_eq!(refusal("x\ty\n\n1\t1,250\n2\t2,500\n"), ambiguous(3, "1,250"));
    assert_eq!(refusal("x;y\n0,5;1.250\n1,5;2.500\n"), ambiguous(2, "1.250"));
    assert!(matches!(refusal("T\n1,42\n2,01\n"), ImportError::OneColumnOrTwo { line: 2, .. }));
    assert!(matches!(refusal("L,T\n0,5,1,42\n1,2,01\n"), ImportError::LongRow { line: 2, cells: 4, headings: 2 }));
    assert_eq!(refusal("x,y\n1,2\n2,3\n\nu,v\n3,4\n"), ImportError::SecondTable { line: 5 });
    assert_eq!([refusal("PK\u{3}\u{4}\0\0"), refusal("a,b\nc,d\n")], [ImportError::NotText, ImportError::NoNumbers]);
    assert_eq!(refusal("\u{feff}\r\n"), ImportError::Empty);
    let told =
        |text: &str, sign| Imported::read(text.as_bytes(), Some(sign)).unwrap().table.columns.pop().unwrap().cells[0];
    assert_eq!(told("x\ty\n1\t1,250\n", DecimalSign::Comma), Some(1.25));
    assert_eq!(told("x\ty\n1\t1,250\n", DecimalSign::Point), Some(1250.0));
    assert_eq!(told("T\n1,42\n", DecimalSign::Comma), Some(1.42));
}

#[test]
fn what_is_left_out_is_named() {
    let imported = Imported::read(b"who,x,y\nAnn,1,2\nBo,2,about 3\nCy,3,4\nmeasured twice\n", None).unwrap();
    assert_eq!(imported.wordy[0].0, "who");
    let warnings = crate::text::Text::list(imported.warnings).to_string();
    assert!(warnings.contains("`about 3` on line 3") && warnings.contains("Line 5"), "{warnings}");
}

#[test]
fn a_unit_has_its_size_in_any_spelling() {
    let sizes =
        [("см", "m"), ("ms", "s"), ("m/s^2", "m/s²"), ("м/с", "m/s"), ("kg", "m")].map(|(it, si)| size_in(it, si));
    assert_eq!(sizes, [Some(0.01), Some(0.001), Some(1.0), Some(1.0), None]);
}
