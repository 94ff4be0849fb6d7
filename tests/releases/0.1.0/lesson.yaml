# A lesson of release 0.1.0, on the starter cluster.
apiVersion: skewlab/v1
kind: Scenario
metadata: {name: kept-lesson}
spec:
  title: {en: A cordon, zh-Hant: 封鎖節點, zh-Hans: 封锁节点}
  start:
    note: The cluster has **three** nodes.
    expect:
    - {nodes: {}, count: 3}
  steps:
  - kubectl cordon node-a node-b node-c
  - run: kubectl create deployment web --image=nginx
    question:
      text: Where does the pod go?
      choices: [Nowhere, To the emptiest node]
      answer: 1
    why: A cordon keeps new pods off.
    expect:
    - {pods: {workload: web, status: Pending}, count: 1}
  challenge:
    task: Get it running.
    goals:
    - text: It is Ready, and so is a second replica.
      after: [kubectl scale deployment web --replicas=2]
      expect:
      - {pods: {workload: web, status: Ready}, count: {min: 2}}
    hints: [Undo a cordon.]
    solution: [kubectl uncordon node-a]
    why: One open node is enough.
