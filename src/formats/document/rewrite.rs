//! Changing values in a TOML file while its comments, order and spelling stay.

use anyhow::Result;
use serde::Serialize;
use serde_json::{Map, Value as Plain};
use toml_edit::{Array, ArrayOfTables, Item, Table, Value};

/// Changes in `root` whatever differs between `old` and `new`.
pub(crate) fn apply<T: Serialize>(root: &mut Item, old: &T, new: &T) -> Result<()> {
    // Going through text keeps an `f32` at its shortest digits.
    let plain = |value| serde_json::from_str::<Plain>(&serde_json::to_string(value)?);
    change(root, &plain(old)?, &plain(new)?);
    Ok(())
}

fn change(item: &mut Item, old: &Plain, new: &Plain) {
    match (&mut *item, old, new) {
        _ if old == new => {}
        (Item::Table(_) | Item::Value(Value::InlineTable(_)), Plain::Object(old), Plain::Object(new)) => {
            change_table(item, old, new);
        }
        (Item::ArrayOfTables(tables), Plain::Array(old), Plain::Array(new)) => change_tables(tables, old, new),
        (Item::Value(Value::Array(array)), Plain::Array(old), Plain::Array(new)) if !old.is_empty() => {
            change_array(array, old, new);
        }
        (Item::Value(value), ..) => {
            let decor = value.decor().clone();
            *value = inline(new);
            *value.decor_mut() = decor;
        }
        _ => *item = block(new),
    }
}

fn change_table(item: &mut Item, old: &Map<String, Plain>, new: &Map<String, Plain>) {
    let is_inline = item.is_value();
    let Some(table) = item.as_table_like_mut() else { return };
    for key in old.keys().filter(|key| new.get(*key).is_none_or(Plain::is_null)) {
        table.remove(key);
    }
    for (key, value) in new.iter().filter(|(key, value)| !value.is_null() && old.get(*key) != Some(value)) {
        match table.get_mut(key) {
            Some(member) => change(member, old.get(key).unwrap_or(&Plain::Null), value),
            None => drop(table.insert(key, if is_inline { Item::Value(inline(value)) } else { block(value) })),
        }
    }
}

fn change_array(array: &mut Array, old: &[Plain], new: &[Plain]) {
    let written: Vec<Value> = array.iter().cloned().collect();
    array.clear();
    for (value, origin) in new.iter().zip(origins(old, new)) {
        let kept = origin.and_then(|i| changed(Item::Value(written.get(i)?.clone()), &old[i], value).into_value().ok());
        array.push_formatted(kept.unwrap_or_else(|| inline(value)));
    }
}

fn change_tables(tables: &mut ArrayOfTables, old: &[Plain], new: &[Plain]) {
    let written: Vec<Table> = tables.iter().cloned().collect();
    let origins = origins(old, new);
    tables.clear();
    for (value, origin) in new.iter().zip(&origins) {
        let kept = origin.and_then(|i| Some(changed(Item::Table(written.get(i)?.clone()), &old[i], value)));
        tables.extend(kept.unwrap_or_else(|| block(value)).into_table());
    }
    // Tables are written in the order of their positions in the file, and in the list's order where those are equal.
    if origins.iter().enumerate().any(|(i, origin)| *origin != Some(i) && i < old.len()) {
        let position = written.first().and_then(Table::position);
        tables.iter_mut().for_each(|table| place(table, position));
    }
}

fn changed(mut item: Item, old: &Plain, new: &Plain) -> Item {
    change(&mut item, old, new);
    item
}

fn place(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, member) in table.iter_mut() {
        match member {
            Item::Table(inner) => place(inner, position),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(|inner| place(inner, position)),
            _ => {}
        }
    }
}

/// For each new entry of a list, the old one that it came from, so that comments follow a moved or edited entry.
fn origins(old: &[Plain], new: &[Plain]) -> Vec<Option<usize>> {
    let mut origins = vec![None; new.len()];
    let mut free = vec![true; old.len()];
    let mut pair = |likeness: &dyn Fn(usize, usize) -> usize| {
        for (to, origin) in origins.iter_mut().enumerate().filter(|(_, origin)| origin.is_none()) {
            let scored = (0..old.len()).rev().filter(|&from| free[from]).map(|from| (likeness(from, to), from));
            if let Some((1.., from)) = scored.max_by_key(|(score, _)| *score) {
                (*origin, free[from]) = (Some(from), false);
            }
        }
    };
    pair(&|from, to| usize::from(old[from] == new[to]));
    pair(&|from, to| {
        let members = old[from].as_object().into_iter().flatten();
        members.filter(|(key, value)| !value.is_null() && new[to].get(key) == Some(value)).count()
    });
    pair(&|from, to| usize::from(from == to && old.len() == new.len()));
    origins
}

/// With headings where TOML has them.
fn block(value: &Plain) -> Item {
    match value {
        Plain::Object(members) => {
            let mut table: Table = present(members).map(|(key, member)| (key, block(member))).collect();
            table.set_implicit(!table.is_empty());
            Item::Table(table)
        }
        Plain::Array(entries) if entries.first().is_some_and(Plain::is_object) => {
            Item::ArrayOfTables(entries.iter().filter_map(|entry| block(entry).into_table().ok()).collect())
        }
        _ => Item::Value(inline(value)),
    }
}

fn inline(value: &Plain) -> Value {
    match value {
        Plain::Null => f64::NAN.into(),
        Plain::Bool(flag) => (*flag).into(),
        Plain::Number(number) => number.as_i64().map_or(number.as_f64().unwrap_or(f64::NAN).into(), Value::from),
        Plain::String(text) => text.into(),
        Plain::Object(members) => {
            Value::InlineTable(present(members).map(|(key, member)| (key, inline(member))).collect())
        }
        Plain::Array(entries) => {
            let mut array: Array = entries.iter().map(inline).collect();
            if entries.len() > 2 && (entries[0].is_array() || entries[0].is_object()) {
                array.iter_mut().for_each(|entry| entry.decor_mut().set_prefix("\n    "));
                array.set_trailing_comma(true);
                array.set_trailing("\n");
            }
            Value::Array(array)
        }
    }
}

fn present(members: &Map<String, Plain>) -> impl Iterator<Item = (&str, &Plain)> {
    members.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.as_str(), value))
}
