use crate::scratch::Scratch;
use serde_json::json;

fn gas() -> Scratch {
    let row = |i: u32| {
        let (volume, temperature) =
            (0.01 + f64::from(i * 37 % 101) / 2500.0, 250.0 + f64::from(i * 53 % 149));
        let noise = 1.0 + 0.001 * f64::from(i * i).sin();
        format!("{},{volume},{temperature}\n", 8.314 * temperature / volume * noise)
    };
    let scratch = Scratch::new();
    scratch.write("gas.csv", &(String::from("P,V,<T>\n") + &(0..100).map(row).collect::<String>()));
    scratch
}

#[test]
fn a_law_is_given_in_the_units_and_names_of_the_file() {
    let scratch = gas();
    let report = scratch.json("oavi laws gas.csv --html gas.html");
    let [law] = &report["laws"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(law["coefficients"]["x1*x2"], json!(1.0));
    assert!((law["coefficients"]["x3"].as_f64().unwrap() + 8.314).abs() < 0.003, "{law}");
    assert!(scratch.text("oavi laws gas.csv").starts_with("P*V = 8.31"));
    let page = scratch.read("gas.html");
    assert!(page.contains("<svg") && page.contains("[&lt;T&gt;]") && !page.contains("<T>"));
    assert!(scratch.text("oavi laws gas.csv --up-to-degree 1").starts_with("No law of degree at most 1"));
}

#[test]
fn a_fit_does_not_pass_a_scaled_variable_off_as_its_column() {
    let text = gas().text("oavi fit gas.csv --psi 0.0001");
    assert!(
        text.contains("P'*V'") && !text.contains("P*V") && text.contains("V' = (V - 0.01) / 0.04"),
        "{text}"
    );
}

#[test]
fn bad_options_are_refused() {
    let scratch = gas();
    scratch.refuses("oavi laws gas.csv --up-to-degree 0", 2, "--up-to-degree");
    scratch.refuses("oavi laws gas.csv --up-to-degree 99999999999", 3, "--up-to-degree");
    scratch.refuses("oavi laws gas.csv --min-score -1", 2, "--min-score");
}
