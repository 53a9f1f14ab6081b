# Generated from spec/warmrun.yaml. Do not edit; run `make generate`.
apiVersion: v2
name: warmrun
description: Warm Python and Bash functions over HTTPS
type: application
version: 0.1.0
appVersion: "0.1.0"
kubeVersion: ">=1.30.0-0"
