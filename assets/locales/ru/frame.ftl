### The frame around every scene: menus, bars, the help card, and the marks on the ship's scene.

## The top bar

menu-file = Файл
menu-edit = Правка
menu-view = Вид
menu-scenes = Сцены
menu-language = Язык
menu-undo-edit = Отменить: { $edit }
menu-redo-edit = Вернуть: { $edit }
menu-grid = Сетка и масштаб
menu-side-panel = Боковая панель
menu-magnification = Размер текста и кнопок
kind-balls = Шары
kind-ship = Корабль
kind-cloth = Ткань
kind-open = Открыть сцену «{ $name }»
switch-fit = Вписать
switch-plots = Графики
switch-overlay = Отладка
switch-help = Справка

## What the keys do in every scene

action-pause = Пауза или пуск
action-step = Один шаг во время паузы
action-restart = Вернуться к началу
action-slower = Медленнее
action-faster = Быстрее
action-undo = Отменить
action-redo = Вернуть
action-fit = Вписать сцену в окно
action-zoom-in = Приблизить
action-zoom-out = Отдалить
action-overlay = Отладочный слой
action-plots = Графики
action-full-screen = Во весь экран
action-help = Клавиши и мышь
action-quit = Выйти
action-escape = Убрать инструмент, снять выбор или выйти
keycap-space = Пробел
keycap-comma = Запятая (Б)

## The help card

help-close = Закрыть
help-every-scene = Во всех сценах
help-either-key = { $first } или { $second }

## The bottom bars

transport-restart = ↺ Сначала
transport-play = ⏵ Пуск
transport-pause = ⏸ Пауза
transport-step = ⏭ Шаг
transport-speed = Темп
transport-speed-hint = Сколько секунд сцены проходит за настоящую секунду ([ и ])
transport-real-time = Вернуть обычный темп
timeline-back = ⏮ Назад
timeline-step-back = На шаг назад
timeline-jump-back = На четверть секунды назад
timeline-rewinding = Перемотка…
timeline-go-to = Перейти к { $time }. Пуск повторит движение с этого места, а правка изменит его.
timeline-memory = Сколько записи хранится для перемотки
timeline-recorded = Записано
timeline-in-use = Занято памяти
timeline-budget = Предел памяти
timeline-budget-hint = Когда предел достигнут, к началу опыта уже нельзя перемотать.
status-frame-rate = { $rate } кадр/с
status-step-time = { $milliseconds } мс на шаг
status-stopped = Остановлено
status-paused = Пауза
status-behind = ⚠ Отстаёт от реального времени
status-behind-hint = Компьютер не успевает, поэтому сцена идёт медленнее. Числа от этого не меняются.
toast-stopped = ⚠ Остановлено: { $cause }. Чтобы продолжить, перемотайте назад, отмените правку или начните заново.

## Marks on the scene

scale-kilometres = { $length } км
scale-centimetres = { $length } см
scale-millimetres = { $length } мм
mark-value = { $symbol } = { $value }
mark-ship = корабль
mark-total-thrust = сумма { $force }
mark-gate-passed = { $number } ✔
mark-gate-next = { $number } — сюда
mark-pad-limits = не больше { $speed } м/с и { $tilt }°
forecast-crash = удар: { $speed } м/с
forecast-landing = посадка: { $speed } м/с
action-focus = Перейти к меню и элементам управления; затем стрелки, Enter и Esc
action-key-pointer = Двигать указатель стрелками и щёлкать клавишей Enter
key-pointer-hint = Стрелки двигают указатель, с Shift — точно. Enter щёлкает, а если держать — тянет; Shift+Enter — правая кнопка. Esc — выход
timeline-edit = В момент { $time }: { $edit }
