//! Lengths, areas and counts, as people write them.

pub(crate) const FOOT: f64 = 0.3048;
const INCH: f64 = FOOT / 12.0;

/// `12`, `12 m`, `12,5`, `40'`, `40 ft`, `8'2"` or `12;15` (the greatest); none for nonsense or less than zero.
pub fn metres(text: &str) -> Option<f32> {
    greatest(text, &[';'], |part| {
        let (number, unit, rest) = quantity(part)?;
        let unit = if unit.is_empty() { 1.0 } else { metres_in(unit)? };
        // A comma groups thousands only in units small enough for a building to measure a thousand of them.
        let grouped = unit < 1.0 && number.rsplit_once(',').is_some_and(|(_, digits)| digits.len() == 3);
        let length = unit * if grouped { number.replace(',', "").parse().ok()? } else { decimal(number)? };
        if rest.is_empty() {
            return Some(length);
        }
        let (inches, mark, rest) = quantity(rest)?;
        let follows_feet = unit == FOOT && rest.is_empty() && (mark.is_empty() || metres_in(mark) == Some(INCH));
        follows_feet.then_some(length + decimal(inches)? * INCH)
    })
}

/// `3`, `2.5`, `3 floors`, or the greatest of `3;4` or `3-4`; none for nonsense.
pub fn floors(text: &str) -> Option<f32> {
    const WORDS: [&str; 9] = ["", "floor", "floors", "storey", "storeys", "story", "stories", "level", "levels"];
    greatest(text, &[';', '-', '–'], |part| {
        let (number, word, rest) = quantity(part)?;
        decimal(number).filter(|_| rest.is_empty() && WORDS.contains(&word))
    })
}

/// `17885`, `17,885`, `17 885`, `17.885,5` or `1,5`; none for nonsense or less than zero.
pub fn number(text: &str) -> Option<f64> {
    let text: String = text.chars().map(narrowed).filter(|&c| !c.is_whitespace() && c != '\'').collect();
    let text = text.trim_start_matches(['~', '≈']);
    let has_decimal_comma = text
        .rsplit_once(',')
        .is_some_and(|(whole, rest)| !rest.contains('.') && (rest.len() != 3 || whole.contains('.')));
    let plain = if has_decimal_comma { text.replace('.', "").replace(',', ".") } else { text.replace(',', "") };
    plain.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

/// Square metres in `17,885`, `17885 m²` or `192,500 sq ft`.
pub fn square_metres(text: &str) -> Option<f64> {
    let (digits, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let side = match &*unit.to_lowercase().replace([' ', '.', '^'], "") {
        "" | "m2" | "m²" | "sqm" => 1.0,
        "ft2" | "ft²" | "sqft" | "sf" | "gsf" => FOOT,
        _ => return None,
    };
    Some(number(digits)? * side * side)
}

/// The length of a unit, named in lower case.
pub(crate) fn metres_in(unit: &str) -> Option<f64> {
    Some(match unit.trim_end_matches(['.', '-', ' ']) {
        "m" | "metre" | "metres" | "meter" | "meters" | "м" | "米" => 1.0,
        "km" => 1000.0,
        "cm" => 0.01,
        "mm" => 0.001,
        "'" | "’" | "′" | "ft" | "foot" | "feet" => FOOT,
        "\"" | "”" | "″" | "''" | "in" | "inch" | "inches" => INCH,
        "yd" | "yard" | "yards" => 3.0 * FOOT,
        _ => return None,
    })
}

fn greatest(text: &str, separators: &[char], read: impl Fn(&str) -> Option<f64>) -> Option<f32> {
    let text: String = text.to_lowercase().chars().map(narrowed).collect();
    let value = match text.trim().parse::<f64>() {
        Ok(plain) => plain,
        Err(_) => text.split(separators).try_fold(0.0, |most, part| Some(read(part)?.max(most)))?,
    } as f32;
    (value.is_finite() && value >= 0.0).then_some(value)
}

/// Chinese, Japanese and Korean keyboards type digits and letters in full width, as in `１２．５ｍ`.
fn narrowed(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

/// A number, the unit after it, and what is left from the next digit on.
fn quantity(text: &str) -> Option<(&str, &str, &str)> {
    let text = text.trim().trim_start_matches(['~', '≈']).trim_start();
    let (number, rest) = text.split_at(text.find(|c| !matches!(c, '0'..='9' | '.' | ',')).unwrap_or(text.len()));
    let (unit, rest) = rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
    (!number.is_empty()).then_some((number, unit.trim(), rest))
}

fn decimal(number: &str) -> Option<f64> {
    number.replace(',', ".").parse().ok()
}
