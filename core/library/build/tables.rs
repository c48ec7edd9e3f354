//! Large tables that few programs need. The interpreter asks for one by name.

use std::fmt::Write;

pub fn all() -> Vec<(&'static str, Vec<u8>)> {
    vec![("unicode_names", unicode_names())]
}

/// The formal aliases that programs use, because the crate cannot list them.
const ALIASES: &str = "0=NULL,0=NUL,7=ALERT,7=BEL,8=BACKSPACE,8=BS,9=CHARACTER TABULATION,9=HORIZONTAL TABULATION,\
    9=HT,9=TAB,A=LINE FEED,A=NEW LINE,A=END OF LINE,A=LF,A=NL,A=EOL,B=LINE TABULATION,B=VERTICAL TABULATION,B=VT,\
    C=FORM FEED,C=FF,D=CARRIAGE RETURN,D=CR,1B=ESCAPE,1B=ESC,20=SP,7F=DELETE,7F=DEL,85=NEXT LINE,85=NEL,A0=NBSP,\
    AD=SHY,1A2=LATIN CAPITAL LETTER GHA,1A3=LATIN SMALL LETTER GHA,200B=ZWSP,200C=ZWNJ,200D=ZWJ,200E=LRM,200F=RLM,\
    202F=NNBSP,2060=WJ,FE0E=VS15,FE0F=VS16,FEFF=BYTE ORDER MARK,FEFF=BOM,FEFF=ZWNBSP,";

/// A line `HEX;NAME` for each character in order, and then one for each alias, which has `=` for its `;`.
/// Unified ideographs are left out, because their names hold their numbers.
fn unicode_names() -> Vec<u8> {
    let mut table = String::new();
    for character in '\0'..=char::MAX {
        let name = unicode_names2::name(character).map(|name| name.to_string());
        if let Some(name) = name.filter(|name| !name.starts_with("CJK UNIFIED IDEOGRAPH-")) {
            let _ = writeln!(table, "{:X};{name}", u32::from(character));
        }
    }
    (table + &ALIASES.replace(',', "\n")).into()
}
