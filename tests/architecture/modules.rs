//! The modules of a crate and the paths that each one names, read from its source.

use std::{collections::BTreeMap, fs, path::Path};

use super::tokens::{Tokens, is_word, tokens};

/// The names that lead from the crate's root to a module or an item.
pub type ItemPath = Vec<String>;

/// What one source file declares and refers to.
#[derive(Default)]
struct Module {
    /// Every path as it is written, whether in a `use`, in code or in a macro.
    paths: Vec<ItemPath>,
    /// The path behind each name that a `use` brings in.
    imports: BTreeMap<String, ItemPath>,
    /// The modules whose every name is brought in.
    globs: Vec<ItemPath>,
    declared: Vec<String>,
    /// The types that it declares as Bevy resources.
    resources: Vec<String>,
}

/// Every module of a crate, by its path.
pub struct Crate(BTreeMap<ItemPath, Module>);

impl Crate {
    pub fn read(source_folder: &Path) -> Self {
        let (mut folders, mut files) = (vec![source_folder.to_owned()], Vec::new());
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else if path.extension().is_some_and(|ending| ending == "rs") {
                    let name = path.strip_prefix(source_folder).unwrap().to_string_lossy().into_owned();
                    files.push((name, fs::read_to_string(path).unwrap()));
                }
            }
        }
        Self::parse(files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    }

    /// Each file is its name within `src`, and its text.
    pub fn parse<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let parse = |(name, text): (&str, &str)| {
            let steps = name.trim_end_matches(".rs").split(['/', '\\']);
            let mut module = Module::default();
            module.scan(tokens(text));
            (steps.filter(|step| !["mod", "lib"].contains(step)).map(str::to_owned).collect(), module)
        };
        Self(files.into_iter().map(parse).collect())
    }

    /// Each module, with each path that it names, as written.
    pub fn mentions(&self) -> impl Iterator<Item = (&ItemPath, &ItemPath)> {
        self.0.iter().flat_map(|(from, module)| module.paths.iter().map(move |path| (from, path)))
    }

    /// Each module, with the module of this crate that declares each thing that it names.
    pub fn dependencies(&self) -> impl Iterator<Item = (&ItemPath, ItemPath)> {
        self.mentions().filter_map(|(from, path)| Some((from, self.resolve(from, path, &[])?)))
    }

    /// Each module, with each resource that it names and the module that declares that.
    pub fn resource_uses(&self) -> impl Iterator<Item = (&ItemPath, ItemPath)> {
        self.mentions().filter_map(|(from, path)| {
            let mut owner = self.resolve(from, path, &[])?;
            let name = path.iter().find(|name| self.0.get(&owner).is_some_and(|own| own.resources.contains(name)))?;
            owner.push(name.clone());
            Some((from, owner))
        })
    }

    /// The module that `path` ends at or in, past any re-exports. None for another crate's or a local name.
    fn resolve(&self, from: &ItemPath, path: &[String], trail: &[(&ItemPath, &String)]) -> Option<ItemPath> {
        let mut at = from.clone();
        for (i, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" | "*" => {}
                _ => match self.find(&at, name, trail) {
                    Some(found) if name.starts_with(char::is_lowercase) => at = found,
                    // What follows a type is one of its own members.
                    Some(found) => return Some(found),
                    None => return (i > 0).then_some(at),
                },
            }
        }
        Some(at)
    }

    /// The module that `name` means in `at`, or the one that declares it. `trail` holds the searches under way.
    fn find(&self, at: &ItemPath, name: &String, trail: &[(&ItemPath, &String)]) -> Option<ItemPath> {
        let module = self.0.get(at).filter(|_| !trail.contains(&(at, name)))?;
        let (child, trail) = ([at.as_slice(), std::slice::from_ref(name)].concat(), [trail, &[(at, name)]].concat());
        if self.0.contains_key(&child) {
            Some(child)
        } else if let Some(path) = module.imports.get(name) {
            self.resolve(at, path, &trail)
        } else if module.declared.contains(name) {
            Some(at.clone())
        } else {
            let globbed = module.globs.iter().filter_map(|glob| self.resolve(at, glob, &trail));
            let declares = |other: &ItemPath| self.0.get(other).is_some_and(|other| other.declared.contains(name));
            let (declaring, others): (Vec<_>, Vec<_>) = globbed.partition(declares);
            declaring.into_iter().next().or_else(|| others.iter().find_map(|other| self.find(other, name, &trail)))
        }
    }
}

impl Module {
    fn scan(&mut self, mut tokens: Tokens) {
        let mut derives_resource = false;
        while let Some(token) = tokens.next() {
            match token {
                "Resource" if tokens.peek().is_some_and(|next| [",", ")"].contains(next)) => derives_resource = true,
                "use" => self.path(Vec::new(), &mut tokens, true),
                "struct" | "enum" | "trait" | "type" | "fn" | "const" | "static" => {
                    let name = tokens.peek().map(|name| name.to_string());
                    self.resources.extend(name.clone().filter(|_| std::mem::take(&mut derives_resource)));
                    self.declared.extend(name);
                }
                _ if is_word(token) && tokens.next_if_eq(&"::").is_some() => {
                    self.path(vec![token.to_owned()], &mut tokens, false);
                }
                _ => {}
            }
        }
    }

    /// Reads the rest of a path that begins with `path`, or of each branch where it forks.
    fn path(&mut self, mut path: ItemPath, tokens: &mut Tokens, is_use: bool) {
        loop {
            if tokens.next_if_eq(&"{").is_some() {
                while tokens.peek() != Some(&"}") {
                    self.path(path.clone(), tokens, is_use);
                    if tokens.next_if_eq(&",").is_none() {
                        break;
                    }
                }
                tokens.next();
                return;
            }
            let step = tokens.next_if(|step| is_word(step) || *step == "*");
            path.extend(step.filter(|step| *step != "self").map(str::to_owned));
            if tokens.next_if_eq(&"::").is_none() {
                break;
            }
        }
        let Some(last) = path.last().cloned() else { return };
        if is_use && last == "*" {
            self.globs.push(path.clone());
        } else if is_use {
            let alias = tokens.next_if_eq(&"as").and_then(|_| tokens.next());
            self.imports.insert(alias.map_or(last, str::to_owned), path.clone());
        }
        self.paths.push(path);
    }
}
