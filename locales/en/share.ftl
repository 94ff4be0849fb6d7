## The Share dialog

share-title = Share
share-as = Share as
share-close = Close
share-link = Link
share-embed = Embed
share-picture = Picture
share-holds = In the link
share-holds-note = Anyone with the link can read its names, labels and images, a lesson's words, and the values that Skewlab reads. It is not sent to any server.
share-left-out = Left out
share-left-out-note = Every other value becomes a placeholder: Secret data, environment values, arguments, annotations, custom resources, and the Terraform and Helm values that placement does not use.
share-steps =
    { $count ->
        [one] 1 step
       *[other] { $count } steps
    }
share-files =
    { $count ->
        [one] The file { $names }
       *[other] The files { $names }
    }
share-others = { $count } others
share-has-errors = Text with errors. Of a document that does not parse, only its outline
share-private-values =
    { $count ->
        [0] No value: Skewlab reads them all
        [one] 1 private value
       *[other] { $count } private values
    }
share-private-in = From { $names }
share-comments =
    { $count ->
        [one] 1 comment
       *[other] { $count } comments
    }
share-keep-comments =
    { $count ->
        [one] Keep the comment, as it is
       *[other] Keep the { $count } comments, as they are
    }
share-download-text = Download all of it
share-differs = The link does not show what you see. { $difference } To share it exactly, download it as a file, which keeps its private values.
share-exact = The exact text in the link
share-exact-cut = The text goes on, but is too long to show here.
share-lesson = This opens the lesson from its start. It holds nothing of your answers or changes.
share-local = This copy of Skewlab runs on your own computer, so its address will not work for other people.
share-too-large = This scenario is too large for a link, so share it as a file. Unlike a link, the file keeps private values.
share-download-file = Download the file
share-opens-at = Opens at
share-start = The start
share-step = Step { $step }: { $command }
share-last-step = The last step
share-copy-link = Copy link
share-copy-snippet = Copy snippet
share-copied = Copied
share-copy-refused = The browser refused the clipboard. The text is selected: press Ctrl+C or ⌘C.
share-panes = Panes
share-pane =
    { $pane ->
        [lesson] Lesson
        [editor] YAML
       *[board] Board
        [inspector] Inspector
        [timeline] Timeline
        [console] Console
    }
share-theme = Theme
share-automatic = Automatic
share-light = Light
share-dark = Dark
share-language = Language
share-read-only = Read-only
share-form = Kind of snippet
share-element = HTML element
share-snippet = Snippet
share-preview = Preview
share-picture-note = The board at the moment shown, with its names and the step's command. Shapes and text stay editable in a slide program.
share-download-picture = Download SVG
share-no-board = There is no picture until the text runs.
share-failed = Share could not be opened: { $cause }

## An embedded page

embed-open = Open in Skewlab
embed-open-refused = This frame may not open windows. Copy the address into a new tab.
embed-done = Done
embed-read-only = This view is read-only. Open it in Skewlab to make changes.

## The board as SVG

picture-moment =
    { $step ->
        [0] { $settled ->
           *[true] At the start
            [false] While the cluster starts
        }
       *[other] { $settled ->
           *[true] After step { $step }: { $command }
            [false] During step { $step }: { $command }
        }
    }
picture-credit = Simulated with Skewlab
picture-counts =
    { $nodes ->
        [one] 1 node
       *[other] { $nodes } nodes
    }, { $pods ->
        [one] 1 pod
       *[other] { $pods } pods
    }
picture-nodes-down = { $count } down
picture-nodes-cordoned = { $count } cordoned
picture-tiles = Each square is a node, filled by its CPU or memory requests, whichever is fuller. Crossed: down. Slashed: cordoned.
picture-more = { $count } more
picture-more-pods =
    { $count ->
        [one] 1 more pod
       *[other] { $count } more pods
    }
picture-more-zones =
    { $count ->
        [one] 1 more zone
       *[other] { $count } more zones
    }
picture-disks =
    { $count ->
        [one] 1 disk
       *[other] { $count } disks
    }
picture-missing-class = Does not exist
picture-group = Node group
picture-group-sizes = min { $min }, desired { $desired }, max { $max }
picture-ready = { $ready }/{ $desired } ready

## A link that does not open

link-is-none = This is not a Skewlab link.
link-is-newer = This link was made by a newer version of Skewlab.
link-is-cut-off = This link is cut off: its end is missing. Ask for it again, or for the file.
link-is-damaged = This link is damaged. Ask for it again, or for the file.
link-is-too-large = This link holds more than the limit of { $limit } MiB of text.
link-differs =
    { $step ->
        [0] At the start, { $what }.
       *[other] After step { $step }, { $what }.
    }
link-step-fails = the command has failed in the link only
link-step-succeeds = the command has failed in the original only
link-object-differs = { $object } is not the same in the two
link-expectation-differs = an expectation holds in only one of the two
link-has-error = Its text has an error: { $error }.
link-hides-errors = The errors are in text that it leaves out.
