"""An agent writes code in a sandbox, runs it, reads the failure and mends it.

    python agent.py
    python agent.py --model-url http://localhost:8080/v1 --model NAME

By default the planner is a fixed script, and no model is involved. With --model-url it is a model
behind an OpenAI-compatible API, whose key is OPENAI_API_KEY. The server is found as `krt` finds
it, so KRT_CONTEXT or KRT_URL moves the sandbox to a cluster.
"""

import argparse
import dataclasses
import json
import os
import sys
import urllib.request

from warmrun import Sandbox

MOST_STEPS = 12
GOAL = "Write stats.py with a function median(values), so that `python check.py` passes."
CHECK = """\
from stats import median

assert median([3, 1, 2]) == 2, "odd length"
assert median([4, 1, 3, 2]) == 2.5, "even length"
print("all checks pass")
"""
FIRST_DRAFT = """\
def median(values):
    return sorted(values)[len(values) // 2]
"""
MENDED = """\
def median(values):
    ordered, middle = sorted(values), len(values) // 2
    return (ordered[middle] + ordered[~middle]) / 2
"""
TOOLS = {
    "write_file": ("Writes a text file.", ["path", "content"]),
    "run": ("Runs a line of Bash.", ["command"]),
    "run_code": ("Runs Python. Variables are kept between calls.", ["code"]),
}


# A planner yields (tool, arguments), is sent what the tool returned, and ends when it is done.
def scripted_planner():
    yield "write_file", {"path": "stats.py", "content": FIRST_DRAFT}
    result = yield "run", {"command": "python check.py"}
    if "even length" in result["stderr"]:
        yield "write_file", {"path": "stats.py", "content": MENDED}
        yield "run", {"command": "python check.py"}


def model_planner(url, model):
    messages = [{"role": "user", "content": GOAL}]
    while calls := (message := ask(url, model, messages)).get("tool_calls"):
        messages.append(message)
        for call in calls:
            result = yield call["function"]["name"], json.loads(call["function"]["arguments"])
            reply = {"role": "tool", "tool_call_id": call["id"], "content": json.dumps(result)}
            messages.append(reply)


def ask(url, model, messages):
    tools = [{"type": "function", "function": schema_of(name)} for name in TOOLS]
    body = json.dumps({"model": model, "messages": messages, "tools": tools}).encode()
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("OPENAI_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    request = urllib.request.Request(f"{url.rstrip('/')}/chat/completions", body, headers)
    with urllib.request.urlopen(request, timeout=300) as response:
        return json.load(response)["choices"][0]["message"]


def schema_of(tool):
    description, names = TOOLS[tool]
    properties = {name: {"type": "string"} for name in names}
    parameters = {"type": "object", "properties": properties, "required": names}
    return {"name": tool, "description": description, "parameters": parameters}


def use(sandbox, tool, arguments):
    """A mistake goes back to the planner, which may do better."""
    if tool not in TOOLS or set(arguments) != set(TOOLS[tool][1]):
        return {"error": f"no tool {tool} takes {sorted(arguments)}"}
    try:
        result = getattr(sandbox, tool)(**arguments)
    except OSError as error:
        return {"error": str(error)}
    return dataclasses.asdict(result) if result else {"written": True}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model-url", help="an OpenAI-compatible API, up to and including /v1")
    parser.add_argument("--model", default="default")
    parser.add_argument("--runtime", default="python")
    options = parser.parse_args()
    url = options.model_url
    planner = model_planner(url, options.model) if url else scripted_planner()
    print(f"Goal: {GOAL}\nPlanner: {options.model if url else 'a fixed script'}")

    with Sandbox.create(runtime=options.runtime) as sandbox:
        sandbox.write_file("check.py", CHECK)
        result = None
        for _ in range(MOST_STEPS):
            try:
                tool, arguments = planner.send(result)
            except StopIteration:
                break
            result = use(sandbox, tool, arguments)
            print(f"\n> {json.dumps([tool, arguments])}\n{json.dumps(result)}")
        # The planner's word is not enough, and it could have rewritten check.py.
        solved = sandbox.run(["python", "-c", CHECK]).ok
    print("\nSolved." if solved else "\nNot solved.")
    return 0 if solved else 1


if __name__ == "__main__":
    sys.exit(main())
