"""Our additions to Porch's gRPC method. They are optional, so a Porch peer works without them."""

from warmrun_api.limits import RESOURCE_LIST_BYTES

# In a request: answer a function's failure with its output, and not with an error.
ALLOW_FAILURE = "warmrun-allow-failure"
# In the trailers.
EVALUATOR = "warmrun-evaluator"
EXIT_CODE = "warmrun-exit-code"
ERROR = "warmrun-error"

# Well above our own limit, so that it is our check that refuses, and names that limit.
MESSAGE_OPTIONS = [("grpc.max_receive_message_length", 2 * RESOURCE_LIST_BYTES)]
