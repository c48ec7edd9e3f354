use vivarium_compiler::packed::{pack, unpack};
use vivarium_compiler::{Options, compile};

const SOURCE: &str = r#"
"Größe"
constants = None, ..., True, 10**2, 123456789012345678901234567890, -0.5, 1e300, 2j, "\ud800", b"\0\xff"
def outer(a, /, b, *c, d, **e):
    def inner():
        return [a for b in c if b in {1, 2} and
                d]
    return inner
"#;

#[test]
fn packed_code_comes_back_the_same() {
    let code = compile(SOURCE, "main.py", Options::default()).unwrap().code;
    assert_eq!(unpack(&pack(&code), "main.py"), Some(code));
}

#[test]
fn packed_code_that_is_cut_short_is_refused() {
    let text = pack(&compile(SOURCE, "main.py", Options::default()).unwrap().code);
    for (end, _) in text.char_indices() {
        assert_eq!(unpack(&text[..end], "main.py"), None);
    }
}
