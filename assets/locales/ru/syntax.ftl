suggest-nothing = выбирать не из чего
suggest-nearest = может быть, `{ $name }`?
suggest-one-of = выберите из списка: { $names }
catalogue-no-such-scene = нет ни такого файла, ни такой встроенной сцены; { $remedy }
override-origin = { $file } с --set { $argument }
