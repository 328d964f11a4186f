## What the Undo menu calls an edit

edit-set = Change “{ $property }”
edit-add-ball = Add ball
edit-add-box = Add box
edit-add-platform = Add platform
edit-add-polygon = Add polygon
edit-add-link = Add link
edit-add-material = Add material
edit-pour = Pour balls
edit-duplicate = Duplicate
edit-delete = Delete
edit-clear-balls = Clear balls
edit-move = Move
edit-move-link = Move link
edit-rename = Rename
edit-grab = Grab
edit-let-go = Let go
edit-add-obstacle = Add obstacle
edit-remove-obstacle = Remove obstacle
edit-reset-cloth = Reset parameters
edit-pin = Pin
edit-unpin = Unpin
edit-unpin-all = Unpin all
edit-cut = Cut
edit-fire = Fire the engines
edit-goal = Change the goal
edit-plan = Change the flight plan
edit-record = Record the flight
edit-describe = Change the title or the notes

## Why an edit was not made. $cause is a whole clause, and in refusal-at-start a whole sentence.

refusal-gone = That is no longer in the scene.
refusal-invalid = Not changed: { $cause }.
refusal-at-start = The change would also go to the start of the experiment, and does not fit there. { $cause }
refusal-too-many-bodies = A scene holds at most { $limit } bodies, and this one has { $count }; delete some first.
refusal-too-many-links = A scene holds at most { $limit } links; delete some first.
refusal-too-many-materials = A scene holds at most { $limit } materials.
refusal-too-many-pairs = At most { $limit } pairs of materials can have values of their own.
refusal-too-many-obstacles = A scene holds at most { $limit } obstacles.
refusal-name-taken = Something else is already called “{ $name }”; choose another name.
refusal-material-exists = There is already a material called “{ $name }”; choose another name.
refusal-unknown-material = The scene has no such material; choose another.
refusal-outside-walls = That is outside the walls. Stay inside them, or change them under Air and walls.
refusal-shuts-out = That would shut out the body at { $position } m; move it first.
refusal-no-room-to-pour = There is no room for more balls in view; zoom out or make them smaller.
refusal-no-balls = There are no loose balls to clear. Pegs, and balls that are attached to something, stay.
refusal-link-without-body = A link needs a body at one end at least: start or finish on one.
refusal-link-to-itself = Both ends are on the same body: finish on another body or on the background.
refusal-link-would-not-fit = Not moved, because a link could not follow: { $cause }.
refusal-both-ends-fixed = Neither end of this link can move.
refusal-past-the-pivot = That is too short: the load would pass the pulley.

notice-plots-orphaned = Plots and predictions of what was removed will not be saved. Undo brings them back.
edit-mirror = Mirror
edit-resize = Resize
edit-repeat = Repeat
edit-paste = Paste
refusal-outline-crosses = No body was made: the outline crosses itself.
refusal-outline-is-flat = No body was made: the outline encloses nothing. It needs three corners that are not in line.
refusal-too-many-corners = No body was made: an outline has at most { $limit } corners.
