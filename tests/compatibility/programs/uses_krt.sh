# A user's script, written against the first release. Never adapt it to a later one.
# Usage: bash uses_krt.sh EXAMPLES NAME
set -euxo pipefail
examples=$1 name=$2

field() { python -c "import json, sys; print(json.load(sys.stdin)$1)"; }
exit_code() { "$@" >&2 && echo 0 || echo $?; }

krt deploy "$name" "$examples/hello.sh" --dry-run >function.yaml
krt apply -f function.yaml
krt wait "$name" --timeout 1m
[[ $(krt invoke "$name" '{"name": "Ada"}' | field '["greeting"]') == "Hello, Ada!" ]]

printf 'import os\ndef handler(event):\n    print("got", event)\n    return os.environ[event]\n' >app.py
krt deploy "$name" app.py -e WORD=warm
[[ $(echo '"WORD"' | krt invoke "$name" - --raw) == warm ]]
[[ $(krt invoke "$name" '"WORD"' --invocation-id one -o json | field '["invocationId"]') == one ]]
[[ $(krt logs "$name" --invocation-id one -o json | field '["message"]') == "got WORD" ]]
[[ $(exit_code krt invoke "$name" '"UNSET"') == 1 ]]
[[ $(krt get "$name" -o json | field '["status"]["readyReplicas"]') == 1 ]]
[[ $(krt get) == *"$name"* && $(krt describe "$name") == *Ready* && $(krt top) == *"$name"* ]]
krt delete "$name"
[[ $(exit_code krt get "$name") == 1 ]]

[[ $(krt run "$examples/primes.py" -- 4) == $'2\n3' ]]
[[ $(exit_code krt run "$examples/primes.py") == 2 ]]
