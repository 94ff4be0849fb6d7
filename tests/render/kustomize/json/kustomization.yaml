resources: [../base]
sortOptions: {order: fifo}
patches:
- target: {labelSelector: "tier in (front, back),!absent"}
  patch: |
    - {op: test, path: /spec/replicas, value: 1}
    - {op: add, path: /metadata/annotations/a~1b, value: 1}
    - {op: replace, path: /spec/paused, value: yes}
    - {op: copy, from: /spec/template/spec/containers/1, path: /spec/template/spec/containers/-}
    - {op: move, from: /spec/template/spec/tolerations, path: /spec/moved}
    - {op: remove, path: /spec/template/spec/containers/0/env/-1}
    - op: add
      path: /spec/block
      value: |
        its line break is trimmed
patchesJson6902:
- target: {version: v1, kind: Service, name: web}
  patch: '[{"op": "add", "path": "/spec/ports/0", "value": {"port": 8}}]'
