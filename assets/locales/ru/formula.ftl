formula-too-long = формула слишком длинная; наибольшее число знаков: { $limit }
formula-too-deep = слишком много вложенных скобок; наибольшая глубина: { $limit }

formula-not-a-definition = после точки с запятой пишут определение, например `w = sqrt(k/m)`
formula-defined-twice = обозначение `{ $name }` здесь уже занято
formula-circular = величина `{ $name }` определена через саму себя

formula-no-time = время `t` в этой формуле не имеет смысла
formula-unknown-name = величина `{ $name }` неизвестна; возьмите параметр сцены или определите её: `…; { $name } = 2`
formula-misspelt-name = величина `{ $name }` неизвестна; может быть, `{ $nearest }`?
formula-name-of-product = величина `{ $name }` неизвестна; произведение пишут так: `{ $product }`

formula-unknown-function = функции `{ $name }` нет
formula-misspelt-function = функции `{ $name }` нет; может быть, `{ $nearest }`?
formula-which-logarithm = для натурального логарифма пишите `ln`, для десятичного — `log10`
formula-needs-brackets = функции нужны скобки: `{ $name }(…)`
formula-takes-one-value = у этой функции один аргумент; десятичную дробь пишите без пробела, например `1.5`
formula-takes-two-values = у этой функции два аргумента, их пишут через запятую
formula-takes-many-values = у этой функции не меньше двух аргументов, их пишут через запятую
formula-ambiguous-comma = эту запятую можно понять двояко; пишите дроби с точкой, а после запятой между аргументами ставьте пробел: `1.5, 2`
formula-stray-comma = здесь не должно быть запятой

formula-never-closed = эта скобка не закрыта
formula-never-opened = эта скобка не была открыта
formula-missing-operand = здесь пропущено число или обозначение
formula-not-an-operand = здесь нужно число или обозначение, а не `{ $sign }`
formula-not-a-number = это не число
formula-missing-operator = перед этим пропущен знак действия; для умножения пишите `*`
formula-power-of-power = для степени в степени нужны скобки: `a^(b^c)` или `(a^b)^c`
formula-equation = пишите только правую часть; определения идут после `;`
formula-unknown-sign = знак `{ $sign }` в формуле не имеет смысла

formula-chained-comparison = сравнивайте по две величины и перемножайте: `(0 < x)*(x < 1)`
formula-or-equal = пишите `<` или `>` без знака `=`
formula-circular-parameter = параметр `{ $name }` определён через самого себя
formula-not-finite = эта формула не даёт конечного числа
