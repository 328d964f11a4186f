### The side panels.

## Boxes for numbers

field-not-a-number = Значение «{ $typed }» не принято: нужно число, например 0,5 или 0.5.
field-out-of-range = Значение «{ $typed }» не принято: нужно число от { $min } до { $max }.
field-not-whole = Значение «{ $typed }» не принято: нужно целое число.
field-not-a-multiple = Значение «{ $typed }» не принято: нужно число, кратное { $step }.
field-along-axis = { $label } по { $axis }
field-with-unit = { $label }, { $unit }
field-custom = Другое

material-wood = дерево
material-rubber = резина
material-steel = сталь
material-ideal = идеальный
material-clay = пластилин
material-smooth = гладкий
material-timber = брус
materials-ideal-note = Скользит, катится и отскакивает от любого тела без потерь, если ниже не заданы точные значения. Плотность 1000 кг/м³.
place-none = Нет
place-earth = Земля
place-moon = Луна
place-mars = Марс
panel-remove = Убрать

## Rigid bodies

section-selected-body = Выбранное тело
section-selected-link = Выбранная связь
section-selection = Выбранное
section-its-contacts = Контакты тела
section-its-forces = Силы, действующие на тело
section-its-details = Вращение и сопротивление воздуха
section-its-corners = Вершины
section-balls = Шары
section-gravity = Тяготение
section-measure = Измерения
section-air = Воздух и стенки
section-materials = Материалы
section-solver = Решатель

inspector-name = Имя
inspector-follow = Следить за телом
inspector-corner = Вершина { $number }
inspector-counts = Тел: { $bodies }. Связей: { $links }.
inspector-goes-to-all = Изменение относится ко всем. Где значения различны (≠), показано тело { $name }.
inspector-velocity = v = { $velocity } м/с
inspector-delete = Удалить
inspector-deselect = Снять выбор
inspector-pin = Ось x, y
inspector-first-end = Первый конец
inspector-second-end = Второй конец
inspector-joins = Соединяет
inspector-joins-bodies = { $first } и { $second }
inspector-joins-background = { $body } и фон
inspector-force-on-pin = Сила на оси
inspector-tension = Сила натяжения
inspector-energy = Энергия
inspector-torque = Момент силы

contacts-none = Тело пока ничего не касается.
contacts-walls = стенки
contacts-earlier = { $name } (раньше)
contacts-heading = { $own } — { $other }: { $names }

balls-pour = Насыпать
balls-pour-hint = Насыпать случайные шары; один и тот же вариант даёт одни и те же шары
balls-seed = вариант
balls-clear = Убрать шары
balls-select-all = Выбрать всё
gravity-on = Вкл.
air-formula = Сопротивление воздуха: F = −b·v − c·|v|·v.
walls-lower-left = Левый нижний угол
walls-upper-right = Правый верхний угол
materials-partner = В паре с материалом
materials-new = Новый материал
materials-name-hint = название
materials-add = Создать
materials-add-hint = За основу берутся значения выше

aids-forces = Векторы сил на выбранных телах
aids-trails = Траектории
aids-trails-hint = Если движущихся тел больше { $most }, траектории видны только у выбранных
aids-velocities = Векторы скорости
aids-arrow-seconds = Длина вектора: путь за время
aids-take-ruler = Взять линейку

## The ship

ship-inertia-formulas = Две точки: I = m·r². Треугольная пластина: I = m·r²/3.
ship-motion-note = Введённое здесь относится и к началу полёта.
goal-none = Нет
goal-gates = Ворота
goal-landing = Посадка
goal-orbit = Орбита
goal-gate-from = Ворота { $number }: от
goal-gate-to = Ворота { $number }: до
goal-add-gate = Добавить ворота
goal-remove-gate = Убрать последние

## The cloth

section-selected-vertex = Выбранный узел
section-motion = Движение
section-appearance = Внешний вид
section-fabric = Свойства ткани
section-wind = Ветер
section-obstacles = Препятствия
section-sheet = Полотно и закрепление
vertex-place = Ряд, столбец
vertex-position = Положение
vertex-coordinates = { $x }; { $y }; { $z } м
vertex-strain = Удлинение
vertex-pin-force = Сила в закреплении
vertex-pinned = Закреплён
cloth-reset = Сбросить параметры
cloth-plain = Простейший метод
cloth-plain-hint = Идеальная ткань и классический решатель: он лишь сдвигает узлы, пока нити не примут свою длину. На мелкой сетке ткань растягивается сильнее.
cloth-reset-hint = Вернуть значения, с которыми сцена была открыта
cloth-wireframe = Каркас
cloth-colour-by = Окраска
colour-by-fabric = Узор
colour-by-strain = Удлинение
colour-by-height = Высота
cloth-compliance-note = Податливость обратна жёсткости; при нуле связь не растягивается.
cloth-sheet-note = После изменения здесь или числа ячеек ткань подвешивается заново.
cloth-held-up = Сила в закреплениях
cloth-weight = Сила тяжести
cloth-unpin-all = Освободить все узлы
obstacle-floor = Пол
obstacle-sphere = Шар
obstacle-box = Ящик
obstacle-add = + { $name }
material-hardened-steel = закалённая сталь
