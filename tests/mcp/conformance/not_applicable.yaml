# What the suite has that does not apply to warmrun, under the reason. All else must pass.
# A name may end in `*`, or be followed by the one revision that it is meant for.
scenarios:
  warmrun serves tools, and no resources, prompts, completions or skills:
    - resources-*
    - sep-2164-resource-not-found
    - prompts-*
    - completion-complete
    - sep-2640-skills-*
  A tool cannot ask the client for anything in the middle of a call:
    - tools-call-sampling
    - tools-call-elicitation
    - elicitation-*
    - input-required-result-*
  What a tool prints goes to `krt logs`, and the logging capability is not offered:
    - logging-set-level
    - tools-call-with-logging
  There are no sessions, and so no stream to resume:
    - server-session-lifecycle
    - server-sse-polling
    - server-sse-multiple-streams 2025-11-25
  The tasks extension is not offered:
    - tasks-*

# Single checks of the scenarios that run. Each must fail, so that this list cannot go stale.
checks:
  There are no prompts or resources to list:
    - sep-2549-prompts-list-caching-hints
    - sep-2549-resources-list-caching-hints
    - sep-2549-resources-templates-list-caching-hints
  No tool needs a capability of the client, so none can be refused for lack of one:
    - sep-2575-server-rejects-undeclared-capability
    - sep-2575-missing-capability-http-400
