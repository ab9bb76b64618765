//! Weka's ARFF, dense or sparse.

use super::{Parsed, limits, ragged};
use crate::table::cell::Cell;
use crate::table::{Row, Sheet};

pub fn is_one(text: &str) -> bool {
    let first = lines(text).next();
    first.is_some_and(|(_, line)| ["@relation", "@attribute"].iter().any(|word| after(line, word).is_some()))
}

pub fn read(text: &str) -> Parsed<Sheet> {
    let mut sheet = Sheet::default();
    // What a sparse row leaves out: zero, or a set's first name.
    let mut defaults = Vec::new();
    let mut lines = lines(text);
    for (number, line) in lines.by_ref().take_while(|(_, line)| after(line, "@data").is_none()) {
        if let Some(declaration) = after(line, "@attribute") {
            defaults
                .push(declare(&mut sheet, declaration).map_err(|fault| fault.at(format!("line {number}")))?);
            limits::check(0, defaults.len())?;
        } else if after(line, "@relation").is_none() && line.starts_with(|c: char| c != '@') {
            return Err(format!("line {number}: expected @attribute or @data").into());
        }
    }
    if defaults.is_empty() {
        return Err("the table is empty: it has no @attribute line".into());
    }
    // Sparse rows copy their defaults, so the table may be far larger than the file.
    let mut bytes = 0;
    for (number, line) in lines {
        let cells = match line.strip_prefix('{') {
            Some(pairs) => sparse(pairs, &defaults),
            None => values(line, defaults.len()),
        };
        let cells = cells.map_err(|fault| fault.at(format!("row {number}")))?;
        if cells.len() != defaults.len() {
            return Err(ragged(number, cells.len(), defaults.len()));
        }
        bytes += cells.iter().map(|cell| cell.text.len()).sum::<usize>();
        limits::check_bytes(bytes)?;
        sheet.rows.push(Row { number, cells });
        limits::check(sheet.rows.len(), defaults.len())?;
    }
    Ok(sheet)
}

/// The lines that are neither blank nor comments, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('%'))
}

fn after<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    line.split_at_checked(keyword.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(keyword))
        .map(|split| split.1)
}

/// Adds a column, and returns its value in a sparse row.
fn declare(sheet: &mut Sheet, declaration: &str) -> Parsed<Cell> {
    let (name, kind) = token(declaration, &[' ', '\t', '{'])?;
    if name.is_empty() {
        return Err("@attribute needs a name".into());
    }
    if after(kind, "relational").is_some() {
        return Err("a relational attribute cannot be read as a column".into());
    }
    sheet.header.push(name.text.into());
    let Some(levels) = kind.strip_prefix('{') else { return Ok(Cell { typed: true, ..Cell::new("0") }) };
    sheet.nominal.push(sheet.header.len() - 1);
    Ok(token(levels, &[',', '}'])?.0)
}

/// Values apart by commas, or by white space in a row that has no comma.
fn values(line: &str, columns: usize) -> Parsed<Vec<Cell>> {
    let commas = line.contains(',') || columns == 1;
    let ends: &[char] = if commas { &[',', '%'] } else { &[' ', '\t', '%'] };
    let (mut cells, mut rest) = (Vec::with_capacity(columns), line);
    loop {
        let (cell, tail) = token(rest, ends)?;
        let done = tail.is_empty() || tail.starts_with('%');
        // A comma at the end of a full row adds no value.
        if !(done && cell.is_empty() && cells.len() == columns) {
            cells.push(cell);
        }
        limits::check(0, cells.len())?;
        if done {
            return Ok(cells);
        }
        rest = tail.strip_prefix(',').unwrap_or(tail);
    }
}

fn sparse(mut pairs: &str, defaults: &[Cell]) -> Parsed<Vec<Cell>> {
    let mut cells = defaults.to_vec();
    while !pairs.trim_start().starts_with('}') {
        let (index, rest) = token(pairs, &[' ', '\t'])?;
        let place = index.text.parse().ok().and_then(|index: usize| cells.get_mut(index));
        let place = place.ok_or("a sparse row must be `{index value, …}`, with indexes from 0")?;
        let (value, rest) = token(rest, &[',', '}'])?;
        *place = value;
        pairs = rest.strip_prefix(',').unwrap_or(rest);
    }
    Ok(cells)
}

/// A quoted value, or a bare one up to one of `ends`; and the trimmed rest.
fn token<'a>(text: &'a str, ends: &[char]) -> Parsed<(Cell, &'a str)> {
    let text = text.trim_start();
    let mut letters = text.char_indices();
    let Some((_, quote @ ('\'' | '"'))) = letters.next() else {
        let (bare, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        let typed = bare.trim().parse().is_ok_and(f64::is_finite);
        return Ok((Cell { typed, ..Cell::new(bare) }, rest.trim_start()));
    };
    let mut value = String::new();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => {
                value.extend(letters.next().map(|(_, c)| if matches!(c, 'n' | 'r' | 't') { ' ' } else { c }))
            }
            _ if letter == quote => return Ok((Cell::new(&value), text[at + 1..].trim_start())),
            _ => value.push(letter),
        }
    }
    Err("a quote is never closed".into())
}
