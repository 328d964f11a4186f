### The table of results, sweeps, searches, fits and imported tables.


## The table.

edit-worksheet = Change a plot, a table or the assignment
action-table = Results table
switch-table = Table
results-title = Results
results-numbered = Table { $number }
results-empty = Add a column for each thing to measure, and then a row for each run. Or let a sweep fill the table, or import one.
results-add-row = Add a row from this run
results-add-row-hint = Reads the measured columns from the run on screen, up to the present
results-blank-row = Blank row
results-add-column = Column…
results-graph = Graph
results-against = vs
results-no-graph = A graph needs two columns.
results-remove-row = Remove this row
results-column-hint = Rename, change or remove this column
results-add-square = Add its square
results-remove-column = Remove this column
results-new-table = New table
results-export = Export as CSV…
results-clear = Remove all rows
results-remove-table = Remove this table
results-close = Close the panel
results-draw-over = Draw over the plot of the run
results-no-plot = There is no plot yet. Select something in the scene first.
results-too-many-tables = A scene holds at most { $limit } tables. Remove one first.
column-title = New column
column-holds = It holds
column-measured = A measurement
column-setting = A setting of the experiment
column-derived = A formula of other columns
column-typed = Numbers that I type
column-which = Which
column-unit = Unit
column-add = Add the column
reading-subject = Of
reading-statistic = Take its
measure-last = Last value
measure-when = When a condition first holds
variables-world = World
variables-line = { $name } = { $value }
edit-vary = Change a value
refusal-unknown-variable = The scene has no value `{ $key }`. It may have been renamed or deleted.

## Sweeps and searches.

sweep-open = Sweep…
sweep-hint = Fill the table with a run for each value in a range
sweep-title = Sweep
sweep-runs = Runs
sweep-start = Fill the table
seek-open = Seek…
seek-hint = Find the value that gives a wanted result
seek-title = Seek
seek-target = Must be
seek-start = Find the value
seek-use = Put it into the scene
seek-another = the measure also passes its target between { $from } and { $to }
seek-jumps = no value meets the target: at { $value } the measure jumps from { $before } to { $after }
seek-misses = no value in this range meets the target: the nearest is { $measure }, at { $value }
seek-no-measure = no run gave the measure a value; { $cause }
study-vary = Vary
range-from = From
range-to = To
study-seconds = Each run lasts
study-from = Measure from
study-from-too-late = The measuring would begin after the run has ended.
study-in-run = { $run }: { $cause }
study-no-value = `{ $formula }` has no value: { $cause }
study-no-period = there is no regular swing with two peaks; let it run longer
study-no-course = nothing was measured; let it run longer
study-never-holds = its condition never holds
study-not-finite = it is no finite number
study-nested = such a function cannot stand inside another
study-when-takes-two = `when` takes a condition and a formula, with a comma and a space between them: when(ball.y < 0, ball.x)
study-no-period-timer = this assignment has no period timer

## Fits.

fit-none = No fit
fit-line = Line
fit-proportion = Line through zero
fit-parabola = Parabola
fit-power = Power
fit-exponential = Exponential
fit-damped-sine = Damped sine
fit-own = My formula
fit-guess = Guess
fit-guess-hint = Where the search begins, such as w = 6; A = 0.1. Other parameters begin at 1.
fit-residuals = Residuals
fit-residuals-legend = Measured less fitted
fit-scatter = Standard deviation of the residuals: { $scatter }
fit-mistake = { $mistake }
fit-no-parameter = The formula has nothing to fit: every name in it is a column.
fit-too-many-parameters = A fit has at most { $limit } parameters.
fit-bad-guess = `{ $text }` is no guess; write a name and a number, such as w=6
fit-unknown-guess = `{ $name }` has a guess but is no parameter; those are { $known }
fit-too-few-rows = The fit needs more rows (whole rows: { $rows }, parameters: { $parameters }).
fit-no-value-at-guess = With these guesses the formula has no value in some row. Give other guesses, or leave that row out.
fit-not-converged = The fit does not converge. Give guesses that are nearer, or try another formula.
fit-undetermined = These data do not determine { $names }: other values fit just as well. Simplify the formula, give guesses, or measure over a wider range.
fit-no-freedom = There are only as many rows as parameters, so the errors are unknown.
fit-poor = The fit explains less than half of the variation. The formula may not suit the data, or need better guesses.
fit-columns = Columns: { $names }
fit-needs-x = A ready model needs a column x. Name another with --x.
fit-rows-left-out = Rows left out for an empty cell: { $count }.
fit-uses-no-column = The model names no column, so it is a constant.

## Tools on a plot.

analysis-tangent = Tangent
analysis-area = Area
analysis-fit = Fit a stretch
analysis-close = Put this tool away
analysis-tangent-hint = Click the line
analysis-stretch-hint = Drag along the plot
analysis-stretch = Fitted stretch
analysis-slope-reading = Slope { $slope } at { $at }
analysis-area-reading = Area { $area } from { $from } to { $to }
plots-data = Draw a table over it
plots-no-data = None
plots-other-units = { $name } (its units differ)

## Imported tables.

files-import-title = Import a table
files-bad-table = { $cause }
import-done = Imported { $file } (rows: { $rows }, columns: { $columns }).
import-not-text = this is no table as text. Save it as CSV; of an archive, import the CSV file inside.
import-empty = it is empty.
import-no-numbers = it has no column of numbers. Its cells must be parted by commas, semicolons or tabs, and hold no units.
import-ambiguous-number = line { $line }: the sign in `{ $cell }` may be a decimal sign, or part thousands.
import-one-column-or-two = line { $line }: `{ $row }` may be one number with a decimal comma, or two numbers.
import-long-row = line { $line } has more cells ({ $cells }) than the header ({ $headings }). If its numbers have decimal commas, save the table with semicolons.
import-second-table = a second table begins on line { $line }. Save each in a file of its own.
import-open-quote = a quotation mark on line { $line } is never closed.
import-too-large = a table holds at most { $rows } rows and { $columns } columns.
import-row-left-out = Line { $line } is no row of data, and was left out: { $row }
import-cell-left-out = `{ $cell }` on line { $line } is no number, and was left empty.
import-wordy-column = The column { $name } was left out: it holds words, such as `{ $cell }` on line { $line }.
import-which-sign = Which is the decimal sign?
import-decimal-comma = Comma
import-decimal-point = Point
