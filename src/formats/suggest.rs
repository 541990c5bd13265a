//! What someone probably meant to type.

/// The candidate that `typed` is most likely a slip for.
pub(crate) fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.trim().to_lowercase().chars().take(200).collect();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let part = typed.len().min(candidate.len()) >= 3 && (candidate.contains(&typed) || typed.contains(&candidate));
        strsim::normalized_damerau_levenshtein(&typed, &candidate) + if part { 0.4 } else { 0.0 }
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(candidate), candidate));
    scored.filter(|(score, _)| *score >= 0.6).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1))).map(|best| best.1)
}

/// The nearest choice as a question, or else all of them.
pub(crate) fn choice(typed: &str, choices: &[&str]) -> String {
    match nearest(typed, choices.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the choices are {}", choices.join(", ")),
    }
}

/// The first few of a list that may be long.
pub(crate) fn some_of(items: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 8;
    let shown = items.iter().take(SHOWN).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    if items.len() > SHOWN { format!("{shown} and {} more", items.len() - SHOWN) } else { shown }
}
