apiVersion: example.com/v1
kind: Thing
metadata:
  name: a
  annotations: {version: 1.10, nothing: null}
shared: &shared {a: 1, b: 2}
merged: {a: own, <<: *shared}
words: [yes, off, True, 017, 1_000, 1.0, 2020-01-01, ~]
on: a key
folded: >
  one
  line
    indented
  last
unended: |
  no line break