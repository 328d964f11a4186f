### The frame around every scene: menus, bars, the help card, and the marks on the ship's scene.

## The top bar

menu-file = File
menu-edit = Edit
menu-view = View
menu-scenes = Scenes
# The switch shows this word in all languages at once.
menu-language = Language
menu-undo-edit = Undo: { $edit }
menu-redo-edit = Redo: { $edit }
menu-grid = Grid and scale
menu-side-panel = Side panel
menu-magnification = Size of text and controls
kind-balls = Balls
kind-ship = Ship
kind-cloth = Cloth
kind-open = Open the { $name } scene
switch-fit = Fit
switch-plots = Plots
switch-overlay = Overlay
switch-help = Help

## What the keys do in every scene

action-pause = Pause or resume
action-step = One step, while paused
action-restart = Return to the start
action-slower = Slower
action-faster = Faster
action-undo = Undo
action-redo = Redo
action-fit = Fit the scene in the view
action-zoom-in = Zoom in
action-zoom-out = Zoom out
action-overlay = Debug overlay
action-plots = Plots
action-full-screen = Full screen
action-help = Keys and mouse
action-quit = Quit
action-escape = Put the tool away, deselect, or else quit
keycap-space = Space
keycap-comma = Comma

## The help card

help-close = Close
help-every-scene = Every scene
help-either-key = { $first } or { $second }

## The bottom bars

transport-restart = ↺ Restart
transport-play = ⏵ Play
transport-pause = ⏸ Pause
transport-step = ⏭ Step
transport-speed = Speed
transport-speed-hint = Simulated seconds per real second ([ and ])
transport-real-time = Back to real time
timeline-back = ⏮ Back
timeline-step-back = Rewind by one step
timeline-jump-back = Rewind by a quarter second
timeline-rewinding = Rewinding…
timeline-go-to = Go to { $time }. Play repeats the run from there; an edit changes it.
timeline-memory = How much of the run is kept for rewinding
timeline-recorded = Recorded
timeline-in-use = Memory used
timeline-budget = Memory limit
timeline-budget-hint = At the limit, the oldest part of the run can no longer be rewound to.
status-frame-rate = { $rate } frames/s
status-step-time = { $milliseconds } ms a step
status-stopped = Stopped
status-paused = Paused
status-behind = ⚠ Running behind real time
status-behind-hint = The computer cannot keep up, so the scene plays slower. The numbers are the same.
toast-stopped = ⚠ Stopped: { $cause }. Rewind, undo or restart to go on.

## Marks on the scene

scale-kilometres = { $length } km
scale-centimetres = { $length } cm
scale-millimetres = { $length } mm
mark-value = { $symbol } = { $value }
mark-ship = ship
mark-total-thrust = sum { $force }
mark-gate-passed = { $number } ✔
mark-gate-next = { $number } next
mark-pad-limits = at most { $speed } m/s and { $tilt }°
forecast-crash = hits at { $speed } m/s
forecast-landing = down at { $speed } m/s
action-focus = Go to the menus and controls; then the arrows, Enter and Esc
action-key-pointer = Move the pointer with the arrows, and click with Enter
key-pointer-hint = The arrows move the pointer, finely with Shift. Enter clicks, or drags while held; Shift+Enter is the right button. Esc ends this
timeline-edit = At { $time }: { $edit }
