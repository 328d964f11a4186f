### The side panels.

## Boxes for numbers

field-not-a-number = “{ $typed }” was not used: the value must be a number, such as 0.5 or 0,5.
field-out-of-range = “{ $typed }” was not used: the value must be a number from { $min } to { $max }.
field-not-whole = “{ $typed }” was not used: the value must be a whole number.
field-not-a-multiple = “{ $typed }” was not used: the value must be a multiple of { $step }.
field-along-axis = { $label } { $axis }
field-with-unit = { $label } ({ $unit })
field-custom = Custom

material-wood = wood
material-rubber = rubber
material-steel = steel
material-ideal = ideal
material-clay = clay
material-smooth = smooth
material-timber = timber
materials-ideal-note = It slides, rolls and bounces on anything without loss, unless exact values are given below. Its density is 1000 kg/m³.
place-none = None
place-earth = Earth
place-moon = Moon
place-mars = Mars
panel-remove = Remove

## Rigid bodies

section-selected-body = Selected body
section-selected-link = Selected link
section-selection = Selection
section-its-contacts = Its contacts
section-its-forces = Its forces
section-its-details = Its spin, inertia and drag
section-its-corners = Its corners
section-balls = Balls
section-gravity = Gravity
section-measure = Measure
section-air = Air and walls
section-materials = Materials
section-solver = Solver

inspector-name = Name
inspector-follow = The view follows it
inspector-corner = Corner { $number }
inspector-counts = Bodies: { $bodies }. Links: { $links }.
inspector-goes-to-all = A change goes to all. Where they differ (≠), this is { $name }.
inspector-velocity = v = { $velocity } m/s
inspector-delete = Delete
inspector-deselect = Select nothing
inspector-pin = Pin x, y
inspector-first-end = First end
inspector-second-end = Second end
inspector-joins = Joins
inspector-joins-bodies = { $first } to { $second }
inspector-joins-background = { $body } to the background
inspector-force-on-pin = Force on pin
inspector-tension = Tension
inspector-energy = Energy
inspector-torque = Torque

contacts-none = It touches nothing yet.
contacts-walls = the walls
contacts-earlier = { $name } (earlier)
contacts-heading = { $own } on { $other }: { $names }

balls-pour = Pour
balls-pour-hint = Pour in so many random balls. The same mix number gives the same balls
balls-seed = mix no.
balls-clear = Clear balls
balls-select-all = Select all
gravity-on = On
air-formula = Air drag is F = −b·v − c·|v|·v.
walls-lower-left = Lower left
walls-upper-right = Upper right
materials-partner = Where it meets
materials-new = New material
materials-name-hint = name
materials-add = Add
materials-add-hint = Start it from the numbers above

aids-forces = Force arrows on the selection
aids-trails = Trails
aids-trails-hint = With more than { $most } moving bodies, only selected ones leave a trail
aids-velocities = Velocity arrows
aids-arrow-seconds = Arrow = distance covered in
aids-take-ruler = Take the ruler

## The ship

ship-inertia-formulas = Two points: I = m·r². A triangular plate: I = m·r²/3.
ship-motion-note = What is typed here also goes to the start.
goal-none = None
goal-gates = Gates
goal-landing = Landing
goal-orbit = Orbit
goal-gate-from = Gate { $number } from
goal-gate-to = Gate { $number } to
goal-add-gate = Add gate
goal-remove-gate = Remove the last

## The cloth

section-selected-vertex = Selected vertex
section-motion = Motion
section-appearance = Appearance
section-fabric = Fabric
section-wind = Wind
section-obstacles = Obstacles
section-sheet = Sheet and pins
vertex-place = Row, column
vertex-position = Position
vertex-coordinates = { $x }, { $y }, { $z } m
vertex-strain = Strain
vertex-pin-force = Pin force
vertex-pinned = Pinned
cloth-reset = Reset parameters
cloth-plain = Simplest method
cloth-plain-hint = Ideal cloth on the classic solver, which only moves vertices until their threads fit (Position Based Dynamics). It stretches more on a finer mesh.
cloth-reset-hint = Back to the values that the scene was opened with
cloth-wireframe = Wireframe
cloth-colour-by = Colour by
colour-by-fabric = Pattern
colour-by-strain = Strain
colour-by-height = Height
cloth-compliance-note = Compliance is the inverse of stiffness; at 0 a link does not give.
cloth-sheet-note = A change here, or of the cells, hangs a new cloth.
cloth-held-up = Pins hold up
cloth-weight = Weight
cloth-unpin-all = Unpin all
obstacle-floor = Floor
obstacle-sphere = Sphere
obstacle-box = Box
obstacle-add = + { $name }
material-hardened-steel = hardened steel
