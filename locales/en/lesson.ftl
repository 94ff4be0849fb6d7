## The lesson player

lesson = Lesson
lesson-side = Lesson or YAML
lesson-offer = This scenario has notes or questions.
lesson-play = Play as a lesson
lesson-actions = Actions for this lesson
lesson-restart = Start over
lesson-keep = Take this cluster to the playground
lesson-progress = Progress in this lesson
lesson-place = { $course } · { $number } of { $count }
lesson-step = Step { $number } of { $count }
lesson-run = Run it
lesson-predict-first = Make your prediction first.
lesson-or-type = Or type it in the console.
lesson-answer = Answer
lesson-yours = Yours
lesson-right = As you predicted.
lesson-wrong = Not what you predicted.
lesson-astray = Your own changes gave this step another result than the lesson describes.
lesson-rewind = Drop my changes
lesson-continue = Continue
lesson-challenge = Challenge
lesson-any-route = Any route counts: the board, the console or the YAML.
lesson-goal-met = Met
lesson-goal-unmet = Not met
lesson-goals-met = Goals met: { $met } of { $count }
lesson-goals-stale = The goals are checked again once the YAML runs.
lesson-show-hint = Show a hint
lesson-hint = Hint { $number } of { $count }
lesson-show-solution = Show a solution
lesson-solution = One solution
lesson-run-solution = Run the solution
lesson-solution-note = It replaces your changes. Undo brings them back.
lesson-passed = Challenge passed.
lesson-finished = Lesson finished
lesson-next = Next lesson
lesson-all = All lessons
lesson-broken = The lesson { $name } cannot be played: { $fault }
lesson-not-listed = lessons/index.json does not list it.
lesson-engine-stopped = the engine stopped while reading it.

## The course page

course-lessons = Lessons
course-playground = Playground
course-places = Playground or lessons
course-title = Learn where pods go, and why
course-pitch = Each lesson is a small cluster and a few minutes. Predict what Kubernetes will do, run the real command, and see.
course-start = Start: { $lesson }
course-continue = Continue: { $lesson }
course-tally = { $done } of { $count } finished
course-finished = Finished
course-started = Started
course-broken = The lessons cannot be listed: { $fault }
course-kept = Your progress stays in this browser.
course-forget = Forget my progress
course-forget-warning = Every lesson will start afresh. Your drafts in the playground are kept.
course-forget-button = Forget it
course-forgotten = Your progress is forgotten.
lesson-try-again = Try again
lesson-unread =
    { $why ->
        [outside] { $path } is outside this site
        [sandbox] a sandboxed frame can read { $path } only if the server sends Access-Control-Allow-Origin
        [status] { $path } could not be loaded: the server answered { $status }
       *[silent] { $path } could not be loaded: there is no connection, or the server does not answer
    }
