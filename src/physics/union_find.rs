//! Sorts things into groups by the pairs that belong together: the bodies of an island, or the vertices of a patch.

/// The things are numbered from zero, and the least of a group is its *root*.
#[derive(Default)]
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Makes each of this many things a group of its own.
    pub fn reset(&mut self, count: usize) {
        self.parents.clear();
        self.parents.extend(0..count as u32);
    }

    pub fn is_empty(&self) -> bool {
        self.parents.is_empty()
    }

    pub fn root(&mut self, mut index: usize) -> usize {
        let parents = &mut self.parents;
        while parents[index] as usize != index {
            parents[index] = parents[parents[index] as usize];
            index = parents[index] as usize;
        }
        index
    }

    pub fn unite(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }
}
