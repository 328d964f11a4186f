### The labels of the table of properties. A label has about 15 letters to a line, and may take two lines.

## Bodies

body-radius = Radius
body-size = Width, height
body-corners = Corners
body-material = Material
body-mass = Mass
body-mass-follows = Unless one is typed, the mass follows from the density.
body-position = Position x, y
body-angle = Angle
body-velocity = Velocity x, y
body-speed = Speed
body-heading = Heading
body-force = Force x, y
body-spin = Spin
body-inertia = Inertia
body-inertia-follows = Unless one is typed, the inertia is that of the uniform shape.
body-drag-follows = Unless one is typed, the drag is that under Air and walls.
body-static = Static

## Links

link-length = Length
link-rod-length = Rod length
link-rope-length = Rope length
link-rest-length = Rest length
link-stiffness = Stiffness
link-damping = Damping
link-motor = Motor
link-motor-speed = Speed
link-motor-torque = Most torque
link-end = End of a link
link-first-wheel = First wheel
link-second-wheel = Second wheel
link-span = Ends apart
link-release-angle = Release angle

## The world of the bodies

world-gravity = Gravity x, y
world-gravity-on = Gravity on
world-gravity-strength = Strength
world-walls = Walls
world-wall-material = Wall material
air-linear-drag = Linear drag b
air-quadratic-drag = Quadratic c

material-density = Density
material-restitution = Restitution
material-friction = Friction
material-static-friction = Static friction
material-static-friction-follows = Unless one is typed, it equals the sliding friction.
material-rolling = Rolling loss
pair-follows-mean = Unless one is typed, it is the geometric mean of the two materials.
pair-follows-larger = Unless one is typed, it is the larger of the two materials.
pair-static-friction-follows = Unless one is typed, it follows from the two materials and their sliding friction.

solver-preset = Preset
solver-accurate = Accurate
solver-fast = Fast
solver-substeps = Substeps
solver-velocity-passes = Velocity passes
solver-position-passes = Position passes
solver-sleep = Let resting bodies sleep

## The ship

ship-mass = Mass m
ship-dry-mass = Dry mass
ship-base = Base D
ship-max-thrust = Engine limit
ship-inertia = Inertia
ship-mass-points = Two points
ship-mass-plate = Plate
ship-has-fuel = Limited fuel
ship-fuel = Fuel
ship-exhaust-velocity = Exhaust speed
ship-angle = Angle φ
ship-spin = Spin ω
ship-distance = Path
ship-throttle = Throttle
ship-assist = Assist
ship-assist-off = Off
ship-assist-stop-spin = Stop spin
ship-assist-hold-heading = Hold heading
ship-heading = Heading
ship-uniform-gravity = Uniform
planet-present = A planet
planet-centre = Centre
planet-mu = G·M
burn-from = Start of the burn
burn-to = End of the burn
burn-left = Left thrust
burn-right = Right thrust
gate-posts = Posts of a gate
pad-position = Pad at
pad-width = Pad width
pad-max-speed = Greatest speed
pad-max-tilt = Greatest tilt
orbit-lowest = Lowest
orbit-highest = Highest

## The cloth

cloth-cells = Cells
cloth-side = Side
cloth-centre = Centre
cloth-tilt = Tilt
cloth-pleats = Pleats
cloth-pins = Pins
cloth-driven = Drive the centre
cloth-amplitude = Amplitude
cloth-frequency = Frequency
cloth-gravity = Gravity
cloth-damping = Damping
cloth-iterations = Iterations
cloth-fabric = Kind
cloth-density = Mass
cloth-stretch = Stretch
cloth-shear = Shear
cloth-bend = Bend
cloth-tears = Tears
cloth-tear-strain = Tear strain
cloth-self-collision = Self-collision
cloth-pattern = Pattern
cloth-clearance = Clearance
cloth-classic-solver = Classic solver
fabric-ideal = Ideal
fabric-silk = Silk
fabric-cotton = Cotton
fabric-rubber = Rubber
pattern-plain = Plain
pattern-checks = Checks
pattern-stripes = Stripes
pattern-flag = Flag
pins-corners = Corners
pins-top-corners = Top corners
pins-top = Top
pins-rings = Rings
pins-left = Left
pins-none = None
wind-on = Wind on
wind-velocity = Wind
wind-gusts = Gusts
wind-seed = Gust pattern no.
obstacle-height = Height
obstacle-size = Size
ship-assist-point-forwards = Point forwards
wedge-slope = Slope
wedge-base = Base
link-seam = Seam
link-motor-sense = Turns
link-turns-clockwise = ↻ Clockwise
link-turns-counterclockwise = ↺ Counter-clockwise
label-text = Text
