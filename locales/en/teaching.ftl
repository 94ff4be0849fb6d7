## Presenting

presenter = Presenter
presenter-start = Present
presenter-leave = Leave the presentation (Escape)
presenter-full-screen = Full screen (F)
presenter-console = Console
presenter-slide = Slide
presenter-back = Back
presenter-show-answer = Show the answer
presenter-show-why = Show why
presenter-end = The end
presenter-keys = ← → or PageUp and PageDown move through the steps. Escape leaves.

## Handing in

hand-in = Hand in
hand-in-name = Your name, as your trainer knows it
hand-in-make = Make my hand-in
hand-in-pitch = You get a link and a file with your name, your attempt and your predictions. Send either to your trainer: Skewlab sends nothing.
hand-in-link = The link to hand in
hand-in-download = Download the file
hand-in-private =
    { $count ->
        [0] The link leaves out comments. The file keeps all of your text.
        [one] The link leaves out comments and 1 private value. The file keeps all of your text.
       *[other] The link leaves out comments and { $count } private values. The file keeps all of your text.
    }
hand-in-link-too-long = Your attempt is too long for a link. Hand in the file, which keeps all of your text.
hand-in-link-differs = A link leaves out private values, and without them your attempt gets other marks. Hand in the file, which keeps all of your text.
hand-in-failed = Hand-ins cannot be opened: { $cause }
hand-in-of = Hand-in of { $name }. What you change here is not kept.

## Lessons that came by link

course-linked = From links
course-linked-summary = Lessons that you were sent. They stay in this browser.
course-remove = Remove { $lesson }
course-removed = Removed. Its link brings it back, with your progress.
course-for-trainers = Teaching a class?

## The trainer's table

class-title = Check hand-ins
class-pitch = Each attempt is replayed here, and held to your own copy of its lesson. Nothing leaves this browser.
class-drop = Drop files, a folder or a zip archive here, or paste text with links in it.
class-choose-files = Choose files
class-choose-folder = Choose a folder
class-paste = Links, as copied from a chat, a mail or a sheet
class-add-links = Add the links
class-pasted = pasted { $number }
class-opened = opened link
class-own-lessons = Your own lessons
class-own-lessons-note = The site's lessons, and those on your course page, are known already.
class-add-lesson = Add a lesson's file
class-download = Download CSV
class-clear = Clear the table
class-progress = Replaying { $number } of { $count }…
class-total =
    { $count ->
        [one] 1 row
       *[other] { $count } rows
    }
class-origin =
    { $origin ->
        [given] Held to your file { $id }
        [linked] Held to the lesson on your course page
       *[site] Held to the site's lesson
    }
class-tally = { $passed } of { $count } passed
class-open = Open the attempt of { $name }
class-lesson-unknown = Its lesson is not known here, so its steps and goals cannot be shown. Add the lesson's file to the table of hand-ins.
class-no-name = No name
class-chose = Chose { $choice }.
class-no-verdict = No verdict
class-all = All
class-name = Name
class-lesson = Lesson
class-result = Result
class-goal = Goal { $number }
class-goals = Goals
class-goals-met = Goals met
class-question = Question { $number }
class-questions = Questions
class-predictions-right = Predictions right
class-heading = { $short }: { $words }
class-handed-in = Handed in
class-notes = Notes
class-source = Source
class-passed = Passed
class-not-passed = Not passed
class-unfinished = Unfinished
class-not-checked = Not checked
class-met = Met
class-not-met = Not met
class-right = Right
class-wrong = Wrong

## Notes on a hand-in

class-stopped = Ran { $done } of the lesson's { $count } steps.
class-changed-setup = Changed the starting setup: { $parts }.
class-ran-solution = Ran the lesson's own solution, word for word.
class-astray = Question { $number } gets no verdict, as the student's changes gave its step another result.
class-other-version = Made on another version of the lesson, and held to this one's goals.
class-other-steps = Made on another version of the lesson, and lacks this one's steps.
class-other-questions = Predictions for another version's questions are not counted.
class-namesake = Hand-in { $number } of { $count } under this name, by time.
class-no-lesson = Its lesson, "{ $title }", is not among those known here.
class-does-not-run = The attempt does not run: { $error }
class-unseen = The attempt has a part that cannot be replayed. { $part }
class-ran-away = The replay was stopped at the limit of { $seconds } s.
class-crashed = The engine stopped while replaying it.
class-after = It comes after "{ $words }".
class-is-none = There is no hand-in in it.
class-is-no-text = This is not a text file. Unpack it, or copy the links out of it.
class-is-a-scenario = This is a lesson or a scenario, and no hand-in. It is not used as a lesson unless you give it as one.
class-is-another-link = This link opens a lesson or a scenario, and is no hand-in. A student makes one with "Hand in".
class-is-cut-off = This hand-in is cut off, or is no longer valid JSON. Ask for it again.
class-is-damaged = This hand-in is damaged: { $fault }. Ask for it again.
class-is-newer = This hand-in was made by a newer version of Skewlab.
class-is-too-large = This hand-in is past the limit of { $limit } MiB.
