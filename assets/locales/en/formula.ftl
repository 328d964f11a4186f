### Mistakes in a formula. What stands between backticks is a formula's own text.

formula-too-long = a formula may have at most { $limit } characters
formula-too-deep = brackets may be nested { $limit } deep at most

formula-not-a-definition = a semicolon is followed by a definition, such as `w = sqrt(k/m)`
formula-defined-twice = `{ $name }` already has a meaning here
formula-circular = `{ $name }` is defined through itself

formula-no-time = the time `t` has no meaning in this formula
formula-unknown-name = `{ $name }` is unknown; use a parameter of the scene, or define it: `…; { $name } = 2`
formula-misspelt-name = `{ $name }` is unknown; did you mean `{ $nearest }`?
formula-name-of-product = `{ $name }` is unknown; for a product write `{ $product }`

formula-unknown-function = there is no function `{ $name }`
formula-misspelt-function = there is no function `{ $name }`; did you mean `{ $nearest }`?
formula-which-logarithm = write `ln` for the natural logarithm, or `log10`
formula-needs-brackets = a function needs brackets: `{ $name }(…)`
formula-takes-one-value = this function takes one value; write a decimal without a space, as in `1.5`
formula-takes-two-values = this function takes two values, separated by a comma
formula-takes-many-values = this function takes two values or more, separated by commas
formula-ambiguous-comma = this comma can be read in two ways; write decimals with a point, and a space after a comma between values: `1.5, 2`
formula-stray-comma = no comma belongs here

formula-never-closed = this bracket is never closed
formula-never-opened = this bracket was never opened
formula-missing-operand = a number or a name is missing here
formula-not-an-operand = a number or a name belongs here, not `{ $sign }`
formula-not-a-number = this is not a number
formula-missing-operator = an operator is missing before this; write `*` for a product
formula-power-of-power = a power of a power needs brackets: `a^(b^c)` or `(a^b)^c`
formula-equation = write only the right-hand side; definitions follow a `;`
formula-unknown-sign = `{ $sign }` has no meaning in a formula

formula-chained-comparison = compare two values at a time and multiply: `(0 < x)*(x < 1)`
formula-or-equal = write `<` or `>` without `=`
formula-circular-parameter = the parameter `{ $name }` is defined by way of itself
formula-not-finite = this formula gives no finite number
