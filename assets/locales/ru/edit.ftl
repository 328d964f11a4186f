## What the Undo menu calls an edit

edit-set = Изменение «{ $property }»
edit-add-ball = Добавление шара
edit-add-box = Добавление бруска
edit-add-platform = Добавление платформы
edit-add-polygon = Добавление многоугольника
edit-add-link = Добавление связи
edit-add-material = Добавление материала
edit-pour = Насыпание шаров
edit-duplicate = Дублирование
edit-delete = Удаление
edit-clear-balls = Удаление свободных шаров
edit-move = Перемещение
edit-move-link = Перемещение связи
edit-rename = Переименование
edit-grab = Захват
edit-let-go = Бросок
edit-add-obstacle = Добавление препятствия
edit-remove-obstacle = Удаление препятствия
edit-reset-cloth = Сброс параметров
edit-pin = Закрепление узла
edit-unpin = Освобождение узла
edit-unpin-all = Освобождение всех узлов
edit-cut = Разрез
edit-fire = Включение двигателей
edit-goal = Изменение цели
edit-plan = Изменение плана полёта
edit-record = Запись полёта
edit-describe = Изменение описания

## Why an edit was not made. $cause is a whole clause, and in refusal-at-start a whole sentence.

refusal-gone = Этого уже нет в сцене.
refusal-invalid = Изменение не внесено: { $cause }.
refusal-at-start = Изменение относится и к началу опыта, а там оно невозможно. { $cause }
refusal-too-many-bodies = Число тел в сцене не может превышать { $limit }, а их уже { $count }. Сначала удалите лишние.
refusal-too-many-links = Число связей в сцене не может превышать { $limit }. Сначала удалите лишние.
refusal-too-many-materials = Число материалов в сцене не может превышать { $limit }.
refusal-too-many-pairs = Число пар материалов с особыми значениями не может превышать { $limit }.
refusal-too-many-obstacles = Число препятствий в сцене не может превышать { $limit }.
refusal-name-taken = Имя «{ $name }» уже занято. Выберите другое.
refusal-material-exists = Материал «{ $name }» уже есть. Выберите другое имя.
refusal-unknown-material = В сцене нет такого материала. Выберите другой.
refusal-outside-walls = Это место за стенками. Оставайтесь внутри или измените стенки в разделе «Воздух и стенки».
refusal-shuts-out = Тело в точке { $position } м осталось бы за стенками. Сначала передвиньте его.
refusal-no-room-to-pour = В видимой части сцены нет места для шаров. Уменьшите масштаб или размер шаров.
refusal-no-balls = Свободных шаров нет. Неподвижные и прикреплённые к чему-либо шары не убираются.
refusal-link-without-body = Хотя бы на одном конце связи должно быть тело: начните или закончите на нём.
refusal-link-to-itself = Оба конца на одном теле: закончите на другом теле или на фоне.
refusal-link-would-not-fit = Перемещению мешает связь: { $cause }.
refusal-both-ends-fixed = Оба конца этой связи неподвижны.
refusal-past-the-pivot = Слишком коротко: груз прошёл бы через блок.

notice-plots-orphaned = Графики и прогнозы для удалённого не будут сохранены. Отмена вернёт их.
edit-mirror = Отражение
edit-resize = Изменение размера
edit-repeat = Повторение
edit-paste = Вставка
refusal-outline-crosses = Тело не создано: контур пересекает сам себя.
refusal-outline-is-flat = Тело не создано: контур ничего не охватывает. Нужны три вершины не на одной прямой.
refusal-too-many-corners = Тело не создано: наибольшее число вершин контура — { $limit }.
