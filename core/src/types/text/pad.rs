//! Padding text to a width.

use super::Text;
use super::search::described;
use crate::prelude::*;
use crate::types::str::Units;

/// Appends `count` copies of a code point, if there is memory for them.
pub(crate) fn push_repeated(builder: &mut StrBuilder, unit: u32, count: i64) -> PyResult<()> {
    if count > 0 {
        let width = builder.units().width().max(if unit > 0xff { 4 } else { 1 });
        heap::reserve((count as u64).saturating_mul(2 * width as u64))?;
        builder.push_copies(unit, count as usize);
    }
    Ok(())
}

fn fill_unit(this: &Value, fill: &Value, method: &str) -> PyResult<u32> {
    let (text, class) = (Text::of(fill), fill.class());
    let only = text.units().get(0).filter(|_| text.len() == 1);
    match (this.is_a::<Str>(), &text) {
        (true, Text::Str(_)) => {
            only.ok_or_else(|| error!(TypeError, "The fill character must be exactly one character long"))
        }
        (true, _) => bail!(TypeError, "The fill character must be a unicode character, not {class}"),
        (false, Text::Bytes(_) | Text::Array(_)) => only.ok_or_else(|| {
            let (kind, length) = (if matches!(text, Text::Bytes(_)) { "bytes" } else { "bytearray" }, text.len());
            error!(
                TypeError,
                "{method}(): argument 2 must be a byte string of length 1, not a {kind} object of length {length}"
            )
        }),
        _ => bail!(TypeError, "{method}() argument 2 must be a byte string of length 1, not {}", described(fill)),
    }
}

/// `share` gives how much of the padding goes on the left, from the padding and the width.
fn pad(this: &Value, width: i64, fill: Option<&Value>, method: &str, share: fn(i64, i64) -> i64) -> PyResult {
    let fill = fill.map_or(Ok(32), |fill| fill_unit(this, fill, method))?;
    let text = Text::of(this);
    let padding = width.saturating_sub(text.len() as i64);
    if padding <= 0 {
        return Ok(text.whole());
    }
    let (left, mut result) = (share(padding, width), StrBuilder::new());
    push_repeated(&mut result, fill, left)?;
    result.push_units(text.units());
    push_repeated(&mut result, fill, padding - left)?;
    Ok(text.make(result.units()))
}

struct Padding;

#[methods]
impl Padding {
    /// Pads on the right up to the width.
    #[signature("width, fillchar=' ', /")]
    fn ljust(this: &Value, width: i64, fillchar: Option<&Value>) -> PyResult {
        pad(this, width, fillchar, "ljust", |_, _| 0)
    }

    /// Pads on the left up to the width.
    #[signature("width, fillchar=' ', /")]
    fn rjust(this: &Value, width: i64, fillchar: Option<&Value>) -> PyResult {
        pad(this, width, fillchar, "rjust", |padding, _| padding)
    }

    /// Pads on both sides up to the width.
    #[signature("width, fillchar=' ', /")]
    fn center(this: &Value, width: i64, fillchar: Option<&Value>) -> PyResult {
        pad(this, width, fillchar, "center", |padding, width| padding / 2 + (padding & width & 1))
    }

    /// Pads with zeros on the left, after any sign, up to the width.
    fn zfill(this: &Value, width: i64) -> PyResult {
        let (text, mut result) = (Text::of(this), StrBuilder::new());
        let units = text.units();
        if width <= units.len() as i64 {
            return Ok(text.whole());
        }
        let sign = usize::from(units.has_at(0, Units::One(b"+")) || units.has_at(0, Units::One(b"-")));
        result.push_units(units.slice(0..sign));
        push_repeated(&mut result, '0'.into(), width - units.len() as i64)?;
        result.push_units(units.slice(sign..units.len()));
        Ok(text.make(result.units()))
    }

    /// Replaces each tab by spaces up to the next tab stop.
    #[signature("tabsize=8")]
    fn expandtabs(this: &Value, tabsize: Option<IBig>) -> PyResult {
        let Ok(size) = i32::try_from(tabsize.unwrap_or(8.into())).map(i64::from) else {
            bail!(OverflowError, "Python int too large to convert to C int");
        };
        let (text, mut result, mut line_start) = (Text::of(this), StrBuilder::new(), 0);
        if !text.units().iter().any(|unit| unit == 9) {
            return Ok(text.whole());
        }
        for unit in text.units().iter() {
            if unit != 9 {
                result.push(unit);
            } else if size > 0 {
                let column = (result.len() - line_start) as i64;
                push_repeated(&mut result, 32, size - column % size)?;
                runtime::poll()?;
            }
            if matches!(unit, 10 | 13) {
                line_start = result.len();
            }
        }
        Ok(text.make(result.units()))
    }
}
