### Mistakes in a scene file or in --set. What shows how to write a file keeps its decimal point.
### $remedy, $hint, $complaint, $found and $wanted are each a whole clause.

suggest-nothing = there are none
suggest-nearest = did you mean `{ $name }`?
suggest-one-of = use one of: { $names }
catalogue-no-such-scene = there is no such file or built-in scene; { $remedy }
override-origin = { $file } with --set { $argument }
