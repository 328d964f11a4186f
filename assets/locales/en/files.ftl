### Opening and saving.

## Why a file could not be read or written

file-missing = there is no such file or folder; check the path
file-is-folder = it is a folder; name a file
file-bad-name = the name is too long or holds a sign that the system forbids; choose another
file-denied = permission denied; choose another place, or change the file's permissions
file-in-use = it is open in another program, such as a spreadsheet; close it there, or choose another name
file-disk-full = the disk is full; free some space or choose another disk
file-too-large = the file is larger than the limit of { $megabytes } MB; make the scene smaller
file-closed-pipe = the program that was reading it has stopped
# The cause is in the system's own words.
file-other = { $cause }
file-unread = cannot be read: { $cause }
file-unsaved = not saved: { $cause }

## The window's title and the File menu

files-program-name = Physics Lab
files-title = { $name } - Physics Lab
files-title-edited = { $name }* - Physics Lab
files-untitled = untitled
files-new = New scene
files-open = Open…
files-open-recent = Open recent
files-save = Save
files-save-as = Save as…
files-describe = Title and notes…
files-export-table = Export the recording as CSV…
files-decimal-commas = CSV with decimal commas
files-decimal-commas-hint = Writes 1,5;2 and not 1.5,2, for spreadsheets that expect it
files-quit = Quit

## Notices

files-saved = Saved { $file }
files-saved-rows =
    { $rows ->
        [one] Saved { $rows } row as { $file }
       *[other] Saved { $rows } rows as { $file }
    }
files-not-saved = { $file }: not saved: { $cause }
files-bad-scene = { $cause }
files-saved-in-mid-run = This scene was saved { $time } s into a run. R returns to its start.
files-nothing-recorded = Nothing is recorded yet. Select something or open a plot, and let the scene run.
files-no-copy = Your changes would not survive a crash, so save often. No copy was kept: { $cause }

## Choosing a file

files-open-title = Open a scene
files-save-title = Save the scene
files-type-scenes = Scenes
files-type-tables = Tables
files-type-pictures = Pictures
files-choose-or-type = Choose a file in the system's dialog, or type its path here.
files-path-hint = A name in this folder, or a whole path

## Questions

files-ok = OK
files-cancel = Cancel
files-open-button = Open
files-unsaved-title = Save your changes?
files-unsaved-quit = You have changed “{ $name }”. If you quit without saving, the changes are lost.
files-unsaved-open = You have changed “{ $name }”. If you open another scene without saving, the changes are lost.
files-do-not-save = Don't save (D)
files-replace-title = Replace the file?
files-replace-existing = { $file } exists already. What it holds now would be lost.
files-replace-changed = { $file } was changed by another program. What it holds now would be lost.
files-replace = Replace
files-failure-title = That did not work
files-failure-comfort = The scene in the window is as it was.
files-describe-title = Title and notes
files-title-hint = Title
files-notes-hint = What to try, and what to look for

## Offers

files-changed-on-disk = { $file } has changed on disk.
files-reload = Reload
files-keep = Keep this version
files-crashed-with-file = Physics Lab stopped with unsaved changes to { $file }.
files-crashed = Physics Lab stopped with unsaved changes to a scene.
files-restore = Restore
files-discard = Discard
files-later = Later
files-later-hint = Ask again at the next start
files-quit-title = Quit Physics Lab?
