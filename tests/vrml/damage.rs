//! Cut-off and mutated worlds, read and played.

use proptest::{collection::vec, prelude::*, sample::Index};

use super::*;
use crate::support::seeded;

const SAMPLER: &str = include_str!("sampler.wrl");
const ODD_NUMBERS: [&str; 9] = ["0", "-1", "1e38", "-1e38", "1e-38", "2147483647", "nan", "7", "1e9"];

/// Tells whether it was read.
fn read_and_play(text: &str) -> bool {
    match models::read(&[("a.wrl", text.as_bytes()), ("b.wrl", &file(BOX))]) {
        Ok(model) => play(model),
        Err(error) => {
            assert!(format!("{error:#}").starts_with("a.wrl:"), "{error:#}");
            return false;
        }
    }
    true
}

pub fn play(model: Model) {
    assert_sound(&model);
    let mut visit = Visit::new(model);
    for step in 0..6 {
        let node = visit.model.nodes.iter().enumerate().filter(|(_, node)| node.mesh.is_some()).nth(step / 2);
        visit.player.point_at(&visit.model, node.map(|node| node.0), step % 2 == 0);
        visit.eye.translation.z = 40.0 * (step % 3) as f32;
        visit.wait(0.7);
        assert!(visit.player.take_viewpoint().is_none_or(|viewpoint| viewpoint < visit.model.viewpoints.len()));
        assert_sound(&visit.model);
    }
}

#[test]
fn the_sampler_is_whole() {
    let model = models::read(&[("a.wrl", SAMPLER.as_bytes()), ("b.wrl", &file(BOX))]).unwrap();
    assert_eq!(model.warnings, [""; 0]);
    assert!(read_and_play(SAMPLER));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_file_cut_inside_a_node_is_refused(end: Index) {
        let text = &SAMPLER[..end.index(SAMPLER.len())];
        let is_inside = text.matches('{').count() > text.matches('}').count();
        prop_assert!(!(read_and_play(text) && is_inside));
    }

    #[test]
    fn any_numbers_give_a_sound_model(edits in vec(any::<(Index, Index)>(), 1..30)) {
        let mut words: Vec<&str> = SAMPLER.split(' ').collect();
        let numbers = Vec::from_iter((0..words.len()).filter(|&i| words[i].parse::<f32>().is_ok()));
        for (place, number) in edits {
            words[*place.get(&numbers)] = *number.get(&ODD_NUMBERS);
        }
        read_and_play(&words.join(" "));
    }

    #[test]
    fn words_out_of_place_give_a_sound_model_or_an_error(edits in vec(any::<(Index, Index)>(), 1..4)) {
        let mut words: Vec<&str> = SAMPLER.split(' ').collect();
        for (to, from) in edits {
            let word = *from.get(&words);
            *to.get_mut(&mut words) = word;
        }
        read_and_play(&words.join(" "));
    }
}
