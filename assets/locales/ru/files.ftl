### Открытие и сохранение.

## Почему файл не удалось прочитать или записать

file-missing = нет такого файла или папки; проверьте путь
file-is-folder = это папка; укажите файл
file-bad-name = имя слишком длинное или содержит запрещённый знак; выберите другое
file-denied = нет доступа; выберите другое место или измените права на файл
file-in-use = файл открыт в другой программе, например в электронной таблице; закройте его там или выберите другое имя
file-disk-full = диск заполнен; освободите место или выберите другой диск
file-too-large = файл больше допустимых { $megabytes } МБ; уменьшите сцену
file-closed-pipe = программа, которая читала эти данные, завершилась
# Причину называет сама система.
file-other = система сообщает: { $cause }
file-unread = не удалось прочитать: { $cause }
file-unsaved = не удалось сохранить: { $cause }

## Заголовок окна и меню «Файл»

files-program-name = Physics Lab
files-title = { $name } - Physics Lab
files-title-edited = { $name }* - Physics Lab
files-untitled = без названия
files-new = Новая сцена
files-open = Открыть…
files-open-recent = Недавние файлы
files-save = Сохранить
files-save-as = Сохранить как…
files-describe = Название и заметки…
files-export-table = Экспорт измерений в CSV…
files-decimal-commas = CSV с десятичными запятыми
files-decimal-commas-hint = Записывает 1,5;2 вместо 1.5,2 — для электронных таблиц с русскими настройками
files-quit = Выйти

## Уведомления

files-saved = Файл { $file } сохранён
files-saved-rows =
    { $rows ->
        [one] В файл { $file } записана { $rows } строка
        [few] В файл { $file } записаны { $rows } строки
       *[many] В файл { $file } записано { $rows } строк
    }
files-not-saved = { $file }: не удалось сохранить: { $cause }
files-bad-scene = { $cause }
files-saved-in-mid-run = Сцена сохранена через { $time } с после начала опыта. Клавиша R вернёт к началу.
files-nothing-recorded = Измерений пока нет. Выделите что-нибудь или откройте график и запустите сцену.
files-no-copy = При сбое изменения пропадут, поэтому сохраняйте сцену чаще. Резервная копия не создана: { $cause }

## Выбор файла

files-open-title = Открыть сцену
files-save-title = Сохранить сцену
files-type-scenes = Сцены
files-type-tables = Таблицы
files-type-pictures = Изображения
files-choose-or-type = Выберите файл в системном окне или введите путь здесь.
files-path-hint = Имя файла в этой папке или полный путь

## Вопросы

files-ok = ОК
files-cancel = Отмена
files-open-button = Открыть
files-unsaved-title = Сохранить изменения?
files-unsaved-quit = Вы изменили сцену «{ $name }». Если выйти без сохранения, изменения пропадут.
files-unsaved-open = Вы изменили сцену «{ $name }». Если открыть другую без сохранения, изменения пропадут.
files-do-not-save = Не сохранять (D)
files-replace-title = Заменить файл?
files-replace-existing = Файл { $file } уже существует. Его содержимое пропадёт.
files-replace-changed = Файл { $file } изменила другая программа. Его нынешнее содержимое пропадёт.
files-replace = Заменить
files-failure-title = Не получилось
files-failure-comfort = Сцена в окне осталась прежней.
files-describe-title = Название и заметки
files-title-hint = Название
files-notes-hint = Что попробовать и на что обратить внимание

## Предложения

files-changed-on-disk = Файл { $file } изменился на диске.
files-reload = Загрузить заново
files-keep = Оставить эту версию
files-crashed-with-file = Программа закрылась, не сохранив изменения в файле { $file }.
files-crashed = Программа закрылась, не сохранив изменения в сцене.
files-restore = Восстановить
files-discard = Удалить
files-later = Позже
files-later-hint = Спросить снова при следующем запуске
files-quit-title = Выйти из программы?
