//! The welds of a [`Compound`](super::Compound): the shape that they give it, and how they share its loads.
//!
//! All is in the compound's own frame, where it never changes. Members are counted as in a block, and the first is the world.

use bevy::math::DVec3;

use super::{loops::Loops, tie::Tie};
use crate::physics::bodies::{
    links::{AnyConstraint, Pose},
    solver::joints::{graph::Graph, joint::Joint},
};

#[derive(Clone)]
pub struct Framework {
    /// First those of a tree, each after the one that holds its parent. The others close loops.
    ties: Vec<Tie>,
    /// For each tie of the tree, the end that is farther from the root.
    children: Vec<usize>,
    loops: Option<Box<Loops>>,
}

impl Framework {
    /// With the pose of each of the `members`: in the world if it is fixed to that, and else against the first body. `None` if its
    /// loops are too wide a web.
    pub fn new(joints: &[Joint], members: usize) -> Option<(Self, Vec<Pose>)> {
        let graph = Graph::new(joints.iter().map(|joint| joint.members), members);
        let tree = graph.search(usize::from(graph.edges_at(0).is_empty()));
        let (mut poses, mut children) = (vec![Pose::default(); members], Vec::with_capacity(tree.len()));
        for &(member, joint) in &tree {
            let child = usize::from(joints[joint].members[1] == member);
            poses[member] = welded_pose(&joints[joint], child, &poses[joints[joint].members[1 - child]]);
            children.push(child);
        }
        let mut is_in_tree = vec![false; joints.len()];
        tree.iter().for_each(|(_, joint)| is_in_tree[*joint] = true);
        let order = tree.iter().map(|(_, joint)| *joint).chain((0..joints.len()).filter(|joint| !is_in_tree[*joint]));
        let ties: Vec<Tie> = order.map(|joint| Tie::new(&joints[joint], &poses)).collect();
        let loops = match ties.len() > tree.len() {
            true => Some(Box::new(Loops::new(&ties, &children, members)?)),
            false => None,
        };
        Some((Self { ties, children, loops }, poses))
    }

    /// Finds the impulses by which the welds give each member its entry of `loads`, and uses those up. `report` gets each weld's
    /// place among all links and its impulse on its first body.
    pub fn share(&mut self, loads: &mut [DVec3], mut report: impl FnMut(usize, DVec3)) {
        let mut carry = |tie: &Tie, impulse: DVec3, loads: &mut [DVec3]| {
            (0..2).for_each(|end| loads[tie.members[end]] -= tie.on_end(end, impulse));
            report(tie.record, impulse);
        };
        let from_leaves = || self.ties.iter().zip(&self.children).rev();
        let is_in_loops = |member: usize| self.loops.as_ref().is_some_and(|loops| loops.contains(member));
        for (tie, &child) in from_leaves().filter(|(tie, child)| !is_in_loops(tie.members[**child])) {
            carry(tie, tie.carrying(child, loads[tie.members[child]]), loads);
        }
        let Some(loops) = &mut self.loops else { return };
        loops.deflect(&self.ties, loads);
        for tie in &self.ties[self.children.len()..] {
            carry(tie, tie.as_spring(tie.members.map(|member| loops.deflection(member))), loads);
        }
        // The tree takes the rest, so the loads balance however the matrix was rounded.
        for (tie, &child) in from_leaves().filter(|(tie, child)| loops.contains(tie.members[**child])) {
            carry(tie, tie.carrying(child, loads[tie.members[child]]), loads);
        }
    }

    pub fn bytes(&self) -> usize {
        let of_loops = self.loops.as_ref().map_or(0, |loops| loops.bytes());
        size_of_val(self.ties.as_slice()) + size_of_val(self.children.as_slice()) + of_loops
    }
}

/// Where a weld puts the body at one end, given the other.
fn welded_pose(joint: &Joint, end: usize, other: &Pose) -> Pose {
    let kept = if let AnyConstraint::Weld(weld) = &joint.kind { weld.angle } else { 0.0 };
    let apart = kept - joint.angles[0] + joint.angles[1];
    let mut pose = Pose::quick(DVec3::Z * (other.angle + if end == 0 { apart } else { -apart }));
    pose.position =
        other.position + other.rotation.rotate(joint.anchors[1 - end]) - pose.rotation.rotate(joint.anchors[end]);
    pose
}
