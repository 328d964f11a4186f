### The labels of the table of properties. A label has about 15 letters to a line, and may take two lines.

## Bodies

body-radius = Радиус
body-size = Ширина, высота
body-corners = Вершины
body-material = Материал
body-mass = Масса
body-mass-follows = Если масса не задана, она вычисляется по плотности.
body-position = Положение x, y
body-angle = Угол поворота
body-velocity = Скорость x, y
body-speed = Модуль скорости
body-heading = Направление
body-force = Сила x, y
body-spin = Угловая скорость
body-inertia = Момент инерции
body-inertia-follows = Если момент инерции не задан, тело считается однородным.
body-drag-follows = Если коэффициент не задан, он берётся из раздела «Воздух и стенки».
body-static = Неподвижно

## Links

link-length = Длина
link-rod-length = Длина стержня
link-rope-length = Длина нити
link-rest-length = Длина без нагрузки
link-stiffness = Жёсткость
link-damping = Вязкое трение
link-motor = Мотор
link-motor-speed = Угловая скорость
link-motor-torque = Наибольший момент
link-end = Конец связи
link-first-wheel = Первый блок
link-second-wheel = Второй блок
link-span = Между концами
link-release-angle = Угол отклонения

## The world of the bodies

world-gravity = Вектор g
world-gravity-on = Тяготение включено
world-gravity-strength = Ускорение g
world-walls = Стенки
world-wall-material = Материал стенок
air-linear-drag = Линейное b
air-quadratic-drag = Квадратичное c

material-density = Плотность
material-restitution = Коэффициент восстановления
material-friction = Коэффициент трения
material-static-friction = Трение покоя
material-static-friction-follows = Если коэффициент не задан, он равен коэффициенту трения скольжения.
material-rolling = Трение качения
pair-follows-mean = Если значение не задано, берётся среднее геометрическое для двух материалов.
pair-follows-larger = Если значение не задано, берётся большее из значений двух материалов.
pair-static-friction-follows = Если значение не задано, оно определяется двумя материалами и их трением скольжения.

solver-preset = Режим
solver-accurate = Точный
solver-fast = Быстрый
solver-substeps = Подшаги
solver-velocity-passes = Проходы по скоростям
solver-position-passes = Проходы по координатам
solver-sleep = Не пересчитывать покоящиеся тела

## The ship

ship-mass = Масса m
ship-dry-mass = Сухая масса
ship-base = Основание D
ship-max-thrust = Предел тяги
ship-inertia = Момент инерции
ship-mass-points = Две точки
ship-mass-plate = Пластина
ship-has-fuel = Запас топлива ограничен
ship-fuel = Топливо
ship-exhaust-velocity = Скорость истечения
ship-angle = Угол φ
ship-spin = Угловая скорость ω
ship-distance = Путь
ship-throttle = Доля тяги
ship-assist = Автопилот
ship-assist-off = Выключен
ship-assist-stop-spin = Гасить ω
ship-assist-hold-heading = Держать курс
ship-heading = Курс
ship-uniform-gravity = Однородное поле
planet-present = Планета
planet-centre = Центр
planet-mu = G·M
burn-from = Начало включения
burn-to = Конец включения
burn-left = Тяга левого двигателя
burn-right = Тяга правого двигателя
gate-posts = Стойки ворот
pad-position = Центр площадки
pad-width = Ширина площадки
pad-max-speed = Допустимая скорость
pad-max-tilt = Допустимый наклон
orbit-lowest = Не ближе
orbit-highest = Не дальше

## The cloth

cloth-cells = Число ячеек
cloth-side = Сторона
cloth-centre = Центр
cloth-tilt = Наклон
cloth-pleats = Складки
cloth-pins = Закрепление
cloth-driven = Раскачивать центр
cloth-amplitude = Амплитуда
cloth-frequency = Частота
cloth-gravity = Ускорение g
cloth-damping = Затухание
cloth-iterations = Итерации
cloth-fabric = Вид
cloth-density = Поверхностная плотность
cloth-stretch = Растяжение
cloth-shear = Сдвиг
cloth-bend = Изгиб
cloth-tears = Рвётся
cloth-tear-strain = Удлинение при разрыве
cloth-self-collision = Не проходит сквозь себя
cloth-pattern = Узор
cloth-clearance = Зазор
cloth-classic-solver = Классический решатель
fabric-ideal = Идеальная
fabric-silk = Шёлк
fabric-cotton = Хлопок
fabric-rubber = Резина
pattern-plain = Нет
pattern-checks = Клетка
pattern-stripes = Полоска
pattern-flag = Флаг
pins-corners = По углам
pins-top-corners = За верхние углы
pins-top = За верхний край
pins-rings = На кольцах
pins-left = За левый край
pins-none = Нет
wind-on = Ветер включён
wind-velocity = Ветер
wind-gusts = Порывы
wind-seed = Вариант порывов
obstacle-height = Высота
obstacle-size = Размеры
ship-assist-point-forwards = Носом вперёд
wedge-slope = Угол наклона
wedge-base = Основание
link-seam = Шов
link-motor-sense = Вращение
link-turns-clockwise = ↻ По часовой
link-turns-counterclockwise = ↺ Против часовой
label-text = Текст
