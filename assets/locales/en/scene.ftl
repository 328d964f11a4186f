### What can be wrong in a scene. Each is a clause that follows a colon, after a file's line and key or a refusal.
### $remedy is a whole clause too.

invalid-out-of-range = “{ $property }” must be a number from { $min } to { $max }
invalid-odd-cells = must be even, so that the cloth has a centre vertex; use { $below } or { $above }
invalid-empty-name = a name must not be empty; give it at least one letter
invalid-long-name = a name has at most { $limit } characters; shorten it
invalid-not-two-corners = give two opposite corners, as in [[-6, 0], [6, 7]]
invalid-flat-walls = the box has no width or no height; give two opposite corners
invalid-corner-count = a polygon needs 3 to { $limit } corners, and this one has { $count }
invalid-corner-not-finite = corner { $corner } is not a finite point
invalid-corner-repeated = corner { $corner } repeats the corner before it; remove one of the two
invalid-flat-polygon = the polygon is degenerate: it encloses no area; list corners in order around it, not on one line
invalid-concave-polygon = the polygon is concave at corner { $corner }; move that corner outwards, or build the shape from convex parts
invalid-crossed-polygon = the polygon's edges cross; list the corners in order around it
invalid-polygon-size = the distance from the polygon's centre to its farthest corner must be from { $min } to { $max }
invalid-radii-swapped = give the smaller radius first
invalid-no-materials = name at least one material
invalid-too-many-poured = a scene holds at most { $limit } bodies; pour fewer
invalid-area-too-small =
    { $room ->
        [one] the area has room for { $room } ball of this size; enlarge it, or pour fewer
       *[other] the area has room for { $room } balls of this size; enlarge it, or pour fewer
    }
invalid-burn-ends-early = a burn cannot end at { $to } s, before it starts at { $from } s; make it end later
invalid-burn-too-strong = a burn of { $thrust } N exceeds max_thrust, { $limit } N; lower the burn or raise the limit
invalid-too-many-burns = a plan holds at most { $limit } burns
invalid-not-two-posts = a gate needs two posts in different places, as in [[-20, 100], [20, 100]]
invalid-orbit-without-planet = an orbit as the goal needs a planet; add one or change the goal
invalid-orbit-inside-out = the orbit's highest distance must be above its lowest

scene-no-shape = the shape is missing; add `circle = radius`, `box = [width, height]` or `polygon = [[x, y], …]`
scene-duplicate-name = duplicate name: { $list } { $first } is called `{ $name }` too; rename one
scene-unknown-material = unknown material `{ $name }`; { $remedy }
scene-too-many-materials = a scene holds at most { $limit } materials; remove some
scene-duplicate-material = duplicate name: letter case does not tell materials apart; rename one
scene-idle-material = nothing is made of this material; { $remedy }
scene-not-two-bodies = this needs the names of two bodies, as in ["block", "floor"]
scene-not-two-materials = name two materials, as in ["wood", "steel"]
scene-duplicate-pair = duplicate pair: an earlier one has these materials; merge the two
scene-unknown-body = unknown body `{ $name }`; { $remedy }
scene-end-on-world = for an end on the world, leave `{ $key }` out
scene-link-without-body = a link needs a body at one end at least; add `a = "the name of a body"`
scene-link-to-itself = a link cannot join a body to itself; name another
scene-foreign-link-key = only a { $kinds } takes this key; remove it, or change `kind`
scene-bad-span = the distance between the ends must be from { $min } to { $max }; move one, give a `length` or use a hinge
scene-heading-not-held = a heading is given but not held; set `assist = "hold_heading"`
scene-not-on-cloth = { $value } is not on this cloth; use a whole number from 0 to { $last }
scene-vertex-count = found { $found }, but a cloth of { $cells } cells has { $needed } vertices; keep the `cells` that it was saved with, or remove [state] to start the cloth afresh
