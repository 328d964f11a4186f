### Quantities, comparisons with theory, and why a simulation stopped.

## What is measured, where it has no name of its own.

subject-vertex = vertex { $row }:{ $column }
subject-ship = ship
subject-total = total
subject-speeds = speeds

## A family names the axis that its quantities share. The legend then gives each one's short label.

family-position = Position
family-velocity = Velocity
family-acceleration = Acceleration
family-force = Force
family-energy = Energy
family-books = Energy books
family-momentum = Momentum
family-thrust = Thrust

short-x = x
short-y = y
short-z = z
short-size = size
short-energy = Total
short-kinetic = Kinetic
short-rotational = Spin
short-potential = Gravitational
short-elastic = Spring
short-cloth-elastic = Elastic
short-fx = Net x
short-fy = Net y
short-normal = Normal
short-friction = Friction
short-link = Links
short-applied = Applied
short-drag = Drag
short-left = Left
short-right = Right
short-pin-x = Pin x
short-pin-y = Pin y
short-pin-z = Pin z
short-weight = Weight

## Quantities of several kinds of subject.

quantity-x = Position x
quantity-y = Position y
quantity-vx = Velocity x
quantity-vy = Velocity y
quantity-speed = Speed
quantity-ax = Acceleration x
quantity-ay = Acceleration y
quantity-acceleration = Acceleration
quantity-angle = Angle
quantity-spin = Spin
quantity-alpha = Angular acceleration
quantity-energy = Total energy
quantity-kinetic = Kinetic energy
quantity-rotational = Kinetic energy of spin
quantity-potential = Gravitational energy
quantity-elastic = Spring energy
quantity-work = Work
quantity-heat = Heat
quantity-imbalance = Imbalance
quantity-px = Momentum x
quantity-py = Momentum y
quantity-angular-momentum = Angular momentum
quantity-mass = Mass
quantity-total-mass = Mass of all that moves
quantity-inertia = Moment of inertia
quantity-gravity = Acceleration of gravity
quantity-damping = Damping

## Rigid bodies.

quantity-fx = Net force x
quantity-fy = Net force y
quantity-normal = Normal force
quantity-friction = Friction force
quantity-link = Force of links
quantity-applied = Applied force
quantity-drag = Drag force
quantity-weight-x = Weight x
quantity-weight-y = Weight y
quantity-normal-x = Normal force x
quantity-normal-y = Normal force y
quantity-friction-x = Friction force x
quantity-friction-y = Friction force y
quantity-link-x = Force of links x
quantity-link-y = Force of links y
quantity-applied-x = Applied force x
quantity-applied-y = Applied force y
quantity-drag-x = Drag force x
quantity-drag-y = Drag force y
quantity-radius = Radius
quantity-width = Width
quantity-height = Height
quantity-constant-force-x = Constant force x
quantity-constant-force-y = Constant force y
quantity-linear-drag = Coefficient of linear drag
quantity-quadratic-drag = Coefficient of quadratic drag
quantity-gravity-x = Acceleration of gravity x
quantity-gravity-y = Acceleration of gravity y
quantity-body-count = Number of moving bodies
quantity-share = Share of the bodies
quantity-restitution = Coefficient of restitution
quantity-kinetic-friction = Coefficient of sliding friction
quantity-static-friction = Coefficient of static friction
quantity-rolling-resistance = Coefficient of rolling resistance

## Links.

quantity-tension = Tension
quantity-length = Length
quantity-swing-angle = Swing angle
quantity-motor = Motor torque
quantity-rest-length = Length at rest
quantity-stiffness = Stiffness
quantity-motor-speed = Motor speed

## The ship.

quantity-ship-speed = Speed v
quantity-ship-acceleration = Acceleration a
quantity-ship-angle = Angle φ
quantity-ship-spin = Spin ω
quantity-ship-alpha = Angular acceleration ε
quantity-distance = Distance flown s
quantity-orbit-radius = Distance from the planet or origin
quantity-left = Left thrust
quantity-right = Right thrust
quantity-torque = Torque
quantity-wet-mass = Mass with fuel
quantity-fuel = Fuel
quantity-gates = Gates passed
quantity-result = Result
quantity-base = Width of the base
quantity-arm = Lever arm of an engine
quantity-max-thrust = Greatest thrust of an engine
quantity-dry-mass = Mass without fuel
quantity-exhaust-velocity = Exhaust velocity
quantity-planet-mu = Gravitational parameter of the planet
quantity-planet-radius = Radius of the planet

## The cloth.

quantity-z = Height z
quantity-vz = Velocity z
quantity-pz = Momentum z
quantity-angular-momentum-z = Angular momentum about z
quantity-strain = Strain
quantity-cloth-elastic = Elastic energy
quantity-pin-x = Pin force x
quantity-pin-y = Pin force y
quantity-pin-z = Pin force z
quantity-weight = Weight
quantity-drive-amplitude = Amplitude of the drive
quantity-drive-frequency = Frequency of the drive
quantity-side = Length of a side
quantity-area-density = Mass per area
quantity-compliance = Stretch compliance

## What a prediction compares with its formula.

measure-curve = Curve
measure-curve-meaning = The value at every instant, as a formula in t
measure-period = Period
measure-period-meaning = The time from one peak to the next
measure-peak = Peak
measure-peak-meaning = The greatest value
measure-trough = Trough
measure-trough-meaning = The least value
measure-amplitude = Amplitude
measure-amplitude-meaning = Half the distance from trough to peak
measure-mean = Mean
measure-mean-meaning = The average value
measure-slope = Slope
measure-slope-meaning = The slope of the best straight line
measure-range = Range
measure-range-meaning = The distance in x at which the quantity has fallen back to its first value

## Comparisons. A reason stands after or under the name of its prediction.

theory-percent = { $value }%
theory-below-percent = <{ $value }%
theory-no-subject = its subject is not in the scene
theory-unknown-quantity = its subject has no quantity `{ $key }`; choose from { $known }
theory-mistake = a formula has a mistake
theory-no-time = this gives no time in this scene
theory-backward-range = the time range ends before it begins
theory-nothing-yet = nothing is measured in its time range so far
theory-no-period-yet = no period can be measured so far
theory-no-range-yet = no range can be measured so far
theory-nothing-moves = no body has moved so far
theory-not-finite = the formula gives no finite number in this scene
theory-ends-too-late = its time range ends after more than { $seconds } s
theory-too-long = its time range is too long to record
theory-stopped = the simulation stopped: { $cause }
trial-plot = plot { $number }: { $cause }
trial-prediction = prediction `{ $name }`: { $cause }
trial-formula = prediction `{ $name }`: { $mistake }

## Why a simulation or a table stopped. Each follows a colon.

table-not-a-number = a value of the simulation is no longer finite
table-not-finite = the motion of `{ $subject }` is no longer finite at { $seconds } s
fault-too-many-bodies = the number of bodies is over the limit of { $limit }
fault-invalid-body = body "{ $name }" needs a positive size and mass, and finite values
fault-body-not-finite = body "{ $name }" no longer has a finite position or velocity
fault-ship-not-finite = the ship no longer has a finite position or velocity
fault-vertex-not-finite = the cloth's vertex in row { $row }, column { $column } no longer has a finite position or velocity

quantity-force-x = Force x
quantity-force-y = Force y
quantity-moment = Torque
quantity-own-work = Work
quantity-power = Power
quantity-buoyancy = Buoyancy
short-buoyancy = buoyancy
short-gravity = weight
quantity-work-weight = Work of weight
quantity-work-normal = Work of the normal force
quantity-work-friction = Work of friction
quantity-work-link = Work of links
quantity-work-applied = Work of applied forces
quantity-work-drag = Work of drag
quantity-work-buoyancy = Work of buoyancy
family-impulse = Impulse
quantity-impulse-x = Impulse x, without weight
quantity-impulse-y = Impulse y, without weight
quantity-path = Distance travelled
quantity-surface-speed = Surface speed
quantity-torsion = Torsional stiffness
quantity-break-force = Breaking force
quantity-centre-x = Centre of mass x
quantity-centre-y = Centre of mass y
quantity-centre-vx = Centre of mass velocity x
quantity-centre-vy = Centre of mass velocity y
quantity-gravitation = Gravitational constant

track-not-finite = the curve has no finite point at s = { $s }
track-no-length = the curve has no length
track-too-winding = the curve winds too much or breaks off; shorten it or make it smoother

quantity-parameter = Parameter of the scene
fault-too-many-attracting = gravitation takes at most { $limit } bodies
fault-formula-mistake = the formula `{ $key }` of "{ $name }" has a mistake: { $mistake }
fault-formula-not-finite = the formula `{ $key }` of "{ $name }" gives no finite number at { $seconds } s
fault-event-failed = the event "{ $name }" failed: { $cause }
fault-cloth-too-soft = the cloth is too soft for its weight, and threads are stretched to more than { $times } times their length. Lower its “Stretch”, its “Mass” or gravity
fault-cloth-driven-too-hard = the cloth's threads are stretched to more than { $times } times their length. Raise “Substeps” and “Iterations”, or lower “Stretch”, the amplitude or the wind
