### Величины, сравнение с теорией и причины остановки.

## Объекты без собственного имени.

subject-vertex = узел { $row }:{ $column }
subject-ship = корабль
subject-total = вся сцена
subject-speeds = скорости

## Семейство даёт имя общей оси. Тогда в легенде стоят краткие названия.

family-position = Координата
family-velocity = Скорость
family-acceleration = Ускорение
family-force = Сила
family-energy = Энергия
family-books = Баланс энергии
family-momentum = Импульс
family-thrust = Тяга

short-x = по x
short-y = по y
short-z = по z
short-size = модуль
short-energy = полная
short-kinetic = кинетическая
short-rotational = вращения
short-potential = потенциальная
short-elastic = пружин
short-cloth-elastic = деформации
short-fx = суммарная по x
short-fy = суммарная по y
short-normal = реакции опоры
short-friction = трения
short-link = реакции связей
short-applied = приложенная
short-drag = сопротивления
short-left = левая
short-right = правая
short-pin-x = закрепления по x
short-pin-y = закрепления по y
short-pin-z = закрепления по z
short-weight = тяжести

## Общие величины.

quantity-x = Координата x
quantity-y = Координата y
quantity-vx = Скорость по x
quantity-vy = Скорость по y
quantity-speed = Модуль скорости
quantity-ax = Ускорение по x
quantity-ay = Ускорение по y
quantity-acceleration = Модуль ускорения
quantity-angle = Угол
quantity-spin = Угловая скорость
quantity-alpha = Угловое ускорение
quantity-energy = Полная энергия
quantity-kinetic = Кинетическая энергия
quantity-rotational = Энергия вращения
quantity-potential = Потенциальная энергия
quantity-elastic = Энергия пружин
quantity-work = Работа
quantity-heat = Теплота
quantity-imbalance = Невязка
quantity-px = Импульс по x
quantity-py = Импульс по y
quantity-angular-momentum = Момент импульса
quantity-mass = Масса
quantity-total-mass = Масса всего, что движется
quantity-inertia = Момент инерции
quantity-gravity = Ускорение свободного падения
quantity-damping = Коэффициент затухания

## Твёрдые тела.

quantity-fx = Суммарная сила по x
quantity-fy = Суммарная сила по y
quantity-normal = Сила реакции опоры
quantity-friction = Сила трения
quantity-link = Сила реакции связей
quantity-applied = Приложенная сила
quantity-drag = Сила сопротивления
quantity-weight-x = Сила тяжести по x
quantity-weight-y = Сила тяжести по y
quantity-normal-x = Сила реакции опоры по x
quantity-normal-y = Сила реакции опоры по y
quantity-friction-x = Сила трения по x
quantity-friction-y = Сила трения по y
quantity-link-x = Сила реакции связей по x
quantity-link-y = Сила реакции связей по y
quantity-applied-x = Приложенная сила по x
quantity-applied-y = Приложенная сила по y
quantity-drag-x = Сила сопротивления по x
quantity-drag-y = Сила сопротивления по y
quantity-radius = Радиус
quantity-width = Ширина
quantity-height = Высота
quantity-constant-force-x = Постоянная сила по x
quantity-constant-force-y = Постоянная сила по y
quantity-linear-drag = Коэффициент линейного сопротивления
quantity-quadratic-drag = Коэффициент квадратичного сопротивления
quantity-gravity-x = Ускорение свободного падения по x
quantity-gravity-y = Ускорение свободного падения по y
quantity-body-count = Число подвижных тел
quantity-share = Доля тел
quantity-restitution = Коэффициент восстановления
quantity-kinetic-friction = Коэффициент трения скольжения
quantity-static-friction = Коэффициент трения покоя
quantity-rolling-resistance = Коэффициент трения качения

## Связи.

quantity-tension = Натяжение
quantity-length = Длина
quantity-swing-angle = Угол отклонения
quantity-motor = Момент мотора
quantity-rest-length = Длина без нагрузки
quantity-stiffness = Жёсткость
quantity-motor-speed = Угловая скорость мотора

## Корабль.

quantity-ship-speed = Скорость v
quantity-ship-acceleration = Ускорение a
quantity-ship-angle = Угол φ
quantity-ship-spin = Угловая скорость ω
quantity-ship-alpha = Угловое ускорение ε
quantity-distance = Пройденный путь s
quantity-orbit-radius = Расстояние от центра
quantity-left = Левая тяга
quantity-right = Правая тяга
quantity-torque = Момент силы
quantity-wet-mass = Масса с топливом
quantity-fuel = Топливо
quantity-gates = Пройдено ворот
quantity-result = Итог
quantity-base = Ширина основания
quantity-arm = Плечо силы тяги
quantity-max-thrust = Наибольшая тяга двигателя
quantity-dry-mass = Масса без топлива
quantity-exhaust-velocity = Скорость истечения
quantity-planet-mu = Гравитационный параметр планеты
quantity-planet-radius = Радиус планеты

## Ткань.

quantity-z = Высота z
quantity-vz = Скорость по z
quantity-pz = Импульс по z
quantity-angular-momentum-z = Момент импульса по z
quantity-strain = Относит. удлинение
quantity-cloth-elastic = Энергия деформации
quantity-pin-x = Сила закрепления по x
quantity-pin-y = Сила закрепления по y
quantity-pin-z = Сила закрепления по z
quantity-weight = Сила тяжести
quantity-drive-amplitude = Амплитуда вынуждающих колебаний
quantity-drive-frequency = Частота вынуждающих колебаний
quantity-side = Длина стороны
quantity-area-density = Поверхностная плотность
quantity-compliance = Податливость при растяжении

## Что прогноз сравнивает с формулой.

measure-curve = Зависимость от времени
measure-curve-meaning = Значение в каждый момент как формула от t
measure-period = Период
measure-period-meaning = Время от одного максимума до следующего
measure-peak = Максимум
measure-peak-meaning = Наибольшее значение
measure-trough = Минимум
measure-trough-meaning = Наименьшее значение
measure-amplitude = Амплитуда
measure-amplitude-meaning = Половина разности между максимумом и минимумом
measure-mean = Среднее
measure-mean-meaning = Среднее значение
measure-slope = Наклон
measure-slope-meaning = Наклон прямой, которая лучше всего приближает график
measure-range = Дальность
measure-range-meaning = Расстояние по x, на котором величина снова падает до начального значения

## Сравнение. Причина стоит после названия прогноза или под ним.

theory-percent = { $value } %
theory-below-percent = <{ $value } %
theory-no-subject = объекта нет в сцене
theory-unknown-quantity = у объекта нет величины `{ $key }`; есть { $known }
theory-mistake = в формуле ошибка
theory-no-time = в этой сцене формула не даёт момента времени
theory-backward-range = промежуток времени кончается раньше, чем начинается
theory-nothing-yet = в этом промежутке времени измерений пока нет
theory-no-period-yet = период пока нельзя измерить
theory-no-range-yet = дальность пока нельзя измерить
theory-nothing-moves = тела пока не двигались
theory-not-finite = в этой сцене формула не даёт конечного числа
theory-ends-too-late = промежуток времени кончается позже { $seconds } с
theory-too-long = промежуток времени слишком велик для записи
theory-stopped = моделирование остановлено: { $cause }
trial-plot = график { $number }: { $cause }
trial-prediction = прогноз «{ $name }»: { $cause }
trial-formula = прогноз «{ $name }»: { $mistake }

## Причины остановки. Каждая стоит после двоеточия.

table-not-a-number = одна из величин перестала быть конечным числом
table-not-finite = в момент { $seconds } с величины объекта «{ $subject }» перестали быть конечными
fault-too-many-bodies = число тел превышает предел, равный { $limit }
fault-invalid-body = у тела «{ $name }» размер и масса должны быть положительными, а все величины — конечными
fault-body-not-finite = координаты или скорость тела «{ $name }» перестали быть конечными
fault-ship-not-finite = координаты или скорость корабля перестали быть конечными
fault-vertex-not-finite = координаты или скорость узла ткани в строке { $row }, столбце { $column } перестали быть конечными

quantity-force-x = Сила по x
quantity-force-y = Сила по y
quantity-moment = Момент силы
quantity-own-work = Работа
quantity-power = Мощность
quantity-buoyancy = Сила Архимеда
short-buoyancy = Архимеда
short-gravity = тяжести
quantity-work-weight = Работа силы тяжести
quantity-work-normal = Работа силы реакции
quantity-work-friction = Работа силы трения
quantity-work-link = Работа связей
quantity-work-applied = Работа приложенных сил
quantity-work-drag = Работа сопротивления
quantity-work-buoyancy = Работа силы Архимеда
family-impulse = Импульс сил
quantity-impulse-x = Импульс сил по x, без тяжести
quantity-impulse-y = Импульс сил по y, без тяжести
quantity-path = Пройденный путь
quantity-surface-speed = Скорость поверхности
quantity-torsion = Крутильная жёсткость
quantity-break-force = Разрывная сила
quantity-centre-x = Центр масс, x
quantity-centre-y = Центр масс, y
quantity-centre-vx = Скорость центра масс по x
quantity-centre-vy = Скорость центра масс по y
quantity-gravitation = Гравитационная постоянная

track-not-finite = у кривой нет конечной точки при s = { $s }
track-no-length = у кривой нет длины
track-too-winding = кривая слишком извилиста или разрывна; укоротите или сгладьте её

quantity-parameter = Параметр сцены
fault-too-many-attracting = тяготение рассчитывается не более чем для { $limit } тел
fault-formula-mistake = в формуле `{ $key }` у «{ $name }» ошибка: { $mistake }
fault-formula-not-finite = формула `{ $key }` у «{ $name }» не даёт конечного числа в момент { $seconds } с
fault-event-failed = событие «{ $name }» не выполнено: { $cause }
fault-cloth-too-soft = ткань слишком податлива для своего веса: нити растянулись более чем в { $times } раза. Уменьшите «Растяжение», «Поверхностную плотность» или тяготение
fault-cloth-driven-too-hard = нити ткани растянулись более чем в { $times } раза. Увеличьте «Подшаги» и «Итерации» или уменьшите «Растяжение», амплитуду или ветер
