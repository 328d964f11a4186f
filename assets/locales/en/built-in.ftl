### The built-in scenes. A saved copy holds the English text, and is shown in another language while that is unchanged.

scenes-main = Main scenes
scenes-playground = Playground
scenes-flights = Flights
scenes-fabrics = Fabrics

title-balls = Balls
notes-balls =
    Click to add a ball, hold the right button to grab and throw one, and turn the wheel to size the next.

title-ship = Ship
notes-ship =
    Hold W to fire both engines, or A or D to fire one. Equal thrust drives the ship straight, and unequal thrust turns it. Nothing slows it down: to stop, turn round and burn.

title-cloth = Cloth
notes-cloth =
    The corners are pinned and the centre follows z = A·sin(2π·f·t), so rings spread from it; their crests are pale. Change the frequency, or pick another fabric and switch gravity on. Drag to look around, and pull with the right button.

title-empty = Empty bench
notes-empty =
    Build with the tools on the left, then press Play to run. R returns to what you built.

title-workshop = Workshop
notes-workshop =
    Every shape and every link. Grab things with the right button, or take Select and click one to see its forces.

title-avalanche = 20,000 balls
notes-avalanche =
    Twenty thousand boulders run through a funnel, on the fast preset. Ctrl+wheel zooms in on any one of them.

title-free-fall = Free fall with drag
notes-free-fall =
    Three balls of 1 kg fall 20 m: one in a vacuum, one against a drag c·v², one against a drag b·v. With drag the speed levels off where the air carries the weight. Press Play.
    Try: make a ball heavier and restart. Which of the three does not care?
predicted-vacuum = Velocity in a vacuum
predicted-quadratic-drag = Velocity, quadratic drag
predicted-linear-drag = Velocity, linear drag

title-projectile = Projectile
notes-projectile =
    A ball leaves the ground at 12 m/s, 50° above the horizontal. Sideways it keeps its speed; upwards it falls like any other ball. Press Play.
    Try: restart, select the ball and drag its velocity arrow. Which angle throws farthest? Then add drag, and compare with the faint earlier run.
predicted-range = Range
predicted-greatest-height = Greatest height
predicted-height = Height
predicted-distance = Distance
predicted-vertical-velocity = Vertical velocity

title-atwood = Atwood machine
notes-atwood =
    Two blocks hang from one rope. Only the difference of their weights drives them, and it must move both masses, so they fall in slow motion. Press Play.
    Try: double both masses. Then make them equal. Is the tension ever the weight of either block?
predicted-left-velocity = Velocity of the left block
predicted-right-acceleration = Acceleration of the right one
predicted-tension = Tension

title-slope = Friction on a slope
notes-slope =
    Two blocks lie on a slope of 25°. Static friction holds the rubber one. It cannot hold the steel one, which slides against the smaller kinetic friction. Press Play.
    Try: select a block to see its forces. Raise the static friction of steel on wood until that block stays too; compare with tan 25° = 0.466.
predicted-steel-speed = Speed of the steel block
predicted-normal-force = Normal force on it
predicted-static-friction = Static friction on the rubber

title-rolling-race = Rolling race
notes-rolling-race =
    A sphere, a disc and a hoop of the same mass and radius roll down equal slopes, from top to bottom. The farther out the mass sits, the more of the energy goes into spin, and the later it arrives. Press Play.
    Try: make the disc ten times as heavy. Does it win? Then plot its kinetic energy of spin.
predicted-sphere-speed = Speed of the sphere
predicted-disc-speed = Speed of the disc
predicted-hoop-speed = Speed of the hoop

title-bouncing-ball = Bouncing ball
notes-bouncing-ball =
    At each bounce the ball keeps 80% of its speed, and so 64% of its height. The bounces come ever faster, and infinitely many fit into six seconds. Press Play.
    Try: select the ball and change the restitution of rubber on wood. Plot its velocity against its height.
predicted-six-bounces = Height through six bounces
predicted-first-rebound = First rebound

title-carts = Carts colliding
notes-carts =
    A cart of 2 kg meets one of 1 kg on a track without friction. The collision is elastic: momentum and kinetic energy both stay as they were. Press Play.
    Try: give them equal masses. Then set the restitution of steel on rubber to 0. Which of the two totals survives?
predicted-a-afterwards = Velocity of A afterwards
predicted-b-afterwards = Velocity of B afterwards
predicted-momentum = Total momentum
predicted-kinetic-afterwards = Kinetic energy afterwards

title-billiard-cut = Billiard cut
notes-billiard-cut =
    A table seen from above. The cue ball is aimed at the edge of the other, which leaves along the line of their centres, at 30°. With equal masses and no loss the two part at a right angle. Press Play.
    Try: move the struck ball up or down a little. Then make the cue ball heavier: is the angle still right?
predicted-struck-vx = Struck ball, vx
predicted-struck-vy = Struck ball, vy
predicted-cue-vx = Cue ball, vx
predicted-cue-vy = Cue ball, vy

title-cradle = Newton's cradle
notes-cradle =
    Five steel balls hang side by side. Each hands all of its momentum to the next, so the last flies off with the speed that the first brought. Press Play.
    Try: make the middle ball heavier, or lower the restitution of steel on steel to 0.9. The formula counts one impact for each pair; a much lighter ball would rattle.
predicted-last-speed = Speed of the last ball
predicted-energy = Energy

title-spring = Mass on a spring
notes-spring =
    A block of 1 kg hangs on a spring of 20 N/m and starts 30 cm below its place of rest. Energy moves between height, motion and the spring, and the sum stays. Press Play.
    Try: four times the mass. Then the Moon: what changes, and what does not? Select the spring to give it damping.
predicted-period = Period

title-pendulum = Pendulum at small and large angles
notes-pendulum =
    Two equal pendulums, released at 5° and at 120°. The familiar T = 2π√(L/g) fits the first. The second takes 37% longer, as the exact formula with the elliptic integral K says. Press Play.
    Try: change a mass, then a length, then gravity. Which of them moves the period?
predicted-small-period = Period at a small angle
predicted-large-period = Period at a large angle
predicted-small-angle = Small angle
predicted-top-speed = Top speed of the large swing

title-double-pendulum = Double pendulum
notes-double-pendulum =
    Two double pendulums start a tenth of a degree apart. For a few seconds they move as one, then nothing is left of the likeness. No formula gives their path, but the energy stays. Press Play.
    Try: rewind and play again. Chaos is not chance: the same start gives the same run.
predicted-elbow = First acceleration of an elbow

title-gas = Gas in a box
notes-gas =
    Four fast discs crash into three hundred at rest, with no gravity and no loss. Collisions alone share out the energy until the speeds follow Maxwell's curve for two dimensions. Press Play.
    Try: make the fast discs faster, or let them all start sideways. The curve forgets everything but the energy.
predicted-maxwell = Maxwell's distribution

title-ship-torque = The ship's torque
notes-ship-torque =
    For six seconds the left engine pushes three times as hard as the right. The difference turns the ship clockwise, ever faster: ε = r·(F_right − F_left)/I. Afterwards it keeps its spin. Press Play.
    Try: double the base. The lever is twice as long, so why does the ship turn more slowly?
predicted-angular-acceleration = Angular acceleration
predicted-angle = Angle
predicted-final-spin = Spin after the burn

title-gates = Through the gates
notes-gates =
    Fly through the four gates in order. W fires both engines, A and D one each, and S stops the spin. Steer by the dashed line: it shows where you will coast.

title-landing = Moon landing
notes-landing =
    Press Play to start. Put both engines down on the pad at 3 m/s or less, within 10° of upright. W brakes, A and D lean the ship, and the assist holds it upright again when you let go.

title-orbit = Raise the orbit
notes-orbit =
    Get into an orbit that stays between the green circles. Burn with W until the dashed path ends midway between them, coast to its far end, and burn again until the whole path lies between them. The assist keeps the nose pointing forwards.

title-flag = Flag in the wind
notes-flag =
    The wind pushes on each triangle along its normal, and gusts set off the ripples. Drop the wind to 1 m/s, or swap the cotton for rubber. A plot of the total pin force shows what the pole has to hold.

title-tablecloth = Tablecloth over a sphere
notes-tablecloth =
    Friction keeps the cloth on the ball, and its weave must shear to fit round it. Pull it off with the right button, or set the sphere's friction to zero. Restart with silk and count the folds.

title-hanging-sheet = The lowest mode of a hanging sheet
notes-hanging-sheet =
    At each height the tension is the weight of the cloth below, so waves run at √(g·y), where y is measured from the hem. The lowest mode has the period 4π/2.405·√(L/g), as Bernoulli found for a chain. Press Play.
    Try: does the density change the period? Does the size?
predicted-lowest-mode = Period of the lowest mode

title-curtain = Curtain to tear
notes-curtain =
    Grab the curtain with the right button and pull until it rips, or slash it with the Cut tool. Colour it by strain to see where it will give way. R hangs a new one.

title-lift = Weight in a lift
notes-lift =
    The lift speeds up for a second, rises steadily for another, and brakes for a third. Its floor is the scales. Press Play.
    Try: when does the passenger feel lighter, though still going up? At what acceleration do the feet leave the floor?
predicted-weight-while-speeding-up = Weight while speeding up
predicted-weight-at-steady-speed = Weight at steady speed
predicted-weight-while-braking = Weight while braking

title-truck = A crate on a truck
notes-truck =
    Only friction takes the crate along when the truck pulls away. Press Play.
    Try: find the greatest acceleration at which the crate stays in place. Does it depend on the mass?
predicted-velocity-crate = Velocity of the crate
predicted-work-friction = Work of friction

title-banked-turn = A banked turn
notes-banked-turn =
    A car on a bend, seen from behind by someone who turns with it, so a centrifugal force pushes it to the right. Press Play.
    Try: at what speed does it need no friction? Make the road flat: how fast can it go now?
predicted-push-road = Push of the road
predicted-friction-that-holds-it = Friction that holds it

title-loop = Loop the loop
notes-loop =
    A puck slides without friction from the height H and round a loop. Press Play.
    Try: what is the least height from which it gets round? How many times its weight does it press with at the bottom then?
predicted-speed-at-bottom = Speed at the bottom
predicted-normal-force-at-bottom = Normal force at the bottom

title-brachistochrone = The quickest descent
notes-brachistochrone =
    Three beads slide without friction between equal ends: on a straight wire, a parabola and a cycloid. Press Play.
    Try: which arrives first, and which is the fastest on arrival? Why does the shortest way lose?
predicted-height-on-cycloid = Height on the cycloid
predicted-height-on-straight-wire = Height on the straight wire

title-ballistic-pendulum = Ballistic pendulum
notes-ballistic-pendulum =
    A pellet of clay sticks to a hanging block. The impact keeps momentum, and the swing keeps energy. Press Play.
    Try: work out the speed of the pellet from the height of the swing. What share of its energy became heat?
predicted-height-swing = Height of the swing
predicted-heat-impact = Heat of the impact

title-explosion = A shell bursts
notes-explosion =
    At the top of its flight a shell bursts in two. The centre of mass flies on as if nothing had happened. Press Play.
    Try: with what push does the rear piece drop straight down? Where does the other land then?
predicted-centre-mass = Centre of mass
predicted-velocity-front-piece = Velocity of the front piece

title-resonance = Resonance
notes-resonance =
    A force of 4 N swings to and fro with the angular frequency w. Once the start has died away, the block follows it. Press Play.
    Try: which w gives the widest swing? How does the damping b change that swing, and the phase?
predicted-steady-amplitude = Steady amplitude
predicted-period-drive = Period of the drive

title-coupled-oscillators = Coupled oscillators
notes-coupled-oscillators =
    A weak spring joins two equal oscillators, and the swing passes from one to the other and back. Press Play.
    Try: how does the time of that exchange depend on the coupling c? Start both alike: why does nothing pass now?
predicted-position-first = Position of the first
predicted-position-second = Position of the second

title-string-waves = Waves on a string
notes-string-waves =
    Fifteen beads on a taut elastic string start in its harmonic n, which should be a whole number. Press Play.
    Try: how does the period change with n, and with four times the tension T? Set A to zero and pluck a bead with the right button.
predicted-period-harmonic = Period of the harmonic

title-yo-yo = Yo-yo
notes-yo-yo =
    The string unwinds from a thin axle, so most of the energy goes into spin and the yo-yo sinks slowly. Press Play.
    Try: how does the acceleration depend on the radius r of the axle? What is it when the string is wound on the rim?
predicted-height-yo-yo = Height of the yo-yo

title-heavy-pulley = A heavy pulley
notes-heavy-pulley =
    The rope must spin the wheel up as well, so its two sides pull with different forces. Press Play.
    Try: which side pulls harder? What do the tensions become as the mass W of the wheel goes to zero?
predicted-tension-on-left = Tension on the left
predicted-tension-on-right = Tension on the right

title-ladder = A ladder
notes-ladder =
    A ladder leans on a smooth wall, and only the friction of the floor holds it. Press Play.
    Try: lower the slope until it slips. Is the tangent of that angle 1/(2μ)? Does a heavier ladder hold better?
predicted-push-wall = Push of the wall
predicted-push-floor = Push of the floor

title-see-saw = A see-saw
notes-see-saw =
    A load of 30 kg hangs 1 m from the pivot, and one of 20 kg at the distance d. Their torques are equal. Press Play.
    Try: make the right load 15 kg, and find the d that balances it. What does the pivot carry?
predicted-load-on-pivot = Load on the pivot
predicted-turn-plank = Turn of the plank

title-floating = Floating
notes-floating =
    A raft is pressed 5 cm into the water and let go. Archimedes’ force is its spring. Press Play.
    Try: what share of it is under water at the density D? Would it bob faster or slower in brine?
predicted-period-bobbing = Period of the bobbing
predicted-mean-buoyancy = Mean buoyancy

title-kepler = Kepler’s laws
notes-kepler =
    A planet starts at the far end of its ellipse; both bodies are drawn far too large. A second of play is a month. Press Play.
    Try: does the year depend on the eccentricity e? What does half the axis a do to it?
predicted-length-year = Length of the year
predicted-equal-areas-in-equal-times = Equal areas in equal times
predicted-speed-at-nearest-point = Speed at the nearest point

title-binary-star = A binary star
notes-binary-star =
    Two stars circle their centre of mass, and the first is q times as heavy as the second. Press Play.
    Try: which has the wider orbit, and by how much? How could you weigh both from the period and the two orbits?
predicted-period-pair = Period of the pair
predicted-orbit-heavier-star = Orbit of the heavier star

title-slingshot = A slingshot
notes-slingshot =
    A probe swings round behind Jupiter. Seen from the planet it leaves as fast as it came, but the planet moves at U. Press Play.
    Try: how much speed does it gain with U at zero? Where does its new energy come from?
predicted-speed-on-leaving = Speed on leaving
predicted-strongest-pull = Strongest pull

title-rutherford = Rutherford scattering
notes-rutherford =
    An alpha particle of 5 MeV passes a gold nucleus at the distance b. Their repulsion is a potential that falls as 1/r. Press Play.
    Try: which b turns it through a right angle? Aim straight at the nucleus: how near does it come?
predicted-potential-at-closest-approach = Potential at the closest approach

scenes-forces = Motion and forces
scenes-energy = Energy and momentum
scenes-rotation = Rotation and balance
scenes-oscillations = Oscillations and waves
scenes-gravitation = Gravitation and fields
scenes-fluids = Fluids and gases
scenes-search = Search
scenes-none-found = No scene has these words

## Assignments.

title-unknown-planet = Gravity on an unknown planet
notes-unknown-planet =
    A pendulum swings on a planet whose g nobody has told you. Choose a length L, press Play, wait for a few swings and add a row to the table.
    Do that for five lengths or more. The graph of T² against L is a line, and the fit gives g with its error.
question-gravity = What is the acceleration of free fall on this planet?
title-unknown-mass = An unknown mass from a collision
notes-unknown-mass =
    Cart A has a mass of 1 kg and hits cart B at the speed u. They roll on together at the speed v, without friction. Choose u, press Play, and add a row to the table after the collision.
    Do that for five speeds or more. Momentum is conserved, so v = u/(1 + M), where M is the mass of B in kg.
question-mass = What is the mass of cart B?
title-unknown-friction = An unknown friction coefficient
notes-unknown-friction =
    A block is pushed off at the speed u and slides the distance s. Choose u, press Play, and add a row to the table once it has stopped.
    Do that for five speeds or more. Friction takes all of the kinetic energy, so s = u²/(2μg), with g = 9.81 m/s².
question-friction = What is the coefficient of sliding friction between the block and the bench?
scenes-assignments = Assignments
