### Assignments, reports, and pictures for a class.


## The Lesson menu.

menu-lesson = Lesson
lesson-import = Import a table…
lesson-report = Save a report…
lesson-assignment = Set an assignment…

## The teacher.

teacher-title = Assignment
teacher-note = This is the teacher's copy, which shows everything. Students get the file or the link below.
teacher-edit = Change the terms…
teacher-preview = Student's view
teacher-preview-hint = Try the assignment as a student would
teacher-save = File for students…
teacher-save-hint = Save a copy in which the hidden values cannot be read
teacher-save-title = Save the students' copy
teacher-handout = students
teacher-saved = Saved { $file }. Save your own copy too: the key comes only from that.
teacher-share = Link for students…
teacher-share-hint = Copy a link to the students' copy, and show its QR code
teacher-key = Key…
teacher-key-hint = The hidden values and the answers for each code
teacher-remove = Remove the assignment
share-teachers-copy = This is the teacher's copy, with the hidden values and the answers. Give a class the link for students.
terms-hidden = Hidden values
terms-hidden-note = A student sees no setting of the scene but the free ones, so state known values in its notes.
terms-hide = Hide a value…
terms-by-code = by code
terms-free = What a student may change
terms-set-free = Set a value free…
terms-within = within
terms-quantities = Quantities that may be read
terms-allow = Allow a quantity…
terms-instruments = Instruments
terms-noise = noise
terms-noise-hint = The standard deviation of the random error in each reading
terms-telling = These may give a hidden value away: { $names }.
terms-questions = Questions
terms-add-question = Add a question
terms-find = Find { $name }
terms-question-hint = The question, as a student reads it
terms-answer = Answer (formula)
instrument-period-timer = Period timer
instrument-hand = Grabbing and throwing
instrument-sweeps = Sweep and seek
key-title = The teacher's key
key-suffix = key
key-codes = Codes
key-codes-note = Numbers or names, with commas between them. Any code has its row.
key-answer = Answer { $number }
key-accepted = { $answer } ({ $least } to { $most })
assignment-none = the scene has no assignment
assignment-needs-bodies = only a scene of rigid bodies can have an assignment
assignment-bad-range = `{ $key }` cannot be { $value }, the end of its range. { $cause }
assignment-bad-answer = the answer to question { $number }: { $cause }
assignment-hidden-and-free = `{ $key }` is hidden, and so cannot be free too
assignment-unknown-reading = `{ $key }` is no quantity or instrument; { $remedy }
sealed-damaged = this copy of an assignment is damaged, or was made by a later release; ask for it again
sealed-only-in-window = this is the students' copy of an assignment, which runs only in the window and cannot be changed with --set

## The student.

student-preview = This is what a student sees. Nothing that you do here is kept.
student-leave-preview = Back to the teacher's view
student-code = Code
student-code-note = Type the code that your teacher gave you. Your numbers depend on it.
student-code-hint = number or name
student-begin = Begin
student-settings = Settings
student-answers = Answers
student-take = Take { $estimate }
student-take-hint = Copy this result of the fit into the answer
student-key = Key: { $answer }
student-name = Name
student-conclusion = Conclusion
student-hand-in = Hand in the report…
plots-empty-for-student = Select something to plot it.
refusal-not-in-assignment = The assignment does not allow that.
refusal-withheld = The experiment cannot take that value. Try another.
fault-withheld = the experiment cannot go on with these settings
balance-withheld = The simulation is not accurate with these settings, so do not rely on this run.

## The report.

files-report-title = Save the report
files-type-pages = Web pages
report-picture = The scene
report-plots = Plots of the last run
report-more-rows = Further rows: { $count }.
report-no-answer = No answer

## Seeing the physics.

aids-accelerations = Acceleration arrows
aids-strobe = Strobe picture
aids-strobe-seconds = Flash every
aids-energies = Energy bars
aids-components = Resolve along and across the slope
energy-kinetic = Kinetic
energy-rotational = Rotational
energy-potential = Potential
energy-elastic = Elastic
energy-heat = Heat
energy-sum = Sum
energy-work = Work put in
diagram-arrow = { $name } { $newtons } N
diagram-links = Force of the links
diagram-buoyancy = Buoyancy
diagram-wall = the wall
diagram-normal-of = Normal force of { $name }
diagram-friction-of = Friction of { $name }
diagram-tension-of = Tension of { $name }
diagram-push-of = Push of { $name }
diagram-spring-of = Elastic force of { $name }
diagram-reaction-of = Reaction of { $name }
diagram-force-of = Force { $name }
diagram-along = along
diagram-across = across

## Figures.

menu-light = Light theme
menu-light-hint = For a projector, and for print
files-export-picture = Export the scene as PNG…
files-export-film = Export the run as GIF…
files-export-svg = Export as SVG…
files-export-png = Export as PNG…
files-picture-title = Export the scene
files-table-title = Export the table
files-figure-title = Export the graph
pictures-white = White background
pictures-filming = Making the animation
