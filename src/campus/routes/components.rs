//! Which nodes are joined, for any limit on the slope.

/// A union-find forest that was joined from the gentlest edge to the steepest, and remembers the slope of each join.
#[derive(Default)]
pub(crate) struct Components {
    /// A root is its own parent.
    parents: Vec<u32>,
    slopes: Vec<f32>,
    sizes: Vec<u32>,
    /// The root of the largest.
    largest: u32,
}

impl Components {
    /// `edges` are two nodes and a slope, the gentlest first.
    pub(crate) fn new(nodes: usize, edges: impl Iterator<Item = ([u32; 2], f32)>) -> Self {
        let mut forest =
            Self { parents: (0..nodes as u32).collect(), slopes: vec![0.0; nodes], sizes: vec![1; nodes], largest: 0 };
        for (ends, slope) in edges {
            let [a, b] = ends.map(|node| forest.of(node as usize) as usize);
            if a != b {
                let (small, large) = if forest.sizes[a] <= forest.sizes[b] { (a, b) } else { (b, a) };
                (forest.parents[small], forest.slopes[small]) = (large as u32, slope);
                forest.sizes[large] += forest.sizes[small];
            }
        }
        forest.largest = (0..nodes as u32).max_by_key(|&node| forest.sizes[node as usize]).unwrap_or(0);
        forest
    }

    /// A number that is the same for all nodes that are joined.
    pub(crate) fn of(&self, node: usize) -> u32 {
        self.within(node, f32::INFINITY)
    }

    /// A number that is the same for all nodes that are joined by edges no steeper than `slope`.
    pub(crate) fn within(&self, mut node: usize, slope: f32) -> u32 {
        while self.parents[node] as usize != node && self.slopes[node] <= slope {
            node = self.parents[node] as usize;
        }
        node as u32
    }

    pub(crate) fn size(&self, component: u32) -> u32 {
        self.sizes[component as usize]
    }

    pub(crate) fn is_in_largest(&self, node: usize) -> bool {
        self.of(node) == self.largest
    }

    /// Whether a node is joined to a good part of the map, rather than shut in a courtyard or inside a building.
    pub(crate) fn is_mainland(&self, node: usize) -> bool {
        let size = self.size(self.of(node));
        size > 1 && size * 5 >= self.size(self.largest)
    }
}
