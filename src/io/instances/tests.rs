use super::*;
use crate::gj::interp::Limits;
use crate::gj::lang::Source;
use crate::io::json::point_text;
use crate::io::testing::{npy, npz};

fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<String>> {
    let source = Source::new("p.gj", "param w\ninput x in {1, 2}, v[2]\nreturn w");
    let program = SizedProgram::new(source, &[], Limits::default())?;
    let fixed = Values::read(&Input::text("fixed", r#"{"w": 9}"#), &program)?;
    let instances = read_instances(&Input::bytes("d", bytes.into()), &program, &fixed, &Hooks::default())?;
    instances
        .iter()
        .map(|instance| Ok(point_text(&program, &instance.values.point(&program, &fixed)?)))
        .collect()
}

#[test]
fn every_form_gives_the_same_instances() {
    let arrays = [("v", npy("2, 2", &[0.5, 3.0, 4.0, 5.0])), ("x", npy("2,", &[1.0, 2.0]))];
    for bytes in [
        "{\"x\": 1, \"v\": [0.5, 3]}\r\n\r\n{\"v\": [\"4\", 5], \"x\": 2, \"w\": 9}\r\n".into(),
        "[\n {\"x\": 1,\n \"v\": [\"1/2\", 3]},\n {\"v\": [4, 5], \"x\": 2}\n]".into(),
        "id;v[1];x;v[0]\na;3;1;0,5\nb;5;2;4\n".into(),
        "1 0.5 3\n2 4 5\n".into(),
        npy("2, 3", &[1.0, 0.5, 3.0, 2.0, 4.0, 5.0]),
        npz(&arrays),
    ] {
        assert_eq!(read(bytes).unwrap(), ["w = 9, x = 1, v = [1/2, 3]", "w = 9, x = 2, v = [4, 5]"]);
    }
}

#[test]
fn a_bad_instance_is_refused_with_its_line_and_input() {
    let second = |line: &str| Vec::from(format!("{{\"x\": 1, \"v\": [0, 0]}}\n\n{line}\n"));
    let x = ("x", npy("2,", &[1.0, 7.0]));
    for (bytes, message) in [
        (second(r#"{"x": 1}"#), "d: line 3: there is no value for `v`"),
        (second(r#"{"x": 1, "v": [0]}"#), "d: line 3: `v`: expected a list of 2"),
        (second(r#"{"x": 1, "x": 2}"#), "d: line 3: `x` is given twice"),
        (second(r#"{"x": 1, "v": [0, 0], "w": 8}"#), "d: line 3: the parameter `w`"),
        (second(r#"{"x": 1, "v": [0,"#), "d: line 3: it is not JSON"),
        (second("7"), "d: line 3: an instance must be an object"),
        ("x,v[0],v[1]\n1,0,0\n\n# a note\n3,0,0\n".into(), "d: line 5: `x`: 3 breaks"),
        ("x,v[0],v[1]\n1,0,0\n1,NA,0\n".into(), "d: line 3, column 2: `NA` is not a number, under `v[0]`"),
        ("x,v[0]\n1,0\n".into(), "no column `v[1]`; its columns start x, v[0]"),
        ("# a note\n{\"x\": 1}".into(), "d: line 1: it is not JSON"),
        ("1,0\n".into(), "2 columns and no header"),
        (npz(&[x.clone(), ("v", npy("2, 2", &[0.0; 4]))]), "d, instance 2: `x`: 7 breaks"),
        (npz(&[x.clone(), ("v", npy("1, 2", &[0.0; 2]))]), "it holds 1 instances"),
        (npz(&[x.clone(), ("v", npy("2, 3", &[0.0; 6]))]), "need [N, 2]"),
        (npz(&[x]), "no array `v`"),
    ] {
        let refusal = read(bytes).unwrap_err().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}
