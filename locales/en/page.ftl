## The top bar

page-untitled = Untitled scenario
page-open = Open
page-open-files = Open files…
page-open-files-note = or drop them on the page
page-add-files = Add files…
page-add-files-note = to this scenario
page-blank = Blank scenario
page-example = example
page-example-zones = Three zones
page-example-load = Autoscalers at rush hour
page-example-eks = A zone migration on EKS
page-draft-age = draft, { $age } ago
page-undo = Undo
page-redo = Redo
page-download = Download as a file
page-theme = Light or dark theme
page-language = Language
page-language-failed = That language could not be fetched. Check your connection.

## Panes

page-panes = Panes
page-editor = Editor
page-board = Board
page-inspector = Inspector
page-timeline = Timeline
page-pane-left = Show the left pane
page-pane-bottom = Show the bottom pane
page-pane-right = Show the right pane
page-manual = Manual
page-manual-help = Opens in a new tab
# The name of the manual's first page in this language.
page-manual-start = tutorial
page-editor-width = Editor width
page-inspector-width = Inspector width
page-timeline-height = Timeline height

## The editor

page-scenario = Scenario
page-scenario-yaml = Scenario YAML
page-scenario-hint = Paste manifests, helm template output or a kubectl get -o yaml dump.
page-scenario-note = Paste or drop your own
page-file = File
page-files = Files
page-file-hint = Steps can read this file.
page-file-unapplied = Not applied yet
page-file-apply = Apply again
page-file-discard = Discard
page-new-file = Add a file for steps to read
page-new-file-title = Add a file
page-new-file-help = Its name. Steps such as terraform apply and kubectl apply -f can read it.
page-new-file-button = Add file
page-problems = Problems
page-errors =
    { $count ->
        [one] { $count } error
       *[other] { $count } errors
    }
page-warnings =
    { $count ->
        [one] { $count } warning
       *[other] { $count } warnings
    }
page-error = Error
page-warning = Warning
page-note = Note
page-problem-at = { $severity } · line { $line }
page-drop-open = Open
page-drop-open-note = in place of this scenario
page-drop-add = Add

## Notices and dialogs

page-file-lost = { $name } could not be loaded. If you are online, Skewlab may have been updated: reload the page
page-bad-link = { $fault } What you see below is not from that link.
page-crash = The engine stopped ({ $cause }). Your text is kept, and a fresh engine runs your next change.
page-engine-version = it is of another version than the page, so reload
page-not-started = Skewlab could not start: { $cause }
page-engine-no-blob = in a sandboxed frame, the Content-Security-Policy must allow worker-src blob:
page-engine-not-loaded = its script could not be loaded
page-text-overtaken = The text changed in the meantime. Try that again.
page-condensing = Reading a large file…
page-condensed = To fit in the page, the text leaves out managedFields and the indentation of JSON. Neither changes the result.
page-text-limit = That is over the page's limit of { $limit } MiB of text.
page-unreadable = Could not read { $name }: { $fault }
page-run-again = Run again
page-dismiss = Dismiss
page-cancel = Cancel
page-changed-running = Running cluster
page-changed-setup = Starting setup
page-step-failed = Step { $number } failed

## The timeline

page-seconds = { $count }s
page-minutes = { $count }m
page-hours = { $count }h
page-days = { $count }d
page-at-start = Start · { $clock }
page-at-step = Step { $step } of { $steps } · { $clock }
page-step-back = Step back
page-step-forward = Step forward
page-play = Play
page-pause = Pause
page-go-to-end = Go to the end
page-timeline-view = Timeline view
page-ready-pods = Ready pods
page-ready-over-time = Ready pods over time
page-events = Events
page-steps = Steps
page-moment = Moment shown
page-nodes-removed = Nodes removed
page-removal = Removed by { $by }: { $node }, as { $why }
page-none-ready = None ready
page-down-to = Down to { $count } ready
page-dip = { $what } for { $length }
page-dip-so-far = { $what } for { $length } so far
page-timer-in = In { $wait }
page-skip = Skip
page-skip-to-timer = Skip to next timer

## The console

page-console = Console
page-console-note = A command that changes something becomes a step
page-console-large = Large console
page-transcript = Steps and output
page-try = Try
page-or = or
page-command = kubectl command
page-command-hint = kubectl …  (Tab completes, ↑ recalls)
page-show-step = Show the board after this step
page-edit-step = Edit step { $number }
page-edit-step-help = The steps after it are played again.
page-remove-step = Remove step { $number }
page-save = Save

## The editor's search and folding

page-search-find = Find
page-search-replacement = Replace
page-search-next = next
page-search-previous = previous
page-search-all = all
page-search-case = match case
page-search-regexp = regexp
page-search-word = by word
page-search-replace = replace
page-search-replace-all = replace all
page-fold = Fold line
page-unfold = Unfold line

## For screen readers

page-board-summary = Nodes: { $nodes }. Pods: { $pods }. Pending: { $pending }. Moved or new: { $moved }.
page-skip-to-board = Skip to the board
page-skip-to-console = Skip to the console
