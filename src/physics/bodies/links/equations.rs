//! The list of the kinds of constraint, and which of them make up a link.

use smallvec::{SmallVec, smallvec};

use super::{
    constraint::{Constraint, LinkProperties},
    drum::Drum,
    hinge::{Hinge, Motor},
    kind::LinkKind,
    link::Link,
    path::Path,
    pulley::Pulley,
    rail::Rail,
    rod::Rod,
    rope::Rope,
    slider::Slider,
    spring::Spring,
    stops::{Stops, Travel},
    table::Table,
    torsion::Torsion,
    weld::Weld,
};
use crate::physics::bodies::{keys::HeldKeys, units::Units};

macro_rules! constraints {
    ($($kind:ident),*) => {
        /// Any constraint, in the solver's units.
        #[derive(Clone, PartialEq)]
        pub enum AnyConstraint {
            $($kind($kind)),*
        }

        impl AnyConstraint {
            /// Calls `work` with its equations.
            #[inline(always)]
            pub fn with<R>(&self, work: impl FnOnce(&dyn Constraint) -> R) -> R {
                // The commonest kind is called directly, which lets the compiler see into it.
                if let Self::Hinge(hinge) = self {
                    return work(hinge);
                }
                match self {
                    $(Self::$kind(constraint) => work(constraint)),*
                }
            }
        }
    };
}
constraints!(Rod, Rope, Spring, Hinge, Pulley, Weld, Slider, Drum, Rail, Torsion, Stops, Path, Table);

impl AnyConstraint {
    pub fn properties(&self) -> LinkProperties {
        self.with(|constraint| constraint.properties())
    }

    /// Whether they differ in no more than what changes from one substep to the next.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Path(_), Self::Path(_)) => true,
            (Self::Table(one), Self::Table(other)) => (one.force, one.torque) == (other.force, other.torque),
            _ => self == other,
        }
    }

    pub fn rail_mut(&mut self) -> Option<&mut Rail> {
        if let Self::Rail(rail) | Self::Stops(Stops { travel: Travel::Rail(rail), .. }) = self {
            Some(rail)
        } else {
            None
        }
    }
}

impl Link {
    /// Its constraints, the main one first. A rail has none without the `rail` of its track.
    pub(in crate::physics::bodies) fn constraints(
        &self,
        units: Units,
        keys: HeldKeys,
        rail: Option<Rail>,
    ) -> SmallVec<[AnyConstraint; 3]> {
        let (metre, second, torque) = (units.length, units.time, units.energy());
        let stops =
            |travel, limits: Option<[f64; 2]>| limits.map(|limits| AnyConstraint::Stops(Stops { travel, limits }));
        let main = match self.kind {
            _ if self.is_broken => return SmallVec::new(),
            LinkKind::Rod { length } => AnyConstraint::Rod(Rod { length: length / metre }),
            LinkKind::Rope { length } => AnyConstraint::Rope(Rope { length: length / metre }),
            LinkKind::Spring { length, stiffness, damping } => AnyConstraint::Spring(Spring {
                length: length / metre,
                stiffness: stiffness * metre / units.force(),
                damping: damping * second / units.mass,
            }),
            LinkKind::Pulley { length, a_over, b_over } => {
                AnyConstraint::Pulley(Pulley { length: length / metre, wheels: [a_over / metre, b_over / metre] })
            }
            LinkKind::Weld { angle } => AnyConstraint::Weld(Weld { angle }),
            LinkKind::Drum { .. } => {
                let scaled = |it: Drum| Drum { radius: it.radius / metre, length: it.length / metre, ..it };
                return self.kind.drum().map(scaled).map(AnyConstraint::Drum).into_iter().collect();
            }
            LinkKind::Hinge { motor } => {
                let motor = motor.and_then(|motor| motor.running(keys));
                let motor = motor.map(|motor| Motor::new(motor.speed * second, motor.max_torque / torque));
                let Torsion { rest_angle, stiffness, damping, friction_torque, limits } = self.torsion;
                let resists = [stiffness, damping, friction_torque] != [0.0; 3];
                let (stiffness, damping) = (stiffness / torque, damping / (torque * second));
                let torsion = Torsion { stiffness, damping, friction_torque: friction_torque / torque, ..self.torsion };
                let stops = stops(Travel::Angle, limits.map(|limits| limits.map(|limit| rest_angle + limit)));
                let all = [
                    Some(AnyConstraint::Hinge(Hinge { motor })),
                    resists.then_some(AnyConstraint::Torsion(torsion)),
                    stops,
                ];
                return all.into_iter().flatten().collect();
            }
            LinkKind::Slider { axis, angle, limits } => {
                let axis = axis.normalize_or(bevy::math::DVec2::X);
                let stops = stops(Travel::Axis(axis), limits.map(|limits| limits.map(|limit| limit / metre)));
                return [AnyConstraint::Slider(Slider { axis, angle })].into_iter().chain(stops).collect();
            }
            LinkKind::Rail { .. } => {
                let Some(rail) = rail else { return SmallVec::new() };
                let ends =
                    stops(Travel::Rail(rail.clone()), (!rail.curve.is_closed()).then(|| [0.0, rail.curve.length()]));
                return [AnyConstraint::Rail(rail)].into_iter().chain(ends).collect();
            }
        };
        smallvec![main]
    }
}
