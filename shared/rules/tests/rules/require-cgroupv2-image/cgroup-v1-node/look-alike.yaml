# Ubuntu 22.04 boots cgroup v2.
settings: {targetVersion: "1.35"}
---
apiVersion: v1
kind: Node
metadata: {name: worker}
status:
  nodeInfo: {osImage: Ubuntu 22.04.5 LTS, kubeletVersion: v1.34.2}
