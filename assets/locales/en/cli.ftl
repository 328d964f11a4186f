### The command line. Commands, options and CSV headers are never translated.

## Help

cli-about =
    A mechanics laboratory: 2D rigid bodies, a two-engine spaceship and 3D cloth.

    Without a command, it opens the window.
cli-about-list = Print the built-in scenes
cli-about-check = Validate a scene without running it
cli-about-run = Simulate without a window, as fast as possible, and write a CSV table
cli-about-audit = Tell how well a run keeps its energy books, and for how long it agrees with a finer one
cli-about-verify = Run a scene, or every built-in one, and print each prediction beside its measurement
cli-about-licences = Print the licences of the program and its fonts
cli-about-help = Print this message or the help of the given command
cli-heading-usage = Usage:
cli-heading-commands = Commands:
cli-heading-arguments = Arguments:
cli-heading-options = Options:
cli-help-help = Print help
cli-help-version = Print version
cli-help-language = The language of the messages and of the window: { $known }
cli-help-scene = A scene file, the name of a built-in scene, or a shared link
cli-help-scene-to-verify = A scene file, the name of a built-in scene, or a shared link; without it, every built-in scene that has predictions
cli-help-screenshot = Save a picture of the window and exit
cli-help-at = Simulate this long before the screenshot
cli-help-set = Override one value, such as world.gravity=[0,-1.62] or body.bob.mass=2; repeatable
cli-help-from-start = Take a scene that the window saved in mid-run as it was built
cli-help-seconds = How long to simulate, rounded to whole steps
cli-help-csv = Write the table here and not to standard output
cli-help-every = Seconds between samples, rounded to whole steps [default: one step]
cli-help-links = Write each link's length, tension and energy to this second table
cli-help-measure = Write a column for this formula in place of the usual table, as in "p=cart.m*cart.vx"; may be repeated
cli-help-semicolons = Write semicolons and decimal commas, for spreadsheets that expect them
cli-help-save = Save the final state as a scene file; `-` is standard output
cli-help-threads = Worker threads; never changes the numbers [default: all cores]

## Bad arguments

cli-error = error: { $message }
cli-warning = warning: { $message }
cli-more-warnings = Warnings that are not shown: { $count }.
cli-rounded = { $option } is { $rounded } and not { $given }, since time goes in whole steps of { $step }.
cli-audit-needs-bodies = `audit` works on scenes of rigid bodies, and this is not one
cli-bad-value = invalid value '{ $value }' for '{ $option }': { $cause }
cli-value-missing = a value is required for '{ $option }' but none was supplied
cli-value-unwanted = unexpected value '{ $value }' for '{ $option }', which takes none
cli-unknown-argument = unexpected argument '{ $option }' found
cli-unknown-command = there is no command '{ $option }'
cli-arguments-missing = the following required arguments were not provided: { $option }
cli-repeated = the argument '{ $option }' cannot be used multiple times
cli-conflict = '{ $option }' cannot be used with '{ $other }'
cli-not-unicode = an argument is not valid UTF-8
cli-similar = Did you mean '{ $similar }'?
cli-try-help = For more information, try '--help'.
cli-decimal-comma = write decimals with a point, not a decimal comma: { $corrected }
cli-out-of-range = must be a number from { $lowest } to { $highest }
cli-no-interval = must be more than 0; leave it out to sample every step
cli-no-thread-count = must be a whole number from 1 to { $most }
cli-unknown-language = use one of: { $known }

## check and run

cli-valid = { $name }: a valid { $kind } scene
cli-valid-bodies = { $name }: a valid { $kind } scene (bodies: { $bodies }, links: { $links })
cli-links-need-bodies = --links needs a scene of the kind `bodies`; leave the option out
cli-overwrites-scene = { $option } would overwrite the scene; give it a file of its own
cli-overwrites-output = { $option } would overwrite { $other }; give it a file of its own
cli-shares-output = { $option } and { $other } would both go to standard output; give one of them a file
cli-standard-output = standard output
cli-unwritten = cannot write { $file }: { $cause }
cli-stopped = the simulation stopped at { $time } s: { $fault }
cli-time-left = { $time } left

## verify

cli-mistake-in = { $name }: { $mistake }
cli-predicted = predicted
cli-measured = measured
cli-unit = unit
cli-deviation = error
cli-allowed = allowed
cli-holds = ok
cli-misses = MISS
cli-no-predictions = The scene has no predictions; add a [[prediction]] table, or type one in the window's plots.
cli-predictions-hold = { $held } of { $count } predictions hold.

## Opening the window

cli-no-window = this build has no window; use `physics-lab run`, or build with the default features
cli-no-display = no display could be opened for the window; `physics-lab run` works without one.
cli-no-adapter = no graphics adapter was found, so install a Vulkan, Metal or DirectX 12 driver; `physics-lab run` works without one.
cli-graphics-failed = the graphics failed and the window had to close; the next start offers any changes that were not saved.
cli-panicked = an internal error closed the window; the next start offers the last copy of any unsaved changes. The error: { $cause }
cli-shader-failed = the graphics driver could not compile a shader
cli-screenshot-unsaved = cannot save { $file }: { $cause }
cli-screenshot-stopped = the simulation stopped before the screenshot: { $fault }
cli-bad-scene = { $cause }
cli-no-screenshot = { $cause }

## Licences

cli-licence-of-font = The font { $name }

## sweep, seek, fit, hand-out and key

cli-about-sweep = Make a run for each value of something, and write what each measures as a CSV row
cli-about-seek = Find the value at which a measure meets its target
cli-about-fit = Fit a formula to a table by least squares, and print its parameters with their standard errors
cli-about-hand-out = Print the students' copy of an assignment
cli-about-key = Print the hidden values and the answers of an assignment for each student's code
cli-help-from = Take periods, peaks and the like from this time on [default: the start]
cli-help-vary = A key as in --set, with FROM:TO:COUNT or a list such as 0.5,1,2; several make a grid
cli-help-vary-between = A key as in --set, and the range in which to look
cli-help-study-measure = A column, such as "T=period(bob.x)", with last, period, peak, trough, amplitude, mean, slope or when; may be repeated
cli-help-until = What is to hold, such as "peak(ball.y)=5"
cli-help-table = A table as text, with commas, semicolons or tabs
cli-help-y = What is fitted: a column, or a formula of columns
cli-help-model = A formula, whose names are fitted unless they head a column; or one of { $ready }
cli-help-x = What a ready model or a formula calls x [default: the column x]
cli-help-guess = Where the search for a parameter begins [default: 1]
cli-help-decimal = The table's decimal sign, where its numbers leave that open
cli-help-residuals = Also write each row's value, model and residual to this file
cli-help-codes = Numbers or names with commas between them [default: 1-30]
cli-no-sweep = write KEY=FROM:TO:COUNT with a count from 2 to { $most }, or KEY=0.5,1,2
cli-no-range = write KEY=FROM:TO with two different numbers
cli-no-goal = write a measure and its target, such as peak(ball.y)=5
cli-no-decimal-sign = write point or comma
cli-varied-twice = --vary names { $key } twice
cli-too-many-runs = a sweep makes at most { $limit } runs
cli-needs-own-file = { $option } needs a file of its own
cli-name-decimal = Say which with --decimal comma or --decimal point.
cli-valid-handout = { $name }: a valid students' copy of an assignment
cli-no-seed = The assignment has no seed, so anyone with the same scene can work out its key. Give it one, as in --set assignment.seed=8271, here and for `key`.
