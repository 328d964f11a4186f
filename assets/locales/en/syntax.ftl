### Mistakes in a scene file or in --set. What shows how to write a file keeps its decimal point.
### $remedy, $hint, $complaint, $found and $wanted are each a whole clause.

suggest-nothing = there are none
suggest-nearest = did you mean `{ $name }`?
suggest-one-of = use one of: { $names }
catalogue-no-such-scene = there is no such file or built-in scene; { $remedy }

encoding-truncated = the file ends in the middle of a character, so it is truncated; get a complete copy
encoding-unknown = this is not UTF-8 or UTF-16 text; if it is a scene, save it again with the encoding UTF-8
format-truncated = the file is truncated: its end mark is gone; get a complete copy or, if you shortened it yourself, add the line `{ $mark }`
format-empty = the file is empty; a scene starts with the lines `format = 1` and `kind = "bodies"`
format-newer = format { $format } is newer than this program, which reads { $known }; update Physics Lab

syntax-in-line = `{ $line }`: { $complaint }
syntax-in-last-line = { $complaint }; the file may be truncated: complete this line, or get a complete copy
syntax-in-general = { $complaint }; write each line as `key = value` or `[table]`, and close every bracket and quote
syntax-cannot-read = cannot read `{ $value }`; { $hint }
syntax-given-twice = this is given twice; remove one, or write [[name]] for each item of a list
syntax-bad-key = a key is missing, or needs quotes because it holds more than Latin letters, digits, `_` and `-`
syntax-key-without-value = this key has no value
syntax-bad-value = a value is missing or cannot be read
syntax-bad-text = this text is not closed, or holds a sign that it must not
syntax-bad-comment = this comment holds a control character
syntax-unclosed-header = this header is not closed
syntax-unclosed-list = a comma or `]` is missing in a list
syntax-unclosed-braces = a comma or `{"}"}` is missing in a table
syntax-line-goes-on = the line goes on where it should end
syntax-too-many-values = the file holds more values than the limit for a scene; make the scene smaller
syntax-too-many-items = this list is longer than the limit of { $limit } items; make the scene smaller
syntax-too-many-keys = this table has more than the limit of { $limit } keys; remove some
syntax-too-deep = lists and tables may be nested { $limit } deep at most; close every bracket

hint-straight-quotes = use straight quotes, "like these"
hint-plain-minus = use the keyboard's - as the minus sign
hint-plain-spaces = the line holds a no-break or invisible space; type it again with plain spaces
hint-no-fence = remove the lines of backticks, which came with text that was copied from Markdown
hint-backslash = write a backslash in text as \\
hint-decimal-point = write decimals with a point, not a decimal comma
hint-decimal-point-as-in = write decimals with a point, not a decimal comma: { $number }
hint-no-semicolon = part the numbers of a list with commas, end the line without `;`, and write decimals with a point, not a decimal comma
hint-square-brackets = put a list in square brackets, as in [1.5, 2], and write decimals with a point, not a decimal comma
hint-flag = write true or false, in lower case
hint-quotes = put text in quotes: "{ $text }"
hint-digits-around-point = write a digit on both sides of a decimal point, as in 0.5
hint-plain-number = write one plain number in SI units, such as 0.5 or 1e-3, with no unit and no arithmetic
hint-commas = part the numbers of a list with commas, as in [1.5, 2]

key-missing = this key is missing; add a line such as `{ $key } = { $example }`
key-missing-at-top = this key is missing; add `{ $key } = { $example }` at the top, before any [table]
key-unknown = unknown key; { $remedy }
key-excluded = `{ $first }` is given too; keep only one of: { $keys }
key-too-many = there are { $count } of these, and the limit is { $limit }; remove some
key-needs-named-table = this belongs in a table with a name of its own, as in [{ $key }.NAME]
key-of-other-kind = this key belongs to `kind = "{ $kind }"`; remove it, or change `kind`

value-wrong-type = { $found }, but { $wanted }
value-long-row = { $found }, but { $wanted }; write decimals with a point, not a decimal comma
value-out-of-range = { $value } is not allowed; it must be a number from { $lowest } to { $highest }
value-unknown-word = unknown { $key } `{ $word }`; { $remedy }
found-value = found { $value }
found-text = found the text "{ $text }"
found-date = found a date
found-list = found a list
found-list-of = found a list of { $count }
found-table = found a table
wanted-number = this must be a number
wanted-number-written-otherwise = this must be a number; { $hint }
wanted-whole = this must be a whole number
wanted-seed = this must be a whole number that is not negative
wanted-flag = this must be true or false, in lower case and without quotes
wanted-text = this must be text in quotes
wanted-texts = this must be a list of texts, such as ["a", "b"]
wanted-numbers = this must be a list, such as [1, 2]
wanted-row = this must be { $count } numbers in square brackets, such as [{ $example }]
wanted-rows = this must be a list of lists: [[…], […]]
wanted-item = this must be a table
wanted-table = this must be a table: start it with [{ $path }]
wanted-tables = this must be a list of tables: start each one with [[{ $path }]]

override-origin = { $file } with --set { $argument }
override-not-an-assignment = write KEY=VALUE, such as body.bob.mass=2 or world.gravity=[0,-1.62]
override-whole-item = name a key of this item, not the item itself
override-no-such-part = `{ $key }` has no part `{ $part }`; set the whole of `{ $key }`
override-unknown-item = unknown { $list } `{ $name }`; { $remedy }

worksheet-too-many-quantities = a plot shows at most { $limit } quantities; remove some
worksheet-one-subject = a prediction is about one thing; write one for each
worksheet-tolerance-is-a-share = { $value } is not allowed; it must be a number from 0 to 1 (0.005 is 0.5 %)
worksheet-vertex = a vertex is two whole numbers, [row, column], in a cloth scene
worksheet-speeds-alone = the speeds are a histogram of their own; remove the other subjects
worksheet-not-in-this-kind = this kind of scene has no such thing; use "total"
worksheet-no-subject = say what is measured: `body`, `link`, `vertex` or `of = "total"`
worksheet-too-many-subjects = this names more than { $limit } things; remove some
worksheet-unknown-body = unknown body `{ $name }`; { $remedy }
worksheet-unknown-link = unknown link `{ $name }`; { $remedy }
