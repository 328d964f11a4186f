### Командная строка. Команды, параметры и заголовки CSV не переводятся.

## Справка

cli-about =
    Лаборатория механики: твёрдые тела на плоскости, корабль с двумя двигателями и ткань в пространстве.

    Без команды программа открывает окно.
cli-about-list = Перечислить встроенные сцены
cli-about-check = Проверить сцену, не запуская её
cli-about-run = Смоделировать движение без окна, как можно быстрее, и записать таблицу CSV
cli-about-audit = Проверить баланс энергии и узнать, как долго расчёт совпадает с более точным
cli-about-verify = Запустить сцену или все встроенные сцены и сравнить каждый прогноз с измерением
cli-about-licences = Показать лицензии программы и её шрифтов
cli-about-help = Показать эту справку или справку по команде
cli-heading-usage = Вызов:
cli-heading-commands = Команды:
cli-heading-arguments = Аргументы:
cli-heading-options = Параметры:
cli-help-help = Показать справку
cli-help-version = Показать версию
cli-help-language = Язык сообщений и окна: { $known }
cli-help-scene = Файл сцены, имя встроенной сцены или ссылка
cli-help-scene-to-verify = Файл сцены, имя встроенной сцены или ссылка; по умолчанию — все встроенные сцены с прогнозами
cli-help-screenshot = Сохранить снимок окна и выйти
cli-help-at = Сколько секунд моделировать перед снимком
cli-help-set = Заменить одно значение, например world.gravity=[0,-1.62] или body.bob.mass=2; можно повторять
cli-help-from-start = Взять сцену, сохранённую в окне посреди опыта, в её начальном состоянии
cli-help-seconds = Сколько секунд моделировать; округляется до целого числа шагов
cli-help-csv = Записать таблицу в этот файл, а не в стандартный вывод
cli-help-every = Интервал между отсчётами в секундах; округляется до целого числа шагов [по умолчанию один шаг]
cli-help-links = Записать длину, натяжение и энергию каждой связи во вторую таблицу
cli-help-measure = Вместо обычной таблицы записать столбец значений формулы, например "p=cart.m*cart.vx"; можно повторять
cli-help-semicolons = Писать точки с запятой и десятичные запятые — для электронных таблиц, которые их ждут
cli-help-save = Сохранить конечное состояние как файл сцены; `-` означает стандартный вывод
cli-help-threads = Число потоков; на результат не влияет [по умолчанию все ядра]

## Неверные аргументы

cli-error = ошибка: { $message }
cli-warning = предупреждение: { $message }
cli-more-warnings = Не показано предупреждений: { $count }.
cli-rounded = Значение { $option } округлено с { $given } до { $rounded }: время идёт целыми шагами по { $step }.
cli-audit-needs-bodies = команда `audit` работает только со сценами из твёрдых тел
cli-bad-value = недопустимое значение «{ $value }» для «{ $option }»: { $cause }
cli-value-missing = для «{ $option }» не указано значение
cli-value-unwanted = лишнее значение «{ $value }»: «{ $option }» пишется без значения
cli-unknown-argument = неизвестный или лишний аргумент «{ $option }»
cli-unknown-command = команды «{ $option }» нет
cli-arguments-missing = не указаны обязательные аргументы: { $option }
cli-repeated = аргумент «{ $option }» можно указать только один раз
cli-conflict = «{ $option }» нельзя указывать вместе с «{ $other }»
cli-not-unicode = один из аргументов записан не в UTF-8
cli-similar = Возможно, вы имели в виду «{ $similar }».
cli-try-help = Подробности покажет «--help».
cli-decimal-comma = отделяйте дробную часть точкой, а не запятой: { $corrected }
cli-out-of-range = нужно число от { $lowest } до { $highest }
cli-no-interval = нужно число больше 0; чтобы записывать каждый шаг, уберите этот параметр
cli-no-thread-count = нужно целое число от 1 до { $most }
cli-unknown-language = выберите из списка: { $known }

## check и run

cli-valid = { $name }: сцена вида { $kind } без ошибок
cli-valid-bodies = { $name }: сцена вида { $kind } без ошибок (тел: { $bodies }, связей: { $links })
cli-links-need-bodies = для --links нужна сцена вида `bodies`; уберите этот параметр
cli-overwrites-scene = { $option } затрёт сцену; укажите отдельный файл
cli-overwrites-output = { $option } затрёт вывод { $other }; укажите отдельный файл
cli-shares-output = { $option } и { $other } смешаются в стандартном выводе; укажите файл для одного из них
cli-standard-output = стандартный вывод
cli-unwritten = не удалось записать { $file }: { $cause }
cli-stopped = моделирование остановлено при t = { $time } с: { $fault }
cli-time-left = осталось { $time }

## verify

cli-mistake-in = { $name }: { $mistake }
cli-predicted = прогноз
cli-measured = измерение
cli-unit = единица
cli-deviation = отличие
cli-allowed = допуск
cli-holds = верно
cli-misses = НЕВЕРНО
cli-no-predictions = В сцене нет прогнозов; добавьте таблицу [[prediction]] или введите прогноз на панели графиков в окне.
cli-predictions-hold = Подтвердилось прогнозов: { $held } из { $count }.

## Открытие окна

cli-no-window = в этой сборке нет окна; используйте `physics-lab run` или соберите программу с настройками по умолчанию
cli-no-display = не удалось подключиться к экрану, чтобы открыть окно; `physics-lab run` работает и без него.
cli-no-adapter = видеоадаптер не найден, установите драйвер Vulkan, Metal или DirectX 12; `physics-lab run` работает и без него.
cli-graphics-failed = из-за сбоя графики окно закрылось; при следующем запуске программа предложит восстановить несохранённые изменения.
cli-panicked = из-за внутренней ошибки окно закрылось; при следующем запуске программа предложит последнюю копию несохранённых изменений. Ошибка: { $cause }
cli-shader-failed = видеодрайвер не смог скомпилировать шейдер
cli-screenshot-unsaved = не удалось сохранить { $file }: { $cause }
cli-screenshot-stopped = моделирование остановилось раньше снимка: { $fault }
cli-bad-scene = { $cause }
cli-no-screenshot = { $cause }

## Лицензии

cli-licence-of-font = Шрифт { $name }

## sweep, seek, fit, hand-out и key

cli-about-sweep = Сделать по запуску для каждого значения и записать измерения строками CSV
cli-about-seek = Найти значение, при котором измеряемая величина равна заданной
cli-about-fit = Подобрать формулу к таблице методом наименьших квадратов и вывести параметры с погрешностями
cli-about-hand-out = Вывести копию задания для учеников
cli-about-key = Вывести скрытые значения и ответы задания для каждого кода ученика
cli-help-from = Находить периоды, максимумы и прочее начиная с этого времени [по умолчанию с начала]
cli-help-vary = Ключ, как в --set, и ОТ:ДО:ЧИСЛО или список вроде 0.5,1,2; несколько ключей дают сетку
cli-help-vary-between = Ключ, как в --set, и диапазон поиска
cli-help-study-measure = Столбец, например "T=period(bob.x)", с функциями last, period, peak, trough, amplitude, mean, slope или when; можно повторять
cli-help-until = Что должно выполняться, например "peak(ball.y)=5"
cli-help-table = Таблица в виде текста с запятыми, точками с запятой или табуляцией
cli-help-y = Что приближать: столбец или формулу от столбцов
cli-help-model = Формула, в которой подбираются все имена, кроме столбцов; или одно из: { $ready }
cli-help-x = Что считать x в готовой модели или формуле [по умолчанию столбец x]
cli-help-guess = Начальное значение параметра [по умолчанию 1]
cli-help-decimal = Десятичный знак таблицы, если по числам его не определить
cli-help-residuals = Записать в этот файл значение, модель и остаток для каждой строки
cli-help-codes = Номера или имена через запятую [по умолчанию 1-30]
cli-no-sweep = напишите КЛЮЧ=ОТ:ДО:ЧИСЛО, где число от 2 до { $most }, или КЛЮЧ=0.5,1,2
cli-no-range = напишите КЛЮЧ=ОТ:ДО с двумя разными числами
cli-no-goal = напишите величину и её значение, например peak(ball.y)=5
cli-no-decimal-sign = напишите point (точка) или comma (запятая)
cli-varied-twice = ключ { $key } указан в --vary дважды
cli-too-many-runs = в серии может быть не больше { $limit } запусков
cli-needs-own-file = для { $option } нужен отдельный файл
cli-name-decimal = Уточните это: --decimal comma или --decimal point.
cli-valid-handout = { $name }: копия задания для учеников, без ошибок
cli-no-seed = У задания нет зерна (seed), и ответы сможет получить любой, у кого есть та же сцена. Задайте его здесь и для `key`, например --set assignment.seed=8271.
