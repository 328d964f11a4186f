### Задания, отчёты и иллюстрации для класса.


## Меню «Урок».

menu-lesson = Урок
lesson-import = Импорт таблицы…
lesson-report = Сохранить отчёт…
lesson-assignment = Составить задание…

## Учитель.

teacher-title = Задание
teacher-note = Это копия учителя, в ней видно всё. Ученикам выдайте файл или ссылку.
teacher-edit = Изменить условия…
teacher-preview = Глазами ученика
teacher-preview-hint = Попробовать выполнить задание как ученик
teacher-save = Файл для учеников…
teacher-save-hint = Сохранить копию, в которой скрытые значения не видны
teacher-save-title = Сохранение копии для учеников
teacher-handout = ученикам
teacher-saved = Файл { $file } сохранён. Сохраните и свою копию: ответы можно получить только из неё.
teacher-share = Ссылка для учеников…
teacher-share-hint = Скопировать ссылку на копию для учеников и показать её код для камеры
teacher-key = Ответы…
teacher-key-hint = Скрытые значения и ответы для каждого кода
teacher-remove = Удалить задание
share-teachers-copy = Это копия учителя, со скрытыми значениями и ответами. Классу дайте ссылку для учеников.
terms-hidden = Скрытые значения
terms-hidden-note = Ученик видит только те настройки, которые может менять, поэтому известные величины укажите в заметках к сцене.
terms-hide = Скрыть значение…
terms-by-code = по коду
terms-free = Что ученик может менять
terms-set-free = Разрешить менять…
terms-within = в пределах
terms-quantities = Какие величины можно измерять
terms-allow = Разрешить величину…
terms-instruments = Приборы
terms-noise = шум
terms-noise-hint = Стандартное отклонение случайной ошибки каждого измерения
terms-telling = Это может выдать скрытое значение: { $names }.
terms-questions = Вопросы
terms-add-question = Добавить вопрос
terms-find = Найдите: { $name }
terms-question-hint = Вопрос, каким его увидит ученик
terms-answer = Ответ (формула)
instrument-period-timer = Измеритель периода
instrument-hand = Хватать и бросать
instrument-sweeps = Серия опытов и поиск
key-title = Ответы для учителя
key-suffix = ответы
key-codes = Коды
key-codes-note = Номера или имена через запятую. Строка найдётся для любого кода.
key-answer = Ответ { $number }
key-accepted = { $answer } (от { $least } до { $most })
assignment-none = в сцене нет задания
assignment-needs-bodies = задание может быть только в сцене из твёрдых тел
assignment-bad-range = `{ $key }` не может быть равно { $value }, границе своего диапазона. { $cause }
assignment-bad-answer = ответ на вопрос { $number }: { $cause }
assignment-hidden-and-free = значение `{ $key }` скрыто, поэтому менять его ученику нельзя
assignment-unknown-reading = `{ $key }` — не величина и не прибор; { $remedy }
sealed-damaged = эта копия задания повреждена или создана более новой версией; попросите её ещё раз
sealed-only-in-window = это копия задания для учеников: она работает только в окне и не меняется через --set

## Ученик.

student-preview = Так задание видит ученик. Сделанное здесь не сохраняется.
student-leave-preview = Вернуться к виду учителя
student-code = Код
student-code-note = Введите код, который дал учитель. От него зависят ваши числа.
student-code-hint = номер или имя
student-begin = Начать
student-settings = Условия опыта
student-answers = Ответы
student-take = Взять { $estimate }
student-take-hint = Перенести этот результат подбора в ответ
student-key = Верный ответ: { $answer }
student-name = Имя
student-conclusion = Вывод
student-hand-in = Сдать отчёт…
plots-empty-for-student = Выделите что-нибудь, чтобы построить график.
refusal-not-in-assignment = Задание этого не разрешает.
refusal-withheld = С таким значением опыт невозможен. Попробуйте другое.
fault-withheld = при таких условиях опыт продолжаться не может
balance-withheld = При таких условиях расчёт неточен, поэтому на этот опыт полагаться нельзя.

## Отчёт.

files-report-title = Сохранение отчёта
files-type-pages = Веб-страницы
report-picture = Сцена
report-plots = Графики последнего опыта
report-more-rows = Ещё строк: { $count }.
report-no-answer = Нет ответа

## Наглядность.

aids-accelerations = Векторы ускорения
aids-strobe = Стробоскоп
aids-strobe-seconds = Вспышки через
aids-energies = Диаграмма энергии
aids-components = Разложить вдоль и поперёк опоры
energy-kinetic = Кинетическая
energy-rotational = Вращения
energy-potential = Потенциальная
energy-elastic = Упругая
energy-heat = Теплота
energy-sum = Сумма
energy-work = Работа извне
diagram-arrow = { $name } { $newtons } Н
diagram-links = Реакция связей
diagram-buoyancy = Сила Архимеда
diagram-wall = стенка
diagram-normal-of = Реакция опоры ({ $name })
diagram-friction-of = Сила трения ({ $name })
diagram-tension-of = Натяжение ({ $name })
diagram-push-of = Реакция стержня ({ $name })
diagram-spring-of = Сила упругости ({ $name })
diagram-reaction-of = Реакция ({ $name })
diagram-force-of = Сила ({ $name })
diagram-along = вдоль
diagram-across = поперёк

## Иллюстрации.

menu-light = Светлая тема
menu-light-hint = Для проектора и для печати
files-export-picture = Экспорт сцены в PNG…
files-export-film = Экспорт опыта в GIF…
files-export-svg = Экспорт в SVG…
files-export-png = Экспорт в PNG…
files-picture-title = Экспорт сцены
files-table-title = Экспорт таблицы
files-figure-title = Экспорт графика
pictures-white = Белый фон
pictures-filming = Создаётся анимация
