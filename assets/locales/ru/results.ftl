### Таблица результатов, серии опытов, поиск, подбор формулы и импорт таблиц.


## Таблица.

edit-worksheet = Изменение графика, таблицы или задания
action-table = Таблица результатов
switch-table = Таблица
results-title = Результаты
results-numbered = Таблица { $number }
results-empty = Добавьте столбец для каждой измеряемой величины, а затем строку для каждого опыта. Таблицу можно также заполнить серией опытов или импортировать.
results-add-row = Записать этот опыт
results-add-row-hint = Добавляет строку: измеряемые столбцы берутся из опыта на экране, до текущего момента
results-blank-row = Пустая строка
results-add-column = Столбец…
results-graph = График
results-against = от
results-no-graph = Для графика нужны два столбца.
results-remove-row = Удалить эту строку
results-column-hint = Переименовать, изменить или удалить столбец
results-add-square = Добавить его квадрат
results-remove-column = Удалить этот столбец
results-new-table = Новая таблица
results-export = Экспорт в CSV…
results-clear = Удалить все строки
results-remove-table = Удалить эту таблицу
results-close = Закрыть панель
results-draw-over = Наложить на график опыта
results-no-plot = Графика ещё нет. Сначала выделите что-нибудь в сцене.
results-too-many-tables = В сцене может быть не больше { $limit } таблиц. Сначала удалите одну.
column-title = Новый столбец
column-holds = Содержимое
column-measured = Измерение
column-setting = Условие опыта
column-derived = Формула от других столбцов
column-typed = Числа, введённые вручную
column-which = Какое
column-unit = Единица
column-add = Добавить столбец
reading-subject = Объект
reading-statistic = Что взять
measure-last = Последнее значение
measure-when = Момент, когда выполнится условие
variables-world = Мир
variables-line = { $name } = { $value }
edit-vary = Изменение значения
refusal-unknown-variable = В сцене нет значения `{ $key }`. Возможно, его переименовали или удалили.

## Серии опытов и поиск.

sweep-open = Серия опытов…
sweep-hint = Заполнить таблицу: по опыту на каждое значение из диапазона
sweep-title = Серия опытов
sweep-runs = Число опытов
sweep-start = Заполнить таблицу
seek-open = Поиск значения…
seek-hint = Найти значение, при котором получается нужный результат
seek-title = Поиск значения
seek-target = Должно быть
seek-start = Найти значение
seek-use = Подставить в сцену
seek-another = нужный результат получается ещё и между { $from } и { $to }
seek-jumps = подходящего значения нет: при { $value } величина скачком меняется с { $before } на { $after }
seek-misses = в этом диапазоне подходящего значения нет: ближе всего { $measure }, при { $value }
seek-no-measure = ни в одном опыте величину измерить не удалось; { $cause }
study-vary = Менять
range-from = От
range-to = До
study-seconds = Длительность
study-from = Измерять с
study-from-too-late = Измерение начиналось бы после конца опыта.
study-in-run = { $run }: { $cause }
study-no-value = у `{ $formula }` нет значения: { $cause }
study-no-period = нет равномерных колебаний с двумя максимумами; продлите опыт
study-no-course = ничего не измерено; продлите опыт
study-never-holds = условие ни разу не выполняется
study-not-finite = получается не конечное число
study-nested = такую функцию нельзя вкладывать в другую
study-when-takes-two = для `when` нужны условие и формула через запятую с пробелом: when(ball.y < 0, ball.x)
study-no-period-timer = в этом задании нет измерителя периода

## Подбор формулы.

fit-none = Без подбора
fit-line = Прямая
fit-proportion = Прямая через ноль
fit-parabola = Парабола
fit-power = Степень
fit-exponential = Экспонента
fit-damped-sine = Затухающий синус
fit-own = Своя формула
fit-guess = Начать с
fit-guess-hint = Начальные значения, например w = 6; A = 0,1. Остальные параметры начинаются с 1.
fit-residuals = Остатки
fit-residuals-legend = Измерение минус формула
fit-scatter = Стандартное отклонение остатков: { $scatter }
fit-mistake = { $mistake }
fit-no-parameter = В формуле нечего подбирать: все имена в ней — столбцы.
fit-too-many-parameters = Подбирать можно не больше { $limit } параметров.
fit-bad-guess = `{ $text }` — не начальное значение; напишите имя и число, например w=6
fit-unknown-guess = для `{ $name }` задано начальное значение, но такого параметра нет; есть { $known }
fit-too-few-rows = Для подбора нужно больше строк (полных строк: { $rows }, параметров: { $parameters }).
fit-no-value-at-guess = При этих начальных значениях формула не вычисляется в какой-то строке. Задайте другие или уберите эту строку.
fit-not-converged = Подбор не сходится. Задайте более близкие начальные значения или другую формулу.
fit-undetermined = По этим данным нельзя определить { $names }: другие значения подходят не хуже. Упростите формулу, задайте начальные значения или расширьте диапазон измерений.
fit-no-freedom = Строк столько же, сколько параметров, поэтому погрешности неизвестны.
fit-poor = Формула объясняет меньше половины разброса. Возможно, она не подходит или ей нужны другие начальные значения.
fit-columns = Столбцы: { $names }
fit-needs-x = Готовой модели нужен столбец x. Другой столбец укажите в --x.
fit-rows-left-out = Пропущено строк с пустыми ячейками: { $count }.
fit-uses-no-column = В модели нет ни одного столбца, то есть это постоянная.

## Инструменты на графике.

analysis-tangent = Касательная
analysis-area = Площадь
analysis-fit = Подбор на участке
analysis-close = Убрать инструмент
analysis-tangent-hint = Щёлкните по линии
analysis-stretch-hint = Выделите участок
analysis-stretch = Участок подбора
analysis-slope-reading = Наклон { $slope } при { $at }
analysis-area-reading = Площадь { $area } от { $from } до { $to }
plots-data = Наложить таблицу
plots-no-data = Нет
plots-other-units = { $name } (другие единицы)

## Импорт таблиц.

files-import-title = Импорт таблицы
files-bad-table = { $cause }
import-done = Файл { $file } импортирован (строк: { $rows }, столбцов: { $columns }).
import-not-text = это не текстовая таблица. Сохраните её как CSV, а из архива возьмите файл CSV.
import-empty = он пуст.
import-no-numbers = в нём нет столбца с числами. Ячейки должны разделяться запятыми, точками с запятой или табуляцией и не содержать единиц.
import-ambiguous-number = строка { $line }: знак в `{ $cell }` может быть десятичным, а может отделять тысячи.
import-one-column-or-two = строка { $line }: `{ $row }` может быть одним числом с десятичной запятой или двумя числами.
import-long-row = в строке { $line } больше ячеек ({ $cells }), чем в заголовке ({ $headings }). Если в числах десятичные запятые, сохраните таблицу с точками с запятой.
import-second-table = в строке { $line } начинается вторая таблица. Сохраните каждую в отдельный файл.
import-open-quote = в строке { $line } не закрыта кавычка.
import-too-large = в таблице может быть не больше { $rows } строк и { $columns } столбцов.
import-row-left-out = Строка { $line } не содержит измерений и пропущена: { $row }
import-cell-left-out = `{ $cell }` в строке { $line } — не число, ячейка оставлена пустой.
import-wordy-column = Столбец { $name } пропущен: в нём текст, например `{ $cell }` в строке { $line }.
import-which-sign = Какой знак десятичный?
import-decimal-comma = Запятая
import-decimal-point = Точка
