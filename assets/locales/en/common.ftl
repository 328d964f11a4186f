### What every part of the program needs: the language's own name, numbers and units.

language-name = English
decimal-sign = .
# Two coordinates. A language with a decimal comma parts them with a semicolon.
vector = ({ $x }, { $y })

unit-metre = m
unit-kilogram = kg
unit-second = s
unit-millisecond = ms
unit-newton = N
unit-joule = J
unit-hertz = Hz
unit-radian = rad
unit-degrees = degrees
unit-megabyte = MB

unit-watt = W
unit-hour = h
unit-day = d
unit-year = yr
unit-prefixes = y z a f p n µ m - k M G T P E Z Y
