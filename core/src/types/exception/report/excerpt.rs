//! The source lines of one frame of a traceback, with marks under what was running.

use vivarium_compiler::Location;

use super::{anchors, lines_of, width};

/// The length of the indentation that the lines share, blank ones aside.
fn common_margin<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let margins = lines.filter(|line| !line.trim().is_empty());
    let margins = margins.map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
    let shared = |first: &'a str, second: &'a str| {
        &first[..first.bytes().zip(second.bytes()).take_while(|(one, other)| one == other).count()]
    };
    margins.reduce(shared).map_or(0, str::len)
}

fn dedent(lines: &[&str]) -> String {
    let margin = common_margin(lines.iter().copied());
    let lines = lines.iter().map(|line| if line.trim().is_empty() { "" } else { &line[margin..] });
    lines.collect::<Vec<_>>().join("\n")
}

pub fn first_line(source: &str, location: Location) -> String {
    let line = lines_of(source).nth(location.line.wrapping_sub(1) as usize);
    line.map(|line| format!("    {}\n", line.trim())).unwrap_or_default()
}

pub fn marked(source: &str, location: Location) -> String {
    let count = location.end_line.saturating_sub(location.line) as usize + 1;
    let first = location.line.wrapping_sub(1) as usize;
    let original: Vec<_> = lines_of(source).skip(first).take(count).map(str::trim_end).collect();
    let text = dedent(&original);
    if text.trim().is_empty() {
        return String::new();
    }
    let margin = common_margin(original.iter().copied());
    let line_of = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let last_line_start = text.rfind('\n').map_or(0, |newline| newline + 1);
    let start = text.floor_char_boundary((location.column as usize).saturating_sub(margin));
    let end = text.floor_char_boundary(last_line_start + (location.end_column as usize).saturating_sub(margin));
    if start >= end {
        return first_line(source, location);
    }
    let anchor = anchors::find(&text[start..end]).map(|anchor| start + anchor.start..start + anchor.end);
    let is_part = !text[..start].trim().is_empty() || !text[end..].trim().is_empty();
    let has_marks = (anchor.is_some() || is_part) && !anchors::is_plain_call(&text, start..end);

    let anchor_lines = anchor.clone().map(|anchor| [line_of(anchor.start), line_of(anchor.end)]);
    let matters = |index: usize| {
        index == 0 || index + 1 == original.len() || anchor_lines.iter().flatten().any(|at| at.abs_diff(index) <= 1)
    };
    let (mut rows, mut offset, mut skipped) = (Vec::new(), 0, 0);
    for (index, line) in text.split('\n').enumerate() {
        let line_start = offset;
        offset += line.len() + 1;
        // One line is shorter than the note that would stand for it.
        if !(matters(index) || matters(index - 1) && matters(index + 1)) {
            skipped += 1;
            continue;
        } else if skipped != 0 {
            rows.push(format!("...<{} lines>...", std::mem::take(&mut skipped)));
        }
        rows.push(line.into());
        if has_marks {
            let visible_from = start.max(line_start + line.len() - line.trim_start().len());
            let mark = |at: usize| match &anchor {
                _ if at < visible_from => ' ',
                Some(anchor) if !anchor.contains(&at) => '~',
                _ => '^',
            };
            let characters = line.char_indices().take_while(|(at, _)| line_start + at < end);
            let marks = characters
                .flat_map(|(at, character)| std::iter::repeat_n(mark(line_start + at), width::of_char(character)));
            rows.push(marks.collect());
        }
    }
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    dedent(&rows).split('\n').map(|row| format!("    {row}\n")).collect()
}
