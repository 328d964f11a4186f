suggest-nothing = выбирать не из чего
suggest-nearest = может быть, `{ $name }`?
suggest-one-of = выберите из списка: { $names }
catalogue-no-such-scene = нет ни такого файла, ни такой встроенной сцены; { $remedy }

encoding-truncated = файл обрывается посреди символа; возьмите его полную копию
encoding-unknown = это не текст в UTF-8 или UTF-16; если это сцена, сохраните её заново в кодировке UTF-8
format-truncated = файл оборван: в нём нет метки конца; возьмите полную копию, а если вы сократили его сами, добавьте строку `{ $mark }`
format-empty = файл пуст; сцена начинается со строк `format = 1` и `kind = "bodies"`
format-newer = формат { $format } новее этой программы, которая читает формат { $known }; обновите Physics Lab

syntax-in-line = `{ $line }`: { $complaint }
syntax-in-last-line = { $complaint }; возможно, файл оборван: допишите эту строку или возьмите полную копию
syntax-in-general = { $complaint }; пишите каждую строку как `ключ = значение` или `[таблица]` и закрывайте все скобки и кавычки
syntax-cannot-read = не удаётся прочитать `{ $value }`; { $hint }
syntax-given-twice = это задано дважды; уберите повтор или пишите [[имя]] перед каждым элементом списка
syntax-bad-key = ключ пропущен, или его нужно взять в кавычки: без них допустимы только латинские буквы, цифры, `_` и `-`
syntax-key-without-value = у этого ключа нет значения
syntax-bad-value = значение пропущено или записано неверно
syntax-bad-text = текст не закрыт кавычкой или содержит недопустимый знак
syntax-bad-comment = в комментарии есть управляющий символ
syntax-unclosed-header = заголовок не закрыт скобкой
syntax-unclosed-list = в списке пропущена запятая или `]`
syntax-unclosed-braces = в таблице пропущена запятая или `{"}"}`
syntax-line-goes-on = в конце строки есть лишнее
syntax-too-many-values = в файле больше значений, чем допустимо для сцены; уменьшите сцену
syntax-too-many-items = в списке слишком много элементов, предел — { $limit }; уменьшите сцену
syntax-too-many-keys = в таблице слишком много ключей, предел — { $limit }; уберите лишние
syntax-too-deep = списки и таблицы вложены слишком глубоко, предел — { $limit }; закройте все скобки

hint-straight-quotes = ставьте прямые кавычки, "вот такие"
hint-plain-minus = минус пишите знаком - с клавиатуры
hint-plain-spaces = в строке есть неразрывный или невидимый пробел; наберите её заново с обычными пробелами
hint-no-fence = уберите строки с обратными апострофами: они попали сюда при копировании из Markdown
hint-backslash = обратную косую черту в тексте пишите как \\
hint-decimal-point = пишите дроби с точкой, а не с запятой
hint-decimal-point-as-in = пишите дроби с точкой, а не с запятой: { $number }
hint-no-semicolon = разделяйте числа в списке запятыми, не ставьте `;` в конце строки и пишите дроби с точкой, а не с запятой
hint-square-brackets = берите список в квадратные скобки, например [1.5, 2], и пишите дроби с точкой, а не с запятой
hint-flag = пишите true или false, строчными буквами
hint-quotes = возьмите текст в кавычки: "{ $text }"
hint-digits-around-point = пишите цифры по обе стороны от десятичной точки, например 0.5
hint-plain-number = пишите одно число в СИ, например 0.5 или 1e-3, без единиц измерения и вычислений
hint-commas = разделяйте числа в списке запятыми, например [1.5, 2]

key-missing = этого ключа не хватает; добавьте строку вида `{ $key } = { $example }`
key-missing-at-top = этого ключа не хватает; добавьте `{ $key } = { $example }` в начало файла, до первой [таблицы]
key-unknown = неизвестный ключ; { $remedy }
key-excluded = задан также ключ `{ $first }`; оставьте только один из них: { $keys }
key-too-many = их здесь { $count }, а предел — { $limit }; уберите лишние
key-needs-named-table = это должно стоять в таблице со своим именем, например [{ $key }.ИМЯ]
key-of-other-kind = этот ключ относится к `kind = "{ $kind }"`; уберите его или измените `kind`

value-wrong-type = { $found }, но { $wanted }
value-long-row = { $found }, но { $wanted }; пишите дроби с точкой, а не с запятой
value-out-of-range = значение { $value } недопустимо; нужно число от { $lowest } до { $highest }
value-unknown-word = у ключа `{ $key }` не бывает значения `{ $word }`; { $remedy }
found-value = здесь записано { $value }
found-text = здесь записан текст "{ $text }"
found-date = здесь записана дата
found-list = здесь записан список
found-list-of =
    { $count ->
        [one] здесь записан список из { $count } элемента
        [few] здесь записан список из { $count } элементов
       *[many] здесь записан список из { $count } элементов
    }
found-table = здесь записана таблица
wanted-number = нужно число
wanted-number-written-otherwise = нужно число; { $hint }
wanted-whole = нужно целое число
wanted-seed = нужно целое неотрицательное число
wanted-flag = нужно true или false, строчными буквами и без кавычек
wanted-text = нужен текст в кавычках
wanted-texts = нужен список текстов, например ["a", "b"]
wanted-numbers = нужен список, например [1, 2]
wanted-row =
    { $count ->
        [one] нужно { $count } число в квадратных скобках, например [{ $example }]
        [few] нужны { $count } числа в квадратных скобках, например [{ $example }]
       *[many] нужно { $count } чисел в квадратных скобках, например [{ $example }]
    }
wanted-rows = нужен список списков: [[…], […]]
wanted-item = нужна таблица
wanted-table = нужна таблица: начните её с [{ $path }]
wanted-tables = нужен список таблиц: начинайте каждую с [[{ $path }]]

override-origin = { $file } с --set { $argument }
override-not-an-assignment = пишите КЛЮЧ=ЗНАЧЕНИЕ, например body.bob.mass=2 или world.gravity=[0,-1.62]
override-whole-item = укажите ключ этого элемента, а не сам элемент
override-no-such-part = у `{ $key }` нет части `{ $part }`; задайте `{ $key }` целиком
override-unknown-item = в списке `{ $list }` нет элемента `{ $name }`; { $remedy }

worksheet-too-many-quantities = на графике слишком много величин, предел — { $limit }; уберите лишние
worksheet-one-subject = прогноз относится к одному объекту; напишите свой для каждого
worksheet-tolerance-is-a-share = значение { $value } недопустимо; нужно число от 0 до 1 (0.005 — это 0,5 %)
worksheet-vertex = узел задаётся двумя целыми числами, [строка, столбец], и только в сцене с тканью
worksheet-speeds-alone = для скоростей строится отдельная гистограмма; уберите остальные объекты
worksheet-not-in-this-kind = в сцене этого вида такого объекта нет; пишите "total"
worksheet-no-subject = укажите, что измеряется: `body`, `link`, `vertex` или `of = "total"`
worksheet-too-many-subjects = здесь названо слишком много объектов, предел — { $limit }; уберите лишние
worksheet-unknown-body = неизвестное тело `{ $name }`; { $remedy }
worksheet-unknown-link = неизвестная связь `{ $name }`; { $remedy }
