use campus_roam::formats::length::{floors, metres};

#[test]
fn lengths_read_however_they_are_written() {
    let cases: [(f32, &[&str]); 5] = [
        (12.0, &["12", "12 m", "12m", " 12 Metres ", "12\u{a0}m", "~12", "1200 cm", "12,000 mm", "9;12", "1.2e1"]),
        (12.5, &["12.5", "12,5", "12,5 m", "12,500", "１２．５ｍ"]),
        (12.192, &["40'", "40 ft", "40ft.", "40 feet", "40′"]),
        (2.4892, &["8'2\"", "8' 2\"", "8'-2\"", "8’2”", "8'2", "8 ft 2 in", "8'2''", "98\""]),
        (365.76, &["1,200 ft"]),
    ];
    for (expected, texts) in cases {
        for text in texts {
            assert!(metres(text).is_some_and(|found| (found - expected).abs() < 1e-3), "{text}: {:?}", metres(text));
        }
    }
}

#[test]
fn floors_take_the_greatest_of_a_list_or_range() {
    for text in ["4", "4.0", "4,0", "3;4", "4; 3", "3-4", "4 storeys"] {
        assert_eq!(floors(text), Some(4.0), "{text}");
    }
}

#[test]
fn nonsense_is_no_length_and_no_count() {
    for text in ["", "tall", "NaN", "inf", "-3", "1e99", "12 bananas", "1.2.3", "12 m 5", "m", ";", "3;x"] {
        assert_eq!((metres(text), floors(text)), (None, None), "{text}");
    }
}
