### What is used and shown on the scene itself: tools, keys, instruments and labels.

with-key = { $words } ({ $key })

## The mouse, on the help card

mouse-left-button = Left button
mouse-left-click = Left click
mouse-left-drag = Left drag
mouse-right-drag = Right drag
mouse-middle-click = Middle click
mouse-middle-drag = Middle drag
mouse-middle-or-shift-drag = Middle drag, Shift+drag
mouse-drag = Drag
mouse-shift-click = Shift+click
mouse-wheel = Wheel
mouse-ctrl-wheel = Ctrl+wheel, pinch
mouse-pans = Pan
mouse-zooms = Zoom
mouse-zooms-at-cursor = Zoom at the cursor

## Rigid bodies: mouse and keys

bodies-use-tool = Use the tool; at first, add a ball
bodies-grab = Grab a body; let go to throw it
bodies-delete-under-cursor = Delete what is under the cursor
bodies-size-next-ball = Size the next ball
bodies-add-to-selection = Add to the selection
key-next-ball-wood = Wood for the next ball
key-next-ball-rubber = Rubber for the next ball
key-next-ball-steel = Steel for the next ball
key-add-peg = Add a static ball at the cursor
key-switch-gravity = Switch gravity on or off
key-remove-balls = Remove the loose balls
key-select-tool = Take the Select tool
key-ball-tool = Take the Ball tool
key-snap = Snap to the grid, or not
key-select-all = Select everything
key-duplicate = Duplicate the selection
key-delete = Delete the selection
key-turn-left = Turn the selection 15° left
key-turn-right = Turn the selection 15° right

## Rigid bodies: tools. The longest name sets the width of the strip.

tool-select = Select
tool-throw = Throw
tool-pan = Pan
tool-erase = Erase
tool-ball = Ball
tool-peg = Peg
tool-box = Box
tool-polygon = Polygon
tool-platform = Platform
tool-ruler = Ruler
tool-rod = Rod
tool-rope = Rope
tool-spring = Spring
tool-pulley = Pulley
tool-hinge = Hinge
tool-motor = Motor
tool-select-hint = Click to inspect, drag to move. Shift or a frame selects several
tool-throw-hint = Drag a body, and let go to throw it
tool-pan-hint = Drag to move the view; the wheel zooms
tool-erase-hint = Click or wipe over bodies and links to delete them
tool-ball-hint = Click to add a ball; the wheel sizes it
tool-peg-hint = Click to add a static ball
tool-box-hint = Drag from corner to corner
tool-polygon-hint = Draw any outline, or click its corners and then the first again
tool-platform-hint = Drag along its top, level or tilted
tool-ruler-hint = Drag to measure a distance and its angle
tool-link-hint = Drag from a body to another, or to a point on the background
tool-pulley-hint = Drag from one load to the other
tool-hinge-hint = Click a body to pin it to the one behind, or to the background
tool-motor-hint = Click a body to pin it with a hinge that turns it
toolbar-snap = Snap

handle-turn = Drag to turn
handle-velocity = Drag to set the velocity
handle-link-point = Drag to move this point
drag-velocity = { $velocity } m/s, speed { $speed } m/s
drag-release-angle = Release at { $degrees }°
drag-box-size = { $width } × { $height } m
length-and-angle = { $length } m at { $degrees }°
ruler-reading =
    { $length } { $unit } at { $degrees }°
    Δx { $x } { $unit }, Δy { $y } { $unit }
peg-needs-cursor = Point at the scene, then press { $key }.
polygon-close = Close the polygon

stopwatch = Stopwatch
stopwatch-start = Start
stopwatch-stop = Stop
stopwatch-zero = Zero
stopwatch-reading = Stopwatch { $time }

## The free-body diagram

diagram-weight = Weight
diagram-applied = Applied
diagram-normal = Normal
diagram-friction = Friction
diagram-drag = Drag
diagram-sum = Sum
diagram-in-newtons = in N
diagram-size = size
diagram-acceleration = a in m/s²
diagram-needs-step = Contacts, links and drag show their forces after one step (N).

## The status line

count-bodies =
    { $count ->
        [one] { $count } body
       *[other] { $count } bodies
    }
count-contacts =
    { $count ->
        [one] { $count } contact
       *[other] { $count } contacts
    }
count-asleep = { $count } asleep
count-vertices =
    { $count ->
        [one] { $count } vertex
       *[other] { $count } vertices
    }
count-cloth-links =
    { $count ->
        [one] { $count } link
       *[other] { $count } links
    }
count-burns = Burns in the plan: { $count }
ship-is-at = At { $position } m

## The cloth

cloth-look = Look
cloth-grab = Grab
cloth-pin = Pin
cloth-cut = Cut
cloth-look-key = Look and select
cloth-grab-key = Grab with the left button
cloth-pin-key = Pin or unpin
cloth-cut-key = Cut
cloth-look-advice = Drag to orbit. Click a vertex to plot it.
cloth-grab-advice = Drag the cloth. The right button always does.
cloth-pin-advice = Click a vertex to pin it, or a pin to free it.
cloth-cut-advice = Drag across the cloth to cut it.
cloth-wireframe-key = Wireframe on or off
cloth-gravity-key = Gravity on or off
cloth-orbit = Orbit the camera, or use the tool
cloth-select-vertex = Select a vertex to plot
cloth-pull = Grab the cloth and pull
cloth-vertex-is-held = That vertex is pinned or driven. Free it, or grab beside it.
cloth-grid = Grid { $metres } m
legend-strain = Strain, %
legend-height = Height, m
legend-pin-forces = Pin forces
legend-velocities = Velocities
legend-normals = Normals

## The ship

ship-section-engines = Engines
ship-section-ship = Ship
ship-section-plan = Flight plan
ship-section-gravity = Gravity
ship-section-goal = Goal
ship-section-motion = Position and motion
ship-section-show = Show
ship-follow = Camera follows the ship
ship-look-around = Look around; the camera stops following
ship-show-forces = Forces and lever arm
ship-show-trail = Trail
ship-show-forecast = Predicted path

pilot-left = Left
pilot-right = Right
pilot-both = Both
pilot-left-key = Left engine: turns clockwise
pilot-right-key = Right engine: turns counter-clockwise
pilot-both-key = Both engines
pilot-hold-to-fire = { $action }. Hold to fire.
pilot-left-throttle = Left throttle
pilot-right-throttle = Right throttle
pilot-stop-spin-key = Assist: stop the spin
pilot-hold-heading-key = Assist: hold this heading

plan-empty = Add burns, or fly by hand and then record what you flew.
plan-from = from, s
plan-to = to, s
plan-left = left, N
plan-right = right, N
plan-add = Add burn
plan-record = ⏺ Record
plan-record-hint = Turns all that the engines have done since the start into burns
plan-replay = Replay
plan-replay-hint = Flies the plan from the start
plan-clear = Clear
plan-remove = Remove this burn

instrument-acceleration = a  accel.
instrument-speed = v  speed
instrument-path = s  path
instrument-angular-acceleration = ε  ang. accel.
instrument-spin = ω  spin
instrument-angle = φ  angle
instrument-lever-arm = x  lever arm
instrument-fuel = fuel
instrument-periapsis = nearest
instrument-apoapsis = farthest
instrument-period = period

banner-landed = ✔ Landed after { $time } s at { $speed } m/s, tilted by { $tilt }°.
banner-all-gates =
    { $count ->
        [1] ✔ Through the gate in { $time } s.
       *[other] ✔ All { $count } gates in { $time } s.
    }
banner-reached = ✔ Goal reached after { $time } s.
banner-beside-pad = ✖ Down softly, but not on the pad. Press R to try again.
banner-crashed = ✖ Crashed at { $speed } m/s, tilted by { $tilt }°. Press R to try again.
banner-next-gate = Fly through gate { $gate } of { $count }. Time: { $time } s
banner-land = Land on the pad: { $height } m to the ground
banner-orbit = Coast between { $lowest } m and { $highest } m
pilot-point-forwards-key = Assist: point along the velocity
banner-ready = The clock starts at the first thrust
