language-name = Русский
decimal-sign = ,
vector = ({ $x }; { $y })

unit-metre = м
unit-kilogram = кг
unit-second = с
unit-millisecond = мс
unit-newton = Н
unit-joule = Дж
unit-hertz = Гц
unit-radian = рад
unit-degrees = град
unit-megabyte = МБ

unit-watt = Вт
unit-hour = ч
unit-day = сут
unit-year = г
unit-prefixes = и з а ф п н мк м - к М Г Т П Э З И
