### Панель графиков и редактор прогнозов.

## Над графиком.

plots-y-hint = Величина по вертикальной оси
plots-x-hint = Величина по горизонтальной оси
plots-against-time = от t
# Название величины стоит в именительном падеже, поэтому без предлога.
plots-against = → { $quantity }
plots-lines = { $count ->
    [one] { $count } линия
    [few] { $count } линии
   *[many] { $count } линий
}
plots-together = Показать вместе с другими
plots-histogram = Гистограмма скоростей
plots-next = Показать следующий график
plots-span-predicted = Время, охваченное прогнозами
plots-span-last = Последние { $time }
plots-span-whole = Весь запуск
plots-predict = Добавить прогноз…
plots-remove = Убрать этот график
plots-keep = Оставить этот график
plots-keep-hint = Он останется при смене выделения и сохранится вместе со сценой

## На графике.

plots-empty = Выделите что-нибудь или постройте график для всей сцены:
plots-missing = Объекта этого графика нет в сцене.
plots-nothing-moves = Ничто не движется.
plots-time = Время
plots-density = Доля на 1 м/с
plots-axis = { $label }, { $unit }
plots-series = { $subject }: { $quantity }
plots-reading = { $name } = { $value }
plots-bar = { $percent } % около { $speed } м/с
plots-measured = Измерено
plots-predicted = Прогноз
plots-ghost-line = Прошлый запуск
plots-legend-predicted = прогноз
plots-legend-period = период { $time }
plots-legend-mean = среднее за последние { $seconds } с
plots-legend-ghost = прошлый запуск
plots-legend-faint = бледным: прошлый запуск

## Рядом с графиками. Первые три стоят в одной узкой строке.

plots-add = Ещё
plots-ghost = Запуски
plots-export = CSV…
plots-export-hint = Экспортировать записанные данные
plots-close = Закрыть графики (P)
plots-add-energy = Виды энергии
plots-add-momentum = Импульс
plots-add-angular-momentum = Момент импульса
plots-add-prediction = Прогноз…
plots-add-prediction-hint = Ввести формулу для первого графика
plots-ghost-keep = Запомнить этот запуск
plots-ghost-clear = Стереть прошлый запуск
plots-ghost-kept = Бледные линии — запуск, который вы запомнили.
plots-ghost-previous = Пока вы не запомнили запуск, бледные линии показывают предыдущий.

## Прогнозы.

prediction-disturbed = В ход опыта вмешались. Начните заново (R), чтобы сравнить его с теорией.
prediction-click = Щёлкните, чтобы изменить.
prediction-gap = отличие не больше { $gap }
prediction-values = теория { $predicted }; опыт { $measured }
prediction-too-many = Число прогнозов в сцене не может быть больше { $limit }.
prediction-new = Мой прогноз
prediction-title = Прогноз: { $subject }
prediction-name = Название
prediction-quantity = Величина
prediction-measure = Что сравнить
prediction-formula = Формула
prediction-formula-in-t = Формула от t
prediction-density-in-v = Плотность f(v)
prediction-range = Время, с
prediction-from = с начала
prediction-to = до конца
prediction-tolerance = Допуск
prediction-names = Обозначения
prediction-initial = { $quantity } в начале опыта
prediction-definitions = Свои обозначения вводите после точки с запятой: cos(w*t); w = sqrt(k/m)
prediction-done = Готово
prediction-delete = Удалить
