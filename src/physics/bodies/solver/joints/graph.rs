//! Which bodies are linked to which. They are numbered as *members*, and the first stands for all that cannot move.

pub struct Graph {
    /// Where each member's edges begin, and where the last one's end.
    starts: Vec<usize>,
    /// The member at the other end, and the place of the link.
    edges: Vec<(usize, usize)>,
}

impl Graph {
    /// From the two members of each link.
    pub fn new(links: impl Iterator<Item = [usize; 2]> + Clone, members: usize) -> Self {
        let mut starts = vec![0; members + 2];
        links.clone().flatten().for_each(|member| starts[member + 2] += 1);
        (2..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        let mut edges = vec![(0, 0); starts[members + 1]];
        for (link, [a, b]) in links.enumerate() {
            for (own, other) in [(a, b), (b, a)] {
                edges[starts[own + 1]] = (other, link);
                starts[own + 1] += 1;
            }
        }
        starts.pop();
        Self { starts, edges }
    }

    pub fn edges_at(&self, member: usize) -> &[(usize, usize)] {
        &self.edges[self.starts[member]..self.starts[member + 1]]
    }

    /// The edges by which a search, breadth first, reaches the other bodies. It never passes through the world.
    pub fn search(&self, root: usize) -> Vec<(usize, usize)> {
        let mut is_reached = vec![false; self.starts.len() - 1];
        (is_reached[0], is_reached[root]) = (true, true);
        let (mut found, mut from) = (Vec::with_capacity(is_reached.len()), Some(root));
        for next in 0.. {
            let Some(member) = from else { break };
            let edges = self.edges_at(member).iter().copied();
            found.extend(edges.filter(|(other, _)| !std::mem::replace(&mut is_reached[*other], true)));
            from = found.get(next).map(|(other, _)| *other);
        }
        found
    }
}
