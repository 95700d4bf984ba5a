# Ubuntu 20.04 boots cgroup v1.
settings: {targetVersion: "1.35"}
---
apiVersion: v1
kind: Node
metadata: {name: worker}
status:
  nodeInfo: {osImage: Ubuntu 20.04.6 LTS, kubeletVersion: v1.34.2}
