//! Makes neighbouring triangles face the same way. Old converters wound each at random, which ruins smooth normals.

/// Which triangles to turn over. In each patch that is joined by edges with two faces, the majority stays as it is.
pub(crate) fn strays(triangles: &[[u32; 3]]) -> Vec<bool> {
    let mut sides = Vec::with_capacity(3 * triangles.len());
    for (nth, &[a, b, c]) in (0_u32..).zip(triangles).filter(|(_, [a, b, c])| a != b && b != c && c != a) {
        sides.extend([(a, b), (b, c), (c, a)].map(|(from, to)| ([from.min(to), from.max(to)], nth, from < to)));
    }
    sides.sort_unstable_by_key(|&([lower, upper], ..)| u64::from(lower) << 32 | u64::from(upper));
    // Each neighbour, and whether the two disagree.
    let mut neighbours = vec![[None; 3]; triangles.len()];
    for edge in sides.chunk_by(|a, b| a.0 == b.0) {
        if let [(_, first, one_way), (_, second, other_way)] = *edge {
            for (own, other) in [(first, second), (second, first)] {
                let own = &mut neighbours[own as usize];
                *own = [Some((other, one_way == other_way)), own[0], own[1]];
            }
        }
    }
    let (mut turned, mut seen) = (vec![false; triangles.len()], vec![false; triangles.len()]);
    let mut patch = Vec::new();
    for start in 0..triangles.len() {
        patch.clear();
        patch.extend((!std::mem::replace(&mut seen[start], true)).then_some(start));
        let mut done = 0;
        while let Some(&own) = patch.get(done) {
            for (other, disagrees) in neighbours[own].into_iter().flatten() {
                if !std::mem::replace(&mut seen[other as usize], true) {
                    turned[other as usize] = turned[own] != disagrees;
                    patch.push(other as usize);
                }
            }
            done += 1;
        }
        if 2 * patch.iter().filter(|&&own| turned[own]).count() > patch.len() {
            patch.iter().for_each(|&own| turned[own] ^= true);
        }
    }
    turned
}
