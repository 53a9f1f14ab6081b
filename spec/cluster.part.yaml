limits:
  grantCacheSeconds: {value: 30, doc: How long a caller's right is remembered on a cluster. Never past its token's expiry.}
  refusalCacheSeconds: {value: 5, doc: How long a refusal is remembered on a cluster.}
  cachedDecisions: {value: 10000, doc: "The rights that one server remembers, and likewise the refusals."}
  pendingReviews: {value: 1000, doc: The reviews that one server waits for at once.}
  reviewSeconds: {value: 5, doc: How long Kubernetes may take to review a caller's rights.}
  kubernetesRequestSeconds: {value: 15, doc: How long Kubernetes may take to answer a read or a write.}
  watchSilenceSeconds: {value: 75, doc: How long a watch may stay silent before it is opened again.}
  leaseSeconds: {value: 15, doc: How long the controller's leader may stay silent before another takes over.}

names:
  connectionConfigMap: {value: warmrun, doc: "In each served namespace: the ConfigMap that says how to reach the gateway."}
  connectionUrlKey: {value: url, doc: "In that ConfigMap: the gateway's URL, whose host is `SERVICE.NAMESPACE.svc`."}
  connectionCaKey: {value: ca.crt, doc: "In that ConfigMap: the certificates to trust, as PEM. Absent if the gateway's issuer is a public one."}
  callerRole: {value: warmrun-caller, doc: "In each served namespace: a Role that may call Functions and Runs, and a ServiceAccount that has it."}
  deployerRole: {value: warmrun-deployer, doc: "In each served namespace: a Role that may also manage them, and a ServiceAccount that has it."}
  gatewayService: {value: runtime-gateway, doc: "The gateway's Service and Deployment, in the chart's namespace."}
  componentLabel: {value: app.kubernetes.io/component, doc: "On a Pod or another part: the program that it belongs to."}
  partOfLabel: {value: app.kubernetes.io/part-of, doc: "On all that the chart or the controller makes, with the value `warmrun`."}
