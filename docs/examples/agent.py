"""An agent loads a CSV file in a sandbox, mends its own error, and returns a chart.

    python agent.py
    python agent.py --model-url http://localhost:8080/v1 --model NAME

By default the planner is a fixed script, and no model is involved. With --model-url it is a model
behind an OpenAI-compatible API, whose key is OPENAI_API_KEY. The server is found as `krt` finds
it, so KRT_CONTEXT or KRT_URL moves the sandbox to a cluster.
"""

import argparse
import json
import os
import sys
import urllib.request
from pathlib import Path

from warmrun import Sandbox

MOST_STEPS = 12
GOAL = "Draw a bar chart of the revenue of each region in sales.csv, with pandas and matplotlib."
SALES = """\
month,region,revenue
January,North,"$1,200"
January,South,$950
January,West,"$1,430"
February,North,"$1,350"
February,South,"$1,020"
February,West,"$1,610"
"""
LOAD = 'import pandas\nsales = pandas.read_csv("sales.csv")\nsales.head(3)'
PLOT = 'totals = sales.groupby("region").revenue.sum()\ntotals.plot.bar()\ntotals.to_dict()'
CLEAN = 'sales["revenue"] = sales.revenue.str.replace("[$,]", "", regex=True).astype(int)\n'
RUN_CODE = {
    "name": "run_code",
    "description": "Runs Python as a notebook's next cell. Charts are shown to the user.",
    "parameters": {
        "type": "object",
        "properties": {"code": {"type": "string"}},
        "required": ["code"],
    },
}


# A planner yields code, is sent what came of it, and ends when it is done.
def scripted_planner():
    yield LOAD
    outcome = yield PLOT
    if "no numeric data" in outcome.get("error", ""):
        yield CLEAN + PLOT


def model_planner(url, model):
    messages = [{"role": "user", "content": GOAL}]
    while calls := (message := ask(url, model, messages)).get("tool_calls"):
        messages.append(message)
        for call in calls:
            try:
                code = json.loads(call["function"]["arguments"])["code"]
            except (ValueError, LookupError, TypeError):
                outcome = {"error": 'The arguments must be {"code": "..."}.'}
            else:
                outcome = yield code
            reply = {"role": "tool", "tool_call_id": call["id"], "content": json.dumps(outcome)}
            messages.append(reply)


def ask(url, model, messages):
    tools = [{"type": "function", "function": RUN_CODE}]
    body = json.dumps({"model": model, "messages": messages, "tools": tools}).encode()
    headers = {"Content-Type": "application/json"}
    if key := os.environ.get("OPENAI_API_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    request = urllib.request.Request(f"{url.rstrip('/')}/chat/completions", body, headers)
    with urllib.request.urlopen(request, timeout=300) as response:
        return json.load(response)["choices"][0]["message"]


def work(sandbox, planner):
    """Returns the last chart that the planner's code drew without an error, if any."""
    chart = outcome = None
    for _ in range(MOST_STEPS):
        try:
            code = planner.send(outcome)
        except StopIteration:
            break
        done = sandbox.run_code(code)
        charts = [each.data for each in done.results if each.mime_type == "image/png"]
        told = {"stdout": done.stdout, "value": done.value, "error": done.error}
        outcome = {key: value for key, value in (told | {"charts": len(charts)}).items() if value}
        shown = done.error.splitlines()[-1] if done.error else done.stdout + (done.value or "")
        print("\n>>> " + code.replace("\n", "\n... "), shown, sep="\n")
        if charts and done.ok:
            chart = charts[-1]
    return chart


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model-url", help="an OpenAI-compatible API, up to and including /v1")
    parser.add_argument("--model", default="default")
    parser.add_argument("--runtime", default="python")
    parser.add_argument("--output", type=Path, default="chart.png")
    parser.add_argument("--no-isolation", action="store_true", help="run its code as you")
    options = parser.parse_args()
    url = options.model_url
    planner = model_planner(url, options.model) if url else scripted_planner()
    print(f"Goal: {GOAL}\nPlanner: {options.model if url else 'a fixed script'}")

    with Sandbox.create(
        runtime=options.runtime,
        requirements=["pandas", "matplotlib"],
        isolated=not options.no_isolation,
    ) as sandbox:
        sandbox.write_file("sales.csv", SALES)
        chart = work(sandbox, planner)
    if chart is None:
        print("\nNo chart was drawn.")
        return 1
    options.output.write_bytes(chart)
    print(f"\nThe chart is in {options.output}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
