### What is used and shown on the scene itself: tools, keys, instruments and labels.

with-key = { $words } ({ $key })

## The mouse, on the help card

mouse-left-button = Левая кнопка
mouse-left-click = Щелчок
mouse-left-drag = Тянуть левой кнопкой
mouse-right-drag = Тянуть правой кнопкой
mouse-middle-click = Щелчок колёсиком
mouse-middle-drag = Тянуть колёсиком
mouse-middle-or-shift-drag = Тянуть колёсиком или с Shift
mouse-drag = Тянуть мышью
mouse-shift-click = Shift+щелчок
mouse-wheel = Колёсико
mouse-ctrl-wheel = Ctrl+колёсико, щипок
mouse-pans = Сдвинуть вид
mouse-zooms = Изменить масштаб
mouse-zooms-at-cursor = Изменить масштаб у курсора

## Rigid bodies: mouse and keys

bodies-use-tool = Инструмент; вначале — новый шар
bodies-grab = Схватить тело и бросить его
bodies-delete-under-cursor = Удалить то, что под курсором
bodies-size-next-ball = Размер следующего шара
bodies-add-to-selection = Добавить к выбранному
key-next-ball-wood = Следующий шар — деревянный
key-next-ball-rubber = Следующий шар — резиновый
key-next-ball-steel = Следующий шар — стальной
key-add-peg = Поставить штырь под курсором
key-switch-gravity = Включить или выключить тяготение
key-remove-balls = Убрать свободные шары
key-select-tool = Взять инструмент «Выбор»
key-ball-tool = Взять инструмент «Шар»
key-snap = Привязка к сетке
key-select-all = Выбрать всё
key-duplicate = Дублировать выбранное
key-delete = Удалить выбранное
key-turn-left = Повернуть на 15° влево
key-turn-right = Повернуть на 15° вправо

## Rigid bodies: tools. The longest name sets the width of the strip.

tool-select = Выбор
tool-throw = Бросок
tool-pan = Обзор
tool-erase = Ластик
tool-ball = Шар
tool-peg = Штырь
tool-box = Брусок
tool-polygon = Фигура
tool-platform = Платформа
tool-ruler = Линейка
tool-rod = Стержень
tool-rope = Нить
tool-spring = Пружина
tool-pulley = Блок
tool-hinge = Шарнир
tool-motor = Мотор
tool-select-hint = Щёлкните по телу или перетащите его. Shift или рамка выбирают несколько
tool-throw-hint = Потяните тело и отпустите, чтобы бросить
tool-pan-hint = Тяните, чтобы сдвинуть вид; колёсико меняет масштаб
tool-erase-hint = Щёлкните или проведите по телам и связям, чтобы удалить их
tool-ball-hint = Щёлкните, чтобы добавить шар; колёсико меняет его размер
tool-peg-hint = Щёлкните, чтобы добавить неподвижный шар
tool-box-hint = Протяните от угла до угла
tool-polygon-hint = Обведите любой контур или отметьте вершины, затем снова первую
tool-platform-hint = Проведите верхний край, горизонтально или с наклоном
tool-ruler-hint = Протяните, чтобы измерить расстояние и угол
tool-link-hint = Протяните от тела к другому телу или к точке фона
tool-pulley-hint = Протяните от одного груза к другому
tool-hinge-hint = Щёлкните по телу, чтобы прикрепить его к телу позади или к фону
tool-motor-hint = Щёлкните по телу, чтобы поставить шарнир, который его вращает
toolbar-snap = По сетке

handle-turn = Потяните, чтобы повернуть
handle-velocity = Потяните, чтобы задать скорость
handle-link-point = Потяните, чтобы сдвинуть точку
drag-velocity = { $velocity } м/с, модуль { $speed } м/с
drag-release-angle = Отклонение { $degrees }°
drag-box-size = { $width } × { $height } м
length-and-angle = { $length } м под углом { $degrees }°
ruler-reading =
    { $length } { $unit } под углом { $degrees }°
    Δx { $x } { $unit }; Δy { $y } { $unit }
peg-needs-cursor = Наведите курсор на сцену и нажмите { $key }.
polygon-close = Замкнуть многоугольник

stopwatch = Секундомер
stopwatch-start = Пуск
stopwatch-stop = Стоп
stopwatch-zero = Сброс
stopwatch-reading = Секундомер { $time }

## The free-body diagram

diagram-weight = Сила тяжести
diagram-applied = Внешняя сила
diagram-normal = Реакция опоры
diagram-friction = Сила трения
diagram-drag = Сопротивление
diagram-sum = Сумма сил
diagram-in-newtons = в ньютонах
diagram-size = модуль
diagram-acceleration = a, м/с²
diagram-needs-step = Силы опор, связей и воздуха появятся после одного шага (N).

## The status line

count-bodies =
    { $count ->
        [one] { $count } тело
        [few] { $count } тела
       *[many] { $count } тел
    }
count-contacts =
    { $count ->
        [one] { $count } контакт
        [few] { $count } контакта
       *[many] { $count } контактов
    }
count-asleep = в покое: { $count }
count-vertices =
    { $count ->
        [one] { $count } узел
        [few] { $count } узла
       *[many] { $count } узлов
    }
count-cloth-links =
    { $count ->
        [one] { $count } связь
        [few] { $count } связи
       *[many] { $count } связей
    }
count-burns = Включений в плане: { $count }
ship-is-at = Положение { $position } м

## The cloth

cloth-look = Обзор
cloth-grab = Тянуть
cloth-pin = Крепить
cloth-cut = Резать
cloth-look-key = Осматривать и выбирать
cloth-grab-key = Тянуть ткань левой кнопкой
cloth-pin-key = Закреплять и освобождать узлы
cloth-cut-key = Резать
cloth-look-advice = Тяните, чтобы повернуть вид. Щелчок по узлу покажет его график.
cloth-grab-advice = Тяните ткань. Правой кнопкой это можно всегда.
cloth-pin-advice = Щёлкните по узлу, чтобы закрепить или освободить его.
cloth-cut-advice = Проведите по ткани, чтобы разрезать её.
cloth-wireframe-key = Показать или скрыть каркас
cloth-gravity-key = Включить или выключить тяготение
cloth-orbit = Поворот вида или инструмент
cloth-select-vertex = Выбрать узел для графика
cloth-pull = Схватить ткань и потянуть
cloth-vertex-is-held = Этот узел закреплён или его движение задано. Освободите его или возьмитесь рядом.
cloth-grid = Клетка { $metres } м
legend-strain = Удлинение, %
legend-height = Высота, м
legend-pin-forces = Силы в закреплениях
legend-velocities = Скорости
legend-normals = Нормали

## The ship

ship-section-engines = Двигатели
ship-section-ship = Корабль
ship-section-plan = План полёта
ship-section-gravity = Тяготение
ship-section-goal = Цель
ship-section-motion = Положение и движение
ship-section-show = Показывать
ship-follow = Камера следует за кораблём
ship-look-around = Осмотреться; камера перестаёт следовать за кораблём
ship-show-forces = Силы и плечо
ship-show-trail = След
ship-show-forecast = Траектория впереди

pilot-left = Левый
pilot-right = Правый
pilot-both = Оба
pilot-left-key = Левый двигатель: поворот по часовой стрелке
pilot-right-key = Правый двигатель: поворот против часовой стрелки
pilot-both-key = Оба двигателя
pilot-hold-to-fire = { $action }. Работает, пока кнопка нажата.
pilot-left-throttle = Тяга слева
pilot-right-throttle = Тяга справа
pilot-stop-spin-key = Автопилот: погасить вращение
pilot-hold-heading-key = Автопилот: держать этот курс

plan-empty = Добавьте включения двигателей или пролетите сами и запишите полёт.
plan-from = начало, с
plan-to = конец, с
plan-left = левый, Н
plan-right = правый, Н
plan-add = Добавить
plan-record = ⏺ Записать
plan-record-hint = Записывает в план всю работу двигателей с начала полёта
plan-replay = Повторить
plan-replay-hint = Выполняет план с начала
plan-clear = Очистить
plan-remove = Удалить это включение

instrument-acceleration = a  ускорение
instrument-speed = v  скорость
instrument-path = s  путь
instrument-angular-acceleration = ε  угл. ускорение
instrument-spin = ω  угл. скорость
instrument-angle = φ  угол
instrument-lever-arm = x  плечо
instrument-fuel = топливо
instrument-periapsis = перицентр
instrument-apoapsis = апоцентр
instrument-period = период

banner-landed = ✔ Посадка через { $time } с: скорость { $speed } м/с, наклон { $tilt }°.
banner-all-gates = ✔ Все ворота ({ $count }) пройдены за { $time } с.
banner-reached = ✔ Цель достигнута за { $time } с.
banner-beside-pad = ✖ Посадка мягкая, но мимо площадки. Нажмите R, чтобы повторить.
banner-crashed = ✖ Крушение: скорость { $speed } м/с, наклон { $tilt }°. Нажмите R, чтобы повторить.
banner-next-gate = Летите в ворота { $gate } из { $count }. Время: { $time } с
banner-land = Сядьте на площадку: до земли { $height } м
banner-orbit = Выйдите на орбиту между { $lowest } м и { $highest } м
pilot-point-forwards-key = Автопилот: нос по скорости
banner-ready = Отсчёт начнётся с включением двигателя
