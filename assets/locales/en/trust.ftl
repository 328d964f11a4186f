### How far a run can be trusted: the energy books, the audit, and traps in a scene.

balance-closes = Energy balances
balance-closes-hint = The energy has changed by the work done, less the heat made. The solver's own error is { $share } of the energy in play.
balance-off = ⚠ Energy is off by { $share }
balance-gained = The solver has added { $energy } that no force gave, which is { $share } of the energy in play; it has been off since { $since }.
balance-lost = The solver has lost { $energy } that no friction or impact took, which is { $share } of the energy in play; it has been off since { $since }.
balance-of-bodies = Bodies involved: { $names }.
balance-of-heap = It arose in a heap or a net that is too large to solve exactly.
balance-of-straight-links = It went into a chain that is pulled straight. That would need an endless tension to carry a load, so its links have stretched by up to 0.1%.
balance-try-sag = Let it sag a little from the start.
balance-check-start = Look for bodies that overlap at the start, links of the wrong length and very stiff springs.
balance-try-substeps = A finer step should help: set the solver's substeps to { $substeps }.
balance-try-gentler = The step is already the finest. Softer springs, lower speeds or masses closer to each other would help.
balance-rerun = Run again with a finer step
balance-rerun-hint = Restarts with more substeps. This run stays in the plots as a pale line.
drive-is-held-back = ⚠ A drive is held back
drive-held-back = "{ $name }" could not move as it was told to at { $since }, and the run cannot be trusted from then on. Something that cannot give way is holding it, or it has a motor and is too light for the heap that it pushes. Clear its way, or give it more mass.

audit-imbalance = The largest imbalance is { $energy }, which is { $share } of the { $scale } in play.
audit-agrees = The run agrees with one at a quarter of the step to its end at { $time }.
audit-parts = The run agrees with one at a quarter of the step only until { $time }. Then "{ $name }" is off by more than 0.5% of its path.

trap-static-velocity = "{ $name }" is static, so its velocity and spin have no effect.
trap-motor-without-speed = The motor of "{ $name }" has a torque but its speed is 0, so it is a brake. Give it a speed to make it turn.
trap-link-length = The ends of "{ $name }" start { $distance } from where it holds them, so it will move its bodies at once.
trap-link-velocity = The ends of "{ $name }" start moving against it at { $speed }, so it will change their velocities at once, and energy will be lost.
trap-link-cannot-hold = "{ $name }" cannot hold: other links or bodies keep its ends from where it would have them.
