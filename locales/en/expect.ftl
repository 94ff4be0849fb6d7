### Expectations that do not hold. A filter is quoted as the scenario writes it.

expect-at-start = At the start: { $problem }
expect-after-step = After step { $step }: { $problem }
expect-after-solution = With the solution: { $problem }
expect-in-trial = Tried on a copy of the cluster: { $problem }
expect-passed-untouched = The challenge is passed with nothing done.
expect-missing-step = The lesson's step “{ $command }” has been removed. Put it back, and solve the problem from there.

expect-subject =
    { $subject ->
       *[pods] Pods
        [nodes] Nodes
        [claims] Claims
        [volumes] Volumes
        [disks] Disks
        [events] Events
    }
expect-filtered = { $subject } ({ $filter })
expect-conditions = { $first }, { $rest }
expect-condition = { $field }: { $value }
expect-field = { $field }
expect-status = { $status }
expect-at-least = at least { $min }
expect-at-most = at most { $max }
expect-between = { $min } to { $max }
expect-count = { $what }: expected { $wanted }, found { $found }.
expect-throughout = { $what }: expected { $wanted } throughout, found { $found } at one moment.
expect-sometime = { $what }: expected { $wanted } at some moment, found { $found } all along.
expect-at-no-moment = It held at no moment. In the end: { $problem }
expect-counts = { $what } by { $by }: expected { $wanted }, found { $found }.
expect-skew = { $what } by { $by }: expected a skew of { $wanted }, found { $skew } in { $found }.

expect-command-failed = Expected “{ $command }” to succeed, but it failed with “{ $output }”.
expect-command-succeeded = Expected “{ $command }” to fail, but it succeeded.
expect-prints = Expected “{ $command }” to print “{ $wanted }”, found { $found }.
expect-omits = Expected “{ $command }” not to print “{ $unwanted }”, found “{ $output }”.
expect-equals = Expected “{ $command }” to print exactly “{ $wanted }”, found { $found }.
expect-found-text = “{ $output }”
expect-found-nothing = no output
expect-found-json = { $count } lines of JSON that say otherwise
