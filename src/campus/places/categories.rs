//! The categories of a campus, and the places in each.

use rustc_hash::FxHashSet;

use crate::{
    campus::{Campus, Names, search::Target},
    formats::{
        language::{Language, LocalText},
        place::CategoryEntry,
        suggest,
    },
};

/// Each built-in category, and the kinds of place in it.
const BUILT_IN: [(&str, &[&str]); 7] = [
    (
        "food",
        &[
            "cafe",
            "restaurant",
            "fast food",
            "food court",
            "canteen",
            "pub",
            "bar",
            "biergarten",
            "ice cream",
            "bakery",
            "deli",
            "convenience store",
            "supermarket",
        ],
    ),
    ("study", &["library", "study room", "reading room", "coworking space"]),
    ("housing", &["hall of residence", "student accommodation", "flats"]),
    ("parking", &["car park"]),
    ("toilets", &["toilets"]),
    (
        "transport",
        &[
            "bus stop",
            "bus station",
            "station",
            "train station",
            "tram stop",
            "subway entrance",
            "ferry terminal",
            "taxi",
            "bicycle rental",
            "car sharing",
        ],
    ),
    (
        "sport",
        &[
            "sports centre",
            "sports hall",
            "gym",
            "fitness station",
            "stadium",
            "pitch",
            "track",
            "swimming pool",
            "ice rink",
            "golf course",
        ],
    ),
];

/// Without a name, such a building is more likely somebody's home than the university's.
const NEEDS_NAME: &str = "flats";

/// A group of places that a visitor can ask to be shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Category {
    /// Its first name, in lower case.
    pub id: String,
    /// Empty for a built-in one that the scene does not rename.
    name: LocalText,
    pub members: Vec<Target>,
}

impl Category {
    pub fn name(&self, language: &Language) -> String {
        let is_translated = self.name.iter().any(|(code, _)| code == language.code());
        let built_in = BUILT_IN.iter().any(|(id, _)| *id == self.id && !is_translated);
        if built_in { language.text(&format!("category-{}", self.id)) } else { self.name.get(language).to_owned() }
    }
}

/// What puts a place in a category.
struct Definition {
    id: String,
    name: LocalText,
    kinds: Vec<String>,
}

impl Definition {
    fn is_called(&self, name: &str) -> bool {
        let name = name.trim().to_lowercase();
        self.id == name || self.name.iter().any(|(_, own)| own.trim().to_lowercase() == name)
    }

    fn holds(&self, names: &Names) -> bool {
        let counts = |kind: &String| self.kinds.contains(kind) && (names.name.is_some() || kind != NEEDS_NAME);
        names.kinds.iter().any(counts) || names.content.categories.iter().any(|name| self.is_called(name))
    }
}

/// The built-in ones and those that the scene file lists.
fn declared(entries: &[CategoryEntry]) -> Vec<Definition> {
    let built_in = |(id, kinds): (&str, &[&str])| Definition {
        id: id.to_owned(),
        name: LocalText::default(),
        kinds: kinds.iter().map(|&kind| kind.to_owned()).collect(),
    };
    let mut all = Vec::from(BUILT_IN.map(built_in));
    entries.iter().for_each(|entry| add(&mut all, entry));
    all
}

fn add(all: &mut Vec<Definition>, CategoryEntry { name, kinds }: &CategoryEntry) {
    let kinds = kinds.iter().map(|kind| kind.trim().to_lowercase().replace('_', " "));
    match all.iter_mut().find(|own| name.iter().any(|(_, name)| own.is_called(name))) {
        Some(known) => {
            known.kinds.extend(kinds);
            name.iter().filter(|(code, _)| !code.is_empty()).for_each(|(code, text)| known.name.set(code, text));
        }
        None => {
            all.push(Definition { id: name.first().trim().to_lowercase(), name: name.clone(), kinds: kinds.collect() })
        }
    }
}

fn written(campus: &Campus) -> impl Iterator<Item = &String> {
    Target::all(campus).filter_map(|target| target.names(campus)).flat_map(|names| &names.content.categories)
}

/// Those that have any place: the built-in ones, those of `entries`, and any other that a place names.
pub fn categories(campus: &Campus, entries: &[CategoryEntry]) -> Vec<Category> {
    let mut all = declared(entries);
    written(campus).for_each(|name| add(&mut all, &CategoryEntry { name: name.as_str().into(), kinds: Vec::new() }));
    let filled = all.into_iter().map(|definition| {
        let holds = |target: &Target| target.names(campus).is_some_and(|names| definition.holds(names));
        let members = without_doubles(campus, Target::all(campus).filter(holds).collect());
        Category { id: definition.id, name: definition.name, members }
    });
    filled.filter(|category| !category.members.is_empty()).collect()
}

/// A library is often mapped both as a building and as a point inside it. The point stays if its name says more.
fn without_doubles(campus: &Campus, mut members: Vec<Target>) -> Vec<Target> {
    let name = |target: Target| target.names(campus).and_then(|names| names.name.as_ref());
    let (buildings, places): (Vec<Target>, Vec<Target>) =
        members.iter().partition(|own| matches!(own, Target::Building(_)));
    let listed: FxHashSet<usize> = buildings.iter().filter_map(|own| own.building(campus)).collect();
    let hosts: FxHashSet<usize> =
        places.iter().filter(|&&own| name(own).is_some()).filter_map(|own| own.building(campus)).collect();
    members.retain(|&target| match (target, target.building(campus).filter(|i| listed.contains(i))) {
        (Target::Building(i), _) => name(target).is_some() || !hosts.contains(&i),
        (_, Some(i)) => name(target).is_some() && name(target) != name(Target::Building(i)),
        (_, None) => true,
    });
    members
}

/// About names that look like slips for another category, and categories of the scene file that hold nothing.
pub(crate) fn category_warnings(campus: &Campus, entries: &[CategoryEntry]) -> Vec<String> {
    let known = declared(entries);
    let mut strangers: Vec<&String> =
        written(campus).filter(|name| known.iter().all(|own| !own.is_called(name))).collect();
    strangers.sort_unstable();
    strangers.dedup();
    let slips = strangers.into_iter().filter_map(|name| {
        let meant = suggest::nearest(name, known.iter().map(|own| own.id.as_str()))?;
        Some(format!(
            "`{name}` becomes a category of its own; did you mean `{meant}`? If not, list it in [[categories]]"
        ))
    });
    let is_empty =
        |own: &&Definition| Target::all(campus).filter_map(|it| it.names(campus)).all(|names| !own.holds(names));
    let empty = known[BUILT_IN.len()..].iter().filter(is_empty).map(|own| {
        format!(
            "the category `{}` has no places; give it `kinds` that `campus find` shows, or name it in the table",
            own.name
        )
    });
    slips.chain(empty).collect()
}
