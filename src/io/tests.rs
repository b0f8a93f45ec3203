use super::testing::{gzip, npy, npy_of, npz};
use super::*;
use crate::hooks::Hooks;
use crate::numeric::to_float;
use crate::refusal::Result;

fn entries(bytes: Vec<u8>) -> Result<Vec<f64>> {
    let input = Input::bytes("matrix", bytes);
    let floats = MatrixFile::open(&input)?.into_floats()?.into_dense()?;
    assert_eq!(MatrixFile::open(&input)?.into_exact(EntryLimit(1000))?.map(to_float), floats);
    Ok(floats.into_entries())
}

/// A 2 × 3 matrix, as SciPy saves it.
fn scipy(format: &str, data: Vec<u8>, indices: &[(&str, &[f64])]) -> Vec<u8> {
    let mut arrays = vec![
        ("format", npy_of("|S3", false, "", format.as_bytes())),
        ("shape", npy("2,", &[2.0, 3.0])),
        ("data", data),
    ];
    arrays
        .extend(indices.iter().map(|(name, entries)| (*name, npy(&format!("{},", entries.len()), entries))));
    npz(&arrays)
}

#[test]
fn the_content_decides_the_format() {
    let (dense, data) = ([1.0, 0.0, 2.0, 0.0, 3.0, 0.0], || npy("3,", &[1.0, 2.0, 3.0]));
    let market = b"%%MatrixMarket matrix coordinate real general\n2 3 3\n1 1 1\n1 3 2\n2 2 3\n";
    for bytes in [
        market.to_vec(),
        gzip(market),
        [gzip(b"1,0,2\n"), gzip(b"0,3,0\n")].concat(),
        gzip(&npy("2, 3", &dense)),
        npz(&[("arr_0", npy("2, 3", &dense))]),
        scipy("coo", data(), &[("row", &[0.0, 0.0, 1.0]), ("col", &[0.0, 2.0, 1.0])]),
        scipy("csr", data(), &[("indptr", &[0.0, 2.0, 3.0]), ("indices", &[0.0, 2.0, 1.0])]),
        scipy(
            "csc",
            npy("3,", &[1.0, 3.0, 2.0]),
            &[("indptr", &[0.0, 1.0, 2.0, 3.0]), ("indices", &[0.0, 1.0, 0.0])],
        ),
        scipy(
            "bsr",
            npy("3, 2, 1", &[1.0, 0.0, 0.0, 3.0, 2.0, 0.0]),
            &[("indptr", &[0.0, 3.0]), ("indices", &[0.0, 1.0, 2.0])],
        ),
        scipy("dia", npy("2, 3", &[1.0, 3.0, 9.0, 9.0, 9.0, 2.0]), &[("offsets", &[0.0, 2.0])]),
    ] {
        assert_eq!(entries(bytes).unwrap(), dense);
    }
    let nothing = scipy("csr", npy("0,", &[]), &[("indptr", &[0.0; 3]), ("indices", &[])]);
    assert_eq!(entries(nothing).unwrap(), [0.0; 6]);
}

#[test]
fn what_is_not_read_is_named() {
    let one = || npy("1,", &[1.0]);
    for (bytes, cause) in [
        (b"+1 1:0.5 3:2\n-1 2:1 3:4\n".to_vec(), "libsvm"),
        (b"1\n2 qid:3 1:4 # a note\n".to_vec(), "libsvm"),
        (b"# a note\n%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 1\n".to_vec(), "banner"),
        (b"[[1, 2], [3, 4]]".to_vec(), "JSON"),
        (b"PAR1\x15\x04".to_vec(), "Parquet"),
        (b"% a note\n%%MatrixMarket matrix coordinate real general\n1 1 1\n1 1 1\n".to_vec(), "banner"),
        (b"1,1e-400\n".to_vec(), "column 2: too small"),
        (b"%%MatrixMarket matrix array real general\n1 1\n1e-400\n".to_vec(), "too small"),
        (gzip(b"1,2\n3,4\n")[..20].to_vec(), "cannot be unpacked"),
        (npz(&[("a", gzip(&one()))]), "does not start with NumPy's header"),
        (npz(&[("a", one()), ("b", one())]), "2 arrays (a, b)"),
        (scipy("csr", one(), &[("indptr", &[0.0, 1.0, 1.0]), ("indices", &[3.0])]), "do not fit"),
        (scipy("csr", one(), &[("indptr", &[0.0, 5.0, 1.0]), ("indices", &[0.0])]), "do not fit"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "header of 4294967295 bytes"),
        (npy(&"(".repeat(50), &[]), "header is nested"),
    ] {
        let refusal = entries(bytes).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_second_array_in_one_file_is_mentioned() {
    let twice = Input::bytes("twice", [npy("1,", &[1.0]), npy("1,", &[2.0])].concat());
    assert!(MatrixFile::open(&twice).unwrap().omissions()[0].reason.to_string().contains("after the array"));
}

#[test]
fn a_stack_is_the_same_in_either_order() {
    for (fortran, bytes) in [(false, [1, 2, 3, 4, 5, 6, 7, 8]), (true, [1, 5, 3, 7, 2, 6, 4, 8])] {
        let input = Input::bytes("stack", npy_of("|u1", fortran, "2, 2, 2", &bytes));
        let stack = read_stack(&input, EntryLimit(8), &Hooks::default()).unwrap();
        assert_eq!((&stack[1].0[..], stack[1].1.entries()), ("stack: matrix 2", &[5.0, 6.0, 7.0, 8.0][..]));
        assert!(read_stack(&input, EntryLimit(7), &Hooks::default()).unwrap_err().is_limit());
    }
}
