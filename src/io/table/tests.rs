use super::*;
use crate::numeric::{parse_exact, to_float};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn open(text: &str) -> Result<TextTable> {
    TextTable::new(&Input::file("t.csv"), text.to_owned())
}

fn spelt(grid: &Grid) -> String {
    let matrix = grid.to_exact();
    let row = |i| matrix.row(i).iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    (0..matrix.rows()).map(row).collect::<Vec<_>>().join("; ")
}

fn matrix(text: &str) -> Result<String> {
    let table = open(text)?;
    Ok(spelt(&table.read(&table.columns(), None)?.points))
}

#[test]
fn saved_forms_give_the_same_numbers() {
    for text in [
        "0.5,-2,3\n1.25,0,1e2\n7,8,1/3",
        "a,b,c\r\n0.5,-2,3\r\n1.25,0,1e2\r\n7,8,1/3\r\n",
        "0.5,-2,3\r1.25,0,1e2\r7,8,1/3\r",
        "Batch 7, second try\n\na,b,c\n0.5, -2, 3\n1.25, 0, 1e2\n\n,,\n7, 8, 1/3\n,,\n",
        "My title\n0.5,-2,3\n1.25,0,1e2\n7,8,1/3",
        "Title,,\nBatch,7,\n,,\na,b,c\ncm,cm,kg\n0.5,-2,3\n1.25,0,1e2\n7,8,1/3",
        "sep=;\na;b;c\n0,5;-2;3\n1,25;0;1e2\n7;8;1/3",
        "0.5;-2;3\n1.250;0;1e2\n7;8;1/3",
        "0,5\t-2\t3\n1,25\t0\t1e2\n7\t8\t1/3",
        "0.5\t\t-2\t3\n1.25\t0\t\t\t1e2\n7\t8\t1/3\t\n",
        "# a b c\n  0.5   -2 3\n1.25\t0  1e2 \n# a remark\n7 8 1/3",
        "\"a\",\"b, or so\",\"c\nd\"\n\"0.5\",\"-2\",\"3\"\n\"1.25\", \"0\",\"1e2\"\n7,8,\"1/3\"",
        "\"0,5\",-2,3\n\"1,25\",0,1e2\n7,8,1/3",
        ",0.5,-2,3,\n,1.25,0,1e2,\n,7,8,1/3,\n",
        ",a,b,,c,\n,0.5,-2,,3,\n,1.25,0,,1e2,\n,7,8,,1/3,\n",
        "0.5\t\t-2\t3\n1.25\t\t0\t1e2\n7\t\t8\t1/3",
        ",a,b,c\n0,0.5,-2,3\n1,1.25,0,1e2\n2,7,8,1/3",
        ",0,1,2\n0,0.5,-2,3\n1,1.25,0,1e2\n2,7,8,1/3",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0.5,-2,3\n\"2\",1.25,0,1e2\n\"3\",7,8,1/3",
        "0.5 -2 3\n# sizes are in \"inch\n1.25 0 1e2\n7 8 1/3",
        "\"An open title\n\n0.5,-2,3\n1.25,0,1e2\n7,8,1/3",
        "% 3 3\n0.5 -2 3 % first row\n%\n1.25 0 1e2 # second, \"or so\n  % 1 2\n7 8 1/3",
        "0.5,-2,3 #first\n1.25,0,1e2, # second\n7,8,1/3\n%\n",
        "\"a\" \"b\" \"c\"\n\"1\" 0.5 -2 3\n\"2\" 1.25 0 1e2\n\"3\" 7 8 1/3",
        "a\tb\tc\n1\t0.5\t-2\t3\n2\t1.25\t0\t1e2\n3\t7\t8\t1/3",
        ",Unnamed: 0,a,b,c\n0,0,0.5,-2,3\n1,1,1.25,0,1e2\n2,2,7,8,1/3",
        "% By \"us\n@RELATION r\n@attribute 1 real\n@attribute 2 real\n@attribute '3' real\n\n@data\n0.5,-2,3\n%\n1.25,0,'1e2'\n7,8,1/3\n",
        "a,b,2020\n.5,\u{2212}2,+3\n1.250000000000000000e+00,0.0e0,100.\n7,8,1/3",
    ] {
        assert_eq!(matrix(text).as_deref(), Ok("1/2 -2 3; 5/4 0 100; 7 8 1/3"), "{text:?}");
    }
}

#[test]
fn every_column_that_is_left_out_is_mentioned() {
    for (text, mentioned) in [
        ("a,b\n1,2\n3,4", ""),
        (" 1  2 \n 3  4 ", ""),
        ("1,2,\n3,4", ""),
        ("1,2,\n3,4,", "column 3 is empty"),
        (",1,2\n,3,4", "column 1 is empty"),
        ("1\t\t2\n3\t\t4", "column 2 is empty"),
        ("a;;b;;\n1;;2;;\n3;;4;;", "column 2 is empty"),
        (",a,b\n0,1,2\n1,3,4", "column 1 has no name and counts the rows"),
    ] {
        let omissions = open(text)
            .unwrap()
            .omissions()
            .iter()
            .map(|remark| remark.reason.to_string())
            .collect::<String>();
        assert_eq!(omissions.split(", and").next(), Some(mentioned), "{text:?}");
        assert_eq!(matrix(text).as_deref(), Ok("1 2; 3 4"), "{text:?}");
    }
}

#[test]
fn every_row_that_is_left_out_is_mentioned() {
    for (text, mentioned) in [
        ("# a b\n1 2\n\n3 4", ""),
        ("a,b\ncm,kg\n1,2\n3,4", "t.csv: line 2: the row is taken for a title or for units, and is left out"),
        (
            "1,2\n#NV,#NV\n3,4\n% 5,6",
            "t.csv: line 2: the row is taken for a comment, and is left out; likewise 1 more line",
        ),
        ("1,2\n,\n3,4\n,\n", "t.csv: line 2: every cell of the row is empty, so it is left out"),
        ("a,b\n###,7\n1,2\n3,4", "t.csv: line 2: the row is taken for a title or for units, and is left out"),
        ("1 2\n3 4 # last", "t.csv: line 2: the comment after the numbers is left out"),
        ("1,2\n3,\"4\n\"", "t.csv: line 2: quotes join the next line to this row"),
    ] {
        let said = |remark: &crate::refusal::Remark| remark.spelt(crate::refusal::Setting::plain);
        assert_eq!(open(text).unwrap().omissions().iter().map(said).collect::<String>(), mentioned);
        assert_eq!(matrix(text).as_deref(), Ok("1 2; 3 4"), "{text:?}");
    }
}

#[test]
fn a_column_that_may_be_an_index_is_mentioned() {
    let rows: String = (0..12).map(|i| format!("{i},0.5\n")).collect();
    for (header, is_doubted) in [("", true), ("index,a\n", true), ("day,a\n", false)] {
        let table = open(&format!("{header}{rows}")).unwrap();
        assert_eq!((table.possible_index(&[0, 1]).is_some(), table.possible_index(&[1])), (is_doubted, None));
    }
}

#[test]
fn a_row_that_may_be_a_header_or_a_missing_number_is_mentioned() {
    for (text, remarks) in [("0,1,2\n5,2,7", 1), ("0,1\n0.5,0.25", 1), ("0,1\n1,0", 0), ("a\n1\n\"\"\n3", 1)]
    {
        assert_eq!(open(text).unwrap().omissions().len(), remarks, "{text:?}");
    }
}

#[test]
fn a_whole_number_is_one_label_however_it_is_spelt() {
    let labels = |text| open(text).unwrap().read(&[0], Some(1)).unwrap().labels.unwrap();
    let mixed = labels("1,+1\n2,+1.0\n3,-1\n4,-1.0\n");
    assert_eq!((mixed.classes, mixed.of_row), (vec!["-1".into(), "1".into()], vec![1, 1, 0, 0]));
    assert_eq!(labels("1,+1\n2,-1\n").classes, ["-1", "+1"]);
    assert!(same_label("+1", "1") && !same_label("+01", "01"));
    assert!(labels("1,0.5\n2,0.50\n").doubt().unwrap().contains("look alike"));
}

#[test]
fn small_tables_are_read() {
    for (text, numbers) in [
        ("3/2", "3/2"),
        (",0,1\n,2,3", "0 1; 2 3"),
        ("x\n1\n\n2\n", "1; 2"),
        ("1,2", "1 2"),
        ("Run 7\nx\n1\n2\n3", "1; 2; 3"),
    ] {
        assert_eq!(matrix(text).as_deref(), Ok(numbers), "{text:?}");
    }
}

#[test]
fn faults_name_their_place_and_cause() {
    for (text, message) in [
        ("", "the file is empty"),
        ("a,b\n", "no rows of numbers"),
        ("1,2\r\n\r\n3,NaN\r\n5,6", "line 3, column 2: `NaN` is not a number"),
        ("1,2\r3,\r5,6", "line 2, column 2: the cell is empty"),
        ("1\t2\t3\n4\t\t6\n7\t8\t9", "line 2, column 2: the cell is empty"),
        (",0\n0.8,0.6\n1,2", "line 1, column 1: the cell is empty"),
        ("1,,2\n3,,4", "line 1, column 2: the cell is empty"),
        ("a,b,c\n1,,2\n3,,4", "line 2, column 2: the cell is empty"),
        (",a,b\n7,1,2\n3,3,4", "line 1, column 1: the column has no name"),
        ("PK\x03\x04\n1,2", "not a text file"),
        ("1,2\n3,4,5\n5,6", "line 2, column 3: the row has 3 cells"),
        ("1\n3,4\n5,6", "line 1, column 2: the row has 1 cell,"),
        ("1,high\n3,4\n5,6", "line 1, column 2: `high`"),
        ("low,2\n3,4\n5,6", "line 1, column 1: `low`"),
        ("NaN,NaN\n3,4\n5,6", "line 1, column 1: `NaN`"),
        ("a,b\n1,\n3,4\n5,6", "line 2, column 2"),
        ("a,b,c\n1,x,y\n3,4,5\n5,6,7", "line 2, column 2"),
        ("1,2\n3,4\n#N/A,6", "line 3, column 1"),
        ("x,y\n1,2\n#DIV/0!,#DIV/0!\n3,4", "line 3, column 1: `#DIV/0!` is not a number, under `x`"),
        ("x,y\n#WERT!,#WERT!\n1,2\n3,4", "line 2, column 1"),
        ("x,y\n.,.\n1,2\n3,4", "line 2, column 1: `.`"),
        ("x,y\n--,None\n1,2\n3,4", "line 2, column 1: `--`"),
        ("1,2\n3,\"4\n5,6\n7,8", "line 2: a quote opens"),
        ("1,2\n3,\"4\n5,6\n7,\"8\n9,1", "line 2: a quote opens"),
        ("1,5 %,2\n3,6 %,4", "line 1, column 2: `5 %`"),
        ("1 2\n3 1.#INF\n4 5", "line 2, column 2"),
        ("x y\n1 0.5 1\n2 1.5 3", "line 1: the header has 2 cells and the rows have 3; remove the row index"),
        ("\"x\" \"y\"\n\"7\" 0.5 1\n\"2\" 1.5 3", "line 1, column 1: the column has no name"),
        ("@relation r\n@attribute x real\n@attribute y real\n@data\n1,2\n?,3", "line 6, column 1"),
        ("@relation r\n@attribute x real\n@data\n{0 1}", "line 4: sparse ARFF"),
        ("1,2\n3,4\n5,1e999999", "line 3, column 2"),
        ("1;2,5\n3;4.5", "line 2: some numbers have a point"),
        ("1.234;5\n7;12.000", "line 1: a point in a number may mark"),
        ("a,b,c\n1,2,\n3,4,", "line 1: the header has 3 cells and the rows have 2; fill"),
        ("1,234\t5\n7\t8", "line 1: a comma in a number may mark"),
        ("x\n1,5\n2,25", "line 1: the header has 1 cell and the rows have 2; write decimals"),
        ("a,b\n1,2,3\n4,5,6", "line 1: the header has 2 cells"),
    ] {
        let refusal = matrix(text).unwrap_err().to_string();
        assert!(refusal.contains(message), "{text:?}: {refusal}");
    }
}

#[test]
fn labels_and_names_are_kept() {
    let table =
        open("id,x,kind\nr1,1,Iris setosa\nr2,2,10\nr3,3,9.0\nr4,4,0.900000000000000000e+01\n").unwrap();
    assert_eq!(table.names().unwrap(), ["id", "x", "kind"]);
    let Table { points, labels } = table.read(&[1], Some(2)).unwrap();
    let labels = labels.unwrap();
    assert_eq!(spelt(&points), "1; 2; 3; 4");
    assert_eq!(
        (labels.classes, labels.of_row),
        (["Iris setosa", "9", "10"].map(String::from).to_vec(), vec![0, 2, 1, 1])
    );
}

#[test]
fn labels_that_lost_letters_in_decoding_are_refused() {
    let table = open(&String::from_utf8_lossy(b"1,caf\xe9\n2,caf\xe8\n")).unwrap();
    assert!(
        table.read(&[0], Some(1)).unwrap_err().to_string().contains("line 1, column 2: the label is not")
    );
}

#[test]
fn headers_made_of_numbers_are_found() {
    for text in ["class,400,410\n0,5,6\n1,7,8\n", ",0,1\n0,5,6\n1,7,8\n"] {
        assert_eq!(spelt(&open(text).unwrap().read(&[1, 2], Some(0)).unwrap().points), "5 6; 7 8");
    }
}

#[test]
fn a_table_of_many_parts_keeps_its_order_and_line_numbers() {
    let text: String = (0..40_000).map(|i| format!("{i},0.1234567890123456{i},c{}\r\n", i % 3)).collect();
    let table = open(&text).unwrap().read(&[0, 1], Some(2)).unwrap();
    let labels = table.labels.unwrap();
    for i in (0..40_000).step_by(997) {
        assert_eq!(table.points.exact(i, 1), parse_exact(&format!("0.1234567890123456{i}")).unwrap());
        assert_eq!(labels.of_row[i] as usize, i % 3);
    }
    let refusal = open(&(text + "1,x,c0")).unwrap().read(&[0, 1], Some(2)).unwrap_err();
    assert!(refusal.to_string().contains("line 40001, column 2"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_fast_path_agrees_with_the_general_one(
        separator in "[,;\t ]",
        rows in prop::collection::vec(prop::collection::vec(
            prop_oneof![12 => "-?[0-9]{1,3}(\\.[0-9]{1,18})?", 1 => "[0-9 ,.\t\"#%eé/-]{0,4}"], 3), 1..6),
        label in prop::option::of(Just(2)),
    ) {
        let text: String = rows.iter().map(|row| row.join(&separator) + "\n").collect();
        let Ok(table) = open(&text) else { return Ok(()) };
        let label = label.filter(|col| table.columns().contains(col));
        let features: Vec<usize> = table.columns().into_iter().filter(|&col| col < 2).collect();
        let read = |quick| table.read_by(&features, label, quick).map(|table| {
            let exact = table.points.to_exact();
            assert_eq!(exact.map(to_float).entries(), table.points.floats());
            (exact, table.labels)
        });
        prop_assert_eq!(read(true), read(false), "{:?}", text);
    }
}
