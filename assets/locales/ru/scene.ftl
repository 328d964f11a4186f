### What can be wrong in a scene. Each is a clause that follows a colon, after a file's line and key or a refusal.
### $remedy is a whole clause too.

invalid-out-of-range = значение «{ $property }» должно быть числом от { $min } до { $max }
invalid-odd-cells = число ячеек должно быть чётным, чтобы у ткани был центральный узел; возьмите { $below } или { $above }
invalid-empty-name = имя не может быть пустым; введите хотя бы одну букву
invalid-long-name = имя слишком длинное (наибольшее число знаков: { $limit }); сократите его
invalid-not-two-corners = укажите два противоположных угла, например [[-6, 0], [6, 7]]
invalid-flat-walls = у ящика нет ширины или высоты; укажите два противоположных угла
invalid-corner-count = число вершин многоугольника должно быть от 3 до { $limit }, а здесь их { $count }
invalid-corner-not-finite = координаты вершины { $corner } должны быть конечными числами
invalid-corner-repeated = вершина { $corner } совпадает с предыдущей; уберите одну из них
invalid-flat-polygon = многоугольник вырожден, его площадь равна нулю; перечислите по порядку вершины, не лежащие на одной прямой
invalid-concave-polygon = многоугольник невыпуклый у вершины { $corner }; сдвиньте её наружу или соберите фигуру из выпуклых частей
invalid-crossed-polygon = стороны многоугольника пересекаются; перечислите вершины по порядку обхода
invalid-polygon-size = расстояние от центра многоугольника до самой дальней вершины должно быть от { $min } до { $max }
invalid-radii-swapped = сначала укажите меньший радиус
invalid-no-materials = назовите хотя бы один материал
invalid-too-many-poured = число тел в сцене не может превышать { $limit }; насыпьте меньше
invalid-area-too-small =
    { $room ->
        [one] в области помещается { $room } шар такого размера; увеличьте её или насыпьте меньше
        [few] в области помещается { $room } шара такого размера; увеличьте её или насыпьте меньше
       *[many] в области помещается { $room } шаров такого размера; увеличьте её или насыпьте меньше
    }
invalid-burn-ends-early = включение не может закончиться в { $to } с, раньше своего начала в { $from } с; закончите его позже
invalid-burn-too-strong = тяга { $thrust } Н больше предела тяги, { $limit } Н; уменьшите её или поднимите предел
invalid-too-many-burns = число включений в плане не может превышать { $limit }
invalid-not-two-posts = у ворот должны быть две стойки в разных точках, например [[-20, 100], [20, 100]]
invalid-orbit-without-planet = для выхода на орбиту нужна планета; добавьте её или смените цель
invalid-orbit-inside-out = наибольшее расстояние орбиты должно быть больше наименьшего

scene-no-shape = не задана форма; добавьте `circle = радиус`, `box = [ширина, высота]` или `polygon = [[x, y], …]`
scene-duplicate-name = имя повторяется: запись [[{ $list }]] с номером { $first } тоже называется `{ $name }`; измените одно из имён
scene-unknown-material = неизвестный материал `{ $name }`; { $remedy }
scene-too-many-materials = число материалов в сцене не может превышать { $limit }; уберите лишние
scene-duplicate-material = имя повторяется: регистр букв в именах материалов не различается; измените одно из имён
scene-idle-material = из этого материала ничего не сделано; { $remedy }
scene-not-two-bodies = здесь нужны имена двух тел, например ["block", "floor"]
scene-not-two-materials = назовите два материала, например ["wood", "steel"]
scene-duplicate-pair = пара повторяется: эти материалы уже названы выше; объедините обе записи
scene-unknown-body = неизвестное тело `{ $name }`; { $remedy }
scene-end-on-world = чтобы закрепить конец неподвижно, уберите ключ `{ $key }`
scene-link-without-body = хотя бы на одном конце связи должно быть тело; добавьте `a = "имя тела"`
scene-link-to-itself = связь не может соединять тело с ним самим; назовите другое
scene-foreign-link-key = этот ключ есть только у связей вида { $kinds }; уберите его или измените `kind`
scene-bad-span = расстояние между концами должно быть от { $min } до { $max }; сдвиньте один из них, задайте `length` или возьмите шарнир
scene-heading-not-held = курс задан, но автопилот его не держит; добавьте `assist = "hold_heading"`
scene-not-on-cloth = на этой ткани нет номера { $value }; нужно целое число от 0 до { $last }
scene-vertex-count = число записей здесь равно { $found }, а при cells = { $cells } нужно { $needed }; верните значение `cells`, с которым сцена сохранена, или уберите [state], чтобы начать заново
