//! The building table, out to a spreadsheet and back.

use campus_roam::{
    campus::HeightSource,
    formats::{
        style::RoofShape,
        table::{self, BuildingRow, Correction},
    },
    io,
};

use super::*;
use crate::support::open;

fn read(text: impl AsRef<[u8]>) -> table::CorrectionTable {
    table::read("t.csv", text.as_ref()).unwrap()
}

/// `table`, with one cell of a building's row changed.
fn edited(table: &[u8], id: &str, column: &str, value: &str) -> Vec<u8> {
    let rows: Vec<_> =
        csv::ReaderBuilder::new().has_headers(false).from_reader(table).into_records().flatten().collect();
    let column = rows[0].iter().position(|heading| heading == column).unwrap();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in &rows {
        writer
            .write_record(
                row.iter().enumerate().map(|(i, cell)| if i == column && &row[0] == id { value } else { cell }),
            )
            .unwrap();
    }
    writer.into_inner().unwrap()
}

#[test]
fn an_untouched_table_corrects_nothing_more_and_lists_the_most_prominent_first() {
    let scene = open("demo", &[]);
    let written = io::table::write(&scene).unwrap();
    let table::CorrectionTable { corrections, warnings } = read(&written);
    assert!(corrections.len() == scene.corrections.len() && warnings.is_empty(), "{warnings:?}");
    assert!(corrections.iter().all(|row| scene.corrections.contains(row)));
    let prominence =
        |id: &str| scene.campus.buildings.iter().find(|building| building.id == id).map(|it| it.prominence);
    let order: Vec<f32> =
        csv::Reader::from_reader(&*written).records().filter_map(|row| prominence(&row.unwrap()[0])).collect();
    assert!(order.len() == scene.campus.buildings.len() && order.is_sorted_by(|a, b| a >= b));
}

#[test]
fn only_the_edited_cell_is_a_correction_and_it_survives_another_export() {
    let folder = folder_with(&format!("corrections = \"b.csv\"\n{SCENE}"));
    put(&folder, "b.csv", "id,name\nway/99,Gone Hall\n");
    let exported = io::table::write(&open(folder.path(), &[])).unwrap();
    put(&folder, "b.csv", edited(&exported, "way/2", "height", "100 ft"));
    for _ in 0..2 {
        let scene = open(folder.path(), &[]);
        let expected = [
            Correction { id: "way/2".into(), height: Some(30.48), ..Default::default() },
            Correction { id: "way/99".into(), name: Some("Gone Hall".into()), ..Default::default() },
        ];
        assert_eq!(*scene.corrections, expected);
        for building in scene.campus.buildings.iter() {
            assert_eq!(building.height_source == HeightSource::Corrected, building.id == "way/2");
        }
        put(&folder, "b.csv", io::table::write(&scene).unwrap());
    }
}

#[test]
fn a_number_that_the_spreadsheet_respelled_is_not_a_change() {
    assert_eq!(read("id;height;exported height\nway/1;12,50;12.5\n").corrections, []);
}

#[test]
fn no_cell_runs_as_a_formula_and_each_reads_back_as_written() {
    for text in ["=1+1", "+1", "-x", "@SUM(A1)", "'=quoted", "'t Hof", "a;=b", "a\t=b", "\"A\", B\nC", "＝1"] {
        let values = Correction { id: "-5".into(), description: Some(text.into()), ..Default::default() };
        let written = table::write(&[BuildingRow {
            current: values.clone(),
            corrected: values.clone(),
            ..BuildingRow::default()
        }])
        .unwrap();
        for separator in *b",;\t" {
            let reader = csv::ReaderBuilder::new().delimiter(separator).flexible(true).from_reader(&*written);
            assert!(
                reader
                    .into_records()
                    .flatten()
                    .all(|row| row.iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])))
            );
        }
        assert_eq!(read(written).corrections, [values]);
    }
}

#[test]
fn a_name_that_wraps_in_its_cell_is_one_line() {
    assert_eq!(read("id,name\nway/1,\"Old\nHall\"\n").corrections[0].name.as_deref(), Some("Old Hall"));
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = "id,name,height,floors,roof\nway/1,\"Zoë, West\",12.5,3,half-hipped\n";
    let expected = read(clean);
    let row = &expected.corrections[0];
    assert_eq!(
        (row.name.as_deref(), row.height, row.floors, row.roof),
        (Some("Zoë, West"), Some(12.5), Some(3), Some(RoofShape::HalfHipped))
    );
    let tabs = "id\tname\theight\tfloors\troof\r\nway/1\tZoë, West\t12.5\t3\thalf_hipped\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), expected);
    for saved in [
        tabs,
        &format!("\u{feff}{clean}"),
        &format!("{clean}Total,,12.5,3,\nGrand Total:,,2500,600,\n"),
        &clean.replace('\n', "\r"),
        &clean.replace(" West", "\u{a0}West\0"),
        "sep=;\nID;Name;HEIGHT;Floors;Roof\nway/1;Zoë, West;12,5;3,0;Half hipped",
        "Buildings, by id;;\n;;\n\n;Roof; Height (m) ;Levels;id;name;notes\n;;;\n;half-hipped;12,5;3; way/1 ;Zoë, West;ask\n\n",
    ] {
        assert_eq!(read(saved), expected, "{saved}");
    }
    assert_eq!(read("id,height (ft)\nway/1,100\n").corrections[0].height, Some(30.48));
}

#[test]
fn nonsense_is_reported_by_line_and_the_rest_of_the_row_counts() {
    let table = read("id,name,height,roof,flors\n\nway/1,Kept,tall,gabeld,2\n,Nobody,,,\n");
    assert_eq!(table.corrections, [Correction { id: "way/1".into(), name: Some("Kept".into()), ..Default::default() }]);
    let said = ["t.csv:1: the column `flors`", "t.csv:3: `tall`", "`gabled`?", "t.csv:4: this row has no id"];
    assert_mentions(&table.warnings.join("\n"), &said);
}

#[test]
fn an_ambiguous_table_is_refused_with_its_line() {
    for (text, said) in [
        ("id,height\nway/1,12,5\n", "t.csv:2: this row has more cells"),
        ("id,height\nway/1,12\nway/1,13\n", "t.csv:3: way/1 is also on line 2"),
        ("id,name\nway/1,\"Open\nway/2,Lost\n", "t.csv:2: a quotation mark"),
        ("id,height,Height\n", "t.csv:1: there are two columns"),
        ("way/1,12\n", "no header row"),
    ] {
        assert_mentions(&table::read("t.csv", text.as_bytes()).unwrap_err().to_string(), &[said]);
    }
}
