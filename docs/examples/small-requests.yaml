# Chart values for namespaces that are mostly idle. Each then reserves 300m of CPU and 448Mi.
# Raise a Runtime's memory by what its workers hold, or a full node evicts its Pods first.
runtimed:
  resources: {requests: {cpu: 50m, memory: 96Mi}}
runtimes:
  python:
    resources: {requests: {cpu: 100m, memory: 128Mi}}
  bash:
    resources: {requests: {cpu: 100m, memory: 128Mi}}
