//! Statics alone cannot tell how the welds of a loop share a load. They share it as equal springs would.

use bevy::math::DVec3;

use super::tie::Tie;
use crate::physics::bodies::{
    scratch::Scratch,
    solver::{joints::graph::Graph, skyline::Skyline},
};

/// The most products of 3×3 entries that factoring the springs' matrix may take: in all, and besides for each member.
const AFFORDABLE: [u64; 2] = [100_000, 3000];

#[derive(Clone)]
pub struct Loops {
    /// The members that are in a loop or between one and the root, in the order of the matrix.
    order: Vec<usize>,
    /// For each member, its place in that.
    places: Vec<Option<usize>>,
    /// It is factored when it is first needed.
    matrix: Scratch<Option<Skyline>>,
    /// For each place, a load or the deflection that it makes.
    values: Scratch<Vec<f64>>,
}

impl Loops {
    /// The arguments are those of a [`Framework`](super::framework::Framework). `None` if it is not affordable.
    pub fn new(ties: &[Tie], children: &[usize], members: usize) -> Option<Self> {
        let (tree, closing) = ties.split_at(children.len());
        let mut is_needed = vec![false; members];
        closing.iter().flat_map(|tie| tie.members).for_each(|member| is_needed[member] = true);
        for (tie, child) in tree.iter().zip(children).rev() {
            is_needed[tie.members[1 - child]] |= is_needed[tie.members[*child]];
        }
        // The root is not deflected.
        is_needed[tree[0].members[1 - children[0]]] = false;

        // Breadth first from a far end and then reversed, which keeps the matrix a narrow band.
        let graph = graph_of(ties, members);
        let far_end = graph.search(1).last().map_or(1, |(member, _)| *member);
        let reversed = graph.search(far_end).into_iter().rev().map(|(member, _)| member).chain([far_end]);
        let order: Vec<usize> = reversed.filter(|member| is_needed[*member]).collect();
        let mut places = vec![None; members];
        order.iter().enumerate().for_each(|(place, member)| places[*member] = Some(place));
        let loops = Self { order, places, matrix: Scratch::default(), values: Scratch::default() };
        let widths = (0..loops.order.len()).map(|place| (place - loops.first_column(place, &graph)) as u64);
        let products: u64 = widths.map(|width| width * width / 2).sum();
        (products <= AFFORDABLE[0] + AFFORDABLE[1] * members as u64).then_some(loops)
    }

    pub fn contains(&self, member: usize) -> bool {
        self.places[member].is_some()
    }

    /// Finds each member's [`Self::deflection`] under these loads.
    pub fn deflect(&mut self, ties: &[Tie], loads: &[DVec3]) {
        let matrix = self.matrix.take().unwrap_or_else(|| self.factor(ties));
        self.values.clear();
        self.values.extend(self.order.iter().flat_map(|member| loads[*member].to_array()));
        self.matrix.insert(matrix).solve(&mut self.values);
    }

    pub fn deflection(&self, member: usize) -> DVec3 {
        self.places[member].map_or(DVec3::ZERO, |place| DVec3::from_slice(&self.values[3 * place..]))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.order.as_slice()) + size_of_val(self.places.as_slice())
    }

    fn first_column(&self, place: usize, graph: &Graph) -> usize {
        graph.edges_at(self.order[place]).iter().filter_map(|(other, _)| self.places[*other]).fold(place, usize::min)
    }

    /// A row has the loads that deflect one member along one axis and hold the others still.
    fn factor(&self, ties: &[Tie]) -> Skyline {
        let (graph, mut matrix) = (graph_of(ties, self.places.len()), Skyline::default());
        let root = ties[0].members.into_iter().min();
        for (place, &member) in self.order.iter().enumerate() {
            let first = self.first_column(place, &graph);
            let edges = graph.edges_at(member).iter().filter(|(it, _)| self.contains(*it) || Some(*it) == root);
            for unit in DVec3::AXES {
                matrix.push(3 * first, |row| {
                    for tie in edges.clone().map(|(_, tie)| &ties[*tie]) {
                        let impulse =
                            tie.as_spring(tie.members.map(|it| if it == member { unit } else { DVec3::ZERO }));
                        for (end, column) in (0..2).filter_map(|end| Some((end, self.places[tie.members[end]]?))) {
                            let entries = row.iter_mut().skip(3 * (column - first));
                            entries.zip(tie.on_end(end, impulse).to_array()).for_each(|(entry, part)| *entry += part);
                        }
                    }
                });
            }
        }
        matrix.factor(0);
        matrix
    }
}

fn graph_of(ties: &[Tie], members: usize) -> Graph {
    Graph::new(ties.iter().map(|tie| tie.members), members)
}
