### The panel of plots, and the editor of predictions.

## Above a plot.

plots-y-hint = The quantity on the vertical axis
plots-x-hint = The quantity on the horizontal axis
plots-against-time = vs time
# The quantity is a label as it stands in the menu.
plots-against = vs { $quantity }
plots-lines = { $count ->
    [one] { $count } line
   *[other] { $count } lines
}
plots-together = Show it together with the others
plots-histogram = Histogram of speeds
plots-next = Show the next plot
plots-span-predicted = What is predicted
plots-span-last = The last { $time }
plots-span-whole = The whole run
plots-predict = Predict this…
plots-remove = Remove this plot
plots-keep = Keep this plot
plots-keep-hint = It stays when the selection changes, and is saved with the scene

## In a plot.

plots-empty = Select something to plot it, or plot the whole scene:
plots-missing = What this plot shows is not in the scene.
plots-nothing-moves = Nothing moves.
plots-time = Time
plots-density = Share per m/s
plots-axis = { $label } ({ $unit })
plots-series = { $subject }: { $quantity }
plots-reading = { $name } { $value }
plots-bar = { $percent } % near { $speed } m/s
plots-measured = Measured
plots-predicted = Predicted
plots-ghost-line = Earlier run
plots-legend-predicted = predicted
plots-legend-period = period { $time }
plots-legend-mean = mean over the last { $seconds } s
plots-legend-ghost = earlier run
plots-legend-faint = faint: earlier run

## Beside the plots. The first three share one narrow row.

plots-add = Add
plots-ghost = Ghost
plots-export = CSV…
plots-export-hint = Export what was recorded
plots-close = Close the plots (P)
plots-add-energy = Energy by kind
plots-add-momentum = Momentum
plots-add-angular-momentum = Angular momentum
plots-add-prediction = Prediction…
plots-add-prediction-hint = Type a formula for the first plot
plots-ghost-keep = Keep this run as the ghost
plots-ghost-clear = Clear the ghost
plots-ghost-kept = The faint lines are the run that you kept.
plots-ghost-previous = Until you keep a run, the faint lines show the one before the last restart.

## Predictions.

prediction-disturbed = The run was changed on its way. Restart (R) to compare it with theory.
prediction-click = Click to edit.
prediction-gap = differs by { $gap } at most
prediction-values = theory { $predicted }, measured { $measured }
prediction-too-many = A scene holds at most { $limit } predictions.
prediction-new = My prediction
prediction-title = Prediction for { $subject }
prediction-name = Name
prediction-quantity = Quantity
prediction-measure = Compare
prediction-formula = Formula
prediction-formula-in-t = Formula in t
prediction-density-in-v = Density in v
prediction-range = From, to (s)
prediction-from = the start
prediction-to = the end
prediction-tolerance = Tolerance
prediction-names = Names to use
prediction-initial = { $quantity } at the start
prediction-definitions = Define your own after a semicolon: cos(w*t); w = sqrt(k/m)
prediction-done = Done
prediction-delete = Delete
