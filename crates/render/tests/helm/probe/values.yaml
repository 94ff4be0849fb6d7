count: 3
million: 1000000
half: 0.5
word: hello
"off": false
blank: ""
nothing: null
none: []
bare: {}
list: [b, 1, null, {k: v}]
map: {b: 2, a: {x: 1, z: null}, c: [1, 2]}
greeting: "{{ .Values.word }} from {{ .Release.Name }}"
long: "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen  sixteen seventeen eighteen"
